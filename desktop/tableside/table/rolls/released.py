"""Reads the log entries that release 1 stored, as far as they are the same in every game."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct, convert

from tableside.dice import Die, Throw
from tableside.table.core.combatants import Combatant, DueRoll
from tableside.table.core.log import Entry, ResultRow
from tableside.table.core.messages import Message
from tableside.table.core.state import State
from tableside.table.rolls.free_dice import Free
from tableside.table.rolls.harm.damage import DAMAGE, HEALING, Harm, standing
from tableside.table.rolls.harm.due_rolls import Due, due_choices
from tableside.table.rolls.kind import RollKind, basis_of, kind_of
from tableside.table.rolls.values import FIRST, Basis, Choices, PersonBasis, Roll, Side, Thrown
from tableside.table.secrecy.disclosure import SOMEONE, people_of

Reader = Callable[[State, Entry], Roll[Any]]
"""It raises ValueError or LookupError for a damaged entry, but never because someone has left."""


def throw_of(row: ResultRow) -> Throw:
    """Returns the throw that a row of a result shows."""
    if row.total is None:
        return Throw(0, (), True, row.tone == "good")
    dice = tuple(Die(die.sides, die.face, die.kept) for die in row.dice)
    return Throw(row.total - (row.bonus or 0), dice, row.typed)


def person_in(state: State, entry: Entry, who: str, numbers: Mapping[str, int] | None = None) -> PersonBasis:
    """Returns the basis of someone whom an entry names."""
    one = state.find(Combatant, who)
    person: Message = people_of(entry.result).get(who) or (one.person if one else SOMEONE())
    return PersonBasis(person=person, hero=bool(one and one.hero), numbers=dict(numbers or {}))


def basis_in(state: State, entry: Entry, kind: RollKind[Any], choices: Choices) -> Basis:
    """Returns a basis with the numbers of today, and with the people as an entry names them."""
    basis = basis_of(state, kind, choices)
    people = {who: person_in(state, entry, who, basis.of(who).numbers) for who in kind.named(choices)}
    return basis.but(people=people)


class _Harm(Struct):
    track: str
    amount: int
    heals: bool = False
    secret: bool = False
    source: str = ""
    before: int = 0
    shown_before: int = 0


def _harm(state: State, entry: Entry) -> Roll[Harm]:
    old, who, remark = convert(entry.inputs, _Harm), entry.subject, entry.result.remark
    if all(track.id != old.track for track in state.game.tracks):
        raise ValueError(old.track)
    one, most = (
        state.find(Combatant, who),
        remark.args.get("maximum") if isinstance(remark, Message) else None,
    )
    numbers = (standing(state, one, old.track) if one else {}) | {
        old.track: old.before,
        f"{old.track}:shown": old.shown_before,
        f"{old.track}:temporary": 0,
        f"{old.track}:temporary:shown": 0,
        f"{old.track}:secret_raise": 0,
        "down": 0,
        "away": 0,
    }
    numbers |= {f"{old.track}:most": most} if isinstance(most, int) else {}
    rolled = [row for row in entry.result.rolls[:1] if row.total is not None]
    # Release 1 kept the faces but not the notation, which these spell well enough to correct them.
    dice = [f"d{die.sides}" for row in rolled for die in row.dice if die.kept]
    rest = old.amount - sum(die.face for row in rolled for die in row.dice if die.kept)
    amount = "+".join(dice) + (f"{rest:+}" if rest else "") if 0 < len(dice) <= 20 else str(old.amount)
    choices = Harm(
        kind=(HEALING if old.heals else DAMAGE).id,
        sides=(Side(who=who),),
        track=old.track,
        amount=amount,
        secret=old.secret,
        source=old.source,
        notes=entry.result.notes,
    )
    throws = {FIRST: Thrown(amount, throw_of(rolled[0]))} if amount != str(old.amount) else {}
    return Roll(
        choices=choices, basis=Basis(people={who: person_in(state, entry, who, numbers)}), throws=throws
    )


class _FreeDice(Struct):
    dice: str


def _free_dice(state: State, entry: Entry) -> Roll[Free]:
    dice, who = convert(entry.inputs, _FreeDice).dice, entry.subject
    return Roll(
        choices=Free(sides=(Side(who=who),), expression=dice),
        basis=Basis(people={who: person_in(state, entry, who)} if who else {}),
        throws={FIRST: Thrown(dice, throw_of(entry.result.rolls[0].but(bonus=0)))},
    )


def due_roll(dice: str) -> Reader:
    """Returns the reader for a game's rolls that damage made due."""

    def read(state: State, entry: Entry) -> Roll[Due]:
        due, row = convert(entry.inputs, DueRoll), entry.result.rolls[0]
        if not state.game.makes_due(due) or due.owner != entry.subject:
            raise ValueError(due.track)
        choices = due_choices(due)
        # A flag means that the damage has been corrected, and with it the value in `due`.
        now = kind_of(state, choices.kind).table_basis(state, choices).numbers if entry.flag else {}
        numbers = {
            "target": now.get("target", row.target or 0),
            "secret_target": int(entry.result.secret_target),
            "not_due": int(isinstance(entry.flag, Message) and entry.flag.id.endswith("flag_not_due")),
        }
        basis = Basis(people={due.owner: person_in(state, entry, due.owner)}, numbers=numbers)
        return Roll(choices=choices, basis=basis, throws={FIRST: Thrown(dice, throw_of(row))})

    return read


READERS: Mapping[str, Reader] = {"harm": _harm, "free_dice": _free_dice}
