"""`tableside games`, and the other commands with a game from a file."""

import json
import shutil
import subprocess
import sys

import pytest

from tableside import systems
from tableside.cli import main
from tests.released.samples import GAME_FILE


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command in a folder with a roster and a game file, and returns its status and both outputs."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "party.csv").write_text("Name,Player\nMara,Ann\n", encoding="utf-8")
    shutil.copyfile(GAME_FILE, tmp_path / "own.tableside-game")
    return lambda *arguments: (main(arguments), *capsys.readouterr())


def edit(tmp_path, old, new):
    text = GAME_FILE.read_text(encoding="utf-8").replace(old, new)
    (tmp_path / "own.tableside-game").write_text(text, encoding="utf-8")


def test_all_ten_games_are_listed(run):
    games = json.loads(run("games", "--json")[1])
    assert [(one["id"], one["built_in"]) for one in games] == [
        (id, id in systems.GAME_IDS) for id in systems.ids()
    ]
    assert len(games) == 10
    assert [line.split(maxsplit=1) for line in run("games")[1].splitlines()] == [
        [one["id"], one["name"]] for one in games
    ]


def test_a_file_is_checked_without_qt():
    script = "import sys; from tableside.cli import main; main(sys.argv[1:]); print('PySide6' in sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script, "games", "--check", GAME_FILE], capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("Salt Road is in order, and 1 example holds.\nFalse\n", "")


@pytest.mark.parametrize(
    "command", [("games", "--check"), ("import", "party.csv", "--into", "new", "--system")]
)
@pytest.mark.parametrize(
    ("old", "new", "key"),
    [("13/18", "1/2", ".chances.success: "), ("+ trait", "+ triat", "rolls.test.total: ")],
)
def test_a_faulty_file_is_refused_in_one_line_with_its_key(run, tmp_path, command, old, new, key):
    edit(tmp_path, old, new)
    status, printed, said = run(*command, "own.tableside-game")
    assert (status, printed, said.count("\n")) == (2, "", 1) and key in said
    assert not (tmp_path / "new").exists()


def test_an_unknown_game_is_refused_with_those_that_there_are(run):
    status, _printed, said = run("import", "party.csv", "--system", "fifth")
    assert status == 2 and "no game “fifth”" in said and "fifth-edition" in said


@pytest.mark.parametrize("game", [*systems.FILE_IDS, "own.tableside-game"])
def test_a_campaign_is_made_played_and_exported_without_its_game_file(run, tmp_path, game):
    assert json.loads(run("import", "party.csv", "--system", game, "--json")[1])[0]["player"] == "Ann"
    assert run("import", "party.csv", "--system", game, "--into", "new")[0] == 0
    (tmp_path / "own.tableside-game").unlink()
    status, printed, said = run("do", "new", "damage mara 1", "--json")
    assert (status, said, json.loads(printed)[0]["total"]) == (0, "", 1)
    assert "Mara takes 1" in run("export", "new", "--format", "markdown", "--players")[1]


def test_a_roster_goes_into_a_campaign_of_the_same_game_by_the_version_there(run, tmp_path):
    def imported(game):
        return run("import", "party.csv", "--into", "new", "--system", game)

    imported("own.tableside-game")
    assert imported("salt-road") == imported("own.tableside-game")
    assert imported("any")[::2] == (
        2,
        "tableside: new is a campaign of salt-road. Give that after --system.\n",
    )
    edit(tmp_path, "default = 12", "default = 30")
    status, printed, said = imported("own.tableside-game")
    assert status == 0 and "Body 12/12" in printed and "another version" in said
