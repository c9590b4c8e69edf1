"""The steps back to rest, on a clock that the tests move."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QTimer

from tableside import systems
from tableside.table.core.player_view import PlayerView
from tableside.ui.player import Appearance, PlayerWindow
from tableside.ui.shell.presenter import Presenter
from tests.table.play import Play
from tests.ui.player.sample_views import EXCHANGE, FALL, MAP, PLAY, order

BEFORE = replace(PLAY, stays_seconds=20, arrivals=1, calls=1)
RESULT = replace(BEFORE, arrivals=2)


class Screen:
    def __init__(self, window):
        self.window, self.seconds = window, 0
        window.pacing.clock = lambda: self.seconds
        window.set_appearance(Appearance(animate=False))
        window.show_view(BEFORE)

    def show(self, view):
        self.window.show_view(view)
        return self.window.on_show

    def wait(self, seconds):
        self.seconds += seconds
        self.window.pacing.time_passed.emit()
        return self.window.on_show

    @property
    def alarms(self):
        return [timer.interval() for timer in self.window.findChildren(QTimer) if timer.isActive()]


@pytest.fixture
def screen(qtbot):
    qtbot.addWidget(window := PlayerWindow())
    return Screen(window)


def test_a_campaign_opens_at_rest(screen):
    assert screen.window.on_show.foreground == "scene"
    screen.show(RESULT)
    screen.window.pacing.forget()
    assert screen.show(replace(RESULT, arrivals=9)).foreground == "scene"


def test_a_result_steps_back_after_its_time_and_then_nothing_runs(screen):
    screen.wait(30)
    assert screen.show(RESULT).foreground == "result"
    assert screen.alarms == [20_000]
    assert screen.wait(19).foreground == "result"
    rest = screen.wait(1)
    assert (rest.foreground, rest.stories, screen.alarms) == ("scene", RESULT.stories, [])


def test_the_alarm_itself_sends_it_back(qtbot, screen):
    screen.show(replace(RESULT, stays_seconds=1))
    screen.seconds += 1
    qtbot.waitUntil(lambda: screen.window.on_show.foreground == "scene")


def test_with_no_time_set_it_stays(screen):
    screen.show(replace(RESULT, stays_seconds=0))
    late = screen.wait(9999)
    assert (late.foreground, late.prompt, screen.alarms) == ("result", PLAY.prompt, [])


def test_other_changes_do_not_give_a_result_more_time(screen):
    screen.show(RESULT)
    screen.wait(15)
    screen.show(replace(RESULT, calls=2, title="The far bank"))
    assert screen.wait(5).foreground == "scene"


def test_undo_does_not_bring_back_a_result_that_had_stepped_back(screen):
    screen.show(RESULT)
    screen.wait(30)
    screen.show(replace(RESULT, arrivals=3))
    assert screen.show(RESULT).foreground == "scene"


def test_a_handout_has_the_screen_again_afterwards(screen):
    screen.show(replace(RESULT, handout=MAP))
    assert screen.wait(20).foreground == "handout"


def test_a_call_goes_and_a_question_stays(screen):
    rest = screen.wait(20)
    assert not rest.prompt
    assert not any(one.active for one in rest.party)
    screen.show(replace(BEFORE, prompt="Pike, roll", prompt_waits=True))
    assert screen.wait(999).prompt == "Pike, roll"
    assert not screen.show(BEFORE).prompt


def test_a_call_lasts_as_long_as_its_timer(screen):
    screen.show(replace(BEFORE, timer_seconds=60))
    assert screen.wait(59).prompt
    assert not screen.wait(1).prompt


def test_in_open_combat_the_turn_stays_marked(screen):
    screen.show(replace(BEFORE, order=order(7, 1)))
    assert [one.name for one in screen.wait(20).party if one.active] == ["Ysolde"]


def test_time_runs_on_behind_the_curtain(screen):
    screen.show(RESULT)
    screen.show(PlayerView(curtain=True))
    assert screen.alarms == []
    screen.wait(20)
    assert screen.show(RESULT).foreground == "scene"


def test_results_that_arrive_together_take_turns_and_the_latest_has_its_whole_time(screen):
    stories = tuple(replace(one, arrival=at) for one, at in ((FALL, 4), (EXCHANGE, 3), (FALL, 2), (FALL, 1)))
    assert screen.show(replace(BEFORE, arrivals=4, stories=stories)).stories == stories[2:3]
    assert screen.alarms == [4000]
    assert [screen.wait(4).stories for _ in range(2)] == [stories[1:2], stories[:1]]
    assert [screen.wait(seconds).foreground for seconds in (19, 1)] == ["result", "scene"]


def test_a_choice_stays_until_it_is_made(screen):
    screen.show(replace(RESULT, stories=(replace(FALL, waits=True),)))
    assert (screen.wait(999).foreground, screen.alarms) == ("result", [])


def test_a_question_from_before_the_campaign_was_opened_goes_like_a_call(screen):
    screen.window.pacing.forget()
    assert screen.show(replace(BEFORE, prompt="Pike, roll", prompt_waits=True)).prompt
    assert not screen.wait(20).prompt


def test_the_first_result_comes_forward_in_a_campaign_that_looks_like_the_last(screen):
    for _campaign in range(2):
        play = Play(systems.game("machines-and-sorcery"))
        presenter = Presenter(play.table, screen.window)
    play.say("2d6 public")
    assert screen.window.on_show.foreground == "result"
    presenter.leave_table()
