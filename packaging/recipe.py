"""What every installer shares: the name, the version, the pins, the limits and the way tools are run."""

import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "desktop" / "tableside"
RESOURCES = ROOT / "resources"
DEVELOPING = "developing"
"""The folder of the docs that is for developers, and does not ship."""
PINNED = ROOT / "packaging" / "pinned.txt"
WORK = ROOT / ".build"
DIST = ROOT / "dist"
INSTALL_STEPS = "How to install.txt"

NAME = "Tableside"
VERSION: str = re.findall(r'__version__ = "(.+)"', (SOURCE / "__init__.py").read_text("utf-8"))[0]
SUMMARY: str = re.findall(r'\ndescription = "(.+)"', (ROOT / "pyproject.toml").read_text("utf-8"))[0]
PYTHON = "3.11"
EXTENSION = "tableside"
MIME_TYPE = "application/x-tableside"
MEGABYTES_ALLOWED = {"linux": 80, "windows": 80, "macos": 90}
_VENV_PYTHON = "Scripts/python.exe" if sys.platform == "win32" else "bin/python"


class BuildError(Exception):
    """Ends the build with this one line."""


def say(step: str) -> None:
    print(f"== {step}", flush=True)


def pins() -> list[str]:
    lines = (line.partition("#")[0].strip() for line in PINNED.read_text("utf-8").splitlines())
    return [line for line in lines if line]


def run(
    *command: str | Path,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    timeout: float | None = None,
) -> str:
    """Return the command's standard output. If it fails, show all that it printed. `env` adds to ours."""
    words = [str(word) for word in command]
    try:
        done = subprocess.run(
            words,
            cwd=cwd,
            env={**os.environ, **(env or {})},
            timeout=timeout,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    except FileNotFoundError as error:
        raise BuildError(f"{error.filename or words[0]} is needed, but was not found.") from None
    except subprocess.TimeoutExpired:
        raise BuildError(f"No end after {timeout} s: {shlex.join(words)}") from None
    if done.returncode:
        print(done.stdout + done.stderr, file=sys.stderr)
        raise BuildError(f"Exit code {done.returncode} from: {shlex.join(words)}")
    return done.stdout


def fresh(folder: Path) -> Path:
    remove(folder)
    folder.mkdir(parents=True)
    return folder


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def cached(name: str, made_from: object, make: Callable[[Path], object]) -> Path:
    """The folder `name` under WORK. `make` fills it, unless it has already done so for this `made_from`."""
    folder = WORK / name
    receipt = folder.with_name(f"{folder.name}.receipt")
    wanted = repr((made_from, str(folder)))
    if not (folder.is_dir() and receipt.is_file() and receipt.read_text("utf-8") == wanted):
        say(f"Preparing {name}")
        remove(receipt)
        make(fresh(folder))
        receipt.write_text(wanted, "utf-8")
    return folder


def pip() -> list[str | Path]:
    """Returns the command that runs pip, which the system's Python may lack."""

    def make(folder: Path) -> None:
        if sys.platform == "linux" and not _has_ensurepip():
            system_packages(f"python{sys.version_info.major}.{sys.version_info.minor}-venv")
        run(sys.executable, "-m", "venv", folder)

    return [cached("tools/pip", sys.version, make) / _VENV_PYTHON, "-m", "pip"]


def tool_python(name: str, *requirements: str) -> Path:
    """Returns the interpreter of a virtual environment that holds these requirements."""

    def make(folder: Path) -> None:
        # Giving each tool a pip of its own takes longer than installing the tool.
        run(sys.executable, "-m", "venv", "--without-pip", folder)
        run(*pip(), "--python", folder / _VENV_PYTHON, "install", "--no-compile", *requirements)

    return cached(f"tools/{name}", (requirements, sys.version), make) / _VENV_PYTHON


def _has_ensurepip() -> bool:
    return subprocess.run([sys.executable, "-c", "import ensurepip"], capture_output=True).returncode == 0


def system_packages(*packages: str) -> None:
    """Install these Debian packages if any is missing; without root, say how."""
    if not shutil.which("apt-get"):
        raise BuildError(f"This step needs Debian or Ubuntu, with the packages {', '.join(packages)}.")
    known = run("dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package}\n").splitlines()
    missing = [package for package in packages if f"installed {package}" not in known]
    if not missing:
        return
    if os.geteuid():
        raise BuildError(f"Packages are missing. Run: sudo apt-get install {' '.join(missing)}")
    say(f"Installing {', '.join(missing)}")
    # One stale source fails the update, yet the packages may still install.
    subprocess.run(["apt-get", "update"], capture_output=True)
    install = ["apt-get", "-o", "DPkg::Lock::Timeout=300", "install", "-y", "--no-install-recommends"]
    run(*install, *missing, env={"DEBIAN_FRONTEND": "noninteractive"})


def checked_megabytes(package: Path, target: str) -> float:
    megabytes = package.stat().st_size / 1e6
    if megabytes > MEGABYTES_ALLOWED[target]:
        raise BuildError(f"{package.name} is {megabytes:.1f} MB; the limit is {MEGABYTES_ALLOWED[target]}.")
    return megabytes


def write_checksums(folder: Path) -> None:
    """Covers every target's packages, in the form that `sha256sum --check` reads."""
    sums = folder / "SHA256SUMS"
    others = (sums, folder / INSTALL_STEPS)
    files = sorted(file for file in folder.iterdir() if file.is_file() and file not in others)
    lines = [f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in files]
    sums.write_bytes("".join(lines).encode())
