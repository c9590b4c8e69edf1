"""What a campaign of a game from a file stores."""

from typing import Annotated, Any, ClassVar

from msgspec import Meta

from tableside.table import for_games as table

_PIECE = 20_000


class GameFile(table.Record, frozen=True, kw_only=True):
    """The game itself, so that its campaign opens on any machine."""

    KIND: ClassVar[str] = "game_file"
    MOST: ClassVar[int] = 1

    pieces: tuple[str, ...] = ()
    """Its text, cut up since a campaign limits the length of one."""

    def __post_init__(self) -> None:
        """Refuses a text that is no game, so that a damaged one fails as it is decoded, even in history."""
        # That module imports this one.
        from tableside.systems.from_file.game import game_from

        game_from(self.text)

    @classmethod
    def of(cls, text: str) -> "GameFile":
        return cls(pieces=tuple(text[at : at + _PIECE] for at in range(0, len(text), _PIECE)))

    @property
    def text(self) -> str:
        return "".join(self.pieces)


class LastRoll(table.Attached, frozen=True, kw_only=True):
    """Has its owner's id. Their latest roll, while something can still be done about it."""

    KIND: ClassVar[str] = "file.last_roll"
    HAS_OWNERS_ID: ClassVar[bool] = True

    entry: Annotated[str, Meta(pattern=r"^[0-9]{1,18}\Z")]
    open: tuple[str, ...]
    """The ids of what can be done."""
    set_up: dict[str, Any]
    """The choices to go on from, with all the dice as they fell."""
    visibility: table.Visibility


class LastAttack(table.Attached, frozen=True, kw_only=True):
    """Has its owner's id. What their next attack starts from."""

    KIND: ClassVar[str] = "file.last_attack"
    HAS_OWNERS_ID: ClassVar[bool] = True

    set_up: dict[str, Any]


class FileSide(table.Side, frozen=True, kw_only=True):
    """Each game adds a field for each of its choices."""

    secret_modifier: bool = False
    used: dict[str, table.Modifier] = {}
    """How often each thing that can be done afterwards has been."""


class FileChoices(table.Choices, frozen=True, kw_only=True):
    victims: tuple[str, ...] = ()
    step: str = ""
    """The option that gives the target, unless one is typed."""
    target: table.Modifier | None = None
    of: str = ""
    """For what is done afterwards, the kind of the first roll. The fields below are for that too."""
    follows: str = ""
    by: str = ""
    kept: dict[str, table.Thrown] = {}


class FileHarm(table.Harm, frozen=True, kw_only=True):
    dice: str = ""
    """What the rules roll, unless an amount is typed."""
    cause: str = ""
    """The log entry that it follows from."""
