"""The fields in which Correct and Ruling offer a logged roll, built from its declared controls."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from msgspec import Struct

from tableside.dice import Throw
from tableside.dice.words import bare_face
from tableside.i18n import N_, Verbatim, _
from tableside.table.core import fields
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Field, FieldError
from tableside.table.core.log import Entry
from tableside.table.core.messages import Message, say
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.rolls.asks import Ask
from tableside.table.rolls.choosing import Setting, cleared, personal_controls, with_people, with_settings
from tableside.table.rolls.controls import Control, Number, People, Person, Pick, Switch, Typed
from tableside.table.rolls.corrections import (
    AS_ROLLED,
    correct_roll,
    correct_text,
    correctable_roll,
    following_people,
)
from tableside.table.rolls.forms import Form, forms_of
from tableside.table.rolls.kind import RollKind, kind_of
from tableside.table.rolls.values import FIRST, Choices, Roll
from tableside.table.secrecy.publishing import logged

_WHO, _DICE, _MORE_DICE, _TEXT = "who", "dice", "more_dice", "text"
_NOBODY = "nobody"
_OWN = ".own."
"""Stands in the key of a field for one of a group alone."""
NOTE = "note"


class _Offer(Struct, frozen=True):
    """A field that stands for a control."""

    field: Field
    control: Control
    sides: tuple[int, ...] | None
    read: Callable[[Any], Any] = lambda value: value


def _key(key: str, suffix: object) -> str:
    return key if str(suffix) == FIRST else f"{key}.{suffix}"


def _people(state: State, roll: Roll[Any]) -> dict[str, str]:
    """Returns everyone's name by id, with those in the roll who have left."""
    then = {who: say(one.person) for who, one in roll.basis.people.items()}
    return {
        who: Verbatim(name)
        for who, name in (then | {one.id: one.label for one in state.all(Combatant)}).items()
    }


def _pick_field(key: str, label: str, control: Pick, value: Any) -> tuple[Field, Callable[[Any], Any]]:
    values = {
        one.value if isinstance(one.value, str) and one.value else f"#{at}": one
        for at, one in enumerate(control.options)
    }
    options: dict[str, str] = {id: Verbatim(one.label) for id, one in values.items()}
    offered = [one.value for one in control.options]
    if control.grades:
        grades = {str(one.value): one for one in control.grades}
        now = {id: str(value[one.value]) for id, one in values.items() if str(value.get(one.value)) in grades}
        others = {name: grade for name, grade in value.items() if name not in offered}
        field = fields.Ticks(
            key,
            label,
            options=options,
            grades={id: Verbatim(one.label) for id, one in grades.items()},
            default=now,
        )
        return (
            field,
            lambda ticks: (
                others
                | {values[id].value: grades[grade].value for id, grade in ticks.items() if id in values}
            ),
        )
    if control.many:
        now = {id: "" for each in value for id, one in values.items() if one.value == each}
        rest = tuple(each for each in value if each not in offered)
        return fields.Ticks(key, label, options=options, default=now), lambda ticks: (
            *rest,
            *(values[id].value for id in ticks if id in values),
        )
    chosen = next((id for id, one in values.items() if one.value == value), _NOBODY)
    options = options if chosen in options else {_NOBODY: N_("As it was"), **options}
    return fields.Choice(
        key, label, options=options, default=chosen
    ), lambda id: values[id].value if id in values else value


def _offer(
    key: str, label: str, control: Control, value: Any, people: Mapping[str, str]
) -> tuple[Field, Callable[[Any], Any]]:
    match control:
        case Pick():
            return _pick_field(key, label, control, value)
        case People(several=False) if len(value) == 1:
            return fields.Choice(key, label, options=people, default=value[0]), lambda who: (who,)
        case People():
            return fields.Ticks(key, label, options=people, default=dict.fromkeys(value, "")), tuple
        case Person():
            options = people if value in people else {_NOBODY: N_("Nobody"), **people}
            return fields.Choice(
                key, label, options=options, default=value if value in people else _NOBODY
            ), str
        case Number(optional=True):
            read = partial(fields.whole_number, low=control.low, high=control.high)
            field = fields.Words(
                key,
                label,
                default="" if value is None else str(value),
                tip=N_("Leave it empty for the usual one."),
            )
            return field, lambda typed: read(typed) if str(typed).strip() else None
        case Number():
            return fields.Number(
                key, label, low=min(control.low, value), high=max(control.high, value), default=value
            ), int
        case Typed(dice=True):
            return fields.Dice(key, label, default=value, repeats=control.repeats), str
        case Typed():
            return fields.Words(key, label, default=value, limit=max(control.limit, len(value))), str
    return fields.Toggle(key, label, default=value), bool


