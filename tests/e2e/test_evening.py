"""A whole evening, and scenarios 17 and 18."""

import os
import subprocess
import sys

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tableside.systems import GAME_IDS
from tableside.table.core.messages import say
from tableside.table.people.chains import Link
from tableside.ui.base import campaigns


def test_an_evening_from_first_start_to_next_week(start, qtbot):
    gm = start()
    qtbot.waitUntil(gm.app.welcome.isActiveWindow)
    gm.enter("Night ferry")
    gm.sit_down()
    gm.add_hero("Ysolde", attributes=(-1, 6, 2, 10, 8, 5, 4), skills="Dancing 3", physical=14, mental=24)
    gm.add_hero("Brannock", attributes=(9, 3, 8, 0, 3, 2, 1), physical=20, armour=1)
    gm.add_foes("2 Thug", bonus=4)
    gm.add_foes("Sniper", hidden=True, bonus=2)
    gm.select("Ysolde")
    gm.set("attributes", "+ Combine")
    gm.set("attributes", "ITU")
    gm.set("skills", "Dancing")
    gm.grade("Dancing", "Half, rounded down")
    gm.set("hidden")
    gm.enter("9")
    assert gm.shown() == ["Ysolde: Dexterity · Intuition · 9 + 8 = 17"]
    gm.click_on("Start fight")
    gm.press("Space", "Space")
    assert gm.active == "Thug 1"
    gm.tab("attack")
    gm.click_person("Ysolde")
    gm.enter("14")
    gm.react("Brannock")
    gm.enter("18")
    for at, face in enumerate(("17", "20")):
        gm.click(gm.window.chain.steps.reactions.rows[at].answer)
        gm.press("Return")
        gm.enter(face)
    assert [link.reacted for link in gm.state.all(Link)] == [True] * 3
    assert gm.named == "Brannock, damage, 1d3"
    gm.enter("3")
    gm.enter("20")
    assert (gm.left("Brannock"), gm.conditions("Brannock")) == (17, ["unconscious"])
    gm.select("Ysolde")
    gm.tab("attack")
    gm.click_person("Thug 2")
    gm.set("mental")
    for typed in ("19", "6", "15"):
        gm.enter(typed)
    assert (gm.left("Thug 2", 1), gm.conditions("Thug 2")) == (9, ["mind open to Ysolde"])
    gm.press("Ctrl+Z")
    records, view = gm.state.records(), gm.view
    gm.press("Ctrl+Q")

    later = start()
    assert (later.state.records(), later.view) == (records, view)
    assert later.named == "Thug 2, mental resistance, d20"
    later.press("Ctrl+Y")
    assert later.conditions("Thug 2") == ["mind open to Ysolde"]


def open_a_chain(gm):
    gm.tab("attack")
    gm.enter("15")
    gm.react("Magister")
    gm.enter("19")


def test_17_one_undo_brings_back_a_fight_that_a_stray_click_ended(demo):
    demo.damage("Hadrik", 3)
    while demo.round < 4:
        demo.press("Space")
    open_a_chain(demo)
    before = demo.state.records()
    demo.click_on("End fight")
    assert demo.window.toolbar.undo.text() == "Undo: Fight ends"
    demo.press("Ctrl+Z")
    assert (demo.state.records(), demo.round, demo.active) == (before, 4, "Orla")
    assert [row.who.text() for row in demo.window.chain.steps.reactions.rows if row.isVisible()] == [
        "Magister Oun"
    ]


KILLED_MID_CHAIN = """
import os
from tableside.ui.base import campaigns
from tableside.ui.shell.app import App
from tableside.ui.shell.application import qt_application
from tests.e2e.gm import Gm
from tests.e2e.test_evening import open_a_chain

qt_application()
gm = Gm(App())
gm.app.play(campaigns.demo("machines-and-sorcery"))
gm.sit_down()
open_a_chain(gm)
os._exit(9)
"""


