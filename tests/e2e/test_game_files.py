"""Game files in the windows: the welcome's list, drops, the editor, and updating a campaign."""

import subprocess
import sys

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog, QLabel, QLineEdit

from tableside import systems
from tableside.systems import shipped_file
from tableside.systems.from_file.errors import GameFileError
from tableside.systems.from_file.game import game_from
from tableside.ui.base import campaigns
from tableside.ui.gm.manual_window import OWN_GAME, ManualWindow
from tableside.ui.gm.pages import HouseRulesPage, SheetPage
from tableside.ui.manual.view import ManualView
from tableside.ui.shell import launch
from tableside.ui.shell.games import own_files
from tableside.ui.shell.games.editor import GameEditor
from tableside.ui.shell.games.fault_lines import line_of
from tableside.ui.shell.games.windows import GameFilePage
from tableside.ui.shell.instance import Request

TINY = """format = 1
name = "Tiny <b>& tall</b>"
credits = "By the table."
[resistances.hp]
[rolls.dare]
total = "d6"
choices.mood = { kind = "option", options = { calm = 0, wild = 1 } }
outcomes.success = "total + mood >= 4"
outcomes.failure = {}
[figures.mara]
hero = true
[[examples]]
roll = "dare"
chances = { success = "1/2", failure = "1/2" }
"""
FAULTY = TINY.replace("total + mood", "totl + mood")


@pytest.fixture
def tiny(tmp_path):
    (path := tmp_path / "tiny.tableside-game").write_text(TINY)
    return path


@pytest.fixture
def welcomed(start, qtbot):
    gm = start()
    qtbot.waitUntil(gm.app.welcome.isActiveWindow)
    return gm


@pytest.fixture
def playing(start, tiny):
    return start(campaigns.demo(str(tiny)))


