"""The entry point. Its forms, exit codes and JSON keys are public, and kept working for ever."""

from __future__ import annotations

import codecs
import errno
import io
import json
import os
import random
import re
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, NoReturn

from tableside import __version__, dice
from tableside.dice.errors import one_line
from tableside.dice.odds import mean_of
from tableside.i18n import N_, _

FAILED = 1
REFUSED = 2
INTERRUPTED = 130


class Refusal(Exception):
    """Ends the command with this one line on standard error."""


class _Answer(Exception):
    """Ends the command with this text on standard output."""


class _Parser(ArgumentParser):
    def print_help(self, file: object = None) -> NoReturn:
        raise _Answer(self.format_help().rstrip())

    def error(self, message: str) -> NoReturn:
        raise Refusal(_("{problem}. See “{command} --help”.").format(problem=message, command=self.prog))


class Subcommand(NamedTuple):
    arguments: str
    summary: str
    run: Callable[[ArgumentParser, list[str]], str]
    """Adds its options to the parser, reads the arguments with it, and returns what to print."""


def main(argv: Sequence[str] | None = None) -> int:
    if getattr(sys, "frozen", False):
        # A frozen build starts its odds process by running this program again.
        from multiprocessing import freeze_support

        freeze_support()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="tableside-plain")
    arguments = list(sys.argv[1:] if argv is None else argv)
    try:
        if arguments and arguments[0] in SUBCOMMANDS:
            return _run_subcommand(arguments[0], arguments[1:])
        return _run_app(arguments)
    except Refusal as refusal:
        _complain(str(refusal))
        return REFUSED
    except _Answer as answer:
        return _print(str(answer))
    except KeyboardInterrupt:
        return INTERRUPTED


def _run_app(arguments: list[str]) -> int:
    forms = ["[FILE]", "--demo [GAME]", "--self-test DIR"]
    forms += [f"{name} {command.arguments}" for name, command in SUBCOMMANDS.items()]
    summaries = [f"  {name:<8}{_(command.summary)}" for name, command in SUBCOMMANDS.items()]
    parser = _new_parser(
        "tableside",
        usage="\n       ".join(f"tableside {form}" for form in [*forms, "--version"]),
        description=_("A companion for the game master, with a second screen for the players."),
    )
    parser.epilog = "\n".join([_("commands that open no window:"), *summaries])
    parser.add_argument("--version", action="store_true", help=_("print the version"))
    parser.add_argument("--from-desktop", action="store_true", help=_("explain a refused file in a window"))
    form = parser.add_mutually_exclusive_group()
    form.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help=_("open this campaign, creating it if need be")
    )
    form.add_argument("--demo", nargs="?", const="", metavar="GAME", help=_("open a demo campaign"))
    form.add_argument(
        "--self-test", type=Path, metavar="DIR", help=_("play a scene, check it, and save pictures in DIR")
    )
    options = parser.parse_args(arguments)

    if options.version:
        return _print(f"tableside {__version__}")
    if options.self_test is not None:
        from tableside.ui import self_test

        return self_test.run(options.self_test)
    from tableside.ui import launch

    # A Windows program without a console has no standard error to refuse on.
    if refusal := launch.run(options.file, options.demo, options.from_desktop or sys.stderr is None):
        raise Refusal(refusal)
    return 0


def _run_subcommand(name: str, arguments: list[str]) -> int:
    command = SUBCOMMANDS[name]
    parser = _new_parser(f"tableside {name}", f"tableside {name} {command.arguments}", _(command.summary))
    try:
        return _print(command.run(parser, arguments))
    except dice.DiceError as error:
        raise Refusal(error.message) from None


