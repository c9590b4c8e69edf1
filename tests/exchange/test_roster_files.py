"""Rosters as people save them, read through the command line."""

import csv
import datetime
import io
import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from tableside import systems
from tableside.cli import main
from tableside.storage import CampaignFile
from tableside.table.core.combatants import Combatant
from tests.exchange.workbooks import Raw, ods, ods_row, xlsx, zipped

SAMPLES = Path(__file__).with_name("rosters")
PARTY = json.loads((SAMPLES / "party.json").read_text("utf-8"))
TEXT = (SAMPLES / "party.csv").read_text("utf-8")
ROWS = list(csv.reader(io.StringIO(TEXT)))
TYPED = [[float(cell) if cell.lstrip("-").isdigit() else cell for cell in row] for row in ROWS]
GAME = "machines-and-sorcery"
WESTERN = (
    "tableside: The text was read as Windows-1252. "
    "If letters look wrong, give another encoding after --encoding, such as cp1250 or cp1251.\n"
)


class Run(NamedTuple):
    status: int
    read: list
    errors: str

    @property
    def party(self):
        return [{key: one[key] for key in PARTY[0]} for one in self.read]


@pytest.fixture
def run(tmp_path, capsys):
    def run(content, *flags, game=GAME):
        path = tmp_path / "roster"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(["import", str(path), "--system", game, "--json", *map(str, flags)])
        out, errors = capsys.readouterr()
        return Run(status, json.loads(out or "[]"), errors)

    return run


def saved(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


SHORT = [
    "NAME",
    " spieler ",
    "STR",
    "GES",
    "Koerper",
    "int",
    "ITU",
    "Perception (PER)",
    "CHA",
    "PW",
    "mental",
]
SAME = {
    **{name: (SAMPLES / name).read_bytes() for name in ("party.csv", "gruppe.csv", "by-column.csv")},
    **{name: TEXT.encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")},
    "tabs": saved(ROWS, "\t").encode(),
    "old line ends": TEXT.replace("\n", "\r").encode(),
    "hint for Excel": f"sep=;\n{saved(ROWS, ';')}".encode(),
    "title, margin and repeated headers": saved(
        [["Party, 2026"], [], *(["", *row] for row in [*ROWS[:3], ROWS[0], *ROWS[3:]])]
    ).encode(),
    "reversed": saved(row[::-1] for row in ROWS).encode(),
    "headers on the right": saved(zip(*ROWS[1:], ROWS[0], strict=True)).encode(),
    "scientific and wide digits": TEXT.replace(",9,", ",9.00E+00,").replace(",3,", ",\uff13,").encode(),
    "short forms": saved([[*SHORT, "Fertigkeiten"], *ROWS[1:]]).encode(),
    "other numbers": TEXT.replace(",9,", ",+9,").replace(",4,", ",4.0,").replace(",-", ",−").encode(),
    "colons": TEXT.replace("Knives 4, Sailing 3,", "Knives: 4; Sailing (3);").encode(),
    "a million empty rows": (TEXT + ",\n" * 10**6).encode(),
    "xlsx": xlsx({"Party": TYPED}),
    "ods": ods({"Party": [["Our party"], [""], *TYPED]}),
    "second sheet": xlsx({"Read me": [["Hello"]], "Empty": [], "Party": TYPED}),
}


@pytest.mark.parametrize("name", SAME)
def test_every_form_of_the_party_reads_the_same(run, name):
    result = run(SAME[name])
    told = WESTERN if name in ("gruppe.csv", "cp1252") else ""
    assert (result.status, result.party, result.errors) == (0, PARTY, told)


def test_skills_a_column_each_and_an_empty_attribute(run):
    [ann] = run("Name,DEX,Skill: Knives,Fähigkeit: Segeln,Skill: Shield\nAnn,,4,-1,\n").read
    assert (ann["skills"], ann["attributes"]["Dexterity"]) == ({"Knives": 4, "Segeln": -1}, 0)


def test_an_unknown_or_second_column_is_reported_and_kept(run):
    result = run("Name,Hair,STR,Strength,Notes\nAnn,red,1,2,Brave\n")
    assert result.read[0]["notes"] == "Brave\nHair: red\nStrength: 2"
    assert "Column B: “Hair” is not on" in result.errors
    assert "Column D: “Strength” is there twice" in result.errors


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        *(("Strength", cell) for cell in ("high", "4.5", "1000", "1e2", "n/a", "#REF!")),
        *(("Physical resistance", cell) for cell in ("18-Dec", "12/18/2026", "20/18", "0", "12/")),
        *(
            ("Skills", cell)
            for cell in ("Knives", "Knives 4 Sailing 3", "Knives - 4", "Knives 4/6", "A 1, A 2")
        ),
        ("Experience", "1.000"),
        ("Hidden", "perhaps"),
        ("Body parts", "Arm | itchy"),
        ("Body parts", "Arm | lost | twice"),
    ],
)
def test_a_cell_that_cannot_be_read_is_named_and_its_row_skipped(run, header, cell):
    result = run(saved([["Name", "Player", header], [], ["Ann", "", cell], ["Bob", "Bo", ""]]))
    assert (result.status, [one["name"] for one in result.read]) == (0, ["Bob"])
    assert f"Row 3, column C: Ann is skipped, because {header} is “{cell}”" in result.errors


