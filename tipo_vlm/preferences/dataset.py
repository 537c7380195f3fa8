"""Lessons as Hugging Face datasets, in TRL's vision formats, rendered for one model."""

import math
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as parquet
import yaml
from datasets import Dataset, Features, Image, List, Value
from datasets.table import InMemoryTable

from tipo_vlm.models.prompt import Rendering, reply_messages
from tipo_vlm.preferences.gather import TOP_UP, task_key
from tipo_vlm.preferences.pairs import Example, Lessons, Pair
from tipo_vlm.workspace import Record, digest, lock, staged_folder

CARD = "tipo.json"
TEST_SHARE = 0.1

_TEXT = Value("string")
_MESSAGES = List({"role": _TEXT, "content": List({"type": _TEXT, "text": _TEXT})})
_SITUATION = {"images": List(Image()), "prompt": _MESSAGES, "user": _TEXT, "episode": _TEXT, "task": _TEXT}
EXAMPLE_FEATURES = Features({**_SITUATION, "completion": _MESSAGES})
PAIR_FEATURES = Features(
    {
        **_SITUATION,
        "chosen": _MESSAGES,
        "rejected": _MESSAGES,
        "source": _TEXT,
        "kind": _TEXT,
        "category": _TEXT,
        "intensity": Value("float64"),
    }
)


class DatasetCard(Record):
    user: str
    rendering: Rendering
    collections: tuple[str, ...]
    rows: dict[str, dict[str, int]]
    """By config, then by split."""
    sources: dict[str, int]
    categories: dict[str, int]
    dropped: dict[str, int]


def to_dataset(examples: Iterable[Example], features: Features, rendering: Rendering, user: str) -> Dataset:
    rows = [_row(example, rendering, user) for example in examples]
    return _in_memory(pa.Table.from_pylist(rows, features.arrow_schema))


def to_demonstrations(examples: Iterable[Example], rendering: Rendering, user: str) -> Dataset:
    """One row for each situation. `shares` says how often each of its `replies` was shown, the commonest first."""
    rows: dict[str, dict[str, Any]] = {}
    shown: dict[str, Counter[str]] = defaultdict(Counter)
    for example in examples:
        if example.moment not in rows:
            rows[example.moment] = _row(example, rendering, user)
        shown[example.moment][rendering.spell(example.chosen, example.situation.screen)] += 1
    for moment, counts in shown.items():
        replies, times = zip(*counts.most_common(), strict=True)
        shares = [each / counts.total() for each in times]
        rows[moment] |= {"completion": reply_messages(replies[0]), "replies": replies, "shares": shares}
    features = Features({**EXAMPLE_FEATURES, "replies": List(_TEXT), "shares": List(Value("float64"))})
    return _in_memory(pa.Table.from_pylist(list(rows.values()), features.arrow_schema))


def save_lessons(lessons: Lessons, parent: Path, rendering: Rendering, user: str, collections: Sequence[str]) -> Path:
    """Write the dataset in a folder under `parent`, in place of the one before.

    `load_dataset` caches by folder name, so the name is made of the user and the content.
    """
    test = _test_tasks([*lessons.pairs, *lessons.replay])
    configs: dict[str, tuple[Sequence[Example], Features]] = {
        "default": ([pair for pair in lessons.pairs if not pair.padded], PAIR_FEATURES),
        "padded": ([pair for pair in lessons.pairs if pair.padded], PAIR_FEATURES),
        "replay": (lessons.replay, EXAMPLE_FEATURES),
    }
    files: dict[str, bytes] = {}
    rows: dict[str, dict[str, int]] = {config: {} for config in configs}
    for config, (examples, features) in configs.items():
        for split in ("train", "test"):
            part = [each for each in examples if (task_key(each.situation.task) in test) == (split == "test")]
            rows[config][split] = len(part)
            sink = pa.BufferOutputStream()
            parquet.write_table(to_dataset(part, features, rendering, user).data.table, sink)
            files[f"{config}-{split}.parquet"] = sink.getvalue().to_pybytes()
    card = DatasetCard(
        user=user,
        rendering=rendering,
        collections=tuple(collections),
        rows=rows,
        sources=Counter(pair.source for pair in lessons.pairs),
        categories=Counter(pair.category or "task" for pair in lessons.pairs),
        dropped=lessons.dropped,
    )

    folder = parent / f"{user}-{digest(*files.values())[:12]}"
    with lock(parent):
        with staged_folder(folder) as draft:
            for name, content in files.items():
                (draft / name).write_bytes(content)
            (draft / "README.md").write_text(_readme(card), encoding="utf-8")
            card.save(draft / CARD)
        for older in parent.glob(f"*/{CARD}"):
            if older.parent != folder:
                shutil.rmtree(older.parent)
    return folder


def load_split(folder: Path, config: str = "default", split: str = "train") -> Dataset:
    """Read one file straight into memory, so that no row is copied to a cache outside the workspace."""
    DatasetCard.load(folder / CARD)
    return _in_memory(parquet.read_table(folder / f"{config}-{split}.parquet"))


def _in_memory(table: pa.Table) -> Dataset:
    return Dataset(InMemoryTable(table))


def _row(example: Example, rendering: Rendering, user: str) -> dict[str, Any]:
    situation = example.situation
    prompt = rendering.prompt(situation)
    chosen = reply_messages(rendering.spell(example.chosen, situation.screen))
    row: dict[str, Any] = {
        "images": [{"bytes": prompt.image, "path": None}],
        "prompt": prompt.messages,
        "user": user,
        "episode": example.episode,
        "task": situation.task,
    }
    if not isinstance(example, Pair):
        return {**row, "completion": chosen}
    return {
        **row,
        "chosen": chosen,
        "rejected": reply_messages(rendering.spell(example.rejected, situation.screen)),
        "source": example.source,
        "kind": example.kind,
        "category": example.category,
        "intensity": example.intensity,
    }


def _test_tasks(examples: Sequence[Example]) -> set[str]:
    """A tenth of the top-up tasks, and a tenth of the user's own, rounded down: a few recordings all train."""
    held: set[str] = set()
    for top_up, rounded in ((True, math.ceil), (False, math.floor)):
        tasks = {task_key(each.situation.task) for each in examples if each.episode.startswith(TOP_UP) == top_up}
        held.update(sorted(tasks, key=digest)[: rounded((len(tasks) - top_up) * TEST_SHARE)])
    return held


def _readme(card: DatasetCard) -> str:
    configs = [
        {
            "config_name": config,
            "data_files": [{"split": split, "path": f"{config}-{split}.parquet"} for split in counts if counts[split]],
        }
        for config, counts in card.rows.items()
        if any(counts.values())
    ]
    header = yaml.safe_dump({"configs": configs}, sort_keys=False)
    return f"---\n{header}---\n\nThe preference pairs of one tipo-vlm user. `{CARD}` says how they were made.\n"
