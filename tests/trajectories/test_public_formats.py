import json

import pytest
from PIL import Image

from tests.samples import CAPTURES, needs_captures
from tests.trajectories.recordings import PNG, control_line, reasons, write
from tipo_vlm.actions import Finish, GiveUp, LongPress, OpenApp, PressKey, Swipe, Tap, TypeText
from tipo_vlm.screen import Screenshot
from tipo_vlm.trajectories.importers import Layout, androidcontrol


def aitw_step(number, code, touch=(-1, -1), lift=None, text=""):
    return {
        "episode_id": 7,
        "step_id": number,
        "instruction": "Open the clock",
        "image_path": "general/seven/0.png",
        "result_action_type": code,
        "result_action_text": text,
        "result_touch_yx": json.dumps(touch),
        "result_lift_yx": json.dumps(lift or touch),
    }


def test_aitw_points_are_y_then_x_and_an_impossible_task_is_a_failure(take, store, tmp_path):
    steps = [
        aitw_step(0, 4, (0.25, 0.75), (0.27, 0.76)),
        aitw_step(1, 4, (0.8, 0.5), (0.2, 0.6)),
        aitw_step(2, 4, (0.5, 0.9), (0.5, 0.1)),
        aitw_step(3, 3, text="clock"),
        aitw_step(4, 4, (1.2, 0.5)),
        aitw_step(5, 9),
        aitw_step(6, 7),
        aitw_step(7, 11),
    ]
    write(tmp_path / "seven" / "0.png", PNG)
    result = take("aitw", write(tmp_path / "seven" / "seven.json", steps[::-1]))
    (episode,) = store.episodes()
    assert episode.actions == (
        Tap(x=300, y=200),
        Swipe(direction="up", x=200, y=640),
        Swipe(direction="left", x=360, y=400),
        TypeText(text="clock"),
        PressKey(key="enter"),
        GiveUp(),
    )
    assert "off the screen" in reasons(result)[0] and "type 9 is unknown" in reasons(result)[1]
    assert (episode.outcome, episode.verdict.success, episode.exemplary) == ("gave_up", False, False)


def test_a_failure_stays_one_when_its_last_screenshot_is_missing(take, store, tmp_path):
    write(tmp_path / "in" / "0.png", PNG)
    take("aitw", write(tmp_path / "in" / "a.json", [aitw_step(0, 5), {**aitw_step(1, 11), "image_path": "1.png"}]))
    assert [(len(each.steps), each.verdict.success) for each in store.episodes()] == [(1, False)]


@needs_captures
def test_the_real_aitz_episode_imports_as_a_success(take, store):
    assert not take("aitz", CAPTURES / "trajectories" / "aitz").skipped
    (episode,) = store.episodes()
    assert episode.actions == (PressKey(key="home"), Swipe(direction="up", x=137, y=325), Tap(x=164, y=299), Finish())
    assert (episode.verdict.success, [step.reward for step in episode.steps]) == (True, [0, 0, 0, 1])


@needs_captures
def test_the_real_androidcontrol_lines_need_their_images_and_import_with_them(tipo, take, store, tmp_path):
    folder = CAPTURES / "trajectories" / "androidcontrol_uis1"
    records = [json.loads(line) for path in folder.iterdir() for line in path.read_text().splitlines()]
    names = [step["screenshot"].rpartition("/")[2] for record in records for step in record["steps"]]
    refused = tipo("import", "androidcontrol", folder, "--shared", "--json")
    assert (refused.code, store.count(), len(refused.json[0]["skipped"])) == (2, 0, len(names) + 12)
    assert all("--images" in each["reason"] for each in refused.json[0]["skipped"])

    blank = Screenshot.drawn(lambda: Image.new("RGB", (1080, 2400))).data
    for name in names:
        write(tmp_path / "pictures" / name, blank)
    result = take("androidcontrol", folder, layout=Layout(tmp_path / "pictures"))
    assert (result.episodes, result.steps, result.skipped) == (12, len(names), [])
    zoho = next(each for each in store.episodes() if "Zoho" in each.task)
    assert (zoho.actions[0], zoho.actions[2]) == (OpenApp(app="Zoho Meeting"), Tap(x=540, y=390))


