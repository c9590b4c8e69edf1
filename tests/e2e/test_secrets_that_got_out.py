"""Scenarios 36 to 45, through the windows. tests/secrets has them all, in more ways, by lines."""

import pytest
from PySide6.QtWidgets import QApplication

from tableside.table.core.messages import say
from tableside.table.line.report import play_line
from tableside.table.secrecy.publishing import Waiting
from tableside.ui.base import campaigns
from tableside.ui.desk.held_question import HeldQuestion
from tableside.ui.widgets.button import Button


def question():
    held = QApplication.activePopupWidget()
    assert isinstance(held, HeldQuestion)
    return held


def new_scene(gm, title):
    gm.command("scene")
    gm.enter(title)


def set_up(gm, *lines):
    for line in lines:
        play_line(gm.window.desk.table, line)
    gm.settle()


@pytest.mark.parametrize(
    ("button", "read"), [("use_alias", "Trips Bell-ringer"), ("keep", "Trips Oun"), ("leave_out", "")]
)
def test_36_the_gm_picks_by_mouse_and_the_real_die_counts(demo, button, read):
    demo.describe("Trips Oun")
    demo.roll(12)
    assert (demo.shown(), question().warning.text()) == (
        [],
        "This seems to name Magister Oun, whom the players know as Bell-ringer.",
    )
    demo.click(getattr(question(), button))
    (card,) = demo.view.cards
    assert (card.subtitle, card.lines[0].total, demo.latest().result.description) == (read, 21, "Trips Oun")
    assert (QApplication.activePopupWidget(), demo.editor.text.text()) == (None, "")


@pytest.mark.parametrize(
    ("typed", "read"), [("Oun's study", "Bell-ringer's study"), ("The lookout's nest", "")]
)
def test_a_second_enter_never_gives_the_secret_away(demo, typed, read):
    new_scene(demo, typed)
    demo.press("Return")
    assert (demo.view.title, QApplication.activePopupWidget()) == (read, None)


def test_cancelling_keeps_the_form_and_what_was_typed(demo):
    new_scene(demo, "Oun's study")
    demo.press("Escape")
    assert (demo.form.editor("title").text(), demo.view.title) == ("Oun's study", "The stopped clock tower")


def test_going_live_asks_about_each_text(demo):
    demo.press("F6")
    new_scene(demo, "Oun's study")
    demo.describe("Waves at the lookout")
    demo.roll()
    demo.press("F5")
    demo.click(question().leave_out)
    assert demo.view.title == "The stopped clock tower"
    demo.click(question().use_alias)
    assert (demo.view.title, demo.view.cards[0].subtitle) == ("Bell-ringer's study", "")


def test_the_curtain_comes_down_before_its_title_is_asked_about(demo):
    set_up(demo, "house rule curtain title: Oun is busy")
    demo.press("F7")
    assert (demo.view.curtain, demo.view.title) == (True, "The stopped clock tower")
    demo.click(question().use_alias)
    assert demo.view.title == "Bell-ringer is busy"


def test_nothing_is_asked_over_the_cover(demo):
    set_up(demo, "frozen", "scene: Oun's study")
    demo.press("F8", "F5")
    assert (QApplication.activePopupWidget(), demo.view.title) == (None, "The stopped clock tower")


@pytest.mark.parametrize(("button", "shown"), [("take_back", False), ("go_live", True)])
def test_38_the_gm_sees_what_undo_would_show_and_chooses(demo, button, shown):
    set_up(demo, "open combat")
    demo.press("F7")
    demo.add_foes("Assassin")
    demo.click_row("Assassin", "eye")
    demo.press("F5", "Ctrl+Z")
    panel = demo.window.freeze
    assert panel.news.isVisible() and "Assassin" in panel.news.text()
    demo.click(demo.window.players.if_live)
    assert (
        "Assassin" in repr(demo.window.players.preview.view) and "Assassin" not in demo.all_the_players_get()
    )
    demo.click(getattr(panel, button))
    assert ("Assassin" in demo.all_the_players_get(), panel.news.isVisible()) == (shown, False)
    demo.next_turn()
    assert say(demo.view.prompt) == "Quill, what do you do?"


@pytest.mark.parametrize("game", ["machines-and-sorcery", "mechwarrior", "enchanted-realms"])
def test_42_another_roller_keeps_the_text_and_its_secrecy(start, game):
    gm = start(campaigns.demo(game))
    other, before = gm.view.party[1].name, gm.view
    gm.let_players_see("Nothing")
    gm.describe("spots the sniper")
    gm.click_person(other)
    gm.roll()
    roll = next(one for one in gm.window.desk.table.ledger.entries(None, 5) if one.topic == "roll")
    assert (roll.subject, roll.result.description) == (gm.who(other).id, "spots the sniper")
    assert (roll.visibility, gm.view) == ("gm_only", before)


def test_42_text_that_was_typed_for_someone_hidden_stays_secret(demo):
    demo.select("Lookout")
    demo.describe("takes aim")
    demo.click_person("Fenn")
    demo.roll()
    assert (demo.latest().result.description, demo.shown()) == ("takes aim", [])


def test_42_text_keeps_its_secrecy_over_other_turns_until_the_gm_widens_it(demo):
    demo.let_players_see("Nothing")
    demo.describe("spots the sniper")
    demo.next_turn()
    assert (demo.editor.text.text(), demo.editor.seen.select.value) == ("", "public")
    demo.click_on("Saved checks")
    demo.enter("spots the sniper")
    assert (demo.editor.choices.who, demo.editor.seen.select.value) == (demo.who("Orla").id, "gm_only")
    demo.let_players_see("Everything")
    demo.roll()
    assert demo.view.cards[0].subtitle == "spots the sniper"


