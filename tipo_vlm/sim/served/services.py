"""What a stream to adbd can ask for: a shell in either protocol, raw output, and file transfer."""

import stat
import struct
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Protocol

from tipo_vlm.device.link import CLOSE_STDIN, EXIT, SHELL_PACKET, STDERR, STDIN, STDOUT
from tipo_vlm.sim.served.handset import Handset
from tipo_vlm.sim.served.shell import Output

_REQUEST = struct.Struct("<4sI")
_BLOCK = 1 << 16
_MAX_PUSH = 64 << 20


class Stream(Protocol):
    def read(self, size: int) -> bytes: ...

    def write(self, data: bytes) -> None: ...


def open_service(name: str) -> Callable[[Handset, Stream], None] | None:
    head, _, command = name.partition(":")
    kind, *options = head.split(",")
    if kind == "sync":
        return _sync
    if kind in ("shell", "exec"):
        terminal = "pty" in options or (not command and "raw" not in options)
        return partial(_shell, command=command, framed="v2" in options, terminal=terminal)
    return None


def _shell(handset: Handset, stream: Stream, command: str, framed: bool, terminal: bool) -> None:
    def packet(kind: int, data: bytes) -> bytes:
        data = data.replace(b"\n", b"\r\n") if terminal and kind != EXIT else data
        return SHELL_PACKET.pack(kind, len(data)) + data if framed and data else data

    def printed(output: Output) -> bytes:
        return packet(STDOUT, output.stdout) + packet(STDERR, output.stderr)

    def echo(data: bytes) -> None:
        if terminal:
            stream.write(packet(STDOUT, data))

    last = handset.run(command) if command else Output()
    status = last.status
    for line in () if command else _lines(_keys(stream, framed), echo):
        if line:
            output = handset.run(line)
            stream.write(printed(output))
            status = output.status
    stream.write(printed(last) + packet(EXIT, bytes([status])) * framed)


def _keys(stream: Stream, framed: bool) -> Iterator[int]:
    while True:
        kind, size = SHELL_PACKET.unpack(stream.read(SHELL_PACKET.size)) if framed else (STDIN, 1)
        data = stream.read(size)
        if kind == CLOSE_STDIN:
            return
        yield from data if kind == STDIN else b""


def _lines(keys: Iterator[int], echo: Callable[[bytes], None]) -> Iterator[str]:
    """The commands of an interactive session, until `exit` or Ctrl-D."""
    prompt, line = b"tipo:/ $ ", bytearray()
    echo(prompt)
    for key in keys:
        if key == 0x04 or (key in b"\r\n" and line.strip() == b"exit"):
            echo(b"\n")
            return
        if key in b"\r\n\x03":
            echo(b"\n")
            yield "" if key == 0x03 else line.decode(errors="replace")
            line.clear()
            echo(prompt)
        elif key in b"\b\x7f":
            echo(b"\b \b" * bool(line))
            del line[-1:]
        else:
            echo(bytes([key]))
            line.append(key)
    yield line.decode(errors="replace")


def _sync(handset: Handset, stream: Stream) -> None:
    files = handset.files

    def request() -> tuple[bytes, bytes]:
        kind, size = _REQUEST.unpack(stream.read(_REQUEST.size))
        return kind, b"" if kind == b"DONE" else stream.read(min(size, _BLOCK))

    def message(kind: bytes, data: bytes = b"") -> bytes:
        return _REQUEST.pack(kind, len(data)) + data

    def status(path: str) -> bytes:
        mode = stat.S_IFREG | 0o660 if path in files else stat.S_IFDIR | 0o770 if handset.is_folder(path) else 0
        return struct.pack("<III", mode, len(files.get(path, b"")), int(time.time()) if mode else 0)

    while True:
        kind, argument = request()
        path = argument.decode(errors="replace")
        if kind == b"STAT":
            stream.write(kind + status(path))
        elif kind == b"LIST":
            names = handset.listing(path)
            entries = (status(f"{path.rstrip('/')}/{name}") + message(b"", name.encode())[4:] for name in names)
            stream.write(b"".join(b"DENT" + entry for entry in entries) + b"DONE" + bytes(16))
        elif kind == b"RECV" and path in files:
            data = files[path]
            blocks = (message(b"DATA", data[start : start + _BLOCK]) for start in range(0, len(data), _BLOCK))
            stream.write(b"".join(blocks) + message(b"DONE"))
        elif kind == b"RECV":
            stream.write(message(b"FAIL", b"open failed: No such file or directory"))
        elif kind == b"SEND":
            pushed = bytearray()
            while (block := request())[0] == b"DATA":
                pushed += block[1] if len(pushed) <= _MAX_PUSH else b""
            if len(pushed) <= _MAX_PUSH:
                files[path.rpartition(",")[0]] = bytes(pushed)
            stream.write(message(b"OKAY") if len(pushed) <= _MAX_PUSH else message(b"FAIL", b"No space left on device"))
        else:
            return
