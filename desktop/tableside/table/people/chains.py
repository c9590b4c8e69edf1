"""The reaction chain: a tree of links under an attack, a log entry or a bare event."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from tableside.i18n import N_, NC_, _
from tableside.table.core.combatants import Combatant
from tableside.table.core.limits import MOST_LINKS
from tableside.table.core.log import Entry, PublicEffect, Result
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.records import Attached, Record, is_earlier
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.secrecy.publishing import log, logged, set_public_effect

EVENT = Phrase("event", "Something happens")
OPENED = Phrase("chain_opened", "Reactions to: {root}")
CLOSED = Phrase("chain_closed", "Reaction chain closed")
EFFECT_SET = Phrase("effect_set", "Effect of {who}'s reaction")

Effect = Literal["none", "cancel", "weaken", "strengthen", "redirect"]
EFFECTS: dict[Effect, str] = {
    "none": N_("No effect"),
    "cancel": NC_("what a reaction does", "Cancel"),
    "weaken": N_("Weaken"),
    "strengthen": N_("Strengthen"),
    "redirect": N_("Redirect"),
}


class Chain(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "chain"
    MOST: ClassVar[int] = MOST_LINKS
    NUMBERED: ClassVar[bool] = True
    REFERENCES: ClassVar[dict[str, str]] = {"victims": "combatant"}

    root: str
    """The log entry that everything in it answers."""
    actor: str = ""
    victims: tuple[str, ...] = ()
    """Only an attack has any."""
    settled: tuple[str, ...] = ()
    """The victims whose hit has been applied."""


class Link(Attached, frozen=True, kw_only=True):
    """Owned by its chain."""

    KIND: ClassVar[str] = "link"
    MOST: ClassVar[int] = MOST_LINKS
    OWNERS: ClassVar[tuple[str, ...]] = ("chain",)
    REFERENCES: ClassVar[dict[str, str]] = {"parent": "link", "redirects": "combatant"}

    parent: str = ""
    """Another link, or empty for the root."""
    who: str = ""
    entry: str = ""
    reacted: bool = True
    """The reaction check passed or was waived."""
    action_entry: str = ""
    acted: bool = True
    """The action check passed, or there was none."""
    effect: Effect = "none"
    to: str = ""
    victim: str = ""
    everyone: bool = False

    @property
    def redirects(self) -> tuple[str, ...]:
        return (self.to,) if self.effect == "redirect" else ()

    @classmethod
    def joint_fault(cls, state: State) -> str:
        for link in state.all(cls):
            parent = state.find(cls, link.parent)
            if parent and not (parent.owner == link.owner and is_earlier(parent.id, link.id)):
                return _("a link answers one that is not before it in its chain")
        return ""


@dataclass(frozen=True)
class Outcome:
    """What the links make of an attack on one victim."""

    hits: bool
    target: str
    steps: int


def standing(links: Sequence[Link]) -> dict[str, bool]:
    """`links` come in the order added, so every child is judged before its parent."""
    stands: dict[str, bool] = {}
    cancelled = set()
    for link in reversed(links):
        stands[link.id] = link.reacted and link.acted and link.id not in cancelled
        if stands[link.id] and link.effect == "cancel":
            cancelled.add(link.parent)
    return stands


def outcome(links: Sequence[Link], victim: str) -> Outcome:
    stands = standing(links)
    counting = [link for link in links if stands[link.id] and (link.everyone or link.victim == victim)]
    redirects = [link.to for link in counting if link.effect == "redirect"]
    return Outcome(
        hits=not any(link.effect == "cancel" and not link.parent for link in counting),
        target=redirects[-1] if redirects else victim,
        steps=sum({"weaken": -1, "strengthen": 1}.get(link.effect, 0) for link in counting),
    )


def depth_first(links: Sequence[Link], parent: str = "", depth: int = 1) -> Iterator[tuple[int, Link]]:
    for link in links:
        if link.parent == parent:
            yield depth, link
            yield from depth_first(links, link.id, depth + 1)


def unsettled(state: State, chain: Chain) -> list[str]:
    """The victims on whom the attack still stands."""
    links = state.of(Link, chain.id)
    return [one for one in chain.victims if one not in chain.settled and outcome(links, one).hits]


def entries_of(state: State, chain: Chain) -> set[str]:
    """Returns the ids of the log entries of a chain's root, reactions and action checks."""
    return {chain.root, *(id for link in state.of(Link, chain.id) for id in (link.entry, link.action_entry))}


