"""The command that imports recordings."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from tipo_vlm.cli import options
from tipo_vlm.cli.data import Owner, added
from tipo_vlm.cli.options import Json, WorkspaceOption, open_workspace

_FORMATS = "plain, aitw, aitz, androidcontrol, odyssey, appagent, droidbot or table."


def import_(
    context: typer.Context,
    format_name: Annotated[str, typer.Argument(metavar="FORMAT", help=_FORMATS)],
    path: Annotated[str, typer.Argument(help="A recording, or a folder of them. A table may be ORG/NAME on the Hub.")],
    user: Owner = None,
    shared: Annotated[bool, typer.Option("--shared", help="Let everyone's reference learn from them.")] = False,
    collection: Annotated[str | None, typer.Option(help="Default: the format's name.")] = None,
    images: Annotated[Path | None, typer.Option(metavar="DIR", help="Where the screenshots are.")] = None,
    columns: Annotated[
        list[str] | None, typer.Option("--map", metavar="FIELD=COLUMN", help="For a table. May be repeated.")
    ] = None,
    coordinates: Annotated[str, typer.Option(help="Of a table's points: pixels, 0-1, 0-999 or 0-1000.")] = "pixels",
    files: Annotated[
        str | None, typer.Option(metavar="PATTERN", help="Which of a table's files, as '*train*'.")
    ] = None,
    public: Annotated[bool, typer.Option("--public", help="They are public, and may be pushed unredacted.")] = False,
    license_id: Annotated[str | None, typer.Option("--license", metavar="ID", help="Such as cc-by-4.0.")] = None,
    credit: Annotated[str, typer.Option(metavar="TEXT", help="Who published them.")] = "",
    no_ocr: Annotated[bool, typer.Option("--no-ocr", help="Do not read pixels where a tree tells nothing.")] = False,
    workspace: WorkspaceOption = None,
    as_json: Json = False,
) -> None:
    """Import recordings: your own, another tool's, or a public dataset."""
    from tipo_vlm.trajectories import Store
    from tipo_vlm.trajectories.importers import Layout, collection_for, import_recordings
    from tipo_vlm.trajectories.origins import Origin
    from tipo_vlm.users import get_user
    from tipo_vlm.workspace import TipoError

    if shared == (user is not None):
        raise TipoError("say whose recordings these are, with either --user NAME or --shared")
    layout = Layout(images, _column_map(columns or []), coordinates, files)
    licence, credit = license_id.lower() if license_id else None, " ".join(credit.split())
    origin = Origin(kind="public" if public else "personal", license=licence, credit=credit)
    space = open_workspace(context, workspace)
    store = Store(space) if user is None else get_user(space, user).store
    name = collection_for(format_name, collection)
    result = import_recordings(store, format_name, path, name, layout=layout, origin=origin, ocr=not no_ocr)
    lines = [f"skipped {each.source}: {each.reason}" for each in result.skipped]
    lines += [f"declared as {store.origin(name)}"] * public
    lines.append(added(result, store.folder(name)))
    options.report(as_json, {**asdict(result), "path": store.folder(name)}, "\n".join(lines))
    if not result.episodes + result.already_stored:
        raise TipoError(f"nothing under {path} could be imported: {result.skipped[0].reason}")


def _column_map(entries: list[str]) -> dict[str, str]:
    columns: dict[str, str] = {}
    for entry in entries:
        name, equals, column = (part.strip() for part in entry.partition("="))
        if not equals or columns.setdefault(name, column) != column:
            raise typer.BadParameter(f"--map {entry!r}: write FIELD=COLUMN, once for each field.")
    return columns
