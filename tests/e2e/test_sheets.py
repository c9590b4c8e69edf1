"""The sheet and House rules of each game, by clicks."""

import pytest
from PySide6.QtWidgets import QApplication

from tableside import systems
from tableside.table.core.combatants import Combatant
from tableside.table.core.house_rules import house_rules
from tableside.table.people.sheets import sheet_values
from tableside.ui.base import campaigns
from tableside.ui.gm.pages import open_sheet
from tableside.ui.widgets.label import Label
from tests.e2e.sweep import faults_on_show

AMOUNTS = {
    "machines-and-sorcery": "experience",
    "mechwarrior": "skill_points",
    "samsara": "points",
    "enchanted-realms": "body",
}


def open_a_hero(gm):
    id = next(one.id for one in gm.state.all(Combatant) if one.hero)
    open_sheet(gm.window.desk, id)
    gm.settle()
    return lambda: sheet_values(gm.state, gm.state.get(Combatant, id))


@pytest.mark.parametrize("game", systems.GAME_IDS)
def test_67_a_plus_adds_to_an_amount(start, game):
    gm, key = start(campaigns.demo(game)), AMOUNTS[game]
    values = open_a_hero(gm)
    gm.fill(**{key: 50}, counters="Coins 50")
    gm.fill(**{key: "+25"})
    gm.click_on("Coins: Value")
    gm.type("+25")
    assert faults_on_show(gm) == set()
    gm.click_on("Done")
    assert (values()[key], values()["counters"]) == (75, {"Coins": 75})


def test_a_sign_is_the_value_of_an_attribute_and_the_derived_numbers_follow(demo):
    values = open_a_hero(demo)
    demo.fill(attributes=("-1", "+2"))
    assert list(values()["attributes"].values())[:2] == [-1, 2]
    assert demo.form.derived_labels[0].text() == f"Initiative {2 + values()['attributes']['intuition']}"


def test_a_specialisation_is_a_row_under_its_skill(start):
    gm = start(campaigns.demo("mechwarrior"))
    values = open_a_hero(gm)
    gm.click_on("Small Arms: Specialisation")
    gm.type("Rifles")
    gm.press("Return")
    gm.type("2")
    gm.click_on("Remove Pistols")
    gm.click_on("Done")
    assert values()["skills"][0]["specialisations"] == {"Rifles": 2}


def test_house_rules_have_one_note_for_what_is_not_the_book_s(start):
    gm = start(campaigns.demo("samsara"))
    gm.command("house_rules")
    page, rows = QApplication.activeWindow(), gm.form.rows
    assert [one.text() for one in page.findChildren(Label) if "book" in one.text()] == [page.note.text()]
    gm.pick_in_form("narration", "checks")
    gm.click_on("Show only those")
    shown = [key for key, row in rows.items() if row.isVisible()]
    assert shown == [key for key, row in rows.items() if "does not settle" in row.toolTip()]
    assert f"{len(shown)} of these" in page.note.text() and house_rules(gm.state)["narration"] == "checks"
