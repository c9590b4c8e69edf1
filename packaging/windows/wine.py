"""A fresh Windows desktop under wine. It has one screen, since wine cannot tell Xvfb's monitors apart."""

import os
import re
import shutil
import subprocess
import time
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from tempfile import NamedTemporaryFile

import recipe
from checking import PATIENCE, wait_for

DRIVE = Path.home() / ".wine" / "drive_c"
PROFILE = DRIVE / "users" / "gm"


def start_desktop(ucrt: Path) -> None:
    Path.home().mkdir()
    os.environ.update(DISPLAY=":0", WINEDEBUG="-all", WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=")
    _in_background("Xvfb", ":0", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset")
    wait_for("the X server", lambda: not _quietly("xdotool", "getmouselocation").returncode)
    _in_background("openbox")
    DRIVE.parent.mkdir()
    _in_background("wineserver", "--persistent").wait()
    run("wineboot", "--init")
    # Windows 10 has the Universal C Runtime; wine's imitation lacks functions that numpy calls.
    shutil.copyfile(ucrt, DRIVE / "windows" / "system32" / ucrt.name)
    os.environ["WINEDLLOVERRIDES"] += ";ucrtbase=n,b"


def _in_background(*command: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def _quietly(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True)


def named(path: Path) -> str:
    """As Windows programs name it."""
    if path.is_relative_to(DRIVE):
        return str(PureWindowsPath("C:/", path.relative_to(DRIVE)))
    return str(PureWindowsPath("Z:", path))


class Program:
    """Starts at once."""

    def __init__(self, *command: str | Path, env: Mapping[str, str] | None = None) -> None:
        self._words = [named(word) if isinstance(word, Path) else word for word in command]
        # Not a pipe, which wine's own processes would inherit and hold open.
        with NamedTemporaryFile(delete=False) as output:
            self._output = Path(output.name)
            self._process = subprocess.Popen(
                ["wine", *self._words],
                env={**os.environ, **(env or {})},
                cwd=Path.home(),
                stdout=output,
                stderr=output,
            )

    def wait(self) -> int:
        try:
            return self._process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            raise recipe.BuildError(f"{self._words} did not end.") from None

    def finish(self, status: int = 0) -> str:
        """What it printed. Any other exit status is a failure."""
        found, output = self.wait(), self._output.read_text("cp1252", "replace")
        if found != status:
            raise recipe.BuildError(f"{self._words} ended with {found}, not {status}:\n{output}")
        return output


def run(*command: str | Path, status: int = 0, env: Mapping[str, str] | None = None) -> str:
    return Program(*command, env=env).finish(status)


def wait_until_ended(program: Path) -> None:
    """For one that another program started."""
    wait_for(f"{program.name} to end", lambda: program.name not in run("tasklist"))


def registry(key: str) -> dict[str, str]:
    """The text values of a key of the user's. The default value's name is empty."""
    export = DRIVE / "export.reg"
    export.unlink(missing_ok=True)
    Program("reg", "export", f"HKCU\\{key}", export, "/y").wait()
    text = export.read_text("utf-16").split("\n[")[1] if export.exists() else ""
    values = re.findall(r'^(?:@|"(\w+)")="(.*)"$', text, re.MULTILINE)
    return {name: re.sub(r"\\(.)", r"\1", value) for name, value in values}


def windows(title: str) -> list[str]:
    ids = _quietly("xdotool", "search", "--onlyvisible", "--name", ".").stdout.split()
    return [id for id in ids if re.search(title, _quietly("xdotool", "getwindowname", id).stdout.strip())]


def press(title: str, *keys: str) -> None:
    wait_for(f"a window “{title}”", lambda: windows(title))
    recipe.run("xdotool", "windowactivate", "--sync", windows(title)[-1], "sleep", "0.5", "key", *keys)


def photograph(picture: Path) -> None:
    time.sleep(1.5)
    recipe.run("import", "-window", "root", picture)
