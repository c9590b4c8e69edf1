"""What a line is read against, and what reading it gives."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from tableside.i18n import _
from tableside.table.core.log import PLAYERS_SEE, Entry, Visibility
from tableside.table.core.messages import Message
from tableside.table.core.player_view import PlayerView
from tableside.table.core.state import Draft, Refusal, State
from tableside.table.dispatcher import Table
from tableside.table.line.tokens import Token
from tableside.table.preparation.library import Character
from tableside.table.rolls.values import Choices, Roll

Span = tuple[int, int]
"""The first character, and the one after the last."""

_PAGE, _MOST_PAGES = 50, 20


@dataclass(frozen=True)
class Context:
    table: Table
    selected: Sequence[str] = ()
    stock: Sequence[Character] = ()
    """The game's own figures for the library."""
    set_up: Choices | None = None
    """What the GM has clicked together in the window's form, from which a line goes on."""
    chain: str = ""
    """The reaction chain that is open in the window, where a reaction then goes."""
    secrecy: Visibility | None = None
    """What the GM has asked for in that form. It holds for any roll whose line does not say otherwise."""
    was_undone: bool = False
    """Undo has set that form up, and the GM has not touched it since."""
    harm_is_secret: bool = False
    """The window keeps the next damage or healing secret, unless its line says otherwise."""
    on_show: PlayerView | None = None
    """What the players' window has now, from which a result may have stepped back."""
    recap: Callable[[Table], str] | None = None
    """Writes the recap, where there is no window in which the GM could edit it first."""

    @property
    def state(self) -> State:
        return self.table.state

    def result(self, earlier: int = 0) -> Entry | None:
        """Returns the latest result in the log, or the one that many results before it."""
        before = None
        for _page in range(_MOST_PAGES):
            entries = self.table.ledger.entries(before, _PAGE)
            results = [one for one in entries if not one.is_minor]
            if earlier < len(results) or not entries:
                return next(iter(results[earlier:]), None)
            earlier, before = earlier - len(results), entries[-1].id
        return None

    def required_result(self, earlier: int = 0) -> Entry:
        if entry := self.result(earlier):
            return entry
        raise Refusal(_("The log has no such result."))


@dataclass(frozen=True)
class Sketch:
    """A roll as far as a line has it, which may not be enough to make it."""

    choices: Choices
    dice: Mapping[str, str]
    """Real dice, by the key of their `Ask`."""
    state: State
    """The table with any chain that the roll needs open."""
    opens_chain_on: str = ""
    """The log entry that becomes that chain's root."""
    cut_short: bool = False
    """Words of the line are left out of it."""
    is_question: bool = False
    """The line asks the players for it, and leaves it set up."""


class Slip(Struct, frozen=True):
    """A word of a new name that may have been meant to end it."""

    token: Token
    word: str

    @property
    def question(self) -> str:
        wording = _("Did you mean “{word}” where you typed “{typed}”?")
        return wording.format(word=self.word, typed=self.token.typed)


def secrecy_note(seen: Visibility) -> str:
    """Says what the players get of a roll, unless that is everything."""
    if seen in ("public", "gm_only"):
        return _("in secret") * (seen == "gm_only")
    return _("Players see: {what}").format(what=_(PLAYERS_SEE[seen]))


@dataclass(frozen=True)
class Reading:
    """A line that is understood. Nothing has happened yet."""

    action: Callable[[Draft], Message] | None = None
    history: int = 0
    """In place of an action: -1 to undo, or 1 to redo."""
    roll: Roll[Choices] | None = None
    """The roll that it makes, before any die falls."""
    sketch: Sketch | None = None
    warning: str = ""
    """What the GM is asked about before it happens."""
    slip: Slip | None = None
    secrecy: str = ""
    """What the players get of its roll, unless that is everything."""
    shows: str = ""
    """The question that it puts on the players' screen."""
    note: str = ""
    """What else the GM should know beforehand."""
    remark: str = ""
    """What the GM is told besides the name of the action."""
    guesses: int = 0
    held_text: Literal["", "alias", "keep", "omit"] = ""
    """What the line says is to become of text that seems to name a secret."""


class Candidate(Struct, frozen=True):
    """Something that a word could mean, and the whole line with it in that word's place."""

    label: str
    line: str
    is_answer: bool = False
    """Its label promises that the line is carried out too."""


@dataclass(frozen=True)
class Preview:
    reading: Reading | None = None
    """It is there if the line can be carried out. For that it is read again: this one has sample dice."""
    does: str = ""
    """The name of the action, unless that depends on dice."""
    problem: str = ""
    refused: bool = False
    """Every word is understood and none is missing, but it cannot be done."""
    known: Sequence[Span] = ()
    wrong: Span | None = None
    ambiguous: bool = False
    half_typed: bool = False
    """The wrong word is the last, and more letters could put it right."""
    candidates: Sequence[Candidate] = ()
    roll: Sketch | None = None
    endings: Sequence[Candidate] = ()
    """The phrases that the end of an understood line is the beginning of."""
