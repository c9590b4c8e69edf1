"""Reading what people paste, and rolling on it."""

import re
import time
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tableside import i18n, systems
from tableside.exchange.export import export
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.preparation.random_tables import kept
from tableside.table.preparation.random_tables.kept import RandomTable
from tableside.table.preparation.random_tables.reading import read_table
from tableside.table.preparation.random_tables.rolling import draw, problems_of
from tests.table.play import Play


@pytest.fixture
def play():
    return Play(systems.game("machines-and-sorcery"))


def rolled(play, text, typed="", seed=0):
    return draw(play.state, RandomTable(name="Trial", text=text), Random(seed), typed).text


@pytest.mark.parametrize(
    ("text", "die", "rows"),
    [
        ("Sun\n\n  Rain \r\nFog", "d3", "1 Sun|2 Rain|3 Fog"),
        ("- Sun\n* Rain\n• Fog", "d3", "1 Sun|2 Rain|3 Fog"),
        ("Weather\n- Sun\n- Rain", "d2", "1 Sun|2 Rain"),
        ("# Weather\nSun\nRain", "d2", "1 Sun|2 Rain"),
        ("1. Sun\n2) Rain\n3: 3 goblins", "d3", "1 Sun|2 Rain|3 3 goblins"),
        ("1. Sun\n1. Rain", "d2", "1 Sun|2 Rain"),
        ("1 sun\n2 rain", "d2", "1 sun|2 rain"),
        ("1-3 Wolves\n4 Bear\n5–6 1d4 rats", "d6", "1–3 Wolves|4 Bear|5–6 1d4 rats"),
        ("1 - 3 - Wolves\n4 to 6: Bear", "d6", "1–3 Wolves|4–6 Bear"),
        ("d100 Encounter\n01-10 A\n11-95 B\n96-00 C", "d100", "1–10 A|11–95 B|96–100 C"),
        ("01-99 A\n00 B", "d100", "1–99 A|100 B"),
        ("00-49 A\n50-99 B", "d100-1", "0–49 A|50–99 B"),
        ("1-5 A\n6-10 B\n11+ C", "d12", "1–5 A|6–10 B|11–12 C"),
        ("2d6\n6- Miss\n7-9 Cost\n10+ Hit", "2d6", "2–6 Miss|7–9 Cost|10–12 Hit"),
        ("2-6 A\n7 B\n8-12 C", "2d6", "2–6 A|7 B|8–12 C"),
        ("2d2\nA\nB\nC", "2d2", "2 A|3 B|4 C"),
        ("Roll\tFoe\tMood\n1-3\tWolves\thungry\n4\t2 bears\t", "d4", "1–3 Wolves · hungry|4 2 bears"),
        ("| d6 | Foe |\n|:--|---|\n| 1-5 | **Wolves** |\n| 6 | Bear |", "d6", "1–5 Wolves|6 Bear"),
        ("| Foe |\n|---|\n| Wolves |\n| Bear |", "d2", "1 Wolves|2 Bear"),
        ("Forest\n1d6 Result\n1-2 A\n3-4 B\n5-6 C", "1d6", "1–2 A|3–4 B|5–6 C"),
        ("1-3\nWolves\n4-6\nBear", "d6", "1–3 Wolves|4–6 Bear"),
        ("11-36 A\n41-66 B", "d66", "11–36 A|41–66 B"),
        ("3 goblins\n1d4 wolves\nA bear", "d3", "1 3 goblins|2 1d4 wolves|3 A bear"),
        ("1d4 wolves\n3 goblins", "d2", "1 1d4 wolves|2 3 goblins"),
        ("2d6 Bandits\n2 Ogres\n3 Rats", "d3", "1 2d6 Bandits|2 2 Ogres|3 3 Rats"),
        ("1 ogre\n2 orcs\n3 goblins", "d3", "1 1 ogre|2 2 orcs|3 3 goblins"),
        ("1 Ogre\n4 Orcs\n12 Rats", "d3", "1 1 Ogre|2 4 Orcs|3 12 Rats"),
        ("2-4 goblins\n1-3 wolves", "d2", "1 2-4 goblins|2 1-3 wolves"),
        ("1-3 wolves\nA bear\nFog", "d3", "1 1-3 wolves|2 A bear|3 Fog"),
        ("3 goblins", "d1", "1 3 goblins"),
        ("10\n2.5 miles", "d2", "1 10|2 2.5 miles"),
        ("1d4\n1d6", "d2", "1 1d4|2 1d6"),
    ],
)
def test_what_people_paste_is_read(text, die, rows):
    read = read_table(text)
    assert (read.die_name, "|".join(f"{row.totals} {row.text}" for row in read.rows)) == (die, rows)
    assert read.problems == ()
    assert sum(row.chance for row in read.rows) == 1


def test_chances_follow_the_dice():
    chances = [row.chance for row in read_table("2d6\n2-6 A\n7 B\n8-12 C").rows]
    assert chances == [Fraction(15, 36), Fraction(6, 36), Fraction(15, 36)]


