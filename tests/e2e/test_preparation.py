"""The library, encounters, character files and scene notes, by clicks."""

from itertools import cycle
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QAccessible, QDropEvent
from PySide6.QtWidgets import QApplication

from tableside import systems
from tableside.table.core.timeline import Scene
from tableside.table.preparation.encounters import Encounter, Part
from tableside.table.preparation.library import Character
from tableside.ui.base import campaigns
from tests.e2e.sweep import faults_on_show
from tests.e2e.test_awkward_text import TEXTS, fill_the_form
from tests.e2e.test_lost_work import choose_path

SAMPLE = Path(__file__).parents[1] / "exchange" / "characters" / "version-1.tableside-character"


def preparation(gm):
    return gm.window.preparation.window


def drop(gm, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    target = preparation(gm) or gm.window
    target.dropEvent(QDropEvent(QPointF(), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier))
    gm.settle()


def pick(gm, text):
    """Clicks the first row of the open list that has this text."""
    picker = QApplication.activePopupWidget()
    gm.click(
        picker.rows.viewport(), picker.row_rect(next(one.id for one in picker.shown if one.text == text))
    )


def browse_to(gm, name):
    rows = preparation(gm).page.list
    gm.click(rows.viewport(), rows.rect_of(next(id for id in rows.ids if rows.row(id).name == name)))


def type_into(gm, name, text):
    gm.click_on(name)
    gm.type(text)


def test_an_ambush_is_prepared_started_and_undone(gm):
    gm.line("add hero Ann")
    gm.line("add Rat")
    gm.click_on("Prepare")
    gm.click_on("New encounter")
    gm.fill(name="Betrayal", notes="Vess sold them", title="The quay", fight=True)
    gm.click_on("+ Add to the cast")
    gm.click(gm.form.how_many.count)
    gm.type("4")
    pick(gm, "4 × Dock thug")
    type_into(gm, "Dock thug: Known to the players as", "Porter")
    gm.click_on("Dock thug: Share a turn")
    gm.click_on("+ Add to the cast")
    gm.click_on("Hidden")
    pick(gm, "Rooftop archer")
    (encounter,) = gm.state.all(Encounter)
    assert encounter.cast == (
        Part(character="stock:dock_thug", count=4, alias="Porter", together=True),
        Part(character="stock:rooftop_archer", hidden=True),
    )
    gm.click_on("Start this encounter")
    assert preparation(gm) is None
    assert (len(gm.order), gm.view.title, gm.who("Rooftop archer").hidden) == (6, "The quay", True)
    assert (gm.window.notes.isVisible(), gm.window.notes.area.text()) == (True, "Vess sold them")
    gm.take_the_keyboard()
    gm.press("Space", "Space", "Space")
    assert gm.active
    assert [word for word in ("Betrayal", "Vess", "archer", "thug") if word in gm.all_the_players_get()] == []
    gm.press(*["Ctrl+Z"] * 4)
    assert (gm.order, gm.view.title, gm.window.notes.area.text()) == (["Ann", "Rat"], "", "")


def test_a_title_that_names_someone_hidden_is_warned_of(demo):
    demo.click_on("Prepare")
    demo.fill(title="Under the rooftop archer")
    demo.press("Tab")
    assert "Rooftop archer, who is hidden" in demo.form.error("title")
    demo.click_on("Done")
    demo.line("Ambush at the quay")
    assert "Rooftop archer" in demo.form.warning.text() and demo.view.title == "The stopped clock tower"
    demo.click(demo.form.keep)
    assert demo.view.title == "Under the rooftop archer"


def test_a_wrong_count_is_named_and_a_line_can_be_removed(demo):
    demo.click_on("Prepare")
    cast = preparation(demo).page.cast
    cast.lines[1].cells["count"].focus()
    demo.type("0")
    demo.press("Escape")
    assert "from 1 to 100" in cast.lines[1].cells["count"].widget.error
    demo.click_on("Remove Dock thug")
    assert preparation(demo).done_button.text() == "Done"
    assert [(part.count, part.hidden) for part in demo.state.all(Encounter)[0].cast] == [
        (1, False),
        (1, True),
    ]
    demo.press("Ctrl+Z")
    assert [line.name.text() for line in cast.lines] == ["Smuggler captain", "Dock thug", "Rooftop archer"]


def test_a_cast_member_s_sheet_is_one_click_away_and_leads_back(demo):
    demo.click_on("Prepare")
    demo.click_on("Sheet of Rooftop archer")
    heard = QAccessible.queryAccessibleInterface(preparation(demo).page.list)
    rows = [heard.child(place) for place in range(heard.childCount())]
    assert [one.text(QAccessible.Name).split(" · ")[0] for one in rows if one.state().selected] == [
        "Rooftop archer"
    ]
    demo.fill(physical=31)
    demo.click_on("Back to “Ambush at the quay”")
    demo.click_on("Start this encounter")
    assert demo.left("Rooftop archer") == 31


def test_several_hidden_copies_are_added_from_the_library_page(gm):
    gm.command("library")
    browse_to(gm, "Soot moth")
    gm.click(preparation(gm).page.how_many.count)
    gm.type("2")
    gm.click_on("Hidden")
    gm.click_on("Add to the table")
    assert gm.order == ["Soot moth 1", "Soot moth 2"] and "moth" not in gm.all_the_players_get()


def test_foes_come_from_the_library(gm):
    gm.choose("Ctrl+L", "2 soot moths")
    gm.add_foes("2 dock thugs", physical=7)
    gm.command("add_foes")
    gm.type("porter")
    gm.press("Down", "Return")
    gm.add_foes("Archer")
    assert [gm.left(name) for name in ("Soot moth 2", "Dock thug 2", "Boiler porter", "Archer")] == [
        4,
        7,
        34,
        15,
    ]
    assert gm.who("Dock thug 1").sheet["skills"]["Brawling"] == 3
    gm.choose("Ctrl+L", "500 moths")
    assert QApplication.activePopupWidget().shown[0].detail == "Add from 1 to 100 at a time."


def test_the_library_is_edited_and_the_cover_keeps_what_is_typed(gm):
    gm.add_foes("Troll", physical=40)
    gm.command("keep_in_library")
    gm.command("library")
    browse_to(gm, "Soot moth")
    gm.fill(physical=9)
    browse_to(gm, "Troll")
    gm.fill(alias="Boulder")
    gm.press("F8")
    assert preparation(gm) is None
    gm.restart()
    gm.click(gm.window.cover.lift_button)
    gm.choose("Ctrl+L", "trolls")
    gm.choose("Ctrl+L", "moth")
    assert (gm.who("Troll 2").alias, gm.left("Troll 2"), gm.left("Soot moth")) == ("Boulder", 40, 9)
    gm.press("Shift+F4")
    gm.type("moth")
    gm.click_on("Restore the original")
    assert gm.form.values()["physical"] == "4"


def test_a_hero_travels_as_a_file_with_the_portrait(gm, tmp_path):
    drop(gm, SAMPLE)
    assert gm.app.campaign.image(gm.who("Björk").sheet["portrait"]).startswith(b"\x89PNG")
    gm.line("damage Björk 2")
    gm.command("save_character")
    choose_path(gm, tmp_path / "hero")
    gm.command("open_character")
    choose_path(gm, tmp_path / "hero.tableside-character")
    pick(gm, "Replace the sheet")
    assert (gm.order, gm.left("Björk"), gm.who("Björk").real_dice) == (["Björk"], 16, True)
    assert b'"portrait": "iVBOR' in (tmp_path / "hero.tableside-character").read_bytes()


def test_a_dropped_foe_joins_the_library_and_another_game_s_is_refused(gm, tmp_path):
    text, path = SAMPLE.read_text("utf-8"), tmp_path / SAMPLE.name
    gm.press("Shift+F4")
    path.write_text(text.replace("machines-and-sorcery", "samsara"), "utf-8")
    drop(gm, path)
    assert "is a character for SAMSARA" in preparation(gm).news.text()
    path.write_text(text.replace('"hero": true', '"hero": false'), "utf-8")
    drop(gm, path)
    assert ([one.name for one in gm.state.all(Character)], gm.order) == (["Björk"], [])
    assert preparation(gm).form.values()["name"] == "Björk"


def test_the_plot_never_covers_the_log(demo):
    docks = demo.window.docks.by_id
    demo.command("dock_plot")
    assert not docks["plot"].visibleRegion().isEmpty()
    assert docks["log"].visibleRegion().boundingRect().height() > 120


def test_notes_outlast_the_cover_quitting_and_the_scene(gm):
    gm.add_foes("2 Rat")
    selection = gm.window.desk.selection
    gm.press("Ctrl+J")
    gm.type("one")
    gm.press("Up", "F8")
    assert (gm.state.one(Scene).notes, gm.window.desk.selection) == ("one", selection)
    gm.press("F8", "End")
    gm.type(" two")
    gm.restart()
    gm.press("Ctrl+J")
    gm.type(" three")
    gm.line("scene: Road")
    assert gm.window.notes.area.text() == ""
    gm.press("F3")
    assert not gm.window.notes.isVisible()
    assert any("one two three" in line for line in gm.log_lines())


@pytest.mark.parametrize("game", systems.GAME_IDS)
def test_each_demo_s_encounter_starts_and_awkward_text_fits(start, game):
    gm, texts = start(campaigns.demo(game)), cycle(TEXTS)
    title = gm.state.all(Encounter)[0].title
    gm.press("Ctrl+E", "Return")
    assert gm.view.title == title
    for keys in (("F4",), ("Ctrl+2", "Ctrl+D")):
        gm.press(*keys)
        fill_the_form(gm, texts)
        gm.press("Ctrl+F")
        assert faults_on_show(gm) == set()
