import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tableside import __version__
from tableside.cli import main
from tableside.ui import selftest, shell

COMMAND = [sys.executable, "-m", "tableside"]


@pytest.fixture
def output(capsys):
    def run(*arguments):
        assert main(arguments) == 0
        printed = capsys.readouterr()
        assert not printed.err
        return printed.out

    return run


def test_roll(output):
    assert output("roll", "4d6d1", "--faces", "1,3,4,6") == "4d6kh3: (1) 3 4 6 = 13\n"
    assert output("roll", "2d6", "--faces", "7") == "2d6 = 7\n"
    assert json.loads(output("roll", "--json", "d20+3", "--faces", "=17")) == {
        "total": 17,
        "expression": "1d20+3",
        "dice": [{"sides": 20, "face": 14, "kept": True}],
    }
    assert 2 <= json.loads(output("roll", "2d6", "--json"))["total"] <= 12


@pytest.mark.parametrize("words", [["-d4+1"], ["-1d4 + 1"], ["--", "-d4+1"], ["1", "-", "d4"], ["-5+d4+0"]])
def test_an_expression_may_start_with_a_minus_or_be_several_words(output, words):
    assert json.loads(output("roll", "--json", "--faces", "3", *words))["total"] == -2


def test_odds(output):
    assert json.loads(output("odds", "2d2", "--json")) == {
        "distribution": {"2": "1/4", "3": "1/2", "4": "1/4"},
        "expression": "2d2",
    }
    assert output("odds", "2d2").splitlines() == [
        "2 dice of 2 sides: 2 to 4, mean 3",
        "total    chance  at least",
        "    2    25.00%   100.00%",
        "    3    50.00%    75.00%",
        "    4    25.00%    25.00%",
    ]


def test_odds_print_a_fraction_of_any_length_and_leave_python_s_limit_alone(output):
    limit = sys.get_int_max_str_digits()
    lowest = json.loads(output("odds", "1000d200ro1kh1", "--json"))["distribution"]["1"]
    assert lowest == f"1/{4**1000}{'0' * 4000}"
    assert sys.get_int_max_str_digits() == limit
    assert json.loads(output("odds", "5", "--json"))["distribution"] == {"5": "1"}


@pytest.mark.parametrize(
    "arguments",
    [
        ["roll"],
        ["roll", "1d6r1"],
        ["roll", "2d6\nsword\nfire"],
        ["roll", "d20", "--faces", "21"],
        ["roll", "d20", "--faces", ""],
        ["roll", "d20", "--faces"],
        ["roll", "d20", "--jsno"],
        ["odds", "1000d10000", "--json"],
        ["--self-test"],
        ["one.tableside", "--demo"],
        ["rol", "d20"],
    ],
)
def test_a_refusal_is_one_line_and_status_2(capsys, arguments):
    assert main(arguments) == 2
    printed = capsys.readouterr()
    assert not printed.out
    assert len(printed.err.splitlines()) == 1


def test_version_and_help(output):
    assert output("--version") == f"tableside {__version__}\n"
    for form in "[FILE]", "--demo [GAME]", "--self-test DIR", "roll EXPR", "odds EXPR":
        assert f"tableside {form}" in output("--help")
    assert "--faces" in output("roll", "-h")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ([], ("launch", None, None, False)),
        (["a.tableside"], ("launch", Path("a.tableside"), None, False)),
        (["--from-desktop", "a.tableside"], ("launch", Path("a.tableside"), None, True)),
        (["--demo"], ("launch", None, "", False)),
        (["--demo", "samsara"], ("launch", None, "samsara", False)),
        (["--self-test", "out"], ("runner", Path("out"))),
    ],
)
def test_the_other_forms_start_the_windows(monkeypatch, arguments, expected):
    started = []
    for package, name in (shell, "launch"), (selftest, "runner"):
        module = SimpleNamespace(run=lambda *given, name=name: started.append((name, *given)) or 0)
        monkeypatch.setattr(package, name, module, raising=False)
    assert (main(arguments), started) == (0, [expected])


def test_dice_commands_do_not_load_qt():
    script = """
import sys
from tableside.cli import main
assert main(["roll", "4d6d1"]) == main(["odds", "4d6d1"]) == 0
assert not {"PySide6", "tableside.ui"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


@pytest.mark.parametrize("arguments", [["odds", "d10000"], ["--help"]])
def test_a_reader_that_has_gone_is_no_error(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = subprocess.run([*COMMAND, *arguments], stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")


def test_an_ascii_console_gets_plain_signs():
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*COMMAND, "odds", "d4-2[é]"], env=environment, capture_output=True, check=True)
    assert b"-1 to 2" in done.stdout
