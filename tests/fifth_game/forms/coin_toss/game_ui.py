from tableside.systems.coin_toss.game import chance, toss_plan

from tableside.ui.gm.forms import PersonForm
from tableside.ui.gm.game_ui import GameUi
from tableside.ui.widgets.lines import column


class TossForm(PersonForm):
    id, title, key = "toss", "Toss", "C"
    answers = True

    def __init__(self, desk):
        super().__init__(desk, "What for")
        self.setLayout(column(self.who_row(), None))

    def plan(self):
        return toss_plan(self.desk.state, self.required_roller(), self.text.text())

    def chance_for(self, who):
        return chance(who.sheet["pluck"])


class Ui(GameUi):
    def __init__(self, desk):
        super().__init__(desk)
        self.forms = (TossForm(desk),)
