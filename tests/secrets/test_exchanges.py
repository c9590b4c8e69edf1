"""Secrecy is sticky, and no defeat is announced while a choice can avert it."""

import pytest

from tableside.table.core.messages import say
from tableside.table.core.state import Refusal


@pytest.mark.parametrize("visibility", ["secret", "dice only", "verdict only"])
def test_43_a_contest_keeps_its_secrecy_when_the_other_side_rolls(demo, visibility):
    play = demo(f"ilka vs tovin {visibility} 8", game="samsara")
    first = play.last.visibility
    play.say("8")
    assert play.last.visibility == first != "public"


def test_a_contest_whose_roll_is_withheld_stays_secret(demo):
    play = demo(game="samsara")
    before = play.seen
    play.say("frozen", "ilka vs tovin 8", "withhold", "live", "8")
    assert play.seen == before


def test_43_a_public_competition_stays_public_after_a_tie(demo):
    play = demo("add hero Ann", "add hero Bob", "ann vs bob public 5 5", "7 3", game="enchanted-realms")
    assert [say(card.verdict) for card in play.view.cards] == ["Ann wins", "A tie: Ann, Bob"]


@pytest.mark.parametrize("visibility", ["", "secret"])
@pytest.mark.parametrize("then", [[], ["wait anyway", "done"], ["give up"], ["correct 2"], ["correct pell"]])
def test_44_a_gm_only_check_shows_nothing(demo, visibility, then):
    play = demo(game="enchanted-realms")
    before = play.seen
    play.say(f"sedge perception vs 15 {visibility} 12: notices the poisoned needle", *then)
    assert play.seen == before


@pytest.mark.parametrize("shows", ["show task", "reveal"])
def test_a_task_s_label_is_shown_when_the_gm_says_so(demo, shows):
    play = demo("sedge perception vs 15 12: Searches the chest", "frozen", shows, game="enchanted-realms")
    assert "Searches" not in play.say("withhold", "live")["players"]
    play.say("undo", "live")
    assert play.view.party[0].conditions == ("Searches the chest",)


DUEL = ("add hero Ann", 'add "Baron Vile"', "ann vs baron duel =6", "checks baron 5")


@pytest.mark.parametrize(("choice", "told"), [("shed", "Ann sheds 1"), ("take checks", "Baron Vile is out")])
def test_45_the_players_are_told_nothing_until_he_has_chosen(demo, choice, told):
    play = demo(*DUEL, game="samsara", on_file=True)
    before = play.seen
    assert "Baron Vile chooses" in play.say("baron vs ann =6")["did"]
    play.reopen()
    for stray in ("", "7", "reveal"):
        with pytest.raises(Refusal):
            play.say(stray)
    assert play.seen == before
    players = play.say(choice)["players"]
    assert told in players and ("is out" in players) == (choice != "shed")


def test_45_a_hero_s_player_is_shown_the_choice(demo):
    play = demo("add hero Wynn", 'add "Baron"', "baron vs wynn duel =6", "checks wynn 5", game="samsara")
    before = play.view.party
    players = play.say("wynn vs baron =6")["players"]
    assert "Wynn chooses" in players and "is out" not in players
    assert play.view.party == before


def test_a_roll_corrected_out_of_the_choice_is_shown(demo):
    play = demo(*DUEL, "baron vs ann =6", "correct =7", game="samsara")
    assert say(play.view.cards[0].title) == "Baron Vile against Ann"
    with pytest.raises(Refusal, match="Nobody is choosing"):
        play.say("take checks")


@pytest.mark.parametrize(("points", "out"), [(0, True), (1, False)])
def test_nobody_is_called_out_whom_points_can_save(demo, points, out):
    play = demo(*DUEL[:2], f"sheet baron points {points}", "ann vs baron =7", game="samsara")
    report = play.say("checks baron 5", "ann vs baron =7")
    assert ("is out" in report["players"], "is out" in report["did"]) == (out, True)


@pytest.mark.parametrize("secret", ["ilka +2 secret modifier vs reeve =7", "ilka vs reeve =7"])
def test_45_a_secret_does_not_change_the_look_of_a_hero_s_bar(demo, secret):
    cursed = [] if "secret" in secret else ["ilka is cursed secret: Dex -3, Str -3"]
    play, twin = demo(*cursed, secret, game="samsara"), demo("ilka vs reeve =7", game="samsara")
    assert play.seen == twin.seen
    assert play.say("=7")["players"] == twin.say("=7")["players"]


def test_ignored_checks_that_are_withheld_stay_in_the_players_count(demo):
    play = demo("ilka vs reeve =5", game="samsara")
    before = play.seen
    play.say("frozen", "ignore ilka 1", "withhold", "live")
    assert play.seen == before
    assert (
        play.say("reveal")["players"]
        == demo("ilka vs reeve =5", game="samsara").say("ignore ilka 1")["players"]
    )


def test_a_contest_whose_roll_is_corrected_to_secret_stays_secret(demo):
    play = demo("ilka vs tovin 8", "correct secret", game="samsara")
    before = play.seen
    play.say("8")
    assert (play.last.visibility, play.seen) == ("gm_only", before)


def test_45_the_choice_is_over_once_the_checks_are_taken(demo):
    play = demo(*DUEL, "baron vs ann =6", "take checks", game="samsara")
    with pytest.raises(Refusal):
        play.say("shed")


def test_a_waiting_end_of_a_contest_with_someone_hidden_outlasts_a_change_of_names(demo):
    contest = ('add "Spy" hidden', "add hero Ann", "frozen", "spy vs ann =12", "ann vs spy =7", "give up ann")
    play, twin = (
        demo(*contest, *more, "add hero Bob", "live", game="samsara") for more in ([], ["remove spy"])
    )
    assert "Ann gives up" in play.record and play.seen == twin.seen
