"""A campaign stays whole and sound through every change of the game that it holds."""

import pytest

from tableside import systems
from tableside.exchange.character_file import CharacterFileError, read_character, write_character
from tableside.exchange.export import SUFFIXES, export
from tableside.storage import CampaignFile
from tableside.systems.from_file.game import game_from
from tableside.systems.from_file.records import LastRoll
from tableside.systems.from_file.updating import changes, update_game
from tableside.table.charts.resistance_chart import TrueChart
from tableside.table.core import messages
from tableside.table.core.combatants import Combatant, Condition, DueRoll
from tableside.table.core.house_rules import HouseRules, set_house_rule
from tableside.table.core.state import Refusal, State
from tableside.table.dispatcher import demo_records
from tableside.table.people.sheets import edit_sheet
from tableside.table.preparation.library import character_of, keep_combatant
from tableside.table.rolls.kind import kind_of
from tableside.table.rolls.logged import roll_of
from tableside.table.rolls.saved_checks import save_check
from tableside.table.time.conditions import Effects, add_condition
from tests.released.samples import GAME_FILE
from tests.table.play import Play

TEXT = GAME_FILE.read_text(encoding="utf-8")
WATER = "[resistances.water]\ndefault = 6\nbelow_zero = true\n"


def edited(*pairs):
    text = TEXT
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def without(first, following):
    return TEXT[TEXT.index(first) : TEXT.index(following)], ""


NO_STRIKE = (*without("[rolls.strike]", "[afterwards"), "attacks = [", "# [")
NO_LUCK = ("luck = { default = 50, min = 0, max = 99 }\n", "", "luck = 70, ", "")


@pytest.fixture
def start(path):
    plays = []

    def started(game):
        campaign = CampaignFile.create(path, game, demo_records(game))
        plays.append(Play(game, campaign, lambda: CampaignFile.open(path, systems.find)))
        return plays[-1]

    yield started
    for one in plays:
        one.table.ledger.close()


def mara(play):
    return play.state.all(Combatant)[0]


@pytest.fixture
def play(start):
    play = start(game_from(TEXT))
    who = mara(play).id
    play.say(
        "fight",
        "initiative",
        "mara spear raider 6 5 4",
        "damage mara 8 water",
        "temporary mara 2 water",
        "mara is dazed",
    )
    play.do(add_condition, [who], "parched", effects=Effects("1", {"water": 1}, "water"))
    play.do(edit_sheet, who, "health_dice", {"water": "1d6"})
    play.do(keep_combatant, who)
    play.do(save_check, "Ambush", kind_of(play.state, "strike").proposed(play.state, [who]))
    play.do(set_house_rule, "rule_edge", 1)
    play.say("raider knife mara 6 6", "mara brawn 1 2")
    assert play.state.count(DueRoll) == play.state.count(LastRoll) == 1
    return play


def log(play):
    return play.table.ledger.entries(None, 999)


def told(play, text):
    return changes(play.state, game_from(text))


def stored(play):
    return [one for one in play.state.records() if one.UNDOABLE], log(play)


UPDATES = {
    "New on the sheet: Fame.": ("[counters]\n", "[counters]\nfame = {}\n"),
    "Luck is no longer shown, but its value is kept for Mara, Mara (library).": NO_LUCK,
    "Conditions stay, but no longer act on a resistance that is gone, for Mara.": (WATER, ""),
    "Damage now goes to Water, unless": (WATER, "", "[resistances.body]", f"{WATER}[resistances.body]"),
    "Water cannot go below 0, so it is raised to 0 for Mara.": ("below_zero = true\n", ""),
    "Spear (Mara), Knife (Raider), Spear (Mara (library)).": NO_STRIKE,
    "again: Spear (Mara), Spear (Mara (library)).": ("wild", "bold"),
    "saved checks no longer work as saved, so set them up again: Ambush.": NO_STRIKE,
    "open to correction: Test, Party, Opposed, Push.": ("2d6 + trait", "3d6 + trait"),
    "The latest roll can no longer be followed up for Mara.": without("[afterwards", "[figures"),
    "Rolls that are waiting are dropped for Raider.": (
        *("[resistances.body]", "[resistances.life]", "body = 9", "life = 9", "Body =", "Life ="),
    ),
    "House rules that are gone: Edge.": ("edge = { default = 0, min = 0, max = 5 }\n", "", " + edge", ""),
    "go back to their default: Edge.": ("edge = { default = 0, min = 0, max = 5 }", "edge = false"),
    "“dazed” stays on Mara, but": ('name = "dazed"', 'name = "reeling"'),
    "Initiative is found differently.": without("[initiative]", "[conditions]"),
    "The present order stays": ('dice = "d10"', 'dice = "2d4"'),
    "The rules stay the same.": ("Never edit it.", ""),
}


@pytest.mark.parametrize("sentence", UPDATES)
def test_an_update_is_foretold_loses_nothing_and_is_one_step_across_restarts(play, sentence):
    text, before, record = edited(*UPDATES[sentence]), stored(play), play.record
    sheets, entries = [one.sheet for one in play.state.all(Combatant)], log(play)
    assert sentence in "\n".join(told(play, text))
    assert stored(play) == before
    play.do(update_game, text)
    after = stored(play)
    play.reopen()
    assert (play.state.game.text, stored(play), told(play, text)) == (text, after, [])
    assert [one.sheet for one in play.state.all(Combatant)] == sheets
    assert (log(play)[1:], play.record) == (entries, record)
    for kind in SUFFIXES:
        assert "Game updated: Salt Road" in "".join(
            export(play.state, play.table.ledger, kind, players=False)
        )
    play.table.undo()
    play.reopen()
    assert (play.state.game.text, stored(play)) == (TEXT, before)
    play.table.redo()
    assert stored(play) == after
    play.say("next", "next", "next", "mara wits", "add Mara", "restore")
    assert play.table.ledger.trouble == ""


