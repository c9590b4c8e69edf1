"""What the running encounter holds, above the log: its handouts, its checks, and how its notes begin."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.table.core.messages import say
from tableside.table.core.timeline import Scene
from tableside.table.preparation.attachments import Attachment, attached_to, label_of, running_encounter
from tableside.table.rolls.saved_checks import SavedCheck
from tableside.table.stage.handouts import Handout, show_handout
from tableside.ui.base.theme import px, text_font
from tableside.ui.desk.desk import Desk
from tableside.ui.widgets.boxes import PanelBox
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.painting import control_height, elided, plain_tooltip, text_width

_MOST_LINES, _LINES_OF_NOTES, _LONGEST_TIP = 3, 2.6, 300


class _Notes(Label):
    clicked = Signal()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()


class AtHand(PanelBox):
    notes_wanted = Signal()
    check_wanted = Signal(object)
    """Carries the `SavedCheck` that is to be set up."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(box="inset")
        self._desk, self._notes = desk, ""
        self.setAccessibleName(_("What this encounter holds"))
        self.notes = _Notes("", "secret", 12, wrap=True)
        self.notes.setToolTip(plain_tooltip(_("Click to read and edit all the notes.")))
        self.notes.clicked.connect(self.notes_wanted)
        self.handouts = Chips(_("Handouts"), lines=_MOST_LINES)
        self.checks = Chips(_("Saved checks"), lines=_MOST_LINES)
        captions = {self.handouts: _("Show"), self.checks: _("Set up")}
        self._rows: dict[Chips, QWidget] = {}
        for chips, words in captions.items():
            caption = Label(words, "muted", 12, fixed=True)
            caption.setFixedSize(
                max(text_width(one, text_font(12)) for one in captions.values()) + 1, control_height()
            )
            (line := row(caption, chips)).setAlignment(caption, Qt.AlignmentFlag.AlignTop)
            self._rows[chips] = boxed(line)
            chips.pressed.connect(self._use)
        self.setLayout(lines := column(*self._rows.values(), self.notes))
        lines.setSpacing(px(4))
        lines.setContentsMargins(px(6), px(6), px(6), px(6))

    def refresh(self, wanted: bool, with_notes: bool) -> None:
        state = self._desk.state
        encounter = running_encounter(state) if wanted else None
        attached = attached_to(state, encounter) if encounter else []
        for chips, kind in ((self.handouts, Handout), (self.checks, SavedCheck)):
            chips.set_chips([_chip(one) for one in attached if isinstance(one, kind)])
            self._rows[chips].setVisible(bool(chips.chips))
        self._notes = state.one(Scene).notes[:_LONGEST_TIP].strip() if encounter and with_notes else ""
        self.notes.setVisible(bool(self._notes))
        self.setVisible(bool(attached or self._notes))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        room = round((self.width() - px(12)) * _LINES_OF_NOTES)
        self.notes.set(elided(" · ".join(filter(None, self._notes.splitlines())), text_font(12), room))
        self.setMinimumHeight(max(0, self.heightForWidth(self.width())))

    def _use(self, id: str) -> None:
        desk = self._desk
        if handout := desk.state.find(Handout, id):
            desk.tell_of_delay()
            desk.do(show_handout, handout)
        else:
            self.check_wanted.emit(desk.state.get(SavedCheck, id))


def _chip(one: Attachment) -> Chip:
    name = say(label_of(one))
    if isinstance(one, SavedCheck):
        spoken, does = _("Set up {name}"), _("Sets this up in Check. Nothing is rolled yet.")
    else:
        spoken, does = _("Show {name}"), _("Shows the players this handout at once.")
    text = one.description if isinstance(one, SavedCheck) else one.text
    tip = f"{does}\n{name}\n{text[:_LONGEST_TIP] * (text != name)}".strip()
    return Chip(one.id, name, tooltip=tip, acts=True, name=spoken.format(name=name))
