"""Asking, clearing and backdrops, with no window."""

import pytest

from tableside.table.core.fields import FieldError
from tableside.table.core.messages import say
from tableside.table.core.player_view import BACKDROPS
from tableside.table.core.state import Refusal
from tableside.table.core.story_fields import PORTRAIT
from tableside.table.line.context import Context
from tableside.table.line.preview import preview
from tableside.table.preparation.encounters import Encounter
from tableside.ui.base import campaigns
from tests.games import EVERY_GAME
from tests.table.play import Play

MS, MW, SAMSARA, ER = "machines-and-sorcery", "mechwarrior", "samsara", "enchanted-realms"


@pytest.fixture
def demo():
    opened = []

    def demo(game):
        opened.append(campaign := campaigns.demo(game))
        return Play(campaign.game, campaign)

    yield demo
    for campaign in opened:
        campaign.close()


def asked(play):
    return f"{say(play.view.prompt)} | {say(play.view.prompt_dice)}"


@pytest.mark.parametrize(
    ("game", "roll", "question"),
    [
        (MS, "orla dex climbing hard", "Orla, roll Dexterity | d20 + 13 · needs 25"),
        (MS, "orla dex climbing hard hidden", "Orla, roll Dexterity | d20 + 13"),
        (MS, "orla dex +2 secret modifier public", "Orla, roll Dexterity | d20"),
        (MS, "party per", "Everyone, roll Perception | d20 · needs 20"),
        (MS, "orla dex climbing vs lookout", "Orla, roll Dexterity | d20 + 13"),
        (MS, "orla str vs fenn dex", "Orla, Fenn, roll Strength / Dexterity | d20"),
        (MW, "ketta small arms", "Ketta, roll Small Arms | 2d6 · needs 4"),
        (MW, "nuala stealth +2 secret modifier public", "Nuala, roll Stealth | 2d6"),
        (MW, "ibarro cryptography support computer", "Ibarro, roll Computer, Cryptography | 2d6 each"),
        (MW, "dov search quick", "Dov, roll Perception | 2d6 · needs 9"),
        (MW, "initiative", "Everyone, roll Initiative | 2d6"),
        (SAMSARA, "tovin vs 3", "Tovin, roll Physical | d12 − 2 · needs 7"),
        (SAMSARA, "tovin vs 3 hidden", "Tovin, roll Physical | d12 + 1"),
        (SAMSARA, "tovin vs reeve", "Tovin, roll Physical | d12"),
        (SAMSARA, "tovin vs ilka +2 secret modifier public", "Tovin, roll Physical | d12"),
        (ER, "sedge lock vs 15 public", "Sedge, roll Lock-Picking | best of 2d20 + 4 · needs 15"),
        (ER, "sedge lock vs 12+d4 public", "Sedge, roll Lock-Picking | best of 2d20 + 4"),
        (ER, "pell will vs 9 dis public", "Pell, roll Will | worst of 2d20 + 2 · needs 9"),
        (ER, "party save will vs 13 public", "Everyone, roll Will | d20 · needs 13"),
    ],
)
def test_a_question_is_previewed_shown_undone_and_answered(demo, game, roll, question):
    play = demo(game)
    before = play.view
    assert preview(Context(play.table), f"ask {roll}").reading.shows == question.replace(" | ", " · ")
    assert play.say(f"ask {roll}")["total"] is None
    assert (asked(play), play.view.cards) == (question, before.cards)
    play.say("undo")
    assert play.view == before
    play.say("redo", roll)
    assert asked(play) != question


def test_free_dice_are_asked_for_as_typed(ferry):
    ferry.say("ask tamsin 2d6+1")
    assert asked(ferry) == "Tamsin, roll | 2d6+1"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("ask", "Say what is rolled"),
        ("ask thug 1 str", "Only a hero in plain sight"),
        ("ask damage tamsin 2d6", "Only a hero in plain sight"),
        ("ask tamsin dex secret", "This roll is secret"),
        ("ask tamsin dex 14", "Leave the dice out"),
        ("ask tamsin dex secrt", "“secrt” is not a word"),
        ("clear tamsin", "“tamsin” is not a word"),
        ("backdrop moon", "“moon” is not a word"),
        ("scene the market", "Type that after a colon"),
    ],
)
def test_a_refusal_says_why(ferry, line, reason):
    before = ferry.state
    with pytest.raises(Refusal, match=reason):
        ferry.say(line)
    assert ferry.state is before


def test_a_wrong_word_after_ask_is_marked_where_it_stands(demo):
    found = preview(Context(demo(MS).table), "ask orla dex xyzzy")
    assert found.wrong == (13, 18) and found.roll.is_question


def test_reactions_are_asked_for_until_someone_reacts(ferry):
    assert "Does anyone react?" in ferry.say("thug 1 attacks tamsin 19", "ask reactions")["players"]
    assert "Does anyone react?" not in ferry.say("brannock reacts intercept 15")["players"]


def test_clear_uncovers_a_handout_and_then_takes_it_down(ferry):
    ferry.say("show: Keep out", "tamsin dex 14", "clear")
    assert ferry.view.foreground == "handout"
    ferry.say("clear")
    assert (ferry.view.foreground, ferry.view.handout) == ("scene", None)


def test_clear_leaves_a_handout_that_waits_alone(ferry):
    ferry.say("frozen", "show: Keep out", "clear", "live")
    assert ferry.view.handout


def test_longer_commands_that_begin_with_clear_are_their_own(ferry):
    ferry.say("initiative pike 12", "tamsin dex 14", "pike reacts 3")
    ferry.say("clear initiative pike", "clear reactions pike")
    assert ferry.view.foreground == "result"


@pytest.mark.parametrize(
    ("line", "title", "picture"),
    [
        ("backdrop forest", "Quay", "backdrop:forest"),
        ("backdrop open road", "Quay", "backdrop:road"),
        ("backdrop none", "Quay", ""),
        ("scene ruin: The keep", "The keep", "backdrop:ruin"),
        ("scene: The keep", "The keep", ""),
    ],
)
def test_a_backdrop_is_named(ferry, line, title, picture):
    ferry.say("scene town: Quay", line)
    assert (ferry.view.title, ferry.view.picture) == (title, picture)


@pytest.mark.parametrize("game", EVERY_GAME)
def test_every_scene_of_a_demo_has_a_backdrop(demo, game):
    play = demo(game)
    assert {play.view.picture, *(one.picture for one in play.state.all(Encounter))} <= set(BACKDROPS)


def test_a_portrait_is_never_a_backdrop():
    with pytest.raises(FieldError):
        PORTRAIT.check("backdrop:forest")


def test_how_long_a_result_stays_is_a_house_rule(ferry):
    ferry.say("house rule result seconds 5")
    assert ferry.view.stays_seconds == 5
