"""AndroidControl as the JSON lines that UI-S1 publishes: an episode a line, with `mobile_use` actions in pixels."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from tipo_vlm.trajectories.importers.gestures import Surface
from tipo_vlm.trajectories.importers.recording import Found, Job, RecordedStep, Recording
from tipo_vlm.trajectories.importers.source import Source
from tipo_vlm.trajectories.importers.spellings import read_action
from tipo_vlm.workspace import TipoError, validate
from tipo_vlm.workspace.files import MEGABYTE
from tipo_vlm.workspace.records import parse_json

LAYOUT = "*.jsonl files with a `goal` and `steps` on each line"
CREDIT = "AndroidControl, Li et al., Google Research, https://arxiv.org/abs/2406.03679"
MAX_LINE_MEGABYTES = 16


class _Episode(BaseModel):
    goal: str
    is_successful: bool | None = None
    steps: list[dict[str, Any]]


class _Step(BaseModel):
    screenshot: str
    action_content: dict[str, Any]


def find(source: Source) -> Found:
    paths = source.records(".jsonl")
    jobs = (
        Job(name, partial(read, source, path, name, line))
        for path in paths
        for number, line in _lines(path)
        for name in [f"{path}, line {number}"]
    )
    return Found(sum(1 for path in paths for _ in _lines(path)), jobs, credit=CREDIT)


def read(source: Source, path: Path, name: str, line: bytes | None) -> Recording:
    if line is None:
        raise TipoError(f"it is over the limit of {MAX_LINE_MEGABYTES} MB for a line")
    try:
        episode = validate(_Episode, parse_json(line.decode("utf-8-sig"), "the line"), "the line")
    except UnicodeDecodeError as error:
        raise TipoError("it is not UTF-8 text; unpack the file, or save it as UTF-8") from error

    def read_step(fields: dict[str, Any]) -> RecordedStep:
        step = validate(_Step, fields, "its record")
        screen = source.screen(step.screenshot, path.parent)
        return RecordedStep(screen, read_action(step.action_content, Surface(screen)))

    return Recording(episode.goal, episode.is_successful).read_steps(name, episode.steps, read_step)


def _lines(path: Path) -> Iterator[tuple[int, bytes | None]]:
    """Each line that is not blank, with its number. One that is too long is passed over, and given as None."""
    limit = MAX_LINE_MEGABYTES * MEGABYTE
    with path.open("rb") as file:
        for number, line in enumerate(iter(partial(file.readline, limit + 1), b""), 1):
            if len(line) > limit:
                while line and not line.endswith(b"\n"):
                    line = file.readline(limit)
                yield number, None
            elif line.strip():
                yield number, line
