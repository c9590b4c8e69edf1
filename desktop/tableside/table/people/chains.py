"""The reaction chain: a tree of links under an attack, a log entry or a bare event."""

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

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
STEPS: dict[Effect, int] = {"weaken": -1, "strengthen": 1}
"""How far an effect moves the rating of a hit."""
Steps = Annotated[int, Meta(ge=-1, le=1)]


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
    steps: Steps = 0
    """How far a redirect also weakens the hit, or strengthens it."""
    victim: str = ""
    everyone: bool = False

    @property
    def effects(self) -> list[Effect]:
        return [self.effect, *(effect for effect, steps in STEPS.items() if steps == self.steps)]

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


class Outcome(Struct, frozen=True):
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
        steps=sum(STEPS.get(link.effect, link.steps) for link in counting),
    )


def is_cancelled(links: Sequence[Link]) -> bool:
    """Returns whether a link that stands cancels the root itself."""
    stands = standing(links)
    return any(stands[link.id] and link.effect == "cancel" and not link.parent for link in links)


def depth_first(links: Sequence[Link], parent: str = "", depth: int = 1) -> Iterator[tuple[int, Link]]:
    for link in links:
        if link.parent == parent:
            yield depth, link
            yield from depth_first(links, link.id, depth + 1)


def riposting_link(state: State, chain: Chain) -> Link | None:
    """Returns the link of another chain that this chain's attack was made for, if it is a riposte."""
    links = state.all(Link) if chain.victims else ()
    return next((one for one in links if chain.root in (one.entry, one.action_entry)), None)


def _is_foiled(state: State, chain: Chain) -> bool:
    """Returns whether a chain's attack is the riposte of a link that does not stand."""
    link = riposting_link(state, chain)
    return bool(link and not standing(state.of(Link, link.owner))[link.id])


def unsettled(state: State, chain: Chain) -> list[str]:
    """The victims on whom the attack still stands."""
    links = state.of(Link, chain.id)
    open_hits = [one for one in chain.victims if one not in chain.settled and outcome(links, one).hits]
    return [] if open_hits and _is_foiled(state, chain) else open_hits


def interrupted_by(state: State, chain: Chain) -> Chain | None:
    """Returns the chain that a riposte has interrupted, if a hit still waits there."""
    while link := riposting_link(state, chain):
        outer = state.get(Chain, link.owner)
        if not is_earlier(outer.id, chain.id):
            break
        if unsettled(state, chain := outer):
            return chain
    return None


def answered_by(state: State, link: Link) -> str:
    """Returns who did what a link answers."""
    parent = state.find(Link, link.parent)
    return parent.who if parent else state.get(Chain, link.owner).actor


def entries_of(state: State, chain: Chain) -> set[str]:
    """Returns the ids of the log entries of a chain's root, reactions and action checks."""
    return {chain.root, *(id for link in state.of(Link, chain.id) for id in (link.entry, link.action_entry))}


def _remove(draft: Draft, chain: Chain) -> None:
    """Removes a chain. Its foiled ripostes go with it, since nothing else says that they do not land."""
    own = entries_of(draft, chain) - {chain.root}
    for riposte in [one for one in draft.all(Chain) if one.root in own and _is_foiled(draft, one)]:
        draft.remove_with_attached(riposte)
    draft.remove_with_attached(chain)


def open_chain(draft: Draft, root: Entry, victims: Sequence[str] = ()) -> Chain:
    """Opens a chain under an entry. Others make way, but for those that hold it or have a hit to apply."""
    answered = {link.owner for link in draft.all(Link) if root.id in (link.entry, link.action_entry)}
    for chain in [one for one in draft.all(Chain) if one.id not in answered and not unsettled(draft, one)]:
        _remove(draft, chain)
    return draft.put(Chain(id=draft.new_id(), root=root.id, actor=root.subject, victims=tuple(victims)))


def drop_victim(draft: Draft, who: str) -> None:
    """Someone has left the campaign; their links stay, as part of what happened."""
    for link in draft.all(Link):
        if link.effect == "redirect" and link.to == who:
            draft.put(link.but(effect="none", to="", steps=0))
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
    """Passes changed links on to their cards and to the game, since a chain may close for a secret reason."""
    edits = draft.edits()
    # A redirect that lapses as its target leaves stays as it was told: they may have been hidden.
    if any(edit.after is None and isinstance(edit.before, Combatant) for edit in edits):
        return
    edited = {edit.record.id for edit in edits} - {""}
    for link in draft.all(Link):
        if edited & {link.id, link.action_entry} and (entry := draft.entry(link.entry)):
            set_public_effect(draft, entry, _public_effect(draft, link))
    for id in {link.owner for link in draft.all(Link) if edited & {link.id, link.entry}}:
        draft.game.reactions_changed(draft, draft.get(Chain, id))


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
def set_effect(
    draft: Draft, id: str, effect: Effect, to: str = "", everyone: bool | None = None, steps: int = 0
) -> Message:
    link = draft.get(Link, id)
    to, everyone = redirected_to(draft, effect, to, link.who), link.everyone if everyone is None else everyone
    draft.put(link.but(effect=effect, to=to, steps=steps * bool(to), everyone=everyone))
    reactor = draft.find(Combatant, link.who)
    return EFFECT_SET(who=reactor.person if reactor else "?")


@action
def close_chain(draft: Draft, id: str) -> Message:
    _remove(draft, draft.get(Chain, id))
    return CLOSED()
