"""A GM at the keyboard, with the few habits that most tests share."""

import re
from html import unescape

from PySide6.QtWidgets import QApplication

from tableside.table.core.combatants import Combatant, Condition
from tableside.table.core.messages import say
from tableside.table.core.timeline import Turn, in_order
from tableside.table.core.view_text import describe
from tableside.ui.base import campaigns
from tableside.ui.selftest.driver import Driver
from tableside.ui.widgets.chips import Chips
from tests.table.play import players_exports, shown_lines

# Any number may turn up in these by chance.
_PAGE_LAYOUT = re.compile(r'(?s)<style>.*?</style>|</?h\d>| (?:d|x|y|viewBox|width|height|href|src)="[^"]*"')


class Gm(Driver):
    def sit_down(self):
        self.window.showNormal()
        self.window.resize(1366, 700)
        self.take_the_keyboard()
        self.window.docks.reset()
        self.settle()

    def restart(self):
        path = self.app.campaign.path
        self.press("Ctrl+Q")
        assert self.app.campaign is None
        self.app.play(campaigns.open_file(path))
        self.sit_down()

    def fill(self, **values):
        """Tabs to each field of the open form in turn, and types. True presses Space."""
        form = self.form
        for key, value in values.items():
            editor = form.editor(key)
            for _ in range(80):
                focused = form.window().focusWidget()
                if focused is editor or editor.isAncestorOf(focused):
                    break
                self.press("Tab")
            else:
                raise AssertionError(f"Tab never reaches {key}")
            if value is True:
                self.press("Space")
            elif isinstance(value, tuple):
                for each in value:
                    self.type(str(each))
                    self.press("Tab")
            else:
                self.press("Ctrl+A")
                self.type(str(value))

    def pick_in_form(self, key, id):
        """Clicks an option of a field in the open form, whether it is a chip or in a drop-down."""
        form = self.form
        editor, label = form.editor(key), form.rows[key].field.options[id]
        if isinstance(editor, Chips):
            assert not editor.chip_rect(id).isEmpty(), f"{label} is out of sight"
            self.click(editor, editor.chip_rect(id))
        else:
            self.click(editor)
            self.enter(label)
        editor.setFocus()

    @property
    def form(self):
        return QApplication.activePopupWidget() or QApplication.activeWindow().form

    def add_foes(self, name, **values):
        self.command("add_foes")
        self.fill(name=name, **values)
        self.press("Return")

    def add_hero(self, name, **values):
        self.command("add_hero")
        self.enter(name)
        self.fill(**values)
        self.press("Escape")

    def house_rules(self, **values):
        self.press("Ctrl+,")
        self.fill(**values)
        self.press("Escape")

    def damage(self, label, amount):
        self.select(label)
        self.command("damage")
        self.enter(str(amount))

    def choose(self, key, typed):
        self.press(key)
        self.enter(typed)

    def go_to_entry(self, words):
        self.press("Ctrl+F")
        self.enter(words)

    @property
    def order(self):
        return [one.label for one in in_order(self.state)]

    @property
    def active(self):
        active = self.state.find(Combatant, self.state.one(Turn).active)
        return active and active.label

    @property
    def round(self):
        return self.state.one(Turn).round

    @property
    def view(self):
        return self.app.players.view

    @property
    def asked(self):
        return self.window.desk.asker.asking()

    @property
    def record(self):
        return shown_lines(self.window.desk.table)

    def all_the_players_get(self):
        window = self.app.players
        titles = f"{window.windowTitle()} {window.accessibleName()}"
        exports = players_exports(self.window.desk.table)
        exports["html"] = unescape(_PAGE_LAYOUT.sub("", exports["html"]))
        return f"{describe(self.view)} {self.view!r} {titles} {self.record} {exports}"

    def conditions(self, label):
        return [say(one.label) for one in self.state.of(Condition, self.who(label).id)]

    def initiative_row(self, label):
        rows = self.window.initiative.list
        return rows.words(rows.row(self.who(label).id))

    def log_lines(self):
        """Returns the rows of the log, with turns and edits."""
        if self.window.log.filter != "all":
            self.window.log.set_filter("all")
        rows = self.window.log.list
        return [rows.words(rows.row(id)) for id in rows.ids]
