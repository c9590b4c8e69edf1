"""What the forms of Machines and Sorcery tell a newcomer, and scenarios 64 and 65."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from tableside.table.core.messages import say
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label


def labels(widget):
    return {label.text() for label in widget.findChildren(Label) if label.isVisible()}


def in_sight(chips):
    return [chip.text for chip in chips.chips if chips.button(chip.id)]


def test_the_rows_are_named_in_words(demo):
    assert labels(demo.window.check) >= {"Attribute", "Skills", "Modifier", "Difficulty", "Target"}
    demo.tab("compete")
    assert "Who" in labels(demo.window.check)


def test_no_skill_lowers_the_target(demo):
    demo.set("no_skill")
    assert demo.target == 18


def test_the_party_s_roll_leaves_out_whoever_is_away(demo):
    demo.command("away")
    demo.tab("party")
    assert demo.named == "The party, a d20 each"
    assert [name.text() for name in demo.editor.dice.names] == ["Quill", "Fenn", "Hadrik"]


def test_a_hidden_foe_is_not_the_first_victim_offered(gm):
    gm.add_foes("Lurker", hidden=True)
    gm.add_foes("Thug")
    gm.add_hero("Ann")
    gm.tab("attack")
    assert in_sight(gm.editor.rows.view("victims").chips)[0] == "Thug"
    assert gm.editor.choices.victims == ()


def test_many_victims_are_all_in_sight(gm):
    gm.add_foes("Dock thug", count=4)
    gm.add_hero("Ann")
    gm.tab("attack")
    for number in range(1, 5):
        if number > 1:
            gm.set("victims", "+ Another")
        gm.set("victims", f"Dock thug {number}")
    chips = gm.editor.rows.view("victims").chips
    assert [chips.button(chip.id).text() for chip in chips.chips if chip.on] == [
        f"✓ Dock thug {number}" for number in range(1, 5)
    ]


def test_a_hit_can_be_made_mental_without_changing_the_next_attack(demo):
    demo.line("orla attacks hound 1 12")
    demo.set("track", "Mental")
    demo.enter("3")
    assert (demo.left("Brass hound 1"), demo.named) == (12, "Brass hound 1, mental resistance, d20")
    demo.tab("attack")
    assert not demo.editor.choices.mental


def test_the_hit_s_ratings_all_fit_with_a_body_part(demo):
    demo.line("orla attacks hound 1 12")
    demo.set("rating", "Very")
    demo.set("part", "left arm")
    demo.set("part_state", "is disabled")
    ratings = demo.editor.rows.view("rating").chips
    assert in_sight(ratings) == ["Not at all", "Barely", "Normally", "Very effective"]
    assert demo.editor.dice.fields[0].placeholderText() == "7–13"


def test_undo_names_a_narration_without_its_colon(demo):
    demo.command("narrate")
    demo.enter("the lamp breaks")
    assert say(demo.window.desk.table.ledger.undo_name()) == "Orla, you tell it"


def test_the_first_encounter_is_one_click_away(gm):
    gm.press("F4")
    page = gm.form.window().page
    gm.click(page.empty.findChildren(Button)[0])
    assert page.chosen


def test_64_an_ally_on_guard_takes_the_blow(demo):
    demo.select("Hadrik")
    demo.click_on("On guard", demo.window.resistances)
    demo.line("hound 1 attacks quill 15")
    demo.react("Hadrik")
    assert (demo.window.chain.steps.reactions.effect.text(), demo.target) == ("Takes the blow", 10)
    demo.enter("7")
    demo.enter("3")
    assert (demo.left("Hadrik"), demo.left("Quill")) == (23, 13)


def test_64_whoever_starts_a_compete_check_is_first_and_each_die_keeps_its_name(demo):
    demo.select("Hadrik")
    demo.tab("compete")
    demo.click_person("Magister Oun")
    dice = demo.editor.dice
    assert [ask.who for ask in demo.editor.plan.asks] == [
        demo.who(one).id for one in ("Hadrik", "Magister Oun")
    ]
    demo.click(dice.fields[0])
    demo.enter("4")
    demo.type("17")
    assert [name.text() for name in dice.names if name.isVisible()] == ["Hadrik", "Magister Oun"]
    demo.press("Return")
    rows = demo.latest().result.rolls
    assert {say(row.who): row.dice[0].face for row in rows} == {"Hadrik": 4, "Magister Oun": 17}


def test_65_who_passed_a_party_check_is_read_at_a_glance(demo):
    marked = {"✓ Orla 26", "✗ Quill 6", "✓ Fenn 18", "✗ Hadrik 17"}
    demo.tab("party")
    for field, face in zip(demo.editor.dice.fields, ("20", "1", "10", "15"), strict=True):
        demo.type_into(field, face)
    demo.click(demo.editor.button)
    for card in (demo.window.check.result, demo.window.check.last):
        whole = [one for one in card.people if one.visibleRegion().boundingRect() == one.rect()]
        assert {QLabel.text(one) for one in whole} == marked
        demo.tab("check")


def test_the_odds_come_back_when_a_chain_gives_way_to_a_typed_check(demo):
    demo.line("orla attacks hound 1 dex 19")
    demo.type("quill str")
    QTest.qWait(20)
    assert demo.editor.odds.isVisible() and demo.window.check.last.isVisible()


def test_esc_leaves_a_roll_that_is_due_where_the_next_die_goes(demo):
    demo.line("damage quill 5")
    demo.press("Escape")
    demo.enter("3")
    assert demo.latest().procedure == "due"


def test_the_last_result_tells_of_damage_plainly_and_ends_with_its_scene(demo):
    card = demo.window.check.result
    demo.line("damage quill 2d6+3 3 3")
    demo.enter("1")
    demo.line("heal party 2d4+1 1 1")
    assert (card.title.text(), card.sums.text()) == ("Quill recovers 3", "1+1 + 1 = 3")
    assert (card.verdict.text(), card.remark.isHidden()) == ("Physical 7 / 13", True)
    demo.line("scene: The market")
    assert not card.isVisible() and not demo.window.check.last.isVisible()


def test_no_skill_and_a_skill_put_each_other_out(demo):
    demo.set("skills", "Climbing")
    demo.set("no_skill")
    assert (demo.editor.choices.no_skill, demo.editor.choices.sides[0].skills) == (True, {})
