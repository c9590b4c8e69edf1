"""Rosters as GMs keep them, in which something must be guessed, said or chosen."""

import re
from dataclasses import replace

import pytest

from tableside import systems
from tableside.cli import main
from tableside.exchange.roster import attack_cells
from tableside.exchange.roster.columns import Columns
from tableside.exchange.roster.guessing import Meanings
from tableside.exchange.roster.layout import layout_of
from tableside.exchange.roster.reading import Reader
from tableside.exchange.roster.sources import text_grids
from tableside.exchange.roster.text_encodings import ENCODINGS, decoded
from tableside.storage import CampaignFile
from tableside.table.core import fields
from tableside.table.core.combatants import Combatant
from tableside.table.core.state import State
from tableside.table.preparation import library
from tableside.table.rolls.free_dice import Free
from tests.exchange.test_roster_files import GAME, SAMPLES, saved
from tests.exchange.test_roster_files import run as run

each_game = pytest.mark.parametrize("game", systems.ids())
TROLL, RAT, MARA = "Bog troll", "Crypt rat", "Mara Venn"


def awkward(name):
    return (SAMPLES / "awkward" / f"{name}.csv").read_bytes()


def names(result):
    return [one["name"] for one in result.read]


def heroes(result):
    return [one["name"] for one in result.read if one["player_character"]]


def scores(result, name):
    return [one["attributes"][name] for one in result.read]


def physical(result):
    return [tuple(one["resistances"]["physical"].values()) for one in result.read]


def bestiary(attacks, rows=700):
    headers = [
        "Monster",
        "Size",
        "Type",
        "Alignment",
        "Armor Class",
        "Hit Points",
        "Speed",
        "STR",
        "CR",
        "Attacks",
    ]
    cells = [
        "Large",
        "giant",
        "any",
        "15 (natural armor)",
        "59 (7d10+21)",
        "30 ft.",
        "9 (+4)",
        "1/4",
        attacks,
    ]
    return saved([headers, *([f"Beast no. {number}a", *cells] for number in range(rows))])


@each_game
@pytest.mark.parametrize(
    ("file", "everyone", "party"),
    [
        ("player-is-dm", [MARA, TROLL, RAT, "Wegelagerer"], [MARA]),
        ("pc-npc-column", [MARA, TROLL], [MARA]),
        ("header-monster", [TROLL, RAT], []),
        ("header-creature-name", [TROLL, RAT], []),
        ("no-header", [MARA, "Osk", TROLL], []),
        ("data-row-as-header", [TROLL, RAT, MARA, "Osk"], [MARA, "Osk"]),
        ("hit-points", [TROLL, RAT], []),
        ("number-with-remark", [TROLL, "Tin guard", "Marsh ghost", RAT], []),
        ("nickname-in-quotes", ['"Big" Osk', RAT], []),
        ("markdown-table", [TROLL], []),
    ],
)
def test_every_game_finds_everyone_and_the_heroes(run, game, file, everyone, party):
    result = run(awkward(file), game=game)
    assert (names(result), heroes(result)) == (everyone, party)
    assert "skipped" not in result.errors


@pytest.mark.parametrize(
    "word",
    ["DM", "dm", "Sam (DM)", "GM/NPC", "the GM", "Dungeon Master", "Keeper", "Enemy", "Gegner", "no", "n/a"],
)
def test_a_word_for_the_gm_or_a_foe_is_no_player(run, word):
    result = run(f"Name,Player\nAnn,Theo\nRat,{word}\nBob,Ida Meister\n")
    assert (heroes(result), result.read[1]["player"]) == (["Ann", "Bob"], None)
    assert f"“{word}” is taken for no player, so Rat is not a hero" in result.errors


@pytest.mark.parametrize(
    ("header", "hero", "foe"),
    [
        ("Type", "Player", "Monster"),
        ("Seite", "Held", "Gegner"),
        ("NPC", "no", "yes"),
        ("PC/NPC", "PC (retired)", "NPC (ally)"),
        ("Is player", "TRUE", "FALSE"),
    ],
)
@pytest.mark.parametrize("name", ["Name", "Who"])
def test_a_column_of_sides_tells_the_heroes(run, name, header, hero, foe):
    result = run(f"{name},Init,{header}\nRat,1,{foe}\nAnn,2,{hero}\nBat,3,\n")
    assert (names(result), heroes(result)) == (["Rat", "Ann", "Bat"], ["Ann"])


