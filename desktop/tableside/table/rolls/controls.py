"""Declares what the GM can set, once for the forms, the typed line, saved checks and Correct."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, Literal

from tableside.i18n import NC_, _

Takes = Literal["", "modifier", "target", "bare", "free"]
"""What sets a control in the line with no word before it: `+2`, `vs 15`, `2d6`, or all after a colon."""


@dataclass(frozen=True)
class Control:
    key: str
    """The field of the choices, or of a side, that it sets."""
    label: str
    """Translated."""
    words: str = ""
    """Phrases for the line, with commas between. Mark them with `NC_("typed", ...)` to add German ones."""
    _: KW_ONLY
    lasts: Literal["roll", "person"] = "roll"
    """Whether a game that remembers someone's last roll keeps it."""
    own: bool = False
    """It belongs to one person or one moment, so a saved check leaves it out."""
    corrects: bool = True
    """Correct offers it."""
    hint: str = ""
    """Stands under its field in Correct. Translated."""
    mirrored: bool = False
    """In the line, a rival with no word for it takes the first side's."""
    personal: bool = False
    """Where a group rolls, it can be set for one of them alone."""
    yields_to: str = ""
    """The key of a typed target that takes its place. The line refuses the two together."""
    required: bool = False
    """For a command of the line, which is refused without it."""
    tip: str = ""
    """Says in the form what it does. Translated."""
    in_effect: Any = None
    """What the form shows in place of its value, such as the target that follows from the rest."""


@dataclass(frozen=True)
class Person(Control):
    """A combatant's id. With no `words`, a name sets it."""


@dataclass(frozen=True)
class People(Control):
    """Combatants' ids. With no `words`, names set it."""

    several: bool = True
    """Otherwise the form offers no way to add a second."""


@dataclass(frozen=True)
class Option:
    value: Any
    label: str
    """Translated. The line knows an option by this, by `words`, and by a value that is an English word."""
    words: str = ""
    _: KW_ONLY
    on_sheet: bool = False
    """It is a name from a sheet or the campaign, and so any of its words finds it."""
    also: Mapping[str, Any] = field(default_factory=dict)
    """What else picking it sets, by key, unless the GM sets that too."""
    tip: str = ""
    secret: bool = False
    """Its label tells something that the players do not know."""
    rare: bool = False
    """The form keeps it in a list until it is picked."""
    mark: str = ""
    """For a grade, what stands before an option that has it, in place of a tick."""


@dataclass(frozen=True, kw_only=True)
class Pick(Control):
    """One option's value; a tuple of them if `many`; or, given `grades`, a grade's value for each.

    With `words`, the line takes an option only after one of them: `support computer`.
    """

    options: Sequence[Option]
    many: bool = False
    grades: Sequence[Option] = ()
    """The first is the usual one. In the line, the words of another go before the option: `half sailing`."""
    also: Mapping[str, Any] = field(default_factory=dict)
    """As for an option, where there are `many` or `grades` and any is picked."""
    one_more: str = ""
    """Where a click replaces the `many` that are picked, the words of the switch that makes it add."""
    most: int = 0
    """Where so `many` always count, a click replaces the one that was picked first."""
    drop_down: bool = False
    segments: bool = False
    """Its few options are joined, like a ladder's."""
    lines: int = 1
    """How many lines of the form its options may fill."""


@dataclass(frozen=True, kw_only=True)
class Ladder(Pick):
    """A pick whose options rise in order, so that the GM can step through them."""


@dataclass(frozen=True, kw_only=True)
class Number(Control):
    low: int = -999
    high: int = 999
    takes: Takes = ""
    optional: bool = False
    """It can be None."""
    less_words: str = ""
    """Like `words`, for a number that is taken off."""
    is_time: bool = False
    """It counts seconds, and the form takes any length of time."""


@dataclass(frozen=True, kw_only=True)
class Switch(Control):
    off_words: str = ""
    hides: bool = False
    """It keeps something from the players, so Correct never turns it off and the line never guesses."""
    also: Mapping[str, Any] = field(default_factory=dict)
    """What turning it on sets, as for an option."""


@dataclass(frozen=True, kw_only=True)
class Typed(Control):
    """Text. After one of its `words`, the line takes the next word, or all that is in quotes."""

    takes: Takes = ""
    dice: bool = False
    """It is a number or dice notation."""
    repeats: bool = False
    """The dice may be rolled several times over, as in 6#4d6."""
    limit: int = 200
    also: Mapping[str, Any] = field(default_factory=dict)
    """As for an option."""
    offers: Sequence[str] = ()
    """Usual values, each one click away."""


def relabelled(pick: Pick, labels: Iterable[str]) -> Pick:
    """Returns a pick whose options have these labels."""
    return replace(
        pick, options=[replace(one, label=new) for one, new in zip(pick.options, labels, strict=True)]
    )


def sheet_options(names: Iterable[str]) -> list[Option]:
    """Returns an option for each name from a sheet or the campaign, however often it is given."""
    return [Option(name, name, on_sheet=True) for name in dict.fromkeys(names)]


def hidden_target() -> Switch:
    tip = _("Keeps the target from the players, and with it whether the roll succeeds.")
    return Switch("hidden", _("Hidden target"), NC_("typed", "hidden, hidden target"), hides=True, tip=tip)


def modifier(key: str = "modifier") -> Number:
    return Number(key, _("Modifier"), takes="modifier", tip=_("Any other bonus, or with a minus a penalty"))


def secret_modifier(key: str = "secret_modifier") -> Switch:
    tip = _("Keeps the modifier from the players, who then see no numbers of this roll.")
    return Switch(key, _("Secret modifier"), NC_("typed", "secret modifier"), hides=True, tip=tip)


def implied(control: Control, value: Any) -> Mapping[str, Any]:
    """Returns what else giving a control this value sets."""
    if isinstance(control, Pick) and not (control.many or control.grades):
        return next((one.also for one in control.options if one.value == value), {})
    if isinstance(control, Pick):
        return control.also if value else {}
    return control.also if isinstance(control, Typed) or (isinstance(control, Switch) and value) else {}
