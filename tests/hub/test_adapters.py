import os
import subprocess
import sys

import pytest
import torch

from tests.samples import private_episode, weights_of
from tipo_vlm import Agent, TipoError
from tipo_vlm.models.manifest import MANIFEST, Manifest
from tipo_vlm.sim import draw_tasks
from tipo_vlm.training.fast_path import FastPath
from tipo_vlm.trajectories import Store
from tipo_vlm.users import add_user, get_user, references
from tipo_vlm.workflows.collect import collect
from tipo_vlm.workspace import Workspace

BRIEFLY = ("--max_steps", "2", "--eval_steps", "100", "--dtype", "float32", "--report_to", "none")
UPDATE = ("user", "update", "alice", "--simulator_tasks", "2", *BRIEFLY)
PUSH = ("push", "adapter", "org/agent", "--user", "alice")
FILES = {"README.md", "adapter_config.json", "adapter_model.safetensors", "tipo.json"}


@pytest.fixture
def owner(with_reference):
    user = add_user(with_reference, "alice", "privacy-first")
    user.store.add(private_episode())
    return user


def same_weights(first, second):
    ours, theirs = weights_of(first), weights_of(second)
    return ours.keys() == theirs.keys() and all(torch.equal(ours[name], theirs[name]) for name in ours)


def test_an_adapter_of_unredacted_data_leaves_by_no_route_unless_allowed(tipo, hub, owner):
    by_recipe = tipo(*UPDATE, "--push_to_hub", "true", "--hub_model_id", "org/agent")
    assert owner.adapters.names() == []
    tipo(*UPDATE)
    for refused in (by_recipe, tipo(*PUSH), tipo(*PUSH, "--dry-run"), tipo(*PUSH, "--public")):
        assert (refused.code, "--allow-unredacted" in refused.err) == (2, True)
    with pytest.raises(TipoError, match="does not push"):
        FastPath.push_to_hub(None)
    assert hub.requests == []

    (owner.adapters.path() / "training_args.bin").write_bytes(b"a token")
    assert tipo(*PUSH, "--allow-unredacted").code == 0
    assert set(hub.files("org/agent", "model")) == FILES
    assert b"may repeat it" in hub.files("org/agent", "model")["README.md"]
    assert b"alice" not in hub.received


def test_an_adapter_inherits_what_its_reference_learned(tipo, hub, workspace, tiny_model):
    Store(workspace).add(private_episode("shared"))
    add_user(workspace, "alice")
    tipo("train", "sft", "--model_name_or_path", tiny_model, "--max_steps", "1", "--lora_layers", "1")
    tipo(*UPDATE, "--redact", "true")
    assert "shared/tests" in tipo(*PUSH).err
    assert "shared/tests" in tipo("push", "adapter", "org/agent", "--shared").err


def test_an_adapter_without_provenance_is_judged_by_its_collections(tipo, hub, alice):
    collect(alice.workspace, draw_tasks(1, "train"))
    for folder in (references(alice.workspace).path(), alice.adapters.path()):
        Manifest.of(folder).model_copy(update={"provenance": ()}).save(folder / MANIFEST)
    assert tipo(*PUSH, "--dry-run").code == 0
    Manifest.of(folder).model_copy(update={"collections": ("alice/deleted",)}).save(folder / MANIFEST)
    assert "alice/deleted" in tipo(*PUSH, "--dry-run").err


