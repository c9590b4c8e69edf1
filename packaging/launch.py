"""The commands of bootstrap.py."""

import os
import subprocess
import sys
from pathlib import Path

import linux_packages
from environment import Environment, SetupError

ROOT = Path(__file__).resolve().parent.parent
USAGE = """\
usage: python3 packaging/bootstrap.py run [ARGUMENT ...]    start Tableside
       python3 packaging/bootstrap.py test [ARGUMENT ...]   run the tests
       python3 packaging/bootstrap.py lint                  check style, types and imports
       python3 packaging/bootstrap.py bench [--json]        measure speed and memory

Each first sets up .venv if need be. Further arguments go to tableside, pytest or the benchmark.
With --pinned first, they use the versions that the installers carry."""
EXTRAS: dict[str, set[str]] = {"run": set(), "test": {"test"}, "lint": {"test", "lint"}, "bench": {"test"}}
LINTERS = (["ruff", "check"], ["ruff", "format", "--check"], ["lint-imports"], ["mypy"])


def main(arguments: list[str]) -> int:
    command, *further = arguments or [""]
    if command in ("-h", "--help"):
        print(USAGE)
        return 0
    if command not in EXTRAS:
        print(USAGE, file=sys.stderr)
        return 2
    pinned = further[:1] == ["--pinned"]
    environment, further = Environment(ROOT, pinned), further[pinned:]
    try:
        environment.prepare(EXTRAS[command])
        if command == "lint":
            return lint(environment.python.parent)
        if sys.platform == "linux":
            linux_packages.provide_qt_libraries()
        if command == "test":
            os.chdir(ROOT)
            return hand_over([str(environment.python), "-m", "pytest", *pytest_arguments(further)])
        if command == "bench":
            os.chdir(ROOT)
            return hand_over([str(environment.python), "-m", "tests.benchmarks", *further])
        # -P keeps modules in the caller's folder from standing in for the app's.
        return hand_over([str(environment.python), "-P", "-m", "tableside", *further])
    except (SetupError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def lint(programs: Path) -> int:
    """Runs every linter, even after one has failed, and returns 1 if any did."""
    statuses = [subprocess.call([programs / name, *options], cwd=ROOT) for name, *options in LINTERS]
    return int(any(statuses))


def pytest_arguments(given: list[str]) -> list[str]:
    """The defaults come first, so that the caller's own win."""
    if {"-s", "--capture=no", "--pdb", "--trace", "no:xdist"} & set(given):
        return given
    # Capped, since every worker loads its own Qt.
    return ["-n", str(min(os.cpu_count() or 1, 4)), "--dist", "worksteal", *given]


def hand_over(command: list[str]) -> int:
    # On Windows, exec returns to the shell at once and loses the exit status.
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)