def test_the_command_line_asks_for_heroes_and_takes_an_answer(run, capsys):
    main(["import", str(SAMPLES / "awkward/no-header.csv"), "--system", GAME])
    assert "No column says who is a hero" in capsys.readouterr().err
    assert heroes(run(awkward("no-header"), "--hero", "osk", "--hero", MARA)) == [MARA, "Osk"]
    assert heroes(run(awkward("no-header"), "--heroes", "all", "--foe", TROLL)) == [MARA, "Osk"]
    result = run(awkward("player-is-dm"), "--heroes", "none", "--hero", TROLL)
    assert (heroes(result), "Bog troll is not a hero" in result.errors) == ([TROLL], False)


@pytest.mark.parametrize(
    "text",
    [
        awkward("header-monster"),
        awkward("header-creature-name"),
        "No.,Thing,DEX\n1,Bog troll,1\n2,Crypt rat,4\n",
        "id,Size,monster_name,Dex Score\na,Large,Bog troll,1\nb,Tiny,Crypt rat,4\n",
        "Player,Class,DEX\nBog troll,Bard,1\nCrypt rat,Thief,4\n",
        "Player,PC,DEX\nJo,Bog troll,1\nAl,Crypt rat,4\n",
        "Monsters,,\n,,\nThing,Size,DEX\nBog troll,Large,1\nCrypt rat,Tiny,4\n",
        "Monster,Bog troll,Crypt rat\nDEX,1,4\n",
    ],
)
def test_the_names_are_found_without_their_header_and_that_is_said(run, text):
    result = run(text)
    assert (names(result), scores(result, "Dexterity")) == ([TROLL, RAT], [1, 4])
    assert "is read as Name" in result.errors


@pytest.mark.parametrize(
    "text", ["Dear all,\nsee you on Friday, at mine\nBring dice, please\n", "milk\neggs\n"]
)
def test_a_text_with_no_known_header_and_no_numbers_is_refused(run, text):
    result = run(text)
    assert (result.status, "--column A=Name" in result.errors) == (2, True)


@pytest.mark.parametrize(
    "text",
    [
        "Ann,3,pc\nRat,1,npc\nWill,2,pc\n",
        "Ann,Player,1/2\nRat,Monster,1/4\nWill,Player,2\n",
        "Ann,\nRat,7 (2d6)\nWill,3\n",
        "Ann,-\nRat,3\nWill,1\n",
        "Our party,\n,\nAnn,\uff13\nRat,2.00E+00\nWill,1\n",
        "sep=,\nAnn,3\nRat,2\nWill,1\n",
    ],
)
@pytest.mark.parametrize("game", [GAME, "enchanted-realms"])
def test_no_row_is_lost_without_headers(run, text, game):
    result = run(text, game=game)
    assert names(result) == ["Ann", "Rat", "Will"] and "No headers were found" in result.errors


def test_character_is_a_header_beside_a_number_and_a_side_above_a_monster(run):
    assert names(run("Character,2026\nAnn,1\n")) == ["Ann"]
    assert heroes(run("Who,Init,Type\nAnn,1,Character\nRat,2,Monster\n")) == ["Ann"]


def test_headers_and_meanings_can_be_chosen(run):
    text = "Party,2026\nWho,Might\nAnn,3\n"
    result = run(text, "--header-row", 2, "--column", "might=STR", "--column", "A=Name")
    assert (names(result), scores(result, "Strength"), result.errors) == (["Ann"], [3], "")
    assert names(run("Name,1\nAnn,2\n", "--header-row", "none")) == ["Name", "Ann"]
    assert names(run("Who,Ann,Bob\nMight,1,2\n", "--header-column", "a")) == ["Ann", "Bob"]
    [ann] = run("Name,STR,Hair\nAnn,2,red\n", "--column", "STR=notes", "--column", "C=ignore").read
    assert (ann["notes"], ann["attributes"]["Strength"]) == ("STR: 2", 0)


@pytest.mark.parametrize(
    ("flag", "value", "cause"),
    [
        ("--header-row", "9", "no row “9”"),
        ("--header-row", "²", "no row “²”"),
        ("--header-column", "Z", "no column “Z”"),
        ("--column", "B", "COLUMN=MEANING"),
        ("--column", "Z=STR", "no column “Z”"),
        ("--column", "B=Luck", "can mean: notes, ignore, Name"),
        ("--hero", "Cy", "called “Cy”"),
        ("--encoding", "runes", "cannot be read as “runes”"),
    ],
)
def test_a_wrong_option_is_named(run, flag, value, cause):
    result = run("Name,STR\nAnn,1\n", flag, value)
    assert (result.status, cause in result.errors) == (2, True)


