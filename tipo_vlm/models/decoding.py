"""Greedy decoding that checks a guess at the next tokens in each pass, and so needs few passes.

A reply mostly copies the view tree or the dialect's fixed words, so guesses come from those. A token is kept only if
the model would have chosen it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import batched

import torch

from tipo_vlm.models import unshared
from tipo_vlm.models.cache import Cache
from tipo_vlm.models.features import features_of
from tipo_vlm.models.language import Memory
from tipo_vlm.models.packing import Packed, Row, Segment, Tokens
from tipo_vlm.models.prompt import Prompt
from tipo_vlm.models.vlm import Vlm

MAX_REPLY_TOKENS = 128
DRAFT_TOKENS = 12
_MATCHED_TOKENS = 6
_BATCH_TOKENS = {"cpu": 2048, "cuda": 16384}
_OPENINGS_KEPT = 4


@dataclass
class _Reply:
    source: list[int]
    """What guesses are copied from."""
    start: Tokens
    """The last tokens of the prompt."""
    tokens: list[int] = field(default_factory=list)
    sees: tuple[Segment, ...] = ()
    position: torch.Tensor = field(default_factory=torch.Tensor)
    """Of the prompt's last token."""

    def draft(self, end: int, most: int) -> list[int]:
        """What follows the longest match in the source for the latest tokens, up to the end of its line."""
        recent, source = [*self.start, *self.tokens][::-1][:_MATCHED_TOKENS], self.source
        best, after = 0, len(source)
        for place in (place for place, token in enumerate(source) if token == recent[0]):
            matched = 1
            while matched < len(recent) and matched <= place and source[place - matched] == recent[matched]:
                matched += 1
            if matched > best:
                best, after = matched, place + 1
        guess = source[after : after + most]
        return guess[: guess.index(end)] if end in guess else guess


class Decoder:
    """For one adapter's weights: it keeps their keys and values for the system prompt from call to call."""

    def __init__(self, vlm: Vlm, cache: Cache | None = None, draft_tokens: int = DRAFT_TOKENS) -> None:
        self._vlm = vlm
        self._cache = cache or Cache()
        self._draft_tokens = draft_tokens
        self._openings: dict[Tokens, Segment] = {}
        self._memory: Memory = []

    @torch.no_grad()
    def replies(self, prompts: Sequence[Prompt], max_tokens: int = MAX_REPLY_TOKENS) -> list[str]:
        """The greedy reply to each prompt, under the model's active adapter."""
        vlm = self._vlm
        rows = [vlm.unanswered(prompt) for prompt in prompts]
        distinct = list(dict.fromkeys(rows))
        replies: dict[Row, list[int]] = {}
        step = max(1, _BATCH_TOKENS[vlm.device.type] // max((len(row.prompt) for row in rows), default=1))
        for batch in batched(distinct, step):
            if vlm.family:
                replies.update(zip(batch, self._decode(batch, max_tokens), strict=True))
            else:
                replies.update((row, unshared.generate(vlm, row, max_tokens)) for row in batch)
        return [vlm.reply_text(replies[row]) for row in rows]

    def _decode(self, rows: Sequence[Row], max_tokens: int) -> list[list[int]]:
        vlm, end = self._vlm, self._vlm.end_token
        replies = [_Reply([*vlm.usual_replies, *row.prompt], row.prompt[-_MATCHED_TOKENS:]) for row in rows]
        drafts = [reply.draft(end, self._draft_tokens) for reply in replies]
        drafted = [replace(row, reply=(*draft, end)) for row, draft in zip(rows, drafts, strict=True)]
        packed = vlm.pack(drafted, self._openings)
        keep = [place for row in drafted for place in packed.predictors(row)]
        positions = torch.cat(packed.positions, dim=1)
        for reply, row in zip(replies, drafted, strict=True):
            reply.position = positions[:, packed.predictors(row)[:1]]
        memory = [dict(each) for each in self._memory] or [{} for _ in vlm.language.layers]
        chosen = self._choose(packed, features_of(vlm, self._cache, packed.images), keep, memory)
        self._keep_openings(packed.openings, memory)

        active, segments = replies, [packed.tails[row] for row in drafted]
        while True:
            choices = iter(chosen)
            for reply, draft, segment in zip(active, drafts, segments, strict=True):
                _accept(reply, draft, [next(choices) for _ in range(len(draft) + 1)], segment, memory)
            active = [reply for reply in active if end not in reply.tokens and len(reply.tokens) < max_tokens]
            if not active:
                return [reply.tokens[:max_tokens] for reply in replies]
            packed, drafts = Packed(), [reply.draft(end, self._draft_tokens) for reply in active]
            for reply, draft in zip(active, drafts, strict=True):
                onward = reply.position + len(reply.tokens) + torch.arange(len(draft) + 1)
                packed.add([reply.tokens[-1], *draft], onward, Segment(len(draft) + 1, reply.sees))
            segments, chosen = packed.segments, self._choose(packed, (), None, memory)

    def _choose(
        self, packed: Packed, features: Sequence[torch.Tensor], keep: Sequence[int] | None, memory: Memory
    ) -> list[int]:
        language, adapter = self._vlm.language, self._vlm.model.active_adapter
        layers, hidden = range(len(language.layers)), language.embed(packed, features)
        hidden = language.run(hidden, packed, layers, adapter, features, keep, memory)
        chosen = language.logits(hidden).argmax(-1)
        if language.sharded:
            torch.distributed.broadcast(chosen, 0)  # Rounding must not lead one process into a pass without the rest.
        return list(chosen.tolist())

    def _keep_openings(self, openings: dict[Tokens, Segment], memory: Memory) -> None:
        if openings != self._openings:
            self._openings = dict(list(openings.items())[-_OPENINGS_KEPT:])
            self._memory = [
                {each: (layer[each][0].clone(), layer[each][1].clone()) for each in self._openings.values()}
                for layer in memory
            ]


def _accept(reply: _Reply, draft: list[int], chosen: list[int], segment: Segment, memory: Memory) -> None:
    """Keep the model's choices as far as the draft foresaw them, and one more. Forget the rest of the draft."""
    right = next((place for place, guess in enumerate(draft) if guess != chosen[place]), len(draft))
    reply.tokens += chosen[: right + 1]
    kept = Segment(segment.length - (len(draft) - right))
    for layer in memory:
        key, value = layer.pop(segment)
        layer[kept] = key[: kept.length], value[: kept.length]
    reply.sees = (*segment.sees, kept)
