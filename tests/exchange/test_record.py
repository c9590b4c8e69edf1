import csv
import io
import re
from html.parser import HTMLParser

import pytest

from tableside import systems
from tableside.exchange.export import SUFFIXES, export
from tableside.exchange.export import parts as export_parts
from tableside.exchange.export.for_players import players_parts
from tableside.table.core.combatants import Combatant
from tableside.table.core.house_rules import set_house_rule
from tableside.table.core.messages import Message
from tableside.table.core.timeline import Scene
from tableside.table.journal.notes import CampaignNotes
from tableside.table.people import lineup, resistances, sheets
from tableside.table.rolls.correction_form import correctable
from tableside.table.rolls.harm.damage import DAMAGE
from tableside.table.stage import handouts, modes, reveals, scenes, waiting
from tableside.table.time import turns
from tests.games import WITH_TWO_FILES
from tests.systems.ms_play import check_plan
from tests.table.play import Play
from tests.table.twins import run

each_format = pytest.mark.parametrize("kind", SUFFIXES)


def exported(play, kind, players=False, **options):
    return "".join(export(play.state, play.table.ledger, kind, players=players, name="Traitor", **options))


def rows(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def plotted(play):
    """The values of each hero's first line, in each of the players' plots."""
    parts = players_parts(play.state, play.table.ledger)
    return [
        {
            row.name: [span.label for run in chart.runs(row, chart.columns[0]) for span in run]
            for row in chart.rows.values()
        }
        for chart in (part.chart for part in parts if isinstance(part, export_parts.Plot))
    ]


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.addresses, self.texts = [], [], []
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, text):
        self.texts.append(text)


@pytest.fixture
def ann(play):
    return play.add("Ann", hero=True, physical=20)


def test_the_record_holds_every_public_result_in_order_across_pages(play, ann, monkeypatch):
    monkeypatch.setattr(export_parts, "PAGE", 3)
    for face in range(1, 21):
        play.roll(check_plan(play, ann, hidden=True), face, visibility=None if face % 4 else "gm_only")
    totals = [row["total"] for row in rows(exported(play, "csv", players=True))]
    assert totals == [str(face) for face in range(1, 21) if face % 4]


@each_format
def test_secrets_are_marked_for_the_gm_and_absent_for_the_players(play, ann, kind):
    spy, vess = play.add("Spy", hidden=True), play.add("Vess", alias="Ferryman")
    play.fight()
    play.roll(check_plan(play, spy), 3)
    play.roll(check_plan(play, vess), 17)
    play.hurt(ann, 2)
    whole, public = exported(play, kind), exported(play, kind, players=True)
    for secret in ("Spy", "Vess", "Fight starts", "Day 1", "GM only", "The players saw: Ferryman"):
        assert secret in whole
        assert secret not in public
    assert "Ferryman" in public
    assert "Traitor" not in public
    assert "Round" not in public


@pytest.mark.parametrize("kind", SUFFIXES)
def test_the_notes_of_the_running_scene_are_the_gms_alone(play, kind):
    play.do(scenes.start_scene, "Quay", notes="The ferryman lies")
    assert ["The ferryman lies" in exported(play, kind, players) for players in (False, True)] == [
        True,
        False,
    ]


def test_damage_is_a_sum_that_adds_up(play, ann):
    play.roll(play.plan(DAMAGE.proposed(play.state, [ann]).but(amount="1d4+2")), "=4")
    assert "2 + 2 = 4" in exported(play, "markdown").replace("\\", "")


def test_names_stay_text(play):
    names = ["<b>x</b><script>y</script>", "=SUM(1)", "*a* [b](http://c) | `d`", "Jörg &amp; %s {0}"]
    play.do(scenes.start_scene, names[0])
    for who in play.heroes(*names):
        play.hurt(who, 1)
    for players in (False, True):
        page = Page(exported(play, "html", players))
        assert ("script" not in page.tags, "b" not in page.tags, page.addresses) == (True, True, [])
        assert {*names, *(f"{name} takes 1" for name in names)} <= set(page.texts)
        assert "'=SUM(1) takes 1" in [row["event"] for row in rows(exported(play, "csv", players))]
        text = exported(play, "markdown", players)
        assert r"**\*a\* \[b\](http\://c) \| \`d\` takes 1**" in text
        assert not re.search(r"(?<!\\)[<&]", text)


def test_pictures_are_inside_the_page_and_a_portrait_is_there_once(play, ann):
    face, map = (play.table.ledger.add_image(data) for data in (b"\x89PNG face", b"\xff\xd8 map"))
    play.do(sheets.edit_sheet, ann, "portrait", face)
    play.do(handouts.show_handout, handouts.Handout(name="Forgery", picture=map))
    play.hurt(ann, 1)
    play.hurt(ann, 1)
    source = exported(play, "html", players=True)
    assert [one.split(";")[0] for one in Page(source).addresses] == [
        *("data:image/jpeg", "data:image/png", "#portrait0")
    ]
    assert "Forgery" not in source


@each_format
@pytest.mark.parametrize("players", [False, True])
def test_the_last_scene_alone(play, ann, kind, players):
    play.do(scenes.start_scene, "Quay")
    play.hurt(ann, 7)
    play.do(scenes.start_scene, "Ferry")
    play.hurt(ann, 2)
    text = exported(play, kind, players, last_scene=True)
    assert [word in text for word in ("Quay", "takes 7", "Ferry", "takes 2")] == [False, False, True, True]


