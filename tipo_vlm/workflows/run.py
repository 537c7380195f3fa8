"""A user's agent: it does tasks on a phone or the simulator, and keeps each episode as theirs."""

import secrets as randomness
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image

from tipo_vlm.actions import Action
from tipo_vlm.agent import Policy, play
from tipo_vlm.agent.guarded import INTERRUPTED, GuardedRun, Person, Rules
from tipo_vlm.device.phone import AdbPhone
from tipo_vlm.models.manifest import Manifest
from tipo_vlm.privacy import PRESETS, Profile, parse_context
from tipo_vlm.privacy.secrets import Secrets
from tipo_vlm.screen import Screen, Screenshot
from tipo_vlm.sim import SimPhone, Task, blank_phone, find_task
from tipo_vlm.trajectories import Episode, Situation, Step, Store
from tipo_vlm.trajectories.episode import check_task
from tipo_vlm.users import get_user
from tipo_vlm.workspace import SHARED, TipoError, Workspace

if TYPE_CHECKING:
    from tipo_vlm.models.host import Host

COLLECTION = "runs"
SIM = "sim"
_CUT_SHORT = (None, "interrupted", "device_error", "handed_over", "needs_consent")

type OnStep = Callable[[GuardedRun, Step], None]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a run. The episode so far has been stored."""

    def __init__(self, episode: Episode) -> None:
        super().__init__()
        self.episode = episode


class Agent:
    """The model loads when it is first needed. All agents in a process share it, and each brings its own adapter."""

    def __init__(
        self,
        user: str | None = None,
        workspace: Workspace | str | Path | None = None,
        adapter: str | Path | None = None,
    ) -> None:
        """An `adapter`, as ORG/NAME or a folder, acts in place of the user's own. With no `user`, nothing is stored."""
        space = workspace if isinstance(workspace, Workspace) else Workspace.open(workspace)
        self.user = None if user is None else get_user(space, user)
        if adapter is not None:
            from tipo_vlm.hub.fetching import locate

            self.adapter = locate(adapter, "adapter", space, user or SHARED)
            return
        if self.user is None:
            raise TipoError("an agent needs a --user, an --adapter or both")
        self.adapter = self.user.adapters.path()
        if (owner := Manifest.of(self.adapter).owner) != user:
            raise TipoError(f"{self.adapter} was trained for {owner!r}; run `tipo user update {user}`")

    @property
    def profile(self) -> Profile:
        """Without a user, the one that asks most."""
        return self.user.profile if self.user else PRESETS["privacy-first"]

    @property
    def store(self) -> Store | None:
        return self.user.store if self.user else None

    @cached_property
    def policy(self) -> Policy:
        from tipo_vlm.agent.vlm_policy import VlmPolicy

        return VlmPolicy(self.adapter, _host())

    @property
    def source(self) -> str:
        return f"adapter/{self.adapter.name}"

    def run(
        self,
        task: str,
        device: str | None = None,
        *,
        rules: Rules | None = None,
        person: Person | None = None,
        secrets: Mapping[str, str] | None = None,
        on_step: OnStep | None = None,
        display: int | None = None,
        seed: int | None = None,
    ) -> Episode:
        """`device` is a serial, or `sim`; by default, the one phone attached. `seed` fixes what the simulator holds."""
        known = Secrets(secrets)
        task = required_task(known.conceal(task))
        with self._begin(task, device, rules or Rules(), person, known, display, seed) as run:
            return self.finish(run, COLLECTION, on_step)

    def step(
        self,
        task: str,
        screenshot: Image.Image | bytes | str | Path | None,
        tree: str | None,
        history: Sequence[Action] = (),
        secrets: Mapping[str, str] | None = None,
    ) -> Action:
        """The next action for a screen, from a screenshot and view-tree XML. Nothing is asked, done or stored."""
        if screenshot is None and not tree:
            raise TipoError("there is neither a screenshot nor a view tree to act on")
        known = Secrets(secrets)
        past = tuple(map(known.conceal_action, history))
        typed = any(known.named_in(getattr(action, "text", "")) for action in past)
        screen = Screen.from_xml(tree or None, None if screenshot is None else Screenshot.of(screenshot))
        screen = known.conceal_screen(screen, typed)
        return self.policy.act(
            [
                Situation(
                    known.introduce(required_task(known.conceal(task))),
                    past,
                    screen,
                    parse_context(screen, self.profile),
                )
            ]
        )[0]

    def start_on(self, phone: AdbPhone, task: str, rules: Rules, person: Person | None, secrets: Secrets) -> GuardedRun:
        """Refuses, before anything is done, a task with text that the phone could not type."""
        phone.keyboard.check(_typable_parts(secrets.conceal(task)), "the task")
        phone.keyboard.check("".join(secrets.values()), "a secret")
        return GuardedRun(phone, task, self.profile, rules, person, secrets)

    def finish(
        self, run: GuardedRun, collection: str, on_step: OnStep | None, episode_id: str | None = None
    ) -> Episode:
        """Play a run to its end. However that comes, its steps are stored.

        A run that was cut short, and can safely be done again, leaves `episode_id` free for that.
        """
        with self.user.workspace.working_for(self.user.name) if self.user else nullcontext():
            return self._finish(run, collection, on_step, episode_id)

    def _finish(self, run: GuardedRun, collection: str, on_step: OnStep | None, episode_id: str | None) -> Episode:
        try:
            policy, shown = self.policy, 0
            run.start_clock()
            for _ in play(policy, [run]):
                if on_step and len(run.steps) > shown:
                    on_step(run, run.steps[-1])
                shown = len(run.steps)
        except KeyboardInterrupt:
            if run.outcome is None:
                run.stop("interrupted", INTERRUPTED)
        finally:
            final = run.has_risked or run.outcome not in _CUT_SHORT
            name = episode_id if episode_id and final else randomness.token_hex(16)
            episode = run.episode(name, self.user.name if self.user else "", collection, self.source)
            if self.store and episode.steps and episode.outcome != "dry_run":
                self.store.add(episode)
        if episode.outcome == "interrupted":
            raise Interrupted(episode)
        return episode

    @contextmanager
    def _begin(
        self,
        task: str,
        device: str | None,
        rules: Rules,
        person: Person | None,
        secrets: Secrets,
        display: int | None,
        seed: int | None,
    ) -> Iterator[GuardedRun]:
        if device != SIM:
            with AdbPhone(device, display) as phone:
                yield self.start_on(phone, secrets.introduce(task), rules, person, secrets)
            return
        simulated, known = simulated_phone(secrets.reveal(task), seed)
        run = GuardedRun(
            simulated, secrets.introduce(known.text if known else task), self.profile, rules, person, secrets
        )
        if known:
            run.judge_as(known, simulated)
        yield run


def simulated_phone(task: str, seed: int | None) -> tuple[SimPhone, Task | None]:
    """A template's name or wording is set up, and can be judged. Any other task starts on the launcher."""
    seed = randomness.randbits(32) if seed is None else seed
    known = find_task(task, seed)
    return known.phone() if known else blank_phone(seed), known


def required_task(task: str) -> str:
    if not (task := check_task(task)):
        raise TipoError("the task is empty; `tipo sim tasks` lists some to try")
    return task


def _typable_parts(task: str) -> str:
    """Curly quotes, dashes and currency signs come from the keyboard that the task was written on."""
    return "".join(character for character in task if character.isalnum())


@cache
def _host() -> Host:
    from tipo_vlm.models.host import Host

    return Host()
