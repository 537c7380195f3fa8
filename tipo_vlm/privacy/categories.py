"""The kinds of thing that a person may hold private."""

from typing import Literal, NamedTuple, get_args

Category = Literal["identity", "contacts", "messages", "location", "financial", "health", "credentials", "tracking"]
CATEGORIES: tuple[Category, ...] = get_args(Category)


class Span(NamedTuple):
    """A private value inside a text."""

    start: int
    end: int
    kind: str
    category: Category
