"""Temporary points, which are given by a roll as healing is, and which damage takes first."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from tableside.i18n import NC_, _
from tableside.table.core.combatants import Combatant, persons, wounds
from tableside.table.core.log import Entry, Result, Visibility
from tableside.table.core.messages import Message
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.people.losses import Loss
from tableside.table.people.resistances import NO_TEMPORARY, points
from tableside.table.rolls.harm.damage import TOLD_LATE, Damage, Harm
from tableside.table.rolls.rolling import make_roll
from tableside.table.rolls.values import Roll, Scores

_NONE = "0"
"""As an amount, it takes the temporary points away."""
_MOST_SECRET_GIFTS = 50


def _note_secrecy(draft: Draft, entry: str, loss: Loss, secret: bool) -> None:
    if draft.find(Combatant, loss.who):
        hurt = wounds(draft, loss.who)
        gifts = [one for one in hurt.secret_gifts.items() if one[0] != entry]
        gifts += [(entry, loss.track)] * (secret and not loss.ends_temporary)
        draft.put(hurt.but(secret_gifts=dict(gifts[-_MOST_SECRET_GIFTS:])))


class _Temporary(Damage[Harm]):
    id, title, choices = "temporary", _("Temporary points"), Harm
    words = NC_("typed", "temporary, temporary points, temp")
    heals = True

    def loss(self, roll: Roll[Harm]) -> Loss:
        ends = roll.choices.amount.strip() == _NONE
        return replace(super().loss(roll), gives_temporary=True, ends_temporary=ends)

    def tell(self, state: State, roll: Roll[Harm], scores: Scores) -> Result:
        result = super().tell(state, roll, scores)
        # Points that are revealed late may be used up by then.
        return structs.replace(result, meters=(), was="") if roll.basis.number(TOLD_LATE) else result

    def most_open(self, state: State, roll: Roll[Harm]) -> Visibility:
        """Returns "gm_only" too for the end of points that the players never knew of."""
        choices = roll.choices
        known = roll.person().number(f"{choices.track}:temporary:shown")
        return "gm_only" if choices.amount.strip() == _NONE and not known else super().most_open(state, roll)

    def apply(self, draft: Draft, entry: Entry, roll: Roll[Harm], before: Roll[Harm] | None) -> None:
        super().apply(draft, entry, roll, before)
        if before:
            _note_secrecy(draft, entry.id, self.loss(before), False)
        self.visibility_changed(draft, entry, roll)

    def visibility_changed(self, draft: Draft, entry: Entry, roll: Roll[Harm]) -> None:
        _note_secrecy(draft, entry.id, self.loss(roll), roll.choices.secret)


TEMPORARY = _Temporary()


def tracks_with_temporary(state: State, who: str) -> list[str]:
    """Returns the resistances for which someone has temporary points, truly or as the players believe."""
    one = state.get(Combatant, who)
    return [
        track.id
        for track in state.game.tracks
        if any(points(state, one, track.id, shown).temporary for shown in (False, True))
    ]


@action
def remove_temporary(draft: Draft, people: Sequence[str], track: str = "", secret: bool = False) -> Message:
    """Takes away the temporary points for one resistance, or for all."""
    owners: dict[str, list[str]] = {}
    for who in people:
        for each in tracks_with_temporary(draft, who):
            if track in ("", each):
                owners.setdefault(each, []).append(who)
    if not owners:
        raise Refusal(_("There are no temporary points to remove."))
    for each, own in owners.items():
        make_roll(draft, TEMPORARY.proposed(draft, own).but(track=each, amount=_NONE, secret=secret), [])
    losers = [who for who in people if any(who in own for own in owners.values())]
    return NO_TEMPORARY(who=persons(draft, losers), n=len(losers))
