"""A public number comes from public facts."""

import pytest

from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.secrecy.disclosure import public_line


def strip(play, hero=0):
    return say(play.view.party[hero].meters[0].value)


def cards(play):
    return [public_line(card) for card in play.view.cards]


@pytest.mark.parametrize(
    "shows",
    [("release 2",), ("withhold 1", "release"), ("withhold 1", "live"), ("release 2", "withhold", "live")],
)
def test_40_the_card_and_the_strip_count_only_what_was_shown(demo, shows):
    play = demo("frozen", "damage orla 5", "damage orla 1", *shows)
    assert (cards(play), strip(play)) == (["Orla takes 1 · Physical 17"], "17")
    assert "12" not in play.exports["markdown"]


@pytest.mark.parametrize("game", ["mechwarrior", "enchanted-realms"])
def test_40_in_the_other_games_with_damage(demo, game):
    play, twin = (demo("add hero Wynn", "frozen", game=game) for _each in range(2))
    play.say("damage wynn 5", "damage wynn 1", "release 2")
    twin.say("damage wynn 1", "release")
    assert play.view == twin.view
    assert play.say("withhold", "live")["players"] == twin.say("live")["players"]


def test_40_in_samsara(demo):
    play = demo("ilka vs reeve =7", "frozen", "ilka vs reeve =4", "ilka vs reeve =6", game="samsara")
    before = strip(play)
    with pytest.raises(Refusal, match="Show that first, or keep it secret"):
        play.say("release 2")
    assert strip(play) == before
    play.say("withhold 1", "release")
    assert say(play.view.cards[0].meters[0].value) == strip(play) != before


def test_what_is_shown_late_counts_on_from_what_was_shown_first(demo):
    play = demo("frozen", "damage orla 5", "damage orla 1", "release 2", "live")
    assert cards(play) == ["Orla takes 5 · Physical 12", "Orla takes 1 · Physical 17"]
    play.say("correct earlier 1 4")
    assert (cards(play), strip(play)) == (["Orla takes 4 · Physical 13", "Orla takes 1 · Physical 17"], "13")


def test_healing_does_not_tell_of_withheld_damage(demo):
    play = demo("damage orla 2", "spare", "frozen", "damage orla 5", "heal orla 6", "withhold 1", "live")
    assert (cards(play)[0], strip(play)) == ("Orla recovers 2 · Physical 18", "18")


@pytest.mark.parametrize("kind", ["orla dex 12", "damage orla 3"])
def test_41_a_roll_corrected_to_someone_hidden_is_withdrawn(demo, kind):
    play = demo(kind, "correct lookout")
    assert (cards(play), play.record, strip(play)) == ([], "", "18")


def test_41_a_roll_corrected_to_someone_with_a_secret_shows_no_bonus(demo):
    play = demo("quill is cursed secret: Dex -4", "orla dex 12", "correct quill")
    assert cards(play) == ["Quill: Dexterity · Failure"]


@pytest.mark.parametrize(
    ("game", "roll"),
    [
        ("machines-and-sorcery", "zed str vs ann str"),
        ("mechwarrior", "zed stealth vs ann perception"),
        ("samsara", "zed vs ann"),
        ("enchanted-realms", "zed vs ann"),
        ("any", "zed check vs ann"),
    ],
)
@pytest.mark.parametrize("meanwhile", [[], ["reveal zed"]])
def test_what_someone_hidden_did_against_a_hero_stays_secret_for_another_roller(demo, game, roll, meanwhile):
    cast = ("add hero Ann", "add hero Cy", "add Zed hidden")
    play = demo(*cast, f"{roll}: Plants the dagger", *meanwhile, "correct cy", game=game)
    assert "dagger" not in f"{cards(play)} {play.record}"


def test_damage_that_was_secret_stays_so_for_another_victim(demo):
    play = demo()
    before = play.seen
    play.say("damage lookout 3: Falls off the roof", "correct orla")
    assert play.seen == before
    assert "Orla takes 3" in play.say("reveal")["players"]


@pytest.mark.parametrize("between", [[], ["orla reacts secret 20"], ["orla reacts dice only 20"]])
@pytest.mark.parametrize("called", [[], ["call orla"]])
def test_46_a_reaction_s_target_tells_of_no_fight_and_no_secret_reaction(demo, called, between):
    targets = []
    for fight in ([], ["end fight"]):
        play = demo(*fight, "event: A bell falls", "orla reacts 20", *called, *between, "orla reacts 20")
        targets.append(say(play.view.cards[0].lines[0].target))
    assert targets == ["needs 20" if called else "needs 22"] * 2


def test_reactions_made_in_hiding_raise_no_target_that_is_shown(demo):
    play = demo("event: A bell falls", "lookout reacts 20")
    assert "vs 22" in play.say("lookout reacts 20")["did"]
    play.say("reveal lookout", "reveal")
    assert play.view.cards[0].lines[0].target == ""
    assert "needs 20" in play.say("lookout reacts public 20")["players"]


def test_a_withheld_reaction_does_not_show_in_the_next(demo):
    play = demo("frozen", "event: A bell falls", "orla reacts 20", "orla reacts 20", "withhold 1", "live")
    assert play.view.cards[0].lines[0].target == ""
    assert "needs 22" in play.say("orla reacts 20")["players"]


@pytest.mark.parametrize("switch", ["end fight", "fight"])
def test_47_a_fight_s_start_or_end_does_not_change_who_is_next(demo, switch):
    play = demo(*["end fight"] * (switch == "fight"), "move hadrik after quill", "next")
    before = play.seen
    play.say(switch)
    assert play.seen == before
    assert "Hadrik, what do you do?" in play.say("next")["players"]


