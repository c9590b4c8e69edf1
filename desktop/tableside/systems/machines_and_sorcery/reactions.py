"""Reaction checks, and preparing for them."""

from msgspec import Struct, structs, to_builtins

from tableside.dice import Throw
from tableside.systems.machines_and_sorcery import rules
from tableside.systems.machines_and_sorcery.efforts import check_roll, is_overruled
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.records import PREPARED, REACTIONS, Blow, Effort
from tableside.systems.machines_and_sorcery.sheet import REFLEXES
from tableside.table.core.combatants import Combatant, marks
from tableside.table.core.log import Result, ResultRow, Visibility
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.state import Draft, State, action
from tableside.table.people.chains import (
    Chain,
    Effect,
    Link,
    chain_to_answer,
    outcome,
    redirected_to,
)
from tableside.table.secrecy.publishing import log
from tableside.table.time.turns import set_mark

REACTS = Phrase("ms.reacts", "{who} reacts")
READY = Phrase("ms.ready", "No check needed")
PREPARES = Phrase("ms.prepares", "{who} prepares to react")
UNPREPARED = Phrase("ms.unprepared", "{who} is no longer prepared")

REACTION = "ms.reaction"


class Reaction(Struct, frozen=True, kw_only=True):
    effort: Effort
    chain: str = ""
    """Empty for a reaction to something that is not in the log."""
    parent: str = ""
    victim: str = ""
    everyone: bool = False
    description: str = ""
    attacked: bool = False
    swift: bool = False
    prepared: bool = False
    waived: bool = False
    penalty: int = 0
    typed_target: int | None = None
    hidden_target: bool = False
    effect: Effect = "none"
    to: str = ""


def proposed(state: State, who: str, chain_id: str = "", parent: str = "", victim: str = "") -> Reaction:
    """The reaction that the GM most likely means."""
    house, chain = settings(state), state.find(Chain, chain_id)
    link, blow = state.find(Link, parent), state.find(Blow, chain_id)
    attacked = False
    if link:
        victim = link.victim
    if chain and chain.victims:
        targets = {outcome(state.of(Link, chain.id), one).target: one for one in chain.victims}
        victim = victim if link else targets.get(who, victim or chain.victims[0])
        attacked = targets.get(who) == victim and (not link or link.who == chain.actor)
    return Reaction(
        effort=Effort(who=who, attributes=REFLEXES, rounding=house.rounding),
        chain=chain.id if chain else "",
        parent=parent if link else "",
        victim=victim,
        attacked=attacked and house.attacked_is_easier,
        swift=bool(blow and blow.swift and chain and who != chain.actor),
        prepared=PREPARED in marks(state, who),
        effect="cancel" if attacked or link else "none",
    )


def earlier_reactions(state: State, who: str) -> int:
    return marks(state, who).get(REACTIONS, 0)


def reaction_target(state: State, reaction: Reaction) -> int:
    if reaction.typed_target is not None:
        return reaction.typed_target
    return rules.reaction_target(
        settings(state),
        attacked=reaction.attacked,
        earlier=earlier_reactions(state, reaction.effort.who),
        swift=reaction.swift,
        prepared=reaction.prepared,
        penalty=reaction.penalty,
    )


def reaction_result(state: State, reaction: Reaction, thrown: Throw | None) -> Result:
    """There is no throw where the check is waived."""
    who = state.get(Combatant, reaction.effort.who).person
    result = Result(title=REACTS(who=who), description=reaction.description)
    if thrown is None:
        waiver = ResultRow(who=who, verdict=READY(), tone="good")
        return structs.replace(
            result, rolls=(waiver,), overridden=PREPARED not in marks(state, reaction.effort.who)
        )
    target = reaction_target(state, reaction)
    return structs.replace(
        result,
        rolls=(check_roll(state, reaction.effort, target, thrown),),
        overridden=is_overruled(state, reaction.effort, target, thrown),
    )


@action
def react(draft: Draft, reaction: Reaction, thrown: Throw | None, visibility: Visibility) -> Message:
    who = reaction.effort.who
    chain = chain_to_answer(draft, reaction.chain, reaction.parent, who)
    result = reaction_result(draft, reaction, thrown)
    inputs = to_builtins(reaction)
    entry = log(draft, "roll", result, visibility, subject=who, procedure=REACTION, inputs=inputs)
    draft.put(
        Link(
            id=draft.new_id(),
            owner=chain.id,
            parent=reaction.parent,
            who=who,
            entry=entry.id,
            reacted=result.rolls[0].tone == "good",
            effect=reaction.effect,
            to=redirected_to(draft, reaction.effect, reaction.to, who),
            victim=reaction.victim,
            everyone=reaction.everyone,
        )
    )
    if thrown is not None:
        set_mark(draft, who, REACTIONS, earlier_reactions(draft, who) + 1)
    return result.title


@action
def prepare(draft: Draft, who: str, prepared: bool = True) -> Message:
    set_mark(draft, who, PREPARED, int(prepared))
    return (PREPARES if prepared else UNPREPARED)(who=draft.get(Combatant, who).person)
