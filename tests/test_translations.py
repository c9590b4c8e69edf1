"""The catalogues, the choice of language, and what is typed in German."""

import ast
import ctypes
import json
import os
import plistlib
import re
import subprocess
import sys
from fractions import Fraction
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

import pytest

import translations
from tableside import dice, i18n, systems
from tableside.exchange.roster.columns import TO_NOTES, Columns
from tableside.exchange.roster.writing import template
from tableside.systems.machines_and_sorcery import sheet as sorcery
from tableside.systems.mechwarrior import sheet as mechwarrior
from tableside.table.core.combatants import Combatant, Condition
from tableside.table.core.messages import say
from tableside.table.people.lineup import add_combatants
from tableside.table.rolls.correction_form import correctable
from tableside.table.time import durations
from tableside.table.time.conditions import add_condition
from tableside.table.time.lasting import time_left
from tests.games import EVERY_GAME
from tests.table.play import Play

each_catalogue = pytest.mark.parametrize(
    "path", translations.catalogue_files(), ids=lambda path: path.parent.parent.name
)


@pytest.fixture
def german():
    i18n.speak("de")
    yield
    i18n.speak("en")


@pytest.fixture
def no_locale(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def tableside(*arguments, **environment):
    command = [sys.executable, "-m", "tableside", *map(str, arguments)]
    environment = os.environ | {"PYTHONUTF8": "1"} | environment
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", timeout=120)


def test_every_language_on_offer_has_a_catalogue():
    assert {"en", *(path.parent.parent.name for path in translations.catalogue_files())} == {*i18n.LANGUAGES}


@each_catalogue
def test_every_message_in_the_source_is_translated(path):
    catalogue = translations.read(path)
    known, wanted = (
        {(one.context, *forms(one.id)) for one in each if one.id}
        for each in (catalogue, translations.extracted())
    )
    assert known == wanted, "run packaging/translations.py"
    assert [one.id for one in translations.untranslated(catalogue)] == []


@each_catalogue
def test_a_translation_keeps_the_placeholders_and_the_plural_forms(path):
    def placeholders(texts):
        return [set(re.findall(r"\{(\w+)(?::,)?\}|([{}])", text)) for text in forms(texts)]

    messages = [one for one in translations.read(path) if one.id]
    assert [one.id for one in messages if placeholders(one.id) != placeholders(one.string)] == []


@each_catalogue
def test_the_compiled_catalogue_is_current(path):
    def messages(content):
        return {key: text for key, text in GNUTranslations(BytesIO(content))._catalog.items() if key}

    compiled = path.with_suffix(".mo").read_bytes()
    assert messages(compiled) == messages(translations.compiled(translations.read(path)))


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de_DE.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "fr:de:en"}, "de"),
        ({"LANG": "fr_FR.UTF-8"}, "en"),
    ],
)
def test_the_environment_names_the_systems_language(no_locale, monkeypatch, variables, language):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert i18n.system_language() == language


