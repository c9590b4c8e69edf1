"""What a screen reader gets of Check and Reaction chain, and of every control in the window."""

import pytest
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QTabBar, QWidget

from tableside import systems
from tableside.ui.base import campaigns
from tableside.ui.widgets import announcing

CONTROLS = (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QTabBar)


def read(widget):
    """Returns a control's role, its name, and whether it is checked."""
    reader = QAccessible.queryAccessibleInterface(widget)
    return reader.role(), reader.text(QAccessible.Name), bool(reader.state().checked)


def option(gm, key, id):
    return gm.editor.rows.view(key).chips.button(id)


@pytest.fixture
def heard(monkeypatch):
    """The announcements, which only a real screen reader would get from Qt."""
    words = []

    class Listener:
        updateAccessibility = staticmethod(lambda event: words.append(event.message()))

    monkeypatch.setattr(announcing, "QAccessible", Listener)
    return words


def test_choices_switches_and_buttons_are_told_apart(demo):
    demo.set("skills", "Climbing")
    demo.set("step", "Hard")
    demo.set("hidden")
    assert read(option(demo, "skills", "1")) == (QAccessible.CheckBox, "Climbing 4", True)
    assert read(option(demo, "step", "3")) == (QAccessible.RadioButton, "Hard 25", True)
    assert read(option(demo, "step", "2")) == (QAccessible.RadioButton, "Medium 20", False)
    assert read(demo.editor.rows.view("hidden").eye) == (QAccessible.CheckBox, "Hidden target", True)
    assert read(demo.editor.button) == (QAccessible.Button, "Roll", False)
    assert read(demo.editor.text)[:2] == (QAccessible.EditableText, "Description")
    seen = QAccessible.queryAccessibleInterface(demo.editor.seen.select)
    assert (seen.role(), seen.text(QAccessible.Value)) == (QAccessible.ComboBox, "Not the target")


def test_the_tabs_say_which_is_selected(demo):
    demo.tab("attack")
    tabs = QAccessible.queryAccessibleInterface(demo.window.check.tabs)
    each = [tabs.child(at) for at in range(len(demo.window.check.tabs.titles))]
    assert {one.role() for one in each} == {QAccessible.PageTab}
    assert [one.text(QAccessible.Name) for one in each if one.state().selected] == ["Attack"]


def test_each_result_and_refusal_is_announced(demo, heard):
    demo.line("orla attacks hound 1 dex 15")
    assert "Orla attacks Brass hound 1" in heard[-1] and "24: Success" in heard[-1]
    demo.line("hound 1 reacts 1")
    assert "Brass hound 1 reacts" in heard[-1] and "Failure" in heard[-1]
    demo.line("party perception vs 18 20 1 20 1")
    assert all(name in heard[-1] for name in ("Orla", "Quill", "Fenn", "Hadrik"))
    demo.line("orla dex secrte")
    assert "secrte" in heard[-1]


@pytest.mark.parametrize("game", [*systems.GAME_IDS, "fate-dice"])
def test_every_control_in_sight_has_a_name(start, game):
    gm, nameless = start(campaigns.demo(game)), set()

    def look():
        for one in gm.window.findChildren(QWidget):
            if isinstance(one, CONTROLS) and one.isVisible() and not read(one)[1]:
                nameless.add(f"{type(one).__name__} in {type(one.parentWidget()).__name__}")

    gm.click(gm.editor.button)
    for kind in list(gm.window.check.tabs.titles):
        gm.tab(kind)
        if gm.editor.rows.toggle.isVisible():
            gm.click(gm.editor.rows.toggle)
        look()
    gm.click_on("React to the last result")
    reactors = gm.window.chain.steps.reactions.reactors
    gm.pick(reactors, reactors.chips[0].text)
    look()
    gm.click(gm.editor.button)
    look()
    assert nameless == set()
