"""Preparing attacks and other rolls on a sheet, and setting one up for play.

The sheet is that of someone at the table, whose look-alikes follow it, or that of a library's character.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from msgspec import ValidationError, convert, structs

from tableside.dice import DiceError, parse, written
from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import FieldError
from tableside.table.core.messages import Message, Phrase, number, signed
from tableside.table.core.records import Edit
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.people.prepared_rolls import (
    ATTACKS,
    LONGEST_NAME,
    PreparedRoll,
    namesakes,
    prepared_named,
    prepared_on,
    share,
)
from tableside.table.preparation.library import Character
from tableside.table.rolls.choosing import cleared, people_of
from tableside.table.rolls.controls import Control, People, Person, Pick, Typed, implied
from tableside.table.rolls.forms import forms_of
from tableside.table.rolls.harm.damage import Harm, amount_problem
from tableside.table.rolls.kind import RollKind, basis_of, kind_of
from tableside.table.rolls.logged import stored
from tableside.table.rolls.rolling import with_sample_dice
from tableside.table.rolls.values import FIRST, Choices, PreparedAs, Roll, Side, Value

PREPARED = Phrase("attack_prepared", "{name} prepared for {who}")
RENAMED = Phrase("attack_renamed", "{who}: {old} is now {name}")
DELETED = Phrase("attack_deleted", "{who}: {name} deleted")

V = TypeVar("V", bound=Value)
Holder = Combatant | Character
STAND_IN = "0"
"""An id that nobody at the table has."""


def alone(state: State, holder: Holder) -> tuple[State, Combatant]:
    """Returns a table with nobody at it but a stand-in who has this sheet, and that stand-in."""
    one = Combatant(id=STAND_IN, name="", sheet=state.game.new_sheet(state, holder.sheet))
    others = (Edit(each, None) for each in state.all(Combatant))
    return state.applied([*others, Edit(None, one)]), one


def usual_kind(state: State) -> RollKind[Any]:
    """Returns what an attack is in this game: the first roll with victims, or else its usual roll."""
    kinds = [form.kind for form in forms_of(state.game).values() if form.kind.saves]
    with_victims = (
        kind
        for kind in kinds
        if any(isinstance(one, People) for one in kind.controls(state, kind.proposed(state, [""])))
    )
    return next(with_victims, kinds[0])


def controls_of(state: State, choices: Choices) -> Iterator[tuple[Control, Any]]:
    """Yields the controls of the first side and of the whole roll, each with what holds its value."""
    kind, side = kind_of(state, choices.kind), choices.sides[0]
    yield from ((one, side) for one in kind.side_controls(state, choices, people_of(state, [side.who])))
    yield from ((one, choices) for one in kind.controls(state, choices))


def is_for_one_roll(control: Control) -> bool:
    """Returns whether a control is about whom a roll concerns or about its moment, and not the sheet."""
    return isinstance(control, People | Person) or (control.own and not isinstance(control, Pick))


def is_overridden(control: Control, values: Any) -> bool:
    """Returns whether a typed target leaves a control with no effect."""
    clears = [key for key, value in implied(control, getattr(values, control.key)).items() if value is None]
    return any(getattr(values, key, None) is not None for key in (control.yields_to, *clears) if key)


def _with_own_defaults(value: V) -> V:
    """Returns an equal value that is always stored alike, since only a default itself is left out."""
    blank = type(value)()
    return blank.but(**{key: one for key, one in structs.asdict(value).items() if one != getattr(blank, key)})


def as_prepared(name: str, choices: Choices) -> PreparedRoll:
    """Returns choices as a sheet keeps them: the first side's, for nobody."""
    side = _with_own_defaults(choices.sides[0].but(who=""))
    bare = choices.but(sides=(side,), description="", visibility=None, link=None, prepared_as=None, owed="")
    return PreparedRoll(
        name=name, form=choices.kind, set_up=stored(_with_own_defaults(bare)), visibility=choices.visibility
    )


def fighting_style(tactics: str = "", *attacks: tuple[str, Choices]) -> dict[str, Any]:
    """Returns the part of a sheet with the tactics and the attacks of a stock figure, or of one in a demo."""
    rolls = ATTACKS.check([as_prepared(name, choices) for name, choices in attacks])
    return {key: value for key, value in (("tactics", tactics), (ATTACKS.key, rolls)) if value}


