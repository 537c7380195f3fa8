"""The stages of a long job, recorded as they finish so that a rerun can go on from the last one."""

import time
from collections.abc import Callable
from itertools import takewhile
from pathlib import Path

from tipo_vlm.workspace import Frozen, Record, Workspace
from tipo_vlm.workspace.progress import announce


class _Stage(Frozen):
    seconds: float
    output: str
    """Relative to the workspace."""


class _Progress(Record):
    stages: dict[str, _Stage]


class Stages:
    def __init__(self, workspace: Workspace, folder: Path) -> None:
        self.workspace = workspace
        self.folder = folder
        self._file = folder / "progress.json"
        self._done = dict(_Progress.load(self._file).stages) if self._file.exists() else {}

    @property
    def seconds(self) -> dict[str, float]:
        return {name: stage.seconds for name, stage in self._done.items()}

    def output(self, name: str) -> Path | None:
        """What the stage made, if it has finished and that is still there."""
        path = self.workspace.root / self._done[name].output if name in self._done else None
        return path if path and path.exists() else None

    def drop(self, user: str) -> None:
        """The stages that were for this user."""
        kept = {name: stage for name, stage in self._done.items() if name.partition(" ")[2] != user}
        if kept != self._done:
            self._done = kept
            _Progress(stages=kept).save(self._file)

    def run(self, name: str, job: Callable[[], Path]) -> Path:
        if output := self.output(name):
            announce(f"== {name}: done already")
            return output
        announce(f"== {name}")
        # Later stages were built on what is now made anew.
        self._done = dict(takewhile(lambda entry: entry[0] != name, self._done.items()))
        started = time.perf_counter()
        output = job()
        seconds = round(time.perf_counter() - started, 1)
        self._done[name] = _Stage(seconds=seconds, output=output.relative_to(self.workspace.root).as_posix())
        _Progress(stages=self._done).save(self._file)
        return output
