"""Commands that measure agents on the simulator."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from tipo_vlm.cli import options
from tipo_vlm.cli.options import Json, Seed, Templates, WorkspaceOption, open_workspace

if TYPE_CHECKING:
    from tipo_vlm.evaluation.report import Results
    from tipo_vlm.workspace import Workspace


def quickstart(
    context: typer.Context,
    seed: Seed = 0,
    smoke: Annotated[bool, typer.Option("--smoke", help="Run every stage, too briefly to learn.")] = False,
    workspace: WorkspaceOption = None,
    as_json: Json = False,
) -> None:
    """Run the whole loop on the simulator. A rerun resumes."""
    from tipo_vlm.workflows.quickstart import quickstart

    space = open_workspace(context, workspace)
    _show(quickstart(space, seed, smoke), space, as_json)


def evaluate(
    context: typer.Context,
    users: Annotated[list[str] | None, typer.Option("--user", metavar="NAME", help="May be repeated.")] = None,
    policy: Literal["adapter", "reference", "expert"] = "adapter",
    split: Literal["train", "validation", "test"] = "test",
    episodes: Annotated[int, typer.Option(min=1, max=100_000)] = 48,
    templates: Templates = None,
    seed: Seed = 0,
    adb: Annotated[bool, typer.Option("--adb", help="Go through the adb driver and a real adb server.")] = False,
    workspace: WorkspaceOption = None,
    as_json: Json = False,
) -> None:
    """Evaluate in closed loop, and write the report. Default: the reference and every user's adapter."""
    from tipo_vlm.users import get_user
    from tipo_vlm.workflows.evaluate import evaluate

    space = open_workspace(context, workspace)
    named = [get_user(space, name) for name in dict.fromkeys(users or ())]
    _show(evaluate(space, named, policy, split, episodes, seed, templates or (), adb), space, as_json)


def _show(results: "Results", workspace: "Workspace", as_json: bool) -> None:
    options.table(as_json, [{"policy": name, **metrics.model_dump()} for name, metrics in results.policies.items()])
    options.note(f"report: {workspace.report / 'index.html'}")
