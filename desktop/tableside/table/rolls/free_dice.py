"""Any dice, for whatever the rules leave to the GM."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from tableside.dice import Expression, Throw, describe, written
from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.log import Result, ResultRow, Visibility
from tableside.table.core.messages import Message, Phrase, number
from tableside.table.core.plans import Ask, Plan, Plot, shown_dice
from tableside.table.core.state import Draft, State, action
from tableside.table.secrecy.disclosure import allowed_visibilities, default_visibility
from tableside.table.secrecy.publishing import log

ROLLS = Phrase("free_roll", "{who} rolls {dice}")
ROLLS_UNTOLD = Phrase("free_roll_untold", "{who} rolls")
THE_GM = Phrase("the_gm", "The GM")

FREE_DICE = "free_dice"
_MOST_BARS = 150


def free_result(who: Combatant | None, expression: Expression, description: str, thrown: Throw) -> Result:
    roller = who.person if who else THE_GM()
    dice = shown_dice(thrown)
    rest = thrown.total - sum(die.face for die in dice if die.kept)
    adds_up = dice and not set("*/") & set(expression.text)
    roll = ResultRow(
        dice=dice, bonus=rest if adds_up and rest else None, total=thrown.total, typed=thrown.typed
    )
    return Result(
        title=ROLLS(who=roller, dice=expression.text),
        # The expression would give a foe's bonus away.
        public_title=ROLLS_UNTOLD(who=roller) if who and not who.hero else None,
        description=description,
        rolls=(roll,),
    )


@action
def roll_free_dice(
    draft: Draft, who: str, expression: Expression, description: str, thrown: Throw, visibility: Visibility
) -> Message:
    result = free_result(draft.find(Combatant, who), expression, description, thrown)
    log(draft, "roll", result, visibility, subject=who, procedure=FREE_DICE, inputs={"dice": expression.text})
    return result.title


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


def free_plan(
    state: State,
    who: Combatant | None,
    expression: Expression,
    description: str,
    odds: Mapping[int, Fraction] | None,
    at_least: int | None = None,
    no_odds: str = "",
) -> Plan:
    """`odds` is None while they are being worked out, or where they cannot be: `no_odds` says why."""
    rollers = [who] if who else []
    roller = who.label if who else _("The GM")

    def resolve(draft: Draft, throws: Sequence[Throw], visibility: Visibility) -> Message:
        return roll_free_dice(draft, who.id if who else "", expression, description, throws[0], visibility)

    chance = None
    if odds and at_least is not None:
        chance = sum((part for total, part in odds.items() if total >= at_least), Fraction())
    return Plan(
        name=f"{roller}, {written(expression.text)}",
        asks=(Ask(expression.text, who),),
        result=lambda throws: free_result(who, expression, description, throws[0]),
        resolve=resolve,
        visibility=default_visibility(state, rollers),
        allowed=allowed_visibilities(rollers),
        chance=chance,
        headline=f"{number(expression.low)}…{number(expression.high)}",
        needs="" if chance is None else _("to roll {total} or more").format(total=number(at_least or 0)),
        sum=describe(expression),
        warning=no_odds,
        plot=_plot(odds, at_least) if odds else None,
    )
