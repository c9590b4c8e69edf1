"""A table to play at, and a ledger that needs no disk."""

from datetime import datetime
from random import Random

from msgspec import json

from tableside import systems
from tableside.exchange.export import SUFFIXES, export
from tableside.exchange.export.for_players import players_parts
from tableside.exchange.export.parts import Passage
from tableside.exchange.export.recap import recap_at_once
from tableside.paths import resource
from tableside.table.core.combatants import Combatant, Condition, resistance
from tableside.table.core.log import Entry
from tableside.table.core.messages import say
from tableside.table.core.records import Change
from tableside.table.core.timeline import Turn, in_open_combat, in_order
from tableside.table.dispatcher import Table
from tableside.table.line.report import play_line
from tableside.table.people import lineup
from tableside.table.rolls.free_dice import FREE_DICE
from tableside.table.rolls.harm.damage import DAMAGE, HEALING
from tableside.table.rolls.kind import kind_of
from tableside.table.rolls.logged import roll_of
from tableside.table.rolls.rolling import make_roll, plan_of
from tableside.table.secrecy.disclosure import public_line
from tableside.table.secrecy.wordings import Held
from tableside.table.stage.players_screen import player_view
from tableside.table.time import turns


class MemoryLedger:
    def __init__(self):
        self._rows, self._done, self._undone = {}, [], []

    def begin_with(self, records):
        self._rows = {(one.KIND, one.id): one for one in records} | self._rows

    def _save(self, change):
        for edit in change.edits:
            self._rows.pop((edit.record.KIND, edit.record.id), None)
            if edit.after:
                self._rows[edit.after.KIND, edit.after.id] = edit.after
        return change

    def records(self):
        return [row for row in self._rows.values() if not isinstance(row, Entry)]

    def prepare(self, change):
        yield

    def commit(self, change):
        if undoable := tuple(edit for edit in self._save(change).edits if edit.record.UNDOABLE):
            self._done.append(Change(change.name, undoable))
            self._undone.clear()

    def _step(self, source, sink):
        if not source:
            return None
        sink.append(source.pop().backwards())
        return self._save(sink[-1])

    def undo(self):
        return self._step(self._done, self._undone)

    def redo(self):
        return self._step(self._undone, self._done)

    def next_undo(self):
        return self._done[-1].backwards() if self._done else None

    def next_redo(self):
        return self._undone[-1].backwards() if self._undone else None

    def entry(self, id):
        return self._rows.get((Entry.KIND, id))

    def entries(self, before, limit):
        log = [row for row in self._rows.values() if isinstance(row, Entry)]
        log.sort(key=lambda entry: -int(entry.id))
        return [entry for entry in log if before is None or int(entry.id) < int(before)][:limit]

    def entries_after(self, after, limit):
        return [entry for entry in reversed(self.entries(None, None)) if int(entry.id) > int(after or 0)][
            :limit
        ]

    def entries_with(self, phrase):
        return [entry for entry in self.entries(None, None) if f"id='{phrase}'" in repr(entry)]

    def stored_text(self, limit):
        yield [json.encode(entry).decode() for entry in self.entries(None, None)]

    def image(self, name):
        return name.encode()

    def entries_about(self, subject, after):
        log = reversed(self.entries(None, None))
        return [entry for entry in log if entry.subject == subject and int(entry.id) > int(after)]


def shown_lines(table):
    """The cards of the players' record, one a line."""
    parts = players_parts(table.state, table.ledger)
    return "".join(f"{public_line(part.card)}\n" for part in parts if isinstance(part, Passage))


def players_exports(table):
    return {kind: "".join(export(table.state, table.ledger, kind, players=True)) for kind in SUFFIXES}


def harm(draft, people, track, amount, heals=False, secret=False):
    """Deals or heals a fixed amount, as an action."""
    choices = kind_of(draft, (HEALING if heals else DAMAGE).id).proposed(draft, people)
    return make_roll(draft, choices.but(track=track, amount=str(amount), secret=secret), [])


def roll_free_dice(draft, who, dice, description, thrown, visibility, link=None):
    """Logs free dice that have been thrown, as an action."""
    choices = FREE_DICE.proposed(draft, [who]).but(expression=dice.text, description=description)
    return make_roll(draft, choices.but(visibility=visibility, link=link), [thrown])


