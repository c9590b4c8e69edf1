"""The d20 that follows damage: to stay conscious, or to keep one's mind closed."""

from collections.abc import Sequence

from tableside.i18n import _
from tableside.systems.machines_and_sorcery import rules
from tableside.systems.machines_and_sorcery.efforts import D20
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.sheet import MENTAL
from tableside.table import for_games as table
from tableside.table.for_games import Draft, Entry, Message, Phrase, Roll, State, Text

CONSCIOUSNESS = Phrase("ms.consciousness", "consciousness")
WILLPOWER = Phrase("ms.mental_roll", "mental resistance")
ROLLS_FOR = Phrase("ms.rolls_for", "{who} rolls for {roll}")
OPEN_MIND = Phrase("ms.open_mind", "mind open")
OPEN_TO = Phrase("ms.open_to", "mind open to {who}")

_OF_THE_BODY = (
    table.Outcome("failure", Phrase("ms.falls", "Falls unconscious")(), -1),
    table.Outcome("success", Phrase("ms.stays_up", "Stays conscious")(), 1),
)
_OF_THE_MIND = (
    table.Outcome("failure", Phrase("ms.opens", "The mind lies open")(), -1),
    table.Outcome("success", Phrase("ms.holds", "The mind holds")(), 1),
)


def at_stake(name: str, track: str) -> str:
    """Returns the words that follow the chance that this roll fails."""
    words = (
        _("that the mind of {name} lies open") if track == MENTAL.id else _("that {name} falls unconscious")
    )
    return words.format(name=name)


def _is_mental(roll: Roll[table.Due]) -> bool:
    return roll.choices.record.track == MENTAL.id


def _open_to(roll: Roll[table.Due]) -> Message:
    return OPEN_TO(who=roll.basis.of(roll.choices.record.source).person)


def _rounds_out(state: State, roll: Roll[table.Due]) -> int | None:
    face = None if table.is_marked(roll) else roll.throw().total
    return rules.rounds_out(settings(state), roll.basis.number("target"), face) if face else None


class _Consciousness(table.DueKind):
    dice, at_most, outcomes = D20, True, _OF_THE_BODY

    def sequel(self, state: State, loss: table.Loss) -> table.Sequel:
        return "roll" if rules.roll_is_due(loss.amount, loss.left) else "none"

    def is_secret_cause(self, state: State, loss: table.Loss) -> bool:
        """Returns whether someone hidden may open the mind, which the players are not to learn."""
        source = state.find(table.Combatant, loss.source)
        return loss.track == MENTAL.id and bool(source and source.hidden)

    def label(self, track: str) -> Message:
        return WILLPOWER() if track == MENTAL.id else CONSCIOUSNESS()

    def target(self, state: State, due: table.DueRoll) -> int:
        return due.value

    def passes(self, total: int, target: int) -> bool:
        return not rules.falls(target, total)

    def named(self, choices: table.Due) -> Sequence[str]:
        return (choices.who, choices.record.source)

    def by_dice(self, roll: Roll[table.Due]) -> Sequence[table.Outcome]:
        return _OF_THE_MIND if _is_mental(roll) else _OF_THE_BODY

    def fells(self, roll: Roll[table.Due]) -> bool:
        return not _is_mental(roll)

    def titled(self, roll: Roll[table.Due]) -> Message:
        return ROLLS_FOR(who=roll.person().person, roll=roll.choices.record.label)

    def remark(self, state: State, roll: Roll[table.Due]) -> Text:
        rounds = _rounds_out(state, roll)
        return _open_to(roll) if _is_mental(roll) else table.ROUNDS(n=rounds) if rounds else ""

    def forecast(self, state: State, roll: Roll[table.Due], focus: int) -> table.Forecast:
        due, chances = roll.choices.record, (rules.fall_chance(left) for left in range(rules.SIDES + 1))
        safe = _("safe on {value} or less") if due.value > 0 else _("no roll is safe")
        return table.Forecast(
            name=_("{who}, {roll}, d20").format(
                who=table.say(roll.person().person), roll=table.say(due.label)
            ),
            chance=rules.fall_chance(due.value),
            needs=at_stake(table.say(roll.person().person), due.track),
            sum=safe.format(value=table.number(due.value)),
            plot=table.Plot(_("chance at each resistance"), 0, tuple(map(float, chances)), due.value),
        )

    def fail(self, draft: Draft, entry: Entry, roll: Roll[table.Due]) -> None:
        due, label = roll.choices.record, _open_to(roll)
        if not _is_mental(roll):
            table.knock_out(draft, due.owner, _rounds_out(draft, roll), entry.id, due.secret)
        elif all(
            one.label != label or (one.secret and not due.secret)
            for one in draft.of(table.Condition, due.owner)
        ):
            opened = table.Condition(owner=due.owner, label=label, public_label=OPEN_MIND(), cause=entry.id)
            draft.put(opened.but(id=draft.new_id(), secret=due.secret))


DUE = _Consciousness()
