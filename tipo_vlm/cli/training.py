"""Commands that train. Any recipe key can be overridden as `--key value`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from tipo_vlm.cli import options
from tipo_vlm.cli.options import TAKES_OVERRIDES, Config, Json, WorkspaceOption, open_workspace

app = typer.Typer(help="Train the reference, or users' adapters.")

Everyone = Annotated[bool, typer.Option("--all", help="Every user.")]
Again = Annotated[bool, typer.Option("--again", help="Of several users, train those who are done too.")]


@app.command(context_settings=TAKES_OVERRIDES)
def sft(
    context: typer.Context, config: Config = None, workspace: WorkspaceOption = None, as_json: Json = False
) -> None:
    """Train the reference on shared episodes. Override a recipe key with --key value."""
    from tipo_vlm.training.recipes import DEFAULT_SFT, SftRecipe

    recipe = SftRecipe.read(config or DEFAULT_SFT, options.overrides(context))
    space = open_workspace(context, workspace)

    from tipo_vlm.training.launch import is_main
    from tipo_vlm.workflows.train import train_reference

    version = train_reference(space, recipe)
    if is_main():
        _report(as_json, version, True, {}, "is now current")


@app.command(context_settings=TAKES_OVERRIDES)
def dpo(
    context: typer.Context,
    names: Annotated[list[str] | None, typer.Option("--user", metavar="NAME", help="May be repeated.")] = None,
    everyone: Everyone = False,
    again: Again = False,
    config: Config = None,
    workspace: WorkspaceOption = None,
    as_json: Json = False,
) -> None:
    """Build users' pairs and train their adapters. Override a recipe key with --key value."""
    from tipo_vlm.training.recipes import DEFAULT_DPO, DpoRecipe
    from tipo_vlm.users import get_user, list_users, references
    from tipo_vlm.workspace import TipoError

    if bool(names) == everyone:
        raise typer.BadParameter("Give --user NAME, once or more, or else --all.")
    recipe, space = (
        DpoRecipe.read(config or DEFAULT_DPO, options.overrides(context)),
        open_workspace(context, workspace),
    )
    known = list_users(space)
    everyone = everyone or (names == ["all"] and all(user.name != "all" for user in known))
    users = known if everyone else [get_user(space, name) for name in dict.fromkeys(names or ())]
    if not users:
        raise TipoError("there are no users yet; add one with `tipo user add NAME`")
    if not recipe.model_name_or_path:
        references(space).path(recipe.reference)  # Fails before torch has loaded.

    from tipo_vlm.training.launch import is_main
    from tipo_vlm.workflows.many_users import update_users

    alone, all_done = len(users) == 1 and not everyone, True
    for user, status, skipped in update_users(users, recipe, again or alone):
        if alone and status.state == "failed":
            raise TipoError(status.reason)
        all_done &= status.state == "done" and not status.reason
        if not is_main():
            continue
        fields = {"status": status.state, "skipped": skipped, "reason": status.reason}
        if status.version:
            current = user.adapters.current_name() == status.version
            told = "was trained already" if skipped else "is now current" if current else "is not current"
            _report(as_json, user.adapters.path(status.version), current, fields, told)
        elif as_json:
            options.report(True, {"owner": user.name, **fields}, "")
        if status.reason:
            options.complain(f"{user.name}: {status.reason}")
    if not all_done:
        raise typer.Exit(1)


def in_rounds(
    context: typer.Context, name: str, config: str | None, rounds: int, tasks: int, workspace: str | None, as_json: bool
) -> None:
    from tipo_vlm.training.recipes import DEFAULT_DPO, DpoRecipe
    from tipo_vlm.users import get_user
    from tipo_vlm.workspace import TipoError

    recipe = DpoRecipe.read(config or DEFAULT_DPO, options.overrides(context))
    user = get_user(open_workspace(context, workspace), name)

    from tipo_vlm.workflows.rounds import train_in_rounds

    for number, done in enumerate(train_in_rounds(user, recipe, rounds, tasks), 1):
        status, before = done.status, done.played.compliant_success
        if not status.version:
            raise TipoError(status.reason)
        fields = {"status": status.state, "reason": status.reason, "round": number, "played": done.played.model_dump()}
        told = f"is {'not' if status.state == 'refused' else 'now'} current; its round was {before:.0%} compliant"
        _report(as_json, user.adapters.path(status.version), status.state == "done", fields, told)
        if status.reason:
            options.complain(f"{name}: {status.reason}")
            raise typer.Exit(1)


def _report(as_json: bool, version: Path, current: bool, more: dict[str, Any], told: str) -> None:
    from tipo_vlm.models.manifest import Manifest

    manifest = Manifest.of(version)
    metrics = manifest.metrics
    fields = {"owner": manifest.owner, "version": version.name, "path": version, "current": current, **more}
    figures = [f"{metrics['rows']:.0f} rows", f"loss {metrics['train_loss']:.3f}"]
    for name in ("steps", "own_steps", "pairs"):
        if f"right_{name}" in metrics:
            shares = f"{metrics[f'reference_right_{name}']:.0%} -> {metrics[f'right_{name}']:.0%}"
            figures.append(f"held-out {name.replace('_', ' ')} right {shares}")
    options.report(as_json, {**fields, **metrics}, f"{version} {told} ({', '.join(figures)})")
