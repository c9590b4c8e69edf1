"""The list of prepared attacks on a sheet, at the table or in the library."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.people.prepared_rolls import TACTICS, namesakes, prepared_on
from tableside.table.preparation import attacks
from tableside.table.preparation.attacks import Holder
from tableside.table.rolls.forms import forms_of
from tableside.table.rolls.harm.damage import Damage
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.attacks.attack_form import ask_about_attack
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.fields.sheet_form import SheetForm
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column, row
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick


class _AttackRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.button = Button(tip=_("Click to rename or change it"))
        self.kind = Label("", "muted", 12)
        self.delete_button = Button(kind="link", icon="cross", name=_("Delete"), tip=_("Delete"))
        self.setLayout(row(self.button, self.kind, self.delete_button))


class AttackList(QWidget):
    """Stands above the tactics in `form`. `holder` returns whose sheet that shows."""

    def __init__(self, desk: Desk, form: SheetForm, holder: Callable[[], Holder]) -> None:
        super().__init__()
        self._desk, self._form, self._holder = desk, form, holder
        self.rows: list[_AttackRow] = []
        self._list = column()
        self.add_button = Button(_("+ Attack"), tip=_("Prepares an attack, damage or any other roll"))
        self.add_button.clicked.connect(self._offer_kinds)
        self._note = Label("", "muted", 12)
        self.setLayout(column(self._list, row(self.add_button, self._note)))
        form.put_before(TACTICS.key, self)

    def refresh(self) -> None:
        holder = self._holder()
        rolls, (state, one) = prepared_on(holder.sheet), attacks.alone(self._desk.state, holder)
        for at in range(len(self.rows), len(rolls)):
            self.rows.append(new := _AttackRow())
            new.button.clicked.connect(partial(self._change, at))
            new.delete_button.clicked.connect(partial(self._delete, at))
            self._list.addWidget(new)
        titles = {kind.id: kind.title for kind in state.game.rolls}
        for line, roll in zip(self.rows, rolls, strict=False):
            line.button.setText(attacks.label_of(state, one, roll))
            line.kind.set(titles.get(roll.form, ""))
            line.delete_button.setAccessibleName(_("Remove {name}").format(name=roll.name))
        for at, line in enumerate(self.rows):
            line.setVisible(at < len(rolls))
        is_shared = isinstance(holder, Combatant) and namesakes(self._desk.state, holder.name)[1:]
        self._note.set(_("All the look-alikes share these.") if is_shared else "")

    def _offer_kinds(self) -> None:
        usual, forms = attacks.usual_kind(self._desk.state), forms_of(self._desk.state.game).values()
        kinds = [
            one.kind for one in forms if one.kind.saves and (one.has_tab or isinstance(one.kind, Damage))
        ]
        options = [Option(kind.id, kind.title) for kind in dict.fromkeys([usual, *kinds])]
        self._form.commit()
        pick(self.add_button, _("Kind of roll"), options, self._add)

    def _add(self, kind: str) -> None:
        ask_about_attack(self._desk, self.add_button, self._holder(), kind)

    def _change(self, at: int, _checked: bool = False) -> None:
        self._form.commit()
        holder = self._holder()
        ask_about_attack(self._desk, self.rows[at].button, holder, prepared_on(holder.sheet)[at])

    def _delete(self, at: int, _checked: bool = False) -> None:
        holder = self._holder()
        self._desk.do(attacks.delete_attack, holder, prepared_on(holder.sheet)[at].name)
