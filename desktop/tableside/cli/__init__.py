"""The entry point. Its forms, exit codes and JSON keys are public, and kept working for ever."""

from __future__ import annotations

import io
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from tableside import __version__, dice
from tableside.cli.console import INTERRUPTED, REFUSED, Answer, Refusal, complain, new_parser, output
from tableside.i18n import N_, _, speak


class Subcommand(NamedTuple):
    arguments: str
    summary: str
    module: str
    function: str
    """The name of a function that adds its options to the parser, parses, and returns what to print."""


SUBCOMMANDS = {
    "roll": Subcommand(
        "EXPR [--faces 1,3,4] [--json]", N_("roll dice, such as 4d6kh3"), "dice_commands", "roll"
    ),
    "odds": Subcommand("EXPR [--json]", N_("list the chance of every total"), "dice_commands", "odds"),
    "do": Subcommand("CAMPAIGN LINE... [--json]", N_("play lines in a campaign"), "do_command", "run"),
    "import": Subcommand(
        "FILE --system GAME [--sheet NAME] [--json] [--into CAMPAIGN] [OPTION...]",
        N_("read a roster from a spreadsheet"),
        "import_command",
        "run",
    ),
    "export": Subcommand(
        "CAMPAIGN --format markdown|html|csv [--players] [--evening N|last]",
        N_("print a campaign's log"),
        "export_command",
        "run",
    ),
    "forecast": Subcommand(
        "CAMPAIGN [--json]", N_("tell how the fight at the table is likely to end"), "forecast_command", "run"
    ),
    "games": Subcommand(
        "[--check FILE] [--json]", N_("list the games, or check a game file"), "games_command", "run"
    ),
}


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
        complain(str(refusal))
        return REFUSED
    except Answer as answer:
        return output(str(answer))
    except KeyboardInterrupt:
        return INTERRUPTED


def _run_app(arguments: list[str]) -> int:
    forms = ["[FILE]", "--demo [GAME]", "--self-test DIR"]
    forms += [f"{name} {command.arguments}" for name, command in SUBCOMMANDS.items()]
    summaries = [f"  {name:<10}{_(command.summary)}" for name, command in SUBCOMMANDS.items()]
    parser = new_parser(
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
    form.add_argument(
        "--demo",
        nargs="?",
        const="",
        metavar="GAME",
        help=_("open the demo of a game, by its id or its file"),
    )
    form.add_argument(
        "--self-test", type=Path, metavar="DIR", help=_("play a scene, check it, and save pictures in DIR")
    )
    options = parser.parse_args(arguments)

    if options.version:
        return output(f"tableside {__version__}")
    if options.self_test is not None:
        speak("en")  # Its scenes type English names.
        from tableside.ui.selftest import runner

        return runner.run(options.self_test)
    # A Windows program without a console has no standard error to refuse on.
    in_a_window = options.from_desktop or sys.stderr is None
    import_before_qt()
    from tableside.ui.shell import launch

    refusal = launch.run(options.file, options.demo, in_a_window)
    if refusal:
        raise Refusal(refusal)
    return 0


def import_before_qt() -> None:
    """Imports the part of the app that needs no Qt.

    Once PySide is loaded, it reads the source of every further module, and that stays in memory.
    """
    from tableside import storage, systems  # noqa: F401

    systems.import_table()


def _run_subcommand(name: str, arguments: list[str]) -> int:
    command = SUBCOMMANDS[name]
    parser = new_parser(f"tableside {name}", f"tableside {name} {command.arguments}", _(command.summary))
    run = getattr(import_module(f"{__name__}.{command.module}"), command.function)
    try:
        return output(run(parser, arguments))
    except dice.DiceError as error:
        raise Refusal(error.message) from None
