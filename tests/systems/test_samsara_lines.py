"""SAMSARA, played by typed lines."""

import re

import pytest

from tableside import i18n, systems
from tableside.paths import resource
from tableside.systems.samsara import sheet
from tableside.systems.samsara.contest import actors
from tableside.systems.samsara.records import Contest
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.dispatcher import demo_records
from tableside.table.people.chains import Link
from tableside.table.people.sheets import edit_sheet
from tableside.table.rolls.logged import roll_of
from tests.systems.samsara_play import Table
from tests.table.examples import in_memory

SHEET = {"attributes": {"wit": 4, "presence": 1}, "abilities": {"Oars": 2}, "motives": {"Home": 3}}


@pytest.fixture
def table():
    table = Table()
    for key, value in SHEET.items():
        table.do(edit_sheet, table.ann, key, value)
    return table


def points(table):
    return [sheet.points(table.who(who)) for who in (table.ann, table.foe)]


@pytest.mark.parametrize(
    ("line", "total", "outcome", "checks"),
    [
        ("ann vs warden 7", 7, "simple_success", [0, 1]),
        ("ann vs warden 6", 6, "simple_failure", [1, 0]),
        ("ann +5 vs warden +1 effect 3 7", 11, "full_success", [0, 5]),
        ("ann +5 vs warden +1 effect 3 1", 5, "simple_failure", [2, 0]),
        ("ann -4 vs warden +6 1", -9, "spectacular_failure", [3, 0]),
    ],
)
def test_the_worked_examples_of_a_roll(table, line, total, outcome, checks):
    answer = table.say(line)
    assert (answer["total"], answer["outcome"], table.checks) == (total, outcome, checks)


@pytest.mark.parametrize(
    ("lines", "checks", "ending", "severe"),
    [
        (["ann vs warden 12", "3", "9"], [0, 7], "Ann wins", [0, 2]),
        (["ann vs warden hit points 12", "3", "9"], [0, 5], "Ann, Warden: the contest ends", [0, 1]),
        (["ann +2 vs warden +1 wound levels 12", "9", "3"], [2, 3], "Ann, Warden: the contest ends", [0, 1]),
        (["ann vs warden duel 12", "9", "2", "shed"], [1, 0], "Ann, Warden: the contest ends", [0, 0]),
        (
            ["house rule no checks hinder resisting", "ann vs warden 12", "8", "9"],
            [0, 4],
            "Ann, Warden: the contest ends",
            [0, 1],
        ),
    ],
)
def test_the_worked_examples_of_a_contest(table, lines, checks, ending, severe):
    table.say(*lines)
    assert table.checks == checks
    assert table.say("end contest")["did"].startswith(ending)
    assert [len(table.severe(who)) for who in (table.ann, table.foe)] == severe


def test_a_roll_gives_the_chance_of_each_degree(table):
    assert table.say("ann vs 1 5")["chances"] == {
        "spectacular_failure": "1/12",
        "full_failure": "1/4",
        "simple_failure": "1/4",
        "simple_success": "1/4",
        "full_success": "1/6",
        "spectacular_success": "0",
    }


def test_a_whole_duel(table):
    answer = table.say("ann vs warden duel 12", "9", "2", "shed")
    assert "Warden sheds 2 checks" in answer["players"]
    assert table.say("give up warden")["did"] == "Ann wins · Warden gives up"
    assert table.state.all(Contest) == ()


def test_an_empty_line_ends_a_decided_contest_and_a_die_does_not(table):
    table.say("ann vs warden 12", "3", "9")
    for line in ("5", "ann vs warden 5"):
        with pytest.raises(Refusal):
            table.say(line)
    assert table.say("")["did"].startswith("Ann wins · Warden is out")
    assert table.severe(table.foe) == ("physical",) * 2