@pytest.mark.parametrize("header", ["HP", "Hit Points", "health", "hit_points", "Max HP", "HP (avg)", "LeP"])
@pytest.mark.parametrize(("game", "first"), [(GAME, "physical"), ("enchanted-realms", "body")])
def test_hit_points_go_to_the_first_resistance(run, header, game, first):
    result = run(awkward("hit-points").replace(b"HP", header.encode()), game=game)
    assert [one["resistances"][first]["max"] for one in result.read] == [59, 3]
    assert f"“{header}” is read as" in result.errors


def test_hit_points_leave_a_resistance_to_its_own_column_and_skip_nobody(run):
    result = run("Name,HP,Physical\nAnn,5,18\n")
    assert (physical(result), result.read[0]["notes"]) == ([(18, 18)], "HP: 5")
    for headers in ("HP,Max HP", "Current HP,HP", "Physical,Physical max"):
        assert physical(run(f"Name,{headers}\nAnn,5,18\n")) == [(5, 18)]
    result = run("Name,HP\nAnn,5\nSwarm,varies\n")
    assert result.read[1]["notes"] == "HP: varies" and "Row 3, column B" in result.errors
    troll, rat = run(awkward("hit-points"), game="mechwarrior").read
    assert (troll["notes"], rat["resistances"]["monitor"]["current"]) == ("HP: 59", 3)


def test_hit_points_go_to_a_field_of_that_name_and_scores_can_share_a_cell():
    class Layered(type(systems.game(GAME))):
        tracks = tuple(replace(systems.game(GAME).tracks[0], id=id) for id in ("ward", "hp"))

        def stored_fields(self, state):
            saves = fields.Scores("saves", "Saves", names={"dex": "Dex", "con": "Con"})
            return [*(fields.Number(key, key) for key in ("ward", "hp", "ac")), saves]

    columns = Columns(State(Layered()))
    text = 'Name,Health,Armor Class,Saving Throws\nOgre,59 (7d10+21),11 (hide),"Con +3, Dex -1"'
    layout = layout_of(*text_grids(text, columns), columns)
    [ogre] = Reader(layout, columns, Meanings(layout, columns).of_places).lines()
    assert ogre.character.sheet == {"hp": 59, "ac": 11, "saves": {"con": 3, "dex": -1}}


def test_remarks_go_to_the_notes(run):
    result = run(awkward("number-with-remark"))
    assert scores(result, "Strength") == [9, 4, 0, 1]
    assert [one["notes"] for one in result.read] == ["STR: 9 (+4)", "Armour: 2 (shield)", "", ""]
    assert "Armour of Tin guard is read as 2" in result.errors


@pytest.mark.parametrize(
    ("cell", "left", "maximum"),
    [
        *((cell, 59, 59) for cell in ("59 (7d10+21)", "59[big]", "59*", "59 hp", "7d10 + 21", "9d10 (59)")),
        ("12/18 (poisoned)", 12, 18),
    ],
)
def test_a_resistance_as_a_stat_block_gives_it(run, cell, left, maximum):
    result = run(f"Name,Physical\nOgre,{cell}\n")
    assert (physical(result), result.read[0]["notes"]) == ([(left, maximum)], f"Physical: {cell}")


@pytest.mark.parametrize("cell", ["12 or 15", "2 d6", "18 Dec", "18 Dez.", "1 000", "4.5 (ish)"])
def test_what_is_not_clearly_one_number_is_still_not_guessed(run, cell):
    assert f"because STR is “{cell}”" in run(f"Name,STR\nOgre,{cell}\n").errors


def test_fractions_dashes_and_skills_without_numbers_skip_nobody(run):
    result = run('Name,Level,Skills,Attacks\nRat,1/4,"Stealth, Smell",—\nBat,2,Hearing,none\nCat,-,-,-\n')
    assert [one["notes"] for one in result.read] == [
        "Skills: Stealth, Smell\nLevel: 1/4",
        "Skills: Hearing",
        "Skills: -",
    ]


@pytest.mark.parametrize(
    "cell",
    [
        "Multiattack. It bites twice. Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 7 "
        "(2d4 + 2) piercing damage.\n**Spit.** *Ranged Attack Roll:* +3, range 30 ft. "
        "*Hit:* 1 (1d4 − 1) acid.",
        "Bite +4 (2d4+2 piercing), Spit +3 to hit, 1d4-1",
    ],
)
def test_attacks_are_found_in_a_stat_block(cell):
    assert attack_cells.from_stat_block(cell) == "Bite +4 2d4+2; Spit +3 1d4-1"