@pytest.mark.parametrize(("id", "language"), [(0x0807, "de"), (0x0409, "en"), (0, "en")])
def test_windows_is_asked_for_its_display_language(no_locale, monkeypatch, id, language):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: id)
    monkeypatch.setattr(i18n, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    assert i18n.system_language() == language


def test_macos_lists_its_languages_in_the_preferences(no_locale, monkeypatch, tmp_path):
    monkeypatch.setattr(i18n, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    assert i18n.system_language() == "en"
    (folder := tmp_path / "Library" / "Preferences").mkdir(parents=True)
    listed = plistlib.dumps({"AppleLanguages": ["gsw-CH", "de-CH", "en"]}, fmt=plistlib.FMT_BINARY)
    (folder / ".GlobalPreferences.plist").write_bytes(listed)
    assert i18n.system_language() == "de"


@pytest.mark.parametrize(
    ("setting", "system", "words"),
    [
        ("de", "en", "im Mittel 3,5"),
        ("en", "de", "mean 3.5"),
        ("system", "de", "im Mittel"),
        ("ÿ", "en", "mean"),
    ],
)
def test_the_setting_comes_before_the_system_on_the_command_line(user_home, setting, system, words):
    (user_home / "settings.ini").write_text(f"[General]\nlanguage={setting}\n", "utf-8")
    assert words in tableside("odds", "d6", LANGUAGE=system).stdout


def test_json_is_the_same_in_german():
    arguments = ("roll", "2W6+1", "--faces", "3,4", "--json")
    assert json.loads(tableside(*arguments, LANGUAGE="de").stdout) == json.loads(tableside(*arguments).stdout)


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [("2 Std 30 Min", 9000), ("3 Tage", 259200), ("1,5 Stunden", 5400), ("30 Sek.", 30), ("8 h", 28800)],
)
def test_a_length_of_time_can_be_typed_in_german(typed, seconds):
    assert durations.read_seconds(typed) == seconds


def test_a_length_of_time_reads_back_as_german_shows_it(german):
    for seconds in (45, 90, 9000, 90000, 172800):
        assert durations.read_seconds(say(durations.length(seconds))) == seconds


def test_rounds_can_be_typed_in_german():
    assert [durations.read_rounds(typed) for typed in ("3 Runden", "1 Runde", "2 KR", "3 Tage")] == [
        3,
        1,
        2,
        None,
    ]
    assert [durations.read_named_round(typed) for typed in ("Runde 4", "bis zur Runde 5", "4")] == [
        4,
        5,
        None,
    ]


def test_dice_and_chances_are_written_the_german_way(german):
    assert dice.written("4d6dl1 + d% adv") == "4W6dl1 + W% adv"
    assert dice.parse(dice.written("4d6d1+d20")).text == dice.parse("4d6d1+d20").text
    assert dice.format_chance(Fraction(1, 4)) == "25\u202f%"


def with_a_hero(game_id):
    play = Play(systems.game(game_id))
    play.do(add_combatants, "Orla", hero=True)
    return play


@pytest.mark.parametrize("game_id", EVERY_GAME)
def test_a_german_template_is_understood_in_either_language(game_id):
    def meanings(content):
        headers = content.decode("utf-8-sig").splitlines()[0].split(";")
        return Columns(state).meanings(headers)

    state = with_a_hero(game_id).state
    english = template(state, ";")
    i18n.speak("de")
    try:
        german = template(state, ";")
        read_in_german = meanings(german)
    finally:
        i18n.speak("en")
    assert german != english
    assert read_in_german == meanings(german) == meanings(english)
    assert TO_NOTES not in read_in_german


def test_a_condition_takes_what_the_german_hints_suggest(german):
    play = with_a_hero("machines-and-sorcery")
    who = play.state.all(Combatant)[0].id
    for lasts in ("3 Runden", "Runde 4", "10 Min", "8 Std"):
        play.do(add_condition, [who], lasts, lasts, changes={"Ges": -5, "Stä": 1})
    made = play.state.of(Condition, who)
    assert [say(time_left(play.state, one)) for one in made] == ["3 Runden", "3 Runden", "10 Min", "8 Std"]
    assert made[0].changes == {"dexterity": -5, "strength": 1}


def test_a_sheet_filled_in_german_keeps_its_numbers_in_english():
    play = with_a_hero("mechwarrior")
    skills = [{"name": "Wahrnehmung", "level": 3}, {"name": "Schütze/Mech", "level": 4}]
    pilot = play.state.all(Combatant)[0].but(sheet={"skills": skills})
    assert mechwarrior.skill(play.state, pilot, "Perception").level == 3
    assert mechwarrior.skill(play.state, pilot, "Schütze/Mech").characteristic == "physical"

    play = with_a_hero("machines-and-sorcery")
    gear = [{"item": "Gürtel", "skill": "Stärke", "bonus": 2}]
    smith = play.state.all(Combatant)[0].but(sheet={"bonus": 1, "gear": gear})
    assert (sorcery.attribute(play.state, smith, "strength"), sorcery.skills(play.state, smith)) == (3, {})


def test_a_name_that_is_also_a_word_of_ours_is_not_translated(german):
    play = Play(systems.game("machines-and-sorcery"))
    play.do(add_combatants, "Lookout")
    play.hurt(play.state.all(Combatant)[0].id, 1)
    (person,) = (field for field in correctable(play.state, play.last) if field.key == "who")
    assert i18n._("Lookout") != "Lookout"
    assert [i18n._(label) for label in person.options.values()] == ["Lookout"]


def test_the_command_line_refuses_in_german():
    assert "diese Argumente fehlen: --system" in tableside("import", "x.csv", LANGUAGE="de").stderr


def test_the_command_line_helps_in_the_chosen_language_whatever_the_systems(user_home):
    (user_home / "settings.ini").write_text("[General]\nlanguage=de\n")
    lines = tableside("export", "--help", LANGUAGE="en").stdout.splitlines()
    assert lines[0].startswith("Aufruf: ")
    assert {"Argumente:", "Optionen:"} <= set(lines)


def test_no_message_hides_in_an_f_string_where_extraction_misses_it():
    known = translations.read(translations.catalogue_files()[0])
    hidden = [
        f"{path.name}:{call.lineno}"
        for path in translations.recipe.SOURCE.rglob("*.py")
        for text in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(text, ast.JoinedStr)
        for call in ast.walk(text)
        if isinstance(call, ast.Call)
        and ast.unparse(call.func) in ("_", "ngettext")
        and isinstance(call.args[0], ast.Constant)
        and call.args[0].value not in known
    ]
    assert hidden == []


def test_looking_up_the_users_words_does_not_make_the_same_words_theirs_for_the_app():
    i18n.wordings(i18n.Verbatim("Words of a game file"))
    assert type(i18n._("Words of a game file")) is str
