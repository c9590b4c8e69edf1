"""What a folder's programs and libraries ask of the system."""

import re
from collections.abc import Iterable
from pathlib import Path

import recipe

# glibc and the C++ runtime: no desktop is without them.
ALWAYS_THERE = re.compile(r"(ld-linux-x86-64|lib(c|m|dl|rt|util|pthread|resolv|gcc_s|stdc\+\+))\.so\.\d")


def binaries(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("*") if file.is_file() and _is_binary(file))


def _is_binary(file: Path) -> bool:
    with file.open("rb") as stream:
        return stream.read(4) == b"\x7fELF"


def _headers(files: Iterable[Path]) -> str:
    return recipe.run("objdump", "--private-headers", *files, env={"LC_ALL": "C"})


def needed(files: Iterable[Path]) -> list[str]:
    names = set(re.findall(r"NEEDED +(\S+)", _headers(files)))
    return sorted(name for name in names if not ALWAYS_THERE.fullmatch(name))


def oldest_glibc(files: Iterable[Path]) -> tuple[int, int]:
    versions = re.findall(r" GLIBC_(\d+)\.(\d+)", _headers(files))
    return max((int(major), int(minor)) for major, minor in versions)
