"""The rows that this game's rolls share: sub-attributes, edge and other modifier, and the TM."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct, structs
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from tableside.i18n import N_, _
from tableside.key_names import key_of
from tableside.systems.enchanted_realms import sheet, targets
from tableside.systems.enchanted_realms.records import Effort, KeptTm, Target
from tableside.table.combatants import Combatant, secretly_changed
from tableside.table.fields import Dice, Words
from tableside.table.messages import number, say, signed
from tableside.table.records import one_of
from tableside.table.saved_checks import Modifier
from tableside.table.state import Refusal, State
from tableside.ui.gm.desk import Desk
from tableside.ui.gm.forms import secret_switch
from tableside.ui.widgets.chips import Chip, Chips, OneOf
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import caption, row
from tableside.ui.widgets.number_field import NumberField
from tableside.ui.widgets.options import Option
from tableside.ui.widgets.picker import pick
from tableside.ui.widgets.select import Select
from tableside.ui.widgets.text_field import TextField

_SHORT_NAMES = (
    *(N_("STR"), N_("AGI"), N_("RES"), N_("LOG"), N_("PER")),
    *(N_("JUD"), N_("WIL"), N_("FAI"), N_("MUS")),
)
# Will is I, which leaves W for picking who rolls.
_LETTERS = "sarlpjifm"
_KEPT_FOR_COMMANDS = "cegknortvwxyz"
_TYPED, _NEW, _FORGET = "typed", "new", "forget"


_OF_THE_EFFORT = ("attribute", "skill", "modifier", "secret_modifier", "advantage", "disadvantage")


class SetUp(Struct, frozen=True, kw_only=True):
    """What a saved check or save keeps. Rank and aids are the roller's own, and so are left out."""

    attribute: Annotated[str, one_of(sheet.ATTRIBUTES)]
    target: Target
    skill: str = ""
    modifier: Modifier = 0
    secret_modifier: bool = False
    advantage: bool = False
    disadvantage: bool = False
    plain: bool = False
    seconds: Annotated[int, Meta(ge=1)] | None = None
    preset: str = ""

    @classmethod
    def of(cls, effort: Effort, **rest: Any) -> "SetUp":
        return cls(**{name: getattr(effort, name) for name in _OF_THE_EFFORT}, **rest)

    def effort(self, who: str = "") -> Effort:
        return Effort(who=who, **{name: getattr(self, name) for name in _OF_THE_EFFORT})


def letters_for(names: Sequence[str], kept: str = _KEPT_FOR_COMMANDS) -> list[str]:
    """A letter of each name that presses its chip, where one is free."""
    letters: list[str] = []
    for name in names:
        free = (one for one in name.lower() if one.isalpha() and one not in (*kept, *letters))
        letters.append(next(free, ""))
    return letters


class EffortControls(QObject):
    """Shows an effort, and emits it as the GM would have it."""

    edited = Signal(object)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._effort = Effort()
        self.attributes = OneOf(_("Sub-attribute"))
        self.edge = Chips(_("Advantage and disadvantage"))
        self.other = NumberField(_("Other modifier"), signed=True, width=46)
        self.secret = secret_switch(_("The modifier is secret"))
        self.attribute_row = row(caption(_("Attribute")), self.attributes)
        self.modifiers = (self.edge, Label(_("Other"), "muted", fixed=True), self.other, self.secret)
        self.attributes.pressed.connect(lambda id: self._change(attribute=id))
        self.edge.pressed.connect(self.toggle)
        self.other.value_changed.connect(lambda value: self._change(modifier=value))
        self.secret.clicked.connect(lambda on: self._change(secret_modifier=on))

    def show_effort(self, state: State, effort: Effort, lone: Combatant | None) -> None:
        """The modifiers are shown only for someone who rolls alone."""
        self._effort, chips = effort, []
        for (id, name), short, letter in zip(sheet.ATTRIBUTES.items(), _SHORT_NAMES, _LETTERS, strict=True):
            text = f"{_(short)} {signed(sheet.modifier(state, lone, id))}" if lone else _(short)
            tone = "secret" if lone and secretly_changed(state, lone.id, id) else "text"
            chips.append(Chip(id, text, id == effort.attribute, tone=tone, letter=letter, tooltip=say(name)))
        self.attributes.set_chips(chips)
        self.attributes.set_current(effort.attribute)
        self.edge.set_chips(
            [
                Chip("advantage", _("Advantage"), effort.advantage, tooltip=key_of("advantage", "Shift+H")),
                Chip(
                    "disadvantage",
                    _("Disadvantage"),
                    effort.disadvantage,
                    tooltip=key_of("disadvantage", "Shift+M"),
                ),
            ]
        )
        self.other.set_value(effort.modifier)
        self.secret.setChecked(effort.secret_modifier)

    def parts(self) -> dict[str, QWidget]:
        return {"attributes": self.attributes, "other": self.other}

    def toggle(self, edge: str) -> None:
        self._change(**{edge: not getattr(self._effort, edge)})

    def _change(self, **changes: object) -> None:
        self.edited.emit(structs.replace(self._effort, **changes))


