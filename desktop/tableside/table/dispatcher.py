"""The one path that every change takes: an action, one transaction, then the views."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from time import time
from typing import Concatenate, ParamSpec

from tableside.table.charts.resistance_history import keep_snapshot, snapshot_of
from tableside.table.core.combatants import Combatant, Condition, DueRoll, Marks, Wounds
from tableside.table.core.game import Game
from tableside.table.core.house_rules import HouseRules
from tableside.table.core.ledger import Ledger
from tableside.table.core.log import Entry, added_entries
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.progress_clocks import ProgressClock
from tableside.table.core.records import Change, Record
from tableside.table.core.snapshots import Snapshot
from tableside.table.core.state import Draft, Serial, State
from tableside.table.core.steps import Steps, finish
from tableside.table.core.timeline import (
    Called,
    Clock,
    ExtraTurn,
    Initiative,
    Order,
    Question,
    Scene,
    Spotlight,
    Turn,
    TurnBegan,
)
from tableside.table.journal import evenings
from tableside.table.journal.notes import CampaignNotes
from tableside.table.people.chains import Chain, Link, tell_effects
from tableside.table.people.death import follow_maximums
from tableside.table.people.refills import CountsByRound, follow_round
from tableside.table.people.resistances import stop_at_zero
from tableside.table.people.rolled_health import roll_health
from tableside.table.preparation import encounters, library
from tableside.table.preparation.random_tables import kept as random_tables
from tableside.table.rolls import saved_checks
from tableside.table.rolls.harm.app_rolls import deal_due_damage
from tableside.table.secrecy.former_aliases import FormerAlias
from tableside.table.secrecy.numbering import Tally
from tableside.table.secrecy.publishing import Screen, Shown, Stage, Waiting, Way, note
from tableside.table.secrecy.wordings import Wordings
from tableside.table.stage import handouts, rewards, unseen  # noqa: F401 (for the phrases of rewards)
from tableside.table.stage.held_text import hold_text
from tableside.table.stage.modes import mark_order_seen
from tableside.table.stage.news import tell_news
from tableside.table.stage.progress import tell_of_clocks
from tableside.table.stage.waiting import follow_names
from tableside.table.time import shared_turns
from tableside.table.time.turns import TurnStep

P = ParamSpec("P")
_Step = Callable[[], Change | None]

DEMO_BEGINS = Phrase("demo_begins", "The demo begins")

_MOST_READINGS_IN_A_NOTE = 200

_SHARED_RECORDS: tuple[type[Record], ...] = (
    *(Serial, HouseRules, Entry, Screen, Shown, Stage, Waiting, Chain, Link),
    *(Combatant, FormerAlias, Tally, Wounds, Marks, Condition, DueRoll),
    *(Scene, Clock, Order, ExtraTurn, Turn, TurnStep, Spotlight, Question, Called, Initiative, TurnBegan),
    *(*library.RECORDS, *encounters.RECORDS, *saved_checks.RECORDS, *shared_turns.RECORDS),
    *handouts.RECORDS,
    *random_tables.RECORDS,
    *(Wordings, unseen.Unseen, ProgressClock, CountsByRound),
    *evenings.RECORDS,
    CampaignNotes,
)


def record_types(game: Game) -> Sequence[type[Record]]:
    return (*_SHARED_RECORDS, *game.record_types)


def demo_records(game: Game) -> list[Record]:
    draft = Draft(State(game))
    game.demo(draft)
    mark_order_seen(draft)
    draft.remove(*(edit.after for edit in draft.edits() if edit.after and _is_set_up(edit.after)))
    if snapshot := finish(snapshot_of(State(game), draft)):
        if not added_entries(draft.edits()):
            note(draft, "setup", DEMO_BEGINS())
        keep_snapshot(draft, snapshot, added_entries(draft.edits())[:1])
    return [edit.after for edit in draft.edits() if edit.after]


def _is_set_up(record: Record) -> bool:
    return isinstance(record, Entry) and record.topic in ("setup", "turn")


class Table:
    def __init__(
        self, game: Game, ledger: Ledger, rng: Random | None = None, now: Callable[[], float] = time
    ) -> None:
        self.now = now
        self.ledger = ledger
        self.rng = rng or Random()
        self.state = State(game, ledger.records())
        self.listeners: list[Callable[[Change], None]] = []

    def do(
        self, action: Callable[Concatenate[Draft, P], Message], *args: P.args, **kwargs: P.kwargs
    ) -> Change | None:
        """Takes an action, and returns None where it changed nothing. If it raises, nothing is changed."""
        return self.do_with({}, lambda draft: action(draft, *args, **kwargs))

    def do_with(self, answers: Mapping[str, str], action: Callable[[Draft], Message]) -> Change | None:
        """Takes an action with what the GM has chosen for text that was `Held`."""
        draft = Draft(self.state, self.ledger)
        draft.answers = answers
        return self._commit(finish(self._completed(self.state, draft, action(draft))))

    def prepare(self, action: Callable[[Draft], Steps[Message]]) -> Steps[Callable[[], Change | None]]:
        """Works a long action out ahead, and changes nothing. Calling the result is the same as `do`."""
        before, draft = self.state, Draft(self.state, self.ledger)
        name = yield from action(draft)
        if change := (yield from self._completed(before, draft, name)):
            yield
            yield from self.ledger.prepare(change)

        def do() -> Change | None:
            if self.state is before:
                return self._commit(change)
            return self.do(lambda fresh: finish(action(fresh)))

        return do

    def _completed(self, before: State, draft: Draft, name: Message) -> Steps[Change | None]:
        edits = draft.edits()
        if not edits:
            return None
        if any(edit.record.UNDOABLE for edit in edits):
            roll_health(before, draft, self.rng)
            follow_round(before, draft)
            deal_due_damage(draft, self.rng)
            stop_at_zero(draft)
            follow_maximums(draft)
            draft.game.action_taken(draft)
            tell_effects(draft)
            follow_names(draft)
            mark_order_seen(draft)
            yield
        hold_text(before, draft)
        tell_news(before, draft)
        tell_of_clocks(before, draft)
        unseen.follow_action(draft)
        if any(edit.record.UNDOABLE for edit in draft.edits()):
            yield
            snapshot = yield from snapshot_of(before, draft)
            entries = added_entries(draft.edits()) or self._note(draft, name, snapshot)
            if snapshot:
                keep_snapshot(draft, snapshot, entries)
            evenings.follow_play(before, draft, self.now())
        return Change(name, draft.edits())

    def _commit(self, change: Change | None) -> Change | None:
        if change:
            self.ledger.commit(change)
        return self._announce(change)

    def _note(self, draft: Draft, name: Message, snapshot: Snapshot | None) -> list[Entry]:
        """A sheet that is filled in field by field makes one line in the log."""
        for last in self.ledger.entries(None, 1):
            has_room = (
                not snapshot
                or sum(1 + len(one.readings) for one in last.snapshots) < _MOST_READINGS_IN_A_NOTE
            )
            if last.result.title == name and has_room:
                return [draft.entry(last.id) or last]
        note(draft, "setup", name)
        return added_entries(draft.edits())

    def undo(self) -> Change | None:
        return self._step("undo", self.ledger.next_undo, self.ledger.undo)

    def redo(self) -> Change | None:
        return self._step("redo", self.ledger.next_redo, self.ledger.redo)

    def jump(self, change: Change, take: _Step) -> None:
        """Goes to another branch of the history. `take` saves `change`, which leads there."""
        self._step("jump", lambda: change, take)

    def _step(self, way: Way, ahead: _Step, take: _Step) -> Change | None:
        """Takes a step of history. The screen freezes first, so that not even a crash can show it."""
        if self.state.one(Screen).pause and (step := ahead()):
            self._commit(unseen.ahead_of_step(self.state, step, way))
        change = self._announce(take())
        self._commit(unseen.after_step(self.state))
        return change

    def _announce(self, change: Change | None) -> Change | None:
        if change:
            self.state = self.state.applied(change.edits)
            for listener in list(self.listeners):
                listener(change)
        return change
