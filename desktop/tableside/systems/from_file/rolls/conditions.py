"""The conditions and states that a log entry brings or ends, so that each can be taken back as it was."""

from collections.abc import Iterable
from typing import ClassVar

from tableside.i18n import _
from tableside.systems.from_file.facts import Facts
from tableside.systems.from_file.rolls.effects import Act
from tableside.systems.from_file.sheet import FileSheet
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Condition, Draft, State

_MOST_KEPT = 30
"""How many ended conditions of one person can be brought back."""


class EndedCondition(table.Attached, frozen=True, kw_only=True):
    """A condition that a log entry has ended, kept in case that entry is corrected or withheld."""

    KIND: ClassVar[str] = "file.ended_condition"

    entry: str
    what: str
    """The `what` of the act that ended it."""
    condition: Condition

    def fault(self, state: State) -> str:
        is_earlier = table.is_earlier(self.condition.id, self.id) and self.condition.id
        return "" if is_earlier else _("it answers something that came after it")


def _ends(act: Act) -> bool:
    return act.verb == "ends" or (act.verb, act.what) == ("state", "up")


def _concerned(draft: Draft, facts: Facts, act: Act) -> list[Condition]:
    if act.verb != "state":
        return facts.held(draft, act.who, act.what)
    return [one for one in draft.of(Condition, act.who) if one.down and one.dead == (act.what == "dead")]


def do(draft: Draft, sheet: FileSheet, entry: str, act: Act, secret: bool) -> None:
    """Brings about an act on a condition or a state. A secret one ends nothing that the players see."""
    facts = sheet.facts
    if _ends(act):
        _end(draft, entry, act, (one for one in _concerned(draft, facts, act) if one.secret or not secret))
    elif act.verb == "condition":
        table.bring_about(draft, act.who, facts.conditions[act.what], act.amount, entry, secret)
    elif act.what == "dead":
        table.kill(draft, act.who, entry, secret)
    else:
        # Someone who is down already gets it too, so as to stay down if the first cause is corrected.
        label = sheet.document.word(act.called) if act.called else None
        table.knock_out(draft, act.who, None, entry, secret, label)


def take_back(draft: Draft, facts: Facts, entry: str, act: Act) -> None:
    ended = draft.of(EndedCondition, act.who)
    if _ends(act):
        _bring_back(draft, (one for one in ended if (one.entry, one.what) == (entry, act.what)))
        return
    draft.remove(*(one for one in _concerned(draft, facts, act) if one.cause == entry))
    ended_as = "up" if (act.verb, act.what) == ("state", "down") else act.what
    draft.remove(*(one for one in ended if (one.condition.cause, one.what) == (entry, ended_as)))


def follow_secrecy(draft: Draft, facts: Facts, entry: str, act: Act, secret: bool) -> None:
    """Ends what a revealed entry has left standing, or brings back what a withheld one has ended."""
    if _ends(act) and secret:
        ended = draft.of(EndedCondition, act.who)
        _bring_back(draft, (one for one in ended if one.entry == entry and not one.condition.secret))
    elif _ends(act):
        # What has come since is not that entry's to end.
        _end(draft, entry, act, (one for one in _concerned(draft, facts, act) if int(one.id) < int(entry)))


def _end(draft: Draft, entry: str, act: Act, conditions: Iterable[Condition]) -> None:
    for one in conditions:
        draft.remove(one)
        draft.put(EndedCondition(id=draft.new_id(), owner=act.who, entry=entry, what=act.what, condition=one))
    draft.remove(*draft.of(EndedCondition, act.who)[:-_MOST_KEPT])


def _bring_back(draft: Draft, ended: Iterable[EndedCondition]) -> None:
    for one in ended:
        draft.remove(one)
        condition = one.condition.but(owner=one.owner)
        if not draft.find(Combatant, condition.anchor):
            condition = condition.but(anchor="")
        if not condition.fault(draft):
            draft.put(condition)
