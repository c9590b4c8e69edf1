"""Rolling initiative, in the games that do."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate

from tableside.dice import distribution, parse, written
from tableside.i18n import NC_, _
from tableside.table.core.combatants import Combatant, without_secret_conditions
from tableside.table.core.house_rules import house_rules
from tableside.table.core.log import Entry, Result, Visibility
from tableside.table.core.messages import Phrase, Text, joined, number, say, signed
from tableside.table.core.state import Draft, State
from tableside.table.core.timeline import (
    Initiative,
    Turn,
    can_act,
    foremost,
    group_of,
    in_order,
    initiative_dice,
    rolls_each_round,
)
from tableside.table.rolls.asks import Ask
from tableside.table.rolls.choosing import people_of
from tableside.table.rolls.kind import Forecast, Plot, RollKind
from tableside.table.rolls.telling import row_of
from tableside.table.rolls.values import Basis, Choices, PersonBasis, Roll, Score, Scores, Side
from tableside.table.time.initiative import initiative_of, settle_numbers, slot_in
from tableside.table.time.order import sort_order
from tableside.table.time.turns import pass_turn
from tableside.table.time.ways import awaits_initiative, lasts_one_fight, owing_initiative, with_same_number

TITLE = Phrase("initiative", "Initiative")
HEROES = Phrase("side_of_heroes", "The heroes")
FOES = Phrase("side_of_foes", "The foes")
FOR_THE_SIDE = Phrase("for_the_side", "for all the heroes")

_MOST_PLOTTED = 12


def _is_told(one: PersonBasis) -> bool:
    return one.hero and not one.hidden


def _by_sides(state: State) -> bool:
    return state.game.initiative_way == "sides"


def _name(roll: Roll[Choices], who: str) -> Text:
    """Returns the name of a roller, or of the side that they roll for."""
    one = roll.basis.of(who)
    return (HEROES if one.hero else FOES)() if roll.basis.number("sides") else one.person


def _first_chances(dice: str, bonuses: Sequence[int]) -> list[Fraction]:
    """Returns each one's chance that nobody rolls higher."""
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


