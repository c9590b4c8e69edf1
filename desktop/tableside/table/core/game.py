"""What a game must provide. Shared code is handed one and never asks which it is."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

if TYPE_CHECKING:
    from tableside.table.combat.rules import CombatRules
    from tableside.table.core.combatants import Combatant, DueRoll
    from tableside.table.core.fields import Field, Section
    from tableside.table.core.log import Entry, Visibility
    from tableside.table.core.messages import Message, Text
    from tableside.table.core.player_view import Hue, Meter, PlayerView
    from tableside.table.core.records import Change, Record
    from tableside.table.core.state import Draft, State
    from tableside.table.line.verbs import Verb
    from tableside.table.rolls.forms import Form
    from tableside.table.rolls.kind import RollKind
    from tableside.table.rolls.values import Choices, Roll


@dataclass(frozen=True)
class Track:
    """A resistance: something that damage lowers."""

    id: str
    label: Message
    hue: Hue
    rows: int = 0
    """Its bar is divided into this many parts, where that matters to the rules."""
    counts: Literal["down", "up", "boxes"] = "down"
    """It shows what is left, what is marked, or a box for each point. What is stored is always the loss."""
    stops: bool = False
    """Damage never takes it below 0."""
    reports_temporary: bool = False
    """`tableside do --json` lists the temporary points before it."""

    def reading(self, left: int, maximum: int) -> int:
        """Returns the number that people say for what is left. It turns that number back, too."""
        return maximum - left if self.counts == "up" else left


class NamedCondition(Struct, frozen=True):
    """A condition that the game's rules name."""

    label: Message
    tip: str = ""


class Bar(Struct, frozen=True):
    """What the GM sees of one resistance."""

    text: str
    fill: float
    hue: Hue
    rows: int = 0
    unseen: str = ""
    """Says what the players see instead, where that differs."""
    boxes: int = 0
    """It is drawn as this many boxes, and `fill` says how many of them are left."""


class Badge(Struct, frozen=True):
    """Stands beside a name in Initiative."""

    text: Text
    secret: bool = False
    quiet: bool = False
    """It is a standing fact, such as points to spend, and not a state to watch."""


class Hint(Struct, frozen=True):
    """One thing that a demo shows a newcomer."""

    title: str
    clicks: str
    """Says how it is done with the mouse."""
    line: str
    """Does the same when it is typed."""
    is_followed: Callable[[Change], bool]
    applies: Callable[[State], bool] = lambda state: True
    """A hint is passed over if the dice have made it pointless."""


class Derived(Struct, frozen=True):
    """A number that follows from a sheet, in words that are translated already."""

    label: str
    value: str
    tip: str = ""
    under: str = ""
    """The id of the attribute that it stands under, if any."""


