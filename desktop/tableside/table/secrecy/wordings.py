"""What the players read in place of typed text, where the GM has been asked and has chosen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from msgspec import Struct, structs

from tableside.table.core.combatants import PERSON, Condition
from tableside.table.core.log import Result
from tableside.table.core.messages import WORD, Message
from tableside.table.core.player_view import Card
from tableside.table.core.progress_clocks import public_clocks
from tableside.table.core.records import Record
from tableside.table.core.state import Draft, Refusal, State
from tableside.table.core.timeline import Question, Scene
from tableside.table.secrecy.suspicion import Mention, owners_named, with_aliases

_MOST_NAMED = 6
_NOT_WORDS = frozenset(("picture", "portrait", "tone", "hue", "foreground", "dice", "separator"))
_NOT_WORDS_OF_A_CARD = ("part", "beat", "cast")
"""These are apart because in a message, `part` is a body part that the GM has typed."""


class Wordings(Record, frozen=True, kw_only=True):
    """The GM's choices for text that stands on the screen, such as a title. A card's are in its entry."""

    KIND: ClassVar[str] = "wordings"

    altered: dict[str, str] = {}
    """By the text as typed, for as long as that is in use. One that is left out is empty."""
    kept: tuple[str, ...] = ()
    """The latest names of skills and the like that went out as typed, which are not asked about again."""


@dataclass
class Held(Refusal):
    """Typed text was about to reach the players, and seems to name someone whose name is secret.

    The action has changed nothing. Take it again with an answer in `Draft.answers`.
    """

    typed: str
    mentions: Sequence[Mention]
    optional: bool = True
    """The players can do without it, as they cannot without a name or all of a handout."""

    def __str__(self) -> str:
        warnings = list(dict.fromkeys(one.secret.warning for one in self.mentions))
        return " ".join(warnings[:_MOST_NAMED]) + " …" * (len(warnings) > _MOST_NAMED)

    @property
    def aliased(self) -> str:
        """The text with the aliases, or nothing if someone has none."""
        return with_aliases(self.typed, self.mentions)


def checked_name(draft: Draft, name: str) -> str:
    """Returns what the players are to call someone. Raises Held for a name that gives another away."""
    if (found := owners_named(draft, name)) and not draft.answers.get(name):
        raise Held(name, found, optional=False)
    return draft.answers[name] if found else name


def ask_again(draft: Draft, typed: str) -> None:
    """Forgets what the GM chose for a text that stands on the screen, so that it goes out afresh."""
    wordings = draft.one(Wordings)
    if typed in wordings.altered:
        draft.put(wordings.but(altered={key: text for key, text in wordings.altered.items() if key != typed}))


def texts_in(part: object) -> Iterator[str]:
    """Yields the plain strings of a result, a card or a record, but not the names of the people in it."""
    if isinstance(part, str):
        yield part
    elif isinstance(part, Message):
        yield from () if part.id in (PERSON.id, WORD.id) else texts_in(part.args)
    elif isinstance(part, Card | Result):
        fields = structs.asdict(part).items()
        yield from texts_in({key: value for key, value in fields if key not in _NOT_WORDS_OF_A_CARD})
    elif isinstance(part, Struct):
        yield from texts_in(structs.asdict(part))
    elif isinstance(part, dict):
        yield from (text for key, value in part.items() if key not in _NOT_WORDS for text in texts_in(value))
    elif isinstance(part, tuple | list):
        yield from (text for each in part for text in texts_in(each))


def texts_in_use(state: State) -> set[str]:
    """Returns all the text that stands on the players' screen, or can come to stand there as it is."""
    own = [state.all(kind) for kind in state.game.record_types]
    labels = [one.label for one in state.all(Condition)] + [one.name for one in public_clocks(state)]
    return {state.one(Scene).title, *texts_in([labels, state.one(Question).roll, own])}
