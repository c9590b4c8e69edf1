"""Everyone's resistances, damage and healing, and the rolls that damage has made due."""

from dataclasses import dataclass

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tableside.dice import DiceError, describe, faces_hint, parse, throw
from tableside.i18n import _
from tableside.key_names import key_of, keyed
from tableside.table.combatants import Combatant
from tableside.table.game import Bar
from tableside.table.messages import joined, say
from tableside.table.resistance_chart import bar_names
from tableside.table.resistances import bars, harm, restore_party
from tableside.table.timeline import in_order
from tableside.ui.commands import Command
from tableside.ui.gm.desk import Desk, Menu, give_focus
from tableside.ui.gm.forms import secret_switch
from tableside.ui.gm.game_ui import GameUi
from tableside.ui.gm.panels.roster_list import Name, RosterList
from tableside.ui.gm.panels.shared_forms import due_chips
from tableside.ui.theme import colour, draw_icon, px, text_font
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chips
from tableside.ui.widgets.keys import has_keyboard, leave
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.painting import draw_box, draw_text, text_width
from tableside.ui.widgets.row_list import draw_highlight
from tableside.ui.widgets.text_field import TextField


@dataclass(frozen=True)
class ResistanceRow:
    name: Name
    bars: tuple[Bar, ...]
    selected: bool


def _bar_rects(rect: QRect, count: int) -> list[QRect]:
    for_names = min(rect.width() * 3 // 5, rect.width() - px(66) * count)
    width = (rect.width() - max(px(104), for_names)) // max(count, 1)
    start = rect.right() + 1 - width * count
    return [
        QRect(start + index * width, rect.y() + px(2), width - px(4), rect.height() - px(5))
        for index in range(count)
    ]


class ResistanceList(RosterList[ResistanceRow]):
    track_clicked = Signal(int)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("Resistances"))
        self.advice = _("Whoever you add in Initiative gets bars here.")

    def listed(self) -> list[str]:
        return [one.id for one in in_order(self.desk.state) if not one.away]

    def height_of(self, id: str) -> int:
        return px(23)

    def row_for(self, id: str) -> ResistanceRow:
        state = self.desk.state
        one = state.get(Combatant, id)
        return ResistanceRow(Name.of(state, one), bars(state, one), id in self.desk.selection)

    def words(self, row: ResistanceRow) -> str:
        labelled = zip(bar_names(self.desk.state.game), row.bars, strict=True)
        return say(
            joined(
                [
                    row.name.text,
                    *(joined([f"{label} {bar.text}", bar.unseen], ", ") for label, bar in labelled),
                ]
            )
        )

    def paint_row(self, painter: QPainter, rect: QRect, row: ResistanceRow) -> None:
        draw_highlight(painter, rect, False, row.selected)
        places = _bar_rects(rect, len(row.bars))
        end = places[0].x() if places else rect.right()
        row.name.draw(
            painter, QRect(rect.x() + px(4), rect.y(), end - px(8), rect.height()), with_alias=False
        )
        for place, bar in zip(places, row.bars, strict=True):
            draw_box(painter, place, "track", radius=3)
            filled = round(place.width() * min(max(bar.fill, 0), 1))
            if filled:
                draw_box(painter, QRect(place.x(), place.y(), filled, place.height()), bar.hue, radius=3)
            for part in range(1, bar.rows):
                left = place.x() + place.width() * part // bar.rows
                painter.fillRect(left, place.bottom() - px(3), px(2), px(4), colour("panel"))
            margin = px(6) if text_width(bar.text, text_font(12)) + px(8) < place.width() else px(2)
            draw_text(painter, place.adjusted(margin, 0, 0, 0), bar.text, font=text_font(12))
            if bar.unseen:
                corner = QRect(place.right() - px(16), place.y(), px(13), place.height())
                draw_icon(painter, "secret", corner, colour("secret"))

    def pressed_on(self, id: str, event: QMouseEvent) -> None:
        super().pressed_on(id, event)
        for index, place in enumerate(_bar_rects(self.rect_of(id), len(self.row(id).bars))):
            if place.left() <= event.position().x() <= place.right():
                self.track_clicked.emit(index)


