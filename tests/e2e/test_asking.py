"""Asking the players for a roll or for reactions, and clearing their screen."""

import pytest
from PySide6.QtWidgets import QPushButton

from tableside.table.core.messages import say
from tableside.ui.base import campaigns


def prompt(gm):
    return say(gm.view.prompt)


def ask_button(gm):
    return gm.window.check.editor.ask_button


def in_front(gm):
    return gm.app.players.on_show.foreground


def test_a_click_asks_and_the_die_answers(demo):
    demo.set("skills", "Climbing")
    demo.click_on("Ask Orla on the screen")
    assert (prompt(demo), say(demo.view.prompt_dice)) == ("Orla, roll Dexterity", "d20 + 13 · needs 20")
    demo.press("Ctrl+Z")
    assert prompt(demo) == "Orla, what do you do?"
    demo.click_on("Ask Orla on the screen")
    demo.enter("14")
    assert demo.latest().result.rolls[0].total == 27 and not prompt(demo)


@pytest.mark.parametrize(
    ("game", "roll", "dice", "total"),
    [
        ("machines-and-sorcery", "fenn per hard", "14", 22),
        ("machines-and-sorcery", "party per", "14 3 4 5", 20),
        ("mechwarrior", "nuala stealth", "3 4", 7),
        ("mechwarrior", "initiative", "7", 13),
        ("samsara", "tovin vs 3", "9", 7),
        ("enchanted-realms", "pell will vs 9 public", "14", 16),
    ],
)
@pytest.mark.parametrize("by_click", [False, True])
def test_a_typed_roll_is_asked_for_and_stays_set_up(start, game, roll, dice, total, by_click):
    gm = start(campaigns.demo(game))
    if by_click:
        gm.type(roll)
        gm.click(ask_button(gm))
    else:
        gm.line(f"ask {roll}")
    question = prompt(gm)
    assert ", roll " in question and not gm.window.line.text
    gm.enter(dice)
    assert gm.view.cards[0].lines[0].total == total and prompt(gm) != question


def test_while_a_line_asks_the_amber_button_does_too(demo):
    demo.type("ask orla dex hard")
    assert (ask_button(demo).kind, demo.editor.button.kind) == ("primary", "plain")
    demo.click(demo.editor.button)
    assert demo.latest().result.rolls[0].target == 25 and not prompt(demo)


def test_a_whole_roll_replaces_the_one_that_a_line_asked_for(demo):
    demo.line("ask orla dex climbing hard")
    assert demo.target == 25
    demo.line("orla str 10")
    assert demo.shown()[0].startswith("Orla: Strength · 10 + 2 = 12, needs 20")


def test_a_hidden_target_stays_hidden_after_asking(demo):
    demo.line("ask orla dex vs 27 hidden")
    demo.enter("14")
    assert demo.latest().visibility == "target_hidden" and "27" not in " ".join(demo.shown())


def test_only_a_hero_s_roll_that_the_players_may_know_of_is_offered(demo):
    assert ask_button(demo).isVisible()
    demo.let_players_see("Nothing")
    assert not ask_button(demo).isVisible()
    demo.press("Escape")
    demo.select("Brass hound 1")
    assert not ask_button(demo).isVisible()
    demo.tab("party")
    assert ask_button(demo).isVisible() and ask_button(demo).text() == "Ask them on the screen"


def test_the_button_takes_fewer_words_where_its_row_is_full(demo):
    demo.line('rename orla as "Orla Wilhelmina Featherstonehaugh of the Western Marches"')
    assert ask_button(demo).text() == "Ask on the screen"
    demo.tab("party")
    demo.describe("Looks for the Lookout")
    assert QPushButton.text(ask_button(demo)) == "Ask"


def test_a_chain_asks_for_reactions_and_stays_open(demo):
    demo.line("hound 1 attacks orla 19")
    demo.click_on("Ask for reactions")
    assert prompt(demo) == "Does anyone react?" and demo.window.chain.is_open
    demo.line("ask hadrik reacts intercept")
    assert prompt(demo).startswith("Hadrik, roll")
    demo.enter("19")
    assert demo.latest().subject == demo.who("Hadrik").id and demo.latest().parent
    assert not prompt(demo).startswith("Hadrik")


@pytest.mark.parametrize("clear", [lambda gm: gm.click_on("Clear"), lambda gm: gm.line("clear")])
def test_clear_uncovers_a_handout_and_then_takes_it_down(demo, clear):
    demo.line("show: Keep out")
    demo.line("orla dex 14")
    clear(demo)
    assert in_front(demo) == "handout"
    clear(demo)
    assert (in_front(demo), demo.view.handout) == ("scene", None)
    demo.press("Ctrl+Z")
    assert in_front(demo) == "handout"


@pytest.mark.parametrize("clear", [lambda gm: gm.command("clear_screen"), lambda gm: gm.line("clear")])
def test_clear_takes_a_handout_down_once_the_result_has_stepped_back(demo, qtbot, clear):
    for line in ("house rule result seconds 1", "show: Keep out", "orla dex 14"):
        demo.line(line)
    qtbot.waitUntil(lambda: in_front(demo) == "handout")
    clear(demo)
    assert demo.view.handout is None


def test_a_frozen_screen_says_what_has_to_wait(demo):
    told = []
    demo.window.desk.told.connect(lambda words, refused: told.append(words))
    demo.line("frozen")
    demo.line("fenn is drunk")
    row, before = demo.window.players.waiting_list.rows[0], demo.view
    assert row.title.text() == "Fenn: drunk"
    for button in (row.show_button, ask_button(demo)):
        told.clear()
        demo.click(button)
        assert (told, demo.view) == (["The players get it when their screen is live again."], before)


def test_the_form_starts_clean_after_the_roll_that_follows_a_tie(demo):
    demo.line("orla str vs quill str 10 13")
    demo.describe("Heaves")
    demo.line("19 2")
    assert demo.latest().effect == "again" and not demo.editor.text.text()


def test_a_roll_after_damage_leaves_a_reaction_that_is_set_up(demo):
    demo.line("damage quill 9")
    demo.line("hound 1 attacks orla 19")
    demo.react("Hadrik")
    demo.line("quill 20")
    assert demo.latest().result.part == "after" and demo.window.chain.steps.reactions.pending.isVisible()