def test_43_a_gm_only_contest_stays_so_when_the_other_side_rolls(start):
    gm = start(campaigns.demo("samsara"))
    before = gm.view
    gm.let_players_see("Nothing")
    gm.enter("=7")
    gm.enter("=7")
    assert (len({one.subject for one in gm.window.desk.table.ledger.entries(None, 2)}), gm.view) == (
        2,
        before,
    )


def test_43_a_public_competition_stays_public_after_a_tie(start):
    gm = start(campaigns.demo("enchanted-realms"))
    set_up(gm, "add hero Ann", "add hero Bob", "ann vs bob public 5 5")
    gm.roll()
    assert len(gm.shown()) == 2


@pytest.mark.parametrize("visibility", ["secret", "verdict only"])
def test_a_tie_s_next_roll_is_as_secret_after_a_restart(demo, visibility):
    set_up(demo, "add hero Ann", "add hero Bob", f"ann str vs bob str {visibility} 5 5")
    tie = demo.latest()
    demo.restart()
    demo.roll()
    assert (demo.latest() != tie, demo.latest().visibility) == (True, tie.visibility)


def test_44_a_task_is_secret_until_its_label_is_shown(start):
    gm = start(campaigns.demo("enchanted-realms"))
    before = gm.view
    gm.describe("notices the poisoned needle")
    gm.roll()
    assert gm.view == before
    gm.click(gm.window.game_ui.panel.lines[0].show_label)
    assert gm.view.party[0].conditions == ("notices the poisoned needle",)


@pytest.mark.parametrize(("button", "out"), [("Take the checks", True), ("Ann sheds", False)])
def test_45_a_duel_waits_for_the_choice(start, button, out):
    gm = start(campaigns.demo("samsara"))
    set_up(gm, "call off", "add hero Ann", 'add "Baron Vile"', "ann vs baron duel =6", "checks baron 5")
    gm.select("Baron Vile")
    before = gm.view
    gm.enter("=6")
    gm.press("Return")
    assert gm.view == before
    gm.click(
        next(one for one in gm.window.game_ui.panel.findChildren(Button) if one.text().startswith(button))
    )
    assert gm.view != before and ("Baron Vile is out" in gm.shown()[0]) == out


def test_one_click_takes_back_every_undo_since_the_screen_froze(demo):
    set_up(demo, "open combat", "curtain", 'add "Assassin"', 'add "Spy"', "hide assassin", "hide spy", "live")
    demo.press("Ctrl+Z", "Ctrl+Z")
    demo.click(demo.window.freeze.take_back)
    assert (demo.who("Spy").hidden, demo.who("Assassin").hidden) == (True, True)
    assert not demo.window.freeze.news.isVisible()


def test_the_warning_stays_up_while_the_gm_plays_on(demo):
    set_up(demo, "open combat", "curtain", 'add "Assassin"', "hide assassin", "live")
    demo.press("Ctrl+Z")
    demo.next_turn()
    notice = demo.window.freeze
    assert notice.news.isVisible() and "Assassin" in notice.news.text()
    assert not notice.take_back.isVisible()


def test_a_double_click_does_not_keep_the_next_text_as_typed(demo):
    set_up(demo, "frozen", "scene: Oun's study", "orla dex: Waves at the lookout")
    demo.press("F5")
    demo.click(question().keep)
    demo.click(question().keep)
    assert question().isVisible() and demo.view.title == "The stopped clock tower"


def test_an_alias_can_be_typed_with_the_name_as_the_lists_write_it(demo):
    set_up(demo, "open combat")
    demo.add_foes("Vampire as Old man")
    assert demo.who("Vampire").alias == "Old man" and "Vampire" not in demo.all_the_players_get()


@pytest.mark.parametrize(
    ("command", "shown"), [("Show this waiting result", True), ("Keep this waiting result secret", False)]
)
def test_a_waiting_result_is_shown_or_kept_from_the_log(demo, command, shown):
    set_up(demo, "frozen", "orla dex 12: Steals the key")
    demo.go_to_entry("Steals the key")
    demo.run(command)
    assert ("Steals" in demo.all_the_players_get(), demo.window.desk.state.all(Waiting)) == (shown, ())


def test_the_form_closes_once_a_held_name_is_answered(demo):
    demo.add_foes("Oun's bodyguard")
    demo.click(question().use_alias)
    assert (QApplication.activePopupWidget(), demo.who("Oun's bodyguard").alias) == (
        None,
        "Bell-ringer's bodyguard",
    )


def test_show_the_players_never_moves_under_another_button_of_a_task(start):
    gm = start(campaigns.demo("enchanted-realms"))
    set_up(gm, "sedge perception vs 15 2: notices the poisoned needle")
    line = gm.window.game_ui.panel.lines[0]
    pressed = line.wait.geometry()
    gm.click(line.wait)
    assert line.show_label.isVisible() and not line.show_label.geometry().intersects(pressed)


def test_after_the_cover_a_form_is_back_with_its_text_and_asks_again(demo):
    new_scene(demo, "Oun's study")
    demo.press("F8", "F8")
    assert demo.form.editor("title").text() == "Oun's study"
    demo.press("Return")
    demo.click(question().use_alias)
    assert demo.view.title == "Bell-ringer's study"
