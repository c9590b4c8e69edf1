"""The log has one row for each exchange, which opens in full."""

from tableside.table.time.turns import next_turn
from tableside.ui.base import campaigns
from tableside.ui.gm.log import exchange, stretch
from tests.e2e.test_log_and_screen import open_row, titles

ATTACK, SCENE = "Brass hound 2 attacks Quill", "New scene: The stopped clock tower"
BLOW = ("hound 2 attacks quill str 19", "hadrik reacts intercept 20", "hit hadrik very 11", "hadrik 20")


def play(gm, *lines):
    for line in lines:
        gm.line(line)


def row(gm, place=0):
    rows = gm.window.log.list
    return rows.row(rows.ids[place])


def chosen(gm):
    card = gm.window.log.list.card
    return card.boxes[card.current].words.split(" · ")[0]


def click_entry(gm, place):
    rows = gm.window.log.list
    box = [*rows.card.boxes.values()][place]
    bar = rows.verticalScrollBar()
    bar.setValue(bar.value() + box.mapTo(rows.viewport(), box.rect().topLeft()).y())
    gm.click(box, box.rect().adjusted(0, 0, 0, 8 - box.height()))


def filter_by(gm, words):
    gm.click_on("Filter the log")
    gm.click_in_menu(words)


def test_a_row_grows_as_its_exchange_is_played_and_shrinks_with_undo(demo):
    outcomes = []
    for line in BLOW:
        demo.line(line)
        assert (titles(demo), row(demo).score) == ([ATTACK, SCENE], ("✓ 23", "good"))
        outcomes.append(row(demo).detail.split(" · ")[0])
    assert outcomes == ["On target", "Hadrik takes the blow", "Hadrik takes 11", "Hadrik falls unconscious"]
    demo.press("Ctrl+Z", "Ctrl+Z")
    assert row(demo).detail.startswith("Hadrik takes the blow")


def test_a_dodged_attack_is_no_success_and_a_secret_in_it_marks_the_row(demo):
    demo.line("orla attacks hound 1 dex 19")
    assert not row(demo).secret
    demo.line("hound 1 reacts dodge secret 20")
    assert (row(demo).score, row(demo).secret) == (("28", "muted"), True)
    assert row(demo).detail.startswith("No hit · Brass hound 1 avoids it") and "not shown" in row(demo).detail


def test_a_click_gives_any_entry_the_buttons_and_its_flag_shows_on_the_row(demo):
    play(demo, *BLOW[:3], "hadrik 16")
    card = open_row(demo, 0)
    assert (len(card.boxes), chosen(demo)) == (4, ATTACK)
    click_entry(demo, 3)
    assert "16 against 15 or less" in card.boxes[card.current].words
    click_entry(demo, 2)
    demo.click_on("Correct…", card)
    demo.enter("8")
    assert demo.left("Hadrik") == 18 and "the verdict would change" in row(demo).flag
    card = open_row(demo, 0)
    demo.click_on("Update the outcome", card)
    assert (demo.conditions("Hadrik"), row(demo).flag) == ([], "")


def test_the_arrow_keys_reach_every_entry_and_enter_acts_on_it(demo):
    play(demo, "orla dex 5", BLOW[0], "hadrik reacts intercept secret 20: Steps in", *BLOW[2:])
    demo.command("log")
    rows, visited = demo.window.log.list, []
    for key in ("Down",) * 4 + ("Up",) * 3:
        demo.press(key)
        visited.append(chosen(demo))
        buttons = rows.card.buttons
        assert rows.viewport().rect().contains(buttons.mapTo(rows.viewport(), buttons.rect().center()))
    down = ["Hadrik reacts", "Hadrik takes 11", "Hadrik rolls for consciousness"]
    assert visited == [*down, "Orla: Dexterity", *reversed(down)]
    assert "Steps in" not in demo.record
    demo.press("Return")
    demo.enter("Reveal")
    demo.click_on("Reveal")
    assert "Steps in" in demo.record


def test_search_and_filters_list_whole_exchanges_and_open_what_they_found(demo):
    play(demo, *BLOW, "orla dex 5", "hound 1 attacks orla str 18", "orla reacts dodge 20")
    demo.go_to_entry("consciousness")
    assert (titles(demo), chosen(demo)) == ([ATTACK], "Hadrik rolls for consciousness")
    demo.press("Escape")
    demo.go_to_entry("no hit avoids")
    assert titles(demo) == ["Brass hound 1 attacks Orla"]
    demo.press("Escape")
    filter_by(demo, "Only damage and healing")
    open_row(demo, 0)
    assert (titles(demo), chosen(demo)) == ([ATTACK], "Hadrik takes 11")


def test_conditions_falls_and_wakings_are_listed_once_and_secret_ones_are_marked(demo):
    play(demo, "orla is dazed for 5 min", "quill is cursed secret", "clock +10 min")
    play(demo, "fenn is unconscious", "wake fenn")
    assert titles(demo) == [
        *("Fenn comes round", "Fenn falls unconscious", "Orla: no longer dazed"),
        *("Clock +10 min: Day 3, 22:50", "Quill: cursed", "Orla: dazed", SCENE),
    ]
    assert [at for at in range(7) if row(demo, at).secret] == [4]
    assert sum("no longer" in line for line in demo.log_lines()) == 1
    filter_by(demo, "Only secrets")
    assert titles(demo) == ["Quill: cursed"]


def test_a_contest_is_one_row(start):
    gm = start(campaigns.demo("samsara"))
    play(gm, "tovin vs reeve duel 12", "9", "11")
    assert row(gm).detail.startswith("Tovin takes 3 checks")
    gm.line("end contest")
    assert titles(gm)[:-1] == ["Tovin against Reeve Oskarn"] and row(gm).detail.startswith(
        "Reeve Oskarn wins"
    )
    assert len(open_row(gm, 0).boxes) == 4


def test_the_end_of_a_task_finds_its_start_long_ago(start):
    gm = start(campaigns.demo("enchanted-realms"))
    gm.line("sedge lock-picking vs 15 14 9: Picks the lock")
    assert row(gm).detail.startswith("At work…")
    play(gm, *["1d6"] * 50, "wait anyway", "done sedge")
    assert row(gm).title == "Sedge: Lock-Picking" and row(gm).detail.startswith("Sedge is done")
    assert len(gm.window.log.list.ids) < 50


def test_an_action_composes_only_the_exchange_that_it_changed(demo, monkeypatch):
    play(demo, *BLOW, "hound 1 attacks orla str 18")
    titles(demo)
    composed = []
    for module, name in ((exchange, "story_of"), (exchange, "card_by_card"), (stretch, "whole")):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *args, n=name, f=real: composed.append(n) or f(*args))
    demo.line("orla reacts dodge 20")
    titles(demo)
    assert sorted(composed) == ["card_by_card", "story_of", "whole"]


def test_a_search_through_a_long_log_finds_an_exchange_whole_and_holds_little(demo, qtbot):
    play(demo, *BLOW)
    for _ in range(400):
        demo.window.desk.table.do(next_turn)
    demo.restart()
    rows = demo.window.log.list
    demo.go_to_entry("quill consciousness")
    qtbot.waitUntil(lambda: not rows.searching)
    assert len(open_row(demo, 0).boxes) == 4 and len(rows._stretch._entries) < 100
