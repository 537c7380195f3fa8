"""Commands for single screens."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tipo_vlm.cli import options
from tipo_vlm.cli.options import Json, WorkspaceOption, open_workspace

if TYPE_CHECKING:
    from tipo_vlm.privacy.watchlist import Watchlist

Screenshot = Annotated[Path | None, typer.Option(metavar="IMG", help="The screenshot of the one tree.")]
Watcher = Annotated[str | None, typer.Option("--user", metavar="NAME", help="Add what this user's profile lists.")]
ProfileFile = Annotated[str | None, typer.Option("--profile", metavar="FILE", help="Add what this profile lists.")]


def inspect(
    context: typer.Context,
    trees: Annotated[
        list[Path] | None, typer.Argument(metavar="XML...", help="View trees, as uiautomator dumps them.")
    ] = None,
    screenshot: Screenshot = None,
    draw: Annotated[Path | None, typer.Option(metavar="IMG", help="Write the screenshot with its findings.")] = None,
    ocr: Annotated[bool, typer.Option(help="Read the screenshot's text.")] = True,
    user: Watcher = None,
    profile: ProfileFile = None,
    workspace: WorkspaceOption = None,
    as_json: Json = False,
) -> None:
    """Show how private a screen is, and its tree as the model reads it."""
    from tipo_vlm.workflows.inspect import inspect_screen
    from tipo_vlm.workspace import TipoError

    if not trees and not screenshot:
        raise TipoError("there is nothing to inspect; give an XML file, a --screenshot or both")
    if screenshot and len(trees or ()) > 1:
        raise TipoError("--screenshot belongs to one tree; give one XML file with it")
    failed, watchlist = False, _watchlist(context, workspace, user, profile)
    for tree in trees or (None,):
        try:
            found = inspect_screen(tree, screenshot, watchlist, ocr, draw)
        except TipoError as error:
            options.complain(str(error))
            failed = True
            continue
        findings = "".join(f"\n  {each.kind} ({each.category}) at {list(each.bounds)}" for each in found.findings)
        options.report(as_json, found.model_dump(), f"{found.file}: level {found.level}{findings}\n\n{found.text}\n")
        if draw:
            options.note(f"drawn on {draw}")
    raise typer.Exit(2 if failed else 0)


def redact(
    context: typer.Context,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the copies go, under the same names.")],
    tree: Annotated[Path | None, typer.Argument(metavar="XML", help="A view tree.")] = None,
    screenshot: Screenshot = None,
    user: Watcher = None,
    profile: ProfileFile = None,
    workspace: WorkspaceOption = None,
    as_json: Json = False,
) -> None:
    """Write copies of a view tree and its screenshot without their private values."""
    from tipo_vlm.workflows.redact import redact_files

    result = redact_files(tree, screenshot, out, _watchlist(context, workspace, user, profile))
    hidden = ", ".join(f"{count} {kind}" for kind, count in result.values.items()) or "nothing"
    options.report(as_json, asdict(result), f"hid {hidden}; written to {' and '.join(map(str, result.files))}")


def _watchlist(context: typer.Context, workspace: str | None, user: str | None, profile: str | None) -> Watchlist:
    from tipo_vlm.privacy.profiles import load_profile
    from tipo_vlm.privacy.watchlist import NO_WATCHLIST

    if user is not None and profile is not None:
        raise typer.BadParameter("Give --user or --profile, not both.")
    if user is None:
        return NO_WATCHLIST if profile is None else load_profile(profile)

    from tipo_vlm.users import get_user

    return get_user(open_workspace(context, workspace), user).profile
