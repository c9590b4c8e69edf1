import codecs

import pytest
from PySide6.QtWidgets import QApplication

from tableside import systems
from tableside.ui.base import campaigns
from tableside.ui.shell import export_dialog
from tests.e2e.test_evening import choose_file
from tests.table.play import players_exports


def export(gm, path, *keys):
    """Returns the file name that was proposed."""
    gm.press("Ctrl+Shift+E", *keys, "Return")
    (proposed,) = QApplication.activeModalWidget().selectedFiles()
    choose_file(gm, path)
    return proposed.rpartition("/")[2]


def plot_lines(gm):
    rows = gm.window.plot.lines.list
    return [rows.words(rows.row(id)) for id in rows.ids]


def test_the_players_page_is_the_default(demo, tmp_path, qtbot):
    demo.damage("Orla", 3)
    path = tmp_path / "evening.html"
    assert export(demo, path) == "Players' record.html"
    qtbot.waitUntil(path.exists)
    assert path.read_text(encoding="utf-8") == players_exports(demo.window.desk.table)["html"]
    assert "18 → 15" in path.read_text(encoding="utf-8")


def test_the_gms_spreadsheet_is_named_secret_and_saved_bit_by_bit(demo, tmp_path, qtbot, monkeypatch):
    monkeypatch.setattr(export_dialog, "_SLICE_SECONDS", -1)
    demo.damage("Lookout", 3)
    path = tmp_path / "evening.csv"
    assert export(demo, path, "Right", "Tab", "Right", "Right") == "Demo - SECRET GM record.csv"
    qtbot.waitUntil(path.exists)
    assert path.read_bytes().startswith(codecs.BOM_UTF8 + b"scene")
    assert "Lookout takes 3" in path.read_text(encoding="utf-8")


def test_a_campaign_is_never_overwritten(demo, tmp_path):
    export(demo, tmp_path / "Night.TABLESIDE")
    assert "campaign's name" in demo.window.status.message.text()
    assert not (tmp_path / "Night.TABLESIDE").exists()
    demo.app.campaign.save_copy(renamed := tmp_path / "copy.html")
    assert "campaign's name" in export_dialog._unfit(renamed, demo.app.campaign)


def test_the_plot_is_built_when_opened_and_follows_play(demo):
    demo.damage("Orla", 3)
    assert demo.window.plot.lines is None
    demo.press("Shift+F3")
    demo.damage("Orla", 2)
    assert "Orla: 18 / 18 → 15 / 18 → 13 / 18" in plot_lines(demo)
    demo.press("Shift+F3", "Ctrl+Z", "Shift+F3")
    assert "Orla: 18 / 18 → 15 / 18" in plot_lines(demo)
    chips = demo.window.plot.lines.chips
    demo.click(chips, chips.chip_rect("1"))
    assert "Orla: 16 / 16" in plot_lines(demo)


@pytest.mark.parametrize("game_id", systems.GAME_IDS[1:])
def test_each_game_has_its_lines_or_says_that_it_has_none(start, game_id):
    gm = start(campaigns.demo(game_id))
    gm.press("Shift+F3")
    if gm.state.game.tracks or gm.state.game.own_bars:
        assert sorted(line.partition(":")[0] for line in plot_lines(gm)) == sorted(gm.order)
    else:
        assert (plot_lines(gm), gm.window.plot.lines.list.advise()) == (
            [],
            "This game has no resistances to plot.",
        )