class Play:
    """`open_again` gives the ledger anew; without it the campaign is kept in memory."""

    def __init__(self, game, ledger=None, open_again=None):
        self.time = datetime(2026, 3, 6, 19).timestamp()
        """The time of day, which only a test moves."""
        ledger = ledger or MemoryLedger()
        if isinstance(ledger, MemoryLedger):
            ledger.begin_with(game.first_records())
        self.table = Table(game, ledger, Random(0), lambda: self.time)
        self._open_again = open_again

    def reopen(self):
        if self._open_again:
            self.table.ledger.close()
        ledger = self._open_again() if self._open_again else self.table.ledger
        self.table = Table(self.state.game, ledger, self.table.rng, self.table.now)

    def do(self, action, *args, **kwargs):
        return self.table.do(action, *args, **kwargs)

    def do_choosing(self, choose, action, *args, **kwargs):
        """Takes an action. `choose` gets each text that is held, and returns what the players are to read."""
        answers = {}
        while True:
            try:
                return self.table.do_with(answers, lambda draft: action(draft, *args, **kwargs))
            except Held as held:
                answers[held.typed] = choose(held)

    def do_aliased(self, action, *args, **kwargs):
        return self.do_choosing(lambda held: held.aliased, action, *args, **kwargs)

    @property
    def state(self):
        return self.table.state

    @property
    def view(self):
        return player_view(self.state)

    @property
    def record(self):
        return shown_lines(self.table)

    @property
    def exports(self):
        return players_exports(self.table)

    @property
    def seen(self):
        exports = self.exports
        # The style sheet is the same in every page, and names every tone.
        exports["html"] = exports["html"].replace(resource("record.css").read_text(encoding="utf-8"), "")
        return self.view, exports

    @property
    def last(self):
        """The latest entry, but for any news that followed from it."""
        return next(one for one in self.table.ledger.entries(None, 99) if one.result.part != "news")

    @property
    def turn(self):
        return self.state.one(Turn)

    @property
    def order(self):
        return [one.label for one in in_order(self.state)]

    def entry(self, id):
        return self.table.ledger.entry(id)

    def who(self, id):
        return self.state.get(Combatant, id)

    def add(self, name, count=1, hero=False, hidden=False, alias="", **sheet):
        self.do(lineup.add_combatants, name, count, hero=hero, hidden=hidden, alias=alias, sheet=sheet)
        ids = [one.id for one in self.state.all(Combatant)[-count:]]
        return ids if count > 1 else ids[0]

    def heroes(self, *names):
        return [self.add(name, hero=True) for name in names]

    def next(self, times=1):
        for _ in range(times):
            self.do(turns.next_turn)

    def fight(self, turns_taken=1):
        self.do(turns.start_fight)
        self.next(turns_taken - bool(in_open_combat(self.state) and self.turn.active))

    def hurt(self, who, damage, track="physical", **how):
        self.do(harm, [who], track, damage, **how)
        return self.last.id

    def left(self, who, track="physical", shown=False):
        return resistance(self.state, self.who(who), track, shown)

    def conditions(self, who):
        return [say(one.label) for one in self.state.of(Condition, who)]

    def say(self, *lines):
        """Plays lines, and returns what `tableside do --json` prints for the last."""
        game = self.state.game
        stock = systems.stock_of(game) if game.stored_as in (*systems.ids(), systems.EMBEDDED) else ()
        return [play_line(self.table, line, stock, recap_at_once) for line in lines][-1]

    def plan(self, choices, focus=0):
        return plan_of(self.state, choices, focus)

    def scores(self, entry):
        """Returns what the roll in a log entry came to."""
        roll = roll_of(self.state, entry)
        return kind_of(self.state, roll.choices.kind).judge(roll)

    def throws(self, plan, faces):
        return [
            ask.thrown(self.state, str(face), self.table.rng)
            for ask, face in zip(plan.asks, faces, strict=True)
        ]

    def roll(self, plan, *faces, visibility=None):
        self.do(plan.resolve, self.throws(plan, faces), visibility or plan.visibility)
        return self.last
