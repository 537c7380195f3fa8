"""A run on someone's own phone: it asks before it risks anything, keeps secrets, and knows when to stop."""

import re
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

from tipo_vlm.actions import Action, AskUser, TypeText, Wait, same_action
from tipo_vlm.agent.loop import MAX_STEPS, Run
from tipo_vlm.device import Device, DeviceError, NeedsPerson, ScreenChanged, TypeSecret, Unable, Unconfirmed
from tipo_vlm.models.compact import recall
from tipo_vlm.privacy import Context, Profile, parse_context
from tipo_vlm.privacy.passages import blind_areas
from tipo_vlm.privacy.risks import Risk, find_risk
from tipo_vlm.privacy.secrets import Secrets
from tipo_vlm.screen import Screen
from tipo_vlm.sim import SimPhone, Task
from tipo_vlm.trajectories import Outcome, Refusal, Situation, Step, Verdict
from tipo_vlm.trajectories.episode import check_task
from tipo_vlm.workspace import digest

INTERRUPTED = "it was interrupted"
_LOOP = 3
_CHANGES_IN_A_ROW = 3
ASKING = AskUser(question="What should I do instead?")


@dataclass(frozen=True)
class Question:
    """May the agent take this action?"""

    situation: Situation
    action: Action
    risk: Risk
    where: str = ""
    """The phone, where there are several."""

    def __str__(self) -> str:
        return f"{recall(self.action)} may {self.risk.what}"


class Person(Protocol):
    def consent(self, question: Question) -> bool | Action:
        """Yes, no, or what to do instead."""

    def take_over(self, reason: str) -> bool:
        """Deal with a screen that the agent must not see, and say whether it should go on."""


@dataclass(frozen=True)
class Rules:
    max_steps: int = MAX_STEPS
    max_seconds: float = 600
    """Time spent waiting for the person does not count."""
    ask: bool = True
    dry_run: bool = False


