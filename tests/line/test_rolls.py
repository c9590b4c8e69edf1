"""Rolls, chains, corrections and saved checks, as they are typed."""

import pytest

from tableside import systems
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.people.chains import Link, standing
from tableside.table.rolls.logged import roll_of
from tests.table.play import Play


def rolled(play):
    entry = next(one for one in play.table.ledger.entries(None, 9) if one.procedure)
    return entry, roll_of(play.state, entry).choices


@pytest.mark.parametrize(
    ("line", "total", "outcome", "chance"),
    [
        ("tamsin dex climbing hard 12", 25, "success", "9/20"),
        ("TÁMSIN, Dex clim HARD 11", 24, "failure", "9/20"),
        ("12 hard climbing dexterity tam", 25, "success", "9/20"),
        ("tamsin dex itu half sailing vs 17 +2 14: Ties off the rope", 24, "success", "7/10"),
        ("tamsin dex itu round up half up sailing against 17 +2 -1 14", 25, "success", "3/4"),
        ("tamsin dex very easy 1", 10, "success", "1"),
        ("tamsin dex easy no skill =12", 12, "failure", "17/20"),
        ("tamsin str vs 30 fail", None, "failure", "0"),
        ("ysolde int spot hidden 9", 20, "success", "3/5"),
        ("ysolde fight 14", 20, "success", "7/20"),
        ("thug 1 str 16", 20, "success", "1/4"),
        ("thug 2 str 2", 2, "failure", "1/20"),
        ("old ferryman str 20", 20, "success", "1/20"),
        ('"vess" str 20', 20, "success", "1/20"),
    ],
)
def test_a_check(ferry, line, total, outcome, chance):
    report = ferry.say(line)
    assert (report["total"], report["outcome"], report["chances"]["success"]) == (total, outcome, chance)
    assert list(report["chances"]) == ["failure", "success"]


def test_a_check_says_what_was_done_and_what_the_players_see(ferry):
    report = ferry.say("tamsin dex climbing hard 12: Leaps the gap")
    assert report["did"] == "Tamsin: Dexterity · Leaps the gap · 12 + 13 = 25 vs 25, Success"
    assert "Leaps the gap" in report["players"]


def test_with_no_name_whoever_has_the_turn_rolls(ferry):
    assert ferry.say("next", "dex 10")["did"].startswith("Tamsin: Dexterity")


@pytest.mark.parametrize(
    ("line", "visibility"),
    [
        ("tamsin dex", "public"),
        ("tamsin dex secret", "gm_only"),
        ("tamsin dex vs 18 hidden", "target_hidden"),
        ("tamsin dex dice only", "dice_only"),
        ("tamsin dex verdict only", "verdict_only"),
        ("tamsin dex +2 secret modifier", "verdict_only"),
        ("vess dex", "verdict_only"),
        ("vess dex public", "public"),
        ("sniper dex", "gm_only"),
        ("party perception vs 18 hidden", "target_hidden"),
    ],
)
def test_who_sees_a_roll(ferry, line, visibility):
    ferry.say(line)
    assert rolled(ferry)[0].visibility == visibility


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("tamsin dex secrt", "“secrt” is not a word that fits here. Did you mean secret"),
        ("tamsin dex s", "“s” could mean"),
        ("tamsin dex very", "“very” is not a word"),
        ("tamsin dex imbing", "“imbing” is not a word"),
        ("tamsin sorcery", "“sorcery” is not a word"),
        ("thug str", "“thug” could mean: Harbour thug 1, Harbour thug 2, Harbour thug 3"),
        ("thug 14 str", "“thug” could mean"),
        ("tamsin dex easy hard", "two things for: Difficulty"),
        ("tamsin dex secret public", "two things"),
        ("tamsin dex hard vs 12", "two things for: Target"),
        ("tamsin prepares", "“prepare” is a command, so it goes first"),
        ("tamsin dex half", "needs more: Skills"),
        ("tamsin dex vs", "needs more"),
        ("tamsin dex 21", "A d20 cannot show 21"),
        ("tamsin dex 3 4", "Too many dice"),
        ("tamsin dex +5000", "Modifier: Type a whole number"),
        ("tamsin dex 1.5", "“1.5” is not a word"),
        ("tamsin", "Say what is rolled"),
        ("dex", "Say who rolls"),
        ("14", "No roll is waiting"),
        ("", "No roll is waiting"),
        ("sniper dex public", "only be: Only the dice, Nothing"),
        ("tamsin dex hidden public", "only be: Not the target"),
        ("tamsin attacks tamsin", "their own attack"),
        ("tamsin attacks", "Choose who is attacked"),
        ("tamsin vs tamsin", "two parts"),
        ("hit very", "No hit waits"),
        ("damage pike", "Type a number, or dice"),
        ("damage pike 10000", "from 0 to 9999"),
        ("tamsin dex: Looks for the sniper", "This seems to name Sniper, who is hidden"),
        ("tamsin dex: Climbs, secret", "ends in “secret”"),
        ("tamsin " + "dex " * 300, "at most 200 words"),
        ("x" * 5001, "at most 5000 characters"),
    ],
)
def test_a_line_that_is_refused_changes_nothing(ferry, line, reason):
    before = ferry.state.records(), ferry.last
    with pytest.raises(Refusal, match=reason):
        ferry.say(line)
    assert (ferry.state.records(), ferry.last) == before


