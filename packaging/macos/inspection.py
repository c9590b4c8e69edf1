"""What can be known of Tableside.app without a Mac."""

import ast
import os
import plistlib
import struct
import sys
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path

import recipe
from macos import bundle, macho, signature

_SYSTEM = ("/usr/lib/", "/System/Library/")
_QT_PLUGINS = ["platforms/libqcocoa", "imageformats/libqsvg", "iconengines/libqsvgicon"]


def problems(contents: Path) -> Iterator[str]:
    needed = ["Info.plist", signature.SEAL, bundle.EXECUTABLE, bundle.INTERPRETER, bundle.ICON]
    needed += [f"{bundle.STANDARD_LIBRARY}/os.py"]
    needed += [f"{bundle.NOTICES}/{name}.txt" for name in ("README", "LGPL-3.0", "GPL-3.0")]
    needed += [f"{bundle.SITE}/PySide6/Qt/plugins/{name}.dylib" for name in _QT_PLUGINS]
    if missing := [f"{name} is missing" for name in needed if not (contents / name).is_file()]:
        yield from missing
        return
    if plistlib.loads((contents / "Info.plist").read_bytes()) != bundle.info():
        yield "Info.plist is not this version's"
    for check in (icon_problems, file_problems, code_problems, seal_problems, app_problems):
        yield from check(contents)


def icon_problems(contents: Path) -> Iterator[str]:
    data, place, widths = (contents / bundle.ICON).read_bytes(), 8, {}
    while place + 28 <= len(data):
        kind, length, png, width = struct.unpack_from(">4sI4s12xI", data, place)
        widths[kind] = width if png == b"\x89PNG" else 0
        place += max(length, 8)
    if data[:8] != b"icns" + len(data).to_bytes(4) or widths != bundle.ICON_WIDTHS:
        yield f"{bundle.ICON} lacks a size, or is damaged"


def file_problems(contents: Path) -> Iterator[str]:
    for program in (bundle.EXECUTABLE, bundle.INTERPRETER):
        if (contents / program).stat().st_mode & 0o111 != 0o111:
            yield f"{program} is not executable"
    seen = set()
    for path in contents.rglob("*"):
        name = path.relative_to(contents).as_posix()
        if not _is_inside(path, contents):
            yield f"{name} is a link that leads nowhere in the bundle"
        if name.casefold() in seen:
            yield f"{name} differs from another name only in case, which a Mac's disk ignores"
        seen.add(name.casefold())


def code_problems(contents: Path) -> Iterator[str]:
    newest = (0, 0)
    for path in macho.files_in(contents):
        name = path.relative_to(contents).as_posix()
        try:
            code = macho.MachO(path.read_bytes())
            signature.check(code)
            newest = max(newest, code.oldest_macos())
        except recipe.BuildError as error:
            yield f"{name}: {error}"
            continue
        for library in code.libraries():
            places = _places_searched(library, code, path)
            if not library.startswith(_SYSTEM) and not any(_is_inside(at, contents) for at in places):
                yield f"{name} loads {library}, which is neither in the bundle nor the system's"
    if newest != bundle.OLDEST_MACOS:
        yield "The code needs macOS {}.{}, but Info.plist says {}.{}".format(*newest, *bundle.OLDEST_MACOS)


def _places_searched(library: str, code: macho.MachO, path: Path) -> Iterator[Path]:
    """Stricter than macOS, which also tries the search paths of whatever loaded this file."""
    own_folder = ("@loader_path", "@executable_path") if code.kind == macho.EXECUTABLE else ("@loader_path",)
    names = [library.replace("@rpath", rpath, 1) for rpath in code.rpaths()] or [library]
    for name in names:
        start, _, rest = name.partition("/")
        if start in own_folder:
            yield path.parent / os.path.normpath(f"./{rest}")


def _is_inside(path: Path, contents: Path) -> bool:
    return path.exists() and path.resolve().is_relative_to(contents.resolve())


def seal_problems(contents: Path) -> Iterator[str]:
    info, seal = (contents / "Info.plist").read_bytes(), (contents / signature.SEAL).read_bytes()
    try:
        program = macho.MachO((contents / bundle.EXECUTABLE).read_bytes())
        signature.check(program, {signature.INFO_SLOT: info, signature.SEAL_SLOT: seal})
    except recipe.BuildError as error:
        yield f"{bundle.EXECUTABLE}: {error}"
    sealed, found = plistlib.loads(seal)["files2"], signature.resource_hashes(contents)["files2"]
    for name in sorted(sealed.keys() | found.keys()):
        if sealed.get(name) != found.get(name):
            yield f"{name} is not as it was sealed"
    for path in contents.rglob("*"):
        name = path.relative_to(contents).as_posix()
        if path.is_file() and name not in (*found, "Info.plist", signature.SEAL, bundle.EXECUTABLE):
            yield f"{name} lies outside the seal"


def app_problems(contents: Path) -> Iterator[str]:
    site = contents / bundle.SITE
    wanted = {path.relative_to(recipe.SOURCE) for path in recipe.SOURCE.rglob("*.py")}
    wanted |= {
        "resources" / path.relative_to(recipe.RESOURCES)
        for path in recipe.RESOURCES.rglob("[!.]*")
        if path.is_file() and path.suffix not in (".po", ".pot") and path.parent.name != recipe.DEVELOPING
    }
    for name in sorted(wanted):
        if not (site / "tableside" / name).is_file():
            yield f"tableside/{name} is missing"
    installed = {_plain(f"{found.name}=={found.version}") for found in distributions(path=[str(site)])}
    for pin in recipe.pins():
        if _plain(pin) not in installed:
            yield f"{pin} is missing"
    tag = f"cpython-{recipe.PYTHON.replace('.', '')}"
    for source in contents.rglob("*.py"):
        if not (source.parent / "__pycache__" / f"{source.stem}.{tag}.pyc").is_file():
            yield f"{source.relative_to(contents)} has no bytecode, and would be compiled at every start"
    for module in sorted(_imports(site / "tableside")):
        place = site.joinpath(*module.split("."))
        is_there = place.is_dir() or any(place.parent.glob(f"{place.name}.*"))
        if not is_there and module.partition(".")[0] not in sys.stdlib_module_names:
            yield f"The app imports {module}, which is missing"


def _plain(pin: str) -> str:
    return pin.lower().replace("_", "-")


def _imports(package: Path) -> set[str]:
    modules = set()
    for source in package.rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                modules.add(node.module)
    return modules
