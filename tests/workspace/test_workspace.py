import stat

import pytest

from tipo_vlm.workspace import Record, TipoError, Workspace, read_yaml, staged_folder


class Note(Record):
    text: str


def test_a_new_workspace_is_private_and_hidden_from_git(workspace):
    assert stat.S_IMODE(workspace.root.stat().st_mode) == 0o700
    assert (workspace.root / ".gitignore").read_text() == "*\n"


def test_a_project_folder_is_not_taken_over(tmp_path):
    (tmp_path / "report").mkdir()
    (tmp_path / "thesis.tex").write_text("years of work")
    with pytest.raises(TipoError, match="not a workspace"):
        Workspace.open(tmp_path)
    assert not (tmp_path / ".gitignore").exists()


@pytest.mark.parametrize("name", ["../bob", "a/b", "", ".", "Alice", "bob\n", "x" * 65])
def test_a_name_cannot_reach_another_folder(workspace, name):
    with pytest.raises(TipoError, match="cannot name a user"):
        workspace.home(name)


def test_a_record_of_a_newer_format_is_refused_by_name(tmp_path):
    path = tmp_path / "note.json"
    Note(text="你好").save(path)
    assert Note.load(path).text == "你好"
    path.write_text('{"format": 2, "text": "x"}')
    with pytest.raises(TipoError, match=r"note\.json has format 2"):
        Note.load(path)


def test_a_folder_that_fails_to_fill_leaves_the_old_one(tmp_path):
    with staged_folder(tmp_path / "report") as draft:
        (draft / "page").write_text("old")
    with pytest.raises(OSError, match="disk full"), staged_folder(tmp_path / "report") as draft:
        (draft / "page").write_text("new")
        raise OSError("disk full")
    assert (tmp_path / "report" / "page").read_text() == "old"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"a: 1\na: 2\n", "set twice"),
        (b"a: &x [1]\nb: *x\n", "aliases"),
        (b"a: " + b"[" * 5000, "not valid YAML"),
        (b"a:1", "space after each colon"),
        ("a: 1".encode("utf-16"), "save it as UTF-8"),
        (b"#" * (2 << 20), "over the limit"),
    ],
    ids=["repeated", "alias", "deep", "no-space", "utf-16", "large"],
)
def test_bad_yaml_names_its_cause(tmp_path, content, cause):
    (tmp_path / "file.yaml").write_bytes(content)
    with pytest.raises(TipoError, match=cause):
        read_yaml(tmp_path / "file.yaml")


def test_yaml_saved_on_windows_reads_the_same(tmp_path):
    (tmp_path / "file.yaml").write_bytes(b"\xef\xbb\xbfa: 1\r\nb: two\r\n")
    assert read_yaml(tmp_path / "file.yaml") == {"a": 1, "b": "two"}
