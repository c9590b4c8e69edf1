"""A forecast of four against four, beside a plain loop that is written for that one fight. Seconds."""

from random import Random
from time import perf_counter

from tableside.forecast.forecasting import forecast
from tests.forecast.arena import Arena

# Whether a hero, Strength, reflexes and Physical, in the order in which they act.
BRAWLERS = [
    *((True, 9, 8, 18), (False, 8, 7, 22), (True, 7, 6, 13), (False, 9, 5, 15)),
    *((True, 8, 4, 19), (False, 9, 3, 15), (True, 10, 2, 26), (False, 9, 1, 15)),
]
# Whether a hero, the bonus to hit, the damage die and its bonus, HP and AC.
SOLDIERS = [
    *((True, 5, 8, 3, 31, 17), (True, 4, 6, 2, 24, 14), (True, 5, 10, 0, 16, 12), (True, 4, 6, 2, 23, 16)),
    *((False, 5, 12, 3, 30, 13), *[(False, 4, 6, 2, 22, 14)] * 3),
]


def _brawl(random):
    """Returns whether the party wins in Machines and Sorcery, where both sides gang up."""
    left, out, reacted = [one[3] for one in BRAWLERS], [-1] * 8, [0] * 8
    rivals = [[at for at, one in enumerate(BRAWLERS) if one[0] != hero] for hero in (False, True)]
    while True:
        for at, (hero, strength, _reflexes, _physical) in enumerate(BRAWLERS):
            reacted[at], out[at] = 0, max(out[at] - 1, -1)
            if out[at] >= 0 or int(random() * 20) + 1 + strength < 15:
                continue
            up = [each for each in rivals[hero] if out[each] < 0]
            victim = min(up, key=lambda each: left[each] + random())
            reacted[victim] += 1
            if int(random() * 20) + 1 + BRAWLERS[victim][2] < 13 + 2 * reacted[victim]:
                left[victim] -= int(random() * 4) + 3
                if (over := int(random() * 20) + 1 - left[victim]) > 0:
                    out[victim] = over
                    if len(up) == 1:
                        return hero


def _skirmish(random):
    """Returns whether the party wins in the fifth edition, where both sides gang up."""
    left, saves = [one[4] for one in SOLDIERS], [[0, 0] for _hero in range(4)]
    order = sorted(range(8), key=lambda _at: -int(random() * 20))
    while True:
        for at in order:
            hero, bonus, sides, more, _points, _armour = SOLDIERS[at]
            if hero and left[at] <= 0 and max(saves[at]) < 3:
                face = int(random() * 20) + 1
                saves[at][face >= 10] += 1 + (face == 1)
                if face == 20:
                    left[at], saves[at] = 1, [0, 0]
            if left[at] <= 0:
                continue
            up = [each for each in (range(4, 8) if hero else range(4)) if left[each] > 0]
            victim, face = min(up, key=lambda each: left[each] + random()), int(random() * 20) + 1
            if face == 20 or face + bonus >= SOLDIERS[victim][5]:
                left[victim] -= more + sum(int(random() * sides) + 1 for _die in range(1 + (face == 20)))
                if left[victim] <= 0 and len(up) == 1:
                    return hero


def _arena(game):
    arena = Arena(game)
    for at, one in enumerate(BRAWLERS if game == "machines-and-sorcery" else ()):
        arena.brawler(f"Fighter {at}", *one)
    for at, (hero, bonus, sides, more, hp, ac) in enumerate(SOLDIERS if game == "fifth-edition" else ()):
        arena.armed(f"Fighter {at}", hero, {"bonus": bonus, "damage": f"d{sides}+{more}"}, hp=hp, ac=ac)
    return arena


def both(game):
    """Returns the forecast's time and its number of fights, and the loop's for a quarter as many."""
    question, fight = _arena(game).question, _brawl if game == "machines-and-sorcery" else _skirmish
    began = perf_counter()
    answer = forecast(question)
    between, random = perf_counter(), Random(0).random
    wins = sum(fight(random) for _fight in range(answer.fights)) / answer.fights
    ended = perf_counter()
    ours = answer.tactics[0].party_wins
    assert abs(ours - wins) < 0.025, f"the two disagree: {ours} and {wins}"
    return between - began, answer.fights * len(answer.tactics), ended - between, answer.fights
