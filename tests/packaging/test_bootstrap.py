import subprocess
import sys
from pathlib import Path

import pytest

import environment
import launch
from environment import Environment, SetupError


class Machine:
    """Stands in for venv and pip."""

    def __init__(self, venv):
        self.venv = venv
        self.commands = []
        self.pip_status = 0

    def run(self, command, folder):
        self.commands.append(" ".join(command[2:]))
        self.venv.python.parent.mkdir(parents=True, exist_ok=True)
        self.venv.python.touch()
        return self.pip_status if command[2] == "pip" else 0

    def prepare(self, *extras):
        self.commands = []
        self.venv.prepare(set(extras))
        return self.commands


@pytest.fixture
def machine(tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").write_text("first")
    machine = Machine(Environment(tmp_path))
    monkeypatch.setattr(environment, "_run", machine.run)
    monkeypatch.setattr(environment, "_can_make_venv", lambda: True)
    monkeypatch.setattr(Environment, "_has_pip", lambda venv: venv.python.exists())
    return machine


def test_only_what_is_lacking_is_done(machine):
    make, install = machine.prepare()
    assert make.startswith("venv")
    assert install.endswith("--editable .")
    assert machine.prepare() == []
    (install,) = machine.prepare("test")
    assert install.endswith("--editable .[test]")
    assert machine.prepare() == machine.prepare("test") == []


def test_a_changed_pyproject_reinstalls_with_the_same_extras(machine, tmp_path):
    machine.prepare("test")
    (tmp_path / "pyproject.toml").write_text("second")
    (install,) = machine.prepare()
    assert install.endswith(".[test]")


def test_an_unfinished_install_is_done_again_in_full(machine):
    machine.pip_status = 1
    with pytest.raises(SetupError, match="pip failed"):
        machine.prepare()
    machine.pip_status = 0
    (install,) = machine.prepare()
    assert "--ignore-installed" in install
    assert machine.prepare() == []


def test_a_venv_that_lost_its_python_is_made_again(machine):
    machine.prepare()
    machine.venv.python.unlink()
    assert machine.prepare()[0].startswith("venv --clear")


def test_a_half_made_venv_is_recognised(tmp_path):
    venv = Environment(tmp_path)
    assert not venv._has_pip()
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv.folder], check=True)
    assert not venv._has_pip()


def test_a_python_without_venv_is_explained(machine, monkeypatch):
    monkeypatch.setattr(environment, "_can_make_venv", lambda: False)
    monkeypatch.setattr(environment.linux_packages, "provide_venv", lambda: False)
    with pytest.raises(SetupError, match="venv module"):
        machine.prepare()


def test_windows_keeps_its_python_in_scripts(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert Environment(tmp_path).python == tmp_path / ".venv" / "Scripts" / "python.exe"


@pytest.fixture
def started(machine, tmp_path, monkeypatch):
    started = []
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    monkeypatch.setattr(launch, "ROOT", tmp_path)
    monkeypatch.setattr(launch.linux_packages, "provide_qt_libraries", lambda: None)
    monkeypatch.setattr(launch, "hand_over", lambda command: started.extend(command) or 7)
    return started


def test_run_passes_arguments_on_in_the_callers_folder(started, tmp_path):
    assert launch.main(["run", "my night.tableside", "--help"]) == 7
    assert started[-3:] == ["tableside", "my night.tableside", "--help"]
    assert Path.cwd().samefile(tmp_path / "elsewhere")


def test_pinned_tests_get_an_environment_of_their_own(started, machine, tmp_path):
    pins = tmp_path / "packaging" / "pinned.txt"
    pins.parent.mkdir()
    pins.write_text("lark==1.3.1")
    machine.venv = Environment(tmp_path, pinned=True)
    launch.main(["test", "--pinned", "-k", "dice"])
    assert (started[0], "--pinned" in started) == (str(machine.venv.python), False)
    assert f"--constraint={pins}" in machine.commands[-1]
    assert machine.prepare("test") == []
    pins.write_text("lark==1.3.2")
    assert len(machine.prepare("test")) == 1


def test_tests_run_in_parallel_unless_that_would_be_in_the_way(started):
    launch.main(["test", "-k", "dice"])
    assert (started[2:4], started[-2:]) == (["pytest", "-n"], ["-k", "dice"])
    assert launch.pytest_arguments(["--pdb"]) == ["--pdb"]


@pytest.mark.parametrize("failing", [None, "ruff check", "ruff format --check", "lint-imports", "mypy"])
def test_lint_runs_every_linter_and_fails_with_any(started, machine, monkeypatch, failing):
    ran = []

    def call(command, cwd):
        ran.append(" ".join([command[0].name, *command[1:]]))
        return int(ran[-1] == failing)

    monkeypatch.setattr(subprocess, "call", call)
    assert launch.main(["lint"]) == (1 if failing else 0)
    assert ran == ["ruff check", "ruff format --check", "lint-imports", "mypy"]
    assert machine.commands[-1].endswith(".[lint,test]")


def test_bench_runs_the_benchmark_with_its_arguments(started):
    launch.main(["bench", "--json"])
    assert started[1:] == ["-m", "tests.benchmarks", "--json"]


@pytest.mark.parametrize(("arguments", "status"), [([], 2), (["fly"], 2), (["--help"], 0)])
def test_usage(arguments, status):
    result = subprocess.run(
        [sys.executable, launch.ROOT / "packaging" / "bootstrap.py", *arguments],
        capture_output=True,
        text=True,
    )
    assert result.returncode == status
    assert (result.stderr if status else result.stdout).startswith("usage:")


def test_an_old_python_is_told_what_is_needed(monkeypatch):
    source = (launch.ROOT / "packaging" / "bootstrap.py").read_text()
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"needs Python 3\.11"):
        patch.setattr(sys, "version_info", (3, 10, 0))
        exec(source, {})
