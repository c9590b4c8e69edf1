"""Installs, plays, upgrades and uninstalls as a GM would. Runs inside the system of wine_system.py."""

import json
import os
import shutil
import struct
import sys
import time
import zipfile
from pathlib import Path

import recipe
import upgrading
from checking import expect, wait_for
from recipe import NAME, VERSION
from windows import launcher, wine

FOLDER = wine.PROFILE / "Spiele für Jörg" / NAME
USUAL_FOLDER = wine.PROFILE / "AppData/Local/Programs" / NAME
USER_DATA = wine.PROFILE / "AppData/Local" / NAME
SHORTCUT = wine.PROFILE / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs" / f"{NAME}.lnk"
APP, CONSOLE, UNINSTALLER = FOLDER / launcher.WINDOWED, FOLDER / launcher.CONSOLE, f"Uninstall {NAME}.exe"
# Saved among the program's own files, where a careless uninstaller would take them.
CAMPAIGNS = [FOLDER / "Höhle des Bären.tableside", FOLDER / "runtime" / "Дракон 竜.tableside"]
UNINSTALL_KEY = rf"Software\Microsoft\Windows\CurrentVersion\Uninstall\{NAME}"
EXTENSION_KEY = rf"Software\Classes\.{recipe.EXTENSION}"
TYPE_KEY = rf"Software\Classes\{NAME}.Campaign"
STILL_RUNNING = 3
BRIEFLY = {"TABLESIDE_EXIT_WHEN_READY": "1"}


def _files(folder: Path) -> set[Path]:
    return {path for path in folder.rglob("*") if path.is_file()}


def _install(setup: Path, status: int = 0) -> None:
    # NSIS takes the rest of the line as the folder, and wine would put quotes round a single word.
    wine.run(setup, "/S", *f"/D={wine.named(FOLDER)}".split(" "), status=status)


def _subsystem(program: Path) -> str:
    content = program.read_bytes()
    (header,) = struct.unpack_from("<I", content, 0x3C)
    return {2: "windows", 3: "console"}[content[header + 92]]


def _expect_no_entries() -> None:
    for key in (UNINSTALL_KEY, EXTENSION_KEY, TYPE_KEY):
        expect(key, wine.registry(key), {})
    expect("the Start menu's entry is gone", not SHORTCUT.exists())


def upgrade_and_entries(earlier: Path, setup: Path) -> None:
    recipe.say("Installing silently, over an earlier version")
    _install(earlier)
    expect("the earlier version", wine.registry(UNINSTALL_KEY)["DisplayVersion"], "0.0.1")
    expect("its file is there", (FOLDER / "runtime/dropped/stale.pyc").exists())
    wine.run(setup, "/S")  # It must find the folder by itself.
    expect("its file and folder are gone", not (FOLDER / "runtime/dropped").exists())
    entry = wine.registry(UNINSTALL_KEY)
    expect("the version in Apps & Features", entry["DisplayVersion"], VERSION)
    expect("the uninstaller", entry["UninstallString"], f'"{wine.named(FOLDER / UNINSTALLER)}"')
    expect("the extension", wine.registry(EXTENSION_KEY), {"": f"{NAME}.Campaign"})
    command = wine.registry(rf"{TYPE_KEY}\shell\open\command")
    expect("the double-click", command, {"": f'"{wine.named(APP)}" --from-desktop "%1"'})
    expect("the launchers", [_subsystem(APP), _subsystem(CONSOLE)], ["windows", "console"])
    for part in ("manual/first-evening.md", "licences/README.txt", "licences/LGPL-3.0.txt"):
        expect(part, (FOLDER / part).is_file())


def command_line() -> None:
    recipe.say("The command line")
    expect("--version", wine.run(APP, "--version").strip(), f"tableside {VERSION}")
    typed = wine.run(
        "cmd", "/c", "tableside roll 2d6+1 --faces 3,4 --json", env={"WINEPATH": wine.named(FOLDER)}
    )
    expect("a roll", json.loads(typed)["total"], 8)
    for program in (APP, CONSOLE):
        expect("a refusal", wine.run(program, "roll", "2d", status=2).startswith("tableside: "))


def start_menu(pictures: Path) -> None:
    recipe.say("The first start, from the Start menu")
    wine.run("start", SHORTCUT)
    wait_for("the welcome", lambda: wine.windows(f"^{NAME}$"))
    wine.photograph(pictures / "first-start.png")
    wine.press(f"^{NAME}$", "alt+F4")
    wine.wait_until_ended(APP)
    wine.run(APP, CAMPAIGNS[0], env=BRIEFLY)
    expect("a campaign is made", CAMPAIGNS[0].is_file())


