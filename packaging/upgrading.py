"""`--verify --over`: an earlier release plays an evening, and the new one must carry on from it.

Each system's trial installs the packages. What is played and checked here is the same on all of them.
"""

import hashlib
import json
import os
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from configparser import RawConfigParser
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

import recipe
from checking import expect, wait_for

_CAMPAIGN = "Fähre bei Nacht"
_HERO = "Tamsin"
_ROSTER = f"Name,Player,STR,DEX,Physical resistance\n{_HERO},Jo,2,9,16/18\n"
# These are the keys of release 1.
_DICE_AND_DAMAGE = ("x", "2 d 6 plus 1 7 Return", "Return", "Escape", "d", "3 Return")
_LIGHT_THEME = ("ctrl+k", "l i g h t space t h e m e", "Return")
# Qt writes these anew at each quit.
_LAYOUT = {"gm/geometry", "gm/docks"}


@dataclass(frozen=True)
class Installed:
    """One copy of the app. `named` spells a path of this system as the app has to be given it."""

    command: Sequence[str]
    data: Path
    display: str
    named: Callable[[Path], str]

    @property
    def campaign(self) -> Path:
        return self.data / "campaigns" / f"{_CAMPAIGN}.tableside"

    @contextmanager
    def started(self, *arguments: str | Path) -> Iterator[list[str]]:
        """Runs the app beside the block, and waits for its end. The list then holds what it printed."""
        words = [self.named(word) if isinstance(word, Path) else word for word in arguments]
        printed: list[str] = []
        # Not a pipe, which wine's own processes would inherit and hold open.
        with TemporaryFile() as output:
            app = subprocess.Popen(
                [*self.command, *words], stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )
            try:
                yield printed
                wait_for(f"the end of tableside {' '.join(words)}", lambda: app.poll() is not None)
            finally:
                app.kill()
                app.wait()
            output.seek(0)
            printed.append(output.read().decode("utf-8", "replace"))
        expect(f"The status of tableside {' '.join(words)}, which said {printed}", app.returncode, 0)

    def run(self, *arguments: str | Path) -> str:
        with self.started(*arguments) as printed:
            pass
        return printed[0]

    def on_screen(self, *command: str | Path) -> str:
        return recipe.run(*command, env={"DISPLAY": self.display})

    def press(self, *stretches: str) -> None:
        """Presses each stretch of keys, with a pause before it for a popup to open."""
        for keys in stretches:
            self.on_screen("xdotool", "sleep", "2", "key", "--delay", "60", *keys.split())

    def wait_for_campaign(self) -> None:
        ask = ["xdotool", "getactivewindow", "getwindowname"]
        screen = {**os.environ, "DISPLAY": self.display, "LC_ALL": "C.UTF-8"}
        wait_for(
            f"a window with {_CAMPAIGN}",
            lambda: _CAMPAIGN.encode() in subprocess.run(ask, env=screen, capture_output=True).stdout,
        )
        time.sleep(3)  # For the first paint and the plot.


@dataclass(frozen=True)
class Evening:
    """What the earlier release left behind."""

    version: str
    record: str
    settings: dict[str, str]


def package_in(folder: Path, pattern: str) -> Path:
    """Returns the one package of an earlier release that has a name like this."""
    found = list(folder.glob(pattern))
    if len(found) != 1:
        raise recipe.BuildError(f"--over needs one {pattern} in {folder}, but there are {len(found)}.")
    return found[0]


def play_evening(earlier: Installed) -> Evening:
    """Imports a hero, rolls dice, wounds her and chooses the light theme, all with the earlier release."""
    version = earlier.run("--version").strip()
    recipe.say(f"Playing an evening with {version}")
    if version == f"tableside {recipe.VERSION}":
        raise recipe.BuildError(f"--over needs an earlier release, but this is {version} too.")
    roster = earlier.campaign.with_suffix(".csv")
    roster.write_text(_ROSTER, "utf-8")
    earlier.run("import", roster, "--system", "machines-and-sorcery", "--into", earlier.campaign)
    with earlier.started(earlier.campaign):
        earlier.wait_for_campaign()
        earlier.press(*_DICE_AND_DAMAGE, *_LIGHT_THEME, "ctrl+q")
    evening = Evening(version, _record(earlier), _settings(earlier))
    expect("The earlier release logged the dice", "2d6+17" in evening.record, True)
    expect("The theme that the earlier release stored", evening.settings.get("gm/theme"), "light")
    return evening


def carry_on(new: Installed, evening: Evening, picture: Path) -> None:
    """Starts the new release with no argument, and checks that all of the evening is there."""
    recipe.say(f"Carrying on from {evening.version}")
    expect("The version", new.run("--version").strip(), f"tableside {recipe.VERSION}")
    with new.started():
        new.wait_for_campaign()
        new.on_screen("import", "-window", new.on_screen("xdotool", "getactivewindow").strip(), picture)
        new.press("ctrl+q")
    brightness = float(recipe.run("identify", "-format", "%[fx:mean]", picture))
    expect(f"The window in {picture.name} is light", brightness > 0.5, True)
    settings = _settings(new)
    expect("The settings", {key: settings.get(key) for key in evening.settings}, evening.settings)
    expect("The record", _record(new), evening.record)
    undone, redone = json.loads(new.run("do", new.campaign, "undo", "redo", "--json"))
    left = [report["people"][_HERO]["resistances"]["physical"] for report in (undone, redone)]
    expect("The hero's resistance with her wound undone, and redone", left, [16, 13])
    expect("The log of faults", (new.data / "tableside.log").read_text("utf-8"), "")


def expect_same_files(installed: Path, built: Path, but: Sequence[str] = ()) -> None:
    """Fails if a file of the earlier release is left, or one of the new release is missing or differs."""
    differing = {name for name, _digest in _digests(installed) ^ _digests(built)} - set(but)
    expect("Files that are not as they were built", sorted(differing)[:10], [])


def _digests(folder: Path) -> set[tuple[str, bytes]]:
    # A folder counts too, since Python would import an empty one in place of a module.
    return {
        (
            path.relative_to(folder).as_posix(),
            hashlib.sha256(path.read_bytes()).digest() if path.is_file() else b"",
        )
        for path in folder.rglob("*")
    }


def _record(app: Installed) -> str:
    return app.run("export", app.campaign, "--format", "csv")


def _settings(app: Installed) -> dict[str, str]:
    file = RawConfigParser()
    file.read(app.data / "settings.ini", "utf-8")
    found = {f"{section}/{key}": value for section in file for key, value in file[section].items()}
    return {key: value for key, value in found.items() if key not in _LAYOUT}
