"""The rows of Initiative: one for each turn, which unfolds where several share it."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QEvent, QItemSelection, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QListView

from tableside.i18n import _
from tableside.table.charts.resistance_chart import bar_names
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import joined, number, say
from tableside.table.core.state import State
from tableside.table.core.timeline import (
    ExtraTurn,
    Initiative,
    Turn,
    can_act,
    foremost,
    group_of,
    has_turn,
    in_order,
    sharers,
    sharing,
)
from tableside.table.people.lineup import set_hidden
from tableside.table.people.resistances import bars
from tableside.table.time.extra_turns import remove_extra_turn
from tableside.table.time.giving import give_turn
from tableside.table.time.moving import move
from tableside.table.time.round import have_acted, ids_in, index_of, places
from tableside.table.time.ways import has_numbers, has_own_number, is_typed, lasts_one_fight, speed_of
from tableside.ui.base.theme import colour, px
from tableside.ui.desk.badges import badge
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.people.initiative_row import BADGE, HEIGHT, InitiativeRow, Part, Places, draw_row
from tableside.ui.gm.people.names import Name, StateWord, group_words, state_words
from tableside.ui.gm.people.order_commands import ask_about_extra_turn
from tableside.ui.widgets.painting import draw_box
from tableside.ui.widgets.row_list import Index, RowList

_GROUP = "group "
"""Before its first member's id, this names a group's row."""
_EXTRA = "extra "
"""Before its id, this names the row of a reminder or an extra turn."""
_KEYS = Qt.KeyboardModifier


def _first_id(row: str) -> str:
    """Returns the id of a row's extra turn, or of its first combatant."""
    return row.removeprefix(_GROUP).removeprefix(_EXTRA)


def _score(state: State, one: Combatant) -> str:
    """Returns the number of a row, or a dash where it is still to be rolled or typed."""
    if not has_numbers(state):
        return ""
    value = speed_of(state, one)[0]
    is_open = lasts_one_fight(state) and not has_own_number(state, one)
    return "–" if is_open and not (is_typed(state) and value) else number(value)