def self_test(pictures: Path) -> None:
    recipe.say("The self-test, in real windows")
    wine.run(APP, "--self-test", pictures / "self-test")
    expect("its pictures", (pictures / "self-test" / "player.png").is_file())


def while_open(setup: Path, pictures: Path) -> None:
    recipe.say("A double-click and a setup while the app is open")
    first = wine.Program(APP, CAMPAIGNS[1])
    wait_for("the first campaign", lambda: wine.windows(CAMPAIGNS[1].stem))
    wine.run(APP, "--from-desktop", CAMPAIGNS[0])
    wait_for("the double-clicked campaign", lambda: wine.windows(CAMPAIGNS[0].stem))
    expect("the GM's windows", len(wine.windows(f"– {NAME}$")), 1)
    wine.photograph(pictures / "handed-over.png")

    before = _files(FOLDER)
    _install(setup, STILL_RUNNING)
    wine.run(FOLDER / UNINSTALLER, "/S", *f"_?={wine.named(FOLDER)}".split(" "), status=STILL_RUNNING)
    expect("files changed by the refused setup", _files(FOLDER) ^ before, set())

    upgrade = wine.Program(setup)
    wine.press(f"^{NAME} Setup", "Return")
    wait_for("the setup's message", lambda: len(wine.windows(f"^{NAME} Setup")) == 2)
    wine.photograph(pictures / "setup-while-open.png")
    wine.press(CAMPAIGNS[0].stem, "ctrl+q")
    first.finish()
    SHORTCUT.unlink()
    wine.press(f"^{NAME} Setup", "alt+r")
    wait_for("the upgrade", SHORTCUT.exists)
    wine.photograph(pictures / "setup-finished.png")
    wine.press(f"^{NAME} Setup", "Return")
    wine.press(CAMPAIGNS[0].stem, "ctrl+q")  # The last page starts the app.
    upgrade.finish()
    wine.wait_until_ended(APP)


def start_time() -> None:
    """Against the checkout under the same wine and Python. The fastest of each is the least disturbed."""
    python = recipe.WORK / "conda" / "win-64"
    checkout = {
        "PYTHONPATH": f"{wine.named(recipe.SOURCE.parent)};{wine.named(recipe.WORK / 'wheels/win_amd64')}",
        "PYTHONPYCACHEPREFIX": r"C:\bytecode",
        "CONDA_DLL_SEARCH_MODIFICATION_ENABLE": "1",
    }

    def seconds(*command: str | Path, **env: str) -> float:
        began = time.monotonic()
        wine.run(*command, "--demo", env=BRIEFLY | env)
        return time.monotonic() - began

    pairs = [(seconds(APP), seconds(python / "python.exe", "-m", "tableside", **checkout)) for _ in range(5)]
    ours, theirs = map(min, zip(*pairs, strict=True))
    recipe.say(f"Start to exit: {ours:.2f} s installed, {theirs:.2f} s from the checkout")
    expect("the start takes at most 1.2 times the checkout's", ours <= 1.2 * theirs)


def uninstall() -> None:
    recipe.say("Uninstalling")
    campaigns = {path: path.read_bytes() for path in CAMPAIGNS}
    wine.run(FOLDER / UNINSTALLER, "/S")
    # It starts a copy of itself and ends at once. This key is the last thing that the copy removes.
    wait_for("the uninstaller", lambda: not wine.registry(UNINSTALL_KEY))
    expect("what is left", set(FOLDER.rglob("*")), {*CAMPAIGNS, FOLDER / "runtime"})
    expect("the campaigns are untouched", campaigns == {path: path.read_bytes() for path in CAMPAIGNS})
    expect("the settings stay", (USER_DATA / "settings.ini").is_file())
    _expect_no_entries()


def by_the_pages(setup: Path, pictures: Path) -> None:
    recipe.say("Installing and uninstalling through the pages")
    installing = wine.Program(setup)
    wait_for("the setup", lambda: wine.windows(f"^{NAME} Setup"))
    wine.photograph(pictures / "setup-folder.png")
    wine.press(f"^{NAME} Setup", "Return")
    wait_for("the installation", SHORTCUT.exists)
    time.sleep(2)
    wine.press(f"^{NAME} Setup", "alt+r", "Return")
    installing.finish()
    expect("the usual folder is used", (USUAL_FOLDER / launcher.WINDOWED).is_file())
    removing = wine.Program(USUAL_FOLDER / UNINSTALLER)
    wait_for("the uninstaller", lambda: wine.windows(f"^{NAME} Uninstall"))
    wine.photograph(pictures / "uninstall.png")
    wine.press(f"^{NAME} Uninstall", "Return")
    wait_for("the removal", lambda: not USUAL_FOLDER.exists())
    time.sleep(2)
    wine.press(f"^{NAME} Uninstall", "Return")
    removing.finish()
    _expect_no_entries()


