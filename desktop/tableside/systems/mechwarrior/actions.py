"""Rolling a task, and spending what it earns."""

from collections.abc import Sequence

from msgspec import to_builtins

from tableside.dice import Throw
from tableside.i18n import _
from tableside.systems.mechwarrior import rules, sheet
from tableside.systems.mechwarrior.records import Effort, LastCheck, Played, Task
from tableside.systems.mechwarrior.results import points_earned, result_of
from tableside.table.core.combatants import Combatant
from tableside.table.core.log import Visibility
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.state import Draft, Refusal, action
from tableside.table.secrecy.publishing import log, note
from tableside.table.stage.scenes import move_clock

BOUGHT = Phrase("mw.bought", "{who} buys {name} {level} in {skill}")

TASK = "mw.task"


def _add_points(draft: Draft, who: str, points: int) -> None:
    if one := draft.find(Combatant, who):
        draft.put(one.but(sheet=one.sheet | {"skill_points": sheet.skill_points(one) + points}))


def award_points(draft: Draft, played: Played, sign: int = 1) -> None:
    for who, points in points_earned(played).items():
        _add_points(draft, who, sign * points)


def _habit(effort: Effort) -> Effort:
    """What is likely to hold for the next check too."""
    return effort.but(aim=0, situations=(), nudge=0, typed=None, impossible=None)


@action
def roll_task(draft: Draft, task: Task, throws: Sequence[Throw], visibility: Visibility) -> Message:
    played, who = Played(task=task, throws=tuple(throws)), task.lead.effort.who
    result = result_of(played, visibility)
    # The time goes first, which leaves the roll as the latest line of the log.
    if task.seconds:
        move_clock(draft, task.seconds)
    log(draft, "roll", result, visibility, subject=who, procedure=TASK, inputs=to_builtins(played))
    award_points(draft, played)
    if task.kind == "check" and not (task.behind or draft.answering):
        draft.put(LastCheck(id=who, owner=who, effort=_habit(task.lead.effort)))
    return result.title


@action
def buy_specialisation(draft: Draft, who: str, skill: str, name: str) -> Message:
    """One level of it."""
    buyer, name = draft.get(Combatant, who), " ".join(name.split())
    rows = list(buyer.sheet.get("skills", ()))
    place = next((at for at, row in enumerate(rows) if row["name"] == skill), None)
    if place is None:
        raise Refusal(_("Put the skill on the sheet first."))
    if not name or set(name) & set(",;"):
        raise Refusal(_("Name one specialisation."))
    own = rows[place].get("specialisations", {})
    name = next((known for known in own if known.casefold() == name.casefold()), name)
    level, points = own.get(name, 0) + 1, sheet.skill_points(buyer)
    if level > rules.TOP_SPECIALISATION:
        raise Refusal(
            _("{name} is already at the top level, {top}.").format(name=name, top=rules.TOP_SPECIALISATION)
        )
    if points < rules.SPECIALISATION_COST:
        problem = _("A level costs {cost} skill points, and {who} has {points}.")
        raise Refusal(problem.format(cost=rules.SPECIALISATION_COST, who=buyer.label, points=points))
    rows[place] = rows[place] | {"specialisations": own | {name: level}}
    draft.put(buyer.but(sheet=buyer.sheet | {"skills": rows}))
    _add_points(draft, who, -rules.SPECIALISATION_COST)
    bought = BOUGHT(who=buyer.person, name=name, level=level, skill=skill)
    note(draft, "setup", bought)
    return bought
