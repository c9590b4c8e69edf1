"""One exchange is one card, which says in words how it came out, from the party's side."""

import pytest

from tableside import systems
from tableside.table.core.messages import say
from tableside.table.stage import questions
from tests.table.play import Play


def table(game, *lines):
    play = Play(systems.game(game))
    play.say("add heroes Ann and Bo", "add 2 Brutes", *lines)
    return play


@pytest.fixture
def play():
    return table("machines-and-sorcery")


def story(play):
    return play.view.stories[0]


def outcome(play):
    return [(say(one.words), one.tone, *map(say, one.details)) for one in story(play).endings]


def rows(play):
    return [(say(one.line.who), say(one.line.verdict), one.line.tone) for one in story(play).steps]


def test_an_attack_with_its_chain_hit_and_fall_is_one_card(play):
    play.say("brute 1 attacks ann 20")
    assert outcome(play) == [("On target", "bad")]
    play.say("bo reacts intercept pass", "brute 1 reacts to bo fail", "hit very 6")
    assert rows(play) == [("Bo", "takes the blow", "good"), ("Brute 1", "too slow", "good")]
    assert outcome(play) == [("Bo takes 6", "bad", "very effective")]
    left = play.view.party[1].meters[0].value
    assert (story(play).endings[0].was, story(play).endings[0].meters[0].value) == (str(int(left) + 6), left)
    play.say("20")
    assert outcome(play) == [
        ("Bo falls unconscious", "bad", "Bo takes 6", "very effective", f"rolled 20, needs {left} or less")
    ]
    assert (len(play.view.stories), story(play).beat, play.view.party[1].down) == (1, "fall", True)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["brute 1 attacks ann fail"], ("Misses", "good")),
        (["ann attacks brute 1 fail"], ("Misses", "bad")),
        (["brute 1 attacks ann pass", "ann reacts dodge pass"], ("No hit", "good")),
        (["ann attacks brute 1 pass", "brute 1 reacts dodge pass"], ("No hit", "bad")),
        (
            ["brute 1 attacks ann pass", "ann reacts dodge pass", "brute 1 reacts to ann pass"],
            ("On target", "bad"),
        ),
        (["brute 1 attacks ann pass", "ann reacts dodge pass", "ann acts fail"], ("On target", "bad")),
        (["brute 1 attacks ann bo pass", "ann reacts dodge pass"], ("On target", "bad")),
        (
            ["brute 1 attacks ann bo pass", "ann reacts dodge pass", "bo reacts dodge pass"],
            ("No hit", "good"),
        ),
        (["brute 1 attacks ann pass", "ann reacts dodge 20 hidden"], ("On target", "bad")),
        (["brute 1 dex pass"], ("Success", "bad")),
        (["ann str vs brute 1 20 1"], ("Ann wins", "good")),
        (["ann str vs brute 1 1 20"], ("Brute 1 wins", "bad")),
    ],
)
def test_the_outcome_is_told_from_the_partys_side(play, lines, expected):
    play.say(*lines)
    assert (outcome(play), story(play).tone, len(play.view.stories)) == ([expected], expected[1], 1)


@pytest.mark.parametrize("attack", ["pass", "20 hidden"])
def test_a_heros_hit_says_how_well_it_landed_with_no_number(play, attack):
    play.say(f"ann attacks brute 1 {attack}", "hit barely 2")
    assert outcome(play) == [("Brute 1 is hit", "good", "barely effective")]
    assert (story(play).endings[0].meters, story(play).endings[0].was) == ((), "")


def test_a_hidden_snipers_hit_reads_like_any_damage(play):
    other = table("machines-and-sorcery", "damage ann 5")
    play.say("add Sniper hidden", "sniper attacks ann pass", "hit very 5")
    assert story(play) == story(other)


def test_a_tie_and_its_next_roll_are_one_card(play):
    play.say("ann str vs bo 7 7", "ann str vs bo 9 3")
    assert (len(play.view.stories), outcome(play)) == (1, [("Ann wins", "good")])


def test_damage_to_several_is_one_card_whoever_is_hidden_among_them(play):
    play.say("add Ghost hidden", "add hero Cy", "damage ann ghost cy 1")
    assert [one[0] for one in outcome(play)] == ["Ann takes 1", "Cy takes 1"]


