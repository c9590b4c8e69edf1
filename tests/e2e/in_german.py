"""Run as a program, since the language is settled on import: plays each game, and prints what is cut off.

Given a folder, and perhaps games, it tries every command, saves pictures there, and lists cut names too.
"""

import json
import sys
from pathlib import Path
from random import Random

from PySide6.QtGui import QFontMetricsF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

import translations
from tableside.i18n import _
from tableside.ui.base import campaigns
from tableside.ui.desk.desk import Menu
from tableside.ui.selftest.driver import Driver
from tableside.ui.shell.app import App
from tableside.ui.shell.application import qt_application
from tableside.ui.widgets import painting
from tableside.ui.widgets.chips import Chips
from tableside.ui.widgets.label import Label
from tests.e2e.sweep import faults_on_show

_PAGES = (
    "sheet",
    "house_rules",
    "shortcuts",
    "add_foes",
    "condition",
    "preparation",
    "library",
    "export_record",
    "paste_roster",
    "dock_notes",
    "dock_plot",
    "show_text",
)
_OWN_CHIPS = ("NSC", "Art des Wurfs", "Schwierigkeit", "Attribut", "Wie effektiv der Treffer ist", "Sphäre")
_PLAY = {
    "machines-and-sorcery": (
        *("T", "1 2 Return", "Right 4 Space 4 Return", "2 Return", "N N 1 5 Return", "R Return"),
        *("F6 1 8 Return", "F5"),
    ),
    "mechwarrior": ("7 Return", "D 1 2 Return", "Return"),
    "samsara": ("Y", "7 Return", "C Return", "7 Return"),
    "enchanted-realms": ("1 2 Return", "T", "Return"),
}


class Inspector(Driver):
    def __init__(self, app, pictures):
        super().__init__(app)
        self.pictures, self.faults, self.elided, self.seen = pictures, {}, set(), []
        catalogue = translations.read(
            translations.recipe.RESOURCES / "translations/de/LC_MESSAGES/tableside.po"
        )
        self.own_words = {
            one.string.upper()
            for one in catalogue
            # The demos and the stock figures stand in for the GM's own text, which may be of any length.
            if isinstance(one.string, str)
            and any(not file.endswith(("demo.py", "stock.py")) for file, _line in one.locations)
        }
        elided = self.elided

        class Watchful(QFontMetricsF):
            def elidedText(self, text, *arguments):
                elided.add(text)
                return super().elidedText(text, *arguments)

        painting.QFontMetricsF = Watchful

    def windows(self):
        return [
            one for one in QApplication.topLevelWidgets() if one.isVisible() and one is not self.app.players
        ]

    def look(self, where):
        self.settle()
        self.elided.clear()
        self.seen.append(where)
        for window in self.windows():
            picture = window.grab()
            if self.pictures:
                picture.save(str(self.pictures / f"{where.replace('/', '_')}-{type(window).__name__}.png"))
            self.elided.update(
                field.placeholderText()
                for field in window.findChildren(QLineEdit)
                if field.isVisible()
                and field.placeholderText()
                and field.fontMetrics().horizontalAdvance(field.placeholderText()) > field.width() - 8
            )
            for chips in filter(Chips.isVisible, window.findChildren(Chips)):
                if chips.accessibleName() in _OWN_CHIPS:
                    self.faults |= {
                        f"no room for {chip.text}": where
                        for chip in chips.chips
                        if chips.chip_rect(chip.id).isEmpty()
                    }
        self.elided.discard("")
        cut = {f"cut off: {text}" for text in self.elided if self.pictures or text.upper() in self.own_words}
        if self.pictures and self.app.window:
            self.app.players.resize(1280, 720)
            self.app.players.grab().save(str(self.pictures / f"{where.replace('/', '_')}-players.png"))
        docks = self.window.docks.by_id.items() if self.app.window else ()
        overflowing = {
            f"the dock {id} overflows"
            for id, dock in docks
            if dock.isVisible()
            and (
                dock.content.verticalScrollBar().maximum()
                or dock.content.widget().width() > dock.content.viewport().width()
            )
        }
        for fault in cut | overflowing | faults_on_show(self):
            self.faults.setdefault(fault, where)

    def try_command(self, id, where):
        desk, before = self.window.desk, self.state.records()
        if not desk.commands.run(id):
            return
        while any(one.isVisible() and one.text() == _("Reading…") for one in self.window.findChildren(Label)):
            QTest.qWait(20)
        self.look(where)
        while others := [one for one in self.windows() if one is not self.window]:
            others[0].close()
        self.window.cover.hide()
        self.take_the_keyboard()
        self.press("Escape")
        if self.state.records() != before:
            desk.table.undo()
        if id.startswith("dock_"):
            self.window.docks.reset()

    def try_game(self, game):
        self.app.play(campaigns.demo(game))
        self.window.showNormal()
        self.window.resize(1366, 700)
        self.take_the_keyboard()
        self.window.docks.reset()
        for place, keys in enumerate(_PLAY[game]):
            self.press(*keys.split())
            self.look(f"{game}-play-{place}")
        for command in list(self.window.desk.commands):
            if self.pictures:
                is_wanted = command.menu not in (Menu.CAMPAIGN, Menu.VIEW, Menu.EDIT)
            else:
                is_wanted = command.id.startswith("roll_")
            if is_wanted or command.id in _PAGES:
                self.try_command(command.id, f"{game}-{command.id}")


def main(pictures="", *games):
    qt_application()
    app = App(Random(1))
    gm = Inspector(app, Path(pictures) if pictures else None)
    QApplication.clipboard().setText(
        "Name\tSpieler\tSTÄ\tHobby\nTamsin\tEva\t2\tAngeln\nBrannock\t\thoch\t\nRatte\t\t3\t"
    )
    app.start()
    gm.look("welcome")
    for game in games or _PLAY:
        gm.try_game(game)
    report = {"faults": gm.faults, "seen": gm.seen, "redo": gm.window.desk.commands.key_text("redo")}
    app.close()
    gm.settle()
    print(json.dumps(report))


if __name__ == "__main__":
    main(*sys.argv[1:])
