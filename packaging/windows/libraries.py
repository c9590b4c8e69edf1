"""Which DLLs the binaries need. Wine has its own Visual C++ runtime, so it would hide a missing one."""

import re
from collections.abc import Iterable
from pathlib import Path

import recipe
from windows.launcher import TOOLS

_IN_WINDOWS_10 = re.compile(
    r"(api-ms-win-.*|advapi32|authz|bcrypt|bcryptprimitives|comdlg32|crypt32|d3d9|d3d11|d3d12|dnsapi|dwmapi"
    r"|dwrite|dxgi|gdi32|imm32|iphlpapi|kernel32|mpr|msvcrt|netapi32|ntdll|ole32|oleaut32|rpcrt4|secur32"
    r"|setupapi|shcore|shell32|shlwapi|uiautomationcore|user32|userenv|uxtheme|version|winhttp|winmm|ws2_32"
    r"|wtsapi32|d3dcompiler_47)\.dll"
)


def binaries(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("*") if file.suffix in (".dll", ".pyd", ".exe", ".com"))


def needed_by(files: Iterable[Path]) -> set[str]:
    """In lower case, without those that Windows brings."""
    headers = recipe.run(f"{TOOLS}-objdump", "--private-headers", *files)
    names = {name.lower() for name in re.findall(r"DLL Name: (\S+)", headers)}
    return {name for name in names if not _IN_WINDOWS_10.fullmatch(name)}


def missing(folder: Path) -> set[str]:
    files = binaries(folder)
    return needed_by(files) - {file.name.lower() for file in files}
