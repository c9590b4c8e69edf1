"""Turning the GM's choices into target numbers."""

from collections.abc import Sequence

from tableside.i18n import _
from tableside.key_names import keyed
from tableside.systems.mechwarrior import rules, sheet
from tableside.systems.mechwarrior.house_rules import settings
from tableside.systems.mechwarrior.records import Effort, Task, Term, Trial
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import Phrase
from tableside.table.core.state import Refusal, State
from tableside.table.core.timeline import HOUR, MINUTE, Turn

AIM = Phrase("mw.aim", "aim")
SITUATION = Phrase("mw.situation", "situation")
SECURITY = Phrase("mw.security", "Military security")
RANGES = {
    "short": Phrase("mw.short_range", "short range")(),
    "medium": Phrase("mw.medium_range", "medium range")(),
    "long": Phrase("mw.long_range", "long range")(),
}


def range_penalties(state: State) -> dict[str, int]:
    house = settings(state)
    return {"short": house.short_range, "medium": rules.MEDIUM_RANGE, "long": house.long_range}


def presets(state: State) -> list[Term]:
    own = (Term(one.label, -one.size if one.kind == "bonus" else one.size) for one in settings(state).presets)
    return [*own, Term(SECURITY(), rules.MILITARY_SECURITY)]


def trial_of(state: State, effort: Effort) -> Trial:
    roller = state.get(Combatant, effort.who)
    skill = sheet.skill(state, roller, effort.skill)
    under, items = effort.characteristic or skill.characteristic, sheet.items_for(roller, skill.name)
    own = skill.specialisations
    specialised = [Term(name, -level) for name, level in own.items() if name in effort.specialisations]
    modifiers = (
        *specialised,
        *(Term(name, -bonus) for name, bonus in items.items() if name in effort.items),
        Term(AIM(), -effort.aim),
        *([Term(RANGES[effort.range], range_penalties(state)[effort.range])] if effort.range else []),
        *effort.situations,
        Term(SITUATION(), effort.nudge),
    )
    return Trial(
        effort=effort,
        person=roller.person,
        label=skill.name or sheet.CHARACTERISTICS[under],
        characteristic=Term(sheet.CHARACTERISTICS[under], sheet.characteristic(state, roller, under)),
        level=skill.level,
        modifiers=tuple(term for term in modifiers if term.amount),
        gifted=skill.aptitude or bool(specialised),
        secret=any(term.secret for term in modifiers) or sheet.is_secretly_changed(state, roller, under),
    )


def why_no_supports(state: State) -> str:
    return _("No supporting skills in a fight: each takes 2 hours.") if state.one(Turn).fight else ""


def support_trial(state: State, who: str, skill: str) -> Trial:
    """With no modifiers at all."""
    return trial_of(state, Effort(who=who, skill=skill))


def check_task(
    state: State, effort: Effort, supports: Sequence[Trial] = (), description: str = "", behind: bool = False
) -> Task:
    if supports and (reason := why_no_supports(state)):
        raise Refusal(reason)
    return Task(
        kind="check",
        trials=(*supports, trial_of(state, effort)),
        impossible_from=settings(state).impossible_from,
        seconds=len(supports) * rules.SUPPORT_HOURS * HOUR,
        description=description,
        behind=behind,
    )


def opposed_task(state: State, efforts: Sequence[Effort], description: str = "") -> Task:
    """The actor comes first."""
    if len(efforts) < 2:
        raise Refusal(keyed(_("Pick who might notice, with {go_against}."), go_against="Shift+T"))
    trials = tuple(trial_of(state, effort) for effort in efforts)
    return Task(kind="opposed", trials=trials, impossible_from=None, description=description)


def search_skills(thorough: bool) -> tuple[str, ...]:
    return (sheet.PERCEPTION, sheet.STEALTH) if thorough else (sheet.PERCEPTION,)


def search_task(
    state: State, effort: Effort, thorough: bool, description: str = "", behind: bool = False
) -> Task:
    house, fight = settings(state), state.one(Turn).fight
    if thorough and fight:
        reason = _(
            "No thorough search in a fight: it takes 2 hours. {roll_search} goes back to a quick look."
        )
        raise Refusal(keyed(reason, roll_search="T"))
    trials = tuple(trial_of(state, effort.but(skill=skill)) for skill in search_skills(thorough))
    if thorough and effort.typed is not None:
        # The typed target is Perception's, and Stealth's moves with it, as on the plot.
        look, stealth = trials
        typed = stealth.computed + look.target - look.computed
        trials = (look, trial_of(state, stealth.effort.but(typed=typed)))
    seconds = len(trials) * rules.SEARCH_HOURS * HOUR if thorough else house.quick_look_minutes * MINUTE
    return Task(
        kind="thorough_search" if thorough else "quick_look",
        trials=trials,
        impossible_from=house.impossible_from,
        seconds=0 if fight else seconds,
        description=description,
        behind=behind,
    )
