"""The note above Check while a check is being set up for an encounter."""

from collections.abc import Callable

from tableside.i18n import _
from tableside.ui.base.theme import px
from tableside.ui.widgets.boxes import PanelBox
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import row


class EncounterCheckNote(PanelBox):
    def __init__(self, encounter: str, cancel: Callable[[], object]) -> None:
        super().__init__(box="hint")
        words = _("Set up the check for “{encounter}” here. Anyone can roll it later.")
        back = Button(_("Cancel"))
        back.clicked.connect(lambda: cancel())
        label = Label(words.format(encounter=encounter), "accent", wrap=True)
        self.setLayout(line := row(label, back))
        line.setContentsMargins(px(9), px(4), px(4), px(4))
