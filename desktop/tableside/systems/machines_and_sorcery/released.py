"""Reads this game's log entries and saved checks as release 1 stored them."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct, convert

from tableside.systems.machines_and_sorcery import checks, sheet
from tableside.systems.machines_and_sorcery.efforts import D20, SINCE, bonus_of
from tableside.systems.machines_and_sorcery.reactions import Reaction
from tableside.systems.machines_and_sorcery.records import Attack, Check, Effort, Efforts, flattened
from tableside.table import for_games as table
from tableside.table.for_games import Entry, Message, Phrase, Roll, State, released

# Only entries of release 1 hold these.
Phrase("ms.ruled", "Ruling on {title}")
Phrase("ms.flag_answers_failure", "What this answers has turned out to fail")
Phrase("ms.flag_chain_over", "The verdict changed after the hit was settled: check the damage")
Phrase("ms.flag_same", "Damage corrected: against {value} the verdict is the same")
Phrase("ms.flag_changed", "Damage corrected: against {value} the verdict would change")
Phrase("ms.flag_not_due", "Damage corrected: this roll was not due")


def _roll(state: State, entry: Entry, choices: Efforts, bonuses: Sequence[int | None] = ()) -> Roll[Any]:
    """Returns a roll with the dice, bonuses, target and ruling that the entry shows."""
    kind, rows = table.kind_of(state, choices.kind), entry.result.rolls
    roll: Roll[Any] = Roll(choices=choices, basis=released.basis_in(state, entry, kind, choices))
    for at, (side, row) in enumerate(zip(choices.sides, rows, strict=True)):
        bonus = bonuses[at] if bonuses else row.bonus
        since = 0 if bonus is None else bonus - bonus_of(roll, at)
        one = roll.basis.with_numbers(side.who, {SINCE: since}).of(side.who)
        secret = row.veiled or (one.hero and entry.visibility == "verdict_only")
        roll = roll.but(basis=roll.basis.with_person(side.who, one.but(secret=secret)))
    throws = {ask.key: table.Thrown(D20, released.throw_of(rows[int(ask.key)])) for ask in kind.asks(roll)}
    roll = roll.but(throws=throws)
    if not isinstance(kind, checks.TargetRoll):
        return roll
    if rows[0].target not in (None, kind.target(roll)):
        roll = roll.but(choices=choices.but(target=rows[0].target))
    ruled = next((one for one in kind.outcomes if one.name == rows[0].verdict), None)
    note = next((one for one in entry.result.notes if isinstance(one, str)), "")
    return roll.but(
        rulings={table.FIRST: ruled.id} if ruled and ruled != kind.judge(roll)[table.FIRST].outcome else {},
        note=note,
    )


class _Attempt(Struct):
    effort: dict[str, Any]
    difficulty: dict[str, Any] = {}
    strike: dict[str, Any] | None = None
    link: str = ""


def _check(state: State, entry: Entry) -> Roll[Any]:
    old = convert(entry.inputs, _Attempt)
    check = convert(flattened(entry.inputs), Attack if old.strike else Check)
    return _roll(state, entry, check.but(link=table.Answer(action_of=old.link) if old.link else None))


def _reaction(state: State, entry: Entry) -> Roll[Any]:
    old = entry.inputs
    own = {
        "sides": [old["effort"]],
        "target": old.get("typed_target"),
        "hidden": old.get("hidden_target", False),
    }
    reaction = convert(old | own, Reaction).but(link=convert(old, table.Answer))
    # Correct could give a waived reaction a die.
    return _roll(state, entry, reaction.but(waived=reaction.waived and entry.result.rolls[0].target is None))


class _Party(Struct):
    bonuses: tuple[int, ...]


def _party(state: State, entry: Entry) -> Roll[Any]:
    """Returns a party check, whose choices were kept only as far as its words show them."""
    bonuses, rows = convert(entry.inputs, _Party).bonuses, entry.result.rolls
    named = entry.result.title.args.get("attributes")
    parts = named.args.get("parts") if isinstance(named, Message) else None
    labels: Sequence[object] = parts if isinstance(parts, tuple) else [named]
    attributes = tuple(id for id, label in sheet.attribute_names(state).items() if label in labels)
    people = (str(row.who.args["id"]) if row.who else "" for row, _bonus in zip(rows, bonuses, strict=True))
    sides = tuple(Effort(who=who, attributes=attributes) for who in people)
    check = Check(kind=checks.PARTY_CHECK.id, sides=sides, hidden=entry.visibility == "target_hidden")
    return _roll(state, entry, check, bonuses)


class _Competition(Struct):
    sides: tuple[Effort, ...]
    winner: str = "dice"


def _compete(state: State, entry: Entry) -> Roll[Any]:
    old = convert(entry.inputs, _Competition)
    roll = _roll(state, entry, Efforts(kind="compete", sides=old.sides))
    return (
        roll if old.winner == "dice" else roll.but(rulings={table.WINNER.id: old.sides[int(old.winner)].who})
    )


def _saved_check(old: dict[str, Any]) -> Check:
    return convert(old | {"sides": [old], "target": old.get("typed")}, Check)


ROLLS: Mapping[str, released.Reader] = {
    **released.READERS,
    "ms.check": _check,
    "ms.reaction": _reaction,
    "ms.party": _party,
    "ms.compete": _compete,
    "ms.due_roll": released.due_roll(D20),
}
CHECKS = {"check": _saved_check}
