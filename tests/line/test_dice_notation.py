"""The whole dice notation in the line, and how its dice reach the log, the screen and the exports."""

import json

import pytest

from tableside import systems
from tableside.cli import main
from tableside.table.core.state import Refusal
from tableside.table.line.real_dice import dealt_out
from tableside.table.line.tokens import split
from tableside.table.rolls.correction_form import choice_fields
from tableside.table.rolls.kind import Ask
from tableside.table.rolls.logged import roll_of
from tests.table.play import Play


@pytest.fixture
def play():
    play = Play(systems.game("machines-and-sorcery"))
    play.heroes("Mara")
    play.add("Thug")
    return play


@pytest.mark.parametrize(
    ("line", "did"),
    [
        ("/r d20 14", "1d20 · 14"),
        ("/roll d20 + 5 14", "1d20+5 · 14 + 5 = 19"),
        ("!r 2d6 3 4 # sword", "2d6 · sword · 3 4 = 7"),
        ("2d6[fire damage] + d4 [cold] 9", "2d6+1d4 · 9"),
        ("4dF + - 0 +", "4dF · [+ − 0 +] = 1"),
        ("4dF + 1 - - 0 0", "4dF+1 · [− − 0 0] + 1 = −1"),
        ("4dF +2 +000", "4dF+2 · [+ 0 0 0] + 2 = 3"),
        ("4dF 2", "4dF · 2"),
        ("4dF =-2", "4dF · −2"),
        ("5d10cs>=8 8 3 10 7 9", "5d10cs>=8 · 8✓ 3 10✓ 7 9✓ = 3"),
        ("3d10 t8 f1 1 8 9 secret", "3d10cs>=8f1 · 1✗ 8✓ 9✓ = 1 · GM only"),
        ("{d8,d6}kh 3 5", "max(1d8,1d6) · (3) 5 = 5"),
        ("max(d8!, d6!) + 1 7,6,2", "max(1d8!,1d6!)+1 · (7) 6 2 + 1 = 9"),
        ("d20 adv +5 3 17", "2d20kh1+5 · (3) 17 + 5 = 22"),
        ("2x 2d6 7 8", "2#2d6 · Roll A 7 · Roll B 8 · 15 in all"),
        ("2#d6! 6 1 3", "2#1d6! · Roll A 6 1 = 7 · Roll B 3 · 10 in all"),
        ("2#2dF +- 0 -", "2#2dF · Roll A [+ −] = 0 · Roll B [0 −] = −1 · −1 in all"),
    ],
)
def test_free_dice(play, line, did):
    assert play.say(line)["did"] == f"The GM rolls {did}"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("damage thug 6#4d6", "separate rolls"),
        ("add 2x d4 wolves", "separate rolls"),
        ("13#d6", "at most 12"),
        ("5d10 >7", "5d10cs>7"),
        ("4dF +-0", "Fate die"),
        ("mara dex +", "as in \\+2"),
        ("2d6 # sword secret", "ends in “secret”"),
    ],
)
def test_refusals(play, line, reason):
    with pytest.raises(Refusal, match=reason):
        play.say(line)


def test_fate_dice_are_dealt_to_several_people():
    asks = [Ask(str(at), "4dF", verdicts=True) for at in range(3)]
    assert dealt_out(asks, split("0 + - 0 +--0 2").tokens) == {"0": "0 + - 0", "1": "+--0", "2": "2"}


def test_separate_rolls_are_corrected_and_undone_together(play):
    assert play.say("3#d6 1 2 3")["total"] == 6
    play.say("correct 4 5 6", "correct 2#d6")
    play.reopen()
    assert play.record.endswith("2#1d6 · Roll A 4 · Roll B 5 · 9 in all\n")
    play.say("undo", "undo", "undo")
    assert "rolls" not in play.record


def test_secret_rolls_keep_their_count_and_their_successes(play):
    play.say("thug rolls 2#d20+3", "3d10t8 8 3 1 only the dice")
    assert play.record.endswith("Thug rolls\nBehind the screen · 8 3 1\n")


def test_the_exports_show_signs_and_successes(play):
    play.say("4dF+2 +-0+", "3d10t8f1 8 3 1")
    exports = play.exports
    for kind in ("markdown", "csv"):
        text = exports[kind].replace("\\", "")
        assert "[+ − 0 +] + 2 = 3" in text and "8✓ 3 1✗ = 0" in text
    for face in ('"dF">+<', '"dF">−<', '"dF">\u00a0<', '"d10">8✓<'):
        assert face in exports["html"]


def test_the_roll_command(capsys):
    assert main(["roll", "2x", "2d6kh1", "--faces", "1,4,6,2", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["total"], printed["expression"]) == (10, "2#2d6kh1")
    assert [roll["total"] for roll in printed["rolls"]] == [4, 6]
    assert printed["dice"] == [die for roll in printed["rolls"] for die in roll["dice"]]
    assert main(["roll", "4dF", "--faces", "-+0-"]) == 0
    assert capsys.readouterr().out == "4dF: [− + 0 −] = -1\n"
    assert main(["odds", "6#4d6"]) == 2
    assert "separate rolls" in capsys.readouterr().err


def test_the_correct_form_takes_separate_rolls(play):
    play.say("2#d6 1 2")
    offered = choice_fields(play.state, roll_of(play.state, play.last).choices, lambda control: True)
    assert [field.check("3#d6") for field in offered if field.default == "2#d6"] == ["3#d6"]
