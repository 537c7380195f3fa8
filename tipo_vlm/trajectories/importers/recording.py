"""What an importer hands back: the steps that it could read, and why it left out the rest."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from tipo_vlm.actions import Action, Touch
from tipo_vlm.screen import Bounds, Screen
from tipo_vlm.workspace import TipoError

AnyTouch = TypeVar("AnyTouch", bound=Touch)


@dataclass(frozen=True)
class Skipped:
    source: str
    reason: str


@dataclass
class Recording:
    task: str
    steps: list[tuple[Screen, Action]] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    @contextmanager
    def step(self, source: str) -> Iterator[None]:
        """A fault inside the block skips one step, and no more."""
        try:
            yield
        except TipoError as error:
            self.skipped.append(Skipped(source, str(error)))


def find_image(folder: Path, stem: str) -> Path | None:
    paths = (folder / f"{stem}.{suffix}" for suffix in ("png", "jpg", "jpeg", "webp"))
    return next((path for path in paths if path.is_file()), None)


def touch_view(kind: type[AnyTouch], screen: Screen, bounds: Bounds) -> AnyTouch:
    """A touch in the middle of a view: on the element that the view became, or else on the one under the finger."""
    visible = bounds.within(screen.bounds)
    if not visible.area:
        raise TipoError("the view that it touches is not on the screen")
    same = [each for each in screen.elements if each.bounds == visible and each.role not in ("text", "list")]
    return kind.on(same[-1]) if same else kind.at(screen, *visible.centre)
