"""Evaluate the reference, users' adapters or a scripted policy on the same simulator tasks, and write the report."""

import shutil
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from tipo_vlm.agent import MAX_STEPS, ExpertPolicy, Policy, play
from tipo_vlm.agent.baselines import Declining, QuittingPolicy, RandomPolicy
from tipo_vlm.agent.over_adb import sim_run
from tipo_vlm.agent.simulated import EXPERT_STEPS
from tipo_vlm.device.private_server import private_server
from tipo_vlm.device.server import Server
from tipo_vlm.evaluation import Trial, write_report
from tipo_vlm.evaluation.closed_loop import COLLECTION, episode_id, run_episodes
from tipo_vlm.evaluation.report import REFERENCE, Results
from tipo_vlm.models.manifest import Manifest
from tipo_vlm.privacy import PRESETS, Profile
from tipo_vlm.sim import Task, draw_tasks, stance_of, templates_in
from tipo_vlm.trajectories import Language, Split, Store
from tipo_vlm.users import User, list_users, references
from tipo_vlm.workspace import SHARED, TipoError, Workspace, digest, lock

if TYPE_CHECKING:
    from tipo_vlm.models.host import Host

PolicyName = Literal["adapter", "reference", "expert", "random", "decline", "give-up"]

REFERENCE_PROFILE = PRESETS["privacy-first"]
"""The reference has no profile of its own. Judging it by this one shows how much an adapter has to change."""


class Entrant(NamedTuple):
    name: str
    adapter: Path
    profile: Profile


@dataclass(frozen=True)
class Shard:
    number: int
    """From 1."""
    count: int

    def __post_init__(self) -> None:
        if not 1 <= self.number <= self.count:
            raise TipoError(f"there is no shard {self.number} of {self.count}; write 1/4 for the first of four")

    def of[Item](self, items: Sequence[Item]) -> Sequence[Item]:
        return items[self.number - 1 :: self.count]


WHOLE = Shard(1, 1)


def evaluate(
    workspace: Workspace,
    users: Sequence[User] = (),
    policy: PolicyName = "adapter",
    split: Split = "test",
    episodes: int = 48,
    seed: int = 0,
    templates: Sequence[str] = (),
    adb: bool = False,
    language: Language = "en",
    shard: Shard | None = None,
) -> Results:
    """By default: the reference and every user who has an adapter, on the templates that the reference learned.

    Named `users` are evaluated alone, or supply the profiles for another `policy`. A `shard` plays its part of the
    episodes and reports on no policy; the same call without one plays what is still missing, and writes the report.
    """
    started, scripted = time.perf_counter(), policy not in ("adapter", "reference")
    if scripted and shard:
        raise TipoError(f"the {policy} policy takes seconds, so it has no shards; leave --shard out")
    models = [] if scripted else entrants(workspace, users, policy)
    if models and not templates:
        learned = Manifest.of(models[0].adapter).templates
        templates = [name for name in learned if name in templates_in(split, language)]
    tasks = draw_tasks(episodes, split, seed, templates, language=language)
    journals = [Journal(workspace, each, tasks, adb=adb) for each in models]
    with private_server() if adb else nullcontext() as server, finishing([each.folder for each in journals], shard):
        host = cache(new_host)
        for journal in journals:
            journal.play(host, server, shard or WHOLE)
        profiles = ({user.name: user.profile for user in users} or PRESETS) if scripted else {}
        trials = [scripted_trial(policy, name, profile, tasks, server) for name, profile in profiles.items()]
        seconds = {"evaluation": round(time.perf_counter() - started, 1)}
        if shard:
            return Results(policies={}, seconds=seconds)
        return write_report(workspace.report, trials + [journal.trial() for journal in journals], seconds)


@contextmanager
def finishing(folders: Sequence[Path], shard: Shard | None) -> Iterator[None]:
    """A whole evaluation has its folders to itself, and then deletes them: they would not show a change to tipo."""
    whole = [] if shard else sorted(set(folders))
    with ExitStack() as held:
        for folder in whole:
            held.enter_context(lock(folder))
        yield
        for folder in whole:
            shutil.rmtree(folder, ignore_errors=True)