def drop(gm, window, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    how = (Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier)
    window.dragEnterEvent(entering := QDropEvent(QPointF(9, 9), *how))
    assert entering.isAccepted() and window.acceptDrops()
    window.dropEvent(QDropEvent(QPointF(9, 9), *how))
    gm.settle()


def in_sight(gm, kind):
    gm.settle()
    (found,) = (one for one in gm.app.front().findChildren(kind) if one.isVisible())
    return found


def choose(gm, path):
    dialog = in_sight(gm, QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    gm.settle()


def append(gm, text):
    gm.press("Ctrl+End")
    gm.enter(text)


def test_the_welcome_lists_every_game_on_a_small_laptop(welcomed):
    gm, welcome = welcomed, welcomed.app.welcome
    welcome.resize(1260, 670)
    gm.settle()
    assert list(welcome.cards)[:2] == ["machines-and-sorcery", "fifth-edition"]
    assert set(welcome.cards) == set(systems.ids())
    for card in (*welcome.cards.values(), welcome.own_game, welcome.language_button):
        assert card.visibleRegion().boundingRect() == card.rect()
    assert gm.find("For D&D 5e", welcome.cards["fifth-edition"])
    gm.click_on("New campaign", welcome.cards["fifth-edition"])
    assert gm.state.game.id == "fifth-edition"


@pytest.mark.parametrize(
    ("begin", "unwanted"),
    [
        ("app.start()", "tableside.systems.from_file.game"),
        ("app.play(campaigns.demo('samsara'))", "tableside.systems.from_file"),
    ],
)
def test_a_start_loads_no_game_file_that_it_does_not_play(begin, unwanted):
    script = f"""
import sys
from tableside.ui.base import campaigns
from tableside.ui.shell.app import App
from tableside.ui.shell.application import qt_application
qt_application(), (app := App()), {begin}, app.close()
print({unwanted!r} in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert done.stdout == "False\n", done.stderr


def test_a_dropped_file_names_its_fault_and_can_be_played_once_it_is_mended(welcomed, tiny):
    gm, welcome = welcomed, welcomed.app.welcome
    tiny.write_text(FAULTY)
    drop(gm, welcome, tiny)
    assert "rolls.dare.outcomes.success" in welcome.problem.text() and "totl" in welcome.problem.text()
    assert welcome.problem.textInteractionFlags() & Qt.TextSelectableByMouse
    gm.click_on("Try the demo", welcome.cards[str(tiny)])
    assert gm.app.window is None
    tiny.write_text(TINY)
    gm.click_on("Check again")
    assert not welcome.problem.text()
    gm.enter("Ours")
    assert (gm.state.game.title, gm.app.campaign.path.stem) == ("Tiny <b>& tall</b>", "Ours")


def test_a_file_is_opened_by_button_and_then_offered_in_the_menus(welcomed, tiny):
    gm = welcomed
    gm.click_on("Open a file…")
    choose(gm, tiny)
    assert str(tiny) in gm.app.welcome.cards
    gm.click(gm.app.welcome.cards["samsara"].create_button)
    gm.sit_down()
    gm.command("demo")
    gm.enter("tiny")
    assert gm.state.game.text == TINY and campaigns.is_demo(gm.app.campaign)


def test_the_demo_of_an_edited_file_is_of_its_new_text(tiny):
    campaigns.demo(str(tiny)).close()
    tiny.write_text(later := f"{TINY}[numbers.gold]\n")
    with campaigns.demo(str(tiny)) as demo:
        assert game_from(later).first_records()[0] in demo.records()


def test_a_file_that_is_dropped_or_handed_over_during_play_gets_its_page(gm, tiny):
    notepads = tiny.with_name("tiny.tableside-game.txt")
    notepads.write_text(FAULTY)
    drop(gm, gm.window, notepads)
    assert in_sight(gm, GameFilePage).verdict.words.text().startswith("rolls.dare.outcomes.success")
    assert launch.open_request(gm.app, Request(str(tiny))) == ""
    gm.click_on("New campaign", in_sight(gm, GameFilePage))
    gm.enter("Second")
    assert (gm.app.campaign.path.stem, gm.state.game.text) == ("Second", TINY)


@pytest.mark.parametrize("game", systems.FILE_IDS)
def test_a_copy_of_any_shipped_game_keeps_its_comments_and_overwrites_nothing(game):
    def comments(path):
        return [line for line in path.read_text("utf-8").splitlines() if line.startswith("#")]

    first, second = (own_files.make_game('Salt "&" \\1 Stähl', game) for _twice in range(2))
    copy = systems.load_file(first)
    assert (copy.title, copy.id) == ('Salt "&" \\1 Stähl', "salt-1-stahl")
    assert first != second and first.parent == campaigns.home()
    assert comments(first) == comments(shipped_file(game))


def test_making_a_game_leads_from_the_welcome_through_the_editor_to_a_campaign(welcomed):
    gm = welcomed
    gm.click_on("Make my own game")
    gm.enter("Moves")
    assert "has that name" in gm.form.error
    gm.fill(name="Salt")
    gm.press("Return")
    editor = in_sight(gm, GameEditor)
    append(gm, "[numbers.gold")
    gm.click_on("Check the game")
    line = editor.text.textCursor().block()
    assert line.text() == "[numbers.gold" and f"Line {line.blockNumber() + 1}" in editor.verdict.words.text()
    gm.press("End")
    gm.type("]")
    gm.click_on("Check again")
    gm.click_on("New campaign", editor)
    assert gm.state.game.title == "Salt" and "gold" in gm.state.game.description.numbers
    gm.app.close()
    gm.app.start("No campaign was opened.")
    assert str(campaigns.home() / "Salt.tableside-game") in gm.app.welcome.cards


def test_an_update_is_told_first_is_one_step_and_keeps_what_is_typed_and_open(playing, tiny):
    gm = playing
    tiny.unlink()
    gm.set("option_mood", "Wild")
    gm.describe("Leaps")
    gm.let_players_see("Nothing")
    gm.press("Ctrl+K")
    gm.type("add hero Mi")
    gm.command("house_rules")
    assert gm.find("By the table.")
    gm.click_on("Edit this game…")
    editor = in_sight(gm, GameEditor)
    assert editor.path.read_text() == TINY
    append(gm, "[numbers.gold]")
    gm.click_on("Check the game")
    assert "Gold" in editor.verdict.words.text() and gm.state.game.text == TINY
    heard = []
    gm.window.desk.changed.connect(heard.append)
    gm.click_on("Update the campaign")
    assert in_sight(gm, GameEditor) is editor and not heard
    gm.click_on("Done", editor)
    for key, has_gold in (("", True), ("undo", False), ("redo", True)):
        gm.take_the_keyboard()
        if key:
            gm.command(key)
        assert ("gold" in gm.state.game.description.numbers) == has_gold
        assert gm.window.line.text == "add hero Mi"
        set_up = gm.editor.set_up()
        assert (set_up.description, set_up.visibility, set_up.sides[0].option_mood) == (
            "Leaps",
            "gm_only",
            "wild",
        )


@pytest.mark.parametrize(("old", "new"), [("wild", "bold"), ("dare", "risk")])
def test_a_roll_that_the_new_game_lacks_keeps_its_words_and_their_secrecy(playing, tmp_path, old, new):
    gm = playing
    gm.set("option_mood", "Wild")
    gm.describe("Finds the traitor")
    gm.let_players_see("Nothing")
    (other := tmp_path / "other.tableside-game").write_text(TINY.replace(old, new))
    gm.command("game_from_file")
    choose(gm, other)
    gm.click_on("Update the campaign", in_sight(gm, GameFilePage))
    gm.take_the_keyboard()
    gm.roll(5)
    assert gm.latest().result.description == "Finds the traitor" and new in gm.state.game.text
    assert "traitor" not in gm.all_the_players_get()


def test_the_shipped_version_is_offered_only_where_it_differs(start, tmp_path):
    shipped = shipped_file("moves").read_text("utf-8")
    (older := tmp_path / "older.tableside-game").write_text(f"# Older\n{shipped}", "utf-8")
    gm = start(campaigns.demo(str(older)))
    gm.command("game_as_shipped")
    gm.click_on("Update the campaign", in_sight(gm, GameFilePage))
    assert gm.state.game.text == shipped
    assert not gm.window.desk.commands["game_as_shipped"].enabled()


def test_resistances_are_named_in_one_go_and_an_open_sheet_follows_their_undo(start):
    gm = start(campaigns.demo("any"))
    gm.command("house_rules")
    page = in_sight(gm, HouseRulesPage)
    gm.click(page.form.rows["resistances"].editor.add_button)
    for name in ("Mana", "Luck"):
        gm.type(name)
        gm.press("Tab")
    assert in_sight(gm, HouseRulesPage) is page
    gm.click_on("Done")
    gm.take_the_keyboard()
    assert [one.id for one in gm.state.game.tracks][-2:] == ["mana", "luck"]
    gm.command("sheet")
    assert "mana" in in_sight(gm, SheetPage).form.rows
    gm.command("undo")
    assert "mana" not in in_sight(gm, SheetPage).form.rows


def test_the_editor_follows_another_program_and_loses_neither_text(playing, tiny, qtbot):
    gm = playing
    gm.app.settings.remember(tiny, "games")
    gm.command("edit_game")
    editor = in_sight(gm, GameEditor)
    tiny.write_text(theirs := f"{TINY}# theirs\n")
    qtbot.waitUntil(lambda: editor.text.toPlainText() == theirs)
    tiny.write_text(f"{TINY}# theirs again\n")
    editor.text.insertPlainText("# mine\n")
    gm.click_on("Done")
    assert "# mine" in tiny.read_text()
    assert "# theirs again" in tiny.with_stem("tiny 2").read_text()


def test_an_editor_that_cannot_save_stays_open_and_offers_a_copy(playing, tiny, tmp_path):
    gm = playing
    gm.app.settings.remember(tiny, "games")
    gm.command("edit_game")
    editor = in_sight(gm, GameEditor)
    editor._file.path = tmp_path / "unplugged" / tiny.name
    append(gm, "# mine")
    gm.click_on("Done")
    assert editor.isVisible() and "cannot be written" in editor.news.text()
    gm.click_on("Save a copy…")
    choose(gm, copy := tmp_path / "copy.tableside-game")
    assert "# mine" in copy.read_text()
    gm.click_on("Done", editor)
    assert not gm.window.findChildren(GameEditor)


def test_the_cover_hides_the_editor_and_a_half_edited_file_is_found_again(playing):
    gm = playing
    gm.command("edit_game")
    editor = in_sight(gm, GameEditor)
    append(gm, "[half")
    gm.press("F8")
    assert not editor.isVisible() and "[half" in editor.path.read_text()
    gm.click_on("Lift the cover", gm.window)
    gm.click_on("Done", in_sight(gm, GameEditor))
    gm.command("edit_game")
    assert "[half" in in_sight(gm, GameEditor).text.toPlainText()


def test_a_game_without_a_page_has_the_one_on_own_games_and_its_credits_are_text(playing, monkeypatch):
    gm, asked = playing, []
    monkeypatch.setattr(ManualView, "open_at", lambda view, place: asked.append(place))
    gm.command("house_rules")
    assert all(one.textFormat() == Qt.PlainText for one in gm.form.window().findChildren(QLabel))
    gm.press("F1")
    assert in_sight(gm, ManualWindow) and asked == [OWN_GAME]


@pytest.mark.parametrize(
    ("key", "line"),
    [("rolls.dare.outcomes.success.when", 8), ("examples[1].chances", 14), ("rolls.dare.x", 5), ("", None)],
)
def test_a_fault_is_found_by_its_key(key, line):
    assert line_of(GameFileError(key, "Wrong."), TINY) == line


def test_another_campaign_s_variant_of_a_shipped_game_is_not_the_one_to_edit(start):
    gm = start(campaigns.create("First", "moves"))
    gm.command("edit_game")
    append(gm, "# first")
    gm.click_on("Done")
    gm.app.play(campaigns.create("Second", "moves"))
    gm.sit_down()
    gm.command("edit_game")
    assert in_sight(gm, GameEditor).text.toPlainText() == gm.state.game.text
