"""The rows of a reaction chain."""

from dataclasses import dataclass

from PySide6.QtCore import QRect, Signal
from PySide6.QtGui import QFont, QMouseEvent, QPainter

from tableside.dice import format_chance
from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import joined, say
from tableside.table.core.state import State
from tableside.table.people.chains import EFFECTS, Chain, Link, depth_first, outcome, standing
from tableside.ui.base.theme import colour, draw_icon, px, text_font
from tableside.ui.desk.desk import ChainPlace, Desk
from tableside.ui.desk.game_ui import GameUi
from tableside.ui.gm.log.entry_words import score_of, sums_of
from tableside.ui.widgets.painting import RIGHT, draw_box, draw_text, text_width
from tableside.ui.widgets.row_list import RowList, draw_highlight

ROOT, PENDING, VICTIM = "root", "pending", "victim:"


@dataclass(frozen=True, kw_only=True)
class ChainRow:
    depth: int
    who: str
    what: str = ""
    hidden: bool = False
    sum: str = ""
    score: tuple[str, str] = ("", "text")
    effect: str = ""
    status: str = ""
    stands: bool = True
    pending: bool = False
    selected: bool = False


def name_of(state: State, id: str) -> str:
    combatant = state.find(Combatant, id)
    return combatant.label if combatant else "?"


def effect_words(state: State, link: Link, on_attack: bool) -> str:
    if link.effect == "redirect":
        words = _("Redirect to {name}").format(name=name_of(state, link.to))
    elif link.effect == "cancel":
        words = _("Cancel the attack") if on_attack and not link.parent else _("Cancel it")
    else:
        words = _(EFFECTS[link.effect])
    return _("{effect}, everyone").format(effect=words) if link.everyone else words


