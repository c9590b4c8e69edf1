"""Hit evaluation, under the chain."""

from fractions import Fraction
from typing import Any

from PySide6.QtWidgets import QWidget

from tableside.dice import DiceError, Throw, faces_hint, format_chance, parse
from tableside.i18n import N_, _
from tableside.key_names import key_of
from tableside.systems.machines_and_sorcery import rules
from tableside.systems.machines_and_sorcery.hits import (
    HIT,
    PART_STATES,
    RATINGS,
    Hit,
    apply_tactical_result,
    hit_on,
    rate_hit,
)
from tableside.systems.machines_and_sorcery.records import Blow
from tableside.systems.machines_and_sorcery.sheet import MENTAL
from tableside.table.core.fields import FieldError, Words, whole_number
from tableside.table.core.messages import joined, say
from tableside.table.people.chains import Chain, unsettled
from tableside.table.people.resistances import MOST_DAMAGE
from tableside.table.rolls.rolling import Plan, make_roll, plan_of
from tableside.ui.desk.binding import secret_switch
from tableside.ui.desk.desk import Desk, give_focus
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.keys import has_keyboard, leave
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import caption, column, row
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.select import Select
from tableside.ui.widgets.text_field import TextField

_MENTAL, _TACTICAL = "mental", "tactical"


