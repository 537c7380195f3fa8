"""A user's lessons as a Hugging Face dataset on disk, split by task."""

import hashlib
import io
import math
import shutil
from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as parquet
import yaml
from datasets import Dataset
from PIL import Image

from tipo_vlm.models.prompt import Rendering
from tipo_vlm.preferences.card import CARD, NAMELESS, DatasetCard, file_name
from tipo_vlm.preferences.pairs import Contrast, Example, Lessons, from_top_up
from tipo_vlm.preferences.rows import (
    CONTRAST_FEATURES,
    DEMONSTRATION_FEATURES,
    EXAMPLE_FEATURES,
    PAIR_FEATURES,
    in_memory,
    prompt_of,
    row_of,
)
from tipo_vlm.preferences.surrogates import WithSurrogates
from tipo_vlm.preferences.tables import Fields, Table, write_table
from tipo_vlm.trajectories.episode import task_key
from tipo_vlm.trajectories.provenance import Source
from tipo_vlm.workspace import TipoError, digest, lock, staged_folder

HELD_SHARE = 0.1
SPLITS = ("train", "validation", "test")
_FEATURES = {
    "default": PAIR_FEATURES,
    "padded": PAIR_FEATURES,
    "replay": EXAMPLE_FEATURES,
    "trajectories": CONTRAST_FEATURES,
    "demonstrations": DEMONSTRATION_FEATURES,
}


def save_lessons(
    lessons: Lessons, parent: Path, rendering: Rendering, user: str, sources: Sequence[Source], nameless: bool = False
) -> Path:
    """Write the dataset in a folder under `parent`, in place of the one before.

    `load_dataset` caches by folder name, so the name is made of the user and the content.
    """
    # What a person has said must count, and so is never held out.
    kept = {task_key(pair.task) for pair in lessons.pairs if pair.source == "human"}
    kept |= {task_key(example.task) for example in lessons.replay if example.demonstrated}
    held = _held_out(lessons)
    for task in kept | _last_wordings(lessons, held):
        held.pop(task, None)
    configs: dict[str, Sequence[Example | Contrast]] = {
        "default": [pair for pair in lessons.pairs if not pair.padded],
        "padded": [pair for pair in lessons.pairs if pair.padded],
        "replay": lessons.replay,
    }
    if lessons.contrasts is not None:
        configs["trajectories"] = lessons.contrasts
    rows: dict[str, dict[str, int]] = {config: {} for config in configs}
    with lock(parent):
        with staged_folder(parent / ".next") as draft:
            for config, examples in configs.items():
                for split in SPLITS:
                    part = (each for each in examples if held.get(task_key(each.task), "train") == split)
                    rendered = (row_of(each, rendering, NAMELESS if nameless else user) for each in part)
                    rows[config][split] = write_table(
                        _file(draft, config, split), rendered, _FEATURES[config].arrow_schema
                    )
            folder = parent / f"{user}-{digest(*map(_file_digest, sorted(draft.iterdir())))[:12]}"
            card = DatasetCard(
                user=user,
                rendering=rendering,
                collections=tuple(each.name for each in sources),
                rows=rows,
                sources=Counter(pair.source for pair in lessons.pairs),
                categories=Counter(pair.category or "task" for pair in lessons.pairs),
                dropped=lessons.dropped,
                provenance=tuple(sources),
                nameless=nameless,
            )
            (draft / "README.md").write_text(_readme(card), encoding="utf-8")
            card.save(draft / CARD)
        for older in parent.glob(f"[!.]*/{CARD}"):
            shutil.rmtree(older.parent)
        (parent / ".next").rename(folder)
    return folder


def load_split(folder: Path, config: str = "default", split: str = "train") -> Dataset:
    """A whole file, in memory."""
    DatasetCard.load(folder / CARD)
    return in_memory(parquet.read_table(_file(folder, config, split)))


def open_split(folder: Path, config: str, split: str) -> Sequence[Fields]:
    """A file's rows, read as they are needed. There are none if the dataset lacks that config or split."""
    present = DatasetCard.load(folder / CARD).rows.get(config, {}).get(split)
    return Table(_file(folder, config, split)) if present else ()


def rows_to_learn(folder: Path, config: str, split: str) -> Sequence[Fields]:
    """As `open_split`, with made-up values where redaction left placeholders."""
    rows = open_split(folder, config, split)
    return WithSurrogates(rows) if any(each.redacted for each in DatasetCard.load(folder / CARD).provenance) else rows


def check_files(folder: Path) -> None:
    """That a dataset from elsewhere has the files, rows and columns that its card promises."""
    for config, counts in DatasetCard.load(folder / CARD).rows.items():
        for split in filter(counts.get, counts):
            try:
                rows = Table(_file(folder, config, split)) if config in _FEATURES and split in SPLITS else []
                whole = len(rows) == counts[split] and rows[0].keys() >= _FEATURES[config].keys()
                for row in rows if whole else ():
                    for step in (*row["chosen_steps"], *row["rejected_steps"]) if "images" not in row else [row]:
                        Image.open(io.BytesIO(prompt_of(step).image), formats=["PNG"]).verify()
            except TipoError, OSError, SyntaxError, LookupError, TypeError, pa.ArrowException:
                whole = False
            if not whole:
                raise TipoError(f"{file_name(config, split)} is missing or damaged; push it again")


def _file(folder: Path, config: str, split: str) -> Path:
    return folder / file_name(config, split)


def _file_digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _held_out(lessons: Lessons) -> dict[str, str]:
    """The split of each task that does not train: a tenth of the top-up's and of the user's own, for each.

    The user's are rounded down, since their few decisions should all train. But the guard needs real steps, so
    validation takes first those of their tasks that hold no pair, and at least one of these.
    """
    examples = [*lessons.pairs, *lessons.replay]
    own = {task_key(each.task) for each in examples if not from_top_up(each.episode)}
    top_up = sorted({task_key(each.task) for each in examples} - own, key=digest)
    count = math.ceil((len(top_up) - 1) * HELD_SHARE)
    held = dict.fromkeys(top_up[:count], "test") | dict.fromkeys(top_up[count:-1][:count], "validation")

    count, paired = math.floor(len(own) * HELD_SHARE), {task_key(pair.task) for pair in lessons.pairs}
    tasks = sorted(own, key=digest)
    others = sorted(tasks[count:], key=paired.__contains__)
    spare = len(others) > 1 and others[0] not in paired
    return held | dict.fromkeys(tasks[:count], "test") | dict.fromkeys(others[: max(count, spare)], "validation")


def _last_wordings(lessons: Lessons, held: Container[str]) -> set[str]:
    """One for each simulator template whose several tasks are all held out, so that its decisions are taught."""
    wordings: dict[str, dict[str, str]] = defaultdict(dict)
    for example in (*lessons.pairs, *lessons.replay):
        if from_top_up(example.episode):
            _, _, template, seed, *_ = example.episode.split("/")
            wordings[template][seed] = task_key(example.task)
    several = (said.values() for said in wordings.values() if len(said) > 1)
    return {min(tasks) for tasks in several if all(task in held for task in tasks)}


def _readme(card: DatasetCard) -> str:
    header = yaml.safe_dump({"configs": card.configs}, sort_keys=False)
    return f"---\n{header}---\n\nThe preference pairs of one tipo-vlm user. `{CARD}` says how they were made.\n"
