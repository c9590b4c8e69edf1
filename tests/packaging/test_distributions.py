import tarfile
import zipfile
from pathlib import Path

import pytest
from hatchling import build

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


def names_in(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return set(archive.namelist())


def test_a_wheel_built_from_the_sdist_carries_every_resource_but_the_developers_pages(tmp_path, monkeypatch):
    sdist = build.build_sdist(str(tmp_path))
    with tarfile.open(tmp_path / sdist) as archive:
        for member in archive:
            (tmp_path / member.name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / member.name).write_bytes(archive.extractfile(member).read())
    monkeypatch.chdir(tmp_path / sdist.removesuffix(".tar.gz"))
    names = names_in(tmp_path / build.build_wheel(str(tmp_path)))
    resources = [file for file in (ROOT / "resources").rglob("[!.]*") if file.is_file()]
    left_out = {file for file in resources if f"tableside/{file.relative_to(ROOT).as_posix()}" not in names}
    assert left_out == set((ROOT / "resources" / "docs" / "developing").iterdir())
    assert {"tableside/cli/__init__.py", "tableside/resources/fonts/OFL.txt"} <= names
    assert all(name.startswith("tableside") for name in names)


def test_an_editable_install_copies_nothing(tmp_path):
    names = names_in(tmp_path / build.build_editable(str(tmp_path)))
    assert [name for name in names if name.startswith("tableside/")] == []
