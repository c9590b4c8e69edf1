"""Divides the log into evenings, once for the GM and once for the players.

The players' division follows only from what they were shown and from where the GM has split or joined
evenings by hand, so no secret moves its places, its numbers or its dates.
"""

from collections.abc import Sequence
from datetime import date
from typing import Annotated, ClassVar, TypeVar

from msgspec import Meta

from tableside.i18n import N_, _
from tableside.table.core.log import Entry, added_entries
from tableside.table.core.messages import Message, Phrase, joined, say
from tableside.table.core.player_view import Card
from tableside.table.core.records import Record
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.core.timeline import HOUR, MINUTE
from tableside.table.secrecy.publishing import Shown
from tableside.table.stage.scenes import TIME_PASSES, begins_a_scene

BEGUN = Phrase("evening_begun", "Evening {number} begins")
NAMED = Phrase("evening_named", "Evening {number} named: {name}")
UNNAMED = Phrase("evening_unnamed", "Evening {number} has no name")
JOINED = Phrase("evening_joined", "Evening {number} joined to the one before")

GAP = 6 * HOUR
"""After so long without play, an evening is over."""
LONGEST_NAME = 200
FIRST = "1"
"""The id of the first evening, which begins with the log."""

_TIME_STEP = 5 * MINUTE
"""The time of the latest play is kept no more exactly than this, so that few actions have to save it."""
_LONG_ENOUGH = HOUR
_LATEST_TIME = 32_000_000_000
_MONTHS = (
    *(N_("January"), N_("February"), N_("March"), N_("April"), N_("May"), N_("June"), N_("July")),
    *(N_("August"), N_("September"), N_("October"), N_("November"), N_("December")),
)

_Time = Annotated[int, Meta(ge=0, le=_LATEST_TIME)]
"""Seconds since 1970, or 0 where that is not known."""


class Sitting(Record, frozen=True, kw_only=True):
    """One evening of either division. Its id is where it begins in the sequence of ids."""

    NUMBERED: ClassVar[bool] = True

    began: _Time = 0
    last: _Time = 0
    """When its latest play was."""
    played: bool = False
    """It has had a roll, damage, or an hour of play. Until then it waits, and takes the date of next time."""

    @property
    def start(self) -> int:
        return int(self.id)

    def is_over(self, now: float) -> bool:
        # A clock that was once far ahead must not keep one evening going for years.
        return abs(now - self.last) >= GAP


