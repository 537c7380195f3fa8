import pytest
from datasets import load_dataset

from tests.hub.test_adapters import BRIEFLY
from tests.samples import give_adapter, private_episode
from tipo_vlm.sim import draw_tasks
from tipo_vlm.trajectories import Store
from tipo_vlm.users import add_user
from tipo_vlm.workflows.collect import collect
from tipo_vlm.workflows.stages import Stages
from tipo_vlm.workspace import Workspace, lock


def contents(*folders):
    return {path: path.read_bytes() for folder in folders for path in folder.rglob("*") if path.is_file()}


def test_nothing_of_a_forgotten_user_is_left_and_the_rest_is_listed(tipo, hub, with_reference, tmp_path):
    workspace, caches = with_reference, tmp_path / "hf"
    user, bob = add_user(workspace, "zelda", "privacy-first"), give_adapter(workspace, "bob")
    bob.store.add(private_episode("bob", phone="212-555-0177"))
    carol, before = add_user(workspace, "carol"), contents(bob.home, workspace.home("shared"))
    user.store.add(private_episode("zelda"))
    tipo("user", "update", "zelda", "--simulator_tasks", "0", *BRIEFLY)
    tipo("push", "dataset", "org/pairs", "--user", "zelda", "--simulator_tasks", "0")
    tipo("push", "adapter", "org/agent", "--user", "zelda", "--allow-unredacted")
    tipo("user", "update", "carol", "--dataset_name", "org/pairs", *BRIEFLY)
    tipo("run", "--adapter", "org/agent", "--device", "sim", "browser.hours")
    tipo("eval", "--user", "zelda", "--policy", "expert", "--episodes", "1")
    load_dataset(str(next(user.home.glob("pairs/zelda-*"))))
    stages = Stages(workspace, workspace.root / "quickstart" / "key")
    Store(Workspace(stages.folder), "zelda").add(private_episode("zelda"))
    stages.run("dpo zelda", user.adapters.path)
    theirs = set(contents(user.home, caches).values()) - set(before.values()) - {b""}
    theirs -= set(contents(carol.adapters.folder).values())
    assert list(caches.rglob("*.arrow"))

    held = contents(workspace.root, caches)
    (dry,) = tipo("user", "forget", "zelda", "--dry-run", "--json").json
    assert contents(workspace.root, caches) == held
    (result,) = tipo("user", "forget", "zelda", "--json").json
    assert result == {**dry, "dry_run": False}
    assert [each["repository"] for each in result["pushed"]] == ["org/pairs", "org/agent"]
    assert result["trained"] == [str(carol.adapters.path())]

    left = contents(workspace.root, caches)
    assert [path for path in tmp_path.rglob("*") if "zelda" in path.name] == []
    assert [path for path, content in left.items() if b"zelda" in content or b"555-0134" in content] == []
    assert [path for path, content in left.items() if content in theirs and path.name != "profile.yaml"] == []
    assert not [*workspace.root.glob("**/pulled/*/org--*/"), *carol.home.glob("cache")]
    assert before.items() <= left.items()


def test_a_running_job_stops_a_user_from_being_forgotten(tipo, workspace):
    user = add_user(workspace, "alice")
    with lock(user.home / "runs" / "key"):
        assert "nothing was removed" in tipo("user", "forget", "alice").err
    assert tipo("user", "forget", "alice").code == 0
    assert not user.home.exists()


@pytest.mark.parametrize("name", ["shared", "..", "nobody", ""])
def test_only_a_user_can_be_forgotten(tipo, with_reference, name):
    held = contents(with_reference.root)
    assert tipo("user", "forget", name).code == 2
    assert contents(with_reference.root) == held


def test_a_user_is_not_forgotten_under_a_collection(tipo, workspace, monkeypatch):
    user, tried, store = add_user(workspace, "alice"), [], Store.add
    monkeypatch.setattr(
        Store, "add", lambda *given: (tried.append(tipo("user", "forget", "alice").code), store(*given))
    )
    collect(workspace, draw_tasks(1, "train"), user=user)
    assert (tried, user.store.count()) == ([2], 1)


def test_a_link_is_not_followed_and_a_damaged_record_is_no_obstacle(tipo, workspace, tmp_path):
    user, disk = add_user(workspace, "alice"), tmp_path / "disk"
    disk.mkdir()
    (disk / "thesis.txt").write_text("mine")
    (user.home / "cache").symlink_to(disk)
    (user.home / "pushed.json").write_text("{")
    said = tipo("user", "forget", "alice").out
    assert (f"clear {disk} yourself" in said, "cannot be listed" in said) == (True, True)
    assert ((disk / "thesis.txt").exists(), user.home.exists()) == (True, False)
