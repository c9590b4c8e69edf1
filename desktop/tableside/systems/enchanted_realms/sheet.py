"""A character's sheet, and the values that rolls take from it."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, convert

from tableside.i18n import N_, _
from tableside.systems.enchanted_realms import rules
from tableside.systems.enchanted_realms.house_rules import settings
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Phrase, State, Text, fields

TRACKS = (
    table.Track("body", Phrase("er.body", "Body")(), "body"),
    table.Track("mind", Phrase("er.mind", "Mind")(), "mind"),
    table.Track("spirit", Phrase("er.spirit", "Spirit")(), "spirit"),
)
ATTRIBUTES: dict[str, Text] = {
    "strength": Phrase("er.strength", "Strength")(),
    "agility": Phrase("er.agility", "Agility")(),
    "resilience": Phrase("er.resilience", "Resilience")(),
    "logic": Phrase("er.logic", "Logic")(),
    "perception": Phrase("er.perception", "Perception")(),
    "judgment": Phrase("er.judgment", "Judgment")(),
    "will": Phrase("er.will", "Will")(),
    "faith": Phrase("er.faith", "Faith")(),
    "muse": Phrase("er.muse", "Muse")(),
}
LONGEST_STANDARD = 999_999

_LOW, _HIGH = rules.LOWEST_SCORE, rules.HIGHEST_SCORE
_POOL = N_("The points of this kind that the character has when unhurt.")
_POOLS = tuple(
    fields.Number(key, label, low=1, high=9999, default=10, tip=_POOL)
    for key, label in (("body", N_("Body")), ("mind", N_("Mind")), ("spirit", N_("Spirit")))
)
_SPEED = fields.Number("speed", N_("Weapon speed"), low=-99, high=99, tip=N_("It is added to initiative."))
_ONE_SCORE = fields.Number(
    "score",
    N_("One score"),
    low=_LOW,
    high=_HIGH,
    default=rules.AVERAGE_SCORE,
    caption=N_("Score of every sub-attribute without its own"),
    tip=N_("A throwaway foe needs only this one number."),
)
_SCORES = table.OneBonus("scores", _ONE_SCORE.key, rules.AVERAGE_SCORE)
SPELLINGS = {
    "strength": "STR, Stärke, STÄ",
    "agility": "AGI, Beweglichkeit, Gewandtheit, BEW, GEW",
    "resilience": "RES, Zähigkeit, Widerstandskraft, ZÄH",
    "logic": "LOG, Logik",
    "perception": "PER, Wahrnehmung, WAH",
    "judgment": "JUD, Judgement, Urteilskraft, Urteilsvermögen, URT",
    "will": "WIL, Wille",
    "faith": "FAI, Glaube, GLA",
    "muse": "MUS",
    "body": "Body points, Körper",
    "mind": "Mind points, Verstand",
    "spirit": "Spirit points, Seele",
    "speed": "Waffentempo, Waffengeschwindigkeit",
    "aids": "Boni",
}


class Skill(Struct, frozen=True):
    name: str
    rank: int = 1
    attribute: str = "agility"
    seconds: int = rules.STANDARD_SECONDS


class Aid(Struct, frozen=True):
    """A combining skill, a tool or magic: a flat bonus to a skill or to a sub-attribute's rolls."""

    name: str
    to: str = ""
    bonus: int = 0


def modifier(state: State, combatant: Combatant, attribute: str) -> int:
    """Returns the modifier of a score as conditions have changed it, within its range."""
    score = _SCORES.written(combatant, attribute) + table.attribute_change(state, combatant.id, attribute)
    return rules.modifier(settings(state), max(score, _LOW))


def name_and_rank(typed: str) -> dict[str, Any]:
    """Reads a skill's name, and its rank if that follows as a numeral: "Lock-Picking II"."""
    name, _space, numeral = typed.strip().rpartition(" ")
    if name and numeral.upper() in rules.NUMERALS:
        return {"name": name.strip(), "rank": rules.NUMERALS.index(numeral.upper()) + 1}
    return {"name": typed}