def test_the_beginning_of_secret_is_never_taken_for_a_skill(ferry):
    ferry.say("sheet pike skills: Security 3")
    with pytest.raises(Refusal, match="could mean: Security, secret"):
        ferry.say("pike sec")
    assert ferry.say("pike secu 10")["total"] == 16


def test_anyway_answers_a_question(ferry):
    assert "sniper" in ferry.say("tamsin dex anyway: Looks for the sniper")["players"]
    assert "again" not in ferry.say("tamsin dex secret: Looks for the sniper again")["players"]


def test_real_dice_are_never_replaced_by_the_app_s(ferry):
    ferry.say("sheet tamsin real dice")
    with pytest.raises(Refusal, match="Tamsin rolls real dice"):
        ferry.say("tamsin dex")
    ferry.say("tamsin attacks thug 1 15")
    with pytest.raises(Refusal, match="Tamsin rolls real dice"):
        ferry.say("hit")
    assert ferry.say("4")["people"]["Harbour thug 1"]["resistances"]["physical"] == 11


def test_the_dice_of_several_go_in_the_order_of_the_names(ferry):
    report = ferry.say("tamsin str against pike str 12 8")
    assert (report["chances"], report["total"]) == (None, None)
    entry = rolled(ferry)[0]
    assert ([row.total for row in entry.result.rolls], say(entry.result.verdict)) == ([14, 15], "Pike wins")
    ferry.say("pike tamsin dex easy 10 2")
    assert [row.total for row in rolled(ferry)[0].result.rolls] == [13, 11]


def test_a_rival_without_words_follows_the_first_and_a_tie_waits(ferry):
    assert "A tie" in ferry.say("tamsin dex climbing secret vs pike 1 11")["did"]
    assert [side.attributes for side in rolled(ferry)[1].sides] == [("dexterity",)] * 2
    assert "Tamsin wins" in ferry.say("pike tamsin 11 2")["did"]
    assert rolled(ferry)[0].visibility == "gm_only"


def test_a_whole_attack_with_three_links(ferry):
    ferry.say("thug 1 attacks ysolde str easy 14: Swings a boathook", "prepare brannock")
    assert ferry.say("brannock reacts intercept 15")["chances"]["success"] == "7/10"
    assert ferry.say("thug 1 reacts to brannock 18")["outcome"] == "success"
    ferry.say("tamsin reacts to thug 1 13")
    links = ferry.state.all(Link)
    assert [link.parent for link in links] == ["", links[0].id, links[1].id]
    assert [standing(links)[link.id] for link in links] == [True, False, True]
    hit = ferry.say("hit very 6 part arm disabled")
    assert (hit["outcome"], hit["total"]) == ("normally", 6)
    assert [hit["people"][who]["resistances"]["physical"] for who in ("Brannock", "Ysolde")] == [8, 12]
    fall = ferry.say("15")
    assert (fall["chances"]["failure"], fall["people"]["Brannock"]["state"]) == ("3/5", "down")


