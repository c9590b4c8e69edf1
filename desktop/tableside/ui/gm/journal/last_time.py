"""The strip under the top bar that says where play left off, until it goes on."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QGridLayout, QMainWindow

from tableside.i18n import _
from tableside.table.core.combatants import Combatant, conditions_of, party
from tableside.table.core.messages import joined, say
from tableside.table.core.state import State
from tableside.table.core.timeline import Clock, Scene, Turn
from tableside.table.journal.evenings import (
    Evening,
    date_of,
    is_between_evenings,
    latest_played,
    number_of,
    title_of,
)
from tableside.table.journal.notes import CampaignNotes
from tableside.table.journal.outline import holds_notes
from tableside.table.people.departures import departed
from tableside.table.people.resistances import bars
from tableside.table.time.durations import time_of_day
from tableside.ui.base.theme import px
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.bars import strip
from tableside.ui.widgets.boxes import PanelBox
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Heading, Label
from tableside.ui.widgets.lines import boxed, column, row

_LINES = 3
_LOOK_BACK = 100


def standing(state: State, one: Combatant) -> str:
    """Returns someone's name with what is amiss, such as "Pike: Physical 12 / 20, drunk"."""
    tracks, levels = state.game.tracks, bars(state, one)
    lost = [
        joined([track.label, bar.text], " ")
        for track, bar in zip(tracks, levels, strict=False)
        if (bar.fill > 0 if track.counts == "up" else bar.fill < 1)
    ]
    amiss = [
        *lost,
        *(bar.text for bar in levels[len(tracks) :] if bar.fill),
        *(each.label for each in conditions_of(state, one.id)),
    ]
    return say(joined([one.label, joined(amiss, ", ") or _("unhurt")], ": "))


def last_notes(desk: Desk) -> list[str]:
    """Returns the last lines of the scene's notes, or else an earlier scene's, and of the campaign's."""
    state = desk.state
    earlier = (
        say(one.result.remark) for one in desk.table.ledger.entries(None, _LOOK_BACK) if holds_notes(one)
    )
    scene, campaign = (
        [line.strip() for line in text.splitlines() if line.strip()]
        for text in (state.one(Scene).notes.strip() or next(earlier, ""), state.one(CampaignNotes).text)
    )
    scene = scene[-max(1, _LINES - len(campaign)) :]
    return [*scene, *campaign[len(scene) - _LINES :]] if len(scene) < _LINES else scene


class LastTime(PanelBox):
    ended = Signal()

    def __init__(self, desk: Desk, window: QMainWindow) -> None:
        super().__init__()
        self.desk, self._window = desk, window
        self.setAccessibleName(_("Last time"))
        self.evening = Heading("")
        self.scene, self.time = Label("", size=16, bold=True), Label("", "muted", 12)
        self.party = [Label("", size=12) for _place in range(2 * _LINES)]
        self.gone = Label("", "muted", 12)
        self.notes = [Label("", "secret", 12) for _place in range(_LINES)]
        heroes = QGridLayout()
        heroes.setHorizontalSpacing(px(12))
        heroes.setVerticalSpacing(px(2))
        for place, label in enumerate(self.party):
            heroes.addWidget(label, place % _LINES, place // _LINES)
        close = Button(kind="link", icon="cross", name=_("Put this away"), tip=_("Put this away"))
        close.clicked.connect(self.ended)
        commands = desk.commands
        recap, journal = (commands.button(id) for id in ("previously", "journal"))
        journal.setText(_("Open the Journal"))
        for button in (recap, journal):
            button.setFixedWidth(max(recap.sizeHint().width(), journal.sizeHint().width()))
        across = row()
        across.setContentsMargins(px(12), px(8), px(8), px(8))
        across.setSpacing(px(18))
        for stretch, parts in (
            (5, [self.evening, self.scene, self.time]),
            (8, [Heading(_("The party")), heroes, self.gone]),
            (7, [Heading(_("Your last notes")), *self.notes]),
        ):
            lines = column(*parts, None)
            lines.setSpacing(px(2))
            across.addWidget(boxed(lines), stretch)
        across.addLayout(column(recap, journal, None))
        across.addLayout(column(close, None))
        self.setLayout(across)
        margin = row(self)
        margin.setContentsMargins(0, 0, 0, px(6))
        self._bar = strip("last_time", boxed(margin))
        window.addToolBarBreak()
        window.addToolBar(self._bar)
        desk.changed.connect(self._follow)
        self._show()

    def take_away(self) -> None:
        self._window.removeToolBar(self._bar)
        self._bar.deleteLater()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.ended.emit()

    def _follow(self) -> None:
        if is_between_evenings(self.desk.state, self.desk.table.now()):
            self._show()
        else:
            self.ended.emit()

    def _show(self) -> None:
        state = self.desk.state
        evening, turn = latest_played(state, Evening), state.one(Turn)
        self.evening.set(say(joined([_("Last time"), date_of(evening)])).upper())
        self.scene.set(state.one(Scene).title or title_of(number_of(state, evening.id), evening))
        fight = _("In a fight, round {n}").format(n=turn.round) if turn.fight else ""
        self.time.set(say(joined([time_of_day(state.one(Clock).seconds), fight])))
        gone = [
            standing(state, one) for one in departed(state) if one.arrival > evening.start and not one.cleared
        ]
        self.gone.set(_("Left the scene: {people}").format(people="; ".join(gone)))
        self.gone.setHidden(not gone)
        heroes = [standing(state, one) for one in party(state)]
        # The last place takes all who are left over, and its tooltip tells them.
        heroes[len(self.party) - 1 :] = ["; ".join(heroes[len(self.party) - 1 :])]
        for labels, texts in ((self.party, heroes), (self.notes, last_notes(self.desk) or [_("None yet.")])):
            for place, label in enumerate(labels):
                label.set(texts[place] if place < len(texts) else "")
                label.setHidden(not label.text())
