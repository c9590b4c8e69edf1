"""The House rules page of this game."""

from tableside.i18n import N_
from tableside.systems.enchanted_realms.rules import Settings
from tableside.table import for_games as table
from tableside.table.for_games import fields

_OURS = table.OurRules(Settings())


SECTIONS = (
    fields.Section(
        N_("Skill checks"),
        (
            _OURS.number(
                "top_modifier",
                N_("Modifier at 25"),
                0,
                99,
                caption=N_("Modifier for the highest score, 25"),
                amount=False,
            ),
            _OURS.toggle(
                "extra_die_halves",
                N_("Extra die can halve"),
                caption=N_("From rank 2, advantage can halve the time"),
                tip=N_("Two dice that succeed halve the time. This counts the die that advantage adds."),
            ),
            _OURS.toggle(
                "lone_advantage_halves",
                N_("Rank 1 can halve"),
                caption=N_("At rank 1, advantage can halve the time"),
            ),
            _OURS.number(
                "time_factor",
                N_("Time multiplier"),
                1,
                4,
                caption=N_("Each point missed multiplies the time by"),
            ),
            _OURS.number(
                "most_short",
                N_("Points short counted"),
                0,
                20,
                caption=N_("The most missed points that count"),
            ),
        ),
    ),
    fields.Section(
        N_("Saves and rounds"),
        (
            _OURS.number(
                "severe_below",
                N_("Severe below"),
                -99,
                99,
                caption=N_("A save fails severely with a total below"),
                tip=N_("A preset save may have a number of its own."),
            ),
            _OURS.number(
                "near_miss",
                N_("Near miss"),
                0,
                99,
                caption=N_("A save is a near miss if it is short by at most"),
            ),
            _OURS.number("round_seconds", N_("Seconds in a round"), 1, 3600),
        ),
    ),
)
settings = table.settings_of(Settings)
