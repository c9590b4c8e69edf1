"""Ripostes, reactions with two effects, tactical results and lost limbs, played by lines in the demo."""

import pytest

from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.core.view_text import outcome_of
from tableside.table.people.chains import Chain, close_chain
from tableside.table.people.sheets import edit_sheet
from tests.systems.demo_play import demo_of, gm_export, rows_of


@pytest.fixture
def tower():
    play = demo_of("machines-and-sorcery")
    play.say("hound 1 attacks orla 20")
    return play


def physical(report, name):
    return report["people"][name]["resistances"]["physical"]


def test_a_riposte_has_its_own_odds_reactions_and_hit(tower):
    riposte = tower.say("orla reacts dodge 20", "orla ripostes dex fencing hard 11")
    assert (riposte["chances"], riposte["total"]) == ({"failure": "1/2", "success": "1/2"}, 25)
    assert outcome_of(tower.view.stories[0]) == "Orla strikes back"
    assert physical(tower.say("hound 1 reacts 1", "hit 3", "hound 1 2"), "Brass hound 1") == 9
    assert rows_of(tower.view.stories[0]) == [
        (1, "Orla", "reacts", "avoids it"),
        (2, "Orla", "attacks Brass hound 1", "strikes back"),
        (3, "Brass hound 1", "reacts", "too slow"),
    ]
    for text in (tower.exports["markdown"], gm_export(tower)):
        lines = text.splitlines()[-6:]
        assert [line.index("- ") // 2 for line in lines] == [0, 1, 2, 3, 3, 3]
        assert "No hit" in lines[0] and "Orla attacks Brass hound 1" in lines[2] and "On target" in lines[2]


def test_a_riposte_can_go_for_someone_else(tower):
    report = tower.say("orla reacts dodge 20", "orla strikes back hound 2 20", "hit 3")
    assert (physical(report, "Brass hound 1"), physical(report, "Brass hound 2")) == (12, 9)


def test_a_riposte_that_misses_takes_its_reaction_with_it_until_that_is_ruled_otherwise(tower):
    tower.say("orla reacts dodge 20", "orla ripostes 1")
    assert [row[3] for row in rows_of(tower.view.stories[0])] == ["fails", "misses"]
    assert physical(tower.say("hit 3"), "Orla") == 15
    assert physical(tower.say("undo", "rule success", "hit 3"), "Brass hound 1") == 9


def test_a_riposte_that_is_dodged_leaves_its_reaction_standing(tower):
    tower.say("orla reacts dodge 20", "orla ripostes 20", "hound 1 reacts dodge 20")
    assert [row[3] for row in rows_of(tower.view.stories[0])] == ["avoids it", "is foiled", "avoids it"]
    with pytest.raises(Refusal, match="No hit waits"):
        tower.say("hit 3")


def test_the_riposte_of_a_reaction_that_does_not_stand_never_lands(tower):
    tower.say("orla reacts dodge 20", "orla ripostes 20", "correct earlier 1 1")
    assert [row[3] for row in rows_of(tower.view.stories[0])] == ["too slow", "is foiled"]
    with pytest.raises(Refusal, match="No hit waits"):
        tower.say("hit hound 1 3")
    tower.do(close_chain, tower.state.all(Chain)[0].id)
    assert not tower.state.all(Chain)


def test_a_riposte_at_someone_hidden_does_not_name_them():
    play = demo_of("machines-and-sorcery")
    play.say("lookout attacks orla 20", "orla reacts dodge 20", "orla ripostes 20", "hit 3")
    assert rows_of(play.view.stories[0]) == [(1, "Orla", "", "strikes back")]
    assert "Lookout" not in repr(play.seen)


@pytest.mark.parametrize(
    ("lines", "did"),
    [
        (["quill reacts intercept 20"], "Quill takes 1 · normally effective · Physical"),
        (["quill reacts intercept weaken 20"], "Quill takes 1 · barely effective · weakened by a reaction"),
        (["quill reacts strengthen redirect to fenn 20"], "Fenn takes 1 · very effective · strengthened"),
        (["quill reacts 20", "effect weaken intercept"], "Quill takes 1 · barely effective"),
        (["quill reacts intercept weaken 20", "effect redirect to fenn"], "Fenn takes 1 · barely effective"),
        (["quill reacts intercept weaken 20", "effect intercept"], "Quill takes 1 · normally effective"),
        (["quill reacts intercept weaken 1"], "Orla takes 1 · normally effective"),
    ],
)
def test_a_redirect_can_also_weaken_or_strengthen(tower, lines, did):
    tower.say(*(f"sheet {name} armour 0" for name in ("orla", "quill", "fenn")), *lines)
    assert tower.say("hit 1")["did"].startswith(did)


@pytest.mark.parametrize("words", ["dodge weaken", "weaken strengthen", "intercept weaken strengthen"])
def test_other_effects_do_not_go_together(tower, words):
    with pytest.raises(Refusal, match="A reaction has one effect"):
        tower.say(f"quill reacts {words} 20")


@pytest.mark.parametrize("line", ['hit 4 tactical "bowstring cut"', "tactical 4: bowstring cut"])
def test_a_tactical_result_can_come_with_damage(tower, line):
    report = tower.say(line)
    assert (physical(report, "Orla"), report["people"]["Orla"]["conditions"]) == (14, ["bowstring cut"])
    for text in (report["players"], tower.exports["markdown"], gm_export(tower)):
        assert "Orla takes 4" in text and "bowstring cut" in text
    report = tower.say("undo")
    assert (physical(report, "Orla"), report["people"]["Orla"]["conditions"]) == (18, [])


def test_a_tactical_result_is_corrected_like_any_hit(tower):
    assert tower.say("tactical: disarmed")["did"] == "Orla: disarmed"
    report = tower.say("correct 3 tactical tripped")
    assert (physical(report, "Orla"), report["people"]["Orla"]["conditions"]) == (15, ["tripped"])
    assert tower.say("correct 5")["people"]["Orla"]["conditions"] == ["tripped"]
    people = tower.say("correct quill")["people"]
    assert (people["Orla"]["conditions"], people["Quill"]["conditions"]) == ([], ["tripped"])


def test_a_secret_tactical_result_stays_unseen_until_it_is_revealed(tower):
    before = tower.seen
    tower.say("hit 0 tactical poisoned secret")
    assert tower.seen == before
    assert "Orla, poisoned" in tower.say("reveal")["players"]


def test_70_a_lost_limb_is_among_its_owners_states_until_it_is_replaced(tower):
    (orla,) = tower.state.all(Chain)[0].victims

    def states():
        return [say(badge.text) for badge in tower.state.game.badges(tower.state, tower.who(orla))]

    tower.say('hit 2 part "Left arm" lost')
    assert states() == ["Left arm lost"]
    tower.say("correct disabled")
    assert states() == ["Left arm disabled"]
    tower.do(edit_sheet, orla, "parts", [{"part": "Left arm", "state": "mechanical"}])
    assert states() == []
