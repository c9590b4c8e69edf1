"""Add heroes: a name and Enter for each."""

from tableside.i18n import N_, _
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Words
from tableside.table.people.lineup import add_combatants
from tableside.ui.desk.desk import Desk
from tableside.ui.widgets.announcing import announce
from tableside.ui.widgets.fields.ask import Question
from tableside.ui.widgets.label import Label


class HeroForm(Question):
    """Adds and selects a hero. A click on Add closes it, and Enter keeps it open for the next name."""

    is_worth_a_warning = False

    def __init__(self, desk: Desk) -> None:
        name = Words("name", N_("Name"), hint=N_("You can fill in the sheet later."))
        super().__init__(desk.button_of("add_hero"), _("Add heroes"), [name], lambda values: "", _("Add"), "")
        self._desk = desk
        self.added = Label("", "good", 12, wrap=True, icon="tick")
        self._lines.addWidget(self.added)
        self.added.hide()
        self.submit_button.clicked.disconnect()
        self.submit_button.clicked.connect(lambda: self._add(then_close=True))
        self.open({})

    def submit(self) -> None:
        self._add(then_close=False)

    def _add(self, then_close: bool) -> None:
        desk, row = self._desk, self.rows["name"]
        if self.added.text() and not str(row.editor.typed()).strip():
            self.close()
            return
        with desk.repeating(lambda: self._add(then_close)):
            refusal = row.editor.problem() or desk.attempt(add_combatants, str(row.editor.value()), hero=True)
        row.show_error(refusal)
        if refusal:
            return
        hero = desk.state.all(Combatant)[-1]
        desk.select(hero.id)
        row.editor.show("")
        if then_close:
            self.close()
            return
        self.added.set(_("{name} has joined. Type the next name, or click Done.").format(name=hero.label))
        self.added.show()
        self.cancel_button.setText(_("Done"))
        announce(self, self.added.text())
