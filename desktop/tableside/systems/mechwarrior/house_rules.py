"""The House rules page of this game."""

import re
from functools import cache, lru_cache

from msgspec import Struct

from tableside.i18n import N_, _, wordings
from tableside.table import for_games as table
from tableside.table.for_games import State, fields

_PAIRS = {
    "build reflexes": N_("Build, Reflexes"),
    "build intuition": N_("Build, Intuition"),
    "build learn": N_("Build, Learn"),
    "build charisma": N_("Build, Charisma"),
    "reflexes intuition": N_("Reflexes, Intuition"),
    "reflexes learn": N_("Reflexes, Learn"),
    "reflexes charisma": N_("Reflexes, Charisma"),
    "intuition learn": N_("Intuition, Learn"),
    "intuition charisma": N_("Intuition, Charisma"),
    "learn charisma": N_("Learn, Charisma"),
}
_SKILLS = {
    "athletic": N_("Acrobatics, Archery, Blade, Climbing, Riding, Running, Swimming, Unarmed Combat"),
    "physical": N_(
        "Drive, Escape Artist, Gunnery, Piloting, Quickdraw, Small Arms, Stealth, Support Weapons"
    ),
    "mental": N_(
        "Communications, Computer, Cryptography, Demolitions, Engineering, Medtech, Navigation, "
        "Perception, Security Systems, Survival, Tactics, Technician, Tinker, Tracking"
    ),
    "social": N_("Bureaucracy, Interrogation, Leadership, Negotiation, Protocol, Scrounge, Streetwise"),
}
_PHYSICAL = (18, ["reflexes", "intuition"])
_MONITOR = N_("The condition monitor has five rows of boxes, which damage fills.")
_KINDS = {"penalty": N_("Penalty"), "bonus": N_("Bonus")}
_INITIATIVE = {
    "reflexes": N_("Reflexes"),
    "build": N_("Build"),
    "intuition": N_("Intuition"),
    "learn": N_("Learn"),
    "charisma": N_("Charisma"),
}


class Preset(Struct, frozen=True):
    label: str
    kind: str
    size: int


class Settings(Struct, frozen=True):
    impossible_from: int
    short_range: int
    long_range: int
    quick_look_minutes: int
    presets: tuple[Preset, ...]
    initiative_attribute: str
    boxes_per_build: int
    consciousness: dict[str, int]
    full_is_out: bool
    round_seconds: int


def _formula(id: str, base: str, less: str, pair: str) -> tuple[fields.Field, ...]:
    tip = N_("A characteristic is its starting number less two attributes. Lower is better.")
    return (
        fields.Number(f"{id}_base", base, low=0, high=99, default=18, tip=tip, tag="community"),
        fields.Choice(f"{id}_attributes", less, options=_PAIRS, default=pair, tip=tip, tag="community"),
    )


def _skills(id: str, label: str) -> fields.Section:
    tip = N_("These skills are rolled with this characteristic.")
    names = fields.Words(
        f"{id}_skills", label, default=_(_SKILLS[id]), lines=3, listed=True, tip=tip, tag="community"
    )
    return fields.Section(label, (names,))


_PRESET = (
    fields.Words("label", N_("Situation"), limit=60),
    fields.Choice("kind", N_("Gives a"), options=_KINDS),
    fields.Number("size", N_("Of"), low=0, high=99, default=1, caption=N_("Size"), amount=False),
)
SECTIONS = (
    fields.Section(
        N_("Checks"),
        (
            fields.Number(
                "impossible_from",
                N_("Impossible from"),
                low=2,
                default=13,
                caption=N_("A task is impossible from a target number of"),
                tag="ours",
            ),
            fields.Number(
                "short_range", N_("Short range penalty"), low=0, high=99, amount=False, tag="community"
            ),
            fields.Number(
                "long_range",
                N_("Long range penalty"),
                low=0,
                high=99,
                default=4,
                amount=False,
                tag="community",
            ),
            fields.Number(
                "quick_look_minutes",
                N_("A quick look"),
                low=0,
                default=30,
                caption=N_("Minutes that a quick search takes"),
                tag="ours",
            ),
            fields.Rows(
                "presets",
                N_("Preset situations"),
                columns=_PRESET,
                tip=N_("Bonuses and penalties that every check offers, such as for smoke."),
            ),
        ),
    ),
    fields.Section(
        N_("Fights"),
        (
            fields.Choice(
                "initiative_attribute", N_("Initiative adds"), options=_INITIATIVE, tag="community"
            ),
            fields.Number(
                "boxes_per_build",
                N_("Boxes in a row"),
                low=1,
                high=99,
                default=2,
                caption=N_("Boxes in a monitor row for each point of Build"),
                tip=_MONITOR,
                tag="community",
            ),
            fields.Scores(
                "consciousness",
                N_("To stay conscious"),
                names={str(row): _("Row {n}").format(n=row) for row in range(1, 6)},
                default={"1": 3, "2": 5, "3": 7, "4": 10, "5": 11},
                low=2,
                high=13,
                caption=N_("The roll needed to stay conscious, by monitor row"),
                tip=_MONITOR,
                tag="community",
            ),
            fields.Toggle(
                "full_is_out",
                N_("A full monitor is out"),
                default=True,
                caption=N_("A full condition monitor means unconscious"),
                tip=_MONITOR,
                tag="community",
            ),
            fields.Number(
                "round_seconds", N_("Seconds in a round"), low=1, high=3600, default=10, tag="ours"
            ),
        ),
    ),
    fields.Section(
        N_("Characteristics"),
        (
            *_formula("athletic", N_("Athletic starts at"), N_("Athletic takes off"), "build reflexes"),
            *_formula("mental", N_("Mental starts at"), N_("Mental takes off"), "intuition learn"),
            *_formula("social", N_("Social starts at"), N_("Social takes off"), "intuition charisma"),
        ),
    ),
    _skills("athletic", N_("Athletic skills")),
    _skills("physical", N_("Physical skills")),
    _skills("mental", N_("Mental skills")),
    _skills("social", N_("Social skills")),
)
settings = table.settings_of(Settings)


def formula(state: State, characteristic: str) -> tuple[int, list[str]]:
    """Returns what a characteristic starts at, and the attributes that come off it."""
    if characteristic == "physical":
        return _PHYSICAL
    house = table.house_rules(state)
    return house[f"{characteristic}_base"], house[f"{characteristic}_attributes"].split()


@lru_cache(maxsize=16)
def _names_in(typed: str) -> tuple[str, ...]:
    return tuple(filter(None, (name.strip() for name in re.split(r"[,;\n]", typed))))


def listed_skills(state: State, characteristic: str) -> list[str]:
    return list(_names_in(table.house_rules(state)[f"{characteristic}_skills"]))


@cache
def english_names() -> dict[str, str]:
    """Returns each usual skill's English name by its name in every language, all case folded."""
    lists = [[_names_in(each.casefold()) for each in wordings(listed)] for listed in _SKILLS.values()]
    return {name: names[0] for each in lists for names in zip(*each, strict=True) for name in names}
