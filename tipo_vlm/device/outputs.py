"""Read what Android's shell tools print."""

import re
from dataclasses import dataclass

PACKAGE = r"[A-Za-z]\w*(?:\.\w+)*"
COMPONENT = rf"{PACKAGE}/[\w.$]+"

_FLAG_SECURE = 0x2000
_ASLEEP = re.compile(
    r"\b(?:screenState=SCREEN_STATE_OFF|interactiveState=INTERACTIVE_STATE_SLEEP|mScreenOnFully=false)"
)
_LOCKED = re.compile(r"KeyguardServiceDelegate\s+showing=true\s(?:.*\n){0,4}?\s*occluded=false|mShowingLockscreen=true")


@dataclass(frozen=True)
class Windows:
    activity: str
    """In front, as `package/.Class`. Empty where the phone does not say."""
    secure: bool
    """Whether the window with the focus forbids screenshots."""
    asleep: bool
    locked: bool

    @property
    def package(self) -> str:
        return self.activity.partition("/")[0]


def read_windows(dump: str) -> Windows:
    """From `dumpsys window`, which has a focus line for each display, `null` on those not in use."""
    # It opens with a frozen copy of itself, from when an app last stopped responding.
    dump = dump[max(0, dump.rfind("WINDOW MANAGER POLICY STATE")) :]
    focus = re.search(r"mCurrentFocus=Window\{(\w+) (.*)", dump)
    named = re.search(COMPONENT, focus[2]) if focus else None
    if focus and not named and "Popup" in focus[2]:
        # A pop-up has no activity in its title, and belongs to the app that has the focus.
        apps = set(re.findall(rf"mFocusedApp=.*? ({COMPONENT})", dump))
        named = re.match(COMPONENT, apps.pop()) if len(apps) == 1 else None
    package, _, name = named[0].partition("/") if named else ("", "", "")
    short = name.removeprefix(package) if name.startswith(f"{package}.") else name
    return Windows(
        activity=f"{package}/{short}" if named else "",
        secure=focus is not None and _is_secure(dump, focus[1]),
        asleep=bool(_ASLEEP.search(dump)),
        locked=bool(_LOCKED.search(dump)),
    )


def _is_secure(dump: str, window: str) -> bool:
    """Flags are names, or on Samsung and before Android 9 a hexadecimal number."""
    block = re.search(rf"Window #\d+ Window\{{{window} .*?(?=Window #\d|\Z)", dump, re.S)
    flags = re.search(r"\sfl=(?:#?([0-9a-f]+)\b|(.*))", block[0]) if block else None
    if flags is None:
        return False
    return bool(int(flags[1], 16) & _FLAG_SECURE) if flags[1] else "SECURE" in flags[2].split()


def read_components(listing: str) -> list[str]:
    """The `package/Class` names that stand on lines of their own, as in `ime list` and `query-activities`."""
    return list(dict.fromkeys(re.findall(rf"^[ \t]*({COMPONENT}):?[ \t\r]*$", listing, re.M | re.A)))


def read_display_ids(listing: str) -> list[str]:
    """From `dumpsys SurfaceFlinger --display-id`."""
    return re.findall(r"^Display (\d+) ", listing, re.M)
