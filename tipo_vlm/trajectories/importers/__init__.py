"""Bring other tools' recordings into the store."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tipo_vlm.privacy.profiles import load_profile
from tipo_vlm.privacy.watchlist import NO_WATCHLIST
from tipo_vlm.trajectories.importers import aitw, androidcontrol, appagent, droidbot, odyssey, plain, table
from tipo_vlm.trajectories.importers.intake import Imported, Intake
from tipo_vlm.trajectories.importers.pool import spread
from tipo_vlm.trajectories.importers.recording import Found
from tipo_vlm.trajectories.importers.shards import is_dataset_name
from tipo_vlm.trajectories.importers.source import Layout, Source
from tipo_vlm.trajectories.origins import Origin
from tipo_vlm.trajectories.store import Store
from tipo_vlm.workspace import TipoError, check_name
from tipo_vlm.workspace.errors import unknown
from tipo_vlm.workspace.folders import PROFILE
from tipo_vlm.workspace.progress import progress

__all__ = ["FORMATS", "Imported", "Layout", "collection_for", "import_recordings"]

FORMATS: dict[str, tuple[Callable[[Source], Found], str]] = {
    "aitw": (aitw.find, aitw.LAYOUT),
    "aitz": (partial(aitw.find, credit=aitw.ZOO), aitw.LAYOUT),
    "androidcontrol": (androidcontrol.find, androidcontrol.LAYOUT),
    "appagent": (appagent.find, appagent.LAYOUT),
    "droidbot": (droidbot.find, droidbot.LAYOUT),
    "odyssey": (odyssey.find, odyssey.LAYOUT),
    "plain": (plain.find, plain.LAYOUT),
    "table": (table.find, table.LAYOUT),
}
"""How each format's recordings are found, and what to expect where there are none."""
_ALIASES = {"gui-odyssey": "odyssey"}


def import_recordings(
    store: Store,
    format_name: str,
    path: Path | str,
    collection: str | None = None,
    *,
    layout: Layout | None = None,
    origin: Origin | None = None,
    ocr: bool = True,
) -> Imported:
    """Import every recording at or under `path`. An episode is known by its content, so none is added twice.

    The data is personal unless `origin` says otherwise. For a table, `path` may be a Hub dataset's name.
    """
    format_name, collection = _format(format_name), collection_for(format_name, collection)
    home, (find, expected) = store.workspace.home(store.owner), FORMATS[format_name]
    layout, origin = layout or Layout(), origin or Origin()
    _check(format_name, str(path), layout, origin)
    profile = home / PROFILE
    watchlist = load_profile(profile) if profile.exists() else NO_WATCHLIST
    found = find(Source(Path(path), layout, home / "cache"))
    if not found.count:
        raise TipoError(f"there is no {format_name} recording under {path}; expected {expected}")
    if origin.kind == "public":
        origin = Origin(kind="public", license=origin.license or found.license, credit=origin.credit or found.credit)
    store.declare(collection, origin)
    intake, result = Intake(store, collection, format_name, origin, watchlist, ocr), Imported()
    with store.workspace.working_for(store.owner), progress("import", found.count, "episode") as bar:
        for taken in spread(intake.take, found.jobs, found.count):
            result.include(taken)
            bar.update()
    return result


def collection_for(format_name: str, collection: str | None) -> str:
    return check_name(collection or _format(format_name), "collection")


def _format(name: str) -> str:
    if _ALIASES.get(name, name) not in FORMATS:
        raise unknown("format", name, FORMATS)
    return _ALIASES.get(name, name)


def _check(format_name: str, path: str, layout: Layout, origin: Origin) -> None:
    if not (Path(path).is_file() or Path(path).is_dir() or (format_name == "table" and is_dataset_name(path))):
        raise TipoError(f"there is no file or folder {path}; give the one that holds the recordings")
    if layout.images and not layout.images.is_dir():
        raise TipoError(f"--images {layout.images} is not a folder")
    if format_name != "table" and layout != Layout(layout.images):
        raise TipoError(f"--map, --coordinates and --files are for the table format, and not for {format_name}")
    if origin.license and not re.fullmatch(r"[a-z0-9][a-z0-9.+-]{0,63}", origin.license):
        raise TipoError(f"--license {origin.license[:60]!r} is not an id as the Hub spells them, such as cc-by-4.0")
