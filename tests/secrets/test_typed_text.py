"""What was shown is a fact, and typed text is never altered in silence."""

import pytest

from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.people import lineup
from tableside.table.secrecy.wordings import Held
from tableside.table.stage import modes


def refusal(play, line):
    """Returns why a line is refused, having checked that it changed nothing."""
    before = play.state.records(), play.seen
    with pytest.raises(Refusal) as refused:
        play.say(line)
    assert (play.state.records(), play.seen) == before
    return str(refused.value)


def test_35_a_later_alias_rewrites_no_text(any_demo):
    play = any_demo
    play.say("unannounced combat", "scene: Hunting the Vampire", 'wynn is "owes the smugglers"')
    before = play.seen
    play.say('add "Vampire" as Old man', 'add "Smugglers" as Night porter')
    assert play.seen == before
    play.say("wynn 2d6 public", "remove vampire")
    assert (play.view.title, play.view.party[-1].conditions) == (
        "Hunting the Vampire",
        ("owes the smugglers",),
    )
    assert "## Hunting the Vampire" in play.exports["markdown"]


@pytest.mark.parametrize("change", ["alias wolf as Dog", "rename wolf as Dog", "hide wolf", "remove wolf"])
@pytest.mark.parametrize("touch", ["correct: Howls twice", "correct 4 4"])
def test_a_correction_keeps_the_name_that_was_shown(any_demo, change, touch):
    any_demo.say('add "Wolf"', "wolf 2d6 public 3 3: Howls", change, touch)
    assert say(any_demo.view.cards[0].title) == "Wolf rolls"


def test_reveal_keeps_an_alias_that_was_shown(any_demo):
    any_demo.say('add "Vampire" as Old man', "vampire 2d6 verdict only 3 3", "unmask vampire", "reveal")
    assert any_demo.record.startswith("Old man rolls · 3 3")


def test_someone_stays_someone_after_coming_out_of_hiding(demo):
    play = demo('add "Wolf"', "wolf 2d6 secret 3 3", "hide wolf", "reveal", "reveal wolf", "correct 4 4")
    assert play.record == "Someone rolls · 4 4 = 8\nWolf appears\n"
    assert "Wolf" not in repr((play.view.cards[1:], play.view.stories[1:]))


SUSPECT = [
    ("Witch", "Curses all witches"),
    ("Smuggler captain", "Salutes the captain"),
    ("İblis", "Strikes İblis"),
    ("İblis", "STRIKES IBLIS"),
    ("吸血鬼", "吸血鬼を攻撃する"),
    ("吸血鬼の王", "吸血鬼を攻撃する"),
    ("Ведьма", "Проклинает ведьму"),
    ("Wolf", "Hears wolves"),
    ("Wolf", "Hört die Wölfe"),
    ("Spy", "Watches for spies"),
    ("Smugglers", "Pays a smuggler"),
    ("Vampir", "Pfählt den Obervampir"),
    ("The Pale King", "Bows to the king's men"),
    ("Zoë", "Asks Zoe"),
]


@pytest.mark.parametrize("how", [{"hidden": True}, {"alias": "Beggar"}], ids=["hidden", "aliased"])
@pytest.mark.parametrize(("name", "text"), SUSPECT)
def test_36_text_that_seems_to_name_a_secret_is_held(demo, how, name, text):
    play = demo()
    play.do(lineup.add_combatants, name, **how)
    assert f"seems to name {name}" in refusal(play, f"orla dex 12: {text}")


@pytest.mark.parametrize(
    "text", ["Climbs the wall", "Is walking and picking", "Pays 3 coins", "Pats the hound"]
)
def test_36_other_text_is_published_as_typed(demo, text):
    play = demo('add "The Pale King" as Beggar', 'add "Hound 3" hidden', f"orla dex 12: {text}")
    assert play.view.cards[0].subtitle == text


@pytest.mark.parametrize(
    ("answer", "read"),
    [("use alias", "Stabs the Beggar's dog"), ("anyway", "Stabs the pale king's dog"), ("leave out", "")],
)
@pytest.mark.on_file
def test_the_gm_picks_and_keeps_what_was_typed(any_demo, answer, read):
    any_demo.say('add "The Pale King" as Beggar', f"wynn 2d6 public {answer}: Stabs the pale king's dog")
    any_demo.reopen()
    any_demo.say("correct 1 1")
    assert any_demo.view.cards[0].subtitle == read
    assert any_demo.table.ledger.entries(None, 2)[1].result.description == "Stabs the pale king's dog"


