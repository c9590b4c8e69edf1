"""Reads this game's log entries and saved checks as release 1 stored them."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec import Struct, convert

from tableside.systems.samsara import rules
from tableside.systems.samsara.contest import exchanges
from tableside.systems.samsara.records import Contest, Exchange
from tableside.systems.samsara.rolls import CONTEST, SIMPLE
from tableside.systems.samsara.rules import Stance
from tableside.table import for_games as table
from tableside.table.for_games import Entry, Phrase, Roll, State, released

# Only entries of release 1 hold this.
Phrase("samsara.ruled", "Ruling on {title}")


class _Exchange(Struct):
    contest: Contest
    stances: tuple[Stance, Stance]
    effect: int = 1
    ruling: int = 0
    shed: bool = False
    dealt: int = 0
    to: int = 0
    shown: tuple[int, int] = (0, 0)
    echo: str = ""


def _roll(state: State, entry: Entry) -> Roll[Exchange]:
    """Returns a roll whose sides stand as they did, although only their whole modifiers were kept."""
    old, row = convert(entry.inputs, _Exchange), entry.result.rolls[0]
    kind = SIMPLE if entry.inputs["contest"].get("simple") else CONTEST
    if not 1 <= old.effect <= rules.MOST_EFFECT:
        raise ValueError(old.effect)
    choices = old.contest.next_roll(kind.id).but(effect=old.effect, shed=old.shed)
    basis = released.basis_in(state, entry, kind, choices)
    # Where a hero's limit was left out, a secret had moved it.
    bare = [one.label for one in entry.result.meters if one.fill is None]
    unexplained = kind is SIMPLE and entry.visibility == "verdict_only"
    people = {who: one.but(secret=unexplained or one.person in bare) for who, one in basis.people.items()}
    roll = Roll(
        choices=choices,
        basis=basis.but(people=people, words={"echo": old.echo, "kept_to": ""}),
        throws={table.FIRST: table.Thrown(rules.DIE, released.throw_of(row))},
        rulings={table.FIRST: exchanges.BY_RANK[old.ruling].id} if old.ruling else {},
    )
    for index, (side, then) in enumerate(zip(choices.sides, old.stances, strict=True)):
        dealt = old.dealt * (index == old.to)
        roll = exchanges.with_facts(roll, index, checks=then.checks, shown=old.shown[index], dealt=dealt)
        for key, part in (("since", "start"), ("limit_since", "limit")) if side.who else ():
            moved = getattr(then, part) - getattr(exchanges.stance(roll, index), part)
            roll = roll.but(basis=roll.basis.with_numbers(side.who, {key: moved}))
    # House rules may have changed since. A flag means that the checks have, and that the bonus is to follow.
    since = 0 if row.bonus is None or entry.flag else row.bonus - exchanges.bonus_of(roll)
    return roll.with_numbers({"since": since})


def _saved_check(kind: str, old: dict[str, Any]) -> Exchange:
    sides = [
        {
            "attributes": old.get("attributes", ()),
            "other": old.get("modifier", 0),
            "secret": old.get("secret_modifier", False),
        },
        {"other": old.get("rating", 0), "secret": old.get("secret_rating", False)},
    ]
    return convert(old | {"kind": kind, "sides": sides, "rating": None}, Exchange)


ROLLS: Mapping[str, released.Reader] = {"free_dice": released.READERS["free_dice"], "samsara.roll": _roll}
CHECKS = {kind.id: partial(_saved_check, kind.id) for kind in (CONTEST, SIMPLE)}
