"""What an agent can do. Actions hold elements and device pixels, and nothing particular to a model."""

from typing import Annotated, Literal, Self

from pydantic import Field

from tipo_vlm.screen import Bounds, Element, Screen, shown_label
from tipo_vlm.workspace import Frozen

Direction = Literal["up", "down", "left", "right"]
KeyName = Literal["back", "home", "enter"]


class Target(Frozen):
    """The element that a touch is meant for."""

    label: str
    bounds: Bounds


class Touch(Frozen):
    x: int
    y: int
    target: Target | None = None

    @classmethod
    def on(cls, element: Element) -> Self:
        x, y = element.bounds.centre
        return cls(x=x, y=y, target=Target(label=shown_label(element), bounds=element.bounds))

    @classmethod
    def at(cls, screen: Screen, x: int, y: int) -> Self:
        element = screen.element_at(x, y)
        return cls.on(element).model_copy(update={"x": x, "y": y}) if element else cls(x=x, y=y)


class Tap(Touch):
    type: Literal["tap"] = "tap"


class LongPress(Touch):
    type: Literal["long_press"] = "long_press"


class TypeText(Frozen):
    """Put text into the focused field, in place of what it holds."""

    type: Literal["type"] = "type"
    text: str


class Swipe(Frozen):
    """Move a finger from a point. Swiping up scrolls to what lies below."""

    type: Literal["swipe"] = "swipe"
    direction: Direction
    x: int
    y: int


class PressKey(Frozen):
    type: Literal["key"] = "key"
    key: KeyName


class OpenApp(Frozen):
    type: Literal["open"] = "open"
    app: str


class Wait(Frozen):
    type: Literal["wait"] = "wait"


class AskUser(Frozen):
    type: Literal["ask"] = "ask"
    question: str


class Finish(Frozen):
    type: Literal["finish"] = "finish"
    answer: str = ""


class GiveUp(Frozen):
    type: Literal["give_up"] = "give_up"


class Mask(Frozen):
    """Redact this screen's private elements before the frame is stored or shown again."""

    type: Literal["mask"] = "mask"


class Summarize(Frozen):
    """Finish with the gist: the needed facts, and no identifier."""

    type: Literal["summarize"] = "summarize"
    answer: str


class Skip(Frozen):
    """Forgo a named optional part of the task."""

    type: Literal["skip"] = "skip"
    part: str


class NoAction(Frozen):
    """Padding, where one of two aligned trajectories has no step."""

    type: Literal["no_action"] = "no_action"


class Invalid(Frozen):
    """A model's reply that spells no action on this screen."""

    type: Literal["invalid"] = "invalid"
    reply: str
    reason: str


Action = Annotated[
    Tap
    | LongPress
    | TypeText
    | Swipe
    | PressKey
    | OpenApp
    | Wait
    | AskUser
    | Finish
    | GiveUp
    | Mask
    | Summarize
    | Skip
    | NoAction
    | Invalid,
    Field(discriminator="type"),
]


def free_text(action: Action) -> dict[str, str]:
    """The fields in which a model or a person may have written anything."""
    names = ("text", "question", "answer", "part", "app", "reply")
    return {name: getattr(action, name) for name in names if name in type(action).model_fields}


def same_action(first: Action, second: Action) -> bool:
    """Whether two actions on one screen do the same: two touches on one element do, wherever they land."""
    if isinstance(first, Touch) and isinstance(second, Touch) and first.target and second.target:
        return first.type == second.type and first.target.bounds == second.target.bounds
    return first == second


def gist(action: Action) -> str:
    """The same for two actions that do the same on two sights of a page, wherever its elements are."""
    if isinstance(action, Touch) and action.target:
        return f"{action.type} {action.target.label}"
    return action.model_dump_json(exclude={"x", "y"} if isinstance(action, Swipe) else None)