def test_secret_counts_for_a_roll_that_waits(ferry):
    ferry.say("thug 1 attacks pike str 20")
    seen = ferry.view
    assert (left(ferry.say("4 secret"), "Pike"), ferry.view) == (16, seen)


def test_is_in_a_roll_makes_no_condition(ferry):
    assert "arm lost" in ferry.say("thug 1 attacks pike str 20", "hit 4 part arm is lost")["players"]


def test_a_link_can_be_answered_after_a_roll_outside_its_chain(ferry):
    ferry.say("event: A crash", "pike reacts 20", "ysolde dex 3", "tamsin reacts to pike 20")
    first, second = ferry.state.all(Link)
    assert second.parent == first.id


def test_what_was_done_names_links_ratings_and_secrecy(ferry):
    ferry.say("thug 1 attacks ysolde str 20")
    assert ferry.say("brannock reacts intercept 20")["did"].endswith(
        "Success · answers Harbour thug 1: Redirect"
    )
    assert (
        ferry.say("hit 2 secret")["did"] == "Brannock takes 2 · barely effective · Physical 12 / 14 · GM only"
    )
    assert "overridden" in ferry.say("pike dex 1", "rule success")["did"]


def test_empty_lines_apply_the_hit_and_make_the_roll_that_follows(ferry):
    ferry.say("pike attacks thug 2 str 15", "", "")
    assert [entry.procedure for entry in ferry.table.ledger.entries(None, 3)] == ["due", "hit", "attack"]


def test_an_attack_with_no_words_repeats_the_last_without_its_description(ferry):
    ferry.say("tamsin attacks thug 1 dex knives hard 1: Slashes", "tamsin attacks thug 2 2")
    entry = rolled(ferry)[0]
    assert (entry.result.rolls[0].total, entry.result.rolls[0].target, entry.result.description) == (
        15,
        25,
        "",
    )
    assert ferry.say("tamsin attacks thug 2 str 2")["total"] == 4


def test_a_reaction_s_action_and_effect(ferry):
    ferry.say(
        "thug 1 attacks ysolde pike str 20", "tamsin reacts weaken for pike 20", "tamsin acts str hard 1"
    )
    (link,) = ferry.state.all(Link)
    assert (link.effect, ferry.who(link.victim).name, link.acted) == ("weaken", "Pike", False)
    ferry.say("effect redirect to brannock everyone")
    (link,) = ferry.state.all(Link)
    assert (link.effect, ferry.who(link.to).name, link.everyone) == ("redirect", "Brannock", True)


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("pike reacts 20", "reaction"),
        ("pike reacts check str 20", "check"),
        ("pike reacts attacks thug 1 1", "attack"),
        ("pike reacts str vs tamsin 20 1", "compete"),
        ("pike reacts 2d6", "dice"),
        ("pike reacts damage thug 1 3", "damage"),
    ],
)
def test_any_roll_can_answer_the_latest_result(ferry, line, kind):
    ferry.say("event public: A purse is stolen")
    root = ferry.last.id
    ferry.say(line)
    (link,), entry = ferry.state.all(Link), rolled(ferry)[0]
    assert (link.entry, ferry.who(link.who).name, entry.procedure, entry.parent) == (
        entry.id,
        "Pike",
        kind,
        root,
    )


def left(report, who, track="physical"):
    return report["people"][who]["resistances"][track]


def test_damage_and_healing(ferry):
    assert left(ferry.say("damage pike 5"), "Pike") == 15
    both = ferry.say("damage pike ysolde 2d6 mental 7")
    assert (left(both, "Pike", "mental"), left(both, "Ysolde", "mental")) == (8, 8)
    each = ferry.say("damage thugs 1d4+2 each 3 4 6")
    assert [left(each, f"Harbour thug {n}") for n in (1, 2, 3)] == [12, 11, 9]
    assert left(ferry.say("heal party 3"), "Pike") == 18
    seen = ferry.view
    assert (left(ferry.say("damage tamsin 4 secret"), "Tamsin"), ferry.view) == (14, seen)