class InitiativeList(RowList[InitiativeRow]):
    menu_wanted = Signal(QPoint)

    def __init__(self, desk: Desk) -> None:
        super().__init__(_("Order of turns"))
        self.desk = desk
        self._selection = desk.selection
        self._unfolded: set[int | None] = set()
        self._shows_scores = False
        self._acted: set[str] = set()
        self._hovered = ""
        self._last_press_selected = False
        self._grabbed: tuple[str, QPoint] | None = None
        self._gap: int | None = None
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        desk.selection_changed.connect(self._follow_selection)
        desk.choosing_changed.connect(self.viewport().update)

    def refresh(self) -> None:
        state, ids = self.desk.state, []
        order = places(state)
        for place in order:
            first = place.ids[0]
            if place.extra or place.people[1:]:
                ids.append((_EXTRA if place.extra else _GROUP) + first)
            if not place.extra and (not place.people[1:] or self.is_unfolded(first)):
                ids += place.people
        self._acted = set(have_acted(state))
        self._selection = self.desk.selection
        # With no numbers yet, or none at all, their place is what the GM clicks.
        self._shows_scores = bool(state.count(Initiative) or is_typed(state) or not has_numbers(state)) or (
            state.game.shows_initiative and any(speed_of(state, one)[0] for one in in_order(state))
        )
        self.show_rows(ids)

    def is_unfolded(self, who: str) -> bool:
        return group_of(self.desk.state, who) in self._unfolded

    def toggle_fold(self, who: str) -> None:
        self._unfolded ^= {group_of(self.desk.state, who)}
        self.refresh()
        self.bring_into_view(self.row_of(who))

    def row_of(self, who: str) -> str:
        return who if who in self.ids else _GROUP + sharing(self.desk.state, who)[0]

    def people_in(self, id: str) -> Sequence[str]:
        if id.startswith(_EXTRA):
            return tuple(filter(None, [self.desk.state.get(ExtraTurn, _first_id(id)).who]))
        return sharing(self.desk.state, id.removeprefix(_GROUP)) if id.startswith(_GROUP) else (id,)

    def selected_ids(self) -> Iterable[str]:
        return dict.fromkeys(map(self.row_of, self.desk.selection))

    def height_of(self, id: str) -> int:
        return px(HEIGHT)

    def row_for(self, id: str) -> InitiativeRow:
        if id.startswith(_EXTRA):
            return self._extra_row(self.desk.state.get(ExtraTurn, _first_id(id)))
        state, who, selection = self.desk.state, id.removeprefix(_GROUP), self.desk.selection
        members, one = sharers(state, who), state.get(Combatant, who)
        score = _score(state, foremost(members))
        if id != who:
            return self._group_row(score, members)
        member = len(members) > 1
        return InitiativeRow(
            who=one,
            score="" if member else score,
            shows_score=self._shows_scores,
            name=Name.of_member(state, one) if member else Name.of(state, one),
            states=state_words(state, one),
            bars=bars(state, one),
            active=not member and has_turn(state, id),
            selected=id in selection,
            ticks=len(selection) > 1,
            member=member,
            offers_turn=not (member or has_numbers(state)),
            acted=not member and id in self._acted,
        )

    def _extra_row(self, extra: ExtraTurn) -> InitiativeRow:
        state = self.desk.state
        one = state.find(Combatant, extra.who)
        return InitiativeRow(
            who=one,
            score="" if extra.initiative is None or not has_numbers(state) else number(extra.initiative),
            shows_score=self._shows_scores,
            name=Name.of(state, one) if one else Name(extra.text, "", hero=False, hidden=False, out=False),
            states=(StateWord(_("extra turn"), "muted") if one else StateWord(_("reminder"), "secret"),),
            bars=bars(state, one) if one else (),
            active=state.one(Turn).extra == extra.id,
            selected=False,
            ticks=False,
            acted=extra.id in self._acted,
            extra=True,
        )

    def _group_row(self, score: str, members: Sequence[Combatant]) -> InitiativeRow:
        """Returns a group's row. While it is folded, its badge and bars are those of the one selected."""
        state, selection, unfolded = self.desk.state, self.desk.selection, self.is_unfolded(members[0].id)
        chosen = [] if unfolded else [one for one in members if one.id in selection]
        return InitiativeRow(
            who=chosen[0] if len(chosen) == 1 else foremost(members).but(number=0),
            score=score,
            shows_score=self._shows_scores,
            name=Name.of_group(state, members),
            states=group_words(state, members),
            bars=bars(state, chosen[0]) if len(chosen) == 1 else (),
            active=has_turn(state, members[0].id),
            selected=bool(chosen),
            ticks=len(selection) > 1,
            unfolded=unfolded,
            offers_turn=not has_numbers(state),
            acted=any(one.id in self._acted for one in members),
        )

    def words(self, row: InitiativeRow) -> str:
        turn = _("has the turn") if row.active else _("has acted") * row.acted
        fold = {None: "", True: _("unfolded"), False: _("folded")}[row.unfolded]
        return say(joined([row.name.text, row.name.known_as, turn, *(one.text for one in row.states), fold]))

    def details(self, row: InitiativeRow) -> str:
        named = zip(bar_names(self.desk.state.game), row.bars, strict=False)
        values = [joined([f"{name} {bar.text}", bar.unseen], ", ") for name, bar in named]
        secrets = [_("secret: {state}").format(state=one.text) for one in row.states if one.secret]
        return say(joined([*values, row.score and f"{_('Initiative')} {row.score}", *secrets]))

    def tip_at(self, id: str, point: QPoint) -> str:
        row = self.row(id)
        tips: dict[Part, str] = {
            "tick": _("Tick several to act on them all at once"),
            "score": _("Click to set the initiative")
            if has_numbers(self.desk.state)
            else _("Click to give them the turn"),
            "fold": _("Show them in one row") if row.unfolded else _("Show each in a row of their own"),
            "eye": _("Hidden from the players. Click to reveal.")
            if row.name.hidden
            else _("The players know of them. Click to hide."),
        }
        if row.extra:
            tips = {"eye": _("Take this row out of the order")}
        return tips.get(self._part_at(id, point)) or f"{self.words(row)}\n{self.details(row)}"

    def paint_row(self, painter: QPainter, rect: QRect, row: InitiativeRow) -> None:
        hovered = self._hovered in self.ids and self.row(self._hovered) is row
        draw_row(painter, rect, row, badge(self.desk, row.who, px(BADGE)) if row.who else None, hovered)

    def places_of(self, id: str) -> Places:
        return Places.of(self.rect_of(id), self.row(id))

    def _part_at(self, id: str, point: QPoint) -> Part:
        return self.places_of(id).part_at(point)

    def pressed_on(self, id: str, event: QMouseEvent) -> None:
        desk, point, people = self.desk, event.position().toPoint(), self.people_in(id)
        part, self._last_press_selected = self._part_at(id, point), False
        if id.startswith(_EXTRA):
            self._pressed_on_extra(id, event)
        elif event.button() != Qt.MouseButton.LeftButton:
            if not set(people) & set(desk.selection):
                desk.select(*people)
        elif part == "fold":
            self.toggle_fold(people[0])
        elif part == "eye":
            desk.do(set_hidden, people, not self.row(id).name.hidden)
        elif desk.pick_person(self._one_of(people)):
            return
        elif part == "score" and not has_numbers(desk.state):
            desk.do(give_turn, self._one_of(people))
        elif part == "score":
            desk.select(self._one_of(people))
            desk.afterwards(lambda: desk.commands.run("initiative"))
        elif part == "tick" or event.modifiers() & _KEYS.ControlModifier:
            others = [who for who in desk.selection if who not in people]
            desk.select(*(others if others and set(people) <= set(desk.selection) else [*others, *people]))
        elif event.modifiers() & _KEYS.ShiftModifier and desk.selection:
            self._select_through(id)
        else:
            # A click on a folded row selects one of it, so that damage never goes to them all by mistake.
            desk.select(*(people if self.row(id).unfolded else [self._one_of(people)]))
            self._grabbed, self._last_press_selected = (people[0], point), True

    def _pressed_on_extra(self, id: str, event: QMouseEvent) -> None:
        desk, point, people = self.desk, event.position().toPoint(), self.people_in(id)
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if self._part_at(id, point) == "eye":
            desk.do(remove_extra_turn, _first_id(id))
        elif not (desk.pick_person(people[0]) if people else desk.choosing):
            desk.select(*people or desk.selection)
            self._grabbed, self._last_press_selected = (_first_id(id), point), True

    def _one_of(self, people: Sequence[str]) -> str:
        """Returns whom a click on a row means: the one who is selected, or else the first who can act."""
        desk = self.desk
        members = [desk.state.get(Combatant, who) for who in people]
        able = [one for one in members if can_act(desk.state, one)]
        return foremost([one for one in members if one == desk.selected] or able or members).id

    def _select_through(self, id: str) -> None:
        first, last = self.ids.index(self.row_of(self.desk.selection[0])), self.ids.index(id)
        step = 1 if last >= first else -1
        rows = (self.ids[place] for place in range(first, last + step, step))
        self.desk.select(*dict.fromkeys(who for row in rows for who in self.people_in(row)))

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        """Follows a selection that a screen reader has made."""
        super().selectionChanged(selected, deselected)
        if not self.is_updating:
            rows = [self.ids[index.row()] for index in self.selectedIndexes()]
            people = list(dict.fromkeys(who for row in rows for who in self.people_in(row)))
            if people and not self.desk.pick_person(people[-1]):
                self.desk.select(*people)
            self.show_selection()

    def _follow_selection(self) -> None:
        if self._selection != self.desk.selection:
            self.refresh()
        if self.desk.selection:
            self.bring_into_view(self.row_of(self.desk.selection[-1]))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Opens the sheet. The second of two quick clicks on anything but a name is a click of its own."""
        id = self.id_at(event.position().toPoint())
        if not (id and self._last_press_selected):
            self.mousePressEvent(event)
        elif id.startswith(_GROUP):
            self.toggle_fold(_first_id(id))
        elif id.startswith(_EXTRA):
            ask_about_extra_turn(self.desk, _first_id(id))
        else:
            self.desk.commands.run("sheet")

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (id := self.id_at(event.pos())).startswith(_EXTRA):
            ask_about_extra_turn(self.desk, _first_id(id))
        else:
            self.menu_wanted.emit(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hover("")
        return super().viewportEvent(event)

    def _hover(self, id: str) -> None:
        if id != self._hovered:
            for each in {id, self._hovered} & set(self.ids):
                self.viewport().update(self.rect_of(each))
            self._hovered = id

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        self._hover(id := self.id_at(point))
        clickable = id and (self.desk.choosing or self._part_at(id, point))
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if clickable else Qt.CursorShape.ArrowCursor
        )
        if not (self._grabbed and self.ids and event.buttons()):
            return
        moved = (point - self._grabbed[1]).manhattanLength() >= QApplication.startDragDistance()
        if moved or self._gap is not None:
            top = self.rect_of(self.ids[0]).top()
            gap = min(max(round((point.y() - top) / px(HEIGHT)), 0), len(self.ids))
            while gap < len(self.ids) and self.row(self.ids[gap]).member:
                gap += 1
            self._gap = gap
            self.bring_into_view(self.ids[min(gap, len(self.ids) - 1)])
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        grabbed, gap, self._grabbed, self._gap = self._grabbed, self._gap, None, None
        if grabbed and gap is not None:
            self._drop(grabbed[0], _first_id(self.ids[gap]) if gap < len(self.ids) else "")
            self.viewport().update()

    def _drop(self, id: str, above: str) -> None:
        order = places(self.desk.state)
        own, gap = index_of(order, id), index_of(order, above) if above else len(order)
        if own >= 0 and gap not in (own, own + 1):
            self.desk.do(move, id, ids_in(order).index(order[gap - (gap > own)].ids[0]))

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        # QListView would lay out and paint every row again, which rows of one height do not need.
        QAbstractItemView.dataChanged(self, first, last, roles)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            if self.desk.choosing:
                draw_box(painter, self.viewport().rect(), None, "accent", radius=6)
            if self._gap is not None and self.ids:
                top = self.rect_of(self.ids[0]).top() + self._gap * px(HEIGHT)
                painter.fillRect(0, max(top - 1, 0), self.viewport().width(), px(2), colour("accent"))

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        if self.desk.choosing:
            self.viewport().update()
