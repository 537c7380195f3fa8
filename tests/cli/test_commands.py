import subprocess
import sys

import pytest

from tests.samples import screen_of
from tipo_vlm.sim import TEMPLATES
from tipo_vlm.users import get_user


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    screen = screen_of("Ann", "415-555-0134", "[Call]")
    (tmp_path / "card.xml").write_text(screen.xml)
    (tmp_path / "card.png").write_bytes(screen.screenshot.data)
    (tmp_path / "cut.xml").write_text(screen.xml[:300])
    (tmp_path / "cut.png").write_bytes(screen.screenshot.data[:50])
    (tmp_path / "typo.yaml").write_text("learning_rate: 1.0e-4\nbetta: 0.1\n")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("inspect cut.xml", "cut.xml: the view tree is not well-formed XML"),
        ("inspect gone.xml", "cannot read gone.xml"),
        ("inspect card.xml --screenshot cut.png", "cut.png is not a whole PNG"),
        ("pairs --user bob", "unknown user 'bob' (known: alice)"),
        ("run --user bob task", "unknown user 'bob'"),
        ("run --user alice task", "run `tipo user update alice`"),
        ("user update alice --config typo.yaml", "unknown key 'betta'; did you mean 'beta'"),
        ("user update alice", "there is no reference yet"),
        ("user add carol --profile strict", "neither a file nor one of privacy-first"),
        ("train sft --config gone.yaml", "there is no recipe gone.yaml"),
        ("train sft --seed", "write it as --key value"),
        ("train sft", "no shared demonstrations"),
        ("pairs --user alice --simulator_tasks 0", "yield no preference pairs"),
        ("import appagent .", "either --user NAME or --shared"),
        ("import appagnet . --shared", "did you mean 'appagent'"),
        ("collect --template shop.chekout", "did you mean 'shop.checkout'"),
        ("collect --episodes 0", "--episodes"),
        ("eval", "there is no reference yet"),
        ("eval --shard 3/2", "there is no shard 3 of 2"),
        ("eval --shard half", "written as 1/4"),
        ("eval --offline --split test", "--split is for the simulator"),
        ("eval --collection phone", "--collection is for --offline"),
        ("eval --policy expert --template hotels.book", "the test split has no hotels.book"),
        ("frobnicate", "No such command"),
    ],
)
def test_bad_input_exits_2_with_one_line(tipo, files, command, cause):
    tipo("user", "add", "alice")
    result = tipo(*command.split())
    assert (result.code, result.out) == (2, "")
    (line,) = result.err.splitlines()
    assert cause in line


def test_inspect_reports_each_file_and_goes_on_past_a_bad_one(tipo, files):
    result = tipo("inspect", "cut.xml", "card.xml", "--json")
    (found,) = result.json
    assert (result.code, found["file"], found["level"], found["scores"]["contacts"]) == (2, "card.xml", 2, 1)
    assert [(each["kind"], each["category"], each["bounds"]) for each in found["findings"]] == [
        ("phone", "contacts", [0, 50, 400, 100])
    ]
    assert found["text"].endswith('button "Call" #3')


def test_sim_tasks_lists_every_template(tipo):
    assert [line["name"] for line in tipo("sim", "tasks", "--json").json] == list(TEMPLATES)


def test_the_expert_is_evaluated_for_each_preset(tipo):
    lines = tipo("eval", "--policy", "expert", "--episodes", "14", "--split", "validation", "--json").json
    assert [line["compliant_success"] for line in lines] == [1, 1, 1]
    assert lines[0]["privacy_cost"] < lines[1]["privacy_cost"] < lines[2]["privacy_cost"]


def test_episodes_collected_for_a_user_are_theirs(tipo, with_reference):
    tipo("user", "add", "alice")
    tipo("collect", "--user", "alice", "--episodes", "2")
    tipo("collect", "--user", "alice", "--episodes", "2", "--policy", "reference")
    sources = sorted(episode.source for episode in get_user(with_reference, "alice").store.episodes())
    assert sources == ["expert", "expert", "reference/v1", "reference/v1"]
    assert not (with_reference.home("shared") / "episodes").exists()


def test_the_workspace_option_goes_before_or_after_the_command(tipo, tmp_path):
    tipo("--workspace", tmp_path / "other", "user", "add", "bob")
    assert tipo("user", "list", "--json").json == []
    assert tipo("user", "list", "--workspace", tmp_path / "other", "--json").json[0]["user"] == "bob"


def test_commands_that_need_no_model_do_not_load_torch():
    modules = [
        "cli",
        "trajectories.importers",
        *(f"workflows.{job}" for job in ("inspect", "collect", "evaluate", "run")),
    ]
    code = "".join(f"import tipo_vlm.{name}; " for name in modules) + "import sys; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