def test_a_number_that_has_moved_since_leaves_the_card(play):
    play.say("damage ann 5", "set ann physical 3")
    assert story(play).endings[0].meters == ()


def test_a_correction_changes_the_story_and_undo_restores_it(play):
    play.say("brute 1 attacks ann pass", "ann reacts dodge 20")
    before = play.view
    play.say("correct 1")
    assert (outcome(play), play.view.arrivals) == ([("On target", "bad")], before.arrivals)
    play.say("undo")
    assert play.view == before


def test_a_result_that_is_released_while_frozen_joins_what_the_players_have(play):
    play.say("brute 1 attacks ann pass", "frozen", "ann reacts dodge pass")
    assert outcome(play) == [("On target", "bad")]
    play.say("release")
    assert outcome(play) == [("No hit", "good")]


@pytest.mark.parametrize(
    ("game", "lines", "beat"),
    [
        ("machines-and-sorcery", ["ann dex 20"], ""),
        ("machines-and-sorcery", ["ann dex 1", "rule blunder"], "critical"),
        ("mechwarrior", ["ann perception 2", "rule catastrophe"], "critical"),
        ("mechwarrior", ["damage ann 999"], "fall"),
        ("samsara", ["ann simple vs 0 +20 12"], "critical"),
        ("samsara", ["ann simple vs 0 hidden +20 12"], ""),
        ("enchanted-realms", ["ann save will vs 30 1 public"], "critical"),
        ("enchanted-realms", ["damage brute 1 3", "brute 1 is unconscious"], "fall"),
    ],
)
def test_big_moments(game, lines, beat):
    play = table(game, *lines)
    assert [one.beat for one in play.view.stories] == [beat]


def test_a_supported_check_has_a_row_for_each_skill():
    play = table("mechwarrior", "ann perception support computer 12 12")
    assert [row[0] for row in rows(play)] == ["Computer", "Perception"]
    assert outcome(play)[0][:2] == ("Success", "good")


def test_a_group_save_has_a_row_for_each_in_the_partys_colours():
    play = table("enchanted-realms", "ann brute 1 save will vs 10 20 20 public")
    assert rows(play) == [("Ann", "Resisted", "good"), ("Brute 1", "Resisted", "bad")]


def test_a_task_runs_on_its_card_until_it_is_done():
    play = table("enchanted-realms", "ann check agility vs 10 15 public: Picks the lock")
    assert (outcome(play), say(story(play).next_up)) == ([("Success", "good")], "At work…")
    play.say("done ann")
    assert (len(play.view.stories), outcome(play)) == (1, [("Ann is done", "good")])


def test_a_contest_is_one_card_with_both_tracks_and_whose_roll_it_is():
    play = table("samsara", "ann vs brute 1 pass")
    assert say(story(play).next_up) == "Brute 1 rolls next"
    play.say("bo simple vs 0 7", "brute 1 vs ann pass")
    assert [say(one.label) for one in story(play).tracks] == ["Ann", "Brute 1"]
    assert (say(story(play).next_up), outcome(play)[0][:2]) == (
        "Ann rolls next",
        ("Ann takes 1 check", "bad"),
    )
    play.say("checks ann 0")
    assert story(play).tracks[0].value == play.view.party[0].meters[0].value
    play.say("pass roll")
    assert say(story(play).next_up) == "Brute 1 rolls next"
    play.say("give up brute 1")
    assert (len(play.view.stories), outcome(play)[0][:2]) == (2, ("Ann wins", "good"))
    play.say("ann vs brute 1 pass")
    assert len(play.view.stories) == 3


def test_a_duels_choice_is_on_the_card_with_the_tracks_as_they_stood():
    play = table("samsara", "ann vs brute 1 duel pass")
    while "chooses" not in outcome(play)[0][0]:
        play.say("ann vs brute 1 fail")
    assert (len(story(play).tracks), story(play).next_up, story(play).waits) == (2, "", True)
    play.say("take checks")
    assert (story(play).next_up, story(play).waits, story(play).beat) == ("", False, "fall")