def test_free_dice(ferry):
    report = ferry.say("next", "2d6+1 3 5")
    assert (report["total"], report["outcome"], report["did"]) == (
        9,
        None,
        "The GM rolls 2d6+1 · 3 5 + 1 = 9",
    )
    assert ferry.say("pike 4d6kh3 1 3 4 6")["total"] == 13


@pytest.mark.parametrize(
    ("line", "total", "target"),
    [
        ("correct 15", 28, 25),
        ("correct sailing", 26, 25),
        ("correct without climbing", 19, 25),
        ("correct str", 16, 25),
        ("correct vs 17 +2", 25, 17),
        ("correct easy", 23, 15),
        ("correct pike", 13, 25),
    ],
)
def test_correct_changes_any_choice(ferry, line, total, target):
    ferry.say("tamsin dex climbing hard 10: Leaps", "sheet tamsin dex 1", line)
    entry = rolled(ferry)[0]
    row = entry.result.rolls[0]
    assert (row.total, row.target, entry.result.description, entry.corrected) == (
        total,
        target,
        "Leaps",
        True,
    )


def test_correct_reaches_an_earlier_result_and_one_of_several_dice(ferry):
    assert left(ferry.say("damage pike 12", "pike 1", "correct earlier 1 2"), "Pike") == 18
    ferry.say("party per 1 2 3 4", "correct pike 20", "correct: Listen")
    result = rolled(ferry)[0].result
    assert ([row.dice[0].face for row in result.rolls], result.description) == ([1, 2, 20, 4], "Listen")


def test_a_ruling_and_reveal(ferry):
    ferry.say("tamsin dex secret 1", "rule consequences: The rope frays")
    assert "rope" not in ferry.say("rule blunder")["players"]
    assert "Critical blunder, The rope frays" in ferry.say("reveal")["players"]
    assert "Failure" in ferry.say("rule as rolled")["did"]
    ferry.say("party per 20 20 20 20", "rule pike failure")
    assert [row.tone for row in rolled(ferry)[0].result.rolls] == ["good", "good", "bad", "good"]
    assert "Tamsin wins" in ferry.say("tamsin vs pike 1 20", "rule tamsin")["did"]


def test_a_saved_check_is_found_by_its_name_and_opens_no_secret(ferry):
    ferry.say('save as "Mast top" dex climbing vs 17 public: Climbs the mast')
    assert (
        ferry.say("tamsin mast top +1 3")["did"]
        == "Tamsin: Dexterity · Climbs the mast · 3 + 14 = 17 vs 17, Success"
    )
    ferry.say('vess "Mast top"')
    assert rolled(ferry)[0].visibility == "verdict_only"
    with pytest.raises(Refusal, match="has that name"):
        ferry.say('save as "mast top" str')
    ferry.say("save as Ambush attacks str hard swift", "save as Trap damage 2d6", "rename check ambush: Rush")
    ferry.say("thug 1 rush pike 20")
    assert (rolled(ferry)[1].swift, rolled(ferry)[1].step) == (True, 3)
    assert left(ferry.say("trap ysolde 7"), "Ysolde") == 5
    ferry.say("delete trap")
    with pytest.raises(Refusal, match="“trap” is not a word"):
        ferry.say("trap ysolde 7")


def test_a_saved_party_check_is_for_the_party_unless_people_are_named(ferry):
    ferry.say("save as Listen party per hard", "call pike", "listen")
    assert len(rolled(ferry)[1].people) == 4
    ferry.say("pike tamsin listen")
    assert len(rolled(ferry)[1].people) == 2


def test_a_penalty_that_a_typed_target_would_ignore_is_refused(ferry):
    ferry.say("thug 1 attacks pike 20")
    with pytest.raises(Refusal, match="“Penalty” has no effect on a typed target"):
        ferry.say("pike reacts penalty 2 vs 15")


@pytest.mark.parametrize("game_id", ["machines-and-sorcery", "enchanted-realms"])
def test_the_roll_after_a_withheld_tie_is_secret_too(game_id):
    play = Play(systems.game(game_id))
    play.say("add hero Ann", "add hero Bob", "frozen", "ann vs bob public 5 5: The door", "withhold", "live")
    assert "The door" not in play.say("9 2")["players"]
    assert (play.last.visibility, say(play.last.result.verdict)) == ("gm_only", "Ann wins")
