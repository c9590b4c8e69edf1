"""Dice as only a damaged file can hold them."""

import pytest

from tableside.dice import FATE, Die
from tableside.dice.words import face_words


@pytest.mark.parametrize(
    ("die", "words"),
    [(Die(FATE, 7), "7"), (Die(FATE, -9), "−9"), (Die(6, 4, worth=5, counted=True), "4")],
)
def test_a_face_or_a_worth_that_no_die_has_is_written_as_a_number(die, words):
    assert face_words(die) == words
