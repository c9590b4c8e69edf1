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
from tableside.ui.widgets.fields.rows_editor import RowsEditor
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
        """Clicks each field of the open form in turn, and types. True clicks a tick box.

        A tuple fills a set of scores, or a new row of a table. Text replaces all of a list.
        """
        form = self.form
        for key, value in values.items():
            editor = form.rows[key].editor
            assert editor.widget.isVisible(), f"{key} is out of sight"
            if isinstance(editor, RowsEditor):
                for row in [] if isinstance(value, tuple) else list(editor.rows):
                    self.click(row.remove_button)
                self.click(editor.add_button)
            else:
                self.click(
                    next(iter(editor.cells.values())).widget if hasattr(editor, "cells") else editor.widget
                )
            if isinstance(value, tuple):
                for each in value:
                    self.type(str(each))
                    self.press("Tab")
            elif value is not True:
                self.press("Ctrl+A")
                self.type(str(value))

    def pick_in_form(self, key, id):
        """Clicks an option of a field in the open form, whether it is a chip or in a drop-down."""
        editor = self.form.editor(key)
        if isinstance(editor, Chips):
            assert not editor.chip_rect(id).isEmpty(), f"{id} is out of sight"
            self.click(editor, editor.chip_rect(id))
        else:
            self.pick(editor, next(one.text for one in editor.options if one.id == id))
            assert editor.value == id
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
        self.click_on("Done")
        if values:
            self.command("sheet")
            self.fill(**values)
            self.press("Escape")

    def click_row(self, label, part="words"):
        """Clicks a part of someone's row in Initiative: its "words", "mark", "eye" or "fold"."""
        rows = self.window.initiative.list
        rows.bring_into_view(id := rows.row_of(self.who(label).id))
        self.click(rows.viewport(), getattr(rows.places_of(id), part))

    def select(self, label):
        """Selects someone by a click, or by name where a click would mean a folded row or a victim."""
        rows = self.window.initiative.list
        if self.who(label).id in rows.ids and rows.isVisible() and not self.window.desk.choosing:
            self.click_row(label)
        else:
            super().select(label)

    def house_rules(self, **values):
        self.command("house_rules")
        self.fill(**values)
        self.click_on("Done")

    def damage(self, label, amount):
        self.select(label)
        self.click_on("Amount of damage or healing", self.window.resistances)
        self.enter(str(amount))

    def choose(self, key, typed):
        self.press(key)
        self.enter(typed)

    def describe(self, text):
        self.type_into(self.editor.text, text)

    def let_players_see(self, what):
        self.pick(self.editor.seen.select, what)

    def roll(self, die=None):
        """Clicks the amber button, with a real die in its field if there is one."""
        if die is not None:
            self.type_into(next(iter(self.editor.dice.fields)), str(die))
        self.click(self.editor.button)

    def next_turn(self):
        self.command("next_turn")

    def click_in_menu(self, text):
        menu = QApplication.activePopupWidget()
        self.click(menu, menu.actionGeometry(next(one for one in menu.actions() if one.text() == text)))

    def grade(self, skill, words):
        """Clicks a skill that is granted already, and picks how much of it counts."""
        self.set("skills", skill)
        self.click_in_menu(words)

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
    def named(self):
        """The name of the roll that has the amber button."""
        return self.editor.plan.name

    @property
    def target(self):
        return int(self.editor.rows.view("target").field.text())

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

    def log_entries(self):
        """Opens each row of the log with a click, and returns the entries in them."""
        rows, entries = self.window.log.list, []
        for id in list(rows.ids):
            rows.bring_into_view(id)
            self.click(rows.viewport(), rows.rect_of(id))
            entries += [box.words for box in rows.card.boxes.values()]
        return entries
