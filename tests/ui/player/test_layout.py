from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QRawFont

from tableside.paths import resource
from tableside.table.core.player_view import Card, Figure, Line, PlayerView
from tableside.ui.player.canvas import HEIGHT, DieBody, Image, Plate, Sign, Wedges, Words
from tableside.ui.player.layout.page import OVERSCAN, lay_out
from tableside.ui.player.lettering import fit, fit_name
from tests.ui.player import sample_views as samples
from tests.ui.player.sample_views import PLAY, VIEWS

pytestmark = pytest.mark.usefixtures("qapp")
SHAPES = [5 / 4, 4 / 3, 16 / 9, 21 / 9]


def marks(view, kind, aspect=16 / 9, size=1.0):
    canvas = lay_out(view, aspect, size)
    return [mark for mark in (*canvas.marks, *canvas.latest) if isinstance(mark, kind)]


def texts(view, aspect=16 / 9, size=1.0):
    return [words.text for words in marks(view, Words, aspect, size)]


def on_card(view, kind, aspect=16 / 9):
    return [mark for mark in lay_out(view, aspect, 1).latest if isinstance(mark, kind)]


def is_marker(mark, everything):
    """Returns whether a mark is the cross on the badge of someone who is down, or a dot on its corner."""
    discs = (one.box for one in everything if isinstance(one, Plate) and one.box.width == one.box.height)
    return isinstance(mark, Sign) and any(
        QRectF(*one).contains(mark.box.centre, mark.box.middle) for one in discs
    )


def assert_tidy(view, aspect, size):
    canvas = lay_out(view, aspect, size)
    safe = QRectF(canvas.width, HEIGHT, 0, 0)
    safe = QRectF(safe.topLeft() * (OVERSCAN - 0.001), safe.topLeft() * (1.001 - OVERSCAN))
    everything = [*canvas.marks, *canvas.latest]
    drawn = [
        mark
        for mark in everything
        if isinstance(mark, Words | Sign | DieBody | Image | Wedges) and mark.box.width
    ]
    for mark in drawn:
        assert mark.box.width > 0
        assert safe.contains(QRectF(*mark.box)), mark
        assert mark not in canvas.latest or QRectF(*canvas.latest_box).contains(QRectF(*mark.box)), mark
        assert not isinstance(mark, Words) or mark.size >= HEIGHT / 40
    # A die has its number on it, and a badge its marker.
    drawn = [mark for mark in drawn if not (isinstance(mark, DieBody) or is_marker(mark, everything))]
    lettering = [(mark, QRectF(*mark.box.inset(0.5, 0.5))) for mark in drawn]
    for (one, place), (other, other_place) in combinations(lettering, 2):
        assert not place.intersects(other_place), (one, other)


@pytest.mark.parametrize("name", VIEWS)
def test_nothing_is_too_small_or_outside_the_margin_or_on_top_of_something_else(name):
    for aspect in SHAPES:
        for size in (0.8, 1.0, 1.4):
            assert_tidy(VIEWS[name], aspect, size)


def parts(field):
    return st.sampled_from([getattr(view, field) for view in VIEWS.values()])


@settings(max_examples=150)
@given(
    st.builds(
        PlayerView,
        **{
            field: parts(field)
            for field in ("title", "prompt", "prompt_dice", "stories", "party", "order", "round")
        },
        **{
            field: parts(field)
            for field in ("picture", "handout", "foreground", "prompt_waits", "timer_seconds", "clocks")
        },
    ),
    st.sampled_from(SHAPES),
    st.sampled_from([0.8, 1.0, 1.2, 1.4]),
)
def test_any_mix_of_parts_is_tidy(view, aspect, size):
    assert_tidy(view, aspect, size)


def test_a_reward_and_a_full_clock_name_their_subject_largest():
    for name, subject in (("reward", "a brass key"), ("full clock", "The guards wake")):
        assert max(on_card(VIEWS[name], Words), key=lambda words: words.size).text == subject
    assert [(one.filled, one.segments) for one in on_card(VIEWS["full clock"], Wedges)] == [(6, 6)]


@pytest.mark.parametrize("name", ["clocks", "six clocks", "six clocks in a fight"])
def test_every_clock_is_drawn_above_the_card(name):
    for aspect in SHAPES:
        canvas = lay_out(VIEWS[name], aspect, 1)
        circles = [one for one in canvas.marks if isinstance(one, Wedges)]
        assert len(circles) == len(VIEWS[name].clocks)
        assert max(one.box.bottom for one in circles) < canvas.latest_box.top


def test_a_public_roll_shows_all_of_itself():
    shown = [words.text for words in on_card(PLAY, Words)]
    assert shown == [
        *("B", "Brannock", "reacts", "Steps in with the shield", "9", "+ 3", "Dexterity · Intuition"),
        *("=", "12", "needs 10", "Success"),
    ]
    assert [sign.kind for sign in on_card(PLAY, Sign)] == ["tick"]


def test_a_count_of_hits_is_not_called_a_sum():
    assert "=" not in texts(VIEWS["hits"])


def test_a_roller_whom_the_title_does_not_name_is_named():
    assert "Wren: Reload" in texts(samples.showing(Card(title="Reload", lines=(Line(who="Wren", total=4),))))


