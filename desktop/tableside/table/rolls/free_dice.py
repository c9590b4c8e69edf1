"""Any dice, for whatever the rules leave to the GM."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from string import ascii_uppercase

from tableside.dice import DiceError, Expression, describe, parse_repeated, written
from tableside.i18n import NC_, _
from tableside.table.core.log import Result, ResultRow
from tableside.table.core.messages import Phrase, number, say
from tableside.table.core.state import State
from tableside.table.rolls.asks import Ask
from tableside.table.rolls.controls import Control, Typed
from tableside.table.rolls.kind import Forecast, Plot, RollKind
from tableside.table.rolls.rolling import Plan
from tableside.table.rolls.telling import row_of
from tableside.table.rolls.values import FIRST, Choices, Roll, Score, Scores, Side
from tableside.table.secrecy.disclosure import NTH_ROLL

ROLLS = Phrase("free_roll", "{who} rolls {dice}")
ROLLS_UNTOLD = Phrase("free_roll_untold", "{who} rolls")
THE_GM = Phrase("the_gm", "The GM")
IN_ALL = Phrase("free_roll_sum", "{total} in all")

_MOST_ROLLS = 12
_MOST_BARS = 150


class Free(Choices, frozen=True, kw_only=True):
    kind: str = "dice"
    expression: str = ""

    @property
    def dice(self) -> Expression:
        """The dice of each of its rolls."""
        return parse_repeated(self.expression)[1]

    @property
    def times(self) -> int:
        return parse_repeated(self.expression)[0] or 1

    @property
    def notation(self) -> str:
        return f"{self.times}#{self.dice}" if self.times > 1 else self.dice.text


def _row(roll: Roll[Free], ask: Ask) -> ResultRow:
    thrown = roll.throw(ask.key)
    rest = thrown.total - sum(die.adds for die in thrown.dice)
    adds_up = thrown.dice and not set("*/") & set(ask.dice)
    return row_of(roll, ask.key, Score(total=thrown.total), ask.who).but(
        who=ask.label or None, bonus=rest if adds_up and rest else None
    )


class _FreeDice(RollKind[Free]):
    id, title, choices = "dice", _("Dice"), Free
    words, usual = NC_("typed", "roll, rolls"), True
    gm_rolls = True

    def controls(self, state: State, choices: Free) -> Sequence[Control]:
        return (Typed("expression", _("Dice to roll"), takes="bare", dice=True, repeats=True, limit=1000),)

    def proposed(self, state: State, people: Sequence[str]) -> Free:
        return Free(sides=tuple(Side(who=who) for who in people) or (Side(),))

    def why_not(self, state: State, choices: Free) -> str:
        try:
            times = choices.times
        except DiceError as error:
            return error.message
        return _("Make at most {most} separate rolls at once.").format(most=_MOST_ROLLS) * (
            times > _MOST_ROLLS
        )

    def asks(self, roll: Roll[Free]) -> Sequence[Ask]:
        dice, who, times = roll.choices.dice.text, roll.choices.who, roll.choices.times
        if times == 1:
            return (Ask(FIRST, dice, who),)
        # A key of digits would stand for a side.
        return [
            Ask(f"again{at}" if at else FIRST, dice, who, label=NTH_ROLL(letter=ascii_uppercase[at]))
            for at in range(times)
        ]

    def judge(self, roll: Roll[Free]) -> Scores:
        return {FIRST: Score(total=sum(roll.throw(ask.key).total for ask in self.asks(roll)))}

    def tell(self, state: State, roll: Roll[Free], scores: Scores) -> Result:
        choices, who = roll.choices, roll.choices.who
        roller = roll.person().person if who else THE_GM()
        return Result(
            title=ROLLS(who=roller, dice=choices.notation),
            # The expression would give a foe's bonus away.
            public_title=ROLLS_UNTOLD(who=roller) if who and not roll.person().hero else None,
            rolls=tuple(_row(roll, ask) for ask in self.asks(roll)),
            figures=(IN_ALL(total=scores[FIRST].total or 0),) if choices.times > 1 else (),
        )

    def forecast(self, state: State, roll: Roll[Free], focus: int) -> Forecast:
        """Returns no odds, since they can take long: see `with_odds`."""
        dice, roller = roll.choices.dice, roll.person().person if roll.choices.who else THE_GM()
        several = _("{count} separate rolls, each of {dice}").format(
            count=roll.choices.times, dice=describe(dice)
        )
        return Forecast(
            name=f"{say(roller)}, {written(roll.choices.notation)}",
            headline=f"{number(dice.low)}…{number(dice.high)}",
            sum=several if roll.choices.times > 1 else describe(dice),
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
