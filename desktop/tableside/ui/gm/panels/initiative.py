"""The order, whose turn it is, and what holds for each combatant."""

from dataclasses import dataclass

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from tableside.i18n import _
from tableside.table.combatants import Combatant, Condition
from tableside.table.conditions import UNCONSCIOUS, time_left
from tableside.table.house_rules import house_rules, set_house_rule
from tableside.table.messages import joined, number, say
from tableside.table.order import move
from tableside.table.roster import set_hidden
from tableside.table.state import State
from tableside.table.timeline import Order, Turn
from tableside.ui.commands import Command
from tableside.ui.gm.desk import Desk, Menu
from tableside.ui.gm.game_ui import GameUi
from tableside.ui.gm.panels.roster_list import Name, RosterList
from tableside.ui.theme import colour, draw_icon, px, text_font
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.options import Option
from tableside.ui.widgets.painting import CENTRE, RIGHT, draw_box, draw_text, text_width
from tableside.ui.widgets.row_list import draw_highlight
from tableside.ui.widgets.select import Select


@dataclass(frozen=True)
class Pill:
    text: str
    secret: bool = False

    def width(self) -> int:
        return text_width(self.text, text_font(12)) + px(14) + px(15) * self.secret


@dataclass(frozen=True)
class InitiativeRow:
    score: str
    name: Name
    badges: tuple[Pill, ...]
    active: bool
    selected: bool


def _condition_badge(state: State, condition: Condition) -> Pill:
    left = time_left(state, condition)
    if left and condition.label == UNCONSCIOUS():
        return Pill(_("out {time}").format(time=say(left)), condition.secret)
    return Pill(say(joined([condition.label, left], " ")), condition.secret)


def _badges(state: State, combatant: Combatant) -> tuple[Pill, ...]:
    conditions = sorted(state.of(Condition, combatant.id), key=lambda one: not one.down)
    return (
        *([Pill(_("away"))] if combatant.away else []),
        *(_condition_badge(state, one) for one in conditions),
        *(Pill(say(badge.text), badge.secret) for badge in state.game.badges(state, combatant)),
        *([Pill(_("hidden"))] if combatant.hidden else []),
    )


