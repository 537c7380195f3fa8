"""Fit the screen network to the labelled screens in `datasets/screens`."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import cross_entropy, dropout, pad
from torch.nn.utils.rnn import pad_sequence

from tipo_vlm.agent import expert_run
from tipo_vlm.privacy.context import find_clues
from tipo_vlm.privacy.findings import HIGH, Finding
from tipo_vlm.privacy.passages import SECRET_LABEL, Passage, readable, tree_passages
from tipo_vlm.privacy.rules import cues_in
from tipo_vlm.privacy.text_model import TextModel
from tipo_vlm.privacy.text_model.screen_network import VERDICTS, forward, shapes
from tipo_vlm.privacy.topics import describe
from tipo_vlm.screen import Bounds
from tipo_vlm.sim import DECISIONS, STARTER_TEMPLATES, draw_tasks
from tipo_vlm.training.sensitivity.fit import IGNORED, Weights, descend
from tipo_vlm.workspace import read_text

_MARKS = dict(zip("pmhflikc", VERDICTS[1:], strict=True))
_TEXT = re.compile(
    r"(?:\*(?P<mark>[pmhflikc]) )?(?:\[(?P<button>[^]]+)\]|<(?P<hint>[^=]*)=?(?P<typed>.*)>|(?P<text>.*))"
)
_BATCH = 64


@dataclass(frozen=True)
class Labelled:
    app: str
    passages: list[Passage]
    verdicts: list[int]


def read_screens(folder: Path) -> Iterator[Labelled]:
    """A line is `# package`, or a screen's texts between bars: `Title | *m a message | [Button] | <Hint=typed>`."""
    for path in sorted(folder.glob("*.txt")):
        app = ""
        for line in filter(None, map(str.strip, read_text(path).splitlines())):
            if line.startswith("# "):
                app = line[2:]
            elif texts := [each for piece in line.split(" | ") for each in _passages(piece.strip())]:
                yield Labelled(app, [passage for passage, _ in texts], [verdict for _, verdict in texts])


def simulator_screens(tasks: int) -> Iterator[Labelled]:
    """Adapters have learned the prompts that the rules give the simulator's apps, so the rules label these."""
    for task in draw_tasks(tasks, "train", templates=STARTER_TEMPLATES):
        for step in expert_run(task, frozenset(DECISIONS if task.spec.seed % 2 else ()), keep_unmasked=True).steps:
            nodes = step.screen.visible_nodes()
            clues = find_clues(step.screen, nodes, with_model=False)
            found = {each.finding.bounds: each.finding for each in clues if each.finding.level == HIGH}
            passages = list(tree_passages(nodes))
            names = [_verdict_of(found.get(each.bounds)) if each.role != "hint" else "none" for each in passages]
            yield Labelled(step.screen.package, passages, [*map(VERDICTS.index, names)])


def _verdict_of(finding: Finding | None) -> str:
    if finding is None or not (finding.is_value or finding.kind.endswith("_prompt")):
        return "none"
    return finding.category if finding.is_value else "prompt"


def _passages(piece: str) -> Iterator[tuple[Passage, int]]:
    parts = _TEXT.fullmatch(piece)
    assert parts
    verdict = VERDICTS.index(_MARKS.get(parts["mark"], "none"))
    for role in ("button", "hint", "typed", "text"):
        if text := readable(parts[role] or ""):
            secret = role == "typed" and SECRET_LABEL.search(parts["hint"])
            passage = Passage(text, text, Bounds(0, 0, 1, 1), "password" if secret else role)
            yield passage, verdict * (role != "hint")


def fit_screens(screens: Sequence[Labelled], model: TextModel, epochs: int, seed: int) -> dict[str, np.ndarray]:
    rng, rows = random.Random(seed), []
    for screen in screens:
        readings = model.read(each.text for each in screen.passages)
        # Many a package says nothing of its app.
        inputs = [torch.from_numpy(describe(screen.passages, readings, cues_in(app))) for app in (screen.app, "")]
        rows.append((inputs, torch.tensor(screen.verdicts)))
    public = [inputs[1] for inputs, verdicts in rows if not verdicts.any()]
    controls = torch.cat(
        [
            inputs[1][[each.role == "button" for each in s.passages]]
            for s, (inputs, _) in zip(screens, rows, strict=True)
        ]
    )

    def varied(inputs: list[torch.Tensor], verdicts: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Real dumps begin and end with a toolbar's and a tab bar's texts, and a public page may run to a hundred."""
        before, after = (controls[rng.sample(range(len(controls)), rng.choice([0, 0, 0, 1, 2, 5]))] for _ in range(2))
        if not verdicts.any() and rng.random() < 0.15:
            after = torch.cat(rng.sample(public, rng.randint(1, 6)))
        return torch.cat([before, inputs[rng.random() < 0.4], after]), pad(verdicts, (len(before), len(after)))

    def batches() -> list[list[tuple[torch.Tensor, torch.Tensor]]]:
        ordered = sorted((varied(*each) for each in rows), key=lambda each: len(each[1]) * rng.uniform(1, 2))
        found = [ordered[start : start + _BATCH] for start in range(0, len(ordered), _BATCH)]
        return rng.sample(found, len(found))

    return descend(shapes(controls.shape[1]), batches, _loss, epochs, seed)


def _loss(weights: Weights, batch: list[tuple[torch.Tensor, torch.Tensor]]) -> torch.Tensor:
    inputs = pad(pad_sequence([each for each, _ in batch], batch_first=True), (0, 0, 1, 1))
    wanted = pad_sequence([each for _, each in batch], batch_first=True, padding_value=IGNORED)
    present = pad(wanted != IGNORED, (1, 1))[..., None].float()
    scores = forward(weights, dropout(inputs, 0.25), present, partial(dropout, p=0.25))
    # Short screens would count for more in a mean over each batch.
    return cross_entropy(scores.transpose(1, 2), wanted, reduction="sum", label_smoothing=0.005) / (8 * _BATCH)
