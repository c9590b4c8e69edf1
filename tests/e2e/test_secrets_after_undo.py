"""A roll, a hit or damage that is undone and made again is as secret as it was."""

import pytest

from tableside.table.core.messages import say
from tableside.ui.base import campaigns

FENN_IS_HIT = ("hound 1 attacks fenn 19", "hit very 6")
DUE_ROLLS = [
    ("machines-and-sorcery", FENN_IS_HIT, "Fenn"),
    ("machines-and-sorcery", ("damage fenn 6",), "Fenn"),
    ("mechwarrior", ("damage ketta 12",), "Ketta"),
]


def play(gm, *lines):
    for line in lines:
        gm.line(line)


@pytest.mark.parametrize(
    ("game", "first", "again", "seen"),
    [
        ("machines-and-sorcery", "orla per vs 23 hidden", "orla per vs 23", "target_hidden"),
        ("machines-and-sorcery", "orla per vs 23 hidden", "orla per vs 23 public", "public"),
        ("machines-and-sorcery", "orla per vs 23 hidden", "hound 1 per", "gm_only"),
        ("machines-and-sorcery", "quill int -4 secret modifier", "quill int -4", "verdict_only"),
        ("machines-and-sorcery", "quill int only the outcome", "orla int", "verdict_only"),
        ("machines-and-sorcery", "hound 1 per", "orla per", "public"),
        ("mechwarrior", "ketta perception hidden", "ibarro perception", "target_hidden"),
        ("mechwarrior", "ketta perception behind", "ibarro perception", "dice_only"),
        ("enchanted-realms", "pell agi only the outcome 14", "pell per 5", "gm_only"),
    ],
)
def test_a_whole_new_line_keeps_the_secrecy_that_was_asked_for(start, game, first, again, seen):
    gm = start(campaigns.demo(game))
    play(gm, first, "undo", again)
    assert gm.latest().visibility == seen


def test_the_secrecy_is_kept_for_one_roll(demo):
    play(demo, "orla per vs 23 hidden", "undo", "orla per vs 23", "quill per")
    assert demo.latest().visibility == "public"


@pytest.mark.parametrize(("game", "harm", "name"), DUE_ROLLS)
@pytest.mark.parametrize(("die", "seen"), [("9", "public"), ("9 secret", "gm_only")])
def test_enter_makes_an_undone_roll_for_consciousness_again(start, game, harm, name, die, seen):
    gm = start(campaigns.demo(game))
    play(gm, *harm, die)
    gm.press("Ctrl+Z", "Return")
    assert (say(gm.latest().result.title), gm.latest().visibility) == (
        f"{name} rolls for consciousness",
        seen,
    )


@pytest.mark.parametrize(
    ("again", "seen"),
    [
        ("", "gm_only"),
        ("6", "gm_only"),
        ("hit very 6", "gm_only"),
        ("hit fenn very 6", "gm_only"),
        ("hit very 6 public", "public"),
        ("hit fenn very 6 public", "public"),
    ],
)
def test_a_secret_hit_comes_back_secret(demo, again, seen):
    play(demo, "hound 1 attacks fenn 19", "hit very 5 secret", "undo")
    assert demo.window.chain.steps.hit.editor.held.rating == "very"
    demo.line(again) if again else demo.press("Return")
    assert (demo.latest().procedure, demo.latest().visibility) == ("hit", seen)


def test_secret_damage_is_still_secret_when_the_amount_is_typed_again(demo):
    play(demo, "damage hadrik 3 secret", "undo")
    demo.damage("Hadrik", 4)
    assert (demo.latest().topic, demo.shown()) == ("resistance", [])


@pytest.mark.parametrize(
    ("again", "seen"), [("damage hadrik 4", "gm_only"), ("damage hadrik 4 public", "public")]
)
def test_the_line_keeps_undone_damage_secret_once_unless_it_says_public(demo, again, seen):
    play(demo, "damage hadrik 3 secret", "undo", again)
    assert demo.latest().visibility == seen
    demo.line("damage orla 1")
    assert demo.latest().visibility == "public"


def test_undoing_damage_that_was_seen_hides_nothing(demo):
    play(demo, "damage hadrik 3", "undo", "damage hadrik 4")
    assert demo.latest().visibility == "public"