@pytest.mark.parametrize("kind", ["", "contest", "simple"])
@pytest.mark.parametrize(
    ("words", "total"),
    [
        ("vs 3", 5),
        ("vs -2", 10),
        ("wit str vs warden", 12),
        ("presence vs warden", 9),
        ("social vs warden", 13),
        ("oars vs warden", 10),
        ("home vs warden", 11),
        ("following home vs warden", 11),
        ("despite home vs warden", 5),
        ("+2 vs warden -1", 11),
        ("vs 3 resists", 11),
    ],
)
def test_the_words_of_a_modifier(table, kind, words, total):
    assert table.say(f"ann {kind} {words} 8")["total"] == total
    assert len(table.state.all(Contest)) == (kind != "simple")


def test_the_words_of_a_contest(table):
    table.say('ann goal "Get away" vs warden mental wound levels duel narration successes no severe 9')
    now = table.now
    assert (now.sphere, now.variation, now.dueling, now.narration, now.severe, now.sides[0].goal) == (
        *("mental", "wound_levels", True, "successes", False, "Get away"),
    )
    table.say("ann vs warden standard narration gm severe shed 5")
    now = table.now
    assert (now.variation, now.narration, now.severe, table.checks) == ("standard", "gm", True, [0, 0])


@pytest.mark.parametrize(
    ("words", "first", "second"),
    [
        ("vs 3", "public", "public"),
        ("vs 3 hidden", "target_hidden", "verdict_only"),
        ("+1 secret modifier vs 3", "verdict_only", "verdict_only"),
        ("vs 3 secret", "gm_only", "gm_only"),
    ],
)
def test_a_secret_lasts_through_the_contest(table, words, first, second):
    table.say(f"ann {words} 9")
    assert table.last.visibility == first
    table.say("9")
    assert (say(table.last.result.title), table.last.visibility) == ("Obstacle against Ann", second)


def test_digits_go_to_the_latest_contest_and_one_name_to_that_persons(table):
    table.add("Bo", hero=True)
    table.say("next", "ann oars vs warden 7", "bo vs 1 7")
    assert table.say("7")["did"].startswith("Obstacle against Bo")
    assert table.say("ann 4")["did"].startswith("Ann against Warden · 4 + 3 = 7")
    assert table.say("ann without oars +1 4")["did"].startswith("Ann against Warden · 4 + 3 = 7")
    assert table.say("ann vs 2 4")["did"].startswith("Ann against Obstacle · 4 − 2 = 2")
    assert len(table.state.all(Contest)) == 3


@pytest.mark.parametrize(
    "line",
    [
        *(
            "ann contest 7",
            "ann checks vs 3",
            "ann vs ann 7",
            "ann str dex wit vs warden 7",
            "shed",
            "give up ann",
            "pass roll",
        ),
        *("checks ann 2", "bid ann 4 vs warden", "bid ann 1 vs ann", "adjust ann str dex wit vs warden"),
    ],
)
def test_a_line_that_makes_no_sense_changes_nothing(table, line):
    before = table.state.records()
    with pytest.raises(Refusal):
        table.say(line)
    assert table.state.records() == before


def test_a_reaction_is_a_simple_contest_against_whoever_is_answered(table):
    table.add("Bo", hero=True)
    assert table.say("warden vs ann social 9", "bo reacts 8")["did"].startswith("Bo against Warden")
    assert (roll_of(table.state, table.last).choices.sphere, table.checks) == ("social", [0, 1])
    assert table.say("ann reacts to bo vs 4 2")["did"].startswith("Ann against Obstacle")
    assert [link.reacted for link in table.state.all(Link)] == [True, False]


def test_points_are_spent(table):
    table.say("bid warden 2 vs ann over 1")
    assert points(table) == [2, 0]
    assert table.say("12")["did"].startswith("Warden against Ann")
    table.say("ignore ann", "sphere social")
    assert (points(table), table.checks, table.now.sphere) == ([0, 0], [1, 0], "social")


def test_a_contest_is_set_up_and_changed_without_a_roll(table):
    table.say("terms ann vs warden mental duel narration checks", "goal ann: Get away", "adjust ann oars +1")
    now = table.now
    assert (now.sphere, now.dueling, now.narration, now.sides[0].goal) == (
        "mental",
        True,
        "checks",
        "Get away",
    )
    assert actors.stance(table.state, now, 0).start == 3
    assert table.say("terms no duel", "pass roll", "7")["did"].startswith("Warden against Ann")
    assert not table.now.dueling


