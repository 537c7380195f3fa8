"""Lay out a batch as one unpadded sequence, in which what its rows have in common appears once.

Rows share their system prompt, rows of one situation share their prompt, and replies share their first tokens.
Every token keeps the position that it has in its own row and sees only what precedes it there, so each row gets the
result of a plain forward pass.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import torch

type Tokens = tuple[int, ...]

# An opening shorter than this costs less to repeat than to attend to apart.
_WORTH_SHARING = 32
# A CPU's attention computes what the mask hides too, so a long prompt goes in pieces that see only those before.
_CPU_PIECE = 192


@dataclass(frozen=True)
class Row:
    prompt: Tokens
    image: bytes
    reply: Tokens = ()
    text: str = field(default="", compare=False)
    """The prompt before it was tokenized."""
    shared: bool = field(default=False, compare=False)
    """Whether it holds nothing of any user's, so that what is computed from it may be cached for all."""


@dataclass(eq=False)
class Segment:
    """Consecutive tokens that attend together: to all of the segments in `sees`, and to earlier ones of their own."""

    length: int
    sees: tuple[Segment, ...] = ()
    tree: torch.Tensor | None = None
    """Which of its own tokens each one sees, where they branch."""
    _bias: torch.Tensor | None = None

    def bias(self, like: torch.Tensor, repeats: int = 1) -> torch.Tensor:
        """The mask to add to attention scores. Made once, for all layers."""
        if self._bias is None:
            own = torch.ones(self.length, self.length, dtype=torch.bool).tril() if self.tree is None else self.tree
            bias = torch.zeros(self.length, sum(each.length for each in self.sees) + self.length, dtype=like.dtype)
            bias[:, -self.length :].masked_fill_(~own, -torch.inf)
            self._bias = bias.repeat(repeats, 1).to(like.device)
        return self._bias


@dataclass
class Packed:
    tokens: list[int] = field(default_factory=list)
    positions: list[torch.Tensor] = field(default_factory=list)
    """Joined along their last dimension, these give each token's."""
    segments: list[Segment] = field(default_factory=list)
    images: list[Row] = field(default_factory=list)
    """A row for each prompt, in order."""
    image_places: list[int] = field(default_factory=list)
    places: dict[Row, list[int]] = field(default_factory=dict)
    """Where each row's tokens are, but for its reply's last, from which nothing is predicted."""
    tails: dict[Row, Segment] = field(default_factory=dict)
    """The segment that each row ends in."""
    openings: dict[Tokens, Segment] = field(default_factory=dict)

    def add(self, tokens: Sequence[int], positions: torch.Tensor, segment: Segment) -> list[int]:
        self.segments.append(segment)
        self.positions.append(positions)
        self.tokens += tokens
        return list(range(len(self.tokens) - len(tokens), len(self.tokens)))

    def predictors(self, row: Row) -> list[int]:
        """The place that predicts each token of the row's reply."""
        return self.places[row][-len(row.reply) :]


def pack(
    rows: Sequence[Row],
    image_token: int,
    positions_of: Callable[[Row], torch.Tensor],
    on_cpu: bool,
    known: dict[Tokens, Segment] | None = None,
) -> Packed:
    """`known` openings have been run before, and are left out."""
    situations: dict[tuple[Tokens, bytes], list[Row]] = {}
    for row in dict.fromkeys(rows):
        situations.setdefault((row.prompt, row.image), []).append(row)
    packed = Packed(openings=dict(known or {}))
    opening_places: dict[Tokens, list[int]] = {}
    for (prompt, _), alike in situations.items():
        positions, start = positions_of(alike[0]), prompt.index(image_token)
        start *= start >= _WORTH_SHARING
        opening = prompt[:start]
        if opening and opening not in packed.openings:
            packed.openings[opening] = Segment(start)
            opening_places[opening] = packed.add(opening, positions[:, :start], packed.openings[opening])
        sees: tuple[Segment, ...] = (packed.openings[opening],) if opening else ()
        places = list(opening_places.get(opening, ()))
        packed.images.append(alike[0])
        offset = len(packed.tokens) - start
        packed.image_places += [offset + place for place, token in enumerate(prompt) if token == image_token]

        piece = _CPU_PIECE if on_cpu else max(1, len(prompt) - 1 - start)
        while start + piece < len(prompt):
            sees += (Segment(piece, sees),)
            places += packed.add(prompt[start : start + piece], positions[:, start : start + piece], sees[-1])
            start += piece
        _add_tail(packed, alike, positions[:, start:], sees, places)
    return packed


def _add_tail(
    packed: Packed, rows: Sequence[Row], positions: torch.Tensor, sees: tuple[Segment, ...], before: list[int]
) -> None:
    """The end of the rows' one prompt, then their replies as a tree."""
    trunk = positions.shape[1]
    tokens, depths = list(rows[0].prompt[-trunk:]), []
    children: dict[tuple[int, int], int] = {}
    paths = []
    for row in rows:
        path = list(range(trunk))
        for depth, token in enumerate(row.reply[:-1], 1):
            if (path[-1], token) not in children:
                children[path[-1], token] = len(tokens)
                tokens.append(token)
                depths.append(depth)
            path.append(children[path[-1], token])
        paths.append(path)
    tree = torch.eye(len(tokens), dtype=torch.bool)
    tree[:, :trunk] = True
    for path in paths:
        branch = torch.tensor(path[trunk:], dtype=torch.long)
        tree[branch[:, None], branch] = True
    tail = Segment(len(tokens), sees, tree.tril())
    onward = positions[:, -1:] + torch.tensor(depths, dtype=torch.long)
    places = packed.add(tokens, torch.cat([positions, onward], dim=1), tail)
    for row, path in zip(rows, paths, strict=True):
        packed.places[row] = before + [places[each] for each in path]
        packed.tails[row] = tail
