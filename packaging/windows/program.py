"""The program's folder, which the setup installs and the portable .zip holds."""

import shutil
import sys
import zipfile
from pathlib import Path

import conda
import notices
import payload
import recipe
from windows import launcher, libraries

_PLATFORMS = ["win_amd64"]
_UNUSED_MODULES = (
    *("test", "idlelib", "tkinter", "turtledemo", "turtle.py", "ensurepip", "venv", "lib2to3", "distutils"),
    *("pydoc_data", "msilib", "curses", "site-packages", "__pycache__"),
)
# Without OpenSSL, hashlib falls back on Python's own hashes.
_UNUSED_EXTENSIONS = ("_test", "_ctypes_test", "xx", "_tkinter", "_msi", "_ssl", "_hashlib", "winsound")
_TOOL_NOTICES = {
    "NSIS (the setup)": [Path("/usr/share/doc/nsis/copyright")],
    "MinGW-w64 runtime (the launcher)": [Path("/usr/share/doc/mingw-w64-common/copyright")],
}


def python_packages() -> dict[str, Path]:
    return conda.packages("win-64", f"python={recipe.PYTHON}")


def package_named(name: str) -> Path:
    return next(folder for title, folder in python_packages().items() if title.split()[0] == name)


def assemble(folder: Path) -> Path:
    runtime = recipe.fresh(folder) / "runtime"
    made_from = (python_packages(), Path(__file__).read_bytes())
    shutil.copytree(recipe.cached("windows/runtime", made_from, _make_runtime), runtime)
    site = payload.install(runtime / "packages", _PLATFORMS)
    shutil.copy(Path(__file__).with_name("tableside_start.py"), site)
    notices.write(folder / "licences", site, _licences(runtime) | _TOOL_NOTICES)
    _to_bytecode(site)
    shutil.copytree(site / "tableside" / "resources" / "docs", folder / "manual")
    launcher.compile_into(folder)
    if missing := libraries.missing(folder):
        raise recipe.BuildError(f"Neither Windows nor the package has {', '.join(sorted(missing))}.")
    return folder


def _make_runtime(folder: Path) -> None:
    python = package_named("python")
    extensions = [file for file in python.glob("DLLs/*.pyd") if not file.name.startswith(_UNUSED_EXTENSIONS)]
    for file in (*extensions, *python.glob("python3*.dll")):
        shutil.copy(file, folder)
    offered = {file.name.lower(): file for each in python_packages().values() for file in each.rglob("*.dll")}
    # Wheels count on Python to bring this one, though Python itself does not link to it.
    wanted = {"vcruntime140_1.dll"}
    while wanted:
        for name in wanted:
            shutil.copy(offered[name], folder)
        wanted = libraries.missing(folder) & offered.keys()

    modules = folder / "Lib"
    shutil.copytree(python / "Lib", modules, ignore=shutil.ignore_patterns(*_UNUSED_MODULES))
    _to_bytecode(modules)
    # Stored: both packages compress it anyway, and the app starts sooner.
    with zipfile.ZipFile(folder / f"{launcher.PYTHON_NAME}.zip", "w") as archive:
        for file in sorted(modules.rglob("*.pyc")):
            archive.write(file, file.relative_to(modules))
    recipe.remove(modules)
    # This file is all of sys.path, and shuts out the registry and any other Python.
    (folder / f"{launcher.PYTHON_NAME}._pth").write_text(f"{launcher.PYTHON_NAME}.zip\n.\npackages\n")


def _to_bytecode(folder: Path) -> None:
    """Bytecode takes the source's place, which halves the files that a virus scanner must read."""
    python = Path(sys.executable)
    if not sys.version.startswith(f"{recipe.PYTHON}."):
        python = conda.environment("linux-64", f"python={recipe.PYTHON}") / "bin" / "python"
    recipe.run(python, "-I", "-m", "compileall", "-q", "-b", "-j0", "-s", folder, folder)
    for source in list(folder.rglob("*.py")):
        source.unlink()


def _licences(runtime: Path) -> dict[str, list[Path]]:
    carried = {file.name for file in runtime.glob("*.dll")}
    return {
        title: [
            file for file in sorted(folder.glob("info/licenses/*")) if file.suffix not in (".DOCX", ".RTF")
        ]
        for title, folder in python_packages().items()
        # SQLite is in the public domain.
        if carried & {file.name for file in folder.rglob("*.dll")} and not title.startswith("libsqlite")
    }
