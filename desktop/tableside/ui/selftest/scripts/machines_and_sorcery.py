"""The self-test's scene, played in the demo."""

from collections.abc import Callable

from tableside.table.core.combatants import is_down
from tableside.table.people.chains import Link
from tableside.ui.selftest.driver import Driver, expect


def play(driver: Driver, take_pictures: Callable[[], None]) -> None:
    enter, chain = driver.enter, driver.window.chain
    driver.tab("attack")
    enter("12")
    expect("Orla's attack", driver.latest().result.rolls[0].total, 26)
    driver.set("rating", "Very")
    enter("13")
    expect("the hound's resistance", driver.left("Brass hound 1"), -1)
    enter("2")
    expect("the hound is unconscious", is_down(driver.state, driver.who("Brass hound 1").id), True)

    driver.press("Space")
    seen = driver.app.players.view
    driver.press("Space")
    driver.line("attacks quill 15: Drops a counterweight")
    expect("the players' view after a hidden attack", driver.app.players.view, seen)
    driver.react("Hadrik")
    driver.type_into(driver.editor.text, "Steps in with the shield")
    driver.press("Return")
    enter("18")
    driver.click(chain.steps.reactions.rows[0].answer)
    enter("Magister")
    enter("6")
    driver.react("Quill")
    driver.type_into(driver.editor.text, "Ducks behind the great bell")
    driver.press("Return")
    take_pictures()
    enter("3")
    expect("the links that passed", [link.reacted for link in driver.state.all(Link)], [True, False, False])
    enter("3")
    expect("Hadrik's resistance, behind his armour", driver.left("Hadrik"), 23)
    expect("Quill's resistance", driver.left("Quill"), 13)
    shown = repr(driver.app.players.view)
    expect("secrets on the players' screen", [name for name in ("Lookout", "Magister") if name in shown], [])

    driver.command("dock_forecast")
    answer = driver.wait_for_forecast()
    expect("the heroes in the forecast", answer and len(answer.heroes), 4)
    driver.command("dock_forecast")