def test_an_exchange_is_one_card_in_the_partys_colours():
    inks = {words.text: words.colour for words in on_card(VIEWS["exchange"], Words)}
    assert {"Dock thug 1", "attacks", "Ysolde", "Swings a boathook", "barely effective", "12 →", "7"} <= {
        *inks
    }
    assert (inks["takes the blow"], inks["too slow"], inks["Brannock takes 5"]) == ("good", "good", "bad")
    assert [sign.kind for sign in on_card(VIEWS["exchange"], Sign)] == ["tick", "heart"]


def test_at_rest_a_result_is_one_small_line():
    canvas = lay_out(VIEWS["at rest"], 16 / 9, 1)
    assert (canvas.latest, canvas.scenery.dimmed) == ((), False)
    line = [
        words for words in marks(VIEWS["at rest"], Words) if "thug" in words.text or "takes" in words.text
    ]
    assert [words.text for words in line] == ["Dock thug 1 attacks Ysolde", "Brannock takes 5"]
    assert len({round(words.box.bottom) for words in line}) == 1


@pytest.mark.parametrize("aspect", SHAPES)
def test_look_alikes_that_share_a_turn_are_one_entry(aspect):
    shown = texts(VIEWS["swarm"], aspect)
    assert [text for text in shown if "Rat" in text] == ["Rat ×30"]
    assert {"Now", "Next · 3 down"} <= {*shown}


def test_foes_with_one_initial_have_badges_of_different_colours():
    foes = tuple(Figure(name=name) for name in ("Bandit 1", "Brass hound 1", "Bandit 2", "Rat"))
    fills = [one.fill for one in marks(PlayerView(order=foes), Plate) if one.fill.startswith("#")]
    assert fills[0] == fills[2] == fills[3] != fills[1]


@pytest.mark.parametrize("aspect", [4 / 3, 16 / 9])
def test_crowds_fit(aspect):
    assert len(on_card(VIEWS["forty dice"], DieBody, aspect)) == 40
    assert texts(VIEWS["bucket"], aspect).count("×50") == 6
    table = [words.text for words in on_card(VIEWS["table of 12"], Words, aspect)]
    assert all(any(text.startswith(name[:4]) for text in table) for name in samples.NAMES)
    assert "Dock thug 24" in texts(VIEWS["battle"], aspect)


@pytest.mark.parametrize("aspect", [4 / 3, 16 / 9])
def test_notes_are_shown_whole(aspect):
    shown = " ".join(texts(VIEWS["notes"], aspect))
    assert all(note in shown for note in samples.NOTES)


@pytest.mark.parametrize("active", [4, 29, 55, 79])
def test_the_active_combatant_is_in_view(active):
    view = replace(VIEWS["war"], order=samples.order(80, active))
    shown = texts(view, 4 / 3, 1.4)
    now = next(at for at, text in enumerate(shown) if text.startswith("Now"))
    assert shown[now - 1].endswith(f" {active - 3}")


def test_the_curtain_shows_only_the_title():
    assert texts(replace(VIEWS["battle"], curtain=True)) == ["The night ferry"]


@pytest.mark.parametrize("aspect", SHAPES)
def test_a_handout_is_shown_whole_with_its_line_breaks(aspect):
    assert "Come alone." in texts(VIEWS["letter"], aspect)
    assert samples.LONG[:1500].strip() in " ".join(texts(VIEWS["long letter"], aspect))


@pytest.mark.parametrize("aspect", SHAPES)
def test_a_result_and_a_handout_share_the_screen(aspect):
    view = VIEWS["result beside map"]
    assert {"12", "Success"} <= set(texts(view, aspect))
    assert {mark.name for mark in marks(view, Image, aspect)} == {"map", "face"} == view.pictures()


def test_the_size_control_changes_the_text():
    sizes = [
        next(w.size for w in marks(PLAY, Words, size=size) if w.text == "Pike") for size in (0.8, 1, 1.4)
    ]
    assert sizes == sorted(set(sizes))


def test_text_wraps_then_shrinks_then_is_elided():
    assert fit("over the side", 130, 30, lines=2)[:2] == (("over the", "side"), 30)
    shrunk = fit("over the side", 130, 30)
    assert shrunk.whole
    assert shrunk.size < 30
    cut = fit(samples.LONG, 130, 30, lines=2)
    assert (cut.size, len(cut.lines), cut.lines[-1][-1]) == (18, 2, "…")
    assert fit_name("Sailor of the night ferry 12", 130, 30).lines[0].endswith("… 12")


def test_wrapping_loses_no_emoji():
    assert "".join(fit("🎲a" * 20, 130, 18, lines=20).lines) == "🎲a" * 20


@pytest.mark.parametrize("weight", ["Regular", "Bold"])
def test_the_typeface_has_every_sign_that_the_layout_writes(weight):
    face = QRawFont(str(resource("fonts", f"Inter-{weight}.otf")), 20)
    assert 0 not in face.glyphIndexesForString("−+=×·…()→")


def test_a_card_stays_in_its_place_as_a_call_comes_and_goes():
    assert lay_out(PLAY, 16 / 9, 1).latest == lay_out(replace(PLAY, prompt=""), 16 / 9, 1).latest
