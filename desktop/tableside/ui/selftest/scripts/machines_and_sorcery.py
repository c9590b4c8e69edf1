"""The self-test's scene, played in the demo."""

from collections.abc import Callable

from tableside.table.core.combatants import is_down
from tableside.table.people.chains import Link
from tableside.ui.selftest.driver import Driver, expect


def play(driver: Driver, take_pictures: Callable[[], None]) -> None:
    press, enter = driver.press, driver.enter
    press("T")
    enter("12")
    expect("Orla's attack", driver.latest().result.rolls[0].total, 26)
    press("Right")
    enter("4 4")
    expect("the hound's resistance", driver.left("Brass hound 1"), -1)
    enter("2")
    expect("the hound is unconscious", is_down(driver.state, driver.who("Brass hound 1").id), True)

    press("N")
    seen = driver.app.players.view
    press("N")
    enter("15")
    expect("the players' view after a hidden attack", driver.app.players.view, seen)
    press("R")
    enter("Hadrik")
    press("E")
    enter("Steps in with the shield")
    press("Shift+R")
    enter("Redirect to Hadrik")
    enter("18")
    press("R")
    enter("Magister")
    enter("6")
    press("PgUp", "R")
    enter("Quill")
    take_pictures()
    enter("3")
    expect("the links that passed", [link.reacted for link in driver.state.all(Link)], [True, False, False])
    enter("3")
    expect("Hadrik's resistance, behind his armour", driver.left("Hadrik"), 23)
    expect("Quill's resistance", driver.left("Quill"), 13)
    shown = repr(driver.app.players.view)
    expect("secrets on the players' screen", [name for name in ("Lookout", "Magister") if name in shown], [])