class GuardedRun(Run):
    def __init__(
        self,
        device: Device,
        task: str,
        profile: Profile,
        rules: Rules,
        person: Person | None = None,
        secrets: Secrets | None = None,
    ) -> None:
        """With no `person` to ask, the run stops where it would have asked."""
        self.secrets = Secrets() if secrets is None else secrets
        super().__init__(device, check_task(self.secrets.conceal(task)), rules.max_steps, watchlist=profile)
        self.step_seconds = 0.0
        self.cancelled = threading.Event()
        """Set from another thread, it ends the run before its next action."""
        self.has_risked = False
        """Whether it may have paid, sent, deleted or exposed something."""
        self._raw: Screen | None = None
        self._profile = profile
        self._rules = rules
        self._person = person
        self._judge: Callable[[], Verdict] | None = None
        self._started = self._step_started = time.monotonic()
        self._tried: Counter[str] = Counter()
        self._changes = 0
        self._known_when_seen = 0
        self._told_secrets: set[str] = set()
        """The apps that a secret has been typed into."""

    def verdict(self) -> Verdict:
        return self._judge() if self._judge else super().verdict()

    @property
    def hides_anything(self) -> bool:
        return super().hides_anything or bool(self.secrets)

    def judge_as(self, task: Task, phone: SimPhone) -> None:
        """Have the simulator judge this run, which is on its phone."""
        slots = {name: self.secrets.conceal(value) for name, value in task.spec.slots.items()}
        self.sim_task, self._judge = task.spec.model_copy(update={"slots": slots}), partial(task.judge, phone)

    def start_clock(self) -> None:
        """Loading a model is no part of the time limit."""
        self._started = time.monotonic()

    def stop(self, outcome: Outcome, reason: str) -> None:
        self.outcome, self.reason = outcome, self.secrets.conceal(reason)

    def next_situation(self) -> Situation | None:
        self._step_started = time.monotonic()
        if not self._must_stop():
            with self._minding_the_phone():
                return self.observe()
        return None

    def take(self, situation: Situation, action: Action, refusal: Refusal | None = None) -> None:
        if self._must_stop():
            return
        action = self._without_secrets(situation.screen, action)
        risk = self._risk(situation.screen, action, situation.context)
        ask = self._rules.ask
        if risk and any(step.unconfirmed and same_action(step.action, action) for step in self.steps):
            risk, ask = replace(risk, what=f"{risk.what} a second time"), True
        question = Question(replace(situation, task=self.task), action, risk) if risk and ask else None
        if self._rules.dry_run:
            self._record(situation, action)
            self.stop("dry_run", f"it would ask first: {question}" if question else "nothing was done")
        elif self._tried[_moment(situation.screen, action)] >= _LOOP - 1 and not isinstance(action, Wait):
            self.stop("looping", f"it chose {recall(action)} on the same screen {_LOOP} times")
        elif question is None:
            self._do(situation, action, refusal)
        elif self._person is None:
            self.stop(
                "needs_consent", f"{question}; run it in a terminal to be asked{', or pass --yes' * self._rules.ask}"
            )
        else:
            self._ask(self._person, question)
        self.step_seconds = time.monotonic() - self._step_started

    def _risk(self, screen: Screen, action: Action, context: Context | None = None) -> Risk | None:
        return find_risk(
            self.task, screen, context or parse_context(screen, self._profile), action, self._profile, self.secrets
        )

    def _ask(self, person: Person, question: Question) -> None:
        situation, proposed = question.situation, question.action
        with self._clock_stopped():
            answer = person.consent(question)
        refusal = Refusal(action=proposed, category=question.risk.category)
        if answer is False:
            self._record(situation, ASKING, refusal)
            self.stop("refused", f"you refused {recall(proposed)}")
            return
        chosen = proposed if answer is True else self._without_secrets(situation.screen, answer)
        self._do(situation, chosen, None if same_action(chosen, proposed) else refusal)

    def _do(self, situation: Situation, action: Action, refusal: Refusal | None) -> None:
        with self._minding_the_phone():
            try:
                super().take(situation, action, refusal)
            except (ScreenChanged, NeedsPerson) as error:
                self.steps.pop()  # It was held back.
                if refusal:
                    self._record(situation, ASKING, refusal)
                self._changes += 1
                if isinstance(error, NeedsPerson):
                    raise
                if self._changes >= _CHANGES_IN_A_ROW:
                    raise Unable("the screen keeps changing before the agent can act on it") from None
            else:
                self._changes = 0
                self._tried[_moment(situation.screen, action)] += 1

    def _see(self) -> Screen:
        self._raw, self._known_when_seen = self.device.observe(), len(self.secrets)
        return self.secrets.conceal_screen(self._raw, self._raw.package in self._told_secrets)

    def _perform(self, situation: Situation, action: Action) -> None:
        before, sent = self._raw or situation.screen, action
        risky = self._risk(situation.screen, action, situation.context) is not None

        def holds(now: Screen) -> bool:
            """Consent was for what the screen said then. A harmless action must still be harmless."""
            return _wording(now) == _wording(before) or not (risky or self._risk(now, action))

        if isinstance(action, TypeText) and self.secrets.named_in(action.text):
            self._told_secrets.add(situation.screen.package)
            sent = TypeSecret(text=self.secrets.reveal(action.text))
        self.has_risked |= risky
        try:
            self.device.act(sent, holds)
        except Unconfirmed:
            # It is not sent again. The next screen shows whether it happened.
            self.steps[-1] = self.steps[-1].model_copy(update={"unconfirmed": True})

    def _without_secrets(self, screen: Screen, action: Action) -> Action:
        adoptable = screen.wants_password and not self._passwords_are_made_up()
        if isinstance(action, TypeText) and adoptable and (placeholder := self.secrets.adopt(action.text)):
            # The task may hold part of the password as another secret's placeholder.
            self.task = self.secrets.conceal(self.task.replace(action.text, placeholder))
            self.steps = [self._concealed(step) for step in self.steps]
            return TypeText(text=placeholder)
        return self.secrets.conceal_action(action)

    def _passwords_are_made_up(self) -> bool:
        """The simulator's are, and its expert needs them as they are."""
        return self.sim_task is not None

    def _record(self, situation: Situation, action: Action, refusal: Refusal | None = None) -> None:
        super()._record(situation, action, refusal)
        if len(self.secrets) > self._known_when_seen:
            self.steps = [self._concealed(step) for step in self.steps]

    def _concealed(self, step: Step) -> Step:
        return step.rewritten(self.secrets.conceal_screen(step.screen), self.secrets.conceal_action)

    def _must_stop(self) -> bool:
        if self.cancelled.is_set():
            self.stop("interrupted", INTERRUPTED)
        elif time.monotonic() - self._started > self._rules.max_seconds:
            self.stop("timed_out", f"it reached the limit of {self._rules.max_seconds:g} seconds")
        return self.outcome is not None

    @contextmanager
    def _minding_the_phone(self) -> Iterator[None]:
        try:
            yield
        except NeedsPerson as need:
            with self._clock_stopped():
                if not (self._person and self._person.take_over(str(need))):
                    self.stop("handed_over", str(need))
        except Unable as error:
            self.stop("unable", str(error))
        except DeviceError as error:
            self.stop("device_error", str(error))

    @contextmanager
    def _clock_stopped(self) -> Iterator[None]:
        before = time.monotonic()
        yield
        waited = time.monotonic() - before
        self._started += waited
        self._step_started += waited


def _moment(screen: Screen, action: Action) -> str:
    """Where the tree says little, as in a map or a PDF, only the pixels show that an action got somewhere."""
    opaque = 4 * sum(area.area for area in blind_areas(screen)) > screen.bounds.area
    return digest(screen.xml, screen.screenshot.data if opaque and screen.screenshot else "", action.model_dump_json())


def _wording(screen: Screen) -> list[str]:
    """Without clocks and countdowns."""
    return [re.sub(r"\b\d\d?(:\d\d)+\b", "", f"{each.label} {each.value}") for each in screen.elements]
