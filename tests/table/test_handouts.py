from random import Random

import pytest

from tableside.dice import parse, throw
from tableside.table.core.timeline import Scene
from tableside.table.people.lineup import set_alias
from tableside.table.rolls.correction_form import correct
from tableside.table.secrecy.publishing import CARDS_KEPT
from tableside.table.stage.handouts import TAKEN_DOWN, Handout, show_handout, take_down
from tableside.table.stage.modes import set_mode
from tableside.table.stage.reveals import reveal
from tableside.table.stage.waiting import release, withhold
from tests.table.play import roll_free_dice

MAP = Handout(name="traitors-lair", text="The harbour", picture="map")


def roll(play, who, visibility="public"):
    play.do(roll_free_dice, who, parse("d6"), "", throw(parse("d6"), "", Random(1)), visibility)
    return play.view.cards[0] if play.view.cards else None


def set_scene(draft, picture):
    draft.put(Scene(title="Docks", picture=picture))
    return TAKEN_DOWN()


def test_a_handout_gives_way_to_results_and_stays_until_taken_down(play):
    ann = play.add("Ann", hero=True)
    play.do(show_handout, MAP)
    assert (play.view.foreground, play.record) == ("handout", "Picture: The harbour\n")
    for _ in range(CARDS_KEPT + 1):
        roll(play, ann)
    play.reopen()
    assert (play.view.foreground, play.view.handout.picture) == ("result", "map")
    assert "traitor" not in repr(play.seen)
    play.do(take_down)
    assert play.view.handout is None
    play.table.undo()
    assert play.view.handout.picture == "map"


def test_a_handout_waits_while_frozen_and_can_be_withheld_or_released(play):
    play.do(set_mode, "frozen")
    before = play.seen
    play.do(show_handout, MAP)
    play.do(withhold, [play.last.id])
    play.do(show_handout, Handout(text="Run.\nNow."))
    assert play.seen == before
    play.do(release, [play.last.id])
    assert (play.view.foreground, play.view.handout.subtitle) == ("handout", "Run.\nNow.")
    play.do(set_mode, "live")
    assert (play.view.pictures(), play.record) == (set(), "Handout: Run. Now.\n")


def test_going_live_never_covers_an_unseen_result(play):
    ann = play.add("Ann", hero=True)
    play.do(set_mode, "curtain")
    roll(play, ann)
    play.do(show_handout, MAP)
    assert play.view.pictures() == set()
    play.do(set_mode, "live")
    assert (play.view.foreground, play.view.handout.picture) == ("result", "map")


def test_a_handout_uses_aliases_and_can_be_corrected(play):
    play.add("Vess", alias="Old man")
    play.do_aliased(show_handout, Handout(text="Trust Vess"))
    assert play.view.handout.subtitle == "Trust Old man"
    play.do_aliased(correct, play.last.id, {"text": "Fear Vess"})
    assert play.view.handout.subtitle == "Fear Old man"


def test_the_curtain_keeps_the_picture_that_they_saw(play):
    play.do(set_scene, "docks")
    play.do(set_mode, "curtain")
    play.do(set_scene, "ambush")
    assert play.view.pictures() == {"docks"}


def test_portraits_go_with_results_and_the_party_but_not_with_bare_dice(play):
    ann, troll = play.add("Ann", hero=True, portrait="ann"), play.add("Troll", portrait="troll")
    assert roll(play, troll, "dice_only").portrait == ""
    assert play.view.pictures() == {"ann"}
    assert roll(play, troll, "verdict_only").portrait == "troll"
    play.hurt(ann, 1)
    assert [card.portrait for card in play.view.cards[:1]] == ["ann"]


@pytest.mark.parametrize("cover", [{"hidden": True}, {"alias": "Old man"}])
@pytest.mark.parametrize("hero", [True, False])
def test_no_portrait_of_someone_hidden_or_disguised(play, cover, hero):
    vess = play.add("Vess", hero=hero, portrait="vess", **cover)
    roll(play, vess, "gm_only")
    play.do(reveal, play.last.id)
    assert play.view.cards
    assert "vess" not in repr(play.view)


def test_an_alias_taken_while_a_result_waits_removes_its_portrait(play):
    vess = play.add("Vess", portrait="vess")
    play.do(set_mode, "frozen")
    roll(play, vess)
    play.do(set_alias, [vess], "Old man")
    play.do(set_mode, "live")
    assert play.view.cards[0].portrait == ""


@pytest.mark.parametrize(("name", "alias"), [("Spy", "Sailor"), ("Sailor", "")])
def test_portraits_do_not_tell_an_impostor_from_a_look_alike(play, name, alias):
    sailor = play.add("Sailor", portrait="sailor")
    play.add("Assassin", alias="Sailor", hidden=True)
    assert roll(play, sailor).portrait == "sailor"
    newcomer = play.add(name, alias=alias, portrait="sailor")
    assert roll(play, sailor).portrait == roll(play, newcomer).portrait == ""
