"""Temporary points, and the numbers around them through Correct, Reveal and Frozen."""

import shutil
from pathlib import Path
from random import Random

import pytest

from tableside import systems
from tableside.exchange.export import export
from tableside.storage import CampaignFile
from tableside.table.core.combatants import Combatant, DueRoll
from tableside.table.core.house_rules import set_house_rule
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.people.losses import Points
from tableside.table.people.resistances import bars, points
from tableside.table.rolls.correction_form import correct
from tableside.table.rolls.harm.damage import harm_of
from tableside.table.secrecy.publishing import queue
from tableside.table.stage import waiting
from tableside.table.stage.reveals import reveal
from tests.released.samples import FOLDER
from tests.table.examples import in_memory
from tests.table.moves.recovery import give
from tests.table.play import Play


def with_orla(play=None):
    play = play or Play(systems.game("machines-and-sorcery"))
    play.orla = play.add("Orla", hero=True, physical=18)
    return play


@pytest.fixture
def table(play):
    return with_orla(play)


def logged(play, line):
    play.say(line)
    return play.last.id


def true(play):
    return points(play.state, play.who(play.orla), "physical").text


def strip(play):
    return say(play.view.party[0].meters[0].value)


def cards(play):
    return [say(card.meters[0].value) for card in reversed(play.view.cards) if card.meters]


@pytest.mark.parametrize("game", ["machines-and-sorcery", "mechwarrior", "enchanted-realms"])
def test_they_are_lost_first_do_not_add_up_and_are_not_healed(on_disk, game):
    play = on_disk(systems.game(game))
    who, track = play.add("Orla", hero=True), play.state.game.tracks[0].id
    most = play.left(who, track)

    def after(line):
        play.say(line)
        play.reopen()
        now = points(play.state, play.who(who), track)
        assert strip(play) == now.text == bars(play.state, play.who(who))[0].text.partition(" / ")[0]
        return now.left - most, now.temporary

    assert [after(f"temporary orla {n}") for n in (5, 3, 6)] == [(0, 5), (0, 5), (0, 6)]
    assert (after("damage orla 4"), play.state.all(DueRoll)) == ((0, 2), ())
    assert after("heal orla 9") == after("restore") == (0, 2)
    assert after("damage orla 5") == (-3, 0)
    assert len(play.state.all(DueRoll)) == (game != "enchanted-realms")
    assert after("undo") == (0, 2)
    assert after("remove temporary orla") == (0, 0)
    with pytest.raises(Refusal, match="no temporary points"):
        play.say("remove temporary orla")


def test_several_get_dice_for_one_resistance(table):
    others = table.heroes("Ann", "Bob")
    table.say("temp party 1d6+2 each mental 3 8 5")
    everyone = [table.who(who) for who in (table.orla, *others)]
    assert [points(table.state, one, "mental").temporary for one in everyone] == [3, 8, 5]
    assert true(table) == "18"


def test_both_exports_tell_of_them_and_only_the_gm_s_of_secret_ones(table):
    table.say("temporary orla 5", "damage orla 3", "temporary orla 77 secret", "temporary orla 0")
    gm = "".join(export(table.state, table.table.ledger, "markdown", players=False))
    for words in ("gets 5 temporary points", "3 off temporary points", "gets 77", "has no temporary points"):
        assert words in gm
    assert table.record.splitlines() == [
        "Orla gets 5 temporary points · Physical 18+5",
        "Orla takes 3 · Physical 18+2",
        "Orla has no temporary points · Physical 18",
    ]
    assert "77" not in table.exports["markdown"]


@pytest.mark.parametrize("style", ["words", "none"])
def test_a_foe_s_show_no_number_unless_foes_have_numbers(style):
    seen = []
    for amount in (4, 9):
        play = with_orla()
        play.do(set_house_rule, "other_meters", style)
        play.say("add Ogre", "open combat", "fight", f"temporary ogre {amount}", "damage ogre 3")
        seen.append(play.seen)
    assert seen[0] == seen[1]
    assert "Ogre gets temporary points" in play.record


def test_31_correcting_damage_gives_temporary_points_back_and_takes_the_roll_away(table):
    table.say("temporary orla 5")
    slip = logged(table, "damage orla 12")
    table.say("damage orla 2")
    assert (true(table), len(table.state.all(DueRoll))) == ("9", 2)
    table.do(correct, slip, {"amount": "2"})
    assert (true(table), strip(table), cards(table)) == ("18+1", "18+1", ["18+5", "18+3", "18+1"])
    assert not table.state.all(DueRoll)


def test_a_correction_does_not_bring_back_what_was_removed_or_outdone(table):
    table.say("temporary orla 5")
    slip = logged(table, "damage orla 4")
    table.say("temporary orla 6")
    table.do(correct, slip, {"amount": "1"})
    assert true(table) == "18+6"
    table.say("remove temporary orla")
    table.do(correct, slip, {"amount": "0"})
    assert (true(table), strip(table)) == ("18", "18")


@pytest.mark.parametrize(("shown", "number"), [(0, "18+5"), (1, "15"), (2, "14")])
def test_40_one_result_of_three_is_shown_and_the_others_are_withheld(table, shown, number):
    table.say("frozen", "temporary orla 5", "damage orla 3", "damage orla 4")
    table.do(waiting.release, [queue(table.state)[shown].id])
    assert (cards(table), strip(table)) == ([number], number)
    table.say("withhold", "live")
    assert (cards(table), strip(table), true(table)) == ([number], number, "16")


