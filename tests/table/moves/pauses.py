"""What the GM does, and takes back, while the screen is not live, as moves of twins.py."""

from tableside.table.core.combatants import Condition, DueRoll
from tableside.table.people import lineup, resistances
from tableside.table.secrecy.publishing import queue
from tableside.table.stage import modes, waiting
from tableside.table.time import conditions
from tests.table.play import harm


def _someone_comes_and_hides(side):
    one = side.add(side.secret, side.private.choice(["Stalker", "Ghoul"]), hero=side.private.random() < 0.5)
    if side.state.game.tracks:
        side.secret(harm, [one.id], side.state.game.tracks[0].id, 1)
    side.secret(lineup.set_hidden, [one.id], True)


def _a_curse_comes_and_goes(side):
    who = side.private.choice(side.in_sight()).id
    side.secret(conditions.add_condition, [who], side.private.choice(["jinxed", "marked"]))
    side.secret(conditions.end_condition, side.state.of(Condition, who)[-1].id)


def _damage_is_withheld(side):
    hero = side.heroes()[0].id
    if side.state.game.tracks:
        side.secret(harm, [hero], side.state.game.tracks[0].id, 1)
        id = side.play.last.id
        for due in side.state.of(DueRoll, hero):
            if due.cause == id:
                side.secret(resistances.spare, due.id)
        return id
    return None


def much_happens_behind_a_pause(side):
    """The sides differ in all that is taken back or withheld. Afterwards, history is walked through."""
    side.steady = True
    side.public(modes.set_mode, "live")
    mark = side.mark()
    side.public(modes.set_mode, side.open.choice(["frozen", "curtain"]))
    things = [_someone_comes_and_hides, _a_curse_comes_and_goes, _damage_is_withheld]
    withheld = [thing(side) for thing in side.private.sample(things, side.private.randrange(4))]
    if side.state.game.tracks:
        hero, track = side.heroes()[0].id, side.state.game.tracks[0].id
        side.public(harm, [hero], track, side.open.randint(0, 2), heals=True)
        if side.open.random() < 0.5:
            side.public(waiting.release, [queue(side.state)[-1].id])
    side.secret(waiting.withhold, [id for id in withheld if id])
    side.public(modes.set_mode, "live")
    side.walk_history(mark)


PUBLIC = [much_happens_behind_a_pause]
SECRET = []
