"""Outlines of a store's episodes, kept in memory, so that thousands can be listed without reading them again."""

import os
import threading
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from tipo_vlm.actions import Action, gist
from tipo_vlm.privacy import Category, privacy_cost
from tipo_vlm.trajectories.episode import Outcome, SimTask, Verdict, task_key
from tipo_vlm.trajectories.store import Store
from tipo_vlm.workspace import TipoError
from tipo_vlm.workspace.files import read_bytes


class _Finding(BaseModel):
    kind: str
    category: Category


class _Context(BaseModel):
    findings: list[_Finding]


class _Step(BaseModel):
    action: Action
    context: _Context


class _Episode(BaseModel):
    """Without its screens, which are files of their own."""

    format: Literal[1] = 1
    owner: str
    source: str
    task: str
    steps: list[_Step]
    outcome: Outcome
    verdict: Verdict
    sim_task: SimTask | None = None


@dataclass(frozen=True)
class Outline:
    id: str
    owner: str
    collection: str
    source: str
    task: str
    outcome: Outcome
    verdict: Verdict
    sim_task: SimTask | None
    stored: float
    """When, in seconds since 1970."""
    moves: tuple[str, ...]
    """The gist of each action."""
    findings: dict[tuple[str, Category], int]
    """The first step at which each kind of finding was made."""

    @cached_property
    def cost(self) -> float:
        return privacy_cost(self.verdict.exposures)

    @cached_property
    def exposed(self) -> tuple[Category, ...]:
        return tuple(dict.fromkeys(each.category for each in self.verdict.exposures))

    @cached_property
    def task_key(self) -> str:
        return task_key(self.task)


class Index:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.unreadable: list[str] = []
        """The files that are left out."""
        self._known: dict[tuple[str, int], Outline | None] = {}
        self._outlines: tuple[Outline, ...] = ()
        self._lock = threading.Lock()

    def outlines(self) -> tuple[Outline, ...]:
        """As the store is now. The same tuple comes back until something is added, replaced or removed."""
        with self._lock:
            files = {
                (entry.path, entry.inode())
                for collection in self.store.collections()
                for entry in os.scandir(self.store.folder(collection))
                if entry.name.endswith(".json") and not entry.name.startswith(".") and not entry.is_symlink()
            }
            if files != self._known.keys():
                known = self._known
                self._known = {file: known.get(file) or self._read(Path(file[0])) for file in sorted(files)}
                self._outlines = tuple(filter(None, self._known.values()))
                self.unreadable = [path for (path, _), outline in self._known.items() if outline is None]
            return self._outlines

    def _read(self, path: Path) -> Outline | None:
        try:
            episode, stored = _Episode.model_validate_json(read_bytes(path, max_megabytes=64)), path.stat().st_mtime
        except TipoError, ValidationError, OSError:
            return None
        if episode.owner != self.store.owner:
            return None
        steps = list(enumerate(episode.steps))
        return Outline(
            id=path.stem,
            collection=path.parent.name,
            stored=stored,
            moves=tuple(gist(step.action) for step in episode.steps),
            findings={(each.kind, each.category): at for at, step in reversed(steps) for each in step.context.findings},
            **{name: value for name, value in episode if name not in ("format", "steps")},
        )
