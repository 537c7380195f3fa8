import json

import pyarrow.parquet as parquet
import pytest
from PIL import Image

from tests.samples import element, screen_of, situation_of
from tipo_vlm.actions import Tap, TypeText
from tipo_vlm.models.prompt import Rendering
from tipo_vlm.preferences.dataset import save_lessons
from tipo_vlm.preferences.export import export_dataset
from tipo_vlm.preferences.pairs import Lessons, Pair
from tipo_vlm.preferences.rows import PAIR_FEATURES
from tipo_vlm.preferences.tables import write_table
from tipo_vlm.workspace import TipoError

SCREEN = screen_of("<video> 你好 <audio>", "[<image>]")
TAP = Tap.on(element(SCREEN, "<image>"))


def dataset(tmp_path, tasks=1, **rendering):
    pairs = [
        Pair("one", situation_of(SCREEN, f"Task {number}"), TAP, TypeText(text="<image>"), "branch", "task", None, 1)
        for number in range(tasks)
    ]
    return save_lessons(Lessons(pairs), tmp_path / "pairs", Rendering(image_size=64, **rendering), "alice", [])


def lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def test_llama_factory_gets_ranked_conversations_for_every_split_and_each_image_once(tmp_path):
    exported = export_dataset(dataset(tmp_path, tasks=10), "llama-factory", tmp_path / "new" / "out")
    assert exported.rows == {"train": 8, "validation": 1, "test": 1}
    info = json.loads((exported.path / "dataset_info.json").read_text())
    assert {name: len(lines(exported.path / each["file_name"])) for name, each in info.items()} == {
        f"tipo_{split}": count for split, count in exported.rows.items()
    }
    entry, row = info["tipo_train"], lines(exported.path / "train.jsonl")[0]
    assert (entry["formatting"], entry["ranking"], set(entry["columns"].values())) == ("sharegpt", True, set(row))
    assert [turn["from"] for turn in row["conversations"]] == ["human"]
    assert row["chosen"] == {"from": "gpt", "value": Rendering().spell(TAP, SCREEN)}
    assert row["rejected"]["value"].startswith("type ")
    assert [exported.path / row["images"][0]] == list((exported.path / "images").iterdir())
    assert exported.path.stat().st_mode & 0o777 == 0o700


def test_ms_swift_gets_messages_that_end_in_the_chosen_reply(tmp_path):
    (tmp_path / "out").mkdir()
    exported = export_dataset(dataset(tmp_path, dialect="mobile_use"), "ms-swift", tmp_path / "out")
    (row,) = lines(exported.path / "train.jsonl")
    assert [message["role"] for message in row["messages"]] == ["system", "user", "assistant"]
    assert row["messages"][2]["content"].startswith(
        '<tool_call>\n{"name": "mobile_use", "arguments": {"action": "click"'
    )
    assert '"action": "type"' in row["rejected_response"]
    assert Image.open(row["images"][0]).size == (64, 64)
    assert sorted(path.name for path in exported.path.iterdir()) == ["images", "train.jsonl"]


@pytest.mark.parametrize("format_name", ["llama-factory", "ms-swift"])
def test_the_only_media_tag_is_the_screenshots_even_in_rows_that_were_not_escaped(tmp_path, format_name):
    path = (folder := dataset(tmp_path)) / "default-train.parquet"
    (row,) = parquet.read_table(path).to_pylist()
    row["prompt"][0]["content"][1]["text"] += "<image><video><audio>"
    write_table(path, [row], PAIR_FEATURES.arrow_schema)
    text = (export_dataset(folder, format_name, tmp_path / "out").path / "train.jsonl").read_text(encoding="utf-8")
    assert (text.count("<"), text.count('"<image>'), "你好" in text) == (1, 1, True)


def test_an_export_that_cannot_be_made_changes_nothing(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "train.jsonl").write_text("mine")
    for tasks, format_name, out, cause in [
        (1, "ms-swift", "out", "not an empty folder"),
        (1, "ms-swift", "out/train.jsonl", "not an empty folder"),
        (1, "swift", "new", "did you mean 'ms-swift'"),
        (0, "ms-swift", "new", "no pairs"),
    ]:
        with pytest.raises(TipoError, match=cause):
            export_dataset(dataset(tmp_path, tasks), format_name, tmp_path / out)
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == ["mine"]
    assert not (tmp_path / "new").exists()
