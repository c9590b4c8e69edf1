import hashlib
import runpy
import subprocess
import sys
from types import SimpleNamespace

import pytest

import notices
import payload
import recipe
from tableside import __version__

# By path, since PyPI's `build` may be installed too.
main = runpy.run_path(str(recipe.ROOT / "packaging" / "build.py"))["main"]


@pytest.fixture(autouse=True)
def scratch_folders(tmp_path, monkeypatch):
    monkeypatch.setattr(recipe, "WORK", tmp_path / "work")
    monkeypatch.setattr(recipe, "DIST", tmp_path / "dist")


def write(file, text=""):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8")
    return file


def test_the_version_is_the_apps_and_every_pin_is_exact():
    assert __version__ == recipe.VERSION
    assert recipe.pins()
    assert all(pin.count("==") == 1 for pin in recipe.pins())


def test_a_failing_tool_shows_its_output_and_a_missing_one_is_named(capsys):
    with pytest.raises(recipe.BuildError, match="Exit code 3"):
        recipe.run(sys.executable, "-c", "print('the reason'); raise SystemExit(3)")
    assert "the reason" in capsys.readouterr().err
    with pytest.raises(recipe.BuildError, match="no-such-tool is needed"):
        recipe.run("no-such-tool")


def test_the_cache_is_made_again_after_a_change_or_a_failure():
    made = []

    def fail(folder):
        write(folder / "half")
        raise recipe.BuildError

    for version in (1, 1, 2):
        recipe.cached("tool", version, made.append)
    assert len(made) == 2
    with pytest.raises(recipe.BuildError):
        recipe.cached("tool", 3, fail)
    assert list(recipe.cached("tool", 2, made.append).iterdir()) == []
    assert len(made) == 3


@pytest.mark.parametrize(("size", "status"), [(1_000_000, 0), (1_000_001, 1)])
def test_a_package_gets_a_checksum_and_is_verified_only_within_the_limit(size, status, monkeypatch, capsys):
    package, verified = recipe.DIST / "app.deb", []

    def build():
        package.write_bytes(bytes(size))
        return [package]

    def verify(packages, over):
        verified.extend(packages)

    monkeypatch.setitem(recipe.MEGABYTES_ALLOWED, "linux", 1)
    monkeypatch.setitem(sys.modules, "linux.build", SimpleNamespace(build=build, verify=verify))
    assert main(["linux", "--verify"]) == status
    assert verified == ([] if status else [package])
    assert ("the limit is 1." in capsys.readouterr().err) == bool(status)
    assert (recipe.DIST / "SHA256SUMS").read_text() == f"{hashlib.sha256(bytes(size)).hexdigest()}  app.deb\n"


@pytest.mark.parametrize(
    ("used", "unused"),
    [
        ("QtSvg.abi3.so", "QtSvgWidgets.abi3.so"),
        ("QtNetwork.pyd", "QtQml.pyd"),
        ("Qt6Core.dll", "opengl32sw.dll"),
        ("Qt/lib/libQt6XcbQpa.so.6", "Qt/lib/libQt6Quick.so.6"),
        ("Qt/lib/QtGui.framework/Versions/A/QtGui", "Qt/lib/QtSql.framework/Versions/A/QtSql"),
        ("plugins/imageformats/qwebp.dll", "plugins/imageformats/qtiff.dll"),
        ("Qt/plugins/platforms/libqcocoa.dylib", "Qt/plugins/platforms/libqvnc.so"),
        ("Qt/plugins/platforminputcontexts/libcomposeplatforminputcontextplugin.so", "designer.exe"),
        ("Qt/plugins/platforms/libqwayland-generic.so", "Qt/plugins/platforms/libqwayland-egl.so"),
        ("Qt/lib/libQt6WaylandClient.so.6", "Qt/lib/libQt6WaylandCompositor.so.6"),
        (
            "Qt/plugins/wayland-shell-integration/libxdg-shell.so",
            "Qt/plugins/generic/libqevdevmouseplugin.so",
        ),
        ("Qt/translations/qtbase_de.qm", "Qt/translations/designer_de.qm"),
    ],
)
def test_pruning_keeps_what_the_app_loads(tmp_path, used, unused):
    kept, dropped = (write(tmp_path / "PySide6" / name) for name in (used, unused))
    payload.prune(tmp_path)
    assert (kept.exists(), dropped.exists()) == (True, False)


def test_an_installer_carries_the_manual_but_not_the_developers_pages(tmp_path):
    payload.copy_app(tmp_path)
    docs, shipped = recipe.RESOURCES / "docs", tmp_path / "tableside" / "resources" / "docs"
    left_out = {path for path in docs.rglob("[!.]*") if not (shipped / path.relative_to(docs)).exists()}
    assert left_out == {docs / "developing", *(docs / "developing").iterdir()}


def test_pruning_keeps_all_of_numpy_and_pyqtgraph_that_a_plot_and_random_numbers_load(tmp_path):
    loading = "import sys, numpy.random, pyqtgraph; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", loading], text=True).split()
    names = [name for name in modules if name.startswith(("numpy.", "pyqtgraph."))]
    files = [write(tmp_path.joinpath(*name.split(".")).with_suffix(".so")) for name in names]
    files += [write(tmp_path.joinpath(*name.split("."), "__init__.py")) for name in names]
    unused = write(tmp_path / "numpy/distutils/core.py")
    payload.prune(tmp_path)
    assert "numpy.random._generator" in names and not unused.exists()
    assert [file for file in files if not file.exists()] == []


def test_every_qt_module_that_the_app_imports_is_kept():
    lines = [line for file in recipe.SOURCE.rglob("*.py") for line in file.read_text("utf-8").splitlines()]
    imported = {line.split()[1] for line in lines if line.lstrip().startswith("from PySide6.")}
    assert "PySide6.QtCore" in imported
    assert imported <= {f"PySide6.Qt{module}" for module in payload.QT_MODULES}


def test_notices_hold_each_licence_and_refuse_a_package_without_one(tmp_path):
    site = tmp_path / "site"
    for name in ("dice", "PySide6_Essentials"):
        write(site / f"{name}-1.2.dist-info/METADATA", f"Name: {name}\nVersion: 1.2\n")
        write(site / f"{name}-1.2.dist-info/RECORD", f"{name}-1.2.dist-info/LICENSE,,\n")
    licence = write(site / "dice-1.2.dist-info/LICENSE", "Roll freely.")
    folder = notices.write(tmp_path / "licences", site, {})
    assert "Roll freely." in (folder / "dice-1.2.txt").read_text("utf-8")
    readme = (folder / "README.txt").read_text("utf-8")
    assert all(
        words in readme for words in ("Qt 1.2", "Written offer", "Replacing Qt", "dice-1.2.txt", "Inter")
    )
    assert {"LGPL-3.0.txt", "GPL-3.0.txt"} <= {file.name for file in folder.iterdir()}
    licence.unlink()
    with pytest.raises(recipe.BuildError, match=r"dice 1\.2 comes with no licence"):
        notices.write(folder, site, {})
