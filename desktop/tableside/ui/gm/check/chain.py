"""The reaction chain: its tree, who could react next, and the game's hit evaluation."""

from collections.abc import Callable
from typing import Any, cast

from PySide6.QtWidgets import QWidget

from tableside.dice import format_chance
from tableside.i18n import N_, _
from tableside.key_names import keyed
from tableside.table.core.combatants import Combatant, is_down
from tableside.table.core.fields import Toggle, Words
from tableside.table.core.messages import say
from tableside.table.core.records import Change
from tableside.table.core.timeline import in_order
from tableside.table.people.chains import (
    Chain,
    Effect,
    Link,
    barred,
    close_chain,
    outcome,
    react_to_entry,
    set_effect,
    start_event,
    unsettled,
)
from tableside.table.rolls import initiative
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import ChainPlace, Desk, bring_forward, option_for
from tableside.ui.desk.game_ui import GameUi
from tableside.ui.gm.check.chain_tree import PENDING, ChainTree, effect_words
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.lines import boxed, caption, column, row
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick
from tableside.ui.widgets.select import Select

_MOST_CHIPS = 12
_LOOK_BACK = 8
_SCOPE = "everyone"


class ChainPanel(QWidget):
    def __init__(self, desk: Desk, game_ui: GameUi) -> None:
        super().__init__()
        self.desk, self._game_ui = desk, game_ui
        self.tree = ChainTree(desk, game_ui)
        self.tree.effect_clicked.connect(self._choose_effect)
        self._add_commands()
        self.reactors = Chips(_("Who reacts"))
        self.reactors.pressed.connect(self._begin_reaction)
        self.action_check = desk.commands.button("action_check", _("Action check"))
        self._react_row = boxed(row(caption(_("React")), self.reactors, self.action_check))
        self.chains = Select(_("Chains with a hit to apply"), flat=True)
        self.chains.picked.connect(lambda id: desk.move_in_chain(ChainPlace(id)))
        self._close = desk.commands.button("close_chain", _("Close"), "link", show_key=False)
        self.header = (
            self.chains,
            desk.commands.button("event", _("Event…"), "link", show_key=False),
            self._close,
        )
        self.setLayout(column(self.tree, self._react_row, game_ui.footers.get("chain", column())))
        desk.changed.connect(self._follow)
        desk.chain_place_changed.connect(self._follow_place)
        self._settle(None)
        self.refresh()

    def _add_commands(self) -> None:
        def command(
            id: str, title: str, run: Callable[[], object], key: str, enabled: Callable[[], object]
        ) -> Command:
            return Command(id, title, run, (key,) if key else (), lambda: bool(enabled()))

        def has_link() -> bool:
            return bool((link := self._link()) and link.reacted)

        desk = self.desk
        desk.commands.add(
            command("react", _("React"), self.pick_reactor, "", lambda: desk.selection),
            command(
                "effect",
                _("Effect of the reaction"),
                self._choose_current_effect,
                "",
                self._effect_row,
            ),
            command(
                "action_check",
                _("Action check for the reaction"),
                lambda: self._game_ui.begin_action_check(desk.chain_place.link),
                "Ctrl+Return",
                lambda: (
                    self._game_ui.has_action_checks
                    and has_link()
                    and not desk.state.get(Link, desk.chain_place.link).action_entry
                ),
            ),
            command("chain_up", _("Answer the row above"), lambda: self._step(-1), "PgUp", self._chain),
            command("chain_down", _("Answer the row below"), lambda: self._step(1), "PgDown", self._chain),
            command("event", _("An event to react to…"), self._ask_for_event, "", lambda: True),
            command(
                "other_chain",
                _("Another chain"),
                lambda: self.chains.open(),
                "",
                lambda: desk.state.all(Chain)[1:],
            ),
            command("close_chain", _("Close the chain"), self._close_chain, "", self._chain),
        )

    def _chain(self) -> Chain | None:
        return self.desk.state.find(Chain, self.desk.chain_place.chain)

    def _link(self) -> Link | None:
        return self.desk.state.find(Link, self.desk.chain_place.link)

    def _follow(self, change: Change) -> None:
        before = self.desk.chain_place
        self._settle(change)
        if self.desk.chain_place == before:
            self.refresh()

    def _settle(self, change: Change | None) -> None:
        """Move on to what is new: a chain, a link that can be answered, or the next victim."""
        state, place = self.desk.state, self.desk.chain_place
        for edit in change.edits if change else ():
            if isinstance(edit.after, Chain) and (edit.before is None or edit.after.id != place.chain):
                place = ChainPlace(edit.after.id)
            elif isinstance(edit.after, Link) and edit.before is None:
                link = edit.after
                place = ChainPlace(link.owner, link.id if link.reacted else link.parent, link.victim)
        chain = state.find(Chain, place.chain)
        waiting = [one for one in state.all(Chain) if unsettled(state, one)]
        if chain is None or (waiting and chain.settled and chain not in waiting):
            chain = next(reversed(waiting or state.all(Chain)), None)
            place = ChainPlace(chain.id if chain else "")
        if chain and (open_ := unsettled(state, chain)) and place.victim not in open_:
            place = ChainPlace(chain.id, victim=open_[0])
        if place.link and not state.find(Link, place.link):
            place = ChainPlace(place.chain, victim=place.victim)
        self.desk.move_in_chain(place)

    def _follow_place(self) -> None:
        self.refresh()
        self.tree.bring_into_view(self.tree.selected_id())
        self.desk.settled.emit()

    def follow_plan(self) -> None:
        """Check has changed, and with it perhaps the reaction that is about to be rolled."""
        if PENDING in self.tree.ids or self._game_ui.pending_reaction():
            self.tree.refresh()
            self.tree.bring_into_view(PENDING)

    def refresh(self) -> None:
        state, chain = self.desk.state, self._chain()
        self.tree.refresh()
        self._react_row.setVisible(bool(self._open_place().chain))
        self._close.setVisible(chain is not None)
        if chain:
            options = self._reactor_options(_MOST_CHIPS)
            self.reactors.set_chips(
                [Chip(one.id, f"{one.text} · {one.key}", tone=one.tone) for one in options]
            )
            link = self._link()
            failed = keyed(_("That reaction failed: {chain_up} picks the row above"), chain_up="PgUp")
            self.reactors.placeholder = failed if link else ""
            self.action_check.setVisible(self.desk.commands["action_check"].enabled())
        chains = state.all(Chain)
        self.chains.setVisible(len(chains) > 1)
        if len(chains) > 1:
            roots = [(one, self.desk.entry(one.root)) for one in chains]
            self.chains.set_options([Option(one.id, say(root.result.title)) for one, root in roots if root])
            self.chains.set_value(self.desk.chain_place.chain)

    def _reactors(self, place: ChainPlace) -> list[Combatant]:
        """The likeliest first: whoever the selected row is aimed at."""
        state, chain, link = self.desk.state, self._chain(), self._link()
        author, likely = "", list(self.desk.selection)
        if chain and place.chain:
            links = state.of(Link, chain.id)
            victims = [outcome(links, one).target for one in filter(None, (place.victim, *chain.victims))]
            above = state.find(Link, link.parent) if link else None
            author = link.who if link else chain.actor
            likely = [above.who if above else chain.actor, *victims] if link else victims
        able = [
            one
            for one in in_order(state)
            if not (one.away or is_down(state, one.id) or barred(state, place.chain, place.link, one.id))
        ]
        return sorted(
            able, key=lambda one: (one.id == author, likely.index(one.id) if one.id in likely else 999)
        )

    def _reactor_options(self, most: int | None = None) -> list[Option]:
        place, options = self._open_place(), []
        for one in self._reactors(place)[:most]:
            chance, plain = self._game_ui.reactor_chance(one.id, place), option_for(one)
            shown = "" if chance is None else format_chance(chance)
            options.append(Option(one.id, one.label, plain.detail, shown, plain.tone))
        return options

    def _open_place(self) -> ChainPlace:
        """An attack whose hits have all been applied is over; a reaction now is to something new."""
        chain = self._chain()
        over = chain is None or (chain.victims and chain.settled and not unsettled(self.desk.state, chain))
        return ChainPlace() if over else self.desk.chain_place

    def _answer_the_latest_roll(self) -> None:
        """In a game with no attack to open a chain, R answers whatever was rolled last."""
        for latest in self.desk.table.ledger.entries(None, _LOOK_BACK):
            if latest.result.title == initiative.TITLE():
                return
            if latest.topic in ("roll", "story") and not self._game_ui.has_action_checks:
                if latest.topic == "roll" and not latest.parent:
                    self.desk.do(react_to_entry, latest.id)
                if latest.topic == "roll" or latest.result.description:
                    return

    def pick_reactor(self) -> None:
        bring_forward(self)
        self._answer_the_latest_roll()
        place, title = self._open_place(), _("Who reacts?")
        if not (options := self._reactor_options()):
            refusal = _("Nobody can react to that row. {chain_up} picks the one above.")
            self.desk.told.emit(keyed(refusal, chain_up="PgUp"), True)
            return
        if place.chain:
            title = _("Who reacts to “{row}”?").format(row=self.tree.row(self.tree.selected_id()).who)
        pick(
            self.reactors if self.reactors.isVisible() else self,
            title,
            options,
            self._begin_reaction,
            width=380,
        )

    def _begin_reaction(self, who: str) -> None:
        self._game_ui.begin_reaction(who, self._open_place())

    def _step(self, by: int) -> None:
        ids = [id for id in self.tree.ids if id != PENDING]
        place = min(max(ids.index(self.tree.selected_id()) + by, 0), len(ids) - 1)
        self.desk.move_in_chain(self.tree.place_of(ids[place]))

    def _effect_row(self) -> str:
        link = self._link()
        return PENDING if self._game_ui.pending_reaction() else link.id if link and link.reacted else ""

    def _choose_current_effect(self) -> None:
        self._choose_effect(self._effect_row())

    def _choose_effect(self, id: str) -> None:
        state, pending = self.desk.state, self._game_ui.pending_reaction()
        link = pending.link if id == PENDING and pending else state.get(Link, id)
        chain = state.find(Chain, link.owner)
        victims = chain.victims if chain else ()
        kinds: list[tuple[Effect, str]] = [("none", ""), ("cancel", "")]
        if victims:
            others = [one.id for one in self.desk.people(but=link.who)]
            kinds += [
                ("redirect", link.who),
                ("weaken", ""),
                ("strengthen", ""),
                *(("redirect", to) for to in others),
            ]
        options = [
            Option(
                f"{effect}:{to}",
                effect_words(state, link.but(effect=effect, to=to, everyone=False), bool(victims)),
            )
            for effect, to in kinds
        ]
        if len(victims) > 1:
            options.insert(
                2, Option(_SCOPE, _("For this victim only") if link.everyone else _("For everyone"))
            )

        def picked(choice: str) -> None:
            effect, _colon, to = (f"{link.effect}:{link.to}" if choice == _SCOPE else choice).partition(":")
            everyone = link.everyone != (choice == _SCOPE)
            if id == PENDING:
                self._game_ui.set_pending_effect(cast(Effect, effect), to, everyone)
            else:
                self.desk.do(set_effect, id, cast(Effect, effect), to, everyone)

        pick(self, _("Effect"), options, picked, f"{link.effect}:{link.to}")

    def _ask_for_event(self) -> None:
        fields = [
            Words("what", N_("What happens"), hint=N_("A purse is being stolen")),
            Toggle("public", N_("Show the players")),
        ]

        def start(values: dict[str, Any]) -> str:
            return self.desk.attempt(start_event, values["what"], values["public"])

        self.desk.ask(
            self,
            _("An event to react to"),
            fields,
            start,
        )

    def _close_chain(self) -> None:
        self.desk.do(close_chain, self.desk.chain_place.chain)
