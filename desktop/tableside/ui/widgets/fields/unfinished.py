"""What was typed into small forms that went away before they were submitted or cancelled."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget


class Unfinished(NamedTuple):
    title: str
    edits: Mapping[str, object]
    """What each changed field held, valid or not, by its key."""
    text: str
    """The typed words under their captions, for a text file. Empty if they are not worth one."""


class UnfinishedForms(QObject):
    """Keeps them for one window. A form is known by its title and by the values that it opens with."""

    kept = Signal(str)
    """Gives the title of a form that has just gone away."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.by_form: dict[str, Unfinished] = {}

    @classmethod
    def of(cls, widget: QWidget) -> "UnfinishedForms":
        """Returns those of the main window that a widget belongs to."""
        while parent := widget.parentWidget():
            widget = parent
        return widget.findChild(cls) or cls(widget)

    def keep(self, form: str, unfinished: Unfinished) -> None:
        self.by_form[form] = unfinished
        self.kept.emit(unfinished.title)
