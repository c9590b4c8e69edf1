"""Results that wait while the screen is not live: showing them, and keeping them secret."""

from collections.abc import Iterable, Sequence

from tableside.i18n import _
from tableside.table.core.combatants import Combatant, is_down
from tableside.table.core.log import Entry
from tableside.table.core.messages import Message, Plural
from tableside.table.core.records import Record
from tableside.table.core.state import Draft, Refusal, action
from tableside.table.people.losses import Loss, Points
from tableside.table.people.resistances import shift_points
from tableside.table.rolls.corrections import (
    correctable_roll,
    leave_out_target,
    narrowed_by_change,
    with_result,
)
from tableside.table.rolls.harm.damage import harm_of, with_loss
from tableside.table.rolls.harm.due_rolls import follow_shown
from tableside.table.rolls.kind import kind_of
from tableside.table.rolls.logged import roll_of
from tableside.table.secrecy.disclosure import people_of
from tableside.table.secrecy.publishing import Waiting, logged, queue, rewrite, show
from tableside.table.stage.reveals import conceal

RELEASED = Plural("released", "{n} result shown to the players", "{n} results shown to the players")
WITHHELD = Plural("withheld", "{n} result kept secret", "{n} results kept secret")


def _entries(draft: Draft, waiting: Iterable[Waiting]) -> list[Entry]:
    return [entry for one in waiting if (entry := draft.entry(one.id))]


def _loss(draft: Draft, entry: Entry) -> Loss | None:
    found = harm_of(draft, entry) if draft.find(Combatant, entry.subject) else None
    return found[1] if found else None


def _recount(draft: Draft, entries: Iterable[Entry], like: Loss, higher: Points) -> Points:
    """Retells the damage and healing of one resistance, which the players take to be `higher` before them.

    Returns how much higher they take it to be afterwards, which the maximum and temporary points can change.
    """
    for entry in entries:
        found = harm_of(draft, entry) if entry.subject == like.who else None
        if found and (was := found[1]).track == like.track:
            now = was.moved(Points(), higher)
            rewrite(draft, with_result(draft, entry, found[0], with_loss(found[0], now)))
            higher += now.shown_change - was.shown_change
    return higher


def _leave_out_targets(draft: Draft, unseen: Entry, later: Iterable[Entry]) -> None:
    """Keeps the targets of later rolls secret that a result which the players lack has moved."""
    for entry in later:
        roll = roll_of(draft, entry) if entry.subject == unseen.subject else None
        moves = unseen.topic == "resistance" or unseen.procedure == entry.procedure
        if roll and moves and kind_of(draft, roll.choices.kind).target_follows_play:
            leave_out_target(draft, logged(draft, entry.id))


def _overtake(draft: Draft, id: str, passed: Sequence[Waiting]) -> None:
    """Makes a result's numbers follow from what the players saw, when it is shown ahead of others."""
    entry, earlier = logged(draft, id), _entries(draft, passed)
    for one in earlier:
        _leave_out_targets(draft, one, [entry])
    if loss := _loss(draft, entry):
        losses = (_loss(draft, one) for one in earlier)
        own = (one for one in losses if one and (one.who, one.track) == (loss.who, loss.track))
        unseen = sum((one.shown_change for one in own), Points())
        more = unseen + _recount(draft, [entry], loss, -unseen)
        change = loss.shown_change + more
        more += _recount(draft, earlier, loss, change) - change
        shift_points(draft, loss.who, loss.track, Points(), more)
    elif {one.label for one in draft.get(Waiting, id).card.meters} & {
        meter.label for one in passed for meter in one.card.meters
    }:
        raise Refusal(_("Its numbers count on from an earlier result. Show that first, or keep it secret."))


@action
def release(draft: Draft, entries: Sequence[str]) -> Message:
    passed: list[Waiting] = []
    # Handouts go first: one that came last would cover results that nobody has seen.
    for waiting in sorted(queue(draft), key=lambda waiting: not waiting.card.handout):
        if waiting.id not in entries:
            passed.append(waiting)
            continue
        if passed:
            _overtake(draft, waiting.id, passed)
        show(draft, draft.get(Waiting, waiting.id))
    return RELEASED(n=len(entries))


