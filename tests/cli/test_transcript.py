"""The commands, in the order in which someone with recordings of their own types them."""

import json
import subprocess
import sys
from pathlib import Path

from tests.samples import CAPTURES, ROOT, element, episode_of, needs_captures, screen_of
from tipo_vlm.actions import Finish, Tap
from tipo_vlm.models.vlm import Vlm
from tipo_vlm.preferences.dataset import load_split
from tipo_vlm.users import get_user

RECORDINGS = CAPTURES / "trajectories"


def manifest(line):
    return json.loads((Path(line["path"]) / "tipo.json").read_text())


@needs_captures
def test_from_import_through_update_to_run(tipo, tiny_model, workspace):
    assert tipo("import", "appagent", RECORDINGS / "appagent", "--shared", "--json").json[0]["episodes"] == 8
    (reference,) = tipo("train", "sft", "--model_name_or_path", tiny_model, "--json").json
    assert (reference["rows"], manifest(reference)["collections"]) == (56, ["shared/appagent"])

    assert tipo("user", "add", "alice", "--profile", "privacy-first").code == 0
    assert tipo("import", "droidbot", RECORDINGS / "droidbot", "--user", "alice", "--json").json[0]["steps"] == 31
    (pairs,) = tipo("pairs", "--user", "alice", "--simulator_tasks", "4", "--json").json
    assert pairs["sources"]["rule"] == 2
    assert list(load_split(Path(pairs["path"]))["source"]).count("rule") == 2

    (adapter,) = tipo("user", "update", "alice", "--simulator_tasks=4", "--json").json
    assert (manifest(adapter)["reference"], manifest(adapter)["collections"]) == (
        "v1",
        ["alice/droidbot", "simulator/top-up"],
    )

    # A model of random weights replies with noise, which must not pass for a finished task.
    run = tipo("run", "--user", "alice", "--device", "sim", "Where does Ann Lee work?", "--json")
    assert (run.code, run.json[-1]["outcome"], run.json[-1]["success"]) == (1, "invalid", False)
    (listed,) = tipo("user", "list", "--json").json
    assert (listed["episodes"], listed["adapter"]) == (2, "v1")
    evaluated = tipo("eval", "--episodes", "2", "--json").json
    assert [(line["policy"], line["episodes"]) for line in evaluated] == [("reference", 2), ("alice", 2)]


def test_one_users_episodes_never_reach_the_reference_or_another_user(tipo, tiny_model, workspace, monkeypatch):
    for name in ("alice", "bob"):
        tipo("user", "add", name, "--profile", "privacy-first")
    ask = screen_of("Allow Zebrafinch to access your location?", "[Allow]", "[Deny]")
    episode = episode_of((ask, Tap.on(element(ask, "Allow"))), (screen_of("Zebrafinch"), Finish()))
    get_user(workspace, "alice").store.add(episode)
    tipo("collect", "--episodes", "3")

    shown, rows = [], Vlm.rows
    monkeypatch.setattr(Vlm, "rows", lambda vlm, prompt, said: shown.append(prompt.text) or rows(vlm, prompt, said))

    def shows_alices_screen(*command):
        shown.clear()
        assert tipo(*command).code == 0
        assert shown
        return "Zebrafinch" in "".join(shown)

    def files_of_others():
        return {path for owner in ("shared", "bob") for path in workspace.home(owner).rglob("*")}

    assert not shows_alices_screen("train", "sft", "--model_name_or_path", tiny_model)
    before = files_of_others()
    assert shows_alices_screen("user", "update", "alice", "--simulator_tasks", "0")
    assert files_of_others() == before
    own_cache = set(workspace.home("alice").glob("cache/*/*"))
    assert shows_alices_screen("user", "update", "alice", "--simulator_tasks", "2")
    assert set(workspace.home("alice").glob("cache/*/*")) == own_cache != set()
    assert not {path.name for path in own_cache} & {path.name for path in files_of_others()}
    assert not shows_alices_screen("user", "update", "bob", "--simulator_tasks", "2")
    assert not shows_alices_screen("train", "sft", "--model_name_or_path", tiny_model)


def test_the_scripts_train_under_accelerate_launch(tipo, tiny_model):
    def launch(stage, *arguments):
        hardware = ["--config_file", "recipes/accelerate_configs/cpu.yaml"]
        job = [f"scripts/{stage}.py", f"--config=recipes/smolvlm-256m/{stage}.yaml", "--json", *arguments]
        command = [sys.executable, "-m", "accelerate.commands.launch", *hardware, *job]
        return json.loads(subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout)

    tipo("collect", "--episodes", "2")
    tipo("user", "add", "alice")
    assert launch("sft", "--model_name_or_path", tiny_model)["version"] == "v1"
    assert manifest(launch("dpo", "--user", "alice", "--simulator_tasks", "2"))["owner"] == "alice"
