"""People's own recordings and feedback: a folder for each episode, with a file that they can type."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import BeforeValidator, Field

from tipo_vlm.actions import same_action
from tipo_vlm.privacy import Category
from tipo_vlm.screen import Screen
from tipo_vlm.trajectories.episode import Refusal
from tipo_vlm.trajectories.importers.gestures import Surface
from tipo_vlm.trajectories.importers.recording import IMAGE_SUFFIXES, Found, RecordedStep, Recording, one_each
from tipo_vlm.trajectories.importers.source import Source
from tipo_vlm.trajectories.importers.spellings import read_action
from tipo_vlm.workspace import Frozen, Record, TipoError, read_text, read_yaml, validate
from tipo_vlm.workspace.records import read_json

LAYOUT = "a folder for each episode, with an episode.yaml or an episode.json"
_NAMES = ("episode.yaml", "episode.yml", "episode.json")
_CUT = re.compile(r"[ \t]+#\w")
_SURROGATE = re.compile("[\ud800-\udfff]")


class Judged(Frozen):
    """What was done, and what a person says should have been."""

    action: Any
    wanted: Any = None
    category: Annotated[
        Category | None, BeforeValidator(lambda name: name.strip().lower() or None if isinstance(name, str) else name)
    ] = None

    def step(self, surface: Surface, text: str | None = None, point: object = None) -> RecordedStep:
        done = read_action(self.action, surface, text, point)
        if self.wanted in (None, ""):
            if self.category:
                raise TipoError("it has a `category` and no `wanted`; say what you wanted instead")
            return RecordedStep(surface.screen, done)
        wanted = read_action(self.wanted, surface)
        if same_action(done, wanted):
            raise TipoError("its `wanted` is the same as its `action`; leave it out if the action was right")
        return RecordedStep(surface.screen, wanted, Refusal(action=done, category=self.category))


class _Step(Judged):
    screenshot: str | None = None
    tree: str | None = None


class _Episode(Record):
    task: str
    success: bool | None = None
    steps: list[Any] = Field(min_length=1)


def find(source: Source) -> Found:
    paths = [path for path in source.records(*_NAMES) if path.name.lower() in _NAMES or path == source.path]
    return one_each(paths, partial(read, source))


def read(source: Source, path: Path) -> Recording:
    episode = _Episode.from_stored(read_json(path) if path.suffix.lower() == ".json" else _read_typed(path), path)

    def read_step(numbered: tuple[int, Any]) -> RecordedStep:
        number, fields = numbered
        step = validate(_Step, fields if isinstance(fields, dict) else {"action": fields}, "its entry")
        return step.step(Surface(_screen(source, path.parent, step, number)))

    recording = Recording(episode.task, episode.success).read_steps(path, list(enumerate(episode.steps, 1)), read_step)
    if recording.skipped:
        # Its author will mend the file, and the rest would stay in the store beside the mended episode.
        recording.steps.clear()
    return recording


def _read_typed(path: Path) -> dict[str, Any]:
    """YAML would take the `#4` of `Find order #4` for a comment. A meant one has a space after its #."""
    fields, text = read_yaml(path), read_text(path)
    scalars: list[Any] = [token for token in yaml.scan(text) if isinstance(token, yaml.ScalarToken)]
    for scalar in scalars:
        where = f"{path}, line {scalar.end_mark.line + 1}"
        if scalar.plain and _CUT.match(text, scalar.end_mark.index):
            raise TipoError(
                f"{where}: YAML drops what follows a #; put the text in 'single quotes', or a space after a comment's #"
            )
        if _SURROGATE.search(scalar.value):
            raise TipoError(f"{where}: YAML has no \\u escape for half of a character; write the character itself")
    return fields


def _screen(source: Source, folder: Path, step: _Step, number: int) -> Screen:
    """A file that the step does not name goes by the other's name, or else by the step's number."""
    named = [source.locate(name, folder) if name else None for name in (step.tree, step.screenshot)]
    known = next(filter(None, named), None)
    stem = known.with_suffix("") if known else folder / str(number)
    tree = named[0] or next(_beside(source, stem, ("xml",)), None)
    screenshot = named[1] or next(_beside(source, stem, IMAGE_SUFFIXES), None)
    if not (tree or screenshot):
        raise TipoError(f"there is no {number}.png or {number}.xml in {folder}; name its `screenshot` or its `tree`")
    return Screen.from_files(tree, screenshot)


def _beside(source: Source, stem: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    paths = (stem.with_name(f"{stem.name}.{spelt}") for suffix in suffixes for spelt in (suffix, suffix.upper()))
    return filter(source.readable, paths)
