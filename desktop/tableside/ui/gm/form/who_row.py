"""Who makes the roll that is set up: one person, several together, or rivals."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.table.core.combatants import Combatant, is_down
from tableside.table.core.messages import joined, say
from tableside.table.core.state import State
from tableside.table.core.timeline import in_order
from tableside.table.rolls.choosing import people_of
from tableside.table.rolls.forms import Form, standing_heroes
from tableside.table.rolls.values import Choices
from tableside.ui.desk.desk import Desk
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, Chips, OneOf
from tableside.ui.widgets.lines import caption, row
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick, pick_many
from tableside.ui.widgets.select import Select

_NOBODY, _PARTY = "nobody", "party"


def _tone(one: Combatant | None) -> str:
    return "secret" if one and one.hidden else "text"


class WhoRow(QWidget):
    people_picked = Signal(list)
    side_picked = Signal(int)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._people: Sequence[str] = ()
        self._form: Form[Any] | None = None
        self.one = Select(_("Who rolls"), _("Nobody"), bold=True)
        self.together = Chips(_("Who rolls"), fixed=True)
        self.sides = OneOf(_("Whose side is set up"), fixed=True)
        self.rivals = Button(
            _("Choose a rival…"), tip=_("Chooses who takes part. A click in Initiative does too.")
        )
        self.obstacle = Button(
            _("Against an obstacle"), tip=_("Rolls against a thing that is only a number, such as a wall.")
        )
        self.sides.setObjectName("sides")
        self.setLayout(
            row(caption(_("Who")), self.one, self.together, self.sides, self.rivals, self.obstacle, None)
        )
        self.one.picked.connect(lambda id: self.people_picked.emit(["" if id == _NOBODY else id]))
        self.together.pressed.connect(self._toggle)
        self.sides.pressed.connect(lambda at: self.side_picked.emit(int(at)))
        self.rivals.clicked.connect(self._pick_rivals)
        self.obstacle.clicked.connect(lambda: self._pick([*self._people[:1], ""]))

    def show_people(self, state: State, form: Form[Any], choices: Choices, focus: int) -> None:
        shape, self._form, self._people = form.kind.shape, form, [side.who for side in choices.sides]
        parts = {self.one: "one", self.together: "group", self.sides: "rivals", self.rivals: "rivals"}
        for part, own in parts.items():
            part.setVisible(own == shape)
        self.obstacle.setVisible(bool(form.bare_rival) and len(choices.sides) == 1)
        if shape == "one":
            gm = [Option(_NOBODY, _("The GM"))] if form.kind.gm_rolls else []
            listed = self._desk.people()
            absent = [one for one in people_of(state, choices.people) if one.away]
            self.one.set_options([*gm, *listed, *(Option(one.id, one.label, _("away")) for one in absent)])
            self.one.set_value(choices.who or _NOBODY)
        elif shape == "group":
            self._show_group(state, choices, form.kind.is_forced_on_others)
        else:
            self._show_rivals(state, form, choices, focus)

    def _show_group(self, state: State, choices: Choices, with_foes: bool) -> None:
        def is_rare(one: Combatant) -> bool:
            return not one.hero and (not with_foes or is_down(state, one.id))

        present = [one for one in in_order(state) if not one.away or one.id in choices.people]
        chips = [
            Chip(one.id, one.label, one.id in choices.people, tone=_tone(one), rare=is_rare(one))
            for one in sorted(present, key=lambda one: not one.hero)
        ]
        if not {*standing_heroes(state)} <= {*choices.people}:
            chips.append(Chip(_PARTY, _("The whole party"), acts=True, pinned=True))
        self.together.set_chips(chips)

    def _show_rivals(self, state: State, form: Form[Any], choices: Choices, focus: int) -> None:
        chips = []
        for at, side in enumerate(choices.sides):
            one = state.find(Combatant, side.who)
            if name := one.label if one else form.bare_rival * at:
                text = say(joined([name, form.side_note(state, choices, at)]))
                tip = _("Shows this side's numbers, to change them.")
                chips.append(Chip(str(at), text, at == focus, tone=_tone(one), tooltip=tip, name=name))
        self.sides.set_chips(chips)
        self.rivals.set(_("Change…") if chips[1:] else _("Choose a rival…"))

    def _toggle(self, id: str) -> None:
        people = [who for who in self._people if who]
        if id == _PARTY:
            self.people_picked.emit(standing_heroes(self._desk.state))
        else:
            self.people_picked.emit([who for who in people if who != id] if id in people else [*people, id])

    def _pick_rivals(self) -> None:
        form, (first, *others) = self._form, self._people
        if form and form.most_people:
            bare = [Option(_NOBODY, form.bare_rival, _("just a number"))] if form.bare_rival else []
            options = [*self._desk.people(but=first), *bare]
            picker = pick(
                self.rivals,
                _("Against whom?"),
                options,
                lambda id: self._pick([first, "" if id == _NOBODY else id]),
            )
            picker.passes_clicks_on = bool(self._desk.choosing)
            return

        def done(ids: list[str]) -> None:
            # Whoever began it stays the first side.
            self._pick(
                [*(who for who in self._people if who in ids), *(id for id in ids if id not in self._people)]
            )

        many = pick_many(
            self.rivals, _("Who takes part?"), self._desk.people(), filter(None, [first, *others]), done, True
        )
        many.passes_clicks_on = bool(self._desk.choosing)

    def _pick(self, people: list[str]) -> None:
        self.people_picked.emit(people)
