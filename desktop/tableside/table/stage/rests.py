"""A rest, which refills counters and may take time. It heals nobody."""

from collections.abc import Sequence

from tableside.i18n import _
from tableside.table.core.combatants import Combatant, party
from tableside.table.core.log import Result
from tableside.table.core.messages import Message, joined
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.people.refills import PARTY_RESTS, RESTS, refill_all
from tableside.table.secrecy.publishing import log
from tableside.table.stage.scenes import move_clock

_MOST_NOTES = 40


def _title(people: Sequence[Combatant], whole_party: Sequence[Combatant]) -> Message:
    if people[1:] and {one.id for one in people} == {one.id for one in whole_party}:
        return PARTY_RESTS()
    return RESTS(who=tuple(one.person for one in people), n=len(people))


def _heroes_in_sight(state: State) -> list[Combatant]:
    return [one for one in party(state) if one.visible]


@action
def rest(draft: Draft, people: Sequence[str] = (), seconds: int = 0, secret: bool = False) -> Message:
    """Lets these people rest, or else the party. The players are told only of the heroes in sight."""
    resting = [draft.get(Combatant, who) for who in people] or party(draft)
    if not resting:
        raise Refusal(_("There are no heroes here. Name whoever rests."))
    title, seen = _title(resting, party(draft)), [one for one in resting if one.hero and one.visible]
    notes = [note for one in resting for note in refill_all(draft, one)]
    result = Result(
        title=title,
        public_title=_title(seen, _heroes_in_sight(draft)) if seen else None,
        tone="good",
        remark=joined(notes[:_MOST_NOTES]),
    )
    log(draft, "story", result, "public" if seen and not secret else "gm_only")
    if seconds:
        move_clock(draft, seconds)
    return title
