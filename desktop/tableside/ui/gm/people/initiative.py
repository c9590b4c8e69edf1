"""The order, whose turn it is, and what holds for each combatant."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tableside.i18n import NC_, _, ngettext
from tableside.table.core.combatants import Combatant
from tableside.table.core.house_rules import house_rules, set_house_rule
from tableside.table.core.state import State
from tableside.table.core.timeline import (
    ExtraTurn,
    Turn,
    can_act,
    foremost,
    initiative_dice,
    rolls_each_round,
    sharers,
    sharing,
)
from tableside.table.people.departures import fallen
from tableside.table.people.lineup import set_hidden
from tableside.table.rolls.initiative import INITIATIVE
from tableside.table.time.round import members
from tableside.table.time.shared_turns import look_alikes, share_turn, split_turn
from tableside.table.time.turns import up_next
from tableside.table.time.ways import awaits_initiative, is_typed, owing_initiative, speed_of
from tableside.ui.base.theme import px
from tableside.ui.commands.table import SEPARATOR, Command
from tableside.ui.desk.desk import Desk, bring_forward
from tableside.ui.desk.game_ui import GameUi
from tableside.ui.gm.people.empty_table import EmptyTable
from tableside.ui.gm.people.initiative_list import InitiativeList
from tableside.ui.gm.people.order_commands import ask_for_initiatives, order_commands
from tableside.ui.gm.people.person_menu import open_person_menu
from tableside.ui.gm.rewards.progress_list import ProgressList
from tableside.ui.widgets.announcing import announce
from tableside.ui.widgets.boxes import PanelBox
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.painting import control_height, heading_font, plain_tooltip, text_width
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.select import Select

_FOR_THE_ROUND = (
    *("delay", "next_round", SEPARATOR),
    *("extra_turn", "add_reminder", "sort", SEPARATOR),
    *("bring_back", "add_progress_clock"),
)


def _next_in_words(state: State) -> str:
    if (place := up_next(state)) is None:
        return _("End the round") if rolls_each_round(state) else _("Next turn")
    if not (acting := members(state, place)):
        return _("Next: {text}").format(text=state.get(ExtraTurn, place.extra).text)
    lead = foremost(acting)
    return _("Next turn: {name}").format(name=f"{lead.name} ×{len(acting)}" if acting[1:] else lead.label)


class InitiativePanel(QWidget):
    def __init__(self, desk: Desk, game_ui: GameUi, forecast: Button) -> None:
        super().__init__()
        self.desk = desk
        self.list = InitiativeList(desk)
        self.list.menu_wanted.connect(partial(open_person_menu, desk, game_ui, self.list))
        self.combat = self._combat_choice()
        self.header = (self.combat,)
        self._add_commands()
        button = desk.commands.button
        back, self.next = button("previous_turn", ""), button("next_turn", "")
        back.setText("‹")
        back.setFixedWidth(control_height())
        self.next.setProperty("strong", True)
        self.next.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.more = Button(
            icon="more", name=_("More for this round"), tip=_("Delay, next round, reminders and more")
        )
        self.more.clicked.connect(self._open_menu)
        self.clear_fallen = button("clear_fallen", "")
        self.question = Label("", "accent", bold=True, wrap=True, align="centre")
        self._question_box = PanelBox(box="notice")
        self._question_box.setLayout(asked := row(self.question))
        asked.setContentsMargins(px(8), px(5), px(8), px(5))
        self.notice = Label("", "secret", 12, wrap=True)
        self.get_numbers = Button(tip=_("Asks for the numbers of all who have none"))
        self.get_numbers.clicked.connect(self._get_numbers)
        self._hidden_turn = Label("", "secret", 12, icon="secret")
        self.reveal = Button(_("Reveal"), "secret", tip=_("Lets the players know of whoever has the turn"))
        self.reveal.clicked.connect(self._reveal_active)
        self._offer = boxed(row(self._hidden_turn, self.reveal))
        own = [button(id, text) for id, text in game_ui.initiative_buttons]
        self._filled = boxed(
            column(
                row(back, self.next, self.more),
                self.list,
                self._question_box,
                self._offer,
                self.notice,
                self.get_numbers,
                self.clear_fallen,
                forecast,
                *([row(*own, None)] if own else []),
                row(button("add_hero", _("+ Hero")), button("add_foes", _("+ Foes")), None, button("fight")),
            )
        )
        self._empty = EmptyTable(desk)
        self.setLayout(column(self._filled, self._empty, ProgressList(desk, self)))
        desk.changed.connect(self.refresh)
        desk.choosing_changed.connect(self._show_question)
        self._show_question()
        self.refresh()

    def _combat_choice(self) -> Select:
        choice = Select(_("What the players know of a fight"))
        choice.setToolTip(plain_tooltip(_("Chooses whether the players' screen shows fights")))
        choice.picked.connect(self._set_combat)
        return choice

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._word_combat()

    def _word_combat(self) -> None:
        """Speaks of this fight or of fights to come, in the longest words that the header has room for."""
        wordings = [
            (_("Fights are secret"), _("Fights are open")),
            (_("Secret fight"), _("Open fight")),
            (_(NC_("a fight", "Secret")), _(NC_("a fight", "Open"))),
        ]
        del wordings[0 if self.desk.state.one(Turn).fight else 1]
        room = self.width() - text_width(_("Initiative").upper(), heading_font()) - px(72)
        secret, public = wordings[max(map(text_width, wordings[0])) > room]
        self.combat.set_options(
            [
                Option(
                    "unannounced",
                    secret,
                    _("the players see no order or round"),
                    tone="secret",
                    icon="secret",
                ),
                Option("open", public, _("the players see the order and the round"), icon="eye"),
            ]
        )

    def _add_commands(self) -> None:
        self.desk.commands.add(
            *order_commands(self.desk),
            Command(
                "open_combat",
                _("Open fight: show the order and the round"),
                lambda: self._set_combat("unannounced" if self.combat.value == "open" else "open"),
                checked=lambda: self.combat.value == "open",
                tip=_("In an open fight, the players' screen shows the order and the round"),
            ),
            Command(
                "share_turn",
                _("Look-alikes share a turn"),
                self._toggle_sharing,
                ("Ctrl+G",),
                lambda: self._is_shared() or len(self._look_alikes()) > 1,
                self._is_shared,
            ),
            Command(
                "fold",
                _("Show each look-alike in a row"),
                self._toggle_fold,
                ("Ctrl+Shift+G",),
                self._is_shared,
                lambda: self._is_shared() and self.list.is_unfolded(self.desk.selection[-1]),
            ),
        )

    def _open_menu(self) -> None:
        corner = self.more.mapToGlobal(QPoint(0, self.more.height()))
        self.desk.commands.pop_up(self.more, _FOR_THE_ROUND, _("Turns"), corner)

    def refresh(self) -> None:
        state = self.desk.state
        self.list.refresh()
        self._filled.setVisible(bool(self.list.ids))
        self._empty.setVisible(not self.list.ids)
        is_open = house_rules(state)["open_combat"]
        self._word_combat()
        self.combat.set_value("open" if is_open else "unannounced")
        self.next.setText(f"{(upcoming := _next_in_words(state))} ›")
        self.next.setAccessibleDescription(upcoming)
        count = len(fallen(state))
        self.clear_fallen.setText(
            ngettext("Clear {n} fallen foe away", "Clear {n} fallen foes away", count).format(n=count)
        )
        self.clear_fallen.setVisible(bool(count))
        if (extra := state.find(ExtraTurn, state.one(Turn).extra)) and extra.text:
            self.notice.set(extra.text, "accent")
        elif awaits_initiative(state) and is_typed(state):
            self.notice.set(_("Type initiative to begin the round, or go on in this order."), "accent")
        elif awaits_initiative(state):
            self.notice.set(_("Roll initiative to begin the round, or go on in this order."), "accent")
        elif state.one(Turn).fight and not is_open:
            self.notice.set(_("The players see no order and no rounds."), "secret")
        else:
            self.notice.set("")
        self.notice.setVisible(bool(self.notice.text()))
        self._offer_numbers(state)
        unseen = self._acting_unseen()
        self._offer.setVisible(bool(unseen))
        if unseen:
            several = ngettext("{n} acts unseen", "{n} act unseen", len(unseen)).format(n=len(unseen))
            one = _("{name} acts unseen").format(name=unseen[0].label)
            self._hidden_turn.set(several if unseen[1:] else one)

    def _offer_numbers(self, state: State) -> None:
        """Offers the form for typed numbers, or else the roll of newcomers."""
        owing = owing_initiative(state)
        if is_typed(state):
            self.get_numbers.setText(_("Type initiative…"))
            self.get_numbers.setVisible(any(not speed_of(state, one)[0] for one in owing))
        else:
            self.get_numbers.setText(_("Roll missing initiative"))
            self.get_numbers.setVisible(bool(owing and initiative_dice(state) and state.one(Turn).under_way))

    def _get_numbers(self) -> None:
        if roll := INITIATIVE.waiting(self.desk.state, ()):
            self.desk.roll_wanted.emit(roll)
        else:
            ask_for_initiatives(self.desk)

    def _show_question(self) -> None:
        self.question.set(self.desk.choosing)
        self._question_box.setVisible(bool(self.desk.choosing))
        self.list.setAccessibleDescription(self.desk.choosing)
        announce(self.list, self.desk.choosing)

    def _acting_unseen(self) -> list[Combatant]:
        state, active = self.desk.state, self.desk.state.one(Turn).active
        acting = sharers(state, active) if active else []
        return [one for one in acting if one.hidden and (one.id == active or can_act(state, one))]

    def _is_shared(self) -> bool:
        return bool((one := self.desk.selected) and len(sharing(self.desk.state, one.id)) > 1)

    def _look_alikes(self) -> list[str]:
        """Returns the look-alikes of the selected one. If several of them are selected, just those."""
        desk = self.desk
        alike = [one.id for one in look_alikes(desk.state, desk.selected)] if desk.selected else []
        chosen = [id for id in alike if id in desk.selection]
        return chosen if len(chosen) > 1 else alike

    def _toggle_sharing(self) -> None:
        if self._is_shared():
            self.desk.do(split_turn, self.desk.selection[-1])
        else:
            self.desk.do(share_turn, self._look_alikes())

    def _toggle_fold(self) -> None:
        bring_forward(self)
        self.list.toggle_fold(self.desk.selection[-1])

    def _set_combat(self, choice: str) -> None:
        self.desk.do(set_house_rule, "open_combat", choice == "open")

    def _reveal_active(self) -> None:
        self.desk.do(set_hidden, [one.id for one in self._acting_unseen()], False)
