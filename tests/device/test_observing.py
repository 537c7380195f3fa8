"""Reading a phone through the real adb server, with the faults that real phones have."""

from dataclasses import replace

import pytest
from PIL import Image

from tests.samples import CAPTURES, QUICK, commands, needs_captures, screen_of
from tipo_vlm.device import DeviceError, NeedsPerson
from tipo_vlm.device.phone import AdbPhone
from tipo_vlm.screen import Screen, Screenshot
from tipo_vlm.sim.served import ALWAYS


def sees_truly(phone, handset):
    seen, true = phone.observe(), handset.phone.observe()
    return (seen.xml, seen.screenshot.data, seen.bounds, seen.activity) == (
        true.xml,
        true.screenshot.data,
        true.bounds,
        true.activity,
    )


@pytest.mark.parametrize("fault", ["empty-screenshot", "cut-screenshot"])
def test_a_broken_screenshot_is_taken_again_and_never_invented(drive, fault):
    handset, phone = drive()
    handset.faults[fault] = 2
    assert sees_truly(phone, handset)
    handset.faults[fault] = ALWAYS
    with pytest.raises(DeviceError, match="no whole screenshot"):
        phone.observe()


def test_a_foldables_warning_is_skipped_and_its_display_can_be_chosen(serve):
    adbd = serve()
    adbd.handset.faults["two-displays"] = ALWAYS
    for display in (None, 0, 4619827259835644672):
        with AdbPhone(adbd.serial, display, QUICK) as phone:
            assert sees_truly(phone, adbd.handset)
    assert commands(adbd.handset, "screencap")[-1] == ["screencap", "-p", "-d", "4619827259835644672"]
    with pytest.raises(DeviceError, match="no display 2; it lists 0"):
        AdbPhone(adbd.serial, 2)


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("screen-off", "screen is off"),
        ("locked", "is locked"),
        ("secure", "secure"),
        ("black-frame", "hides this screen"),
    ],
)
def test_a_screen_that_is_off_is_told_from_a_protected_one(drive, fault, said):
    handset, phone = drive()
    handset.faults[fault] = ALWAYS
    with pytest.raises(NeedsPerson, match=said):
        phone.observe()


def test_a_secure_window_that_cannot_be_captured_at_all_is_still_handed_over(drive):
    handset, phone = drive()
    handset.faults.update({"secure": ALWAYS})
    phone._camera._screencap = ["true"]
    with pytest.raises(NeedsPerson, match="secure"):
        phone.observe()


def test_a_black_frame_is_hidden_though_a_keyboard_is_drawn_on_it(drive):
    handset, phone = drive()
    picture = Image.new("RGB", (400, 800))
    picture.paste("white", (0, 450, 400, 800))
    handset.still = replace(screen_of("Wallet", "Recovery", "Seed phrase"), screenshot=Screenshot.of(picture))
    with pytest.raises(NeedsPerson):
        phone.observe()


def test_a_black_frame_with_nothing_in_its_tree_is_only_a_dark_moment(drive):
    handset, phone = drive()
    handset.faults.update({"black-frame": ALWAYS, "empty-tree": ALWAYS})
    assert phone.observe().elements == ()


@needs_captures
def test_of_the_real_captures_only_the_black_one_is_handed_over(drive):
    handset, phone = drive()
    for image in sorted((CAPTURES / "screens").glob("hzx_amazon_*.[jp][pn]g")):
        screen = Screen.from_files(image.with_suffix(".xml"), image)
        handset.still = replace(screen, screenshot=screen.screenshot.drawn(screen.screenshot.image))
        if image.stem == "hzx_amazon_choose_location":
            with pytest.raises(NeedsPerson):
                phone.observe()
        else:
            assert phone.observe().elements == screen.elements


@pytest.mark.parametrize("fault", ["not-idle", "null-root"])
def test_a_failed_dump_is_tried_again_and_then_the_screenshot_stands_alone(drive, fault):
    handset, phone = drive()
    handset.faults[fault] = 2
    assert sees_truly(phone, handset)
    handset.history.clear()
    handset.faults[fault] = ALWAYS
    screen = phone.observe()
    assert (screen.xml, screen.screenshot.data) == ("", handset.screen().screenshot.data)
    assert len(commands(handset, "uiautomator")) == 3


def test_a_killed_dump_names_the_other_client(drive):
    handset, phone = drive()
    handset.faults["killed"] = ALWAYS
    with pytest.raises(DeviceError, match="another automation client"):
        phone.observe()


def test_an_old_or_late_dump_is_never_read_and_none_stays_on_the_phone(drive):
    handset, phone = drive()
    old = handset.screen().xml.encode()
    handset.files["/sdcard/window_dump.xml"] = old
    handset.faults["late-dump"] = ALWAYS
    assert phone.observe().xml == ""
    handset.faults.clear()
    handset.phone.state.open(None)
    assert sees_truly(phone, handset)
    paths = [words[2] for words in commands(handset, "uiautomator")]
    assert len(set(paths)) == len(paths) == 4
    assert handset.files == {"/sdcard/window_dump.xml": old}


def test_miuis_stack_trace_does_not_spoil_a_good_dump(drive):
    handset, phone = drive()
    handset.faults["miui"] = ALWAYS
    assert sees_truly(phone, handset)


def test_a_status_line_and_forbidden_characters_do_not_spoil_a_dump(drive):
    handset, phone = drive()
    handset.faults["dirty-xml"] = ALWAYS
    screen = phone.observe()
    assert "&#0;" in screen.xml
    assert screen.elements == handset.screen().elements


def test_observing_waits_until_the_screen_is_at_rest(drive):
    handset, phone = drive(patience=replace(QUICK, settle=30))
    handset.faults["animation"] = 5
    assert sees_truly(phone, handset)


def test_a_screen_that_never_rests_is_taken_as_it_is(drive):
    handset, phone = drive()
    handset.faults["animation"] = ALWAYS
    assert phone.observe().xml == handset.screen().xml


def test_the_size_comes_from_each_frame(drive):
    handset, phone = drive()
    upright, state = phone.observe(), handset.phone.state
    look = state.content.look
    state.content = replace(state.content, look=replace(look, width=look.height, height=look.width))
    assert phone.observe().bounds == (0, 0, upright.height, upright.width)
    state.ask("location")  # A dialog's root node is smaller than the screen.
    dialog = phone.observe()
    assert dialog.windows[0].bounds.area < dialog.bounds.area == upright.bounds.area
    assert not commands(handset, "wm")


def test_the_app_in_front_may_be_unknown(drive):
    handset, phone = drive()
    handset.faults["no-focus"] = ALWAYS
    assert phone.observe().activity == ""
    assert commands(handset, "dumpsys") == [["dumpsys", "window"]] * 2