def test_androidcontrol_swipes_go_with_the_finger_and_its_flag_says_how_it_went(take, store, tmp_path):
    swipe = {"action": "swipe", "coordinate": [200, 100.4], "coordinate2": [190, 700]}
    line = control_line("Look", swipe, {"action": "click", "coordinate": [400, 10]}, is_successful=False)
    write(tmp_path / "in" / "images" / "0.png", PNG)
    result = take("androidcontrol", write(tmp_path / "in" / "a.jsonl", line))
    (episode,) = store.episodes()
    assert (episode.actions, episode.verdict.success) == ((Swipe(direction="down", x=200, y=100),), False)
    assert reasons(result) == ["its point x=400, y=10 is off the screen, which is 400 by 800 pixels"]


def test_a_bad_or_overlong_line_costs_only_itself(take, tmp_path, monkeypatch):
    monkeypatch.setattr(androidcontrol, "MAX_LINE_MEGABYTES", 1)
    lines = ["\ufeff" + control_line("One"), "\r\n", "x" * 3_000_000 + "\n", '{"goal": "Cu\n', "[" * 200_000 + "\n"]
    write(tmp_path / "in" / "0.png", PNG)
    path = write(tmp_path / "in" / "a.jsonl", "".join(lines).encode() + b"\xff\n" + control_line("Two").encode())
    result = take("androidcontrol", path)
    assert result.episodes == 2
    assert [each.source[-6:] for each in result.skipped] == ["line 3", "line 4", "line 5", "line 6"]
    assert "limit of 1 MB" in reasons(result)[0] and "not UTF-8" in reasons(result)[3]


@pytest.mark.parametrize("name", ["{outside}", "../private.png", "..\\private.png", "link.png", "a\0b", "x" * 5000, ""])
def test_a_record_cannot_name_a_file_outside_the_import(take, store, tmp_path, name):
    outside = write(tmp_path / "private.png", PNG)
    path = write(tmp_path / "in" / "a.jsonl", control_line("Look", screenshot=name.format(outside=outside)))
    (tmp_path / "in" / "link.png").symlink_to(outside)
    assert "is not within" in reasons(take("androidcontrol", path))[0]
    assert store.count() == 0


def test_odyssey_points_are_thousandths_and_its_split_lists_are_not_episodes(tipo, store, tmp_path):
    actions = [
        ("CLICK", [[250, 500], [250, 500]]),
        ("LONG_PRESS", [[1000, 1000]]),
        ("SCROLL", [[500, 800], [520, 300]]),
        ("TEXT", "tea"),
        ("TYPE", "milk"),
        ("CLICK", "KEY_BACK"),
        ("CLICK", "KEY_APPSELECT"),
        ("CLICK", [[1001, 5]]),
        ("COMPLETE", ""),
    ]
    steps = [{"screenshot": "e_0.png", "action": action, "info": info} for action, info in actions]
    write(tmp_path / "in" / "annotations" / "e.json", {"task_info": {"instruction": "Buy tea"}, "steps": steps})
    write(tmp_path / "in" / "splits" / "random_split.json", {"train": ["e.json"]})
    write(tmp_path / "in" / "screenshots" / "e_0.png", PNG)
    (result,) = tipo("import", "gui-odyssey", tmp_path / "in", "--shared", "--public", "--no-ocr", "--json").json
    (episode,) = store.episodes(["odyssey"])
    assert episode.actions == (
        Tap(x=100, y=400),
        LongPress(x=399, y=799),
        Swipe(direction="up", x=200, y=640),
        TypeText(text="tea"),
        TypeText(text="milk"),
        PressKey(key="back"),
        Finish(),
    )
    assert [each["source"][-6:] for each in result["skipped"]] == ["step 7", "step 8"]
    assert (episode.verdict.success, store.origin("odyssey").license) == (True, "cc-by-4.0")
