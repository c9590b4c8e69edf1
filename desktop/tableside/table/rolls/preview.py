"""What the players would get of a roll that has not been made yet."""

from random import Random

from tableside.dice import parse, throw
from tableside.table.core.log import Visibility
from tableside.table.core.messages import joined, say
from tableside.table.core.plans import Plan
from tableside.table.core.state import State
from tableside.table.secrecy.disclosure import card_of, public_line, with_aliases


def planned_line(state: State, plan: Plan, visibility: Visibility) -> str:
    sample = [throw(parse(ask.dice), "", Random(0)) for ask in plan.asks]
    card = card_of(state, plan.result(sample), visibility)
    line = public_line(card, rolled=not plan.asks) if card or not plan.also_public else ""
    return say(joined([line, with_aliases(state, plan.also_public)]))
