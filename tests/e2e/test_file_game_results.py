"""What Check, the log and the players' screen make of the rolls of a game file."""

from tableside.systems.from_file.game import game_from
from tableside.table.core.combatants import DueRoll
from tableside.table.core.view_text import describe
from tableside.ui.base import campaigns

HEAD = 'format = 1\nid = "moves"\nname = "Rituals"\n'


def test_either_side_invokes_with_one_click_before_the_damage_is_applied(start):
    gm = start(campaigns.demo("fate-dice"))
    check = gm.window.check
    gm.line("queen attacks mara +++0 0000")
    assert check.waiting.about.text() == "Waiting for Mara: damage"
    buttons = [one for one in check.result.going_on.buttons if one.isVisible()]
    assert len(buttons) == 8 and all(one.width() >= one.sizeHint().width() for one in buttons)
    gm.click_on("Mara: Invoke +2")
    assert (gm.who("Mara").sheet["fate_points"], gm.editor.choices.amount) == (2, "3")
    gm.set("switch_mild")
    gm.roll()
    assert (gm.left("Mara"), gm.conditions("Mara")) == (2, ["mild consequence"])
    assert gm.editor.choices.kind == "overcome"
    assert len(gm.view.stories) == 1


def test_an_invoke_by_mouse_is_as_secret_as_its_roll_and_a_reroll_waits_for_dice(start):
    gm = start(campaigns.demo("fate-dice"))
    before = describe(gm.view)
    gm.line("mara fight vs 2 0000 secret")
    gm.click_on("Invoke +2")
    assert (gm.latest().result.rolls[0].total, gm.latest().visibility) == (4, "gm_only")
    gm.click_on("Free reroll")
    gm.roll("++++")
    assert gm.latest().result.rolls[0].total == 8
    assert describe(gm.view) == before


def test_damage_that_waits_can_be_skipped_and_a_result_tells_what_was_dealt(start):
    gm = start(campaigns.demo("moves"))
    gm.line("dorrin maul troll 3 3")
    gm.click_on("Skip it")
    assert (gm.left("Troll"), gm.editor.choices.kind) == (16, "move") and not gm.state.all(DueRoll)
    gm.line("dorrin maul troll 3 3 5")
    assert gm.window.check.result.harm.text().startswith("Troll takes 4 · HP 12 / 16")
    assert "Partial success" in gm.log_lines()[0]


def test_each_of_six_outcomes_has_its_whole_name_and_its_chance(start):
    gm = start(campaigns.create("Evening", "percentile"))
    gm.line("add hero Mara")
    gm.wait_for_plot()
    bars = gm.editor.odds.plot.bars
    names = [words.replace("\n", " ") for _place, words in bars.labels(bars.shown)]
    written = [one.text() for one in bars.ci.childItems() if hasattr(one, "text") and "%" in one.text()]
    assert len(names) == 6
    assert [" · ".join(pair) for pair in zip(names, written, strict=True)] == list(bars.shown.names)


def test_tabs_that_have_no_room_are_in_a_list(start, tmp_path):
    rolls = (f'[rolls.long_ritual_{one}]\ntotal = "d6"\noutcomes.done = {{}}\n' for one in "abcdefghijkl")
    gm = start(campaigns.CampaignFile.create(tmp_path / "many.tableside", game_from(HEAD + "".join(rolls))))
    tabs = gm.window.check.tabs
    gm.line("add hero Mara")
    assert tabs.width() >= tabs.sizeHint().width() and "long_ritual_l" not in tabs.titles
    gm.click_on("More kinds of roll")
    gm.enter("Long ritual l")
    assert tabs.current == gm.editor.choices.kind == "long_ritual_l"
