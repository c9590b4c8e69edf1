"""`--verify`: install both packages on a bare system, play as an ordinary user, and remove them."""

import os
import shutil
import statistics
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import recipe
import upgrading
from checking import wait_for
from linux.bare_system import HOME, BareSystem, running, x_display

RESULTS = recipe.WORK / "verify" / "linux"
_CAMPAIGN = f"{HOME}/Die Höhle der Bären.tableside"
_STICK = f"{HOME}/USB Stück"
_SLOWEST_START = 1.2
_STARTS = 11


def run(packages: list[Path], released: list[Path], built: Path, suite: str = "bookworm") -> None:
    """Each list has a .deb and a portable build, or `released` is empty. `built` is the program's folder."""
    if os.geteuid():
        raise recipe.BuildError("--verify makes a chroot, so it has to run as root.")
    recipe.system_packages("debootstrap", "xvfb", "openbox", "xdotool", "imagemagick")
    with x_display(recipe.fresh(RESULTS)) as display:
        system = BareSystem(suite, display)
        _expect(not list(system.root.glob("usr/bin/python*")), "The bare system has a Python.")
        deb, portable = (_bring_in(system, package) for package in packages)
        _try_portable(system, portable)
        _try_deb(system, deb, display)
        if released:
            old_deb, old_portable = (_bring_in(system, package) for package in released)
            _deb_over_release(system, old_deb, deb, built, display)
            _portable_after_release(system, old_portable, portable, display)
        _compare_starts(system.outside(f"{_STICK}/{recipe.NAME}/tableside"), display)


def _bring_in(system: BareSystem, package: Path) -> str:
    copy = shutil.copyfile(package, system.outside("/tmp") / package.name)
    copy.chmod(0o644)
    return system.inside(copy)


def _expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise recipe.BuildError(otherwise)


def _self_test(system: BareSystem, program: str, platform: str, name: str) -> None:
    recipe.say(f"Self-test: {name}")
    pictures = f"{HOME}/Bilder für {name}"
    system.run(f"QT_QPA_PLATFORM={platform}", program, "--self-test", pictures)
    shutil.copytree(system.outside(pictures), RESULTS / name)


def _try_portable(system: BareSystem, package: str) -> None:
    program = f"{_STICK}/{recipe.NAME}/tableside"
    system.run("mkdir", _STICK)
    system.run("tar", "-xf", package, "-C", _STICK)
    system.run("TABLESIDE_EXIT_WHEN_READY=1", program, "--demo")
    _expect(any(system.outside(program).parent.glob("data/*")), "The portable build kept no data beside it.")
    _expect(not system.outside(f"{HOME}/.local").exists(), "The portable build kept data in the home folder.")
    _self_test(system, program, "offscreen", "portable")


def _try_deb(system: BareSystem, package: str, display: str) -> None:
    system.run("dpkg", "--install", package, as_root=True)
    version = system.run("tableside", "--version").strip()
    _expect(version == f"tableside {recipe.VERSION}", f"The installed program calls itself {version}.")
    _self_test(system, "tableside", "xcb", "deb")
    _play(system, display)
    recipe.say("Installing over it, then removing it")
    campaign = system.outside(_CAMPAIGN).read_bytes()
    system.run("dpkg", "--install", package, as_root=True)
    system.run("tableside", "roll", "2d6")
    system.run("dpkg", "--purge", "tableside", as_root=True)
    left = [str(path) for top in ("opt", "usr") for path in system.outside(top).rglob("*tableside*")]
    _expect(not left, f"Removing the package left {', '.join(left[:3])}.")
    _expect(system.outside(_CAMPAIGN).read_bytes() == campaign, "Removing the package changed a campaign.")


def _installed(system: BareSystem, program: str, data: str, display: str) -> upgrading.Installed:
    return upgrading.Installed(system.command(program), system.outside(data), display, system.inside)