def test_results_that_are_shown_out_of_turn_count_in_the_order_of_showing(table):
    table.say("temporary orla 5", "frozen", "damage orla 3", "damage orla 4", "release 2", "live")
    assert (cards(table), strip(table), true(table)) == (["18+5", "18+1", "16"], "16", "16")


@pytest.mark.parametrize("withheld", [False, True])
def test_secret_ones_show_in_no_number_even_when_damage_is_revealed(withheld):
    seen = []
    for amount in (1, 6, 30):
        play = with_orla()
        wound = logged(play, "damage orla 7 secret")
        gift = [f"temporary orla {amount}", "withhold"] if withheld else [f"temporary orla {amount} secret"]
        play.say("frozen", *gift, "live", "damage orla 5", "heal orla 1")
        play.do(reveal, wound)
        play.say("temporary orla 2", "remove temporary orla")
        seen.append((play.view.party, play.view.cards, play.exports))
    assert seen[0] == seen[1] == seen[2]
    assert cards(play) == ["13", "14", "7", "7+2", "7"]


def test_the_end_of_secret_ones_is_secret_too(table):
    before = table.seen
    table.say("temporary orla 5 secret", "remove temporary orla")
    assert (table.seen, true(table)) == (before, "18")


@pytest.mark.parametrize(("damage", "number"), [(0, "18+5"), (3, "18+2"), (7, "16")])
def test_revealing_them_brings_the_players_to_the_true_number(table, damage, number):
    gift = logged(table, "temporary orla 5 secret")
    table.say(f"damage orla {damage}")
    assert strip(table) == str(18 - damage)
    table.do(reveal, gift)
    assert strip(table) == true(table) == number
    assert [say(one.value) for one in table.view.cards[0].meters] == [number] * (not damage)
    table.do(correct, gift, {"amount": "2"})
    assert strip(table) == true(table)


def test_revealed_damage_comes_off_what_it_truly_came_off(table):
    wound = logged(table, "damage orla 3 secret")
    table.say("temporary orla 5")
    table.do(reveal, wound)
    assert strip(table) == true(table) == cards(table)[-1] == "15+5"


@pytest.mark.parametrize("seed", range(40))
def test_58_a_correction_leaves_every_number_as_if_it_had_been_right_at_once(seed):
    rng = Random(seed)
    kinds = ["damage", "damage", "heal", "temporary"]
    steps = [[rng.choice(kinds), rng.randrange(9), rng.choice(["", "", "secret"])] for _ in range(7)]

    def played():
        play = with_orla()
        return play, [logged(play, f"{kind} orla {amount} {secret}") for kind, amount, secret in steps]

    corrected, ids = played()
    for at in rng.sample(range(7), 2):
        # Whether the players hear of a removal is settled when it is made.
        if steps[at][:2] != ["temporary", 0]:
            steps[at][1] = rng.randrange(1, 12)
            corrected.do(correct, ids[at], {"amount": str(steps[at][1])})
    right = played()[0]
    assert (true(corrected), strip(corrected)) == (true(right), strip(right))
    assert sorted(one.value for one in corrected.state.all(DueRoll)) == sorted(
        one.value for one in right.state.all(DueRoll)
    )
    if all(step[:2] != ["temporary", 0] for step in steps):
        assert corrected.record == right.record


def test_the_chance_to_fall_after_a_hit_counts_them(table):
    table.say("add Ogre", "ogre attacks orla str easy 20")
    hit = next(kind for kind in table.state.game.rolls if kind.id == "hit").waiting(table.state, ())
    assert table.plan(hit).chance > 0
    table.say("temporary orla 99")
    assert table.plan(hit).chance == 0


@pytest.mark.parametrize("folder", ["format_1", "format_2"])
def test_damage_from_before_there_were_any_is_corrected_without_today_s(folder, tmp_path):
    path = shutil.copy(FOLDER / folder / "machines-and-sorcery.tableside", tmp_path)
    with CampaignFile.open(Path(path), systems.find) as campaign:
        entries = campaign.entries(None, 9999)
        play = in_memory(campaign.game, [*campaign.records(), *entries])
    found = ((one.id, harm_of(play.state, one)) for one in entries if play.state.find(Combatant, one.subject))
    id, loss = next((id, harm[1]) for id, harm in found if harm and not harm[1].heals)
    play.do(give, [loss.who], loss.track, 50)
    before = points(play.state, play.who(loss.who), loss.track)
    play.do(correct, id, {"amount": str(loss.amount + 1)})
    assert points(play.state, play.who(loss.who), loss.track) == Points(before.left - 1, 50)


def test_bars_healing_and_meters_go_by_a_raised_maximum(table):
    table.say("orla is blessed: maximum +5", "temporary orla 2", "damage orla 6", "heal orla 9")
    assert (bars(table.state, table.who(table.orla))[0].text, strip(table)) == ("23 / 23", "23")
    table.say("set orla 20")
    assert (strip(table), table.view.party[0].meters[0].fill) == ("20", 20 / 23)


def test_a_maximum_that_is_raised_in_secret_shows_in_no_number():
    seen = []
    for lines in ([], ["orla is blessed secret: maximum +5"]):
        play = with_orla()
        play.say(*lines, "temporary orla 2", "damage orla 6")
        wound = logged(play, "damage orla 3 secret")
        play.do(reveal, wound)
        play.say("heal orla 20")
        seen.append((play.view.party, play.view.cards, play.exports))
    assert seen[0] == seen[1]
    assert cards(play) == ["18+2", "14", "11", "18"]