class InitiativeList(RosterList[InitiativeRow]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("Order of turns"))
        self.advice = _("Nobody is here yet.\nShift+A adds a hero, and A adds foes.")
        self._grabbed: tuple[str, QPoint] | None = None
        self._gap: int | None = None

    def listed(self) -> list[str]:
        return list(self.desk.state.one(Order).ids)

    def row_for(self, id: str) -> InitiativeRow:
        state = self.desk.state
        combatant = state.get(Combatant, id)
        return InitiativeRow(
            score=number(state.game.initiative(state, combatant)[0]),
            name=Name.of(state, combatant),
            badges=_badges(state, combatant),
            active=state.one(Turn).active == id,
            selected=id in self.desk.selection,
        )

    def words(self, row: InitiativeRow) -> str:
        turn = _("has the turn") if row.active else ""
        return say(joined([row.name.text, row.name.known_as, turn, *(badge.text for badge in row.badges)]))

    def paint_row(self, painter: QPainter, rect: QRect, row: InitiativeRow) -> None:
        draw_highlight(painter, rect, row.active, row.selected)
        draw_text(painter, QRect(rect.x(), rect.y(), px(27), rect.height()), row.score, "muted", align=RIGHT)
        line = rect.adjusted(px(34), 0, -px(5), 0)
        if row.active:
            draw_icon(
                painter, "right", QRect(line.x() - px(2), line.y(), px(11), line.height()), colour("accent")
            )
            line.setLeft(line.x() + px(11))
        wanted = row.name.width() + (px(60) if row.name.known_as else 0)
        room = line.width() - min(wanted + px(6), line.width() * 3 // 5)
        for badge in reversed(_fitting(row.badges, room)):
            width = min(badge.width(), room)
            _draw_badge(
                painter,
                QRect(line.right() + 1 - width, line.y() + px(3), width, line.height() - px(7)),
                badge,
            )
            line.setRight(line.right() - width - px(3))
            room -= width + px(3)
        row.name.draw(painter, line)

    def pressed_on(self, id: str, event: QMouseEvent) -> None:
        super().pressed_on(id, event)
        if event.button() == Qt.MouseButton.LeftButton:
            self._grabbed = (id, event.position().toPoint())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if not self._grabbed or not self.ids:
            return
        if (
            self._gap is not None
            or (point - self._grabbed[1]).manhattanLength() >= QApplication.startDragDistance()
        ):
            top, height = self.rect_of(self.ids[0]).top(), self.height_of("")
            self._gap = min(max(round((point.y() - top) / height), 0), len(self.ids))
            self.bring_into_view(self.ids[min(self._gap, len(self.ids) - 1)])
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        grabbed, gap, self._grabbed, self._gap = self._grabbed, self._gap, None, None
        if grabbed and gap is not None and grabbed[0] in self.ids:
            self.desk.do(move, grabbed[0], gap - (gap > self.ids.index(grabbed[0])))
            self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._gap is not None and self.ids:
            top = self.rect_of(self.ids[0]).top() + self._gap * self.height_of("")
            with QPainter(self.viewport()) as painter:
                painter.fillRect(0, max(top - 1, 0), self.viewport().width(), px(2), colour("accent"))


def _fitting(badges: tuple[Pill, ...], room: int) -> list[Pill]:
    """The first always shows, cut if need be; those that do not fit are counted."""
    for count in range(len(badges), 0, -1):
        shown = [
            *badges[:count],
            *(
                [Pill(f"+{len(badges) - count}", any(badge.secret for badge in badges[count:]))]
                if count < len(badges)
                else []
            ),
        ]
        if count == 1 or sum(badge.width() + px(3) for badge in shown) <= room:
            return shown
    return []


def _draw_badge(painter: QPainter, rect: QRect, badge: Pill) -> None:
    draw_box(painter, rect, "secret_fill" if badge.secret else "track", radius=9)
    words = rect.adjusted(px(6), 0, -px(6), 0)
    if badge.secret:
        draw_icon(painter, "secret", QRect(words.x(), words.y(), px(12), words.height()), colour("secret"))
        words.setLeft(words.x() + px(15))
    draw_text(painter, words, badge.text, "secret" if badge.secret else "text", text_font(12), CENTRE)


class InitiativePanel(QWidget):
    def __init__(self, desk: Desk, game_ui: GameUi) -> None:
        super().__init__()
        self.desk = desk
        self.list = InitiativeList(desk)
        self.combat = Select(_("What the players know of a fight"), flat=True)
        self.combat.picked.connect(self._set_combat)
        self.header = (self.combat,)
        desk.commands.add(
            Command(
                "open_combat",
                _("Open combat: show order and round"),
                lambda: self._set_combat("unannounced" if self.combat.value == "open" else "open"),
                menu=Menu.PLAYERS,
                group="combat",
                checked=lambda: self.combat.value == "open",
            )
        )
        self._hidden_turn = Label("", "secret", 12, icon="secret")
        self.reveal = Button(_("Reveal"), desk.commands.key_text("hide"), "secret")
        self.reveal.clicked.connect(self._reveal_active)
        self._offer = boxed(row(self._hidden_turn, self.reveal))
        own = [desk.commands.button(id, text) for id, text in game_ui.initiative_buttons]
        buttons = row(desk.commands.button("add_foes", _("+ Add")), *own, None, desk.commands.button("fight"))
        self.setLayout(column(self.list, self._offer, game_ui.footers.get("initiative", column()), buttons))
        desk.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        state = self.desk.state
        self.list.refresh()
        fight = state.one(Turn).fight
        unannounced = _("fight unannounced") if fight else _("fights are unannounced")
        self.combat.set_options(
            [
                Option(
                    "unannounced", unannounced, _("no order, no round"), tone="secret" if fight else "text"
                ),
                Option(
                    "open", _("open combat") if fight else _("fights are open"), _("order and round shown")
                ),
            ]
        )
        self.combat.set_value("open" if house_rules(state)["open_combat"] else "unannounced")
        active = state.find(Combatant, state.one(Turn).active)
        self._offer.setVisible(bool(active and active.hidden))
        self._hidden_turn.set(_("{name} acts unseen").format(name=active.label) if active else "")

    def _set_combat(self, choice: str) -> None:
        self.desk.do(set_house_rule, "open_combat", choice == "open")

    def _reveal_active(self) -> None:
        self.desk.do(set_hidden, [self.desk.state.one(Turn).active], False)
