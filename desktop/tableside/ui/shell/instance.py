"""One running app for each data folder. A second start hands its request to the first, and ends."""

import hashlib
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject

from tableside.paths import user_folder
from tableside.storage.lock import Lock, Taken

if TYPE_CHECKING:
    from PySide6.QtNetwork import QLocalServer, QLocalSocket

PATIENCE = 15.0
"""The seconds to wait for the first app, which may itself still be starting."""
_LONGEST_LINE = 65536


class Request(NamedTuple):
    """What the command line asked for. With neither a file nor a demo, it is the last campaign."""

    file: str = ""
    demo: str = ""


def _address() -> str:
    """Returns the name of the app's named pipe or Unix socket. Nothing goes over a network."""
    name = "tableside-" + hashlib.sha256(os.fsencode(user_folder().resolve())).hexdigest()[:16]
    private = os.environ.get("XDG_RUNTIME_DIR", "")
    # A socket's path has about 100 bytes at most.
    return str(Path(private, name)) if 0 < len(private) < 70 and os.access(private, os.W_OK) else name


class Instance(QObject):
    def __init__(self) -> None:
        super().__init__()
        self._lock: Lock | None = None
        self._server: QLocalServer | None = None

    def claim(self) -> bool:
        """Takes the data folder's lock if it is free, and returns whether this is the first app."""
        with suppress(OSError):
            user_folder().mkdir(parents=True, exist_ok=True)
        with suppress(Taken):
            self._lock = self._lock or Lock(user_folder("running"))
        return self._lock is not None

    def hand_over(self, request: Request) -> str | None:
        """Hands a request to the first app, and returns its refusal, which is empty if it did as asked.

        Returns None if that app has ended or does not answer.
        """
        from PySide6.QtNetwork import QLocalSocket

        if sys.platform == "win32":
            import ctypes

            # Only the process that the user just started may bring a window to the front.
            ctypes.windll.user32.AllowSetForegroundWindow(-1)
        socket, deadline = QLocalSocket(), time.monotonic() + PATIENCE
        while True:
            socket.connectToServer(_address())
            if socket.waitForConnected(200):
                break
            if self.claim() or time.monotonic() > deadline:
                return None
            time.sleep(0.05)
        # File names need not be valid UTF-8.
        socket.write(f"{os.fsencode(request.file).hex()} {os.fsencode(request.demo).hex()}\n".encode())
        socket.flush()
        while not socket.canReadLine():
            if not socket.waitForReadyRead(int(PATIENCE * 1000)):
                return None
        return bytes(socket.readLine().data()).decode(errors="replace").strip()

    def listen(self, open_request: Callable[[Request], str]) -> None:
        if self._lock is None:
            return
        from PySide6.QtNetwork import QLocalServer

        self._server = server = QLocalServer(self)
        server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        server.newConnection.connect(partial(self._accept, server, open_request))
        # We hold the lock, so a socket of this name was left by a crash.
        QLocalServer.removeServer(_address())
        server.listen(_address())

    def _accept(self, server: "QLocalServer", open_request: Callable[[Request], str]) -> None:
        while socket := server.nextPendingConnection():
            socket.setReadBufferSize(_LONGEST_LINE)
            socket.readyRead.connect(partial(self._answer, socket, open_request))
            socket.disconnected.connect(socket.deleteLater)
            self._answer(socket, open_request)

    def _answer(self, socket: "QLocalSocket", open_request: Callable[[Request], str]) -> None:
        if not socket.canReadLine():
            return
        try:
            file, demo = bytes(socket.readLine().data()).decode().split(" ")
            request = Request(os.fsdecode(bytes.fromhex(file)), os.fsdecode(bytes.fromhex(demo)))
        except ValueError:
            socket.abort()
            return
        socket.write(" ".join(open_request(request).splitlines()).encode(errors="replace") + b"\n")
        socket.flush()

    def release(self) -> None:
        if self._server:
            self._server.close()
        if self._lock:
            self._lock.release()
