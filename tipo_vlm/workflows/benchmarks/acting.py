"""Our decoding against transformers' `generate`, with a workspace's trained adapters: random ones never stop."""

import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import batched
from pathlib import Path
from typing import Any

import torch

from tipo_vlm.actions import Action
from tipo_vlm.agent import Policy
from tipo_vlm.agent.vlm_policy import VlmPolicy
from tipo_vlm.evaluation import run_trial
from tipo_vlm.models.cache import Cache
from tipo_vlm.models.decoding import MAX_REPLY_TOKENS, Decoder
from tipo_vlm.models.host import Host
from tipo_vlm.models.loading import Dtype
from tipo_vlm.models.manifest import Manifest
from tipo_vlm.models.prompt import Prompt
from tipo_vlm.models.vlm import Vlm
from tipo_vlm.privacy import PRESETS
from tipo_vlm.screen.screenshot import decode_image
from tipo_vlm.sim import TEMPLATES, draw_tasks
from tipo_vlm.trajectories import Situation
from tipo_vlm.users import list_users, references
from tipo_vlm.workflows.benchmarks.data import captured_pairs, simulator_lessons
from tipo_vlm.workflows.benchmarks.training import machine
from tipo_vlm.workspace import SHARED, Workspace

_POLICIES = 3
_PLAIN_BATCHES = (1, 16)


@torch.no_grad()
def plain_replies(vlm: Vlm, prompts: Sequence[Prompt], max_tokens: int = MAX_REPLY_TOKENS) -> list[str]:
    """The processor, then `generate`, on a padded batch."""
    texts = [vlm.processor.apply_chat_template(each.messages, add_generation_prompt=True) for each in prompts]
    inputs = vlm.processor(
        text=[text + vlm.rendering.opening for text in texts],
        images=[[decode_image(each.image)] for each in prompts],
        padding=True,
        padding_side="left",
        add_special_tokens=False,
        return_tensors="pt",
    ).to(vlm.device, vlm.base.dtype)
    output = vlm.model.generate(**inputs, **vlm.greedy(max_tokens))
    return [vlm.reply_text(tokens) for tokens in output[:, inputs["input_ids"].shape[1] :].tolist()]


class _PlainPolicy:
    def __init__(self, adapter: Path, host: Host, batch_size: int) -> None:
        self._adapter, self._host, self._size = adapter, host, batch_size

    def act(self, situations: Sequence[Situation]) -> list[Action]:
        with self._host.using(self._adapter) as vlm:
            batches = batched(map(vlm.rendering.prompt, situations), self._size)
            replies = [reply for batch in batches for reply in plain_replies(vlm, batch)]
        return [vlm.rendering.parse(reply, each.screen) for reply, each in zip(replies, situations, strict=True)]


def benchmark_acting(
    workspace: Workspace, steps: int, episodes: int, screens: Path | None = None, dtype: Dtype = "float32"
) -> dict[str, Any]:
    """Single steps on new screens, then the evaluation of up to three adapters. Both sides share one loaded model."""
    adapters = [user.adapters.path() for user in list_users(workspace) if user.adapters.current_name()]
    adapters, host = [*adapters, references(workspace).path()][:_POLICIES], Host(dtype)
    pairs = captured_pairs(screens, steps + 1, seed=0) if screens else simulator_lessons(steps + 1, seed=3)[0]
    figures = {"step": _steps(host, adapters[0], [each.situation for each in pairs])}
    if episodes:
        figures["evaluation"] = _evaluation(host, adapters, episodes)
    return {**figures, **machine(dtype)}


def _steps(host: Host, adapter: Path, situations: Sequence[Situation]) -> dict[str, Any]:
    with host.using(adapter) as vlm:
        ours, undrafted = Decoder(vlm), Decoder(vlm, draft_tokens=0)
        ways: dict[str, Callable[[Sequence[Prompt]], list[str]]] = {
            "plain": lambda prompts: plain_replies(vlm, prompts),
            "no_drafts": undrafted.replies,
            "tipo": ours.replies,
        }
        seconds, replies = dict.fromkeys(ways, 0.0), {}
        for situation in situations:
            vlm.rendering.prompt(situation)  # Draws and decodes the screenshot, which no side should pay for alone.
            for name, way in ways.items():
                started = time.perf_counter()
                replies[name, id(situation)] = way([vlm.rendering.prompt(situation)])
                seconds[name] += (time.perf_counter() - started) * (situation is not situations[0])
    return {
        "ratio": round(seconds["plain"] / seconds["tipo"], 2),
        "seconds": {name: round(total / (len(situations) - 1), 3) for name, total in seconds.items()},
        "same_actions": all(replies["plain", id(each)] == replies["tipo", id(each)] for each in situations),
    }


def _evaluation(host: Host, adapters: Sequence[Path], episodes: int) -> dict[str, Any]:
    templates = [name for name in Manifest.of(adapters[0]).templates if name in TEMPLATES]

    def evaluate(policy: Callable[[Path], Policy]) -> tuple[float, list[Any]]:
        started, tasks = time.perf_counter(), draw_tasks(episodes, "validation", templates=templates)
        trials = [run_trial(each.name, SHARED, policy(each), PRESETS["balanced"], tasks) for each in adapters]
        return time.perf_counter() - started, [episode.actions for trial in trials for episode in trial.episodes]

    plain = [evaluate(partial(_PlainPolicy, host=host, batch_size=size)) for size in _PLAIN_BATCHES]
    with tempfile.TemporaryDirectory() as folder:
        empty = Workspace.open(folder)
        seconds, actions = evaluate(lambda adapter: VlmPolicy(adapter, host, Cache(empty)))
    return {
        "ratio": round(min(each for each, _ in plain) / seconds, 2),
        "seconds": {
            f"plain_batch_{size}": round(each, 1) for size, (each, _) in zip(_PLAIN_BATCHES, plain, strict=True)
        }
        | {"tipo": round(seconds, 1)},
        "same_actions": actions == plain[0][1],
        "adapters": len(adapters),
        "episodes": episodes,
    }
