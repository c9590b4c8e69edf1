"""CPython for the bundle, and the launcher that embeds it."""

import platform
import shutil
import sys
from pathlib import Path

import conda
import recipe
from macos import bundle, macho

_SPEC = f"python={recipe.PYTHON}"
_LIBPYTHON = f"libpython{recipe.PYTHON}.dylib"
_SQLITE_NOTICE = recipe.ROOT / "packaging" / "linux/sqlite-notice.txt"
# Its C compiler links for macOS without Apple's SDK.
_COMPILER = "ziglang==0.15.2"
# hashlib has its own code for the usual hashes, so OpenSSL can stay behind. readline is under the GPL.
_UNUSED = [
    *(
        "__pycache__",
        "site-packages",
        "config-*",
        "*.orig",
        "test",
        "tests",
        "_test*",
        "_ctypes_test.*",
        "xx*",
    ),
    *("ensurepip", "venv", "distutils", "lib2to3", "idlelib", "turtle*", "tkinter", "_tkinter.*"),
    *("curses", "_curses*", "readline.*", "_ssl.*", "_hashlib.*"),
]


def install(contents: Path) -> dict[str, list[Path]]:
    """Returns the licence files of each package that was used."""
    # As published: installing them would write a path into the binaries, and so break their signatures.
    packages = conda.packages("osx-arm64", _SPEC)
    python = next(folder for name, folder in packages.items() if name.startswith("python "))
    home = contents / bundle.PYTHON_HOME
    library = contents / bundle.STANDARD_LIBRARY
    shutil.copytree(python / "lib" / library.name, library, ignore=shutil.ignore_patterns(*_UNUSED))
    (home / "bin").mkdir()
    shutil.copy(python / "bin" / library.name, contents / bundle.INTERPRETER)
    _compile_launcher(python, contents / bundle.EXECUTABLE)

    licences = {}
    wanted = [_LIBPYTHON, *(name for path in macho.files_in(home) for name in _libraries_of(path))]
    for name in wanted:
        if not (copy := home / "lib" / name).exists():
            package = next(
                (key for key, folder in packages.items() if (folder / "lib" / name).exists()), None
            )
            if package is None:
                raise recipe.BuildError(f"Python needs {name}, which none of its packages holds.")
            shutil.copy(packages[package] / "lib" / name, copy)
            wanted += _libraries_of(copy)
            texts = [path for path in sorted(packages[package].glob("info/licenses/**/*")) if path.is_file()]
            licences[package] = texts or ([_SQLITE_NOTICE] if package.startswith("libsqlite ") else [])
    return licences


def _libraries_of(path: Path) -> list[str]:
    names = macho.MachO(path.read_bytes()).libraries()
    return [name.removeprefix("@rpath/") for name in names if name.startswith("@rpath/")]


def _compile_launcher(python: Path, launcher: Path) -> None:
    launcher.parent.mkdir()
    cache = str(recipe.WORK / "tools" / "zig-cache")
    recipe.run(
        *(recipe.tool_python("zig", _COMPILER), "-m", "ziglang", "cc", "-Os", "-s", "-Wall", "-Werror"),
        *("-target", "aarch64-macos.{}.{}".format(*bundle.OLDEST_MACOS)),
        *("-I", python / "include" / f"python{recipe.PYTHON}"),
        *(Path(__file__).with_name("launcher.c"), python / "lib" / _LIBPYTHON),
        *(f"-Wl,-rpath,@executable_path/../{bundle.PYTHON_HOME}/lib", "-o", launcher),
        env={"ZIG_GLOBAL_CACHE_DIR": cache, "ZIG_LOCAL_CACHE_DIR": cache},
    )


def compile_bytecode(contents: Path) -> None:
    """Not tied to the files' dates, which unpacking changes. The app may write none itself."""
    recipe.run(
        *(_same_python_here(), "-I", "-m", "compileall", "-q", "-f", "-j", "0"),
        *("--invalidation-mode", "unchecked-hash", "-s", contents, contents / bundle.STANDARD_LIBRARY),
    )


def _same_python_here() -> Path:
    if platform.python_version().startswith(f"{recipe.PYTHON}."):
        return Path(sys.executable)
    system = "osx" if sys.platform == "darwin" else "linux"
    subdir = f"{system}-{platform.machine().removeprefix('x86_')}"
    return conda.environment(subdir, _SPEC) / "bin" / "python"
