"""The ways in which a record may spell an action: in words, as tipo's typed JSON, or as a `mobile_use` call."""

import re
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, get_args

from tipo_vlm.actions import Action, GiveUp, Invalid, LongPress, Mask, NoAction, Swipe, Tap, Touch, Wait
from tipo_vlm.screen import Element, Screen, shown_label
from tipo_vlm.trajectories.importers.gestures import Surface
from tipo_vlm.workspace import TipoError, validate
from tipo_vlm.workspace.errors import unknown
from tipo_vlm.workspace.records import parse_json

_KINDS: dict[str, Any] = {
    kind.model_fields["type"].default: kind for kind in get_args(get_args(Action)[0]) if kind not in (NoAction, Invalid)
}
# What `mobile_use` and most datasets call them.
_SYNONYMS = {"click": "tap", "system_button": "key", "interact": "ask", "answer": "finish"}
_KEYS = ("back", "home", "enter")
_WORDS = re.compile(r"(long[ -]press|give[ -]up|[^\s:]*):?\s*(.*)", re.I | re.S)
_POINT = re.compile(r"(?:([a-z]+)\s+)?[(\[]?(-?\d{1,9}(?:\.\d+)?)\s*,\s*(-?\d{1,9}(?:\.\d+)?)[)\]]?", re.I)
_QUOTED = re.compile(r"\"(.*)\"|“(.*)”|'(.*)'|‘(.*)’", re.S)
_CALL = re.compile(r"<tool_call>\s*(\{.*?)(?:</tool_call>|$)", re.S)


def read_action(spelt: object, surface: Surface, text: str | None = None, point: object = None) -> Action:
    """`text` and `point` complete an action that is spelt as its name alone."""
    if isinstance(spelt, str) and (call := _CALL.search(spelt)):
        spelt = call[1]
    if isinstance(spelt, str) and spelt.lstrip().startswith("{"):
        spelt = parse_json(spelt, "its action")
    match spelt:
        case str():
            name, said, place = _words(spelt.strip())
            if said and _kind(name) in (Wait, Mask, GiveUp):
                raise TipoError(f"`{name}` takes nothing after it, and has {said[:40]!r}")
            return _action(name, said if said is not None else text, place or point, surface)
        case {"arguments": dict(arguments)}:
            return _mobile_use(arguments, surface)
        case dict() if "action" in spelt:
            return _mobile_use(spelt, surface)
        case {"type": str(name), **fields}:
            point = None if fields.get("x") is None else (fields["x"], fields.get("y"))
            return _action(name, fields.get(_argument(_kind(name)) or "label"), point, surface)
    raise TipoError(f"its action {str(spelt)[:60]!r} is neither words, such as `tap Allow`, nor JSON with a `type`")


def _words(spelt: str) -> tuple[str, str | None, tuple[float, float] | None]:
    parts = _WORDS.fullmatch(spelt)
    assert parts
    name, rest = re.sub("[ -]", "_", parts[1].lower()), parts[2]
    if name in _KEYS and not rest:
        return "key", name, None
    point = _POINT.fullmatch(rest)
    # `swipe up 5,9` has a word and a point. `tap Pay 1,000` has a label.
    if point and _kind(name) in ((Swipe,) if point[1] else (Tap, LongPress)):
        return name, point[1], (float(point[2]), float(point[3]))
    if quoted := _QUOTED.fullmatch(rest):
        return name, quoted[quoted.lastindex or 1], None
    if rest[:1] in ('"', "“") and not re.search('["”]', rest[1:]):
        raise TipoError(f"the quote in {spelt[:60]!r} never closes; in YAML, put a line with a # in 'single quotes'")
    return name, rest or None, None


def _mobile_use(arguments: Mapping[str, Any], surface: Surface) -> Action:
    name, point = str(arguments.get("action")), arguments.get("coordinate")
    if name == "swipe":
        return surface.stroke(point, arguments.get("coordinate2"))
    if name == "terminate":
        name = "give_up" if arguments.get("status") == "failure" else "finish"
    return _action(name, arguments.get("button") or arguments.get("text"), point, surface)


def _action(name: str, said: object, point: object, surface: Surface) -> Action:
    kind, screen = _kind(name), surface.screen
    if kind in (Tap, LongPress):
        if point is None and not said:
            raise TipoError(f"its {name} has neither a label nor a point")
        return kind.on(_labelled(screen, str(said))) if point is None else surface.touch(kind, point)
    fields: dict[str, object] = {}
    if said is not None and (argument := _argument(kind)):
        fields[argument] = str(said).lower().removeprefix("keycode_") if argument in ("key", "direction") else said
    if kind is Swipe:
        fields["x"], fields["y"] = screen.bounds.centre if point is None else surface.pixels(point)
    return validate(kind, fields, f"its action `{name}`")


def _kind(name: str) -> Any:
    if (kind := _KINDS.get(_SYNONYMS.get(name, name))) is None:
        raise unknown("action", name[:40], _KINDS)
    return kind


def _argument(kind: Any) -> str | None:
    """The one field that an action has besides its point."""
    return next((name for name in kind.model_fields if name != "type" and name not in Touch.model_fields), None)


def _labelled(screen: Screen, label: str) -> Element:
    """The one control with this label, or else the one text."""
    if not screen.elements:
        raise TipoError("its screen has no view tree to find a label in; give the point, as in `tap 540,1200`")
    labels: dict[str, set[Element]] = {}
    for element in screen.elements:
        for each in (element.label, shown_label(element)) if element.role != "list" else ():
            labels.setdefault(_as_typed(each), set()).add(element)
    named = labels.get(_as_typed(label), set())
    meant = {element.bounds: element for element in named if element.role != "text"} or {e.bounds: e for e in named}
    if len(meant) > 1:
        points = " or ".join("{},{}".format(*bounds.centre) for bounds in sorted(meant)[:4])
        raise TipoError(f"{len(meant)} elements are labelled {label[:60]!r}; give the point instead: {points}")
    if not meant:
        close = get_close_matches(_as_typed(label)[:200], labels, n=1, cutoff=0.4)
        hint = f"did you mean {close[0][:80]!r}?" if close else "`tipo inspect` lists the labels"
        raise TipoError(f"nothing on its screen is labelled {label[:60]!r}; {hint}")
    return next(iter(meant.values()))


def _as_typed(label: str) -> str:
    """Android writes Don’t with an apostrophe that keyboards lack."""
    return " ".join(unicodedata.normalize("NFKC", label).replace("’", "'").casefold().split())
