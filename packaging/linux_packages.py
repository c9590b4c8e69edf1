"""What pip cannot install on Linux: the system libraries that Qt loads, and Debian's venv module."""

import ctypes
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

# What Qt's xcb and offscreen platforms link to, with the package for apt and the one for pacman.
# dnf and zypper look a library up by its name.
QT_LIBRARIES = {
    "libEGL.so.1": ("libegl1", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd"),
    "libX11.so.6": ("libx11-6", "libx11"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libx11"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libfreetype.so.6": ("libfreetype6", "freetype2"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libgthread-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libstdc++.so.6": ("libstdc++6", "gcc-libs"),
    "libxcb.so.1": ("libxcb1", "libxcb"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-render.so.0": ("libxcb-render0", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-shm.so.0": ("libxcb-shm0", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
    "libxcb-util.so.1": ("libxcb-util1", "xcb-util"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
    "libz.so.1": ("zlib1g", "zlib"),
    "libzstd.so.1": ("libzstd1", "zstd"),
}
INSTALL = {
    "apt-get": ["install", "-y", "--no-install-recommends"],
    "dnf": ["install", "-y"],
    "pacman": ["-S", "--needed", "--noconfirm"],
    "zypper": ["--non-interactive", "install"],
}
FONT = {
    "apt-get": "fonts-dejavu-core",
    "dnf": "dejavu-sans-fonts",
    "pacman": "ttf-dejavu",
    "zypper": "dejavu-fonts",
}


def provide_qt_libraries() -> None:
    """Never fatal: the dice commands need no Qt, and a Wayland desktop needs little of X."""
    missing = [library for library in QT_LIBRARIES if not _loads(library)]
    if not missing:
        return
    print(f"Qt needs system libraries that are missing: {', '.join(missing)}", file=sys.stderr)
    installer = next((name for name in INSTALL if shutil.which(name)), None)
    if installer is None:
        print("Install the packages that hold them.", file=sys.stderr)
        return
    packages = {_package(library, installer) for library in missing}
    if not _has_fonts():
        packages.add(FONT[installer])
    _install(installer, sorted(packages))


def provide_venv() -> bool:
    package = f"python{sys.version_info.major}.{sys.version_info.minor}-venv"
    return bool(shutil.which("apt-get")) and _install("apt-get", [package])


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _has_fonts() -> bool:
    return any(Path("/usr/share/fonts").rglob("*.[ot]tf"))


def _package(library: str, installer: str) -> str:
    for_apt, for_pacman = QT_LIBRARIES[library]
    return {"apt-get": for_apt, "pacman": for_pacman}.get(installer, f"{library}()(64bit)")


def _install(installer: str, packages: list[str]) -> bool:
    """Install the packages if that takes no password, or else print the command that does."""
    steps = [[installer, *INSTALL[installer], *packages]]
    if installer == "apt-get":  # A fresh system has no package lists.
        steps.insert(0, [installer, "update"])
    is_root = os.geteuid() == 0
    if is_root or (shutil.which("sudo") and _succeeds(["sudo", "-n", "true"], quietly=True)):
        prefix = [*([] if is_root else ["sudo", "-n"]), "env", "DEBIAN_FRONTEND=noninteractive"]
        # One stale source fails the update, yet the packages may still install.
        results = [_succeeds([*prefix, *step]) for step in steps]
        if results[-1]:
            return True
    line = " && ".join(shlex.join(step if is_root else ["sudo", *step]) for step in steps)
    print(f"To install what is missing, run:\n\n    {line}\n", file=sys.stderr)
    return False


def _succeeds(command: list[str], *, quietly: bool = False) -> bool:
    output = subprocess.DEVNULL if quietly else sys.stderr
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output) == 0