def _withhold(draft: Draft, waiting: Waiting) -> None:
    draft.remove(waiting)
    if (entry := draft.entry(waiting.id)) is None:
        return
    own = roll_of(draft, entry)
    people = {entry.subject, *(own.choices.people if own else ())} - {""}
    for following in _entries(draft, queue(draft)):
        roll = roll_of(draft, following) if following.subject in people else None
        is_telling = roll and kind_of(draft, roll.choices.kind).gives_away(following, roll) == entry.id
        # A roll after damage would tell of that damage, and what befalls a roller would tell of the roll.
        if is_telling and (sequel := draft.find(Waiting, following.id)):
            _withhold(draft, sequel)
    loss, later = _loss(draft, entry), [one for one in queue(draft) if one.queued > waiting.queued]
    conceal(draft, entry)
    if entry.subject:
        _leave_out_targets(draft, entry, draft.entries_about(entry.subject, entry.id))
    if loss:
        higher = _recount(draft, _entries(draft, later), loss, -loss.shown_change)
        shift_points(draft, loss.who, loss.track, Points(), higher)
        follow_shown(draft, loss.who, loss.track, withheld=entry.id)
    if draft.find(Combatant, entry.subject) and not is_down(draft, entry.subject, publicly=True):
        _retell_as_up(draft, entry.subject, _entries(draft, later))


def _retell_as_up(draft: Draft, who: str, entries: Iterable[Entry]) -> None:
    """Takes a fall that has been withheld out of the cards that came after it."""
    for entry in entries:
        found = harm_of(draft, entry) if entry.subject == who else None
        if found and (roll := found[0]).person().number("down"):
            up = roll.but(basis=roll.basis.with_numbers(who, {"down": 0}))
            rewrite(draft, with_result(draft, entry, roll, up))


@action
def withhold(draft: Draft, entries: Sequence[str]) -> Message:
    for id in reversed(entries):
        if waiting := draft.find(Waiting, id):
            _withhold(draft, waiting)
    return WITHHELD(n=len(entries))


def _public_label(record: Record | None) -> str:
    return record.public_label if isinstance(record, Combatant) and not record.hidden else ""


def _as_hidden(draft: Draft, entry: Entry) -> Entry:
    """Returns an entry as it would have been, had those who are hidden now been hidden when it was made."""
    roll = correctable_roll(draft, entry)
    named = roll.basis.people if roll else people_of(entry.result)
    hidden = [one for who in named if (one := draft.find(Combatant, who)) and one.hidden]
    hidden = [one for one in hidden if not entry.names.get(one.id)]
    if not hidden or entry.visibility == "dice_only":
        return entry
    if roll is None:
        # What was told of someone who was hidden already has left them out.
        were_public = {who for who, person in people_of(entry.result).items() if person.args["public"]}
        hidden = [one for one in hidden if one.id in were_public]
        unseen = len(hidden) == len(named) or any(one.id == entry.subject for one in hidden)
        return entry.but(visibility="gm_only") if unseen else entry
    new = roll
    for one in hidden:
        new = new.but(basis=new.basis.with_person(one.id, new.basis.of(one.id).but(person=one.person)))
    visibility = narrowed_by_change(draft, kind_of(draft, roll.choices.kind), roll, new, entry.visibility)
    return with_result(draft, entry, roll, new).but(visibility=visibility)


def follow_names(draft: Draft) -> None:
    """Keeps the cards that wait in step with who is hidden and what everyone is called.

    Nothing in them is fixed yet, since they may never be shown.
    """
    if any(_public_label(edit.before) != _public_label(edit.after) for edit in draft.edits()):
        for id in [one.id for one in reversed(queue(draft))]:
            if (waiting := draft.find(Waiting, id)) and (entry := draft.entry(id)):
                entry = _as_hidden(draft, entry)
                if entry.visibility == "gm_only":
                    _withhold(draft, waiting)
                else:
                    rewrite(draft, entry)
