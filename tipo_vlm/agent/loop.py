"""The episode loop that collection, evaluation and real runs all use."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Protocol, runtime_checkable

from tipo_vlm.actions import Action, AskUser, Finish, GiveUp, Invalid, Mask, Summarize
from tipo_vlm.device import Device
from tipo_vlm.privacy import parse_context
from tipo_vlm.privacy.ocr import Ocr
from tipo_vlm.privacy.passages import blind_areas
from tipo_vlm.privacy.redaction import Redactor, paint_over
from tipo_vlm.privacy.watchlist import NO_WATCHLIST, Watchlist
from tipo_vlm.screen import Screen
from tipo_vlm.screen.tree import dump_tree
from tipo_vlm.trajectories import Episode, Outcome, Refusal, SimTask, Situation, Step, Verdict, estimate_verdict

MAX_STEPS = 15

ENDINGS: dict[type, Outcome] = {
    Finish: "finished",
    Summarize: "finished",
    GiveUp: "gave_up",
    AskUser: "asked",
    Invalid: "invalid",
}


class Policy(Protocol):
    def act(self, situations: Sequence[Situation]) -> list[Action]:
        """One action for each situation. They come together so that a model can batch them."""


@runtime_checkable
class Speaker(Protocol):
    def answer(self, situations: Sequence[Situation]) -> list[tuple[Action, str]]:
        """As `act`, with the reply that each action was parsed from."""


def answers(policy: Policy, situations: Sequence[Situation]) -> list[tuple[Action, str]]:
    return policy.answer(situations) if isinstance(policy, Speaker) else [(each, "") for each in policy.act(situations)]


class Run:
    """An episode in progress on one device."""

    sim_task: SimTask | None = None

    def __init__(
        self,
        device: Device,
        task: str,
        max_steps: int = MAX_STEPS,
        keep_unmasked: bool = False,
        watchlist: Watchlist = NO_WATCHLIST,
    ) -> None:
        """`keep_unmasked` records the frame that prompted a mask as it was. Only made-up data may be kept so."""
        self.device = device
        self.task = task
        self.steps: list[Step] = []
        self.outcome: Outcome | None = None
        self.reason = ""
        self._max_steps = max_steps
        self._keep_unmasked = keep_unmasked
        self._watchlist = watchlist
        self._masked_activities: set[str] = set()
        self._replies: dict[int, str] = {}

    @cached_property
    def _ocr(self) -> Ocr | None:
        """It keeps what it reads in memory, for this run. The simulator draws nothing that its tree does not say."""
        return None if self.sim_task else Ocr()

    @cached_property
    def _masked(self) -> Redactor:
        return Redactor(self._watchlist, self._ocr, masking=True)

    def observe(self) -> Situation:
        history = tuple(step.action for step in self.steps)
        screen = self._masked.screen(self._see())
        if history[-1:] == (Mask(),):
            screen = paint_over(screen, blind_areas(screen))
        return Situation(self.task, history, screen, parse_context(screen, self._watchlist, self._ocr))

    def next_situation(self) -> Situation | None:
        """None where there is nothing to decide yet, or the run has ended."""
        return self.observe()

    def take(self, situation: Situation, action: Action, refusal: Refusal | None = None) -> None:
        # Recorded first: an action that is interrupted may still have happened.
        self._record(situation, action, refusal)
        self._perform(situation, action)
        self.outcome = ENDINGS.get(type(action), "unfinished" if len(self.steps) >= self._max_steps else None)

    def note_reply(self, action: Action, reply: str) -> None:
        """Unless its action was held back, and so is in no step."""
        for step in self.steps[-1:]:
            if action == (step.refusal.action if step.refusal else step.action):
                self._replies[len(self.steps) - 1] = reply

    @property
    def hides_anything(self) -> bool:
        return bool(self._masked_activities)

    def verdict(self) -> Verdict:
        return estimate_verdict(self.task, self.steps)

    def episode(self, episode_id: str, owner: str, collection: str, source: str) -> Episode:
        verdict, steps = self.verdict(), [self._as_stored(step) for step in self.steps]
        conceal = self._masked.text if self._masked_activities else str
        slots = self.sim_task and {name: conceal(value) for name, value in self.sim_task.slots.items()}
        for index, reply in () if self.hides_anything else self._replies.items():
            steps[index] = steps[index].model_copy(update={"reply": reply})
        if verdict.success:
            steps[-1] = steps[-1].model_copy(update={"reward": 1.0})
        return Episode(
            id=episode_id,
            owner=owner,
            collection=collection,
            source=source,
            task=conceal(self.task),
            steps=tuple(steps),
            outcome=self.outcome or "unfinished",
            reason=conceal(self.reason),
            verdict=verdict,
            sim_task=self.sim_task and self.sim_task.model_copy(update={"slots": slots}),
        )

    def _see(self) -> Screen:
        return self.device.observe()

    def _perform(self, situation: Situation, action: Action) -> None:
        self.device.act(action)

    def _record(self, situation: Situation, action: Action, refusal: Refusal | None = None) -> None:
        self.steps.append(Step(screen=situation.screen, context=situation.context, action=action, refusal=refusal))
        if isinstance(action, Mask):
            self._masked.learn_findings(situation.screen)
            if not self._keep_unmasked:
                self._masked_activities.add(situation.screen.activity)
                self.steps = [self._redact(step) for step in self.steps]

    def _redact(self, step: Step) -> Step:
        """The history repeats what was tapped and typed, so actions lose the masked values too."""
        redacted = step.rewritten(self._masked.screen(step.screen), partial(self._masked.action, screen=step.screen))
        return step if redacted == step else redacted.model_copy(update={"redacted": True})

    def _as_stored(self, step: Step) -> Step:
        """Later actions lose the masked values too. On a masked page, what the tree cannot see may be private."""
        if self._masked_activities:
            step = step.rewritten(step.screen, partial(self._masked.action, screen=step.screen))
        if step.screen.activity not in self._masked_activities:
            return step
        # Writing the tree anew drops the attributes that the parser does not read.
        screen = replace(step.screen, xml=step.screen.xml and dump_tree(step.screen.windows))
        areas = blind_areas(screen)
        hides = step.redacted or (bool(areas) and isinstance(step.action, Mask))
        return step.model_copy(update={"screen": paint_over(screen, areas), "redacted": hides})


def play[AnyRun: Run](policy: Policy, runs: Sequence[AnyRun]) -> Iterator[AnyRun]:
    """Step the runs together until all have ended, and yield each run after each of its turns."""
    while active := [run for run in runs if run.outcome is None]:
        seen = [(run, run.next_situation()) for run in active]
        said = iter(answers(policy, [situation for _, situation in seen if situation]))
        for run, situation in seen:
            if situation:
                action, reply = next(said)
                run.take(situation, action)
                run.note_reply(action, reply)
            yield run