def test_a_problem_is_placed_rightly_with_a_character_a_column(run):
    assert "Row 2, column C: Bob" in run("Name,Ann,Bob\nSTR,1,high\nDEX,2,2\n").errors


def test_lines_that_are_no_characters_are_named(run):
    result = run("Name,Skills,STR\nAnn,Knives 4, Sailing 3,2\n,Shield 1,2\n---\nTotal,,9\nBob\n")
    assert [one["name"] for one in result.read] == ["Bob"]
    assert [line.split(": ")[1] for line in result.errors.splitlines()] == [
        *("Row 2, column D", "Row 3, column A", "Row 4, column A", "Row 5, column A", "Row 6")
    ]


def test_a_dash_is_no_player(run):
    read = run("Name,Player\nAnn,Jo\nRat,-\nBat,NSC\n").read
    assert [(one["player"], one["player_character"]) for one in read] == [("Jo", True), *[(None, False)] * 2]


@pytest.mark.parametrize(
    ("book", "cell", "words"),
    [
        (xlsx, datetime.date(2026, 12, 18), "made a date"),
        (ods, datetime.date(2026, 12, 18), "made a date"),
        (xlsx, "18. Dez", "made a date"),
        (xlsx, Raw('<c r="B2" t="e"><f>Z1</f><v>#REF!</v></c>'), "“#REF!”"),
        (xlsx, Raw('<c r="B2"><f>2*9</f><v/></c>'), "“=2*9”"),
        (
            ods,
            Raw(
                '<table:table-cell office:value-type="string" office:string-value="" '
                'calcext:value-type="error"><text:p>#DIV/0!</text:p></table:table-cell>'
            ),
            "“#DIV/0!”",
        ),
    ],
)
def test_dates_and_errors_in_a_workbook_are_not_guessed(run, book, cell, words):
    result = run(book({"Party": [["Name", "Physical"], ["Ann", cell]]}))
    assert (result.status, result.read) == (2, [])
    assert "Row 2, column B" in result.errors and words in result.errors


def test_a_merged_player_holds_for_each_row(run):
    merged = '<mergeCells><mergeCell ref="B2:B3"/></mergeCells>'
    read = run(xlsx({"Party": [["Name", "Player"], ["Ann", "Jo"], ["Bob"]]}, after=merged)).read
    assert [one["player"] for one in read] == ["Jo", "Jo"]


def test_other_sheets_are_named_and_can_be_chosen(run):
    book = ods({"Foes": [["Name", "STR"], ["Rat", 1]], "Party": TYPED})
    result = run(book)
    assert result.party == PARTY and "“Foes”" in result.errors
    assert run(book, "--sheet", "foes").read[0]["name"] == "Rat"
    assert run(book, "--sheet", "Friends").status == 2


