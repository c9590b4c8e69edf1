"""A character's sheet, and the values that rolls take from it."""

from collections.abc import Sequence
from typing import Any

from tableside.i18n import N_, _
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.rules import attribute_bonus
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Phrase, State, Text, fields

PHYSICAL = table.Track("physical", Phrase("ms.physical", "Physical")(), "body")
MENTAL = table.Track("mental", Phrase("ms.mental", "Mental")(), "mind")

ATTRIBUTES: dict[str, Text] = {
    "strength": Phrase("ms.strength", "Strength")(),
    "dexterity": Phrase("ms.dexterity", "Dexterity")(),
    "body": Phrase("ms.body", "Body")(),
    "intelligence": Phrase("ms.intelligence", "Intelligence")(),
    "intuition": Phrase("ms.intuition", "Intuition")(),
    "perception": Phrase("ms.perception", "Perception")(),
    "charisma": Phrase("ms.charisma", "Charisma")(),
}
_SCORES = table.OneBonus("attributes", "bonus")
REFLEXES = ("dexterity", "intuition")
PART_STATES = {"disabled": N_("Disabled"), "lost": N_("Lost"), "mechanical": N_("Mechanical")}
SPELLINGS = {
    "strength": "STR, Stärke, Kraft, ST, STÄ",
    "dexterity": "DEX, Geschicklichkeit, Geschick, GES, GE",
    "body": "BOD, Körper, KÖR, KO",
    "intelligence": "INT, Intelligenz",
    "intuition": "ITU, INTU",
    "perception": "PER, Wahrnehmung, WAH, WAHR, WA",
    "charisma": "CHA, CH",
    "physical": "Phys, Phys res, PR, Physisch, Physischer Widerstand, Körperlicher Widerstand, PW",
    "mental": "Ment, Ment res, MR, Mentaler Widerstand, Geistiger Widerstand, MW",
    "armour": "Armor, Rüstung",
    "bonus": "Ein Bonus",
    "gear": "Equipment, Ausrüstung, Besondere Ausrüstung",
    "parts": "Körperteile",
    "species": "Race, Spezies, Volk, Rasse",
    "level": "LVL, Stufe",
    "experience": "XP, EXP, Erfahrung, EP",
    "backstory": "Background, Hintergrund, Vorgeschichte",
}


def attribute_names(state: State) -> dict[str, Text]:
    return ATTRIBUTES | {f"own:{name.casefold()}": name for name in settings(state).extra_attributes}


def _gear_grants(combatant: Combatant) -> list[tuple[str, int]]:
    return [
        (row["skill"] or row["item"], row["bonus"])
        for row in combatant.sheet.get("gear", ())
        if row.get("bonus")
    ]


def attribute(state: State, combatant: Combatant, id: str) -> int:
    """Returns an attribute with what gear and conditions do to it."""
    value = _SCORES.written(combatant, id) + table.attribute_change(state, combatant.id, id)
    if grants := _gear_grants(combatant):
        names = {id, *table.names_of(attribute_names(state).get(id, id))}
        value += sum(bonus for name, bonus in grants if name.casefold() in names)
    return value


def skills(state: State, combatant: Combatant) -> dict[str, int]:
    """Returns the skills on the sheet, raised or joined by whatever gear grants that is not an attribute."""
    levels = dict(combatant.sheet.get("skills", {}))
    for name, bonus in _gear_grants(combatant):
        attributes = attribute_names(state)
        if name.casefold() not in set(attributes).union(*map(table.names_of, attributes.values())):
            name = next((known for known in levels if known.casefold() == name.casefold()), name)
            levels[name] = levels.get(name, 0) + bonus
    return levels


def armour(combatant: Combatant) -> int:
    return int(combatant.sheet.get("armour", 0))


