"""The TM of a check or a save: typed, rolled, or one that was kept."""

from typing import Any, TypeVar

from tableside.dice import parse, written
from tableside.i18n import N_, _
from tableside.systems.enchanted_realms import targets
from tableside.systems.enchanted_realms.records import Attempt, KeptTm
from tableside.table.core.fields import Dice, Words
from tableside.table.core.messages import number
from tableside.table.core.state import Refusal
from tableside.ui.desk.binding import secret_switch
from tableside.ui.desk.forms import BoundForm
from tableside.ui.widgets.lines import caption
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick
from tableside.ui.widgets.select import Select
from tableside.ui.widgets.text_field import TextField

_TYPED, _NEW, _FORGET = "typed", "new", "forget"
_EXAMPLE = "12+d4"

A = TypeVar("A", bound=Attempt)


class TargetControls:
    """Holds the TM. It belongs to the obstacle, so it stays when someone else has a try."""

    def __init__(self, form: BoundForm, usual: str) -> None:
        self._form, self._desk, self.target = form, form.desk, Attempt(tm=usual)
        self.typed = TextField(_("TM, a number or dice"), written(_EXAMPLE), width=70)
        self.kept = Select(_("Kept TMs"), _("Kept TMs"))
        self.hidden = secret_switch(_("Keep the TM secret even in a public roll"))
        self.widgets = (caption(_("TM")), self.typed, self.kept, self.hidden)
        self.typed.textEdited.connect(self.set_typed)
        self.typed.entered.connect(self._check_typed)
        self.kept.picked.connect(self._pick)
        self.hidden.clicked.connect(self.toggle_hidden)
        form.named_parts |= {"target": self.typed, "against": self.kept}

    def refresh(self) -> None:
        state = self._desk.state
        kept = state.find(KeptTm, self.target.kept)
        self.typed.set(str(kept.value) if kept else self.target.tm)
        own = [
            Option(one.id, one.name, f"{one.dice} = {number(one.value)}", tone="secret")
            for one in reversed(state.all(KeptTm))
        ]
        more = [Option(_TYPED, _("Not a kept one")), Option(_FORGET, _("Forget one…"))] if own else []
        self.kept.set_options([*own, Option(_NEW, _("Roll one and keep it…")), *more])
        self.kept.set_value(kept.id if kept else "")
        self.hidden.setChecked(
            self.target.hidden or kept is not None or bool({*"dw"} & {*self.target.tm.lower()})
        )

    def put_into(self, choices: A) -> A:
        """Returns the choices with this TM."""
        kept = self.target.kept if self._desk.state.find(KeptTm, self.target.kept) else ""
        return choices.but(tm=self.target.tm, kept=kept, hidden=self.target.hidden)

    def set_typed(self, typed: str) -> None:
        self._change(tm=typed, kept="")

    def toggle_hidden(self) -> None:
        self._change(hidden=not self.target.hidden)

    def step(self, by: int) -> None:
        kept = self._desk.state.find(KeptTm, self.target.kept)
        try:
            dice = targets.read_tm(str(kept.value) if kept else self.target.tm)
        except Refusal as refusal:
            self.typed.show_error(str(refusal))
            return
        self.set_typed(str((dice.high if by > 0 else dice.low) + by))

    def rolled(self) -> None:
        """Goes over to the TM that was just rolled, so that its dice are not rolled again."""
        if not self._desk.state.find(KeptTm, self.target.kept) and parse(self.target.tm).has_dice:
            self._use_newest()

    def _use_newest(self) -> None:
        self._change(kept=self._desk.state.all(KeptTm)[-1].id)

    def _change(self, **changes: object) -> None:
        self.target = self.target.but(**changes)
        self._form.edited.emit()

    def _check_typed(self) -> None:
        try:
            targets.read_tm(self.typed.text())
        except Refusal as refusal:
            self.typed.show_error(str(refusal))

    def _pick(self, id: str) -> None:
        self._change(kept={_TYPED: "", _NEW: self.target.kept, _FORGET: self.target.kept}.get(id, id))
        if id in (_NEW, _FORGET):
            self._desk.afterwards(self._ask_for_new if id == _NEW else self._ask_to_forget)

    def _ask_to_forget(self) -> None:
        options = [Option(one.id, one.name, one.dice) for one in self._desk.state.all(KeptTm)]
        pick(self.kept, _("Forget which TM?"), options, lambda id: self._desk.do(targets.forget_tm, id))

    def _ask_for_new(self) -> None:
        desk = self._desk

        def keep(values: dict[str, Any]) -> str:
            refusal = desk.attempt(
                targets.keep_tm, values["name"], values["dice"], values["faces"], desk.table.rng
            )
            if not refusal:
                self._use_newest()
            return refusal

        fields = [
            Words("name", N_("For"), hint=N_("Iron lock"), limit=200),
            Dice("dice", N_("TM"), default=written(_EXAMPLE)),
            Words("faces", N_("Real dice"), hint=N_("Empty: the app rolls")),
        ]
        desk.ask(self.kept, _("A TM to keep"), fields, keep, submit=_("Keep"))
