from msgspec import Struct
from tableside.systems.coin_toss.game import chance, toss_plan

from tableside.ui.desk.forms import PersonForm
from tableside.ui.desk.game_ui import GameUi
from tableside.ui.widgets.lines import column


class SavedToss(Struct):
    """A toss has nothing to set up but its description."""


class TossForm(PersonForm):
    id, title, key = "toss", "Toss", "C"
    answers = True
    saved_as = SavedToss

    def __init__(self, desk):
        super().__init__(desk, "What for")
        self.setLayout(column(self.who_row(), None))

    def plan(self):
        return toss_plan(self.desk.state, self.required_roller(), self.text.text())

    def to_save(self):
        return SavedToss()

    def take_saved(self, set_up, description):
        self.text.set(description)

    def chance_for(self, who):
        return chance(who.sheet["pluck"])


class Ui(GameUi):
    def __init__(self, desk):
        super().__init__(desk)
        self.forms = (TossForm(desk),)
