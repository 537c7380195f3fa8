"""GUI-Odyssey: a JSON file for each episode. Points are (x, y), from 0 to 1000."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import AliasPath, BaseModel, Field

from tipo_vlm.actions import Action, Finish, GiveUp, KeyName, LongPress, PressKey, Tap, TypeText
from tipo_vlm.trajectories.importers.gestures import Surface
from tipo_vlm.trajectories.importers.recording import Found, RecordedStep, Recording, one_each
from tipo_vlm.trajectories.importers.source import Source
from tipo_vlm.workspace import TipoError, validate
from tipo_vlm.workspace.records import read_json

LAYOUT = "a JSON file for each episode, with `task_info` and `steps`"
CREDIT = "GUI Odyssey, Lu et al., OpenGVLab, https://arxiv.org/abs/2406.08451"

# The publisher's description and its converter name some actions differently, so both sets of names are read.
_SUCCESS = {"COMPLETE": True, "INCOMPLETE": False, "IMPOSSIBLE": False}
_KEYS: dict[str, KeyName] = {"HOME": "home", "BACK": "back"}


class _Episode(BaseModel):
    instruction: str = Field(validation_alias=AliasPath("task_info", "instruction"))
    steps: list[dict[str, Any]]


class _Step(BaseModel):
    screenshot: str
    action: str
    info: Any = ""


def find(source: Source) -> Found:
    # The dataset's own folder also holds lists of splits.
    annotations = source.path / "annotations"
    records = (replace(source, path=annotations) if annotations.is_dir() else source).records(".json")
    return one_each(records, partial(read, source), license="cc-by-4.0", credit=CREDIT)


def read(source: Source, path: Path) -> Recording:
    episode = validate(_Episode, read_json(path), path.name)
    recording = Recording(episode.instruction)

    def read_step(fields: dict[str, Any]) -> RecordedStep:
        step = validate(_Step, fields, "its record")
        recording.success = _SUCCESS.get(step.action)
        screen = source.screen(step.screenshot, path.parent)
        return RecordedStep(screen, _action(step, Surface(screen, "0-1000")))

    return recording.read_steps(path, episode.steps, read_step)


def _action(step: _Step, surface: Surface) -> Action:
    match step.action, step.info:
        case name, _ if name in _SUCCESS:
            return Finish() if _SUCCESS[name] else GiveUp()
        case name, _ if name in _KEYS:
            return PressKey(key=_KEYS[name])
        case "CLICK" | "LONG_PRESS", str(key) if key.removeprefix("KEY_") in _KEYS:
            return PressKey(key=_KEYS[key.removeprefix("KEY_")])
        case "CLICK" | "LONG_PRESS", [first, *_]:
            point = first if isinstance(first, list) else step.info
            return surface.touch(Tap, point) if step.action == "CLICK" else surface.touch(LongPress, point)
        case "SCROLL", [start, end]:
            return surface.stroke(start, end)
        case "TEXT" | "TYPE", str(text):
            return TypeText(text=text)
    raise TipoError(f"{step.action[:30]} with {str(step.info)[:40]!r} has no counterpart among tipo's actions")
