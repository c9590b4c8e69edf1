"""A character's sheet, and the values that rolls take from it."""

from collections.abc import Sequence
from typing import Any

from tableside.i18n import N_, _, wordings
from tableside.systems.samsara.rules import Sphere
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Message, Phrase, State, Text, fields

SPHERES: dict[Sphere, Message] = {
    "physical": Phrase("samsara.physical", "Physical")(),
    "mental": Phrase("samsara.mental", "Mental")(),
    "social": Phrase("samsara.social", "Social")(),
}
IN_SPHERE: dict[Sphere, tuple[str, ...]] = {
    "physical": ("strength", "dexterity", "stamina", "quickness"),
    "mental": ("intelligence", "perception", "willpower", "acuteness"),
    "social": ("presence", "manipulation", "resolve", "wit"),
}
"""Force, Aim, Resistance and Speed."""
ATTRIBUTES: dict[str, Text] = {
    "strength": Phrase("samsara.strength", "Strength")(),
    "dexterity": Phrase("samsara.dexterity", "Dexterity")(),
    "stamina": Phrase("samsara.stamina", "Stamina")(),
    "quickness": Phrase("samsara.quickness", "Quickness")(),
    "intelligence": Phrase("samsara.intelligence", "Intelligence")(),
    "perception": Phrase("samsara.perception", "Perception")(),
    "willpower": Phrase("samsara.willpower", "Willpower")(),
    "acuteness": Phrase("samsara.acuteness", "Acuteness")(),
    "presence": Phrase("samsara.presence", "Presence")(),
    "manipulation": Phrase("samsara.manipulation", "Manipulation")(),
    "resolve": Phrase("samsara.resolve", "Resolve")(),
    "wit": Phrase("samsara.wit", "Wit")(),
}
RATING, RATING_NAME = "rating", Phrase("samsara.rating", "Rating")()

QUICK_FIELDS: tuple[fields.Field, ...] = (
    fields.Number(
        RATING,
        N_("Rating"),
        low=-99,
        high=99,
        tip=N_("A minor character or an obstacle rolls with this one number, in place of attributes."),
    ),
    fields.Number(
        "goons", N_("Goons"), low=0, high=99, tip=N_("Nameless helpers. A squad gets +1 for each.")
    ),
)
SPELLINGS = {
    "strength": "STR, Stärke, STÄ",
    "dexterity": "DEX, Geschicklichkeit, Geschick, GES",
    "stamina": "STA, Ausdauer, AUS",
    "quickness": "QUI, Schnelligkeit, SCH",
    "intelligence": "INT, Intelligenz",
    "perception": "PER, Wahrnehmung, WAH",
    "willpower": "WIL, Willenskraft",
    "acuteness": "ACU, Scharfsinn",
    "presence": "PRE, Präsenz, Ausstrahlung, PRÄ",
    "manipulation": "MAN",
    "resolve": "RES, Entschlossenheit, ENT",
    "wit": "Witz, Schlagfertigkeit",
    "abilities": "Ability, Skills, Fähigkeiten, Fähigkeit, Fertigkeiten, Fertigkeit",
    "motives": "Motive, Motiv",
    "points": "Punkte, Samsara-Punkte",
    "rating": "Wertung, Wert",
    "goons": "Handlanger, Schergen",
}


class SevereChecks(fields.Words):
    """The sphere of each, the oldest first: "physical, physical, social"."""

    def check(self, value: object) -> str:
        ids = {word.casefold(): id for id in SPHERES for word in wordings(id.capitalize())}
        typed = super().check(value).casefold().replace(",", " ").split()
        if not ids.keys() >= set(typed):
            wording = _("Name a sphere for each severe check: {spheres}.")
            raise fields.FieldError(wording.format(spheres=table.say(tuple(SPHERES.values()))))
        return ", ".join(ids[word] for word in typed)


SEVERE = SevereChecks("severe", N_("Severe checks"))


def is_minor(combatant: Combatant) -> bool:
    return bool(combatant.sheet.get("minor"))


def attribute(state: State, combatant: Combatant, id: str) -> int:
    """Returns an attribute with what conditions do to it. The one rating counts as an attribute."""
    scores = combatant.sheet if id == RATING else combatant.sheet.get("attributes", {})
    return int(scores.get(id, 0)) + table.attribute_change(state, combatant.id, id)


def speed(state: State, combatant: Combatant, sphere: Sphere) -> int:
    return attribute(state, combatant, RATING if is_minor(combatant) else IN_SPHERE[sphere][-1])


def abilities(combatant: Combatant) -> dict[str, int]:
    return dict(combatant.sheet.get("abilities", {}))


def motives(combatant: Combatant) -> dict[str, int]:
    return dict(combatant.sheet.get("motives", {}))


def goons(combatant: Combatant) -> int:
    return int(combatant.sheet.get("goons", 0))


def points(combatant: Combatant) -> int:
    return int(combatant.sheet.get("points", 0))


class Sheet(table.SheetRules):
    spellings = SPELLINGS

    def attributes(self, state: State) -> dict[str, Text]:
        return ATTRIBUTES | {RATING: RATING_NAME}

    def sheet(self, state: State) -> Sequence[fields.Section]:
        names = {id: table.say(label) for id, label in ATTRIBUTES.items()}
        return (
            fields.Section(
                N_("Abilities"),
                (
                    fields.Scores("attributes", N_("Attributes"), names=names, low=-30, high=30, columns=4),
                    fields.Ratings(
                        "abilities",
                        N_("Abilities"),
                        low=-30,
                        high=30,
                        tip=N_("An ability is added to the rolls that it helps with."),
                    ),
                ),
            ),
            fields.Section(
                N_("Motives"),
                (
                    fields.Ratings(
                        "motives",
                        N_("Motives"),
                        low=1,
                        high=3,
                        amount=False,
                        tip=N_(
                            "A motive, from 1 to 3, helps a roll that follows it and hinders one against it."
                        ),
                    ),
                    fields.Number(
                        "points",
                        N_("Samsara points"),
                        low=0,
                        high=999,
                        tip=N_("They buy the first roll, a change of sphere, or ignoring a check."),
                    ),
                ),
            ),
            fields.Section(
                N_("Minor character, obstacle or squad"),
                (
                    fields.Toggle(
                        "minor",
                        N_("One rating only"),
                        caption=N_("Rolls with the rating, not with attributes"),
                    ),
                    *QUICK_FIELDS,
                ),
            ),
            fields.Section(N_("Story"), (table.PORTRAIT, table.NOTES)),
        )

    def derived(self, state: State, combatant: Combatant) -> Sequence[table.Derived]:
        def best(sphere: Sphere) -> int:
            if is_minor(combatant):
                return attribute(state, combatant, RATING)
            return sum(sorted(attribute(state, combatant, id) for id in IN_SPHERE[sphere])[-2:])

        tip = _("The two best attributes of this sphere, or the one rating")
        return [table.Derived(table.say(name), table.signed(best(id)), tip) for id, name in SPHERES.items()]

    def quick_fields(self, state: State) -> Sequence[fields.Field]:
        return QUICK_FIELDS

    def new_sheet(self, state: State, given: dict[str, Any]) -> dict[str, Any]:
        return {"minor": RATING in given and not given.get("attributes")} | given

    def edited_sheet(self, combatant: Combatant, key: str, value: Any) -> dict[str, Any]:
        """Returns the sheet with a new value. A rating, or attributes, says which the character goes by."""
        implied = {"minor": key == RATING} if key in (RATING, "attributes") else {}
        return combatant.sheet | implied | {key: value}