class ChainTree(RowList[ChainRow]):
    effect_clicked = Signal(str)

    def __init__(self, desk: Desk, game_ui: GameUi) -> None:
        super().__init__(_("Reaction chain"))
        self.desk, self._game_ui = desk, game_ui
        self.advice = game_ui.chain_advice
        self._links: dict[str, tuple[int, Link]] = {}
        self._stands: dict[str, bool] = {}

    def refresh(self) -> None:
        state = self.desk.state
        chain, pending = state.find(Chain, self.desk.chain_place.chain), self._game_ui.pending_reaction()
        ids, self._links = [], {}
        if chain:
            links = list(state.of(Link, chain.id))
            self._stands = standing(links)
            if pending and pending.link.owner == chain.id:
                links.append(pending.link.but(id=PENDING))
            ids.append(ROOT)
            several = len(chain.victims) > 1
            branches = {victim: [one for one in links if one.victim == victim] for victim in chain.victims}
            rest = [one for one in links if one.victim not in branches]
            for victim, branch in (branches | {"": rest} if several else {"": links}).items():
                ids += [VICTIM + victim] if victim else []
                for depth, link in depth_first(branch):
                    self._links[link.id] = (depth + bool(victim), link)
                    ids.append(link.id)
        self.show_rows(ids)

    def place_of(self, id: str) -> ChainPlace:
        chain = self.desk.chain_place.chain
        if id in self._links:
            return ChainPlace(chain, id, self._links[id][1].victim)
        return ChainPlace(chain, victim=id.removeprefix(VICTIM) if id.startswith(VICTIM) else "")

    def selected_id(self) -> str:
        place = self.desk.chain_place
        return place.link or (VICTIM + place.victim if VICTIM + place.victim in self.ids else ROOT)

    def row_for(self, id: str) -> ChainRow:
        state = self.desk.state
        chain, selected = state.get(Chain, self.desk.chain_place.chain), id == self.selected_id()
        if id in self._links:
            return self._link_row(chain, *self._links[id], selected)
        if id.startswith(VICTIM):
            victim = id.removeprefix(VICTIM)
            who = _("At {name}").format(name=name_of(state, victim))
            return ChainRow(depth=1, who=who, status=self._fate(chain, victim), selected=selected)
        entry = self.desk.entry(chain.root)
        actor = state.find(Combatant, chain.actor)
        if entry is None:
            return ChainRow(depth=0, who="?", selected=selected)
        return ChainRow(
            depth=0,
            who=say(entry.result.title),
            what=entry.result.description,
            hidden=bool(actor and actor.hidden),
            sum=sums_of(entry.result),
            score=score_of(entry.result),
            status=self._fate(chain, next(iter(chain.victims), "")) if len(chain.victims) < 2 else "",
            selected=selected,
        )

    def _fate(self, chain: Chain, victim: str) -> str:
        result = outcome(self.desk.state.of(Link, chain.id), victim)
        if victim in chain.settled:
            return _("hit applied")
        if not result.hits:
            return _("cancelled")
        return _("lands on {name}").format(name=name_of(self.desk.state, result.target)) if victim else ""

    def _link_row(self, chain: Chain, depth: int, link: Link, selected: bool) -> ChainRow:
        state = self.desk.state
        reactor, effect = state.find(Combatant, link.who), effect_words(state, link, bool(chain.victims))
        hidden = bool(reactor and reactor.hidden)
        if link.id == PENDING and (pending := self._game_ui.pending_reaction()):
            to_roll = say(
                joined([_("to roll"), "" if pending.chance is None else format_chance(pending.chance)])
            )
            who, what = name_of(state, link.who), pending.description
            return ChainRow(
                depth=depth, who=who, what=what, hidden=hidden, sum=to_roll, effect=effect, pending=True
            )
        entry, action = self.desk.entry(link.entry), self.desk.entry(link.action_entry)
        if entry is None:
            return ChainRow(depth=depth, who="?", selected=selected)
        sums, score = (
            sums_of(entry.result) or say(entry.result.verdict or entry.result.rolls[0].verdict),
            score_of(entry.result),
        )
        if action:
            sums = _("{reaction}, then {action}").format(reaction=score[0], action=sums_of(action.result))
            score = score_of(action.result)
        status = _("branch ends") if not link.reacted else "" if link.acted else _("action failed")
        return ChainRow(
            depth=depth,
            who=reactor.label if reactor else say(entry.result.rolls[0].who or ""),
            what=entry.result.description or (action.result.description if action else ""),
            hidden=hidden,
            sum=sums,
            score=score,
            effect="" if status else effect,
            status=status,
            stands=self._stands.get(link.id, True),
            selected=selected,
        )

    def words(self, row: ChainRow) -> str:
        undone = _("does not stand") if not row.stands else ""
        return say(joined([row.who, row.what, row.sum, row.score[0], row.effect, row.status, undone]))

    def effect_rect(self, rect: QRect) -> QRect:
        width = min(px(170), rect.width() * 3 // 10)
        return QRect(rect.right() - width - px(2), rect.y() + px(2), width, rect.height() - px(5))

    def paint_row(self, painter: QPainter, rect: QRect, row: ChainRow) -> None:
        draw_highlight(painter, rect, row.pending, row.selected and len(self.ids) > 1)
        effect = self.effect_rect(rect)
        self._paint_effect(painter, effect, row)
        score = QRect(effect.x() - px(46), rect.y(), px(42), rect.height())
        draw_text(painter, score, row.score[0], row.score[1], text_font(bold=True))
        end = (score.x() if row.score[0] else effect.x()) - px(6)
        sum_width = min(text_width(row.sum), rect.width() // 4)
        draw_text(
            painter, QRect(end - sum_width, rect.y(), sum_width, rect.height()), row.sum, "muted", align=RIGHT
        )
        left = rect.x() + px(7) + min(row.depth, 8) * px(17)
        if row.depth:
            painter.setPen(colour("muted"))
            elbow, middle = left - px(11), rect.center().y()
            painter.drawLine(elbow, middle - px(7), elbow, middle)
            painter.drawLine(elbow, middle, left - px(5), middle)
        if row.hidden:
            draw_icon(painter, "secret", QRect(left, rect.y(), px(13), rect.height()), colour("secret"))
            left += px(17)
        line = QRect(left, rect.y(), max(end - sum_width - px(8) - left, 0), rect.height())
        tone = "secret" if row.hidden else "text" if row.stands else "muted"
        draw_text(painter, line, row.who, tone, text_font(bold=True))
        line.setLeft(line.x() + text_width(row.who, text_font(bold=True)) + px(6))
        if line.width() > px(20):
            draw_text(painter, line, row.what, "muted")

    def _paint_effect(self, painter: QPainter, rect: QRect, row: ChainRow) -> None:
        if not row.effect:
            draw_text(painter, rect, row.status, "muted")
            return
        draw_box(painter, rect, "field", "border")
        font = QFont(text_font(12))
        font.setStrikeOut(not row.stands)
        draw_text(
            painter, rect.adjusted(px(7), 0, -px(18), 0), row.effect, "text" if row.stands else "muted", font
        )
        draw_icon(
            painter, "down", QRect(rect.right() - px(17), rect.y(), px(12), rect.height()), colour("muted")
        )

    def pressed_on(self, id: str, event: QMouseEvent) -> None:
        on_effect = self.row(id).effect and self.effect_rect(self.rect_of(id)).contains(
            event.position().toPoint()
        )
        if id != PENDING:
            self.desk.move_in_chain(self.place_of(id))
        if on_effect:
            self.effect_clicked.emit(id)
