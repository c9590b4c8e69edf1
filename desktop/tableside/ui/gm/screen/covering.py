"""Brings the cover down when the players may see the GM's window, and keeps it down across a restart."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog
from shiboken6 import isValid

from tableside.i18n import _
from tableside.ui.base.settings import Settings
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.overlay import Overlay
from tableside.ui.player import Placement
from tableside.ui.player.placing.displays import knows_positions
from tableside.ui.player.placing.placement_words import warning
from tableside.ui.widgets.cover import Cover

COVER_KEY = "F8"
_COVERED = "gm/covered"


class Covering(QObject):
    def __init__(self, desk: Desk, cover: Cover, placement: Placement, settings: Settings) -> None:
        super().__init__(desk.window)
        self._desk, self._cover, self._placement, self._settings = desk, cover, placement, settings
        self._place_unconfirmed = not knows_positions()
        self._pages: list[Overlay] = []
        # The menus are under the cover.
        self._swap = desk.commands.button("swap_displays")
        cover.add_button(self._swap)
        cover.lowered.connect(self._lowered)
        cover.lifted.connect(self._lifted)
        placement.gm_exposed.connect(self._cover_up)
        placement.changed.connect(self._explain)
        self._explain()
        cover.setVisible(settings.flag(_COVERED, False))

    def _cover_up(self) -> None:
        self._explain()
        self._cover.show()

    def _lowered(self) -> None:
        window = self._desk.window
        self._pages = [page for page in window.findChildren(Overlay) if page.isVisible()]
        for page in self._pages:
            page.commit()
            page.hide()
        for dialog in window.findChildren(QFileDialog):
            dialog.reject()
        window.activateWindow()
        self._settings.set(_COVERED, True)

    def _lifted(self) -> None:
        self._settings.set(_COVERED, False)
        self._place_unconfirmed = False
        self._explain()
        for page in filter(isValid, self._pages):
            page.show_again()
        self._pages = []

    def _explain(self) -> None:
        placement = self._placement
        reason = seen = warning(placement)
        if not seen and self._place_unconfirmed and placement.can_swap():
            reason = _("This desktop chooses where windows open. Make sure that only you can see this one.")
        self._cover.explain(reason, in_view=bool(seen))
        self._swap.setVisible(placement.exposure.shared and placement.can_swap())
        self._desk.commands.refresh()
