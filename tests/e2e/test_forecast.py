"""The forecast in the GM's window and in Preparation, by clicks."""

import multiprocessing

from PySide6.QtWidgets import QApplication, QLabel

from tableside.forecast.forecasting import forecast
from tableside.forecast.question import about_the_table
from tableside.ui.base import campaigns
from tests.e2e.sweep import faults_on_show

OPENER = "Forecast: who would win?"


def words_in(widget):
    return [label.text() for label in widget.findChildren(QLabel) if label.isVisible()]


def test_the_forecast_follows_the_fight_and_changes_nothing(demo):
    records, seen = demo.state.records(), demo.all_the_players_get()
    demo.click_on(OPENER)
    view = demo.window.forecast.view
    assert (view.answer, view.message.text()) == (None, "Playing the fight through…")
    first = demo.wait_for_forecast()
    assert first == forecast(about_the_table(demo.state, demo.window.desk.table.ledger))
    assert {first.party_wins.text, first.length, "Quill", first.heroes[1].text} <= {*words_in(view)}
    assert list(view.plot.bars.wins.opts["height"][:5]) == list(first.won[:5])
    assert (demo.state.records(), demo.all_the_players_get()) == (records, seen)
    assert faults_on_show(demo) == set()

    demo.click_on("Assumptions")
    assumed = " ".join(words_in(QApplication.activePopupWidget()))
    assert all(words in assumed for words in ("Only the foes gang up", "“Normally” (1d4+2)", "Orla: Rapier"))
    demo.press("Escape")

    demo.line("add 2 dock thug")
    demo.line("add 2 dock thug")
    assert view.answer is first
    assert demo.wait_for_forecast().party_wins.high < first.party_wins.low
    assert view.change.text() == f"before: {first.party_wins.text}"

    demo.click_on("Close the forecast")
    assert demo.find(OPENER).isVisible()
    assert multiprocessing.active_children() == []


def test_a_further_thug_shows_as_it_is_typed(demo):
    demo.click_on("Prepare")
    page = demo.window.preparation.window.page
    with_four = demo.wait_for_forecast(page.forecast)
    demo.click_on("Dock thug: How many")
    demo.press("Ctrl+A")
    demo.type("5")
    assert demo.wait_for_forecast(page.forecast).party_wins.high < with_four.party_wins.high - 0.1
    assert faults_on_show(demo) == set()
    demo.click_on("Done")
    assert multiprocessing.active_children() == []


def test_a_worker_that_dies_is_told_of_and_replaced(demo):
    demo.click_on(OPENER)
    view = demo.window.forecast.view
    demo.wait_for_forecast()
    (worker,) = multiprocessing.active_children()
    worker.kill()
    demo.press("Space")
    assert demo.wait_for_forecast() is None
    assert "could not be worked out" in view.message.text()
    demo.press("Space")
    assert demo.wait_for_forecast().heroes


def test_a_game_with_no_attack_says_so(start):
    gm = start(campaigns.demo("samsara"))
    assert not gm.window.forecast.opener.isVisible()
    gm.command("dock_forecast")
    assert words_in(gm.window.forecast) == [
        "SAMSARA has no attack that Tableside can play by itself, so it has no forecast."
    ]


def test_an_empty_table_says_what_is_missing(gm):
    gm.command("dock_forecast")
    assert words_in(gm.window.forecast)[0].startswith("Add the heroes")
    gm.line("add hero Ann")
    assert words_in(gm.window.forecast)[0].startswith("Add foes")
    gm.line("add Rat")
    assert gm.wait_for_forecast().attacks == {"Ann": "a plain attack", "Rat": "a plain attack"}