class SheetRules(ABC):
    """The part of a game that says what a character's sheet holds."""

    unlisted_fields: Sequence[Field] = ()
    """What a stored sheet holds besides the fields of `sheet`."""
    card_numbers: Sequence[str] = ()
    """The keys of the sheet's numbers that change in play, which are shown and changed as counters are."""
    health_scores: Mapping[str, tuple[str, str]] = {}
    """The field and the score that a resistance's maximum follows from, unless a field has its id."""
    spellings: Mapping[str, str] = {}
    """What else a roster may call a field, score, option or track, by its key, with commas between."""
    short_names: Mapping[str, str] = {}
    """The header of a score's column in a roster, by the score's id, where that is not its name."""
    kept_by_rules: Sequence[str] = ()
    """The keys of the sheet's numbers that only play changes, which a blank roster has no column for."""

    def trained_rating(self, state: State, combatant: Combatant, key: str, name: str) -> int | None:
        """Returns the number for a name that a roster lists without one, if the game has a rule for that."""
        return None

    @abstractmethod
    def attributes(self, state: State) -> dict[str, Text]:
        """What a condition can change: ids and their names."""

    @abstractmethod
    def sheet(self, state: State) -> Sequence[Section]: ...

    def quick_fields(self, state: State) -> Sequence[Field]:
        """The few sheet fields that are asked for when a throwaway foe is added."""
        return ()

    def derived(self, state: State, combatant: Combatant) -> Sequence[Derived]:
        """Returns the numbers that the sheet shows and nobody types."""
        return ()

    def stored_fields(self, state: State) -> Sequence[Field]:
        """The sheet as it is stored, which is what a roster has columns for."""
        return [field for section in self.sheet(state) for field in section.fields]

    def new_sheet(self, state: State, given: dict[str, Any]) -> dict[str, Any]:
        return given

    def sheet_values(self, state: State, combatant: Combatant) -> dict[str, Any]:
        """The sheet as its form shows it."""
        return combatant.sheet

    def edited_sheet(self, combatant: Combatant, key: str, value: Any) -> dict[str, Any]:
        return combatant.sheet | {key: value}

    def read_attack(self, state: State, combatant: Combatant, text: str) -> tuple[str, Choices] | None:
        """Returns the name and the roll in one part of a roster's Attacks cell, if the game has its own way.

        It raises Refusal for a mistake. With None, the part is read as the words of a line.
        """
        return None

    def written_attack(self, state: State, combatant: Combatant, name: str, choices: Choices) -> str:
        """Returns the part that `read_attack` reads as this roll, or nothing for the words of a line."""
        return ""


