"""The `mobile_use` dialect: the tool call that Qwen-family phone agents speak, with three protective actions added."""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, get_args

from tipo_vlm.actions import (
    Action,
    AskUser,
    Direction,
    Finish,
    GiveUp,
    Invalid,
    KeyName,
    LongPress,
    Mask,
    OpenApp,
    PressKey,
    Skip,
    Summarize,
    Swipe,
    Tap,
    TypeText,
    Wait,
)
from tipo_vlm.screen import Bounds, Element, Screen, quote
from tipo_vlm.workspace import packaged_yaml

OPENING, _CLOSING = "<tool_call>", "</tool_call>"

_WORDING = packaged_yaml(__package__, "mobile_use.yaml")
_WITH_TEXT: dict[str, tuple[Any, str]] = {
    "type": (TypeText, "text"),
    "open": (OpenApp, "app"),
    "interact": (AskUser, "question"),
    "answer": (Finish, "answer"),
    "summarize": (Summarize, "answer"),
    "skip": (Skip, "part"),
}
_DIRECTIONS: dict[Direction, tuple[int, int]] = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_SWIPE_SHARE = 0.3


@dataclass(frozen=True)
class Grid:
    """A model's coordinates on a screen: from 0 to `width` across, and to `height` down."""

    screen: Screen
    width: int
    height: int

    def point(self, x: int, y: int) -> list[int]:
        across, down = round(x * self.width / self.screen.width), round(y * self.height / self.screen.height)
        return [min(max(across, 0), self.width), min(max(down, 0), self.height)]

    def pixels(self, point: object) -> tuple[int, int]:
        x, y = _numbers(point)
        if not (0 <= x <= self.width and 0 <= y <= self.height):
            raise ValueError("its point is off the screen")
        width, height = self.screen.width, self.screen.height
        return min(round(x * width / self.width), width - 1), min(round(y * height / self.height), height - 1)

    def box(self, bounds: Bounds) -> list[int]:
        return self.point(bounds.left, bounds.top) + self.point(bounds.right, bounds.bottom)

    def tag(self, element: Element) -> str:
        return str(self.point(*element.bounds.centre))


@lru_cache(maxsize=64)
def system_prompt(width: int, height: int) -> str:
    actions = _WORDING["actions"]
    meanings = " ".join(f"`{name}`: {meaning}" for name, meaning in actions.items())
    action = {"type": "string", "enum": list(actions), "description": meanings}
    function = {
        "name": "mobile_use",
        "description": _WORDING["description"].format(width=width, height=height),
        "parameters": {
            "type": "object",
            "properties": {"action": action, **_WORDING["arguments"]},
            "required": ["action"],
        },
    }
    return str(_WORDING["system"].format(tool=json.dumps({"type": "function", "function": function})))


def spell(action: Action, grid: Grid) -> str:
    fields = ", ".join(
        f'"{name}": {quote(value) if isinstance(value, str) else value}'
        for name, value in _arguments_of(action, grid).items()
    )
    return f'{OPENING}\n{{"name": "mobile_use", "arguments": {{{fields}}}}}\n{_CLOSING}'


def parse(reply: str, grid: Grid) -> Action:
    """The action of a reply's first call, whatever prose precedes it, or else `Invalid` with the reason."""
    try:
        return _action_of(_call_in(reply), grid)
    except ValueError as error:
        return Invalid(reply=reply, reason=str(error).splitlines()[0])


def agrees(reply: str, expected: str, target: list[int] | None) -> bool:
    """Whether two replies do the same. A touch may land anywhere in `target`, a box on the model's grid."""
    try:
        ours, theirs = _call_in(reply), _call_in(expected)
        if ours.get("action") != theirs["action"]:
            return False
        if theirs["action"] == "swipe":
            return _direction(ours) == _direction(theirs)
        if target:
            x, y = _numbers(ours.get("coordinate"))
            return target[0] <= x <= target[2] and target[1] <= y <= target[3]
    except ValueError:
        return False
    return {**ours, "time": None} == {**theirs, "time": None}


def _arguments_of(action: Action, grid: Grid) -> dict[str, Any]:
    match action:
        case Tap(x=x, y=y):
            return {"action": "click", "coordinate": grid.point(x, y)}
        case LongPress(x=x, y=y):
            return {"action": "long_press", "coordinate": grid.point(x, y), "time": 1}
        case Swipe(x=x, y=y, direction=direction):
            across, down = (each * _SWIPE_SHARE for each in _DIRECTIONS[direction])
            end = grid.point(round(x + across * grid.screen.width), round(y + down * grid.screen.height))
            return {"action": "swipe", "coordinate": grid.point(x, y), "coordinate2": end}
        case PressKey(key=key):
            return {"action": "system_button", "button": key.capitalize()}
        case Wait():
            return {"action": "wait", "time": 1}
        case Finish(answer="") | GiveUp():
            return {"action": "terminate", "status": "failure" if isinstance(action, GiveUp) else "success"}
    for name, (kind, field) in _WITH_TEXT.items():
        if isinstance(action, kind):
            return {"action": name, "text": getattr(action, field)}
    return {"action": action.type}


def _call_in(reply: str) -> dict[str, Any]:
    try:
        call, _ = json.JSONDecoder().raw_decode(reply.partition(OPENING)[2].lstrip())
    except ValueError, RecursionError:
        raise ValueError("it holds no whole tool call") from None
    match call:
        case {"name": "mobile_use", "arguments": dict(arguments)}:
            return arguments
    raise ValueError("it does not call mobile_use")


def _action_of(arguments: dict[str, Any], grid: Grid) -> Action:
    match arguments:
        case {"action": "click" | "long_press" as name, "coordinate": point}:
            return (Tap if name == "click" else LongPress).at(grid.screen, *grid.pixels(point))
        case {"action": "swipe", "coordinate": point}:
            x, y = grid.pixels(point)
            return Swipe(direction=_direction(arguments, grid), x=x, y=y)
        case {"action": "system_button", "button": str(name)} | {"action": "key", "text": str(name)}:
            if (key := name.lower().removeprefix("keycode_")) not in get_args(KeyName):
                raise ValueError("the only keys are Back, Home and Enter")
            return PressKey.model_validate({"key": key})
        case {"action": "terminate", "status": "success" | "failure" as status}:
            return Finish() if status == "success" else GiveUp()
        case {"action": "wait" | "mask" as name}:
            return Wait() if name == "wait" else Mask()
        case {"action": str(name), "text": str(text)} if name in _WITH_TEXT:
            text.encode()  # Refuses half a surrogate pair, which could be neither typed nor stored.
            kind, field = _WITH_TEXT[name]
            return kind(**{field: text})
    raise ValueError("mobile_use has no such action with these arguments")


def _direction(swipe: dict[str, Any], grid: Grid | None = None) -> Direction:
    (x, y), (end_x, end_y) = _numbers(swipe.get("coordinate")), _numbers(swipe.get("coordinate2"))
    across, down = end_x - x, end_y - y
    if grid:
        across, down = across * grid.screen.width / grid.width, down * grid.screen.height / grid.height
    if not (across or down):
        raise ValueError("its swipe ends where it starts")
    return max(_DIRECTIONS, key=lambda name: across * _DIRECTIONS[name][0] + down * _DIRECTIONS[name][1])


def _numbers(point: object) -> tuple[float, float]:
    match point:
        case [int() | float() as x, int() | float() as y] if all(abs(each) < 1e9 for each in (x, y)):
            return x, y
    raise ValueError("its coordinate is not two numbers")
