"""What the GM can set in a contest, for its rolls and for the line's commands alike."""

from collections.abc import Sequence

from tableside.i18n import NC_, _
from tableside.systems.samsara import rules, sheet
from tableside.systems.samsara.house_rules import NARRATIONS, VARIATIONS
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, State

SPHERE_WORDS = {
    "physical": NC_("typed", "physical"),
    "mental": NC_("typed", "mental"),
    "social": NC_("typed", "social"),
}
_TERM_WORDS = {
    "standard": NC_("typed", "standard"),
    "hit_points": NC_("typed", "hit points"),
    "wound_levels": NC_("typed", "wound levels"),
    "gm": NC_("typed", "gm"),
    "successes": NC_("typed", "successes"),
    "checks": NC_("typed", "checks"),
}


def sphere(required: bool = False) -> table.Pick:
    spheres = sheet.SPHERES.items()
    options = [
        table.Option(id, table.say(name), SPHERE_WORDS[id], also={"attributes": ()}) for id, name in spheres
    ]
    tip = _("The sphere in which the two sides contend")
    return table.Pick(
        "sphere", _("Sphere"), options=options, lasts="person", required=required, segments=True, tip=tip
    )


def _narration() -> table.Pick:
    options = [table.Option(id, _(name), _TERM_WORDS[id]) for id, name in NARRATIONS.items()]
    return table.Pick(
        "narration", _("Who narrates"), NC_("typed", "narration"), options=options, segments=True
    )


def terms() -> list[table.Control]:
    variations = [table.Option(id, _(name), _TERM_WORDS[id]) for id, name in VARIATIONS.items()]
    return [
        table.Pick("variation", _("Variation"), options=variations, segments=True),
        table.Switch(
            "dueling", _("Dueling"), NC_("typed", "duel, dueling"), off_words=NC_("typed", "no duel")
        ),
        _narration(),
        table.Switch(
            "severe", _("Severe checks"), NC_("typed", "severe"), off_words=NC_("typed", "no severe")
        ),
    ]


def of_any_roll() -> list[table.Control]:
    return [
        sphere(),
        # Correct offers it as the modifier of the obstacle's side.
        table.Number("rating", _("Rating"), low=-99, high=99, takes="target", optional=True, corrects=False),
        table.hidden_target(),
        table.Switch("resists", _("The second side rolls"), NC_("typed", "resists")),
    ]


def of_a_simple_roll() -> list[table.Control]:
    return [*of_any_roll(), _narration()]


def of_a_full_roll() -> list[table.Control]:
    return [
        table.Number(
            "effect", _("Effect"), NC_("typed", "effect, with effect"), low=1, high=rules.MOST_EFFECT
        ),
        *of_any_roll(),
        *terms(),
        table.Switch("shed", _("The opponent sheds the checks"), NC_("typed", "shed"), own=True),
    ]


def once() -> table.Number:
    return table.Number(
        "once",
        _("This roll only"),
        NC_("typed", "once, this roll, this roll only"),
        takes="modifier",
        own=True,
        tip=_("A modifier for this one roll. It does not move the limit at which they are out."),
    )


def goal() -> table.Typed:
    return table.Typed("goal", _("Goal"), NC_("typed", "goal"), own=True, corrects=False)


def of_a_side(state: State, people: Sequence[Combatant]) -> list[table.Control]:
    # The line ignores accents, so it could not tell STÄ from STA.
    attributes = [
        table.Option(id, table.say(name), sheet.SPELLINGS[id].removesuffix(", STÄ"))
        for id, name in sheet.ATTRIBUTES.items()
    ]
    best = _("Two count. For any that you leave open, the best of the sphere is used.")
    abilities = table.sheet_options(name for one in people for name in sheet.abilities(one))
    motives = table.sheet_options(name for one in people for name in sheet.motives(one))
    ways = (
        table.Option(1, _("followed"), NC_("typed", "following")),
        table.Option(-1, _("acted against"), NC_("typed", "despite"), mark="✗"),
    )
    return [
        table.Pick("attributes", _("Attributes"), options=attributes, many=True, lasts="person", hint=best),
        table.Pick("abilities", _("Abilities"), options=abilities, many=True, own=True),
        table.Pick("motives", _("Motives"), options=motives, grades=ways, own=True),
        table.modifier("other"),
        table.secret_modifier("secret"),
    ]