class _Initiative(RollKind[Choices]):
    id, title, choices = "initiative", _("Initiative"), Choices
    words, shape, saves, gm_rolls = NC_("typed", "initiative, roll initiative"), "group", False, True

    def proposed(self, state: State, people: Sequence[str]) -> Choices:
        """Returns a roll by these people, or by everyone who can act."""
        able = [one.id for one in in_order(state) if can_act(state, one)]
        return super().proposed(state, people or able)

    def waiting(self, state: State, people: Sequence[str]) -> Choices | None:
        if rolls_each_round(state):
            return self.proposed(state, ()) if awaits_initiative(state) else None
        owing = [one.id for one in owing_initiative(state)] if initiative_dice(state) else []
        return self.proposed(state, owing) if owing else None

    def settled(self, state: State, choices: Choices) -> Choices:
        """Returns the choices with one side for all who share a turn, or for the heroes and the foes."""
        together: dict[int | str, list[Combatant]] = {}
        for one in people_of(state, choices.people):
            key = one.hero if _by_sides(state) else group_of(state, one.id) or one.id
            together.setdefault(key, []).append(one)
        return choices.but(sides=tuple(Side(who=foremost(members).id) for members in together.values()))

    def why_not(self, state: State, choices: Choices) -> str:
        if not initiative_dice(state):
            return _("Type each initiative, or name dice for it in House rules.")
        return "" if choices.sides else _("Nobody is here to roll.")

    def numbers(self, state: State, choices: Choices, index: int, one: Combatant) -> Mapping[str, int]:
        return {"bonus": 0 if _by_sides(state) else state.game.initiative_bonus(state, one)}

    def is_secret(self, state: State, choices: Choices, index: int, one: Combatant) -> bool:
        bonus = state.game.initiative_bonus
        return not _by_sides(state) and bonus(state, one) != bonus(
            without_secret_conditions(state, one.id), one
        )

    def table_basis(self, state: State, choices: Choices) -> Basis:
        numbers = {
            "open": int(house_rules(state)["open_combat"]),
            **({"sides": 1} if _by_sides(state) else {}),
        }
        return Basis(numbers=numbers, words={"dice": initiative_dice(state)})

    def asks(self, roll: Roll[Choices]) -> Sequence[Ask]:
        dice, people = roll.basis.word("dice"), enumerate(roll.choices.people)
        asks = [Ask(str(at), dice, who, roll.basis.of(who).number("bonus")) for at, who in people]
        return (
            [replace(one, label=_name(roll, one.who)) for one in asks] if roll.basis.number("sides") else asks
        )

    def judge(self, roll: Roll[Choices]) -> Scores:
        return {
            ask.key: Score(total=roll.throw(ask.key).total + ask.bonus, bonus=ask.bonus)
            for ask in self.asks(roll)
        }

    def tell(self, state: State, roll: Roll[Choices], scores: Scores) -> Result:
        """Returns the heroes' rolls. The foes' are a remark, since their names would be a list of foes."""
        rows, foes = [], []
        for key, score in scores.items():
            who = roll.choices.people[int(key)]
            if _is_told(roll.basis.of(who)):
                rows.append(row_of(roll, key, score, who))
            else:
                foes.append(joined([_name(roll, who), number(score.total or 0)], ": "))
        notes = (FOR_THE_SIDE(),) if rows and roll.basis.number("sides") else ()
        return Result(title=TITLE(), rolls=tuple(rows), notes=notes, remark=joined(foes, ", "))

    def forecast(self, state: State, roll: Roll[Choices], focus: int) -> Forecast:
        dice, asks, plot = roll.basis.word("dice"), self.asks(roll), None
        names = tuple(say(_name(roll, ask.who)) for ask in asks[:_MOST_PLOTTED])
        if 1 < len(asks) <= _MOST_PLOTTED:
            chances = tuple(map(float, _first_chances(dice, [ask.bonus for ask in asks])))
            plot = Plot(_("chance that nobody rolls higher"), 0, chances, names=names, top=max(chances))
        return Forecast(
            name=_("Initiative, {dice} each").format(dice=written(dice)),
            headline=written(dice),
            needs=_("the highest goes first"),
            sum=" · ".join(f"{name}: {signed(ask.bonus)}" for name, ask in zip(names, asks, strict=False)),
            plot=plot,
        )

    def subject(self, choices: Choices) -> str:
        return ""

    def in_company(self, roll: Roll[Choices]) -> bool:
        """Returns True, since even a lone hero's card stays public and so has to keep their secrets."""
        return True

    def most_open(self, state: State, roll: Roll[Choices]) -> Visibility:
        return (
            "public"
            if roll.basis.number("open") and any(map(_is_told, roll.basis.people.values()))
            else "gm_only"
        )

    def allowed(self, state: State, roll: Roll[Choices]) -> tuple[Visibility, ...]:
        return (
            super().allowed(state, roll) if any(map(_is_told, roll.basis.people.values())) else ("gm_only",)
        )

    def apply(self, draft: Draft, entry: Entry, roll: Roll[Choices], before: Roll[Choices] | None) -> None:
        """Sorts everyone and begins the first turn between rounds, or slots one person in during a round."""
        totals, turn = self._totals(roll), draft.one(Turn)
        if before:
            # A total that a later roll has replaced stays replaced.
            old = self._totals(before)
            totals = {
                who: total
                for who, total in totals.items()
                if who not in old or total != old[who] == initiative_of(draft, who)
            }
        people = people_of(draft, totals)
        if lasts_one_fight(draft) and not (before or rolls_each_round(draft)):
            settle_numbers(draft, {one.id: totals[one.id] for one in people})
            return
        for one in people:
            alike = [each for each in with_same_number(draft, one.id) if each.hidden or not one.hidden]
            for each in alike:
                draft.put(Initiative(id=each.id, owner=each.id, value=totals[one.id]))
            if before and not one.left:
                slot_in(draft, alike if _by_sides(draft) else [one])
        if before:
            return
        if turn.under_way and len(people) == 1:
            slot_in(draft, with_same_number(draft, people[0].id) if _by_sides(draft) else people)
        else:
            sort_order(draft)
        if turn.fight and not turn.under_way:
            pass_turn(draft)

    def _totals(self, roll: Roll[Choices]) -> dict[str, int]:
        return {roll.choices.people[int(key)]: score.total or 0 for key, score in self.judge(roll).items()}


INITIATIVE = _Initiative()
