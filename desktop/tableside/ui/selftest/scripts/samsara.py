"""The self-test's scene, played in the demo."""

from collections.abc import Callable

from tableside.systems.samsara.contest import actors
from tableside.systems.samsara.records import Contest
from tableside.ui.selftest.driver import Driver, expect


def play(driver: Driver, take_pictures: Callable[[], None]) -> None:
    enter = driver.enter

    def checks() -> list[int]:
        return [actors.checks_of(driver.state, driver.who(name).id).held for name in ("Ilka", "Reeve Oskarn")]

    enter("9")
    expect("the checks after a full success", checks(), [0, 2])
    enter("12")
    enter("1")
    expect("the checks after Ilka's failure", checks(), [3, 2])
    driver.click_on("Shed 2 instead")
    expect("the checks after the duel's option", checks(), [1, 0])
    enter("1")
    driver.set("effect", 3)
    driver.line("10")
    expect("the checks after Effect 3", checks(), [1, 8])
    take_pictures()
    for face in ("1", "12", "1"):
        enter(face)
    driver.click(driver.editor.button)
    expect("the contests that still run", list(driver.state.all(Contest)), [])
    severe = actors.severe_of(driver.state, driver.who("Reeve Oskarn").id).spheres
    expect("the reeve's severe checks", severe, ("physical",) * 5)
    shown = repr(driver.app.players.view)
    expect("secrets on the players' screen", [name for name in ("Oskarn", "stalker") if name in shown], [])
