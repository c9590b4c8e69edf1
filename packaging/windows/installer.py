"""The setup .exe, and the lists of what it installs and removes."""

from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

import recipe
from windows import artwork, launcher


def _quoted(text: object) -> str:
    return '"' + str(text).replace("$", "$$") + '"'


def _installed(path: Path) -> str:
    return '"$INSTDIR\\' + _quoted(PureWindowsPath(path))[1:]


def file_macros(program: Path) -> str:
    """Each file by name. Nothing is removed by pattern or recursively, so nothing of the GM's can be."""
    paths = sorted(path.relative_to(program) for path in program.rglob("*"))
    files = [path for path in paths if (program / path).is_file()]
    folders = [path for path in paths if (program / path).is_dir()]
    lines = [
        "!macro InstallFiles",
        *(f"CreateDirectory {_installed(folder)}" for folder in folders),
        *(f'File "/oname={_installed(file)[1:]} "{program / file}"' for file in files),
        "!macroend",
        "!macro RemoveFiles",
        *(f"Delete {_installed(file)}" for file in files),
        *(f"RMDir {_installed(folder)}" for folder in reversed(folders)),
        "!macroend",
    ]
    return "\n".join(lines) + "\n"


def make(program: Path, setup: Path, version: str) -> Path:
    with TemporaryDirectory() as scratch:
        macros = Path(scratch, "files.nsh")
        macros.write_text(file_macros(program), "utf-8")
        values = {
            "NAME": recipe.NAME,
            "VERSION": version,
            "FOUR_NUMBERS": ".".join(launcher.four_numbers(version)),
            "SUMMARY": recipe.SUMMARY,
            "EXTENSION": recipe.EXTENSION,
            "KILOBYTES": sum(file.stat().st_size for file in program.rglob("*") if file.is_file()) // 1024,
            "ARTWORK": artwork.folder(),
            "FILE_MACROS": macros,
            "SETUP": setup,
        }
        recipe.run(
            *("makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8"),
            *(f"-D{name}={value}" for name, value in values.items()),
            Path(__file__).with_name("installer.nsi"),
            env={"LC_ALL": "C.UTF-8"},
        )
    return setup
