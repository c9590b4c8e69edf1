"""Random play in which public choices are shared between two campaigns, and secret ones are not.

A game joins in with tests/systems/moves/PACKAGE.py, which offers `secret_sheet(side)`, PUBLIC and SECRET,
and for moves/corrections.py the ids of PLAIN_ROLLS, with the fields whose options are secret as UNCOMPARED.
The games from files share tests/systems/moves/from_file.py.
A move is a function of one `Side`. It draws what the players may know from `side.open` and all else from
`side.private`, and takes each action through `side.public` or `side.secret`. Undo, redo, reopening,
Frozen and Curtain are mixed in for it.
To cover a new action, call it in a move, and list the move in PUBLIC or SECRET, there or
in shared_moves.py or any file in moves/:

    def a_map_is_shown(side):
        side.secret(maps.add_map, side.private.choice(["Crypt", "Lair"]))
        side.public(maps.show_title, side.open.choice(["North", "South"]))
"""

from importlib import import_module
from itertools import groupby
from pathlib import Path
from random import Random

from msgspec import structs

from tableside import systems
from tableside.table.core.combatants import Combatant, is_down
from tableside.table.people.lineup import add_combatants
from tableside.table.secrecy.publishing import Screen
from tableside.table.secrecy.suspicion import with_aliases
from tableside.table.stage.modes import set_mode
from tableside.table.stage.unseen import Unseen
from tests.systems.moves import from_file
from tests.table import shared_moves

_MODES = ("live", "live", "frozen", "curtain")
_TOPICS = sorted(Path(__file__).with_name("moves").glob("*.py"))
_SHARED = (shared_moves, *(import_module(f"tests.table.moves.{file.stem}") for file in _TOPICS))


def _moves_of(game):
    if game.id in systems.GAME_IDS:
        return import_module(f"tests.systems.moves.{systems.package_name(game.id)}")
    return from_file.Moves(game)


def _as_the_players_know(held):
    """Picks the alias of anyone whom the players have met, and keeps what only a hidden name matches."""
    met = [one for one in held.mentions if not one.secret.hidden or one.secret.alias == shared_moves.MET]
    return with_aliases(held.typed, met)


def _things(view):
    """Returns all that a view tells, piece by piece."""
    figures = (structs.replace(one, active=False, next=False) for one in (*view.party, *view.order))
    return {
        view.title,
        view.picture,
        view.prompt,
        view.round,
        view.handout,
        *view.cards,
        *view.clocks,
        *figures,
    }


def _undoable(state):
    return [record for record in state.records() if record.UNDOABLE]


