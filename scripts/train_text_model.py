"""Train the context parser's text model, in place: `python scripts/train_text_model.py`."""

import json
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
import typer

from tipo_vlm.privacy.text_model import LEXICON, SCREEN_WEIGHTS, WEIGHTS, TextModel
from tipo_vlm.privacy.text_model.lexicon import Lexicon
from tipo_vlm.training.sensitivity.corpus import read_lines
from tipo_vlm.training.sensitivity.fit import fit, measure, stacked
from tipo_vlm.training.sensitivity.screens import fit_screens, read_screens, simulator_screens
from tipo_vlm.training.sensitivity.vocabulary import build_lexicon

NETWORKS, TEXT_EPOCHS, SCREEN_EPOCHS = 3, 20, 70
SIMULATOR_TASKS = 112


def main(
    data: Path = Path(__file__).parents[1] / "datasets",
    start: Annotated[Literal["words", "texts", "screens"], typer.Option(help="The stages before it stay.")] = "texts",
    hold_out: Annotated[bool, typer.Option(help="Measure on a twelfth of the lines, and save nothing.")] = False,
) -> None:
    lines = read_lines(data / "sensitivity")
    lexicon = build_lexicon(line.template for line in lines) if start == "words" else Lexicon.load(LEXICON)
    taught = [line for line in lines if not (hold_out and line.held_out)]
    kept = start == "screens" and not hold_out
    texts = dict(np.load(WEIGHTS)) if kept else stacked([fit(taught, lexicon, TEXT_EPOCHS, n) for n in range(NETWORKS)])
    model = TextModel(lexicon, texts)
    if hold_out:
        print(json.dumps(measure(model, [line for line in lines if line.held_out], 0)))
        return
    screens = [*read_screens(data / "screens"), *simulator_screens(SIMULATOR_TASKS)]
    judges = stacked([fit_screens(screens, model, SCREEN_EPOCHS, seed) for seed in range(NETWORKS)])
    lexicon.save(LEXICON)
    np.savez(WEIGHTS, allow_pickle=False, **texts)
    np.savez(SCREEN_WEIGHTS, allow_pickle=False, **judges)


if __name__ == "__main__":
    typer.run(main)
