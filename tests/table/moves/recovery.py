"""Temporary points, counters that refill, rests and rolled health."""

from tableside.table.people import refills, resistances, sheets
from tableside.table.rolls.correction_form import correct
from tableside.table.rolls.harm.temporary_points import TEMPORARY, remove_temporary
from tableside.table.rolls.rolling import make_roll
from tableside.table.stage.rests import rest
from tests.table.play import harm


def give(draft, people, track, amount, secret=False):
    """Gives a fixed number of temporary points, as an action."""
    choices = TEMPORARY.proposed(draft, people)
    return make_roll(draft, choices.but(track=track, amount=str(amount), secret=secret), [])


def temporary_points_take_a_blow(side):
    """One side may have more of them in secret, which it loses again in secret."""
    if not side.state.game.tracks:
        return
    hero, track = side.heroes()[0].id, side.state.game.tracks[0].id
    side.public(give, [one.id for one in side.heroes()], track, side.open.randrange(4, 7))
    given = side.play.last.id
    side.secret(give, [hero], track, side.private.randrange(1, 20), secret=True)
    side.public(harm, [hero], track, side.open.randrange(1, 4))
    side.public(correct, given, {"amount": "8"})
    side.public(remove_temporary, [one.id for one in side.heroes()])


def someone_hidden_gets_temporary_points(side):
    if side.state.game.tracks:
        who, track = side.lurker().id, side.private.choice(side.state.game.tracks).id
        side.secret(give, [who], track, side.private.randrange(1, 9))
        side.secret(remove_temporary, [who])


def a_counter_refills(side):
    who, when = side.anyone().id, side.private.choice([*refills.WHEN, refills.NEVER])
    side.secret(refills.set_refill, [who], "Spells", when, side.private.randrange(1, 9))
    side.secret(sheets.count, who, "Spells", -1)
    side.secret(rest, [side.anyone().id], secret=True)
    side.secret(rest, [side.lurker().id])


def the_party_takes_a_rest(side):
    a_counter_refills(side)
    side.public(rest, (), side.open.choice([0, 600]))
    side.public(rest, [side.lurker().id, side.heroes()[0].id])
    if side.state.game.tracks:
        side.public(resistances.restore_party)


PUBLIC = [temporary_points_take_a_blow, the_party_takes_a_rest]
SECRET = [someone_hidden_gets_temporary_points, a_counter_refills]