def _roll(parser: ArgumentParser, arguments: list[str]) -> str:
    parser.add_argument("--faces", help=_("real dice: their faces, their sum, or = and the total"))
    parser.add_argument("--json", action="store_true", help=_("print JSON"))
    options, words = parser.parse_known_args(arguments)
    expression = _expression(parser, words)
    if options.faces is not None and not options.faces.strip():
        raise Refusal(_("Give the faces after --faces, as in --faces 1,3,4."))
    thrown = dice.throw(expression, options.faces or "", random.Random())
    if options.json:
        rolled = [{"sides": die.sides, "face": die.face, "kept": die.kept} for die in thrown.dice]
        return json.dumps({"total": thrown.total, "expression": expression.text, "dice": rolled})
    faces = " ".join(str(die.face) if die.kept else f"({die.face})" for die in thrown.dice)
    return f"{expression.text}{': ' if faces else ''}{faces} = {thrown.total}"


def _odds(parser: ArgumentParser, arguments: list[str]) -> str:
    parser.add_argument("--json", action="store_true", help=_("print JSON"))
    options, words = parser.parse_known_args(arguments)
    expression = _expression(parser, words)
    chances = dice.distribution(expression)
    if options.json:
        # An exact fraction can have more digits than Python prints by default.
        sys.set_int_max_str_digits(0)
        fractions = {str(total): str(chance) for total, chance in chances.items()}
        return json.dumps({"distribution": fractions, "expression": expression.text})
    width = max(len(text) for text in (_("total"), str(expression.low), str(expression.high)))
    lines = [
        dice.describe(expression, mean_of(chances)),
        f"{_('total'):>{width}}  {_('chance'):>8}  {_('at least'):>8}",
    ]
    at_least = 1.0
    for total, chance in chances.items():
        shares = _percent(float(chance), len(chances) == 1), _percent(at_least, total == expression.low)
        lines.append(f"{total:>{width}}  {shares[0]:>8}  {shares[1]:>8}")
        at_least -= float(chance)
    return "\n".join(lines)


SUBCOMMANDS = {
    "roll": Subcommand("EXPR [--faces 1,3,4] [--json]", N_("roll dice, such as 4d6kh3"), _roll),
    "odds": Subcommand("EXPR [--json]", N_("list the chance of every total"), _odds),
}


def _new_parser(command: str, usage: str, description: str) -> ArgumentParser:
    parser = _Parser(
        command,
        usage,
        description,
        formatter_class=RawDescriptionHelpFormatter,
        add_help=False,
        allow_abbrev=False,
    )
    parser.add_argument("-h", "--help", action="help", help=_("print this help"))
    return parser


def _expression(parser: ArgumentParser, words: list[str]) -> dice.Expression:
    """Made of whatever is not an option, since argparse would take `-d4+3` for one."""
    for word in words:
        if re.match(r"--[a-zA-Z]{2}", word):
            parser.error(_("unknown option {option}").format(option=word))
    text = " ".join(word for word in words if word != "--")
    try:
        return dice.parse(text)
    except dice.DiceError as error:
        if error.position is None or not text.strip():
            raise
        place = _("At character {place}: {problem}")
        raise Refusal(place.format(place=error.position + 1, problem=error.message)) from None


def _percent(share: float, is_certain: bool) -> str:
    if share < 0.0001:
        return "<0.01%"
    return ">99.99%" if share > 0.9999 and not is_certain else f"{share:.2%}"


def _print(text: str) -> int:
    try:
        print(text, flush=True)
    except OSError as error:
        # Python flushes once more on the way out, and would report the same error again.
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())
        # Windows reports a reader that has gone as an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            _complain(_("Cannot write the output: {reason}").format(reason=error.strerror))
            return FAILED
    return 0


def _complain(message: str) -> None:
    if sys.stderr:
        with suppress(OSError):
            print(f"tableside: {one_line(message)}", file=sys.stderr, flush=True)


def _plain_signs(error: UnicodeError) -> tuple[str, int]:
    """For a console that cannot show typographic signs."""
    assert isinstance(error, UnicodeEncodeError)
    plain = {"−": "-", "–": "-", "·": "-", "“": '"', "”": '"', "…": "..."}
    return "".join(plain.get(sign, "?") for sign in error.object[error.start : error.end]), error.end


codecs.register_error("tableside-plain", _plain_signs)
