"""A phone behind an adb server, as a `Device`."""

import os
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from tipo_vlm.actions import Action, LongPress, OpenApp, PressKey, Swipe, Tap, Touch, TypeText, Wait
from tipo_vlm.device import DeviceError, Holds, ScreenChanged, TypeSecret, Unable, apps
from tipo_vlm.device.capture import REMOVE_DUMPS, Camera, alike
from tipo_vlm.device.keyboard import Keyboard
from tipo_vlm.device.link import Link, Patience
from tipo_vlm.device.server import Server
from tipo_vlm.screen import Bounds, Screen
from tipo_vlm.workspace import digest

_KEY_CODES = {"home": 3, "back": 4, "enter": 66}
_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_SWIPE_SHARE, _SWIPE_MS, _LONG_PRESS_MS = 0.4, 400, 800
_WAIT_SECONDS = 1
_LAUNCHER_PAGES = 5
_LONGEST_PASSWORD = 64


class AdbPhone:
    """Holds the phone against every other tipo on this machine until it is closed."""

    def __init__(
        self,
        serial: str | None = None,
        display: int | None = None,
        patience: Patience | None = None,
        server: Server | None = None,
    ) -> None:
        server = server or Server()
        self.serial = server.choose(serial)
        # Not $TMPDIR, which differs between a person's shells and services.
        path = Path("/tmp" if os.name == "posix" else tempfile.gettempdir()) / f"tipo-phone-{digest(self.serial)}.lock"
        self._lock = FileLock(path, timeout=0, mode=0o666, thread_local=False)
        try:
            self._lock.acquire()
        except Timeout:
            raise DeviceError(f"another tipo is driving the phone {self.serial}; wait for it, or stop it") from None
        try:
            self.link = Link(server, self.serial, patience or Patience())
            self.android = self._android_version()
            self.keyboard = Keyboard(self.link)
            self.keyboard.restore()
            self._camera = Camera(self.link, display)
        except BaseException:
            self._lock.release()
            raise
        self._seen: Screen | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.link.close()
        try:
            with suppress(DeviceError):
                self.link.send(["sh", "-c", REMOVE_DUMPS])
        finally:
            self._lock.release()

    def observe(self) -> Screen:
        self._seen = self._camera.observe()
        return self._seen

    def act(self, action: Action, holds: Holds | None = None) -> None:
        """Touches and typing are meant for the screen last observed, and are refused if that has changed."""
        match action:
            case Touch():
                x, y = _on_screen(action, self._still_there(action, holds))
                gesture = ("swipe", x, y, x, y, _LONG_PRESS_MS) if isinstance(action, LongPress) else ("tap", x, y)
                self.link.inject(*gesture)
            case Swipe():
                self._swipe(action, self._seen or self.observe())
            case TypeText(text=text):
                self.keyboard.check(text)
                self._empty_field(self._still_there(action, holds))
                self.keyboard.type(text, unlogged=isinstance(action, TypeSecret))
            case PressKey(key=key):
                if key == "enter":
                    self._still_there(action, holds)
                self.link.inject("keyevent", _KEY_CODES[key])
            case OpenApp(app=name):
                self._open(name)
            case Wait():
                time.sleep(_WAIT_SECONDS)

    def _android_version(self) -> str:
        level, _, version = self.link.ask(
            "getprop ro.build.version.sdk; getprop ro.build.version.release"
        ).text.partition("\n")
        if not level.strip().isdecimal() or int(level) < 24:
            raise DeviceError(f"the phone {self.serial} is older than Android 7, the first that tipo can drive")
        return version.strip()

    def _still_there(self, action: Action, holds: Holds | None) -> Screen:
        """The screen as it is now. Equal pixels settle the matter without the slower tree."""
        seen = self._seen
        if seen and seen.screenshot and self._camera.screenshot().data == seen.screenshot.data:
            return seen
        now = self.observe()
        if seen and not (_same_aim(action, seen, now) and (holds is None or holds(now))):
            raise ScreenChanged("the screen changed before the action")
        return now

    def _swipe(self, swipe: Swipe, screen: Screen) -> None:
        (x, y), (across, down) = _on_screen(swipe, screen), _DIRECTIONS[swipe.direction]
        end_x = min(max(x + round(across * screen.width * _SWIPE_SHARE), 0), screen.width - 1)
        end_y = min(max(y + round(down * screen.height * _SWIPE_SHARE), 0), screen.height - 1)
        if abs(end_x - x) + abs(end_y - y) < min(screen.width, screen.height) // 20:
            raise Unable("a swipe from the screen's edge outwards would be a tap")
        self.link.inject("swipe", x, y, end_x, end_y, _SWIPE_MS)

    def _empty_field(self, screen: Screen) -> None:
        if (field := screen.typing_field) is None:
            return
        if "focused" not in field.flags:
            self.link.inject("tap", *field.bounds.within(screen.bounds).centre)
        held = 0 if field.text == field.hint else len(field.text)
        # Some phones report a password field as empty whatever it holds.
        self.keyboard.erase(held or _LONGEST_PASSWORD * ("password" in field.flags))

    def _open(self, name: str) -> None:
        if activity := apps.match_app(name, apps.launchable(self.link)):
            apps.start(self.link, self._camera, activity)
            return
        # Only the launcher knows labels: look on the home screen, then up through its list of all apps.
        self.act(PressKey(key="home"))
        launcher, pages = apps.launcher_package(self.link), list[str]()
        while (
            len(pages) < _LAUNCHER_PAGES and (screen := self.observe()).xml not in pages and screen.package == launcher
        ):
            if icons := [each for each in screen.elements if each.label.casefold() == name.casefold()]:
                self.act(Tap.on(icons[0]))
                if self.observe().package == launcher:
                    raise Unable(f"{name!r} did not open on the phone {self.serial}; open it by hand to see why")
                return
            pages.append(screen.xml)
            self.act(Swipe(direction="up", x=screen.width // 2, y=screen.height * 3 // 4))
        raise Unable(f"the phone {self.serial} has no app called {name!r}; name it by its package")


def _on_screen(action: Touch | Swipe, screen: Screen) -> tuple[int, int]:
    if not screen.bounds.contains(action.x, action.y):
        raise Unable(f"the point {action.x},{action.y} is off the {screen.width}x{screen.height} screen")
    return action.x, action.y


def _same_aim(action: Action, before: Screen, now: Screen) -> bool:
    """Whether the action would meet on this screen what it was chosen for on the other."""
    if (before.activity, before.bounds) != (now.activity, now.bounds):
        return False
    if isinstance(action, Touch):
        around = Bounds(action.x - 48, action.y - 48, action.x + 48, action.y + 48).within(now.bounds)
        aimed, found = (screen.element_at(action.x, action.y) for screen in (before, now))
        if aimed:
            # A list that moved by one row has the same button in the same place, beside something else.
            return found is not None and _beside(before, aimed.bounds) == _beside(now, found.bounds)
    else:
        around = now.bounds
        if before.typing_field:
            return before.typing_field == now.typing_field
    return bool(
        before.screenshot and now.screenshot and around.area and alike(before.screenshot, now.screenshot, around)
    )


def _beside(screen: Screen, bounds: Bounds) -> list[tuple[str, Bounds]]:
    row = bounds._replace(left=0, right=screen.width)
    return [(each.label, each.bounds) for each in screen.elements if row.contains(*each.bounds.centre)]
