import subprocess
import sys
import time

import psutil
import pytest
from joblib import cpu_count

from tests.samples import episode_of
from tests.trajectories.recordings import ASK, PNG, control_line, write, write_plain
from tipo_vlm.actions import Finish
from tipo_vlm.privacy import Context
from tipo_vlm.privacy.ocr import Ocr
from tipo_vlm.privacy.watchlist import NO_WATCHLIST
from tipo_vlm.trajectories.importers import import_recordings, intake
from tipo_vlm.trajectories.origins import Origin
from tipo_vlm.users import add_user
from tipo_vlm.workspace import TipoError

PUBLIC = Origin(kind="public", license="mit", credit="Ann")


@pytest.fixture
def recording(tmp_path):
    return write_plain(tmp_path / "in", "task: Go\nsteps: [finish]")


@pytest.fixture
def parsed(monkeypatch):
    """The watchlist and the reader of each screen whose context is parsed."""
    calls = []
    monkeypatch.setattr(intake, "parse_context", lambda screen, *rest: calls.append(rest) or Context())
    return calls


def test_contexts_use_the_owners_profile_and_ocr_cache_unless_ocr_is_off(tipo, workspace, recording, parsed, tmp_path):
    alice = add_user(workspace, "alice", write(tmp_path / "profile.yaml", "lambda: 1\nkeywords: [Maps]"))
    import_recordings(alice.store, "plain", recording)
    tipo("import", "plain", recording, "--shared", "--no-ocr")
    (watchlist, ocr), shared = parsed
    assert (watchlist, ocr._folder) == (alice.profile, Ocr.of(alice.home)._folder)
    assert shared == (NO_WATCHLIST, None)


def test_a_rerun_parses_no_context(take, recording, parsed):
    assert [take("plain", recording).already_stored for _ in range(2)] == [0, 1]
    assert len(parsed) == 1


def test_data_is_personal_unless_it_is_declared_public(tipo, store, recording):
    assert tipo("import", "plain", recording, "--shared", "--license", "mit").code == 0
    assert store.origin("plain") == Origin(license="mit")
    refused = tipo("import", "plain", recording, "--shared", "--public")
    assert (refused.code, "holds personal data" in refused.err) == (2, True)


def test_a_public_collection_takes_nothing_else(tipo, store, recording):
    options = ["--shared", "--collection", "tests"]
    assert tipo("import", "plain", recording, *options, "--public", "--license", "MIT", "--credit", "Ann").code == 0
    assert tipo("import", "plain", recording, *options).code == 2
    assert "holds public data" in tipo("collect", "--episodes", "1", "--collection", "tests").err
    with pytest.raises(TipoError, match="another --collection"):
        store.add(episode_of((ASK, Finish()), owner="shared"))
    assert (store.count(), store.origin("tests")) == (1, PUBLIC)


def test_the_collection_of_phone_runs_cannot_be_public(take, recording):
    with pytest.raises(TipoError, match="for runs on phones"):
        take("plain", recording, "runs", origin=PUBLIC)


def test_an_import_that_added_nothing_does_not_make_later_episodes_public(take, store, tmp_path):
    assert take("plain", write(tmp_path / "in" / "episode.yaml", "task: Go"), "tests", origin=PUBLIC).episodes == 0
    assert store.add(episode_of((ASK, Finish()), owner="shared"))
    assert store.origin("tests") == Origin()


@pytest.mark.skipif(cpu_count() < 2, reason="there is one core")
def test_a_killed_import_takes_its_workers_along_resumes_and_counts_twins_once(workspace, store, tmp_path, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")  # `make test` sets 1, under which an import has no workers.
    write(tmp_path / "in" / "0.png", PNG)
    path = write(tmp_path / "in" / "a.jsonl", "".join(control_line(f"Task {number // 2}") for number in range(160)))
    eager = "from tipo_vlm.trajectories.importers import pool; pool.WORTH_SECONDS = 0"
    command = [sys.executable, "-c", f"{eager}; from tipo_vlm.cli import main; main()", "--workspace", workspace.root]
    command += ["import", "androidcontrol", path, "--shared", "--no-ocr"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while store.count() < 5 and process.poll() is None:
            time.sleep(0.01)
        workers = psutil.Process(process.pid).children()
        process.kill()
    deadline = time.monotonic() + 20
    while any(map(running, workers)):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    survivors = len(list(store.episodes()))
    assert len(workers) >= 2 and 5 <= survivors < 80
    again = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert again.startswith(f"{80 - survivors} episodes") and f"; {80 + survivors} stored before" in again


def running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
