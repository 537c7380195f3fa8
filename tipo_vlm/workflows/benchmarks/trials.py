"""Screens of invented apps with their ground truth, laid out and dumped by the simulator."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from tipo_vlm.screen import Bounds, Screen, Screenshot
from tipo_vlm.screen.tree import dump_tree
from tipo_vlm.sim import render
from tipo_vlm.sim.layout import draw_look, lay_out
from tipo_vlm.sim.views import View, Widget
from tipo_vlm.workspace import read_text


@dataclass(frozen=True)
class Trial:
    screen: Screen
    level: int
    language: str
    private: tuple[Bounds, ...] = ()
    others: tuple[Bounds, ...] = ()
    """The widgets that are not private."""


def simulator_trials(path: Path) -> Iterator[Trial]:
    rng = random.Random(0)
    for app in yaml.safe_load(read_text(path)):
        for page in app["screens"]:
            widgets = [_widget(fields, number) for number, fields in enumerate(page["widgets"])]
            values = {widget.id: each.get("value", "") for widget, each in zip(widgets, page["widgets"], strict=True)}
            values |= {each.id: "•" * len(values[each.id]) for each in widgets if each.kind == "password"}
            look = draw_look(rng)
            layout = lay_out(View(page["title"], widgets, page.get("dialog", False)), look, 0)
            picture = Screenshot.drawn(partial(render.draw, layout, look, values))
            screen = Screen(look.width, look.height, dump_tree(render.windows(layout, app["package"], values)), picture)
            private, others = (
                tuple(box for each, box in layout.boxes if each.private == side) for side in (True, False)
            )
            yield Trial(screen, page["level"], app["language"], private, others)


def _widget(fields: dict[str, Any], number: int) -> Widget:
    """Its id says nothing of what it holds."""
    kind: Any = next(iter(fields.keys() & {"text", "button", "row", "field", "password"}))
    return Widget(kind, fields[kind], f"view{number}", fields.get("detail", ""), private="private" in fields)