def open_chain(draft: Draft, root: Entry, victims: Sequence[str] = ()) -> Chain:
    """Opens a chain under an entry. Others make way, but for those that hold it or have a hit to apply."""
    answered = {link.owner for link in draft.all(Link) if root.id in (link.entry, link.action_entry)}
    for chain in draft.all(Chain):
        if chain.id not in answered and not unsettled(draft, chain):
            draft.remove_with_attached(chain)
    return draft.put(Chain(id=draft.new_id(), root=root.id, actor=root.subject, victims=tuple(victims)))


def drop_victim(draft: Draft, who: str) -> None:
    """Someone has left the campaign; their links stay, as part of what happened."""
    for link in draft.all(Link):
        if link.effect == "redirect" and link.to == who:
            draft.put(link.but(effect="none", to=""))
    for chain in draft.all(Chain):
        draft.put(chain.but(victims=tuple(one for one in chain.victims if one != who)))


def barred(state: State, chain: str, parent: str, who: str) -> str:
    """Why this reaction cannot be tried, if it cannot."""
    if parent and not state.get(Link, parent).reacted:
        return _("That reaction failed, so nothing can react to it.")
    for link in state.of(Link, chain):
        if (link.parent, link.who, link.reacted) == (parent, who, False):
            return _("{name} has already failed to react to that.").format(
                name=state.get(Combatant, who).label
            )
    return ""


def redirected_to(state: State, effect: Effect, to: str, reactor: str) -> str:
    """Whom a link turns the attack on: the reactor, unless someone is named."""
    if effect != "redirect":
        return ""
    if not state.find(Combatant, to or reactor):
        raise Refusal(_("Choose whom the attack lands on."))
    return to or reactor


def chain_to_answer(draft: Draft, chain_id: str) -> Chain:
    """Returns that chain, or opens one for a reaction to something that is not in the log."""
    return draft.find(Chain, chain_id) or open_chain(draft, log(draft, "story", Result(title=EVENT())))


def _public_effect(draft: Draft, link: Link) -> PublicEffect:
    """Weakening and strengthening go into the hit's rating, which is the GM's."""
    action = None if link.acted else draft.entry(link.action_entry)
    if not link.reacted or (action and action.visibility in ("public", "verdict_only")):
        return ""
    if link.effect == "redirect":
        return "redirect" if link.to == link.who else "divert"
    if link.effect != "cancel":
        return ""
    in_sight = [who for who in draft.get(Chain, link.owner).victims if not draft.get(Combatant, who).hidden]
    return "spare" if in_sight[1:] and not (link.everyone or link.parent) else "cancel"


def tell_effects(draft: Draft) -> None:
    """The cards keep the effects, because a chain may close for a secret reason."""
    edits = draft.edits()
    # A redirect that lapses as its target leaves stays as it was told: they may have been hidden.
    if any(edit.after is None and isinstance(edit.before, Combatant) for edit in edits):
        return
    edited = {edit.record.id for edit in edits} - {""}
    for link in draft.all(Link):
        if edited & {link.id, link.action_entry} and (entry := draft.entry(link.entry)):
            set_public_effect(draft, entry, _public_effect(draft, link))


@action
def react_to_entry(draft: Draft, id: str) -> Message:
    entry = logged(draft, id)
    if id not in (*(chain.root for chain in draft.all(Chain)), *(link.entry for link in draft.all(Link))):
        open_chain(draft, entry)
    return OPENED(root=entry.result.title)


@action
def start_event(draft: Draft, description: str, public: bool = False) -> Message:
    if not description.strip():
        raise Refusal(_("Say what happens."))
    result = Result(title=EVENT(), description=description.strip())
    open_chain(draft, log(draft, "story", result, "public" if public else "gm_only"))
    return OPENED(root=description.strip())


@action
def set_effect(draft: Draft, id: str, effect: Effect, to: str = "", everyone: bool | None = None) -> Message:
    link = draft.get(Link, id)
    to = redirected_to(draft, effect, to, link.who)
    draft.put(link.but(effect=effect, to=to, everyone=link.everyone if everyone is None else everyone))
    reactor = draft.find(Combatant, link.who)
    return EFFECT_SET(who=reactor.person if reactor else "?")


@action
def close_chain(draft: Draft, id: str) -> Message:
    draft.remove_with_attached(draft.get(Chain, id))
    return CLOSED()
