"""Rewards, belongings and progress clocks, by mouse."""

import pytest
from PySide6.QtWidgets import QApplication

from tableside import systems
from tableside.table.core.combatants import party
from tableside.table.core.player_view import Dial
from tableside.table.people.sheets import counts
from tableside.table.stage.rewards import belongings
from tableside.ui.base import campaigns
from tableside.ui.gm.rewards.buttons import RewardButtons
from tableside.ui.gm.rewards.progress_list import ProgressList


@pytest.mark.parametrize("game", systems.GAME_IDS)
def test_the_card_gives_coins_to_the_whole_party(start, game):
    gm = start(campaigns.demo(game))
    before = [counts(gm.state, one).get("Coins", 0) for one in party(gm.state)]
    gm.select(party(gm.state)[0].label)
    gm.click_on("Give…")
    gm.click_on("The whole party", gm.form)
    gm.click(gm.form.offers.button("Coins"))
    gm.enter("2500")
    assert [counts(gm.state, one)["Coins"] - 2500 for one in party(gm.state)] == before
    assert gm.view.stories[0].beat == "reward" and "2500 Coins each for" in gm.log_lines()[0]
    gm.command("sheet")
    assert gm.form.rows["counters"].editor.problem() == ""
    gm.press("Escape")


def test_an_item_is_given_in_secret_handed_on_and_taken_away(demo):
    buttons = demo.window.findChild(RewardButtons)
    assert not buttons.belongings.isVisible()
    demo.click(buttons.give)
    demo.fill(amount="lots", item="<b>a key</b>", secret=True)
    demo.press("Return")
    assert demo.form.error.startswith("Amount: Type a whole number")
    demo.fill(amount=1)
    demo.press("Return")
    demo.click(buttons.belongings)
    demo.click_on("Hand “<b>a key</b>” to someone", demo.form)
    demo.enter("Quill")
    assert [belongings(demo.who(name)) for name in ("Orla", "Quill")] == [[], ["<b>a key</b>"]]
    demo.click_on("Give an item…", demo.form)
    demo.enter("a lamp")
    assert belongings(demo.who("Orla")) == ["a lamp"]
    demo.select("Quill")
    demo.click(buttons.belongings)
    demo.click_on("Take “<b>a key</b>” away", demo.form)
    demo.click_on("Done", demo.form)
    assert belongings(demo.who("Quill")) == [] and "a key" not in demo.all_the_players_get()
    demo.select("Brass hound 1")
    assert not buttons.give.isVisible()


def test_a_clock_is_added_filled_shown_renamed_and_removed(demo):
    assert not demo.window.findChild(ProgressList).isVisible()
    demo.command("add_progress_clock")
    demo.fill(name="The bell tolls", secret=True)
    demo.pick_in_form("segments", "4")
    demo.press("Return")
    demo.restart()
    clocks = demo.window.findChild(ProgressList)
    (row,) = clocks.rows
    for button in (row.more, row.more, row.more, row.less):
        demo.click(button)
    assert row.standing.text() == "2 of 4" and "tolls" not in demo.all_the_players_get()
    demo.click(row.eye)
    demo.click(row.menu)
    demo.enter("Rename")
    demo.enter("Midnight")
    assert demo.view.clocks == (Dial("Midnight", 2, 4),) and not row.eye.isChecked()
    demo.click(row.menu)
    demo.enter("Remove")
    assert demo.view.clocks == () and not clocks.isVisible() and not QApplication.activePopupWidget()
