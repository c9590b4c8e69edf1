import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tableside import systems
from tableside.cli import main
from tableside.storage.campaign_reader import CampaignReader
from tests.table.conftest import on_disk, play

__all__ = ["on_disk", "play"]


@pytest.fixture
def path(play):
    play.hurt(play.add("Jörg", hero=True), 3)
    play.hurt(play.add("Spy", hidden=True), 2)
    return play.table.ledger.path


def test_it_prints_utf8_without_qt_while_the_campaign_is_open(play, path):
    script = "import sys; from tableside.cli import main; sys.exit(main() or 'PySide6' in sys.modules)"
    command = [sys.executable, "-c", script, "export", str(path), "--format", "markdown", "--players"]
    done = subprocess.run(
        command, capture_output=True, check=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert (done.stdout.decode(), done.stderr) == (play.exports["markdown"], b"")
    assert "Jörg takes 3" in done.stdout.decode()


def test_play_goes_on_while_it_is_read(play, path):
    with closing(CampaignReader(path, systems.find)) as reader:
        first = reader.entries_after(None, 1)
        play.next()
        assert len(first + reader.entries_after(first[0].id, 3)) == 4
    assert not play.table.ledger.trouble


def test_a_read_only_file_is_left_as_it_was(play, path, capsysbinary):
    play.table.ledger.close()
    path.chmod(0o444)
    before = path.read_bytes(), path.stat().st_mtime_ns, sorted(path.parent.iterdir())
    assert main(["export", str(path), "--format", "csv"]) == 0
    assert b"Spy takes 2" in capsysbinary.readouterr().out
    assert (path.read_bytes(), path.stat().st_mtime_ns, sorted(path.parent.iterdir())) == before


def test_a_damaged_entry_is_left_out_with_a_warning(play, path, capsys):
    play.table.ledger.close()
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE entry SET body = '{' WHERE body LIKE '%Jörg%'")
    assert main(["export", str(path), "--format", "html"]) == 0
    out, err = capsys.readouterr()
    assert ("Spy takes 2" in out, "Jörg" in out, "damaged" in err) == (True, False, True)


@pytest.mark.parametrize(
    ("name", "kind", "cause"),
    [
        ("missing", "csv", "does not exist"),
        ("text", "csv", "not a Tableside campaign"),
        (".", "csv", "is a folder"),
        ("text", "pdf", "invalid choice"),
    ],
)
def test_a_refusal_is_one_line(tmp_path, capsys, name, kind, cause):
    (tmp_path / "text").write_text("Ann,12")
    assert main(["export", str(tmp_path / name), "--format", kind]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), cause in err) == ("", 1, True)
    assert not (tmp_path / "missing").exists()
