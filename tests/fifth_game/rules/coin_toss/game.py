"""Coin Toss: toss a coin for each point of Pluck, and any head succeeds."""

from fractions import Fraction

from tableside.table.core.fields import Number, Section
from tableside.table.core.game import Game, Track
from tableside.table.core.log import Result
from tableside.table.core.messages import Phrase, say
from tableside.table.core.story_fields import NOTES, PORTRAIT
from tableside.table.people.lineup import add_combatants
from tableside.table.rolls.damage import DAMAGE, HEALING
from tableside.table.rolls.free_dice import FREE_DICE
from tableside.table.rolls.kind import Ask, Forecast, Plot, RollKind
from tableside.table.rolls.telling import row_of
from tableside.table.rolls.values import FIRST, Choices, Outcome, Score

TOSSES = Phrase("coin.tosses", "{who} tosses")
HEADS = Outcome("heads", Phrase("coin.heads", "Heads")(), 1)
TAILS = Outcome("tails", Phrase("coin.tails", "All tails")(), -1)


def chance(coins):
    return 1 - Fraction(1, 2**coins)


class Toss(RollKind):
    id, title, choices = "toss", "Toss", Choices
    words, usual, outcomes = "toss, tosses", True, (TAILS, HEADS)

    def numbers(self, state, choices, index, one):
        return {"pluck": one.sheet["pluck"]}

    def asks(self, roll):
        return [Ask(FIRST, f"{roll.person().number('pluck')}d2kh1", roll.choices.who)]

    def judge(self, roll):
        rolled = HEADS if roll.throw().total == 2 else TAILS
        return {FIRST: Score(self.ruled(roll) or rolled)}

    def tell(self, state, roll, scores):
        row = row_of(roll, FIRST, scores[FIRST], roll.choices.who)
        return Result(title=TOSSES(who=roll.person().person), rolls=(row,))

    def forecast(self, state, roll, focus):
        coins = roll.person().number("pluck")
        return Forecast(
            name=f"{say(roll.person().person)}, {coins} coins",
            chance=chance(coins),
            plot=Plot("chance by coins", 1, tuple(float(chance(each)) for each in range(1, 6)), coins),
        )


class CoinToss(Game):
    id, title = "coin-toss", "Coin Toss"
    tracks = (Track("nerve", Phrase("coin.nerve", "Nerve")(), "spirit"),)
    rolls = (Toss(), DAMAGE, HEALING, FREE_DICE)
    spellings = {"pluck": "PLK, Mumm"}

    def round_seconds(self, state):
        return 10

    def attributes(self, state):
        return {}

    def sheet(self, state):
        coins = [Number("pluck", "Pluck", low=1, high=5), Number("nerve", "Nerve", low=1)]
        return [Section("Coins", coins), Section("Story", [PORTRAIT, NOTES])]

    def new_sheet(self, state, given):
        return {"pluck": 1, "nerve": 5} | given

    def initiative(self, state, combatant):
        return (combatant.sheet["pluck"],)

    def demo(self, draft):
        add_combatants(draft, "Wren", hero=True, sheet={"pluck": 2})
        add_combatants(draft, "Magpie")


GAME = CoinToss()
