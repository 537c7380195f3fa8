"""Commands in which an agent acts."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from tipo_vlm.cli import options
from tipo_vlm.cli.options import Json, Seed, Templates, UserOption, WorkspaceOption, open_workspace

if TYPE_CHECKING:
    from tipo_vlm.agent import Run
    from tipo_vlm.evaluation.report import Results
    from tipo_vlm.trajectories import Step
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
    workspace: WorkspaceOption = None,
    as_json: Json = False,
) -> None:
    """Evaluate in closed loop, and write the report. Default: the reference and every user's adapter."""
    from tipo_vlm.users import get_user
    from tipo_vlm.workflows.evaluate import evaluate

    space = open_workspace(context, workspace)
    named = [get_user(space, name) for name in dict.fromkeys(users or ())]
    _show(evaluate(space, named, policy, split, episodes, seed, templates or ()), space, as_json)


def run(
    context: typer.Context,
    task: Annotated[str, typer.Argument(help="What to do, or the name of a template from `tipo sim tasks`.")],
    user: UserOption,
    device: Annotated[str, typer.Option(help="`sim`, the simulator.")] = "sim",
    seed: Annotated[int | None, typer.Option(min=0, help="Fixes what the simulated phone holds.")] = None,
    max_steps: Annotated[int, typer.Option(min=1)] = 15,
    workspace: WorkspaceOption = None,
    as_json: Json = False,
) -> None:
    """Do a task with a user's adapter. Exits 1 if the task is left unfinished."""
    from tipo_vlm.actions import Invalid
    from tipo_vlm.models.compact import recall
    from tipo_vlm.privacy import privacy_cost
    from tipo_vlm.screen import quote
    from tipo_vlm.users import get_user
    from tipo_vlm.workflows.run import run_task

    def show(run: "Run", step: "Step") -> None:
        action, number = step.action, len(run.steps)
        said = (
            f"invalid reply {quote(action.reply)}: {action.reason}" if isinstance(action, Invalid) else recall(action)
        )
        heading = f"Task: {run.task}\n" if number == 1 else ""
        fields = {"step": number, "level": step.context.level, "action": action.model_dump()}
        options.report(as_json, fields, f"{heading}{number:>2}. [level {step.context.level}] {said}")

    owner = get_user(open_workspace(context, workspace), user)
    episode = run_task(owner, task, device, seed, max_steps, show)
    success, cost = episode.verdict.success, privacy_cost(episode.verdict.exposures)
    path = owner.store.folder(episode.collection) / f"{episode.id}.json"
    judged = {True: "solved", False: "not solved", None: "not judged, as no template matches the task"}[success]
    fields = {"task": episode.task, "outcome": episode.outcome, "success": success, "privacy_cost": cost, "path": path}
    options.report(as_json, fields, f"{episode.outcome}, {judged}; privacy cost {cost:g}\nstored as {path}")
    raise typer.Exit(int(episode.outcome != "finished" or success is False))


def _show(results: "Results", workspace: "Workspace", as_json: bool) -> None:
    options.table(as_json, [{"policy": name, **metrics.model_dump()} for name, metrics in results.policies.items()])
    options.note(f"report: {workspace.report / 'index.html'}")
