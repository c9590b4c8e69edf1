"""Fifth edition and percentile by mouse."""

import pytest
from PySide6.QtWidgets import QApplication, QLineEdit

from tableside.ui.base import campaigns
from tableside.ui.gm.line.example import example_line
from tests.e2e.test_attacks import on_the_card
from tests.e2e.test_budgets import spent as spent
from tests.systems.shipped_play import demo as demo_of


@pytest.fixture
def gm(start):
    gm = start(campaigns.demo("fifth-edition"))
    gm.click_on("Roll initiative")
    gm.select("Mara")
    return gm


def attack(gm, name, *victims):
    gm.pick(gm.window.resistances.attacks, name)
    for victim in victims:
        gm.click_row(victim)


def test_an_attack_on_a_new_victim_takes_three_clicks(gm, spent):
    spent()
    attack(gm, "Club +4", "Troll")
    gm.roll()
    assert spent() == (3, 0)
    assert "Mara attacks Troll with Club" in gm.record


def test_the_damage_waits_after_a_real_die_and_can_be_halved(gm):
    attack(gm, "Club +4", "Troll")
    gm.roll("17")
    assert (gm.left("Troll"), gm.editor.findChildren(QLineEdit, "amount")[0].text()) == (45, "1d6+2")
    gm.click_on("Halved", gm.editor)
    gm.roll("7")
    assert (gm.left("Troll"), gm.editor.choices.kind) == (42, "check")


def test_the_card_halves_or_doubles_one_amount(gm):
    entry = gm.window.resistances.entry
    for switch, left in (("Halved", 22), ("Doubled", 12), ("", 7)):
        gm.type_into(entry.amount, "5")
        if switch:
            gm.click_on(switch, entry.details)
        gm.press("Return")
        assert gm.left("Mara") == left


def test_each_click_adds_someone_to_a_save_or_takes_them_out(gm):
    gm.select("Ilka")
    attack(gm, "Fan of embers", "Troll", "Osric", "Fen witch", "Osric")
    assert gm.editor.choices.people == (gm.who("Troll").id, gm.who("Fen witch").id)
    gm.roll()
    assert gm.left("Troll") < 45 and gm.left("Fen witch") < 33 and gm.left("Osric") == 31


def test_a_hero_goes_down_makes_a_death_save_and_is_healed(gm):
    name = next(one for one in gm.order[1:] if one in ("Mara", "Osric", "Ilka", "Benno"))
    gm.damage(name, gm.left(name))
    while gm.active != name:
        gm.next_turn()
    assert gm.editor.choices.kind == "death_save" and not gm.editor.warning.text()
    gm.roll("1")
    assert gm.who(name).sheet["failures"] == 2
    gm.type_into(gm.window.resistances.entry.amount, "3")
    gm.click_on("Heal")
    assert (gm.left(name), gm.who(name).sheet["failures"], gm.conditions(name)) == (3, 0, [])


def test_the_sheet_offers_the_games_skills(gm):
    gm.click_on("Sheet")
    gm.click_on("Add to Skills", QApplication.activeWindow())
    gm.type("ath")
    field = QApplication.focusWidget()
    assert isinstance(field, QLineEdit) and field.completer().currentCompletion() == "Athletics"


def test_percentile_shows_what_to_stay_under_and_the_skills_beside_the_scores(start):
    gm = start(campaigns.demo("percentile"))
    gm.select("Mara")
    assert on_the_card(gm) == ["Club ≤40"]
    gm.click_on("Spot Hidden 60", gm.editor)
    gm.roll("70")
    gm.click_on("Spend Luck")
    assert gm.who("Mara").sheet["luck"] == 45


@pytest.mark.parametrize("game", ["any", "fifth-edition", "percentile"])
def test_the_example_in_the_empty_line_is_a_check(game):
    play = demo_of(game)
    assert play.say(example_line(play.state, None))["outcome"]
