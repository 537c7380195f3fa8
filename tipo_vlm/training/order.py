"""The order in which a run meets its rows. It is the same however many processes share the work."""

from collections.abc import Iterator, Sequence

import torch

from tipo_vlm.models.families import image_size
from tipo_vlm.models.prompt import Prompt
from tipo_vlm.workspace import digest

FILLER = -1
_PIXELS_PER_CHARACTER = 256


class Order(torch.utils.data.Sampler[int]):
    """A shuffle in which the rows of one situation stay together, so that they share their prompt in a batch.

    Each epoch is filled to a multiple of `round_size`: a process that ran out of rows would leave the others waiting.
    """

    def __init__(self, prompts: Iterator[Sequence[Prompt]], seed: int, round_size: int) -> None:
        situations: dict[str, list[int]] = {}
        self._sizes = []
        for index, shown in enumerate(prompts):
            situations.setdefault(digest(shown[0].text, shown[0].image), []).append(index)
            self._sizes.append(sum(map(_size, shown)))
        self._situations = list(situations.values())
        self._seed = seed
        self._epoch = 0
        self._fillers = -len(self._sizes) % round_size

    def longest(self, count: int) -> list[int]:
        largest = (max(rows, key=self._sizes.__getitem__) for rows in self._situations)
        return sorted(largest, key=self._sizes.__getitem__)[-count:]

    def set_epoch(self, epoch: int) -> None:
        self._epoch = epoch

    def __len__(self) -> int:
        return len(self._sizes) + self._fillers

    def __iter__(self) -> Iterator[int]:
        shuffle = torch.randperm(
            len(self._situations), generator=torch.Generator().manual_seed(self._seed + self._epoch)
        )
        for situation in shuffle.tolist():
            yield from self._situations[situation]
        yield from [FILLER] * self._fillers


def _size(prompt: Prompt) -> int:
    """Grows with a prompt's tokens, and needs no tokenizer."""
    width, height = image_size(prompt.image)
    return len(prompt.text.encode()) + width * height // _PIXELS_PER_CHARACTER
