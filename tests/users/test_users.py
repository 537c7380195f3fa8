import pytest

from tipo_vlm.privacy import PRESETS
from tipo_vlm.users import add_user, get_user
from tipo_vlm.workspace import TipoError


def test_adding_a_user_twice_keeps_the_first_profile(workspace):
    add_user(workspace, "alice", "privacy-first")
    with pytest.raises(TipoError, match="exists already"):
        add_user(workspace, "alice", "utility-first")
    assert get_user(workspace, "alice").profile == PRESETS["privacy-first"]


def test_no_user_can_be_the_shared_owner(workspace):
    with pytest.raises(TipoError, match="reserved"):
        add_user(workspace, "shared")
    with pytest.raises(TipoError, match="unknown user"):
        get_user(workspace, "shared")


def test_a_version_that_fails_to_save_leaves_the_current_one(workspace):
    adapters = add_user(workspace, "alice").adapters
    adapters.promote(adapters.add(lambda folder: (folder / "weights").write_text("one")).name)
    with pytest.raises(FileNotFoundError):
        adapters.add(lambda folder: (folder / "missing" / "weights").write_text("two"))
    assert adapters.names() == ["v1"]
    assert (adapters.path() / "weights").read_text() == "one"
