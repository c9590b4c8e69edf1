"""Initiative, the card in Resistances, and adding heroes and foes, by mouse."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible, QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tableside.table.core.combatants import Combatant, marks, party
from tableside.ui.base import campaigns
from tests.games import WITH_TWO_FILES

AMOUNT = "Amount of damage or healing"


def selected(gm):
    return [gm.state.get(Combatant, id).label for id in gm.window.desk.selection]


def read_out(gm):
    """Returns the rows of Initiative as a screen reader gets them."""
    rows = QAccessible.queryAccessibleInterface(gm.window.initiative.list)
    return [rows.child(at) for at in range(rows.childCount())]


@pytest.mark.parametrize("game", WITH_TWO_FILES)
def test_an_empty_table_offers_a_sample_party_in_one_step_of_undo(start, game):
    gm = start(campaigns.create("Evening", game))
    gm.click_on("Add a sample party", gm.window.initiative)
    assert len(party(gm.state)) == len(gm.order) >= 3
    gm.press("Ctrl+Z")
    assert gm.order == []
    for offer in ("Add heroes", "Add foes", "Import"):
        assert gm.find(offer, gm.window.initiative).isEnabled()


def test_a_hero_needs_only_a_name_and_is_then_selected(gm):
    gm.click_on("Add heroes", gm.window.initiative)
    gm.enter("Miri")
    assert selected(gm) == ["Miri"]
    gm.enter("Tam")
    gm.press("Return")
    assert (gm.order, selected(gm)) == (["Miri", "Tam"], ["Tam"])
    assert (QApplication.activePopupWidget(), QApplication.activeWindow()) == (None, gm.window)


def test_a_click_on_add_closes_the_form_and_a_click_outside_reaches_its_button(gm):
    gm.click_on("Add heroes", gm.window.initiative)
    gm.type("Miri")
    gm.click_on("Add")
    assert (gm.order, QApplication.activePopupWidget()) == (["Miri"], None)
    gm.click_on("+ Hero")
    gm.type("Ta")
    button = gm.find("Start fight", gm.window)
    outside = gm.form.mapFromGlobal(button.mapToGlobal(button.rect().center()))
    QTest.mousePress(gm.form, Qt.LeftButton, pos=outside)
    gm.settle()
    assert gm.find("End fight") and gm.window.may_close()


def test_a_figure_of_the_library_only_fills_the_form_in(gm):
    gm.click_on("Add foes", gm.window.initiative)
    gm.click_on("Dock thug")
    assert (gm.order, gm.form.editor("name").text()) == ([], "Dock thug")
    gm.fill(hidden=True)
    gm.click_on("Add")
    gm.click_on("+ Foes")
    gm.type("2 moths hidden")
    gm.click_on("Soot moth")
    gm.click_on("Add")
    hidden = {name: gm.who(name).hidden for name in gm.order}
    assert hidden == {"Dock thug": True, "Soot moth 1": True, "Soot moth 2": True}


def test_an_amount_does_not_outlast_the_turn_or_the_scene(demo):
    amount = demo.window.resistances.entry.amount
    demo.type_into(amount, "4")
    demo.click_row("Quill", "mark")
    assert amount.text() == "4"
    demo.click(demo.window.initiative.next)
    assert (amount.text(), "4" in demo.window.status.message.text()) == ("", True)
    demo.type_into(amount, "5")
    demo.command("scene")
    demo.enter("Cellar")
    assert amount.text() == ""


def test_on_guard_is_for_everyone_selected(demo):
    demo.click_on("On guard", demo.window.resistances)
    demo.select("Quill")
    demo.click_row("Orla", "mark")
    button = demo.find("On guard", demo.window.resistances)
    assert not button.isChecked()
    demo.click(button)
    assert button.isChecked() and all(marks(demo.state, demo.who(name).id) for name in ("Orla", "Quill"))


def test_a_condition_that_has_ended_is_offered_again(demo):
    demo.click_on("+ Condition")
    demo.fill(name="soaked", lasts="1 min")
    demo.click_on("Add")
    demo.line("clock 10 min")
    assert demo.conditions("Orla") == []
    demo.click_on("+ Condition")
    demo.click_on("soaked")
    demo.click_on("Add")
    assert demo.conditions("Orla") == ["soaked"]


def test_a_roll_brings_a_closed_check_back(demo):
    demo.command("dock_check")
    assert not demo.window.check.isVisible()
    demo.line("orla dex")
    assert demo.window.check.isVisible()


def test_66_the_gm_sees_the_singular_and_can_change_it(gm):
    gm.add_foes("3 bandits")
    gm.add_foes("Bat x3")
    gm.add_foes("1d1+1 Wolves")
    gm.click_on("+ Foes")
    gm.type("2 cacti")
    assert gm.form.editor("each").text() == "Cacti"
    gm.fill(each="Cactus")
    gm.press("Return")
    counts = {"Bandit": 3, "Bat": 3, "Wolf": 2, "Cactus": 2}
    assert gm.order == [f"{name} {n + 1}" for name, count in counts.items() for n in range(count)]


@pytest.mark.parametrize("typed", ["Assassin hiden", "hidden assassin"])
def test_a_slip_never_adds_in_public_someone_meant_to_be_hidden(gm, typed):
    gm.add_foes(typed)
    assert (gm.order, bool(gm.form.error)) == ([], True)


def test_the_next_turn_takes_one_click_or_space_and_says_whose_it_is(demo):
    button = demo.window.initiative.next
    for go_on in (lambda: demo.click(button), lambda: demo.press("Space")):
        promised = button.text()
        go_on()
        assert promised == f"Next turn: {demo.active} ›"


def test_starting_a_fight_shows(gm):
    gm.click_on("Add a sample party", gm.window.initiative)
    gm.press("Space", "Space")
    before = gm.active, gm.view
    gm.click_on("Start fight")
    assert (gm.active, gm.view) == before
    assert gm.find("The players see no order and no rounds.")
    gm.click_on("End fight")
    gm.command("open_combat")
    gm.click_on("Start fight")
    assert (gm.active, gm.view.order[0].active) == (gm.order[0], True)


@pytest.mark.parametrize("by", ["card", "line"])
def test_63_a_called_4_deals_4(gm, by):
    gm.add_foes("Troll")
    if by == "line":
        gm.line("damage troll 1d4+2 4")
    else:
        gm.click_on(AMOUNT)
        gm.type("1d4+2")
        gm.click_on("Real dice for the amount")
        gm.enter("4")
    assert gm.left("Troll") == 11


def test_a_roller_s_real_dice_are_asked_for(gm):
    for line in ("add hero Ann", "sheet ann rolls real dice", "add Troll", "fight", "next"):
        gm.line(line)
    gm.damage("Troll", "1d6")
    assert (gm.left("Troll"), gm.window.resistances.entry.faces.hasFocus()) == (15, True)
    gm.enter("5")
    assert gm.left("Troll") == 10


def test_67_coins_experience_and_damage_go_to_all_four_that_are_ticked(demo):
    heroes = party(demo.state)
    before = [demo.left(one.label) for one in heroes]
    demo.select(heroes[0].label)
    for hero in heroes[1:]:
        demo.click_row(hero.label, "mark")
    assert [line.name.text() for line in demo.window.resistances.lines] == [one.label for one in heroes]
    for counter in ("Coins", "Experience"):
        demo.click_on(counter)
        demo.enter("+25")
    after = party(demo.state)
    assert [one.counters["Coins"] for one in after] == [one.counters["Coins"] + 25 for one in heroes]
    assert [one.sheet["experience"] for one in after] == [25] * 4
    demo.click_on(AMOUNT)
    demo.enter("1")
    assert [demo.left(one.label) + 1 for one in heroes] == before


def test_the_eye_keeps_damage_secret_once_and_a_click_ends_a_condition(demo):
    card, before = demo.window.resistances, demo.view
    demo.select("Fenn")
    demo.click_on("Secretly", card)
    demo.damage("Fenn", 1)
    assert (demo.view, card.entry.secretly.isChecked()) == (before, False)
    assert "the players see" in demo.find("Physical", card).accessibleDescription()
    demo.click_on("tipsy, 40 min", card)
    demo.enter("End")
    assert demo.conditions("Fenn") == []


def test_a_click_goes_to_whoever_is_choosing_and_does_not_select(demo):
    desk, chosen, before = demo.window.desk, [], selected(demo)
    desk.choose_people("Click the victim", lambda id: chosen.append(id) or True)
    assert demo.find("Click the victim", demo.window.initiative)
    demo.click_row("Hadrik")
    assert (chosen, selected(demo)) == ([demo.who("Hadrik").id], before)


def test_a_screen_reader_gets_the_rows_and_the_selection(demo):
    demo.select("Fenn")
    demo.click_row("Lookout", "mark")
    chosen = [row for row in read_out(demo) if row.state().selected]
    assert [row.text(QAccessible.Text.Name) for row in chosen] == ["Lookout · hidden", "Fenn · tipsy, 40 min"]
    assert "Physical 19 / 19" in chosen[1].text(QAccessible.Text.Description)
    assert {row.role() for row in read_out(demo)} == {QAccessible.Role.ListItem}
    rows = demo.window.initiative.list
    rows.setCurrentIndex(rows.model().index(demo.order.index("Hadrik")))
    assert selected(demo) == ["Hadrik"]


@pytest.mark.parametrize("game", WITH_TWO_FILES)
def test_a_row_s_menu_has_at_most_ten_items(start, game):
    gm = start(campaigns.demo(game))
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(90, 9), QPoint(90, 99))
    QApplication.sendEvent(gm.window.initiative.list.viewport(), event)
    assert 5 < sum(not action.isSeparator() for action in QApplication.activePopupWidget().actions()) <= 10
