"""Small fights to forecast."""

from tableside import systems
from tableside.forecast.forecasting import forecast
from tableside.forecast.question import about_the_table
from tableside.systems.machines_and_sorcery.stock import attack
from tableside.table.preparation.attacks import fighting_style
from tests.table.play import Play

WITHIN = 0.016
"""Three standard errors of 10,000 fights, and a little more."""


class Arena(Play):
    def __init__(self, game, ledger=None):
        super().__init__(systems.game(game) if isinstance(game, str) else game, ledger)

    def choices(self, roll, given):
        kind = self.state.game.kinds[roll]
        usual = kind.mechanic.choices.usual(kind.choices(kind=roll, sides=(kind.side(),)), ())
        return kind.mechanic.choices.given(usual, given, "")

    def armed(self, name, hero, weapon, roll="attack", **sheet):
        """Adds someone to a game from a file, with a prepared attack of these choices."""
        return self.add(
            name, hero=hero, **sheet, **fighting_style("", ("Strike", self.choices(roll, weapon)))
        )

    def brawler(self, name, hero, strength, reflexes, physical, armour=0, **how):
        """Adds someone to Machines and Sorcery, who attacks with Strength against 15."""
        scores = {"strength": strength, "dexterity": reflexes, "intuition": reflexes}
        style = fighting_style("", attack("Strike", "strength", **how))
        return self.add(name, hero=hero, attributes=scores, physical=physical, armour=armour, **style)

    @property
    def question(self):
        return about_the_table(self.state, self.table.ledger)

    def forecast(self):
        return forecast(self.question)

    def wins(self):
        """Returns the party's chance in a fight in which tactics cannot matter."""
        low, high = self.forecast().party_wins
        assert low == high
        return low