class TrackHeadings(QWidget):
    """Names the bars, and marks the one that damage will come off."""

    clicked = Signal(int)

    def __init__(self, rows: ResistanceList) -> None:
        super().__init__()
        self._rows = rows
        self._labels = bar_names(rows.desk.state.game)
        self._tracks = len(rows.desk.state.game.tracks)
        self.chosen = 0
        self.setFixedHeight(px(17))
        self.setAccessibleName(_("Which resistance"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def _places(self) -> list[QRect]:
        return _bar_rects(QRect(0, -px(2), self._rows.viewport().width(), px(21)), len(self._labels))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for index, place in enumerate(self._places()):
            if place.contains(event.position().toPoint()):
                self.clicked.emit(index)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for index, (place, label) in enumerate(zip(self._places(), self._labels, strict=True)):
                chosen = index == self.chosen and self._tracks > 0
                draw_text(painter, place, label, "text" if chosen else "muted", text_font(12, chosen))
                if self._tracks > 1 and index == (self.chosen + 1) % self._tracks:
                    hint = place.adjusted(text_width(label, text_font(12)) + px(5), 0, 0, 0)
                    key = self._rows.desk.commands.key_text("other_track")
                    if text_width(key, text_font(11)) <= hint.width():
                        draw_text(painter, hint, key, "muted", text_font(11))


class ResistancesPanel(QWidget):
    due_picked = Signal(str)

    def __init__(self, desk: Desk, game_ui: GameUi) -> None:
        super().__init__()
        self.desk = desk
        self._heals = False
        has_damage = bool(desk.state.game.tracks)
        if has_damage:
            self._add_commands()
        self.list = ResistanceList(desk)
        self.headings = TrackHeadings(self.list)
        self.due = Chips(_("Rolls that are due"))
        self._due_row = boxed(row(Label(_("Due"), "accent", bold=True, fixed=True), self.due))
        self.echo = Label("", "muted", 12, wrap=True)
        self.amount = TextField(_("Amount of damage or healing"), _("4 or 1d4+2"))
        self.faces = TextField(_("Real dice for the amount"), width=64)
        self.secretly = secret_switch(_("Secretly: the players' value stays"))
        self.header = (self.secretly,) if has_damage else ()
        self.damage, self.heal = (
            Button(_("Damage"), key_of("damage", "D")),
            Button(_("Heal"), key_of("heal", "H")),
        )
        entry = boxed(row(self.amount, self.faces, self.damage, self.heal))
        rows = column(self.headings, self.list)
        rows.setSpacing(0)
        self.setLayout(
            column(rows, game_ui.footers.get("resistances", column()), self._due_row, self.echo, entry)
        )
        entry.setVisible(has_damage)
        self._connect()
        self.refresh()
        self._echo()

    def _connect(self) -> None:
        self.list.track_clicked.connect(self._choose_track)
        self.headings.clicked.connect(self._choose_track)
        self.due.pressed.connect(self.due_picked)
        self.damage.clicked.connect(lambda: self._press(heals=False))
        self.heal.clicked.connect(lambda: self._press(heals=True))
        self.secretly.clicked.connect(self._echo)
        self.amount.textChanged.connect(self._echo)
        self.amount.left.connect(self._abandon)
        self.faces.left.connect(self._abandon)
        self.amount.entered.connect(self._apply)
        self.faces.entered.connect(self._apply)
        self.desk.changed.connect(self.refresh)
        self.desk.selection_changed.connect(self._echo)

    def _add_commands(self) -> None:
        desk = self.desk

        def command(id: str, title: str, key: str, heals: bool = False, secret: bool = False) -> Command:
            def run() -> None:
                self.secretly.setChecked(secret or self.secretly.isChecked())
                self._begin(heals)

            return Command(id, title, run, (key,), Menu.COMBATANT, "harm", lambda: bool(desk.selection))

        desk.commands.add(
            command("damage", _("Damage"), "D"),
            command("secret_damage", _("Damage secretly"), "Shift+D", secret=True),
            command("heal", _("Heal"), "H", heals=True),
            Command(
                "other_track",
                _("Switch the resistance to change"),
                self._next_track,
                ("M",),
                Menu.COMBATANT,
                "harm",
            ),
            Command(
                "restore", _("Restore the party"), lambda: desk.do(restore_party), (), Menu.TABLE, "party"
            ),
        )

    def refresh(self) -> None:
        self.list.refresh()
        self.due.set_chips(chips := due_chips(self.desk.state))
        self._due_row.setVisible(bool(chips))

    def _choose_track(self, index: int) -> None:
        self.headings.chosen = index if index < len(self.desk.state.game.tracks) else 0
        self.headings.update()
        self._echo()

    def _next_track(self) -> None:
        self._choose_track((self.headings.chosen + 1) % len(self.desk.state.game.tracks))

    def _begin(self, heals: bool) -> None:
        self._heals = heals
        give_focus(self.amount)
        self.amount.selectAll()
        self._echo()

    def _press(self, heals: bool) -> None:
        self._begin(heals)
        if self.amount.text().strip():
            self._apply()

    def _echo(self) -> None:
        """Say what Enter would do, and to whom."""
        typed, understood, hint = self.amount.text().strip(), "", ""
        try:
            if typed and (dice := parse(typed)).has_dice:
                understood, hint = describe(dice), faces_hint(dice)
        except DiceError:
            pass
        self.faces.setVisible(bool(hint))
        self.faces.setPlaceholderText(hint)
        state, secret = self.desk.state, self.secretly.isChecked()
        busy = bool(typed) or has_keyboard(self.amount) or secret or self.headings.chosen > 0
        self.echo.setVisible(busy)
        if busy:
            wording = _("{track} healing for {who}") if self._heals else _("{track} damage to {who}")
            people = ", ".join(state.get(Combatant, id).label for id in self.desk.selection)
            what = wording.format(track=say(state.game.tracks[self.headings.chosen].label), who=people[:120])
            self.echo.set(
                say(joined([what, _("secretly") if secret else "", understood])),
                "secret" if secret else "muted",
            )

    def _apply(self) -> None:
        desk, field = self.desk, self.amount
        if not desk.selection or not field.text().strip():
            field.show_error(
                _("Type a number, or dice such as 1d4+2.") if desk.selection else _("Add someone first.")
            )
            return
        try:
            dice = parse(field.text())
            if dice.high < 0:
                raise DiceError(keyed(_("Type an amount of 0 or more; {heal} heals."), heal="H"))
            field = self.faces if dice.has_dice else field
            thrown = throw(dice, self.faces.text() if dice.has_dice else "", desk.table.rng)
        except DiceError as error:
            field.show_error(error.message)
            return
        track = desk.state.game.tracks[self.headings.chosen].id
        if refusal := desk.attempt(
            harm, desk.selection, track, thrown, self._heals, self.secretly.isChecked()
        ):
            self.amount.show_error(refusal)
        else:
            self._abandon()

    def _abandon(self) -> None:
        """Back to plain damage, so that the next D does what it always does."""
        if has_keyboard(self):
            leave(self)
        self._heals = False
        self.secretly.setChecked(False)
        self.amount.set("")
        self.faces.set("")
        self._choose_track(0)
