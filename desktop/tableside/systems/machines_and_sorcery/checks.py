"""Checks, attacks, party checks and compete checks."""

from collections.abc import Sequence

from msgspec import to_builtins

from tableside.dice import Throw
from tableside.i18n import _
from tableside.systems.machines_and_sorcery.efforts import (
    attribute_labels,
    bare_roll,
    bonus_of,
    check_roll,
    is_overruled,
    is_secretly_modified,
    rollers,
    target_of,
)
from tableside.systems.machines_and_sorcery.records import (
    Attempt,
    Blow,
    Difficulty,
    Effort,
    LastAttack,
    Strike,
    Tie,
    Tried,
)
from tableside.table.core.combatants import Combatant
from tableside.table.core.log import Entry, Result, ResultRow, Visibility
from tableside.table.core.messages import Message, Phrase, joined
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.people.chains import Link, open_chain
from tableside.table.rolls.competitions import decided
from tableside.table.secrecy.publishing import log

CHECKS = Phrase("ms.checks", "{who}: {attributes}")
CHECKS_PLAINLY = Phrase("ms.checks_plainly", "{who} makes a check")
ATTACKS = Phrase("ms.attacks", "{who} attacks {victims}")
ATTACKS_MIND = Phrase("ms.attacks_mind", "{who} attacks the mind of {victims}")
ATTACKS_UNTOLD = Phrase("ms.attacks_untold", "{who} attacks")
ACTS = Phrase("ms.acts", "{who} follows through")
PARTY_CHECKS = Phrase("ms.party_checks", "The party: {attributes}")
PARTY_CHECKS_PLAINLY = Phrase("ms.party_checks_plainly", "The party makes a check")
COMPETE = Phrase("ms.compete", "Compete check")
NARRATES = Phrase("ms.narrates", "{who}, you tell it")
NARRATES_WITHIN = Phrase("ms.narrates_within", "{who}, you tell it, so that:")

CHECK, PARTY_CHECK, COMPETE_CHECK = "ms.check", "ms.party", "ms.compete"


def attempt_title(state: State, attempt: Attempt) -> tuple[Message, Message | None]:
    """The title, and the public one where that says less."""
    roller = state.get(Combatant, attempt.effort.who)
    if strike := attempt.strike:
        victims = [victim for id in strike.victims if (victim := state.find(Combatant, id))]
        phrase = ATTACKS_MIND if strike.mental else ATTACKS
        title = phrase(who=roller.person, victims=tuple(victim.person for victim in victims))
        untold = ATTACKS_UNTOLD(who=roller.person)
        return title if victims else untold, untold if all(victim.hidden for victim in victims) else None
    if attempt.link:
        return ACTS(who=roller.person), None
    return _check_title(state, attempt.effort), None


def _check_title(state: State, effort: Effort) -> Message:
    who, labels = state.get(Combatant, effort.who).person, attribute_labels(state, effort)
    return CHECKS(who=who, attributes=joined(labels)) if labels else CHECKS_PLAINLY(who=who)


def attempt_result(state: State, attempt: Attempt, thrown: Throw) -> Result:
    target = target_of(state, attempt.difficulty)
    title, public_title = attempt_title(state, attempt)
    return Result(
        title=title,
        public_title=public_title,
        description=attempt.description,
        rolls=(check_roll(state, attempt.effort, target, thrown),),
        overridden=is_overruled(state, attempt.effort, target, thrown),
    )


def _tried_form(description: str) -> str:
    return " ".join(description.casefold().split()).rstrip(".!")


def was_tried(state: State, attempt: Attempt) -> bool:
    wanted = _tried_form(attempt.description)
    return any(tried.description == wanted for tried in state.of(Tried, attempt.effort.who))


def open_attack(draft: Draft, entry: Entry, strike: Strike) -> None:
    chain = open_chain(draft, entry, [id for id in strike.victims if draft.find(Combatant, id)])
    draft.put(Blow(id=chain.id, owner=chain.id, mental=strike.mental, swift=strike.swift))


