"""Train the context parser's text model, in place: `python scripts/train_text_model.py`."""

import json
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from tipo_vlm.privacy.text_model import LEXICON, WEIGHTS, TextModel
from tipo_vlm.privacy.text_model.lexicon import Lexicon
from tipo_vlm.training.sensitivity.corpus import read_lines
from tipo_vlm.training.sensitivity.fit import fit, measure
from tipo_vlm.training.sensitivity.vocabulary import build_lexicon


def main(
    text: Path = Path(__file__).parents[1] / "datasets" / "sensitivity",
    embed: Annotated[bool, typer.Option(help="Make the word vectors anew, with the sentence encoder.")] = False,
    hold_out: Annotated[bool, typer.Option(help="Measure on a twelfth of the lines, and save no weights.")] = False,
    epochs: int = 20,
    networks: int = 3,
) -> None:
    lines = read_lines(text)
    if embed:
        build_lexicon(line.template for line in lines).save(LEXICON)
    lexicon = Lexicon.load(LEXICON)
    taught = [line for line in lines if not (hold_out and line.held_out)]
    members = [fit(taught, lexicon, epochs, seed) for seed in range(networks)]
    if hold_out:
        print(json.dumps(measure(TextModel(lexicon, members), [line for line in lines if line.held_out], 0)))
    else:
        np.savez(
            WEIGHTS, allow_pickle=False, **{name: np.stack([each[name] for each in members]) for name in members[0]}
        )


if __name__ == "__main__":
    typer.run(main)
