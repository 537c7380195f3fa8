import hashlib
import json
import re
from pathlib import Path

import pytest

from tests.hub.stand_in import Repository
from tests.samples import CAPTURES, ROOT, drawn_screen, element, episode_of, private_episode
from tipo_vlm.actions import Finish, Tap, TypeText
from tipo_vlm.hub.parcels import pack_dataset
from tipo_vlm.preferences.card import DatasetCard
from tipo_vlm.preferences.dataset import SPLITS, open_split, rows_to_learn
from tipo_vlm.preferences.redaction import KEYED, UNFOUNDED
from tipo_vlm.preferences.rows import text_of
from tipo_vlm.privacy import Profile
from tipo_vlm.training.recipes import DEFAULT_DPO, DpoRecipe
from tipo_vlm.trajectories import Store
from tipo_vlm.trajectories.origins import Origin
from tipo_vlm.users import add_user
from tipo_vlm.workflows.benchmarks.planting import plant, survivors
from tipo_vlm.workflows.pairs import build_pairs
from tipo_vlm.workflows.share import push_dataset
from tipo_vlm.workspace import TipoError

FONT = Path("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc")
PUSH = ("push", "dataset", "org/pairs", "--user", "alice", "--simulator_tasks", "0", "--json")


@pytest.fixture
def owner(workspace):
    user = add_user(workspace, "alice", "utility-first")
    user.store.add(private_episode())
    return user


def text_in(folder, configs=("default", "padded", "replay")):
    rows = (row for config in configs for split in SPLITS for row in open_split(folder, config, split))
    return json.dumps([{**row, "images": None} for row in rows], ensure_ascii=False)


def test_a_push_is_private_redacted_and_nameless(tipo, hub, owner, tmp_path):
    (result,) = tipo(*PUSH).json
    assert result["private"] is hub.repositories["dataset", "org/pairs"].private is True
    text = text_in(hub.unpacked("org/pairs", tmp_path / "got"))
    assert 'type \\"[phone_1]\\"' in text
    assert "Save [phone_1] for [name_1]." in text
    assert not any(each in text for each in ("0134", "Helen", "alice", '"one"'))
    assert b"alice" not in hub.received
    assert str(tmp_path).encode() not in hub.received
    assert "0134" in next(owner.store.episodes()).task


def test_a_dry_run_sends_nothing_and_shows_the_very_bytes(tipo, hub, owner):
    (dry,) = tipo(*PUSH, "--dry-run").json
    assert hub.requests == []
    laid_out = {path.name: path.read_bytes() for path in Path(dry["path"]).iterdir()}
    tipo(*PUSH)
    assert hub.files("org/pairs") == laid_out
    assert {each["name"]: each["sha256"] for each in dry["files"]} == {
        name: hashlib.sha256(content).hexdigest() for name, content in laid_out.items()
    }


@pytest.mark.parametrize("exists", [True, False])
def test_a_public_repository_is_refused_unless_asked_for(tipo, hub, owner, exists):
    hub.ignores_private = True
    if exists:
        hub.repositories["dataset", "org/pairs"] = Repository(private=False)
    refused = tipo(*PUSH)
    assert (refused.code, "--public" in refused.err) == (2, True)
    assert {path for path, _ in hub.requests} == {"/api/repos/create", "/api/datasets/org/pairs"}
    assert tipo(*PUSH, "--public").json[0]["private"] is False


def test_a_push_replaces_its_own_files_and_nobody_elses(tipo, hub, owner):
    hub.repositories["dataset", "org/pairs"] = Repository(True, {"README.md": b"mine", "data.csv": b"1"})
    assert "not tipo's" in tipo(*PUSH).err
    hub.files("org/pairs").update({"tipo.json": b"{}", "trajectories-train.parquet": b"old"})
    assert tipo(*PUSH).code == 0
    assert "data.csv" in hub.files("org/pairs")
    assert "trajectories-train.parquet" not in hub.files("org/pairs")


def test_a_dataset_that_was_not_redacted_cannot_be_packed(owner, tmp_path):
    raw = build_pairs(owner, DpoRecipe.read(DEFAULT_DPO, {"simulator_tasks": 0}))
    with pytest.raises(TipoError, match="only a redacted dataset"):
        pack_dataset(raw, "org/pairs", tmp_path / "parcel")


def test_training_reads_one_made_up_value_for_each_placeholder(owner):
    folder = build_pairs(owner, DpoRecipe.read(DEFAULT_DPO, {"simulator_tasks": 0, "redact": True}))
    rows = list(rows_to_learn(folder, "replay", "train"))
    (typed,) = {text_of(row["completion"]) for row in rows} - {"finish"}
    phone = json.loads(typed.removeprefix("type "))
    assert (len(re.findall(r"\d", phone)), "0134" in phone) == (10, False)
    assert all(
        re.match(rf"Task: Save {re.escape(phone)} for \w+ \w+\.", text_of(row["prompt"], "user")) for row in rows
    )


def test_a_row_that_would_make_up_a_placeholder_is_dropped(owner):
    page = drawn_screen("Sign up")
    owner.store.add(episode_of((page, TypeText(text="212-555-0177")), (page, Finish()), name="two"))
    folder = build_pairs(owner, DpoRecipe.read(DEFAULT_DPO, {"simulator_tasks": 0, "redact": True}))
    assert DatasetCard.load(folder / "tipo.json").dropped[UNFOUNDED] == 1


