"""MechWarrior, played in lines."""

import re

import pytest

from tableside import i18n, systems
from tableside.paths import resource
from tableside.systems.mechwarrior import sheet
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.core.timeline import HOUR, MINUTE, Clock
from tableside.table.people.chains import Link, standing
from tableside.table.people.sheets import edit_sheet
from tests.table.play import Play

GAME = systems.game("mechwarrior")


@pytest.fixture
def demo():
    play = Play(GAME)
    play.do(lambda draft: GAME.demo(draft) or sheet.MONITOR.label)
    return play


def now(play):
    return play.state.one(Clock).seconds


def rows(play):
    return next(one for one in play.table.ledger.entries(None, 9) if one.topic == "roll").result.rolls


def targets(play):
    return [row.target for row in rows(play)]


def pilot(characteristic, level, **skill):
    """Returns a table with Ann, whose Mental and Security Systems are these."""
    play = Play(GAME)
    others = [{"name": name, "level": 4} for name in ("Computer", "Cryptography")]
    ann = play.add("Ann", hero=True, skills=[{"name": "Security Systems", "level": level, **skill}, *others])
    play.do(edit_sheet, ann, "mental", characteristic)
    return play, ann


HACK = "ann security systems support computer support cryptography penalty 8"
FIELD = {"specialisations": {"Vaults": 1}}


@pytest.mark.parametrize(
    ("sheet_", "line", "expected"),
    [
        ((7, 3, {}), "ann security medium range aim 1 2 3", (5, "success", 0, 0, 0, "5/6")),
        ((7, 3, {}), "ann security penalty 2 bonus 1 2 3", (5, "success", 0, 0, 0, "5/6")),
        ((6, 4, {}), f"{HACK} 3 4 4 4 3 3", (6, "success", 0, 0, 4, "16453/23328")),
        ((6, 4, {}), f"{HACK} 7 8 6", (6, "success", 0, 0, 4, "16453/23328")),
        ((6, 4, {}), f"{HACK} 1 1 4 4 3 3", (8, "failure", None, 1, 4, "16453/23328")),
        ((5, 7, {}), "ann security 1 1", (-2, "failure", None, 1, 0, "35/36")),
        ((7, 1, {}), "ann security penalty 8 6 6", (14, "glimmer", None, 1, 0, "0")),
        ((7, 1, {}), "ann security penalty 8 merely hard 6 6", (14, "success", 0, 1, 0, "1/36")),
        ((7, 1, {"aptitude": True}), "ann security penalty 8 6 6", (14, "success", 0, 1, 0, "1/36")),
        ((7, 1, FIELD), "ann security vaults penalty 8 6 6", (13, "success", 0, 1, 0, "1/36")),
    ],
)
def test_a_worked_check(sheet_, line, expected):
    play, ann = pilot(*sheet_[:2], **sheet_[2])
    began, said = now(play), play.say(line)
    margin, points = play.scores(play.last)["0"].amount, sheet.skill_points(play.who(ann))
    hours = (now(play) - began) / HOUR
    assert (targets(play)[-1], said["outcome"], margin, points, hours, said["chances"]["success"]) == expected


@pytest.mark.parametrize(
    ("line", "margins", "results"),
    [
        (
            "ketta vs 4 vs ibarro vs 6 vs nuala vs 5 vs dov vs 5 4 5 2 3 4 5 5 6",
            [5, None, 4, 6],
            ["nothing", "suspects", "finds"],
        ),
        ("ketta target 6 vs dov target 7 4 4 4 5", [2, 2], ["suspects"]),
        ("ketta target 9 vs nuala and dov target 7 4 7 6", [None, 0, None], ["finds", "nothing"]),
    ],
)
def test_a_worked_opposed_check(demo, line, margins, results):
    demo.say(line)
    scores = list(demo.scores(demo.last).values())
    assert ([one.amount for one in scores], [one.outcome.id for one in scores[1:]]) == (margins, results)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("ketta no skill athletic", [8]),
        ("ketta no skill physical", [7]),
        ("ketta no skill mental", [9]),
        ("ketta no skill social", [10]),
        ("ketta check", [4]),
        ("ketta gunnery", [3]),
        ("ketta climbing", [8]),
        ("ketta small arms aim 2 medium range bonus 1", [3]),
        ("ketta small arms pistols heirloom long range smoke", [8]),
        ("ketta small arms short range +2", [6]),
        ("ketta small arms -2 running target", [3]),
        ("ketta small arms vs 9", [9]),
        ("ibarro computer military security known access code", [7]),
        ("ibarro security systems support computer support cryptography penalty 8 7 8 6", [2, 2, 7]),
        ("nuala stealth vs party perception", [4, 7, 6, 9]),
        ("opposed nuala vs sentry 1 penalty 2", [4, 12]),
        ("dov search", [9]),
        ("dov search thorough", [9, 11]),
        ("dov search thorough vs 5", [5, 7]),
    ],
)
def test_the_words_make_the_target_numbers(demo, line, expected):
    demo.say(line)
    assert targets(demo) == expected