def test_a_roll_can_be_corrected_for_as_long_as_its_rules_hold(play):
    def judged():
        return {one.procedure for one in log(play) if roll_of(play.state, one)}

    play.do(update_game, edited("2d6 + trait", "3d6 + trait", 'verb = "strikes"', 'verb = "smites"'))
    assert judged() == {"initiative", "strike", "damage", "temporary"}
    play.do(update_game, TEXT)
    assert "test" in judged()


@pytest.mark.parametrize(
    ("fault", "pairs"),
    [
        ("scores.luck: what Mara has", ("max = 99", "max = 60", "luck = 70", "luck = 1")),
        ("numbers.guard: what Mara has", ("max = 20", "max = 7", "guard = 8", "guard = 1")),
        (
            "numbers.home: what Mara has",
            ("home = {}", "", "[numbers]", "[numbers]\nhome = {}", '"The coast"', "1"),
        ),
        ("lists.crafts: what Mara has", ("signed = true", "max = 2", "riding = 3", "riding = 1")),
        ("rolls.test.total", ("2d6 + trait", "2d6 + triat")),
    ],
)
def test_a_file_that_does_not_fit_is_refused_by_key_and_person(play, fault, pairs):
    before = stored(play)
    with pytest.raises(Refusal, match=fault):
        play.do(update_game, edited(*pairs))
    assert stored(play) == before


def test_the_library_counts_too_and_so_does_a_value_that_was_only_kept(play):
    play.do(edit_sheet, mara(play).id, "scores", {"luck": 5})
    play.do(update_game, edited(*NO_LUCK))
    with pytest.raises(Refusal, match=r"scores.luck: what Mara \(library\) has"):
        told(play, edited("max = 99", "max = 60", "luck = 70", "luck = 1"))


def test_undone_play_comes_back_with_its_own_game(play):
    play.do(update_game, dry := edited(WATER, ""))
    play.say("damage mara 1")
    after = stored(play)
    play.say("undo", "undo")
    play.do(update_game, edited(*NO_STRIKE))
    play.table.jump(*play.table.ledger.way_back_to(play.table.ledger.undone_play(1)[0].id))
    play.reopen()
    assert (play.state.game.text, stored(play)) == (dry, after)


def test_the_plot_keeps_each_line_with_its_resistance(play):
    play.do(update_game, edited(WATER, "", "[resistances.body]", f"{WATER}[resistances.body]"))
    chart = TrueChart(play.state.game)
    for entry in reversed(log(play)):
        for snapshot in entry.snapshots:
            chart.follow(int(entry.id), snapshot)
    lines = chart.rows[play.state.all(Combatant)[1].id].lines
    assert {name: [one.label for one in line] for name, line in lines.items()} == {
        "Body": ["9 / 9", "5 / 9"],
        "Water": ["6 / 6"],
    }


def test_a_resistance_that_the_gm_named_can_go_and_return(start):
    play = start(systems.game("any"))
    who = mara(play).id
    play.do(set_house_rule, "resistances", "HP, Mana")
    play.hurt(who, 3, "mana")
    play.do(add_condition, [who], "drained", effects=Effects("1", {"mana": 2}, "mana"))
    play.do(set_house_rule, "resistances", "HP")
    play.reopen()
    assert [(one.raises, one.damage) for one in play.state.of(Condition, who)] == [({}, "")]
    play.do(set_house_rule, "resistances", "HP, Mana")
    assert play.left(who, "mana") == 7
    play.do(update_game, TEXT.replace('"salt-road"', '"any"'))
    play.reopen()
    assert (play.state.one(HouseRules).values, play.table.ledger.trouble) == ({}, "")


def test_words_read_by_the_file_in_force_whatever_else_is_loaded(play, monkeypatch):
    label, other = play.state.game.tracks[0].label, edited("Körper", "Leib")
    monkeypatch.setattr(messages, "language", lambda: "de")
    told(play, other)
    assert messages.say(label) == "Körper"
    play.do(update_game, other)
    assert messages.say(label) == "Leib"
    play.table.undo()
    assert messages.say(label) == "Körper"


@pytest.mark.parametrize(("id", "known_as"), [("samsara", "samsara-file"), ("moves", "moves")])
def test_a_file_with_the_id_of_one_of_ours_keeps_its_own_rules_and_figures(start, id, known_as):
    play = start(game_from(edited("salt-road", id)))
    play.reopen()
    game = play.state.game
    assert (game.id, game.title, [one.name for one in systems.stock_of(game)]) == (
        known_as,
        "Salt Road",
        ["Raider"],
    )


def test_a_character_file_holds_what_its_game_still_has(play, tmp_path):
    def saved():
        write_character(tmp_path / "mara", play.state, character_of(mara(play)), {}.get)
        return read_character(tmp_path / "mara", play.state).sheet

    assert saved() == mara(play).sheet
    play.do(update_game, edited(*NO_STRIKE))
    with pytest.raises(CharacterFileError, match="version of the game: The attack “Spear”"):
        read_character(tmp_path / "mara", play.state)
    assert saved() == mara(play).sheet | {"attacks": []}
    with pytest.raises(CharacterFileError, match="a character for “salt-road”"):
        read_character(tmp_path / "mara", State(systems.game("moves")))
