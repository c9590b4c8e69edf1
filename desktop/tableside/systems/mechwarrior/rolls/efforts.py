"""What makes up a target number: the controls for it, the facts that it takes, and its sum."""

from collections.abc import Sequence
from dataclasses import dataclass

from tableside.i18n import NC_, _
from tableside.systems.mechwarrior import rules, sheet
from tableside.systems.mechwarrior.house_rules import settings
from tableside.systems.mechwarrior.records import Effort, Term
from tableside.systems.mechwarrior.skill_names import family
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Phrase, State, Text

AIM = Phrase("mw.aim", "aim")
SITUATION = Phrase("mw.situation", "situation")
SECURITY = Phrase("mw.security", "Military security")
RANGES = {
    "short": Phrase("mw.short_range", "short range")(),
    "medium": Phrase("mw.medium_range", "medium range")(),
    "long": Phrase("mw.long_range", "long range")(),
}
UNDER = tuple(sheet.CHARACTERISTICS)
"""A basis has a skill's characteristic as its place in this."""

IMPOSSIBLE = (
    table.Option(True, _("Impossible"), NC_("typed", "impossible")),
    table.Option(False, _("Merely hard"), NC_("typed", "merely hard, possible")),
    table.Option(None, _("The target number decides"), NC_("typed", "automatic")),
)
MODIFIER = table.Number(
    "modifier",
    _("Penalty"),
    NC_("typed", "penalty"),
    less_words=NC_("typed", "bonus"),
    takes="modifier",
    hint=_("A bonus is negative"),
    yields_to="target",
)


@dataclass(frozen=True)
class Trial:
    """One throw's target number, item by item."""

    effort: Effort
    label: Text
    characteristic: Term
    level: int
    modifiers: tuple[Term, ...]
    gifted: bool
    impossible_from: int | None = None
    """None for the throws that are never impossible by themselves."""

    @property
    def computed(self) -> int:
        return self.characteristic.amount - self.level + sum(term.amount for term in self.modifiers)

    @property
    def target(self) -> int:
        return self.computed if self.effort.target is None else self.effort.target

    def is_impossible(self, target: int) -> bool:
        return rules.is_impossible(target, self.effort.impossible, self.impossible_from)


def range_penalties(state: State) -> dict[str, int]:
    house = settings(state)
    return {"short": house.short_range, "medium": rules.MEDIUM_RANGE, "long": house.long_range}


def presets(state: State) -> list[Term]:
    own = (Term(one.label, -one.size if one.kind == "bonus" else one.size) for one in settings(state).presets)
    return [*own, Term(SECURITY(), rules.MILITARY_SECURITY)]


def table_numbers(state: State) -> dict[str, int]:
    """Returns what a roll takes from the house rules and the table."""
    house = settings(state)
    return {f"range:{id}": penalty for id, penalty in range_penalties(state).items()} | {
        "impossible_from": house.impossible_from,
        "quick_look_minutes": house.quick_look_minutes,
        "fight": int(state.one(table.Turn).fight),
    }


def sheet_numbers(state: State, effort: Effort, roller: Combatant) -> dict[str, int]:
    """Returns what one throw takes from its roller's sheet."""
    name, skill = effort.skill, sheet.skill(state, roller, effort.skill)
    under, items = effort.characteristic or skill.characteristic, sheet.items_for(roller, name)
    return {
        under: sheet.characteristic(state, roller, under),
        f"under:{name}": UNDER.index(skill.characteristic),
        f"skill:{name}": skill.level,
        f"aptitude:{name}": int(skill.aptitude),
        **{
            f"specialisation:{name}:{one}": skill.specialisations.get(one, 0)
            for one in effort.specialisations
        },
        **{f"item:{name}:{one}": items.get(one, 0) for one in effort.items},
    }


def is_secret(state: State, effort: Effort, roller: Combatant) -> bool:
    under = effort.characteristic or sheet.skill(state, roller, effort.skill).characteristic
    chosen = any(term.secret for term in effort.situations) or (effort.secret_modifier and effort.modifier)
    return bool(chosen) or sheet.is_secretly_changed(state, roller, under)


def trial_of(basis: table.Basis, effort: Effort) -> Trial:
    """Returns an effort with the numbers that a roll found for it."""
    name, found = effort.skill, basis.of(effort.who).number
    under = effort.characteristic or UNDER[found(f"under:{name}")]
    specialised = [Term(one, -found(f"specialisation:{name}:{one}")) for one in effort.specialisations]
    modifiers = (
        *specialised,
        *(Term(one, -found(f"item:{name}:{one}")) for one in effort.items),
        Term(AIM(), -effort.aim),
        Term(RANGES.get(effort.range, ""), basis.number(f"range:{effort.range}")),
        *effort.situations,
        Term(SITUATION(), effort.modifier),
    )
    return Trial(
        effort=effort,
        label=name or sheet.CHARACTERISTICS[under],
        characteristic=Term(sheet.CHARACTERISTICS[under], found(under)),
        level=found(f"skill:{name}"),
        modifiers=tuple(term for term in modifiers if term.amount),
        gifted=bool(found(f"aptitude:{name}")) or any(term.amount for term in specialised),
    )


