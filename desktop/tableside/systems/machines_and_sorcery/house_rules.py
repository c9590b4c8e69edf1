"""The House rules page of this game."""

from tableside.i18n import N_
from tableside.systems.machines_and_sorcery.rules import Settings
from tableside.table import for_games as table
from tableside.table.for_games import fields

_OURS = table.OurRules(Settings())
_ROUNDINGS = {"down": N_("Down"), "up": N_("Up")}


SECTIONS = (
    fields.Section(
        N_("Checks"),
        (
            _OURS.number("shift", N_("Difficulty shift"), -99, 99, N_("Moves the ladder and reactions")),
            _OURS.number("no_skill", N_("No skill applies"), -99, 99, N_("Added to a ladder target")),
            fields.Choice("rounding", N_("Round a combo"), options=_ROUNDINGS, default="down", tag="ours"),
            fields.Names("extra_attributes", N_("More attributes"), hint=N_("Luck, Faith"), tag="ours"),
            _OURS.number("foe_resistance", N_("A foe's resistances"), 1, 999),
            _OURS.number("armour", N_("Armour to start with"), 0, 9),
        ),
    ),
    fields.Section(
        N_("Reactions"),
        (
            _OURS.toggle("attacked_is_easier", N_("Easy when attacked")),
            _OURS.number("each_earlier", N_("Each earlier reaction"), -99, 99),
            _OURS.number("swift", N_("Swift attacker"), -99, 99),
            _OURS.number("prepared", N_("Prepared"), -99, 99),
        ),
    ),
    fields.Section(
        N_("Hits"),
        (
            _OURS.dice("damage_not", N_("Not effective at all")),
            _OURS.dice("damage_barely", N_("Barely effective")),
            _OURS.dice("damage_normally", N_("Normally effective")),
            _OURS.dice("damage_very", N_("Very effective")),
            _OURS.toggle("mental_armour", N_("Armour guards the mind")),
            _OURS.number(
                "rounds_per_point", N_("Rounds out"), 1, 999, N_("For each point over the resistance")
            ),
            _OURS.number("round_seconds", N_("Seconds in a round"), 1, 3600),
        ),
    ),
)
settings = table.settings_of(Settings)
