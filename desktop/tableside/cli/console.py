"""What every form of the command line shares: its parser, its output and its refusals."""

from __future__ import annotations

import codecs
import errno
import gettext
import os
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn

from tableside.dice.errors import one_line
from tableside.i18n import N_, _, language
from tableside.paths import resource

FAILED = 1
REFUSED = 2
INTERRUPTED = 130

# argparse has no catalogue of its own, so ours holds these of its messages.
N_("usage: ")
N_("positional arguments")
N_("options")
N_("argument %(argument_name)s: %(message)s")
N_("expected one argument")
N_("invalid choice: %(value)r (choose from %(choices)s)")
N_("not allowed with argument %s")
N_("the following arguments are required: %s")
N_("unrecognized arguments: %s")


class Refusal(Exception):
    """Ends the command with this one line on standard error."""


class Answer(Exception):
    """Ends the command with this text on standard output."""


@contextmanager
def _in_our_language() -> Iterator[None]:
    """Points argparse at our catalogue. It asks gettext's default domain, in the environment's language."""
    domain, languages = gettext.textdomain(), os.environ.get("LANGUAGE")
    gettext.bindtextdomain(gettext.textdomain("tableside"), resource("translations"))
    os.environ["LANGUAGE"] = language()
    try:
        yield
    finally:
        # A restart inherits the environment, and must still find the system's language there.
        gettext.textdomain(domain)
        if languages is None:
            del os.environ["LANGUAGE"]
        else:
            os.environ["LANGUAGE"] = languages


class _Parser(ArgumentParser):
    def parse_args(self, *arguments: Any, **options: Any) -> Any:
        with _in_our_language():
            return super().parse_args(*arguments, **options)

    def parse_known_args(self, *arguments: Any, **options: Any) -> Any:
        with _in_our_language():
            return super().parse_known_args(*arguments, **options)

    def print_help(self, file: object = None) -> NoReturn:
        raise Answer(self.format_help().rstrip())

    def error(self, message: str) -> NoReturn:
        raise Refusal(_("{problem}. See “{command} --help”.").format(problem=message, command=self.prog))


@_in_our_language()
def new_parser(command: str, usage: str, description: str) -> ArgumentParser:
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


def output(text: str | Iterable[str]) -> int:
    """Text in pieces is a document, and so is UTF-8 whatever the console's own encoding."""
    try:
        if isinstance(text, str):
            print(text, flush=True)
        else:
            _write_document(text)
    except OSError as error:
        # Python flushes once more on the way out, and would report the same error again.
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())
        # Windows reports a reader that has gone as an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            complain(_("Cannot write the output: {reason}").format(reason=error.strerror))
            return FAILED
    return 0


def _write_document(pieces: Iterable[str]) -> None:
    # A Windows program without a console has no standard output.
    if sys.stdout:
        sys.stdout.buffer.writelines(piece.encode(errors="replace") for piece in pieces)
        sys.stdout.buffer.flush()


def complain(message: str) -> None:
    if sys.stderr:
        with suppress(OSError):
            print(f"tableside: {one_line(message)}", file=sys.stderr, flush=True)


def _plain_signs(error: UnicodeError) -> tuple[str, int]:
    """For a console that cannot show typographic signs."""
    assert isinstance(error, UnicodeEncodeError)
    plain = {"−": "-", "–": "-", "·": "-", "“": '"', "”": '"', "…": "..."}
    return "".join(plain.get(sign, "?") for sign in error.object[error.start : error.end]), error.end


codecs.register_error("tableside-plain", _plain_signs)
