"""A key press does its work once, and what it keeps stays true. Nothing here is timed."""

import pytest


@pytest.fixture
def party(gm):
    gm.add_foes("Thug", count=3)
    gm.press("Space", "Return")
    return gm


def test_each_action_plans_check_once(party):
    plans = []
    party.window.check.editor.planned.connect(lambda: plans.append(party.state))
    for key in ("Space", "Return", "Ctrl+Z"):
        before = party.state
        plans.clear()
        party.press(key)
        assert party.state is not before
        assert plans == [party.state], key


def test_each_action_and_each_letter_lays_check_out_once(party):
    layouts = []
    party.window.check.planned.connect(lambda: layouts.append(party.state))
    for key in ("Space", "Return", "Ctrl+Z"):
        layouts.clear()
        party.press(key)
        assert layouts == [party.state], key
    party.type("damage ")
    layouts.clear()
    party.type("3")
    assert len(layouts) == 1
