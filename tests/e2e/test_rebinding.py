import pytest
from PySide6.QtWidgets import QApplication

from tableside import systems
from tableside.ui.base import campaigns, keymap
from tableside.ui.base.settings import Settings
from tableside.ui.base.strokes import parsed
from tableside.ui.gm.retired_ids import RETIRED, ToCommand, ToLine
from tests.released.samples import listed_for


def listen(gm, title):
    gm.run("Change shortcuts")
    gm.enter(title)
    return QApplication.activeWindow()


def close_editor(gm):
    gm.press("Escape")
    gm.settle()
    gm.take_the_keyboard()


def test_a_key_is_taken_over_and_kept(demo):
    editor = listen(demo, "next turn")
    demo.press("7")
    assert "real dice" in editor.message.text()
    demo.press("F8")
    assert "only key" in editor.message.text() and not demo.window.cover.covering
    demo.press("Ctrl+E")
    assert "“Start an encounter…”" in editor.message.text()
    demo.press("Return", "Shift+Return", "H")
    close_editor(demo)
    assert demo.window.desk.commands.key_text("start_encounter") == ""
    demo.restart()
    for key, active in (("Ctrl+E", "Quill"), ("H", "Lookout"), ("Space", "Magister Oun")):
        demo.press(key)
        assert demo.active == active
    assert Settings().chosen_keys() == {"next_turn": "Ctrl+E Space H", "start_encounter": ""}
    demo.run("Change shortcuts")
    demo.press("Ctrl+Shift+R")
    assert Settings().chosen_keys() == {}
    demo.press("Ctrl+Z")
    assert demo.window.desk.commands.key_text("next_turn") == "Ctrl+E"


def test_the_covers_new_key_works_everywhere_and_the_cover_stays_down(demo):
    editor = listen(demo, "cover my")
    demo.press("Y")
    assert "while you type" in editor.message.text()
    demo.press("Ctrl+U", "Ctrl+U")
    assert demo.window.cover.covering
    demo.press("F8")
    assert demo.window.cover.covering
    demo.press("Ctrl+U")
    for opens in ("Ctrl+F", "Ctrl+K", "Ctrl+E"):
        demo.take_the_keyboard()
        demo.press(opens, "Ctrl+U")
        assert demo.window.cover.covering
        demo.press("Ctrl+U")


def test_a_letter_of_release_1_runs_its_command_only_while_the_line_is_empty(start):
    Settings().choose_keys({"next_turn": "N", "previous_turn": "Shift+N", "take_down": "T"})
    gm = start(campaigns.demo("machines-and-sorcery"))
    gm.press("N", "Space", "Shift+N", "T")
    assert (gm.active, gm.window.line.text) == ("Quill", "")
    assert gm.window.status.message.text() == "“Take the handout down” cannot be done now."
    gm.type("fenn")
    assert (gm.active, gm.window.line.text) == ("Quill", "fenn")
    gm.press("Escape", "Ctrl+K")
    gm.type("note")
    assert (gm.active, gm.window.line.text) == ("Quill", "note")


@pytest.mark.parametrize("game", systems.GAME_IDS)
def test_a_key_for_any_command_of_an_earlier_release_still_leads_somewhere(start, game):
    ids = sorted(listed_for(game, "commands") - set(keymap.URGENT))
    held = ("Alt", "Alt+Shift", "Ctrl+Alt", "Ctrl+Alt+Shift", "Meta", "Meta+Shift", "Meta+Alt", "Meta+Ctrl")
    keys = dict(zip(ids, (f"{one}+F{n}" for one in held for n in range(13, 36)), strict=False))
    Settings().choose_keys(keys)
    gm = start(campaigns.demo(game))
    commands = gm.window.desk.commands
    assert [id for id in ids if commands.keymap.owners.get(parsed(keys[id])) != id] == []
    before = gm.state
    for id in ids:
        way = RETIRED.get(id)
        if isinstance(way, ToLine) and commands[id].title.startswith("Begin the line"):
            gm.press(keys[id])
            assert gm.window.line.text == f"{way.words} " and gm.window.line.field.hasFocus(), id
            gm.press("Escape")
        assert not isinstance(way, ToCommand) or way.id in commands, id
    assert gm.state is before


def test_a_retired_command_of_another_game_leaves_a_key_to_the_command_that_has_it(start):
    Settings().choose_keys({"advantage": "H", "next_turn": "H"})
    gm = start(campaigns.demo("machines-and-sorcery"))
    gm.press("H")
    assert (gm.active, gm.window.line.text) == ("Quill", "")


@pytest.mark.parametrize(
    "stored",
    [
        {"next_turn": "Nonsense", "cover": "Y", "roll": "", "heal": "5", "live": "", "gone": "N"},
        {"next_turn": "F8", "live": "F6", "heal": "A " * 5000},
    ],
)
def test_nonsense_in_the_settings_gives_the_usual_keys(start, stored):
    Settings().choose_keys(stored)
    keys = start(campaigns.create("Evening", "machines-and-sorcery")).window.desk.commands.keymap
    assert keys.keys == keys.usual


@pytest.mark.parametrize("game", systems.GAME_IDS)
def test_a_macs_second_keys_collide_with_nothing(start, monkeypatch, game):
    monkeypatch.setattr(keymap, "on_a_mac", lambda: True)
    owners = start(campaigns.create("Evening", game)).window.desk.commands.keymap.owners
    assert owners[parsed("Ctrl+8")] == "cover"
    assert not owners.keys() & {parsed(key) for key in ("Ctrl+H", "Ctrl+M", "Ctrl+W")}
