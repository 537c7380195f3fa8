import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.samples import element, screen_of, situation_of
from tipo_vlm import actions as do
from tipo_vlm.models.prompt import Rendering
from tipo_vlm.screen import Screen

OWL = Rendering(dialect="mobile_use", image_factor=32)
RENDERINGS = [
    Rendering(),
    OWL,
    Rendering(dialect="mobile_use", coordinates="0-999", image_factor=32),
    Rendering(dialect="mobile_use", coordinates="pixels", image_factor=28),
]
SCREEN = screen_of("Title", "[Allow]", "[Deny]")


def call(**arguments):
    return f"<tool_call>\n{json.dumps({'name': 'mobile_use', 'arguments': arguments})}\n</tool_call>"


@pytest.mark.parametrize("rendering", RENDERINGS, ids=lambda each: f"{each.dialect} {each.coordinates}")
@pytest.mark.parametrize("size", [(1080, 2400), (2400, 1080), (1440, 3200), (3200, 1440), (480, 800)])
@given(across=st.floats(0, 1), down=st.floats(0, 1))
def test_a_tap_survives_the_round_trip_within_3_pixels(rendering, size, across, down):
    screen = Screen(*size)
    tap = do.Tap(x=round(across * (size[0] - 1)), y=round(down * (size[1] - 1)))
    back = rendering.parse(rendering.spell(tap, screen), screen)
    assert (back.x - tap.x) ** 2 + (back.y - tap.y) ** 2 <= 3**2


def test_each_model_has_its_own_coordinates():
    screen, tap = Screen(1080, 2400), do.Tap(x=1079, y=1200)
    assert [each.spell(tap, screen) for each in RENDERINGS[1:]] == [
        call(action="click", coordinate=point) for point in ([999, 500], [998, 500], [671, 756])
    ]
    assert ["1000x1000" in OWL.system(screen), "672x1512" in RENDERINGS[3].system(screen)] == [True, True]


@pytest.mark.parametrize(
    "action",
    [
        do.Tap.on(element(SCREEN, "Deny")),
        do.LongPress.on(element(SCREEN, "Allow")),
        do.TypeText(text='你好 "}} </tool_call>\n'),
        *(do.Swipe(direction=way, x=200, y=400) for way in ("up", "down", "left", "right")),
        *(do.PressKey(key=key) for key in ("back", "home", "enter")),
        do.OpenApp(app="Shop"),
        do.Wait(),
        do.AskUser(question="Which?"),
        do.Finish(),
        do.Finish(answer="9 am"),
        do.GiveUp(),
        do.Mask(),
        do.Summarize(answer="late"),
        do.Skip(part="phone"),
    ],
)
def test_every_action_is_parsed_back(action):
    assert do.same_action(OWL.parse(OWL.spell(action, SCREEN), SCREEN), action)


def test_a_reply_as_the_vendors_models_write_it_is_parsed():
    prose = 'Thought: It asks.\nAction: "Tap Deny."\n'
    assert OWL.parse(prose + call(action="click", coordinate=[500.0, 156]), SCREEN).target.label == "Deny"
    assert OWL.parse(call(action="key", text="KEYCODE_BACK"), SCREEN) == do.PressKey(key="back")
    assert 'button "Deny" [500, 156]' in OWL.text(situation_of(SCREEN))


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "Action: done",
        '<tool_call>\n{"name": "mobile_use", "arguments": {"action": "term',
        "<tool_call>" + "[" * 100_000,
        call(action="terminate"),
        call(action="click", coordinate=[1001, 5]),
        call(action="click", coordinate=[float("nan"), 5]),
        call(action="click", coordinate="5,5"),
        call(action=["click"]),
        call(action="swipe", coordinate=[5, 5], coordinate2=[5, 5]),
        call(action="system_button", button="Menu"),
        call(action="type", text="\ud83d"),
        call(action="no_action"),
        call(action="wait").replace("mobile_use", "shell"),
    ],
    ids=lambda reply: reply[-40:],
)
def test_anything_else_is_invalid_and_never_a_finish(reply):
    assert isinstance(OWL.parse(reply, SCREEN), do.Invalid)


@pytest.mark.parametrize("rendering", RENDERINGS, ids=lambda each: f"{each.dialect} {each.coordinates}")
def test_replies_agree_when_they_do_the_same(rendering):
    deny = do.Tap.on(element(SCREEN, "Deny"))

    def agrees(action, expected=deny):
        spelt = (rendering.spell(each, SCREEN) for each in (action, expected))
        return rendering.agrees(*spelt, rendering.target(expected, SCREEN))

    up = do.Swipe(direction="up", x=200, y=400)
    assert all([agrees(deny), agrees(do.Tap(x=20, y=110)), agrees(do.Swipe(direction="up", x=90, y=700), up)])
    assert not any(
        [agrees(do.Tap(x=20, y=90)), agrees(do.Finish()), agrees(do.Swipe(direction="down", x=200, y=400), up)]
    )
    assert not rendering.agrees("nonsense", rendering.spell(deny, SCREEN))