def trial_now(state: State, effort: Effort) -> Trial:
    """Returns an effort with the numbers that its roller has now."""
    numbers = sheet_numbers(state, effort, state.get(Combatant, effort.who))
    return trial_of(table.Basis(numbers=table_numbers(state)).with_numbers(effort.who, numbers), effort)


def in_words(amount: int) -> str:
    return (_("bonus {n}") if amount < 0 else _("penalty {n}")).format(n=abs(amount))


def term_in_words(term: Term) -> str:
    return f"{table.say(term.label)}: {in_words(term.amount)}"


def sum_in_words(trial: Trial) -> str:
    words = [f"{table.say(trial.characteristic.label)} {table.number(trial.characteristic.amount)}"]
    if trial.effort.skill:
        words.append(f"− {table.say(trial.label)} {trial.level}")
    for term in trial.modifiers:
        wording = _("− {label} bonus {n}") if term.amount < 0 else _("+ {label} penalty {n}")
        words.append(wording.format(label=table.say(term.label), n=abs(term.amount)))
    words.append(f"= {table.number(trial.computed)}")
    if trial.target != trial.computed:
        words.append(_("(set to {target})").format(target=table.number(trial.target)))
    return " ".join(words)


def skill_options(state: State, people: Sequence[Combatant]) -> list[table.Option]:
    """Returns the skills on these sheets, and the listed ones of which the sheets have no kind."""
    own = dict.fromkeys(skill.name for one in people for skill in sheet.skills(state, one) if skill.name)
    families = set(map(family, own))
    others = (name for name, _under in sheet.listed(state) if family(name) not in families)
    return [table.Option(name, name, family(name), on_sheet=name in own) for name in (*own, *others)]


def skill_control(state: State, people: Sequence[Combatant]) -> table.Pick:
    options = [*skill_options(state, people), table.Option("", _("No skill"), NC_("typed", "no skill"))]
    return table.Pick("skill", _("Skill"), options=options, lasts="person")


def aim_control() -> table.Number:
    words = NC_("typed", "aim, aims")
    return table.Number("aim", _("Rounds spent aiming"), words, low=0, high=99, own=True, yields_to="target")


def _situation(term: Term) -> table.Option:
    if term.label == SECURITY():
        # It is known only by its first word, so that "security" is the skill.
        return table.Option(term, table.say(term.label), NC_("typed", "military"))
    return table.Option(term, table.say(term.label), on_sheet=True)


def controls(state: State, sides: Sequence[Effort], people: Sequence[Combatant]) -> list[table.Control]:
    """Declares what every throw can be given, but for its skill and aim."""
    specialisations = table.sheet_options(
        name for one in people for skill in sheet.skills(state, one) for name in skill.specialisations
    )
    items = table.sheet_options(row["item"] for one in people for row in one.sheet.get("items", ()))
    terms = dict.fromkeys((*presets(state), *(term for side in sides for term in side.situations)))
    under = [table.Option(id, table.say(name)) for id, name in sheet.CHARACTERISTICS.items()]
    ranges = [table.Option(id, table.say(name), f"{id} range") for id, name in RANGES.items()]
    return [
        table.Pick(
            "characteristic",
            _("Characteristic"),
            options=[table.Option("", _("As listed"), NC_("typed", "as listed")), *under],
            lasts="person",
        ),
        table.Pick(
            "specialisations",
            _("Specialisations"),
            options=specialisations,
            many=True,
            lasts="person",
            own=True,
        ),
        table.Pick(
            "items",
            _("Master-crafted items"),
            options=items,
            many=True,
            lasts="person",
            own=True,
            yields_to="target",
        ),
        table.Pick(
            "range",
            _("Range"),
            options=[table.Option("", _("no range"), NC_("typed", "no range")), *ranges],
            lasts="person",
            yields_to="target",
        ),
        table.Pick(
            "situations",
            _("Preset situations"),
            options=list(map(_situation, terms)),
            many=True,
            yields_to="target",
        ),
        MODIFIER,
        table.secret_modifier(),
        table.Number("target", _("Target number"), NC_("typed", "target"), takes="target", optional=True),
        table.Pick("impossible", _("Whether it is impossible"), options=IMPOSSIBLE, segments=True),
    ]
