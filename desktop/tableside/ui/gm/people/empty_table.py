"""What Initiative offers while nobody is at the table."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from tableside.i18n import _
from tableside.ui.base.theme import px
from tableside.ui.desk.desk import Desk
from tableside.ui.widgets.button import Button, ButtonKind
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column


class EmptyTable(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        offers: tuple[tuple[str, str, str, ButtonKind], ...] = (
            ("add_hero", _("Add heroes"), _("A name is all that a hero needs."), "primary"),
            ("add_foes", _("Add foes"), _("Take them from the library, or make them up."), "plain"),
            ("import_roster", _("Import"), _("Read a party from a spreadsheet."), "plain"),
            ("sample_party", _("Add a sample party"), _("Try things out with ready-made heroes."), "plain"),
        )
        lines = column(Label(_("Nobody is here yet."), size=15, bold=True, wrap=True, align="centre"))
        lines.setContentsMargins(0, px(24), 0, 0)
        for id, text, advice, kind in offers:
            button = Button(text, kind)
            button.setObjectName(id)
            button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            button.setAccessibleDescription(advice)
            button.clicked.connect(partial(self._run, desk, id))
            lines.addSpacing(px(12))
            lines.addWidget(button)
            lines.addWidget(Label(advice, "muted", 12, wrap=True, align="centre"))
        lines.addStretch(1)
        self.setLayout(lines)

    def _run(self, desk: Desk, id: str, _checked: bool = False) -> None:
        desk.commands.run(id)
