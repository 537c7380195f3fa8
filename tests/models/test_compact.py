import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.samples import element, screen_of, situation_of
from tipo_vlm import actions
from tipo_vlm.actions import Invalid, Tap, TypeText
from tipo_vlm.models.prompt import Rendering
from tipo_vlm.screen import Screen
from tipo_vlm.workspace import TipoError

SCREEN = screen_of("Allow Maps to access your location?", "[Allow]", "[Don't allow]", "[More]", "[More]")
RENDERING = Rendering(image_size=128)


@pytest.mark.parametrize(
    ("action", "spelling"),
    [
        (Tap.on(element(SCREEN, "Don't allow")), 'tap "Don\'t allow" #3'),
        (actions.LongPress.on(SCREEN.elements[4]), 'long_press "More" #5'),
        (Tap(x=100, y=600), "tap 250,750"),
        (TypeText(text='say "你好"'), 'type "say \\"你好\\""'),
        (actions.Swipe(direction="up", x=200, y=400), "swipe up"),
        (actions.Swipe(direction="left", x=40, y=80), "swipe left 100,100"),
        (actions.PressKey(key="back"), "key back"),
        (actions.OpenApp(app="Shop"), 'open "Shop"'),
        (actions.Wait(), "wait"),
        (actions.AskUser(question="Which?"), 'ask "Which?"'),
        (actions.Finish(), "finish"),
        (actions.Finish(answer="9 am"), 'finish "9 am"'),
        (actions.GiveUp(), "give_up"),
        (actions.Mask(), "mask"),
        (actions.Summarize(answer="shipped"), 'summarize "shipped"'),
        (actions.Skip(part="phone"), 'skip "phone"'),
    ],
)
def test_every_action_is_spelt_and_parsed_back(action, spelling):
    assert RENDERING.spell(action, SCREEN) == spelling
    assert RENDERING.parse(f" {spelling}\n", SCREEN) == action


@given(st.text())
def test_typed_text_survives_exactly(text):
    assert RENDERING.parse(RENDERING.spell(TypeText(text=text), SCREEN), SCREEN) == TypeText(text=text)


@pytest.mark.parametrize(
    "reply",
    ["", "I have finished.", "finished", "no_action", 'tap "Pay" #2', 'tap "More" #2', "tap #2", "tap 5000,1",
     "key power", 'finish "cut off', 'type "\\ud83d"', 'type "\\q"', "__import__('os')", "finish\nfinish"],
)  # fmt: skip
def test_a_reply_that_spells_no_action_is_invalid_and_never_a_finish(reply):
    action = RENDERING.parse(reply, SCREEN)
    assert isinstance(action, Invalid)
    assert action.reason


def test_the_label_outranks_a_miscounted_number():
    assert RENDERING.parse('tap "Don\'t allow" #2', SCREEN).target.label == "Don't allow"


def test_the_prompt_holds_the_task_recent_history_context_and_tree():
    history = [
        actions.Wait(),
        actions.Mask(),
        actions.Skip(part="phone"),
        Tap.on(SCREEN.elements[3]),
        TypeText(text="x"),
    ]
    assert RENDERING.text(situation_of(SCREEN, "Find\na cafe.", history)).splitlines()[:4] == [
        "Task: Find a cafe.",
        'Done: mask; skip "phone"; tap "More"; type "x"',
        "Privacy: high (location)",
        'text "Allow Maps to access your location?" #1',
    ]


def test_a_screen_without_a_tree_is_acted_on_by_coordinates():
    screen = Screen(400, 800, screenshot=SCREEN.screenshot)
    assert RENDERING.prompt(situation_of(screen)).text.endswith("No view tree.")
    assert RENDERING.parse("tap 1000,500", screen) == Tap(x=399, y=400)


def test_an_adapter_of_another_prompt_version_is_refused():
    with pytest.raises(TipoError, match="prompt version 0"):
        Rendering(prompt_version=0).prompt(situation_of(SCREEN))
