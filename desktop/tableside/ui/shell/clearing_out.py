"""Clearing out unused pictures, and forgetting the undone play that keeps others in the file."""

from PySide6.QtCore import QLocale, QSize

from tableside.i18n import _, language, ngettext
from tableside.table.core.state import Refusal
from tableside.ui.base.theme import px
from tableside.ui.gm.window import GmWindow
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import row
from tableside.ui.widgets.popups.popup import Popup

_WIDTH = 520


def clear_out_pictures(window: GmWindow, *, forget_undone_play: bool = False) -> None:
    """Clears out the unused pictures, and asks about those that only undone play keeps."""
    campaign = window.campaign
    try:
        count, freed = campaign.clear_out_images(forget_undone_play=forget_undone_play)
    except Refusal as refusal:
        window.refresh()
        window.status.tell(str(refusal), refusal=True)
        return
    sizes = campaign.sizes_of_undone_images()
    if count:
        wording = ngettext(
            "{n} unused picture was cleared out. The campaign file is {size} smaller.",
            "{n} unused pictures were cleared out. The campaign file is {size} smaller.",
            count,
        )
        campaign.notice = wording.format(n=count, size=_size(freed))
    elif not sizes:
        campaign.notice = _(
            "There are no unused pictures. One that you have removed stays in the campaign file "
            "for as long as the log shows it, or Undo, Redo or undone play can bring it back."
        )
    window.refresh()
    if sizes:
        ForgetQuestion(window, len(sizes), sum(sizes))


def _size(count: int) -> str:
    return QLocale(language()).formattedDataSize(count, 1, QLocale.DataSizeFormat.DataSizeSIFormat)


class ForgetQuestion(Popup):
    """Only a press of `forget_button` gives the undone play up."""

    def __init__(self, window: GmWindow, pictures: int, size: int) -> None:
        title = _("Forget undone play too?")
        super().__init__(window, title)
        kept = ngettext(
            "{n} picture is kept only for play that you undid and then played over. It takes {size}.",
            "{n} pictures are kept only for play that you undid and then played over. They take {size}.",
            pictures,
        )
        self.words = Label(kept.format(n=pictures, size=_size(size)), wrap=True)
        price = _(
            "Forgetting empties the whole list in Edit › Bring back undone play, for good. "
            "The campaign as it stands, Undo and Redo do not change."
        )
        self.forget_button = Button(_("Forget it and clear them out"))
        keep_button = Button(_("Keep undone play"), "primary")
        for button in (self.forget_button, keep_button):
            button.clicked.connect(self.close)
        self.forget_button.clicked.connect(lambda: clear_out_pictures(window, forget_undone_play=True))
        self.column.setSpacing(px(10))
        for label in (Label(title, bold=True), self.words, Label(price, wrap=True, icon="warning")):
            self.column.addWidget(label)
        self.column.addLayout(row(None, self.forget_button, keep_button))
        self.place(QSize(px(_WIDTH), self.column.heightForWidth(px(_WIDTH))))
        self.show()
        keep_button.setFocus()