def clean_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(_("Type a name of at most {most} characters.").format(most=LONGEST_NAME))
    return name


def prepared_from(state: State, name: str, choices: Choices) -> PreparedRoll:
    """Returns a roll that is set up, without what ties it to this moment. Raises Refusal if none is left."""
    kind = kind_of(state, choices.kind)
    if not kind.saves:
        raise Refusal(_("This roll follows from what has just happened, so it cannot be saved."))
    choices = choices.but(sides=choices.sides or kind.proposed(state, [""]).sides)
    choices = cleared(state, kind.for_later(state, choices), is_for_one_roll)
    usual = kind.proposed(state, [""])
    for control, values in list(controls_of(state, choices)):
        if is_overridden(control, values):
            choices = _with(choices, control.key, _value(usual, control.key))
        elif isinstance(control, Typed) and control.dice and (problem := _dice_problem(values, control.key)):
            raise Refusal(problem)
    return as_prepared(clean_name(name), choices.but(visibility=None) if kind.has_own_secrecy else choices)


def _dice_problem(values: Any, key: str) -> str:
    if isinstance(values, Harm):
        return amount_problem(values.amount)
    if isinstance(values, Side) and not getattr(values, key):
        # It is left to be typed when the roll is made.
        return ""
    try:
        parse(getattr(values, key))
    except DiceError as error:
        return error.message
    return ""


def _value(choices: Choices, key: str) -> Any:
    return getattr(choices.sides[0] if hasattr(choices.sides[0], key) else choices, key)


def _with(choices: Choices, key: str, value: Any) -> Choices:
    side = choices.sides[0]
    return (
        choices.with_side(0, side.but(**{key: value})) if hasattr(side, key) else choices.but(**{key: value})
    )


def choices_for(state: State, roll: PreparedRoll, who: str) -> Choices:
    """Returns the choices of a prepared roll as they are stored, with this person as the first side."""
    try:
        kind = kind_of(state, roll.form)
        choices: Choices = convert(roll.set_up, kind.choices)
        is_bare = len(choices.sides) == 1 and not (choices.people or choices.link or choices.description)
        if not (kind.saves and is_bare and choices.kind == roll.form):
            raise ValidationError(_("this game has no such roll"))
    except (ValidationError, Refusal) as error:
        reason = _("The attack “{name}” is damaged: {fault}")
        raise Refusal(reason.format(name=roll.name, fault=str(error)[:200])) from error
    return choices.but(sides=(choices.sides[0].but(who=who),), visibility=roll.visibility)


def set_up_for(state: State, owner: Combatant, roll: PreparedRoll, others: Sequence[str] = ()) -> Choices:
    """Returns someone's prepared roll, ready for Check.

    `others` are its rivals, those whom it hurts or makes roll, or the one at whom it is aimed.
    Victims that are a control of the roll are left open.
    """
    choices = choices_for(state, roll, owner.id).but(prepared_as=PreparedAs(name=roll.name, owner=owner.id))
    shape, side = kind_of(state, roll.form).shape, choices.sides[0]
    if isinstance(choices, Harm):
        sides = tuple(side.but(who=who) for who in others or [""])
        return choices.but(sides=sides, source=owner.id, thrower=owner.id)
    if shape == "group" and others:
        return choices.but(sides=tuple(side.but(who=who) for who in others))
    return against(state, choices, others) if shape == "rivals" or others else choices


def can_be_aimed(kind: RollKind[Any]) -> bool:
    """Returns whether a prepared roll of a kind without victims of its own can still name one."""
    return kind.shape == "one" and not kind.gm_rolls


def against(state: State, choices: Choices, rivals: Sequence[str]) -> Choices:
    """Returns the first side's roll against these rivals, or aimed at the first of them.

    What it leaves as usual follows whatever is going on between them, such as a contest.
    """
    kind = kind_of(state, choices.kind)
    if kind.shape == "one" and choices.prepared_as:
        victim = state.get(Combatant, rivals[0]).person
        return choices.but(prepared_as=choices.prepared_as.but(victim=victim))
    usual, now = kind.proposed(state, [""]), kind.proposed(state, [choices.who, *rivals])
    blank, sides = kind.choices(sides=(kind.side(),)), list(now.sides[1:])
    for control, values in controls_of(state, choices):
        value, is_of_a_side = getattr(values, control.key), values is not choices
        is_own = control.lasts == "person"
        is_chosen = value != _value(usual, control.key) and (is_own or value != _value(blank, control.key))
        if is_chosen or (is_of_a_side and is_own):
            now = _with(now, control.key, value)
            sides = [one.but(**{control.key: value}) if control.mirrored else one for one in sides]
    going_on: Choices = now.but(
        sides=(now.sides[0], *sides),
        description=choices.description,
        visibility=choices.visibility,
        prepared_as=choices.prepared_as,
    )
    return going_on