class HitBar(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.hit: Hit | None = None
        self._plan: Plan | None = None
        self._victim = ("", "")
        self.ratings = Chips(_("How effective the hit is"))
        self.kinds = Chips(_("Kind of hit"), fixed=True)
        self.part = TextField(_("Body part"), _("Body part"), width=96)
        self.ruling = Select(_("The body part"))
        self.ruling.set_options([Option(one.value, one.label) for one in PART_STATES])
        self.secretly = secret_switch(_("Secretly: the players' value stays"))
        self.summary, self.risk = Label(""), Label("", "muted", 12)
        self.die = TextField(_("Real dice for the damage"), width=84)
        self.amount = TextField(_("Damage that the GM picks"), width=76)
        self.apply_button = Button(_("Apply hit"), "primary")
        words = column(self.summary, self.risk)
        words.setSpacing(0)
        keys = f"{key_of('easier', 'Left')} {key_of('harder', 'Right')}"
        rating = row(caption(_("Hit")), self.ratings, self.kinds, self.part, self.ruling, self.secretly)
        self.setLayout(column(rating, row(words, self.die, self.amount, self.apply_button)))
        self.ratings.pressed.connect(self._rate)
        self.kinds.pressed.connect(self._press_kind)
        self.part.textChanged.connect(self.refresh)
        self.part.entered.connect(lambda: self.part.text().strip() and self.ruling.open())
        for field in (self.die, self.amount):
            field.entered.connect(self.roll)
            field.abandoned.connect(field.clear)
        for field in (self.part, self.die, self.amount):
            field.textEdited.connect(self._take_enter)
        self.apply_button.clicked.connect(self.roll)
        desk.settled.connect(self.refresh)
        desk.asker_changed.connect(self.refresh)
        self._clear()

    def _waiting_victim(self) -> tuple[str, str]:
        state, place = self.desk.state, self.desk.chain_place
        chain = state.find(Chain, place.chain)
        waiting = unsettled(state, chain) if chain and state.find(Blow, chain.id) else []
        return (place.chain, place.victim if place.victim in waiting else waiting[0]) if waiting else ("", "")

    def refresh(self) -> None:
        victim = self._waiting_victim()
        changed, self._victim = victim != self._victim, victim
        self.hit = hit = hit_on(self.desk.state, *victim) if victim[0] else None
        if changed:
            self._clear()
        if hit is None and has_keyboard(self):
            leave(self)
        self.setVisible(hit is not None)
        if hit:
            self._show(hit)
        elif self.desk.asker is self:
            self.desk.ask_as_usual()

    def _show(self, hit: Hit) -> None:
        hint = _(
            "Rate it by how it was made, where it landed, "
            "the attacker's strengths and the defender's weaknesses"
        )
        chips = [Chip(one.value, one.label, one.value == hit.rating, tooltip=hint) for one in RATINGS]
        tactical = Chip(
            _TACTICAL, _("Tactical…"), tooltip=_("A result in place of damage, such as a cut bowstring")
        )
        self.ratings.set_chips(chips)
        named = bool(self.part.text().strip())
        # A tactical result names no body part, and the row needs the room.
        self.kinds.set_chips(
            [Chip(_MENTAL, _("Mental"), hit.track == MENTAL.id), *([] if named else [tactical])]
        )
        self.ruling.setVisible(named)
        plan = self._plan = plan_of(self.desk.state, hit)
        dice = parse(HIT.dice(plan.roll))
        self.summary.set(plan.sum)
        advice = _("rate by how, where, strengths, weaknesses")
        self.risk.set(say(joined([f"{format_chance(plan.chance or Fraction())} {plan.needs}", advice])))
        self.die.setVisible(dice.has_dice)
        self.die.setPlaceholderText(_("Roll {faces}").format(faces=faces_hint(dice)))
        self.amount.setPlaceholderText(
            _("or {low}–{high}").format(low=dice.low, high=dice.high) if dice.has_dice else dice.text
        )
        asked = self.desk.asker is self
        self.apply_button.set(_("Apply hit"), "primary" if asked else "plain")

    def asking(self) -> str:
        return self._plan.name if self._plan and self.hit else ""

    def takes_dice(self) -> bool:
        return True

    def type_die(self, typed: str) -> None:
        field = self.amount if self.die.isHidden() or typed == "=" else self.die
        give_focus(field)
        field.set(typed.removeprefix("="))

    def step(self, by: int) -> None:
        if self.hit:
            place = min(max(rules.RATINGS.index(self.hit.rating) + by, 0), len(rules.RATINGS) - 1)
            self._rate(rules.RATINGS[place])

    def roll(self, typed: str = "") -> None:
        if self.hit is None or (thrown := self._thrown(self.hit)) is None:
            return
        part, secret = self.part.text().strip(), self.secretly.isChecked()
        hit = thrown[0].but(part=part, part_state=self.ruling.value, secret=secret)
        with self.desk.repeating(self.roll):
            refusal = self.desk.attempt(make_roll, hit, thrown[1])
        if refusal:
            self.amount.show_error(refusal)
        else:
            self._move_on()

    def toggle_mental(self) -> None:
        if self.hit:
            self.desk.do(rate_hit, *self._victim, self.hit.rating, self.hit.track != MENTAL.id)

    def ask_for_tactical_result(self) -> None:
        secret = self.secretly.isChecked()
        hit = (self.hit or Hit()).but(secret=secret)

        def apply(values: dict[str, Any]) -> str:
            refusal = self.desk.attempt(apply_tactical_result, hit, values["result"])
            return refusal or self._move_on()

        field = Words("result", N_("Result"), hint=N_("bowstring cut"), limit=200)
        title, note = _("A tactical result"), _("In place of damage. It stays as a condition.")
        self.desk.ask(
            self.kinds,
            title,
            [field],
            apply,
            note=note,
        )

    def _thrown(self, hit: Hit) -> tuple[Hit, list[Throw]] | None:
        """Returns the hit with an amount that the GM has picked, or with its dice."""
        state, picked = self.desk.state, self.amount.text().strip()
        try:
            if picked:
                return hit.but(amount=str(whole_number(picked, 0, MOST_DAMAGE))), []
            return hit, [
                ask.thrown(state, self.die.text(), self.desk.table.rng) for ask in plan_of(state, hit).asks
            ]
        except (DiceError, FieldError) as error:
            field = self.amount if picked else self.die
            field.show_error(error.message)
            give_focus(field)
            return None

    def _move_on(self) -> str:
        if has_keyboard(self):
            leave(self)
        self._clear()
        if self.hit:
            self.desk.ask_at(self)
        return ""

    def _rate(self, rating: rules.Rating) -> None:
        if self.hit:
            self._take_enter()
            self.desk.do(rate_hit, *self._victim, rating, self.hit.track == MENTAL.id)

    def _press_kind(self, id: str) -> None:
        self._take_enter()
        (self.toggle_mental if id == _MENTAL else self.ask_for_tactical_result)()

    def _take_enter(self) -> None:
        self.desk.ask_at(self)

    def _clear(self) -> None:
        for field in (self.part, self.die, self.amount):
            field.set("")
        self.ruling.set_value("hit")
        self.secretly.setChecked(False)
