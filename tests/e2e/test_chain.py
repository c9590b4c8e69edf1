"""An attack from the first reaction to the last roll, by form and line together, and scenarios 61 and 63."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from tableside.table.core.messages import say
from tableside.table.people.chains import Chain, Link


def amber(gm):
    buttons = gm.window.findChildren(QPushButton)
    return [one.text() for one in buttons if one.property("kind") == "primary" and one.visibleRegion()]


@pytest.fixture
def told(demo):
    heard = []
    demo.window.desk.told.connect(lambda words, refusal: heard.append(words))
    return heard


def test_one_amber_button_is_in_sight_at_every_step_of_an_attack_and_of_its_undoing(demo):
    chain = demo.window.chain
    for step, button in (
        (lambda: demo.select("Brass hound 1"), "Roll"),
        (lambda: demo.tab("attack"), "Roll attack"),
        (lambda: demo.enter("15"), "Apply hit"),
        (lambda: demo.react("Quill"), "Roll reaction"),
        (lambda: demo.enter("20"), "Done"),
        (lambda: demo.click_on("React to it"), "Done"),
        (lambda: demo.press("Return"), "Roll reaction"),
        (lambda: demo.type("fenn per"), "Roll"),
        (lambda: demo.press("Escape"), "Roll reaction"),
        (lambda: demo.enter("20"), "Apply hit"),
        (lambda: demo.click_on("Apply hit"), "Roll"),
        (lambda: demo.click_on("Roll", chain), "Roll"),
    ):
        step()
        assert amber(demo) == [button]
    assert not chain.is_open
    for key, buttons in (
        ("Ctrl+Z", ("Roll", "Apply hit", "Roll reaction", "Roll reaction", "Roll attack")),
        ("Ctrl+Y", ("Apply hit", "Done", "Apply hit", "Roll", "Roll")),
    ):
        for button in buttons:
            demo.press(key)
            assert amber(demo) == [button]


def test_a_long_chain_scrolls_to_its_amber_button(demo):
    demo.line("hound 1 attacks quill 15")
    for name in ("quill", "orla", "fenn", "hadrik", "magister"):
        demo.line(f"{name} reacts 1")
    demo.react("Lookout")
    demo.set("rating", "Very", demo.window.chain.steps.hit.editor)
    assert amber(demo) == ["Apply hit"]


@pytest.mark.parametrize("folded", [False, True])
def test_61_a_hit_that_is_left_behind_is_told_of_and_never_applied_by_surprise(demo, told, folded):
    demo.line("orla attacks hound 1 15")
    if folded:
        demo.tab("check")
    demo.press("Space", "Space", "Return")
    assert told.count("The hit on Brass hound 1 has not been applied. It waits in Reaction chain.") == 1
    assert (say(demo.latest().result.title), demo.left("Brass hound 1")) == ("Lookout: Dexterity", 12)
    demo.click_on("Apply the hit on Brass hound 1…")
    demo.enter("4")
    assert demo.left("Brass hound 1") == 8


def test_a_new_scene_leaves_a_hit_behind_and_undo_goes_back_to_it(demo):
    demo.line("orla attacks hound 1 15")
    demo.line("scene: The market")
    assert amber(demo) == ["Roll"]
    demo.press("Ctrl+Z")
    assert amber(demo) == ["Apply hit"]


@pytest.mark.parametrize("typed", ["in the field", "4", "hit 4"])
def test_63_typing_4_deals_4(demo, typed):
    demo.line("orla attacks hound 1 15")
    assert demo.named == "Brass hound 1, damage, 1d4+2"
    if typed == "in the field":
        demo.click(demo.editor.dice.fields[0])
    demo.enter(typed.replace("in the field", "4"))
    assert demo.left("Brass hound 1") == 8
    assert (
        demo.window.chain.steps.hit.made.text()
        == "Brass hound 1 takes 4 · normally effective · Physical 8 / 12"
    )


def test_a_line_is_finished_in_the_form_at_every_step(demo):
    demo.type("hound 1 attacks quill dex: Leaps")
    demo.set("step", "Very easy")
    assert demo.window.line.text == ""
    demo.enter("15")
    result = demo.latest().result
    assert (say(result.title), result.description, result.rolls[0].target) == (
        "Brass hound 1 attacks Quill",
        "Leaps",
        10,
    )
    demo.press("Escape")
    demo.type("hadrik reacts 15")
    demo.set("skills", "Shield")
    demo.click_on("Roll reaction")
    assert demo.latest().result.rolls[0].total == 22
    demo.press("Escape")
    demo.type("hit part arm lost")
    demo.set("rating", "Very")
    demo.click_on("Apply hit")
    assert 20 <= demo.left("Hadrik") <= 23
    assert {"part": "arm", "state": "lost"} in demo.who("Hadrik").sheet["parts"]


def test_a_form_is_finished_in_the_line_at_every_step(demo):
    demo.select("Brass hound 1")
    demo.tab("attack")
    demo.click_person("Fenn")
    demo.enter("very easy 15")
    result = demo.latest().result
    assert (say(result.title), result.rolls[0].target) == ("Brass hound 1 attacks Fenn", 10)
    demo.react("Hadrik")
    demo.enter("shield 15")
    assert demo.latest().result.rolls[0].total == 22
    demo.set("rating", "Very")
    demo.enter("mental 9")
    assert (demo.left("Hadrik", 1), demo.latest().result.overridden) == (5, False)


def test_each_victim_keeps_the_rating_given_and_a_restart_goes_on_with_the_next(demo):
    demo.line("hound 1 attacks orla quill fenn 15")
    hits = demo.window.chain.steps.hit.choice.chips
    demo.pick(hits, "Quill")
    demo.set("rating", "Very")
    demo.pick(hits, "Fenn")
    assert demo.named == "Fenn, damage, 1d4+2"
    demo.enter("barely 2")
    demo.line("orla reacts 20")
    assert (demo.left("Fenn"), demo.named) == (17, "Quill, damage, 2d4+5")
    demo.press("Ctrl+Z", "Escape")
    demo.restart()
    assert (amber(demo), demo.named) == (["Apply hit"], "Orla, damage, 1d4+2")


def test_of_two_chains_the_form_and_the_line_mean_the_one_on_show(demo):
    demo.line("hound 1 attacks quill 15")
    demo.line("hound 2 attacks quill 15")
    demo.set("rating", "Very")
    first, second = demo.state.all(Chain)
    demo.pick(demo.window.chain.chains, "Brass hound 1")
    assert demo.named == "Quill, damage, 1d4+2"
    demo.line("fenn reacts 1")
    demo.line("hit barely 2")
    assert [link.owner for link in demo.state.all(Link)] == [first.id]
    assert [bool(chain.settled) for chain in demo.state.all(Chain)] == [True, False]
    demo.press("Return")
    demo.click_on("Apply the hit on Quill…")
    assert (demo.window.chain.chain().id, demo.named) == (second.id, "Quill, damage, 2d4+5")


def test_a_reaction_s_text_goes_to_another_reactor_with_its_secrecy_and_is_not_dropped_unsaid(demo, told):
    demo.line("hound 1 attacks quill 15")
    demo.react("Lookout")
    demo.type_into(demo.editor.text, "Cuts the rope")
    demo.react("Fenn")
    assert (demo.editor.text.text(), demo.editor.seen.select.value) == ("Cuts the rope", "gm_only")
    demo.line("orla reacts 1")
    assert "The reaction “Cuts the rope” was not rolled." in told
    assert amber(demo) == ["Apply hit"]


def test_a_reactor_who_leaves_takes_their_reaction_along_and_the_blow_goes_back(demo):
    demo.line("hound 1 attacks quill 15")
    demo.line("hadrik reacts 20")
    demo.react("Fenn")
    demo.line("remove fenn")
    assert (amber(demo), demo.named) == (["Apply hit"], "Hadrik, damage, 1d3")
    demo.line("remove hadrik")
    assert (amber(demo), demo.named) == (["Apply hit"], "Quill, damage, 1d4+2")
    assert demo.window.chain.steps.reactions.rows[0].who.text() == "Hadrik"


def test_a_hit_that_ends_with_its_scene_is_told_of(demo):
    demo.line("orla attacks hound 1 dex 19")
    demo.line("scene: The market")
    assert "ended with its scene" in demo.window.status.message.text()


def test_roll_stays_in_one_place_and_a_double_tap_rolls_once(demo):
    button, places = demo.editor.button, set()
    for step in (
        lambda: demo.click(button),
        lambda: demo.set("step", "Hard"),
        lambda: demo.line("party per"),
    ):
        places.add(button.mapTo(demo.window, button.rect().bottomRight()).toTuple())
        step()
    assert len(places) == 1
    before = demo.latest()
    QTest.mouseDClick(
        demo.window.windowHandle(), Qt.LeftButton, pos=button.mapTo(demo.window, button.rect().center())
    )
    assert demo.window.desk.table.ledger.entries(None, 2)[1] == before
