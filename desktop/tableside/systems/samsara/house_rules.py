"""The House rules page of this game."""

from tableside.i18n import N_
from tableside.systems.samsara.rules import Settings
from tableside.table import for_games as table
from tableside.table.for_games import fields

VARIATIONS = {"standard": N_("Standard"), "hit_points": N_("Hit points"), "wound_levels": N_("Wound levels")}
NARRATIONS = {
    "gm": N_("Always the GM"),
    "successes": N_("Players: their successes"),
    "checks": N_("Players: their checks"),
}
_HEALING = {"daily": N_("1 a day"), "twice_daily": N_("2 a day"), "every_other_day": N_("1 every other day")}
_INITIATIVE = {"speed": N_("By Speed"), "hand": N_("By hand")}
_DEFAULT = Settings()
_OURS = table.OurRules(_DEFAULT)


SECTIONS = (
    fields.Section(
        N_("Contests"),
        (
            _OURS.number("band", N_("Width of a degree"), 1, 6, N_("3: simple success is 7 to 9")),
            _OURS.number("farthest", N_("Greatest distance"), 1, 99, N_("For an Effect above 1")),
            _OURS.toggle("resisting_checks_count", N_("Checks hinder resisting")),
            _OURS.toggle("alternate", N_("The roles alternate")),
            _OURS.number("lowest_limit", N_("Lowest limit"), 1, 20, N_("Nobody is out at fewer checks")),
            fields.Choice("initiative", N_("Initiative"), options=_INITIATIVE, tag="ours"),
            _OURS.number("round_seconds", N_("Seconds in a round"), 1, 3600),
        ),
    ),
    fields.Section(
        N_("A new contest's terms"),
        (
            fields.Choice("variation", N_("Variation"), options=VARIATIONS),
            fields.Number(
                "level_size", N_("Checks a wound level"), low=1, high=20, default=_DEFAULT.level_size
            ),
            fields.Toggle("dueling", N_("Dueling")),
            fields.Choice("narration", N_("Who narrates"), options=NARRATIONS),
        ),
    ),
    fields.Section(
        N_("Severe checks"),
        (
            fields.Toggle("severe", N_("Contests leave them"), default=True),
            fields.Choice("healing", N_("They heal"), options=_HEALING),
            _OURS.toggle("severe_lowers_limit", N_("They lower the limit")),
            _OURS.number("ignored_weight", N_("An ignored check counts"), 0, 9),
            _OURS.toggle("shed_checks_count", N_("Shed checks count")),
        ),
    ),
)
settings = table.settings_of(Settings)
