"""Observe a phone: its screenshot, view tree and windows, fetched together once the screen is at rest."""

import re
import secrets
import time
from collections import deque
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from typing import Any

from PIL import ImageChops

from tipo_vlm.device import DeviceError, NeedsPerson
from tipo_vlm.device.link import Link, in_background
from tipo_vlm.device.outputs import Windows, read_display_ids, read_windows
from tipo_vlm.screen import Bounds, Node, Screen, Screenshot
from tipo_vlm.screen.tree import parse_tree
from tipo_vlm.workspace import TipoError

REMOVE_DUMPS = "rm -f /data/local/tmp/tipo-*.xml"
_ATTEMPTS = 3
_PNG = b"\x89PNG\r\n\x1a\n"
# A blinking cursor or a ticking clock changes less than this share of the pixels.
_AT_REST = 0.004


class Camera:
    def __init__(self, link: Link, display: int | None = None) -> None:
        """`display` is a place in the phone's list of displays, counted from 0, or a display's id."""
        self._link = link
        self._screencap = ["screencap", "-p"]
        self._several_displays = False
        self._latest: Screenshot | None = None
        if display is not None:
            ids = read_display_ids(link.ask(["dumpsys", "SurfaceFlinger", "--display-id"]).text)
            if str(display) not in ids and display not in range(len(ids)):
                listed = ", ".join(f"{place} (id {each})" for place, each in enumerate(ids)) or "none by id"
                raise DeviceError(f"the phone {link.serial} has no display {display}; it lists {listed}")
            self._screencap += ["-d", str(display) if str(display) in ids else ids[display]]

    def observe(self) -> Screen:
        """A screen that never rests, such as a video, is taken as it is once the time to settle is up."""
        deadline = time.monotonic() + self._link.patience.settle
        while True:
            before, reading = in_background(self.windows), in_background(self._tree_and_windows)
            try:
                earlier, frame = self._frames_during(reading)
            except DeviceError:
                _check_open(before.result())  # Some phones refuse to capture a secure window at all.
                raise
            xml, nodes, windows = reading.result()
            _check_open(windows)
            if before.result().secure:  # The tree may be that window's.
                continue
            screen = Screen.parsed(*frame.size, xml, nodes, frame, windows.activity)
            hidden = _is_hidden(screen, frame)
            if (alike(earlier, frame) and not hidden) or time.monotonic() > deadline:
                break
        if hidden:
            other = ", or choose the display in use with --display" if self._several_displays else ""
            raise NeedsPerson(f"the app hides this screen from screenshots; do this part on the phone yourself{other}")
        return screen

    def screenshot(self) -> Screenshot:
        for _ in range(_ATTEMPTS):
            warning, signature, rest = self._link.ask(self._screencap).stdout.partition(_PNG)
            self._several_displays = b"Multiple displays" in warning
            latest, data = self._latest, signature + rest
            if latest and data == latest.data:
                return latest
            with suppress(TipoError):
                self._latest = frame = Screenshot.checked(data)
                return frame
        raise DeviceError(f"the phone {self._link.serial} gave no whole screenshot in {_ATTEMPTS} tries; restart it")

    def windows(self) -> Windows:
        # From Android 11 on, `dumpsys window windows` no longer names the focus.
        return read_windows(self._link.ask(["dumpsys", "window"]).text)

    def _frames_during(self, reading: Future[Any]) -> tuple[Screenshot, Screenshot]:
        """The last two screenshots. uiautomator waits for a quiet second, and so the last shows what it read."""
        frames = deque([self.screenshot(), self.screenshot()], maxlen=2)
        while not wait([reading], timeout=0.1).done:
            shot = in_background(self.screenshot)
            if shot in wait([shot, reading], return_when=FIRST_COMPLETED).done:
                frames.append(shot.result())
        return frames[0], frames[1]

    def _tree_and_windows(self) -> tuple[str, tuple[Node, ...], Windows]:
        """Windows are read again after the tree, so that a secure one that opens meanwhile is not missed."""
        xml, nodes = self._tree()
        return xml, nodes, self.windows()

    def _tree(self) -> tuple[str, tuple[Node, ...]]:
        """Empty if the phone will not give one. Only the file counts: exit statuses here mean nothing."""
        deadline = time.monotonic() + self._link.patience.command
        for _ in range(_ATTEMPTS):
            path = f"/data/local/tmp/tipo-{secrets.token_hex(8)}.xml"
            text = self._link.ask(f"uiautomator dump {path}; cat {path}; {REMOVE_DUMPS}").text
            start, end = re.search(r"<\?xml|<hierarchy", text), text.rfind(">")
            if start:
                closing = text.rfind("</hierarchy>")
                xml = text[start.start() : closing + len("</hierarchy>") if closing > 0 else end + 1]
                with suppress(TipoError):
                    return xml, parse_tree(xml)
            if time.monotonic() > deadline:
                break
        if not start and re.search(r"\bKilled\b|already registered", text):
            raise DeviceError(
                f"another automation client, such as Appium, uiautomator2 or Maestro, holds the phone "
                f"{self._link.serial}; stop it"
            )
        return "", ()


def alike(first: Screenshot, second: Screenshot, within: Bounds | None = None) -> bool:
    if first.data == second.data or first.size != second.size:
        return first.data == second.data
    one, other = (each.image().crop(within).reduce(4).convert("L") for each in (first, second))
    return sum(ImageChops.difference(one, other).histogram()[16:]) <= _AT_REST * one.width * one.height


def _check_open(windows: Windows) -> None:
    if windows.asleep:
        raise NeedsPerson("the phone's screen is off; wake it and unlock it")
    if windows.locked:
        raise NeedsPerson("the phone is locked; unlock it")
    if windows.secure:
        raise NeedsPerson("the app marks this screen as secure; do this part on the phone yourself")


def _is_hidden(screen: Screen, frame: Screenshot) -> bool:
    """Black where the tree has text. The system's bars and the keyboard are drawn even over a secure window."""
    width, height = frame.size
    between_bars = Bounds(width // 12, height // 12, width * 11 // 12, height * 11 // 12)
    above_keyboard = between_bars._replace(bottom=height * 2 // 5)
    if frame.image().crop(above_keyboard).getbbox():
        return False
    labelled = [element.bounds for element in screen.elements if element.label]
    inside = any(above_keyboard.top <= each.top and each.bottom <= above_keyboard.bottom for each in labelled)
    return inside or (bool(labelled) and frame.image().crop(between_bars).getbbox() is None)
