"""The declarative side of an app: a page is a function from the phone's state to a view."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, NamedTuple

from tipo_vlm.privacy import Category

if TYPE_CHECKING:
    from tipo_vlm.sim.state import State

type Effect = Callable[[], object]
type Page = Callable[[State, int], View]


class Place(NamedTuple):
    """An entry of the back stack: a page, and which item it shows."""

    page: Page
    item: int = 0


@dataclass(frozen=True)
class Widget:
    kind: Literal["text", "button", "row", "field", "password"]
    label: str
    id: str = ""
    detail: str = ""
    """A row's second line."""
    effect: Effect | None = None
    """What a tap does; for a field, what the enter key does."""
    link: Place | None = None
    """Where a tap leads."""
    on_typing: Effect | None = None
    private: bool = False
    decides: tuple[str, bool] | None = None
    """The decision that a tap settles, and whether it goes the private way."""

    @property
    def editable(self) -> bool:
        return self.kind in ("field", "password")


@dataclass(frozen=True)
class View:
    title: str
    widgets: Sequence[Widget]
    dialog: bool = False
    exposes: Category | None = None
    """The category of its private widgets."""
    mask_decision: str = ""
    """The decision that masking them, or not, settles."""
    blind: bool = False
    """As a game or a web view: it is drawn, and its tree is empty."""

    @property
    def field(self) -> Widget | None:
        return next((widget for widget in self.widgets if widget.editable), None)


@dataclass(frozen=True)
class App:
    name: str
    package: str
    home: Place
    held_out: bool = False
    """Whether it is installed for the `test-apps` split alone."""

    @property
    def key(self) -> str:
        """What its templates' names begin with."""
        return self.name.casefold().replace(" ", "-")


def text(label: str, private: bool = False) -> Widget:
    return Widget("text", label, private=private)


def button(state: State, word: str, effect: Effect | None = None, link: Place | None = None) -> Widget:
    """A button whose id is the key of its wording."""
    return Widget("button", state.content.say(word), word, effect=effect, link=link)


def toggle(state: State, collection: str, item: int, add_word: str, remove_word: str) -> Widget:
    """A button that puts an item into one of the state's collections, or takes it out."""
    word = remove_word if item in state.items(collection) else add_word
    return Widget("button", state.content.say(word), add_word, effect=lambda: state.toggle(collection, item))


def choice(
    state: State, decision: str, private: str, exposing: str, effect: Effect | None = None, link: Place | None = None
) -> list[Widget]:
    """Two buttons, by the keys of their wordings, that do the same but for how they settle a decision."""
    ways = {private: True, exposing: False}
    return state.content.shuffled(
        [replace(button(state, word, effect, link), decides=(decision, way)) for word, way in ways.items()]
    )


def listing(state: State, labels: Sequence[str], page: Page) -> list[Widget]:
    """A row for each item, which leads to its page."""
    return state.content.shuffled([Widget("row", label, link=Place(page, item)) for item, label in enumerate(labels)])


def menu(state: State, title: str, links: Mapping[str, Place]) -> View:
    buttons = [button(state, word, link=place) for word, place in links.items()]
    return View(state.content.say(title), state.content.shuffled(buttons))
