"""The list of a campaign's backups, from which one is restored."""

import time
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tableside.i18n import _, ngettext
from tableside.storage import Backup, CampaignError
from tableside.storage.backups import last_action
from tableside.table.core.messages import say
from tableside.table.core.timeline import DAY, HOUR, MINUTE
from tableside.ui.base.theme import px
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import row
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import Picker

WIDTH = 620


class RestoreDialog(Picker):
    def __init__(
        self, window: QWidget, backups: Sequence[Backup], restore: Callable[[Backup], object], problem: str
    ) -> None:
        """Opens the list. `problem` is why the campaign itself was refused, if it was."""
        title = _("Restore a backup of {campaign}").format(campaign=backups[0].campaign_name)
        options = [_option(str(place), backup) for place, backup in enumerate(backups)]
        super().__init__(window, title, options, (), lambda place: restore(backups[int(place)]))
        self.search.setPlaceholderText(_("Search by date or by what happened"))
        self.restore_button = Button(_("Restore"), "primary")
        self.restore_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.restore_button.clicked.connect(self._take_highlighted)
        foot = row(
            Label(_("It opens as a new campaign file. Nothing is overwritten."), "muted", 12),
            self.restore_button,
        )
        foot.setContentsMargins(px(9), px(4), 0, 0)
        self.column.addLayout(foot)
        if problem:
            warning = Label(problem, "bad", wrap=True, icon="warning")
            warning.setFixedHeight(warning.heightForWidth(px(WIDTH - 16)))
            self.column.insertWidget(1, warning)
        self.open(WIDTH)


def _option(id: str, backup: Backup) -> Option:
    try:
        action = last_action(backup)
    except CampaignError:
        return Option(id, backup.date, _("damaged"), _age(backup), enabled=False)
    return Option(id, backup.date, say(action) if action else _("The start of the campaign"), _age(backup))


def _age(backup: Backup) -> str:
    seconds = int(time.time() - backup.taken)
    if (days := seconds // DAY) > 0:
        return ngettext("{n} day ago", "{n} days ago", days).format(n=days)
    if (hours := seconds // HOUR) > 0:
        return ngettext("{n} hour ago", "{n} hours ago", hours).format(n=hours)
    if (minutes := seconds // MINUTE) > 0:
        return ngettext("{n} minute ago", "{n} minutes ago", minutes).format(n=minutes)
    return _("just now")