def _is_rare(form: Form[Any], control: Control, value: Any) -> bool:
    """Returns whether a control waits behind "More options": it keeps a secret, or Check has it there too."""
    is_added = isinstance(control, Switch) or (isinstance(control, Pick) and (control.many or control.grades))
    if (is_added and value) or (isinstance(control, Typed) and control.takes == "bare"):
        return False
    in_sight = form.rows is None or any(control.key in keys.split() for _caption, keys in form.rows)
    return not in_sight or (isinstance(control, Switch) and control.hides)


def _captioned(field: Field, form: Form[Any], control: Control, owner: str) -> Field:
    """Returns a field under the caption that Check gives it. Numbers, dice and switches share a line."""
    if isinstance(control, Number | Switch) or (isinstance(control, Typed) and control.dice):
        label = Verbatim(f"{owner}: {control.label}") if owner else field.label
        tip = Verbatim(words) if (words := control.hint or control.tip) and not field.tip else field.tip
        beside = label if isinstance(control, Typed) and not owner else owner and Verbatim(owner)
        return replace(field, label=label, caption=field.label, beside=beside, tip=tip)
    leading = (caption for caption, keys in form.rows or () if keys.split()[0] == control.key)
    name = next(leading, "") or control.label
    hint = control.hint and Verbatim(control.hint)
    return replace(field, label=Verbatim(f"{owner}: {name}" if owner else name), hint=hint)


def _differs(choices: Choices, control: Control) -> bool:
    return len({getattr(side, control.key) for side in choices.sides}) > 1


def _offers(state: State, kind: RollKind[Any], roll: Roll[Any], shown: Choices) -> Iterator[_Offer]:
    """Yields a field for each of the roll's controls, with the value that it has in `shown`."""
    choices, people, form = roll.choices, _people(state, roll), forms_of(state.game)[kind.id]
    everyone = tuple(range(len(choices.sides)))
    present = {at: one for at in everyone if (one := state.find(Combatant, choices.sides[at].who))}
    personal = personal_controls(state, choices)
    for_each = [one for one in personal if not (isinstance(one, Switch) and one.hides)]
    shared = {"who": "", **{one.key: None for one in personal}}
    alike = all(side.but(**shared) == choices.sides[0].but(**shared) for side in choices.sides)
    groups = [everyone] if kind.shape == "group" and alike else [(at,) for at in everyone]
    listed: list[tuple[Control, tuple[int, ...] | None]] = [
        (control, group)
        for group in groups
        for control in kind.side_controls(state, choices, [present[at] for at in group if at in present])
        if control not in for_each or (alike and not _differs(choices, control))
    ]
    for control, sides in (*listed, *((control, None) for control in kind.controls(state, choices))):
        value = getattr(shown.sides[sides[0]] if sides else shown, control.key)
        was = getattr(choices.sides[sides[0]] if sides else choices, control.key)
        is_empty = isinstance(control, Pick) and not control.options
        if control.corrects and not is_empty and not (isinstance(control, Switch) and control.hides and was):
            is_first_rival = bool(sides and kind.shape == "rivals" and not sides[0])
            is_named = groups[1:] and not is_first_rival
            owner = people.get(choices.sides[sides[0]].who, form.bare_rival) if sides and is_named else ""
            key = _key(control.key, sides[0] if sides else FIRST)
            field, read = _offer(key, Verbatim(control.label), control, value, people)
            is_rival = bool(sides and sides[0] and (choices.sides[sides[0]].who or isinstance(control, Pick)))
            field = replace(field, rare=is_rival or _is_rare(form, control, was))
            yield _Offer(_captioned(field, form, control, owner), control, sides, read)
    for at, side in enumerate(choices.sides):
        for control in for_each:
            value = getattr(shown.sides[at], control.key)
            field, read = _offer(f"{control.key}{_OWN}{at}", Verbatim(control.label), control, value, people)
            field = replace(field, rare=not _differs(choices, control))
            yield _Offer(_captioned(field, form, control, people.get(side.who, "")), control, (at,), read)


