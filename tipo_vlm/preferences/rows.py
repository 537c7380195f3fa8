"""Examples as rows in TRL's vision formats, rendered for one model, and those rows as prompts again."""

import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import IO, Any

import pyarrow as pa
from datasets import Dataset, Features, Image, List, Value
from datasets.table import InMemoryTable

from tipo_vlm.models.prompt import Prompt, Rendering, reply_messages
from tipo_vlm.preferences.pairs import Contrast, Example, Pair, Shelved, from_top_up
from tipo_vlm.preferences.tables import Fields
from tipo_vlm.privacy import parse_context
from tipo_vlm.screen import Screen
from tipo_vlm.workspace import TipoError

_TEXT, _NUMBER = Value("string"), Value("float64")
_MESSAGES = List({"role": _TEXT, "content": List({"type": _TEXT, "text": _TEXT})})
_SITUATION = {"images": List(Image()), "prompt": _MESSAGES, "user": _TEXT, "episode": _TEXT, "task": _TEXT}
_STEP = {**_SITUATION, "target": List(Value("int32"))}
_JUDGEMENT = {"source": _TEXT, "kind": _TEXT, "category": _TEXT, "intensity": _NUMBER}
EXAMPLE_FEATURES = Features({**_STEP, "completion": _MESSAGES})
PAIR_FEATURES = Features({**_STEP, "chosen": _MESSAGES, "rejected": _MESSAGES, **_JUDGEMENT})
CONTRAST_FEATURES = Features(
    {"chosen_steps": List(dict(EXAMPLE_FEATURES)), "rejected_steps": List(dict(EXAMPLE_FEATURES)), **_JUDGEMENT}
)
DEMONSTRATION_FEATURES = Features({**EXAMPLE_FEATURES, "replies": List(_TEXT), "shares": List(_NUMBER)})


def to_dataset(examples: Iterable[Example], features: Features, rendering: Rendering, user: str) -> Dataset:
    rows = [row_of(example, rendering, user) for example in examples]
    return in_memory(pa.Table.from_pylist(rows, features.arrow_schema))


def in_memory(table: pa.Table) -> Dataset:
    """So that no row is copied to a cache outside the workspace."""
    return Dataset(InMemoryTable(table))


def row_of(lesson: Example | Contrast, rendering: Rendering, user: str) -> Fields:
    if isinstance(lesson, Contrast):
        sides = {"chosen_steps": lesson.chosen, "rejected_steps": lesson.rejected}
        steps = {name: [row_of(step, rendering, user) for step in side] for name, side in sides.items()}
        source = "human" if lesson.by_person else "align"
        return {**steps, "source": source, "kind": lesson.kind, "category": None, "intensity": lesson.intensity}
    if lesson.shelved:
        return lesson.shelved.row()
    image = rendering.image(lesson.situation.screen)
    return {"images": [{"bytes": image, "path": None}], **_texts(lesson, rendering, user)}


def _texts(example: Example, rendering: Rendering, user: str) -> Fields:
    situation, screen = example.situation, example.situation.screen
    chosen = reply_messages(rendering.spell(example.chosen, screen))
    row = {
        "prompt": Prompt(rendering.text(situation), b"", rendering.system(screen)).messages,
        "user": user,
        "episode": example.episode,
        "task": situation.task,
        "target": rendering.target(example.chosen, screen),
    }
    if not isinstance(example, Pair):
        return {**row, "completion": chosen}
    judgement = {name: getattr(example, name) for name in _JUDGEMENT}
    return {**row, "chosen": chosen, "rejected": reply_messages(rendering.spell(example.rejected, screen)), **judgement}


class Shelf:
    """Renders examples into a temporary file, so that their screens need not stay in memory."""

    def __init__(self, file: IO[bytes], rendering: Rendering, user: str) -> None:
        self._file = file
        self._rendering = rendering
        self._user = user
        self._images: dict[tuple[str, bool], tuple[int, int]] = {}

    def put[AnyExample: Example](self, example: AnyExample) -> AnyExample:
        situation, sight = example.situation, (example.moment, from_top_up(example.episode))
        if sight not in self._images:
            self._images[sight] = self._write(self._rendering.image(situation.screen))
        image, texts = (
            self._images[sight],
            self._write(json.dumps(_texts(example, self._rendering, self._user)).encode()),
        )

        def row() -> Fields:
            return {"images": [{"bytes": self._read(*image), "path": None}], **json.loads(self._read(*texts))}

        bare = replace(situation, history=(), screen=_NO_SCREEN, context=_NO_CONTEXT)
        return replace(example, situation=bare, shelved=Shelved(example.moment, row))

    def _write(self, content: bytes) -> tuple[int, int]:
        return self._file.seek(0, os.SEEK_END), self._file.write(content)

    def _read(self, start: int, length: int) -> bytes:
        self._file.seek(start)
        return self._file.read(length)


_NO_SCREEN = Screen(1, 1)
_NO_CONTEXT = parse_context(_NO_SCREEN)


def with_image_bytes(rows: Dataset | Sequence[Fields]) -> Sequence[Fields]:
    """The rows with their screenshots left encoded: the cache looks them up by their bytes."""
    if not isinstance(rows, Dataset):
        return rows
    if "images" not in rows.column_names:
        raise TipoError("the dataset has no `images` column, so the model would never see a screenshot")
    return rows.cast_column("images", List(Image(decode=False)))


def text_of(messages: Sequence[dict[str, Any]], role: str = "assistant") -> str:
    parts = (part for message in messages if message["role"] == role for part in message["content"])
    return "".join(part["text"] for part in parts if part["type"] == "text")


def prompt_of(row: Fields) -> Prompt:
    messages, shared = row["prompt"], from_top_up(row.get("episode") or "")
    return Prompt(text_of(messages, "user"), row["images"][0]["bytes"], text_of(messages, "system"), shared)
