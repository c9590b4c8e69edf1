"""The self-test's scene, played in the demo."""

from collections.abc import Callable

from tableside.systems.mechwarrior.sheet import skill_points
from tableside.table.core.combatants import is_down
from tableside.table.core.timeline import HOUR, Clock
from tableside.ui.selftest.driver import Driver, expect


def play(driver: Driver, take_pictures: Callable[[], None]) -> None:
    press, enter = driver.press, driver.enter
    seen = driver.app.players.view
    driver.select("Major Strell")
    press("Z", "Return")
    expect("the players' view after an opposed check", driver.app.players.view, seen)

    driver.select("Ibarro")
    began, points = driver.state.one(Clock).seconds, skill_points(driver.who("Ibarro"))
    press("C")
    enter("Computer")
    press("Shift+P")
    enter("military")
    press("Y")
    enter("Cryptography")
    enter("6 6")
    enter("4 5")
    expect("the supported target number", driver.latest().result.rolls[-1].target, 8)
    expect("the hours that it took", driver.state.one(Clock).seconds - began, 2 * HOUR)
    expect("Ibarro's skill points", skill_points(driver.who("Ibarro")), points + 1)

    driver.select("Ketta")
    press("Shift+T")
    enter("long")
    press("Shift+H")
    enter("1")
    take_pictures()
    enter("3 4")
    expect("Ketta's shot hits", driver.latest().result.passed, True)
    driver.select("Sentry 1")
    press("D")
    enter("13")
    enter("2 4")
    expect("the sentry is unconscious", is_down(driver.state, driver.who("Sentry 1").id), True)
    shown = repr(driver.app.players.view)
    expect("secrets on the players' screen", [name for name in ("Marksman", "Strell") if name in shown], [])
