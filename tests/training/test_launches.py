"""Whole runs: on several processes, and killed."""

import os
import shutil
import socket
import subprocess
import sys
import time

import pytest
import torch

from tests.samples import ROOT, episode_of, screen_of, weights_of
from tipo_vlm.actions import Finish
from tipo_vlm.trajectories import Store
from tipo_vlm.users import get_user, references
from tipo_vlm.workspace import Workspace

EXACT = ["--dtype", "float32", "--learning_rate", "1e-3", "--num_train_epochs", "2"]
OUT_OF_MEMORY_ON_ONE_PROCESS = """
import sys, torch
from tipo_vlm.cli import main
from tipo_vlm.training.sft import TipoSFTTrainer

def summed_loss(self, batch, usual=TipoSFTTrainer.summed_loss):
    if (self.args.process_index, self.state.global_step) == (1, 3):
        raise torch.OutOfMemoryError
    return usual(self, batch)

TipoSFTTrainer.summed_loss = summed_loss
main(["train", "sft", *sys.argv[1:]])
"""


def launch(hardware, *arguments):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = ["--config_file", f"recipes/accelerate_configs/{hardware}.yaml", "--main_process_port", port]
    command = [sys.executable, "-m", "accelerate.commands.launch", *options, *arguments]
    environment = {**os.environ, "CUDA_VISIBLE_DEVICES": "", "OMP_NUM_THREADS": "1", "GLOO_SOCKET_IFNAME": "lo"}
    return subprocess.run(
        list(map(str, command)), cwd=ROOT, env=environment, capture_output=True, text=True, timeout=300
    )


def assert_same_training(first, second, start=None):
    """Adam turns rounding in a gradient near zero into a whole step, so the runs are compared by how far they moved."""

    def flat(path):
        return torch.cat([each.flatten() for name, each in weights_of(path).items() if start or "lora_B" in name])

    first, second, origin = flat(first), flat(second), flat(start) if start else 0
    assert (first - second).norm() < 1e-3 * (first - origin).norm()


@pytest.mark.parametrize("hardware", ["ddp", "fsdp"])
def test_two_processes_give_the_weights_of_one(tipo, workspace, stand_ins, hardware):
    """With accumulation, a last batch that leaves a process idle, rows with no pair, and a user whose data is bad."""
    model = ["--model_name_or_path", stand_ins["qwen3-vl"], "--lora_layers", 2]
    alone = ["--per_device_train_batch_size", 4]
    together = ["--per_device_train_batch_size", 1, "--gradient_accumulation_steps", 2, "--save_steps", 2]
    together += ["--gradient_checkpointing", "true", "--longest_batch_first", "true"]
    tipo("collect", "--episodes", 2)
    Store(workspace).add(episode_of((screen_of("[Go]"), Finish()), owner="shared"))
    assert tipo("train", "sft", *EXACT, *model, *alone, "--json").json[0]["rows"] % 2

    for name, profile in (("alice", "privacy-first"), ("bad", "balanced"), ("carol", "utility-first")):
        tipo("user", "add", name, "--profile", profile)
    get_user(workspace, "bad").profile_path.write_text("lambda: [")
    dpo = [*EXACT, "--simulator_tasks", 4, "--all", "--again", "--eval_steps", 100]
    assert tipo("train", "dpo", *dpo, *alone).code == 1
    shutil.rmtree(workspace.home("shared") / "cache")
    result = launch(hardware, "scripts/dpo.py", *dpo, *together)
    assert result.stdout.count("v2 is now current") == 2, result.stderr
    assert result.stderr.count("tipo: bad:") == 1
    assert ("sharded" in result.stderr) == (hardware == "fsdp")
    for name in ("alice", "carol"):
        versions = get_user(workspace, name).adapters
        assert_same_training(versions.path("v1"), versions.path("v2"), references(workspace).path())


def test_a_process_that_fails_stops_the_launch_which_resumes_inside_a_later_epoch(tipo, workspace, stand_ins, tmp_path):
    tipo("collect", "--episodes", 2)
    recipe = [*EXACT, "--model_name_or_path", stand_ins["qwen3-vl"], "--save_steps", 3]
    assert 4 < tipo("train", "sft", *recipe, "--json").json[0]["rows"] < 8  # So step 3 is halfway through epoch 2.
    shutil.rmtree(workspace.home("shared") / "cache")
    recipe += ["--per_device_train_batch_size", 1, "--gradient_accumulation_steps", 2]
    (script := tmp_path / "failing.py").write_text(OUT_OF_MEMORY_ON_ONE_PROCESS)

    failed = launch("ddp", "--mixed_precision", "bf16", script, *recipe)
    assert failed.returncode and "process 1 stops the launch: the GPU's memory is too small" in failed.stderr
    assert "resuming at step 3" in launch("ddp", "scripts/sft.py", *recipe).stderr
    assert_same_training(references(workspace).path("v1"), references(workspace).path("v2"))


@pytest.mark.parametrize("stage", ["sft", "dpo"])
def test_a_run_that_is_killed_resumes_to_the_same_weights(tipo, with_reference, tiny_model, tmp_path, stage):
    tipo("user", "add", "alice")
    tipo("collect", "--episodes", 6)
    own = ["--user", "alice", "--simulator_tasks", 5] if stage == "dpo" else ["--model_name_or_path", tiny_model]
    command = ["train", stage, *own, *EXACT, "--max_steps", 40, "--per_device_train_batch_size", 2, "--save_steps", 11]
    other = Workspace(shutil.copytree(with_reference.root, tmp_path / "other"))
    whole = tipo(*command, "--workspace", other.root, "--json").json[0]

    home = with_reference.home("alice" if stage == "dpo" else "shared")
    with subprocess.Popen([sys.executable, "-m", "tipo_vlm", *map(str, command)], stderr=subprocess.DEVNULL) as process:
        while not list(home.glob("runs/*/checkpoint")) and process.poll() is None:
            time.sleep(0.005)
        process.kill()
    resumed = tipo(*command, "--json")
    assert "resuming at step" in resumed.err
    torch.testing.assert_close(weights_of(resumed.json[0]["path"]), weights_of(whole["path"]), atol=1e-6, rtol=0)
    assert not list(with_reference.root.rglob("runs/[!.]*"))
    assert list(with_reference.root.rglob("logs/*/events.out.tfevents.*"))


def test_a_checkpoint_is_not_used_for_other_data_and_a_damaged_one_is_named(tipo, workspace, tiny_model, monkeypatch):
    tipo("collect", "--episodes", 2)
    command = ["train", "sft", "--model_name_or_path", tiny_model, "--max_steps", 3, "--save_steps", 2]
    with monkeypatch.context() as patched:
        patched.setattr("tipo_vlm.workflows.train.save_adapter", lambda *_: open("/"))  # noqa: PTH123, SIM115
        assert tipo(*command).code == 2
    for name in ("optimizer.pt", "scheduler.pt", "trainer_state.json"):
        path = next(workspace.root.rglob(f"checkpoint/{name}"))
        whole = path.read_bytes()
        path.write_bytes(b"")
        assert "is damaged; delete it" in tipo(*command).err
        path.write_bytes(whole)
    tipo("collect", "--episodes", 3)
    assert Store(workspace).count() > 2
    result = tipo(*command)
    assert (result.code, "resuming" in result.err) == (0, False)
