"""The form that adds a condition to whoever is selected."""

from typing import Any

from PySide6.QtCore import Qt

from tableside.i18n import N_, _
from tableside.table.core.combatants import Condition
from tableside.table.core.fields import Ratings, Toggle, Words
from tableside.table.time.conditions import GAINED, add_condition
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.people.questions import anchor_in, length_fields, names
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.fields.ask import Question

_USUAL = (N_("poisoned"), N_("stunned"), N_("prone"), N_("frightened"), N_("blinded"), N_("drunk"))
_LOOK_BACK, _MOST_USED = 600, 12


def _offers(desk: Desk) -> list[str]:
    """Returns the conditions that this campaign has used lately or still holds, and then the usual ones."""
    titles = (entry.result.title for entry in desk.table.ledger.entries(None, _LOOK_BACK))
    labels = [title.args.get("condition") for title in titles if title.id == GAINED.id]
    labels += [one.label for one in desk.state.all(Condition)]
    used = list(dict.fromkeys(label for label in labels if isinstance(label, str)))[:_MOST_USED]
    by_spelling: dict[str, str] = {}
    for name in (*used, *map(_, _USUAL)):
        by_spelling.setdefault(name.casefold(), name)
    return list(by_spelling.values())


class ConditionForm(Question):
    """A click on an offer fills in the name."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._people, self._offered = desk, desk.selection, _offers(desk)
        lasts, anchor = length_fields(desk)
        fields = [
            Words("name", N_("Condition"), limit=200),
            lasts,
            Ratings("changes", N_("Changes"), hint=N_("What it adds to an attribute, or takes off it")),
            Toggle("secret", N_("Secret")),
            anchor,
        ]
        title = _("A condition for {name}").format(name=names(desk, self._people))
        super().__init__(desk.button_of("condition"), title, fields, self._add, _("Add"), "")
        self.offers = Chips(_("Conditions"), lines=3)
        self.offers.pressed.connect(self._fill_in)
        self.rows["name"].add_below(self.offers)
        self.rows["name"].editor.touched.connect(self._show_offers)
        self._show_offers()
        self.open({})

    def _show_offers(self) -> None:
        typed = self.rows["name"].editor.typed()
        self.offers.set_chips([Chip(name, name, name == typed) for name in self._offered])
        # Tab goes from the name to how long it lasts.
        self.offers.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def _fill_in(self, name: str) -> None:
        editor = self.rows["name"].editor
        editor.show(name)
        editor.touched.emit()

    def _add(self, values: dict[str, Any]) -> str:
        name, lasts, changes, secret = (values[key] for key in ("name", "lasts", "changes", "secret"))
        with self._desk.repeating(self.submit):
            return self._desk.attempt(
                add_condition, self._people, name, lasts, anchor_in(values), changes, secret
            )
