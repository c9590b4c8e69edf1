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
            _OURS.number("top_modifier", N_("Modifier at 25"), 0, 99),
            _OURS.toggle("extra_die_halves", N_("Extra die can halve"), N_("Advantage from rank 2")),
            _OURS.toggle("lone_advantage_halves", N_("Rank 1 can halve"), N_("With advantage")),
            _OURS.number("time_factor", N_("Time multiplier"), 1, 4, N_("For each point short")),
            _OURS.number("most_short", N_("Points short counted"), 0, 20, N_("At most")),
        ),
    ),
    fields.Section(
        N_("Saves and rounds"),
        (
            _OURS.number("severe_below", N_("Severe below"), -99, 99, N_("Unless a preset has its own")),
            _OURS.number("near_miss", N_("Near miss"), 0, 99, N_("Short by at most this")),
            _OURS.number("round_seconds", N_("Seconds in a round"), 1, 3600),
        ),
    ),
)
settings = table.settings_of(Settings)