_WIDE = Raw(
    '<table:table-cell table:number-columns-repeated="1000" office:value-type="float" office:value="1"/>'
)
_SPACES = Raw(
    '<table:table-cell office:value-type="string">'
    '<text:p><text:s text:c="2000000000"/></text:p></table:table-cell>'
)
REFUSED = {
    "empty": (lambda: "", "It is empty"),
    "no names": (lambda: "STR,DEX\n1,2\n", "No column is headed “Name”"),
    "headers alone": (lambda: "Name,STR\n", "no characters"),
    "open quote": (lambda: 'Name,STR\n"Ann,1\nBob,2\n', "Row 2 has a quotation mark"),
    "picture": (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" * 9, "neither text nor a workbook"),
    "xls": (lambda: b"\xd0\xcf\x11\xe0" * 200, "Save it as xlsx"),
    "other zip": (lambda: zipped({"a.xml": "<a/>"}), "no workbook"),
    "cut short": (lambda: xlsx({"Party": TYPED})[:-90], "damaged"),
    "entities": (lambda: zipped({"a.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}), "damaged"),
    "large": (lambda: b"x" * (20 * 10**6 + 1), "larger than 20 MB"),
    "long": (lambda: "Name\n" + "Rat\n" * 10_000, "more than 10,000 rows"),
    "wide": (lambda: "Name" + ",x" * 1_100, "more than 1,100 columns"),
    "zip bomb": (lambda: zipped({"content.xml": b" " * (51 * 10**6)}), "unpacks to more than 50 MB"),
    "far cell": (lambda: xlsx({"A": [["Name"], [Raw('<c r="XFD1048576"><v>1</v></c>')]]}), "10,000 rows"),
    "repeated rows": (lambda: ods({"A": [ods_row(["Rat"], 10**9)]}), "10,000 rows"),
    "repeated cells": (lambda: ods({"A": [ods_row([_WIDE], 9_000)]}), "1,000,000 cells"),
    "repeated spaces": (lambda: ods({"A": [[_SPACES]]}), "larger than 20 MB"),
    "repeated text": (
        lambda: xlsx({"A": [[Raw('<c t="s"><v>0</v></c>')]] * 5_000}, shared=["x" * 30_000]),
        "larger than 20 MB",
    ),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_with_nothing_to_import_says_why_and_makes_no_campaign(run, tmp_path, name):
    content, words = REFUSED[name]
    result = run(content(), "--into", tmp_path / "New.tableside")
    assert (result.status, result.read) == (2, [])
    assert words in result.errors and len(result.errors.splitlines()) == 1
    assert not (tmp_path / "New.tableside").exists()


@pytest.mark.parametrize(
    ("game", "text", "attribute", "skills", "resistances"),
    [
        (
            "mechwarrior",
            "Name;BLD;Skills;Zustand\nAnn;5;Gunnery/Mech 3;44",
            "Build",
            {"Gunnery/Mech": 3},
            [44],
        ),
        ("samsara", "Name,Ausdauer,Ability: Boating\nAnn,5,2", "Stamina", {"Boating": 2}, []),
        (
            "enchanted-realms",
            "Name,AGI,Körper,Skill: Healing\nAnn,5,7/12,2",
            "Agility",
            {"Healing": 2},
            [7, 10, 10],
        ),
    ],
)
def test_the_other_games(run, game, text, attribute, skills, resistances):
    result = run(text, game=game)
    [ann] = result.read
    assert (ann["attributes"][attribute], ann["skills"], result.errors) == (5, skills, "")
    assert [one["current"] for one in ann["resistances"].values()] == resistances


def test_into_creates_a_campaign_then_updates_it_and_refuses_another_game(run, tmp_path):
    path = tmp_path / "Evening.tableside"
    assert run(TEXT, "--into", path).party == PARTY
    assert run("Name,STR\nbrannock,1\nRat,2\n", "--into", path).status == 0
    assert "is a campaign of machines-and-sorcery" in run(TEXT, "--into", path, game="samsara").errors
    assert "at most 1,000" in run("Name\n" + "Bat\n" * 996, "--into", path).errors
    with CampaignFile.open(path, systems.find) as campaign:
        people = [one for one in campaign.records() if isinstance(one, Combatant)]
    strengths = {one.name: one.sheet["attributes"]["strength"] for one in people}
    assert strengths == {"Tamsin Reed": 2, "Brannock": 1, "Ysolde Bärwald": -1, "Dock thug": 5, "Rat": 2}


def test_it_prints_lines_and_loads_no_qt(tmp_path):
    code = (
        "import sys; from tableside.cli import main; sys.exit(main(sys.argv[1:]) or 'PySide6' in sys.modules)"
    )
    arguments = ["import", SAMPLES / "gruppe.csv", "--system", GAME, "--into", tmp_path / "New.tableside"]
    done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, check=True)
    assert done.stdout.startswith(b"Tamsin Reed (Player 1): Strength 2")
    assert b"4 added, 0 updated" in done.stdout


@pytest.mark.parametrize(("name", "encoding"), [("ÄÖÜ", "utf-8"), ("Бупа", "utf-8"), ("Zoë", "cp1252")])
def test_a_tiny_file_keeps_its_letters(run, name, encoding):
    assert run(f"Name,STR\n{name},1\n".encode(encoding)).read[0]["name"] == name
