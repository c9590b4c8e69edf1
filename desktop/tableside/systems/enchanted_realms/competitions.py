"""Competitions: a d12 a side, and another roll after a tie."""

from collections.abc import Sequence

from msgspec import structs

from tableside.dice import Throw
from tableside.systems.enchanted_realms.checks import CHECKS
from tableside.systems.enchanted_realms.efforts import line_of, part_of
from tableside.systems.enchanted_realms.records import Effort, Made, Tie
from tableside.systems.enchanted_realms.rules import D12
from tableside.table.core.log import Result, Visibility
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.state import Draft, State, action
from tableside.table.rolls.competitions import decided
from tableside.table.secrecy.publishing import log

TITLE = Phrase("er.competition", "Competition")
NOTHING_CHANGES = Phrase("er.nothing_changes", "Nothing changes")

COMPETITION = "er.competition"


def made_competition(
    state: State, sides: Sequence[Effort], description: str, throws: Sequence[Throw]
) -> Made:
    pairs = zip(sides, throws, strict=True)
    parts = tuple(part_of(state, side, thrown, D12, in_company=True) for side, thrown in pairs)
    return Made(parts=parts, description=description)


def competition_result(made: Made) -> tuple[Result, list[int]]:
    """Also who leads."""
    bare = Result(
        title=TITLE(),
        description=made.description,
        rolls=tuple(
            line.but(title_alone=CHECKS(who=line.who or "", skill=line.bonus_label))
            for line in map(line_of, made.parts)
        ),
        overridden=made.amended or made.winner is not None,
    )
    result, ahead = decided(bare, made.winner)
    return structs.replace(result, notes=(NOTHING_CHANGES(),) if ahead[1:] else ()), ahead


def offer_next_roll(draft: Draft, entry: str, made: Made, ahead: Sequence[int]) -> None:
    if ahead[1:]:
        sides = tuple(made.parts[index].effort for index in ahead)
        draft.put(Tie(sides=sides, description=made.description, entry=entry))
    else:
        draft.remove(Tie())


@action
def compete(
    draft: Draft, sides: Sequence[Effort], description: str, throws: Sequence[Throw], visibility: Visibility
) -> Message:
    made = made_competition(draft, sides, description, throws)
    result, ahead = competition_result(made)
    entry = log(draft, "roll", result, visibility, procedure=COMPETITION, inputs=made.inputs())
    offer_next_roll(draft, entry.id, made, ahead)
    return result.title
