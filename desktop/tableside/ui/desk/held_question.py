"""Asks the GM what the players are to read, when typed text seems to name a secret."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from tableside.i18n import _
from tableside.table.secrecy.wordings import Held
from tableside.ui.base.theme import px
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.keys import is_enter
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import row
from tableside.ui.widgets.popups.popup import Popup

_LONGEST_QUOTE, _BEFORE_THE_NAME = 140, 50


def _quoted(text: str, start: int) -> str:
    """Returns the part of a text around the place where a name starts."""
    start = max(0, start - _BEFORE_THE_NAME) if len(text) > _LONGEST_QUOTE else 0
    end = start + _LONGEST_QUOTE
    part = "…" * bool(start) + " ".join(text[start:end].split()) + "…" * (end < len(text))
    return _("“{text}”").format(text=part)


class HeldQuestion(Popup):
    """Offers the alias, the text as typed, or no text. Enter never gives the secret away."""

    def __init__(self, anchor: QWidget, held: Held, on_pick: Callable[[str], object], follows: bool) -> None:
        """Opens it. If it `follows` another question, a double click on that cannot keep this text."""
        title = _("Before the players read this too") if follows else _("Before the players read this")
        super().__init__(anchor, title)
        self._on_pick = on_pick
        self.warning = Label(str(held), "secret", wrap=True, icon="secret")
        start = held.mentions[0].start
        # Even an alias would tell of someone who is hidden.
        use_alias = held.aliased and not any(one.secret.hidden for one in held.mentions)
        self._usual = held.aliased if use_alias else "" if held.optional else None
        self.column.setSpacing(px(8))
        self.column.addWidget(Label(title, bold=True))
        self.column.addWidget(self.warning)
        bare = next((one.secret.name for one in held.mentions if not one.secret.alias), "")
        aliased = _("{name} has no alias.").format(name=bare) if bare else _quoted(held.aliased, start)
        left_out = (
            _("The players get the rest without this text.") if held.optional else _("Nothing would be left.")
        )
        self.use_alias = self._offer(_("Use the alias"), held.aliased or None, aliased)
        self.keep = self._offer(_("Keep it as typed"), held.typed, _quoted(held.typed, start))
        self.leave_out = self._offer(_("Leave it out"), "" if held.optional else None, left_out)
        self.cancel = Button(_("Cancel"))
        self.cancel.clicked.connect(self.close)
        self.column.addLayout(row(None, self.cancel))
        buttons = (self.use_alias, self.keep, self.leave_out)
        widest = max(one.sizeHint().width() for one in buttons)
        for button in buttons:
            button.setFixedWidth(widest)
        if follows:
            self.keep.setEnabled(False)
            QTimer.singleShot(QApplication.doubleClickInterval(), self, lambda: self.keep.setEnabled(True))
        self.place(QSize(px(520), self.column.totalHeightForWidth(px(520))))
        self.show()
        self.setFocus()

    def _offer(self, choice: str, public: str | None, words: str) -> Button:
        """Adds a choice, which keeps its place even where there is nothing `public` to choose."""
        usual = public is not None and public == self._usual
        button = Button(choice, "primary" if usual else "plain")
        button.setEnabled(public is not None)
        button.clicked.connect(partial(self._pick, public or ""))
        button.setAccessibleDescription(words)
        line = row(button, Label(words, "text" if public else "muted", wrap=True))
        line.setSpacing(px(10))
        self.column.addLayout(line)
        return button

    def _pick(self, public: str) -> None:
        self.close()
        self._on_pick(public)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not is_enter(event):
            super().keyPressEvent(event)
        elif isinstance(focused := self.focusWidget(), Button) and focused.hasFocus():
            focused.click()
        elif self._usual is not None and not event.isAutoRepeat():
            self._pick(self._usual)
