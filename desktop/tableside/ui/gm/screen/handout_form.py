"""A handout as the players would see it, before they do: undo cannot make them forget."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHBoxLayout

from tableside.i18n import N_, _
from tableside.table.core.fields import Words
from tableside.table.core.messages import say
from tableside.table.core.player_view import PlayerView
from tableside.table.core.state import Refusal
from tableside.table.preparation.attachments import attach_new_handout
from tableside.table.secrecy.disclosure import card_of
from tableside.table.secrecy.publishing import Board, Screen
from tableside.table.stage import handouts
from tableside.table.stage.handouts import LONGEST_CAPTION, LONGEST_NAME, LONGEST_TEXT, Handout
from tableside.ui.base.theme import px
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.screen.handout_commands import Preparing
from tableside.ui.player import PlayerWindow, Preview
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.fields.ask import Question
from tableside.ui.widgets.pictures import stored_picture

_UNSAVED = "unsaved"


class HandoutForm(Question):
    """The form that previews a handout, and shows or keeps it.

    `picture` is one that the campaign gets only if it is shown or kept. Enter shows and Ctrl+S keeps, unless
    the GM is `preparing`: then Enter keeps, and nothing is shown.
    """

    def __init__(
        self, desk: Desk, players: PlayerWindow, handout: Handout, picture: bytes, preparing: Preparing | None
    ) -> None:
        self.desk, self._handout, self._picture = desk, handout, picture
        self._preparing = self._keeping = preparing is not None
        self._encounter = preparing.encounter if preparing else ""
        text = (
            Words("text", N_("Caption"), lines=2, limit=LONGEST_CAPTION)
            if picture or handout.picture
            else Words("text", N_("Text"), lines=5, limit=LONGEST_TEXT)
        )
        name = Words("name", N_("Name"), limit=LONGEST_NAME, hint=N_("Only you see it"))
        live = desk.state.one(Screen).mode == "live"
        super().__init__(
            preparing.over if preparing else desk.window,
            _("Keep a handout for later") if preparing else _("Show the players"),
            [text, name],
            self._submitted,
            _("Keep") if preparing else _("Show"),
            "" if live or preparing else _("Their screen is not live, so this will wait."),
        )
        self._width = px(540)
        self.preview = Preview(players)
        self.preview.setAccessibleName(_("What the players will see"))
        self.preview.setFixedHeight(min(px(292), self.screen_area.height() * 2 // 5))
        self.column.insertWidget(1, self.preview)
        self.rows["text"].editor.touched.connect(self._follow_text)
        self.editor("text").setToolTip(_("Shift+Enter starts a new line"))
        self.open({"text": handout.text, "name": handout.name})
        self._follow_text()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Save):
            self._keep()
        elif event.key() == Qt.Key.Key_D and event.modifiers() == Qt.KeyboardModifier.ControlModifier:
            self._delete()
        else:
            super().keyPressEvent(event)

    def _footer(self) -> QHBoxLayout:
        footer = super()._footer()
        is_blank = self._handout == Handout() and not (self._picture or self._preparing)
        for wanted, title, tip, run in (
            (self._handout.id, _("Delete"), _("Deletes this handout (Ctrl+D)"), self._delete),
            (
                not self._preparing,
                _("Save") if self._handout.id else _("Keep for later"),
                _("Keeps it in the campaign, and shows the players nothing (Ctrl+S)"),
                self._keep,
            ),
            (
                is_blank and self.desk.state.one(Board).entry,
                _("Shown before…"),
                self.desk.commands["shown_handouts"].tip,
                self._offer_shown,
            ),
        ):
            if wanted:
                button = Button(title, tip=tip)
                button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                button.clicked.connect(run)
                footer.insertWidget(0, button)
        return footer

    def _follow_text(self) -> None:
        text = str(self.rows["text"].editor.typed())[:LONGEST_TEXT]
        handout = Handout(text=text, picture=_UNSAVED if self._picture else self._handout.picture)
        view = PlayerView(handout=card_of(self.desk.state, handout.result, "public"), foreground="handout")
        ledger = self.desk.table.ledger
        self.preview.picture_store.stock(
            view, lambda name: stored_picture(self._picture or ledger.image(name) or b"")
        )
        self.preview.show_instead(view)

    def _keep(self) -> None:
        self._keeping = True
        self.submit()
        self._keeping = self._preparing

    def _offer_shown(self) -> None:
        desk = self.desk
        self.close()
        desk.afterwards(lambda: desk.commands.run("shown_handouts"))

    def _delete(self) -> None:
        if self._handout.id:
            self.desk.do(handouts.delete_handout, self._handout.id)
            self.cancel()

    def _submitted(self, values: dict[str, Any]) -> str:
        desk, handout = self.desk, self._handout.but(**values)
        try:
            if self._picture:
                handout = handout.but(picture=desk.table.ledger.add_image(self._picture))
        except Refusal as too_large:
            return str(too_large)
        if self._encounter:
            return desk.attempt(attach_new_handout, self._encounter, handout)
        with desk.repeating(self.submit):
            if refusal := desk.attempt(
                handouts.keep_handout if self._keeping else handouts.show_handout, handout
            ):
                return refusal
        if self._keeping:
            words = _("Kept as “{name}”. The buttons Picture and Text offer it.")
            desk.told.emit(words.format(name=say(handout.label)), False)
        return ""
