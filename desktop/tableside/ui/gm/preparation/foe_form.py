"""Add foes: copies from the library, or throwaway ones from a few numbers."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from tableside.dice import DiceError, parse, throw
from tableside.i18n import N_, _
from tableside.table.core.fields import Number, Toggle, Words
from tableside.table.core.state import Refusal, State
from tableside.table.line.commands.health_words import without_health
from tableside.table.line.commands.new_names import Newcomers, read_newcomers
from tableside.table.line.slips import hides
from tableside.table.line.tokens import split
from tableside.table.people.departures import departed, known_as
from tableside.table.people.lineup import MOST_AT_ONCE
from tableside.table.people.rolled_health import taking_dice
from tableside.table.preparation.library import Character, character_values, with_known_foes, with_values
from tableside.table.preparation.library_search import found, is_named
from tableside.table.preparation.singulars import singular
from tableside.ui.base.theme import px
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.preparation.figures import bring_to_the_table, library, marked_summary
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.fields.ask import Question
from tableside.ui.widgets.keys import Key, has_keyboard
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column

_MOST_OFFERS = 40
_STEPS: dict[int, int] = {Key.Key_Down: 1, Key.Key_Up: -1}


def _read(state: State, typed: str) -> Newcomers:
    """Reads the field as the line reads `add`. What says nothing but a name is kept as it was typed."""
    plain = Newcomers(typed=typed, name=typed)
    if typed.isdecimal():
        return Newcomers(count=typed)
    line, health = without_health(state, split(typed), 0)
    try:
        new = replace(read_newcomers(line), health=health)
    except Refusal:
        # Words that were meant to hide someone must not end up in a public name.
        if health or any(map(hides, typed.split())):
            raise
        return plain
    says_more = new.count != "1" or new.hidden or new.alias or new.slip or new.quoted or new.at or new.health
    return new if says_more and not new.hero else plain


class FoeForm(Question):
    """The form that adds foes.

    A click on an entry of the library fills the form in, and so does its whole name. Part of a name only
    offers it, and Down takes the offer.
    """

    is_worth_a_warning = False

    def __init__(self, desk: Desk) -> None:
        self._desk, self._library = desk, with_known_foes(desk.state, library(desk.state))
        self._quick = taking_dice(desk.state, desk.state.game.quick_fields(desk.state))
        fields = [
            Words("name", N_("Who"), hint=N_("Such as Troll, 3 bandits or 1d4 wolves")),
            Words("each", N_("Each is called")),
            Number("count", N_("How many"), low=1, high=MOST_AT_ONCE, default=1),
            Toggle("together", N_("They share a turn")),
            Toggle("hidden", N_("Hidden from the players")),
            Words("alias", N_("Alias"), hint=N_("The name that the players get instead")),
            *self._quick,
        ]
        super().__init__(desk.window, _("Add foes"), fields, self._add, _("Add"), "")
        self._width = max(self._width, px(500))
        self.chosen: Character | None = None
        self._offered: list[Character] = []
        self._typed_in: set[str] = set()
        self._warned_of = ""
        self.offers = Chips(_("From the library"), lines=4)
        self.offers.pressed.connect(self._fill_in)
        self._returning = Label("", "accent", 12)
        self._offer_box = boxed(
            column(Label(_("Or click one from the library:"), "muted", 12), self.offers, self._returning)
        )
        name = self.rows["name"]
        name.add_below(self._offer_box)
        name.editor.touched.connect(self._search)
        self.rows["count"].editor.touched.connect(self._show_singular)
        for key in ("each", *(field.key for field in self._quick)):
            self.rows[key].editor.touched.connect(lambda key=key: self._typed_in.add(key))
        self._search()
        self.open({})

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS and has_keyboard(self.rows["name"]):
            ring = [None, *self._offered]
            self._choose(ring[(ring.index(self.chosen) + _STEPS[event.key()]) % len(ring)])
        else:
            super().keyPressEvent(event)

    def _wanted(self) -> Newcomers:
        with suppress(Refusal):
            return self._named()
        return Newcomers()

    def _named(self) -> Newcomers:
        """Reads the field. The name of the chosen figure is only a name, whatever words it has."""
        typed = str(self.rows["name"].editor.typed()).strip()
        return (
            Newcomers(typed=typed, name=typed)
            if self.chosen and typed == self.chosen.name
            else _read(self._desk.state, typed)
        )

    def _search(self) -> None:
        name = self._wanted().typed
        self._typed_in.discard("each")
        self._offered = found(self._library, name)[:_MOST_OFFERS]
        # A stranger by one word of a villain's name would show the players that word.
        gone = {
            one.name for one in departed(self._desk.state) if name.casefold() in one.name.casefold().split()
        }
        meant = (one for one in self._offered if is_named(one, name) or one.name in gone)
        self._choose(next(meant, None))

    def _choose(self, character: Character | None) -> None:
        state = self._desk.state
        self.offers.set_chips(
            [
                Chip(one.id, one.name, one is character, tooltip=marked_summary(state, one))
                for one in self._offered
            ]
        )
        # Tab goes from the name to the next field, whether or not there are offers.
        self.offers.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._offer_box.setVisible(bool(self._offered))
        known = known_as(state, character.name) if character else None
        self._returning.set(marked_summary(state, character) if character and known and known.left else "")
        self._returning.setVisible(bool(self._returning.text()))
        if character is not self.chosen:
            self.chosen, typed_in = character, set(self._typed_in)
            values = character_values(state, character) if character else {}
            for field in self._quick:
                if field.key not in typed_in:
                    self.rows[field.key].editor.show(values.get(field.key, field.initial()))
            self._typed_in = typed_in
        self._show_singular()

    def _show_singular(self) -> None:
        """Shows what each of several is called, for the GM to change. A typed count stands for the field."""
        new, count, each = self._wanted(), self.rows["count"].editor, self.rows["each"]
        several = new.count != "1" or (not count.problem() and count.value() != 1)
        self.rows["count"].setVisible(new.count == "1")
        if new.count != "1" and count.problem():
            count.show(1)
        self.rows["together"].setVisible(several)
        each.setVisible(several and bool(new.typed) and not self.chosen)
        if "each" not in self._typed_in:
            each.editor.show("" if each.isHidden() else new.typed if new.quoted else singular(new.typed))
            self._typed_in.discard("each")

    def _fill_in(self, id: str) -> None:
        """Chooses a figure. Its name replaces what was typed, unless that says more, such as "hidden"."""
        character = next(one for one in self._offered if one.id == id)
        with suppress(Refusal):
            if (new := self._named()) == Newcomers(typed=new.typed, name=new.typed):
                self.rows["name"].editor.show(character.name)
        self._choose(character)

    def _add(self, values: dict[str, Any]) -> str:
        desk = self._desk
        try:
            new = self._named()
            typed = throw(parse(new.count), "", desk.table.rng).total
        except (Refusal, DiceError) as refusal:
            return str(refusal)
        if new.slip and self._warned_of != values["name"]:
            self._warned_of = values["name"]
            return _("{warning} If not, click Add again.").format(warning=new.slip.question)
        if self.chosen:
            changes = {key: values[key] for key in sorted(self._typed_in - {"each"})}
            character = with_values(desk.state, self.chosen, changes)
        else:
            name = new.name if self.rows["each"].isHidden() else values["each"]
            tracks = [track.id for track in desk.state.game.tracks]
            sheet = {field.key: values[field.key] for field in self._quick if field.key not in tracks}
            maximums = {key: values[key] for key in tracks if key in values}
            character = with_values(desk.state, Character(name=name, sheet=sheet), maximums)
        character = with_values(desk.state, character, new.health)
        with desk.repeating(self.submit):
            hidden, alias = values["hidden"] or new.hidden, values["alias"] or new.alias
            return bring_to_the_table(
                desk,
                character,
                values["count"] if new.count == "1" else typed,
                hidden,
                alias,
                values["together"],
            )
