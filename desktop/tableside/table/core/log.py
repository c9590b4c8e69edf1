"""The log: what happened, in full for the GM, and the card that the players got of it."""

from collections.abc import Iterable
from typing import Any, ClassVar, Literal

from msgspec import Struct, field, structs

from tableside.i18n import N_
from tableside.table.core.messages import Message, Text
from tableside.table.core.player_view import Beat, Card, Meter, Part, ShownDie, Tone
from tableside.table.core.records import Edit, Record
from tableside.table.core.snapshots import Snapshot

Visibility = Literal["public", "target_hidden", "verdict_only", "dice_only", "gm_only"]
VISIBILITIES: dict[Visibility, str] = {
    "public": N_("Public"),
    "target_hidden": N_("Target hidden"),
    "verdict_only": N_("Verdict only"),
    "dice_only": N_("Dice only"),
    "gm_only": N_("GM only"),
}
"""The names that exports and the command line give them."""
PLAYERS_SEE: dict[Visibility, str] = {
    "public": N_("Everything"),
    "target_hidden": N_("Not the target"),
    "verdict_only": N_("Only the outcome"),
    "dice_only": N_("Only the dice"),
    "gm_only": N_("Nothing"),
}
"""The names that the window gives them."""
PublicEffect = Literal["", "cancel", "spare", "redirect", "divert", "decides", "again"]
"""How an entry bears on its parent.

A reaction can `cancel` it, `spare` one of its several victims, `redirect` it to the reactor or `divert` it to
someone else. An action check `decides` its reaction, and a roll that follows a tie is made `again`.
"""
Topic = Literal["roll", "resistance", "story", "turn", "setup"]


class ResultRow(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One person's part in a result."""

    who: Message | None = None
    dice: tuple[ShownDie, ...] = ()
    bonus: int | None = None
    bonus_label: Text = ""
    total: int | None = None
    target: int | None = None
    at_most: bool = False
    """The target is to be met from below."""
    verdict: Text = ""
    tone: Tone = "neutral"
    critical: bool = False
    typed: bool = False
    own_bonus: int | None = None
    """Stands in for a `bonus` that holds the opposition too, where the target is hidden."""
    title_alone: Message | None = None
    """The card's title where all the rivals are hidden: that of a plain roll."""
    veiled: bool = False
    """In a roll of several people, this one's numbers stay secret until the entry is revealed."""

    def but(self, **changes: object) -> "ResultRow":
        return structs.replace(self, **changes)


class Result(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What happened, in words that any game can use."""

    title: Message
    public_title: Message | None = None
    """Stands in for a `title` that holds more than the players get."""
    description: str = ""
    rolls: tuple[ResultRow, ...] = ()
    verdict: Text = ""
    tone: Tone = "neutral"
    notes: tuple[Text, ...] = ()
    """Public along with the verdict."""
    figures: tuple[Text, ...] = ()
    """Notes that hold numbers, such as a margin: public only along with all the others."""
    meters: tuple[Meter, ...] = ()
    """Public along with the verdict, so they must be built from shown values."""
    secret_target: bool = False
    """The target stays secret even in a public roll."""
    secret_dice: bool = False
    """So do the dice, since with the verdict they would tell the target."""
    remark: Text = ""
    """For the GM alone."""
    overridden: bool = False
    undecided: bool = False
    """A choice can still avert it, so its verdict is not told yet."""
    part: Part = ""
    beat: Beat = ""
    """Public along with the verdict, like the fields below. A `Card` says what they are."""
    was: Text = ""
    next_up: Text = ""
    waits: bool = False
    graded: bool = False

    @property
    def passed(self) -> bool:
        return (self.tone if self.verdict or not self.rolls else self.rolls[-1].tone) == "good"


class Entry(Record, frozen=True, kw_only=True, omit_defaults=True):
    """Its id is a whole number that rises with time. Entries are read in pages, never held in the state."""

    KIND: ClassVar[str] = "entry"
    VERSION: ClassVar[int] = 2

    topic: Topic
    result: Result
    subject: str = ""
    """The combatant that it is about."""
    parent: str = ""
    """The entry that it reacts to or follows from."""
    clock: int = 0
    visibility: Visibility = "gm_only"
    card: Card | None = None
    """What the players were shown."""
    names: dict[str, str] = {}
    """What that card calls people, by their ids. It is empty for someone who was hidden."""
    wordings: dict[str, str] = {}
    """What the GM chose for the players to read in place of typed text, by that text."""
    changed_in: int = 0
    """The latest pause in which its card or effect changed. While it lasts, players have the earlier ones."""
    earlier_card: Card | None = None
    earlier_effect: PublicEffect = ""
    shown_at: int = 0
    """When they were first handed it, in the sequence of ids."""
    effect: PublicEffect = ""
    flag: Text = ""
    """Why the GM should look at this again."""
    corrected: bool = False
    procedure: str = ""
    """The id of its kind of roll, if it is one."""
    inputs: dict[str, Any] = {}
    """That roll, which `rolls.logged` reads."""
    snapshots: tuple[Snapshot, ...] = field(default=(), name="traces")
    """One for each action that it stands for and that moved a resistance, or began a scene or a fight."""

    @classmethod
    def upgrade(cls, fields: dict[str, Any], version: int) -> dict[str, object]:
        """Returns the fields with the description as release 1 showed it, with aliases for names."""
        result, card = fields["result"], fields.get("card") or {}
        typed = result.get("description", "")
        public = card.get("subtitle") or result.get("public_description") or typed
        return fields | {"wordings": {typed: public} if typed and public != typed else {}}

    @property
    def is_minor(self) -> bool:
        """Not a result: a turn, a change of set-up, news, or a note of a scene or of time passing."""
        has_content = self.result.description or self.result.beat or "picture" in self.result.title.args
        a_note = self.topic == "story" and not has_content and self.visibility == "gm_only"
        return self.topic in ("turn", "setup") or a_note or self.result.part == "news"

    @property
    def is_secret(self) -> bool:
        return self.visibility != "public" and not self.is_minor


def added_entries(edits: Iterable[Edit]) -> list[Entry]:
    return [edit.after for edit in edits if isinstance(edit.after, Entry) and edit.before is None]


def removed_entries(edits: Iterable[Edit]) -> list[Entry]:
    return [edit.before for edit in edits if isinstance(edit.before, Entry) and edit.after is None]
