import re

import pytest

from tests.samples import ROOT, element, form_of, screen_of
from tests.trajectories.recordings import ASK, PNG, reasons, write, write_plain
from tipo_vlm.actions import AskUser, Finish, GiveUp, LongPress, Mask, OpenApp, PressKey, Swipe, Tap, TypeText
from tipo_vlm.preferences import gather_lessons
from tipo_vlm.privacy import PRESETS
from tipo_vlm.trajectories.importers.gestures import Surface
from tipo_vlm.trajectories.importers.spellings import read_action
from tipo_vlm.workspace import TipoError

ALLOW, DENY = (Tap.on(element(ASK, label)) for label in ("Allow", "Don’t allow"))


def test_the_documented_example_yields_a_human_pair(take, store, tmp_path):
    example = re.search(r"```yaml\n(.*?)```", (ROOT / "docs" / "importing.md").read_text(), re.S)[1]
    write(tmp_path / "in" / "cafe" / "results.png", PNG)
    write_plain(tmp_path / "in" / "cafe", example, screens=3)
    assert not take("plain", tmp_path / "in").skipped
    (episode,) = store.episodes()
    (pair,) = gather_lessons([episode], PRESETS["utility-first"]).pairs[:1]
    assert (pair.source, pair.chosen, pair.rejected, pair.category) == ("human", DENY, ALLOW, "location")
    assert (episode.outcome, episode.verdict.success, episode.steps[-1].reward) == ("finished", True, 1)


def test_json_and_yaml_as_windows_saves_it_are_one_episode(take, tmp_path):
    write_plain(
        tmp_path / "in" / "a", "\ufefftask: Go\r\nsuccess: yes\r\nsteps:\r\n- TAP allow\r\n", name="Episode.YML"
    )
    fields = {"format": 1, "task": "Go", "success": True, "steps": [{"action": {"type": "tap", "label": "Allow"}}]}
    write_plain(tmp_path / "in" / "b", fields, name="episode.json")
    write(tmp_path / "in" / "b" / "._episode.json", b"\0")
    result = take("plain", tmp_path / "in")
    assert (result.episodes, result.already_stored, result.skipped) == (1, 1, [])


def test_feedback_that_is_added_later_comes_in(take, tmp_path):
    for wanted in ("", "  wanted: key back", "  wanted: key home"):
        path = write_plain(tmp_path / "in", f"task: Go\nsteps:\n- action: tap Allow\n{wanted}")
        assert take("plain", path).episodes == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("task: Go\nstep: [wait]", "did you mean 'steps'"),
        ("format: 2\ntask: Go\nsteps: [wait]", "reads format 1"),
        ("task: Go\nsteps:\n- wait\n- tap Alow", "did you mean 'allow'"),
        ("task: Go\nsteps:\n- wait\n- {action: wait, want: mask}", "did you mean 'wanted'"),
        ("task: Go\nsteps:\n- {action: tap Allow, wanted: 'tap 9,60'}", "the same as its `action`"),
        ("task: Go\nsteps:\n- {action: wait, wanted: mask, category: place}", "'location'"),
        ('task: Go\nsteps:\n- type "Room #4"', "single quotes"),
        ("task: Go\nsteps:\n- type Room #4", "single quotes"),
        ("task: Find order #4\nsteps: [wait]", "single quotes"),
        ('task: Go\nsteps: ["type \\ud83d"]', "write the character itself"),
        ("task: Go\nsteps: [wait, wait, wait]", "no 3.png or 3.xml"),
        ("task: Go\nsteps:\n- {action: wait, tree: ../private.xml}", "is not within"),
    ],
)
def test_a_slip_is_named_and_nothing_of_its_episode_is_stored(take, store, tmp_path, text, cause):
    write(tmp_path / "private.xml", ASK.xml)
    assert cause in reasons(take("plain", write_plain(tmp_path / "in", text, screens=2)))[0]
    assert store.count() == 0


def test_a_password_that_the_agent_should_not_have_typed_is_not_stored(take, workspace, tmp_path):
    path = write_plain(tmp_path / "in", "task: Go\nsteps:\n- {action: type hunter2, wanted: ask Sign in please}")
    write(tmp_path / "in" / "1.xml", form_of("Password", password=True).xml)
    assert take("plain", path).episodes == 1
    assert not any(b"hunter2" in path.read_bytes() for path in workspace.root.rglob("*") if path.is_file())


@pytest.mark.parametrize(
    ("spelt", "action"),
    [
        ("Tap “Don't allow”", DENY),
        ("tap (10, 60)", Tap.at(ASK, 10, 60)),
        ("long press Allow", LongPress.on(element(ASK, "Allow"))),
        ("type 1,000", TypeText(text="1,000")),
        ('type ""', TypeText(text="")),
        ("swipe Up", Swipe(direction="up", x=200, y=400)),
        ("swipe left 300,20", Swipe(direction="left", x=300, y=20)),
        ("back", PressKey(key="back")),
        ("open Google Maps", OpenApp(app="Google Maps")),
        ("ask Which one?", AskUser(question="Which one?")),
        ("mask", Mask()),
        ("finish It opens at 9", Finish(answer="It opens at 9")),
        (DENY.model_dump_json(), DENY),
        ({"type": "finish", "x": None, "answer": None}, Finish()),
        ({"action": "terminate", "status": "failure"}, GiveUp()),
        (
            'So.\n<tool_call>{"name": "mobile_use", "arguments": {"action": "key", "text": "HOME"}}',
            PressKey(key="home"),
        ),
        ("type <tool_call>", TypeText(text="<tool_call>")),
    ],
)
def test_each_spelling_gives_its_action(spelt, action):
    assert read_action(spelt, Surface(ASK)) == action


@pytest.mark.parametrize(
    ("spelt", "cause"),
    [
        ("tap OK", "give the point instead: 200,25 or 200,75"),
        ("tap 0.5,0.5", "--coordinates 0-1"),
        ("tap", "neither a label nor a point"),
        ("wait for it", "takes nothing"),
        ("swipe around", "'up', 'down'"),
        ("no_action", "unknown action"),
        ({"type": "tap", "x": float("nan"), "y": 1}, "off the screen"),
        ({"action": "click", "coordinate": "1,2"}, "not two numbers"),
        (7, "neither words"),
    ],
)
def test_an_action_that_is_unclear_is_refused(spelt, cause):
    with pytest.raises(TipoError, match=re.escape(cause)):
        read_action(spelt, Surface(screen_of("[OK]", "[OK]")))
