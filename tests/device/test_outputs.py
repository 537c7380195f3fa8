"""What real phones print, from Android 4 on."""

import pytest

from tests.samples import CAPTURES, needs_captures
from tipo_vlm.device.outputs import Windows, read_components, read_windows

pytestmark = needs_captures


def output(name):
    return (CAPTURES / "adb" / f"{name}.txt").read_bytes().decode()


@pytest.mark.parametrize(
    ("name", "activity", "asleep"),
    [
        ("focus_multidisplay_1", "eu.niko.smart.universal/crc648a3abc16689e594e.MainActivity", False),
        ("focus_multidisplay_2", "com.example.android/.activity.main.MainActivity", False),
        ("recent_excerpt", "com.android.chrome/com.google.android.apps.chrome.Main", False),
        ("windows_android4", "com.dtmilano.android.sampleui/.MainActivity", False),
        ("windows_android11", "", False),
        ("windows_android12", "", False),
        ("windows_android13", "", False),
        ("keyguard_screen_off", "", True),
        ("keyguard_screen_on", "", False),
        ("policy_android4_partial", "", False),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_each_window_dump_is_read(name, activity, asleep, newline):
    dump = output(f"dumpsys_window_{name}").replace("\n", newline)
    assert read_windows(dump) == Windows(activity, secure=False, asleep=asleep, locked=False)


def test_only_the_focused_windows_secure_flag_counts():
    dump = output("dumpsys_window_windows_android13").replace("SHOW_WALLPAPER SPLIT", "SECURE SHOW_WALLPAPER SPLIT")
    assert read_windows(f"{dump}mCurrentFocus=Window{{edc61c1 u0 a.b/.C}}").secure
    assert not read_windows(f"{dump}mCurrentFocus=Window{{aea3ecf u0 InputMethod}}").secure
    assert read_windows(output("dumpsys_window_windows_android4").replace("fl=#1810100", "fl=#1812100")).secure


def test_samsungs_bare_hexadecimal_flags_are_read():
    assert read_windows(output("dumpsys_window_windows_android4").replace("fl=#1810100", "fl=81812100")).secure


def test_the_frozen_state_of_an_app_that_once_hung_is_passed_over():
    opening = output("dumpsys_window_policy_android4_partial")
    frozen = opening.replace("<no ANR has occurred since boot>", "mCurrentFocus=Window{1 u0 old.app/.Hung}")
    assert read_windows(frozen + output("dumpsys_window_recent_excerpt")).package == "com.android.chrome"


def test_a_keyguard_locks_unless_an_app_is_over_it():
    showing = output("dumpsys_window_keyguard_screen_on").replace("showing=false", "showing=true")
    assert read_windows(showing).locked
    assert not read_windows(showing.replace("occluded=false", "occluded=true")).locked


def test_a_pop_up_belongs_to_the_app_beneath_it():
    dump = output("dumpsys_window_recent_excerpt")
    dump = dump.replace(
        "mCurrentFocus=Window{2f953d5 u0 com.android.chrome/com.google.android.apps.chrome.Main}",
        "mCurrentFocus=Window{1 u0 PopupWindow:9f}",
    )
    assert read_windows(dump).package == "com.android.chrome"


def test_keyboards_are_read():
    assert read_components(output("ime_list")) == ["com.android.inputmethod.latin/.LatinIME"]
