"""Makes any roll a link of a reaction chain, and carries a corrected verdict into that chain."""

from typing import Any

from tableside.i18n import _
from tableside.table.core.log import Entry
from tableside.table.core.messages import Phrase
from tableside.table.core.state import Draft, Refusal, State
from tableside.table.people.chains import Chain, Link, barred, chain_to_answer, redirected_to
from tableside.table.rolls.kind import RollKind, kind_of
from tableside.table.rolls.logged import flag
from tableside.table.rolls.values import Answer, Choices

ANSWERS_FAILURE = Phrase("flag_answers_failure", "What this answers has turned out to fail")
CHAIN_IS_OVER = Phrase("flag_chain_over", "The outcome changed after its chain was over: check what followed")


def is_link(entry: Entry) -> bool:
    """Returns whether an entry is a reaction or its action. Harm, the roll after it and a tie only follow."""
    return bool(entry.parent) and entry.effect != "again" and entry.result.part not in ("harm", "after")


def is_there(state: State, link: Answer) -> bool:
    """Returns whether what a roll would answer is still there, which undo can change."""
    needs = ((Chain, link.chain), (Link, link.parent), (Link, link.action_of))
    return all(not id or state.find(kind, id) for kind, id in needs)


def check_place(state: State, choices: Choices) -> None:
    """Raises Refusal if a roll cannot go where its link says."""
    if (link := choices.link) is None:
        return
    if not is_there(state, link):
        raise Refusal(_("What this answers is no longer there."))
    if link.action_of:
        if not (reaction := state.get(Link, link.action_of)).reacted or reaction.action_entry:
            raise Refusal(_("That reaction has no action left to roll for."))
    elif (who := actor(kind_of(state, choices.kind), choices)) and (
        reason := barred(state, link.chain, link.parent, who)
    ):
        raise Refusal(reason)


def place_of(draft: Draft, choices: Choices) -> tuple[Answer | None, str]:
    """Returns a roll's link, in a new chain if need be, and the log entry that it answers."""
    if (link := choices.link) is None:
        return None, ""
    if link.action_of:
        return link, draft.get(Link, link.action_of).entry
    chain = chain_to_answer(draft, link.chain)
    return link.but(chain=chain.id), draft.get(Link, link.parent).entry if link.parent else chain.root


def actor(kind: RollKind[Any], choices: Choices) -> str:
    """Returns who reacts with this roll."""
    return (choices.link and choices.link.who) or next(iter(kind.rollers(choices)), choices.who)


def add(draft: Draft, link: Answer, entry: Entry, who: str, passed: bool) -> None:
    if link.action_of:
        draft.put(draft.get(Link, link.action_of).but(acted=passed, action_entry=entry.id))
        return
    draft.put(
        Link(
            id=draft.new_id(),
            owner=link.chain,
            parent=link.parent,
            who=who,
            entry=entry.id,
            reacted=passed,
            effect=link.effect,
            to=redirected_to(draft, link.effect, link.to, who),
            steps=link.steps * (link.effect == "redirect"),
            victim=link.victim,
            everyone=link.everyone,
        )
    )


def _has_landed(state: State, link: Link) -> bool:
    """Returns whether a hit that hangs on a link has been applied: its chain's, or its riposte's."""
    return any(
        one.settled for one in state.all(Chain) if one.id == link.owner or one.root == link.action_entry
    )


def follow(draft: Draft, entry: Entry, who: str, passed: bool, passed_before: bool) -> None:
    """Brings the chains into line with an entry that has been corrected or ruled on."""
    for chain in draft.all(Chain):
        if chain.root == entry.id:
            draft.put(chain.but(actor=entry.subject))
    link = next((one for one in draft.all(Link) if entry.id in (one.entry, one.action_entry)), None)
    if link and link.entry == entry.id:
        takes_the_blow = link.effect == "redirect" and link.to == link.who != who
        draft.put(link.but(reacted=passed, who=who, to=who if takes_the_blow and who else link.to))
        for child in draft.of(Link, link.owner):
            if child.parent == link.id and passed_before and not passed:
                flag(draft, child.entry, ANSWERS_FAILURE())
    elif link:
        draft.put(link.but(acted=passed))
    if passed != passed_before and (_has_landed(draft, link) if link else is_link(entry)):
        flag(draft, entry.id, CHAIN_IS_OVER())
