"""Measure an adapter on held-out rows: the task steps that it gets right, and the pairs that it ranks rightly."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import batched
from pathlib import Path
from typing import Self

import torch

from tipo_vlm.models.decoding import MAX_REPLY_TOKENS, Decoder
from tipo_vlm.models.scoring import Scorer
from tipo_vlm.models.vlm import Vlm
from tipo_vlm.preferences.dataset import rows_to_learn
from tipo_vlm.preferences.pairs import from_top_up
from tipo_vlm.preferences.rows import prompt_of, text_of
from tipo_vlm.preferences.tables import Chain, Fields, Selection
from tipo_vlm.workspace import Frozen, digest

_MOST_STEPS = 64
_MOST_PAIRS = 128


class Check(Frozen):
    """How many of each were right."""

    step: int
    steps: int
    own_steps: int
    pairs: int

    @property
    def right(self) -> int:
        return self.steps + self.own_steps + self.pairs


@dataclass(frozen=True)
class HeldOut:
    steps: Sequence[Fields] = ()
    """The top-up's steps that hold no privacy decision."""
    own_steps: Sequence[Fields] = ()
    """Such steps from the user's own episodes."""
    pairs: Sequence[Fields] = ()

    @classmethod
    def of(cls, dataset: Path, split: str) -> Self:
        pairs = rows_to_learn(dataset, "default", split)
        rows = Chain(rows_to_learn(dataset, "replay", split), pairs)
        decisions = {_situation(row) for row in pairs if row["kind"] == "privacy"}
        steps: dict[bool, dict[str, int]] = {True: {}, False: {}}
        for index, row in enumerate(rows):
            if _situation(row) not in decisions:
                steps[from_top_up(row["episode"])].setdefault(_situation(row), index)
        top_up, own = (Selection(rows, _spread(list(steps[each].values()), _MOST_STEPS)) for each in (True, False))
        return cls(top_up, own, Selection(pairs, _spread(range(len(pairs)), _MOST_PAIRS)))


def check(vlm: Vlm, scorer: Scorer, held: HeldOut, step: int, batch_size: int) -> Check:
    steps, own_steps = (_steps_right(vlm, scorer, each) for each in (held.steps, held.own_steps))
    return Check(step=step, steps=steps, own_steps=own_steps, pairs=pairs_right(vlm, scorer, held.pairs, batch_size))


@torch.no_grad()
def pairs_right(vlm: Vlm, scorer: Scorer, pairs: Sequence[Fields], batch_size: int) -> int:
    """In how many the chosen action is the more likely."""
    right = 0
    for batch in batched(pairs, batch_size):
        encoded = (vlm.rows(prompt_of(row), [text_of(row["chosen"]), text_of(row["rejected"])]) for row in batch)
        logps = scorer.scores([each for rows in encoded for each in rows]).logps
        right += int((logps[::2] > logps[1::2]).sum())
    return right


def _steps_right(vlm: Vlm, scorer: Scorer, steps: Sequence[Fields]) -> int:
    """By what the model freely generates."""
    rows = list(steps)
    expected = [text_of(row.get("completion") or row["chosen"]) for row in rows]
    # A reply much longer than any that is expected cannot be right.
    room = min(MAX_REPLY_TOKENS, 8 + max((len(each.encode()) for each in expected), default=0))
    replies = Decoder(vlm, scorer.cache).replies([prompt_of(row) for row in rows], room)
    return sum(map(vlm.rendering.agrees, replies, expected, (row.get("target") for row in rows), strict=True))


def _situation(row: Fields) -> str:
    return digest(prompt_of(row).text)


def _spread(indices: Sequence[int], most: int) -> Sequence[int]:
    return indices if len(indices) <= most else [indices[each * len(indices) // most] for each in range(most)]
