"""Commands that take data and adapters out of the workspace, or bring them in from the Hub."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from tipo_vlm.cli import options
from tipo_vlm.cli.options import Config, Json, UserOption, WorkspaceOption, open_workspace

if TYPE_CHECKING:
    from tipo_vlm.workflows.share import Owner, Pushed

Kind = Annotated[Literal["dataset", "adapter"], typer.Argument(metavar="dataset|adapter")]
Repository = Annotated[str, typer.Argument(metavar="ORG/NAME")]
UserName = Annotated[str | None, typer.Option("--user", metavar="NAME", help="That user's pairs or adapter.")]
Shared = Annotated[bool, typer.Option("--shared", help="The shared demonstrations, or the reference.")]


def push(
    context: typer.Context,
    kind: Kind,
    repository: Repository,
    user: UserName = None,
    shared: Shared = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Lay out what would leave, and send nothing.")] = False,
    public: Annotated[bool, typer.Option("--public", help="Push to a repository that anyone can read.")] = False,
    allow_unredacted: Annotated[
        bool, typer.Option("--allow-unredacted", help="Push an adapter that learned from unredacted personal data.")
    ] = False,
    version: Annotated[str | None, typer.Option(help="An adapter's. Default: the current one.")] = None,
    config: Config = None,
    workspace: WorkspaceOption = None,
    as_json: Json = False,
) -> None:
    """Push a redacted dataset, or an adapter, to a private repository on the Hub."""
    from tipo_vlm.training.recipes import DEFAULT_DPO, DEFAULT_SFT, DpoRecipe, SftRecipe
    from tipo_vlm.workflows.share import push_adapter, push_dataset

    owner, overrides = _owner(context, workspace, user, shared), options.overrides(context)
    if kind == "adapter":
        if config or overrides:
            raise typer.BadParameter(
                f"An adapter is pushed as it was trained, without --{min(overrides, default='config')}."
            )
        result = push_adapter(
            owner, repository, version, public=public, allow_unredacted=allow_unredacted, dry_run=dry_run
        )
    else:
        if version or allow_unredacted:
            raise typer.BadParameter(
                "--version and --allow-unredacted are for adapters; a dataset is built anew, redacted."
            )
        recipe = (
            SftRecipe.read(config or DEFAULT_SFT, overrides)
            if shared
            else DpoRecipe.read(config or DEFAULT_DPO, overrides)
        )
        result = push_dataset(
            owner, repository, recipe if config or overrides else None, public=public, dry_run=dry_run
        )
    _show(result, repository, as_json)


def pull(
    context: typer.Context,
    kind: Kind,
    repository: Repository,
    user: UserName = None,
    shared: Shared = False,
    workspace: WorkspaceOption = None,
    as_json: Json = False,
) -> None:
    """Fetch a dataset, or make an adapter from the Hub a user's current one, or the reference."""
    from tipo_vlm.workflows.share import pull_adapter, pull_dataset

    path = (pull_adapter if kind == "adapter" else pull_dataset)(_owner(context, workspace, user, shared), repository)
    told = "is now current" if kind == "adapter" else f"holds it; train on it with --dataset_name {repository}"
    options.report(as_json, {"repository": repository, "kind": kind, "path": path}, f"{path} {told}")


def export(
    context: typer.Context,
    format_name: Annotated[Literal["llama-factory", "ms-swift"], typer.Argument(metavar="llama-factory|ms-swift")],
    user: UserOption,
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder.")],
    unredacted: Annotated[bool, typer.Option("--unredacted", help="Write the data as it was recorded.")] = False,
    config: Config = None,
    workspace: WorkspaceOption = None,
    as_json: Json = False,
) -> None:
    """Write a user's pairs, redacted, in another trainer's format."""
    from tipo_vlm.training.recipes import DEFAULT_DPO, DpoRecipe
    from tipo_vlm.users import get_user
    from tipo_vlm.workflows.share import export_pairs

    owner = get_user(open_workspace(context, workspace), user)
    recipe = DpoRecipe.read(config or DEFAULT_DPO, options.overrides(context))
    result = export_pairs(owner, format_name, out, recipe, not unredacted)
    counts = ", ".join(f"{count} {split}" for split, count in result.rows.items())
    options.report(as_json, asdict(result), f"{counts} pairs written to {result.path}")


def _owner(context: typer.Context, workspace: str | None, user: str | None, shared: bool) -> Owner:
    from tipo_vlm.users import get_user

    if shared == (user is not None):
        raise typer.BadParameter("Say whose it is, with either --user NAME or --shared.")
    space = open_workspace(context, workspace)
    return space if user is None else get_user(space, user)


def _show(result: Pushed, repository: str, as_json: bool) -> None:
    lines = [f"{each.bytes:>12,}  {each.sha256[:12]}  {each.name}" for each in result.files]
    lines += [
        f"from {each.name}: {each.kind}, {'redacted' if each.redacted else 'as it is'}" for each in result.sources
    ]
    lines += [f"left out {count}: {reason}" for reason, count in result.dropped.items()]
    if result.push:
        lines.append(f"pushed to {result.push.url}, which is {'private' if result.push.private else 'public'}")
    else:
        lines.append(f"nothing was sent; these very files would go to {repository}, and lie in {result.folder}")
    fields = {
        "repository": repository,
        "dry_run": result.push is None,
        "files": [each.model_dump() for each in result.files],
        "dropped": result.dropped,
        "sources": [each.model_dump() for each in result.sources],
        **(result.push.model_dump(mode="json") | {"url": result.push.url} if result.push else {"path": result.folder}),
    }
    options.report(as_json, fields, "\n".join(lines))
