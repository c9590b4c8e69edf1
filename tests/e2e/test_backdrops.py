"""Choosing a scene's backdrop: as it starts, in an encounter, and while it runs."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDragLeaveEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from tableside import systems
from tableside.table.core.timeline import Turn
from tableside.ui.base import campaigns

# The oldest PySide that we support has no other way to make that event.
pytestmark = pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")


@pytest.fixture
def file(tmp_path):
    image = QImage(320, 180, QImage.Format.Format_RGB32)
    image.fill(QColor("red"))
    image.save(str(path := tmp_path / "lair.png"))
    return path


def drag(gm, path, widget, kind):
    """Sends the event to the window, as the desktop does, which finds the widget under the pointer."""
    data, point = QMimeData(), widget.mapTo(gm.window, widget.rect().center())
    data.setUrls([QUrl.fromLocalFile(path)])
    place = QPointF(point) if kind is QDropEvent else point
    QApplication.sendEvent(
        gm.window.windowHandle(), kind(place, Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier)
    )
    gm.settle()


def drop(gm, path, widget):
    for kind in (QDragEnterEvent, QDropEvent):
        drag(gm, path, widget, kind)


def choose_file(gm, path):
    (dialog,) = (one for one in gm.window.findChildren(QFileDialog) if one.isVisible())
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    gm.settle()


def has_own_picture(gm):
    return bool(gm.window.desk.table.ledger.image(gm.view.picture))


@pytest.mark.parametrize("game", systems.GAME_IDS)
def test_two_clicks_change_the_backdrop_of_the_running_scene(start, game):
    gm = start(campaigns.demo(game))
    before, turn = gm.view, gm.state.one(Turn)
    gm.click(gm.window.players.preview)
    assert gm.form.tiles.tiles[before.picture].isChecked()
    gm.click_on("Ruin")
    assert (gm.view.picture, gm.view.title, gm.state.one(Turn)) == ("backdrop:ruin", before.title, turn)
    gm.press("Ctrl+Z")
    assert gm.view == before


def test_the_running_scene_takes_a_file_or_no_backdrop(demo, file):
    demo.line("backdrop")
    demo.click_on("Your picture…")
    choose_file(demo, file)
    assert has_own_picture(demo)
    demo.take_the_keyboard()
    demo.command("backdrop")
    assert demo.form.tiles.own.isChecked()
    demo.click_on("No backdrop")
    assert demo.view.picture == ""


def test_a_new_scene_starts_with_the_backdrop_that_is_clicked(demo):
    demo.command("scene")
    demo.type("The glade")
    demo.click_on("Forest")
    demo.press("Return")
    assert (demo.view.title, demo.view.picture) == ("The glade", "backdrop:forest")


def test_a_new_scene_keeps_its_title_while_a_file_is_chosen(demo, file):
    demo.command("scene")
    demo.type("The lair")
    demo.click_on("Your picture…")
    choose_file(demo, file)
    demo.click_on("Start")
    assert demo.view.title == "The lair" and has_own_picture(demo)


def test_the_new_scene_does_not_come_back_over_the_cover(demo):
    demo.command("scene")
    demo.type("The lair")
    demo.click_on("Your picture…")
    demo.window.cover.show()
    demo.settle()
    assert not QApplication.activePopupWidget()


def test_an_encounter_keeps_its_backdrop_to_itself_until_it_starts(demo):
    before = demo.view
    demo.command("preparation")
    demo.click_on("Hall")
    assert demo.view == before
    demo.click_on("Start this encounter")
    demo.take_the_keyboard()
    demo.restart()
    assert demo.view.picture == "backdrop:hall"


def test_a_picture_dropped_on_the_preview_becomes_the_backdrop(demo, file):
    preview = demo.window.players.preview
    plain = preview.grab().toImage()
    drag(demo, file, preview, QDragEnterEvent)
    assert preview.grab().toImage() != plain
    QApplication.sendEvent(demo.window.windowHandle(), QDragLeaveEvent())
    assert preview.grab().toImage() == plain
    drop(demo, file, preview)
    assert has_own_picture(demo) and not QApplication.activePopupWidget()
    demo.command("clear_pictures")
    assert has_own_picture(demo)


def test_a_picture_dropped_elsewhere_is_a_handout(demo, file):
    drop(demo, file, demo.window.initiative)
    assert demo.view.picture == "backdrop:town" and demo.form.preview.isVisible()


@pytest.mark.parametrize("name", ["map.png", "map.pdf"])
def test_a_file_that_is_no_picture_is_refused_by_name(demo, tmp_path, name):
    told, before = [], demo.view
    demo.window.desk.told.connect(lambda words, refused: told.append((words, refused)))
    (tmp_path / name).write_text("not a picture")
    drop(demo, tmp_path / name, demo.window.players.preview)
    problem = "This file cannot be read as a picture. Choose a PNG, JPEG or WebP file."
    assert (told, demo.view) == ([(f"{name}: {problem}", True)], before)


def test_one_of_our_backdrops_is_not_offered_as_a_handout(demo, file):
    command = demo.window.desk.commands["show_scene"]
    assert not command.enabled()
    drop(demo, file, demo.window.players.preview)
    assert command.enabled()
