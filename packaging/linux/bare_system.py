"""A Debian with no Python, no desktop and no network, and an X display for it to draw on."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import recipe
from checking import wait_for

HOME = "/home/Jörg Müller"
_USER = 1000
# The mounts end with the command, since the namespace is its own.
_ENTER = """
set -e; root=$1; socket=$2; shift 2
mount -t proc proc "$root/proc"
mount -t tmpfs tmpfs "$root/dev/shm"
touch "$root$socket"
mount --bind "$socket" "$root$socket"
exec "$@"
"""


class BareSystem:
    def __init__(self, suite: str, display: str) -> None:
        def make(folder: Path) -> None:
            recipe.run("debootstrap", "--variant=minbase", suite, folder)

        self.root = recipe.WORK / "linux" / "trial"
        self._display = display
        recipe.remove(self.root)
        recipe.run("cp", "-a", recipe.cached(f"linux/{suite}", suite, make), self.root)
        self.outside("/tmp/.X11-unix").mkdir()
        self.run("useradd", "--create-home", f"--uid={_USER}", f"--home-dir={HOME}", "gm", as_root=True)

    def outside(self, path: str) -> Path:
        return self.root / path.lstrip("/")

    def inside(self, path: Path) -> str:
        return f"/{path.relative_to(self.root)}"

    def command(self, *words: str, as_root: bool = False) -> list[str]:
        socket = f"/tmp/.X11-unix/X{self._display.lstrip(':')}"
        user = 0 if as_root else _USER
        return [
            *("unshare", "--net", "--mount", "sh", "-c", _ENTER, "sh", str(self.root), socket),
            *("chroot", f"--userspec={user}:{user}", str(self.root), "env", "-i", "LANG=C.UTF-8"),
            *("PATH=/usr/sbin:/usr/bin:/sbin:/bin", f"HOME={HOME}", f"DISPLAY={self._display}", *words),
        ]

    def run(self, *words: str, as_root: bool = False) -> str:
        return recipe.run(*self.command(*words, as_root=as_root), timeout=600)


@contextmanager
def running(command: list[str], log: Path) -> Iterator["subprocess.Popen[bytes]"]:
    with log.open("wb") as output:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


@contextmanager
def x_display(logs: Path) -> Iterator[str]:
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    log = logs / "xvfb.log"

    def numbers() -> list[str]:
        return [line for line in log.read_text("utf-8").split("\n")[:-1] if line.isdigit()]

    with running(server, log):
        wait_for("the X server", numbers)
        display = f":{numbers()[0]}"
        with running(["env", f"DISPLAY={display}", "openbox"], Path(os.devnull)):
            yield display
