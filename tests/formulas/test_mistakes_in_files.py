"""A mistake in a game file is named by its key, and the message leads to the mend."""

import codecs

import pytest

from tableside.systems.from_file.document import text_of
from tableside.systems.from_file.errors import GameFileError
from tableside.systems.from_file.examples import check_game
from tableside.systems.from_file.game import game_from
from tests.formulas.small_files import ROLL, TOP, table_for

SOUND = TOP + ROLL
CHOICE = "rolls.check.choices.x"
EXAMPLE = '[[examples]]\nroll = "check"\n'
HUGE = "0x" + "f" * 9_000


def refusal(text):
    with pytest.raises(GameFileError) as caught:
        check_game(game_from(text))
    return caught.value


# Each is added as line 7, at the end of the roll.
NOT_TOML = {
    "target = 2d6 + skill": "go in quotes",
    "target = skill": "go in quotes",
    "choices.x = { kind = switch }": "go in quotes",
    'target = "3': "quotation mark is missing",
    "party = TRUE": "true or false, in small letters",
    "party = yes": "true or false, in small letters",
    "target =": "value is missing",
    "target = 0,5": "Numbers are whole",
    "target: 3": "Write =",
    "hit points = 3": "no spaces or accents",
    "stärke = 3": "no spaces or accents",
    "[numbers.hit points]": "no spaces or accents",
    "[numbers": "ends with ]",
    "```": "Delete the lines",
    "// a note": "begins with #",
    'choices.x = {\n  kind = "switch"\n}': "stays on one line",
    'choices.x = { kind = "switch", }': "Leave out the comma",
    'choices.x = { kind = "switch" name = "X" }': "a comma before it",
    'attack_cell = ["a" "b"]': "lacks a comma",
    'name = "a\\d"': "backslash",
    'total = "d8"': "twice",
    "name = “Check”": "Smart Quotes",
    'name = "Check”': "Smart Quotes",
    "name = „Check“": "Smart Quotes",
    'choices.x = { name = "“X”", kind = switch }': "go in quotes",
    'choices.x = { kind = "number", min = –3 }': "plain minus",
    "target\xa0= 3": "does not break",
}


@pytest.mark.parametrize("line", NOT_TOML)
def test_a_line_that_is_not_toml(line):
    error = refusal(f"{SOUND}{line}\n# The end.\n")
    assert (error.key, NOT_TOML[line] in error.problem) == ("Line 7", True), error


WRONG_KEYS = [
    ("totl = 3", "rolls.check.totl", "Did you mean “total”?"),
    ("Target = 3", "rolls.check.Target", "Did you mean “target”?"),
    ('choices.x = "swich"', f"{CHOICE}.kind", "Did you mean “switch”?"),
    ('target = "totel"', "rolls.check.target", "Did you mean “total”?"),
    ("target = 0.5", "rolls.check.target", "x / 2"),
    ('target = "1 < total < 5"', "rolls.check.target", "1 < x and x < 5"),
    ('party = "true"', "rolls.check.party", "without quotes"),
    ("[numbers]\nLuck = {}", "numbers.Luck", "Did you mean “luck”?"),
    ("[numbers]\nHit-Points = {}", "numbers.Hit-Points", "Did you mean “hit_points”?"),
    ("[numbers]\nluck = true", "numbers.luck", "a table in { }, with keys such as: name"),
    ("[numbers]\nluck = 0.5", "numbers.luck", "Numbers are whole"),
    ('[[numbers]]\nname = "Luck"', "numbers", "single brackets and an id, such as [numbers.first]"),
    ("[[rolls.other]]\ntotal = 1", "rolls.other", "single brackets: [rolls.other]"),
    ("[score.luck]", "score", "Did you mean “scores”?"),
    ("round_seconds = 3", "rolls.check.round_seconds", "top of the file"),
    ('[scores]\nscore_modifier = "score / 2"', "scores.score_modifier", "top of the file"),
    ('when = "total > 2"', "rolls.check.when", "[rolls.….outcomes.…]"),
    ('[resistances.hp]\ntotal = "d6"', "resistances.hp.total", "another heading: [examples], [rolls.…]"),
    ('[translations.de]\nChek = "Probe"', "translations.de", "Did you mean “Check”?"),
    ('[translations.German]\nCheck = "Probe"', "translations.German", "two letters"),
    ("[tables]\nsteps = [[1, 2], [1, 3]]", "tables.steps", "the same number"),
    # Keys that would do nothing.
    ('choices.x = { kind = "switch", options = { a = 1 } }', f"{CHOICE}.options", "kinds: option, target"),
    ('choices.x = { kind = "number", offers = "d6" }', f"{CHOICE}.offers", "kinds: dice"),
    ('choices.x = { kind = "number", from = "scores" }', f"{CHOICE}.from", "kinds: sheet"),
    ('choices.x = { kind = "switch", optional = true }', f"{CHOICE}.optional", "kinds: sheet, dice"),
    ('choices.x = { kind = "dice", max = 3 }', f"{CHOICE}.max", "kinds: number, modifier, target"),
    ('choices.x = { kind = "number", shown = true }', f"{CHOICE}.shown", "kinds: switch, option"),
    ('choices.x = { kind = "target", more = true }', f"{CHOICE}.more", "no effect"),
    (
        '[resistances.hp.choices.x]\nkind = "switch"\nmore = true',
        "resistances.hp.choices.x.more",
        "no effect",
    ),
    ("at_most = true", "rolls.check.at_most", "needs “target”"),
    ('target = 3\nopposed = { tie = "roller" }', "rolls.check.opposed.tie", "needs “compare”"),
    ("[house_rules.grit]\nmax = 3", "house_rules.grit.max", "a default that is a number"),
    ("[initiative]\nbonus = 2", "initiative.bonus", "needs “kind”"),
    ("[resistances]\na.named_by_gm = true\nb.named_by_gm = true", "resistances.b.named_by_gm", "Only “a”"),
    ('[resistances.hp]\nafter_damage = [{}, { when = "left" }]', "resistances.hp.after_damage", "first rule"),
    (f'{EXAMPLE}chances.yes = "1/2"\noutcome = "no"', "examples[1].outcome", "needs “dice”"),
    # Words that the line could not tell apart.
    (
        '[rolls.other]\nwords = "try, Check"\noutcomes.done = {}',
        "rolls.other",
        "“Check” is a word of rolls.check",
    ),
    ('choices.y = "switch"\nchoices.x = { kind = "number", words = "y" }', CHOICE, "rolls.check.choices.y"),
    (
        'choices.x = { kind = "option", options = { a = "Far", b = "far" } }',
        f"{CHOICE}.options.b",
        "options.a",
    ),
    ('[rolls.other]\noutcomes.done = {}\n[translations.de]\nOther = "X"\nCheck = "X"', "rolls.other", "“X”"),
    # Values that no part of the app should meet.
    (f"target = {HUGE}", "rolls.check.target", "at most 1,000,000,000"),
    (f"[figures.a.sheet]\nskills = {{ x = {HUGE} }}", "figures.a.sheet.skills.x", "at most 1,000,000,000"),
    ("[figures.a.sheet]\nluck = 2026-01-01", "figures.a.sheet.luck", "a whole number"),
    ("[figures.a.sheet]\nskills.a.b = 1", "figures.a.sheet.skills.a", "a whole number"),
    ("target = " + "9" * 9_000, "", "thousands of digits"),
    ("target = " + "[" * 9_000, "", "too deep"),
    ("x = { " + 'a."=".' * 9_000 + "b = 1 }", "", "too deep"),
    ("#" * 200_001, "", "at most 200 kB"),
    (
        "[derived]\n" + "".join(f'a{n} = "{"1+" * 240}1"\n' for n in range(50)),
        "derived.a41.formula",
        "20,000",
    ),
]