def test_the_players_plot_has_the_party_as_shown(play, ann):
    play.hurt(play.add("Thug"), 3)
    play.hurt(ann, 2)
    secret = play.hurt(ann, 5, secret=True)
    assert plotted(play) == [{"Ann": ["20", "18"]}]
    play.do(reveals.reveal, secret)
    assert plotted(play) == [{"Ann": ["20", "18", "13"]}]
    assert 'aria-label="20 → 18 → 13"' in exported(play, "html", players=True)
    play.table.undo()
    assert plotted(play) == [{"Ann": ["20", "18"]}]


@pytest.mark.parametrize(("style", "plots"), [("words", [{"Ann": ["unhurt", "hurt"]}]), ("none", [])])
def test_the_players_plot_follows_the_house_rule(play, style, plots):
    play.do(set_house_rule, "party_meters", style)
    ann = play.add("Ann", hero=True, physical=20)
    play.hurt(ann, 2)
    play.hurt(ann, 3)
    assert plotted(play) == plots


def test_a_pause_gives_nothing_until_it_ends_and_then_only_its_outcome(play, ann):
    play.hurt(ann, 1)
    play.do(modes.set_mode, "frozen")
    before = play.exports
    play.do(waiting.withhold, [play.hurt(ann, 9)])
    play.do(resistances.set_resistance, ann, "physical", 9)
    play.do(resistances.set_resistance, ann, "physical", 8)
    play.do(scenes.start_scene, "Lair")
    play.do(scenes.start_scene, "Vess's cabin")
    play.add("Vess", alias="Ferryman")
    assert play.exports == before
    play.do_aliased(modes.set_mode, "live")
    assert plotted(play) == [{"Ann": ["20", "19", "17"]}]
    assert re.findall("## .*", play.exports["markdown"]) == ["## Ferryman's cabin"]


def test_undoing_into_an_earlier_pause_while_frozen_shows_nothing_new(play, ann):
    play.do(modes.set_mode, "frozen")
    play.do(waiting.withhold, [play.hurt(ann, 9)])
    play.do(modes.set_mode, "live")
    play.do(modes.set_mode, "frozen")
    while play.left(ann, shown=True) == 20:
        play.table.undo()
    assert plotted(play) == []


def test_a_fight_does_not_divide_the_players_plot_but_does_the_gms(play, ann):
    play.hurt(ann, 1)
    play.fight()
    play.hurt(ann, 1)
    play.do(turns.end_fight)
    play.do(lineup.remove_combatants, [ann])
    assert plotted(play) == [{"Ann": ["20", "19", "18"]}]
    captions = re.findall("<figcaption>(.*?)<", exported(play, "html"))
    assert captions == ["Resistances", "Resistances over the fight"]


@pytest.mark.parametrize("game_id", WITH_TWO_FILES)
def test_every_move_of_every_game_is_exported(game_id):
    play = Play(systems.game(game_id))
    run([play], 1, None, [[]])
    log = play.table.ledger.entries(None, None)
    passages = len(log) + bool(play.state.one(Scene).notes) + bool(play.state.one(CampaignNotes).text)
    assert len(rows(exported(play, "csv"))) == passages
    assert len(rows(exported(play, "csv", players=True))) == sum(bool(entry.card) for entry in log)
    assert len(re.findall("(?m)^ *- ", exported(play, "markdown"))) == passages
    assert "figure" in Page(exported(play, "html")).tags


def test_a_withheld_picture_can_be_revealed_and_a_correction_keeps_a_handouts_lines(play):
    play.do(modes.set_mode, "frozen")
    play.do(handouts.show_handout, handouts.Handout(picture=play.table.ledger.add_image(b"map")))
    play.do(waiting.withhold, [picture := play.last.id])
    play.do(modes.set_mode, "live")
    assert "<img" not in play.exports["html"]
    play.do(reveals.reveal, picture)
    assert "<img" in play.exports["html"]
    play.do(handouts.show_handout, handouts.Handout(text="Come\nalone"))
    (text,) = correctable(play.state, play.last)
    assert text.check(text.default) == "Come\nalone"


CONTROLS = "\x00\x07\x08\x0b\x0c\x1b\x1c\x7f\x85\x9b\u2028\u202e\u2067"


@each_format
@pytest.mark.parametrize("players", [False, True])
def test_control_characters_reach_no_export(play, kind, players):
    play.do(scenes.start_scene, f"Gate{CONTROLS}house")
    ann = play.add("Ann", hero=True)

    def rename(draft):
        """Stores a name as a file may hold it, though no form would take it."""
        draft.put(draft.get(Combatant, ann).but(name=f"Ann{CONTROLS}\rie"))
        return Message("rename")

    play.do(rename)
    play.hurt(ann, 3)
    play.do(handouts.show_handout, handouts.Handout(text=f"First{CONTROLS}line\nSecond line"))
    text = "".join(export(play.state, play.table.ledger, kind, players=players, name=f"Night{CONTROLS}"))
    assert all(word in text for word in ("Gate", "house", "Ann", "ie takes 3", "Second line"))
    assert not set(text.replace("\r\n", "\n") if kind == "csv" else text) & {*CONTROLS, "\r"}
    assert kind == "markdown" or "line\nSecond line" in text


def test_taking_a_control_character_out_makes_no_formula_and_no_link(play):
    play.do(scenes.start_scene, "\u202e=SUM(1) www\u202e.example.org")
    play.hurt(play.add("Ann", hero=True), 3)
    assert rows(exported(play, "csv"))[-1]["scene"] == "'=SUM(1) www.example.org"
    assert r"www\.example.org" in exported(play, "markdown")