@pytest.mark.parametrize("waits", ["damage wolf 3", "wolf 2d6 verdict only", "wolf attacks orla 20"])
def test_48_results_that_wait_go_with_a_foe_who_is_hidden(demo, waits):
    play = demo('add "Wolf"')
    before = play.seen
    play.say("frozen", waits, "hide wolf", "live")
    assert play.seen == before


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("machines-and-sorcery", "orla attacks wolf 12"),
        ("machines-and-sorcery", "orla str vs wolf str 12 3"),
        ("mechwarrior", "nuala stealth vs wolf perception 7 7"),
        ("samsara", "ilka simple vs wolf 9"),
        ("enchanted-realms", "sedge vs wolf public 9 3"),
    ],
)
def test_48_a_roll_against_them_reads_as_if_they_had_always_been_hidden(demo, game, line):
    play = demo('add "Wolf"', "frozen", line, "hide wolf", "live", game=game)
    twin = demo('add "Wolf" hidden', line.replace(" public", ""), game=game)
    assert (cards(play), play.record) == (cards(twin), twin.record)


@pytest.mark.parametrize(
    "lines",
    [
        ("damage orla 5 secret", "consciousness orla 2", "reveal"),
        ("damage orla 5 secret", "spare", "damage orla 1", "consciousness orla 2", "reveal"),
        ("damage orla 5 secret", "spare", "damage orla 1", "restore", "damage orla 1 secret", "2", "reveal"),
        ("damage orla 5 secret", "spare", "damage orla 1", "heal orla 50", "consciousness orla 2", "reveal"),
        ("frozen", "damage orla 5", "consciousness orla 2", "withhold", "live", "reveal"),
        ("frozen", "damage orla 5", "consciousness orla 2", "withhold 1", "live", "reveal"),
        ("frozen", "damage orla 5", "consciousness orla 2", "release 2"),
        ("frozen", "damage orla 5", "withhold", "live", "consciousness orla 2", "reveal"),
        ("frozen", "damage orla 5", "consciousness orla 2", "correct earlier 1 secret", "live"),
    ],
)
def test_48_a_consciousness_roll_does_not_give_secret_damage_away(demo, lines):
    assert cards(demo(*lines))[0] == "Orla rolls for consciousness · Stays conscious"


def test_secret_damage_that_came_later_does_not_change_a_consciousness_roll(demo):
    play = demo("damage orla 1", "damage orla 5 secret", "consciousness orla 2")
    assert cards(play)[0] == "Orla rolls for consciousness · 2, needs 17 or less · Stays conscious"


def test_withholding_damage_withholds_the_roll_and_the_fall_that_it_caused(demo):
    play = demo()
    before = play.seen
    play.say("frozen", "damage orla 9", "consciousness orla 20", "withhold 1", "live")
    assert play.seen == before


def test_that_a_hidden_attacker_has_opened_a_mind_is_secret(demo):
    play = demo("lookout attacks orla mental 20", "hit 9")
    before = play.seen
    assert "The mind lies open" in play.say("20")["did"]
    assert (play.seen, cards(play)) == (before, ["Orla takes 9 · Mental 7"])


def test_a_reaction_s_target_does_not_tell_of_an_unseen_swift_attack(demo):
    play = demo("lookout attacks orla swift 20", "orla reacts 20")
    assert play.view.cards[0].lines[0].target == ""


@pytest.mark.parametrize(("value", "shown"), [(8, "13"), (12, "14"), (14, "14"), (16, "16")])
def test_a_resistance_set_by_hand_takes_secret_damage_back_first(demo, value, shown):
    play = demo("damage orla 4", "spare", "damage orla 5 secret", "spare", f"set orla {value}")
    assert strip(play) == shown


def test_a_contest_s_bonus_does_not_tell_of_checks_that_were_dealt_in_secret(demo):
    play = demo("ilka vs reeve secret =4", "ilka vs reeve public 7", game="samsara")
    (line,) = play.view.cards[0].lines
    assert (line.dice, line.total) == ((), None)


def test_a_search_s_time_does_not_tell_of_an_unannounced_fight(demo):
    plays = [demo("unannounced combat", game="mechwarrior") for _each in range(2)]
    plays[0].say("end fight" if plays[0].turn.fight else "fight")
    for play in plays:
        play.say("dov search quick public 7")
    assert cards(plays[0]) == cards(plays[1]) != []


def test_an_initiative_roll_does_not_show_a_bonus_that_a_secret_has_moved(demo):
    plays = [
        demo("open combat", *cursed, game="mechwarrior")
        for cursed in ([], ["nuala is cursed secret: Reflexes -2"])
    ]
    for play in plays:
        play.say("initiative")
    hers = [next(one for one in play.view.cards[0].lines if "Nuala" in say(one.who)) for play in plays]
    assert [line.total is None for line in hers] == [False, True]


def test_a_card_stays_as_it_was_when_a_ruling_on_it_is_withheld(demo):
    play = demo("orla dex 12")
    before = play.seen
    play.say("frozen", "rule failure", "withhold", "live", "correct: Hops")
    assert play.seen == before


def test_an_open_fight_starts_with_a_turn_and_never_tells_that_a_hidden_one_has_it(demo):
    ambush = ('add "Spy" hidden', "initiative spy 99")
    play, twin = (demo("end fight", "open combat", *lines, "fight") for lines in (ambush, ()))
    assert [one.who(one.turn.active).label for one in (play, twin)] == ["Spy", "Orla"]
    for _each in range(2):
        assert (play.view.prompt, play.view.order) == (twin.view.prompt, twin.view.order)
        assert [say(one.name) for one in play.view.order if one.active] == ["Orla"]
        assert play.view.calls == twin.view.calls
        if play.who(play.turn.active).hidden:
            play.say("next")
