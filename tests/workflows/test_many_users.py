import shutil

import torch

from tests.samples import episode_of, screen_of, weights_of
from tipo_vlm.actions import Finish
from tipo_vlm.models.vlm import Vlm
from tipo_vlm.users import add_user, references

SMALL = ["--simulator_tasks", 2, "--max_steps", 2, "--dtype", "float32", "--json"]


def outcomes(result):
    return {line["owner"]: (line["status"], line["skipped"]) for line in result.json}


def test_one_launch_trains_each_user_as_if_alone_and_a_rerun_does_only_what_is_left(tipo, with_reference, monkeypatch):
    profiles = {"alice": "privacy-first", "bob": "balanced", "carol": "utility-first"}
    alice, bob, carol = (add_user(with_reference, *each) for each in profiles.items())
    broken = bob.store.folder("phone") / "cut.json"
    broken.parent.mkdir(parents=True)
    broken.write_text('{"id":')
    loads, load = [], Vlm.load
    monkeypatch.setattr(Vlm, "load", lambda *arguments: loads.append(1) or load(*arguments))

    first = tipo("train", "dpo", "--all", *SMALL)
    assert outcomes(first) == {"alice": ("done", False), "bob": ("failed", False), "carol": ("done", False)}
    assert (first.code, len(loads), "cut.json" in first.err) == (1, 1, True)
    assert [line["status"] for line in tipo("user", "list", "--json").json] == ["done", "failed", "done"]

    broken.unlink()
    bob.status_path.write_text("")
    alice.store.add(episode_of((screen_of("[Go]"), Finish())))
    second = tipo("train", "dpo", "--user", "alice", "--user", "bob", "--user", "carol", *SMALL)
    assert outcomes(second) == {"alice": ("done", False), "bob": ("done", False), "carol": ("done", True)}
    assert second.code == 0

    shutil.rmtree(with_reference.home("shared") / "cache")
    assert outcomes(tipo("user", "update", "carol", *SMALL)) == {"carol": ("done", False)}
    torch.testing.assert_close(*(weights_of(carol.adapters.path(each)) for each in ("v1", "v2")), atol=1e-5, rtol=0)


def test_users_must_be_named_or_all(tipo, with_reference):
    assert [tipo("train", "dpo", *words).code for words in ([], ["--all"], ["--all", "--user", "a"])] == [2, 2, 2]


def test_a_model_as_it_is_becomes_a_reference_once_and_displaces_none(tipo, with_reference, stand_ins):
    add_user(with_reference, "alice")
    for _ in range(2):
        model = ["--model_name_or_path", stand_ins["llava"], "--image_size", 64]
        assert tipo("user", "update", "alice", *model, *SMALL).code == 0
    versions = references(with_reference)
    assert (versions.names(), versions.current_name()) == (["v1", "v2"], "v1")
    assert not any(each.any() for name, each in weights_of(versions.path("v2")).items() if "lora_B" in name)


def test_the_trajectory_objective_trains_from_the_command(tipo, with_reference):
    add_user(with_reference, "alice", "privacy-first")
    whole = ["--objective", "trajectory", "--simulator_tasks", 4]
    assert tipo("pairs", "--user", "alice", *whole, "--json").json[0]["rows"]["trajectories"]["train"] > 0
    assert tipo("user", "update", "alice", *SMALL, *whole, "--kl_weight", 0.1).code == 0
