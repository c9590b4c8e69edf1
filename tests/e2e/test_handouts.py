import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDropEvent, QImage
from PySide6.QtWidgets import QApplication

from tableside import systems
from tableside.table.core.fields import FieldError
from tableside.table.stage.handouts import Handout
from tableside.ui.base import campaigns
from tableside.ui.widgets.pictures import PICTURE_SIDE, read_picture


def drawn(colour, width=300, height=200):
    image = QImage(width, height, QImage.Format.Format_ARGB32)
    image.fill(QColor(colour))
    image.setText("Comment", "the cook did it")
    return image


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "traitors-lair.PNG"
    drawn("red").save(str(path))
    return path


@pytest.fixture
def clipboard(qapp):
    yield qapp.clipboard()
    qapp.clipboard().clear()


def drop(gm, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    gm.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier))
    gm.settle()


def click_option(gm, words):
    picker = QApplication.activePopupWidget()
    (option,) = (option for option in picker.shown if words in option.text)
    gm.click(picker.rows.viewport(), picker.row_rect(option.id))


def is_red(widget):
    image = widget.grab().toImage()
    colour = image.pixelColor(image.rect().center())
    return colour.red() > 240 and colour.green() < 20


@pytest.mark.parametrize("game", systems.GAME_IDS)
def test_a_dropped_picture_is_previewed_then_shown_then_taken_down(start, file, game):
    gm = start(campaigns.demo(game))
    before = gm.view
    drop(gm, file)
    assert is_red(gm.form.preview) and gm.view == before and not is_red(gm.app.players)
    gm.enter("The harbour")
    assert is_red(gm.app.players) and is_red(gm.window.players.preview)
    assert gm.record.endswith("Picture: The harbour\n") and "traitor" not in gm.all_the_players_get()
    gm.command("take_down")
    assert gm.view == before


def test_a_chosen_picture_can_be_turned_down(gm, file):
    before = gm.all_the_players_get()
    gm.click_on("Picture")
    click_option(gm, "Choose a file")
    gm.enter(str(file))
    assert is_red(gm.form.preview)
    gm.press("Escape")
    assert gm.all_the_players_get() == before


def test_text_that_names_someone_hidden_gets_a_warning(gm):
    gm.line('add "Vess" hidden')
    gm.click_on("Text")
    gm.press("Return")
    assert "Type what" in gm.form.error
    gm.enter("<b>Vess</b> is {0} here")
    assert "hidden" in gm.form.warning.text() and gm.view.handout is None
    gm.click(gm.form.keep)
    assert gm.view.handout.subtitle == "<b>Vess</b> is {0} here"
    gm.press("Ctrl+Z")
    assert gm.view.handout is None and not gm.record


def test_a_handout_is_kept_found_by_the_line_or_a_button_and_deleted(gm, file):
    drop(gm, file)
    gm.press("Ctrl+S")
    gm.command("handouts")
    gm.enter("New text")
    gm.enter("Come alone")
    assert gm.view.handout is None and not gm.record
    gm.restart()
    gm.line("traitors")
    assert is_red(gm.app.players)
    gm.click_on("Text")
    click_option(gm, "Come alone")
    gm.click_on("Delete")
    assert [one.name for one in gm.state.all(Handout)] == ["traitors-lair"]


def test_the_clipboard_gives_a_picture_or_text(gm, clipboard):
    clipboard.setImage(drawn("red"))
    gm.press("Ctrl+Shift+P", "Return")
    assert is_red(gm.app.players)
    clipboard.setText("One\nTwo")
    gm.press("Ctrl+Shift+P", "Return")
    assert gm.view.handout.subtitle == "One\nTwo"


def test_a_broken_file_is_refused_by_cause(gm, file):
    file.write_bytes(b"words")
    drop(gm, file)
    assert QApplication.activePopupWidget() is None
    assert "cannot be read as a picture" in gm.window.status.message.text()


def test_the_timer_is_set_by_a_command(gm):
    gm.line("add hero Ann")
    gm.press("Space", "Ctrl+Shift+T")
    gm.enter("600")
    assert gm.view.timer_seconds == 600 and gm.window.status.timer.text()[:2] in ("10", "9:")


@pytest.mark.parametrize(("colour", "start"), [("red", b"\xff\xd8"), ("#80ff0000", b"\x89PNG")])
def test_only_scaled_pixels_are_kept(qapp, file, colour, start):
    drawn(colour, 2400, 120).save(str(file))
    data = read_picture(file, PICTURE_SIDE)
    kept = QImage.fromData(data)
    assert data.startswith(start) and kept.size().toTuple() == (1920, 96)
    assert b"cook" not in data and not kept.textKeys()


def test_a_huge_file_is_refused_unread(qapp, file):
    with file.open("ab") as grown:
        grown.truncate(41 * 10**6)
    with pytest.raises(FieldError, match="under 40 MB"):
        read_picture(file)