def test_the_alias_has_the_players_number(demo):
    play = demo('add 3 "Assassin" as Sailor', "hide assassin 1", "orla dex use alias: Trips Assassin 3")
    assert play.view.cards[0].subtitle == "Trips Sailor 2"


def test_someone_hidden_has_no_alias_to_use(demo):
    assert ": “leave out”, “anyway”." in refusal(demo(), "orla dex use alias: Sees the lookout")


def test_a_namesake_in_sight_does_not_excuse_a_foe_s_own_card(demo):
    play = demo('add "Assassin"', 'add "Assassin" as Sailor')
    assert "seems to name Assassin" in refusal(play, "assassin 2 2d6: The assassin stabs")


TEXTS = [
    "scene: The vampire's tomb",
    "show: Fear the vampire",
    'wynn is "bitten by the vampire"',
    "event public: A vampire lands",
    "wynn 2d6 public: Stakes the vampire",
]


def _answering(line, answer):
    start, colon, text = line.partition(":")
    return f"{start} {answer}{colon}{text}"


@pytest.mark.parametrize("line", TEXTS)
def test_all_public_text_is_held_at_once_when_live(any_demo, line):
    any_demo.say('add "Vampire" as Old man')
    assert "seems to name Vampire" in refusal(any_demo, line)
    any_demo.say("unannounced combat")
    assert "Old man" in any_demo.say(_answering(line, "use alias"))["players"]
    assert "vampire" not in repr(any_demo.seen).lower()


@pytest.mark.parametrize("meanwhile", ["next", "remove vampire", "rename vampire as Vlad"])
@pytest.mark.parametrize("line", TEXTS)
def test_text_from_behind_a_pause_is_held_on_going_live(demo, line, meanwhile):
    play = demo("add hero Wynn", "frozen", line, 'add "Vampire" as Old man', meanwhile)
    assert "seems to name Vampire" in refusal(play, "live")
    assert "Old man" in play.say("live use alias")["players"]
    assert "vampire" not in repr(play.seen).lower()


@pytest.mark.parametrize(
    ("secretly", "shows"),
    [
        (["orla dex secret: Stakes the vampire"], "reveal"),
        (['orla is "vampire thrall" secret'], "reveal orla thrall"),
        (["away orla", 'orla is "vampire thrall"'], "here orla"),
        (
            ['fenn is "vampire thrall"', 'fenn is not "vampire thrall"', 'hound 1 is "vampire pet"'],
            "open combat",
        ),
        (["house rule curtain title: The vampire waits"], "curtain"),
        (["orla dex 12"], "rule failure: The vampire laughs"),
        (["sheet orla skills: Vampire lore 3"], "orla int lore"),
        (["hound 1 attacks orla 20"], 'hit 3 part "vampire bite"'),
        (["hound 1 attacks orla 20"], "tactical: dragged to the vampire"),
    ],
)
def test_text_is_held_whenever_it_would_reach_the_players(demo, secretly, shows):
    play = demo(*secretly, 'add "Vampire" as Old man')
    assert "seems to name Vampire" in refusal(play, shows)
    # The record keeps a condition that the players saw before the word was a secret.
    seen_before = repr(play.exports).lower().count("vampire") if "fenn" in secretly[0] else 0
    play.say(_answering(shows, "leave out"))
    assert repr(play.seen).lower().count("vampire") == seen_before


def test_a_skill_is_asked_about_once_and_a_description_each_time(demo):
    play = demo(
        "sheet orla skills: Lookout duty 3", "orla int duty anyway: Mocks the lookout", "orla int duty"
    )
    assert "Mocks the lookout" in refusal(play, "orla int duty: Mocks the lookout")


def test_all_of_a_handout_cannot_be_left_out(demo):
    assert refusal(demo(), "show leave out: Lookout above!").endswith("before any colon: “anyway”.")


def test_37_fixing_a_typo_does_not_publish_the_true_name(any_demo):
    play = any_demo
    play.say("scene: Night", 'add "Vampire" as Old man')
    play.say("vampire 2d6 verdict only use alias: The vampire hises")
    play.say("remove vampire", "scene: Dawn")
    assert "seems to name Vampire" in refusal(play, "correct: The vampire hisses")
    play.say("correct use alias: The vampire hisses")
    assert play.record.endswith("Old man rolls: The Old man hisses\n")


