"""Reads Mach-O, the format of macOS programs and libraries."""

import struct
from collections.abc import Iterator
from pathlib import Path

from recipe import BuildError

ARM64 = 0x0100000C
EXECUTABLE = 2
_THIN = b"\xcf\xfa\xed\xfe"
_UNIVERSAL = b"\xca\xfe\xba\xbe"
_HEADER_SIZE = 32

SEGMENT = 0x19
CODE_SIGNATURE = 0x1D
BUILD_VERSION = 0x32
LOAD = 0x0C
RPATH = 0x8000001C
_VERSION_MIN = 0x24
# Plain, weak, re-exported and upward.
_LOADS = {LOAD, 0x80000018, 0x8000001F, 0x80000023}


def files_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        if path.is_file() and not path.is_symlink():
            with path.open("rb") as file:
                if file.read(4) in (_THIN, _UNIVERSAL):
                    yield path


def thinned(data: bytes) -> bytes:
    """The arm64 slice. Each slice carries its own signature, which so stays valid."""
    if data.startswith(_UNIVERSAL):
        for index in range(int.from_bytes(data[4:8])):
            cpu, _subtype, start, size = struct.unpack_from(">4I", data, 8 + 20 * index)
            if cpu == ARM64:
                return data[start : start + size]
    return data


class MachO:
    def __init__(self, data: bytes) -> None:
        if not data.startswith(_THIN) or struct.unpack_from("<I", data, 4) != (ARM64,):
            raise BuildError("it is not code for arm64 alone")
        self.data = data
        self.kind, count = struct.unpack_from("<2I", data, 12)
        self._commands: list[tuple[int, int]] = []
        place = _HEADER_SIZE
        for _ in range(count):
            command, size = struct.unpack_from("<2I", data, place)
            self._commands.append((command, place))
            place += size

    def places(self, *wanted: int) -> list[int]:
        """Where the load commands of these kinds start."""
        return [place for command, place in self._commands if command in wanted]

    def segment(self, name: str) -> int:
        return next(place for place in self.places(SEGMENT) if self._text(place + 8) == name)

    def libraries(self) -> list[str]:
        return [self._text(place + self._number(place + 8)) for place in self.places(*_LOADS)]

    def rpaths(self) -> list[str]:
        return [self._text(place + self._number(place + 8)) for place in self.places(RPATH)]

    def oldest_macos(self) -> tuple[int, int]:
        packed = [self._number(place + 12) for place in self.places(BUILD_VERSION)]
        packed += [self._number(place + 8) for place in self.places(_VERSION_MIN)]
        if not packed:
            raise BuildError("it names no macOS version")
        return packed[0] >> 16, packed[0] >> 8 & 0xFF

    def signature_start(self) -> int:
        for place in self.places(CODE_SIGNATURE):
            return self._number(place + 8)
        raise BuildError("it has no signature, and Apple silicon runs no code without one")

    def _number(self, place: int) -> int:
        return int.from_bytes(self.data[place : place + 4], "little")

    def _text(self, place: int) -> str:
        return self.data[place : self.data.index(0, place)].decode()
