"""What a GM types in a hurry, and has not looked up."""

import re

import pytest

from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.line.context import Context
from tableside.table.line.preview import preview
from tableside.table.line.reading import carry_out, read
from tableside.table.people.chains import Chain, Link
from tableside.table.rolls.kind import kind_of
from tableside.table.rolls.saved_checks import SavedCheck
from tests.line.test_commands import demo, named


def seen(play, typed, **context):
    return preview(Context(play.table, **context), typed)


def test_a_slip_at_the_end_of_the_text_is_asked_about_and_an_ordinary_word_is_not(ferry):
    for word in [
        "secert",
        "secrt",
        "sekret",
        "scret",
        "secrett",
        "secr",
        "scrt",
        "secretely",
        "hiden",
        "hiddne",
        "hidn",
        "jidden",
    ]:
        with pytest.raises(Refusal, match=f"ends in “{word}”"):
            ferry.say(f"tamsin per: spots it {word}!")
    for word in [
        "hide",
        "hides",
        "hid",
        "secretary",
        "secrets",
        "ridden",
        "sudden",
        "sacred",
        "sect",
        "regret",
        "forbidden",
    ]:
        assert not seen(ferry, f"tamsin per: a {word}").reading.warning, word


@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        ("add Vampire as Old man hiden", ["add Vampire as Old man hidden"]),
        ("pike is poisoned secert", ["pike is poisoned secret"]),
        ("pike per: spots it, in secert", ["pike per secret: spots it"]),
        ("pike per: feels it hiden", ["pike per hidden: feels it", "pike per secret: feels it"]),
        ("keep handout: the secret", []),
        ("scene: The secret", []),
    ],
)
def test_a_question_offers_the_line_that_was_meant(ferry, typed, mended):
    found = seen(ferry, typed)
    assert found.reading.warning and [one.line for one in found.candidates] == mended


@pytest.mark.parametrize(
    ("game", "before", "command", "others"),
    [
        ("machines-and-sorcery", [], "on guard hadrik", "hadrik on guard|hadrik is on guard"),
        ("machines-and-sorcery", ["on guard fenn"], "off guard fenn", "fenn is not on guard|fenn off guard"),
        ("machines-and-sorcery", [], "delay orla after fenn", "orla delay after fenn"),
        ("mechwarrior", [], "away dov ketta", "dov ketta are away|dov ketta away|dov ketta are not here"),
        ("samsara", ["away ilka"], "here ilka", "ilka is not away|ilka is here|ilka here"),
        ("samsara", ["tovin vs reeve 12"], "give up reeve", "reeve gives up"),
        ("enchanted-realms", ["pell is unconscious"], "wake pell", "pell is awake|pell wake"),
        ("enchanted-realms", ["end fight", "sedge lock vs 15 14 9"], "wait", "wait it out|sedge wait"),
    ],
)
def test_a_name_may_stand_before_its_command(game, before, command, others):
    def after(line):
        (play := demo(game)).say(*before, line)
        return play.table.ledger.records()

    for line in others.split("|"):
        assert after(line) == after(command), line


def test_a_name_before_a_command_never_takes_the_place_of_a_roll_or_of_a_second_name(ferry):
    assert ferry.say("ysolde fight 10")["total"]
    with pytest.raises(Refusal, match="goes first"):
        ferry.say("tamsin hide pike")
    assert "only a label" in seen(ferry, "pike is on guard for 2 rounds").reading.note


def test_several_are_added_in_one_line(ferry):
    ferry.say("add heroes Brunhild, Tom Reed, and Ana", "add foes 2 gulls and Crab hidden", "add foes 1 Eel")
    assert [(one.label, one.hero, one.hidden) for one in ferry.state.all(Combatant)[-7:]] == [
        *((name, True, False) for name in ("Brunhild", "Tom Reed", "Ana")),
        *((name, False, True) for name in ("Gull 1", "Gull 2", "Crab")),
        ("Eel", False, False),
    ]


def test_a_saved_check_is_named_by_all_before_its_roll(ferry):
    assert seen(ferry, "save as Mast clim tamsin climbing vs 22").does == "Check saved: Mast clim"
    with pytest.raises(Refusal, match="Did you mean secret"):
        ferry.say("save as Mast top secert dex")
    ferry.say("save as Mast top dex climbing", "save as Deck dex")
    assert [one.name for one in ferry.state.all(SavedCheck)] == ["Mast top", "Deck"]
    assert seen(ferry, "pike mast top").reading.note == "saved as “Mast top”"


@pytest.mark.parametrize(
    ("game", "typed", "advice"),
    [
        ("mechwarrior", "ketta attacks strell", "damage Major Strell 3"),
        ("enchanted-realms", "sedge attacks warden", "Sedge vs Warden Crake"),
        ("samsara", "ilka attacks reeve", "Ilka vs Reeve Oskarn"),
        ("samsara", "damage ilka 3", "Ilka vs Tovin"),
        ("samsara", "spend points", "bid Ilka 2"),
        ("samsara", "give up", "give up Ilka"),
    ],
)
def test_a_refusal_says_what_to_type_instead(game, typed, advice):
    play = demo(game)
    assert advice in re.findall("“(.*?)”", seen(play, typed).problem)
    assert not seen(play, advice).wrong


def test_a_worker_with_two_tasks_is_not_asked_for_again():
    play = demo("enchanted-realms")
    play.say("sedge lock vs 15 14 9: Door", "sedge lock vs 15 14 9: Chest")
    assert "Sedge has several tasks" in seen(play, "give up sedge").problem


def test_a_skill_and_no_skill_do_not_go_together(ferry):
    assert "do not go together" in seen(ferry, "tamsin dex climbing no skill").problem
    assert seen(ferry, "tamsin dex no skill applies").reading


@pytest.mark.parametrize("typed", ["rate very", "tactical: Trips", "hit 5", "effect weaken", "close chain"])
def test_of_two_chains_a_line_means_the_one_on_show(ferry, typed):
    ferry.say(
        "thug 1 attacks pike pass", "ysolde reacts 1", "thug 2 attacks tamsin pass", "brannock reacts 1"
    )
    first, second = ferry.state.all(Chain)
    links = ferry.state.of(Link, second.id)
    context = Context(ferry.table, chain=first.id)
    change = carry_out(context, read(context, typed))
    assert (ferry.state.get(Chain, second.id), ferry.state.of(Link, second.id)) == (second, links)
    assert second.id not in [edit.record.id for edit in change.edits], say(change.name)


@pytest.mark.parametrize(
    ("game", "kind", "one", "rival"),
    [
        ("machines-and-sorcery", "compete", "Orla", "Fenn"),
        ("mechwarrior", "opposed", "Ketta", "Dov"),
        ("samsara", "simple", "Ilka", "Bram"),
        ("enchanted-realms", "competition", "Sedge", "Pell"),
    ],
)
def test_a_rival_finishes_the_form(game, kind, one, rival):
    play = demo(game)
    people = [named(play, each).id for each in (one, rival)]
    form = kind_of(play.state, kind).proposed(play.state, people[:1]).but(description="Race")
    for typed in (f"vs {rival}", f"{one} vs {rival}"):
        choices = seen(play, typed, set_up=form).reading.roll.choices
        assert (choices.kind, list(choices.people), choices.description) == (kind, people, "Race")
