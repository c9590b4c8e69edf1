"""The Windows setup and the portable .zip, built on Debian or Ubuntu."""

import shutil
import zipfile
from pathlib import Path

import recipe
import upgrading
from windows import installer, program, wine_system

_PACKAGES = ("*-windows-setup.exe", "*-windows-portable.zip")
_PORTABLE_NOTE = (
    "While this file is here, Tableside keeps its settings and new campaigns in the folder\r\n"
    '"data" beside it. To upgrade, move that folder into the new version\'s folder.\r\n'
)


def build() -> list[Path]:
    recipe.system_packages("nsis", "gcc-mingw-w64-x86-64-win32")
    recipe.say("Assembling the program")
    folder = program.assemble(recipe.WORK / "windows" / recipe.NAME)
    for old in [file for pattern in _PACKAGES for file in recipe.DIST.glob(pattern)]:
        old.unlink()
    stem = f"{recipe.NAME}-{recipe.VERSION}-windows"
    recipe.say("Packing the setup and the portable .zip")
    return [
        installer.make(folder, recipe.DIST / f"{stem}-setup.exe", recipe.VERSION),
        portable_zip(folder, recipe.DIST / f"{stem}-portable.zip"),
    ]


def portable_zip(folder: Path, package: Path) -> Path:
    with zipfile.ZipFile(package, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted(path for path in folder.rglob("*") if path.is_file()):
            archive.write(file, recipe.NAME / file.relative_to(folder))
        archive.writestr(f"{recipe.NAME}/portable.txt", _PORTABLE_NOTE)
    return package


def verify(packages: list[Path], over: Path | None) -> None:
    work = recipe.fresh(recipe.WORK / "windows" / "earlier")
    # A stand-in for an earlier release, with a file that this one no longer has.
    stale = work / "program" / "runtime" / "dropped" / "stale.pyc"
    stale.parent.mkdir(parents=True)
    stale.touch()
    earlier = installer.make(work / "program", work / "earlier.exe", "0.0.1")
    pictures = recipe.fresh(recipe.WORK / "verify" / "windows")
    ucrt = program.package_named("ucrt") / "ucrtbase.dll"
    released = [upgrading.package_in(over, pattern) for pattern in _PACKAGES] if over else []
    # The system with wine sees only this checkout.
    copies = [shutil.copyfile(package, work / package.name) for package in released]
    wine_system.run_module("windows.trial", [*packages, earlier, ucrt, *copies], pictures)
    recipe.say(f"Pictures are in {pictures}")
