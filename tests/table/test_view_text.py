from tableside.table.core.player_view import Ending, Figure, Line, Meter, PlayerView, ShownDie, Story
from tableside.table.core.view_text import describe


def test_a_view_is_told_on_one_line_without_control_characters():
    line = Line(who="Ann\x1b[2J", dice=(ShownDie(6, 4), ShownDie(6, 1, kept=False)), bonus=2, total=6)
    view = PlayerView(
        title="The\ngate",
        stories=(Story(title="Climb", roll=line, endings=(Ending(words="Success"),)),),
        party=(Figure(name="Bo", down=True, meters=(Meter("Body", "0", 0, "body"),)),),
    )
    assert describe(view) == "The gate. Climb, Ann [2J, 4 +2 = 6, Success. Bo, down, Body 0"


def test_behind_the_curtain_there_is_only_the_title():
    assert describe(PlayerView(title="The gate", curtain=True, prompt="Ann")) == "The gate"
