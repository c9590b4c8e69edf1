"""The d20 that follows damage: to stay conscious, or to keep one's mind closed."""

from msgspec import structs, to_builtins

from tableside.dice import Throw
from tableside.systems.machines_and_sorcery import rules
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.sheet import MENTAL
from tableside.table.core.combatants import Combatant, Condition, DueRoll
from tableside.table.core.log import Entry, Result, ResultRow, Visibility
from tableside.table.core.messages import Message, Phrase, Text
from tableside.table.core.plans import shown_dice
from tableside.table.core.state import Draft, State, action
from tableside.table.core.timeline import Turn
from tableside.table.people.due_rolls import due_of, has_secret_target, lift_conditions
from tableside.table.people.resistances import HARM, Harm
from tableside.table.secrecy.disclosure import SOMEONE
from tableside.table.secrecy.publishing import log
from tableside.table.time.conditions import knock_out
from tableside.table.time.durations import ROUNDS

CONSCIOUSNESS = Phrase("ms.consciousness", "consciousness")
WILLPOWER = Phrase("ms.mental_roll", "mental resistance")
ROLLS_FOR = Phrase("ms.rolls_for", "{who} rolls for {roll}")
STAYS_UP = Phrase("ms.stays_up", "Stays conscious")
FALLS = Phrase("ms.falls", "Falls unconscious")
HOLDS = Phrase("ms.holds", "The mind holds")
OPENS = Phrase("ms.opens", "The mind lies open")
OPEN_MIND = Phrase("ms.open_mind", "mind open")
OPEN_TO = Phrase("ms.open_to", "mind open to {who}")
NOW_AGAINST = Phrase("ms.flag_same", "Damage corrected: against {value} the verdict is the same")
WOULD_CHANGE = Phrase("ms.flag_changed", "Damage corrected: against {value} the verdict would change")
NOT_DUE = Phrase("ms.flag_not_due", "Damage corrected: this roll was not due")

DUE_ROLL = "ms.due_roll"


def make_due(draft: Draft, entry: Entry) -> None:
    harm = Harm.of(entry)
    if rules.roll_is_due(harm.amount, harm.before - harm.amount):
        active = draft.one(Turn).active
        draft.put(
            DueRoll(
                id=draft.new_id(),
                owner=entry.subject,
                label=WILLPOWER() if harm.track == MENTAL.id else CONSCIOUSNESS(),
                track=harm.track,
                value=harm.before - harm.amount,
                cause=entry.id,
                source=harm.source or ("" if active == entry.subject else active),
                secret=harm.secret,
            )
        )


def _attacker(state: State, due: DueRoll) -> Text:
    attacker = state.find(Combatant, due.source)
    return attacker.person if attacker else SOMEONE()


def _rounds_out(state: State, due: DueRoll, thrown: Throw) -> int | None:
    return rules.rounds_out(settings(state), due.value, thrown.total) if thrown.ruled is None else None


def due_result(state: State, due: DueRoll, thrown: Throw) -> Result:
    roller, rolled = state.get(Combatant, due.owner), thrown.ruled is None
    fails = rules.falls(due.value, thrown.total) if rolled else not thrown.ruled
    remark: Text = ""
    if due.track == MENTAL.id:
        verdict = OPENS() if fails else HOLDS()
        remark = OPEN_TO(who=_attacker(state, due)) if fails else ""
    else:
        verdict = FALLS() if fails else STAYS_UP()
        remark = ROUNDS(n=rounds) if (rounds := _rounds_out(state, due, thrown)) else ""
    roll = ResultRow(
        who=roller.person,
        dice=shown_dice(thrown),
        total=thrown.total if rolled else None,
        target=due.value,
        at_most=True,
        verdict=verdict,
        tone="bad" if fails else "good",
        typed=thrown.typed and rolled,
    )
    return Result(
        title=ROLLS_FOR(who=roller.person, roll=due.label),
        rolls=(roll,),
        secret_target=has_secret_target(state, roller, due.track),
        remark=remark,
        overridden=not rolled,
    )


def take_effect(draft: Draft, due: DueRoll, thrown: Throw, entry: Entry) -> None:
    lift_conditions(draft, due.owner, entry.id)
    if entry.result.rolls[0].tone == "good":
        return
    if due.track != MENTAL.id:
        knock_out(draft, due.owner, _rounds_out(draft, due, thrown), entry.id, due.secret)
        return
    label = OPEN_TO(who=_attacker(draft, due))
    if all(one.label != label or (one.secret and not due.secret) for one in draft.of(Condition, due.owner)):
        draft.put(
            Condition(
                id=draft.new_id(),
                owner=due.owner,
                label=label,
                public_label=OPEN_MIND(),
                cause=entry.id,
                secret=due.secret,
            )
        )


@action
def roll_due(draft: Draft, id: str, thrown: Throw, visibility: Visibility) -> Message:
    due = draft.get(DueRoll, id)
    draft.remove(due)
    result = due_result(draft, due, thrown)
    entry = log(
        draft, "roll", result, visibility, subject=due.owner, procedure=DUE_ROLL, inputs=to_builtins(due)
    )
    take_effect(draft, due, thrown, entry)
    return result.title


def _flag(made: Entry, value: int, still_due: bool, direct: bool) -> Text:
    roll = made.result.rolls[0]
    if not still_due:
        return NOT_DUE() if direct or roll.tone == "bad" else ""
    if roll.total is not None and rules.falls(value, roll.total) != (roll.tone == "bad"):
        return WOULD_CHANGE(value=value)
    return NOW_AGAINST(value=value) if direct else ""


def reconsider(draft: Draft, entry: Entry, who: str, more: int) -> None:
    """Rolls still due follow corrected damage. Those already made keep their dice, and are flagged."""
    harm = Harm.of(entry)
    hurt = entry.subject == who and harm.amount >= 1

    def shifted(due: DueRoll) -> tuple[DueRoll, bool] | None:
        if due.track != harm.track or int(due.cause) < int(entry.id):
            return None
        return due.but(value=due.value - more), rules.roll_is_due(
            hurt or due.cause != entry.id, due.value - more
        )

    causes = set()
    for waiting in draft.of(DueRoll, who):
        if found := shifted(waiting):
            causes.add(waiting.cause)
            draft.remove(waiting)
            if found[1]:
                draft.put(found[0])
    for made in draft.entries_about(who, entry.id):
        if made.procedure == DUE_ROLL and (found := shifted(due_of(made))):
            due, still_due = found
            causes.add(due.cause)
            flag = _flag(made, due.value, still_due, due.cause == entry.id)
            draft.put(made.but(inputs=to_builtins(due), flag=flag))
    for later in draft.entries_about(who, entry.id):
        if later.procedure == HARM and (blow := Harm.of(later)).track == harm.track:
            moved = structs.replace(blow, before=blow.before - more)
            later = draft.put(later.but(inputs=to_builtins(moved)))
            if not (
                blow.heals or later.id in causes or rules.roll_is_due(blow.amount, blow.before - blow.amount)
            ):
                make_due(draft, later)
    # What the entry would have done before: if a roll was due then and is gone, the GM spared it.
    was_due = rules.roll_is_due(harm.amount - more, harm.before - harm.amount + more)
    if hurt and not harm.heals and entry.id not in causes and not was_due:
        make_due(draft, entry)
