"""Turns a judged roll into the result that the log keeps, and decides how much of it is public."""

from typing import Any

from msgspec import structs

from tableside.dice import Throw
from tableside.table.core.log import Result, ResultRow, Visibility
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.player_view import ShownDie
from tableside.table.core.state import State
from tableside.table.rolls.kind import RollKind
from tableside.table.rolls.values import Roll, Score
from tableside.table.secrecy.wordings import texts_in

WITH_ATTACK = Phrase("with_attack", "{title} with {name}")
USES_ON = Phrase("uses_on", "{who} uses {name} on {victim}")
NAMED_ROLL = Phrase("named_roll", "{title} ({name})")

TOLD: tuple[Visibility, ...] = ("public", "verdict_only")
"""Those in which the players learn the outcome."""
UNTOLD: tuple[Visibility, ...] = ("gm_only", "dice_only")
"""Those in which they learn neither who rolled nor why."""


def shown_dice(thrown: Throw) -> tuple[ShownDie, ...]:
    return tuple(ShownDie(*structs.astuple(die)) for die in thrown.dice)


def row_of(roll: Roll[Any], key: str, score: Score, who: str) -> ResultRow:
    """Returns the line of a result for one throw, which `tell` can then add to."""
    thrown, outcome = roll.throws.get(key), score.outcome
    return ResultRow(
        who=roll.basis.of(who).person,
        dice=shown_dice(thrown.throw) if thrown else (),
        bonus=None if score.total is None else score.bonus,
        total=score.total,
        target=score.target,
        verdict=outcome.name if outcome else "",
        tone="neutral" if not (outcome and outcome.rank) else "good" if outcome.passes else "bad",
        critical=bool(outcome and outcome.critical),
        typed=bool(thrown and thrown.throw.typed and thrown.throw.ruled is None),
    )


def _with_name(kind: RollKind[Any], roll: Roll[Any], result: Result) -> Result:
    """Returns a result whose title names the prepared roll that it comes from, if it does."""
    prepared = roll.choices.prepared_as
    if not prepared or (kind.shape != "group" and prepared.owner not in kind.rollers(roll.choices)):
        return result
    phrase = WITH_ATTACK if result.part == "attack" or kind.shape == "rivals" else NAMED_ROLL

    def named(title: Message) -> Message:
        if prepared.name in texts_in(title):
            return title
        # Those who read a title's dice or its amount must still find them.
        figures = {key: value for key, value in title.args.items() if key in ("dice", "amount")}
        return phrase(title=title, name=prepared.name, **figures)

    title, plain = named(result.title), result.public_title or result.title
    public = plain if prepared.unseen else named(plain)
    if prepared.victim:
        title = USES_ON(who=roll.person().person, name=prepared.name, victim=prepared.victim)
        public = title if prepared.victim.args.get("public") and not prepared.unseen else public
    return structs.replace(result, title=title, public_title=None if public == title else public)


def result_of(state: State, kind: RollKind[Any], roll: Roll[Any]) -> Result:
    """Returns the game's words for a complete roll, with what every roll adds to them."""
    result = _with_name(kind, roll, kind.tell(state, roll, kind.judge(roll)))
    company = kind.in_company(roll)
    # Where rolls are secret by default, showing one says nothing about its secret modifier.
    guarded = company or state.game.hero_visibility == "gm_only"

    def veiled(row: ResultRow) -> ResultRow:
        one = roll.basis.people.get(str(row.who.args.get("id"))) if row.who else None
        secret = one and ((guarded and one.secret) or (company and not one.hero))
        return row.but(veiled=True) if secret else row

    return structs.replace(
        result,
        part=result.part or "roll",
        description=roll.choices.description,
        rolls=tuple(map(veiled, result.rolls)),
        notes=(*result.notes, roll.note) if roll.note else result.notes,
        overridden=result.overridden or bool(roll.rulings),
    )


def is_marked(roll: Roll[Any]) -> bool:
    """Returns whether the GM passed or failed any of its throws without dice."""
    return any(one.throw.ruled is not None for one in roll.throws.values())


def usual_visibility(state: State, kind: RollKind[Any], roll: Roll[Any]) -> Visibility:
    most, carried = kind.most_open(state, roll), kind.carried_on(state, roll)
    if carried:
        return carried if carried in kind.allowed(state, roll) else narrowed(carried, most)
    return most if kind.has_own_secrecy else narrowed(state.game.hero_visibility, most)


def narrowed(chosen: Visibility, most: Visibility) -> Visibility:
    """Returns the most that can be shown without going beyond either."""
    if most in ("public", chosen) or chosen == "gm_only" or (chosen == "dice_only" and most != "gm_only"):
        return chosen
    return most if chosen == "public" else "gm_only"


def visibility_of(state: State, kind: RollKind[Any], roll: Roll[Any]) -> Visibility:
    """Returns what the players get of a roll that is being made."""
    chosen: Visibility | None = roll.choices.visibility
    if chosen is None or kind.has_own_secrecy:
        chosen = usual_visibility(state, kind, roll)
    elif chosen not in kind.allowed(state, roll):
        return "gm_only"
    # A check that is settled with no die would show that its target was out of reach.
    return "gm_only" if chosen == "target_hidden" and is_marked(roll) else chosen
