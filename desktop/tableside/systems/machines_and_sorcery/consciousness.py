"""The d20 that follows damage: to stay conscious, or to keep one's mind closed."""

from collections.abc import Sequence

from tableside.i18n import _
from tableside.systems.machines_and_sorcery import rules
from tableside.systems.machines_and_sorcery.efforts import D20
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.sheet import MENTAL
from tableside.table.core.combatants import Condition, DueRoll
from tableside.table.core.log import Entry
from tableside.table.core.messages import Message, Phrase, Text, number, say
from tableside.table.core.state import Draft, State
from tableside.table.people.resistances import Loss
from tableside.table.rolls.due_rolls import Due, DueKind, Sequel
from tableside.table.rolls.kind import Forecast, Plot
from tableside.table.rolls.telling import is_marked
from tableside.table.rolls.values import Outcome, Roll
from tableside.table.time.conditions import knock_out
from tableside.table.time.durations import ROUNDS

CONSCIOUSNESS = Phrase("ms.consciousness", "consciousness")
WILLPOWER = Phrase("ms.mental_roll", "mental resistance")
ROLLS_FOR = Phrase("ms.rolls_for", "{who} rolls for {roll}")
OPEN_MIND = Phrase("ms.open_mind", "mind open")
OPEN_TO = Phrase("ms.open_to", "mind open to {who}")

_OF_THE_BODY = (
    Outcome("failure", Phrase("ms.falls", "Falls unconscious")(), -1),
    Outcome("success", Phrase("ms.stays_up", "Stays conscious")(), 1),
)
_OF_THE_MIND = (
    Outcome("failure", Phrase("ms.opens", "The mind lies open")(), -1),
    Outcome("success", Phrase("ms.holds", "The mind holds")(), 1),
)


def _is_mental(roll: Roll[Due]) -> bool:
    return roll.choices.record.track == MENTAL.id


def _open_to(roll: Roll[Due]) -> Message:
    return OPEN_TO(who=roll.basis.of(roll.choices.record.source).person)


def _rounds_out(state: State, roll: Roll[Due]) -> int | None:
    face = None if is_marked(roll) else roll.throw().total
    return rules.rounds_out(settings(state), roll.basis.number("target"), face) if face else None


class _Consciousness(DueKind):
    dice, at_most, outcomes = D20, True, _OF_THE_BODY

    def sequel(self, state: State, loss: Loss) -> Sequel:
        return "roll" if rules.roll_is_due(loss.amount, loss.left) else "none"

    def label(self, track: str) -> Message:
        return WILLPOWER() if track == MENTAL.id else CONSCIOUSNESS()

    def target(self, state: State, due: DueRoll) -> int:
        return due.value

    def passes(self, total: int, target: int) -> bool:
        return not rules.falls(target, total)

    def named(self, choices: Due) -> Sequence[str]:
        return (choices.who, choices.record.source)

    def by_dice(self, roll: Roll[Due]) -> Sequence[Outcome]:
        return _OF_THE_MIND if _is_mental(roll) else _OF_THE_BODY

    def titled(self, roll: Roll[Due]) -> Message:
        return ROLLS_FOR(who=roll.person().person, roll=roll.choices.record.label)

    def remark(self, state: State, roll: Roll[Due]) -> Text:
        rounds = _rounds_out(state, roll)
        return _open_to(roll) if _is_mental(roll) else ROUNDS(n=rounds) if rounds else ""

    def forecast(self, state: State, roll: Roll[Due], focus: int) -> Forecast:
        due, chances = roll.choices.record, (rules.fall_chance(left) for left in range(rules.SIDES + 1))
        safe = _("safe on {value} or less") if due.value > 0 else _("no roll is safe")
        return Forecast(
            name=_("{who}, {roll}, d20").format(who=say(roll.person().person), roll=say(due.label)),
            chance=rules.fall_chance(due.value),
            needs=_("that the mind lies open") if _is_mental(roll) else _("to fall unconscious"),
            sum=safe.format(value=number(due.value)),
            plot=Plot(_("chance at each resistance"), 0, tuple(map(float, chances)), due.value),
        )

    def fail(self, draft: Draft, entry: Entry, roll: Roll[Due]) -> None:
        due, label = roll.choices.record, _open_to(roll)
        if not _is_mental(roll):
            knock_out(draft, due.owner, _rounds_out(draft, roll), entry.id, due.secret)
        elif all(
            one.label != label or (one.secret and not due.secret) for one in draft.of(Condition, due.owner)
        ):
            opened = Condition(owner=due.owner, label=label, public_label=OPEN_MIND(), cause=entry.id)
            draft.put(opened.but(id=draft.new_id(), secret=due.secret))


DUE = _Consciousness()
