"""The exports tell each exchange as the players' screen does."""

import re
from html import unescape

import pytest

from tableside import systems
from tableside.exchange.export import gathering
from tableside.exchange.export.parts import Passage
from tableside.table.core.messages import Message
from tableside.table.core.player_view import Card
from tableside.table.core.records import Change, Edit
from tableside.table.dispatcher import demo_records
from tableside.table.stage.exchanges import Told
from tests.exchange.test_record import Page, exported, rows
from tests.table.play import MemoryLedger, Play

each_reader = pytest.mark.parametrize("players", [False, True])
DODGE = ("hound 1 attacks orla str 18", "orla reacts dodge 20")
BLOW = (
    *("hound 2 attacks quill str 19", "hadrik reacts intercept 20", "fenn reacts weaken 1"),
    *("hound 2 reacts to hadrik 2", "hit hadrik very 11", "hadrik 20"),
)


def demo_play(game_id):
    game, ledger = systems.game(game_id), MemoryLedger()
    ledger.commit(Change(Message("demo"), tuple(Edit(None, one) for one in demo_records(game))))
    return Play(game, ledger)


@pytest.fixture
def tower():
    return demo_play("machines-and-sorcery")


def passages(play, players=False):
    """Returns the titles in each passage of the Markdown, with a space for each step inwards."""
    found = []
    for indent, title in re.findall(r"(?m)^( *)- \*\*(.*?)\*\*", exported(play, "markdown", players)):
        found += [] if indent else [[]]
        found[-1].append(indent[::2] + title)
    return found


def articles(play, players=False):
    return re.findall("(?m)<article.*$", exported(play, "html", players))


def verdicts(play, players=False):
    return [row["verdict"] for row in rows(exported(play, "csv", players)) if row["verdict"]]


@each_reader
def test_an_attack_is_one_passage_with_its_chain_hit_and_fall(tower, players):
    tower.say(*BLOW)
    assert passages(tower, players) == [
        [
            *("Brass hound 2 attacks Quill", " Hadrik reacts", "  Brass hound 2 reacts", " Fenn reacts"),
            *(" Hadrik takes 11", " Hadrik rolls for consciousness"),
        ]
    ]
    (article,) = articles(tower, players)
    dice = re.findall(r'class="die"[^>]*>(\d+)', article)
    assert dice == (["20", "1", "20"] if players else ["19", "20", "2", "1", "20"])
    assert article.count('class="secret"') == (0 if players else 2)


@each_reader
def test_the_csv_keeps_each_entry_in_its_place_and_says_what_came_of_it(tower, players):
    tower.say(*DODGE, "orla attacks hound 1 dex 1", *BLOW[:3], "quill int 20", *BLOW[3:])
    assert verdicts(tower, players) == [
        *("No hit", "avoids it", "Misses", "On target", "takes the blow", "too slow", "Success", "too slow"),
        "Falls unconscious",
    ]


@each_reader
@pytest.mark.parametrize("kind", ["html", "markdown", "csv"])
def test_a_dodged_attack_is_nowhere_a_success(tower, kind, players):
    tower.say(*DODGE)
    text = exported(tower, kind, players)
    assert ("No hit" in text, "Success" in text, "✓" in text) == (True, False, False)


def test_colour_is_from_the_partys_side(tower):
    tower.say("hound 1 attacks orla str 1", "hound 1 str 20", "orla dex 20", "damage hound 1 1")
    tones = re.findall(r'class="(?:verdict )?(good|bad)">(.*?)<bdi>(.*?)<', "".join(articles(tower)))
    assert tones == [
        *(("good", "", "Misses"), ("bad", "", "Success"), ("good", "✓ ", "Success")),
        ("good", "", "Brass hound 1 takes 1"),
    ]


def test_a_secret_dodge_is_the_gms_alone(tower):
    tower.say(DODGE[0], "orla reacts dodge secret 20")
    assert (verdicts(tower), verdicts(tower, True)) == (["No hit", "avoids it"], ["On target"])
    assert "The players saw: Brass hound 1 attacks Orla · On target" in exported(tower, "markdown")


def test_bare_dice_stand_apart_from_their_chain(tower):
    tower.say(DODGE[0], "orla reacts dodge only the dice 20")
    assert passages(tower, True) == [["Brass hound 1 attacks Orla"], ["Behind the screen"]]
    assert verdicts(tower, True) == ["On target"]


