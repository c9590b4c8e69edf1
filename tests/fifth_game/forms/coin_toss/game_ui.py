from tableside.ui.desk.forms import PersonForm
from tableside.ui.desk.game_ui import GameUi
from tableside.ui.widgets.lines import column


class TossForm(PersonForm):
    id, title, key = "toss", "Toss", "C"
    answers = True

    def __init__(self, desk):
        super().__init__(desk, "What for")
        self.setLayout(column(self.who_row(), None))

    def choices(self):
        toss = self.kind.proposed(self.desk.state, [self.roller_id()])
        return toss.but(description=self.text.text().strip())

    def take(self, choices):
        self.text.set(choices.description)


class Ui(GameUi):
    def __init__(self, desk):
        super().__init__(desk)
        self.forms = (TossForm(desk),)
