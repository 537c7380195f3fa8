import json

import pytest

from tests.samples import CAPTURES, needs_captures, screen_of
from tipo_vlm.actions import Finish, OpenApp, PressKey, Swipe, Touch, TypeText
from tipo_vlm.models.prompt import Rendering
from tipo_vlm.screen import compact_text
from tipo_vlm.trajectories import Store
from tipo_vlm.trajectories.importers import import_recordings
from tipo_vlm.workspace import TipoError


def write_demonstration(folder, lines, newline="\n"):
    screen = screen_of("Notes", "[New]", "[Open]")
    for name in ("xml", "raw_screenshots"):
        (folder / name).mkdir(parents=True)
    for number in range(1, len(lines) + 1):
        (folder / "xml" / f"demo_{number}.xml").write_text(screen.xml)
        (folder / "raw_screenshots" / f"demo_{number}.png").write_bytes(screen.screenshot.data)
    (folder / "task_desc.txt").write_text("Write a note\n", encoding="utf-8-sig")
    (folder / "record.txt").write_bytes(newline.join([*lines, ""]).encode())
    return folder


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_demonstration_imports_with_every_kind_of_action(workspace, tmp_path, newline):
    lines = ["tap(2):::id", 'text(1:sep:"a "b":::c"):::id', "swipe(1:sep:up):::id", "enter", "stop"]
    import_recordings(Store(workspace), "appagent", write_demonstration(tmp_path / "renamed", lines, newline))
    (episode,) = Store(workspace).episodes()
    assert episode.task == "Write a note"
    assert episode.actions[0].target.label == "Open"
    assert episode.actions[1:] == (
        TypeText(text='a "b":::c'),
        Swipe(direction="up", x=200, y=75),
        PressKey(key="enter"),
        Finish(),
    )


def test_each_bad_step_is_skipped_with_its_reason_and_the_rest_import(workspace, tmp_path):
    folder = write_demonstration(tmp_path / "demo", ["tap(1)", "tap(1)", "tap(9)", "grid()", "stop"])
    (folder / "xml" / "demo_1.xml").write_text("<hierarchy><node")
    (folder / "raw_screenshots" / "demo_2.png").write_text("not an image")
    result = import_recordings(Store(workspace), "appagent", folder)
    causes = ["not well-formed", "not a whole PNG", "views 1 to 2", "not an AppAgent action"]
    assert [cause in skipped.reason for cause, skipped in zip(causes, result.skipped, strict=True)] == [True] * 4
    assert (result.episodes, result.steps) == (1, 1)


def test_a_folder_without_recordings_says_what_was_expected(workspace, tmp_path):
    with pytest.raises(TipoError, match=r"expected a folder with states/"):
        import_recordings(Store(workspace), "droidbot", tmp_path)


def test_droidbot_events_become_actions_even_if_views_form_a_loop(workspace, tmp_path):
    views = [
        {"temp_id": 0, "parent": -1, "bounds": [[0, 0], [100, 200]]},
        {"temp_id": 1, "parent": 0, "bounds": [[0, 0], [100, 20]], "text": "Go", "clickable": True},
        {"temp_id": 2, "parent": 2, "bounds": [[0, 0], [9, 9]]},
    ]
    events = [
        {"event_type": "touch", "x": None, "y": None, "view": views[1]},
        {"event_type": "scroll", "direction": "DOWN", "view": views[0]},
        {"event_type": "intent", "intent": "am start org.example/.Main"},
        {"event_type": "kill_app"},
    ]
    for name in ("states", "events"):
        (tmp_path / name).mkdir()
    (tmp_path / "states" / "state_1.json").write_text(json.dumps({"state_str": "s", "views": views}))
    for number, event in enumerate(events):
        (tmp_path / "events" / f"event_{number}.json").write_text(json.dumps({"start_state": "s", "event": event}))
    result = import_recordings(Store(workspace), "droidbot", tmp_path)
    (episode,) = Store(workspace).episodes()
    assert episode.actions[0].target.label == "Go"
    assert episode.actions[1:] == (Swipe(direction="up", x=50, y=100), OpenApp(app="org.example"))
    assert "kill_app" in result.skipped[0].reason
    assert not episode.exemplary


@needs_captures
def test_the_real_appagent_episodes_import_once_and_every_tap_target_survives(workspace):
    store, folder = Store(workspace), CAPTURES / "trajectories" / "appagent"
    first, again = (import_recordings(store, "appagent", folder, ocr=False) for _ in range(2))
    assert (first.episodes, first.steps, len(first.skipped)) == (8, 57, 6)
    assert (again.episodes, again.already_stored) == (0, 8)
    taps = [step for episode in store.episodes() for step in episode.steps if isinstance(step.action, Touch)]
    assert len(taps) == 38
    for step in taps:
        spelt = Rendering().spell(step.action, step.screen)
        assert "#" in spelt
        assert spelt.removeprefix("tap") in compact_text(step.screen)
        assert Rendering().parse(spelt, step.screen).target.bounds.contains(step.action.x, step.action.y)


def test_a_typed_password_is_not_stored(workspace, tmp_path):
    folder = write_demonstration(tmp_path / "demo", ['text(1:sep:"hunter2"):::id', "stop"])
    field = '<hierarchy><node class="EditText" password="true" focused="true" bounds="[0,0][99,99]"/></hierarchy>'
    (folder / "xml" / "demo_1.xml").write_text(field)
    import_recordings(Store(workspace), "appagent", folder)
    assert not any(b"hunter2" in path.read_bytes() for path in workspace.root.rglob("*.*") if path.is_file())
    assert [step.teachable for episode in Store(workspace).episodes() for step in episode.steps] == [False, True]


def test_a_run_imports_with_a_cut_emoji_and_past_a_cut_line(workspace, tmp_path):
    prompt = "The task you need to complete is to Say hi. Your past actions are"
    entry = {"step": 1, "prompt": prompt, "response": 'Thought: x\n**Action:** `text("hi \ud83d")`\nSummary: y'}
    (tmp_path / "log_run.txt").write_text(json.dumps(entry) + '\n{"step": 2, "pro')
    (tmp_path / "run_1.xml").write_text(screen_of("[Send]").xml)
    result = import_recordings(Store(workspace), "appagent", tmp_path)
    (episode,) = Store(workspace).episodes()
    assert (episode.task, episode.actions) == ("Say hi", (TypeText(text="hi ?"),))
    assert "not valid JSON" in result.skipped[0].reason


def test_a_recording_with_a_link_to_outside_its_folder_is_skipped(workspace, tmp_path):
    folder = write_demonstration(tmp_path / "demo", ["stop"])
    (folder / "task_desc.txt").rename(tmp_path / "diary.txt")
    (folder / "task_desc.txt").symlink_to(tmp_path / "diary.txt")
    result = import_recordings(Store(workspace), "appagent", folder)
    assert (result.episodes, "is a link to outside" in result.skipped[0].reason) == (0, True)


@needs_captures
def test_a_recording_keeps_the_id_that_earlier_releases_gave_it(take, store):
    take("droidbot", CAPTURES / "trajectories" / "droidbot")
    assert "0effc277cc674627bbaa306c7c2b2ab4" in store
