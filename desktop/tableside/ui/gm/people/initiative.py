"""The order, whose turn it is, and what holds for each combatant."""

from PySide6.QtWidgets import QWidget

from tableside.i18n import _, ngettext
from tableside.table.core.combatants import Combatant
from tableside.table.core.house_rules import house_rules, set_house_rule
from tableside.table.core.timeline import Turn, can_act, sharers, sharing
from tableside.table.people.lineup import set_hidden
from tableside.table.time.shared_turns import look_alikes, share_turn, split_turn
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk, bring_forward
from tableside.ui.desk.game_ui import GameUi
from tableside.ui.gm.people.initiative_list import InitiativeList
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.select import Select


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
                checked=lambda: self.combat.value == "open",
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
                _("Fold or unfold the look-alikes"),
                self._toggle_fold,
                ("Ctrl+Shift+G",),
                self._is_shared,
            ),
        )
        self._hidden_turn = Label("", "secret", 12, icon="secret")
        self.reveal = Button(_("Reveal"), "secret")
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
        unseen = self._acting_unseen()
        self._offer.setVisible(bool(unseen))
        if unseen:
            several = ngettext("{n} acts unseen", "{n} act unseen", len(unseen)).format(n=len(unseen))
            one = _("{name} acts unseen").format(name=unseen[0].label)
            self._hidden_turn.set(several if unseen[1:] else one)
            active = state.one(Turn).active
            in_row = [active] if self.list.is_unfolded(active) else sharing(state, active)
            same = {one.id for one in unseen} == set(in_row)
            self.reveal.set(_("Reveal"), "secret")

    def _acting_unseen(self) -> list[Combatant]:
        state, active = self.desk.state, self.desk.state.one(Turn).active
        members = sharers(state, active) if active else []
        return [one for one in members if one.hidden and (one.id == active or can_act(state, one))]

    def _is_shared(self) -> bool:
        return bool((one := self.desk.selected) and len(sharing(self.desk.state, one.id)) > 1)

    def _look_alikes(self) -> list[str]:
        """Of the selected one. If several of them are selected, just those."""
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
