import pytest
from PySide6.QtWidgets import QApplication

from tableside import key_names, systems
from tableside.ui.base import campaigns, keymap
from tableside.ui.base.settings import Settings
from tableside.ui.base.strokes import parsed


@pytest.fixture(autouse=True)
def usual_hints_afterwards():
    yield
    key_names.name_keys({}, str)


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
    demo.press("H")
    assert "“Heal”" in editor.message.text()
    demo.press("Return")
    close_editor(demo)
    assert demo.window.resistances.heal.key == ""
    demo.restart()
    before = demo.active
    demo.press("N")
    assert demo.active == before
    demo.press("H")
    assert demo.active != before
    assert Settings().chosen_keys() == {"next_turn": "H", "heal": ""}
    demo.run("Change shortcuts")
    demo.press("Ctrl+Shift+R")
    assert Settings().chosen_keys() == {}
    demo.press("Ctrl+Z")
    assert demo.window.desk.commands.key_text("next_turn") == "H"


def test_the_covers_new_key_works_everywhere_and_the_cover_stays_down(demo):
    editor = listen(demo, "cover my")
    demo.press("Y")
    assert "while you type" in editor.message.text()
    demo.press("Ctrl+U", "Ctrl+U")
    assert demo.window.cover.covering
    demo.press("F8")
    assert demo.window.cover.covering
    demo.press("Ctrl+U")
    for opens in ("E", "Ctrl+K"):
        demo.take_the_keyboard()
        demo.press(opens, "Ctrl+U")
        assert demo.window.cover.covering
        demo.press("Ctrl+U")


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
