"""What a forecast is asked about: the part of a campaign that bears on a fight, and nothing else."""

from dataclasses import dataclass

from tableside.i18n import _
from tableside.table.core.combatants import Combatant, Condition, DueRoll, Marks, Wounds, party
from tableside.table.core.house_rules import HouseRules
from tableside.table.core.ledger import LogReader
from tableside.table.core.records import Record
from tableside.table.core.state import Serial, State
from tableside.table.core.timeline import Clock, ExtraTurn, Initiative, Order, SharedTurn, Turn
from tableside.table.people.chains import Chain, Link
from tableside.table.preparation.encounters import Encounter
from tableside.table.preparation.library import Character
from tableside.table.rolls.corrections import correctable_roll
from tableside.table.time.turns import TurnStep

_BEARING: tuple[type[Record], ...] = (
    *(HouseRules, Combatant, Wounds, Marks, Condition, DueRoll, Chain, Link),
    *(Clock, Order, SharedTurn, ExtraTurn, Initiative, Turn),
)
_ENTRIES_OF_A_TURN = 40


@dataclass(frozen=True)
class Question:
    """It can be sent to another process, and is equal to another that must have the same answer."""

    game: str
    records: tuple[Record, ...]
    encounter: str = ""
    have_attacked: frozenset[str] = frozenset()
    """Those who have made an attack in the turn that is under way."""

    def is_of_same_fight(self, other: "Question") -> bool:
        """Returns whether both are about one encounter, or else about a table with some of the same foes."""
        own, others = (
            {one.id for one in each.records if isinstance(one, Combatant) and not (one.hero or one.away)}
            for each in (self, other)
        )
        return self.encounter == other.encounter and bool(self.encounter or own & others)


def _have_attacked(state: State, log: LogReader) -> frozenset[str]:
    if not (state.one(Turn).active and (steps := state.all(TurnStep))):
        return frozenset()
    rolls = (correctable_roll(state, one) for one in log.entries_after(steps[-1].id, _ENTRIES_OF_A_TURN))
    made = [roll.choices for roll in rolls if roll]
    prepared = (one.prepared_as.owner for one in made if one.prepared_as)
    return frozenset([*prepared, *(one.who for one in made if one.kind == state.game.attack_id)])


def _bearing(state: State) -> list[Record]:
    return [one for kind in (*_BEARING, *state.game.record_types) for one in state.all(kind)]


def _why_not(state: State, has_foes: bool) -> str:
    if not state.game.attack_id:
        reason = _("{game} has no attack that Tableside can play by itself, so it has no forecast.")
        return reason.format(game=_(state.game.title))
    if not party(state):
        return _("Add the heroes to the table, and the forecast shows how they would fare.")
    return "" if has_foes else _("Add foes, and the forecast shows how the party would fare.")


def _has_foes(state: State) -> bool:
    return any(not (one.hero or one.away) for one in state.all(Combatant))


def about_the_table(state: State, log: LogReader) -> Question | str:
    """Returns the question about the fight as it now stands, or the reason why there is none to ask."""
    if reason := _why_not(state, _has_foes(state)):
        return reason
    return Question(state.game.stored_as, tuple(_bearing(state)), "", _have_attacked(state, log))


def about_an_encounter(state: State, encounter: Encounter) -> Question | str:
    """Returns the question about its cast against the party as it is now, or why there is none to ask."""
    if reason := _why_not(state, bool(encounter.cast) or (encounter.foes_stay and _has_foes(state))):
        return reason
    bare = Encounter(id=encounter.id, name="-", cast=encounter.cast, foes_stay=encounter.foes_stay)
    cast = (state.get(Character, id) for id in dict.fromkeys(encounter.characters))
    return Question(state.game.stored_as, (*_bearing(state), bare, *cast), encounter.id)


def serial_after(question: Question) -> Serial:
    """Returns a count of ids that has passed all in the question, which leaves the campaign's own out."""
    return Serial(last=max((int(one.id) for one in question.records if one.id.isdecimal()), default=0))
