"""An adb server of our own, for the served simulator. It looks for no phone, and leaves the user's server alone."""

import os
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

from tipo_vlm.device import DeviceError
from tipo_vlm.device.server import SERVER_SECONDS, Server


@contextmanager
def private_server() -> Iterator[Server]:
    from adbutils import AdbError, adb_path

    try:
        program = adb_path()
    except AdbError as error:
        raise DeviceError("there is no adb program; install Android's platform-tools") from error
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = probe.getsockname()
    with tempfile.TemporaryDirectory() as home:
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("ADB_", "ANDROID_"))}
        quiet = {"HOME": home, "TMPDIR": home, "ADB_MDNS": "0", "ADB_EMU": "0", "ADB_USB": "0"}
        command = [program, "-P", str(address[1]), "server", "nodaemon"]
        with subprocess.Popen(
            command, env=inherited | quiet, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as adb:
            try:
                deadline = time.monotonic() + SERVER_SECONDS
                while not _listening(address):
                    if adb.poll() is not None or time.monotonic() > deadline:
                        raise DeviceError(f"{program} did not start a server; install Android's platform-tools")
                    time.sleep(0.02)
                yield Server(address)
            finally:
                adb.kill()


def _listening(address: tuple[str, int]) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(address) == 0
