import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest

from tableside import systems
from tableside.ui.base import campaigns


def rows(gm):
    shown = gm.window.initiative.list
    return [shown.words(shown.row(id)) for id in shown.ids]


def gather(gm):
    for name in ("Cook", "4 Rowdy", "Mate"):
        gm.add_foes(name)
    gm.select("Rowdy 2")
    gm.press("Ctrl+G")


@pytest.mark.parametrize("game_id", systems.GAME_IDS)
def test_look_alikes_fold_into_a_row_and_take_one_turn(start, game_id):
    gm = start(campaigns.create("Docks", game_id))
    gather(gm)
    gm.press("U", "Down", "Ctrl+Shift+G", "I", "Ctrl+Shift+G", "N", "N")
    assert rows(gm) == ["Cook", "Rowdy ×4 · has the turn · 1 down · 1 hidden · folded", "Mate"]
    gm.click(gm.window.initiative.reveal)
    assert not gm.who("Rowdy 3").hidden
    gm.press("Ctrl+Shift+G")
    assert len(rows(gm)) == 7
    gm.press("N")
    assert gm.active == "Mate"
    gm.restart()
    gm.press("Up", "Ctrl+G")
    assert len(rows(gm)) == 6


def test_a_click_selects_one_of_them_and_the_arrow_unfolds(gm):
    gather(gm)
    gm.select("Cook")
    shown = gm.window.initiative.list
    group = shown.rect_of(shown.ids[1])
    gm.click(shown.viewport(), group)
    gm.press("Down", "Down", "D")
    gm.enter("1")
    whole = gm.left("Rowdy 1")
    assert [gm.left(f"Rowdy {number}") - whole for number in (2, 3, 4)] == [0, -1, 0]
    gm.click(shown.viewport(), QRect(34, group.y(), 12, group.height()))
    assert len(rows(gm)) == 7


def test_hiding_and_an_alias_apply_to_the_whole_folded_row(gm):
    gather(gm)
    gm.press("I", "Shift+I")
    gm.enter("Porter")
    assert rows(gm)[1] == "Rowdy ×4 · as Porter · 4 hidden · folded"
    gm.press("I")
    rowdies = [gm.who(f"Rowdy {number}") for number in range(1, 5)]
    assert {(one.hidden, one.alias) for one in rowdies} == {(False, "Porter")}


def test_dragging_never_parts_them(gm):
    gather(gm)
    shown = gm.window.initiative.list
    thugs = gm.order[1:5]

    def drag(row, gap):
        goal = QPoint(120, shown.rect_of(shown.ids[0]).top() + gap * shown.height_of(""))
        QTest.mousePress(
            shown.viewport(), Qt.MouseButton.LeftButton, pos=shown.rect_of(shown.ids[row]).center()
        )
        QTest.mouseMove(shown.viewport(), goal)
        QTest.mouseRelease(shown.viewport(), Qt.MouseButton.LeftButton, pos=goal)
        gm.settle()

    drag(1, 3)
    assert gm.order == ["Cook", "Mate", *thugs]
    gm.press("Ctrl+Shift+G")
    drag(0, 4)
    assert gm.order == ["Mate", *thugs, "Cook"]
    gm.select("Rowdy 3")
    gm.press("Alt+Up")
    assert gm.order == [*thugs, "Mate", "Cook"]


def test_the_empty_panel_names_the_key_that_imports(gm):
    key = gm.window.desk.commands.key_text("import_roster")
    assert f"{key} imports a party" in gm.window.initiative.list.advise()
