import codecs

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

from tableside import systems
from tableside.ui.base import campaigns
from tableside.ui.base.theme import colour
from tableside.ui.shell import export_dialog
from tests.e2e.axes import written_on
from tests.e2e.test_lost_work import choose_path
from tests.table.play import players_exports


def export(gm, path, *choices):
    """Returns the file name that was proposed."""
    gm.command("export_record")
    for name in (*choices, "Save…"):
        gm.click_on(name)
    (proposed,) = QApplication.activeModalWidget().selectedFiles()
    choose_path(gm, path)
    return proposed.rpartition("/")[2]


def open_plot(gm, qtbot):
    gm.press("Shift+F3")
    qtbot.waitUntil(lambda: gm.window.plot.lines is not None)
    gm.settle()
    return gm.window.plot.lines.list


def plot_lines(gm):
    rows = gm.window.plot.lines.list
    return [rows.words(rows.row(id)) for id in rows.ids]


def test_the_players_page_is_the_default(demo, tmp_path, qtbot):
    demo.line("damage orla 3")
    path = tmp_path / "evening.html"
    assert export(demo, path) == "Players' record.html"
    qtbot.waitUntil(path.exists)
    assert path.read_text(encoding="utf-8") == players_exports(demo.window.desk.table)["html"]
    assert "18 → 15" in path.read_text(encoding="utf-8")


def test_the_gms_spreadsheet_is_named_secret_and_saved_bit_by_bit(demo, tmp_path, qtbot, monkeypatch):
    monkeypatch.setattr(export_dialog, "_SLICE_SECONDS", -1)
    demo.line("damage lookout 3")
    path = tmp_path / "evening.csv"
    assert export(demo, path, "You, with secrets", "Spreadsheet") == "Demo - SECRET GM record.csv"
    qtbot.waitUntil(path.exists)
    assert path.read_bytes().startswith(codecs.BOM_UTF8 + b"scene")
    assert "Lookout takes 3" in path.read_text(encoding="utf-8")


def test_a_campaign_is_never_overwritten(demo, tmp_path):
    export(demo, tmp_path / "Night.TABLESIDE")
    assert "campaign's name" in demo.window.status.message.text()
    assert not (tmp_path / "Night.TABLESIDE").exists()
    demo.app.campaign.save_copy(renamed := tmp_path / "copy.html")
    assert "campaign's name" in export_dialog._unfit(renamed, demo.app.campaign)


def test_the_plot_is_built_when_opened_and_follows_play(demo, qtbot):
    demo.line("damage orla 3")
    assert demo.window.plot.lines is None
    open_plot(demo, qtbot)
    demo.line("damage orla 2")
    assert "Orla: 18 / 18 → 15 / 18 → 13 / 18" in plot_lines(demo)
    demo.press("Shift+F3", "Ctrl+Z", "Shift+F3")
    assert "Orla: 18 / 18 → 15 / 18" in plot_lines(demo)
    chips = demo.window.plot.lines.chips
    demo.click(chips.button("1"))
    assert "Orla: 16 / 16" in plot_lines(demo)


def test_a_wound_lowers_the_line_beside_the_name(demo, qtbot):
    rows = open_plot(demo, qtbot)
    demo.line("damage orla 9")
    rows.bring_into_view(orla := demo.who("Orla").id)
    picture, lane = rows.lanes.grab().toImage(), rows.rect_of(orla)

    def hue(across, down):
        point = rows.lanes.field.mapViewToScene(QPointF(across, lane.top() + down * lane.height()))
        return picture.pixelColor(point.toPoint())

    assert [hue(0.02, 0.3), hue(0.98, 0.3), hue(0.98, 0.75)] == [*map(colour, ("body", "track", "body"))]
    assert "9 / 18" in written_on(rows.lanes.value_axis)
    point = QPoint(30, rows.viewport().y() + lane.center().y())
    QApplication.sendEvent(
        rows.lanes.viewport(), QHelpEvent(QEvent.Type.ToolTip, point, rows.lanes.mapToGlobal(point))
    )
    assert "Orla: 18 / 18 → 9 / 18" in QToolTip.text()
    QToolTip.hideText()
    qtbot.waitUntil(lambda: not QToolTip.isVisible())


def test_the_wheel_scrolls_the_lines_with_the_names(gm, qtbot):
    gm.line('add 12 "Thug"')
    gm.line("damage thug 12 4")
    rows = open_plot(gm, qtbot)
    assert "11 / 15" not in written_on(rows.lanes.value_axis)
    plain = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False)
    for _turn in range(12):
        wheel = QWheelEvent(QPointF(30, 30), QPointF(), QPoint(), QPoint(0, -120), *plain)
        QApplication.sendEvent(rows.lanes.viewport(), wheel)
    assert written_on(rows.lanes.value_axis)[-1] == "11 / 15"


@pytest.mark.parametrize("game_id", systems.GAME_IDS[1:])
def test_each_game_has_its_lines_or_says_that_it_has_none(start, game_id, qtbot):
    gm = start(campaigns.demo(game_id))
    rows = open_plot(gm, qtbot)
    if gm.state.game.tracks or gm.state.game.own_bars:
        assert sorted(line.partition(":")[0] for line in plot_lines(gm)) == sorted(gm.order)
        assert 50 < rows.viewport().width() == rows.lanes.x()
        assert rows.lanes.geometry().right() < rows.width()
        assert written_on(rows.lanes.value_axis)
    else:
        assert (plot_lines(gm), gm.window.plot.lines.list.advise()) == (
            [],
            "This game has no resistances to draw.",
        )
