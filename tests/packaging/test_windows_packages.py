"""The parts of the Windows build that need no wine. `build.py windows --verify` tries the rest."""

import zipfile
from pathlib import Path

import pytest

from tableside import paths
from windows import build, installer, launcher


@pytest.fixture
def program(tmp_path: Path) -> Path:
    folder = tmp_path / "program"
    (folder / "runtime" / "packages").mkdir(parents=True)
    (folder / "Tableside.exe").write_bytes(b"launcher")
    (folder / "runtime" / "packages" / "price$0.pyc").write_bytes(b"bytecode")
    return folder


def test_the_uninstaller_names_each_file_and_then_each_folder_from_the_inside_out(program: Path) -> None:
    removal = installer.file_macros(program).partition("!macro RemoveFiles\n")[2].splitlines()
    assert sorted(removal[:2]) == [
        r'Delete "$INSTDIR\Tableside.exe"',
        r'Delete "$INSTDIR\runtime\packages\price$$0.pyc"',
    ]
    assert removal[2:] == [r'RMDir "$INSTDIR\runtime\packages"', r'RMDir "$INSTDIR\runtime"', "!macroend"]


def test_the_setup_never_removes_by_pattern_or_recursively() -> None:
    script = Path(installer.__file__).with_name("installer.nsi").read_text("utf-8")
    removals = [
        line for line in script.lower().splitlines() if line.strip().startswith(("delete ", "rmdir "))
    ]
    assert removals
    assert [line for line in removals if "/r" in line or "*" in line or "?" in line] == []


@pytest.mark.parametrize(
    ("version", "numbers"),
    [("0.1.0", "0.1.0.0"), ("1.2rc1", "1.2.0.0"), ("2.0.1.dev3", "2.0.1.0"), ("10.11.12", "10.11.12.0")],
)
def test_a_version_becomes_four_numbers(version: str, numbers: str) -> None:
    assert ".".join(launcher.four_numbers(version)) == numbers


def test_only_the_portable_copy_keeps_its_data_beside_it(
    program: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    with zipfile.ZipFile(build.portable_zip(program, tmp_path / "portable.zip")) as archive:
        archive.extractall(tmp_path / "stick")
    monkeypatch.delenv("TABLESIDE_HOME", raising=False)
    monkeypatch.setattr("sys.executable", str(tmp_path / "stick" / "Tableside" / "Tableside.exe"))
    assert paths.chosen_home() == tmp_path / "stick" / "Tableside" / "data"
    monkeypatch.setattr("sys.executable", str(program / "Tableside.exe"))
    assert paths.chosen_home() is None
