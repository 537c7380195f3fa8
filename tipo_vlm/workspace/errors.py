"""The one error type for bad input."""

from collections.abc import Iterable
from difflib import get_close_matches


class TipoError(Exception):
    """Something that the user can put right. The message is one line: the cause, then the fix."""


def unknown(what: str, name: str, known: Iterable[str]) -> TipoError:
    """The error for a name that is not among the known ones."""
    names = list(known)
    close = get_close_matches(name, names, n=1)
    fix = f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(names)}"
    return TipoError(f"unknown {what} {name!r}; {fix}")
