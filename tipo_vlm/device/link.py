"""Shell commands on one phone: each with a deadline, and sent again only if it is harmless to repeat."""

import shlex
import struct
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass

from tipo_vlm.device import DeviceError, Unconfirmed
from tipo_vlm.device.server import Server

SHELL_PACKET = struct.Struct("<BI")
"""The head of a packet in adb's shell protocol: its kind, and the size of its data."""
STDIN, STDOUT, STDERR, EXIT, CLOSE_STDIN = range(5)


@dataclass(frozen=True)
class Patience:
    """How long to wait for a phone, in seconds."""

    command: float = 20
    reconnect: float = 10
    settle: float = 3
    keyboard: float = 0.7
    """For a keyboard that was just chosen to start listening."""


@dataclass(frozen=True)
class Reply:
    status: int
    stdout: bytes
    stderr: bytes

    @property
    def text(self) -> str:
        return (self.stdout + self.stderr).decode(errors="replace")


def in_background[Result](job: Callable[[], Result]) -> Future[Result]:
    """Unlike an executor's thread, this one does not keep the program from ending while a phone hangs."""
    future: Future[Result] = Future()

    def work() -> None:
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return future


class Link:
    def __init__(self, server: Server, serial: str, patience: Patience) -> None:
        self.serial = serial
        self.patience = patience
        self._server = server
        self._device = server.client.device(serial)
        self._reconnecting = threading.Lock()
        self._closed = threading.Event()

    def close(self) -> None:
        """A screenshot that nobody waits for any more must not dial the phone again."""
        self._closed.set()

    def ask(self, command: Sequence[str] | str) -> Reply:
        """Run a command that is harmless to repeat. A string is a script, and must hold no text from outside."""
        reply = self._try(command)
        if reply is None:
            with self._reconnecting:
                self._server.reconnect(self.serial, self.patience.reconnect, self._closed)
            reply = self._try(command)
        if reply is None:
            raise DeviceError(f"the phone {self.serial} has stopped answering; check its cable or network")
        return reply

    def send(self, command: Sequence[str], unlogged: bool = False) -> Reply:
        """Run a command once, whatever becomes of it."""
        reply = self._try(command, unlogged)
        if reply is None:
            raise Unconfirmed(f"the phone {self.serial} did not confirm an action")
        return reply

    def inject(self, *arguments: str | int, unlogged: bool = False) -> None:
        """Run `input`, which reports most failures as text alone."""
        reply = self.send(["input", *map(str, arguments)], unlogged)
        if "SecurityException" in reply.text:
            raise DeviceError(
                f"the phone {self.serial} forbids input over adb; in its developer options, turn on "
                "'USB debugging (Security settings)', or on OPPO and realme 'Disable permission monitoring'"
            )
        if reply.status or "Exception" in reply.text or "Error" in reply.text:
            # The phone's own words may repeat what was typed.
            raise DeviceError(f"`input {arguments[0]}` failed on the phone {self.serial}; see `tipo doctor`")

    def _try(self, command: Sequence[str] | str, unlogged: bool = False) -> Reply | None:
        """None if the link failed. adbutils' errors end here, as they can hold the command and so a secret."""
        from adbutils import AdbError

        script = command if isinstance(command, str) else shlex.join(command)
        call = in_background(lambda: self._through_stdin(script) if unlogged else self._shell(script))
        try:
            # adbutils' own timeout is for each read, not for the call.
            return call.result(self.patience.command)
        except AdbError, OSError, EOFError, ValueError:
            return None

    def _shell(self, script: str) -> Reply:
        result = self._device.shell2(script, timeout=self.patience.command, encoding=None, v2=True)
        return Reply(result.returncode, result.stdout, result.stderr)

    def _through_stdin(self, script: str) -> Reply:
        """adbd writes each command line to logcat, but not what a shell reads. adbutils cannot write to one."""
        line, printed = f"{script}\n".encode(), b""
        with self._device.open_transport(timeout=self.patience.command) as stream:
            stream.send_command("shell,v2,raw:")
            stream.check_okay()
            stream.conn.sendall(SHELL_PACKET.pack(STDIN, len(line)) + line + SHELL_PACKET.pack(CLOSE_STDIN, 0))
            while True:
                kind, size = SHELL_PACKET.unpack(stream.read_exact(SHELL_PACKET.size))
                data = stream.read_exact(size)
                if kind == EXIT:
                    return Reply(data[0], printed, b"")
                printed += data
