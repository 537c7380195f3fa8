"""From a text to the network's inputs: units (a word, a number, a Chinese character, a sign), each with a vector."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from tipo_vlm.privacy.text_model.network import DILATIONS, MARGIN

HAN = "\u3400-\u9fff"
UNIT = re.compile(rf"(?P<han>[{HAN}]+)|(?P<number>\d+)|(?P<word>[^\W\d_{HAN}]+)|\S")
GIVEN_NAME, SURNAME = 1, 2
"""Bits of a word's `roles`, which are also the lowest two of a unit's flags."""
_FLAG_NAMES = ("unknown", "attached", "capital", "shouted", "mixed", "han", "inside", "compound", "letter", "sign")
FLAGS = {name: 4 << place for place, name in enumerate(_FLAG_NAMES)}
_NUMBER = 4 << len(_FLAG_NAMES)
_NUMBER_LENGTHS = (1, 2, 3, 4, 5, 6, 9, 12)
FLAG_COUNT = 2 + len(_FLAG_NAMES) + len(_NUMBER_LENGTHS)
_LONGEST_HAN_WORD = 4
_SHORTEST_STEM, _LONGEST_STEM = 3, 16


class Encoded(NamedTuple):
    places: list[tuple[int, int]]
    words: list[int]
    """Row 0 stands for a word that the lexicon lacks. Each character of a Chinese word has the word's row."""
    parts: list[int]
    """A Chinese character's own row, or that of an unknown word's stem."""
    flags: list[int]


class Packed(NamedTuple):
    words: np.ndarray
    parts: np.ndarray
    flags: np.ndarray
    present: np.ndarray
    starts: np.ndarray
    """Where each text begins, counted from the end of the opening margin."""


@dataclass
class Lexicon:
    words: list[str]
    vectors: np.ndarray
    """In 8 bits, at 32 to the standard deviation."""
    roles: np.ndarray

    def __post_init__(self) -> None:
        self.rows = {word: row for row, word in enumerate(self.words)}
        self._roles = self.roles.tolist()
        self.unit = lru_cache(maxsize=1 << 15)(self._look_up)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            return cls(stored["words"].tobytes().decode().split("\n"), stored["vectors"], stored["roles"])

    def save(self, path: Path) -> None:
        words = np.frombuffer("\n".join(self.words).encode(), np.uint8)
        np.savez(path, words=words, vectors=self.vectors, roles=self.roles)

    @property
    def width(self) -> int:
        return int(2 * self.vectors.shape[1] + FLAG_COUNT)

    def encode(self, text: str) -> Encoded:
        found, last = Encoded([], [], [], []), -1
        for match in UNIT.finditer(text):
            start, end = match.span()
            attached, last = FLAGS["attached"] * (start == last), end
            for unit in self.unit(match[0], match.lastgroup):
                found.places.append((start, start + 1) if match.lastgroup == "han" else (start, end))
                found.words.append(unit[0])
                found.parts.append(unit[1])
                found.flags.append(unit[2] | attached)
                start, attached = start + 1, FLAGS["attached"]
        return found

    def inputs(self, packed: Packed) -> np.ndarray:
        bits = packed.flags[:, None] >> np.arange(FLAG_COUNT) & 1
        vectors = (self.vectors[rows] / np.float32(32) for rows in (packed.words, packed.parts))
        return np.concatenate([*vectors, 2 * bits], axis=1, dtype=np.float32)

    def _look_up(self, piece: str, sort: str | None) -> list[tuple[int, int, int]]:
        if sort == "han":
            return self._characters(piece)
        if sort == "number":
            return [(0, 0, _NUMBER << sum(len(piece) >= each for each in _NUMBER_LENGTHS[1:]))]
        lower = piece.lower()
        row = self.rows.get(lower, 0)
        stems = (lower[:length] for length in range(min(len(lower), _LONGEST_STEM), _SHORTEST_STEM - 1, -1))
        holds = {
            "unknown": not row,
            "capital": piece[0].isupper(),
            "shouted": len(piece) > 1 and piece.isupper(),
            "mixed": not piece.isupper() and piece[1:] != lower[1:],
            "letter": sort == "word" and len(piece) == 1,
            "sign": sort is None,
        }
        stem = 0 if row else next((self.rows[each] for each in stems if each in self.rows), 0)
        return [(row, stem, self._roles[row] | sum(FLAGS[name] for name, true in holds.items() if true))]

    def _characters(self, run: str) -> list[tuple[int, int, int]]:
        """Words are found from the left, the longest first."""
        units: list[tuple[int, int, int]] = []
        while (start := len(units)) < len(run):
            longer = (run[start : start + length] for length in range(_LONGEST_HAN_WORD, 1, -1))
            word = next((each for each in longer if each in self.rows), run[start])
            for place, character in enumerate(word):
                row = self.rows.get(character, 0)
                flags = FLAGS["han"] | FLAGS["inside"] * (place > 0) | FLAGS["compound"] * (len(word) > 1)
                units.append((self.rows.get(word, 0), row, flags | self._roles[row] | FLAGS["unknown"] * (not row)))
        return units


def pack(texts: Sequence[Encoded]) -> Packed:
    """One sequence, with gaps so wide that no text sees another."""
    gap, margin = [0] * max(DILATIONS), [0] * MARGIN

    def laid_out(rows: Sequence[list[int]]) -> np.ndarray:
        return np.fromiter(chain(margin, *(row + gap for row in rows), margin), np.int32)

    lengths = [len(text.words) + len(gap) for text in texts]
    return Packed(
        laid_out([text.words for text in texts]),
        laid_out([text.parts for text in texts]),
        laid_out([text.flags for text in texts]),
        laid_out([[1] * len(text.words) for text in texts]).astype(np.float32)[:, None],
        np.cumsum([0, *lengths[:-1]]),
    )