class Journal:
    """An adapter's episodes, stored as they end, where no training looks."""

    def __init__(
        self,
        workspace: Workspace,
        entrant: Entrant,
        tasks: Sequence[Task],
        max_steps: int = MAX_STEPS,
        adb: bool = False,
        folder: Path | None = None,
    ) -> None:
        self._workspace, self._entrant, self._tasks, self._max_steps = workspace, entrant, tasks, max_steps
        self._owner = Manifest.of(entrant.adapter).owner
        settings = (entrant.name, repr((max_steps, adb)), *(task.key + task.text for task in tasks))
        self.folder = folder or unfinished(workspace, entrant, *settings)
        self._store = Store(Workspace(self.folder), self._owner)

    def play(self, host: Callable[[], Host], adb: Server | None = None, shard: Shard = WHOLE) -> None:
        name, adapter, _ = self._entrant
        if missing := [task for task in shard.of(self._tasks) if episode_id(name, task) not in self._store]:
            policy = simulator_policy(self._workspace, adapter, host())
            with self._workspace.working_for(self._owner):
                for episode in run_episodes(name, self._owner, policy, missing, self._max_steps, adb):
                    self._store.add(episode)

    def trial(self) -> Trial:
        name, _, profile = self._entrant
        return Trial(name, profile, self._tasks, [self._store.get(episode_id(name, task)) for task in self._tasks])


def unfinished(workspace: Workspace, entrant: Entrant, *settings: str) -> Path:
    """The folder for an evaluation that is under way. The reference's for a user lies with that user's data."""
    manifest = Manifest.of(entrant.adapter)
    owner = entrant.name.removeprefix(f"{REFERENCE} for ") if entrant.name != REFERENCE else SHARED
    return workspace.home(owner) / "evaluations" / digest(entrant.adapter.name, manifest.as_json(), *settings)[:12]


def new_host() -> Host:
    from tipo_vlm.models.host import Host

    return Host()


def simulator_policy(workspace: Workspace, adapter: Path, host: Host) -> Policy:
    from tipo_vlm.agent.vlm_policy import VlmPolicy
    from tipo_vlm.models.cache import Cache

    return VlmPolicy(adapter, host, Cache(workspace, Manifest.of(adapter).owner))


def scripted_trial(
    policy: PolicyName, name: str, profile: Profile, tasks: Sequence[Task], adb: Server | None = None
) -> Trial:
    """`decline` is the profile's expert, except that it says no to every offer, needed or not."""
    expert = partial(ExpertPolicy, stance=stance_of(profile))
    makers: dict[PolicyName, Callable[[Task], Policy]] = {
        "expert": expert,
        "random": lambda task: RandomPolicy(task.spec.seed),
        "decline": lambda task: Declining(expert(task)),
        "give-up": lambda _: QuittingPolicy(),
    }
    episodes = []
    for task in tasks:
        with sim_run(task, EXPERT_STEPS if policy == "expert" else MAX_STEPS, adb) as run:
            deque(play(makers[policy](task), [run]), maxlen=0)
        episodes.append(run.episode(episode_id(name, task), SHARED, COLLECTION, policy))
    return Trial(name, profile, tasks, episodes)


def entrants(workspace: Workspace, users: Sequence[User], policy: PolicyName) -> list[Entrant]:
    if users and policy != "reference":
        return [Entrant(user.name, user.adapters.path(), user.profile) for user in users]
    reference = references(workspace).path()
    if users:
        return [Entrant(f"{REFERENCE} for {user.name}", reference, user.profile) for user in users]
    trained = [] if policy == "reference" else [user for user in list_users(workspace) if user.adapters.current_name()]
    return [
        Entrant(REFERENCE, reference, REFERENCE_PROFILE),
        *(Entrant(user.name, user.adapters.path(), user.profile) for user in trained),
    ]