def _deb_over_release(system: BareSystem, released: str, package: str, built: Path, display: str) -> None:
    recipe.say(f"The .deb, over {Path(released).name}")
    app = _installed(system, "tableside", f"{HOME}/.local/share/Tableside", display)
    recipe.remove(app.data)
    system.run("mkdir", "-p", system.inside(app.campaign.parent))
    system.run("dpkg", "--install", released, as_root=True)
    evening = upgrading.play_evening(app)
    system.run("dpkg", "--install", package, as_root=True)
    upgrading.expect_same_files(system.outside("/opt/tableside"), built)
    upgrading.carry_on(app, evening, RESULTS / "upgraded-deb.png")


def _portable_after_release(system: BareSystem, released: str, package: str, display: str) -> None:
    recipe.say(f"The portable build, with the data of {Path(released).name}")

    def unpacked(archive: str, folder: str) -> upgrading.Installed:
        system.run("mkdir", folder)
        system.run("tar", "-xf", archive, "-C", folder, "--strip-components=1")
        return _installed(system, f"{folder}/tableside", f"{folder}/data", display)

    old, new = unpacked(released, f"{_STICK}/alt"), unpacked(package, f"{_STICK}/neu")
    system.run("mkdir", "-p", system.inside(old.campaign.parent))
    evening = upgrading.play_evening(old)
    old.data.rename(new.data)
    recipe.remove(old.data.parent)
    upgrading.carry_on(new, evening, RESULTS / "upgraded-portable.png")


def _play(system: BareSystem, display: str) -> None:
    recipe.say("A double-click while the app is open, then slow odds")
    screen, log = {"DISPLAY": display, "LC_ALL": "C.UTF-8"}, RESULTS / "play.log"

    def is_in_front(title: str) -> bool:
        ask = ["xdotool", "getactivewindow", "getwindowname"]
        return title.encode() in subprocess.run(ask, env=os.environ | screen, capture_output=True).stdout

    with running(system.command("tableside", "--demo"), log) as app:
        wait_for("the GM's window", lambda: is_in_front("– Tableside"))
        system.run("tableside", "--from-desktop", _CAMPAIGN)
        wait_for("the campaign in the running app", lambda: is_in_front(Path(_CAMPAIGN).stem))
        system.run("tableside", "--demo")
        wait_for("the demo", lambda: is_in_front("– Tableside") and not is_in_front(Path(_CAMPAIGN).stem))
        keys = ["env", f"DISPLAY={display}", "xdotool", "sleep", "2", "key", "ctrl+k", "sleep", "1"]
        with running([*keys, "type", "30d6!"], RESULTS / "keys.log"):
            wait_for("the odds process", lambda: _has_odds_process(app.pid), pause=0.01)
        wait_for("the end of the odds process", lambda: not _has_odds_process(app.pid))
        time.sleep(2)  # For the plot to be drawn.
        recipe.run("import", "-window", "root", RESULTS / "slow-odds.png", env=screen)
        _expect(app.poll() is None, f"The app ended by itself; see {log}.")
        _expect(not log.read_bytes(), f"The app or its odds process complained; see {log}.")


def _has_odds_process(parent: int) -> bool:
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            is_child = f"\nPPid:\t{parent}\n".encode() in (process / "status").read_bytes()
            if is_child and b"--multiprocessing-fork" in (process / "cmdline").read_bytes():
                return True
    return False


def _compare_starts(program: Path, display: str) -> None:
    """Both run on this system, turn about, from the command to the first paint of the demo."""
    recipe.run(sys.executable, recipe.ROOT / "packaging" / "bootstrap.py", "run", "--version")
    checkout = recipe.ROOT / ".venv" / "bin" / "tableside"
    home = recipe.fresh(recipe.WORK / "linux" / "home")
    settings = {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb", "TABLESIDE_EXIT_WHEN_READY": "1"}
    seconds: dict[Path, list[float]] = {program: [], checkout: []}
    for _turn in range(_STARTS):
        for command, taken in seconds.items():
            began = time.perf_counter()
            recipe.run(command, "--demo", env={**settings, "TABLESIDE_HOME": str(home)}, timeout=60)
            taken.append(time.perf_counter() - began)
    built, source = (statistics.median(taken) for taken in seconds.values())
    recipe.say(f"Start, median of {_STARTS}: {built:.2f} s, the checkout {source:.2f} s")
    _expect(built <= _SLOWEST_START * source, f"The start takes {built / source:.2f} times the checkout's.")
