"""Writing the log, and passing its public part on to the players."""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal

from tableside.i18n import _
from tableside.table.core.log import Entry, PublicEffect, Result, Topic, Visibility
from tableside.table.core.messages import Message, Text
from tableside.table.core.player_view import Card, PlayerView
from tableside.table.core.records import Record, is_earlier
from tableside.table.core.state import Draft, Refusal, State
from tableside.table.core.timeline import Clock, Question, Spotlight
from tableside.table.secrecy.disclosure import as_known_then, card_for, named_in, shown_as
from tableside.table.secrecy.numbering import mark_seen

Mode = Literal["live", "frozen", "curtain"]
Way = Literal["undo", "redo", "jump"]
"""How history is moved through. A jump brings back play that was undone and overwritten."""

CARDS_KEPT, MOST_CARDS = 24, 240
"""How many of the latest cards are kept, and how many where one exchange has more."""


class Screen(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "screen"
    UNDOABLE: ClassVar[bool] = False

    mode: Mode = "live"
    held: PlayerView | None = None
    """What the players saw when the screen stopped being live."""
    pause: int = 0
    """Counts the times that it stopped."""
    curtain_title: str = ""
    """What the curtain says in place of the scene's title."""
    frozen_by: Way | Literal["", "earlier"] = ""
    """The step that it froze for by itself. That is an earlier one once the GM has done anything else."""


class Waiting(Record, frozen=True, kw_only=True):
    """A card held back while the screen is not live. It has its entry's id."""

    KIND: ClassVar[str] = "waiting"
    NUMBERED: ClassVar[bool] = True

    card: Card
    parent: str = ""
    effect: PublicEffect = ""
    queued: int = 0
    """Its place in the queue, which for a late Reveal is not its place in the log."""


class Shown(Record, frozen=True, kw_only=True):
    """One of the latest cards that the players got. It has its entry's id."""

    KIND: ClassVar[str] = "shown"
    MOST: ClassVar[int] = MOST_CARDS
    NUMBERED: ClassVar[bool] = True

    card: Card
    parent: str = ""
    effect: PublicEffect = ""
    about: str = ""
    """What the card calls the one person whom it is about."""
    arrival: int
    pause: int | None = None
    """The pause in which it was released, if any."""

    def fault(self, state: State) -> str:
        return "" if is_earlier(self.parent, self.id) else _("it answers something that came after it")


class Board(Record, frozen=True, kw_only=True):
    """The latest handout that the players got. Unlike a result, it stays however many follow."""

    KIND: ClassVar[str] = "board"

    entry: str = ""
    card: Card | None = None
    up: bool = False
    after: int = 0
    """The arrival of the result before it."""
    pause: int | None = None


class Stage(Record, frozen=True, kw_only=True):
    """What has left the front of the players' screen, other than by the passing of time."""

    KIND: ClassVar[str] = "stage"

    cleared: int = 0
    """Results up to this arrival have been sent back."""
    cleared_in: int | None = None
    """The pause in which the GM did that, if any."""
    forgotten: int = 0
    """Results up to this arrival belong to an earlier scene."""
    answered: int = 0
    """The call with this count in `Spotlight` is over."""
    hushed: int = 0
    """Rolls that came due before this id are no longer asked for."""


def last_arrival(state: State) -> int:
    return max(state.one(Stage).cleared, 0, *(shown.arrival for shown in state.all(Shown)))


def clear_board(draft: Draft) -> None:
    if (board := draft.one(Board)).up:
        draft.put(board.but(up=False))


def queue(state: State) -> list[Waiting]:
    return sorted(state.all(Waiting), key=lambda waiting: waiting.queued)


def _outdated(earlier: Sequence[Shown], parent: str) -> list[Shown]:
    """Returns the cards that make way for one more, which are none of the exchange that it goes on with."""
    first_of: dict[str, str] = {}
    for one in earlier:
        first_of[one.id] = first_of.get(one.parent, one.id)
    others = [one for one in earlier[: -CARDS_KEPT + 1] if first_of[one.id] != first_of.get(parent)]
    return others or list(earlier[: -MOST_CARDS + 1])


def show(draft: Draft, waiting: Waiting) -> None:
    screen, last = draft.one(Screen), last_arrival(draft)
    pause = None if screen.mode == "live" else screen.pause
    earlier = sorted(draft.all(Shown), key=lambda shown: shown.arrival)
    draft.remove(waiting)
    if entry := draft.entry(waiting.id):
        # What comes again, after a ruling or Reveal, keeps its place in the players' export.
        shown_at = entry.shown_at if entry.card and entry.shown_at else int(draft.new_id())
        entry = _fix_names(draft, entry.but(shown_at=shown_at), waiting.card)
        _answer(draft, entry, waiting.card)
    if waiting.card.handout:
        draft.put(Board(entry=waiting.id, card=waiting.card, up=True, after=last, pause=pause))
    # The party's tiles and the order tell small news, which so does not take the place of a result.
    elif waiting.card.part != "news" or waiting.card.beat:
        draft.remove(*_outdated([shown for shown in earlier if shown.id != waiting.id], waiting.parent))
        draft.put(
            Shown(
                id=waiting.id,
                card=waiting.card,
                parent=waiting.parent,
                effect=waiting.effect,
                about=entry.names.get(entry.subject, "") if entry else "",
                arrival=last + 1,
                pause=pause,
            )
        )


def _answer(draft: Draft, entry: Entry, card: Card) -> None:
    """Ends the question and the call that a card answers. It goes by what the card tells, and no more."""
    question, spotlight = draft.one(Question), draft.one(Spotlight)
    if card.handout or card.part == "news":
        return
    rollers = {str(row.who.args.get("id")) for row in entry.result.rolls if row.who}
    rolled = entry.topic == "roll" and card.part
    ids = {id for id in (entry.subject, *rollers) if rolled and entry.names.get(id)}
    if 0 < question.asked < int(entry.id) and (ids & {*question.people} or not question.people):
        left = tuple(id for id in question.people if id not in ids)
        draft.put(question.but(people=left) if left else Question())
    if spotlight.called in ids and spotlight.since < int(entry.id):
        draft.put(draft.one(Stage).but(answered=spotlight.calls))


def _changing(draft: Draft, entry: Entry, before: Entry) -> Entry:
    """Returns an entry that keeps what the players had of it, for as long as their screen is not live."""
    screen = draft.one(Screen)
    if screen.mode == "live" or entry.changed_in == screen.pause:
        return entry
    return entry.but(changed_in=screen.pause, earlier_card=before.card, earlier_effect=before.effect)


def _fix_names(draft: Draft, entry: Entry, card: Card | None) -> Entry:
    """Notes that the players have this card, after which its names and its look-alikes' numbers stay."""
    if (before := draft.entry(entry.id)) and before.card != card:
        entry = _changing(draft, entry, before)
    shown = draft.put(shown_as(draft, entry, card))
    if card and shown.visibility != "dice_only":
        mark_seen(draft, named_in(draft, shown.result))
    return shown


def set_public_effect(draft: Draft, entry: Entry, effect: PublicEffect) -> None:
    if entry.card and entry.effect != effect:
        entry = _changing(draft, entry, entry)
    for record in (entry, draft.find(Waiting, entry.id), draft.find(Shown, entry.id)):
        if record:
            draft.put(record.but(effect=effect))


def publish(draft: Draft, entry: Entry) -> None:
    draft.put(entry)
    if card := card_for(draft, entry):
        # Bare dice must not betray the chain that they belong to.
        parent = "" if entry.visibility == "dice_only" else entry.parent
        waiting = Waiting(id=entry.id, card=card, parent=parent, effect=entry.effect)
        if draft.one(Screen).mode == "live":
            show(draft, waiting)
        else:
            draft.put(waiting.but(queued=int(draft.new_id())))


def retold(draft: Draft, entry: Entry) -> Entry:
    before = draft.entry(entry.id)
    if before is None or before.result == entry.result:
        return entry
    return entry.but(result=as_known_then(entry.result, before.result))


def rewrite(draft: Draft, entry: Entry) -> None:
    """Replace an entry, and whatever the players have of it, without a new arrival."""
    entry = retold(draft, entry)
    before = draft.entry(entry.id)
    # Where a ruling or Reveal was withheld, the players keep the card that they had.
    kept = before and before.visibility == entry.visibility == "gm_only"
    card = entry.card if kept else card_for(draft, entry)
    held_back = draft.find(Waiting, entry.id)
    if entry.card and not held_back:
        _fix_names(draft, entry, card)
    else:
        draft.put(entry)
    if record := held_back or draft.find(Shown, entry.id):
        if card:
            draft.put(record.but(card=card))
        else:
            draft.remove(record)
    elif (board := draft.one(Board)).entry == entry.id:
        draft.put(board.but(card=card))


def log(
    draft: Draft,
    topic: Topic,
    result: Result,
    visibility: Visibility = "gm_only",
    *,
    subject: str = "",
    parent: str = "",
    effect: PublicEffect = "",
    procedure: str = "",
    inputs: dict[str, Any] | None = None,
) -> Entry:
    entry = Entry(
        id=draft.new_id(),
        topic=topic,
        result=result,
        visibility=visibility,
        subject=subject,
        parent=parent,
        effect=effect,
        clock=draft.one(Clock).seconds,
        procedure=procedure,
        inputs=inputs or {},
    )
    publish(draft, entry)
    return entry


def note(draft: Draft, topic: Topic, title: Message, remark: Text = "") -> None:
    """A line in the GM's log alone."""
    log(draft, topic, Result(title=title, remark=remark))


def logged(draft: Draft, id: str) -> Entry:
    if entry := draft.entry(id):
        return entry
    raise Refusal(_("That entry is no longer in the log."))
