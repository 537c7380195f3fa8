"""Find episodes among all owners', explain their steps, and delete them."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from tipo_vlm.actions import Invalid
from tipo_vlm.models.manifest import Manifest
from tipo_vlm.models.prompt import Rendering
from tipo_vlm.preferences.labels import Labels
from tipo_vlm.privacy import Category
from tipo_vlm.trajectories import Episode, Store
from tipo_vlm.trajectories.episode import task_key
from tipo_vlm.trajectories.index import Index, Outline
from tipo_vlm.users import User, get_user, list_users, references
from tipo_vlm.workspace import SHARED, Frozen, TipoError, Workspace

Order = Literal["newest", "cost", "steps"]
Result = Literal["solved", "failed", "unjudged"]

RESULTS: dict[bool | None, Result] = {True: "solved", False: "failed", None: "unjudged"}
_ORDERS: dict[Order, Callable[[Outline], float]] = {
    "newest": lambda each: each.stored,
    "cost": lambda each: each.cost,
    "steps": lambda each: len(each.moves),
}


class Query(Frozen):
    text: str = ""
    """Words that must all be in the task."""
    owner: str = ""
    collection: str = ""
    result: Result | None = None
    exposed: Category | None = None
    order: Order = "newest"


@dataclass(frozen=True)
class Exchange:
    """What a model is given at one step, and its answer."""

    system: str
    prompt: str
    reply: str
    verbatim: bool
    """Whether a model wrote this reply. If not, it is the action as the model would spell it."""


class Library:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._indexes: dict[str, Index] = {}

    def owners(self) -> list[str]:
        return [*(user.name for user in list_users(self.workspace)), SHARED]

    def index(self, owner: str) -> Index:
        if owner != SHARED:
            get_user(self.workspace, owner)
        return self._index(owner)

    def indexes(self) -> list[Index]:
        return list(map(self._index, self.owners()))

    def find(self, query: Query) -> list[Outline]:
        words = task_key(query.text).split()
        found = [
            each
            for index in ([self.index(query.owner)] if query.owner else self.indexes())
            for each in index.outlines()
            if query.collection in ("", each.collection)
            and query.result in (None, RESULTS[each.verdict.success])
            and (query.exposed is None or query.exposed in each.exposed)
            and (not words or all(word in each.task_key for word in words))
        ]
        return sorted(found, key=_ORDERS[query.order], reverse=True)

    def other_runs(self, episode: Episode) -> list[Outline]:
        """Of the same task, or of its template where the simulator drew another instance. Other owners' come first."""
        key, template = task_key(episode.task), episode.sim_task and episode.sim_task.template
        runs = [
            each
            for each in self.find(Query())
            if (key and each.task_key == key) or (each.sim_task and each.sim_task.template == template)
            if (each.owner, each.id) != (episode.owner, episode.id)
        ]
        return sorted(runs, key=lambda each: (each.task_key != key, each.owner == episode.owner, each.owner == SHARED))

    def exchanges(self, episode: Episode) -> list[Exchange]:
        """In the rendering of the adapter that acted, or else of the current reference."""
        rendering, exchanges = self._rendering(episode), []
        for index, step in enumerate(episode.steps):
            said = step.refusal.action if step.refusal else step.action
            reply = said.reply if isinstance(said, Invalid) else step.reply
            prompt = rendering.text(episode.situation(index))
            spelt = reply or rendering.spell(said, step.screen)
            exchanges.append(Exchange(rendering.system(step.screen), prompt, spelt, verbatim=bool(reply)))
        return exchanges

    def _index(self, owner: str) -> Index:
        return self._indexes.setdefault(owner, Index(Store(self.workspace, owner)))

    def _rendering(self, episode: Episode) -> Rendering:
        kind, _, version = episode.source.partition("/")
        own = kind == "adapter" and episode.owner != SHARED
        acted = User(self.workspace, episode.owner).adapters if own else references(self.workspace)
        for versions, name in ((acted, version or None), (references(self.workspace), None)):
            with suppress(TipoError):
                return Manifest.of(versions.path(name)).rendering
        return Rendering()


def delete_episode(store: Store, episode_id: str) -> None:
    """With its screens, the labels about it, and the dataset and caches that may hold a copy. Adapters stay."""
    workspace, owner = store.workspace, store.owner
    store.path(episode_id)
    with workspace.between_jobs(owner):
        if owner != SHARED:
            Labels(User(workspace, owner)).remove_about(episode_id)
        if store.origin(store.path(episode_id).parent.name).kind != "simulator":
            shutil.rmtree(workspace.home(owner) / "cache", ignore_errors=True)
        for copies in ("pairs", "outbox"):
            shutil.rmtree(workspace.home(owner) / copies, ignore_errors=True)
        store.remove(episode_id)
