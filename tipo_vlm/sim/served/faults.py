"""The ways in which real phones misbehave, for the served simulator to show on demand."""

import math
import threading
from typing import Literal, get_args

Fault = Literal[
    "empty-screenshot",
    "cut-screenshot",
    "two-displays",
    "animation",  # No screenshot is like the one before.
    "black-frame",  # As under a secure surface that the window's flags do not show.
    "secure",
    "screen-off",
    "locked",
    "not-idle",
    "null-root",
    "killed",
    "late-dump",  # The file appears only after the next dump has begun.
    "miui",
    "dirty-xml",
    "empty-tree",
    "no-focus",
    "no-adb-keyboard",
    "no-injection",
    "input-crash",  # With the arguments in the stack trace.
    "launch-fails",
    "lost-reply",  # An input takes effect, and then the link drops.
    "dropped-link",
    "hang",
    "unauthorized",
    "offline",
]
FAULTS: tuple[Fault, ...] = get_args(Fault)
ALWAYS = math.inf


class LinkDown(Exception):
    """Raised in a command to cut the connection under it."""


class Faults(dict[Fault, float]):
    """How many more times each fault is to be shown."""

    _counting = threading.Lock()

    def show(self, fault: Fault) -> bool:
        with self._counting:
            due = self.get(fault, 0) > 0
            if due:
                self[fault] -= 1
            return due
