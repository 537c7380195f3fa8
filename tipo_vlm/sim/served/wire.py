"""adbd's side of the wire protocol: one TCP connection from the adb server, carrying many streams."""

import queue
import socket
import socketserver
import struct
import threading
from contextlib import suppress
from typing import Any, Self

from tipo_vlm.sim.served.faults import LinkDown
from tipo_vlm.sim.served.handset import Handset
from tipo_vlm.sim.served.services import open_service
from tipo_vlm.workspace import TipoError

_HEADER = struct.Struct("<4sIIIII")
_VERSION = 0x01000001  # The first that needs no checksums.
_MAX_PAYLOAD = 1 << 20
_BANNER = b"device::ro.product.name=tipo;ro.product.model=Simulator;ro.product.device=tipo;features=shell_v2,cmd"


class Adbd(socketserver.ThreadingTCPServer):
    """Listens on loopback alone. As a context manager, it serves from a thread of its own."""

    allow_reuse_address = True
    daemon_threads = True

    def __init__(self, handset: Handset, port: int = 0) -> None:
        self.handset = handset
        self.links: set[socket.socket] = set()
        try:
            super().__init__(("127.0.0.1", port), _Connection)
        except OSError as error:
            raise TipoError(f"cannot listen on port {port}: {error.strerror}; choose another with --port") from error

    @property
    def serial(self) -> str:
        return f"127.0.0.1:{self.server_address[1]}"

    def drop_links(self) -> None:
        for link in list(self.links):
            with suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: Any) -> None:
        self.shutdown()
        self.drop_links()
        self.server_close()


class _Connection(socketserver.StreamRequestHandler):
    server: Adbd
    disable_nagle_algorithm = True

    def handle(self) -> None:
        self.max_payload = 4096
        self._sending = threading.Lock()
        self._streams: dict[int, _Stream] = {}
        self.server.links.add(self.connection)
        try:
            with suppress(OSError):
                while len(header := self.rfile.read(_HEADER.size)) == _HEADER.size:
                    command, first, second, length, _, magic = _HEADER.unpack(header)
                    if magic != _magic(command) or length > _MAX_PAYLOAD:
                        return
                    self._receive(command, first, second, self.rfile.read(length))
        finally:
            self.server.links.discard(self.connection)
            for stream in list(self._streams.values()):
                stream.end()

    def send(self, command: bytes, first: int, second: int, payload: bytes = b"") -> None:
        with self._sending:
            self.connection.sendall(_HEADER.pack(command, first, second, len(payload), 0, _magic(command)) + payload)

    def _receive(self, command: bytes, first: int, second: int, payload: bytes) -> None:
        faults, stream = self.server.handset.faults, self._streams.get(second)
        if command in (b"CNXN", b"AUTH") and faults.get("offline"):
            return
        if command in (b"CNXN", b"AUTH") and faults.get("unauthorized"):
            # Each signature is met with a new token. The public key that comes last waits for a person, for ever.
            if (command, first) != (b"AUTH", 3):
                self.send(b"AUTH", 1, 0, bytes(20))
        elif command == b"CNXN":
            self.max_payload = min(second, _MAX_PAYLOAD)
            self.send(b"CNXN", _VERSION, self.max_payload, _BANNER)
        elif command == b"OPEN":
            # The server's ids are unique on this connection, so they serve as ours too.
            self._streams[first] = _Stream(self, first)
            name = payload.rstrip(b"\0").decode(errors="replace")
            threading.Thread(target=self._serve, args=(first, name), daemon=True).start()
        elif stream and command == b"OKAY":
            stream.acknowledged.release()
        elif stream and command == b"WRTE":
            stream.incoming.put(payload)
        elif stream and command == b"CLSE":
            stream.end()

    def _serve(self, number: int, name: str) -> None:
        service = open_service(name)
        self.server.handset.logcat.append(f"adbd service requested {name!r}")
        with suppress(OSError):
            try:
                if service:
                    self.send(b"OKAY", number, number)
                    with suppress(EOFError):
                        service(self.server.handset, self._streams[number])
                self.send(b"CLSE", number if service else 0, number)
            except LinkDown:
                self.server.drop_links()
            finally:
                del self._streams[number]


class _Stream:
    def __init__(self, connection: _Connection, number: int) -> None:
        self.incoming: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self.acknowledged = threading.Semaphore(0)
        self._connection = connection
        self._number = number
        self._buffer = bytearray()
        self._ended = False

    def read(self, size: int) -> bytes:
        while len(self._buffer) < size:
            if (payload := self.incoming.get()) is None:
                raise EOFError
            self._buffer += payload
            self._connection.send(b"OKAY", self._number, self._number)
        data = bytes(self._buffer[:size])
        del self._buffer[:size]
        return data

    def write(self, data: bytes) -> None:
        step = self._connection.max_payload
        for start in range(0, len(data), step):
            if self._ended:
                raise EOFError
            self._connection.send(b"WRTE", self._number, self._number, data[start : start + step])
            self.acknowledged.acquire()

    def end(self) -> None:
        self._ended = True
        self.incoming.put(None)
        self.acknowledged.release()


def _magic(command: bytes) -> int:
    return int.from_bytes(command, "little") ^ 0xFFFFFFFF
