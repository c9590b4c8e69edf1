"""What an encounter holds, and handouts that are shown again."""

import pytest

from tableside import systems
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.preparation.attachments import attached_to, label_of, running_encounter
from tableside.table.preparation.encounters import MOST_ATTACHED, Encounter, add_encounter
from tableside.table.stage.handouts import Handout, show_handout, shown_before
from tests.table.play import Play


@pytest.fixture(params=systems.GAME_IDS)
def play(request):
    play = Play(systems.game(request.param))
    play.do(add_encounter, Encounter(name="Road to ruin"))
    play.say('keep handout "Map to the crypt": North', "save as Rockfall 2d6")
    return play


def at_hand(play):
    encounter = running_encounter(play.state)
    return encounter and [say(label_of(one)) for one in attached_to(play.state, encounter)]


def test_attachments_are_at_hand_until_the_next_scene(play):
    before = play.seen
    play.say("attach map to the crypt to road to ruin", "attach rockfall to road", "attach rockfall to road")
    assert (at_hand(play), play.seen) == (None, before)
    play.say("start road", "attach Last letter: Flee")
    play.reopen()
    assert at_hand(play) == ["Map to the crypt", "Rockfall", "Last letter"]
    play.say("detach map to the crypt", "detach letter from road", "scene: Home")
    assert at_hand(play) is None
    play.say("undo")
    assert (at_hand(play), play.state.count(Handout)) == (["Rockfall"], 2)


def test_what_is_deleted_is_passed_over_and_comes_back_with_undo(play):
    play.say("start road", "attach map", "attach rockfall", "delete map", "delete rockfall")
    assert at_hand(play) == []
    play.say("undo", "undo")
    assert at_hand(play) == ["Map to the crypt", "Rockfall"]
    play.say("delete road")
    assert at_hand(play) is None


def test_a_line_that_cannot_attach_says_why(play):
    for line, reason in (
        ("attach map", "needs more: an encounter"),
        ("attach map to castle", "“castle”"),
        ("attach scroll to road", "“scroll”"),
        ("attach to road", "a handout or a saved check"),
        ("detach map from road", "“map”"),
        ("attach Book to road: " + "x" * 1501, "1500 characters"),
    ):
        with pytest.raises(Refusal, match=reason):
            play.say(line)
    play.say(*(f"attach Page to road: {number}" for number in range(MOST_ATTACHED)))
    with pytest.raises(Refusal, match="at most 30"):
        play.say("attach map to road")


def test_what_was_shown_is_shown_again_by_its_name_its_words_or_its_place(play):
    with pytest.raises(Refusal, match="No handout has been shown"):
        play.say("show again")
    play.do(show_handout, Handout(picture="abc"))
    play.say("show map", "delete map", "show: Keep out, or else", "frozen", "show: Never", "withhold", "live")
    for line, text in (
        ("show again", "Keep out, or else"),
        ("show again crypt", "North"),
        ("show again 3", ""),
    ):
        play.say("take down", line)
        assert play.view.handout.subtitle == text
    assert play.view.handout.picture == "abc"
    play.say("show again or else")
    assert [one.text for one in shown_before(play.state, play.table.ledger)] == [
        "Keep out, or else",
        "",
        "North",
    ]


def test_a_handout_comes_again_in_the_words_that_the_players_read(play):
    play.say('add "Vess" as Ferryman', "show use alias: Ask Vess", "take down", "remove vess", "show again")
    assert play.view.handout.subtitle == "Ask Ferryman"
    assert "Vess" not in repr(play.seen)
