"""Random play in which public choices are shared between two campaigns, and secret ones are not.

A game joins in with tests/systems/moves/PACKAGE.py, which offers `secret_sheet(side)`, PUBLIC and SECRET.
A move is a function of one `Side`. It draws what the players may know from `side.open` and all else from
`side.private`, and takes each action through `side.public` or `side.secret`.
"""

from importlib import import_module
from random import Random

from tableside import systems
from tableside.table.combatants import Combatant, is_down
from tableside.table.roster import add_combatants
from tests.table import shared_moves


class Side:
    def __init__(self, play, seed):
        self.play, self.private, self.open = play, Random(seed), Random(0)
        self.moves = import_module(f"tests.systems.moves.{systems.package_name(play.state.game.id)}")
        self.screens = []
        self.never_seen = set()
        """Hidden combatants that the other side knows nothing of."""

    @property
    def state(self):
        return self.play.state

    def public(self, action, *args, **kwargs):
        change = self.play.do(action, *args, **kwargs)
        self.screens.append(self.play.seen)
        return change

    def secret(self, action, *args, **kwargs):
        before = self.play.seen
        change = self.play.do(action, *args, **kwargs)
        assert self.play.seen == before, f"{action.__name__} showed"
        if change and self.private.random() < 0.3:
            for step in (self.play.table.undo, self.play.table.redo):
                step()
                assert self.play.seen == before, f"{step.__name__} of {action.__name__} showed"

    def add(self, how, name, count=1, **traits):
        how(add_combatants, name, count, **traits)
        return self.state.all(Combatant)[-1]

    def in_sight(self):
        return [one for one in self.state.all(Combatant) if one.visible]

    def awake(self):
        return [one for one in self.in_sight() if not is_down(self.state, one.id)]

    def heroes(self):
        return [one for one in self.in_sight() if one.hero]

    def foes(self):
        return [one for one in self.in_sight() if not one.hero]

    def lurker(self):
        """Someone hidden, who may look like those in sight."""
        if not self.never_seen or self.private.random() < 0.15:
            name, alias = self.private.choice([("Goblin", ""), ("Spy", ""), ("Assassin", "Sailor")])
            traits = {
                "alias": alias,
                "hero": self.private.random() < 0.2,
                "sheet": self.moves.secret_sheet(self),
            }
            self.never_seen.add(self.add(self.secret, name, hidden=True, **traits).id)
        return self.play.who(self.private.choice(sorted(self.never_seen)))

    def anyone(self):
        return self.private.choice([self.lurker(), *self.in_sight()])

    def may_be_secretly_hurt(self, one):
        """The others' rolls after damage can be compared die for die."""
        return not one.hero or one.hidden or one.id == self.heroes()[0].id


def run(plays, seed, steps):
    """Asserts at every step that all of `plays` show the players the same."""
    chooser = Random(seed)
    sides = [Side(play, f"{seed} {index}") for index, play in enumerate(plays)]
    public = [*shared_moves.PUBLIC, *sides[0].moves.PUBLIC]
    secret = [*shared_moves.SECRET, *sides[0].moves.SECRET]
    for move in (shared_moves.set_up, *chooser.choices(public, k=steps)):
        shared = chooser.random()
        for side in sides:
            side.open, side.screens = Random(shared), []
            move(side)
            for hush in side.private.choices(secret, k=side.private.randrange(3)):
                hush(side)
            side.screens.append(side.play.seen)
        for side in sides[1:]:
            assert side.screens == sides[0].screens, f"the screens differ in {move.__name__}"
