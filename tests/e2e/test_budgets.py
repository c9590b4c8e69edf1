"""What play may cost the GM, in counted clicks and in counted lines."""

import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QWidget

from tableside.table.core.messages import say
from tableside.table.people.chains import Link
from tableside.ui.base import campaigns
from tableside.ui.gm.screen.turned_round import TurnedRound


class Spent(QObject):
    """Counts the clicks and the presses of Enter that reach the app."""

    def __init__(self):
        super().__init__()
        self.clicks = self.enters = 0
        self._last = None

    def eventFilter(self, watched, event):
        kind = event.type()
        if kind in (QEvent.Type.MouseButtonRelease, QEvent.Type.KeyRelease):
            self._last = None
        # An event that is not taken goes on to the parent.
        elif isinstance(watched, QWidget) and kind != self._last:
            if kind == QEvent.Type.MouseButtonPress:
                self._last, self.clicks = kind, self.clicks + 1
            elif kind == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Return:
                self._last, self.enters = kind, self.enters + 1
        return False

    def taken(self):
        """Returns the clicks and Enters since it was last asked."""
        counts, self.clicks, self.enters = (self.clicks, self.enters), 0, 0
        return counts


@pytest.fixture
def spent(qapp):
    qapp.installEventFilter(spent := Spent())
    yield spent.taken
    qapp.removeEventFilter(spent)


@pytest.fixture(params=["clicks", "lines"])
def by_mouse(request):
    return request.param == "clicks"


def test_a_check_takes_four_clicks_or_one_line(demo, spent, by_mouse):
    if by_mouse:
        for name in ("PER 6", "Climbing 4", "Hard 25", "Roll"):
            demo.click_on(name, demo.window.check)
    else:
        demo.enter("per climbing hard")
    assert spent() == ((4, 0) if by_mouse else (0, 1))
    (roll,) = demo.latest().result.rolls
    assert (say(demo.latest().result.title), roll.bonus, roll.target) == ("Orla: Perception", 10, 25)


def test_the_last_attack_on_a_new_victim_takes_three_clicks_or_one_line(demo, spent, by_mouse):
    if by_mouse:
        demo.tab("attack")
        demo.click_person("Brass hound 2")
        demo.click_on("Roll attack")
    else:
        demo.enter("attacks hound 2")
    assert spent() == ((3, 0) if by_mouse else (0, 1))
    result = demo.latest().result
    assert (say(result.title), result.rolls[0].bonus) == ("Orla attacks Brass hound 2", 14)


def test_intercepting_takes_two_clicks_or_one_line(demo, spent, by_mouse):
    demo.line("hound 1 attacks quill 15")
    spent()
    if by_mouse:
        demo.click_on("Hadrik", demo.window.chain)
        demo.click_on("Roll reaction")
    else:
        demo.enter("hadrik reacts intercept")
    assert spent() == ((2, 0) if by_mouse else (0, 1))
    assert [(link.effect, link.to) for link in demo.state.all(Link)] == [("redirect", demo.who("Hadrik").id)]


def test_the_hit_and_the_roll_that_follows_take_two_clicks_or_two_bare_enters(demo, spent, by_mouse):
    demo.line("hound 1 attacks quill 15")
    spent()
    for name in ("Apply hit", "Roll"):
        demo.click_on(name, demo.window.chain) if by_mouse else demo.press("Return")
    assert spent() == ((2, 0) if by_mouse else (0, 2))
    assert 7 <= demo.left("Quill") <= 10
    assert say(demo.latest().result.title) == "Quill rolls for consciousness"


FIRST_ROLLS = {
    "machines-and-sorcery": ("miri dex", "Miri: Dexterity"),
    "mechwarrior": ("miri perception", "Miri: "),
    "samsara": ("miri simple vs 2", "Miri against Obstacle"),
    "enchanted-realms": ("miri agility public", "Miri: Agility"),
}


@pytest.mark.parametrize("game", FIRST_ROLLS)
def test_a_first_roll_on_the_players_screen_takes_five_clicks_or_three_lines(start, spent, by_mouse, game):
    gm, (roll, title) = start(campaigns.create("Evening", game)), FIRST_ROLLS[game]
    spent()
    if by_mouse:
        gm.click_on("Add heroes", gm.window.initiative)
        gm.type("Miri")
        gm.click_on("Add")
        if game == "enchanted-realms":
            # Its rolls are secret unless the GM says otherwise, which takes two more clicks.
            gm.pick(gm.editor.seen.select, "Everything")
        gm.click_on("Roll")
        gm.click_on("Show the players")
    else:
        for line in ("add hero Miri", roll, "show the players"):
            gm.enter(line)
    assert spent() == ((6 if game == "enchanted-realms" else 4, 0) if by_mouse else (0, 3))
    assert gm.window.findChild(TurnedRound).preview.view == gm.view
    assert gm.shown()[0].startswith(title)


def test_the_next_turn_takes_one_key_and_the_roll_on_show_another(demo):
    demo.press("Space")
    assert (demo.active, demo.named) == ("Quill", "Quill, check, d20")
    demo.press("Return")
    assert say(demo.latest().result.title) == "Quill: Dexterity"


def test_damage_takes_a_click_and_enter(demo, spent):
    demo.click_on("Amount of damage or healing")
    demo.enter("4")
    assert spent() == (1, 1)
    assert (demo.left("Orla"), demo.named) == (14, "Orla, consciousness, d20")
