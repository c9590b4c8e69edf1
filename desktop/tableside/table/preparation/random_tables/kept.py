"""The random tables of a campaign, and the lists of names that come with the app."""

from functools import cache
from itertools import count
from typing import Annotated, ClassVar

from msgspec import Meta

from tableside.i18n import N_, _, language, wordings
from tableside.paths import resource
from tableside.table.core.limits import MOST_CHARACTERS
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.records import Record
from tableside.table.core.state import Draft, Refusal, State, action

KEPT = Phrase("random_table_kept", "Random table kept: {name}")
DELETED = Phrase("random_table_deleted", "Random table deleted: {name}")
ROLLED = Phrase("random_table_rolled", "Rolled on {name}")
RESULT = Phrase("random_table_result", "{name}")
THROWN = Phrase("random_table_thrown", "{total} on the {dice}")
THROWN_BY_HAND = Phrase("random_table_thrown_by_hand", "{total} on a real {dice}")

LONGEST_NAME = 100

_READY_MADE = {
    "names": N_("Names"),
    "given-names": N_("Given names"),
    "family-names": N_("Family names"),
    "taverns": N_("Taverns"),
    "places": N_("Places"),
    "ships": N_("Ships"),
    "call-signs": N_("Call signs"),
}
"""By the name of the file in resources/tables."""


class RandomTable(Record, frozen=True, kw_only=True):
    """A table as the GM typed it. It may have mistakes, which only stop it from being rolled on."""

    KIND: ClassVar[str] = "random_table"
    MOST: ClassVar[int] = 200
    NUMBERED: ClassVar[bool] = True

    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    text: Annotated[str, Meta(max_length=MOST_CHARACTERS)] = ""

    @property
    def is_ready_made(self) -> bool:
        return self.id in _READY_MADE


RECORDS: tuple[type[Record], ...] = (RandomTable,)


@cache
def _ready_made(code: str) -> tuple[RandomTable, ...]:
    def text(id: str) -> str:
        own = resource("tables", code, f"{id}.txt")
        return (own if own.is_file() else resource("tables", "en", own.name)).read_text("utf-8").strip()

    return tuple(RandomTable(id=id, name=_(name), text=text(id)) for id, name in _READY_MADE.items())


def _folded(name: str) -> str:
    return " ".join(name.split()).casefold()


def names_of(table: RandomTable) -> list[str]:
    """Returns the name of a table, and that of a ready-made one in every language."""
    return [table.name, *wordings(_READY_MADE.get(table.id, ""))] if table.is_ready_made else [table.name]


def tables(state: State) -> list[RandomTable]:
    """Returns the GM's own tables by name, and then the ready-made ones whose names those have left free."""
    own = sorted(state.all(RandomTable), key=lambda one: _folded(one.name))
    taken = {_folded(one.name) for one in own}
    return [*own, *(one for one in _ready_made(language()) if _folded(one.name) not in taken)]


def by_name(state: State) -> dict[str, RandomTable]:
    """Returns every table by its name in lower case. The GM's own come before the ready-made ones."""
    own = {_folded(one.name): one for one in state.all(RandomTable)}
    shipped = {
        _folded(name): own.get(_folded(one.name), one)
        for one in _ready_made(language())
        for name in names_of(one)
    }
    return shipped | own


def find_table(state: State, id: str) -> RandomTable | None:
    return state.find(RandomTable, id) or next((one for one in _ready_made(language()) if one.id == id), None)


def own_named(state: State, name: str) -> RandomTable | None:
    return next((one for one in state.all(RandomTable) if _folded(one.name) == _folded(name)), None)


def free_name(state: State, name: str) -> str:
    """Returns the name, with a number if the GM has a table that is called so."""
    numbered = (f"{name[: LONGEST_NAME - 4]} {number}" if number > 1 else name for number in count(1))
    return next(one for one in numbered if not own_named(state, one))


@action
def keep_table(draft: Draft, name: str, text: str, id: str = "") -> Message:
    """Saves a new table, or the one with this id."""
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(_("Type a name of at most {most} characters.").format(most=LONGEST_NAME))
    if set("[]") & set(name):
        raise Refusal(_("A table’s name has no square brackets. They go around it in another table’s row."))
    if (other := own_named(draft, name)) and other.id != id:
        raise Refusal(_("Another table has that name."))
    if len(text) > MOST_CHARACTERS:
        raise Refusal(_("Keep this to {limit} characters.").format(limit=MOST_CHARACTERS))
    if not id and draft.count(RandomTable) >= RandomTable.MOST:
        raise Refusal(_("A campaign holds at most {most} random tables.").format(most=RandomTable.MOST))
    draft.put(RandomTable(id=id or draft.new_id(), name=name, text=text))
    return KEPT(name=name)


@action
def delete_table(draft: Draft, id: str) -> Message:
    draft.remove(table := draft.get(RandomTable, id))
    return DELETED(name=table.name)
