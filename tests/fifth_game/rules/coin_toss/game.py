"""Coin Toss: toss a coin for each point of Pluck, and any head succeeds."""

from fractions import Fraction

from tableside.table import for_games as table
from tableside.table.for_games import Phrase, demos, fields

TOSSES = Phrase("coin.tosses", "{who} tosses")
HEADS = table.Outcome("heads", Phrase("coin.heads", "Heads")(), 1)
TAILS = table.Outcome("tails", Phrase("coin.tails", "All tails")(), -1)


def chance(coins):
    return 1 - Fraction(1, 2**coins)


class Toss(table.RollKind):
    id, title, choices = "toss", "Toss", table.Choices
    words, usual, outcomes = "toss, tosses", True, (TAILS, HEADS)

    def numbers(self, state, choices, index, one):
        return {"pluck": one.sheet["pluck"]}

    def asks(self, roll):
        return [table.Ask(table.FIRST, f"{roll.person().number('pluck')}d2kh1", roll.choices.who)]

    def judge(self, roll):
        rolled = HEADS if roll.throw().total == 2 else TAILS
        return {table.FIRST: table.Score(self.ruled(roll) or rolled)}

    def tell(self, state, roll, scores):
        row = table.row_of(roll, table.FIRST, scores[table.FIRST], roll.choices.who)
        return table.Result(title=TOSSES(who=roll.person().person), rolls=(row,))

    def forecast(self, state, roll, focus):
        coins = roll.person().number("pluck")
        return table.Forecast(
            name=f"{table.say(roll.person().person)}, {coins} coins",
            chance=chance(coins),
            plot=table.Plot("chance by coins", 1, tuple(float(chance(each)) for each in range(1, 6)), coins),
        )


class CoinToss(table.Game):
    id, title = "coin-toss", "Coin Toss"
    tracks = (table.Track("nerve", Phrase("coin.nerve", "Nerve")(), "spirit"),)
    rolls = (Toss(), table.DAMAGE, table.HEALING, table.FREE_DICE)
    spellings = {"pluck": "PLK, Mumm"}

    def round_seconds(self, state):
        return 10

    def attributes(self, state):
        return {}

    def sheet(self, state):
        coins = [fields.Number("pluck", "Pluck", low=1, high=5), fields.Number("nerve", "Nerve", low=1)]
        return [fields.Section("Coins", coins), fields.Section("Story", [table.PORTRAIT, table.NOTES])]

    def new_sheet(self, state, given):
        return {"pluck": 1, "nerve": 5} | given

    def initiative(self, state, combatant):
        typed = table.initiative_of(state, combatant.id)
        return (combatant.sheet["pluck"] if typed is None else typed,)

    def demo(self, draft):
        demos.add(draft, "Wren", {"pluck": 2}, hero=True)
        demos.add(draft, "Magpie", {})


GAME = CoinToss()
