"""Correcting this game's rolls, and the GM's rulings on them."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct, convert, structs, to_builtins

from tableside.dice import Throw, parse, throw
from tableside.i18n import N_, Verbatim, _
from tableside.systems.machines_and_sorcery import checks, consciousness, reactions, rules
from tableside.systems.machines_and_sorcery.efforts import D20, FAILURE, SUCCESS, check_roll, judged
from tableside.systems.machines_and_sorcery.records import REACTIONS, Attempt, Effort, Tie
from tableside.table.core.combatants import Combatant, DueRoll
from tableside.table.core.fields import Choice, Field
from tableside.table.core.log import Entry, ResultRow
from tableside.table.core.messages import Message, Phrase, say
from tableside.table.core.plans import Procedure, Values, shown_dice
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.people.chains import Chain, Link
from tableside.table.people.due_rolls import due_of
from tableside.table.rolls.competitions import decided
from tableside.table.rolls.corrections import (
    faces_field,
    fits_due_roll,
    moved_to,
    person_field,
    typed_faces,
)
from tableside.table.secrecy.publishing import logged, publish, rewrite
from tableside.table.time.turns import set_mark

RULED = Phrase("ms.ruled", "Ruling on {title}")
ANSWERS_FAILURE = Phrase("ms.flag_answers_failure", "What this answers has turned out to fail")
ALREADY_APPLIED = Phrase(
    "ms.flag_applied", "The attack now fails, but its hit was applied: correct that damage to 0"
)
CHAIN_IS_OVER = Phrase(
    "ms.flag_chain_over", "The verdict changed after the hit was settled: check the damage"
)

RULINGS = {
    "consequences": (Phrase("ms.consequences", "Success with consequences"), True),
    "blunder": (Phrase("ms.blunder", "Critical blunder"), False),
    "success": (SUCCESS, True),
    "failure": (FAILURE, False),
}
RULING_NAMES = {
    "consequences": N_("Success with consequences"),
    "blunder": N_("Critical blunder"),
    "success": N_("Success"),
    "failure": N_("Failure"),
}


def _thrown(values: Values, key: str, roll: ResultRow, verdicts: bool = True) -> Throw:
    """The corrected die, or the one that stands."""
    if key in values:
        return throw(parse(D20), typed_faces(values, key), Random(), bonus=roll.bonus or 0, verdicts=verdicts)
    if not roll.dice:
        return Throw(0, (), False, roll.tone == "good")
    return structs.replace(throw(parse(D20), str(roll.dice[0].face), Random()), typed=roll.typed)


def _flag(draft: Draft, id: str, why: Message) -> None:
    if entry := draft.entry(id):
        draft.put(entry.but(flag=why))


def _follow_in_attack(draft: Draft, entry: Entry, passed: bool) -> Entry:
    strike = convert(entry.inputs, Attempt).strike
    chain = next((one for one in draft.all(Chain) if one.root == entry.id), None)
    if strike and passed:
        checks.open_attack(draft, entry, strike)
    elif strike and chain:
        for link in draft.of(Link, chain.id):
            _flag(draft, link.entry, ANSWERS_FAILURE())
        draft.remove_with_attached(chain)
    applied = strike and not passed and (not chain or chain.settled)
    return entry.but(flag=ALREADY_APPLIED()) if applied else entry


def _follow_verdict(draft: Draft, before: Entry, after: Entry) -> Entry:
    """Carry a changed verdict into the chain that it belongs to."""
    passed = after.result.rolls[0].tone == "good"
    if passed == (before.result.rolls[0].tone == "good"):
        return after
    link = next((one for one in draft.all(Link) if after.id in (one.entry, one.action_entry)), None)
    if link is None:
        return after.but(flag=CHAIN_IS_OVER()) if after.parent else _follow_in_attack(draft, after, passed)
    draft.put(link.but(reacted=passed) if link.entry == after.id else link.but(acted=passed))
    for child in draft.of(Link, link.owner):
        if child.parent == link.id and link.entry == after.id and not passed:
            _flag(draft, child.entry, ANSWERS_FAILURE())
    return after.but(flag=CHAIN_IS_OVER()) if draft.get(Chain, link.owner).settled else after


def _single_fields(state: State, entry: Entry) -> list[Field]:
    person = person_field(state, entry)
    return [faces_field("face", N_("Die"), entry.result.rolls[0]), *person] if person else []


def _hand_to(draft: Draft, entry: Entry, who: str) -> None:
    for chain in draft.all(Chain):
        if chain.root == entry.id:
            draft.put(chain.but(actor=who))
    for link in draft.all(Link):
        if link.entry == entry.id:
            draft.put(link.but(who=who))
            for id, more in ((entry.subject, -1), (who, 1)):
                set_mark(draft, id, REACTIONS, reactions.earlier_reactions(draft, id) + more)


def _rejudged(roll: ResultRow, thrown: Throw) -> ResultRow:
    """A new die with the bonus that it had at the time."""
    if thrown.ruled is not None:
        return judged(roll.but(dice=(), bonus=None, total=None), roll.target, thrown.ruled)
    total, passed = rules.check(roll.bonus or 0, roll.target or 0, thrown.total)
    rolled = roll.but(dice=shown_dice(thrown), total=total, typed=thrown.typed)
    return rolled if roll.target is None else judged(rolled, roll.target, passed)


def _correct_single(draft: Draft, entry: Entry, values: Values) -> Entry:
    old = entry.result.rolls[0]
    thrown = _thrown(values, "face", old)
    roller = draft.get(Combatant, values.get("who", entry.subject))
    effort = structs.replace(convert(entry.inputs["effort"], Effort), who=roller.id)
    if "who" in values or old.bonus is None:
        target = old.target
        if target is None:
            target = reactions.reaction_target(draft, convert(entry.inputs, reactions.Reaction))
        roll = check_roll(draft, effort, target, thrown)
    else:
        roll = _rejudged(old, thrown)
    if "who" in values:
        _hand_to(draft, entry, roller.id)

    def retitled(title: Message) -> Message:
        return Message(title.id, title.args | {"who": roller.person})

    result = structs.replace(
        entry.result,
        title=retitled(entry.result.title),
        public_title=entry.result.public_title and retitled(entry.result.public_title),
        rolls=(roll,),
        notes=(),
        overridden=thrown.ruled is not None,
    )
    after = moved_to(draft, entry, roller).but(
        result=result, inputs=entry.inputs | {"effort": to_builtins(effort)}
    )
    return _follow_verdict(draft, entry, after)


def _group_fields(state: State, entry: Entry) -> list[Field]:
    rolls = {str(index): roll for index, roll in enumerate(entry.result.rolls)}
    names = {key: Verbatim(say(roll.who or "")) for key, roll in rolls.items()}
    fields = [faces_field(key, names[key], roll) for key, roll in rolls.items()]
    if entry.procedure == checks.COMPETE_CHECK:
        options = {"dice": N_("As rolled"), **names}
        fields.append(
            Choice("winner", N_("Winner"), options=options, default=entry.inputs.get("winner", "dice"))
        )
    return fields


def _correct_group(draft: Draft, entry: Entry, values: Values) -> Entry:
    party = entry.procedure == checks.PARTY_CHECK

    def corrected(index: int, roll: ResultRow) -> ResultRow:
        if str(index) not in values:
            return roll
        # A verdict given without a die shows no bonus, so the entry keeps them all.
        roll = roll.but(bonus=entry.inputs["bonuses"][index]) if party else roll
        return _rejudged(roll, _thrown(values, str(index), roll, verdicts=party))

    rolls = tuple(corrected(index, roll) for index, roll in enumerate(entry.result.rolls))
    result = structs.replace(entry.result, rolls=rolls)
    if party:
        return entry.but(result=structs.replace(result, overridden=any(not roll.dice for roll in rolls)))
    winner = values.get("winner", entry.inputs.get("winner", "dice"))
    result, leaders = decided(result, None if winner == "dice" else int(winner))
    if draft.one(Tie).entry in ("", entry.id):
        sides = convert(entry.inputs["sides"], Sequence[Effort])
        checks.offer_tie(draft, entry.id, sides, leaders, result.description)
    result = structs.replace(result, overridden=winner != "dice")
    return entry.but(result=result, inputs=entry.inputs | {"winner": winner})


def _due_fields(state: State, entry: Entry) -> list[Field]:
    return _single_fields(state, entry)[:1]


def _correct_due(draft: Draft, entry: Entry, values: Values) -> Entry:
    due, thrown = due_of(entry), _thrown(values, "face", entry.result.rolls[0])
    if not values and entry.flag == consciousness.NOT_DUE():
        thrown = Throw(0, (), False, True)
    entry = entry.but(result=consciousness.due_result(draft, due, thrown))
    consciousness.take_effect(draft, due, thrown, entry)
    return entry


class _Party(Struct):
    bonuses: tuple[int, ...]


class _Competition(Struct):
    sides: tuple[Effort, ...]
    winner: str = "dice"


def _fits_check(state: State, entry: Entry, attempt: Attempt) -> bool:
    return len(entry.result.rolls) == 1 and entry.result.rolls[0].target is not None


def _fits_party(state: State, entry: Entry, party: _Party) -> bool:
    return len(party.bonuses) == len(entry.result.rolls)


def _fits_competition(state: State, entry: Entry, kept: _Competition) -> bool:
    rolls = entry.result.rolls
    known = kept.winner in ("dice", *map(str, range(len(rolls))))
    return known and 0 < len(rolls) == len(kept.sides) and all(roll.total is not None for roll in rolls)


PROCEDURES = {
    checks.CHECK: Procedure(_single_fields, _correct_single, inputs=Attempt, fits=_fits_check),
    reactions.REACTION: Procedure(_single_fields, _correct_single, inputs=reactions.Reaction),
    checks.PARTY_CHECK: Procedure(_group_fields, _correct_group, inputs=_Party, fits=_fits_party),
    checks.COMPETE_CHECK: Procedure(
        _group_fields, _correct_group, inputs=_Competition, fits=_fits_competition
    ),
    consciousness.DUE_ROLL: Procedure(
        _due_fields, _correct_due, rejudges=True, inputs=DueRoll, fits=fits_due_roll
    ),
}


def can_be_ruled(entry: Entry) -> bool:
    return entry.procedure in (checks.CHECK, reactions.REACTION)


@action
def rule(draft: Draft, id: str, ruling: str, note: str = "") -> Message:
    entry = logged(draft, id)
    if not can_be_ruled(entry):
        raise Refusal(_("Only a check, an attack or a reaction takes a ruling."))
    verdict, passed = RULINGS[ruling]
    roll = entry.result.rolls[0].but(verdict=verdict(), tone="good" if passed else "bad")
    result = structs.replace(entry.result, rolls=(roll,), notes=(note,) if note else (), overridden=True)
    ruled = _follow_verdict(draft, entry, entry.but(result=result))
    # A ruling that the players may know is news, so it arrives like a result.
    (publish if entry.visibility in ("public", "verdict_only") else rewrite)(draft, ruled)
    return RULED(title=entry.result.title)
