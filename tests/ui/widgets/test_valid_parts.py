"""Of a list, a grid or a table with a mistake in it, the rest is kept."""

import pytest

from tableside import systems
from tableside.table.core.fields import (
    Dice,
    Names,
    Number,
    Ratings,
    Rows,
    Scores,
    Words,
    entries_of,
    name_and_rating,
)
from tableside.table.core.house_rules import sections
from tableside.table.core.state import State
from tableside.table.people.sheets import sheet_sections
from tableside.ui.widgets.fields.valid_parts import ValidParts

SKILLS = Ratings("skills", "Skills", low=0, high=9)
BODY = Scores("body", "Body", names={"str": "Strength", "dex": "Dexterity"}, low=0, high=9)
GEAR = Rows(
    "gear", "Gear", columns=(Words("item", "Item", limit=9), Number("n", "Bonus"), Dice("dice", "Dice"))
)


def listed(text):
    return tuple(map(name_and_rating, entries_of(text)))


def gear(*rows):
    return [dict(zip(("item", "n", "dice"), row, strict=True)) for row in rows]


@pytest.mark.parametrize(
    ("field", "earlier", "typed", "kept", "pointed_out"),
    [
        (SKILLS, {}, listed("A 1, B, C 3, D 77"), {"A": 1, "C": 3}, ["“B” needs", "D: Type a whole number"]),
        (
            SKILLS,
            {"Old map": 2, "Old": 5},
            (("A", "1"), ("old map", "x")),
            {"A": 1, "Old map": 2},
            ["old map: Type"],
        ),
        (SKILLS, {"B": 2}, listed("B, b 4"), {"b": 4}, ["“B” needs"]),
        (SKILLS, {}, listed("A 1, a 2"), {"A": 1}, ["“a” is there twice"]),
        (SKILLS, {"A": 1}, listed("nothing valid"), {"A": 1}, ["“nothing valid” needs"]),
        (SKILLS, {}, listed("A 1, b, c, d, e, f"), {"A": 1}, ["“d” needs", "More that need mending: 2."]),
        (
            Names("names", "Names"),
            [],
            ["Luck", "x" * 201, "Faith"],
            ["Luck", "Faith"],
            ["too long for a name"],
        ),
        (BODY, {"str": 1, "dex": 2}, {"str": "5", "dex": "x"}, {"str": 5, "dex": 2}, ["Dexterity: Type"]),
        (
            GEAR,
            [],
            gear(("Hook", 2, ""), ("Axe", "x", "d6")),
            gear(("Hook", 2, ""), ("Axe", 0, "d6")),
            ["Bonus"],
        ),
        (
            GEAR,
            gear(("Hook", 1, ""), ("Axe", 3, "d6")),
            gear(("Axe", 4, "d")),
            gear(("Axe", 4, "d6")),
            ["Dice"],
        ),
        (GEAR, gear(("Axe", 3, "")), gear(("Axe of doom", 4, "")), gear(("Axe", 4, "")), ["Item: Keep this"]),
        (Words("name", "Name", limit=3), "Ann", "Annabel", "Ann", ["Keep this to 3 characters"]),
    ],
)
def test_the_valid_parts_are_kept_and_the_others_pointed_out(field, earlier, typed, kept, pointed_out):
    parts = ValidParts(field, typed, earlier)
    assert parts.value == kept
    assert [words for words in pointed_out if words not in parts.problem] == []


def test_a_list_that_is_too_long_keeps_what_fits_and_says_so():
    parts = ValidParts(SKILLS, tuple((f"Skill {number}x", "1") for number in range(400)), {})
    assert (len(parts.value), parts.problem) == (300, "Keep this to 300 entries.")


def half_right(field):
    """Returns what a GM might type with one valid part and one wrong one, and the count of parts kept."""
    if isinstance(field, Ratings):
        return listed(f"Right {field.high}, Wrong"), 1
    if isinstance(field, Names):
        return ["Right", "x" * 201], 1
    if isinstance(field, Scores):
        return dict.fromkeys(field.names, str(field.high)) | {next(iter(field.names)): "x"}, len(field.names)
    right = {one.key: "Right" if isinstance(one, Words) else one.initial() for one in field.columns}
    return [right, right | {field.columns[-1].key: object()}], min(2, len(field.columns))


@pytest.mark.parametrize("game_id", systems.GAME_IDS)
def test_every_list_of_every_game_keeps_its_valid_parts(game_id):
    game = systems.game(game_id)
    fields = [one for section in (*sheet_sections(State(game)), *sections(game)) for one in section.fields]
    lists = [field for field in fields if isinstance(field, Ratings | Names | Scores | Rows)]
    assert len(lists) > 2
    for field in lists:
        typed, count = half_right(field)
        parts = ValidParts(field, typed, field.initial())
        assert (field.check(parts.value), len(parts.value)) == (parts.value, count), field.key
        assert parts.problem, field.key