def test_a_name_that_the_gm_lets_through_stays_secret_in_older_entries(demo):
    play = demo('add "Vampire" as Old man', "vampire 2d6 use alias: The vampire hises", "remove vampire")
    play.say("orla dex anyway: Reads of vampires", "orla dex: Carves a stake for vampires")
    assert "seems to name Vampire" in refusal(play, "correct earlier 2: The vampire hisses")


def test_the_same_text_is_asked_about_again_once_it_has_gone(demo):
    play = demo("scene use alias: Oun's tower", "scene: The road")
    assert "seems to name Magister Oun" in refusal(play, "scene: Oun's tower")


def test_the_curtain_can_come_down_without_its_title(demo):
    play = demo("house rule curtain title: The lookout waits")
    play.do(modes.set_mode, "curtain", titled=False)
    with pytest.raises(Held):
        play.do(modes.set_mode, "curtain")
    assert (play.view.curtain, play.view.title) == (True, "The stopped clock tower")


@pytest.mark.parametrize(
    ("secretly", "known"), [("alias vampire as Old man", "Old man"), ("hide vampire", "Someone")]
)
def test_removing_someone_does_not_give_their_true_name_to_an_old_roll(any_demo, secretly, known):
    any_demo.say('add "Vampire"', "vampire 2d6 secret 3 3", secretly, "remove vampire", "reveal")
    assert say(any_demo.view.cards[0].title) == f"{known} rolls"


def test_someone_hidden_who_leaves_behind_a_pause_is_still_held(demo):
    play = demo('add "Vampire" hidden', "frozen", "scene: The vampire wakes", "remove vampire")
    assert "seems to name Vampire" in refusal(play, "live")


def test_a_word_shared_with_someone_in_sight_is_still_held(demo):
    play = demo('add "Vampire bat"', 'add "Vampire" as Old man', "orla dex: Swats the vampire bat")
    assert play.view.cards[0].subtitle == "Swats the vampire bat"
    assert "seems to name Vampire" in refusal(play, "orla dex: Stakes the vampire")


@pytest.mark.parametrize("name", ["Oun's niece", "Servant of Oun", "Ouns Nichte", "Diener des Magister Oun"])
@pytest.mark.parametrize(
    "lines",
    [
        ['add "{}"'],
        ['add "{}" use alias', 'add "{}"'],
        ["alias orla as {}"],
        ['add "Wolf"', "rename wolf as {}"],
        ['add "{}" hidden', 'reveal "{}"'],
        ['add "{}" as Wolf', "unmask wolf"],
    ],
)
def test_a_public_name_that_tells_of_a_secret_person_is_held(demo, name, lines):
    *earlier, line = (one.format(name) for one in lines)
    play = demo("open combat", *earlier)
    assert "seems to name Magister Oun" in refusal(play, line)
    play.say(f"{line} use alias")
    assert name.replace("Magister ", "").replace("Oun", "Bell-ringer") in repr(play.view)
    assert "Oun" not in repr(play.seen)


def test_a_name_that_was_kept_as_typed_is_not_asked_about_again(demo):
    play = demo("open combat", 'add "Servant of Oun" anyway', "hide servant", "reveal servant")
    assert "Servant of Oun 2" in play.say('add "Servant of Oun"')["players"]
    assert "seems to name Magister Oun" in refusal(play, "show: Portrait of Oun")


def test_a_name_gets_the_alias_of_its_bearer_and_not_of_his_servant(demo):
    play = demo('add "Oun\'s cook" use alias', "cook 2d6 public use alias: Warns Oun")
    assert play.view.cards[0].subtitle == "Warns Bell-ringer"


def test_a_waiting_handout_can_be_left_out(demo):
    play = demo("curtain", "show: Lookout above!", "live leave out")
    assert (play.view.curtain, play.view.handout, play.record) == (False, None, "")


def test_a_title_is_asked_about_again_for_the_next_scene(demo):
    assert "seems to name Magister Oun" in refusal(demo("scene use alias: Oun's tower"), "scene: Oun's tower")


def test_a_condition_that_was_left_out_can_be_revealed(demo):
    play = demo('orla is "lookout bait" leave out')
    assert "seems to name Lookout" in refusal(play, "reveal orla bait")
    play.say("reveal orla bait anyway")
    assert play.view.party[0].conditions == ("lookout bait",)


def test_taking_a_handout_down_behind_a_pause_keeps_it_from_the_players(any_demo):
    any_demo.say("frozen", "show: The traitor is Wynn", "take down", "live")
    assert "traitor" not in repr(any_demo.seen)
