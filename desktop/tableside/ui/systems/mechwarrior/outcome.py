"""What only the GM learns from the latest roll. A line of the log is too short for several observers."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from tableside.i18n import _
from tableside.key_names import keyed
from tableside.systems.mechwarrior.skill_rolls import MAY_BE_CATASTROPHE
from tableside.table.core.log import Entry, Result
from tableside.table.core.messages import say
from tableside.table.core.records import Change
from tableside.ui.desk.desk import Desk
from tableside.ui.widgets.label import Label

_SKILL_ROLLS = ("check", "opposed", "search", "mw.task")
_LOOK_BACK = 8
_MOST_LINES = 6
_BETWEEN = " · "


def _in_words(result: Result) -> str:
    remarks = say(result.remark).split(_BETWEEN)
    advice = keyed(_("{ruling} gives your ruling"), ruling="!")
    remarks = [f"{one}{_BETWEEN}{advice}" if one == say(MAY_BE_CATASTROPHE()) else one for one in remarks]
    return f"{say(result.title)}\n" + ("\n" if len(remarks) <= _MOST_LINES else _BETWEEN).join(remarks)


class Outcome(Label):
    def __init__(self, desk: Desk) -> None:
        super().__init__("", "secret", 12, wrap=True, icon="secret")
        self._desk = desk
        self.setAccessibleName(_("For the GM, about the latest roll"))
        # With a height that depends on the width, the panel would scroll before the chain gave way.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()
        desk.changed.connect(self._follow)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(self.heightForWidth(self.width()))

    def _follow(self, change: Change) -> None:
        # Reading the log goes to the file, which most key presses can do without.
        entries = (edit.record for edit in change.edits if isinstance(edit.record, Entry))
        if not (self.text() or any(entry.topic == "roll" for entry in entries)):
            return
        rolls = (one for one in self._desk.table.ledger.entries(None, _LOOK_BACK) if one.topic == "roll")
        latest = next(rolls, None)
        self.set(
            _in_words(latest.result)
            if latest and latest.procedure in _SKILL_ROLLS and latest.result.remark
            else ""
        )
        self._fit()
        self.setVisible(bool(self.text()))