@pytest.mark.parametrize(("more", "key", "words"), WRONG_KEYS, ids=lambda text: text[:24])
def test_a_wrong_key_or_value(more, key, words):
    error = refusal(f"{SOUND}{more}\n")
    assert (error.key, words in error.problem) == (key, True), error


def test_the_first_keys_belong_above_every_heading():
    assert "top of the file" in refusal(f'name = "Trial"\n{ROLL}').problem
    assert "top of the file" in refusal(ROLL + TOP).problem


def test_the_format_is_a_number():
    assert refusal(SOUND.replace("= 1", '= "1"')).problem == "Write format = 1, without quotes."


def test_a_translation_is_found_whatever_its_spaces():
    text = SOUND.replace("Trial", "My\xa0game") + '[translations.de]\n"My\xa0game" = "Mein Spiel"'
    assert game_from(text).description.translations == {"de": {"My game": "Mein Spiel"}}


def test_examples_that_take_too_long_together():
    roll = '[rolls.check]\npools.p = "9d6"\noutcomes.yes = "count(p, highest(p))"\noutcomes.no = {}\n'
    assert "take too long" in refusal(TOP + roll + f"{EXAMPLE}chances.yes = 1\n" * 50).problem


@pytest.mark.parametrize("lasts", ["2 rounds", "2 Runden"])
def test_a_condition_lasts_in_either_language(lasts):
    roll = f'[rolls.check]\noutcomes.done.effects = {{ condition = "dazed", lasts = "{lasts}" }}'
    play = table_for(f"{TOP}[conditions.dazed]\n{roll}")
    assert play.say("fight", "next", "hero check")["people"]["Hero"]["conditions"] == ["Dazed"]
    assert play.say(*["next"] * 6)["people"]["Hero"]["conditions"] == []


@pytest.mark.parametrize(
    "words", ["<b>x</b> &amp;", "{who} {0} {", "%s %(n)d 5%", "a\\u202eb\\u0000c\\u001b"]
)
def test_a_files_words_stay_text(words):
    shown = "a b c" if "\\" in words else words
    play = table_for(
        f'{TOP}[lists.skills]\n[figures.ann]\nhero = true\nsheet.skills = {{ "{words}" = 1 }}\n'
        f'[rolls.check]\nchoices.x = {{ kind = "sheet", from = "skills" }}\nwords = "tries"\n'
        'total = "d6 + x"\n'
        f'outcomes.done = {{ name = "{words}", text = "So {words}" }}'
    )
    assert play.say("ann tries 3")["did"].count(shown) == 3
    assert shown in play.record
    assert "<b>x" not in play.exports["html"]


NAMED = SOUND.replace("Trial", "Würfel – „Größe“ für Zoë")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_what_notepad_and_textedit_save_as_unicode(tmp_path, mark, encoding, line_end):
    (path := tmp_path / "Mine.tableside-game.txt").write_bytes(
        mark + NAMED.replace("\n", line_end).encode(encoding)
    )
    assert game_from(text_of(path)) is game_from(NAMED)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (NAMED.encode("cp1252"), "choose UTF-8"),
        (NAMED.encode("mac_roman"), "choose UTF-8"),
        (b"PK\x03\x04\x14\x00\x06\x00\xa4\xd2", "not plain text"),
        (b"{\\rtf1\\ansi\\ansicpg1252\\cocoartf2761\n\\f0 format = 1\\\n}", "Make Plain Text"),
        (b"", "empty"),
    ],
)
def test_what_else_they_save_is_refused_with_its_cause(tmp_path, data, words):
    (path := tmp_path / "Mine.tableside-game").write_bytes(data)
    with pytest.raises(GameFileError, match=words):
        game_from(text_of(path))
