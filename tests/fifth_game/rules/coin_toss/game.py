"""Coin Toss: toss a coin for each point of Pluck, and any head succeeds."""

from fractions import Fraction

from tableside.table.core.fields import Number, Section
from tableside.table.core.game import Game, Track
from tableside.table.core.log import Result, ResultRow
from tableside.table.core.messages import Phrase
from tableside.table.core.plans import Ask, Plan, Plot, shown_dice
from tableside.table.core.story_fields import NOTES, PORTRAIT
from tableside.table.people.lineup import add_combatants
from tableside.table.secrecy.disclosure import allowed_visibilities, default_visibility
from tableside.table.secrecy.publishing import log

TOSSES = Phrase("coin.tosses", "{who} tosses")
HEADS, TAILS = Phrase("coin.heads", "Heads"), Phrase("coin.tails", "All tails")


def chance(coins):
    return 1 - Fraction(1, 2**coins)


def toss_plan(state, who, description):
    coins = who.sheet["pluck"]

    def result(throws):
        heads = throws[0].total == 2
        verdict, tone = (HEADS(), "good") if heads else (TAILS(), "bad")
        roll = ResultRow(who=who.person, dice=shown_dice(throws[0]), verdict=verdict, tone=tone)
        return Result(title=TOSSES(who=who.person), description=description, rolls=(roll,))

    def resolve(draft, throws, visibility):
        return log(draft, "roll", result(throws), visibility, subject=who.id).result.title

    return Plan(
        name=f"{who.label}, {coins} coins",
        asks=(Ask(f"{coins}d2kh1", who),),
        result=result,
        resolve=resolve,
        visibility=default_visibility(state, [who]),
        allowed=allowed_visibilities([who]),
        chance=chance(coins),
        plot=Plot("chance by coins", 1, tuple(float(chance(each)) for each in range(1, 6)), coins),
    )


class CoinToss(Game):
    id, title = "coin-toss", "Coin Toss"
    tracks = (Track("nerve", Phrase("coin.nerve", "Nerve")(), "spirit"),)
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
