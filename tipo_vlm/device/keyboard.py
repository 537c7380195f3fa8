"""Type exact text: ASCII through `input`, and all else through ADB Keyboard."""

import base64
import re
import time

from tipo_vlm.device import DeviceError, Unable
from tipo_vlm.device.link import Link
from tipo_vlm.device.outputs import COMPONENT, read_components

ADB_KEYBOARD = "com.android.adbkeyboard/.AdbIME"
INSTALL_ADVICE = "install ADB Keyboard (com.android.adbkeyboard) on it"

# Kept on the phone, so that whichever computer next drives it can undo a switch that a crash left behind.
_JOURNAL = "tipo_keyboard"
_CHUNK = 200
_BACKSPACE, _DELETE = 67, 112


def needs_adb_keyboard(text: str) -> bool:
    """`input` has no keys beyond ASCII, and would press Enter or Tab for a control character."""
    return not (text.isascii() and text.isprintable())


class Keyboard:
    def __init__(self, link: Link) -> None:
        self._link = link

    def types_unicode(self) -> bool:
        return ADB_KEYBOARD in read_components(self._link.ask(["ime", "list", "-a", "-s"]).text)

    def check(self, text: str, what: str = "the text") -> None:
        if needs_adb_keyboard(text) and not self.types_unicode():
            raise Unable(
                f"{what} goes beyond plain ASCII, which the phone {self._link.serial} cannot type; {INSTALL_ADVICE}"
            )

    def erase(self, characters: int) -> None:
        """On both sides of the cursor, wherever it is."""
        for start in range(0, characters, _CHUNK):
            self._link.inject("keyevent", *[_BACKSPACE, _DELETE] * min(_CHUNK, characters - start))

    def type(self, text: str, unlogged: bool = False) -> None:
        if needs_adb_keyboard(text):
            self._broadcast(text, unlogged)
            return
        # `input` reads %s as a space and has no escape for it, so a real %s is sent in two parts.
        for part in re.split(r"(?<=%)(?=s)", text):
            for start in range(0, len(part), _CHUNK):
                self._link.inject("text", part[start : start + _CHUNK].replace(" ", "%s"), unlogged=unlogged)

    def restore(self) -> None:
        """Give the person their own keyboard back, if a switch is on record."""
        record = re.fullmatch(rf"({COMPONENT}),(enabled|disabled)", self._setting("get", _JOURNAL))
        if record:
            if self._setting("get", "default_input_method") == ADB_KEYBOARD:
                self._link.ask(["ime", "set", record[1]])
            if record[2] == "disabled":
                self._link.ask(["ime", "disable", ADB_KEYBOARD])
            self._setting("delete", _JOURNAL)

    def _broadcast(self, text: str, unlogged: bool) -> None:
        link = self._link
        self.restore()
        try:
            if (own := self._setting("get", "default_input_method")) != ADB_KEYBOARD:
                enabled = ADB_KEYBOARD in read_components(link.ask(["ime", "list", "-s"]).text)
                self._setting("put", _JOURNAL, f"{own},{'enabled' if enabled else 'disabled'}")
                link.ask(["ime", "enable", ADB_KEYBOARD])
                link.ask(["ime", "set", ADB_KEYBOARD])
                if self._setting("get", "default_input_method") != ADB_KEYBOARD:
                    raise DeviceError(f"the phone {link.serial} will not switch to ADB Keyboard; enable it in Settings")
                time.sleep(link.patience.keyboard)
            for start in range(0, len(text), _CHUNK):
                encoded = base64.b64encode(text[start : start + _CHUNK].encode()).decode()
                # Without -p, any app on the phone could listen in.
                intent = ["-a", "ADB_INPUT_B64", "-p", ADB_KEYBOARD.partition("/")[0], "--es", "msg", encoded]
                if "Broadcast completed" not in link.send(["am", "broadcast", *intent], unlogged).text:
                    raise DeviceError(f"ADB Keyboard on the phone {link.serial} did not take the text")
        finally:
            self.restore()

    def _setting(self, verb: str, *arguments: str) -> str:
        return self._link.ask(["settings", verb, "secure", *arguments]).text.strip()
