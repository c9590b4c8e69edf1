"""Adding, filling, showing and removing progress clocks, and what the log tells of them."""

from tableside.i18n import _
from tableside.table.core.log import Entry, Result
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.player_view import FEWEST_SEGMENTS, MOST_DIALS, MOST_SEGMENTS, Dial
from tableside.table.core.progress_clocks import LONGEST_NAME, ProgressClock, public_clocks
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.people.lineup import clean_name
from tableside.table.secrecy.disclosure import in_public
from tableside.table.secrecy.publishing import Screen, log, logged, publish, queue
from tableside.table.stage.players_screen import player_view
from tableside.table.stage.waiting import withhold

STANDS = Phrase("progress_stands", "{what}: {filled} of {segments}")
FULL = Phrase("progress_full", "The clock is full: {what}")
ADDED = Phrase("progress_added", "Progress clock shown: {name}")
ADDED_IN_SECRET = Phrase("progress_added_in_secret", "Secret progress clock added: {name}")
HIDDEN = Phrase("progress_hidden", "Progress clock hidden: {name}")
RENAMED = Phrase("progress_renamed", "Progress clock renamed: {name}")
REMOVED = Phrase("progress_removed", "Progress clock removed: {name}")

_CLOCK = "progress_clock"
"""The key under which an entry's inputs name the clock that it tells of."""


def _new_name(state: State, typed: str, id: str = "") -> str:
    name = clean_name(typed)
    if len(name) > LONGEST_NAME:
        raise Refusal(_("Keep this to {limit} characters.").format(limit=LONGEST_NAME))
    if any(one.name.casefold() == name.casefold() and one.id != id for one in state.all(ProgressClock)):
        raise Refusal(_("There is a progress clock called “{name}” already.").format(name=name))
    return name


def _standing(clock: ProgressClock, as_full: bool) -> Message:
    return (FULL if as_full else STANDS)(what=clock.name, filled=clock.filled, segments=clock.segments)


@action
def add_clock(draft: Draft, name: str, segments: int, secret: bool = False) -> Message:
    if not FEWEST_SEGMENTS <= segments <= MOST_SEGMENTS:
        wording = _("A progress clock has from {fewest} to {most} segments.")
        raise Refusal(wording.format(fewest=FEWEST_SEGMENTS, most=MOST_SEGMENTS))
    if draft.count(ProgressClock) >= ProgressClock.MOST:
        wording = _("A campaign holds {most} progress clocks. Remove one first.")
        raise Refusal(wording.format(most=ProgressClock.MOST))
    clock = draft.put(ProgressClock(id=draft.new_id(), name=_new_name(draft, name), segments=segments))
    return ADDED_IN_SECRET(name=clock.name) if secret else set_clock_secret(draft, clock.id, False)


@action
def tick_clock(draft: Draft, id: str, by: int = 1) -> Message:
    """Fills so many segments, or empties them if `by` is negative, as far as there are any."""
    clock = draft.get(ProgressClock, id)
    filled = min(max(clock.filled + by, 0), clock.segments)
    if filled == clock.filled:
        wording = _("“{name}” is full already.") if by > 0 else _("“{name}” is empty already.")
        raise Refusal(wording.format(name=clock.name))
    clock = draft.put(clock.but(filled=filled))
    return _standing(clock, clock.is_full)


@action
def set_clock_secret(draft: Draft, id: str, secret: bool) -> Message:
    clock = draft.get(ProgressClock, id)
    if secret:
        return HIDDEN(name=draft.put(clock.but(shown_at=0, unseen=0)).name)
    if not clock.shown_at:
        if len(public_clocks(draft)) >= MOST_DIALS:
            wording = _("The players' screen has room for {most} progress clocks. Hide or remove one first.")
            raise Refusal(wording.format(most=MOST_DIALS))
        draft.put(clock.but(shown_at=int(draft.new_id())))
    return ADDED(name=clock.name)


@action
def rename_clock(draft: Draft, id: str, name: str) -> Message:
    return RENAMED(name=draft.put(draft.get(ProgressClock, id).but(name=_new_name(draft, name, id))).name)


@action
def remove_clock(draft: Draft, id: str) -> Message:
    draft.remove(clock := draft.get(ProgressClock, id))
    return REMOVED(name=clock.name)


def tell_of_clocks(before: State, draft: Draft) -> None:
    """Logs how each clock stands that an action has changed. Only a public one reaches the players."""
    _follow_withheld(draft)
    for id in [edit.record.id for edit in draft.edits() if isinstance(edit.record, ProgressClock)]:
        was, now = before.find(ProgressClock, id), draft.find(ProgressClock, id)
        # Of all that a clock goes through behind a frozen screen, the players get only how it ends.
        outdated = [one for one in queue(draft) if _clock_of(draft.entry(one.id)) == id]
        withhold(draft, [one.id for one in outdated])
        if now and now.shown_at:
            was_told_full = (
                was and was.shown_at and was.is_full and not any(one.card.beat for one in outdated)
            )
            _log(draft, now, as_full=now.is_full and not was_told_full)
        elif now and was and now.filled != was.filled:
            _log(draft, now, as_full=now.is_full)


def _clock_of(entry: Entry | None) -> str:
    return str(entry.inputs.get(_CLOCK, "")) if entry else ""


def _follow_withheld(draft: Draft) -> None:
    """Leaves each clock whose news the GM keeps secret as the players last saw it, or else hides it."""
    for edit in draft.edits():
        if isinstance(edit.before, Entry) and isinstance(edit.after, Entry):
            clock = draft.find(ProgressClock, _clock_of(edit.after))
            if clock and (edit.before.visibility, edit.after.visibility) == ("public", "gm_only"):
                looks = in_public(draft, clock.name), clock.segments
                held = next((one for one in _dials_held(draft) if (one.name, one.segments) == looks), None)
                draft.put(
                    clock.but(unseen=clock.filled - held.filled) if held else clock.but(shown_at=0, unseen=0)
                )


def _log(draft: Draft, clock: ProgressClock, as_full: bool) -> None:
    public = _standing(clock.but(filled=clock.shown_filled), False) if clock.unseen else None
    result = Result(
        title=_standing(clock, as_full),
        public_title=public,
        part="news",
        beat="full" if as_full and not public else "",
    )
    entry = log(draft, "story", result, inputs={_CLOCK: clock.id})
    name = in_public(draft, clock.name)
    if clock.shown_at and Dial(name, clock.shown_filled, clock.segments) not in _dials_held(draft):
        wordings = {} if name == clock.name else {clock.name: name}
        publish(draft, logged(draft, entry.id).but(visibility="public", wordings=wordings))


def _dials_held(state: State) -> tuple[Dial, ...]:
    """Returns the clocks as the players last saw them, if their screen is not live."""
    screen = state.one(Screen)
    view = player_view(state) if screen.mode == "frozen" else screen.held
    return view.clocks if view else ()
