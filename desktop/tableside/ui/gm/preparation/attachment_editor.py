"""The handouts and saved checks of an encounter that is being prepared."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from tableside.i18n import _
from tableside.table.core.messages import say
from tableside.table.preparation.attachments import Attachment, attach, attached_to, detach, label_of
from tableside.table.preparation.encounters import Encounter
from tableside.table.rolls.saved_checks import by_name
from tableside.table.stage.handouts import Handout
from tableside.ui.base.theme import px
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.preparation.list_page import Card, ListPage
from tableside.ui.gm.screen.handout_commands import HandoutCommands
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Heading, Label
from tableside.ui.widgets.lines import boxed, row
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick

_ACROSS = 3


@dataclass(frozen=True)
class Makers:
    """What makes new handouts and checks for an encounter."""

    handouts: HandoutCommands
    new_check: Callable[[str], object]
    """Gets the encounter's id."""


class AttachmentEditor(Card):
    def __init__(self, page: ListPage, makers: Makers) -> None:
        self._grid = QGridLayout()
        self._grid.setSpacing(px(4))
        self._advice = Label(_("They are one click away while the encounter runs."), "muted", 12)
        self.add_handout = page.button(
            _("+ Handout"), self._offer_handouts, tip=_("Attaches a picture or a text.")
        )
        self.add_check = page.button(_("+ Check"), self._offer_checks, tip=_("Attaches a saved check."))
        heading = Heading(_("Handouts and checks"), fixed=True)
        super().__init__(
            line := row(heading, self._advice, self._grid, None, self.add_handout, self.add_check)
        )
        line.setContentsMargins(px(12), px(5), px(12), px(5))
        self._desk: Desk = page.desk
        self._makers, self._id = makers, ""
        self._shown: Sequence[Attachment] = ()
        self._cells: list[QWidget] = []

    def show_encounter(self, encounter: Encounter) -> None:
        self._id = encounter.id
        if (attached := attached_to(self._desk.state, encounter)) == self._shown:
            return
        for cell in self._cells:
            cell.hide()
            cell.deleteLater()
        self._shown, self._cells = attached, [self._cell(one) for one in attached]
        for place, cell in enumerate(self._cells):
            self._grid.addWidget(cell, *divmod(place, _ACROSS))
        self._advice.setVisible(not attached)

    def _cell(self, one: Attachment) -> QWidget:
        name = say(label_of(one))
        remove = Button(
            kind="link",
            icon="cross",
            name=_("Detach {name}").format(name=name),
            tip=_("Takes it off this encounter. The campaign keeps it."),
        )
        remove.clicked.connect(lambda: self._desk.do(detach, self._id, one.id))
        if not isinstance(one, Handout):
            label = Label(name, icon="die")
            label.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
            return boxed(row(label, remove, None))
        button = Button(name, icon="picture" * bool(one.picture), tip=_("Opens this handout, to change it."))
        button.clicked.connect(lambda: self._makers.handouts.edit(one, self.window()))
        return boxed(row(button, remove, None))

    def _offer_handouts(self) -> None:
        new = self._makers.handouts.new_ones(self.window(), self._id)
        self._offer(self.add_handout, _("Attach a handout"), new, self._desk.state.all(Handout))

    def _offer_checks(self) -> None:
        new = {"new": (_("New check…"), partial(self._makers.new_check, self._id))}
        self._offer(self.add_check, _("Attach a saved check"), new, by_name(self._desk.state))

    def _offer(
        self,
        button: Button,
        title: str,
        new: Mapping[str, tuple[str, Callable[[], object]]],
        kept: Sequence[Attachment],
    ) -> None:
        options = [
            *(Option(id, words, tone="accent") for id, (words, _run) in new.items()),
            *(Option(one.id, say(label_of(one))) for one in kept if one not in self._shown),
        ]
        pick(
            button,
            title,
            options,
            lambda id: new[id][1]() if id in new else self._desk.do(attach, self._id, id),
        )