class Evening(Sitting, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "evening"

    name: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    """For the GM alone."""


class PlayersEvening(Sitting, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "players_evening"

    reaches_back_to: Annotated[int, Meta(ge=0)] = 0
    """No card that was shown in it has an earlier entry. One that was revealed late can be very old."""


RECORDS: tuple[type[Record], ...] = (Evening, PlayersEvening)

S = TypeVar("S", bound=Sitting)


def division(state: State, kind: type[S]) -> Sequence[S]:
    """Returns the evenings of one kind, the oldest first. All that release 1 logged is one, with no date."""
    return state.all(kind) or [kind(id=FIRST, played=state.count(Shown) > 0)]


def evenings(state: State) -> Sequence[Evening]:
    return division(state, Evening)


def latest_played(state: State, kind: type[S]) -> S:
    """Returns the latest evening, passing over one that has hardly begun."""
    sittings = division(state, kind)
    return sittings[-1] if sittings[-1].played else sittings[-2:][0]


def is_between_evenings(state: State, now: float) -> bool:
    """Returns whether an evening has been played, and nothing has been for some hours."""
    latest = evenings(state)[-2:]
    return latest[0].played and all(one.is_over(now) for one in latest)


def number_of(state: State, id: str) -> int:
    return sum(one.start <= int(id) for one in evenings(state))


def evening_numbered(state: State, number: int) -> Evening:
    if number not in range(1, (count := len(evenings(state))) + 1):
        raise no_such_evening(number, count)
    return evenings(state)[number - 1]


def no_such_evening(number: int, count: int) -> Refusal:
    return Refusal(_("There is no evening {number}. The last is {count}.").format(number=number, count=count))


def end_of(state: State, evening: Evening) -> int | None:
    """Returns where the next evening begins, if there is one."""
    return next((one.start for one in evenings(state) if one.start > evening.start), None)


def players_part_of(state: State, evening: Evening) -> list[PlayersEvening]:
    """Returns the players' evenings that go with one of the GM's: one, unless secret play has come in."""
    end = end_of(state, evening)
    begun = [one for one in division(state, PlayersEvening) if end is None or one.start < end]
    within = [one for one in begun if one.start >= evening.start]
    return within or [one for one in begun[-1:] if 0 < evening.began <= one.last]


def date_of(sitting: Sitting) -> str:
    if not sitting.began:
        return ""
    day = date.fromtimestamp(sitting.began)
    return _("{day} {month} {year}").format(day=day.day, month=_(_MONTHS[day.month - 1]), year=day.year)


def title_of(number: int, sitting: Sitting) -> str:
    name = sitting.name if isinstance(sitting, Evening) else ""
    return say(joined([_("Evening {number}").format(number=number), name], ": "))


def _stored(draft: Draft, kind: type[S], before: State | None = None) -> Sequence[S]:
    """Returns a division, after saving its first evening if that was only implied `before` the action."""
    if not draft.count(kind):
        draft.put_all(division(before or draft, kind))
    return draft.all(kind)


def _with_play(sitting: S, start: int, now: int, has_result: bool) -> S:
    """Returns the evening to which play at this time belongs: this one, or a new one from `start` on."""
    if sitting.is_over(now):
        sitting = type(sitting)(id=str(start)) if sitting.played else sitting
        sitting = sitting.but(began=now, last=now)
    last = now if now - sitting.last >= _TIME_STEP else sitting.last
    return sitting.but(last=last, played=sitting.played or has_result or now - sitting.began >= _LONG_ENOUGH)


def _is_play(entry: Entry) -> bool:
    if entry.procedure or entry.topic == "turn" or entry.visibility != "gm_only":
        return True
    return begins_a_scene(entry) or entry.result.title.id == TIME_PASSES.id


def _changes_the_title(entry: Entry) -> bool:
    return any(
        one.public and one.public.title is not None and not one.public.pause for one in entry.snapshots
    )


def _is_result(card: Card | None) -> bool:
    return bool(card and (card.lines or card.verdict or card.part == "harm"))


def follow_play(before: State, draft: Draft, time: float) -> None:
    """Notes when an action was played, and begins a new evening with it after a long gap."""
    now, edits = min(max(int(time), GAP), _LATEST_TIME), draft.edits()
    added = added_entries(edits)
    shown = [
        new
        for old, new in ((edit.before, edit.after) for edit in edits)
        if isinstance(new, Entry) and new.card and new.shown_at != getattr(old, "shown_at", 0)
    ]
    titled = [int(one.id) for one in added if begins_a_scene(one) and _changes_the_title(one)]
    public = [*titled, *(one.shown_at for one in shown)]
    is_public_result = any(_is_result(one.card) for one in shown)
    if public:
        latest = _stored(draft, PlayersEvening, before)[-1]
        theirs = _with_play(latest, min(public), now, is_public_result)
        reach = theirs.reaches_back_to if theirs.id == latest.id else theirs.start
        draft.put(theirs.but(reaches_back_to=min([reach, *(int(one.id) for one in shown)])))
    if places := [*public, *(int(one.id) for one in added if _is_play(one))]:
        has_result = is_public_result or any(one.procedure for one in added)
        draft.put(_with_play(_stored(draft, Evening, before)[-1], min(places), now, has_result))


@action
def begin_evening(draft: Draft) -> Message:
    """Ends the evening here, for the players too. The next one takes its date from its first play."""
    ours, theirs = _stored(draft, Evening)[-1], _stored(draft, PlayersEvening)[-1]
    if not (ours.played or theirs.played):
        wording = _("Evening {number} has only just begun. It has had no roll yet.")
        raise Refusal(wording.format(number=draft.count(Evening)))
    id = draft.new_id()
    if ours.played:
        draft.put(Evening(id=id))
    if theirs.played:
        draft.put(PlayersEvening(id=id, reaches_back_to=int(id)))
    return BEGUN(number=draft.count(Evening))


@action
def split_evening(draft: Draft, start: int) -> Message:
    """Begins an evening at an earlier place in the log, for the players too. Both parts keep the date."""
    ours = [one for one in _stored(draft, Evening) if one.start <= start][-1]
    theirs = [one for one in _stored(draft, PlayersEvening) if one.start <= start][-1]
    if ours.start == start:
        raise Refusal(_("The evening begins with this scene already."))
    draft.put_all([ours.but(played=True), ours.but(id=str(start), name="")])
    if theirs.start < start:
        draft.put_all([theirs.but(played=True), theirs.but(id=str(start))])
    return BEGUN(number=number_of(draft, str(start)))


def _merge(draft: Draft, later: S) -> S:
    """Removes an evening, and returns the one before it, which now holds its play."""
    earlier = [one for one in draft.all(type(later)) if one.start < later.start][-1]
    draft.remove(later)
    return earlier.but(last=later.last or earlier.last)


@action
def join_evening(draft: Draft, number: int) -> Message:
    """Makes an evening part of the one before it, for the players too."""
    ours = evening_numbered(draft, number)
    if number == 1:
        raise Refusal(_("No evening comes before the first."))
    for theirs in players_part_of(draft, ours)[:1]:
        if theirs.start >= ours.start:
            both = _merge(draft, theirs)
            draft.put(both.but(reaches_back_to=min(both.reaches_back_to, theirs.reaches_back_to)))
    whole = _merge(draft, ours)
    draft.put(whole.but(name=whole.name or ours.name))
    return JOINED(number=number)


@action
def name_evening(draft: Draft, number: int, name: str) -> Message:
    if len(name := " ".join(name.split())) > LONGEST_NAME:
        raise Refusal(_("Keep this to {limit} characters.").format(limit=LONGEST_NAME))
    if name != (evening := evening_numbered(draft, number)).name:
        draft.put(evening.but(name=name))
    return NAMED(number=number, name=name) if name else UNNAMED(number=number)


@action
def name_tonight(draft: Draft, name: str, now: float) -> Message:
    """Names the evening that is running, or the one that is about to begin if the last is over."""
    if (latest := evenings(draft)[-1]).played and latest.is_over(now):
        _stored(draft, Evening)
        draft.put(Evening(id=draft.new_id()))
    return name_evening(draft, len(evenings(draft)), name)
