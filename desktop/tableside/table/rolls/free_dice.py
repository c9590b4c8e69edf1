"""Any dice, for whatever the rules leave to the GM."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from tableside.dice import DiceError, describe, parse, written
from tableside.i18n import NC_, _
from tableside.table.core.log import Result
from tableside.table.core.messages import Phrase, number, say
from tableside.table.core.state import State
from tableside.table.rolls.asks import Ask
from tableside.table.rolls.controls import Control, Typed
from tableside.table.rolls.kind import Forecast, Plot, RollKind
from tableside.table.rolls.rolling import Plan
from tableside.table.rolls.telling import row_of
from tableside.table.rolls.values import FIRST, Choices, Roll, Score, Scores, Side

ROLLS = Phrase("free_roll", "{who} rolls {dice}")
ROLLS_UNTOLD = Phrase("free_roll_untold", "{who} rolls")
THE_GM = Phrase("the_gm", "The GM")

_MOST_BARS = 150


class Free(Choices, frozen=True, kw_only=True):
    kind: str = "dice"
    expression: str = ""


class _FreeDice(RollKind[Free]):
    id, title, choices = "dice", _("Dice"), Free
    words, usual = NC_("typed", "roll, rolls"), True
    gm_rolls = True

    def controls(self, state: State, choices: Free) -> Sequence[Control]:
        return (Typed("expression", _("Dice to roll"), takes="bare", dice=True, limit=1000),)

    def proposed(self, state: State, people: Sequence[str]) -> Free:
        return Free(sides=tuple(Side(who=who) for who in people) or (Side(),))

    def why_not(self, state: State, choices: Free) -> str:
        try:
            parse(choices.expression)
        except DiceError as error:
            return error.message
        return ""

    def asks(self, roll: Roll[Free]) -> Sequence[Ask]:
        return (Ask(FIRST, parse(roll.choices.expression).text, roll.choices.who),)

    def judge(self, roll: Roll[Free]) -> Scores:
        return {FIRST: Score(total=roll.throw().total)}

    def tell(self, state: State, roll: Roll[Free], scores: Scores) -> Result:
        dice, thrown, who = parse(roll.choices.expression).text, roll.throw(), roll.choices.who
        roller = roll.person().person if who else THE_GM()
        rest = thrown.total - sum(die.face for die in thrown.dice if die.kept)
        adds_up = thrown.dice and not set("*/") & set(dice)
        return Result(
            title=ROLLS(who=roller, dice=dice),
            # The expression would give a foe's bonus away.
            public_title=ROLLS_UNTOLD(who=roller) if who and not roll.person().hero else None,
            rolls=(
                row_of(roll, FIRST, scores[FIRST], who).but(
                    who=None, bonus=rest if adds_up and rest else None
                ),
            ),
        )

    def forecast(self, state: State, roll: Roll[Free], focus: int) -> Forecast:
        """Returns no odds, since they can take long: see `with_odds`."""
        dice, roller = parse(roll.choices.expression), roll.person().person if roll.choices.who else THE_GM()
        return Forecast(
            name=f"{say(roller)}, {written(dice.text)}",
            headline=f"{number(dice.low)}…{number(dice.high)}",
            sum=describe(dice),
        )


FREE_DICE = _FreeDice()


def _plot(odds: Mapping[int, Fraction], marked: int | None) -> Plot:
    likely = max(odds.values())
    visible = [total for total, chance in odds.items() if chance * 1000 >= likely]
    low, high = visible[0], visible[-1]
    step = (high - low) // _MOST_BARS + 1
    bars = [0.0] * ((high - low) // step + 1)
    for total in visible:
        bars[(total - low) // step] += float(odds[total])
    if step == 1:
        return Plot(_("chance of each total"), low, tuple(bars), marked, top=max(bars))
    names = tuple(number(low + index * step) for index in range(len(bars)))
    return Plot(_("chance of each {n} totals").format(n=step), 0, tuple(bars), names=names, top=max(bars))


def with_odds(plan: Plan, odds: Mapping[int, Fraction], at_least: int | None) -> Plan:
    """Returns the plan with a plot of its totals, and the chance to reach one of them."""
    plan = replace(plan, plot=_plot(odds, at_least))
    if at_least is None:
        return plan
    chance = sum((part for total, part in odds.items() if total >= at_least), Fraction())
    return replace(plan, chance=chance, needs=_("to roll {total} or more").format(total=number(at_least)))
