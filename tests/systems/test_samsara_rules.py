"""Each line of SAMSARA's rules, played at a table."""

import pytest

from tableside.systems.samsara import meters, rules, sheet
from tableside.systems.samsara.contest import actors, aftermath, contests, points
from tableside.systems.samsara.contest.contests import shed
from tableside.systems.samsara.records import Actor, Contest
from tableside.table.core.house_rules import set_house_rule
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.core.timeline import DAY
from tableside.table.people import lineup
from tableside.table.rolls.correction_form import correct
from tableside.table.rolls.corrections import rejudge, rule
from tableside.table.secrecy.disclosure import public_line
from tableside.table.stage import modes, reveals, scenes, waiting
from tableside.table.time.initiative import set_initiative
from tests.systems.samsara_play import Table


@pytest.fixture
def table():
    return Table()


def test_the_table_of_degrees():
    found = [rules.outcome(rules.Settings(), total) for total in range(-1, 15)]
    assert [one.degree for one in found] == [-3] * 2 + [-2] * 3 + [-1] * 3 + [1] * 3 + [2] * 3 + [3] * 2
    assert all(one.checks == abs(one.degree) for one in found)


@pytest.mark.parametrize(("total", "checks"), [(7, 1), (8, 2), (6, 1), (3, 3), (15, 6), (30, 6), (-9, 6)])
def test_effect_two_goes_by_the_distance_up_to_nine(total, checks):
    assert rules.outcome(rules.Settings(), total, 2).checks == checks


def test_the_starting_modifier_and_the_limit(table):
    scores = {"strength": 3, "quickness": 2, "wit": 5}
    bo = table.add("Bo", attributes=scores, abilities={"Oars": 2, "Limp": -1}, motives={"Home": 3, "Fear": 1})
    table.do(aftermath.set_checks, bo, None, {"physical": 1, "social": 4})
    side = Actor(who=bo, abilities=("Oars", "Limp"), motives={"Home": 1, "Fear": -1})
    contest = table.set_up().with_side(0, side)
    assert actors.stance(table.state, contest, 0) == rules.Stance(7, 13)
    table.do(set_house_rule, "severe_lowers_limit", False)
    assert actors.stance(table.state, contest, 0) == rules.Stance(7, 14)


def test_a_squad_gets_one_for_each_goon_and_nobody_is_out_at_none(table):
    contest = table.set_up(table.add("Guards", rating=1, goons=4), table.add("Twig", rating=-9))
    assert actors.stances(table.state, contest) == (rules.Stance(5, 11), rules.Stance(-9, 1))


@pytest.mark.parametrize(("alternate", "roller"), [(True, 1), (False, 0)])
def test_the_roles_alternate(table, alternate, roller):
    table.do(set_house_rule, "alternate", alternate)
    table.begin(7)
    assert table.now.roller == roller


def test_a_foe_thinks_of_giving_up_at_half_its_modifier():
    assert [rules.thinks_of_giving_up(rules.Stance(5, 11, n)) for n in (0, 2, 3)] == [False, False, True]


def test_heroes_side_by_side_share_the_foes_checks_and_win_together(table):
    table.begin(12)
    entry = table.begin(11, first=table.add("Bo", hero=True))
    assert (entry.result.rolls[0].total, table.checks) == (13, [0, 5])
    table.end(loser=1)
    assert public_line(table.view.cards[0]) == "Ann, Bo win · Warden gives up"
    assert (table.state.all(Contest), table.checks, table.severe(table.foe)) == ((), [0, 0], ("physical",))


def test_an_outbid_actor_still_pays_one(table):
    with pytest.raises(Refusal, match="Warden has 2"):
        table.do(points.bid, table.set_up(), [3, 4])
    table.do(points.bid, table.set_up(roller=1), [3, 2])
    assert ([sheet.points(table.who(who)) for who in (table.ann, table.foe)], table.now.roller) == ([0, 1], 0)


def test_the_protagonist_pays_for_a_change_of_sphere(table):
    table.begin(7)
    table.do(points.change_sphere, table.now.id, "social")
    assert (table.now.sphere, sheet.points(table.who(table.foe)), table.checks) == ("social", 1, [0, 1])


def test_an_ignored_check_hinders_no_more_but_counts_double(table):
    table.begin(1)
    table.do(points.ignore_checks, table.now.id, 0)
    assert (table.checks, table.shown) == ([1, 0], ["1 / 6", "0"])
    table.end(picks={table.ann: "mental"})
    assert table.severe(table.ann) == ("mental",)


def test_a_simple_contest_deals_no_checks(table):
    entry = table.begin(12, kind="simple")
    assert (say(entry.result.rolls[0].verdict), table.checks) == ("Full success", [0, 0])
    assert table.state.all(Contest) == ()


