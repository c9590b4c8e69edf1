"""Ad-hoc code signatures: hashes that name no developer.

macOS offers Open Anyway for a downloaded app only if its executable's signature covers the whole bundle.
With no more than the linker's signature it calls the app damaged. Apple's codesign runs only on a Mac.
"""

import hashlib
import plistlib
import struct
from pathlib import Path
from typing import Any

from macos.macho import CODE_SIGNATURE, MachO
from recipe import BuildError

SEAL = "_CodeSignature/CodeResources"
# Besides the pages of code, a code directory hashes these, counted backwards from the first page.
INFO_SLOT, _REQUIREMENTS_SLOT, SEAL_SLOT = 1, 2, 3
_CERTIFICATES_SLOT = 0x10000
_SIGNATURE, _DIRECTORY, _REQUIREMENTS, _CERTIFICATES = 0xFADE0CC0, 0xFADE0C02, 0xFADE0C01, 0xFADE0B01
_HASHES = {1: "sha1", 2: "sha256", 3: "sha256", 4: "sha384"}
_PAGE_BITS = 12
_SEGMENT_ALIGNMENT = 0x4000
# What codesign seals by default, as far as it bears on this bundle.
_RULES = {
    "rules": {"^Resources/": True},
    "rules2": {
        "^.*": True,
        "^Resources/": {"weight": 20.0},
        "^(Frameworks|PlugIns|Helpers|MacOS)/": {"nested": True, "weight": 10.0},
        r"^(.*/)?\.DS_Store$": {"omit": True, "weight": 2000.0},
        r"^Info\.plist$": {"omit": True, "weight": 20.0},
        "^PkgInfo$": {"omit": True, "weight": 20.0},
    },
}


def sign_bundle(contents: Path) -> None:
    """The last step: nothing in the bundle may change afterwards."""
    info = (contents / "Info.plist").read_bytes()
    seal = plistlib.dumps({**resource_hashes(contents), **_RULES})
    (contents / SEAL).parent.mkdir(exist_ok=True)
    (contents / SEAL).write_bytes(seal)
    names = plistlib.loads(info)
    executable = contents / "MacOS" / names["CFBundleExecutable"]
    executable.write_bytes(signed(MachO(executable.read_bytes()), names["CFBundleIdentifier"], info, seal))


def resource_hashes(contents: Path) -> dict[str, dict[str, Any]]:
    """The seal's two lists. The older one knows neither links nor SHA-256."""
    older: dict[str, Any] = {}
    newer: dict[str, Any] = {}
    for path in (contents / "Resources").rglob("*"):
        name = path.relative_to(contents).as_posix()
        if path.is_symlink():
            newer[name] = {"symlink": path.readlink().as_posix()}
        elif path.is_file():
            data = path.read_bytes()
            older[name] = hashlib.sha1(data).digest()
            newer[name] = {"hash2": hashlib.sha256(data).digest()}
    return {"files": older, "files2": newer}


def signed(program: MachO, identifier: str, info: bytes, seal: bytes) -> bytes:
    """The program with its linker's signature, which ends the file, replaced."""
    code = bytearray(program.data[: program.signature_start()])
    text = struct.unpack_from("<2Q", code, program.segment("__TEXT") + 40)
    # The header gives the signature's size and is itself hashed, so the size is found first.
    size = len(_signature(bytes(code), text, identifier, info, seal))
    size += -size % 16
    struct.pack_into("<I", code, program.places(CODE_SIGNATURE)[0] + 12, size)
    last = program.segment("__LINKEDIT")
    (start,) = struct.unpack_from("<Q", code, last + 40)
    length = len(code) + size - start
    struct.pack_into("<3Q", code, last + 32, length + -length % _SEGMENT_ALIGNMENT, start, length)
    return bytes(code) + _signature(bytes(code), text, identifier, info, seal).ljust(size, b"\0")


def _signature(code: bytes, text: tuple[int, ...], identifier: str, info: bytes, seal: bytes) -> bytes:
    requirements = _blob(_REQUIREMENTS, bytes(4))
    special, pages = [seal, requirements, info], _pages(code, _PAGE_BITS)
    name = identifier.encode() + b"\0"
    name_start = 88
    first_page_hash = name_start + len(name) + 32 * len(special)
    version, ad_hoc, sha256, main_program = 0x20400, 2, 2, 1
    header = struct.pack(
        ">7I4B24x3Q",
        *(version, ad_hoc, first_page_hash, name_start, len(special), len(pages), len(code)),
        *(32, sha256, 0, _PAGE_BITS, *text, main_program),
    )
    hashes = b"".join(hashlib.sha256(part).digest() for part in special + pages)
    blobs = {
        0: _blob(_DIRECTORY, header + name + hashes),
        _REQUIREMENTS_SLOT: requirements,
        _CERTIFICATES_SLOT: _blob(_CERTIFICATES, b""),
    }
    index, place = len(blobs).to_bytes(4), 12 + 8 * len(blobs)
    for slot, blob in blobs.items():
        index += struct.pack(">2I", slot, place)
        place += len(blob)
    return _blob(_SIGNATURE, index + b"".join(blobs.values()))


def _blob(magic: int, body: bytes) -> bytes:
    return struct.pack(">2I", magic, 8 + len(body)) + body


def _pages(code: bytes, bits: int) -> list[bytes]:
    return [code[start : start + (1 << bits)] for start in range(0, len(code), 1 << bits)]


def check(program: MachO, covered: dict[int, bytes] | None = None) -> None:
    """Every code directory must match the code, and what `covered` gives for its further slots."""
    start = program.signature_start()
    code, signature = program.data[:start], program.data[start:]
    places = [int.from_bytes(signature[16 + 8 * n :][:4]) for n in range(int.from_bytes(signature[8:12]))]
    directories = [signature[at:] for at in places if int.from_bytes(signature[at : at + 4]) == _DIRECTORY]
    if int.from_bytes(signature[:4]) != _SIGNATURE or not directories:
        raise BuildError("its signature cannot be read")
    for directory in directories:
        first, _name, special, count, limit, size, kind, _, bits = struct.unpack_from(">5I4B", directory, 16)
        parts = dict(enumerate(_pages(code, bits)))
        if (limit, count) != (len(code), len(parts)):
            raise BuildError("its signature is for code of another length")
        for slot, part in (parts | {-slot: part for slot, part in (covered or {}).items()}).items():
            recorded = directory[first + slot * size :][:size] if slot >= -special else b""
            if recorded != hashlib.new(_HASHES[kind], part).digest()[:size]:
                what = "its code" if slot >= 0 else "the bundle"
                raise BuildError(f"its signature does not match {what}")