def test_clear_sends_a_result_back_and_the_exchange_returns_whole(play):
    play.say("call bo", "brute 1 attacks ann pass")
    play.do(questions.clear_screen)
    assert (play.view.foreground, play.view.prompt, len(play.view.stories)) == ("scene", "", 1)
    play.say("ann reacts dodge pass")
    assert (play.view.foreground, outcome(play)) == ("result", [("No hit", "good")])


def test_clear_works_on_a_frozen_screen(play):
    play.say("ann dex 12", "frozen", "bo dex 3")
    play.do(questions.clear_screen)
    assert play.view.foreground == "scene"
    play.say("live")
    assert play.view.foreground == "result"


def test_a_new_scene_starts_at_rest_with_no_line(play):
    play.say("ann dex 12", "scene: The market")
    assert (play.view.foreground, play.view.stories) == ("scene", ())


@pytest.mark.parametrize("roll", ["ann dex", "ann 2d6", "ann str vs brute 1"])
def test_a_question_goes_when_it_is_answered_in_public(play, roll):
    play.say(f"ask {roll}", "bo dex 3", "ann dex 3 secret", "damage ann 0")
    assert say(play.view.prompt).startswith("Ann, roll")
    play.say(roll)
    assert play.view.prompt == ""


def test_the_call_goes_once_that_hero_has_acted_in_public(play):
    play.say("call ann", "bo dex 3", "ann dex 3 secret", "damage ann 0")
    assert say(play.view.prompt) == "Ann, what do you do?"
    play.say("ann dex 12")
    assert play.view.prompt == ""
    play.say("call ann")
    assert say(play.view.prompt) == "Ann, what do you do?"


def test_who_is_next_passes_over_the_fallen_and_ignores_the_hidden(play):
    play.say("add Ghost hidden", "share turn brute 1", "open fight", "fight", "bo is unconscious")
    order = play.view.order
    assert [one.name for one in order if one.active] == ["Ann"]
    assert [(one.name, one.joined) for one in order if one.next] == [("Brute 1", False), ("Brute 2", True)]


@pytest.mark.parametrize(
    ("game", "lines", "expected"),
    [
        (
            "mechwarrior",
            ["ann perception vs 8 6 6", "damage brute 1 3"],
            [("Brute 1 is hit", "good", "Margin 4")],
        ),
        (
            "enchanted-realms",
            ["brute 1 check pass plain public", "damage bo 3"],
            [("Bo takes 3", "bad")],
        ),
        ("enchanted-realms", ["bo save will fail public", "damage bo 3"], [("Bo takes 3", "bad", "Failed")]),
        ("mechwarrior", ["ann perception 6 6", "damage bo 3"], None),
        ("mechwarrior", ["ann perception 1 1", "damage brute 1 3"], None),
        ("mechwarrior", ["ann perception 6 6", "next", "damage brute 1 3"], None),
    ],
)
def test_damage_in_an_open_fight_joins_the_roll_that_it_follows_from(game, lines, expected):
    play = table(game, "fight", *lines)
    assert ([one[:3] for one in outcome(play)] if story(play).title else None) == expected


def test_a_dodged_attack_that_is_corrected_to_a_miss_misses(play):
    play.say("brute 1 attacks ann 20", "ann reacts dodge pass", "correct earlier 1 1")
    assert outcome(play) == [("Misses", "good")]


def test_all_who_owe_a_roll_are_asked_and_the_die_answers_that_and_not_an_older_hit(play):
    play.say("brute 1 attacks ann pass", "damage ann bo 3")
    assert say(play.view.prompt) == "Ann, Bo, roll for consciousness"
    play.say("ann 2")
    assert say(play.view.prompt) == "Bo, roll for consciousness"


def test_nobody_who_is_down_stays_conscious(play):
    play.say("damage ann 3", "damage ann 3", "ann 20", "ann 1")
    assert outcome(play)[0][2].startswith("No worse, but still unconscious")


def test_the_record_keeps_each_persons_numbers_in_their_order(play):
    play.say("brute 1 attacks ann pass", "damage ann 3", "hit 4")
    record = play.exports["markdown"]
    assert record.index("attacks") < record.index("Ann takes 3") < record.index("Ann takes 4")
