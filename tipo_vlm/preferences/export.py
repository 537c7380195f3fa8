"""A preference dataset in the formats that other trainers read."""

import json
import re
import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tipo_vlm.preferences.dataset import SPLITS, open_split
from tipo_vlm.preferences.rows import prompt_of, text_of
from tipo_vlm.preferences.tables import Fields
from tipo_vlm.screen import escape
from tipo_vlm.workspace import TipoError, digest
from tipo_vlm.workspace.errors import unknown

# Both trainers put media where the first three stand. ms-swift also expands the rest, and opens the file in an <img>.
_TAGS = re.compile(r"</?(?:image|video|audio|img|bbox|ref-object|cot-process|start-image)>")
_IMAGES = "images"


@dataclass(frozen=True)
class Exported:
    path: Path
    rows: dict[str, int]
    """By split."""


@dataclass(frozen=True)
class _Pair:
    system: str
    query: str
    chosen: str
    rejected: str
    image: str
    """Its path within the export."""


def _llama_factory(pair: _Pair, out: Path) -> Fields:
    """It looks for images under `dataset_dir`, so the folder can be moved."""
    system = [{"from": "system", "value": pair.system}] if pair.system else []
    return {
        "conversations": [*system, {"from": "human", "value": pair.query}],
        "chosen": {"from": "gpt", "value": pair.chosen},
        "rejected": {"from": "gpt", "value": pair.rejected},
        "images": [pair.image],
    }


def _ms_swift(pair: _Pair, out: Path) -> Fields:
    """Its documentation asks for absolute paths."""
    turns = (("system", pair.system), ("user", pair.query), ("assistant", pair.chosen))
    return {
        "messages": [{"role": role, "content": text} for role, text in turns if text],
        "rejected_response": pair.rejected,
        "images": [str(out / pair.image)],
    }


FORMATS: dict[str, Callable[[_Pair, Path], Fields]] = {"llama-factory": _llama_factory, "ms-swift": _ms_swift}


def export_dataset(folder: Path, format_name: str, out: Path) -> Exported:
    """Write the pairs of a dataset that `save_lessons` wrote into `out`, which must be new or empty."""
    if format_name not in FORMATS:
        raise unknown("format", format_name, FORMATS)
    splits = {split: rows for split in SPLITS if (rows := open_split(folder, "default", split))}
    if not splits:
        raise TipoError(f"the dataset {folder} has no pairs to export; add episodes, and build it again")
    out = out.expanduser().resolve()
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise TipoError(f"{out} is there already and is not an empty folder; choose a new one")
    out.mkdir(mode=0o700, parents=True, exist_ok=True)
    out.chmod(0o700)
    # The draft is inside, because `out` may be a mount or the working directory, which cannot be replaced.
    with tempfile.TemporaryDirectory(dir=out, prefix=".draft") as name:
        draft = Path(name)
        (draft / _IMAGES).mkdir()
        for split, rows in splits.items():
            _write_lines(draft / f"{split}.jsonl", (FORMATS[format_name](_pair(row, draft), out) for row in rows))
        if format_name == "llama-factory":
            (draft / "dataset_info.json").write_text(json.dumps(_dataset_info(list(splits)), indent=2) + "\n")
        for entry in sorted(draft.iterdir(), key=Path.is_file):
            entry.rename(out / entry.name)
    return Exported(out, {split: len(rows) for split, rows in splits.items()})


def _pair(row: Fields, draft: Path) -> _Pair:
    """Writes the row's screenshot, unless another row had it."""
    prompt = prompt_of(row)
    image = f"{_IMAGES}/{digest(prompt.image)}.png"
    if not (draft / image).exists():
        (draft / image).write_bytes(prompt.image)
    texts = (prompt.system, prompt.text, text_of(row["chosen"]), text_of(row["rejected"]))
    system, query, chosen, rejected = (_TAGS.sub(lambda tag: escape(tag[0]), text) for text in texts)
    return _Pair(system, f"<image>{query}", chosen, rejected, image)


def _write_lines(path: Path, rows: Iterable[Fields]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def _dataset_info(splits: Sequence[str]) -> dict[str, Any]:
    columns = {"messages": "conversations", "chosen": "chosen", "rejected": "rejected", "images": "images"}
    entry = {"formatting": "sharegpt", "ranking": True, "columns": columns}
    return {f"tipo_{split}": {"file_name": f"{split}.jsonl", **entry} for split in splits}
