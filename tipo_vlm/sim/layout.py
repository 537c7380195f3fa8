"""Where a view's widgets go on one phone's display."""

import colorsys
import random
from dataclasses import dataclass, replace

from tipo_vlm.screen import Bounds
from tipo_vlm.sim.views import View, Widget

type Colour = tuple[int, int, int]
_DISPLAYS = ((360, 780), (400, 860), (432, 936), (480, 960))


@dataclass(frozen=True)
class Look:
    width: int
    height: int
    row: int
    margin: int
    dark: bool
    accent: Colour
    dialog_at: float
    """How far down the free space a dialog sits."""

    @property
    def bar(self) -> int:
        return self.row * 3 // 2

    @property
    def capacity(self) -> int:
        return (self.height - self.bar - self.margin) // self.row


def draw_look(rng: random.Random) -> Look:
    width, height = rng.choice(_DISPLAYS)
    red, green, blue = (round(255 * part) for part in colorsys.hls_to_rgb(rng.random(), 0.36, 0.55))
    row = height // rng.randint(11, 13)
    return Look(width, height, row, rng.randint(10, 24), rng.random() < 0.3, (red, green, blue), rng.uniform(0.3, 0.95))


@dataclass(frozen=True)
class Layout:
    view: View
    window: Bounds
    title: Bounds
    boxes: tuple[tuple[Widget, Bounds], ...]
    """The widgets in sight."""
    scrollable: bool


def lay_out(view: View, look: Look, scroll: int) -> Layout:
    widgets = view.widgets[scroll : scroll + look.capacity]
    window = Bounds(0, 0, look.width, look.height)
    if view.blind:
        look = replace(look, row=2 * (look.height - look.margin) // (2 * len(widgets) + 3))  # The bar is 1.5 rows.
    elif view.dialog:
        height = look.bar + len(widgets) * look.row + look.margin
        top = int((look.height - height) * look.dialog_at)
        window = Bounds(look.margin, top, look.width - look.margin, top + height)
    left, right, top = window.left + look.margin, window.right - look.margin, window.top + look.bar
    boxes = tuple(
        (widget, Bounds(left, top + row * look.row + look.margin // 2, right, top + (row + 1) * look.row))
        for row, widget in enumerate(widgets)
    )
    title = Bounds(left, window.top + look.row // 3, right, top)
    return Layout(view, window, title, boxes, len(view.widgets) > look.capacity)