def test_18_after_a_kill_the_last_action_is_there_and_undo_reaches_past_it(start, request):
    killed = subprocess.run(
        [sys.executable, "-c", KILLED_MID_CHAIN], cwd=request.config.rootpath, check=False
    )
    assert killed.returncode == 9
    gm = start()
    assert say(gm.latest().result.title) == "Magister Oun reacts"
    assert gm.named == "Magister Oun, damage, 1d4+2"
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert (gm.window.chain.is_open, gm.shown()) == (False, [])


def test_the_first_start_offers_the_demo_and_a_played_demo_is_kept(start):
    gm = start()
    gm.click(gm.app.welcome.cards["machines-and-sorcery"].demo_button)
    gm.sit_down()
    played = gm.app.campaign.path
    gm.press("Space")
    gm.run("Open a demo")
    gm.press("Return")
    gm.sit_down()
    assert (gm.active, gm.app.campaign.path != played) == ("Orla", True)
    gm.press("Ctrl+R", "Return")
    gm.sit_down()
    assert (gm.active, gm.app.campaign.path) == ("Quill", played)


def test_a_new_campaign_never_replaces_one_of_that_name(gm):
    gm.add_foes("Rat")
    gm.choose("Ctrl+N", "Evening")
    assert "Evening.tableside" in gm.form.error
    gm.press("Escape")
    assert gm.order == ["Rat"]


def choose_file(gm, path):
    dialog = QApplication.activeModalWidget()
    assert QTest.qWaitForWindowActive(dialog)
    gm.press("Ctrl+A")
    gm.enter(str(path))
    gm.take_the_keyboard()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps an open file in place")
def test_a_file_that_goes_missing_gives_a_warning_and_can_be_saved_elsewhere(demo, tmp_path):
    demo.app.campaign.wait_for_recovery_copy()
    demo.app.campaign.path.unlink()
    demo.press("Space")
    assert demo.window.toolbar.warning_bar.isVisible()
    demo.press("Ctrl+Shift+S")
    choose_file(demo, tmp_path / "Rescued.tableside")
    assert not demo.window.toolbar.warning_bar.isVisible()
    demo.restart()
    assert (demo.active, demo.app.campaign.path.name) == ("Quill", "Rescued.tableside")


def test_a_named_file_is_created_if_need_be(tmp_path):
    with campaigns.open_or_create(tmp_path / "Über Nacht.tableside") as campaign:
        assert campaign.game.id == "machines-and-sorcery"
    assert (tmp_path / "Über Nacht.tableside").stat().st_size


def tableside(*arguments):
    command = [sys.executable, "-m", "tableside", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, env=os.environ)


def test_a_file_that_is_not_a_campaign_is_refused_in_one_line(tmp_path):
    (tmp_path / "notes.txt").write_text("Buy dice")
    refused = tableside(tmp_path / "notes.txt")
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
    assert (tmp_path / "notes.txt").read_text() == "Buy dice"


def test_the_self_test_passes_and_leaves_the_user_s_data_alone(tmp_path, user_home):
    done = tableside("--self-test", tmp_path / "pictures")
    assert done.returncode == 0, done.stderr
    wanted = {
        f"{game}{name}.png"
        for game in ("", *(f"{id}-" for id in (*GAME_IDS, "fifth-edition")))
        for name in ("gm", "player")
    }
    assert {path.name for path in (tmp_path / "pictures").iterdir()} == wanted
    assert list(user_home.iterdir()) == []


def test_the_self_test_says_why_it_fails(tmp_path):
    (tmp_path / "taken").write_text("")
    failed = tableside("--self-test", tmp_path / "taken")
    assert (failed.returncode, "taken" in failed.stderr) == (1, True)


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_new_campaign_plays_the_game_that_was_picked(start, qtbot, game):
    gm = start()
    qtbot.waitUntil(gm.app.welcome.isActiveWindow)
    gm.type("Ours")
    gm.click_on("New campaign", gm.app.welcome.cards[game])
    gm.sit_down()
    gm.add_foes("Rat")
    gm.restart()
    assert (gm.state.game.id, gm.order) == (game, ["Rat"])
