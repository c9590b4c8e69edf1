"""A quick slice of each fuzzer. resources/docs/developing/testing.md has the commands for long runs."""

from tests.fuzz import campaigns, dice, formulas, game_files


def test_dice():
    assert {dice.try_one(f"0-{number}") for number in range(1500)} == {"refused", "rolled"}


def test_campaigns(tmp_path, qapp, monkeypatch):
    originals, outcomes = campaigns.samples(tmp_path, 0), set()
    for number in range(40):
        monkeypatch.setenv("TABLESIDE_HOME", str(tmp_path / str(number)))
        outcomes.add(campaigns.try_one(originals, tmp_path, f"0-{number}", in_window=number % 10 == 0))
    assert {"refused", "played", "played under a warning"} < outcomes


def test_formulas():
    assert {formulas.try_one(f"0-{number}") for number in range(1500)} == {"refused", "worked out"}


def test_game_files(tmp_path):
    assert {game_files.try_one(tmp_path, f"0-{number}") for number in range(60)} == {"refused", "played"}
