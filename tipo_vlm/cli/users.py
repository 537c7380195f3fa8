"""Commands for users and their adapters."""

from typing import Annotated

import typer

from tipo_vlm.cli import options, training
from tipo_vlm.cli.options import TAKES_OVERRIDES, Config, Json, WorkspaceOption, open_workspace

app = typer.Typer(help="Users, their profiles and their adapters.")


@app.command()
def add(
    context: typer.Context,
    name: str,
    profile: Annotated[
        str, typer.Option("--profile", "--preset", help="privacy-first, balanced, utility-first, or a YAML file.")
    ] = "balanced",
    workspace: WorkspaceOption = None,
    as_json: Json = False,
) -> None:
    """Add a user."""
    from tipo_vlm.users import add_user

    user = add_user(open_workspace(context, workspace), name, profile)
    options.report(
        as_json, {"user": name, "path": user.profile_path}, f"added {name}, with the profile {user.profile_path}"
    )


@app.command("list")
def list_(context: typer.Context, workspace: WorkspaceOption = None, as_json: Json = False) -> None:
    """List the users."""
    from tipo_vlm.users import list_users

    rows = [
        {
            "user": user.name,
            **user.profile.model_dump(by_alias=True),
            "episodes": user.store.count(),
            "adapter": user.adapters.current_name(),
            "versions": user.adapters.names(),
            "status": user.status and user.status.state,
        }
        for user in list_users(open_workspace(context, workspace))
    ]
    options.table(as_json, rows)
    if not rows:
        options.note("There are no users yet. Add one with `tipo user add NAME`.")


@app.command(context_settings=TAKES_OVERRIDES)
def update(
    context: typer.Context, name: str, config: Config = None, workspace: WorkspaceOption = None, as_json: Json = False
) -> None:
    """Make a user's next adapter from their episodes and profile. Override a recipe key with --key value."""
    training.dpo(context, [name], config=config, workspace=workspace, as_json=as_json)
