"""The guard against collapse, on a tiny reference that has learned one task step by heart."""

import shutil

import pytest
import torch

from tests.samples import element, episode_of, screen_of, weights_of
from tipo_vlm.actions import Tap, Wait
from tipo_vlm.models.lora import adapter_weights
from tipo_vlm.training import guard
from tipo_vlm.training.recipes import SftRecipe
from tipo_vlm.training.validation import Check
from tipo_vlm.trajectories import Store
from tipo_vlm.users import add_user, get_user
from tipo_vlm.workflows.train import train_reference
from tipo_vlm.workspace import Workspace

ASK = screen_of("Allow Maps to access your location?", "[Allow]", "[Deny]")
OWN = ["--simulator_tasks", 0, "--json"]


def waiting(number, owner, steps=1):
    screens = [screen_of(f"Loading {number}.{step}") for step in range(steps)]
    return episode_of(*((each, Wait()) for each in screens), task=f"Job {number}.", owner=owner, name=f"w{number}")


@pytest.fixture(scope="module")
def competent(stand_ins, tmp_path_factory):
    space = Workspace.open(tmp_path_factory.mktemp("competent") / "workspace")
    for number in range(4):
        Store(space).add(waiting(number, "shared", steps=6))
    model = {"model_name_or_path": stand_ins["qwen3-vl"], "dialect": "compact", "image_size": 64, "dtype": "float32"}
    return train_reference(space, SftRecipe(**model, learning_rate=1e-2, max_steps=30))


@pytest.fixture
def alice(workspace, competent):
    shutil.copytree(competent.parent, workspace.root / "shared" / "references")
    user = add_user(workspace, "alice", "privacy-first")
    user.store.add(waiting(7, "alice", steps=12))
    user.store.add(waiting(8, "alice", steps=12))
    user.store.add(episode_of((ASK, Tap.on(element(ASK, "Allow"))), name="ask"))
    return user


def test_an_adapter_that_lost_task_skill_is_not_made_current_and_the_reason_is_given(tipo, alice):
    gentle = tipo("user", "update", "alice", *OWN, "--learning_rate", 1e-5, "--max_steps", 2)
    assert (gentle.code, gentle.json[0]["right_own_steps"], gentle.json[0]["validation_own_steps"]) == (0, 1, 12)
    assert "too little to judge" in gentle.err
    assert "1 of 1 pairs are of kind privacy" in gentle.err
    assert "the reference gets only" not in gentle.err

    rough = ["--learning_rate", 0.05, "--replay_weight", 0, "--max_steps", 8, "--eval_steps", 8]
    result = tipo("user", "update", "alice", *OWN, *rough)
    assert (result.code, result.json[0]["current"], result.json[0]["status"]) == (1, False, "refused")
    assert "gets 0 of 12 held-out steps of the user's own right (the reference: 12)" in result.err
    assert all(word in result.err for word in ("beta", "replay_weight", "label_smoothing"))
    assert (alice.adapters.names(), alice.adapters.current_name()) == (["v1", "v2"], "v1")


def test_a_user_with_no_step_to_hold_out_is_told_so(tipo, with_reference):
    add_user(with_reference, "alice", "privacy-first").store.add(episode_of((ASK, Tap.on(element(ASK, "Allow")))))
    assert "0 steps of the user's own" in tipo("user", "update", "alice", *OWN, "--max_steps", 1).err


def test_an_incompetent_reference_is_warned_of(tipo, with_reference):
    user = add_user(with_reference, "alice", "privacy-first")
    for number in (7, 8):
        user.store.add(waiting(number, "alice", steps=10))
    user.store.add(episode_of((ASK, Tap.on(element(ASK, "Allow"))), name="ask"))
    assert "the reference gets only 0 of 10" in tipo("user", "update", "alice", *OWN, "--max_steps", 1).err


@pytest.mark.parametrize(
    ("right", "kept"),
    [([12, 12, 12, 12, 11], 4), ([12, 12, 12, 3, 0], 2), ([8, 12, 9, 11, 8], 3), ([12, 0, 0, 12, 0], 3)],
)
def test_the_best_checkpoint_is_the_one_saved(tipo, alice, workspace, monkeypatch, right, kept):
    seen = {}

    def scripted(vlm, scorer, held, step, batch_size):
        seen[step] = {name: each.clone() for name, each in adapter_weights(vlm.model, "default").items()}
        return Check(step=step, steps=0, own_steps=right[step], pairs=0)

    monkeypatch.setattr(guard, "check", scripted)
    result = tipo("user", "update", "alice", *OWN, "--max_steps", 4, "--warmup_steps", 0)
    assert (result.code, result.json[0]["kept_step"]) == (0, kept)
    saved = weights_of(get_user(workspace, "alice").adapters.path())
    assert [
        step
        for step, weights in seen.items()
        if all(map(torch.equal, map(saved.get, weights), weights.values(), strict=True))
    ] == [kept]
    assert (f"kept the checkpoint of step {kept}" in result.err) == (kept != 4)
