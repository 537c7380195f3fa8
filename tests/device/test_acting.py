"""Acting on a phone through the real adb server, with the faults that real phones have."""

from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.samples import QUICK, commands, element, screen_of
from tipo_vlm.actions import Finish, LongPress, Mask, OpenApp, PressKey, Swipe, Tap, TypeText
from tipo_vlm.device import DeviceError, ScreenChanged, Unable, Unconfirmed
from tipo_vlm.device.apps import match_app
from tipo_vlm.device.keyboard import ADB_KEYBOARD, Keyboard
from tipo_vlm.device.phone import AdbPhone
from tipo_vlm.sim.served import ALWAYS
from tipo_vlm.sim.served.controls import OWN_KEYBOARD

SEARCH = "browser.search"


def typed(handset):
    return handset.phone.state.typed("address")


def test_gestures_are_sent_in_pixels_and_milliseconds(drive):
    handset, phone = drive()
    height = phone.observe().height
    for action in (Tap(x=1, y=1), LongPress(x=2, y=3), Swipe(direction="down", x=5, y=9), Mask(), Finish()):
        phone.act(action)
    assert [" ".join(words[1:]) for words in commands(handset, "input")] == [
        "tap 1 1",
        "swipe 2 3 2 3 800",
        f"swipe 5 9 5 {9 + round(0.4 * height)} 400",
    ]


@pytest.mark.parametrize("action", [Tap(x=-1, y=5), Tap(x=5, y=5000), Swipe(direction="up", x=50, y=2)])
def test_a_gesture_that_leaves_the_screen_is_refused(drive, action):
    handset, phone = drive()
    with pytest.raises(Unable):
        phone.act(action)
    assert not commands(handset, "input")


def test_a_tap_is_held_back_if_a_dialog_came_up_meanwhile(drive):
    handset, phone = drive()
    tap = Tap.on(phone.observe().elements[2])
    handset.phone.state.ask("contacts")
    with pytest.raises(ScreenChanged):
        phone.act(tap)
    assert not commands(handset, "input")


def test_a_change_elsewhere_on_the_screen_does_not_hold_a_tap_back(drive):
    handset, phone = drive()
    handset.still = screen_of("12:00", "[Next]")
    tap = Tap.on(element(phone.observe(), "Next"))
    handset.still = screen_of("12:01", "[Next]", colour="grey")
    phone.act(tap)
    handset.still = screen_of("12:01", "[Pay]")
    with pytest.raises(ScreenChanged):
        phone.act(tap)
    assert len(commands(handset, "input")) == 1


def test_text_is_held_back_if_its_field_has_gone(drive):
    handset, phone = drive("shop.coupon")
    phone.observe()
    handset.phone.feel(OpenApp(app="Browser"))
    with pytest.raises(ScreenChanged):
        phone.act(TypeText(text="hunter2"))
    assert typed(handset) == ""


def test_without_a_tree_a_tap_goes_by_the_pixels_around_it(drive):
    handset, phone = drive()
    handset.faults["empty-tree"] = ALWAYS
    button = handset.screen().elements[1].bounds.centre
    phone.observe()
    phone.act(Tap(x=button[0], y=button[1]))
    assert handset.phone.field().id == "query"
    with pytest.raises(ScreenChanged):
        phone.act(Tap(x=button[0], y=button[1]))


@pytest.mark.parametrize(
    "text", ["100%sure", "it's a&b; echo x", '"$HOME" `id` \\ %% s%', " two  spaces ", "-n", "x" * 450]
)
def test_text_is_typed_exactly_in_place_of_what_was_there(drive, text):
    handset, phone = drive(SEARCH)
    handset.phone.state.set_typed("address", "old text")
    phone.act(TypeText(text=text))
    assert typed(handset) == text
    assert not commands(handset, "echo") + commands(handset, "ime")


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(text=st.text("%s '\"\\;&|$>?é\n", min_size=1, max_size=12))
def test_any_text_arrives_as_it_is(drive, text):
    handset, phone = drive(SEARCH)
    phone.keyboard.type(text)
    assert typed(handset) == text


@pytest.mark.parametrize("text", ["Köln", "你好", "two\nlines"])
def test_other_text_goes_through_adb_keyboard_and_the_own_keyboard_comes_back(drive, text):
    handset, phone = drive(SEARCH)
    before = dict(handset.settings), set(handset.keyboards)
    phone.act(TypeText(text=text))
    assert typed(handset) == text
    assert (handset.settings, handset.keyboards) == before
    assert "-p" in commands(handset, "am", "broadcast")[0]


def test_without_adb_keyboard_other_text_is_an_error_and_the_field_is_left_alone(drive):
    handset, phone = drive(SEARCH)
    handset.faults["no-adb-keyboard"] = ALWAYS
    with pytest.raises(Unable, match="install ADB Keyboard"):
        phone.act(TypeText(text="Köln"))
    assert not commands(handset, "input")


