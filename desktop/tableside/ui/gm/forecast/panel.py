"""The dock's panel for the forecast of the fight at the table. It is built when first shown."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tableside.forecast.question import about_the_table
from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.ui.desk.desk import Desk
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column

if TYPE_CHECKING:
    from tableside.ui.gm.forecast.view import ForecastView


class ForecastPanel(QWidget):
    is_compact = True

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.view: ForecastView | None = None
        self._desk = desk
        tip = _("Shows you, and not the players, how this fight is likely to end")
        self.opener = Button(_("Forecast: who would win?"), tip=tip)
        """It stands in Initiative while there is a fight to forecast and this panel is closed."""
        self.opener.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.opener.hide()
        close = Button(icon="cross", kind="link", name=_("Close the forecast"), tip=_("Close the forecast"))
        for button in (self.opener, close):
            button.clicked.connect(lambda: desk.commands.run("dock_forecast"))
        self.header = (Label(_("for you alone"), "secret", 12, fixed=True, icon="secret"), close)
        desk.changed.connect(self.refresh)

    def refresh(self) -> None:
        desk = self._desk
        sides = {one.hero for one in desk.state.all(Combatant) if not one.away}
        self.opener.setVisible(bool(desk.state.game.attack_id and len(sides) == 2 and not self.isVisible()))
        if self.view and self.isVisible():
            self.view.follow(about_the_table(desk.state, desk.table.ledger))

    def showEvent(self, event: QShowEvent) -> None:
        if self.view is None:
            from tableside.ui.gm.forecast.view import ForecastView

            self.view = ForecastView()
            self.setLayout(column(self.view, None))
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.refresh()
