"""`tableside do`, on real campaign files."""

import json
import os
import re
import subprocess
import sys

import pytest

from tableside import systems
from tableside.cli import main
from tableside.storage import CampaignFile
from tableside.table.dispatcher import demo_records

KEYS = ["did", "chances", "total", "outcome", "turn", "round", "people", "players"]


@pytest.fixture
def demo(tmp_path):
    def make(game_id="machines-and-sorcery"):
        game, path = systems.game(game_id), tmp_path / f"{game_id}.tableside"
        CampaignFile.create(path, game, demo_records(game)).close()
        return str(path)

    return make


@pytest.fixture
def do(capsys):
    def run(path, *lines):
        assert main(["do", path, *lines, "--json"]) == 0, capsys.readouterr().err
        return json.loads(capsys.readouterr().out)

    return run


def test_it_prints_a_line_for_each_line(demo, capsys):
    assert main(["do", demo(), "orla dex climbing hard 12: Leaps the gap", "next"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Orla: Dexterity · Leaps the gap · 12 + 13 = 25 vs 25, Success",
        "Quill's turn, round 1",
    ]


def test_json_has_the_listed_keys(demo, do):
    check, turn = do(demo(), "dex climbing hard 12", "next")
    assert list(check) == list(turn) == KEYS
    assert [check[key] for key in KEYS[1:6]] == [
        {"failure": "11/20", "success": "9/20"},
        25,
        "success",
        "Orla",
        1,
    ]
    assert [turn[key] for key in KEYS[1:6]] == [None, None, None, "Quill", 1]
    fenn = {"resistances": {"physical": 19, "mental": 15}, "state": "up", "conditions": ["tipsy"]}
    assert check["people"]["Fenn"] == fenn
    assert "Orla: Dexterity" in check["players"] and "Lookout" not in check["players"]


def test_a_refused_line_stops_the_run_and_the_lines_before_it_stand(demo, do, capsys):
    path = demo()
    assert main(["do", path, "--json", "damage orla 3", "orla dex secrt", "damage orla 5"]) == 2
    out, err = capsys.readouterr()
    assert len(json.loads(out)) == 1
    assert err == "tableside: Line 2: “secrt” is not a word that fits here. Did you mean secret, secretly?\n"
    assert do(path, "next")[0]["people"]["Orla"]["resistances"]["physical"] == 15
    assert do(path, "undo", "undo")[1]["people"]["Orla"]["resistances"]["physical"] == 18


def test_a_missing_or_open_campaign_is_refused(demo, tmp_path, capsys):
    assert main(["do", str(tmp_path / "none.tableside"), "next"]) == 2
    assert not (tmp_path / "none.tableside").exists()
    path = demo()
    with CampaignFile.open(path, systems.find):
        done = subprocess.run(
            [sys.executable, "-m", "tableside", "do", path, "next"], capture_output=True, text=True
        )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "open" in done.stderr


def test_it_loads_no_qt(demo):
    script = (
        "import sys, tableside.cli as cli; assert not (cli.main(sys.argv[1:]) or 'PySide6' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, "do", demo(), "orla dex"], check=True, capture_output=True)


def test_german_words_work_in_german_beside_the_english_ones(demo):
    lines = ["orla geschick climbing schwer 12", "orla dex hard geheim 12", "schaden quill 4", "nächster zug"]
    command = [sys.executable, "-m", "tableside", "do", demo(), *lines, "--json"]
    done = subprocess.run(command, capture_output=True, check=True, env=os.environ | {"LANGUAGE": "de"})
    first, second, hurt, turn = json.loads(done.stdout)
    assert (first["outcome"], second["outcome"], second["players"]) == (
        "success",
        "failure",
        first["players"],
    )
    assert (hurt["people"]["Quill"]["resistances"]["physical"], turn["turn"]) == (9, "Quill")


def test_an_attack_with_a_chain_of_three_links(demo, do):
    lines = ["hound 1 attacks quill str easy 14", "fenn reacts intercept 18", "hound 1 reacts to fenn 17"]
    *rolls, hit, fall = do(demo(), *lines, "orla reacts to hound 1 13", "hit very 9", "14")
    assert [one["outcome"] for one in (*rolls, hit, fall)] == [*["success"] * 4, "very", "failure"]
    assert [fall["people"][who]["resistances"]["physical"] for who in ("Quill", "Fenn")] == [13, 10]
    assert (fall["people"]["Fenn"]["state"], fall["chances"]["failure"]) == ("down", "1/2")


@pytest.mark.parametrize(
    ("game_id", "lines", "words"),
    [
        ("machines-and-sorcery", ["hound 1 attacks orla 20", "hit very 5 part arm lost"], "arm lost"),
        ("samsara", ["sheet tovin points 9", "bid tovin 2 vs reeve over 1"], "2 Samsara points"),
    ],
)
def test_scenario_56_an_export_in_a_fresh_process_has_words_and_no_ids(demo, do, game_id, lines, words):
    do(path := demo(game_id), *lines)
    command = [sys.executable, "-m", "tableside", "export", path, "--format", "markdown"]
    page = subprocess.run(command, capture_output=True, check=True).stdout.decode()
    assert words in page
    assert not re.search(r"\b(ms|samsara)\.[a-z]", page)