@pytest.mark.parametrize(
    ("text", "problem", "blocks"),
    [
        ("1-2 A\n\n5-6 B", "Line 3: No row has 3–4.", True),
        ("1-3 wolves\n5-6 bears", "Line 2: No row has 4.", True),
        ("d8\n1-6 A", "Line 2: No row has 7–8.", True),
        ("1-4 A\n3-6 B", "Line 2: 3–4 is in line 1 already.", True),
        ("A\n[Beasts]", "Line 2: No table is called “Beasts”.", True),
        ("1. A\n2.", "Line 2: Type something after the number.", True),
        ("A\n0d6 rats", "Line 2: Roll at least one die.", True),
        ("A\n" + "x" * 1001, "Line 2: A row has at most 1000 characters.", True),
        ("A\n" * 1001, "Line 1001: A table has at most 1000 rows.", True),
        ("1-5000 A\n5001-9999 B", "d9999 is too large for a table. Use a smaller die, such as d100.", True),
        ("d4\n1-4 A\n5 B", "Line 3: d4 cannot roll 5.", False),
        ("d6\nA\nB", "The rows do not fit d6, so each has the same chance.", False),
        (
            "1-3 A long\nrow\n4-6 B",
            "Line 2: It has no number, so it is read as part of the row above.",
            False,
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_named_by_its_line(play, text, problem, blocks):
    found = problems_of(play.state, RandomTable(name="Trial", text=text))
    assert [(str(one), one.blocks) for one in found] == [(problem, blocks)]


@settings(max_examples=300, deadline=None)
@given(
    st.lists(st.sampled_from([*"012369 \n\n\t|-–+.:#[]`dx%", "00", "d6", "A", "rats", "[Names]"])).map(
        "".join
    )
)
def test_any_text_is_rolled_on_or_refused(text):
    state = Play(systems.game("samsara")).state
    table = RandomTable(name="Trial", text=text)
    if any(one.blocks for one in problems_of(state, table)):
        with pytest.raises(Refusal):
            draw(state, table, Random(0))
    else:
        assert sum(row.chance for row in read_table(text).rows) == 1
        assert draw(state, table, Random(0)).text


def test_dice_in_a_row_are_rolled(play):
    assert {rolled(play, "1d4 wolves", seed=seed) for seed in range(40)} == {f"{n} wolves" for n in "1234"}
    assert rolled(play, "2d1+1 rats, 3d1x10gp, 2d1 × 1,000 and [d1]") == "3 rats, 30gp, 2000 and 1"
    assert rolled(play, "R2D2 in room D4 deals `1d6`") == "R2D2 in room D4 deals 1d6"


def test_a_real_die_picks_the_row(play):
    assert [rolled(play, "01-95 A\n96-00 B", die) for die in ("95", "96", "00")] == ["A", "B", "B"]
    assert [rolled(play, "2-6 A\n7-12 B", dice) for dice in ("6", "3 4")] == ["A", "B"]
    with pytest.raises(Refusal, match=r"No row has 13\. Type what the 2d6 showed, from 2 to 12"):
        rolled(play, "2-6 A\n7-12 B", "13")


def test_tables_name_tables_and_the_gms_own_come_first(play):
    play.say("keep table Family names: Oake", "keep table Given names: Ann", "keep table Guest: Old [NAMES]")
    assert rolled(play, "[[Guest]] is here") == "Old Ann Oake is here"


def test_circles_depth_and_size_are_refused_at_once(play):
    play.say("keep table Egg: Stone; [Hen]", "keep table Hen: [Egg]")
    with pytest.raises(Refusal, match=r"Line 2: .* circle: Egg › Hen › Egg"):
        play.say("roll on egg 1")
    play.do(kept.keep_table, "T0", "end")
    for level in range(1, 60):
        play.do(kept.keep_table, f"T{level}", f"[T{level - 1}]\n" * 200)
    began = time.process_time()
    assert rolled(play, "[T8]") == "end"
    for text, reason in (("[T9]", "10 deep"), ("[T59]", "10 deep"), ("[T3]" * 30, "100 rolls")):
        with pytest.raises(Refusal, match=reason):
            rolled(play, text)
    assert time.process_time() - began < 2
    play.do(kept.keep_table, "Long", "x" * 800)
    with pytest.raises(Refusal, match="longer than 1500"):
        rolled(play, "[Long] [Long]")


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_the_ready_made_tables_work_and_are_not_in_the_campaign(play, monkeypatch, language):
    monkeypatch.setattr(i18n, "_language", language)
    tables = kept.tables(play.state)
    assert [problems_of(play.state, one) for one in tables] == [[]] * 7
    play.say("roll on names")
    assert re.fullmatch(r"\w+ \w+", play.last.result.description)
    assert play.state.all(RandomTable) == ()


@pytest.mark.parametrize("game", systems.GAME_IDS)
def test_a_roll_is_secret_until_it_is_revealed_and_can_be_undone(game):
    play = Play(systems.game(game))
    before = play.seen
    play.say("keep table Omens: 1-3 Fog; 4 A red comet")
    assert "A red comet · 4 on a real d4 · GM only" in play.say("roll on omens 4")["did"]
    assert play.seen == before
    assert "A red comet" in "".join(export(play.state, play.table.ledger, "md", players=False))
    play.say("reveal")
    assert say(play.view.handout.subtitle) == "A red comet"
    assert "Omens" not in repr(play.seen)
    play.say("undo", "undo")
    assert (play.seen, play.last.result.description) == (before, "")


def test_a_result_that_names_a_secret_is_held_when_it_is_revealed(play):
    play.say('add "Sniper" hidden', "keep table Omens: The sniper coughs", "roll on omens")
    with pytest.raises(Refusal, match="Sniper"):
        play.say("reveal")
    assert play.view.handout is None


def test_the_line_keeps_replaces_and_deletes_a_table(play):
    play.say("keep table Bad weather: Fog")
    for line, reason in (
        ("keep table bad weather: Hail", "would be replaced"),
        ("keep table Loot: 1-2 Gold; 4 Gem", "Line 2: No row has 3"),
        ("keep table Loot", "semicolons"),
        ("roll on", "a random table"),
        ("roll on weather loudly", "loudly"),
    ):
        with pytest.raises(Refusal, match=reason):
            play.say(line)
    play.say("keep table Bad weather anyway: Hail", "roll on weather secret")
    assert play.last.result.description == "Hail"
    play.say("delete bad weather")
    assert play.state.all(RandomTable) == ()
