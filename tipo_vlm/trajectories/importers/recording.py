"""What an importer hands back: the steps that it could read, and why it left out the rest."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self

from tipo_vlm.actions import Action, Touch
from tipo_vlm.screen import Bounds, Screen
from tipo_vlm.trajectories.episode import Refusal
from tipo_vlm.trajectories.importers.source import Source
from tipo_vlm.workspace import TipoError

IMAGE_SUFFIXES = ("png", "jpg", "jpeg", "webp")
MAX_STEPS = 10_000


@dataclass(frozen=True)
class Skipped:
    source: str
    reason: str


class RecordedStep(NamedTuple):
    screen: Screen
    action: Action
    refusal: Refusal | None = None


@dataclass
class Recording:
    task: str
    success: bool | None = None
    steps: list[RecordedStep] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    def add(self, screen: Screen, action: Action, refusal: Refusal | None = None) -> None:
        self.steps.append(RecordedStep(screen, action, refusal))

    def read_steps(self, name: object, records: Sequence[Any], read: Callable[[Any], RecordedStep]) -> Self:
        """Add a step for each record that gives one."""
        if len(records) > MAX_STEPS:
            raise TipoError(f"it has more steps than the limit of {MAX_STEPS}")
        for number, record in enumerate(records, 1):
            with self.step(f"{name}, step {number}"):
                self.steps.append(read(record))
        return self

    @contextmanager
    def step(self, source: str) -> Iterator[None]:
        """A fault inside the block skips one step, and no more."""
        try:
            yield
        except TipoError as error:
            self.skipped.append(Skipped(source, str(error)))


class Job(NamedTuple):
    """One recording that is yet to be read, perhaps by another process."""

    name: str
    read: Callable[[], Recording]


@dataclass(frozen=True)
class Found:
    count: int
    jobs: Iterable[Job]
    license: str | None = None
    """As the publisher states it. This and `credit` count only for data that is declared public."""
    credit: str = ""


def one_each(paths: Sequence[Path], read: Callable[[Path], Recording], **terms: str) -> Found:
    """For formats with a file or a folder to each recording."""
    return Found(len(paths), (Job(str(path), partial(read, path)) for path in paths), **terms)


def in_folders(source: Source, folders: set[Path], read: Callable[[Path], Recording]) -> Found:
    if not source.path.is_dir():
        raise TipoError(f"{source.path} is not a folder; give the folder that holds the recordings")
    return one_each(sorted(folders), partial(_read_confined, source, read))


def _read_confined(source: Source, read: Callable[[Path], Recording], folder: Path) -> Recording:
    source.confine(folder)
    return read(folder)


def find_image(folder: Path, stem: str) -> Path | None:
    paths = (folder / f"{stem}.{suffix}" for suffix in IMAGE_SUFFIXES)
    return next((path for path in paths if path.is_file()), None)


def touch_view[AnyTouch: Touch](kind: type[AnyTouch], screen: Screen, bounds: Bounds) -> AnyTouch:
    """A touch in the middle of a view: on the element that the view became, or else on the one under the finger."""
    visible = bounds.within(screen.bounds)
    if not visible.area:
        raise TipoError("the view that it touches is not on the screen")
    same = [each for each in screen.elements if each.bounds == visible and each.role not in ("text", "list")]
    return kind.on(same[-1]) if same else kind.at(screen, *visible.centre)
