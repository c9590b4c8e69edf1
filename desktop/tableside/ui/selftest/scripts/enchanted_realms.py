"""The self-test's scene, played in the demo."""

from collections.abc import Callable

from tableside.systems.enchanted_realms.records import Task, Tie
from tableside.table.core.messages import say
from tableside.ui.selftest.driver import Driver, expect


def play(driver: Driver, take_pictures: Callable[[], None]) -> None:
    driver.set("kept", "Vault door")
    driver.type_into(driver.editor.text, "Picks the lock")
    driver.line("4 9")
    expect("the time for two points short", say(driver.latest().result.remark), "takes 48 s")
    expect("what the players get of it", driver.shown(), [])
    driver.click_on("Show the task", driver.window.check)
    expect("the task, once it is shown", driver.shown(), ["Sedge sets to work: Picks the lock"])

    driver.tab("save")
    driver.pick(driver.editor.who.together, "The whole party")
    driver.set("preset", "Tremor")
    driver.pick(driver.editor.seen.select, "Everything")
    driver.enter("15 11 2 8")
    conditions = [say(figure.conditions) for figure in driver.app.players.view.party]
    expect("the tremor", conditions, ["Picks the lock", "cannot move", "prone, slow to rise", "prone"])
    take_pictures()

    driver.tab("competition")
    driver.click_person("Warden Crake")
    driver.enter("8 5")
    expect("the sides that tied", len(driver.state.one(Tie).sides), 2)
    driver.click_on("Wait it out")
    driver.click_on("Wait anyway")
    driver.click_on("Announce the end")
    expect("the tasks left", driver.state.all(Task), ())
    expect("the announcement", driver.shown()[0], "Sedge is done: Picks the lock")