class Game(SheetRules):
    id: str
    title: str
    summary = ""
    """Tells a newcomer in one sentence what the game is. Like `title`, it is not yet translated."""
    known_as = ""
    """The few words under its title in a list of games, not yet translated."""
    credits = ""
    """Says whose game it is, in the GM's language."""
    tracks: Sequence[Track] = ()
    """With none, the game has no damage or healing."""
    own_bars: Sequence[Message] = ()
    """The headings of what `bars` gives: resistances that are not a maximum less damage."""
    initiative_dice = ""
    """What is rolled for initiative, if the game rolls."""
    initiative_way: Literal["each_round", "once", "sides", "score", "typed", "none"] = "each_round"
    """How the order is found. Without `initiative_dice`, the first three come to `score`.

    With `sides` and `none`, the table does not ask `initiative`.
    """
    initiative_tag: Literal["", "ours", "community"] = "community"
    """Whether those dice, each round, are the book's rule."""
    shows_initiative = True
    """Otherwise the number that orders the turns is ours, and is shown only once the GM has set one."""
    rules_on_death = False
    """Its own rules say who dies, so nobody dies at minus their maximum."""
    named_conditions: Sequence[NamedCondition] = ()
    record_types: Sequence[type[Record]] = ()
    follows: Sequence[type[Record]] = ()
    """The kinds of record that change the game itself. See `in_force`."""
    needs: Sequence[type[Record]] = ()
    """The kinds of its `first_records`, without which a campaign is damaged."""
    house_rules: Sequence[Section] = ()
    wound_fields: Sequence[Field] = ()
    """For a roster: lasting harm that is kept in the game's own records, and not as damage."""
    rolls: Sequence[RollKind[Any]] = ()
    """Every kind of roll, the shared ones too. Where several wait to be made, the first listed goes first."""
    forms: Sequence[Form[Any]] = ()
    """How the window lays out its own kinds of roll, in the order of their tabs."""
    verbs: Sequence[Verb] = ()
    """Its own commands for the line."""
    advice: Mapping[str, str] = {}
    """What to type in place of words that it does without. `{name}` and `{other}` stand for two people."""
    released_rolls: Mapping[str, Callable[[State, Entry], Roll[Any]]] = {}
    """What reads the log entries of release 1, by their `procedure`."""
    released_checks: Mapping[str, Callable[[dict[str, Any]], Choices]] = {}
    """What reads the set-up of its saved checks, by their `form`."""
    attack_id = ""
    """The kind of roll for someone with no prepared attack. A game with none has no forecast of fights."""
    open_combat = True
    other_meters = "none"
    hero_visibility: Visibility = "public"

    @abstractmethod
    def initiative(self, state: State, combatant: Combatant) -> tuple[int, ...]:
        """Returns what orders the turns, highest first. The first number is shown, and the rest break ties.

        Where `initiative_of` has a number, rolled or typed, that is the first.
        """

    @abstractmethod
    def demo(self, draft: Draft) -> None: ...

    def hints(self) -> Sequence[Hint]:
        """Returns the steps by which a newcomer is led through the demo."""
        return ()

    def round_seconds(self, state: State) -> int:
        """Returns how long a round lasts. A game overrides this unless it has a house rule with this key."""
        # That module imports this one.
        from tableside.table.core.house_rules import house_rules

        return int(house_rules(state)["round_seconds"])

    def wound_values(self, state: State, who: str) -> dict[str, Any]:
        """Those of `wound_fields` that apply."""
        return {}

    def arrives_wounded(self, draft: Draft, who: str, values: Mapping[str, Any]) -> None:
        return

    def maximum(self, state: State, combatant: Combatant, track: str) -> int:
        return int(combatant.sheet[track])

    def initiative_bonus(self, state: State, combatant: Combatant) -> int:
        return 0

    def bars(self, state: State, combatant: Combatant, /) -> Sequence[Bar]:
        return ()

    def public_meters(self, state: State, combatant: Combatant, /) -> Sequence[Meter]:
        """What the players get of `bars`. `resistances.meter_style` says how much that may be."""
        return ()

    def badges(self, state: State, combatant: Combatant, /) -> Sequence[Badge]:
        return ()

    def has_turn_while_down(self, state: State, one: Combatant, /) -> bool:
        """Returns whether Next turn stops on someone who is unconscious and not dead."""
        return False

    def combat(self, state: State) -> CombatRules | None:
        """Returns its rules as a forecast of a fight asks for them, if it has an `attack_id`."""
        return None

    def in_view(self, state: State, view: PlayerView) -> PlayerView:
        """Add what is public and lasts longer than a card. Text must pass `disclosure.in_public`."""
        return view

    @property
    def stored_as(self) -> str:
        """The id by which a campaign's file names its game."""
        return self.id

    def first_records(self) -> Sequence[Record]:
        """Returns what every campaign of it holds from the start."""
        return ()

    def in_force(self, state: State) -> Game:
        """Returns the game that these records ask for. It is called when one of `follows` changes."""
        return self

    def can_judge(self, entry: Entry) -> bool:
        """Returns whether the rules that a logged roll was made by still hold. If not, it stays as it is."""
        return True

    def makes_due(self, due: DueRoll) -> bool:
        """Returns whether a stored roll can be this game's."""
        return any(kind.id == "due" for kind in self.rolls) and any(
            due.track == one.id for one in self.tracks
        )

    # A game overrides the hooks that it needs.

    def took_over(self, draft: Draft, earlier: Game) -> None:
        """Follows an action's change of the game in force. It may raise Refusal."""
        return

    def action_taken(self, draft: Draft) -> None:
        return

    def text_corrected(self, draft: Draft, entry: Entry, before: str) -> None:
        return

    def visibility_changed(self, draft: Draft, entry: Entry) -> None:
        """Follows an entry that is no roll, once it has been revealed or withheld from the players."""
        return

    def reactions_changed(self, draft: Draft, chain: Any) -> None:
        """Follows a `Chain` that has gained a link, or in which one has changed."""
        return

    def round_started(self, draft: Draft) -> None:
        return

    def turn_began(self, draft: Draft, who: str) -> None:
        """Follows the start of someone's own turn, once in a lap."""
        return

    def clock_moved(self, draft: Draft, seconds: int) -> None:
        """Negative when Previous turn steps back over the end of a round."""
        return

    def combatant_removed(self, draft: Draft, who: str) -> None:
        """Records attached to them have gone by themselves."""
        return

    def combatant_out(self, draft: Draft, who: str) -> None:
        """Ends what someone is in the middle of, since they are about to leave the scene or to die."""
        return

    def scene_started(self, draft: Draft) -> None:
        return
