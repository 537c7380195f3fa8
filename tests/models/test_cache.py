import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
import torch

from tests.samples import adapted, screen_of, situation_of
from tipo_vlm.models.cache import LIMIT_VARIABLE, Cache
from tipo_vlm.models.features import features_of
from tipo_vlm.workspace import TipoError

CPU, VALUE = torch.device("cpu"), torch.ones(25_000)


def stored(workspace, owner="*"):
    return [path for path in workspace.root.rglob("cache/*/*") if path.parents[2].match(owner)]


def test_a_screenshot_is_encoded_once_and_only_shared_ones_reach_other_users(tiny_model, workspace, monkeypatch):
    vlm = adapted(tiny_model)
    green, red = (vlm.unanswered(vlm.rendering.prompt(situation_of(screen_of(colour=c)))) for c in ("green", "red"))
    rows = [replace(green, shared=True), red, red]
    expected, encoded, encode = vlm.encode_images([row.image for row in rows]), [], vlm.encode_images
    monkeypatch.setattr(vlm, "encode_images", lambda images: encoded.extend(images) or encode(images))
    for owner in ("alice", "alice", "bob"):
        torch.testing.assert_close(features_of(vlm, Cache(workspace, owner), rows), expected)
    assert encoded == [green.image, red.image, red.image]
    assert [len(stored(workspace, owner)) for owner in ("shared", "alice", "bob")] == [1, 1, 1]


def test_keys_change_with_all_that_changes_a_value(stand_ins, tmp_path):
    model = stand_ins["qwen3-vl"]

    def edited(file, change):
        copy = Path(shutil.copytree(model, tmp_path / file))
        fields = json.loads((copy / file).read_text())
        change(fields)
        (copy / file).write_text(json.dumps(fields))
        return adapted(str(copy))

    variants = [
        adapted(model),
        adapted(model, dtype="bfloat16"),
        adapted(model, load_in_4bit=True),
        adapted(stand_ins["qwen2.5-vl"]),
        edited("config.json", lambda fields: fields["text_config"].update(rms_norm_eps=0.1)),
        edited("processor_config.json", lambda fields: fields["image_processor"].update(image_mean=[0, 0, 0])),
    ]
    assert len({each.setting for each in variants}) == len(variants)
    assert adapted(model).setting == variants[0].setting


def test_the_disk_stops_growing_at_the_limit_and_older_runs_give_way(workspace, monkeypatch):
    monkeypatch.setenv(LIMIT_VARIABLE, "0.001")
    for owner in ("alice", "bob"):
        cache = Cache(workspace, owner)
        for number in range(30):
            torch.testing.assert_close(cache.put(f"{owner}{number}", VALUE), VALUE)
            assert sum(path.stat().st_size for path in stored(workspace)) <= 1e6
        assert sorted(path.stem for path in stored(workspace)) == [f"{owner}{number}" for number in range(9)]


def test_a_damaged_entry_is_a_miss(workspace):
    Cache(workspace).put("key", VALUE)
    assert Cache(workspace).get("key", CPU) is not None
    stored(workspace)[0].write_bytes(b"")
    assert Cache(workspace).get("key", CPU) is None


def test_memory_is_bounded():
    cache = Cache()
    for number in range(400):
        cache.put(str(number), VALUE)
    assert (cache.get("0", CPU) is None, cache.get("399", CPU) is None) == (True, False)


@pytest.mark.parametrize("limit", ["20GB", "-1", "nan"])
def test_a_limit_that_is_no_size_is_named(workspace, monkeypatch, limit):
    monkeypatch.setenv(LIMIT_VARIABLE, limit)
    with pytest.raises(TipoError, match=LIMIT_VARIABLE):
        Cache(workspace)