def _ranked(rows: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    return [row | name_and_rank(row["name"]) for row in rows]


def skills(combatant: Combatant) -> dict[str, Skill]:
    """Returns the skills by name. One that is listed at several ranks counts at the highest."""
    listed = convert(_ranked(combatant.sheet.get("skills", [])), list[Skill])
    best = {one.name: one for one in sorted(listed, key=lambda one: one.rank)}
    return {one.name: best[one.name] for one in listed}


def all_aids(combatant: Combatant) -> list[Aid]:
    return convert(combatant.sheet.get("aids", []), list[Aid])


def aids(combatant: Combatant, skill: str, attribute: str) -> list[Aid]:
    names = {skill.casefold(), attribute, *table.names_of(ATTRIBUTES[attribute])} - {""}
    return [one for one in all_aids(combatant) if name_and_rank(one.to)["name"].casefold() in names]


class Sheet(table.SheetRules):
    spellings = SPELLINGS

    def attributes(self, state: State) -> dict[str, Text]:
        return ATTRIBUTES

    def sheet(self, state: State) -> Sequence[fields.Section]:
        names = {id: table.say(label) for id, label in ATTRIBUTES.items()}
        scores = fields.Scores(
            "scores",
            N_("Sub-attributes"),
            names=names,
            default=rules.AVERAGE_SCORE,
            low=_LOW,
            high=_HIGH,
            columns=3,
        )
        skill = (
            fields.Words("name", N_("Skill"), limit=200),
            fields.Number(
                "rank",
                N_("Rank"),
                low=1,
                high=rules.HIGHEST_RANK,
                default=1,
                tip=N_("A check rolls one d20 for each rank."),
            ),
            fields.Choice("attribute", N_("Sub-attribute"), options=names, default="agility"),
            fields.Number(
                "seconds",
                N_("Seconds"),
                low=1,
                high=LONGEST_STANDARD,
                default=rules.STANDARD_SECONDS,
                tip=N_("How long a task with this skill usually takes."),
            ),
        )
        aid = (
            fields.Words("name", N_("Skill, tool or magic"), limit=200),
            fields.Words("to", N_("Adds to"), limit=200, tip=N_("The name of a skill or a sub-attribute.")),
            fields.Number("bonus", N_("Bonus"), low=-99, high=99),
        )
        known = fields.Rows("skills", N_("Skills"), columns=skill, numerals=rules.NUMERALS)
        return (
            fields.Section(N_("In a fight"), (scores, *_POOLS, _SPEED, _ONE_SCORE)),
            fields.Section(N_("Skills"), (known, fields.Rows("aids", N_("Bonuses"), columns=aid))),
            fields.Section(N_("Story"), (table.PORTRAIT, table.NOTES)),
        )

    def derived(self, state: State, combatant: Combatant) -> Sequence[table.Derived]:
        tip = _("The modifier that rolls get from this score, with any conditions")
        modifiers = [
            table.Derived("", table.signed(modifier(state, combatant, id)), tip, id) for id in ATTRIBUTES
        ]
        bonus = table.signed(state.game.initiative_bonus(state, combatant))
        return [
            table.Derived(_("Initiative"), bonus, _("The Agility modifier plus weapon speed")),
            *modifiers,
        ]

    def quick_fields(self, state: State) -> Sequence[fields.Field]:
        return (_ONE_SCORE, *_POOLS, _SPEED)

    def new_sheet(self, state: State, given: dict[str, Any]) -> dict[str, Any]:
        ranked = {"skills": _ranked(given["skills"])} if "skills" in given else {}
        return {field.key: field.initial() for field in _POOLS} | given | ranked

    def sheet_values(self, state: State, combatant: Combatant) -> dict[str, Any]:
        return _SCORES.shown(combatant, ATTRIBUTES) | {"skills": _ranked(combatant.sheet.get("skills", []))}

    def edited_sheet(self, combatant: Combatant, key: str, value: Any) -> dict[str, Any]:
        return _SCORES.edited(combatant, key, _ranked(value) if key == "skills" else value)