@pytest.mark.parametrize(
    ("line", "did", "severe"),
    [
        ("give up ann", "Warden wins · Ann gives up", [("physical",), ("physical",)]),
        ("defeat warden social ann spare warden", "Ann wins · Warden is out", [("social",), ()]),
        ("call off mental warden", "Ann, Warden: the contest ends", [("physical",), ("mental",)]),
    ],
)
def test_the_ways_to_end_a_contest(table, line, did, severe):
    answer = table.say("ann vs warden 7", "checks ann 3", "set checks warden 4", line)
    assert (answer["did"].startswith(did), [table.severe(table.ann), table.severe(table.foe)]) == (
        True,
        severe,
    )


def test_severe_checks_and_the_order_are_set(table):
    table.do(edit_sheet, table.foe, "rating", 2)
    table.say("checks ann mental 2", "speed physical")
    assert (table.severe(table.ann), table.order) == (("mental", "mental"), ["Warden", "Ann"])
    table.say("speed social")
    assert table.order == ["Ann", "Warden"]


def test_a_roll_is_corrected_ruled_on_and_saved(table):
    table.say("ann vs warden 7", "correct oars +1")
    assert table.checks == [0, 2]
    table.say("rule full failure")
    assert table.checks == [2, 0]
    assert table.say("save as Ford vs 3 social", "ann ford 7")["total"] == 7 + 5 - 2 - 3


@pytest.mark.parametrize("kind", ["contest", "simple"])
def test_an_obstacles_rating_is_corrected_and_hidden(table, kind):
    table.say(f"ann {kind} vs 3 9")
    entry = table.last
    table.say("correct vs 1 hidden")
    assert (table.entry(entry.id).result.rolls[0].total, table.entry(entry.id).visibility) == (
        8,
        "target_hidden",
    )


def test_a_correction_with_no_name_is_the_rollers(table):
    table.say("ann vs warden 7", "7", "correct +4")
    assert ([side.other for side in table.now.sides], table.checks) == ([0, 4], [2, 1])


def test_a_duel_in_german(table):
    i18n.speak("de")
    try:
        table.say("ann gegen warden duell effekt 1 12", "9", "2", "streichen")
        assert table.checks == [1, 0]
        table.say("aufgeben warden")
    finally:
        i18n.speak("en")
    assert table.state.all(Contest) == ()


def test_every_line_in_the_manual_is_understood():
    page = (resource("docs") / "samsara.md").read_text(encoding="utf-8")
    cells = re.findall(r"^\| (`.+?) \|", page.partition("## Type it in the line")[2], re.MULTILINE)
    lines, game = re.findall("`(.+?)`", " ".join(cells)), systems.game("samsara")
    assert len(lines) > 20
    for line in lines:
        demo = in_memory(game, demo_records(game))
        demo.say("sheet tovin points 9", "terms tovin vs reeve duel")
        if line == "take checks":
            demo.say(
                "add hero Ann", 'add "Baron"', "ann vs baron duel =6", "checks baron 5", "baron vs ann =6"
            )
        elif not line.startswith("bid"):
            demo.say("checks reeve 3", "tovin vs reeve =3")
        assert demo.say(line)["did"] != "Nothing changed.", line


def test_only_a_heros_goal_counts_as_public(table):
    table.add("Spy", hidden=True)
    table.say("ann vs warden 9", "goal warden vs ann: Cover for the spy")
    with pytest.raises(Refusal, match="seems to name Spy"):
        table.say("goal ann vs warden: Find the spy")
    assert "Get away" in table.say("goal ann vs warden: Get away")["players"]


def test_someone_who_is_out_does_not_win_by_the_other_giving_up(table):
    table.say("ann vs warden 7", "checks ann 99")
    with pytest.raises(Refusal, match="The other side is out"):
        table.say("give up warden")
    assert table.say("end contest")["did"].startswith("Warden wins")