def portable(package: Path) -> None:
    recipe.say("The portable .zip, on a machine with another Python and Qt")
    shutil.rmtree(USER_DATA)
    folder = wine.DRIVE / "Stück 棒" / NAME
    with zipfile.ZipFile(package) as archive:
        archive.extractall(folder.parent)
    other = wine.DRIVE / "other"
    other.mkdir()
    for place in (other, Path.home()):  # The second is the current folder.
        (place / "argparse.py").write_text("raise SystemExit('This is another Python’s module.')", "utf-8")
    names = ("PYTHONPATH", "PYTHONHOME", "PYTHONEXECUTABLE", "PYTHONINSPECT", "QT_PLUGIN_PATH")
    # Wine passes a Qt variable on only under this prefix.
    foreign = {name.replace("QT_", "WINEQT_"): wine.named(other) for name in names}
    app, before = folder / launcher.WINDOWED, _files(folder)
    wine.run(app, "--demo", env=BRIEFLY | foreign)
    expect("the settings are beside it", (folder / "data" / "settings.ini").is_file())
    expect("files written elsewhere in its folder", _files(folder) - _files(folder / "data") - before, set())
    expect("nothing is in the user's profile", not USER_DATA.exists())

    shutil.copy(
        Path(__file__).with_name("probe.py"), folder / "runtime/packages/tableside/ui/selftest/runner.py"
    )
    report = wine.DRIVE / "report.json"
    wine.run(app, "--self-test", report, env=foreign)
    found = json.loads(report.read_text("utf-8"))
    expect("the program that starts workers", found["executable"], wine.named(app))
    expect("foreign folders", [one for one in found["path"] if not one.startswith(wine.named(folder))], [])
    expect("the worker's chance of 7 on 2d6", found["seven"], "1/6")
    expect("the faces that numpy throws", found["faces"], [1, 2, 3, 4, 5, 6])
    expect("QueryDisplayConfig's corner and mirror", found["displays"], [[[0, 0], False]])
    expect("the players' window refuses the keyboard", found["refuses the keyboard"], [True, False, True])


def _installed(folder: Path, data: Path) -> upgrading.Installed:
    command = ["wine", wine.named(folder / launcher.WINDOWED)]
    return upgrading.Installed(command, data, os.environ["DISPLAY"], wine.named)


def setup_over_release(released: Path, setup: Path, pictures: Path) -> None:
    recipe.say(f"The setup, over {released.name}")
    wine.run(released, "/S")
    app = _installed(USUAL_FOLDER, USER_DATA)
    app.campaign.parent.mkdir(parents=True)
    evening = upgrading.play_evening(app)
    wine.run(setup, "/S")
    expect("the version in Apps & Features", wine.registry(UNINSTALL_KEY)["DisplayVersion"], VERSION)
    upgrading.expect_same_files(USUAL_FOLDER, recipe.WORK / "windows" / NAME, but=[UNINSTALLER])
    upgrading.carry_on(app, evening, pictures / "upgraded-setup.png")


def portable_after_release(released: Path, package: Path, pictures: Path) -> None:
    recipe.say(f"The portable .zip, with the data of {released.name}")
    folders = [wine.DRIVE / "Stück 棒" / age / NAME for age in ("alt", "neu")]
    for zipped, folder in zip((released, package), folders, strict=True):
        with zipfile.ZipFile(zipped) as archive:
            archive.extractall(folder.parent)
    old, new = (_installed(folder, folder / "data") for folder in folders)
    old.campaign.parent.mkdir(parents=True)
    evening = upgrading.play_evening(old)
    old.data.rename(new.data)
    shutil.rmtree(folders[0])
    upgrading.carry_on(new, evening, pictures / "upgraded-portable.png")


def main(pictures: Path, setup: Path, portable_zip: Path, earlier: Path, ucrt: Path, *released: Path) -> int:
    """`released` is the setup and the portable .zip of a real earlier release, if there is one to try."""
    try:
        wine.start_desktop(ucrt)
        upgrade_and_entries(earlier, setup)
        command_line()
        start_menu(pictures)
        self_test(pictures)
        while_open(setup, pictures)
        start_time()
        uninstall()
        by_the_pages(setup, pictures)
        portable(portable_zip)
        if released:
            setup_over_release(released[0], setup, pictures)
            portable_after_release(released[1], portable_zip, pictures)
    except recipe.BuildError as error:
        print(error, file=sys.stderr)
        wine.photograph(pictures / "failure.png")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
