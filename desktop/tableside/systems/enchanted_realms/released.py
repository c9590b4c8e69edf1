"""Reads this game's log entries and saved checks as release 1 stored them."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct, convert

from tableside.dice import Throw
from tableside.systems.enchanted_realms import efforts, rules, sheet
from tableside.systems.enchanted_realms.records import Check, Effort, Efforts, Preset, Save
from tableside.systems.enchanted_realms.targets import KEPT_AS
from tableside.table import for_games as table
from tableside.table.for_games import Entry, Roll, State, released


class _Part(Struct):
    effort: Effort
    pool: rules.Pool
    bonus: int
    thrown: Throw
    veiled: bool = False
    ruling: str = ""


class _Made(Struct):
    parts: tuple[_Part, ...]
    tm: int = 0
    secret_tm: bool = False
    kept: str = ""
    plain: bool = False
    standard: int = 0
    preset: Preset = Preset()
    winner: int | None = None


def _with_part(state: State, entry: Entry, roll: Roll[Any], at: int, part: _Part) -> Roll[Any]:
    """Returns the roll with the dice, the rank and the bonus that one side had."""
    effort, pool, numbers = part.effort, part.pool, roll.person(at).numbers
    edge = effort.advantage - effort.disadvantage
    rank = 1 if pool.worst else max(pool.count - edge, 1)
    # Only the whole bonus was kept, so the sub-attribute makes up what the sheet has moved by since.
    modifier = numbers.get(effort.attribute, 0) + part.bonus - efforts.bonus_of(roll, at)
    one = released.person_in(
        state, entry, effort.who, numbers | {effort.attribute: modifier, f"rank:{effort.skill}": rank}
    )
    halves = {"extra_die_halves" if rank > 1 else "lone_advantage_halves": int(pool.halving == pool.count)}
    roll = roll.with_numbers(halves) if edge > 0 else roll
    basis = roll.basis.with_person(effort.who, one.but(secret=part.veiled))
    return roll.but(basis=basis, throws=roll.throws | {str(at): table.Thrown(pool.notation, part.thrown)})


def _reader(choices: type[Efforts], rulings: Mapping[str, str]) -> released.Reader:
    """Returns the reader for one kind of roll, given the outcome that each old ruling stands for."""

    def read(state: State, entry: Entry) -> Roll[Any]:
        old = convert(entry.inputs, _Made)
        fields = {"tm": str(old.tm), "hidden": old.secret_tm, "plain": old.plain, "preset": old.preset.id}
        fields |= {"seconds": old.standard or None, "wording": old.preset}
        chosen = convert(fields, choices).but(sides=tuple(part.effort for part in old.parts))
        basis = table.basis_of(state, table.kind_of(state, chosen.kind), chosen).but(
            words={KEPT_AS: old.kept}
        )
        roll, ruled = Roll(choices=chosen, basis=basis), {}
        for at, (part, _row) in enumerate(zip(old.parts, entry.result.rolls, strict=True)):
            roll = _with_part(state, entry, roll, at, part)
            # A pass or fail that was typed for the die was stored as a ruling too.
            if part.ruling not in ("", {True: "resisted", False: "failed", None: ""}[part.thrown.ruled]):
                ruled[str(at)] = rulings[part.ruling]
        return roll.but(rulings=ruled if old.winner is None else {table.WINNER.id: chosen.people[old.winner]})

    return read


class _Target(Struct):
    typed: str = "15"
    kept: str = ""
    hidden: bool = False


def _saved(choices: type[Efforts]) -> Callable[[dict[str, Any]], table.Choices]:
    def read(old: dict[str, Any]) -> table.Choices:
        target, effort = convert(old.get("target"), _Target), convert(old, Effort)
        chosen = convert(old | {"tm": target.typed, "kept": target.kept, "hidden": target.hidden}, choices)
        return chosen.but(sides=(effort.but(skill=sheet.name_and_rank(effort.skill)["name"]),))

    return read


ROLLS: Mapping[str, released.Reader] = {
    **released.READERS,
    "er.check": _reader(Check, {"resisted": "success", "failed": "failure"}),
    "er.save": _reader(Save, {degree: degree for degree in rules.DEGREES}),
    "er.competition": _reader(Efforts, {}),
}
CHECKS = {"check": _saved(Check), "save": _saved(Save)}
