"""Writing the log, and passing its public part on to the players."""

from typing import Any, ClassVar, Literal

from msgspec import structs

from tableside.table.disclosure import card_of, named_in, with_aliases
from tableside.table.log import Entry, Result, Topic, Visibility
from tableside.table.messages import Message, Text
from tableside.table.numbering import mark_seen
from tableside.table.player_view import Card, PlayerView
from tableside.table.records import Record
from tableside.table.state import Draft
from tableside.table.timeline import Clock

Mode = Literal["live", "frozen", "curtain"]

CARDS_KEPT = 12


class Screen(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "screen"
    UNDOABLE: ClassVar[bool] = False

    mode: Mode = "live"
    held: PlayerView | None = None
    """What the players saw when the screen stopped being live."""
    pause: int = 0
    """Counts the times that it stopped."""


class Waiting(Record, frozen=True, kw_only=True):
    """A card held back while the screen is not live. It has its entry's id."""

    KIND: ClassVar[str] = "waiting"

    card: Card
    parent: str = ""


class Shown(Record, frozen=True, kw_only=True):
    """One of the latest cards that the players got. It has its entry's id."""

    KIND: ClassVar[str] = "shown"

    card: Card
    parent: str = ""
    arrival: int
    pause: int | None = None
    """The pause in which it was released, if any."""


def show(draft: Draft, waiting: Waiting) -> None:
    screen = draft.one(Screen)
    earlier = sorted(draft.all(Shown), key=lambda shown: shown.arrival)
    draft.remove(waiting, *[shown for shown in earlier if shown.id != waiting.id][: -CARDS_KEPT + 1])
    draft.put(
        Shown(
            id=waiting.id,
            card=waiting.card,
            parent=waiting.parent,
            arrival=earlier[-1].arrival + 1 if earlier else 1,
            pause=None if screen.mode == "live" else screen.pause,
        )
    )
    if entry := draft.entry(waiting.id):
        draft.put(entry.but(card=waiting.card))


def _card(draft: Draft, entry: Entry) -> Card | None:
    if entry.visibility not in ("gm_only", "dice_only"):
        mark_seen(draft, named_in(draft, entry.result))
    return card_of(draft, entry.result, entry.visibility)


def publish(draft: Draft, entry: Entry) -> None:
    draft.put(entry)
    if card := _card(draft, entry):
        # Bare dice must not betray the chain that they belong to.
        waiting = Waiting(
            id=entry.id, card=card, parent="" if entry.visibility == "dice_only" else entry.parent
        )
        if draft.one(Screen).mode == "live":
            show(draft, waiting)
        else:
            draft.put(waiting)


def rewrite(draft: Draft, entry: Entry) -> None:
    """Replace an entry, and whatever the players have of it, without a new arrival."""
    card = _card(draft, entry)
    held_back = draft.find(Waiting, entry.id)
    draft.put(entry.but(card=card) if entry.card and not held_back else entry)
    if record := held_back or draft.find(Shown, entry.id):
        if card:
            draft.put(record.but(card=card))
        else:
            draft.remove(record)


def described(draft: Draft, result: Result, description: str) -> Result:
    public = with_aliases(draft, description)
    return structs.replace(
        result, description=description, public_description="" if public == description else public
    )


def log(
    draft: Draft,
    topic: Topic,
    result: Result,
    visibility: Visibility = "gm_only",
    *,
    subject: str = "",
    parent: str = "",
    procedure: str = "",
    inputs: dict[str, Any] | None = None,
) -> Entry:
    entry = Entry(
        id=draft.new_id(),
        topic=topic,
        result=described(draft, result, result.description),
        visibility=visibility,
        subject=subject,
        parent=parent or (draft.answering if topic == "roll" else ""),
        clock=draft.one(Clock).seconds,
        procedure=procedure,
        inputs=inputs or {},
    )
    publish(draft, entry)
    return entry


def note(draft: Draft, topic: Topic, title: Message, remark: Text = "") -> None:
    """A line in the GM's log alone."""
    log(draft, topic, Result(title=title, remark=remark))
