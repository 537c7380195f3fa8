"""Commands for users and their adapters."""

import sys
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
    context: typer.Context,
    name: str,
    config: Config = None,
    rounds: Annotated[int, typer.Option(min=0, help="This many times: let the policy act, then train.")] = 0,
    round_tasks: Annotated[int, typer.Option(min=1, max=100_000, help="Simulator tasks in each round.")] = 96,
    workspace: WorkspaceOption = None,
    as_json: Json = False,
) -> None:
    """Make a user's next adapter from their episodes and profile. Override a recipe key with --key value."""
    if rounds:
        training.in_rounds(context, name, config, rounds, round_tasks, workspace, as_json)
    else:
        training.dpo(context, [name], config=config, workspace=workspace, as_json=as_json)


@app.command()
def forget(
    context: typer.Context,
    name: str,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first, in a terminal.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List what would go, and remove nothing.")] = False,
    workspace: WorkspaceOption = None,
    as_json: Json = False,
) -> None:
    """Remove a user's profile, episodes, pairs, adapters and cache entries, and list what lies beyond reach."""
    from tipo_vlm.workflows.forget import forget_user

    space = open_workspace(context, workspace)
    if not (yes or dry_run) and sys.stdin is not None and sys.stdin.isatty():
        held = forget_user(space, name, dry_run=True)
        if not typer.confirm(
            f"Remove {name}, {held.episodes} episodes and {held.adapters} adapters for good?", err=True
        ):
            raise typer.Exit(1)
    result = forget_user(space, name, dry_run)
    lines = [f"{'would remove' if dry_run else 'removed'} {path}" for path in result.removed]
    lines[0] += f", with {result.episodes} episodes and {result.adapters} adapters"
    lines += [
        f"still on the Hub, where you can delete it: {url}" for url in dict.fromkeys(each.url for each in result.pushed)
    ]
    lines += [f"trained on {name}'s data, and left as it is: {path}" for path in result.trained]
    lines += result.notes
    if not (result.pushed or result.trained or result.notes):
        lines.append(f"nothing of {name}'s was pushed, and nothing else was trained on their data")
    fields = {**vars(result), "dry_run": dry_run, "pushed": [each.model_dump(mode="json") for each in result.pushed]}
    options.report(as_json, fields, "\n".join(lines))
