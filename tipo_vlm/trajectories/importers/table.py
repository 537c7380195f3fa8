"""Any table with a row for each step, through a map from tipo's fields to its columns."""

import os
import pickle
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import IO, Any

from pydantic import BaseModel

from tipo_vlm.screen import Screen, Screenshot
from tipo_vlm.screen.screenshot import MAX_MEGABYTES
from tipo_vlm.trajectories.importers.aitw import Gesture
from tipo_vlm.trajectories.importers.gestures import RANGES, Surface
from tipo_vlm.trajectories.importers.plain import Judged
from tipo_vlm.trajectories.importers.recording import MAX_STEPS, Found, Job, RecordedStep, Recording
from tipo_vlm.trajectories.importers.shards import Shards, find_shards
from tipo_vlm.trajectories.importers.source import Source
from tipo_vlm.workspace import TipoError, read_text, validate
from tipo_vlm.workspace.errors import unknown
from tipo_vlm.workspace.files import MEGABYTE

LAYOUT = "*.parquet files with a row for each step"
FIELDS = (
    *("episode", "step", "task", "success", "screenshot", "tree", "activity"),
    *("action", "text", "x", "y", "touch_yx", "lift_yx", "wanted", "category"),
)

type Row = dict[str, Any]


class _Place(BaseModel, coerce_numbers_to_str=True, allow_inf_nan=False):
    """What a row says of its episode, and of its place in it."""

    step: float | None = None
    task: str = ""
    success: bool | None = None


class _Texts(BaseModel, coerce_numbers_to_str=True):
    tree: str = ""
    activity: str = ""
    text: str | None = None
    x: float | None = None
    y: float | None = None


def find(source: Source) -> Found:
    if source.layout.coordinates not in RANGES:
        raise unknown("coordinates", source.layout.coordinates, RANGES)
    shards = find_shards(source)
    if not shards.names:
        return Found(0, ())
    columns = _column_map(source, shards.columns())
    # Counting first tells when an episode is whole, however its rows are spread.
    sizes = Counter(_key(row) for row in _rows(shards, {"episode": columns["episode"]}))
    return Found(len(sizes), _jobs(source, _rows(shards, columns), sizes), shards.license, shards.credit)


def _column_map(source: Source, present: list[str]) -> dict[str, str]:
    """A field that is not mapped takes the column of its own name. One that is mapped to nothing takes none."""
    for name, column in source.layout.columns.items():
        if name not in FIELDS:
            raise unknown("field", name, FIELDS)
        if column and column not in present:
            raise unknown("column", column, present)
    mapped = {name: name for name in FIELDS if name in present} | dict(source.layout.columns)
    columns = {name: column for name, column in mapped.items() if column}
    if "wanted" not in columns:
        columns.pop("category", None)  # Many datasets have one, for the kind of task.
    for needed in (("episode",), ("task",), ("action",), ("screenshot", "tree")):
        if not any(name in columns for name in needed):
            raise TipoError(
                f"no column holds the {' or the '.join(needed)}; add --map {needed[0]}=COLUMN, "
                f"with one of {', '.join(present[:40])}"
            )
    return columns


def _rows(shards: Shards, columns: dict[str, str]) -> Iterator[Row]:
    for row in shards.rows(sorted(set(columns.values()))):
        yield {name: row[column] for name, column in columns.items() if row[column] is not None}


def _key(row: Row) -> str | None:
    return str(row["episode"]) if "episode" in row else None


def _jobs(source: Source, rows: Iterator[Row], sizes: Counter[str | None]) -> Iterator[Job]:
    """Only the episode being read is in memory. The rows of those that it interrupts wait in a file without a name."""
    source.scratch.mkdir(parents=True, exist_ok=True)
    waiting: dict[str | None, list[int]] = defaultdict(list)
    seen: Counter[str | None] = Counter()
    held: list[Row] = []
    with tempfile.TemporaryFile(dir=source.scratch) as spool:
        for row in rows:
            key = _key(row)
            if held and _key(held[0]) != key:
                waiting[_key(held[0])].append(spool.seek(0, os.SEEK_END))
                pickle.dump(held, spool)
                held = []
            if key is not None and sizes[key] <= MAX_STEPS:
                held.append(row)
            seen[key] += 1
            if seen[key] == sizes[key]:
                whole = [each for start in waiting.pop(key, ()) for each in _recall(spool, start)] + held
                name, held = f"{source.path}, episode {str(key)[:60]}", []
                yield Job(name, partial(read, source, name, whole))


def _recall(spool: IO[bytes], start: int) -> list[Row]:
    spool.seek(start)
    return pickle.load(spool)


def read(source: Source, name: str, rows: list[Row]) -> Recording:
    if not rows:
        raise TipoError(f"these rows name no episode, or are more than the limit of {MAX_STEPS} steps for one")
    placed = sorted(((validate(_Place, row, "a row"), row) for row in rows), key=lambda each: each[0].step or 0)
    numbers = [place.step for place, _ in placed if place.step is not None]
    if numbers and len(set(numbers)) < len(rows):
        raise TipoError("its step numbers repeat, or some are missing; check --map episode, or choose --files")
    flags = [place.success for place, _ in placed if place.success is not None]
    recording = Recording(next((place.task for place, _ in placed if place.task), ""))

    def read_step(row: Row) -> RecordedStep:
        texts = validate(_Texts, row, "its row")
        # Android in the Wild numbers its actions.
        gesture = validate(Gesture, row, "its row") if str(row.get("action")).isdecimal() else None
        recording.success = gesture.success if gesture else None
        screen = _screen(source, row.get("screenshot"), texts)
        if gesture:
            return RecordedStep(screen, gesture.action(screen))
        judged = validate(Judged, {field: row[field] for field in Judged.model_fields if field in row}, "its row")
        point = None if texts.x is None and texts.y is None else (texts.x, texts.y)
        return judged.step(Surface(screen, source.layout.coordinates), texts.text, point)

    recording.read_steps(name, [row for _, row in placed], read_step)
    return replace(recording, success=flags[-1]) if flags else recording


def _screen(source: Source, image: object, texts: _Texts) -> Screen:
    xml = texts.tree if "<" in texts.tree or not texts.tree else read_text(source.locate(texts.tree))
    screenshot = _screenshot(source, image) if image else None
    if not (xml or screenshot):
        raise TipoError("it has neither a view tree nor a screenshot")
    return replace(Screen.from_xml(xml or None, screenshot), activity=texts.activity)


def _screenshot(source: Source, image: object) -> Screenshot:
    match image:
        case bytes(data) | {"bytes": bytes(data)}:
            if len(data) > MAX_MEGABYTES * MEGABYTE:
                raise TipoError(f"its screenshot is over the limit of {MAX_MEGABYTES} MB")
            return Screenshot.checked(data)
        case str(path) | {"path": str(path)}:
            return Screenshot.from_file(source.locate(path))
        case [only]:
            return _screenshot(source, only)
    raise TipoError("its screenshot is not one image, its bytes or its path; check --map screenshot")
