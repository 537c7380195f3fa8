"""The network, written once for NumPy, which runs it, and for torch, which trains it."""

from collections.abc import Callable, Mapping
from typing import Any

VALUES = ("message", "health", "financial", "location", "identity", "credentials", "contacts")
"""Labels of a text that holds a person's data."""
FIELDS = tuple(f"field_{name}" for name in ("messages", *VALUES[1:]))
"""Labels of a text that only names such data."""
LABELS = ("plain", "business", "name", "consent", *VALUES, *FIELDS)
TAGS = ("none", "name", "address", "secret")

WIDTH = 128
DILATIONS = (1, 2, 4)
MARGIN = sum(DILATIONS)
"""How many units the network sees on either side of one."""


def shapes(inputs: int) -> dict[str, tuple[int, int]]:
    """Each matrix also has a bias, under its name with a `+`."""
    convolutions = {f"{side}{step}": (WIDTH, WIDTH) for step in DILATIONS for side in ("before", "here", "after")}
    pooled = {"mean": (WIDTH, WIDTH), "most": (WIDTH, WIDTH), "sentence": (inputs, WIDTH)}
    heads = {"labels": (WIDTH, len(LABELS)), "tags": (WIDTH, len(TAGS))}
    return {"units": (inputs, WIDTH), **convolutions, **pooled, **heads}


def forward(
    weights: Mapping[str, Any],
    inputs: Any,
    present: Any,
    total: Callable[[Any], Any],
    most: Callable[[Any], Any],
    drop: Callable[[Any], Any] = lambda rows: rows,
) -> tuple[Any, Any, Any]:
    """Scores of `LABELS` for each text, and of `TAGS` for each unit but the `MARGIN` at either end; and
    what the first were made from.

    The texts lie in one sequence, with gaps where `present` is 0. `total` and `most` pool each text's rows.
    """

    def through(name: str, rows: Any) -> Any:
        return rows @ weights[name] + weights[f"{name}+"]

    hidden = drop(through("units", inputs).clip(min=0)) * present
    for step in DILATIONS:
        here, present = hidden[step:-step], present[step:-step]
        around = through(f"before{step}", hidden[: -2 * step]) + through(f"after{step}", hidden[2 * step :])
        hidden = (here + drop((around + through(f"here{step}", here)).clip(min=0))) * present
    count = total(present).clip(min=1)
    embedding = total(inputs[MARGIN:-MARGIN] * present) / count
    text = through("sentence", embedding) + through("mean", total(hidden) / count) + through("most", most(hidden))
    return through("labels", drop(text.clip(min=0))), through("tags", hidden), text.clip(min=0)
