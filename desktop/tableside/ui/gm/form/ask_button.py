"""The button that asks the players, on their screen, for the roll that is set up."""

from tableside.i18n import _
from tableside.table.rolls.telling import UNTOLD
from tableside.table.stage.questions import ask_for_roll, heroes_among
from tableside.ui.base.theme import px
from tableside.ui.gm.form.editor import RollEditor
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.painting import text_width

_WIDEST, _FOR_A_WARNING, _GAPS = 280, 280, 70


class AskButton(Button):
    def __init__(self, editor: RollEditor) -> None:
        super().__init__(tip=_("Tells the players what to roll. Then type the die, and press Enter."))
        self._editor = editor
        self.clicked.connect(self._ask)

    def follow_plan(self) -> None:
        editor, plan = self._editor, self._editor.plan
        is_told = plan and editor.seen.select.value not in UNTOLD
        heroes = heroes_among(editor.state, plan.kind, plan.asks) if plan and is_told else []
        self.setVisible(bool(heroes))
        if heroes:
            one = _("Ask {name} on the screen").format(name=heroes[0].label)
            wordings = (_("Ask them on the screen") if heroes[1:] else one, _("Ask on the screen"))
            words = next((each for each in wordings if text_width(each) <= self._room()), _("Ask"))
            self.set(words, "primary" if editor.line_asks else "plain")

    def _room(self) -> int:
        """Returns the width that the rest of its row leaves for its words."""
        editor = self._editor
        others = (one for one in (editor.give_up, editor.dice, editor.button) if not one.isHidden())
        taken = sum(one.sizeHint().width() for one in others) + px(_FOR_A_WARNING) * bool(
            editor.warning.text()
        )
        return min(editor.width() - taken - px(_GAPS), px(_WIDEST))

    def _ask(self) -> None:
        editor, desk = self._editor, self._editor.desk
        if editor.line_asks:
            desk.line_entered.emit()
            return
        editor.edit(editor.choices)
        if plan := editor.plan:
            desk.do(ask_for_roll, plan.roll.choices.but(visibility=editor.seen.of(plan)))
            desk.tell_of_delay()
