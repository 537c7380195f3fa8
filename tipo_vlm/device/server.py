"""The adb server: where it is, which phones it knows, and what to do about one that is not ready."""

import os
import re
import socket
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from tipo_vlm.device import DeviceError

SERVER_SECONDS = 20
_WIRELESS = re.compile(r"(?:[\w.-]+|\[[0-9a-fA-F:]+\]):\d{1,5}")
_UNLOCK = "unlock it and accept the prompt that allows USB debugging"
_REMEDIES = {
    "unauthorized": _UNLOCK,
    "authorizing": _UNLOCK,
    "offline": "wake it and plug it in again, or run `adb reconnect offline`",
    "connecting": "check that it is awake and on this network",
    "no permissions": "add a udev rule for it and join the plugdev group, then plug it in again",
}


def server_address() -> tuple[str, int]:
    """From the variables that adb reads, and the one more that adbutils does."""
    variable = os.environ.get
    host = variable("ANDROID_ADB_SERVER_ADDRESS") or variable("ANDROID_ADB_SERVER_HOST") or "127.0.0.1"
    port = variable("ANDROID_ADB_SERVER_PORT", "5037")
    if not port.isdecimal() or not 0 < int(port) < 65536:
        raise DeviceError(f"ANDROID_ADB_SERVER_PORT is {port!r}; set it to a port number")
    if whole := variable("ADB_SERVER_SOCKET"):
        parts = re.fullmatch(r"tcp:(?:(.+):)?(\d{1,5})", whole)
        if not parts or int(parts[2]) > 65535:
            raise DeviceError(f"ADB_SERVER_SOCKET is {whole!r}; write it as tcp:HOST:PORT")
        host, port = parts[1] or "127.0.0.1", parts[2]
    return host, int(port)


class Server:
    def __init__(self, address: tuple[str, int] | None = None) -> None:
        self.host, self.port = address or server_address()
        # adbutils reads the port on import, so it comes after the check above.
        from adbutils import AdbClient

        client: Any = AdbClient(self.host, self.port)
        connect = client.make_connection
        # adbutils lets some calls wait ten minutes, and asks for the server's version before each command.
        client.make_connection = lambda timeout=None: connect(min(timeout or SERVER_SECONDS, 3 * SERVER_SECONDS))
        client.server_version = cache(client.server_version)
        self.client = client
        if self.host not in ("127.0.0.1", "localhost"):
            # Left to itself, adbutils answers an unreachable remote server by starting a local one.
            with self._reaching():
                socket.create_connection((self.host, self.port), timeout=3).close()

    def version(self) -> int:
        with self._reaching():
            return int(self.client.server_version())

    def states(self) -> dict[str, str]:
        """Every phone by its serial, ready or not."""
        with self._reaching():
            # adbutils keeps only the first word of a state.
            return {each.serial: {"no": "no permissions"}.get(each.state, each.state) for each in self.client.list()}

    def choose(self, serial: str | None = None) -> str:
        """The serial of a ready phone: this one, else `$ANDROID_SERIAL`, else the only one there is."""
        serial, states = serial or os.environ.get("ANDROID_SERIAL"), self.states()
        if not serial and len(states) > 1:
            listed = ", ".join(f"{name} ({state})" for name, state in states.items())
            raise DeviceError(f"there are several phones: {listed}; choose one with --device SERIAL")
        if not (serial := serial or next(iter(states), None)):
            raise DeviceError(f"no phone is attached; {remedy(None)}, or use --device sim")
        if serial not in states and _WIRELESS.fullmatch(serial):
            self._connect(serial)
            states = self.states()
        check_ready(serial, states)
        return serial

    def reconnect(self, serial: str, seconds: float, give_up: threading.Event) -> None:
        """Wait for a phone to come back. One on the network is dialled again."""
        deadline = time.monotonic() + seconds
        while (
            (states := self.states()).get(serial) != "device" and time.monotonic() < deadline and not give_up.is_set()
        ):
            if _WIRELESS.fullmatch(serial) and states.get(serial) in (None, "offline"):
                self._connect(serial)
            time.sleep(0.2)
        check_ready(serial, states)

    def disconnect(self, address: str) -> None:
        with self._reaching():
            self.client.disconnect(address)

    def _connect(self, address: str) -> None:
        self.disconnect(address)
        with self._reaching():
            self.client.connect(address)

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        from adbutils import AdbError

        try:
            yield
        except (AdbError, OSError, EOFError, ValueError, subprocess.SubprocessError) as error:
            raise DeviceError(
                f"cannot reach the adb server at {self.host}:{self.port} ({error}); start it with `adb start-server`"
            ) from error


def remedy(state: str | None) -> str:
    if state is None:
        return "plug one in with USB debugging on, or pair one with `adb pair` and `adb connect`"
    return _REMEDIES.get(state, "restart it into Android")


def check_ready(serial: str, states: dict[str, str]) -> None:
    if serial not in states:
        known = f"adb lists {', '.join(states)}" if states else "adb lists no phone"
        raise DeviceError(f"the phone {serial} is not attached ({known}); check its cable or address")
    if states[serial] != "device":
        raise DeviceError(f"adb lists the phone {serial} as {states[serial]!r}; {remedy(states[serial])}")
