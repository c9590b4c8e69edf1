"""What a game declares of its resistances, initiative and conditions, by mouse."""

import pytest

from tableside import systems
from tableside.ui.base import campaigns
from tableside.ui.gm.people.person_line import PersonLine
from tests.table.small_games import GRIT, HP, MORE, NAMED, STRESS, small_game


@pytest.fixture
def playing(start, monkeypatch):
    def begin(**declared):
        monkeypatch.setattr(systems, "_REGISTRY", dict(systems._REGISTRY))
        systems.register("small", lambda: small_game(**declared))
        return start(campaigns.demo("small"))

    return begin


def test_one_form_takes_every_number_and_begins_the_fight(playing):
    gm = playing(initiative_way="typed")
    gm.click_on("Start fight")
    gm.click_on("Type initiative…")
    gm.fill(**{gm.who(name).id: typed for name, typed in (("Troll", "4"), ("Mara", "9"), ("Pike", "15"))})
    gm.press("Return")
    assert (gm.order, gm.active) == (["Pike", "Mara", "Troll"], "Pike")


def test_check_offers_a_newcomer_the_roll(playing):
    gm = playing(initiative_way="once", initiative_dice="d20")
    gm.click_on("Start fight")
    gm.click_on("Roll initiative")
    gm.add_foes("Bat")
    gm.click_on("Roll missing initiative")
    assert (gm.editor.choices.kind, gm.editor.choices.people) == ("initiative", (gm.who("Bat").id,))


def test_a_click_gives_the_turn_where_there_is_no_initiative(playing):
    gm = playing(initiative_way="none")
    gm.click_row("Troll", "score")
    rows = gm.window.initiative.list
    assert (gm.active, {rows.row(id).score for id in rows.ids}) == ("Troll", {""})


def test_the_form_offers_the_games_conditions_with_their_tips(playing):
    gm = playing(named_conditions=NAMED)
    gm.click_on("+ Condition")
    assert "What being restrained does" in gm.find("restrained", gm.form).toolTip()
    gm.click_on("restrained", gm.form)
    gm.click_on("Add", gm.form)
    assert "restrained" in gm.conditions("Troll")[0]


def test_six_resistances_all_show_and_can_be_chosen(playing):
    gm = playing(tracks=(HP, STRESS, GRIT, *MORE))
    gm.select("Mara")
    bars = gm.window.findChild(PersonLine).bars
    assert all(bar.visibleRegion().boundingRect() == bar.rect() for bar in bars)
    gm.click(bars[5])
    gm.damage("Mara", 2)
    assert gm.left("Mara", 5) == 1