class Side:
    def __init__(self, play, seed, eyes):
        self.eyes, self.mixer = eyes, Random(0)
        self.play, self.private, self.open = play, Random(seed), Random(0)
        self.moves = _moves_of(play.state.game)
        self.usual_sheet = getattr(self.moves, "USUAL_SHEET", {})
        self.screens = []
        self.never_seen = set()
        """Hidden combatants that the other side knows nothing of."""
        self.steady = False
        """The move relies on the screen's mode, so no change of it is mixed in."""
        self._had = {"", None}
        """All that has been on the players' screen."""

    @property
    def state(self):
        return self.play.state

    def look(self):
        return [eye(self.play) for eye in self.eyes]

    def wait(self, seconds):
        """Lets time pass for the eyes that have a clock."""
        for eye in (one for one in self.eyes if hasattr(one, "wait")):
            eye.wait(seconds)
            self.screens.append(eye(self.play))

    def has_seen(self):
        self._had |= _things(self.play.view)

    def _repaints(self):
        return [getattr(eye, "repaints", 0) for eye in self.eyes]

    def _detours(self, change, rng):
        """Undo and redo, at times with the file reopened between them."""
        wanted, reopens = rng.random() < 0.3, rng.random() < 0.15
        if (
            wanted
            and change
            and all(edit.record.UNDOABLE or isinstance(edit.record, Unseen) for edit in change.edits)
        ):
            self.play.table.undo()
            if reopens:
                self.play.reopen()
            yield "undo"
            self.play.table.redo()
            yield "redo"

    def public(self, action, *args, **kwargs):
        if self.mixer.random() < 0.05 and not self.steady:
            self.play.do_choosing(_as_the_players_know, set_mode, self.mixer.choice(_MODES))
        before = self.look()
        self.has_seen()
        change = self.play.do_choosing(_as_the_players_know, action, *args, **kwargs)
        self.screens.append(after := self.look())
        self.has_seen()
        for step in self._detours(change, self.mixer):
            assert self.look() == (before if step == "undo" else after), f"{step} of {action.__name__} showed"
        return change

    def secret(self, action, *args, **kwargs):
        before = self.look(), self._repaints()
        change = self.play.do_choosing(_as_the_players_know, action, *args, **kwargs)
        self.assert_unseen(before, action.__name__)
        for step in self._detours(change, self.private):
            self.assert_unseen(before, f"{step} of {action.__name__}")

    def assert_unseen(self, before, what):
        assert self.look() == before[0], f"{what} showed"
        assert self._repaints() == before[1], f"{what} repainted"

    def mark(self):
        return _undoable(self.state), set(self.never_seen), self.state.all(Screen)

    def walk_history(self, mark):
        """Undoes all since `mark` and redoes it. The players get nothing new, and end as they were."""
        before, steps, table = self.look(), 0, self.play.table
        self.has_seen()
        while _undoable(self.state) != mark[0]:
            assert table.undo()
            assert _things(self.play.view) <= self._had, "undo showed something new"
            steps += 1
        for _ in range(steps):
            assert table.redo()
            assert _things(self.play.view) <= self._had, "redo showed something new"
        assert self.look() == before, "undo and redo showed"

    def rewind(self, mark, for_good):
        """Undoes all since `mark`, public and secret alike. If the mode has changed, it redoes it too."""
        records, never_seen, screen = mark
        if self.state.all(Screen) != screen:
            self.walk_history(mark)
            return
        seen, steps = [self.look()], 0
        while _undoable(self.state) != records:
            assert self.play.table.undo()
            seen.append(self.look())
            steps += 1
        if for_good:
            self.never_seen = never_seen
        else:
            self.play.reopen()
            for _ in range(steps):
                assert self.play.table.redo()
                seen.append(self.look())
        self.screens += [screen for screen, _repeats in groupby(seen)]

    def plain_side(self, kind, who):
        """Returns a side that does not follow the sheet, on which the twins of a built-in game differ."""
        is_built_in = self.state.game.id in systems.GAME_IDS
        return kind.side(who=who) if is_built_in else kind.proposed(self.state, [who]).sides[0]

    def add(self, how, name, count=1, sheet=None, **traits):
        how(add_combatants, name, count, sheet=self.usual_sheet | (sheet or {}), **traits)
        return self.state.all(Combatant)[-1]

    def in_sight(self):
        return [one for one in self.state.all(Combatant) if one.visible]

    def awake(self):
        return [one for one in self.in_sight() if not is_down(self.state, one.id)]

    def heroes(self):
        return [one for one in self.in_sight() if one.hero]

    def foes(self):
        return [one for one in self.in_sight() if not one.hero]

    def lurker(self):
        """Someone hidden, who may look like those in sight."""
        if not self.never_seen or self.private.random() < 0.15:
            name, alias = self.private.choice([("Goblin", ""), ("Spy", ""), ("Assassin", "Sailor")])
            traits = {
                "alias": alias,
                "hero": self.private.random() < 0.2,
                "sheet": self.moves.secret_sheet(self),
            }
            self.never_seen.add(self.add(self.secret, name, hidden=True, **traits).id)
        return self.play.who(self.private.choice(sorted(self.never_seen)))

    def anyone(self):
        return self.private.choice([self.lurker(), *self.in_sight()])

    def may_be_secretly_hurt(self, one):
        """The others' rolls after damage can be compared die for die."""
        return not one.hero or one.hidden or one.id == self.heroes()[0].id


def _seen(play):
    return play.seen


def run(plays, seed, steps, eyes=None):
    """Asserts at every step that all of `plays` show the players the same, to each one's `eyes`.

    With None for `steps`, it plays every move once.
    """
    chooser = Random(seed)
    eyes = eyes or [[_seen]] * len(plays)
    sides = [Side(play, f"{seed} {index}", eyes[index]) for index, play in enumerate(plays)]
    public = [move for module in (*_SHARED, sides[0].moves) for move in module.PUBLIC]
    secret = [move for module in (*_SHARED, sides[0].moves) for move in module.SECRET]
    moves = chooser.choices(public, k=steps) if steps else public
    for number, move in enumerate((shared_moves.set_up, *moves)):
        shared, rewinds, for_good = chooser.random(), chooser.random() < 0.15, chooser.random() < 0.5
        for side in sides:
            side.open, side.mixer, side.screens = Random(shared), Random(shared + 1), []
            side.steady = False
            mark = side.mark()
            move(side)
            # Together these outlast a result, so a secret that gave it more time would show.
            waits = () if rewinds or shared < 0.5 else (12, 12)
            for seconds in waits[:1]:
                side.wait(seconds)
            hushes = side.private.choices(secret, k=side.private.randrange(3))
            for hush in hushes if steps else [secret[number % len(secret)]]:
                hush(side)
            for seconds in waits[1:]:
                side.wait(seconds)
            if rewinds and number:
                side.rewind(mark, for_good)
            side.screens.append(side.look())
        for side in sides[1:]:
            assert side.screens == sides[0].screens, f"the screens differ in {move.__name__}"
