"""Rosters for the games that ship as files."""

import pytest

from tableside import systems
from tableside.exchange.roster.columns import Columns
from tableside.exchange.roster.layout import layout_of
from tableside.exchange.roster.reading import Reader
from tableside.exchange.roster.sources import text_grids
from tableside.exchange.roster.writing import roster, template
from tableside.paths import resource
from tableside.storage import CampaignFile
from tableside.table.core.combatants import Combatant
from tableside.table.core.state import State
from tableside.table.preparation import library
from tableside.table.preparation.importing import import_roster
from tests.exchange.test_awkward_rosters import bestiary
from tests.exchange.test_roster_files import run as run
from tests.exchange.test_roster_files import saved
from tests.exchange.test_roster_round_trip import characters, everything
from tests.systems.shipped_play import demo, stands
from tests.table.examples import in_memory

HEADERS = {
    "any": "Name,Player,HP,Initiative,Skills",
    "fifth-edition": "Name,STR,DEX,CON,INT,WIS,CHA,Proficiency,AC,HP,Skills,Saves,Attacks",
    "percentile": "Name,STR,CON,SIZ,DEX,APP,INT,POW,EDU,Luck,HP,Sanity,Skills",
}
each_game = pytest.mark.parametrize("game_id", HEADERS)


def empty(game_id):
    game = systems.game(game_id)
    return in_memory(game, game.first_records())


def imported(game_id, *rows):
    play = empty(game_id)
    columns = Columns(play.state)
    layout = layout_of(text_grids(saved(rows), columns)[0], columns)
    lines = Reader(layout, columns, columns.meanings(layout.headers)).lines()
    play.do(import_roster, [line.character for line in lines])
    play.add("Dummy", hp=99)
    return play


@each_game
def test_the_template_has_the_fixed_headers_and_reads_back(game_id):
    state = State(systems.game(game_id))
    blank = template(state).decode("utf-8-sig")
    assert set(HEADERS[game_id].split(",")) <= set(blank.strip().split(",")) and "Death" not in blank
    assert [one.name for one in characters(state, f"{blank}Mara,Ana\n")] == ["Mara"]


@each_game
def test_the_demo_comes_back_from_its_roster(game_id):
    play, other = demo(game_id), empty(game_id)
    other.do(import_roster, characters(other.state, roster(play.state)))
    assert everything(other.state) == everything(play.state)


@each_game
def test_the_roster_in_the_manual_is_read(game_id):
    page = resource("docs", f"{game_id}.md").read_text(encoding="utf-8")
    headers, _rule, *rows = page[page.index("| Name | Player") :].partition("\n\n")[0].splitlines()
    play = imported(game_id, *([cell.strip() for cell in row.split("|")[1:-1]] for row in (headers, *rows)))
    heroes = [one for one in play.state.all(Combatant) if one.hero]
    assert len(heroes) == len(rows) and all(
        one.sheet["attacks"] and "notes" not in one.sheet for one in heroes
    )


@pytest.mark.parametrize(
    ("game_id", "row", "line", "total", "after"),
    [
        ("any", {"HP": "7"}, "mara check 9", 9, (7, "up")),
        ("fifth-edition", {"HP": "7"}, "mara stealth 9", 9, (0, 7, "up")),
        ("fifth-edition", {"Saves": "DEX +5, CON +3"}, "mara con save 9", 12, (0, 10, "up")),
        ("fifth-edition", {"Saves": "Str, Wisdom -1", "STR": "16"}, "mara str save 9", 14, (0, 10, "up")),
        (
            "fifth-edition",
            {"Skills": "Stealth", "Prof": "3", "DEX": "14"},
            "mara stealth 9",
            14,
            (0, 10, "up"),
        ),
        ("percentile", {"CON": "60", "SIZ": "75", "POW": "65"}, "mara str 9", 9, (13, 65, "up")),
    ],
)
def test_a_roster_with_few_columns_gives_a_sheet_to_play(game_id, row, line, total, after):
    report = imported(game_id, ["Name", "Player", *row], ["Mara", "Ana", *row.values()]).say(line)
    assert (report["total"], stands(report, "Mara")) == (total, after)


def test_a_skill_of_no_known_name_still_needs_its_number(run):
    result = run(saved([["Name", "Skills"], ["Mara", "Stealth, Juggling"]]), game="fifth-edition")
    assert result.read == [] and "needs a whole number" in result.errors


def test_skills_may_be_written_in_per_cent():
    play = imported("percentile", ["Name", "Skills"], ["Mara", "Spot Hidden 60%, Fighting (Brawl) (45 %)"])
    assert [play.say(f"mara {skill} 60")["outcome"] for skill in ("spot hidden", "brawl")] == [
        "regular",
        "failure",
    ]
    assert play.say("mara brawl 45")["outcome"] == "regular"


@pytest.mark.parametrize(
    "cell", ["Blade +5 1d1+3 slashing + 2d1 fire", "Blade +5 4 (1d1+3) slashing plus 2 (2d1) fire"]
)
def test_two_kinds_of_damage_add_up(cell):
    play = imported("fifth-edition", ["Name", "Attacks"], ["Mara", cell])
    assert stands(play.say("mara blade dummy 15", ""), "Dummy")[1] == 99 - 6


def test_a_bestiary_goes_into_a_fifth_edition_library_in_one_step(run, tmp_path):
    path, text = tmp_path / "Beasts.tableside", bestiary("Bite +4 1d6+2; Claw +3 1d4")
    assert run(text, "--into", path, "--foes-to", "library", game="fifth-edition").status == 0
    with CampaignFile.open(path, systems.find) as campaign:
        records = list(campaign.records())
    sheets = [one.sheet for one in records if isinstance(one, library.Character)]
    assert [(one["hp"], one["ac"], len(one["attacks"])) for one in sheets] == [(59, 15, 2)] * 700
    play = in_memory(systems.game("fifth-edition"), records)
    report = play.say('add "Beast no. 7a"', 'add "Beast no. 8a"', '"Beast no. 7a" bite "Beast no. 8a" 11 5')
    assert stands(report, "Beast no. 8a") == (0, 54, "up")
