"""The manual's limits are the code's, and past them the refusal needs little memory."""

import re
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import pytest

from tableside.dice import grammar, notation, terms
from tableside.table.core import limits
from tableside.ui.widgets.pictures import stored_picture
from tests.fuzz.campaigns import played
from tests.storage.samples import run_sql

MANUAL = Path(__file__).parents[2] / "resources" / "docs" / "limits.md"
CAPPED = "import resource, sys; resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))\n"
OPEN = """
from tableside import systems
from tableside.storage import CampaignError, CampaignFile
try:
    CampaignFile.open(sys.argv[1], systems.find)
except CampaignError as error:
    print(error)
"""
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")


def capped(program, *args):
    command = [sys.executable, "-c", CAPPED + program, *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)


def figures_in(text):
    """Returns the numbers in the second column of the table that comes before the next heading."""
    rows = [line for line in text.split("## ")[0].splitlines() if line.startswith("|")]
    figures = " ".join(row.split("|")[2] for row in rows)
    return [int(found.replace(",", "")) for found in re.findall(r"\d[\d,]*", figures)]


def test_the_manual_states_the_limits():
    every = {name: value for name, value in vars(limits).items() if name.isupper()}
    of_the_format = [every.pop(name) for name in [*every] if name.startswith(("DEEPEST", "RECORD", "STATE"))]
    formats = (MANUAL.parent / "developing" / "formats.md").read_text(encoding="utf-8")
    assert figures_in(formats.partition("### Bounds of a file")[2]) == of_the_format
    assert figures_in(MANUAL.read_text(encoding="utf-8")) == [*every.values()]


def test_the_manual_states_the_limits_of_dice():
    wording = (
        f"{notation.MOST_CHARACTERS:,} characters, {grammar.MOST_BRACKET_LEVELS} levels of brackets and "
        f"{terms.MOST_DICE:,} dice of up to {terms.MOST_SIDES:,} sides"
    )
    assert wording in MANUAL.with_name("dice.md").read_text(encoding="utf-8")


def tallies(count, extra):
    return (
        f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {count}) "
        "INSERT INTO record SELECT 'tally', i, 1, "
        f"""'{{"id":"' || i || '","odd":' || {extra} || '}}' FROM n"""
    )


def repeated(text, times):
    return f"replace(hex(zeroblob({times // 2})), '0', '{text}')"


@on_linux
@pytest.mark.parametrize(
    ("cause", "statement"),
    [
        ("more than 20,000", tallies(20_001, "0")),
        ("more than 1,000,000 values", tallies(30, f"'[' || {repeated('0,', 90_000)} || '0]'")),
        ("larger than 32 MB", tallies(40, f"{repeated(' ', 10**6)} || '0'")),
        ("larger than 4 MB", tallies(1, f"'[' || {repeated('[],', 5 * 10**6)} || '0]'")),
        ("nested more than", tallies(1, f"{repeated('[', 90_000)} || {repeated(']', 90_000)}")),
        ("tally", tallies(1, repeated("9", 10**6))),
        ("is damaged", "INSERT INTO record VALUES ('tally', '', 1, zeroblob(40000000))"),
    ],
    ids=["records", "values", "bytes", "one record", "nesting", "digits", "one row"],
)
def test_a_file_past_a_limit_is_refused_within_a_gigabyte(path, cause, statement):
    run_sql(played(path, "samsara", None), statement)
    done = capped(OPEN, path)
    assert cause in done.stdout and not done.stderr


@on_linux
@pytest.mark.parametrize(
    ("verb", "dice"),
    [
        ("roll", "999999999d999999999"),
        ("roll", "(" * 50_000),
        ("odds", "1000d10000!"),
        ("odds", "1000d10000kh500"),
    ],
    ids=["many", "brackets", "exploding", "kept"],
)
def test_dice_past_a_limit_are_refused_within_a_gigabyte(verb, dice):
    done = capped("from tableside.cli import main; sys.exit(main())", verb, dice)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)


def blank_png(side):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0)
    pixels = b"IDAT" + zlib.compress(bytes(side * (1 + (side + 7) // 8)))
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, (header, pixels, b"IEND")))


def test_a_stored_picture_is_measured_before_it_is_decoded(qapp):
    assert stored_picture(blank_png(5000)).width() == 5000
    assert stored_picture(blank_png(5001)).isNull()
    assert stored_picture(b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>').isNull()
