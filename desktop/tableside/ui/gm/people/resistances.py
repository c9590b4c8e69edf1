"""Everyone's resistances, damage and healing, and the rolls that damage has made due."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tableside.dice import DiceError, describe, faces_hint, parse
from tableside.i18n import _
from tableside.key_names import keyed
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import joined, say
from tableside.table.core.state import Refusal
from tableside.table.people.resistances import restore_party
from tableside.table.rolls.damage import DAMAGE, HEALING, Harm
from tableside.table.rolls.kind import shared_out
from tableside.table.rolls.rolling import make_roll, plan_of
from tableside.ui.commands.table import Command
from tableside.ui.desk.binding import secret_switch
from tableside.ui.desk.desk import Desk, give_focus
from tableside.ui.desk.game_ui import GameUi
from tableside.ui.gm.check.due_form import due_chips
from tableside.ui.gm.people.resistance_list import ResistanceList, TrackHeadings
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chips
from tableside.ui.widgets.keys import has_keyboard, leave
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.text_field import TextField


class ResistancesPanel(QWidget):
    due_picked = Signal(str)

    def __init__(self, desk: Desk, game_ui: GameUi) -> None:
        super().__init__()
        self.desk = desk
        self._heals = self._each = False
        has_damage = bool(desk.state.game.tracks)
        if has_damage:
            self._add_commands()
        self.list = ResistanceList(desk)
        self.headings = TrackHeadings(self.list)
        self.due = Chips(_("Rolls that are due"))
        self._due_row = boxed(row(Label(_("Due"), "accent", bold=True, fixed=True), self.due))
        self.echo = Label("", "muted", 12, wrap=True)
        self.amount = TextField(_("Amount of damage or healing"), _("4 or 1d4+2"))
        self.faces = TextField(_("Real dice for the amount"), width=64)
        self.secretly = secret_switch(_("Secretly: the players' value stays"))
        self.header = (self.secretly,) if has_damage else ()
        self.damage, self.heal = (
            Button(_("Damage")),
            Button(_("Heal")),
        )
        entry = boxed(row(self.amount, self.faces, self.damage, self.heal))
        rows = column(self.headings, self.list)
        rows.setSpacing(0)
        self.setLayout(
            column(rows, game_ui.footers.get("resistances", column()), self._due_row, self.echo, entry)
        )
        entry.setVisible(has_damage)
        # Without damage the switch is in no header, and so has no parent.
        self.destroyed.connect(self.secretly.deleteLater)
        self._connect()
        self.refresh()
        self._echo()

    def _connect(self) -> None:
        self.list.track_clicked.connect(self._choose_track)
        self.headings.clicked.connect(self._choose_track)
        self.due.pressed.connect(self.due_picked)
        self.damage.clicked.connect(lambda: self._press(heals=False))
        self.heal.clicked.connect(lambda: self._press(heals=True))
        self.secretly.clicked.connect(self._echo)
        self.amount.textChanged.connect(self._echo)
        self.amount.left.connect(self._abandon)
        self.faces.left.connect(self._abandon)
        self.amount.entered.connect(self._apply)
        self.faces.entered.connect(self._apply)
        self.desk.changed.connect(self.refresh)
        self.desk.saved_without_form.connect(self._take)
        self.desk.selection_changed.connect(self._echo)

    def _add_commands(self) -> None:
        desk = self.desk

        def command(id: str, title: str, heals: bool = False, secret: bool = False) -> Command:
            def run() -> None:
                self.secretly.setChecked(secret or self.secretly.isChecked())
                self._begin(heals)

            return Command(id, title, run, enabled=lambda: bool(desk.selection))

        desk.commands.add(
            command("damage", _("Damage")),
            command("secret_damage", _("Damage secretly"), secret=True),
            command("heal", _("Heal"), heals=True),
            Command(
                "other_track",
                _("Switch the resistance to change"),
                self._next_track,
            ),
            Command("restore", _("Restore the party"), lambda: desk.do(restore_party)),
        )

    def refresh(self) -> None:
        self.list.refresh()
        self.due.set_chips(chips := due_chips(self.desk.state))
        self._due_row.setVisible(bool(chips))

    def _choose_track(self, index: int) -> None:
        self.headings.chosen = index if index < len(self.desk.state.game.tracks) else 0
        self.headings.update()
        self._echo()

    def _next_track(self) -> None:
        self._choose_track((self.headings.chosen + 1) % len(self.desk.state.game.tracks))

    def _begin(self, heals: bool) -> None:
        self._heals = heals
        give_focus(self.amount)
        self.amount.selectAll()
        self._echo()

    def _press(self, heals: bool) -> None:
        self._begin(heals)
        if self.amount.text().strip():
            self._apply()

    def _echo(self) -> None:
        """Says what Enter would do, and to whom."""
        typed, understood, hint = self.amount.text().strip(), "", ""
        try:
            if typed and (dice := parse(typed)).has_dice:
                understood, hint = describe(dice), faces_hint(dice)
        except DiceError:
            pass
        self.faces.setVisible(bool(hint))
        self.faces.setPlaceholderText(hint)
        state, secret = self.desk.state, self.secretly.isChecked()
        each = _("Rolled for each") if self._each else ""
        busy = bool(typed) or has_keyboard(self.amount) or secret or self.headings.chosen > 0
        self.echo.setVisible(busy)
        if busy:
            wording = _("{track} healing for {who}") if self._heals else _("{track} damage to {who}")
            people = ", ".join(state.get(Combatant, id).label for id in self.desk.selection)
            what = wording.format(track=say(state.game.tracks[self.headings.chosen].label), who=people[:120])
            self.echo.set(
                say(joined([what, _("secretly") if secret else "", understood, each])),
                "secret" if secret else "muted",
            )

    def _choices(self) -> Harm:
        state = self.desk.state
        harm = (HEALING if self._heals else DAMAGE).proposed(state, self.desk.selection)
        track = state.game.tracks[self.headings.chosen].id
        amount, secret = self.amount.text().strip(), self.secretly.isChecked()
        return harm.but(track=track, amount=amount, secret=secret, each=self._each)

    def typed_harm(self) -> Harm | None:
        """Returns the damage or healing that is being typed, if there is any."""
        return self._choices() if self.amount.text().strip() else None

    def _take(self, harm: Harm) -> None:
        self._each = harm.each
        self.amount.set(harm.amount)
        self.secretly.setChecked(harm.secret)
        self._choose_track(
            next((at for at, one in enumerate(self.desk.state.game.tracks) if one.id == harm.track), 0)
        )
        self._begin(harm.kind == HEALING.id)

    def _apply(self) -> None:
        desk, field = self.desk, self.amount
        if not desk.selection or not field.text().strip():
            field.show_error(
                _("Type a number, or dice such as 1d4+2.") if desk.selection else _("Add someone first.")
            )
            return
        try:
            if parse(field.text()).high < 0:
                raise DiceError(keyed(_("Type an amount of 0 or more; {heal} heals."), heal="H"))
            plan, field = plan_of(desk.state, self._choices()), self.faces
            typed = zip(plan.asks, shared_out(self.faces.text(), len(plan.asks)), strict=False)
            throws = [ask.thrown(desk.state, faces, desk.table.rng) for ask, faces in typed]
        except (DiceError, Refusal) as error:
            field.show_error(str(error))
            give_focus(field)
            return
        if refusal := desk.attempt(make_roll, plan.roll.choices, throws):
            self.amount.show_error(refusal)
        else:
            self._abandon()

    def _abandon(self) -> None:
        """Goes back to plain damage, so that the next D does what it always does."""
        if has_keyboard(self):
            leave(self)
        self._heals = self._each = False
        self.secretly.setChecked(False)
        self.amount.set("")
        self.faces.set("")
        self._choose_track(0)
