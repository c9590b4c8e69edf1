"""The self-test's scene, played in the demo."""

from collections.abc import Callable

from tableside.systems.mechwarrior.sheet import skill_points
from tableside.table.core.combatants import is_down
from tableside.table.core.timeline import HOUR, Clock
from tableside.ui.selftest.driver import Pilot, expect


def play(pilot: Pilot, take_pictures: Callable[[], None]) -> None:
    press, enter = pilot.press, pilot.enter
    seen = pilot.app.players.view
    pilot.select("Major Strell")
    press("Z", "Return")
    expect("the players' view after an opposed check", pilot.app.players.view, seen)

    pilot.select("Ibarro")
    began, points = pilot.state.one(Clock).seconds, skill_points(pilot.who("Ibarro"))
    press("C")
    enter("Computer")
    press("Shift+P")
    enter("military")
    press("Y")
    enter("Cryptography")
    enter("6 6")
    enter("4 5")
    expect("the supported target number", pilot.latest().result.rolls[-1].target, 8)
    expect("the hours that it took", pilot.state.one(Clock).seconds - began, 2 * HOUR)
    expect("Ibarro's skill points", skill_points(pilot.who("Ibarro")), points + 1)

    pilot.select("Ketta")
    press("Shift+T")
    enter("long")
    press("Shift+H")
    enter("1")
    take_pictures()
    enter("3 4")
    expect("Ketta's shot hits", pilot.latest().result.passed, True)
    pilot.select("Sentry 1")
    press("D")
    enter("13")
    enter("2 4")
    expect("the sentry is unconscious", is_down(pilot.state, pilot.who("Sentry 1").id), True)
    shown = repr(pilot.app.players.view)
    expect("secrets on the players' screen", [name for name in ("Marksman", "Strell") if name in shown], [])