def test_a_keyboard_that_a_crash_left_switched_is_restored_by_the_next_run(serve, monkeypatch):
    adbd = serve(SEARCH)
    with AdbPhone(adbd.serial, patience=QUICK) as phone, monkeypatch.context() as crash:
        crash.setattr(Keyboard, "restore", lambda keyboard: None)
        phone.act(TypeText(text="Köln"))
    assert adbd.handset.settings["default_input_method"] == ADB_KEYBOARD
    AdbPhone(adbd.serial).close()
    assert (adbd.handset.settings["default_input_method"], adbd.handset.keyboards) == (OWN_KEYBOARD, {OWN_KEYBOARD})


def test_an_action_whose_reply_is_lost_is_not_sent_again(drive):
    handset, phone = drive(SEARCH)
    handset.faults["lost-reply"] = 1
    with pytest.raises(Unconfirmed):
        phone.act(TypeText(text="once"))
    assert phone.observe().typing_field.text == "once"
    assert len(commands(handset, "input")) == 1


def test_forbidden_input_names_the_switch_to_turn_on(drive):
    handset, phone = drive()
    handset.faults["no-injection"] = ALWAYS
    with pytest.raises(DeviceError, match=r"USB debugging \(Security settings\)"):
        phone.act(PressKey(key="back"))


def test_a_failure_to_type_does_not_repeat_the_text(drive):
    handset, phone = drive(SEARCH)
    handset.faults["input-crash"] = 1
    with pytest.raises(DeviceError) as failure:
        phone.act(TypeText(text="hunter2"))
    assert "hunter2" not in repr((failure.value, failure.value.__cause__, failure.value.__context__))


@pytest.mark.parametrize("name", ["Shop", "shop", "org.tipo.shop"])
def test_an_app_opens_by_its_name_without_monkey(drive, name):
    handset, phone = drive()
    phone.act(OpenApp(app=name))
    assert (handset.phone.state.app.name, handset.settings["accelerometer_rotation"]) == ("Shop", "0")
    assert commands(handset, "am", "start", "-W")[0][-1] == "org.tipo.shop/.Main"


def test_an_app_whose_package_does_not_name_it_is_found_on_the_launcher(drive, monkeypatch):
    handset, phone = drive()
    monkeypatch.setattr("tipo_vlm.device.apps.launchable", lambda link: ["com.vendor.a1/.Main"])
    phone.act(OpenApp(app="Shop"))
    assert handset.phone.state.app.name == "Shop"


def test_an_apps_name_is_not_tapped_anywhere_but_on_the_launcher(drive):
    handset, phone = drive()
    handset.still = screen_of("[Pay now]")
    with pytest.raises(Unable, match="no app called"):
        phone.act(OpenApp(app="Pay now"))
    assert not commands(handset, "input", "tap")


def test_a_launch_that_fails_in_silence_is_an_error(drive):
    handset, phone = drive()
    handset.faults["launch-fails"] = ALWAYS
    with pytest.raises(Unable, match="did not open"):
        phone.act(OpenApp(app="Shop"))


def test_an_apps_name_never_reaches_the_shell(drive):
    handset, phone = drive()
    with pytest.raises(Unable, match="no app called"):
        phone.act(OpenApp(app="x; echo owned"))
    assert "owned" not in repr(handset.history)


@pytest.mark.parametrize(
    ("name", "package"),
    [
        ("Gmail", "com.google.android.gm"),
        ("Google Maps", "com.google.android.apps.maps"),
        ("YouTube", "com.google.android.youtube"),
        ("YouTube Music", "com.google.android.apps.youtube.music"),
        ("Spotify", "com.spotify.music"),
        ("Messages", "com.samsung.android.messaging"),
        ("微信", "com.tencent.mm"),
        ("Notes", None),
        ("Amazon", None),
        ("Yelp", "com.yelp.android"),
        ("Android", None),
        ("!", None),
    ],
)
def test_a_name_matches_the_one_app_that_it_can_mean(name, package):
    installed = """com.google.android.gm com.google.android.apps.maps com.google.android.youtube com.spotify.music
        com.google.android.apps.youtube.music com.samsung.android.messaging com.tencent.mm com.miui.notes org.a.notes
        com.amazon.kindle com.yelp.android"""
    assert match_app(name, [f"{each}/.Main" for each in installed.split()]) == (package and f"{package}/.Main")


def test_a_hung_command_ends_at_its_deadline(drive):
    handset, phone = drive()
    phone.link.patience = replace(QUICK, command=0.3)
    handset.faults["hang"] = ALWAYS
    with pytest.raises(DeviceError, match="stopped answering"):
        phone.observe()
    handset.faults.clear()


def test_a_dropped_link_is_made_again(drive):
    handset, phone = drive()
    handset.faults["dropped-link"] = 1
    assert phone.observe().xml == handset.screen().xml
