"""DroidBot's explorations. They have no task, so they yield rule pairs and are never imitated."""

import re
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel, Field

from tipo_vlm.actions import Action, Direction, KeyName, LongPress, OpenApp, PressKey, Swipe, Tap, TypeText
from tipo_vlm.screen import Bounds, Node, Screen
from tipo_vlm.screen.tree import MAX_DEPTH, dump_tree
from tipo_vlm.trajectories.importers.recording import Found, Recording, find_image, in_folders, touch_view
from tipo_vlm.trajectories.importers.source import Source
from tipo_vlm.workspace import TipoError, validate
from tipo_vlm.workspace.records import read_json

LAYOUT = "a folder with states/state_*.json and events/event_*.json"

_KEYS: dict[str | None, KeyName] = {"BACK": "back", "HOME": "home", "ENTER": "enter"}
# DroidBot names the way that the page scrolls; the finger goes the other way.
_FINGER: dict[str, Direction] = {"UP": "down", "DOWN": "up", "LEFT": "right", "RIGHT": "left"}
_FLAGS = {
    name: name for name in ("checkable", "checked", "clickable", "focusable", "focused", "scrollable", "selected")
}
_FLAGS |= {"long_clickable": "long-clickable", "is_password": "password"}


class _View(BaseModel, extra="allow"):
    temp_id: int = -1
    parent: int = -1
    view_class: str | None = Field(default=None, alias="class")
    bounds: tuple[tuple[int, int], tuple[int, int]]
    text: str | None = None
    content_description: str | None = None
    resource_id: str | None = None
    package: str | None = None
    visible: bool = True
    enabled: bool = True

    @property
    def box(self) -> Bounds:
        return Bounds(*self.bounds[0], *self.bounds[1])


class _State(BaseModel):
    state_str: str
    foreground_activity: str | None = None
    views: list[_View]


class _Event(BaseModel, allow_inf_nan=False):
    event_type: str
    view: _View | None = None
    x: float | None = None
    y: float | None = None
    name: str | None = None
    text: str | None = None
    direction: str = "DOWN"
    intent: str = ""


class _Entry(BaseModel):
    start_state: str | None
    event: _Event


def find(source: Source) -> Found:
    return in_folders(source, {event.parents[1] for event in source.path.rglob("events/event_*.json")}, read)


def read(folder: Path) -> Recording:
    recording = Recording("")
    screens: dict[str | None, Screen] = {}
    for path in sorted(folder.glob("states/state_*.json")):
        with recording.step(str(path)):
            state = validate(_State, read_json(path), path.name)
            screens[state.state_str] = _screen(
                state, find_image(path.parent, path.stem.replace("state_", "screen_", 1))
            )
    for path in sorted(folder.glob("events/event_*.json"), key=lambda path: (len(path.name), path.name)):
        with recording.step(str(path)):
            entry = validate(_Entry, read_json(path), path.name)
            if entry.start_state not in screens:
                raise TipoError("the state that it starts from is not among the saved ones")
            screen = screens[entry.start_state]
            recording.add(screen, _action(entry.event, screen))
    return recording


def _screen(state: _State, image: Path | None) -> Screen:
    children: dict[int, list[_View]] = {}
    for view in {view.temp_id: view for view in state.views}.values():
        children.setdefault(view.parent, []).append(view)

    def nodes(parent: int, depth: int) -> tuple[Node, ...]:
        if depth > MAX_DEPTH:
            raise TipoError(f"its views are nested past the limit of {MAX_DEPTH} levels")
        return tuple([_node(view, nodes(view.temp_id, depth + 1)) for view in children.pop(parent, [])])

    screen = Screen.from_xml(dump_tree(nodes(-1, 0)), image)
    return replace(screen, activity=state.foreground_activity or "")


def _node(view: _View, children: tuple[Node, ...]) -> Node:
    flags = {flag for name, flag in _FLAGS.items() if getattr(view, name, False) is True}
    flags |= {flag for flag, holds in (("hidden", not view.visible), ("disabled", not view.enabled)) if holds}
    return Node(
        view_class=view.view_class or "android.view.View",
        bounds=view.box,
        text=view.text or "",
        description=view.content_description or "",
        resource_id=view.resource_id or "",
        package=view.package or "",
        flags=frozenset(flags),
        children=children,
    )


def _action(event: _Event, screen: Screen) -> Action:
    point = (
        None
        if event.x is None or event.y is None
        else Bounds(int(event.x), int(event.y), int(event.x) + 1, int(event.y) + 1)
    )
    box = point or (event.view.box if event.view else None)
    match event.event_type:
        case "touch" if box:
            return touch_view(Tap, screen, box)
        case "long_touch" if box:
            return touch_view(LongPress, screen, box)
        case "set_text" if event.text is not None:
            return TypeText(text=event.text)
        case "scroll" if event.direction.upper() in _FINGER:
            x, y = (box or screen.bounds).centre
            return Swipe(direction=_FINGER[event.direction.upper()], x=x, y=y)
        case "key" if event.name in _KEYS:
            return PressKey(key=_KEYS[event.name])
        case "intent" if start := re.fullmatch(r"am start (?:-n )?([\w.]+)(?:/\S+)?", event.intent.strip()):
            return OpenApp(app=start[1])
    raise TipoError(f"this {event.event_type[:30]!r} event has no counterpart among tipo's actions")