@table.derived_from(table.HouseRules)
def _defence_fields(state: State) -> tuple[fields.Field, ...]:
    house = settings(state)
    return (
        fields.Number(
            "physical",
            N_("Physical resistance"),
            low=1,
            high=9999,
            default=house.foe_resistance,
            tip=N_("How much harm the body can take when it is unhurt."),
        ),
        fields.Number(
            "mental",
            N_("Mental resistance"),
            low=1,
            high=9999,
            default=house.foe_resistance,
            tip=N_("How much harm the mind can take when it is unhurt."),
        ),
        fields.Number(
            "armour",
            N_("Armour"),
            low=0,
            high=9,
            default=house.armour,
            tip=N_("Each point makes a hit one step less effective."),
        ),
    )


class Sheet(table.SheetRules):
    spellings = SPELLINGS

    def attributes(self, state: State) -> dict[str, Text]:
        return attribute_names(state)

    def sheet(self, state: State) -> Sequence[fields.Section]:
        names = {id: table.say(label) for id, label in attribute_names(state).items()}
        gear = (
            fields.Words("item", N_("Item")),
            fields.Words("skill", N_("Skill or attribute"), caption=N_("Helps with")),
            fields.Number("bonus", N_("Bonus")),
        )
        parts = (
            fields.Words("part", N_("Part")),
            fields.Choice("state", N_("State"), options=PART_STATES, default="lost"),
        )
        return (
            fields.Section(
                N_("Skills"),
                (
                    fields.Scores("attributes", N_("Attributes"), names=names),
                    fields.Ratings(
                        "skills",
                        N_("Skills"),
                        tip=N_("A skill’s level is added to the checks that it helps with."),
                    ),
                ),
            ),
            fields.Section(
                N_("In a fight"),
                (
                    *_defence_fields(state),
                    fields.Number(
                        "bonus",
                        N_("One bonus"),
                        caption=N_("Value of attributes that are not filled in"),
                        tip=N_("A throwaway foe needs only this one number."),
                    ),
                ),
            ),
            fields.Section(
                N_("Gear and body"),
                (
                    fields.Rows(
                        "gear",
                        N_("Special gear"),
                        columns=gear,
                        tip=N_("Gear that names an attribute raises it. Other gear is offered as a skill."),
                    ),
                    fields.Rows(
                        "parts", N_("Body parts"), columns=parts, caption=N_("Harmed or replaced body parts")
                    ),
                ),
            ),
            fields.Section(
                N_("Story"),
                (
                    fields.Words("species", N_("Species")),
                    fields.Number("level", N_("Level"), low=0, default=1),
                    fields.Number("experience", N_("Experience"), low=0, high=9_999_999),
                    table.PORTRAIT,
                    fields.Words("backstory", N_("Backstory"), lines=3, limit=20_000),
                    table.NOTES,
                ),
            ),
        )

    def derived(self, state: State, combatant: Combatant) -> Sequence[table.Derived]:
        now = {id: attribute(state, combatant, id) for id in attribute_names(state)}
        changed = [
            table.Derived(_("now"), table.number(value), _("With gear and conditions"), id)
            for id, value in now.items()
            if value != _SCORES.written(combatant, id)
        ]
        reflexes, tip = sum(now[id] for id in REFLEXES), _("Dexterity plus Intuition")
        average = attribute_bonus([now[id] for id in REFLEXES], settings(state).rounding)
        return [
            table.Derived(_("Initiative"), table.number(reflexes), tip),
            table.Derived(_("Reactions"), table.signed(average), _("The average of Dexterity and Intuition")),
            *changed,
        ]

    def quick_fields(self, state: State) -> Sequence[fields.Field]:
        return (
            fields.Number("bonus", N_("Bonus"), caption=N_("Bonus on every roll")),
            *_defence_fields(state),
        )

    def new_sheet(self, state: State, given: dict[str, Any]) -> dict[str, Any]:
        return {field.key: field.initial() for field in _defence_fields(state)} | given

    def sheet_values(self, state: State, combatant: Combatant) -> dict[str, Any]:
        return _SCORES.shown(combatant, attribute_names(state))

    def edited_sheet(self, combatant: Combatant, key: str, value: Any) -> dict[str, Any]:
        return _SCORES.edited(combatant, key, value)