def test_the_duels_option_needs_an_opponent_with_as_many_checks(table):
    table.begin(6, dueling=True)
    with pytest.raises(Refusal):
        table.do(shed, table.now.id)
    table.go_on(5)
    table.do(shed, table.now.id)
    assert table.checks == [0, 0]


@pytest.mark.parametrize(
    ("narration", "face", "teller"),
    [("gm", 9, "The GM"), ("successes", 9, "Ann"), ("successes", 4, "The GM"), ("checks", 4, "Ann")],
)
def test_who_narrates(table, narration, face, teller):
    table.begin(face, narration=narration)
    assert say(table.view.cards[0].notes[-1]) == f"{teller} tells what happened"


@pytest.mark.parametrize(
    ("campaign", "contest", "left"), [(True, True, 1), (False, True, 0), (True, False, 0)]
)
def test_the_winner_keeps_severe_checks_unless_they_are_off(table, campaign, contest, left):
    table.do(set_house_rule, "severe", campaign)
    table.begin(1, severe=contest)
    table.go_on(5)
    table.end(loser=1)
    assert table.severe(table.ann) == ("physical",) * left


@pytest.mark.parametrize(
    ("healing", "left"), [("daily", [3, 2]), ("twice_daily", [2, 0]), ("every_other_day", [4, 3])]
)
def test_severe_checks_heal_by_the_day_the_oldest_first(table, healing, left):
    table.do(set_house_rule, "healing", healing)
    table.do(aftermath.set_checks, table.ann, None, {"social": 1})
    table.do(aftermath.set_checks, table.ann, None, {"physical": 3})
    every = ("social", "physical", "physical", "physical")
    for count in left:
        table.do(scenes.move_clock, DAY)
        assert table.severe(table.ann) == every[4 - count :]
    table.table.undo()
    assert len(table.severe(table.ann)) == left[0]


def test_initiative_goes_by_the_spheres_speed_or_by_hand(table):
    table.add("Bo", attributes={"quickness": -1, "wit": 2})
    table.do(contests.set_pace, "social")
    assert table.order == ["Bo", "Ann", "Warden"]
    table.do(set_initiative, table.foe, 5)
    assert table.order == ["Warden", "Bo", "Ann"]


def test_the_players_see_a_foes_count_but_not_its_limit_or_the_total(table):
    table.begin(12)
    assert (table.shown, table.view.cards[0].lines[0].total) == (["0 / 6", "2"], None)
    assert table.view.order[1].meters[0].fill is None
    assert meters.bars(table.state, table.who(table.foe))[0].text == "2 / 6"


def test_secret_checks_show_once_they_are_revealed(table):
    entry = table.begin(12, visibility="gm_only")
    assert table.shown == []
    table.do(reveals.reveal, entry.id)
    assert table.shown == ["0 / 6", "2"]


def test_a_withheld_roll_leaves_no_trace(table):
    before = table.view
    table.do(modes.set_mode, "frozen")
    table.do(waiting.withhold, [table.begin(1).id])
    table.do(modes.set_mode, "live")
    assert (table.view, table.checks) == (before, [2, 0])


def test_a_hidden_foes_checks_reach_the_party_with_no_source(table):
    table.begin(12, first=table.add("Spy", hidden=True), second=table.ann)
    assert [public_line(card) for card in table.view.cards] == ["Ann takes 2 checks · Checks 2"]


def test_a_corrected_die_applies_the_difference_and_flags_later_rolls(table):
    first, second = table.begin(12), table.go_on(8)
    table.do(correct, first.id, {"dice": "7"})
    assert (table.checks, say(table.entry(second.id).flag).endswith("Simple success")) == ([0, 2], True)
    table.do(rejudge, second.id)
    assert (table.checks, table.shown) == ([1, 1], ["1 / 6", "1"])


def test_the_gm_can_rule_another_degree_and_take_it_back(table):
    entry = table.begin(12)
    table.do(rule, entry.id, {"0": "spectacular_failure"})
    assert (table.checks, table.entry(entry.id).result.overridden) == ([3, 0], True)
    table.do(rule, entry.id, {"0": "dice"})
    assert (table.checks, table.entry(entry.id).result.overridden) == ([0, 2], False)


@pytest.mark.parametrize("removed", [True, False])
def test_a_contest_ends_with_its_scene_or_its_actor(table, removed):
    table.begin(1)
    table.go_on(5)
    table.do(*((lineup.remove_combatants, [table.foe]) if removed else (scenes.start_scene, "Later")))
    assert (table.state.all(Contest), table.checks, table.severe(table.ann)) == ((), [0, 0], ("physical",))