def spent(effort: Effort) -> Effort:
    """Without what was granted for one roll alone."""
    return Effort(who=effort.who, attribute=effort.attribute, skill=effort.skill)


class TargetControls(QObject):
    """Holds the TM. It belongs to the obstacle, so it stays when someone else has a try."""

    edited = Signal()

    def __init__(self, parent: QWidget, desk: Desk, usual: str) -> None:
        super().__init__(parent)
        self._desk, self.target = desk, Target(typed=usual)
        self.typed = TextField(_("TM, a number or dice"), "12+d4", width=70)
        self.kept = Select(_("Kept TMs"), _("Kept TMs"))
        self.hidden = secret_switch(_("Keep the TM secret even in a public roll"))
        self.widgets = (caption(_("TM")), self.typed, self.kept, self.hidden)
        self.typed.textEdited.connect(self.set_typed)
        self.typed.entered.connect(self._check_typed)
        self.kept.picked.connect(self._pick)
        self.hidden.clicked.connect(self.toggle_hidden)

    def refresh(self) -> None:
        state = self._desk.state
        kept = state.find(KeptTm, self.target.kept)
        self.typed.set(str(kept.value) if kept else self.target.typed)
        own = [
            Option(one.id, one.name, f"{one.dice} = {number(one.value)}", tone="secret")
            for one in reversed(state.all(KeptTm))
        ]
        more = [Option(_TYPED, _("Not a kept one")), Option(_FORGET, _("Forget one…"))] if own else []
        self.kept.set_options([*own, Option(_NEW, _("Roll one and keep it…")), *more])
        self.kept.set_value(kept.id if kept else "")
        self.hidden.setChecked(
            self.target.hidden or kept is not None or bool({*"dw"} & {*self.target.typed.lower()})
        )

    def parts(self) -> dict[str, QWidget]:
        return {"target": self.typed, "against": self.kept}

    def to_save(self) -> Target:
        """Should a kept TM be forgotten later, its dice stand in for it."""
        if kept := self._desk.state.find(KeptTm, self.target.kept):
            return Target(typed=kept.dice, kept=kept.id, hidden=True)
        targets.read_tm(self.target.typed)
        return structs.replace(self.target, kept="")

    def set_typed(self, typed: str) -> None:
        self._change(typed=typed, kept="")

    def toggle_hidden(self) -> None:
        self._change(hidden=not self.target.hidden)

    def step(self, by: int) -> None:
        try:
            marks = targets.marks_of(self._desk.state, self.target)
        except Refusal as refusal:
            self.typed.show_error(str(refusal))
            return
        self.set_typed(str(max(marks) + by if by > 0 else min(marks) + by))

    def rolled(self) -> None:
        """Dice that were just rolled for the TM are not rolled again."""
        if targets.tm_asks(self._desk.state, self.target):
            self._use_newest()

    def _use_newest(self) -> None:
        self._change(kept=self._desk.state.all(KeptTm)[-1].id)

    def _change(self, **changes: object) -> None:
        self.target = structs.replace(self.target, **changes)
        self.edited.emit()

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
            Dice("dice", N_("TM"), default="12+d4"),
            Words("faces", N_("Real dice"), hint=N_("Empty: the app rolls")),
        ]
        desk.ask(self.kept, _("A TM to keep"), fields, keep, submit=_("Keep"))
