"""The condition monitor: the roll to stay conscious after damage, and what a full one means."""

from collections.abc import Sequence

from tableside.i18n import NC_, _
from tableside.systems.mechwarrior import rules, sheet
from tableside.systems.mechwarrior.house_rules import settings
from tableside.table.core.combatants import Combatant, DueRoll
from tableside.table.core.log import Entry, Result
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.state import Draft, State
from tableside.table.people.resistances import Loss
from tableside.table.rolls.due_rolls import Due, DueKind, Sequel
from tableside.table.rolls.kind import Ask, Forecast, Plot
from tableside.table.rolls.telling import is_marked, row_of
from tableside.table.rolls.values import FIRST, Outcome, Roll, Scores
from tableside.table.time.conditions import knock_out

CONSCIOUSNESS = Phrase("mw.consciousness", "consciousness")
ROLLS = Phrase("mw.rolls_to_stay_up", "{who} rolls for consciousness")
BLACKS_OUT = Outcome("failure", Phrase("mw.blacks_out", "Blacks out")(), -1)
STAYS_UP = Outcome("success", Phrase("mw.stays_up", "Stays conscious")(), 1)


def boxes(state: State, combatant: Combatant) -> int:
    return rules.MONITOR_ROWS * settings(state).boxes_per_build * sheet.written(combatant, "build")


class _Consciousness(DueKind):
    title, words, outcomes = _("Due"), NC_("typed", "due, consciousness"), (BLACKS_OUT, STAYS_UP)
    spares_the_fallen = True

    def sequel(self, state: State, loss: Loss) -> Sequel:
        return "out" if loss.left <= 0 and settings(state).full_is_out else "roll"

    def label(self, track: str) -> Message:
        return CONSCIOUSNESS()

    def target(self, state: State, due: DueRoll) -> int:
        one = state.find(Combatant, due.owner)
        row = rules.monitor_row(due.value, boxes(state, one)) if one else 1
        return settings(state).consciousness[str(row)]

    def passes(self, total: int, target: int) -> bool:
        return rules.stays_conscious(total, target)

    def asks(self, roll: Roll[Due]) -> Sequence[Ask]:
        return (Ask(FIRST, rules.DICE, roll.choices.who, verdicts=True),)

    def tell(self, state: State, roll: Roll[Due], scores: Scores) -> Result:
        return Result(
            title=ROLLS(who=roll.person().person),
            rolls=(row_of(roll, FIRST, scores[FIRST], roll.choices.who),),
            secret_target=bool(roll.basis.number("secret_target")),
            overridden=is_marked(roll),
        )

    def forecast(self, state: State, roll: Roll[Due], focus: int) -> Forecast:
        roller, left = state.get(Combatant, roll.choices.who), roll.choices.record.value
        most, target, targets = (
            boxes(state, roller),
            roll.basis.number("target"),
            settings(state).consciousness,
        )
        chances = (rules.conscious_chance(targets[str(each + 1)]) for each in range(rules.MONITOR_ROWS))
        row = rules.monitor_row(left, most)
        return Forecast(
            name=_("{who}, consciousness, 2d6").format(who=roller.label),
            chance=rules.conscious_chance(target),
            needs=_("to stay conscious: {target} or more").format(target=target),
            sum=_("{filled} of {boxes} boxes filled: row {row}").format(
                filled=most - left, boxes=most, row=row
            ),
            plot=Plot(_("chance in each row"), 1, tuple(map(float, chances)), row),
        )

    def fail(self, draft: Draft, entry: Entry, roll: Roll[Due]) -> None:
        knock_out(draft, roll.choices.who, None, entry.id, roll.choices.record.secret)


DUE = _Consciousness()