@pytest.mark.parametrize(
    ("before", "behind", "after"),
    [
        ("orla reacts weaken 20", "effect orla dodge", ["No hit", "avoids it"]),
        ("orla reacts dodge 20", "effect orla weaken", ["On target", "in time"]),
        ("orla reacts dodge 20", "correct 1", ["On target", "too slow"]),
    ],
)
def test_an_effect_that_changes_behind_a_frozen_screen_waits(tower, before, behind, after):
    tower.say(DODGE[0], before)
    seen = tower.exports
    tower.say("frozen", behind)
    assert tower.exports == seen
    tower.say("live")
    assert verdicts(tower, True) == after


@each_reader
def test_a_contest_is_one_passage_with_every_roll(players):
    play = demo_play("samsara")
    play.say("tovin vs 3 resists 8", "8", "8", "8", "call off")
    (passage,) = passages(play, players)
    assert len(passage) == 5 and passage[-1].endswith("the contest ends")
    assert articles(play, players)[0].count('class="die"') == 4


def test_a_task_runs_until_its_end_joins_it():
    play = demo_play("enchanted-realms")
    play.say("sedge lock-picking vs 15 14 9: Picks the lock")
    assert "At work…" in exported(play, "markdown")
    play.say("torvane vs warden", "clock +10 min", "done sedge")
    assert passages(play) == [["Sedge: Lock-Picking", " Sedge is done"], ["Competition"]]
    assert "At work…" not in (text := exported(play, "markdown"))
    assert re.search("Sedge is done.*05:10", text)


@pytest.mark.parametrize("kind", ["html", "markdown", "csv"])
def test_conditions_falls_and_wakings_are_told_once(tower, kind):
    tower.say("orla is dazed for 5 min", "quill is cursed secret", "clock +10 min")
    tower.say("fenn is unconscious", "wake fenn")
    told = ("Orla: dazed", "no longer dazed", "Fenn falls unconscious", "Fenn comes round", "Quill: cursed")
    whole, public = (unescape(exported(tower, kind, players)) for players in (False, True))
    assert [whole.count(words) for words in told] == [1, 1, 1, 1, 1]
    assert [public.count(words) for words in told] == [1, 1, 1, 1, 0]
    marked = [words for words in told if re.search(f"{words}.*GM only", whole)]
    assert marked == ["Quill: cursed"]


def test_names_stay_text_inside_an_exchange(tower):
    tower.say(
        "rename orla as Orla <i>the Bold</i>", "hound 1 attacks fenn str 18", "orla reacts dodge 20: <i>x</i>"
    )
    page = Page(exported(tower, "html"))
    assert "i" not in page.tags and {"Orla <i>the Bold</i> reacts", "<i>x</i>"} <= {*page.texts}


def test_secrets_do_not_move_where_the_players_version_parts_an_exchange(monkeypatch):
    monkeypatch.setattr(gathering, "PATIENCE", 3)
    monkeypatch.setattr(gathering, "MOST_HELD", 6)
    twins = [demo_play("machines-and-sorcery") for _ in range(2)]
    for secrets, play in enumerate(twins):
        for line in (*DODGE, *BLOW, *DODGE):
            play.say(line, *["1d6 secret"] * 4 * secrets)
    assert twins[0].exports == twins[1].exports
    assert verdicts(twins[1], True)[-2:] == ["No hit", "avoids it"]


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize("length", [7, 20_000])
def test_a_long_log_is_held_a_stretch_at_a_time(together, length):
    read, pauses, told, most_held = [], 0, [], 0

    def parts():
        for at in range(20_000):
            read.append(str(at))
            yield Passage(Told(str(at), Card(title="Hit", part="harm"), str(at - 1) if at % length else ""))
            yield from [None] * (at % 100 == 0)

    for part in gathering.gathered(parts(), together=together):
        most_held, pauses = max(most_held, len(read) - len(told)), pauses + (part is None)
        told += [one.told.id for one in (part, *part.following)] if part else []
        if part and together and length == 7:
            assert int(part.told.id) % 7 == 0
    assert (told, pauses) == (read, 200)
    assert most_held <= gathering.MOST_HELD + gathering.PATIENCE
