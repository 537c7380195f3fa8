"""Speed, as ratios from one run: `python scripts/benchmark.py dpo --json`."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from tipo_vlm.cli.options import Json, Language, WorkspaceOption, complain
from tipo_vlm.workspace import TipoError, Workspace

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)

MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"
DATASETS = Path(__file__).parents[1] / "datasets"
Captures = Annotated[Path | None, typer.Option(help="A folder of real view trees and screenshots, with a labels.tsv.")]
Count = Annotated[int, typer.Option(min=1)]
Dtype = Literal["auto", "float32", "bfloat16"]
Screens = Annotated[
    Path | None, typer.Option(help="A folder of view trees, each beside its screenshot. Default: the simulator.")
]


@app.callback()
def benchmarks() -> None:
    """Run these on an idle machine."""


@app.command()
def dpo(
    model: str = MODEL,
    pairs: Count = 8,
    screens: Screens = None,
    loss: Literal["plain", "default"] = "plain",
    candidates: Annotated[int, typer.Option(min=1, help="Rejected actions for each screen.")] = 1,
    image_size: int = 512,
    dtype: Dtype = "auto",
    seed: int = 0,
    as_json: Json = False,
) -> None:
    """The fast path against stock DPOTrainer, on the first epoch (cold) and the second (warm)."""
    from tipo_vlm.workflows.benchmarks.training import benchmark_dpo, default_model

    _show(benchmark_dpo(default_model(model, image_size, dtype), pairs, screens, loss, candidates, seed), as_json)


@app.command()
def sft(
    model: str = MODEL,
    rows: Count = 8,
    screens: Screens = None,
    image_size: int = 512,
    dtype: Dtype = "auto",
    seed: int = 0,
    as_json: Json = False,
) -> None:
    """The fast path against stock SFTTrainer, over three epochs."""
    from tipo_vlm.workflows.benchmarks.training import benchmark_sft, default_model

    _show(benchmark_sft(default_model(model, image_size, dtype), rows, screens, seed), as_json)


@app.command()
def techniques(
    model: str = MODEL,
    pairs: Count = 8,
    screens: Screens = None,
    image_size: int = 512,
    dtype: Dtype = "auto",
    as_json: Json = False,
) -> None:
    """What each technique of the fast path gains."""
    from tipo_vlm.workflows.benchmarks.training import benchmark_techniques, default_model

    for figures in benchmark_techniques(default_model(model, image_size, dtype), pairs, screens):
        _show(figures, as_json)


@app.command()
def gpu(pairs: Count = 32, as_json: Json = False) -> None:
    """LoRA and QLoRA against stock, on random weights in the shape of the 4B default. Nothing is downloaded."""
    import torch

    from tipo_vlm.workflows.benchmarks.training import benchmark_gpu

    if not torch.cuda.is_available():
        raise TipoError("torch sees no GPU; run `benchmark.py dpo` on a CPU")
    for figures in benchmark_gpu(pairs):
        _show(figures, as_json)


@app.command()
def agent(
    steps: Count = 12,
    episodes: Annotated[int, typer.Option(min=0)] = 24,
    screens: Screens = None,
    dtype: Dtype = "float32",
    workspace: WorkspaceOption = None,
    as_json: Json = False,
) -> None:
    """A step, and evaluating three adapters, against plain `generate`. Run `tipo quickstart` first."""
    from tipo_vlm.workflows.benchmarks.acting import benchmark_acting

    _show(benchmark_acting(Workspace.open(workspace), steps, episodes, screens, dtype), as_json)


@app.command()
def phone(
    captures: Annotated[
        list[Path] | None, typer.Argument(help="View trees to show, each beside its screenshot.")
    ] = None,
    model: str = MODEL,
    repeats: Count = 15,
    as_json: Json = False,
) -> None:
    """Observing against adbutils' own calls, our own work in a step, and switching users."""
    from tipo_vlm.workflows.benchmarks.phone import benchmark_phone

    _show(benchmark_phone(model, repeats, captures or ()), as_json)


@app.command()
def onboarding(
    users: Annotated[int, typer.Option(min=2)] = 500, answers: Count = 15, seed: int = 0, as_json: Json = False
) -> None:
    """How well a profile is fitted to simulated users who answer a tenth of the questions wrongly."""
    from tipo_vlm.workflows.benchmarks.onboarding import benchmark_onboarding

    for figures in benchmark_onboarding(users, answers, seed):
        _show(figures, as_json)


@app.command()
def page(episodes: Count = 10_000, as_json: Json = False) -> None:
    """How long `tipo ui` takes to start, to list episodes and to put the next question."""
    from tipo_vlm.web.benchmark import benchmark_page

    _show(benchmark_page(episodes), as_json)


@app.command()
def sim(episodes: Count = 1000, language: Language = "en", as_json: Json = False) -> None:
    """Steps a second in the Gymnasium environment, without screenshots and with."""
    from tipo_vlm.workflows.benchmarks.simulator import benchmark_simulator

    for figures in benchmark_simulator(episodes, language):
        _show(figures, as_json)


@app.command()
def parser(
    trials: Path = DATASETS / "parser-trials" / "test.yaml", captures: Captures = None, as_json: Json = False
) -> None:
    """What the rules find, alone and with the text model; and Presidio, where it is installed."""
    from tipo_vlm.workflows.benchmarks.privacy import benchmark_parser

    for figures in benchmark_parser(trials, captures):
        _show(figures, as_json)


@app.command()
def redaction(
    font: Annotated[Path, typer.Option(help="One with Chinese characters.")],
    planted: Path = DATASETS / "planted" / "test.tsv",
    captures: Captures = None,
    as_json: Json = False,
) -> None:
    """How many planted identifiers are gone from a dataset that is ready to push."""
    from tipo_vlm.workflows.benchmarks.privacy import benchmark_redaction

    _show(benchmark_redaction(planted, font, captures, MODEL), as_json)


def _show(figures: dict[str, Any], as_json: bool) -> None:
    print(json.dumps(figures, indent=None if as_json else 2), flush=True)


if __name__ == "__main__":
    try:
        app()
    except TipoError as error:
        complain(str(error))
        sys.exit(2)