def label_of(state: State, owner: Combatant, roll: PreparedRoll) -> str:
    """Returns a prepared roll's name with its bonus, its dice or what it needs: "Boathook +5"."""
    with suppress(Refusal, DiceError):
        return f"{roll.name} {_figure(state, choices_for(state, roll, owner.id))}".strip()
    return roll.name


def _figure(state: State, choices: Choices) -> str:
    kind = kind_of(state, choices.kind)
    for control in kind.controls(state, choices):
        if isinstance(control, Typed) and control.takes == "bare":
            return written(getattr(choices, control.key))
    if kind.shape == "rivals":
        return forms_of(state.game)[kind.id].side_note(state, choices, 0)
    if kind.shape == "group":
        # The bonus is that of whoever has to roll.
        return ""
    if own := forms_of(state.game)[kind.id].figure(state, choices):
        return own
    bonus, target = bonus_and_target(state, choices)
    return signed(bonus) if bonus is not None else "" if target is None else f"{number(target)}+"


def bonus_and_target(state: State, choices: Choices) -> tuple[int | None, int | None]:
    """Returns what one person adds to this roll and what they have to reach, as far as the game has these."""
    kind = kind_of(state, choices.kind)
    choices = kind.settled(state, choices)
    score = kind.judge(with_sample_dice(kind, Roll(choices=choices, basis=basis_of(state, kind, choices))))
    return score[FIRST].bonus, score[FIRST].target


def as_it_is(state: State, holder: Holder) -> Holder:
    """Returns the holder of a sheet as they are now. A stock figure may not be stored yet."""
    if isinstance(holder, Character):
        return state.find(Character, holder.id) or holder
    if found := state.find(Combatant, holder.id):
        return found
    raise Refusal(_("Someone in this roll has left."))


def _required(holder: Holder, name: str) -> PreparedRoll:
    if roll := prepared_named(holder.sheet, name):
        return roll
    raise Refusal(_("{who} has no attack called “{name}”.").format(who=holder.name, name=name))


def _replace(draft: Draft, holder: Holder, old: PreparedRoll | None, new: PreparedRoll | None) -> None:
    """Puts one roll in another's place. Without the old it adds the new, and without the new it deletes."""
    if new and prepared_named(holder.sheet, new.name) not in (None, old):
        raise Refusal(_("{who} has another attack of that name.").format(who=holder.name))
    rolls = [new if one == old else one for one in prepared_on(holder.sheet)] + [new] * (old is None)
    try:
        values = {ATTACKS.key: ATTACKS.check([one for one in rolls if one])}
    except FieldError as error:
        raise Refusal(error.message) from error
    if isinstance(holder, Character):
        draft.put(holder.but(sheet=holder.sheet | values))
    else:
        share(draft, namesakes(draft, holder.name), values)


@action
def prepare_attack(draft: Draft, holder: Holder, name: str, choices: Choices, replacing: str = "") -> Message:
    """Keeps a roll on a sheet under a name, in the place of the one called `replacing` if that is given."""
    holder, roll = as_it_is(draft, holder), prepared_from(draft, name, choices)
    _replace(draft, holder, _required(holder, replacing) if replacing else None, roll)
    return PREPARED(name=roll.name, who=holder.name)


@action
def rename_attack(draft: Draft, holder: Holder, old: str, name: str) -> Message:
    holder, name = as_it_is(draft, holder), clean_name(name)
    _replace(draft, holder, roll := _required(holder, old), structs.replace(roll, name=name))
    return RENAMED(who=holder.name, old=roll.name, name=name)


@action
def delete_attack(draft: Draft, holder: Holder, name: str) -> Message:
    holder = as_it_is(draft, holder)
    _replace(draft, holder, roll := _required(holder, name), None)
    return DELETED(who=holder.name, name=roll.name)
