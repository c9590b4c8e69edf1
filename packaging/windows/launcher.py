"""Compiles the two programs that start the app."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

import recipe
from windows import artwork

WINDOWED = f"{recipe.NAME}.exe"
# A console prefers .com to .exe, so typing `tableside` there finds the one that can print.
CONSOLE = f"{recipe.NAME.lower()}.com"
PYTHON_NAME = f"python{recipe.PYTHON.replace('.', '')}"
TOOLS = "x86_64-w64-mingw32"
_HERE = Path(__file__).parent
_RESOURCES = """
1 ICON "{icon}"
1 24 "{manifest}"
1 VERSIONINFO
FILEVERSION {numbers}
PRODUCTVERSION {numbers}
FILEOS 0x40004
FILETYPE 1
BEGIN
  BLOCK "StringFileInfo"
  BEGIN
    BLOCK "040904B0"
    BEGIN
      VALUE "FileDescription", "{name}"
      VALUE "FileVersion", "{version}"
      VALUE "OriginalFilename", "{file}"
      VALUE "ProductName", "{name}"
      VALUE "ProductVersion", "{version}"
    END
  END
  BLOCK "VarFileInfo"
  BEGIN
    VALUE "Translation", 0x409, 1200
  END
END
"""


def four_numbers(version: str) -> list[str]:
    """Windows knows no other kind of version, so 1.2rc1 is 1.2.0.0."""
    release = re.split(r"[^\d.]", version)[0].strip(".")
    return [*release.split("."), "0", "0", "0"][:4]


def compile_into(folder: Path) -> None:
    for file, kind in ((WINDOWED, "-mwindows"), (CONSOLE, "-DCONSOLE")):
        resources = _RESOURCES.format(
            icon=artwork.folder() / "tableside.ico",
            manifest=_HERE / "launcher.manifest",
            numbers=",".join(four_numbers(recipe.VERSION)),
            name=recipe.NAME,
            version=recipe.VERSION,
            file=file,
        )
        with TemporaryDirectory() as scratch:
            Path(scratch, "launcher.rc").write_text(resources, "utf-8")
            recipe.run(f"{TOOLS}-windres", "--codepage=65001", "launcher.rc", "rc.o", cwd=Path(scratch))
            recipe.run(
                *(f"{TOOLS}-gcc", "-Os", "-s", "-Wall", "-Werror", "-municode", kind),
                *("-Wl,--stack,4194304,--no-insert-timestamp", f'-DPYTHON_DLL=L"{PYTHON_NAME}.dll"'),
                *(_HERE / "launcher.c", Path(scratch, "rc.o"), "-o", folder / file),
            )
