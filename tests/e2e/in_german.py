"""Run as a program, since the language is settled on import: plays each game, and prints what is cut off.

Given a folder, and perhaps games, it opens more pages, saves pictures there, and lists cut names too.
"""

import json
import sys
from pathlib import Path
from random import Random

from PySide6.QtGui import QFontMetricsF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QLineEdit, QTabBar, QWidget

import translations
from tableside.i18n import _
from tableside.ui.base import campaigns
from tableside.ui.selftest.driver import Driver, Unexpected
from tableside.ui.shell.app import App
from tableside.ui.shell.application import qt_application
from tableside.ui.widgets import painting
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chips
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.select import Select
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
_MORE_PAGES = ("add_hero", "scene", "correct", "ruling", "save_check", "counter", "timer", "change_keys")
_OWN_CHIPS = (_("Difficulty"), _("Attribute"), _("Attributes"), _("Rating"), _("Sphere"))
_PLAY = {
    "machines-and-sorcery": (
        *("orla ges klettern schwer 12", "orla attackiert fenn 18", "@Hadrik", "19", "@Fenn", "2", "7", "15"),
        *("standbild", "orla wahrnehmung 18", "live"),
    ),
    "mechwarrior": ("7", "ketta reagiert 8", "kette schließen", "schaden dov 12", "8"),
    "samsara": ("7", "@Bram", "7", "kette schließen", "tovin einfach gegen 2 7"),
    "enchanted-realms": ("12 3", "gruppe rettung beben", "@Pell", ""),
}
"""Lines to type. A name after @ is someone who is clicked to react."""


def _cut_off(widget):
    """Yields the whole of each text that a control has no room for."""
    if isinstance(widget, Label) and not widget.wordWrap():
        if QLabel.text(widget).endswith("…") and not widget.text().endswith("…"):
            yield widget.text()
    elif isinstance(widget, Button):
        if QAbstractButton.text(widget).strip() != widget.text().replace("&", "&&"):
            yield widget.text()
    elif isinstance(widget, Select):
        if widget.width() < widget.sizeHint().width() - 8 or widget.currentText().endswith("…"):
            yield widget.text()
    elif isinstance(widget, QTabBar):
        if widget.width() < widget.sizeHint().width():
            yield widget.tabText(widget.count() - 1)
    elif isinstance(widget, QLineEdit):
        if widget.fontMetrics().horizontalAdvance(widget.placeholderText()) > widget.width() - 8:
            yield widget.placeholderText()
    elif isinstance(widget, Chips):
        for chip in widget.chips:
            if button := widget.button(chip.id):
                if button.text().endswith("…") and not chip.text.endswith("…"):
                    yield chip.text
            elif widget.accessibleName() in _OWN_CHIPS and not chip.rare:
                yield chip.text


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
        # Drawing lays out the hidden controls too, which elide their text for a moment.
        for window in self.windows():
            window.grab()
        self.elided.clear()
        self.seen.append(where)
        for window in self.windows():
            picture = window.grab()
            if self.pictures:
                picture.save(str(self.pictures / f"{where.replace('/', '_')}-{type(window).__name__}.png"))
            for widget in filter(QWidget.isVisible, window.findChildren(QWidget)):
                self.elided.update(_cut_off(widget))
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

    def sit_down(self, campaign):
        self.app.play(campaign)
        self.window.showNormal()
        self.window.resize(1366, 700)
        self.take_the_keyboard()
        self.window.docks.reset()

    def try_tabs(self, game):
        for kind in self.window.check.tabs.titles:
            self.tab(kind)
            self.look(f"{game}-roll_{kind}")
            if self.editor.rows.toggle.isVisible() and self.editor.rows.more.isHidden():
                self.click(self.editor.rows.toggle)
                self.look(f"{game}-roll_{kind}-more")
                self.click(self.editor.rows.toggle)
        self.tab(next(iter(self.window.check.tabs.titles)))

    def play(self, step):
        if not step.startswith("@"):
            before = self.state.records()
            self.line(step)
            if self.state.records() == before:
                raise Unexpected(f"{step} did nothing")
            return
        if not self.window.chain.is_open:
            self.click_on(_("React to the last result"))
        self.react(step[1:])

    def try_game(self, game):
        self.sit_down(campaigns.demo(game))
        self.wait_for_plot()
        self.window.desk.commands.run("demo_hints")
        self.try_tabs(game)
        for place, step in enumerate(_PLAY[game]):
            self.play(step)
            self.look(f"{game}-play-{place}")
        # The column at the right has room for the chart or for a hint, but not for both.
        self.click_on(_("Dismiss the hints"))
        for id in _PAGES + _MORE_PAGES * bool(self.pictures):
            self.try_command(id, f"{game}-{id}")


def main(pictures="", *games):
    qt_application()
    app = App(Random(1))
    gm = Inspector(app, Path(pictures) if pictures else None)
    QApplication.clipboard().setText(
        "Name\tSpieler\tSTÄ\tHobby\nTamsin\tEva\t2\tAngeln\nBrannock\t\thoch\t\nRatte\t\t3\t"
    )
    app.start()
    gm.look("welcome")
    gm.sit_down(campaigns.create("Leer", next(iter(games or _PLAY))))
    gm.look("empty")
    for game in games or _PLAY:
        gm.try_game(game)
    report = {"faults": gm.faults, "seen": gm.seen, "redo": gm.window.desk.commands.key_text("redo")}
    app.close()
    gm.settle()
    print(json.dumps(report))


if __name__ == "__main__":
    main(*sys.argv[1:])
