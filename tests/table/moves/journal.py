"""Evenings, notes and the recap, for twins.py."""

from contextlib import suppress

from tableside.dice import parse, throw
from tableside.exchange.export.recap import recap_at_once
from tableside.table.core.state import Refusal
from tableside.table.core.timeline import HOUR
from tableside.table.journal import evenings, notes
from tableside.table.journal.outline import scenes_between
from tableside.table.journal.recaps import recap_handout
from tableside.table.stage import handouts, modes, scenes
from tests.table.play import roll_free_dice


def _roll(how, who, rng, visibility):
    how(roll_free_dice, who.id, parse("2d6"), "", throw(parse("2d6"), "", rng), visibility)


def _roll_in_sight(side):
    _roll(side.public, side.heroes()[0], side.open, "public")


def _stay_live(side):
    side.public(modes.set_mode, "live")
    side.steady = True
    side.public(modes.set_mode, "live")


def hours_pass_with_secret_rolls_in_them(side):
    start, hours = side.play.time, side.open.choice([2, 9, 15, 24 * 7])
    for moment in sorted(side.private.uniform(0, hours) for _ in range(side.private.randrange(5))):
        side.play.time = start + moment * HOUR
        _roll(side.secret, side.lurker(), side.private, "gm_only")
    side.play.time = start + hours * HOUR
    _roll_in_sight(side)


def the_evening_is_ended_and_told_of(side):
    _stay_live(side)
    _roll_in_sight(side)
    side.public(evenings.begin_evening)
    if side.private.random() < 0.5:
        _roll(side.secret, side.lurker(), side.private, "gm_only")
    with suppress(Refusal):
        side.public(handouts.show_handout, recap_handout(recap_at_once(side.play.table)))


def the_evening_is_split_at_a_scene(side):
    _stay_live(side)
    _roll_in_sight(side)
    side.public(scenes.start_scene, side.open.choice(["The quay", "The crypt"]))
    start = [one for one in scenes_between(side.play.table.ledger, 1, None) if one][-1].start
    _roll_in_sight(side)
    side.public(evenings.split_evening, start)
    if side.open.random() < 0.5:
        side.public(evenings.join_evening, len(evenings.evenings(side.state)))


def the_gm_writes_in_the_journal(side):
    secret = side.private.choice(["Vess is the traitor", "The key is false"])
    side.secret(notes.set_campaign_notes, secret)
    side.secret(evenings.name_evening, side.private.randint(1, len(evenings.evenings(side.state))), secret)
    side.secret(evenings.name_tonight, secret.upper(), side.play.time)
    for scene in [one for one in scenes_between(side.play.table.ledger, 1, None) if one and one.notes_in][
        -1:
    ]:
        side.secret(notes.set_earlier_notes, scene.notes_in, secret)


PUBLIC = [
    hours_pass_with_secret_rolls_in_them,
    the_evening_is_ended_and_told_of,
    the_evening_is_split_at_a_scene,
]
SECRET = [the_gm_writes_in_the_journal]