def test_a_number_that_was_tapped_on_a_keypad_does_not_leave(owner):
    pad = drawn_screen(*(f"[{digit}]" for digit in "1479"), "[Go]")
    taps = [(pad, Tap.on(element(pad, label))) for label in (*"9417", "Go")]
    owner.store.add(episode_of(*taps, (pad, Finish()), name="two"))
    folder = build_pairs(owner, DpoRecipe.read(DEFAULT_DPO, {"simulator_tasks": 0, "redact": True}))
    assert DatasetCard.load(folder / "tipo.json").dropped[KEYED] == 4
    assert set(re.findall(r'tap \\"(.+?)\\"', text_in(folder))) == {"[digit]", "Go", "Allow", "Deny"}


def test_one_owners_push_does_not_replace_anothers(tipo, hub, owner):
    add_user(owner.workspace, "bob").store.add(private_episode("bob"))
    tipo(*PUSH)
    theirs = dict(hub.files("org/pairs"))
    assert "holds the dataset of alice" in tipo(*("bob" if each == "alice" else each for each in PUSH)).err
    assert hub.files("org/pairs") == theirs


def test_importing_public_data_again_as_personal_says_that_it_is_still_public(tipo, owner, tmp_path):
    (folder := tmp_path / "recording").mkdir()
    (folder / "1.xml").write_text(drawn_screen("Hello").xml)
    (folder / "episode.yaml").write_text("task: Wait\nsteps: [wait]")
    tipo("import", "plain", folder, "--user", "alice", "--public")
    assert "pushed unredacted" in tipo("import", "plain", folder, "--user", "alice", "--collection", "mine").err
    (owner.home / "origins" / "plain.json").unlink()
    assert owner.store.origin("plain").kind == "personal"


def test_public_data_goes_as_it_is_with_its_licence_and_opted_in_data_does_not(
    tipo, hub, workspace, tiny_model, tmp_path
):
    store, origin = Store(workspace), Origin(kind="public", license="cc-by-4.0", credit="The <Open> Lab | 2024")
    store.declare("open", origin)
    store.add(private_episode("shared", "two", "212-555-0177").model_copy(update={"collection": "open"}), origin)
    push = ("push", "dataset", "org/steps", "--shared", "--model_name_or_path", tiny_model)
    assert tipo(*push).code == 0
    assert "license: cc-by-4.0" in hub.files("org/steps")["README.md"].decode()

    store.add(private_episode("shared"))
    assert tipo(*push).code == 0
    text = text_in(hub.unpacked("org/steps", tmp_path / "got"), ["demonstrations"])
    assert ("212-555-0177" in text, "0134" in text) == (True, False)
    card = hub.files("org/steps")["README.md"].decode()
    assert "license: other" in card
    assert r"| no | cc-by-4.0 | The \<Open\> Lab \| 2024 |" in card


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (("pull", "dataset", "org/none", "--user", "alice"), "has no org/none"),
        (("pull", "dataset", "org/other", "--user", "alice"), "tipo did not push it"),
        (("pull", "dataset", "../up", "--user", "alice"), "ORG/NAME"),
        (("push", "dataset", "org/pairs"), "--user NAME or --shared"),
        (("push", "dataset", "org/locked", "--user", "alice", "--simulator_tasks", "0"), "hf auth login"),
    ],
)
def test_a_transfer_that_cannot_be_made_gets_one_line(tipo, hub, owner, command, cause):
    hub.repositories["dataset", "org/other"], hub.refuses = Repository(True, {"a.csv": b""}), "locked/preupload"
    result = tipo(*command)
    assert (result.code, cause in result.err.splitlines()[-1]) == (2, True)


def test_a_pull_takes_only_listed_files_and_refuses_a_part(tipo, hub, owner, tmp_path):
    tipo(*PUSH)
    hub.files("org/pairs")["loader.py"] = b"print()"
    (pulled,) = tipo("pull", "dataset", "org/pairs", "--user", "alice", "--json").json
    assert {path.name for path in Path(pulled["path"]).iterdir()} == set(hub.files("org/pairs")) - {"loader.py"}
    assert not list((tmp_path / "hf").rglob("*.parquet"))
    del hub.files("org/pairs")["replay-train.parquet"]
    assert "replay-train.parquet" in tipo("pull", "dataset", "org/pairs", "--user", "alice").err


def test_an_export_is_redacted_unless_asked(tipo, owner, tmp_path):
    for folder, more in (("safe", ()), ("raw", ("--unredacted",))):
        tipo("export", "ms-swift", "--user", "alice", "--out", tmp_path / folder, "--simulator_tasks", "0", *more)
    assert ["0134" in (tmp_path / each / "train.jsonl").read_text() for each in ("safe", "raw")] == [False, True]


@pytest.mark.skipif(not FONT.exists(), reason="there is no font with Chinese characters; install fonts-wqy-microhei")
def test_planted_identifiers_do_not_reach_the_hub(hub, workspace, tiny_model, tmp_path):
    user = add_user(workspace, "alice", Profile.model_validate({"lambda": 0}))
    cases = plant(user.store, ROOT / "datasets" / "planted" / "test.tsv", FONT, sorted(CAPTURES.glob("screens/*.jpg")))
    recipe = DpoRecipe.read(DEFAULT_DPO, {"simulator_tasks": 4, "model_name_or_path": tiny_model, "image_size": 512})
    assert len(list(survivors(cases, build_pairs(user, recipe)))) >= 495

    push_dataset(user, "org/planted", recipe)
    left = [each.kind for each in survivors(cases, hub.unpacked("org/planted", tmp_path / "got"))]
    assert set(left) <= {"name", "address"}
    assert max(left.count("name"), left.count("address")) <= 0.05 * 110
