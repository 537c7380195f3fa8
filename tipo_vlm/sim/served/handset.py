"""A simulated phone as its shell sees it: files, settings, faults, and the programs that can be run."""

import re
import threading
import time
from collections import deque
from fnmatch import fnmatchcase
from functools import partial
from itertools import cycle

from tipo_vlm.screen import Screen
from tipo_vlm.sim.phone import SimPhone
from tipo_vlm.sim.served import controls, readouts
from tipo_vlm.sim.served.faults import Faults, LinkDown
from tipo_vlm.sim.served.shell import Output, fails, interpret, says

_FOLDERS = ("/sdcard/", "/data/local/tmp/")
_HANG_SECONDS = 600
_REMEMBERED = 10_000
_ANDROID = {
    "screencap": readouts.screencap,
    "uiautomator": readouts.uiautomator,
    "dumpsys": readouts.dumpsys,
    "wm": readouts.wm,
    "getprop": readouts.getprop,
    "pm": readouts.pm,
    "cmd": readouts.cmd,
    "input": controls.input_,
    "am": controls.am,
    "monkey": controls.monkey,
    "ime": controls.ime,
    "settings": controls.settings,
}


class Handset:
    def __init__(self, phone: SimPhone, dump_seconds: float = 0, screenshot_seconds: float = 0) -> None:
        self.phone = phone
        self.dump_seconds = dump_seconds
        self.screenshot_seconds = screenshot_seconds
        self.faults = Faults()
        self.still: Screen | None = None
        """A capture to show in place of the phone's own screen."""
        self.video = cycle(("dimgray", "darkgray", "gainsboro"))
        """The frames of what plays on a screen that does not rest."""
        self.files: dict[str, bytes] = {}
        self.late_files: dict[str, bytes] = {}
        self.settings = {"default_input_method": controls.OWN_KEYBOARD, "accelerometer_rotation": "0"}
        self.keyboards = {controls.OWN_KEYBOARD}
        """Those that are enabled."""
        self.history: deque[list[str]] = deque(maxlen=_REMEMBERED)
        """The commands that have been run."""
        self.logcat: deque[str] = deque(maxlen=_REMEMBERED)
        self.busy = threading.RLock()
        self._shown: tuple[object, Screen] | None = None

    def screen(self) -> Screen:
        """Drawn once for as long as it stays the same."""
        with self.busy:
            now = self.phone.observe()
            key = (now.xml, self.phone.view().title, self.phone.state.content.look)
            if self._shown is None or self._shown[0] != key:
                self._shown = key, now
            return self.still or self._shown[1]

    def run(self, script: str) -> Output:
        if self.faults.show("dropped-link"):
            raise LinkDown
        if self.faults.show("hang"):
            time.sleep(_HANG_SECONDS)
        return interpret(script, self._execute, self.files)

    def listing(self, folder: str) -> list[str]:
        prefix = f"{folder.rstrip('/')}/"
        inside = (path.removeprefix(prefix) for path in (*_FOLDERS, *self.files) if path.startswith(prefix))
        return sorted({path.partition("/")[0] for path in inside} - {""})

    def is_folder(self, path: str) -> bool:
        return any(each.startswith(f"{path.rstrip('/')}/") for each in (*_FOLDERS, *self.files))

    def _execute(self, words: list[str], stdin: bytes) -> Output:
        self.history.append(words)
        name, arguments = words[0].removeprefix("/system/bin/"), words[1:]
        program = partial(_ANDROID[name], self) if name in _ANDROID else partial(self._toolbox, name, stdin)
        try:
            return program(arguments)
        except ValueError, IndexError, re.error:
            return fails(f"{name}: bad arguments")

    def _toolbox(self, name: str, stdin: bytes, arguments: list[str]) -> Output:
        names = [each for each in arguments if not each.startswith("-")]
        match name:
            case "echo":
                return says(" ".join(arguments))
            case "true" | "false":
                return Output(status=int(name == "false"))
            case "sh" if arguments[0] == "-c":
                return interpret(arguments[1], self._execute, self.files)
            case "cat" | "ls" if missing := [
                each for each in names if each not in self.files and not self.is_folder(each)
            ]:
                return fails(f"{name}: {missing[0]}: No such file or directory")
            case "cat":
                return Output(b"".join(self.files.get(each, b"") for each in names) if names else stdin)
            case "ls":
                return Output(
                    "".join(
                        f"{entry}\n"
                        for each in names or ["/"]
                        for entry in ([each] if each in self.files else self.listing(each))
                    ).encode()
                )
            case "rm":
                for path in list(self.files):
                    if any(fnmatchcase(path, pattern) for pattern in names):
                        self.files.pop(path, None)
                return Output()
            case "grep":
                pattern = re.compile(names[0].replace(r"\|", "|").encode(), re.I if "-i" in arguments else 0)
                found = b"".join(line for line in stdin.splitlines(keepends=True) if pattern.search(line))
                return Output(found, status=int(not found))
        return fails(f"/system/bin/sh: {name}: inaccessible or not found", 127)
