"""Commands for episodes and pairs."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from tipo_vlm.cli import options, phones
from tipo_vlm.cli.options import Config, Json, Language, Seed, Templates, UserOption, WorkspaceOption, open_workspace

if TYPE_CHECKING:
    from tipo_vlm.trajectories.importers import Imported
    from tipo_vlm.workflows.collect import Collected

sim_app = typer.Typer(help="The simulated phone.")
Owner = Annotated[str | None, typer.Option("--user", metavar="NAME", help="The user who owns the episodes.")]


def collect(
    context: typer.Context,
    episodes: Annotated[int | None, typer.Option(min=1, max=1_000_000, help="Default: 108 for each template.")] = None,
    user: Owner = None,
    policy: Annotated[
        Literal["demonstrator", "expert", "reference", "adapter"] | None,
        typer.Option(help="Default: the user's expert, or without --user the privacy-blind demonstrator."),
    ] = None,
    templates: Templates = None,
    split: Literal["train", "train-wording"] = "train",
    language: Language = "en",
    seed: Seed = 0,
    collection: Annotated[str | None, typer.Option(help="Default: sim, or with --device, phone.")] = None,
    devices: Annotated[list[str] | None, typer.Option("--device", metavar="SERIAL", help="May be repeated.")] = None,
    tasks: Annotated[Path | None, typer.Option(metavar="FILE", help="For --device: a task on each line.")] = None,
    secrets: phones.SecretNames = None,
    yes: phones.Yes = False,
    max_steps: phones.MaxSteps = 15,
    max_seconds: phones.MaxSeconds = 600,
    workspace: WorkspaceOption = None,
    as_json: Json = False,
) -> None:
    """Collect episodes on the simulator, shared unless --user is given; or on phones, with a user's adapter."""
    if tasks or set(devices or ()) - {"sim"}:
        if (
            policy not in (None, "adapter")
            or templates
            or "sim" in (devices or ())
            or (split, language) != ("train", "en")
        ):
            raise typer.BadParameter(
                "--policy, --template, --split, --language and `sim` are not for phones or --tasks."
            )
        limits = (yes, max_steps, max_seconds)
        phones.collect(
            context, devices or [], tasks, user, collection or "phone", secrets or [], *limits, workspace, as_json
        )
        return

    from tipo_vlm.users import get_user
    from tipo_vlm.workflows.collect import collect, tasks_to_collect

    space = open_workspace(context, workspace)
    owner = None if user is None else get_user(space, user)
    demonstrator = policy == "demonstrator" or not (policy or user)
    drawn = tasks_to_collect(episodes, seed, templates or (), demonstrator, split, language)
    result = collect(space, drawn, collection or "sim", policy, owner)
    fields = {name: value for name, value in asdict(result).items() if name != "ids"}
    options.report(as_json, fields, added(result, result.path))


def pairs(
    context: typer.Context,
    user: UserOption,
    config: Config = None,
    workspace: WorkspaceOption = None,
    as_json: Json = False,
) -> None:
    """Build a user's preference dataset."""
    from tipo_vlm.training.recipes import DEFAULT_DPO, DpoRecipe
    from tipo_vlm.users import get_user

    owner = get_user(open_workspace(context, workspace), user)
    recipe = DpoRecipe.read(config or DEFAULT_DPO, options.overrides(context))

    from tipo_vlm.preferences.card import CARD, DatasetCard
    from tipo_vlm.workflows.pairs import build_pairs

    folder = build_pairs(owner, recipe)
    card = DatasetCard.load(folder / CARD)
    counts = {**card.rows, "by source": card.sources, "by category": card.categories, "dropped": card.dropped}
    lines = [
        f"{title}: {'; '.join(f'{n} {name}' for name, n in each.items()) or 'none'}" for title, each in counts.items()
    ]
    options.report(as_json, {"path": folder, **card.model_dump()}, "\n".join([*lines, f"written to {folder}"]))


@sim_app.command()
def tasks(
    language: Language = "en", as_json: Json = False, workspace: Annotated[str | None, typer.Option(hidden=True)] = None
) -> None:
    """List the task templates."""
    from tipo_vlm.sim import draw_tasks, templates_in

    rows = [
        {
            "app": task.template.app,
            "name": task.template.name,
            "split": "all" if split == "train" else split,
            "decisions": task.template.decisions,
            "example": task.text,
        }
        for split in ("train", "test-apps")
        for task in draw_tasks(len(templates_in(split, language)), split, language=language)
    ]
    options.table(as_json, rows)


def added(result: Imported | Collected, folder: Path) -> str:
    return f"{result.episodes} episodes ({result.steps} steps) added to {folder}; {result.already_stored} stored before"
