"""A character's sheet, and the values that rolls take from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tableside.i18n import N_, _
from tableside.systems.mechwarrior import rules
from tableside.systems.mechwarrior.house_rules import formula, listed_skills
from tableside.systems.mechwarrior.skill_names import family, identity, parts
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Phrase, State, Text, fields

MONITOR = table.Track("monitor", Phrase("mw.monitor", "Condition")(), "body", rows=rules.MONITOR_ROWS)
HEALTH_SCORES = {MONITOR.id: ("attributes", "build")}
ATTRIBUTES: dict[str, Text] = {
    "build": Phrase("mw.build", "Build")(),
    "reflexes": Phrase("mw.reflexes", "Reflexes")(),
    "intuition": Phrase("mw.intuition", "Intuition")(),
    "learn": Phrase("mw.learn", "Learn")(),
    "charisma": Phrase("mw.charisma", "Charisma")(),
}
CHARACTERISTICS: dict[str, Text] = {
    "athletic": Phrase("mw.athletic", "Athletic")(),
    "physical": Phrase("mw.physical", "Physical")(),
    "mental": Phrase("mw.mental", "Mental")(),
    "social": Phrase("mw.social", "Social")(),
}
_LABELS = {
    "athletic": N_("Athletic"),
    "physical": N_("Physical"),
    "mental": N_("Mental"),
    "social": N_("Social"),
}
PERCEPTION, STEALTH = _("Perception"), _("Stealth")
_USUAL_ATTRIBUTE = 4
SPELLINGS = {
    "build": "BLD, BOD, Body, Körperbau, Statur, Konstitution, KON",
    "reflexes": "REF, Reflexe",
    "intuition": "ITN, ITU, INT",
    "learn": "LRN, Lernen, Lernfähigkeit, LER",
    "charisma": "CHA",
    "athletic": "ATH, Athletik, Athletisch",
    "physical": "PHY, Physisch, Körperlich",
    "mental": "MEN, Geistig",
    "social": "SOC, Sozial, SOZ",
    "monitor": "Condition, Condition monitor, Zustand, Zustandsmonitor",
    "other_skills": "Andere Fertigkeiten, Andere Fähigkeiten",
    "skill_points": "SP, Fertigkeitspunkte",
    "items": "Gegenstände, Meisterstücke",
}


@dataclass(frozen=True)
class Skill:
    name: str
    characteristic: str
    level: int
    specialisations: dict[str, int]
    aptitude: bool = False


def written(combatant: Combatant, attribute: str) -> int:
    return int(combatant.sheet.get("attributes", {}).get(attribute, _USUAL_ATTRIBUTE))


def attribute(state: State, combatant: Combatant, id: str) -> int:
    return written(combatant, id) + table.attribute_change(state, combatant.id, id)


def _on_paper(state: State, combatant: Combatant, id: str) -> int:
    base, attributes = formula(state, id)
    derived = rules.characteristic(base, (written(combatant, each) for each in attributes))
    return int(combatant.sheet.get("overrides", {}).get(id, derived))


def characteristic(state: State, combatant: Combatant, id: str) -> int:
    """Returns a characteristic as conditions have moved it, even where it is overridden."""
    changes = (table.attribute_change(state, combatant.id, each) for each in formula(state, id)[1])
    return rules.characteristic(_on_paper(state, combatant, id), changes)


def is_secretly_changed(state: State, combatant: Combatant, id: str) -> bool:
    return any(table.secretly_changed(state, combatant.id, each) for each in formula(state, id)[1])


@table.derived_from(table.HouseRules)
def _listings(state: State) -> dict[str, str]:
    """Returns the first characteristic that lists each skill, or failing that one of its family."""
    listings = [(name, id) for id in reversed(CHARACTERISTICS) for name in listed_skills(state, id)]
    return {key(name): id for key in (family, identity) for name, id in listings}


def _listing(state: State, name: str) -> str:
    """Returns the characteristic that lists a skill, or any part of its name, if one does."""
    listings = _listings(state)
    return next((listings[key] for key in (identity(name), *parts(name)) if key in listings), "")


def _listed_under(state: State, name: str) -> str:
    return _listing(state, name) or "mental"


@table.derived_from(table.HouseRules)
def listed(state: State) -> list[tuple[str, str]]:
    """Returns each listed skill and its characteristic, sorted by name."""
    names = sorted(name for id in CHARACTERISTICS for name in listed_skills(state, id))
    return [(name, _listed_under(state, name)) for name in names]


def skill_row(name: str, level: int, **more: Any) -> dict[str, Any]:
    """Returns a skill as a sheet stores it."""
    usual = {"characteristic": "listed", "specialisations": {}, "aptitude": False}
    return {"name": name, "level": level} | usual | more


def _skill_in(state: State, row: dict[str, Any]) -> Skill:
    under = row.get("characteristic", "listed")
    under = _listed_under(state, row["name"]) if under == "listed" else under
    own = row.get("specialisations", {})
    return Skill(row["name"], under, row.get("level", 0), own, row.get("aptitude", False))


def skills(state: State, combatant: Combatant) -> list[Skill]:
    return [_skill_in(state, row) for row in combatant.sheet.get("skills", ())]


def skill(state: State, combatant: Combatant, name: str) -> Skill:
    """Returns a skill from the sheet, or as anyone can try one that is not on it."""
    rows = [row for row in combatant.sheet.get("skills", ()) if identity(row["name"]) == identity(name)]
    if rows:
        return _skill_in(state, min(rows, key=lambda row: row["name"] != name))
    level = combatant.sheet.get("other_skills", 0) if name else 0
    return Skill(name, _listed_under(state, name), level, {})


def skills_to_try(state: State, combatant: Combatant) -> list[Skill]:
    """Returns the skills on the sheet, and then every other that the house rules list."""
    own, level = skills(state, combatant), combatant.sheet.get("other_skills", 0)
    known = {identity(one.name) for one in own}
    return own + [
        Skill(name, under, level, {}) for name, under in listed(state) if identity(name) not in known
    ]


def is_unlisted(state: State, combatant: Combatant, name: str) -> bool:
    """Returns whether nothing gives a skill its characteristic, as happens with a typo."""
    rows = (row for row in combatant.sheet.get("skills", ()) if identity(row["name"]) == identity(name))
    left_open = all(row.get("characteristic", "listed") == "listed" for row in rows)
    return bool(name) and left_open and not _listing(state, name)


def items_for(combatant: Combatant, name: str) -> dict[str, int]:
    rows = combatant.sheet.get("items", ())
    return {
        row["item"]: row.get("bonus", 1)
        for row in rows
        if identity(row["skill"]) in (identity(name), family(name))
    }


def usual_supports(name: str) -> set[str]:
    """Returns the families of the skills that usually support this one."""
    circle = set(map(family, (_("Communications"), _("Computer"), _("Cryptography"), _("Security Systems"))))
    if family(name) in circle:
        return circle - {family(name)}
    return (
        {family(_("Tinker")), family(_("Engineering"))} if family(name) == family(_("Technician")) else set()
    )


def skill_points(combatant: Combatant) -> int:
    return int(combatant.sheet.get("skill_points", 0))


class Sheet(table.SheetRules):
    spellings = SPELLINGS
    unlisted_fields = (fields.Ratings("overrides", N_("Characteristics")),)

    def attributes(self, state: State) -> dict[str, Text]:
        return ATTRIBUTES

    def quick_fields(self, state: State) -> Sequence[fields.Field]:
        names = {id: table.say(label) for id, label in ATTRIBUTES.items()}
        return (
            fields.Scores(
                "attributes", N_("Attributes"), names=names, default=_USUAL_ATTRIBUTE, low=1, high=99
            ),
            fields.Number(
                "other_skills",
                N_("Other skills"),
                low=0,
                high=99,
                caption=N_("Level of all other skills"),
            ),
        )

    def sheet(self, state: State) -> Sequence[fields.Section]:
        attributes, other_skills = self.quick_fields(state)
        skill_columns = (
            fields.Words("name", N_("Skill"), limit=60),
            fields.Number("level", N_("Level"), low=0, high=99),
            fields.Choice(
                "characteristic",
                N_("Under"),
                options={"listed": N_("As listed"), **_LABELS},
                caption=N_("Rolled with"),
                tip=N_("House rules lists each skill’s characteristic. A skill that it lacks is Mental."),
            ),
            fields.Ratings(
                "specialisations",
                N_("Specialisations"),
                caption=N_("Specialisation"),
                tip=N_("A narrow part of the skill, such as Pistols, whose level is a bonus."),
                amount=False,
                low=1,
                high=rules.TOP_SPECIALISATION,
            ),
            fields.Toggle(
                "aptitude",
                N_("Aptitude"),
                tip=N_("With a natural aptitude, a 12 succeeds even at an impossible task."),
            ),
        )
        item_columns = (
            fields.Words("item", N_("Item"), limit=60),
            fields.Words("skill", N_("Skill"), limit=60),
            fields.Number("bonus", N_("Bonus"), low=1, high=3, default=1, amount=False),
        )
        making = N_("Making one takes level 8 in its field, Engineering and Technician")
        lower = N_(
            "A check’s target number starts from this, so lower is better. Type over it to set your own."
        )
        return (
            fields.Section(
                N_("Skills"),
                (
                    attributes,
                    fields.Rows("skills", N_("Skills"), columns=skill_columns),
                    other_skills,
                    fields.Number(
                        "skill_points",
                        N_("Skill points"),
                        low=-9999,
                        high=9999,
                        amount=True,
                        tip=N_("A natural 2 or 12 earns one. Ten buy a level of a specialisation."),
                    ),
                    fields.Rows("items", N_("Master-crafted items"), columns=item_columns, tip=making),
                ),
            ),
            fields.Section(
                N_("Characteristics"),
                (
                    *(fields.Number(id, label, tip=lower) for id, label in _LABELS.items()),
                    fields.Toggle(
                        "derived",
                        N_("All are derived"),
                        default=True,
                        caption=N_("Work them out from the attributes"),
                    ),
                ),
            ),
            fields.Section(N_("Story"), (table.PORTRAIT, table.NOTES)),
        )

    def derived(self, state: State, combatant: Combatant) -> Sequence[table.Derived]:
        game = state.game
        boxes = table.number(game.maximum(state, combatant, MONITOR.id))
        return [
            table.Derived(
                _("Initiative"),
                table.signed(game.initiative_bonus(state, combatant)),
                _("It is added to the initiative roll."),
            ),
            table.Derived(
                _("Condition monitor"),
                boxes,
                _("The condition monitor has five rows of boxes, which damage fills."),
            ),
        ]

    def stored_fields(self, state: State) -> Sequence[fields.Field]:
        names = {id: table.say(label) for id, label in CHARACTERISTICS.items()}
        shown_only = (*CHARACTERISTICS, "derived")
        stored = [field for field in super().stored_fields(state) if field.key not in shown_only]
        return [*stored, fields.Scores("overrides", N_("Characteristics"), names=names)]

    def sheet_values(self, state: State, combatant: Combatant) -> dict[str, Any]:
        return combatant.sheet | {
            "attributes": {id: written(combatant, id) for id in ATTRIBUTES},
            "derived": not combatant.sheet.get("overrides"),
            **{id: _on_paper(state, combatant, id) for id in CHARACTERISTICS},
        }

    def edited_sheet(self, combatant: Combatant, key: str, value: Any) -> dict[str, Any]:
        if key in CHARACTERISTICS:
            return combatant.sheet | {"overrides": combatant.sheet.get("overrides", {}) | {key: value}}
        if key == "derived":
            return combatant.sheet | {"overrides": {}} if value else combatant.sheet
        return combatant.sheet | {key: value}
