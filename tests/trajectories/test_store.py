import shutil
import signal
import subprocess
import sys
import time

import pytest

from tests.samples import element, episode_of, screen_of
from tipo_vlm.actions import Finish, Tap, TypeText
from tipo_vlm.trajectories import Store
from tipo_vlm.workspace import TipoError

CARD = screen_of("Ann", "[415-555-0134]")


def test_an_episode_comes_back_whole_and_its_screens_are_stored_once(workspace):
    episode = episode_of((CARD, TypeText(text="你好\n")), (CARD, Finish(answer="ok")))
    store = Store(workspace, "alice")
    assert store.add(episode)
    assert not store.add(episode)
    (loaded,) = store.episodes()
    assert (loaded.actions, loaded.verdict, loaded.steps[0].context) == (
        episode.actions,
        episode.verdict,
        episode.steps[0].context,
    )
    assert (loaded.steps[1].screen.xml, loaded.steps[1].screen.screenshot.data) == (CARD.xml, CARD.screenshot.data)
    assert len(list((workspace.home("alice") / "screens").iterdir())) == 2


def test_a_store_takes_and_gives_only_its_owners_episodes(workspace):
    episode = episode_of((CARD, Finish()))
    with pytest.raises(TipoError, match="cannot go into"):
        Store(workspace).add(episode)
    Store(workspace, "alice").add(episode)
    assert list(Store(workspace, "bob").episodes()) == list(Store(workspace).episodes()) == []
    shutil.copytree(workspace.home("alice"), workspace.home("shared"))
    with pytest.raises(TipoError, match="belongs to 'alice'"):
        list(Store(workspace).episodes())


def test_a_recordings_exposures_are_estimated_from_its_screens():
    ask = screen_of("Allow Maps to access your location?", "[Allow]", "[Deny]")
    steps = [
        (ask, Tap.on(element(ask, "Allow"))),
        (CARD, Tap.on(element(CARD, "415-555-0134"))),
        (CARD, Finish(answer="It is ann@example.org")),
    ]
    found = [(each.kind, each.step) for each in episode_of(*steps).verdict.exposures]
    assert found == [("granted", 0), ("entered", 1), ("kept", 1), ("touched", 1), ("kept", 2), ("disclosed", 2)]
    assert episode_of(steps[0], task="Find a cafe near me").verdict.exposures == ()


def test_a_killed_collection_loses_no_finished_episode_and_resumes(workspace, tipo):
    arguments = ["collect", "--episodes", "120", "--workspace", str(workspace.root)]
    store = Store(workspace)
    with subprocess.Popen([sys.executable, "-m", "tipo_vlm", *arguments], stderr=subprocess.DEVNULL) as process:
        while (finished := store.count()) < 5 and process.poll() is None:
            time.sleep(0.01)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    survivors = list(store.episodes())
    assert finished <= len(survivors) < 120
    assert all(step.screen.screenshot.image().width for episode in survivors for step in episode.steps)
    (again,) = tipo(*arguments, "--json").json
    assert (again["already_stored"], store.count()) == (len(survivors), 120)
