"""Asking for rolls and reactions, clearing the screen, and backdrops, as moves of twins.py."""

from tableside.table.core.player_view import BACKDROPS
from tableside.table.core.state import Refusal
from tableside.table.rolls.controls import Number, secret_modifier
from tableside.table.rolls.kind import kind_of
from tableside.table.stage import questions, scenes


def _plain_roll(side):
    """Returns a roll that is the same on both sides, with its kind."""
    kind = kind_of(side.state, side.open.choice(side.moves.PLAIN_ROLLS))
    ids = [one.id for one in side.heroes()][: 1 if kind.shape == "one" else 2]
    choices = kind.proposed(side.state, ids)
    return kind, choices.but(sides=tuple(side.plain_side(kind, who) for who in ids))


def _ask(side, choices):
    try:
        questions.question_for(side.state, choices)
    except Refusal:
        # Were it refused on one side alone, the screens would differ.
        return
    side.public(questions.ask_for_roll, choices)


def _with(choices, key, value):
    """Sets a choice of the whole roll, or else of its first side."""
    if hasattr(choices, key):
        return choices.but(**{key: value})
    return choices.with_side(0, choices.sides[0].but(**{key: value}))


def _takes(control, what):
    return getattr(control, "takes", "") == what


def _controls(side, kind, choices):
    first = [side.play.who(choices.who)]
    return (*kind.controls(side.state, choices), *kind.side_controls(side.state, choices, first))


def a_roll_is_asked_for(side):
    _ask(side, _plain_roll(side)[1].but(visibility=side.open.choice(["public", "verdict_only"])))


def a_roll_with_a_secret_target_is_asked_for(side):
    kind, choices = _plain_roll(side)
    control = next((one for one in _controls(side, kind, choices) if _takes(one, "target")), None)
    if control:
        target = side.private.randint(4, 11)
        choices = _with(choices, control.key, target if isinstance(control, Number) else str(target))
    if kind.shape == "rivals":
        # The rival is a bare obstacle where a game has those.
        choices = choices.with_side(1, kind.side(who="" if control else side.lurker().id))
    for seen in ("target_hidden", "public"):
        _ask(side, choices.but(hidden=control is not None, visibility=seen))


def a_roll_with_a_secret_modifier_is_asked_for(side):
    """Even if the GM is going to show all of its result."""
    kind, choices = _plain_roll(side)
    controls = _controls(side, kind, choices)
    modifier = next((one for one in controls if _takes(one, "modifier")), None)
    eye = next((one for one in controls if one.label == secret_modifier().label), None)
    if modifier and eye:
        choices = _with(_with(choices, modifier.key, side.private.randint(1, 4)), eye.key, True)
        for seen in ("verdict_only", "public"):
            _ask(side, choices.but(visibility=seen))


def reactions_are_asked_for(side):
    side.public(questions.ask_for_reactions)


def the_screen_is_cleared(side):
    side.public(questions.clear_screen, side.open.random() < 0.5)


def the_backdrop_changes(side):
    side.public(scenes.set_scene_picture, side.open.choice(["", "map", *BACKDROPS]))


PUBLIC = [
    a_roll_is_asked_for,
    a_roll_with_a_secret_target_is_asked_for,
    a_roll_with_a_secret_modifier_is_asked_for,
    reactions_are_asked_for,
    the_screen_is_cleared,
    the_backdrop_changes,
]
SECRET = []
