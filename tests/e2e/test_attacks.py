"""Prepared attacks by mouse: on the card, from Check, on a sheet and in the library."""

import pytest
from PySide6.QtWidgets import QApplication, QPushButton

from tableside.table.core.messages import say
from tableside.table.line.report import play_line
from tableside.table.people.prepared_rolls import prepared_on
from tableside.table.preparation.library import Character
from tableside.ui.base import campaigns
from tableside.ui.gm.attacks.sheet_list import AttackList
from tests.e2e.test_budgets import spent as spent


def on_the_card(gm):
    return [chip.text for chip in gm.window.resistances.attacks.chips]


@pytest.mark.parametrize(
    ("game", "foe", "attack", "victim", "told"),
    [
        ("machines-and-sorcery", "Brass hound 1", "Jaws +4", "Fenn", "Brass hound 1 attacks Fenn with Jaws"),
        ("mechwarrior", "Sentry 1", "Rifle 10+", "Dov", "Sentry 1 uses Rifle on Dov"),
        ("mechwarrior", "Sentry 1", "Rifle damage 2d6", "Dov", "(Rifle damage)"),
        ("samsara", "Toll guards", "Pikes +4", "Bram", "Toll guards against Bram with Pikes"),
        ("samsara", "Toll guards", "Pikes +4", "Ilka", "Toll guards against Ilka with Pikes"),
        ("enchanted-realms", "Salt wight 1", "Parching touch", "Pell", "Pell · Resilience save (Parching"),
    ],
)
def test_an_attack_on_a_new_victim_takes_three_clicks(start, spent, game, foe, attack, victim, told):
    gm = start(campaigns.demo(game))
    gm.select(foe)
    assert gm.window.resistances.notes.text() == gm.who(foe).sheet["tactics"]
    spent()
    gm.pick(gm.window.resistances.attacks, attack)
    gm.click_row(victim)
    assert gm.editor.plan and gm.editor.odds.isVisible()
    assert [chip.text for chip in gm.window.resistances.attacks.chips if chip.on] == [attack]
    gm.roll()
    assert spent() == (3, 0)
    assert told in say(gm.latest().result.title)
    assert gm.who(foe).sheet["tactics"] not in gm.all_the_players_get()


def test_what_is_set_up_in_check_goes_on_the_card_of_every_look_alike(demo):
    demo.select("Brass hound 1")
    demo.tab("attack")
    demo.set("modifier", 3)
    demo.click(demo.window.check.saved)
    demo.enter("on the sheet")
    demo.enter("Tail")
    demo.press("Escape")
    demo.select("Brass hound 2")
    assert on_the_card(demo) == ["Jaws +4", "Pounce +4", "Tail +7"]


def test_a_sheet_adds_changes_and_deletes_them(demo):
    demo.select("Orla")
    demo.command("sheet")
    attacks = QApplication.activeWindow().attacks
    demo.click(attacks.rows[1].button)
    demo.fill(name="Boot", modifier=2)
    demo.press("Return")
    demo.click(attacks.add_button)
    demo.enter("Damage")
    demo.fill(name="Oil flask")
    demo.press("Return")
    assert "Type a number" in demo.form.error
    demo.fill(amount="1d4")
    demo.press("Return")
    demo.click(attacks.rows[0].delete_button)
    assert on_the_card(demo) == ["Boot +11", "Oil flask 1d4"]


@pytest.mark.parametrize("game", ["machines-and-sorcery", "mechwarrior", "samsara", "enchanted-realms"])
def test_the_library_takes_a_new_one_of_the_usual_kind(start, game):
    gm = start(campaigns.create("Evening", game))
    gm.command("library")
    attacks = QApplication.activeWindow().findChild(AttackList)
    gm.click(attacks.add_button)
    gm.press("Return")
    gm.enter("Last stand")
    [changed] = gm.state.all(Character)
    assert prepared_on(changed.sheet)[-1].name == "Last stand"


def test_many_attacks_with_conditions_and_tactics_are_not_cut_short(demo):
    demo.select("Orla")
    card = demo.window.resistances
    size = card.size()
    tactics = "Keeps to the stairs, and never lets anyone get behind her."
    lines = [f'prepare attack orla as "Flourish number {at}" dex' for at in range(6)]
    for line in (
        *lines,
        "orla is soaked for 3 rounds",
        "orla is dazzled",
        f"prepare tactics orla: {tactics}",
    ):
        play_line(demo.window.desk.table, line, ())
    demo.settle()
    assert (card.width(), card.tactics.text()) == (size.width(), tactics)
    assert card.tactics.height() >= card.tactics.heightForWidth(card.tactics.width())
    assert card.conditions.more_rect().isEmpty()
    assert card.visibleRegion().boundingRect().size() == card.size()
    assert QPushButton.text(demo.find("+ Condition", card)) == "+ Condition"
    assert card.attacks.button("Rapier").text() == "Rapier +14" and card.conditions.isVisible()
    demo.pick(card.attacks, "Flourish number 5 +9")
    assert demo.editor.choices.prepared_as.name == "Flourish number 5"
