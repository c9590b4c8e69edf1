"""The House rules page of this game."""

from msgspec import convert

from tableside.i18n import N_
from tableside.systems.machines_and_sorcery.rules import Settings
from tableside.table.fields import Choice, Field, Names, Number, QuickDice, Section, Toggle
from tableside.table.house_rules import HouseRules
from tableside.table.state import State

_DEFAULT = Settings()
_ROUNDINGS = {"down": N_("Down"), "up": N_("Up")}


def _number(key: str, label: str, low: int, high: int, hint: str = "") -> Field:
    return Number(key, label, low=low, high=high, default=getattr(_DEFAULT, key), hint=hint, tag="ours")


def _damage(key: str, label: str) -> Field:
    return QuickDice(key, label, default=getattr(_DEFAULT, key), tag="ours")


def _toggle(key: str, label: str) -> Field:
    return Toggle(key, label, default=getattr(_DEFAULT, key), tag="ours")


SECTIONS = (
    Section(
        N_("Checks"),
        (
            _number("shift", N_("Difficulty shift"), -99, 99, N_("Moves the ladder and reactions")),
            _number("no_skill", N_("No skill applies"), -99, 99, N_("Added to a ladder target")),
            Choice("rounding", N_("Round a combo"), options=_ROUNDINGS, default="down", tag="ours"),
            Names("extra_attributes", N_("More attributes"), hint=N_("Luck, Faith"), tag="ours"),
            _number("foe_resistance", N_("A foe's resistances"), 1, 999),
            _number("armour", N_("Armour to start with"), 0, 9),
        ),
    ),
    Section(
        N_("Reactions"),
        (
            _toggle("attacked_is_easier", N_("Easy when attacked")),
            _number("each_earlier", N_("Each earlier reaction"), -99, 99),
            _number("swift", N_("Swift attacker"), -99, 99),
            _number("prepared", N_("Prepared"), -99, 99),
        ),
    ),
    Section(
        N_("Hits"),
        (
            _damage("damage_not", N_("Not effective at all")),
            _damage("damage_barely", N_("Barely effective")),
            _damage("damage_normally", N_("Normally effective")),
            _damage("damage_very", N_("Very effective")),
            _toggle("mental_armour", N_("Armour guards the mind")),
            _number("rounds_per_point", N_("Rounds out"), 1, 999, N_("For each point over the resistance")),
            _number("round_seconds", N_("Seconds in a round"), 1, 3600),
        ),
    ),
)


def settings(state: State) -> Settings:
    return convert(state.one(HouseRules).values, Settings)
