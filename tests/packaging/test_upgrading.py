"""The checks of `--verify --over` that need no installer."""

import runpy
import shutil

import pytest

import recipe
import upgrading

main = runpy.run_path(str(recipe.ROOT / "packaging" / "build.py"))["main"]

FAULTS = {
    "left.pyc": lambda path: path.touch(),
    "emptied": lambda path: path.mkdir(),
    "app/kept.pyc": lambda path: path.write_text("earlier"),
    "program": lambda path: path.unlink(),
}


@pytest.mark.parametrize("name", FAULTS)
def test_whatever_is_left_stale_or_missing_after_an_upgrade_is_named(tmp_path, name):
    built = tmp_path / "built"
    (built / "app").mkdir(parents=True)
    for file in ("program", "app/kept.pyc"):
        (built / file).write_text("new")
    installed = shutil.copytree(built, tmp_path / "installed")
    (installed / "uninstaller").touch()
    upgrading.expect_same_files(installed, built, but=["uninstaller"])
    FAULTS[name](installed / name)
    with pytest.raises(recipe.BuildError, match=name):
        upgrading.expect_same_files(installed, built, but=["uninstaller"])


def test_the_folder_must_hold_exactly_one_earlier_package(tmp_path):
    with pytest.raises(recipe.BuildError, match="there are 0"):
        upgrading.package_in(tmp_path, "*.deb")
    (tmp_path / "one.deb").touch()
    assert upgrading.package_in(tmp_path, "*.deb") == tmp_path / "one.deb"
    (tmp_path / "two.deb").touch()
    with pytest.raises(recipe.BuildError, match="there are 2"):
        upgrading.package_in(tmp_path, "*.deb")


@pytest.mark.parametrize(("more", "reason"), [([], "part of --verify"), (["--verify"], "other than dist/")])
def test_a_build_never_replaces_the_earlier_packages(tmp_path, monkeypatch, capsys, more, reason):
    monkeypatch.setattr(recipe, "DIST", tmp_path.resolve())
    with pytest.raises(SystemExit):
        main(["linux", "--over", str(tmp_path), *more])
    assert reason in capsys.readouterr().err
