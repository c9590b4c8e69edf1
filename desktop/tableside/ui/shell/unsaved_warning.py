"""The warning that comes before a campaign is closed with work that no disk has taken."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSize

from tableside.i18n import _
from tableside.ui.base.theme import px
from tableside.ui.gm.overlay import Overlay
from tableside.ui.gm.window import GmWindow
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.fields.ask import Question
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import row
from tableside.ui.widgets.popups.file_chooser import choose_file
from tableside.ui.widgets.popups.popup import Popup

Then = Callable[[], object]

_WIDTH = 520


class Loss(NamedTuple):
    """Something that closing would lose, and the button that keeps it."""

    words: str
    remedy: str
    keep: Callable[[], object]


def losses(window: GmWindow, save_as: Callable[[Then], object], once_saved: Then) -> list[Loss]:
    """Saves all that can still be saved, and returns what could not be.

    `once_saved` is called when a remedy has written its file.
    """
    covered = window.cover.covering
    pages = [page for page in window.findChildren(Overlay) if page.isVisible() or covered]
    pages = [page for page in pages if not page.commit()]
    forms = [form for form in window.findChildren(Question) if form.is_worth_a_warning and form.unfinished()]
    window.notes.save()
    window.check_file()
    found = []
    if window.campaign.only_in_memory:
        words = _("Your latest play is on no disk, because the file and its recovery copy have both failed.")
        found.append(Loss(words, _("Save As…"), partial(save_as, once_saved)))
    if window.notes.would_be_lost():
        name = _("{campaign} notes").format(campaign=window.campaign.path.stem)
        keep = partial(_offer_a_file, window, name, window.notes.write_to, once_saved)
        words = _("The scene notes could not be saved in the campaign.")
        found.append(Loss(words, _("Save the notes as a text file…"), keep))
    if not covered:
        for form in forms:
            form.close()
        found += [*map(_refused_in, pages), *_unfinished_forms(window, once_saved)]
    elif pages or forms or any(one.text for one in window.unfinished.by_form.values()):
        # The title of a sheet or a form may name a secret.
        words = _("Something that you typed is not saved. It stays hidden while your screen is covered.")
        found.append(Loss(words, window.cover.lift_button.text(), window.cover.hide))
    return found


def _refused_in(page: Overlay) -> Loss:
    words = _("Something that you typed in “{page}” could not be saved. It is marked there.")
    return Loss(words.format(page=page.windowTitle()), _("Show me"), page.activateWindow)


def _unfinished_forms(window: GmWindow, once_saved: Then) -> Iterator[Loss]:
    unfinished = [one for one in window.unfinished.by_form.values() if one.text]

    def write(path: Path) -> None:
        path.write_text("\n".join(one.text for one in unfinished), "utf-8", "replace")
        window.unfinished.by_form.clear()

    if unfinished:
        titles = ", ".join(_("“{text}”").format(text=one.title) for one in unfinished)
        words = _("What you typed in {forms} is not saved, because you did not finish there.")
        name = _("{campaign} unfinished").format(campaign=window.campaign.path.stem)
        keep = partial(_offer_a_file, window, name, write, once_saved)
        yield Loss(words.format(forms=titles), _("Save it as a text file…"), keep)


def _offer_a_file(window: GmWindow, name: str, write: Callable[[Path], None], once_saved: Then) -> None:
    def attempt(path: Path) -> None:
        try:
            write(path)
        except OSError as error:
            wording = _("The text could not be saved there: {reason}. Choose another folder.")
            window.status.tell(wording.format(reason=error.strerror), refusal=True)
        else:
            window.status.tell(_("The text was saved as {path}").format(path=path))
            once_saved()

    choose_file(window, _("Save the text"), _("Text files (*.txt)"), attempt, name=f"{name}.txt")


class UnsavedWarning(Popup):
    """Names each loss above its remedy. Only a press of `anyway_button` gives the work up."""

    waits_under_cover = False

    def __init__(
        self, window: GmWindow, found: Sequence[Loss], anyway: str, go_on: Callable[[], object]
    ) -> None:
        title = _("Not everything is saved")
        super().__init__(window, title)
        self.warnings = [Label(loss.words, "bad", wrap=True, icon="warning") for loss in found]
        self.remedies = [
            self._button(Button(loss.remedy, "plain" if place else "primary"), loss.keep)
            for place, loss in enumerate(found)
        ]
        self.anyway_button = self._button(Button(anyway), go_on)
        self.cancel_button = self._button(Button(_("Cancel")), lambda: None)
        self.column.setSpacing(px(10))
        self.column.addWidget(Label(title, bold=True))
        for warning, remedy in zip(self.warnings, self.remedies, strict=True):
            self.column.addWidget(warning)
            self.column.addLayout(row(remedy, None))
        self.column.addLayout(row(None, self.anyway_button, self.cancel_button))
        self.place(QSize(px(_WIDTH), self.column.heightForWidth(px(_WIDTH))))
        self.show()
        # A stray Space must not lift the cover.
        (self.cancel_button if window.cover.covering else self.remedies[0]).setFocus()

    def _button(self, button: Button, then: Callable[[], object]) -> Button:
        button.clicked.connect(self.close)
        button.clicked.connect(lambda: then())
        return button
