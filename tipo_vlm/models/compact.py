"""The compact dialect: `tap "Don't allow" #4`. Every action is spelt on one line, and parsed back from it."""

import json
import re
from collections.abc import Callable, Sequence

from tipo_vlm.actions import (
    Action,
    AskUser,
    Finish,
    GiveUp,
    Invalid,
    LongPress,
    Mask,
    NoAction,
    OpenApp,
    PressKey,
    Skip,
    Summarize,
    Swipe,
    Tap,
    Touch,
    TypeText,
    Wait,
)
from tipo_vlm.screen import Element, Screen, quote, shown_label

GRID = 1000
"""Coordinates run from 0 to this, across and down."""

_BARE: dict[str, Callable[[], Action]] = {"wait": Wait, "give_up": GiveUp, "mask": Mask, "finish": Finish}
_WITH_TEXT = {
    "type": (TypeText, "text"),
    "open": (OpenApp, "app"),
    "ask": (AskUser, "question"),
    "finish": (Finish, "answer"),
    "summarize": (Summarize, "answer"),
    "skip": (Skip, "part"),
}
_REPLY = re.compile(
    r"""(?P<verb>[a-z_]+) (?:\ (?P<word>[a-z]+))? (?:\ (?P<text>"(?:[^"\\]|\\.)*"))?
        (?:\ \#(?P<number>\d{1,6}) | \ (?P<x>\d{1,4}),(?P<y>\d{1,4}))?""",
    re.X,
)


def recall(action: Action) -> str:
    """An action as the history tells it: without numbers or coordinates, which held for its own screen only."""
    match action:
        case Touch(target=target) if target:
            return f"{action.type} {quote(target.label)}"
        case Swipe(direction=word) | PressKey(key=word):
            return f"{action.type} {word}"
        case Finish(answer="") | NoAction():
            return action.type
    if action.type in _WITH_TEXT:
        return f"{action.type} {quote(getattr(action, _WITH_TEXT[action.type][1]))}"
    return action.type


def spell(action: Action, screen: Screen, shown: Sequence[Element]) -> str:
    """`shown` are the elements in the prompt. A touch on any other is spelt in coordinates."""
    if isinstance(action, Touch):
        there = [element for element in shown if action.target and element.bounds == action.target.bounds]
        element = max(there, key=lambda each: Touch.on(each).target == action.target, default=None)
        if element and (element.role != "list"):
            return f"{action.type} {quote(shown_label(element))} #{element.number}"
        return f"{action.type} {_point(action, screen)}"
    if isinstance(action, Swipe) and (action.x, action.y) != _swipe_origin(screen):
        return f"{recall(action)} {_point(action, screen)}"
    return recall(action)


def parse(reply: str, screen: Screen, shown: Sequence[Element]) -> Action:
    """The action that a reply spells, or else `Invalid` with the reason."""
    try:
        return _parse(reply.strip(), screen, shown)
    except ValueError as error:
        return Invalid(reply=reply, reason=str(error).splitlines()[0])


def agrees(reply: str, expected: str, target: list[int] | None) -> bool:
    """Whether two replies do the same. A touch by coordinates may land anywhere in `target`, a box on the grid."""
    ours, theirs = _REPLY.fullmatch(reply.strip()), _REPLY.fullmatch(expected)
    if not (ours and theirs) or ours.group("verb", "word") != theirs.group("verb", "word"):
        return False
    if target and ours["x"]:
        return target[0] <= int(ours["x"]) <= target[2] and target[1] <= int(ours["y"]) <= target[3]
    return ours["verb"] == "swipe" or ours[0] == theirs[0]


def _parse(reply: str, screen: Screen, shown: Sequence[Element]) -> Action:
    parts = _REPLY.fullmatch(reply)
    if parts is None:
        raise ValueError("it is not written as an action")
    verb, word, number = parts["verb"], parts["word"], parts["number"]
    text = json.loads(parts["text"]) if parts["text"] else None
    if text is not None:
        text.encode()  # Refuses half a surrogate pair, which could be neither typed nor stored.
    point = _pixels(int(parts["x"]), int(parts["y"]), screen) if parts["x"] else None
    match verb, word, text, number, point:
        case "tap" | "long_press", None, None, None, (x, y):
            return (Tap if verb == "tap" else LongPress).at(screen, x, y)
        case "tap" | "long_press", None, str(), _, None:
            return (Tap if verb == "tap" else LongPress).on(_named(text, number, shown))
        case "swipe", "up" | "down" | "left" | "right", None, None, _:
            x, y = point or _swipe_origin(screen)
            return Swipe(direction=word, x=x, y=y)
        case "key", "back" | "home" | "enter", None, None, None:
            return PressKey(key=word)
        case _, None, None, None, None if verb in _BARE:
            return _BARE[verb]()
        case _, None, str(), None, None if verb in _WITH_TEXT:
            kind, name = _WITH_TEXT[verb]
            return kind(**{name: text})
    raise ValueError(f"there is no such form of {verb!r}")


def _named(label: str, number: str | None, shown: Sequence[Element]) -> Element:
    """The label says which element is meant; the number only chooses among those that share it."""
    named = [element for element in shown if shown_label(element) == label]
    if len(named) > 1:
        named = [element for element in named if str(element.number) == number]
    if not named:
        raise ValueError("it names no one element on this screen")
    return named[0]


def _swipe_origin(screen: Screen) -> tuple[int, int]:
    lists = [element.bounds for element in screen.elements if element.role == "list"]
    return max(lists, key=lambda bounds: bounds.area, default=screen.bounds).centre


def _point(action: Touch | Swipe, screen: Screen) -> str:
    x, y = round(action.x * GRID / screen.width), round(action.y * GRID / screen.height)
    return f"{min(max(x, 0), GRID)},{min(max(y, 0), GRID)}"


def _pixels(x: int, y: int, screen: Screen) -> tuple[int, int]:
    if max(x, y) > GRID:
        raise ValueError("its point is off the screen")
    return min(round(x * screen.width / GRID), screen.width - 1), min(
        round(y * screen.height / GRID), screen.height - 1
    )
