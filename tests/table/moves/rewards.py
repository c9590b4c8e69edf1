"""Rewards, belongings and progress clocks, for twins.py."""

from tableside.table.core.player_view import MOST_DIALS
from tableside.table.core.progress_clocks import ProgressClock, public_clocks
from tableside.table.core.state import Serial
from tableside.table.stage import progress, rewards


def _disguised(side):
    return next((one.name for one in side.foes() if one.alias == "Old man"), "Old man")


def heroes_are_rewarded(side):
    heroes = side.heroes()
    people = [one.id for one in side.open.sample(heroes, side.open.randint(1, len(heroes)))]
    item = side.open.choice(["", "a brass key", f"the ring of {_disguised(side)}"])
    amount = side.open.choice([25, 0 if item else 3])
    unseen = [side.lurker().id] * side.private.randrange(2)
    side.public(rewards.give, [*people, *unseen], amount, side.open.choice(["coins", "xp"]), item)


def things_change_hands_unseen(side):
    one, other, item = side.anyone(), side.anyone(), side.private.choice(["a cursed coin", "a brass key"])
    side.secret(rewards.give, [one.id], side.private.randint(2, 99), "coins", item, secret=True)
    side.secret(rewards.take_amount, [one.id], 1, "coins")
    if one.id != other.id:
        side.secret(rewards.hand_over, one.id, item, other.id)
    side.secret(rewards.take_item, other.id, item)


def a_clock_runs_in_the_open(side):
    if len(public_clocks(side.state)) == MOST_DIALS:
        side.public(progress.remove_clock, public_clocks(side.state)[0].id)
    segments, name = side.open.randint(2, 5), f"{_disguised(side)} flees {side.open.getrandbits(40)}"
    side.secret(progress.add_clock, f"Plot {side.state.one(Serial).last}", segments, secret=True)
    id = side.state.all(ProgressClock)[-1].id
    # Its past differs, and ends the same.
    for by in [1, -1] * side.private.randrange(2) + [1]:
        side.secret(progress.tick_clock, id, by)
    side.secret(progress.rename_clock, id, name)
    side.public(progress.set_clock_secret, id, False)
    side.public(progress.tick_clock, id, side.open.choice([-1, 1, 12]))
    if side.open.random() < 0.4:
        side.public(progress.set_clock_secret, id, True)
        side.secret(progress.remove_clock, id)


def a_clock_runs_unseen(side):
    side.secret(progress.add_clock, f"Doom {side.state.one(Serial).last}", side.private.randint(2, 12), True)
    side.secret(progress.tick_clock, id := side.state.all(ProgressClock)[-1].id, side.private.randint(1, 12))
    if side.private.random() < 0.5 or side.state.count(ProgressClock) > 15:
        side.secret(progress.remove_clock, id)


PUBLIC = [heroes_are_rewarded, a_clock_runs_in_the_open]
SECRET = [things_change_hands_unseen, a_clock_runs_unseen]
