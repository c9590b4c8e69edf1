"""Finds the place in a reaction chain that a line means."""

from collections.abc import Mapping
from typing import Any

from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.log import Entry
from tableside.table.core.messages import Message
from tableside.table.core.state import Draft, Refusal, State
from tableside.table.line.verbs import Values
from tableside.table.people.chains import STEPS, Chain, Effect, Link, set_effect, unsettled
from tableside.table.rolls.values import Answer


def open_chain_of(state: State, on_show: str = "") -> Chain | None:
    """Returns the chain that play is in: the one on show, the latest with a hit to apply, or the latest."""
    if chain := state.find(Chain, on_show):
        return chain
    chains = state.all(Chain)
    return next((one for one in reversed(chains) if unsettled(state, one)), chains[-1] if chains else None)


def entry_to_answer(state: State, latest: Entry | None, answered: str) -> Entry | None:
    """Returns the latest result if a reaction is to that, and not to a chain that is open already."""
    chain = open_chain_of(state)
    if latest is None or (chain and unsettled(state, chain)):
        return None
    links = state.of(Link, chain.id) if chain else ()
    in_it = chain and latest.id in (
        chain.root,
        *(id for one in links for id in (one.entry, one.action_entry)),
    )
    in_it = in_it or (answered != latest.subject and any(one.who == answered for one in links))
    return None if in_it else latest


def latest_link(state: State, who: str = "", on_show: str = "") -> Link:
    """Returns someone's latest reaction in the open chain, or anyone's."""
    chain = open_chain_of(state, on_show)
    for link in reversed(state.of(Link, chain.id) if chain else ()):
        if who in ("", link.who):
            return link
    if who:
        raise Refusal(_("{name} has not reacted in this chain.").format(name=state.get(Combatant, who).label))
    raise Refusal(_("Nobody has reacted in this chain."))


def place_of(state: State, words: Mapping[str, Any], on_show: str = "") -> Answer:
    """Returns where a reaction goes: under the root, or under the link of whoever it answers."""
    chain, answered = open_chain_of(state, on_show), words.get("answers", "")
    links = state.of(Link, chain.id) if chain else ()
    at_root = chain and answered == chain.actor and all(one.who != answered for one in links)
    parent = latest_link(state, answered, on_show) if answered and not at_root else None
    victim = parent.victim if parent else next(iter(unsettled(state, chain)), "") if chain else ""
    return Answer(
        chain=chain.id if chain else "", parent=parent.id if parent else "", victim=victim, effect="cancel"
    )


def effect_of(state: State, words: Mapping[str, Any], chain: str, usual: Effect) -> tuple[Effect, int]:
    """Returns the effect that the words give a link, and how far a redirect also moves the hit's rating."""
    typed: set[Any] = {"redirect" if one == "intercept" else one or "none" for one in words.get("effect", ())}
    effects, steps = typed | {"redirect"} if "to" in words else typed, 0
    if "redirect" in effects and len(moves := {one for one in STEPS if one in effects}) == 1:
        effects, steps = effects - moves, STEPS[moves.pop()]
    if len(effects) > 1:
        raise Refusal(
            _("A reaction has one effect, but “intercept” or “redirect” can also weaken or strengthen.")
        )
    effect, found = next(iter(effects), usual), state.find(Chain, chain)
    if effect not in ("none", "cancel") and not (found and found.victims):
        raise Refusal(_("Only a reaction to an attack can do that."))
    return effect, steps


def change_effect(draft: Draft, values: Values) -> Message:
    """Gives someone's latest reaction the effect that the line names."""
    link = latest_link(draft, values.get("who", ""), values.chain)
    effect, steps = effect_of(draft, values, link.owner, link.effect)
    to = values.get("to", "")
    if "effect" not in values:
        to, steps = to or link.to, link.steps
    return set_effect(draft, link.id, effect, to, "everyone" in values, steps)


def with_words(state: State, link: Answer, words: Mapping[str, Any]) -> Answer:
    effect, steps = effect_of(state, words, link.chain, link.effect)
    chain = state.find(Chain, link.chain)
    if "victim" in words and not (chain and words["victim"] in chain.victims):
        raise Refusal(_("{name} is not attacked.").format(name=state.get(Combatant, words["victim"]).label))
    return link.but(
        effect=effect,
        to=words.get("to", ""),
        steps=steps,
        victim=words.get("victim", link.victim),
        everyone="everyone" in words,
    )