def test_push_pull_and_run_give_the_same_actions(tipo, hub, owner, tmp_path, tiny_model, monkeypatch):
    pushing = ("--redact", "true", "--push_to_hub", "true", "--hub_model_id", "org/{user}")
    assert tipo(*UPDATE, *pushing, "--learning_rate", "1e-3").code == 0
    assert hub.repositories["model", "org/alice"].private
    card = hub.files("org/alice", "model")["README.md"].decode()
    assert f"| Training loss | {round(Manifest.of(owner.adapters.path()).metrics['train_loss'], 3):g} |" in card

    elsewhere = Workspace.open(tmp_path / "elsewhere")
    bob = add_user(elsewhere, "bob")
    assert tiny_model.encode() not in hub.received
    assert (
        "set TIPO_BASE_MODEL"
        in tipo("pull", "adapter", "org/alice", "--user", "bob", "--workspace", elsewhere.root).err
    )
    monkeypatch.setenv("TIPO_BASE_MODEL", tiny_model)
    for _ in range(2):
        assert tipo("pull", "adapter", "org/alice", "--user", "bob", "--workspace", elsewhere.root).code == 0
    assert bob.adapters.names() == ["v1"]
    assert same_weights(bob.adapters.path(), owner.adapters.path())
    agents = Agent("alice", owner.workspace), Agent("bob", elsewhere), Agent(workspace=elsewhere, adapter="org/alice")
    ours, *theirs = (agent.run("browser.hours", "sim", seed=1).actions for agent in agents)
    assert theirs == [ours, ours]

    run = tipo("run", "--adapter", "org/alice", "--device", "sim", "--seed", 1, "browser.hours", "--json").json
    assert (run[0]["action"], run[-1]["path"]) == (ours[0].model_dump(mode="json"), None)
    assert "one person's adapter" in tipo("pull", "adapter", "org/alice", "--shared").err


def test_a_pushed_dataset_trains_the_same_adapter_replay_included(tipo, hub, owner, tmp_path, tiny_model, monkeypatch):
    monkeypatch.setenv("TIPO_BASE_MODEL", tiny_model)
    tipo(*UPDATE, "--redact", "true")
    tipo("push", "dataset", "org/pairs", "--user", "alice", "--simulator_tasks", "2")
    tipo("push", "adapter", "org/reference", "--shared")

    there = ("--workspace", tmp_path / "elsewhere")
    tipo("user", "add", "bob", *there)
    tipo("pull", "adapter", "org/reference", "--shared", *there)
    assert tipo("user", "update", "bob", "--dataset_name", "org/pairs", *BRIEFLY, *there).code == 0
    bob = get_user(Workspace.open(there[1]), "bob")
    assert same_weights(bob.adapters.path(), owner.adapters.path())
    assert not same_weights(bob.adapters.path(), references(bob.workspace).path())
    assert ("org/pairs",) in [each.repositories for each in Manifest.of(bob.adapters.path()).provenance]


def test_pushed_demonstrations_train_a_reference_that_they_fit(tipo, hub, workspace, tiny_model):
    collect(workspace, draw_tasks(2, "train"))
    model = ("--model_name_or_path", tiny_model)
    tipo("push", "dataset", "org/steps", "--shared", *model)
    train = ("train", "sft", *model, "--dataset_name", "org/steps", "--max_steps", "1", "--lora_layers", "1")
    assert "screenshots of 64 pixels" in tipo(*train, "--image_size", "64").err
    assert tipo(*train).code == 0
    assert len(Manifest.of(references(workspace).path()).templates) == 2


def test_telemetry_is_off_before_any_library_can_send_it():
    code = "import os, tipo_vlm, huggingface_hub.constants as hub\n"
    code += "print(hub.HF_HUB_DISABLE_TELEMETRY, os.environ['ORT_DISABLE_TELEMETRY'])"
    environment = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment, text=True) == "True 1\n"


@pytest.mark.parametrize(
    ("name", "damage"),
    [("adapter_model.safetensors", lambda data: data[:200]), ("adapter_config.json", lambda data: b'{"r": "x"}')],
)
def test_a_damaged_pull_leaves_the_current_adapter(tipo, hub, alice, name, damage):
    tipo(*PUSH)
    files = hub.files("org/agent", "model")
    files[name] = damage(files[name])
    assert f"cannot use org/agent: {name}" in tipo("pull", "adapter", "org/agent", "--user", "alice").err
    assert alice.adapters.names() == ["v1"]


def test_a_push_that_fails_after_training_is_tried_again_alone(tipo, hub, owner):
    train = ("train", "dpo", "--all", *UPDATE[3:], "--redact", "true", "--push_to_hub", "true", "--hub_model_id", "o/a")
    hub.refuses = "create"
    assert (tipo(*train).code, owner.adapters.current_name()) == (1, "v1")
    hub.refuses = None
    assert (tipo(*train).code, owner.adapters.names()) == (0, ["v1"])
    assert set(hub.files("o/a", "model")) == FILES
