"""Pictures and text for the players: shown through the log like any result, or kept for later."""

from typing import Annotated, ClassVar
from weakref import WeakKeyDictionary

from msgspec import Meta

from tableside.i18n import _
from tableside.table.core.ledger import LogReader
from tableside.table.core.log import Entry, Result
from tableside.table.core.messages import Message, Phrase, Text, say
from tableside.table.core.records import Record
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.secrecy.disclosure import PICTURE, TEXT
from tableside.table.secrecy.publishing import Board, clear_board, log, queue
from tableside.table.stage.waiting import withhold

LONGEST_NAME, LONGEST_TEXT, LONGEST_CAPTION = 200, 1500, 300

SHOWN = Phrase("handout_shown", "Handout shown: {name}")
TAKEN_DOWN = Phrase("handout_taken_down", "Handout taken down")
KEPT = Phrase("handout_kept", "Handout kept: {name}")
DELETED = Phrase("handout_deleted", "Handout deleted: {name}")


class Handout(Record, frozen=True, kw_only=True):
    """A picture or text for the players, secret until it is shown. One that is not kept has no id."""

    KIND: ClassVar[str] = "handout"
    MOST: ClassVar[int] = 1000
    NUMBERED: ClassVar[bool] = True

    name: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    """Its name, which is for the GM alone."""
    text: Annotated[str, Meta(max_length=LONGEST_TEXT)] = ""
    picture: Annotated[str, Meta(max_length=200)] = ""
    """An image's hash."""

    @property
    def label(self) -> Text:
        return self.name or " ".join(self.text.split())[:60] or PICTURE()

    @property
    def result(self) -> Result:
        title = PICTURE(picture=self.picture) if self.picture else TEXT()
        return Result(title=title, description=self.text, remark=self.name)


RECORDS: tuple[type[Record], ...] = (Handout, Board)

_SHOWN_BEFORE: WeakKeyDictionary[State, list[Handout]] = WeakKeyDictionary()
"""The line asks at every key, and finding them reads through the whole log."""


def as_shown(entry: Entry) -> Handout | None:
    """Returns the handout that the players got of an entry, in the words that they read."""
    if not (entry.card and entry.card.handout):
        return None
    name = entry.result.remark if isinstance(entry.result.remark, str) else ""
    return Handout(name=name[:LONGEST_NAME], text=say(entry.card.subtitle), picture=entry.card.picture)


def shown_before(state: State, log: LogReader) -> list[Handout]:
    """Returns each handout that the players were ever shown, once, and the latest first."""
    if state not in _SHOWN_BEFORE:
        entries = [*log.entries_with(PICTURE.id), *log.entries_with(TEXT.id)]
        found: dict[tuple[str, str], Handout] = {}
        for one in filter(
            None, map(as_shown, sorted(entries, key=lambda one: -(one.shown_at or int(one.id))))
        ):
            later = found.get((one.text, one.picture), one)
            found[one.text, one.picture] = later.but(name=later.name or one.name)
        _SHOWN_BEFORE[state] = list(found.values())
    return _SHOWN_BEFORE[state]


def _check(handout: Handout) -> None:
    if not (handout.picture or handout.text.strip()):
        raise Refusal(_("Type what the players are to read."))


@action
def show_handout(draft: Draft, handout: Handout) -> Message:
    _check(handout)
    log(draft, "story", handout.result, "public")
    return SHOWN(name=handout.label)


@action
def take_down(draft: Draft) -> Message:
    clear_board(draft)
    withhold(draft, [one.id for one in queue(draft) if one.card.handout])
    return TAKEN_DOWN()


@action
def keep_handout(draft: Draft, handout: Handout) -> Message:
    _check(handout)
    return KEPT(name=draft.put(handout.but(id=handout.id or draft.new_id())).label)


@action
def delete_handout(draft: Draft, id: str) -> Message:
    handout = draft.get(Handout, id)
    draft.remove(handout)
    return DELETED(name=handout.label)
