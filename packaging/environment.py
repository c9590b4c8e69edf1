"""The checkout's .venv: made when it is missing or broken, and kept up with pyproject.toml."""

import hashlib
import importlib.util
import json
import os
import subprocess
import sys
from pathlib import Path

import linux_packages


class SetupError(Exception):
    pass


class Environment:
    def __init__(self, root: Path, pinned: bool = False) -> None:
        """A pinned one has the versions that the installers carry, rather than the newest."""
        self.root = root
        self.folder = root / ".build" / "pinned-venv" if pinned else root / ".venv"
        self._pins = [root / "packaging" / "pinned.txt"] if pinned else []
        self.python = self.folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
        self._receipt = self.folder / "bootstrap.json"
        self._installing = self.folder / "bootstrap.installing"

    def prepare(self, extras: set[str]) -> None:
        made_from, installed = self._read_receipt()
        if self.python.exists() and made_from == self._fingerprint() and extras <= installed:
            return
        if not self._has_pip():
            self._make()
        self._install(extras | installed)

    def _fingerprint(self) -> str:
        """It changes with pyproject.toml, when the checkout moves and when the system's Python does."""
        places = os.fsencode(f"{self.root}\n{os.path.realpath(self.python)}\n")
        sources = b"".join(file.read_bytes() for file in (self.root / "pyproject.toml", *self._pins))
        return hashlib.sha256(places + sources).hexdigest()

    def _read_receipt(self) -> tuple[str, set[str]]:
        try:
            receipt = json.loads(self._receipt.read_bytes())
            return receipt["fingerprint"], set(receipt["extras"])
        except (OSError, ValueError, LookupError, TypeError):
            return "", set()

    def _has_pip(self) -> bool:
        # Without pyvenv.cfg the interpreter would be the system's, and pip would install there.
        probe = (
            "import sys, pip.__main__; sys.exit(sys.prefix == sys.base_prefix or sys.version_info < (3, 11))"
        )
        try:
            return subprocess.run([self.python, "-c", probe], capture_output=True).returncode == 0
        except OSError:
            return False

    def _make(self) -> None:
        if not _can_make_venv() and not (sys.platform == "linux" and linux_packages.provide_venv()):
            raise SetupError("This Python lacks its venv module. Install that, then run this command again.")
        print(f"Making {self.folder.name}", file=sys.stderr)
        # The caller may be running the very interpreter that is about to be cleared away.
        python = getattr(sys, "_base_executable", sys.executable)
        if _run([python, "-m", "venv", "--clear", str(self.folder)], self.root):
            raise SetupError(
                f"Could not make {self.folder}. Delete it, and check that its folder is writable."
            )

    def _install(self, extras: set[str]) -> None:
        print(f"Installing Tableside's dependencies into {self.folder.name}", file=sys.stderr)
        target = f".[{','.join(sorted(extras))}]" if extras else "."
        command = [str(self.python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        command += [f"--constraint={pins}" for pins in self._pins]
        if self._installing.exists():  # An interrupted pip leaves packages that only look installed.
            command.append("--ignore-installed")
        self._installing.touch()
        self._receipt.unlink(missing_ok=True)
        if _run([*command, "--editable", target], self.root):
            raise SetupError(
                "pip failed; its reason is above. Check the network, then run this command again."
            )
        self._installing.unlink(missing_ok=True)
        self._receipt.write_text(json.dumps({"fingerprint": self._fingerprint(), "extras": sorted(extras)}))


def _can_make_venv() -> bool:
    return all(importlib.util.find_spec(module) for module in ("venv", "ensurepip"))


def _run(command: list[str], folder: Path) -> int:
    # Standard output is left to the app, whose JSON may be on its way down a pipe.
    return subprocess.call(command, cwd=folder, stdout=sys.stderr)
