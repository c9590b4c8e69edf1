"""The amount of damage, healing or temporary points for whoever is selected, and the buttons for it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tableside.dice import DiceError, describe, parse
from tableside.i18n import _
from tableside.table.core.combatants import persons
from tableside.table.core.log import added_entries, removed_entries
from tableside.table.core.messages import joined, number, say
from tableside.table.core.records import Change
from tableside.table.core.state import Refusal
from tableside.table.people.resistances import restore_party
from tableside.table.rolls.controls import Switch
from tableside.table.rolls.forms import forms_of
from tableside.table.rolls.harm.damage import DAMAGE, HEALING, Damage, Harm
from tableside.table.rolls.harm.temporary_points import TEMPORARY, remove_temporary, tracks_with_temporary
from tableside.table.rolls.kind import kind_of, shared_out
from tableside.table.rolls.logged import roll_of
from tableside.table.rolls.rolling import make_roll, plan_of
from tableside.table.stage.scenes import begins_a_scene
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk, give_focus
from tableside.ui.widgets.button import Button, SecretEye, TickBox, show_as_typed
from tableside.ui.widgets.keys import has_keyboard, leave
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, row
from tableside.ui.widgets.painting import plain_tooltip
from tableside.ui.widgets.text_field import TextField


def _as_total(typed: str) -> str:
    """Takes one number as the whole amount: a player who calls "4 damage" has added the +2 already."""
    return f"={typed.strip()}" if typed.strip().isdecimal() else typed


class HarmEntry(QWidget):
    """The field and its buttons. `details` is for the line below: what Enter would do, and real dice."""

    changed = Signal()
    """The chosen resistance has changed, or whether `details` has anything to say."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.track, self.is_busy = 0, False
        self._kind: Damage[Harm] = DAMAGE
        self._is_applying = False
        self._people = set(desk.selection)
        self.amount = TextField(_("Amount of damage or healing"), _("Amount"), width=76)
        self.amount.setToolTip(plain_tooltip(_("Type a number, or dice such as 1d4+2.")))
        self.secretly = SecretEye(
            _("Secretly"),
            _("Keeps the next damage or healing from the players: their numbers stay as they are"),
        )
        self.damage = Button(_("Damage"), tip=_("Takes the amount off the chosen resistance"))
        self.heal = Button(_("Heal"), tip=_("Gives the amount back to the chosen resistance"))
        self.setLayout(row(self.amount, self.secretly, self.damage, self.heal))
        self.echo = Label("", "muted", 12)
        self.each = TickBox(_("Roll for each"), _("Roll for each"))
        self.faces = TextField(_("Real dice for the amount"), width=64)
        self.faces.setToolTip(
            plain_tooltip(_("Type the whole amount that was rolled, or leave it empty to have it rolled"))
        )
        self._dice_caption = Label("", "muted", fixed=True)
        self._dice = boxed(row(self._dice_caption, self.faces))
        self.temporary = Button(
            _("Temporary"), tip=_("Gives the amount as temporary points, which damage takes first")
        )
        self.switches: dict[str, TickBox] = {}
        """The game's own ways to change damage, such as halving it, by the key of each."""
        self._switch_row = row()
        self.details = boxed(row(self.echo, self._switch_row, self.each, self._dice, self.temporary))
        self._add_commands()
        self.damage.clicked.connect(partial(self._press, DAMAGE))
        self.heal.clicked.connect(partial(self._press, HEALING))
        self.temporary.clicked.connect(partial(self._press, TEMPORARY))
        self.secretly.pressed.connect(self._stay_in_the_field)
        self.secretly.clicked.connect(self._echo)
        self.amount.textChanged.connect(self._echo)
        for field in (self.amount, self.faces):
            field.entered.connect(self._apply)
            field.abandoned.connect(self._start_afresh)
        self.amount.blurred.connect(self._drop_empty_healing)
        desk.selection_changed.connect(self._follow_selection)
        desk.turn_began.connect(self._move_on)
        desk.changed.connect(self._follow)
        desk.harm_is_secret = self.secretly.isChecked
        self._echo()

    def _add_commands(self) -> None:
        desk = self.desk

        def command(id: str, title: str, kind: Damage[Harm] = DAMAGE, secret: bool = False) -> Command:
            def run() -> None:
                self.secretly.setChecked(secret or self.secretly.isChecked())
                self._begin(kind)

            return Command(id, title, run, enabled=lambda: bool(desk.selection))

        tracks = len(desk.state.game.tracks)
        desk.commands.add(
            command("damage", _("Damage")),
            command("secret_damage", _("Damage secretly"), secret=True),
            command("heal", _("Heal"), HEALING),
            command("temporary", _("Give temporary points"), TEMPORARY),
            Command(
                "remove_temporary",
                _("Remove temporary points"),
                lambda: desk.do(remove_temporary, desk.selection, secret=self.secretly.isChecked()),
                enabled=lambda: any(tracks_with_temporary(desk.state, who) for who in desk.selection),
            ),
            Command(
                "other_track",
                _("Choose the next resistance"),
                lambda: self.choose_track((self.track + 1) % tracks),
                enabled=lambda: bool(desk.selection) and tracks > 1,
            ),
            Command(
                "restore",
                _("Restore the party"),
                lambda: desk.do(restore_party),
                tip=_("Heals every hero fully, and wakes the unconscious. Counters refill with Rest"),
            ),
        )

    @property
    def is_crowded(self) -> bool:
        """Whether `details` needs the whole of its line."""
        return self.is_busy and bool(self.switches) and not self._dice.isHidden()

    def choose_track(self, index: int) -> None:
        self.track = index
        self._echo()

    def _follow_selection(self) -> None:
        """An amount stays while it is being typed, or while more people are ticked to share it."""
        before, self._people = self._people, set(self.desk.selection)
        stays = has_keyboard(self) or has_keyboard(self.details) or before <= self._people
        if not stays:
            self._move_on()
        self._echo()

    def _follow(self, change: Change) -> None:
        """The eye is for one amount, and closes again when secret damage or healing is undone."""
        added, state = added_entries(change.edits), self.desk.state
        undone = (roll_of(state, one) for one in removed_entries(change.edits) if one.topic == "resistance")
        if any(roll and isinstance(roll.choices, Harm) and roll.choices.secret for roll in undone):
            self.secretly.setChecked(True)
            self._echo()
        elif any(one.topic == "resistance" for one in added) and self.secretly.isChecked():
            self.secretly.setChecked(bool(self.amount.text().strip()))
            self._echo()
        if any(map(begins_a_scene, added)):
            self._move_on()

    def _move_on(self) -> None:
        """Empties the field, so that its amount does not land on someone else. Secrecy stays asked for."""
        typed, secret = self.amount.text().strip(), self.secretly.isChecked()
        if self._is_applying or not (typed or self.track):
            return
        self._start_afresh()
        self.secretly.setChecked(secret)
        self._echo()
        if typed:
            words = _("The amount {amount} was not applied to anyone.").format(amount=typed)
            self.desk.afterwards(lambda: self.desk.told.emit(words, False))

    def _begin(self, kind: Damage[Harm]) -> None:
        self._kind = kind
        give_focus(self.amount)
        self.amount.selectAll()
        self._echo()

    def _press(self, kind: Damage[Harm], _checked: bool = False) -> None:
        self.amount.set(self.amount.text().strip() or self.desk.number_from_the_line())
        self._begin(kind)
        if self.amount.text():
            self._apply()

    def _drop_empty_healing(self) -> None:
        """Forgets a press of Heal that no amount followed, so that a later Enter does not heal."""

        def drop() -> None:
            if not self.amount.text().strip() and not has_keyboard(self.amount):
                self._kind = DAMAGE
                self._echo()

        # A click on the eye takes the keyboard away first, and then hands it back.
        self.desk.afterwards(drop)

    def _stay_in_the_field(self) -> None:
        if self._kind is not DAMAGE:
            give_focus(self.amount)

    def _echo(self) -> None:
        """Says what Enter would do, and to whom."""
        typed, understood, hint = self.amount.text().strip(), "", ""
        try:
            if typed and (dice := parse(typed)).has_dice:
                understood, hint = describe(dice), f"{number(dice.low)}–{number(dice.high)}"
        except DiceError:
            pass
        state, people, secret = self.desk.state, self.desk.selection, self.secretly.isChecked()
        self._dice.setVisible(bool(hint))
        self.each.setVisible(bool(hint and people[1:]))
        self._dice_caption.set(_("Real dice") if people[1:] else _("Real dice came to"))
        self.faces.setPlaceholderText(hint)
        self.is_busy = bool(typed) or has_keyboard(self.amount) or secret
        if self.is_busy:
            self._show_switches()
            wording = {
                DAMAGE: _("{track} damage to {who}"),
                HEALING: _("{track} healing for {who}"),
                TEMPORARY: _("Temporary {track} points for {who}"),
            }[self._kind]
            track, names = say(state.game.tracks[self.track].label), say(persons(state, people[:12]))
            words = [wording.format(track=track, who=names), _("secretly") * secret, understood]
            self.echo.set(say(joined(words)), "secret" if secret else "muted")
        self.changed.emit()

    def _own_switches(self, harm: Harm) -> list[Switch]:
        state = self.desk.state
        form = forms_of(state.game)[harm.kind]
        controls = form.kind.side_controls(state, harm, ())
        return [one for one in controls if isinstance(one, Switch) and not form.is_idle(harm, 0, one.key)]

    def _show_switches(self) -> None:
        wanted = {one.key: one for one in self._own_switches(self._usual_choices())}
        for key, switch in wanted.items():
            if key not in self.switches:
                box = self.switches[key] = TickBox(switch.label, switch.label)
                show_as_typed(box, switch.label)
                box.setToolTip(plain_tooltip(switch.tip))
                box.clicked.connect(lambda: give_focus(self.amount))
                self._switch_row.addWidget(box)
        for key, box in self.switches.items():
            box.setVisible(key in wanted)

    def _usual_choices(self) -> Harm:
        state = self.desk.state
        harm: Harm = kind_of(state, self._kind.id).proposed(state, self.desk.selection)
        return harm.but(track=state.game.tracks[self.track].id)

    def _choices(self) -> Harm:
        harm = self._usual_choices()
        ticked = {one.key: True for one in self._own_switches(harm) if self.switches[one.key].isChecked()}
        return harm.but(
            sides=tuple(side.but(**ticked) for side in harm.sides),
            amount=self.amount.text().strip(),
            secret=self.secretly.isChecked(),
            each=self.each.isChecked() and not self.each.isHidden(),
        )

    def _apply(self) -> None:
        desk, field = self.desk, self.amount
        if not field.text().strip():
            field.show_error(_("Type a number, or dice such as 1d4+2."))
            return
        try:
            if parse(field.text()).high < 0:
                raise DiceError(_("Type an amount of 0 or more. To give points back, click Heal."))
            plan, field = plan_of(desk.state, self._choices()), self.faces
            typed = zip(plan.asks, shared_out(self.faces.text(), len(plan.asks)), strict=False)
            throws = [ask.thrown(desk.state, _as_total(faces), desk.table.rng) for ask, faces in typed]
        except (DiceError, Refusal) as error:
            field.show_error(str(error))
            give_focus(field)
            return
        self._is_applying = True
        refusal = desk.attempt(make_roll, plan.roll.choices, throws)
        self._is_applying = False
        if refusal:
            self.amount.show_error(refusal)
        else:
            self._start_afresh(self.track)

    def _start_afresh(self, track: int = 0) -> None:
        if has_keyboard(self) or has_keyboard(self.details):
            leave(self)
        self._kind = DAMAGE
        self.secretly.setChecked(False)
        for box in (self.each, *self.switches.values()):
            box.setChecked(False)
        self.amount.set("")
        self.faces.set("")
        self.choose_track(track)
