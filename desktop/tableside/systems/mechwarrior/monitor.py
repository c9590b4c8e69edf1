"""The condition monitor: the roll to stay conscious after damage, and what a full one means."""

from tableside.i18n import _
from tableside.systems.mechwarrior import rules, sheet
from tableside.systems.mechwarrior.house_rules import settings
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Message, Phrase, Roll, State

CONSCIOUSNESS = Phrase("mw.consciousness", "consciousness")
ROLLS = Phrase("mw.rolls_to_stay_up", "{who} rolls for consciousness")
BLACKS_OUT = table.Outcome("failure", Phrase("mw.blacks_out", "Blacks out")(), -1)
STAYS_UP = table.Outcome("success", Phrase("mw.stays_up", "Stays conscious")(), 1)


def boxes(state: State, combatant: Combatant) -> int:
    return rules.MONITOR_ROWS * settings(state).boxes_per_build * sheet.written(combatant, "build")


class _Consciousness(table.DueKind):
    dice, outcomes = rules.DICE, (BLACKS_OUT, STAYS_UP)
    spares_the_fallen = True

    def sequel(self, state: State, loss: table.Loss) -> table.Sequel:
        return "out" if loss.left <= 0 and settings(state).full_is_out else "roll"

    def label(self, track: str) -> Message:
        return CONSCIOUSNESS()

    def target(self, state: State, due: table.DueRoll) -> int:
        one = state.find(Combatant, due.owner)
        row = rules.monitor_row(due.value, boxes(state, one)) if one else 1
        return settings(state).consciousness[str(row)]

    def passes(self, total: int, target: int) -> bool:
        return rules.stays_conscious(total, target)

    def titled(self, roll: Roll[table.Due]) -> Message:
        return ROLLS(who=roll.person().person)

    def forecast(self, state: State, roll: Roll[table.Due], focus: int) -> table.Forecast:
        roller, left = state.get(Combatant, roll.choices.who), roll.choices.record.value
        most, target = boxes(state, roller), roll.basis.number("target")
        targets = settings(state).consciousness
        chances = (rules.conscious_chance(targets[str(each + 1)]) for each in range(rules.MONITOR_ROWS))
        row = rules.monitor_row(left, most)
        return table.Forecast(
            name=_("{who}, consciousness, 2d6").format(who=roller.label),
            chance=rules.conscious_chance(target),
            needs=_("to stay conscious: {target} or more").format(target=target),
            sum=_("{filled} of {boxes} boxes filled: row {row}").format(
                filled=most - left, boxes=most, row=row
            ),
            plot=table.Plot(_("chance in each row"), 1, tuple(map(float, chances)), row),
        )


DUE = _Consciousness()
