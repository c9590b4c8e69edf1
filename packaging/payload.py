"""The app and its pinned dependencies as one importable folder, without what the app never loads."""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path

import recipe

# pyqtgraph imports the two OpenGL modules, though it draws without them.
QT_MODULES = {"Core", "Gui", "Widgets", "Svg", "Test", "Network", "OpenGL", "OpenGLWidgets"}
# Qt's own libraries link to these.
QT_LIBRARIES = QT_MODULES | {"DBus", "XcbQpa", "WaylandClient"}
QT_PLUGINS = {
    "platforms": {"xcb", "windows", "cocoa", "offscreen", "wayland-generic"},
    # Windows on Wayland, and their frames where the desktop draws none, as GNOME does not.
    "wayland-shell-integration": {"xdg-shell"},
    "wayland-decoration-client": {"adwaita", "bradient"},
    "imageformats": {"jpeg", "gif", "webp", "svg", "ico"},
    "iconengines": {"svgicon"},
    # Dead keys and input methods, then the desktop's own file dialog.
    "platforminputcontexts": {"composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"},
    "platformthemes": {"xdgdesktopportal"},
}
QT_TRANSLATIONS = {"qtbase_de.qm"}
_QT_RUNTIME = re.compile(r"(lib)?(pyside6\.abi3|icu(uc|data|i18n)\.|msvcp|vcruntime|concrt).*")
_UNUSED = [
    "bin",
    *(f"pyqtgraph/{name}" for name in ("examples", "opengl", "flowchart", "dockarea", "console", "jupyter")),
    "pyqtgraph/icons/peegee",  # The icon of an application that pyqtgraph has to make itself.
    # For building on numpy, and for testing it.
    *(f"numpy/{name}" for name in ("f2py", "distutils", "_core/include", "random/_examples")),
    *(f"numpy/{name}" for name in ("testing", "_core/_simd.*")),
]
_UNUSED_ANYWHERE = ["tests", "__pycache__", "*.pyi", "*.pxd", "*.lib", "*.a"]


def install(folder: Path, platforms: Sequence[str]) -> Path:
    """Put the dependencies for these pip platform tags, and the app, into `folder`."""
    wheels = dependencies(platforms)
    shutil.copytree(wheels, folder, symlinks=True, dirs_exist_ok=True)
    prune(folder)
    copy_app(folder)
    return folder


def copy_app(folder: Path) -> None:
    litter = shutil.ignore_patterns("__pycache__", ".*", "*.po", "*.pot", recipe.DEVELOPING)
    shutil.copytree(recipe.SOURCE, folder / "tableside", ignore=litter)
    shutil.copytree(recipe.RESOURCES, folder / "tableside" / "resources", ignore=litter)


def dependencies(platforms: Sequence[str]) -> Path:
    """The pinned wheels, unpacked whole. The folder is a cache: copy from it, and change nothing."""

    def make(folder: Path) -> None:
        recipe.run(
            *(*recipe.pip(), "install", "--target", folder),
            *("--no-deps", "--no-compile", "--only-binary=:all:", "--python-version", recipe.PYTHON),
            *(f"--platform={platform}" for platform in platforms),
            *recipe.pins(),
        )

    return recipe.cached(f"wheels/{platforms[0]}", (recipe.pins(), list(platforms), recipe.PYTHON), make)


def prune(folder: Path) -> None:
    for pattern in (*_UNUSED, *(f"**/{name}" for name in _UNUSED_ANYWHERE)):
        for path in list(folder.glob(pattern)):
            recipe.remove(path)
    pyside = folder / "PySide6"
    for path in sorted(pyside.rglob("*"), reverse=True):
        if path.is_dir() and not path.is_symlink():
            if not any(path.iterdir()):
                path.rmdir()
        elif not is_used(path.relative_to(pyside).parts):
            path.unlink()


def is_used(parts: Sequence[str]) -> bool:
    """Whether the app needs this file under PySide6/, in the layout of any of the three systems."""
    match [part for part in parts if part != "Qt"]:
        case ["plugins", kind, file]:
            return file.partition(".")[0].removeprefix("lib").removeprefix("q") in QT_PLUGINS.get(kind, ())
        case ["translations", file]:
            return file in QT_TRANSLATIONS
        case ["support", *_]:
            return True
        case [file] if file.endswith(".py"):
            return True
        case [file] if binding := re.fullmatch(r"Qt(\w+)\.(abi3\.so|pyd)", file):
            return binding[1] in QT_MODULES
        case [file] | ["lib", file, *_]:
            library = re.match(r"(?:lib)?Qt6?(\w+)\.(so|dll|framework)", file)
            return library[1] in QT_LIBRARIES if library else bool(_QT_RUNTIME.fullmatch(file))
    return False
