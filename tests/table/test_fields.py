import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside.table.core.fields import (
    Choice,
    Dice,
    FieldError,
    Names,
    Number,
    Picture,
    Ratings,
    Rows,
    Scores,
    Section,
    Toggle,
    Words,
    defaults,
)

LEVEL = Number("level", "Level", low=-5, high=20)
NAME = Words("name", "Name", limit=10)
LUCKY = Toggle("lucky", "Lucky")
ROUNDING = Choice("rounding", "Rounding", options={"down": "Down", "up": "Up"})
DAMAGE = Dice("damage", "Damage", default="1d6")
TAGS = Names("tags", "Tags")
SKILLS = Ratings("skills", "Skills")
SCORES = Scores("scores", "Scores", names={"str": "Strength", "dex": "Dexterity"}, low=1, high=6)
GEAR = Rows("gear", "Gear", columns=(NAME, LEVEL))
PORTRAIT = Picture("portrait", "Portrait")
FIELDS = (LEVEL, NAME, LUCKY, ROUNDING, DAMAGE, TAGS, SKILLS, SCORES, GEAR, PORTRAIT)


@pytest.mark.parametrize(
    ("field", "typed", "clean"),
    [
        (LEVEL, " − 4 ", -4),
        (LEVEL, "+07", 7),
        (NAME, " Old\nPike ", "Old Pike"),
        (DAMAGE, " 2d6+1 ", "2d6+1"),
        (Dice("extra", "Extra"), "", ""),
        (TAGS, "rope,, Old  map; Rope", ["rope", "Old map"]),
        (SKILLS, "Knives: +4; Old wound −1,", {"Knives": 4, "Old wound": -1}),
        (SKILLS, "Lock-picking2, Mark 2 rifle 3", {"Lock-picking": 2, "Mark 2 rifle": 3}),
        (SCORES, {"dex": "4", "gone": 2}, {"str": 1, "dex": 4}),
        (GEAR, [{"name": "Hook"}, {"name": " ", "level": 3}], [{"name": "Hook", "level": 0}]),
    ],
)
def test_typing_is_cleaned(field, typed, clean):
    assert field.check(typed) == clean


@pytest.mark.parametrize(
    ("field", "typed", "words"),
    [
        (LEVEL, "21", "from −5 to 20"),
        (LEVEL, True, "whole number"),
        pytest.param(LEVEL, "9" * 5000, "whole number", id="thousands of digits"),
        (NAME, "x" * 11, "10 characters"),
        (ROUNDING, "sideways", "Down, Up"),
        (DAMAGE, "", "1d6"),
        (DAMAGE, "2d6+", "."),
        (SKILLS, "Knives 4, Sailing", "Sailing"),
        (SKILLS, "Knives 1.5", "whole number"),
        (SKILLS, "Knives 4, knives 2", "twice"),
        (SKILLS, "4", "needs a name"),
        (SCORES, {"dex": 7}, "Dexterity"),
        (GEAR, [{"name": "Hook", "level": "x"}], "Level"),
    ],
)
def test_mistakes_are_named(field, typed, words):
    with pytest.raises(FieldError, match=words):
        field.check(typed)


def test_ratings_keep_their_order_in_text_and_in_pairs():
    ratings = {"Sailing": 3, "Old wound": -1, "Knives": 4}
    for typed in ("Sailing 3, Old wound -1, Knives 4", tuple(ratings.items())):
        assert list(SKILLS.check(typed).items()) == list(ratings.items())


def test_defaults_are_valid_and_never_shared():
    sections = [Section("Sheet", FIELDS)]
    defaults(sections)["tags"].append("rope")
    values = defaults(sections)
    assert values["tags"] == [] and values["rounding"] == "down"
    assert all(field.check(values[field.key]) == values[field.key] for field in FIELDS)


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["name", "level", "str", ""]), inner),
    max_leaves=6,
)


@given(st.sampled_from(FIELDS), ANYTHING)
def test_any_value_is_refused_or_comes_out_clean(field, value):
    try:
        clean = field.check(value)
    except FieldError:
        return
    assert field.check(json.loads(json.dumps(clean))) == clean