@action
def make_attempt(draft: Draft, attempt: Attempt, thrown: Throw, visibility: Visibility) -> Message:
    who, link = attempt.effort.who, draft.find(Link, attempt.link)
    result = attempt_result(draft, attempt, thrown)
    passed = result.rolls[0].tone == "good"
    parent = link.entry if link else ""
    entry = log(
        draft,
        "roll",
        result,
        visibility,
        subject=who,
        parent=parent,
        procedure=CHECK,
        inputs=to_builtins(attempt),
    )
    if link:
        draft.put(link.but(acted=passed, action_entry=entry.id))
    elif attempt.strike:
        draft.put(LastAttack(id=who, owner=who, attempt=attempt))
        if passed:
            open_attack(draft, entry, attempt.strike)
    elif attempt.description and not was_tried(draft, attempt):
        draft.put(Tried(id=draft.new_id(), owner=who, description=_tried_form(attempt.description)))
    return result.title


def _veiled_in_company(state: State, effort: Effort, roll: ResultRow) -> ResultRow:
    """Among several, each person's numbers are as secret as they would be alone."""
    return roll.but(veiled=not state.get(Combatant, effort.who).hero or is_secretly_modified(state, effort))


def party_result(
    state: State, efforts: Sequence[Effort], difficulty: Difficulty, description: str, throws: Sequence[Throw]
) -> Result:
    target, labels = target_of(state, difficulty), attribute_labels(state, efforts[0])
    pairs = list(zip(efforts, throws, strict=True))
    return Result(
        title=PARTY_CHECKS(attributes=joined(labels)) if labels else PARTY_CHECKS_PLAINLY(),
        description=description,
        rolls=tuple(
            _veiled_in_company(state, effort, check_roll(state, effort, target, thrown))
            for effort, thrown in pairs
        ),
        overridden=any(is_overruled(state, effort, target, thrown) for effort, thrown in pairs),
    )


@action
def check_party(
    draft: Draft,
    efforts: Sequence[Effort],
    difficulty: Difficulty,
    description: str,
    throws: Sequence[Throw],
    visibility: Visibility,
) -> Message:
    result = party_result(draft, efforts, difficulty, description, throws)
    bonuses = [bonus_of(draft, effort) for effort in efforts]
    log(draft, "roll", result, visibility, procedure=PARTY_CHECK, inputs={"bonuses": bonuses})
    return result.title


def compete_result(
    state: State, sides: Sequence[Effort], description: str, throws: Sequence[Throw]
) -> tuple[Result, list[int]]:
    rolls = tuple(
        _veiled_in_company(state, side, bare_roll(state, side, thrown)).but(
            title_alone=_check_title(state, side)
        )
        for side, thrown in zip(sides, throws, strict=True)
    )
    return decided(Result(title=COMPETE(), description=description, rolls=rolls))


def offer_tie(
    draft: Draft, entry: str, sides: Sequence[Effort], leaders: Sequence[int], description: str
) -> None:
    if len(leaders) > 1:
        tied = tuple(sides[index] for index in leaders)
        draft.put(Tie(sides=tied, description=description, entry=entry))
    else:
        draft.remove(Tie())


@action
def compete(
    draft: Draft, sides: Sequence[Effort], description: str, throws: Sequence[Throw], visibility: Visibility
) -> Message:
    if len(rollers(draft, sides)) < 2:
        raise Refusal(_("A compete check takes two or more."))
    result, leaders = compete_result(draft, sides, description, throws)
    inputs = {"sides": to_builtins(list(sides))}
    entry = log(draft, "roll", result, visibility, procedure=COMPETE_CHECK, inputs=inputs)
    offer_tie(draft, entry.id, sides, leaders, description)
    return result.title


@action
def hand_over_narration(draft: Draft, who: str, conditions: str) -> Message:
    narrator = draft.get(Combatant, who)
    if not narrator.visible:
        raise Refusal(_("{name} is hidden or away.").format(name=narrator.label))
    notes = tuple(part.strip() for part in conditions.split(";") if part.strip())
    result = Result(title=(NARRATES_WITHIN if notes else NARRATES)(who=narrator.person), notes=notes)
    log(draft, "story", result, "public", subject=who)
    return NARRATES(who=narrator.person)
