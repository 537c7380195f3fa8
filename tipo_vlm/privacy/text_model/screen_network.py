"""The network that judges each text among the others on its screen. It too is written once, for NumPy and torch."""

from collections.abc import Callable, Mapping
from typing import Any

VERDICTS = ("none", "prompt", "messages", "health", "financial", "location", "identity", "credentials", "contacts")

_WIDTH = 96
_POWER = 6


def shapes(inputs: int) -> dict[str, tuple[int, int]]:
    """Each matrix also has a bias, under its name with a `+`."""
    around = dict.fromkeys(("here", "before", "after", "title", "mean", "most", "deeper"), (_WIDTH, _WIDTH))
    return {"texts": (inputs, _WIDTH), **around, "verdicts": (_WIDTH, len(VERDICTS))}


def forward(
    weights: Mapping[str, Any], inputs: Any, present: Any, drop: Callable[[Any], Any] = lambda rows: rows
) -> Any:
    """Scores of `VERDICTS`. Each screen's texts are in reading order, with a row that is not `present` at either end.

    The first axis is of screens in training, and of networks afterwards.
    """

    def through(name: str, rows: Any) -> Any:
        return rows @ weights[name] + weights[f"{name}+"]

    hidden = through("texts", inputs).clip(min=0) * present
    mean = hidden.sum(1) / present.sum(1)
    most = ((hidden**_POWER).sum(1) + 1e-6) ** (1 / _POWER)  # A smooth maximum, which both libraries spell alike.
    whole = through("mean", drop(mean)[:, None]) + through("most", drop(most)[:, None])
    hidden = drop(hidden)
    near = through("before", hidden[:, :-2]) + through("here", hidden[:, 1:-1]) + through("after", hidden[:, 2:])
    mixed = drop((near + whole + through("title", hidden[:, 1:2])).clip(min=0))
    return through("verdicts", mixed + through("deeper", mixed).clip(min=0))
