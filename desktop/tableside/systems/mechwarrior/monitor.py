"""The condition monitor: the roll to stay conscious after damage, and what a full one means."""

from typing import Literal

from msgspec import structs, to_builtins

from tableside.dice import Throw
from tableside.systems.mechwarrior import rules, sheet
from tableside.systems.mechwarrior.house_rules import settings
from tableside.table.core.combatants import Combatant, DueRoll, is_down
from tableside.table.core.log import Entry, Result, ResultRow, Visibility
from tableside.table.core.messages import Message, Phrase, Text
from tableside.table.core.plans import shown_dice
from tableside.table.core.state import Draft, State, action
from tableside.table.people.due_rolls import due_of, has_secret_target, lift_conditions
from tableside.table.people.resistances import HARM, Harm
from tableside.table.secrecy.publishing import log
from tableside.table.time.conditions import knock_out

CONSCIOUSNESS = Phrase("mw.consciousness", "consciousness")
ROLLS = Phrase("mw.rolls_to_stay_up", "{who} rolls for consciousness")
STAYS_UP = Phrase("mw.stays_up", "Stays conscious")
BLACKS_OUT = Phrase("mw.blacks_out", "Blacks out")
WOULD_CHANGE = Phrase("mw.flag_changed", "Damage corrected: needing {target}, the verdict would change")
NOT_DUE = Phrase("mw.flag_not_due", "Damage corrected: this roll was not due")

CONSCIOUSNESS_ROLL = "mw.consciousness"
Sequel = Literal["none", "roll", "out"]


def boxes(state: State, combatant: Combatant) -> int:
    return rules.MONITOR_ROWS * settings(state).boxes_per_build * sheet.written(combatant, "build")


def row_of(state: State, due: DueRoll) -> int:
    return rules.monitor_row(due.value, boxes(state, state.get(Combatant, due.owner)))


def target_of(state: State, due: DueRoll) -> int:
    return settings(state).consciousness[str(row_of(state, due))]


def _sequel(state: State, damage: int, left: int) -> Sequel:
    if damage <= 0:
        return "none"
    return "out" if left <= 0 and settings(state).full_is_out else "roll"


def follow_damage(draft: Draft, entry: Entry) -> None:
    harm, who = Harm.of(entry), entry.subject
    left = harm.before - harm.amount
    sequel = "none" if is_down(draft, who, publicly=True) else _sequel(draft, harm.amount, left)
    if sequel == "out":
        knock_out(draft, who, None, entry.id, harm.secret)
    elif sequel == "roll":
        draft.put(
            DueRoll(
                id=draft.new_id(),
                owner=who,
                label=CONSCIOUSNESS(),
                track=harm.track,
                value=left,
                cause=entry.id,
                secret=harm.secret,
            )
        )


def result_of(state: State, due: DueRoll, thrown: Throw) -> Result:
    roller, target, rolled = state.get(Combatant, due.owner), target_of(state, due), thrown.ruled is None
    awake = rules.stays_conscious(thrown.total, target) if rolled else thrown.ruled
    roll = ResultRow(
        who=roller.person,
        dice=shown_dice(thrown),
        total=thrown.total if rolled else None,
        target=target,
        verdict=STAYS_UP() if awake else BLACKS_OUT(),
        tone="good" if awake else "bad",
        typed=thrown.typed and rolled,
    )
    return Result(
        title=ROLLS(who=roller.person),
        rolls=(roll,),
        secret_target=has_secret_target(state, roller, sheet.MONITOR.id),
        overridden=not rolled,
    )


def apply_verdict(draft: Draft, due: DueRoll, entry: Entry) -> None:
    lift_conditions(draft, due.owner, entry.id)
    if not entry.result.passed:
        knock_out(draft, due.owner, None, entry.id, due.secret)


@action
def roll_consciousness(draft: Draft, id: str, thrown: Throw, visibility: Visibility) -> Message:
    due = draft.get(DueRoll, id)
    draft.remove(due)
    result, inputs = result_of(draft, due, thrown), to_builtins(due)
    entry = log(
        draft, "roll", result, visibility, subject=due.owner, procedure=CONSCIOUSNESS_ROLL, inputs=inputs
    )
    apply_verdict(draft, due, entry)
    return result.title


def _flag(state: State, made: Entry, due: DueRoll, sequel: Sequel) -> Text:
    total, target = made.result.rolls[0].total, target_of(state, due)
    if sequel != "roll":
        return NOT_DUE()
    changes = total is not None and rules.stays_conscious(total, target) != made.result.passed
    return WOULD_CHANGE(target=target) if changes else ""


def _settle(draft: Draft, blow: Entry, who: str, damage: int, was: Sequel) -> None:
    """Bring what followed one blow into line with the monitor as it now stood after it."""
    harm = Harm.of(blow)
    left = harm.before - harm.amount
    now = _sequel(draft, damage, left)
    for due in [one for one in draft.of(DueRoll, who) if one.cause == blow.id]:
        draft.remove(due)
        if now == "roll":
            draft.put(due.but(value=left))
    rolls = (one for one in draft.entries_about(who, blow.id) if one.procedure == CONSCIOUSNESS_ROLL)
    made = next((one for one in rolls if due_of(one).cause == blow.id), None)
    if made:
        due = due_of(made).but(value=left)
        draft.put(made.but(inputs=to_builtins(due), flag=_flag(draft, made, due, now)))
    if now != "out":
        lift_conditions(draft, who, blow.id)
    if now not in (was, "none") and not (made and now == "roll"):
        follow_damage(draft, blow)


def follow_correction(draft: Draft, entry: Entry, who: str, more: int) -> None:
    """Rolls still due follow corrected damage. Those already made keep their dice, and are flagged."""
    harm = Harm.of(entry)
    if not harm.heals:
        damage = harm.amount if entry.subject == who else 0
        _settle(draft, entry, who, damage, _sequel(draft, damage - more, harm.before - damage + more))
    for later in draft.entries_about(who, entry.id):
        if later.procedure == HARM:
            old = Harm.of(later)
            moved = draft.put(later.but(inputs=to_builtins(structs.replace(old, before=old.before - more))))
            if not old.heals:
                _settle(draft, moved, who, old.amount, _sequel(draft, old.amount, old.before - old.amount))
