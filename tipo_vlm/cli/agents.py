"""Commands that measure agents on the simulator."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from tipo_vlm.cli import options
from tipo_vlm.cli.options import Json, Language, Seed, Templates, WorkspaceOption, open_workspace

if TYPE_CHECKING:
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
    _show(quickstart(space, seed, smoke).policies, as_json, space)


def evaluate(
    context: typer.Context,
    users: Annotated[list[str] | None, typer.Option("--user", metavar="NAME", help="May be repeated.")] = None,
    policy: Literal["adapter", "reference", "expert", "random", "decline", "give-up"] = "adapter",
    split: Literal[
        "train", "validation", "test", "train-wording", "validation-wording", "test-wording", "test-apps"
    ] = "test",
    language: Language = "en",
    episodes: Annotated[int, typer.Option(min=1, max=100_000)] = 48,
    templates: Templates = None,
    seed: Seed = 0,
    adb: Annotated[bool, typer.Option("--adb", help="Go through the adb driver and a real adb server.")] = False,
    offline: Annotated[bool, typer.Option("--offline", help="On recorded episodes, with no simulator.")] = False,
    collections: Annotated[
        list[str] | None, typer.Option("--collection", help="For --offline. May be repeated. Default: all.")
    ] = None,
    shard: Annotated[
        str | None, typer.Option(metavar="I/N", help="Play only this part. Afterwards, run once without it.")
    ] = None,
    workspace: WorkspaceOption = None,
    as_json: Json = False,
) -> None:
    """Evaluate in closed loop and write the report, or offline. Default: the reference and every user's adapter."""
    from tipo_vlm.users import get_user
    from tipo_vlm.workflows.evaluate import Shard, evaluate

    if not (parts := re.fullmatch(r"(\d{1,9})/(\d{1,9})", "1/1" if shard is None else shard.replace(" ", ""))):
        raise typer.BadParameter("--shard is written as 1/4, for the first of four.")
    for name in ("split", "language", "episodes", "templates", "seed", "adb") if offline else ("collections",):
        if (source := context.get_parameter_source(name)) and source.name != "DEFAULT":
            flag = name.removesuffix("s") if name != "episodes" else name
            raise typer.BadParameter(f"--{flag} is for {'the simulator, not for ' * offline}--offline.")
    space, part = open_workspace(context, workspace), Shard(*map(int, parts.groups())) if shard else None
    named = [get_user(space, name) for name in dict.fromkeys(users or ())]
    if offline:
        from tipo_vlm.workflows.offline import evaluate_offline

        _show(evaluate_offline(space, named, policy, collections or (), part), as_json)
    else:
        results = evaluate(space, named, policy, split, episodes, seed, templates or (), adb, language, part)
        _show(results.policies, as_json, None if part else space)
    if part:
        options.note(f"shard {shard} is stored; when all are, run this again without --shard")


def study(
    context: typer.Context,
    config: Annotated[str | None, typer.Option(metavar="PLAN", help="A YAML file, or a packaged plan's name.")] = None,
    user: Annotated[str | None, typer.Option("--user", metavar="NAME", help="Use this user's data.")] = None,
    arms: Annotated[list[str] | None, typer.Option("--arm", help="Compare only these. May be repeated.")] = None,
    seeds: Annotated[list[int] | None, typer.Option("--seed", min=0, max=2**32 - 1, help="May be repeated.")] = None,
    recipe: Annotated[str | None, typer.Option("--recipe", help="The DPO recipe that the arms vary.")] = None,
    workers: Annotated[int | None, typer.Option(min=1, max=64, help="Default: one for each GPU, or one.")] = None,
    workspace: WorkspaceOption = None,
    as_json: Json = False,
) -> None:
    """Compare training methods, then test the best. A rerun resumes. Override a DPO key with --key value."""
    from tipo_vlm.users import get_user
    from tipo_vlm.workflows.study import DEFAULT_STUDY, Plan, run_study
    from tipo_vlm.workflows.study.table import Row, markdown

    plan = Plan.read(config or DEFAULT_STUDY, options.overrides(context) | ({"config": recipe} if recipe else {}))
    plan = (plan.only(arms) if arms else plan).model_copy(update={"seeds": tuple(seeds or plan.seeds)})
    space = open_workspace(context, workspace)

    def finished(rows: Sequence[Row]) -> None:
        for row in rows:
            each = ", ".join(f"{name} {metrics.compliant_success:.0%}" for name, metrics in row.users.items())
            options.note(f"== {row.name}, on {row.test}: compliant success {each}")

    findings, folder = run_study(space, plan, get_user(space, user) if user else None, workers, finished)
    for row in (*findings.comparison, *findings.experiments) if as_json else ():
        options.report(True, {**row.model_dump(), "winner": row.name == findings.winner}, "")
    if not as_json:
        print(markdown(findings), end="")
    options.note(f"results: {folder}")


def _show(policies: Mapping[str, Any], as_json: bool, reported: Workspace | None = None) -> None:
    """A table has room for the main figures, and for the headline's interval."""
    rows = [{"policy": name, **metrics.model_dump()} for name, metrics in policies.items()]
    for row in () if as_json else rows:
        headline = "compliant_success" if "compliant_success" in row else "step_match"
        if ends := row["intervals"].get(headline):
            row[headline] = "{:.2f} ({:.2f} to {:.2f})".format(row[headline], *ends)
        for key in ("intervals", "adherence_by_category", "utility_by_lambda", "within", "between"):
            row.pop(key, None)
    options.table(as_json, rows)
    if reported:
        options.note(f"report: {reported.report / 'index.html'}")
