"""The self-test's scene, played in the demo. It stands for all the games that ship as files."""

from collections.abc import Callable

from tableside.table.core.combatants import resistance
from tableside.ui.selftest.driver import Driver, expect


def play(driver: Driver, take_pictures: Callable[[], None]) -> None:
    def hit_points() -> int:
        return resistance(driver.state, driver.who("Troll"), "hp")

    driver.line("mara dex vs 15 adv 3 18")
    expect("the players get the check", len(driver.shown()), 1)
    before = hit_points()
    driver.line("mara club troll 17 4")
    expect("the troll's hit points", hit_points(), before - 4)
    driver.click_person("Mara")
    driver.tab("check")
    driver.type_into(driver.editor.text, "Leaps the stream")
    take_pictures()

    driver.command("edit_game")
    driver.click_on("Check the game")
    driver.find("The game is in order")
    driver.click_on("Done")
    driver.take_the_keyboard()