def test_a_game_that_reads_bonus_and_damage_gets_the_attacks_of_a_stat_block():
    class Terse(type(systems.game(GAME))):
        def read_attack(self, state, combatant, text):
            found = re.fullmatch(r"(\w+) \+\d (\S+)", text)
            return found and (found[1], Free(expression=found[2]))

    columns = Columns(State(Terse()))
    cell = "Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 7 (2d4 + 2) piercing."
    layout = layout_of(*text_grids(saved([["Name", "Actions"], ["Wolf", cell]]), columns), columns)
    [wolf] = Reader(layout, columns, Meanings(layout, columns).of_places).lines()
    assert [attack["name"] for attack in wolf.character.sheet["attacks"]] == ["Bite"]
    assert wolf.character.remarks == {"Actions: ": cell} and "“Bite +4 2d4+2”" in wolf.problems[0].text


@pytest.mark.parametrize("separator", ",;\t")
def test_a_nickname_keeps_its_quotation_marks_beside_quoted_cells(run, separator):
    text = 'Name~Notes\n"Big" Osk "the Bold"~"says ""hi""~\n""so"" on" \nOsk "Small"~"Hm" he said\n'
    assert [(one["name"], one["notes"]) for one in run(text.replace("~", separator)).read] == [
        ('"Big" Osk "the Bold"', f'says "hi"{separator}\n"so" on'),
        ('Osk "Small"', '"Hm" he said'),
    ]


def test_markdown_is_read_without_the_text_around_its_tables(run):
    text = (
        "# Foes\n\nName | STR | Notes\n--- | ---: | ---\n**Rat** | 1 | a \\| b\n[Bat](bat.md) | 2 |\n\n"
        "Some prose, too.\n\n| Name | DEX |\n|-|-|\n| Ann | 3 |\n"
    )
    result = run(text)
    assert (names(result), result.read[0]["notes"]) == (["Rat", "Bat"], "a | b")
    assert scores(run(text, "--sheet", "Table in row 10"), "Dexterity") == [3]
    assert names(run(saved([["Name", "Notes"], ["Imp", "a\n| d4 | Trick |\n|-|-|\n| 1 | x |"]]))) == ["Imp"]


@pytest.mark.parametrize(
    ("file", "encoding", "everyone"),
    [
        ("polish-1250", "cp1250", ["Łucja Żółć", "Zbój"]),
        ("russian-1251", "Windows-1251", ["Добрыня", "Разбойник"]),
    ],
)
def test_another_encoding_is_named_and_can_be_chosen(run, file, encoding, everyone):
    assert "read as Windows-1252" in run(awkward(file)).errors
    assert names(run(awkward(file), "--encoding", encoding)) == everyone


@pytest.mark.parametrize("text", ["Иван\n", 'Name\n"Иван\n', "Name,STR\nAnn,Иван\n"])
def test_a_refusal_names_the_encoding(run, text):
    result = run(text.encode("cp1251"))
    assert result.status == 2 and "Windows-1252" in result.errors and "--encoding" in result.errors


@pytest.mark.parametrize(
    ("everyone", "encoding"),
    [
        *((["Jörg", "Иван"], encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32")),
        (["Muñoz", "Weiß"], "cp1252"),
        (["ÄÖÜ", "“Œ” – €"], "cp1252"),
    ],
)
def test_usual_encodings_need_no_choice(run, everyone, encoding):
    assert names(run("Name,STR\n{},1\n{},2\n".format(*everyone).encode(encoding))) == everyone


def test_any_bytes_are_some_text_and_every_offered_encoding_works():
    assert decoded("Źrebak".encode("cp1250"))[1] == "latin_1"
    assert {decoded("Name".encode(encoding), encoding)[0] for encoding in ENCODINGS} == {"Name"}


def test_a_bestiary_goes_to_the_library_with_a_few_lines_said(run, tmp_path):
    path = tmp_path / "Beasts.tableside"
    result = run(bestiary("Bite 1d6+1"), "--into", path, "--foes-to", "library")
    assert set(physical(result)) == {(59, 59)} and len(result.errors.splitlines()) == 4
    assert result.errors.count("The same goes for 699 more") == 2
    with CampaignFile.open(path, systems.find) as campaign:
        records = list(campaign.records())
    assert [len(one.sheet["attacks"]) for one in records if isinstance(one, library.Character)] == [1] * 700
    assert not any(isinstance(one, Combatant) for one in records)


def test_more_foes_than_a_library_holds_are_refused(run, tmp_path):
    path, text = tmp_path / "Beasts.tableside", "Name\n" + "".join(f"Rat {n}x\n" for n in range(2001))
    flags = "--into", path, "--foes-to", "library"
    assert "library holds at most 2,000" in run(text, *flags).errors and not path.exists()
    assert run("Name\nBat\n", *flags).status == 0
    assert "this would make 2,002" in run(text, *flags).errors
