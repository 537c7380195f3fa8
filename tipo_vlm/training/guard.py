"""The guard against collapse: check an adapter as it trains, keep its best weights, and judge those."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from transformers import TrainerCallback

from tipo_vlm.models.lora import adapter_weights
from tipo_vlm.preferences.tables import Fields
from tipo_vlm.training.launch import tell
from tipo_vlm.training.validation import Check, HeldOut, check
from tipo_vlm.workspace import Record

ENOUGH_TO_JUDGE = 10
_COMPETENT = 0.7
_TOLERANCE = 0.05
_ONE_SIDED = 0.9
_NAMES = {"steps": "task steps", "own_steps": "steps of the user's own", "pairs": "pairs"}
_CHECKS, _BEST = "guard.json", "best.safetensors"


class Checks(Record):
    checks: tuple[Check, ...]


class Guard(TrainerCallback):
    """Its first check, before any step, is of the reference."""

    def __init__(self, trainer: Any, held: HeldOut, has_episodes: bool) -> None:
        self._trainer = trainer
        self._held = held
        self._has_episodes = has_episodes
        self._sizes = {name: len(getattr(held, name)) for name in _NAMES}
        self.checks: list[Check] = []
        self._best_weights: dict[str, torch.Tensor] = {}
        trainer.guard = self
        trainer.add_callback(self)

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        if not self.checks:
            self._check(0)
        for warning in self._warnings():
            tell(f"warning: {warning}")

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        every = self._trainer.recipe.eval_steps
        every = math.ceil(every * state.max_steps if every < 1 else every)
        if state.global_step % every == 0 or state.global_step >= state.max_steps:
            self._check(state.global_step)
            flags = vars(control).copy()
            self._trainer.callback_handler.on_log(args, state, control, self._shares(self.checks[-1], "validation/"))
            vars(control).update(flags)

    @property
    def best(self) -> Check | None:
        """The latest sound check that is within one row of the best: so few rows cannot tell closer ones apart."""
        sound = [each for each in self.checks[1:] if not self._losses(each)]
        most = max((each.right for each in sound), default=0)
        return next((each for each in reversed(sound) if each.right >= most - 1), None)

    @torch.no_grad()
    def conclude(self) -> tuple[dict[str, float], str]:
        """Put the best weights in place. Gives their figures, and why they must not become current, if so."""
        kept, last = self.best or self.checks[-1], self.checks[-1]
        if kept is not last:
            for name, weight in adapter_weights(self._trainer.model, "default").items():
                weight.copy_(self._best_weights[name])
            why = (
                f"the last {self._losses(last)}; {self._advice(last)}" if self._losses(last) else "later ones did worse"
            )
            tell(f"kept the checkpoint of step {kept.step}: {why}")
        figures = {
            "kept_step": kept.step,
            **{f"validation_{name}": size for name, size in self._sizes.items()},
            **self._shares(kept, "right_"),
            **self._shares(self.checks[0], "reference_right_"),
        }
        return figures, "" if self.best else f"the adapter {self._losses(last)}; {self._advice(last)}"

    def save(self, folder: Path) -> None:
        Checks(checks=tuple(self.checks)).save(folder / _CHECKS)
        save_file(self._best_weights, folder / _BEST)

    def load(self, folder: Path) -> None:
        self.checks = list(Checks.load(folder / _CHECKS).checks)
        self._best_weights = load_file(folder / _BEST)

    def _check(self, step: int) -> None:
        trainer = self._trainer
        self.checks.append(
            check(trainer.vlm, trainer.scorer, self._held, step, trainer.args.per_device_train_batch_size)
        )
        if self.best is self.checks[-1]:
            weights = adapter_weights(trainer.model, "default")
            self._best_weights = {name: weight.to("cpu", copy=True) for name, weight in weights.items()}

    def _shares(self, counts: Check, prefix: str) -> dict[str, float]:
        return {prefix + name: getattr(counts, name) / size for name, size in self._sizes.items() if size}

    def _losses(self, counts: Check) -> str:
        """Where it falls short of the reference by more than one row, and by more than the tolerance."""
        told = []
        for name, size in self._sizes.items():
            ours, theirs = getattr(counts, name), getattr(self.checks[0], name)
            if theirs - ours > max(1, _TOLERANCE * size):
                told.append(f"{ours} of {size} held-out {_NAMES[name]} right (the reference: {theirs})")
        return f"gets {' and '.join(told)}" if told else ""

    def _advice(self, counts: Check) -> str:
        recipe, advice = self._trainer.recipe, []
        if self._incompetent():
            advice.append("train a better reference")
        stiffer = f"raise beta from {recipe.beta:g} or " * (recipe.objective != "sft")
        advice.append(f"{stiffer}lower learning_rate from {recipe.learning_rate:g}")
        if not (recipe.nll_weight and recipe.replay_weight):
            advice.append("set nll_weight and replay_weight above 0")
        advice.append("if some labels may be wrong, set loss_type: robust and label_smoothing: 0.1")
        return "; ".join(advice)

    def _incompetent(self) -> list[str]:
        reference = self.checks[0]
        return [
            f"{getattr(reference, name)} of {size} held-out {_NAMES[name]}"
            for name in ("steps", "own_steps")
            if (size := self._sizes[name]) >= ENOUGH_TO_JUDGE and getattr(reference, name) < _COMPETENT * size
        ]

    def _warnings(self) -> Iterator[str]:
        if weak := self._incompetent():
            yield (
                f"the reference gets only {' and '.join(weak)} right, and preferences cannot teach a task; "
                "train it on more demonstrations of such tasks"
            )
        sizes = self._sizes
        few = [name for name in _NAMES if sizes[name] < ENOUGH_TO_JUDGE and (self._has_episodes or name != "own_steps")]
        if few:
            counted = " and ".join(f"{sizes[name]} {_NAMES[name]}" for name in few)
            yield (
                f"the validation split has only {counted}, too little to judge by, so a loss of skill may go unseen; "
                "add episodes or raise simulator_tasks"
            )


def one_sided(pairs: Sequence[Fields]) -> str | None:
    """A warning, if nearly all of the pairs pull one way."""
    kinds = Counter(row["kind"] for row in pairs)
    for kind, count in kinds.most_common(1):
        if count > _ONE_SIDED * kinds.total():
            risk = "refuse what a task needs" if kind == "privacy" else "learn no privacy preference"
            return f"{count} of {kinds.total()} pairs are of kind {kind}: the adapter may {risk}; raise simulator_tasks"
    return None
