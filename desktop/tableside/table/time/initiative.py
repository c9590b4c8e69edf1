"""Initiative that is rolled, or set by hand."""

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import ClassVar

from tableside.dice import Throw, distribution, parse, written
from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.house_rules import house_rules
from tableside.table.core.log import Result, ResultRow, Visibility
from tableside.table.core.messages import Message, Phrase, joined, number, signed
from tableside.table.core.plans import Ask, Plan, Plot, shown_dice
from tableside.table.core.records import Attached
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.core.timeline import Turn, foremost, group_of, sharers
from tableside.table.secrecy.disclosure import allowed_visibilities, default_visibility
from tableside.table.secrecy.publishing import log
from tableside.table.time.order import place, sort_order
from tableside.table.time.turns import pass_turn

INITIATIVE = Phrase("initiative", "Initiative")
SET = Phrase("initiative_set", "{who}: initiative {value}")

_MOST_PLOTTED = 12


class Initiative(Attached, frozen=True, kw_only=True):
    """Has its owner's id."""

    KIND: ClassVar[str] = "initiative"
    HAS_OWNERS_ID: ClassVar[bool] = True

    value: int


def initiative_of(state: State, who: str) -> int | None:
    found = state.find(Initiative, who)
    return found.value if found else None


def _one_for_each_turn(state: State, people: Sequence[Combatant]) -> list[Combatant]:
    together: dict[int | str, list[Combatant]] = {}
    for one in people:
        together.setdefault(group_of(state, one.id) or one.id, []).append(one)
    return [foremost(members) for members in together.values()]


def _rolls(state: State, people: Sequence[Combatant], throws: Sequence[Throw]) -> list[ResultRow]:
    bonuses = [state.game.initiative_bonus(state, one) for one in people]
    return [
        ResultRow(
            who=one.person,
            dice=shown_dice(thrown),
            bonus=bonus,
            total=thrown.total + bonus,
            typed=thrown.typed,
        )
        for one, bonus, thrown in zip(people, bonuses, throws, strict=True)
    ]


def _result(people: Sequence[Combatant], rolls: Sequence[ResultRow]) -> Result:
    """The foes' rolls are for the GM: even their names would be a list of foes."""
    pairs = list(zip(people, rolls, strict=True))
    foes = (joined([one.person, number(roll.total or 0)], " ") for one, roll in pairs if not _is_told(one))
    heroes = tuple(roll for one, roll in pairs if _is_told(one))
    return Result(title=INITIATIVE(), rolls=heroes, remark=joined(foes, ", "))


def _is_told(combatant: Combatant) -> bool:
    return combatant.hero and not combatant.hidden


@action
def roll_initiative(
    draft: Draft, ids: Sequence[str], throws: Sequence[Throw], visibility: Visibility
) -> Message:
    """Between rounds it sorts everyone and begins the first turn; in mid-round it slots those rolled in."""
    people = [draft.get(Combatant, id) for id in ids]
    rolls, turn = _rolls(draft, people, throws), draft.one(Turn)
    for one, roll in zip(people, rolls, strict=True):
        for each in sharers(draft, one.id):
            if each.hidden or not one.hidden:
                draft.put(Initiative(id=each.id, owner=each.id, value=roll.total or 0))
    log(draft, "roll", _result(people, rolls), visibility)
    if turn.active and len(people) == 1:
        place(draft, people[0])
    else:
        sort_order(draft)
    if turn.fight and not turn.active:
        pass_turn(draft)
    return INITIATIVE()


@action
def set_initiative(draft: Draft, who: str, value: int | None) -> Message:
    """None gives the game's own value back."""
    combatant, members = draft.get(Combatant, who), sharers(draft, who)
    for one in members:
        if value is None:
            draft.remove(*draft.of(Initiative, one.id))
        else:
            draft.put(Initiative(id=one.id, owner=one.id, value=value))
    place(draft, foremost(members))
    return SET(who=combatant.person, value=draft.game.initiative(draft, combatant)[0])


def _first_chances(dice: str, bonuses: Sequence[int]) -> list[Fraction]:
    """That nobody rolls higher."""
    odds = distribution(parse(dice))

    sums = dict(zip(odds, accumulate(odds.values()), strict=True))
    totals = list(sums)

    def at_most(total: int) -> Fraction:
        return sums[totals[count - 1]] if (count := bisect_right(totals, total)) else Fraction()

    def first(own: int) -> Fraction:
        chance = Fraction()
        for rolled, part in odds.items():
            for index, other in enumerate(bonuses):
                part *= 1 if index == own else at_most(rolled + bonuses[own] - other)
            chance += part
        return chance

    return [first(own) for own in range(len(bonuses))]


def initiative_plan(state: State, people: Sequence[Combatant]) -> Plan:
    if not people:
        raise Refusal(_("Nobody is here to roll."))
    people = _one_for_each_turn(state, people)
    dice, ids = house_rules(state)["initiative_dice"], [one.id for one in people]
    asks = tuple(Ask(dice, one, state.game.initiative_bonus(state, one)) for one in people)
    heroes, plot = [one for one in people if _is_told(one)], None
    if 1 < len(people) <= _MOST_PLOTTED:
        chances = tuple(map(float, _first_chances(dice, [ask.bonus for ask in asks])))
        names = tuple(one.label for one in people)
        plot = Plot(_("chance that nobody rolls higher"), 0, chances, names=names, top=max(chances))
    announced = heroes and house_rules(state)["open_combat"]
    return Plan(
        name=_("Initiative, {dice} each").format(dice=written(dice)),
        asks=asks,
        result=lambda throws: _result(people, _rolls(state, people, throws)),
        resolve=lambda draft, throws, visibility: roll_initiative(draft, ids, throws, visibility),
        visibility=default_visibility(state, heroes) if announced else "gm_only",
        allowed=allowed_visibilities(heroes) if heroes else ("gm_only",),
        headline=written(dice),
        needs=_("the highest goes first"),
        sum=" · ".join(
            f"{one.label} {signed(ask.bonus)}" for one, ask in zip(people[:_MOST_PLOTTED], asks, strict=False)
        ),
        plot=plot,
    )
