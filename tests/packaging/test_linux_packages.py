import os
import shutil

import pytest

import linux_packages


@pytest.fixture
def system(monkeypatch):
    """Returns the commands that were run on a system that lacks one library."""

    def provide(*programs, root=False, commands_work=True, missing="libxcb-cursor.so.0"):
        commands = []

        def run(command, quietly=False):
            commands.append(" ".join(command))
            return commands_work

        monkeypatch.setattr(os, "geteuid", lambda: 0 if root else 1000, raising=False)
        monkeypatch.setattr(shutil, "which", lambda name: name if name in programs else None)
        monkeypatch.setattr(linux_packages, "_loads", lambda library: library != missing)
        monkeypatch.setattr(linux_packages, "_has_fonts", lambda: True)
        monkeypatch.setattr(linux_packages, "_succeeds", run)
        linux_packages.provide_qt_libraries()
        return commands

    return provide


@pytest.mark.parametrize(
    ("installer", "line"),
    [
        ("apt-get", "sudo apt-get update && sudo apt-get install -y --no-install-recommends libxcb-cursor0"),
        ("dnf", "sudo dnf install -y 'libxcb-cursor.so.0()(64bit)'"),
        ("pacman", "sudo pacman -S --needed --noconfirm xcb-util-cursor"),
        ("zypper", "sudo zypper --non-interactive install 'libxcb-cursor.so.0()(64bit)'"),
    ],
)
def test_the_command_is_printed_when_sudo_would_ask(system, capsys, installer, line):
    assert system(installer, "sudo", commands_work=False) == ["sudo -n true"]
    assert f"    {line}\n" in capsys.readouterr().err


@pytest.mark.parametrize("root", [True, False])
def test_it_is_installed_when_nobody_would_be_asked(system, capsys, root):
    install = system("apt-get", "sudo", root=root)[-1]
    assert install.endswith("libxcb-cursor0")
    assert install.startswith("sudo -n") is not root
    assert "run:" not in capsys.readouterr().err


def test_a_failed_install_leaves_the_command(system, capsys):
    system("pacman", root=True, commands_work=False)
    assert "    pacman -S" in capsys.readouterr().err


def test_an_unknown_system_is_told_the_libraries(system, capsys):
    assert system(root=True) == []
    assert "libxcb-cursor.so.0" in capsys.readouterr().err


def test_a_complete_system_is_left_in_peace(system, capsys):
    assert system("apt-get", root=True, missing=None) == []
    assert capsys.readouterr() == ("", "")
