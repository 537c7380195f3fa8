"""A vision-language model with an adapter, as a policy."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tipo_vlm.actions import Action, TypeText
from tipo_vlm.models.cache import Cache
from tipo_vlm.models.decoding import Decoder
from tipo_vlm.models.host import Host
from tipo_vlm.trajectories import Situation


class VlmPolicy:
    def __init__(self, adapter: Path, host: Host | None = None, simulator_cache: Cache | None = None) -> None:
        """Only a policy that acts on the simulator is given a cache. Any other writes nothing that it sees to disk."""
        self.adapter = adapter
        self._host = host or Host()
        with self._host.using(adapter) as vlm:
            self._decoder = Decoder(vlm, simulator_cache)

    def act(self, situations: Sequence[Situation]) -> list[Action]:
        return [action for action, _ in self.answer(situations)]

    def answer(self, situations: Sequence[Situation]) -> list[tuple[Action, str]]:
        with self._host.using(self.adapter) as vlm:
            prompts = [replace(vlm.rendering.prompt(each), shared=_nothing_typed(each)) for each in situations]
            replies = self._decoder.replies(prompts)
        return [
            (vlm.rendering.parse(reply, each.screen), reply) for reply, each in zip(replies, situations, strict=True)
        ]


def _nothing_typed(situation: Situation) -> bool:
    """Only by typing can an adapter put what it learned from a user on the simulator's screen."""
    return not any(isinstance(action, TypeText) for action in situation.history)
