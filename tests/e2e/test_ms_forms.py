"""What the forms of Machines and Sorcery tell a newcomer, and where their keys lead."""

from tableside.table.core.messages import say
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label


def labels(widget):
    return {label.text() for label in widget.findChildren(Label) if label.isVisible()}


def test_the_rows_name_their_keys(demo):
    assert labels(demo.window.check) >= {"Skills  K", "Other  O", "Target  G"}
    demo.press("Z", "Down", "Space", "Return")
    assert "Side  Z" in labels(demo.window.check)


def test_no_skill_is_switched_by_keyboard(demo):
    demo.press("Shift+T", "N")
    assert demo.window.check.form.target.value == 18


def test_the_party_s_roll_is_named_in_full(demo):
    demo.press("Shift+U", "Y")
    assert demo.window.check.name.text() == "The party, a d20 each"


def test_a_hidden_foe_is_not_the_first_victim_offered(gm):
    gm.add_foes("Lurker", hidden=True)
    gm.add_foes("Thug")
    gm.add_hero("Ann")
    gm.press("T", "Return")
    assert gm.window.check.form.victims.text() == "Thug"


def test_many_victims_are_counted_and_not_cut_off(gm):
    gm.add_foes("Dock thug", count=4)
    gm.add_hero("Ann")
    gm.press("T", *["Space", "Down"] * 3, "Space", "Return")
    assert gm.window.check.form.victims.text() == "4 victims"


def test_the_key_for_mental_goes_to_the_hit_that_waits(demo):
    demo.press("T")
    demo.enter("12")
    demo.press("Shift+M")
    demo.enter("1")
    assert (demo.left("Brass hound 1"), demo.asked) == (12, "Brass hound 1, mental resistance, d20")
    assert not demo.window.game_ui.attack.choices().mental


def test_the_hit_s_ratings_stand_apart_and_all_fit_beside_a_body_part(demo):
    hit = demo.window.game_ui.hit
    demo.press("T")
    demo.enter("12")
    assert [chip.id for chip in hit.kinds.chips] == ["mental", "tactical"]
    demo.press("Right", "Shift+Y")
    demo.enter("left arm")
    demo.enter("disabled")
    assert (len(hit.ratings.chips), hit.ratings.more_rect().isEmpty()) == (4, True)
    assert (hit.die.placeholderText(), "Hit  ← →" in labels(hit)) == ("Roll 2–8", True)


def test_an_action_check_is_asked_for_by_that_name(demo):
    demo.press("Return")
    demo.choose("R", "Quill")
    demo.enter("20")
    demo.press("Ctrl+Return")
    assert demo.asked == "Quill, action check, d20"


def test_undo_names_a_narration_without_its_colon(demo):
    demo.choose("Shift+H", "the lamp breaks")
    assert say(demo.window.desk.table.ledger.undo_name()) == "Orla, you tell it"


def test_the_first_encounter_s_button_names_its_key(gm):
    gm.press("F4")
    page = gm.form.window()
    assert [button.key for button in page.page.empty.findChildren(Button)] == ["Enter"]
    gm.press("Return")
    assert page.page.chosen
