"""The known chances of the shipped games, for people who come from a roster."""

import json

import pytest

from tableside.cli import main

FIFTH = """Name,Player,STR,DEX,CON,INT,WIS,CHA,Proficiency,AC,HP,Skills,Saves,Attacks
Mara,Ann,10,16,10,10,10,10,2,14,12,Stealth +6,,Club +5 1d6+2; Sling +0 1d4
Troll,,18,10,10,10,10,10,2,15,30,,,
Golem,,18,10,10,10,10,10,2,25,30,,,
"""
PERCENTILE = """Name,Player,STR,CON,SIZ,DEX,APP,INT,POW,EDU,Luck,HP,Sanity,Skills
Mara,Ann,50,50,50,50,50,50,50,50,50,10,50,Spot Hidden 60
"""
ROSTERS = {
    "any": "Name,Player,HP,Initiative,Skills\nMara,Ann,10,2,Climbing 3\n",
    "fifth-edition": FIFTH,
    "percentile": PERCENTILE,
    "moves": 'Name,Player,Stats,Armour,HP\nMara,Ann,"Cool 1, Sharp 2",1,10\n',
    "action-pool": "Name,Player,Actions\nMara,Ann,Prowl 3\nOsk,Ben,Prowl 0\n",
    "fate-dice": "Name,Player,Skills\nMara,Ann,Fight 2\n",
}
ANSWERS = [
    ("any", "mara d20+5 vs 15", "success 11/20 failure 9/20"),
    ("fifth-edition", "mara dex vs 15 adv", "success 279/400 failure 121/400"),
    ("fifth-edition", "mara club troll", "miss 9/20 hit 1/2 critical 1/20"),
    ("fifth-edition", "mara club troll adv", "miss 81/400 hit 7/10 critical 39/400"),
    ("fifth-edition", "mara sling golem", "miss 19/20 hit 0 critical 1/20"),
    (
        "percentile",
        "mara spot hidden",
        "critical 1/100 extreme 11/100 hard 9/50 regular 3/10 failure 39/100 fumble 1/100",
    ),
    ("moves", "mara cool", "miss 5/18 partial 4/9 full 5/18"),
    ("action-pool", "mara prowl", "bad 1/8 partial 49/108 full 25/72 critical 2/27"),
    ("action-pool", "osk prowl", "bad 3/4 partial 2/9 full 1/36 critical 0"),
    ("fate-dice", "mara fight vs 2", "fail 31/81 tie 19/81 success 26/81 style 5/81"),
]


@pytest.mark.parametrize(("game", "line", "chances"), ANSWERS)
def test_the_chances_of_a_line(game, line, chances, tmp_path, capsys):
    roster, campaign, words = tmp_path / "party.csv", str(tmp_path / "Trial.tableside"), chances.split()
    roster.write_text(ROSTERS[game], encoding="utf-8")
    assert main(["import", str(roster), "--system", game, "--into", campaign]) == 0
    capsys.readouterr()
    assert main(["do", campaign, line, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)[0]["chances"] == dict(
        zip(words[::2], words[1::2], strict=True)
    )
