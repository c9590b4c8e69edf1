import json
import subprocess
import sys

import pytest

from tableside import systems
from tableside.cli import main
from tableside.storage import CampaignFile
from tests.forecast.arena import WITHIN, Arena


@pytest.fixture
def arena(tmp_path):
    game = systems.game("any")
    with CampaignFile.create(tmp_path / "Duel.tableside", game) as campaign:
        arena = Arena(game, campaign)
        arena.armed("Ann", True, {"modifier": -1, "damage": "1"}, hp=1, initiative=9)
        yield arena


def add_rat(arena):
    arena.armed("Rat", False, {"modifier": -1, "damage": "1"}, hp=1, initiative=5)
    return str(arena.table.ledger.path)


def test_it_prints_json_without_qt_and_changes_nothing_in_an_open_campaign(arena):
    path, changed = add_rat(arena), arena.table.ledger.path.stat().st_mtime_ns
    script = "import sys; from tableside.cli import main; sys.exit(main() or 'PySide6' in sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script, "forecast", path, "--json"], capture_output=True, check=True
    )
    printed = json.loads(done.stdout)
    assert printed["party_wins"] == pytest.approx({"low": 2 / 3, "high": 2 / 3}, abs=WITHIN)
    assert printed["heroes"] == [
        {"name": "Ann", "falls": pytest.approx({"low": 1 / 3, "high": 1 / 3}, abs=WITHIN)}
    ]
    assert (printed["fights"], printed["undecided"]) == (10_000, 0)
    assert printed["rounds"] == {"low": 1, "median": 1, "high": 2}
    assert [list(one) for one in printed["tactics"]] == [["party", "foes", "party_wins"]] * 4
    assert "none of it is up" in " ".join(printed["assumptions"])
    assert (done.stderr, arena.table.ledger.path.stat().st_mtime_ns) == (b"", changed)


def test_it_prints_the_same_words_each_time(arena, capsys):
    path = add_rat(arena)
    assert main(["forecast", path]) == 0
    first = capsys.readouterr().out
    assert first.startswith("The party wins: 6")
    assert "About 1 round, mostly 1 to 2\nChance to fall\n  Ann: 3" in first
    assert (main(["forecast", path]), capsys.readouterr().out) == (0, first)


def test_it_refuses_with_the_reason(arena, tmp_path, capsys):
    CampaignFile.create(tmp_path / "Other.tableside", systems.game("samsara")).close()
    reasons = {"Duel": "Add foes", "Other": "SAMSARA has no attack", "Missing": "Missing.tableside"}
    for name, reason in reasons.items():
        assert main(["forecast", str(tmp_path / f"{name}.tableside"), "--json"]) == 2
        out, err = capsys.readouterr()
        assert (out, reason in err) == ("", True)
