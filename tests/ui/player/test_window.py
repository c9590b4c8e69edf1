import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QImage

from tableside.table.core.player_view import PlayerView
from tableside.ui.gm.turn_timer import TurnTimer
from tableside.ui.player import Appearance, PlayerWindow, Preview, lettering, motion, picture_store
from tableside.ui.player.canvas import Box, Image
from tests.ui.player.sample_views import PLAY, VIEWS

TIMED = replace(PLAY, timer_seconds=20, calls=1, arrivals=1)


class Paints(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.count = 0
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


@pytest.fixture
def window(qtbot):
    made = PlayerWindow()
    qtbot.addWidget(made)
    made.resize(800, 600)
    with qtbot.waitExposed(made):
        made.show()
    return made


@pytest.fixture
def preview(qtbot, window):
    made = Preview(window)
    qtbot.addWidget(made)
    made.resize(800, 600)
    made.show()
    return made


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(motion, "monotonic", lambda: now[0])
    return now


def busy(window):
    return any(timer.isActive() for timer in window.findChildren(QTimer))


def picture(widget):
    return widget.grab().toImage()


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_preview_matches_the_window_for_every_view(window, preview, clock, theme):
    window.set_appearance(Appearance(theme, size=1.2))
    for name, view in VIEWS.items():
        window.show_view(view)
        assert picture(preview) == picture(window), name


def test_the_preview_takes_the_shape_of_the_window(window, preview):
    preview.resize(320, 320)
    assert preview.picture_rect() == QRect(0, 40, 320, 240)
    window.hide()
    assert preview.picture_rect() == QRect(0, 70, 320, 180)


def test_the_preview_can_look_ahead_of_the_players(window, preview):
    window.show_view(PLAY)
    frozen = picture(window)
    preview.show_instead(VIEWS["damage"])
    ahead = picture(preview)
    assert picture(window) == frozen != ahead
    preview.show_instead(None)
    assert picture(preview) == frozen
    window.show_view(VIEWS["damage"])
    assert picture(window) == ahead


def test_both_windows_paint_one_backdrop_each_and_text_that_is_shaped_once(window, preview, monkeypatch):
    drawn, draw = [], picture_store.drawn_backdrop
    monkeypatch.setattr(picture_store, "drawn_backdrop", lambda *args: drawn.append(args) or draw(*args))
    preview.resize(320, 240)
    for name in ("at rest", "exchange", "asked", "fight"):
        window.show_view(replace(VIEWS[name], picture="backdrop:hall"))
        picture(window)
        shaped = lettering.shaped.cache_info().misses
        picture(preview)
        assert lettering.shaped.cache_info().misses == shaped
    assert drawn == [("backdrop:hall", QSize(800, 600)), ("backdrop:hall", QSize(320, 240))]


def test_an_equal_view_causes_no_repaint(qtbot, window, preview):
    window.show_view(PLAY)
    qtbot.wait(30)
    paints = Paints(window), Paints(preview)
    window.show_view(replace(PLAY))
    window.set_appearance(Appearance())
    preview.show_instead(None)
    qtbot.wait(30)
    assert [paint.count for paint in paints] == [0, 0]
    assert not busy(window)
    window.show_view(VIEWS["damage"])
    qtbot.waitUntil(lambda: all(paint.count for paint in paints))


def test_only_a_new_result_is_animated(qtbot, window, clock):
    for view in (
        replace(PLAY, arrivals=5),
        replace(PLAY, arrivals=4),
        replace(PLAY, arrivals=4, prompt="Pike?"),
    ):
        window.show_view(view)
        assert not busy(window)
    window.show_view(replace(PLAY, arrivals=5))
    arriving = picture(window)
    clock[0] += 1
    qtbot.waitUntil(lambda: not busy(window))
    assert picture(window) != arriving
    window.set_appearance(Appearance(animate=False))
    window.show_view(replace(PLAY, arrivals=6))
    assert not busy(window)


def test_the_timer_starts_again_only_on_a_new_call(window, clock):
    window.show_view(TIMED)
    clock[0] += 5
    window.show_view(replace(TIMED, title="The far bank"))
    assert window.motion.time_left == 0.75
    window.show_view(replace(TIMED, calls=2))
    assert window.motion.time_left == 1


@pytest.mark.parametrize("view", [TIMED, replace(TIMED, stories=())])
def test_the_timer_runs_out_quietly(qtbot, window, clock, view):
    window.show_view(view)
    full = picture(window)
    assert busy(window)
    clock[0] += 21
    qtbot.waitUntil(lambda: not busy(window))
    assert window.motion.time_left == 0
    assert picture(window) != full


@pytest.mark.parametrize("change", [{"prompt": ""}, {"timer_seconds": 0}])
def test_the_timer_needs_a_length_and_a_prompt(window, change):
    window.show_view(replace(TIMED, **change))
    assert not busy(window)
    assert window.canvas().timer_box is None


@pytest.mark.parametrize("change", [{"prompt": "Pike, roll for consciousness"}, {"timer_seconds": 10}])
def test_a_roll_that_is_asked_for_or_a_new_length_starts_the_timer_again(window, clock, change):
    window.show_view(TIMED)
    clock[0] += 15
    window.show_view(replace(TIMED, **change))
    assert window.motion.time_left == 1


def test_the_gm_counts_down_with_the_players(qtbot, window, clock):
    qtbot.addWidget(timer := TurnTimer(window))
    window.show_view(TIMED)
    assert timer.text() == "0:20"
    window.show_view(VIEWS["curtain"])
    clock[0] += 12
    window.show_view(TIMED)
    assert timer.text() == "0:08"
    clock[0] += 8
    qtbot.waitUntil(lambda: timer.text() == "Time is up")
    window.show_view(replace(TIMED, prompt=""))
    assert timer.text() == ""


def test_the_window_holds_only_the_pictures_in_its_view_and_scales_each_once(window):
    asked, red = [], QImage(40, 30, QImage.Format.Format_RGB32)
    red.fill(Qt.GlobalColor.red)

    def pixmap():
        return window.picture_store.pixmap(Image(Box(0, 0, 80, 60), "map", 4), QSize(80, 60), QColor("black"))

    for _ in range(2):
        window.picture_store.stock(VIEWS["map"], lambda name: asked.append(name) or red)
    assert asked == ["map"]
    assert pixmap() is pixmap() is not None
    window.picture_store.stock(PLAY, asked.append)
    assert pixmap() is None


def test_lifting_the_curtain_replays_nothing(window, clock):
    window.show_view(TIMED)
    window.show_view(PlayerView(title="Interval", curtain=True))
    assert not busy(window)
    clock[0] += 10
    window.show_view(TIMED)
    assert (window.motion.arrival, window.motion.time_left) == (1, 0.5)


def test_screen_readers_get_the_view_and_nothing_older(window):
    title = window.windowTitle()
    window.show_view(PLAY)
    assert "9 +3 Dexterity · Intuition = 12, needs 10, Success" in window.accessibleDescription()
    window.show_view(VIEWS["curtain"])
    assert window.accessibleDescription() == "The night ferry"
    assert window.windowTitle() == title


def test_it_takes_neither_the_keyboard_nor_the_pointer_unless_it_is_an_ordinary_window(window):
    for show, refuses in ((window.fill, True), (window.open_on, False), (window.fill, True)):
        window.hide()
        show(window.screen())
        assert bool(window.windowHandle().flags() & Qt.WindowType.WindowDoesNotAcceptFocus) == refuses
        assert window.testAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        assert window.cursor().shape() == (
            Qt.CursorShape.BlankCursor if refuses else Qt.CursorShape.ArrowCursor
        )
