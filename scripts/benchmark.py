"""Speed, as ratios from one run: `python scripts/benchmark.py dpo --json`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from tipo_vlm.cli.options import Json

app = typer.Typer(add_completion=False, rich_markup_mode=None)


@app.callback()
def benchmarks() -> None:
    """Run these on an idle machine."""


@app.command()
def dpo(
    model: str = "HuggingFaceTB/SmolVLM-256M-Instruct",
    pairs: Annotated[int, typer.Option(min=1)] = 8,
    image_size: int = 512,
    seed: int = 0,
    as_json: Json = False,
) -> None:
    """The fast path against stock DPOTrainer, on the first epoch (cold) and the second (warm)."""
    from tipo_vlm.workflows.benchmark import benchmark_dpo

    print(json.dumps(benchmark_dpo(model, pairs, image_size, seed=seed), indent=None if as_json else 2))


@app.command()
def phone(
    captures: Annotated[
        list[Path] | None, typer.Argument(help="View trees to show, each beside its screenshot.")
    ] = None,
    model: str = "HuggingFaceTB/SmolVLM-256M-Instruct",
    repeats: Annotated[int, typer.Option(min=1)] = 15,
    as_json: Json = False,
) -> None:
    """Observing against adbutils' own calls, our own work in a step, and switching users."""
    from tipo_vlm.workflows.phone_benchmark import benchmark_phone

    print(json.dumps(benchmark_phone(model, repeats, captures or ()), indent=None if as_json else 2))


if __name__ == "__main__":
    app()
