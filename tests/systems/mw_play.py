"""MechWarrior's rolls, planned as the panels plan them."""

from tableside.systems.mechwarrior.monitor import DUE
from tableside.systems.mechwarrior.records import Check, Effort, Opposed, Search


def _plan(play, shape, choices):
    side = Effort(**{key: choices.pop(key) for key in Effort.__struct_fields__ if key in choices})
    return play.plan(shape(sides=(side,), **choices))


def check_plan(play, who, skill="Computer", supports=(), **choices):
    """Plans a check. It takes the fields of the roll and of its side."""
    return _plan(play, Check, {"who": who, "skill": skill, "supports": tuple(supports), **choices})


def search_plan(play, who, thorough=False, **choices):
    return _plan(play, Search, {"who": who, "thorough": thorough, **choices})


def opposed_plan(play, sides, focus=0):
    return play.plan(Opposed(sides=tuple(sides)), focus)


def due_plan(play, who):
    return play.plan(DUE.proposed(play.state, [who]))