@pytest.mark.parametrize(
    ("line", "visibility"),
    [
        ("behind", "dice_only"),
        ("ketta perception behind the screen", "dice_only"),
        ("dov search behind", "dice_only"),
        ("ketta perception hidden", "target_hidden"),
        ("ketta perception penalty 2 secret modifier", "verdict_only"),
        ("ketta perception secret", "gm_only"),
        ("nuala stealth vs party perception", "gm_only"),
    ],
)
def test_the_words_keep_secrets(demo, line, visibility):
    demo.say(line)
    assert demo.last.visibility == visibility


def test_the_last_skill_is_remembered(demo):
    demo.say("ketta gunnery long range aim 2", "ketta check")
    assert targets(demo) == [7]
    demo.say("ketta aim 1")
    assert targets(demo) == [2]


def test_correct_takes_each_word_back(demo):
    assert demo.say("ketta small arms pistols long range social impossible 9")["outcome"] == "failure"
    demo.say("correct without pistols no range as listed automatic")
    assert (targets(demo), rows(demo)[0].tone) == ([4], "good")
    began = now(demo)
    demo.say("dov search thorough", "correct quick")
    assert now(demo) - began == 30 * MINUTE


def test_a_ruling(demo):
    demo.say("ibarro computer support cryptography 2 7", "rule cryptography catastrophe: The key is lost")
    assert [say(row.verdict) for row in rows(demo)] == ["Catastrophe", "Success"]
    demo.say("nuala vs dov 7 3", "rule dov finds")
    assert say(rows(demo)[1].verdict) == "Finds it out"


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["ibarro computer support computer"], "never itself"),
        (["fight", "ibarro computer support cryptography"], "in a fight"),
        (["fight", "dov search thorough"], "in a fight"),
        (["specialise dov technician: Engines"], "has 0"),
        (["specialise ketta climbing: Ice"], "on the sheet first"),
    ],
)
def test_what_is_refused(demo, lines, reason):
    with pytest.raises(Refusal, match=reason):
        demo.say(*lines)


def test_a_specialisation_is_bought_and_a_preset_kept(demo):
    demo.say("specialise ketta gunnery: Lasers", "preset penalty 3: Dust storm", "ketta gunnery lasers dust")
    assert targets(demo) == [5]


@pytest.mark.parametrize(
    ("roll", "use", "expected"),
    [
        ("security systems support computer penalty 8", "ibarro vault 7 7", [2, 9]),
        ("search thorough bonus 2", "dov vault", [7, 9]),
    ],
)
def test_a_roll_is_saved(demo, roll, use, expected):
    demo.say(f"save as Vault {roll}", use)
    assert targets(demo) == expected


def test_every_roll_can_be_a_link(demo):
    demo.say("ketta small arms 9", "sentry 1 reacts acrobatics 11", "dov reacts to sentry 1 search 11")
    assert list(standing(demo.state.all(Link)).values()) == [True, False]
    demo.say("nuala reacts to dov stealth vs ketta 9 3")
    assert list(standing(demo.state.all(Link)).values()) == [True, False, True]


def test_a_fight(demo):
    assert demo.say("fight", "")["round"] == 1
    said = demo.say("damage sentry 1 13", "2 4")
    assert (said["outcome"], said["people"]["Sentry 1"]["state"]) == ("failure", "down")
    assert demo.say("damage dov 3", "dov consciousness 3")["outcome"] == "success"


def test_a_skill_is_found_by_its_usual_name():
    play = Play(GAME)
    play.add(
        "Ann", hero=True, skills=[{"name": "Mech/Gunner", "level": 3}, {"name": "Tech/Weapon", "level": 2}]
    )
    for line, target in (("ann gunnery", 7), ("ann gunner", 7), ("ann technician", 8), ("ann tech", 8)):
        play.say(line)
        assert targets(play) == [target]


def test_the_lines_of_the_manual_play_in_the_demo(demo):
    table = resource("docs/mechwarrior.md").read_text(encoding="utf-8").partition("## Type it in the line")[2]
    lines = [line for cell in re.findall(r"(?m)^\| (`.*?) \|", table) for line in re.findall("`(.*?)`", cell)]
    assert len(lines) > 10
    demo.say(*lines)


def test_a_german_line(demo):
    i18n.speak("de")
    try:
        demo.say("ketta small arms mittlere distanz militärsicherung")
    finally:
        i18n.speak("en")
    assert targets(demo) == [14]


@pytest.mark.parametrize("words", ["+2", "long range", "aim 2", "smoke", "heirloom"])
def test_a_modifier_that_a_typed_target_would_ignore_is_refused(demo, words):
    demo.say("ketta small arms vs 9")
    for line in (f"ketta small arms vs 9 {words}", f"correct {words}"):
        with pytest.raises(Refusal, match="has no effect on a typed target"):
            demo.say(line)