def choice_fields(state: State, choices: Choices, wanted: Callable[[Control], bool]) -> list[Field]:
    """Returns a field for each wanted control of a roll that has not been made, the short ones last."""
    form = forms_of(state.game)[choices.kind]
    offered = (
        replace(one.field, rare=one.field.rare or form.is_idle(choices, 0, one.control.key))
        for one in _open_offers(state, choices)
        if wanted(one.control)
    )
    return sorted(offered, key=lambda field: field.beside == "")


def with_field_values(state: State, choices: Choices, values: Mapping[str, Any]) -> Choices:
    """Returns the choices with the values of the fields that `choice_fields` gave."""
    offers = (one for one in _open_offers(state, choices) if one.field.key in values)
    changed = [one for one in offers if one.field.default != values[one.field.key]]
    try:
        settings = [Setting(one.control, one.read(values[one.field.key]), one.sides) for one in changed]
    except FieldError as error:
        raise Refusal(error.message) from error
    return with_settings(choices, settings)


def _open_offers(state: State, choices: Choices) -> Iterator[_Offer]:
    """Yields the offers of a roll in which even a switch that hides something can be turned off."""
    kind = kind_of(state, choices.kind)
    bare = cleared(state, choices, lambda control: isinstance(control, Switch) and control.hides)
    return _offers(state, kind, Roll(choices=bare), choices)


def _as_typed(ask: Ask, thrown: Throw) -> str:
    if thrown.ruled is not None:
        return _("pass") if thrown.ruled else _("fail")
    faces = " ".join(map(bare_face, thrown.dice))
    return faces or (f"={thrown.total + ask.bonus}" if ask.bonus or ask.is_amount else str(thrown.total))


def _dice_fields(kind: RollKind[Any], roll: Roll[Any]) -> Iterator[Field]:
    asks = kind.asks(roll)
    for ask in asks:
        name = say(ask.label or (roll.basis.of(ask.who).person if ask.who else "")) if asks[1:] else ""
        label = Verbatim(f"{name}: " + _("Dice")) if name else N_("Dice")
        yield fields.Words(
            _key(_DICE, ask.key),
            label,
            default=_as_typed(ask, roll.throw(ask.key)),
            caption=name and Verbatim(name),
            beside=N_("Dice"),
            tip=N_("Type what the die showed."),
        )


def _who_fields(state: State, kind: RollKind[Any], roll: Roll[Any]) -> Iterator[Field]:
    people, sides = _people(state, roll), roll.choices.sides
    if kind.fixed_people:
        return
    if kind.shape == "group" and len(sides) > 1:
        yield fields.Ticks(
            _WHO, N_("Who"), options=people, default=dict.fromkeys(roll.choices.people, ""), rare=True
        )
        return
    for at, side in enumerate(sides):
        label = _("Who") if not at else _("Side {n}").format(n=at + 1) if sides[2:] else _("Rival")
        field, _read = _offer(_key(_WHO, at), Verbatim(label), Person(_WHO, ""), side.who, people)
        yield replace(field, rare=at > 0)


def _with_who(roll: Roll[Any], values: Mapping[str, Any]) -> Roll[Any]:
    """Returns the roll for the people in these values, whose sheets give the options for the rest."""
    choices = roll.choices
    if isinstance(ticked := values.get(_WHO), Mapping):
        if not ticked:
            raise Refusal(_("Say who rolls."))
        same = set(ticked) == set(choices.people)
        return roll if same else roll.but(choices=with_people(choices, list(ticked)))
    named = (values.get(_key(_WHO, at), _NOBODY) for at in range(len(choices.sides)))
    sides = (
        side if who == _NOBODY else side.but(who=who) for side, who in zip(choices.sides, named, strict=True)
    )
    return roll.but(choices=choices.but(sides=tuple(sides)))


def _chosen(state: State, kind: RollKind[Any], roll: Roll[Any], values: Mapping[str, Any]) -> Choices:
    """Returns the roll's choices with these values. What one implies gives way to another that is given."""
    offers = [one for one in _offers(state, kind, roll, roll.choices) if one.field.key in values]

    def settings(changed: Iterable[_Offer]) -> list[Setting]:
        try:
            return [Setting(one.control, one.read(values[one.field.key]), one.sides) for one in changed]
        except FieldError as error:
            raise Refusal(error.message) from error

    changed = [one for one in offers if one.field.default != values[one.field.key]]
    before: Choices = roll.choices
    implying = with_settings(before, settings(changed))
    now = {one.field.key: one.field.default for one in _offers(state, kind, roll, implying)}
    undone = (one for one in offers if one not in changed and now[one.field.key] != values[one.field.key])
    return with_settings(before, settings([*changed, *undone]))


