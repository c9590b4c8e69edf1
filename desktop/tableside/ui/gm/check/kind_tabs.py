"""Check's tabs, with a list for the kinds of roll that there is no room for."""

from collections.abc import Mapping

from tableside.i18n import _
from tableside.ui.base.theme import px
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.painting import text_width
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick
from tableside.ui.widgets.tabs import Tabs

_AROUND_A_TITLE = 22
_ALWAYS_SHOWN = 6
"""So few stay legible even where they are shortened."""


class KindTabs(Tabs):
    def __init__(self) -> None:
        super().__init__(_("Kind of roll"))
        self._left_out: dict[str, str] = {}
        self.more = Button(_("More"), "link", "down", name=_("More kinds of roll"))
        self.more.clicked.connect(self._offer_the_rest)
        self.more.hide()

    def show_kinds(self, titles: Mapping[str, str], current: str, room: int) -> None:
        """Shows the current tab, and as many of the first ones as fit into `room` pixels."""
        widths = {id: text_width(title) + px(_AROUND_A_TITLE) for id, title in titles.items()}
        if len(widths) > _ALWAYS_SHOWN and sum(widths.values()) > room:
            room -= self.more.sizeHint().width()
            for id in reversed(list(titles)[1:]):
                if id != current and sum(widths.values()) > room:
                    del widths[id]
        self._left_out = {id: title for id, title in titles.items() if id not in widths}
        self.more.setVisible(bool(self._left_out) and self.more.parent() is not None)
        self.set_tabs({id: titles[id] for id in widths}, current)

    def _offer_the_rest(self) -> None:
        options = [Option(id, title) for id, title in self._left_out.items()]
        pick(self.more, _("Kind of roll"), options, self.picked.emit)
