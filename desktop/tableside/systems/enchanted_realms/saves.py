"""Saves, for one or for many, and the conditions that they bring."""

from collections.abc import Sequence

from tableside.dice import Throw
from tableside.systems.enchanted_realms import rules, targets
from tableside.systems.enchanted_realms.efforts import line_of, part_of, rollers, score_of
from tableside.systems.enchanted_realms.house_rules import settings
from tableside.systems.enchanted_realms.records import Consequence, Made, Part, Save
from tableside.systems.enchanted_realms.rules import Degree
from tableside.systems.enchanted_realms.sheet import ATTRIBUTES
from tableside.table.core.combatants import Combatant, Condition
from tableside.table.core.log import Entry, Result, Visibility
from tableside.table.core.messages import Message, Phrase, Text, joined, say
from tableside.table.core.state import Draft, State, action
from tableside.table.secrecy.publishing import log
from tableside.table.time.conditions import add_condition

SAVES = Phrase("er.saves", "{attribute} save")
SAVES_AGAINST = Phrase("er.saves_against", "{preset}: {attribute} save")
SAVES_ALONE = Phrase("er.saves_alone", "{who} · {save}")
DEGREE_NAMES: dict[Degree, Message] = {
    "resisted": Phrase("er.resisted", "Resisted")(),
    "near_miss": Phrase("er.near_miss", "Near miss")(),
    "failed": Phrase("er.failed", "Failed")(),
    "severe": Phrase("er.severe", "Severe")(),
}

SAVE = "er.save"


def made_save(state: State, save: Save, throws: Sequence[Throw]) -> Made:
    several = sum(not one.hidden for one in rollers(state, save.efforts)) > 1
    pairs = zip(save.efforts, throws, strict=False)
    return Made(
        parts=tuple(part_of(state, effort, thrown, in_company=several) for effort, thrown in pairs),
        description=save.description,
        tm=targets.tm_of(state, save.target, throws),
        secret_tm=targets.is_secret(state, save.target),
        plain=save.plain,
        preset=save.preset,
    )


def degree_of(state: State, made: Made, part: Part) -> Degree:
    rolled = rules.degree(settings(state), score_of(part), made.tm, made.preset.severe_below)
    if made.plain and rolled != "resisted":
        rolled = "failed"
    return next((one for one in rules.DEGREES if one == part.ruling), rolled)


def _worded(made: Made, degree: Degree) -> Text:
    return joined([DEGREE_NAMES[degree], made.preset.degrees.get(degree, Consequence()).words], ": ")


def save_result(state: State, made: Made) -> Result:
    """A table of several has no room for the words of each degree, so they stand below it."""
    attribute, name = ATTRIBUTES[made.parts[0].effort.attribute], made.preset.name
    title = SAVES_AGAINST(preset=name, attribute=attribute) if name else SAVES(attribute=attribute)
    judged = [(part, degree_of(state, made, part)) for part in made.parts]
    # Someone hidden must not change the card that the others get.
    seen = [(part, degree) for part, degree in judged if part.person.args.get("public")] or judged
    alone, reached = len(seen) == 1, {degree for _part, degree in seen}
    rolls = tuple(
        line_of(part, made.tm).but(
            verdict=_worded(made, degree) if alone else DEGREE_NAMES[degree],
            tone="good" if degree == "resisted" else "bad",
        )
        for part, degree in judged
    )
    worded = (one for one in rules.DEGREES if one in reached and _worded(made, one) != DEGREE_NAMES[one])
    each = (joined([part.person if judged[1:] else "", _worded(made, one)], " – ") for part, one in judged)
    return Result(
        title=SAVES_ALONE(who=seen[0][0].person, save=title) if alone else title,
        description=made.description,
        rolls=rolls,
        notes=() if alone else tuple(_worded(made, one) for one in worded),
        secret_target=made.secret_tm,
        remark=joined(each),
        overridden=made.amended or any(part.ruling for part in made.parts),
    )


def take_effect(draft: Draft, entry: Entry, made: Made, part: Part) -> None:
    outcome, who = made.preset.degrees.get(degree_of(draft, made, part)), part.effort.who
    if outcome and outcome.condition and draft.find(Combatant, who):
        # The condition tells the degree.
        secret = not made.preset.evident and entry.visibility not in ("public", "verdict_only")
        add_condition(draft, [who], say(outcome.condition), outcome.lasts, secret=secret)
        draft.put(draft.of(Condition, who)[-1].but(label=outcome.condition, cause=entry.id))


@action
def make_save(draft: Draft, save: Save, throws: Sequence[Throw], visibility: Visibility) -> Message:
    made = targets.keep_rolled(draft, save.target, made_save(draft, save, throws), save.description)
    result, subject = save_result(draft, made), save.efforts[0].who if len(save.efforts) == 1 else ""
    entry = log(draft, "roll", result, visibility, subject=subject, procedure=SAVE, inputs=made.inputs())
    for part in made.parts:
        take_effect(draft, entry, made, part)
    return result.title
