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
_CHECK = N_("A check is a setback that someone collects during a contest.")
_DEFAULT = Settings()
_OURS = table.OurRules(_DEFAULT)


SECTIONS = (
    fields.Section(
        N_("Contests"),
        (
            _OURS.number(
                "band",
                N_("Width of a degree"),
                1,
                6,
                caption=N_("Points from one degree of success to the next"),
                tip=N_("With 3, a total of 7 to 9 is a simple success."),
            ),
            _OURS.number(
                "farthest",
                N_("Greatest distance"),
                1,
                99,
                caption=N_("The greatest margin that an Effect multiplies"),
                tip=N_("With an Effect above 1, a roll deals more checks the further it succeeds or fails."),
            ),
            _OURS.toggle(
                "resisting_checks_count",
                N_("Checks hinder resisting"),
                caption=N_("Checks also hinder the side that resists"),
                tip=_CHECK,
            ),
            _OURS.toggle(
                "alternate", N_("The roles alternate"), caption=N_("The two sides take turns to roll")
            ),
            _OURS.number(
                "lowest_limit",
                N_("Lowest limit"),
                1,
                20,
                caption=N_("The fewest checks that can put someone out"),
                tip=_CHECK,
            ),
            fields.Choice(
                "initiative",
                N_("Initiative"),
                options=_INITIATIVE,
                caption=N_("The order of turns is set"),
                tag="ours",
            ),
            _OURS.number("round_seconds", N_("Seconds in a round"), 1, 3600),
        ),
    ),
    fields.Section(
        N_("How a new contest starts"),
        (
            fields.Choice(
                "variation",
                N_("Variation"),
                options=VARIATIONS,
                tip=N_(
                    "Standard: each check is −1. Hit points: checks lower nothing. "
                    "Wound levels: each level is −1."
                ),
            ),
            fields.Number(
                "level_size",
                N_("Checks a wound level"),
                low=1,
                high=20,
                default=_DEFAULT.level_size,
                caption=N_("Checks that make one wound level"),
            ),
            fields.Toggle(
                "dueling",
                N_("Dueling"),
                tip=N_("After a failed roll, the opponent may shed checks instead of dealing them."),
            ),
            fields.Choice("narration", N_("Who narrates"), options=NARRATIONS),
        ),
    ),
    fields.Section(
        N_("Severe checks"),
        (
            fields.Toggle(
                "severe",
                N_("Contests leave them"),
                default=True,
                caption=N_("Contests leave severe checks"),
                tip=N_("Every 3 checks leave a severe one, which lasts after the contest."),
            ),
            fields.Choice("healing", N_("They heal"), options=_HEALING),
            _OURS.toggle(
                "severe_lowers_limit",
                N_("They lower the limit"),
                caption=N_("They put their holder out sooner"),
            ),
            _OURS.number(
                "ignored_weight",
                N_("An ignored check counts"),
                0,
                9,
                caption=N_("An ignored check counts as this many"),
                tip=N_("It is a check that someone has paid Samsara points to ignore."),
            ),
            _OURS.toggle(
                "shed_checks_count",
                N_("Shed checks count"),
                caption=N_("Checks that were shed in a duel count too"),
            ),
        ),
    ),
)
settings = table.settings_of(Settings)