def correctable(state: State, entry: Entry, edits: Mapping[str, Any] | None = None) -> list[Field]:
    """Returns what Correct offers for an entry, the likeliest first. Each default is the present value.

    Given the values that the GM has changed so far, the options and the defaults follow those.
    """
    if entry.topic in ("turn", "setup"):
        return []
    text = entry.result.description
    described = fields.Words(_TEXT, N_("Text"), default=text, lines=4 if "\n" in text else 1)
    if (roll := correctable_roll(state, entry)) is None:
        return [described]
    kind = kind_of(state, roll.choices.kind)
    moved = _with_who(roll, edits or {})
    form, chosen = forms_of(state.game)[kind.id], _chosen(state, kind, moved, edits or {})
    offers = [
        one
        for one in _offers(state, kind, moved, chosen)
        if not form.is_idle(chosen, one.sides[0] if one.sides else 0, one.control.key)
    ]
    # Each side's fields stay together, with the short ones last, so that those fill a line.
    own = [one for one in offers if _OWN in one.field.key]
    offers = [one for one in offers if one not in own]
    last = max((one.sides[0] for one in offers if one.sides), default=0)
    offers.sort(key=lambda one: (one.sides[0] if one.sides else last and last + 1, one.field.beside == ""))
    offers += own
    amounts = [one.field for one in offers if isinstance(one.control, Typed) and one.control.takes == "bare"]
    rest = [one.field for one in offers if one.field not in amounts]
    tip = N_("If the change calls for more dice, type what they showed. Left empty, Tableside rolls.")
    more = fields.Words(_MORE_DICE, N_("Extra dice"), tip=tip, beside=N_("Extra dice"), rare=True)
    dice = list(_dice_fields(kind, roll))
    first = [*amounts, *dice] if kind.topic == "resistance" else [*dice, *amounts]
    described = replace(described, label=N_("Doing"), rare=not (form.question or text))
    return [*first, described, *_who_fields(state, kind, roll), *rest, *[more] * kind.may_ask_more(roll)]


@action
def correct(draft: Draft, id: str, values: Mapping[str, Any], rng: Random | None = None) -> Message:
    """Corrects an entry from the values of the fields that `correctable` gave. Some may be left out."""
    entry = logged(draft, id)
    text = values.get(_TEXT, entry.result.description)
    if (roll := correctable_roll(draft, entry)) is None:
        return correct_text(draft, id, text)
    kind = kind_of(draft, roll.choices.kind)
    choices = _chosen(draft, kind, _with_who(roll, values), values).but(description=text)
    present = {field.key: field.default for field in _dice_fields(kind, roll)}
    changed = {key: value for key, value in values.items() if present.get(key, "") != value}
    keys = {ask.key: _key(_DICE, ask.key) for ask in kind.asks(roll)} | {"": _MORE_DICE}
    dice = {key: str(changed[field]) for key, field in keys.items() if field in changed}
    if not all(typed.strip() for typed in dice.values()):
        raise Refusal(_("Type what the die showed."))
    return correct_roll(draft, id, choices, following_people(dice, roll.choices, choices), rng)


def ruling_fields(state: State, entry: Entry) -> Sequence[Field]:
    """Returns a choice for each thing that can be ruled on, by its key, and then the note."""
    if (roll := correctable_roll(state, entry)) is None:
        return ()
    rulings = kind_of(state, roll.choices.kind).rulings(roll)
    choices = [
        fields.Choice(
            one.key,
            Verbatim(say(one.label)) if rulings[1:] or one.key != FIRST else N_("Outcome"),
            options={AS_ROLLED: N_("As rolled")}
            | {each.id: Verbatim(say(each.name)) for each in one.options},
            default=roll.rulings.get(one.key, AS_ROLLED),
        )
        for one in rulings
    ]
    return [*choices, fields.Words(NOTE, N_("Note"), limit=1000, default=roll.note)]
