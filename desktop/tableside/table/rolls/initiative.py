"""Rolling initiative, in the games that do."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate

from tableside.dice import distribution, parse, written
from tableside.i18n import NC_, _
from tableside.table.core.combatants import Combatant, is_down, without_secret_conditions
from tableside.table.core.house_rules import house_rules
from tableside.table.core.log import Entry, Result, Visibility
from tableside.table.core.messages import Phrase, joined, number, say, signed
from tableside.table.core.state import Draft, State
from tableside.table.core.timeline import Turn, awaits_initiative, foremost, group_of, in_order, sharers
from tableside.table.rolls.asks import Ask
from tableside.table.rolls.choosing import people_of
from tableside.table.rolls.kind import Forecast, Plot, RollKind
from tableside.table.rolls.telling import row_of
from tableside.table.rolls.values import Basis, Choices, PersonBasis, Roll, Score, Scores, Side
from tableside.table.time.initiative import Initiative, initiative_of
from tableside.table.time.moving import moving
from tableside.table.time.order import place, sort_order
from tableside.table.time.turns import pass_turn

TITLE = Phrase("initiative", "Initiative")

_MOST_PLOTTED = 12


def _is_told(one: PersonBasis) -> bool:
    return one.hero and not one.hidden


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
        able = [one.id for one in in_order(state) if not one.away and not is_down(state, one.id)]
        return super().proposed(state, people or able)

    def waiting(self, state: State, people: Sequence[str]) -> Choices | None:
        return self.proposed(state, ()) if awaits_initiative(state) else None

    def settled(self, state: State, choices: Choices) -> Choices:
        """Returns the choices with one side for all who share a turn."""
        together: dict[int | str, list[Combatant]] = {}
        for one in people_of(state, choices.people):
            together.setdefault(group_of(state, one.id) or one.id, []).append(one)
        return choices.but(sides=tuple(Side(who=foremost(members).id) for members in together.values()))

    def why_not(self, state: State, choices: Choices) -> str:
        return "" if choices.sides else _("Nobody is here to roll.")

    def numbers(self, state: State, choices: Choices, index: int, one: Combatant) -> Mapping[str, int]:
        return {"bonus": state.game.initiative_bonus(state, one)}

    def is_secret(self, state: State, choices: Choices, index: int, one: Combatant) -> bool:
        bonus = state.game.initiative_bonus
        return bonus(state, one) != bonus(without_secret_conditions(state, one.id), one)

    def table_basis(self, state: State, choices: Choices) -> Basis:
        house = house_rules(state)
        return Basis(numbers={"open": int(house["open_combat"])}, words={"dice": house["initiative_dice"]})

    def asks(self, roll: Roll[Choices]) -> Sequence[Ask]:
        dice, people = roll.basis.word("dice"), enumerate(roll.choices.people)
        return [Ask(str(at), dice, who, roll.basis.of(who).number("bonus")) for at, who in people]

    def judge(self, roll: Roll[Choices]) -> Scores:
        return {
            ask.key: Score(total=roll.throw(ask.key).total + ask.bonus, bonus=ask.bonus)
            for ask in self.asks(roll)
        }

    def tell(self, state: State, roll: Roll[Choices], scores: Scores) -> Result:
        """Returns the heroes' rolls. The foes' are a remark, since their names would be a list of foes."""
        rows = [
            (row_of(roll, key, score, roll.choices.people[int(key)]), _is_told(roll.person(int(key))))
            for key, score in scores.items()
        ]
        foes = (joined([row.who or "", number(row.total or 0)], ": ") for row, told in rows if not told)
        return Result(
            title=TITLE(), rolls=tuple(row for row, told in rows if told), remark=joined(foes, ", ")
        )

    def forecast(self, state: State, roll: Roll[Choices], focus: int) -> Forecast:
        dice, asks, plot = roll.basis.word("dice"), self.asks(roll), None
        names = tuple(say(roll.basis.of(ask.who).person) for ask in asks[:_MOST_PLOTTED])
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
        for one in people:
            for each in sharers(draft, one.id):
                if each.hidden or not one.hidden:
                    draft.put(Initiative(id=each.id, owner=each.id, value=totals[one.id]))
            if before and not one.left:
                with moving(draft, one.id):
                    place(draft, one)
        if before:
            return
        if turn.under_way and len(people) == 1:
            with moving(draft, people[0].id):
                place(draft, people[0])
        else:
            sort_order(draft)
        if turn.fight and not turn.under_way:
            pass_turn(draft)

    def _totals(self, roll: Roll[Choices]) -> dict[str, int]:
        return {roll.choices.people[int(key)]: score.total or 0 for key, score in self.judge(roll).items()}


INITIATIVE = _Initiative()
