"""A game is one folder without Qt and an id: tests/fifth_game is played with no other change."""

from importlib import import_module
from pathlib import Path

import pytest

from tableside import systems
from tableside.exchange.roster.columns import Columns
from tableside.table.people.chains import Link, standing
from tableside.ui.base import campaigns
from tableside.ui.selftest import scripts

FOLDER = Path(__file__).parent.parent / "fifth_game"


@pytest.fixture
def coins(start, monkeypatch):
    monkeypatch.setattr(systems, "__path__", [*systems.__path__, str(FOLDER / "rules")])
    monkeypatch.setattr(scripts, "__path__", [*scripts.__path__, str(FOLDER / "scripts")])
    monkeypatch.setattr(systems, "_REGISTRY", dict(systems._REGISTRY))
    systems.register_folder("coin-toss")
    return start(campaigns.demo("coin-toss"))


def answer(gm, name):
    gm.click_on("React to the last result")
    gm.react(name)


def test_it_has_odds_real_dice_a_sheet_damage_undo_and_a_file(coins):
    assert coins.editor.odds.chance.text() == "75%"
    coins.enter("1 2")
    assert coins.shown() == ["Wren tosses · 1 2 · Heads"]
    coins.command("sheet")
    coins.fill(pluck=3)
    coins.press("Escape")
    coins.damage("Wren", 2)
    coins.restart()
    assert (coins.left("Wren"), coins.editor.odds.chance.text()) == (3, "88%")
    coins.press("Ctrl+Z")
    assert coins.left("Wren") == 5


def test_its_own_roll_is_a_link_that_can_cancel_its_parent(coins):
    coins.enter("2 2")
    answer(coins, "Magpie")
    assert (coins.asked, coins.named) == ("rolls this reaction", "Magpie, 1 coins")
    coins.enter("2")
    steps = coins.window.chain.steps
    assert (steps.stopped.text(), steps.stopped.isVisible()) == ("Magpie has stopped it.", True)
    coins.click_on("React to it")
    coins.press("Return")
    coins.enter("1 2")
    assert list(standing(coins.state.all(Link)).values()) == [True, False]
    assert [step.depth for step in coins.view.stories[0].steps] == [1, 2]
    assert steps.stopped.text() == ""
    coins.press("Return")
    assert coins.named == "Wren, 2 coins"


def test_a_reaction_can_be_set_aside(coins):
    coins.enter("2 2")
    answer(coins, "Magpie")
    coins.press("Escape")
    coins.enter("2")
    assert coins.state.all(Link) == ()


def test_its_scene_plays(coins):
    shown = []
    import_module("tableside.ui.selftest.scripts.coin_toss").play(coins, lambda: shown.extend(coins.shown()))
    assert shown == ["Wren tosses · 1 2 · Heads"]


def test_it_has_stock_figures_and_roster_columns(coins):
    coins.command("add_foes")
    coins.click_on("Jackdaw")
    coins.click_on("Add")
    assert coins.who("Jackdaw").sheet["pluck"] == 4
    assert Columns(coins.state).meanings(["PLK", "Nerve", "Nerve now"]) == [
        "sheet.pluck",
        "sheet.nerve",
        "now.nerve",
    ]


def test_its_roll_can_be_saved(coins):
    coins.type_into(coins.editor.text, "Calls the bluff")
    coins.press("Ctrl+B", "Return")
    coins.restart()
    coins.click_on("Saved checks")
    coins.enter("Calls the bluff")
    coins.enter("1 2")
    assert coins.latest().result.description == "Calls the bluff"


def test_no_shared_code_names_a_game():
    package = Path(systems.__file__).parent.parent
    shared = [
        path
        for path in package.rglob("*.py")
        if not {"systems", "scripts"} & set(path.relative_to(package).parts)
    ]
    names = {name for id in systems.GAME_IDS for name in (id, systems.package_name(id))}
    naming = [path.name for path in shared if any(name in path.read_text(encoding="utf-8") for name in names)]
    assert naming == []
