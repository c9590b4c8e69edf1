"""The manual's pages on game files say what the app does."""

import re
import tomllib
from dataclasses import MISSING, fields

import pytest

from tableside.formulas.formula import FUNCTIONS, Formula, faces_key, rows_key
from tableside.systems.from_file import facts, format
from tableside.systems.from_file.errors import GameFileError
from tableside.systems.from_file.examples import check_game
from tableside.systems.from_file.game import game_from
from tableside.systems.from_file.shapes import Part, keys_of
from tableside.ui.manual import book
from tests.game_file_pages import blocks, chapters, played, recipes, tutorial_steps

KEYS, STEPS = chapters("game-file-keys"), tutorial_steps()
FILES = {("own-game", title): text for title, text in STEPS.items()}
FILES |= {("game-recipes", title): text for title, text in recipes().items()}
SHAPES = {
    "The game": format.Description,
    "Scores": format.Score,
    "Numbers": format.Number,
    "Counters": format.Counter,
    "Lists": format.NamedList,
    "Entries of a list": format.ListEntry,
    "Texts": format.FreeText,
    "Derived values": format.Derived,
    "Resistances": format.Resistance,
    "Rules after damage or healing": format.Rule,
    "Initiative": format.Initiative,
    "Conditions": format.Condition,
    "House rules": format.HouseRule,
    "Rolls": format.Roll,
    "Choices": format.Choice,
    "Options": format.Option,
    "Pools": format.Pool,
    "Outcomes": format.Outcome,
    "Opposed rolls": format.Opposed,
    "Effects": format.Effect,
    "Afterwards": format.Afterwards,
    "Figures": format.Figure,
    "Attacks of a figure": format.Attack,
    "The demo": format.Demo,
    "The cast": format.CastLine,
    "The demo's encounter": format.Encounter,
    "Hints": format.Hint,
    "Examples": format.Example,
}


def rows(text):
    return [line[2:-2].split(" | ") for line in text.splitlines() if line.startswith("| `")]


def quoted(text):
    return re.findall("`([^`]+)`", text)


def listed(title):
    """Returns the keys in a section's table, each with what the page gives as its default."""
    found = {}
    for keys, default, _says in (row for row in rows(KEYS[title]) if len(row) == 3):
        each = default.split(", ") if len(quoted(default)) > 1 else [default] * len(quoted(keys))
        found |= zip(quoted(keys), each, strict=True)
    return found


def test_every_part_of_the_format_has_a_section():
    parts = [one for one in vars(format).values() if isinstance(one, type) and issubclass(one, Part)]
    assert {one for one in parts if not one.__subclasses__()} == set(SHAPES.values())


@pytest.mark.parametrize(("title", "shape"), SHAPES.items())
def test_a_section_lists_its_keys_with_their_defaults_and_short_forms(title, shape):
    keys, on_the_page = keys_of(shape), listed(title)
    assert on_the_page.keys() <= keys.keys() <= {*on_the_page, *listed("Keys that many parts have")}
    defaults = {one.name: one.default for one in fields(shape)}
    for key, said in on_the_page.items():
        attribute, _kind, is_required = keys[key]
        if said != "as for the demo":
            assert said.endswith("required") == is_required, key
        if said.startswith("`") and defaults[attribute] not in (None, MISSING):
            assert tomllib.loads(f"value = {said.strip('`')}")["value"] == defaults[attribute], key
    short = KEYS[title].partition("Short form")[2].partition("\n")[0]
    assert set(shape.SHORT.values()) - {"name"} <= set(quoted(short))


def test_the_ids_that_are_taken_are_listed():
    assert set(quoted(KEYS["Ids that are taken"])) >= facts._OF_THE_APP | facts._OF_EVERY_SHEET


def test_every_function_is_listed_and_no_other():
    calls = (re.match(r"`(\w+)\(", row[0]) for row in rows(book.source("formulas")))
    assert {call[1] for call in calls if call} == set(FUNCTIONS)


def test_the_examples_of_operators_and_functions_give_what_they_say():
    scope = {"thrown": 19, faces_key("thrown"): (2, 6, 5, 6), rows_key("bonuses"): ((3, 9, 13), (-1, 0, 1))}
    said = {row[2].strip("`"): int(row[3]) for row in rows(book.source("formulas")) if len(row) == 4}
    assert len(said) > 20
    assert {text: Formula(text).value(scope) for text in said} == said


@pytest.mark.parametrize(("page", "title"), FILES)
def test_each_step_and_each_recipe_loads_and_plays_as_shown(page, title):
    text = FILES[page, title]
    assert check_game(game_from(text)) == text.count("[[examples]]")
    for shown in blocks(chapters(page)[title], "play"):
        assert played(text, shown) == shown


def test_the_whole_file_is_what_the_steps_come_to():
    assert blocks(chapters("own-game")["The whole file"], "toml") == [[*STEPS.values()][-1]]


def test_a_mistake_reads_as_the_tutorial_says():
    with pytest.raises(GameFileError) as refusal:
        game_from(STEPS["5. An attack with damage"].replace("2d6 + brawn", "2d6 + brwn"))
    assert f"    {refusal.value}\n" in chapters("own-game")["When something is wrong"]


def test_the_ten_lines_are_toml():
    (lines,) = blocks(chapters("own-game")["Ten lines of TOML"], "")
    assert (lines.count("\n"), list(tomllib.loads(lines))) == (
        10,
        ["name", "round_seconds", "rolls", "examples"],
    )


def test_a_round_takes_at_least_a_second():
    with pytest.raises(GameFileError, match=r"round_seconds: .* from 1 to 3600"):
        game_from("round_seconds = 0\n" + STEPS["1. A name and one roll"])
