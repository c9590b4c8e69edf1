"""The self-test's scene, played in the demo."""

from collections.abc import Callable

from tableside.systems.mechwarrior.sheet import skill_points
from tableside.table.core.combatants import is_down
from tableside.table.core.timeline import HOUR, Clock
from tableside.ui.selftest.driver import Driver, expect


def play(driver: Driver, take_pictures: Callable[[], None]) -> None:
    seen = driver.app.players.view
    driver.click_person("Major Strell")
    driver.tab("opposed")
    driver.click(driver.editor.button)
    expect("the roll that was made", driver.latest().procedure, "opposed")
    expect("the players' view after an opposed check", driver.app.players.view, seen)

    driver.click_person("Ibarro")
    began, points = driver.state.one(Clock).seconds, skill_points(driver.who("Ibarro"))
    driver.tab("check")
    driver.set("skill", "Computer")
    driver.set("situations", "Military")
    driver.set("supports", "Cryptography")
    driver.enter("6 6 4 5")
    expect("the supported target number", driver.latest().result.rolls[-1].target, 8)
    expect("the hours that it took", driver.state.one(Clock).seconds - began, 2 * HOUR)
    expect("Ibarro's skill points", skill_points(driver.who("Ibarro")), points + 1)

    driver.click_person("Ketta")
    driver.set("range", "long")
    driver.set("aim", 1)
    take_pictures()
    driver.line("3 4")
    expect("Ketta's shot", (driver.latest().result.rolls[0].target, driver.latest().result.passed), (7, True))
    driver.line("damage sentry 1 13")
    driver.enter("2 4")
    expect("the sentry is unconscious", is_down(driver.state, driver.who("Sentry 1").id), True)
    shown = repr(driver.app.players.view)
    expect("secrets on the players' screen", [name for name in ("Marksman", "Strell") if name in shown], [])
