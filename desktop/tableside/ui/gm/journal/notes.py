"""The Journal's two fields for notes: the campaign's, and those of the scene that is chosen."""

from PySide6.QtCore import QTimer

from tableside.i18n import _
from tableside.table.core.limits import MOST_CHARACTERS
from tableside.table.journal.notes import CampaignNotes, set_campaign_notes, set_earlier_notes
from tableside.table.journal.outline import LoggedScene, notes_of
from tableside.table.stage.scenes import set_scene_notes
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.log.notes import NotesEditor


class _JournalNotes(NotesEditor):
    """Takes back an edit that makes the notes too long, so that closing the Journal can lose nothing."""

    def _save_soon(self) -> None:
        if len(self.area.text()) <= MOST_CHARACTERS:
            super()._save_soon()
        else:
            QTimer.singleShot(0, self, self._refuse_edit)

    def _refuse_edit(self) -> None:
        while len(self.area.text()) > MOST_CHARACTERS and self.area.document().isUndoAvailable():
            self.area.undo()
        self.save()
        wording = _("That was not put in, because this field holds at most {limit} characters.")
        self._show_problem(wording.format(limit=MOST_CHARACTERS))

    def commit(self) -> bool:
        self.save()
        return not self.unsaved()


class CampaignNotesEditor(_JournalNotes):
    def __init__(self, desk: Desk) -> None:
        advice = _(
            "Write down what you want to remember from one evening to the next: debts, promises, "
            "who got away. It is saved as you type."
        )
        super().__init__(desk, _("Campaign notes"), advice)

    def stored(self) -> str:
        return self.desk.state.one(CampaignNotes).text

    def store(self, text: str) -> str:
        return self.desk.attempt(set_campaign_notes, text)


class SceneNotesEditor(_JournalNotes):
    def __init__(self, desk: Desk) -> None:
        super().__init__(
            desk, _("Notes on this scene"), _("Write down what you want to remember of this scene.")
        )
        self.is_saving = False
        self._scene: LoggedScene | None = None

    def show_scene(self, scene: LoggedScene | None) -> None:
        if scene != self._scene:
            self._scene = scene
            self.start_afresh()
        self.setVisible(scene is not None and scene.notes_in is not None)

    def stored(self) -> str:
        return notes_of(self.desk.state, self.desk.table.ledger, self._scene) if self._scene else ""

    def store(self, text: str) -> str:
        self.is_saving = True
        try:
            if self._scene and self._scene.notes_in:
                return self.desk.attempt(set_earlier_notes, self._scene.notes_in, text)
            return self.desk.attempt(set_scene_notes, text)
        finally:
            self.is_saving = False
