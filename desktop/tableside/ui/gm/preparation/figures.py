"""Picking from the library by a click, or by typing, as in "4 dock thugs"."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tableside import systems
from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import joined, say
from tableside.table.core.state import State
from tableside.table.core.story_fields import NOTES
from tableside.table.people.departures import known_as
from tableside.table.people.lineup import MOST_AT_ONCE
from tableside.table.people.rolled_health import maximum_in_words
from tableside.table.preparation.encounters import Encounter
from tableside.table.preparation.library import Character, add_copies, characters, with_known_foes
from tableside.table.preparation.library_search import counted, found, is_named
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.people.names import how_they_stand
from tableside.ui.widgets.button import TickBox
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import row
from tableside.ui.widgets.number_field import NumberField
from tableside.ui.widgets.painting import plain_tooltip
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import Picker

Take = Callable[[Character, int, bool], object]
"""What is called with the picked character, how many, and whether they are hidden."""

_NEW = "new"


def library(state: State) -> list[Character]:
    return characters(state, systems.stock_of(state.game))


def summary(state: State, character: Character) -> str:
    """Returns a character's resistances in words, or in a game without any, how its notes begin."""
    one, game = character.stand_in(state), state.game
    parts = [maximum_in_words(state, one, track) for track in game.tracks]
    return say(joined(parts)) or str(one.sheet.get(NOTES.key, "")).partition("\n")[0]


def marked_summary(state: State, character: Character, present: bool = False) -> str:
    """Returns the summary with a mark for a stock figure, or else how the foe stands who would come back.

    For a cast, that can be one who is still `present`.
    """
    known = known_as(state, character.name)
    if known and (known.left or (present and not character.is_stock)):
        return say(joined([_("comes back"), how_they_stand(state, known)]))
    return say(joined([_("ready-made") if character.is_stock else "", summary(state, character)]))


def cast_in_words(state: State, encounter: Encounter) -> str:
    names = ((part.count, state.get(Character, part.character).name) for part in encounter.cast)
    return ", ".join(_several(count, name) for count, name in names)


def _several(count: int, name: str) -> str:
    return name if count == 1 else f"{count} × {name}"


def bring_to_the_table(
    desk: Desk, character: Character, count: int, hidden: bool, alias: str = "", together: bool = False
) -> str:
    """Adds copies of a character and selects the last. Returns why that was refused, if it was."""
    if not (
        refusal := desk.attempt(add_copies, character, count, hidden=hidden, alias=alias, together=together)
    ):
        desk.select(max(desk.state.all(Combatant), key=lambda one: one.arrival).id)
    return refusal


class HowMany(QWidget):
    """Asks how many copies are added, and whether they are hidden."""

    def __init__(self) -> None:
        super().__init__()
        self.count = NumberField(_("How many"), 1, MOST_AT_ONCE)
        self.hidden = TickBox(_("Hidden"), _("Hidden"))
        self.hidden.setToolTip(plain_tooltip(_("The players learn nothing of them until you reveal them.")))
        self.setLayout(row(Label(_("How many"), "muted", fixed=True), self.count, self.hidden))
        self.setFixedSize(self.sizeHint())


class FigurePicker(Picker):
    """A picker of the library's characters.

    With `offers_new`, a name that the library lacks is handed on as a character with no id.
    """

    def __init__(
        self, anchor: QWidget, title: str, state: State, take: Take, offers_new: bool = False
    ) -> None:
        self._characters = {one.id: one for one in with_known_foes(state, library(state), present=offers_new)}
        self._summaries = {id: marked_summary(state, one, offers_new) for id, one in self._characters.items()}
        super().__init__(anchor, title, [], (), self._take)
        self._taker, self._offers_new = take, offers_new
        self._nothing.set(_("Nothing in the library matches."))
        self.search.setPlaceholderText(_("Search, or type a new name") if offers_new else _("Search"))
        self.how_many = HowMany()
        self.how_many.count.in_form = True
        self.how_many.count.value_changed.connect(lambda: self._narrow(self.search.text()))
        self.column.insertLayout(
            2, row(self.how_many, Label(_("Click whom to add."), "muted", 12, align="right"))
        )
        self.open(500)

    def matches(self, typed: str) -> list[Option]:
        count, name = self._counted(typed)
        possible = 1 <= count <= MOST_AT_ONCE
        limit = "" if possible else _("Add from 1 to {most} at a time.").format(most=MOST_AT_ONCE)

        def option(id: str, text: str, detail: str) -> Option:
            return Option(id, _several(count, text), limit or detail, enabled=possible)

        options = [
            option(one.id, one.name, self._summaries[one.id])
            for one in found(list(self._characters.values()), name)
        ]
        if self._offers_new and name and not any(is_named(one, name) for one in self._characters.values()):
            options.append(option(_NEW, name, _("new, with a blank sheet")))
        return options

    def _counted(self, typed: str) -> tuple[int, str]:
        """Returns how many are wanted, and the name. A count that was typed before the name wins."""
        count, name = counted(typed)
        return self.how_many.count.value if count == 1 else count, name

    def _take(self, id: str) -> None:
        count, name = self._counted(self.search.text())
        character = Character(name=name) if id == _NEW else self._characters[id]
        self._taker(character, count, self.how_many.hidden.isChecked())
