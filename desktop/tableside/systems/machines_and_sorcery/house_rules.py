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
            _OURS.number(
                "shift",
                N_("Difficulty shift"),
                -99,
                99,
                caption=N_("Make every difficulty harder by"),
                tip=N_("It is added to each difficulty from Very easy to Very difficult, and to reactions."),
            ),
            _OURS.number(
                "no_skill",
                N_("No skill applies"),
                -99,
                99,
                caption=N_("Change the difficulty, where no skill applies, by"),
            ),
            fields.Choice(
                "rounding",
                N_("Round a combo"),
                options=_ROUNDINGS,
                default="down",
                caption=N_("Round the average of combined attributes"),
                tag="ours",
            ),
        ),
    ),
    fields.Section(
        N_("Characters"),
        (
            _OURS.number(
                "foe_resistance",
                N_("A foe's resistances"),
                1,
                999,
                caption=N_("Resistances that a new character starts with"),
            ),
            _OURS.number(
                "armour",
                N_("Armour to start with"),
                0,
                9,
                caption=N_("Armour that a new character starts with"),
            ),
            fields.Names(
                "extra_attributes",
                N_("More attributes"),
                tip=N_("Attributes of your own for every sheet, such as Luck."),
                tag="ours",
            ),
        ),
    ),
    fields.Section(
        N_("Reactions"),
        (
            _OURS.toggle(
                "attacked_is_easier",
                N_("Easy when attacked"),
                caption=N_("Reacting is easier for the one who is attacked"),
            ),
            _OURS.number(
                "each_earlier",
                N_("Each earlier reaction"),
                -99,
                99,
                caption=N_("Each earlier reaction changes the difficulty by"),
            ),
            _OURS.number(
                "swift",
                N_("Swift attacker"),
                -99,
                99,
                caption=N_("A swift attacker changes the difficulty by"),
            ),
            _OURS.number(
                "prepared", N_("Prepared"), -99, 99, caption=N_("Being on guard changes the difficulty by")
            ),
        ),
    ),
    fields.Section(
        N_("Damage of a hit"),
        (
            _OURS.dice("damage_not", N_("Not effective at all")),
            _OURS.dice("damage_barely", N_("Barely effective")),
            _OURS.dice("damage_normally", N_("Normally effective")),
            _OURS.dice("damage_very", N_("Very effective")),
            _OURS.toggle(
                "mental_armour",
                N_("Armour guards the mind"),
                caption=N_("Armour also counts against mental attacks"),
            ),
        ),
    ),
    fields.Section(
        N_("Rounds"),
        (
            _OURS.number(
                "rounds_per_point",
                N_("Rounds out"),
                1,
                999,
                caption=N_("Rounds unconscious for each point missed"),
                tip=N_("It counts for each point by which the die is above the resistance that is left."),
            ),
            _OURS.number("round_seconds", N_("Seconds in a round"), 1, 3600),
        ),
    ),
)
settings = table.settings_of(Settings)
