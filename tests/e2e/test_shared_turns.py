import pytest
from PySide6.QtCore import QPoint, Qt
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
    gm.command("unconscious")
    gm.click_row("Rowdy 1", "fold")
    gm.click_row("Rowdy 3", "eye")
    gm.press("Ctrl+Shift+G", "Space")
    assert gm.window.initiative.next.text() == "Next turn: Rowdy ×3 ›"
    gm.press("Space")
    assert rows(gm) == ["Cook · has acted", "Rowdy ×4 · has the turn · 1 down · 1 hidden · folded", "Mate"]
    gm.click(gm.window.initiative.reveal)
    assert not gm.who("Rowdy 3").hidden
    gm.press("Ctrl+Shift+G")
    assert len(rows(gm)) == 7
    gm.click_on("Next turn")
    assert gm.active == "Mate"
    gm.restart()
    gm.press("Up", "Ctrl+G")
    assert len(rows(gm)) == 6


def test_a_click_selects_one_of_them_and_the_arrow_unfolds(gm):
    gather(gm)
    gm.select("Cook")
    gm.click_row("Rowdy 1")
    gm.press("Down", "Down")
    gm.click_on("Damage")
    gm.enter("1")
    whole = gm.left("Rowdy 1")
    assert [gm.left(f"Rowdy {number}") - whole for number in (2, 3, 4)] == [0, -1, 0]
    gm.click_row("Rowdy 1", "fold")
    assert len(rows(gm)) == 7


def test_hiding_and_an_alias_apply_to_the_whole_folded_row(gm):
    gather(gm)
    gm.command("hide")
    gm.command("alias")
    gm.enter("Porter")
    assert rows(gm)[1] == "Rowdy ×4 · as Porter · 4 hidden · folded"
    gm.click_row("Rowdy 1", "eye")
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
    gm.press("Ctrl+Shift+Up")
    assert gm.order == [*thugs, "Mate", "Cook"]
