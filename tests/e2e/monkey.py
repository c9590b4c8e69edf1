"""Random keys and clicks in the real windows."""

from random import Random

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMenuBar

# Quitting would end the run, and these leave the campaign under test.
LEFT_OUT = ("quit", "new", "open", "recent", "demo", "save_as", "players_record")
MOVES = (
    "Return",
    "Return",
    "Return",
    "Return",
    "Escape",
    "Escape",
    "Tab",
    "Space",
    "Down",
    "Up",
    "Left",
    "Right",
)
TYPED = ("1", "4", "7", "12", "19", "20", "=17", "2d6", "3 4", "Rat", "a", "<b>", "-3", "2 rounds", "10 min")


def play(gm, seed, steps):
    rng = Random(seed)
    for _ in range(steps):
        window = gm.window
        commands = window.desk.commands
        allowed = commands.allowed
        commands.allowed = lambda id, allowed=allowed: id not in LEFT_OUT and allowed(id)
        if isinstance(dialog := QApplication.activeModalWidget(), QFileDialog):
            dialog.reject()
        if QApplication.activeWindow() is None:
            gm.take_the_keyboard()
        luck = rng.random()
        if window.cover.covering:
            gm.press("F8")
        elif luck < 0.35:
            gm.press(rng.choice([key for command in commands for key in command.keys]))
        elif luck < 0.72:
            gm.press(rng.choice(MOVES))
        elif luck < 0.87:
            gm.type(rng.choice(TYPED))
        else:
            click_anywhere(gm, rng)
        commands.allowed = allowed


def click_anywhere(gm, rng):
    front = QApplication.activePopupWidget() or QApplication.activeWindow() or gm.window
    point = QPoint(rng.randrange(max(front.width(), 1)), rng.randrange(max(front.height(), 1)))
    widget = front.childAt(point) or front
    if not isinstance(widget, QMenuBar):
        QTest.mouseClick(widget, Qt.LeftButton, pos=widget.mapFrom(front, point))
    gm.settle()
