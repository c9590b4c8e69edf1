"""Tableside.app for Apple silicon, in a .zip. It can be assembled on Linux, but run only on a Mac."""

import platform
import plistlib
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import icon
import notices
import payload
import recipe
from macos import archive, bundle, inspection, macho, runtime, signature

_WHEELS = ["macosx_{}_{}_arm64".format(*bundle.OLDEST_MACOS)]


def build() -> list[Path]:
    app = recipe.fresh(recipe.WORK / "macos") / bundle.APP
    contents = app / "Contents"
    recipe.say("Assembling the app")
    licences = runtime.install(contents)
    site = payload.install(contents / bundle.SITE, _WHEELS)
    for path in macho.files_in(site):
        path.write_bytes(macho.thinned(path.read_bytes()))
    runtime.compile_bytecode(contents)
    notices.write(contents / bundle.NOTICES, site, licences)
    (contents / bundle.ICON).write_bytes(bundle.icns(icon.pngs()))
    (contents / "Info.plist").write_bytes(plistlib.dumps(bundle.info()))
    signature.sign_bundle(contents)
    recipe.say("Packing")
    for earlier in recipe.DIST.glob("*-macos-arm64.zip"):
        earlier.unlink()
    package = recipe.DIST / f"{recipe.NAME}-{recipe.VERSION}-macos-arm64.zip"
    archive.pack(app, package)
    return [package]


def verify(packages: list[Path], over: Path | None) -> None:
    if over:
        recipe.say("No upgrade is tried: on a Mac, Finder replaces the whole app")
    (package,) = packages
    with TemporaryDirectory(prefix="Größere Runde ") as scratch:
        folder = Path(scratch)
        archive.unpack(package, folder)
        contents = folder / bundle.APP / "Contents"
        recipe.say("Checking the structure")
        if problems := list(inspection.problems(contents)):
            print(*problems, sep="\n", file=sys.stderr)
            raise recipe.BuildError(f"{package.name} is faulty; the reasons are above.")
        if (platform.system(), platform.machine()) != ("Darwin", "arm64"):
            recipe.say("The app was not started: that takes a Mac with Apple silicon")
            return
        recipe.say("Running the self-test")
        pictures = recipe.fresh(recipe.WORK / "macos" / "pictures")
        recipe.run(contents / bundle.EXECUTABLE, "--self-test", pictures, timeout=600)
        # After the run, which must have left the bundle as it was.
        recipe.run("codesign", "--verify", "--strict", contents.parent)
