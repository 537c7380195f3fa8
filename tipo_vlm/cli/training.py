"""Commands that train. Any recipe key can be overridden as `--key value`."""

from pathlib import Path

import typer

from tipo_vlm.cli import options
from tipo_vlm.cli.options import TAKES_OVERRIDES, Config, Json, UserOption, WorkspaceOption, open_workspace

app = typer.Typer(help="Train the reference, or a user's adapter.")


@app.command(context_settings=TAKES_OVERRIDES)
def sft(
    context: typer.Context, config: Config = None, workspace: WorkspaceOption = None, as_json: Json = False
) -> None:
    """Train the reference on shared episodes. Override a recipe key with --key value."""
    from tipo_vlm.training.recipes import DEFAULT_SFT, SftRecipe

    recipe = SftRecipe.read(config or DEFAULT_SFT, options.overrides(context))
    space = open_workspace(context, workspace)

    from tipo_vlm.workflows.train import train_reference

    _report(train_reference(space, recipe), as_json)


@app.command(context_settings=TAKES_OVERRIDES)
def dpo(
    context: typer.Context,
    user: UserOption,
    config: Config = None,
    workspace: WorkspaceOption = None,
    as_json: Json = False,
) -> None:
    """Build a user's pairs and train their adapter. Override a recipe key with --key value."""
    from tipo_vlm.training.recipes import DEFAULT_DPO, DpoRecipe
    from tipo_vlm.users import get_user, references

    recipe = DpoRecipe.read(config or DEFAULT_DPO, options.overrides(context))
    owner = get_user(open_workspace(context, workspace), user)
    references(owner.workspace).path(recipe.reference)  # Fails before torch has loaded.

    from tipo_vlm.workflows.train import update_user

    _report(update_user(owner, recipe), as_json)


def _report(version: Path, as_json: bool) -> None:
    from accelerate import PartialState

    from tipo_vlm.models.manifest import Manifest
    from tipo_vlm.workflows.train import got_worse

    if not PartialState().is_main_process:
        return
    manifest = Manifest.of(version)
    worse = got_worse(manifest)
    fields = {"owner": manifest.owner, "version": version.name, "path": version, "current": not worse}
    figures = ", ".join(f"{name.replace('_', ' ')} {round(value, 3):g}" for name, value in manifest.metrics.items())
    options.report(
        as_json, {**fields, **manifest.metrics}, f"{version} is {'not' if worse else 'now'} current ({figures})"
    )
    if worse:
        options.complain("the adapter ranks held-out pairs worse than the reference does; lower learning_rate")
        raise typer.Exit(1)
