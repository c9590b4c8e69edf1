"""Reaction checks, and preparing for them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from msgspec import structs

from tableside.i18n import NC_, _, ngettext
from tableside.systems.machines_and_sorcery import rules
from tableside.systems.machines_and_sorcery.checks import SUCCESS, TargetRoll, typed_target
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.records import (
    HIDDEN_REACTIONS,
    PREPARED,
    REACTIONS,
    Blow,
    Efforts,
)
from tableside.systems.machines_and_sorcery.sheet import REFLEXES
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, Entry, Message, Phrase, Roll, State

REACTS = Phrase("ms.reacts", "{who} reacts")
PREPARES = Phrase("ms.prepares", "{who} prepares to react")
UNPREPARED = Phrase("ms.unprepared", "{who} is no longer on guard")
ALL_PREPARE = Phrase("ms.all_prepare", "{who} prepare to react")
ALL_UNPREPARED = Phrase("ms.all_unprepared", "{who} are no longer on guard")

_READY = replace(SUCCESS, name=Phrase("ms.ready", "No check needed")())
_UNSEEN, _UNSEEN_ATTACK = "unseen", "unseen_attack"


class Reaction(Efforts, frozen=True, kw_only=True):
    kind: str = "reaction"
    attacked: bool = False
    swift: bool = False
    prepared: bool = False
    waived: bool = False
    penalty: table.Modifier = 0
    target: table.Modifier | None = None


def earlier_reactions(state: State, one: Combatant) -> int:
    """Returns the reactions that raise someone's target. Those made unseen count only while they hide."""
    counts = table.marks(state, one.id)
    return counts.get(REACTIONS, 0) + counts.get(HIDDEN_REACTIONS, 0) * one.hidden


def with_circumstances(state: State, reaction: Reaction, attacked: bool, swift: bool) -> Reaction:
    """Returns a reaction with the switches that follow from the attack and from being on guard."""
    return reaction.but(
        attacked=attacked and settings(state).attacked_is_easier,
        swift=swift,
        prepared=PREPARED in table.marks(state, reaction.who),
    )


def _counted(roll: Roll[Reaction] | None) -> tuple[str, str] | None:
    """Returns whose count a logged reaction raises, and which. A secret one must not show later."""
    if roll is None or not roll.throws:
        return None
    if roll.person().hidden:
        return roll.choices.who, HIDDEN_REACTIONS
    return None if roll.basis.number(_UNSEEN) else (roll.choices.who, REACTIONS)


def _recount(draft: Draft, old: Roll[Reaction] | None, new: Roll[Reaction]) -> None:
    # The count may have been cleared since, and must not come back for the same person.
    if _counted(old) != _counted(new):
        for counted, more in ((_counted(old), -1), (_counted(new), 1)):
            if counted and draft.find(Combatant, counted[0]):
                table.set_mark(draft, *counted, table.marks(draft, counted[0]).get(counted[1], 0) + more)


def _would_step_in(state: State, chain: table.Chain, who: str, victim: str) -> bool:
    """Returns whether someone is on the side of an attack's victim, and so most likely takes the blow."""
    reactor, attacked = state.find(Combatant, who), state.find(Combatant, victim)
    return bool(reactor and attacked and who not in (chain.actor, victim) and reactor.hero == attacked.hero)


def _is_linked(state: State, entry: Entry) -> bool:
    return any(link.entry == entry.id for link in state.all(table.Link))


class _Reaction(TargetRoll[Reaction]):
    id, title, choices = "reaction", _("Reaction"), Reaction
    reacts, target_follows_play, usual_attributes = True, True, REFLEXES
    house_keys = ("shift", "each_earlier", "swift", "prepared")

    def controls(self, state: State, choices: Reaction) -> Sequence[table.Control]:
        return (
            table.Switch(
                "attacked",
                _("Is the one attacked"),
                NC_("typed", "attacked"),
                off_words=NC_("typed", "not attacked"),
            ),
            table.Switch(
                "swift", _("Swift attacker"), NC_("typed", "swift"), off_words=NC_("typed", "not swift")
            ),
            table.Switch(
                "prepared",
                _("Prepared"),
                NC_("typed", "prepared"),
                off_words=NC_("typed", "not prepared"),
                own=True,
            ),
            table.Switch("waived", _("No check"), NC_("typed", "no check, waived"), own=True),
            table.Number("penalty", _("Penalty"), NC_("typed", "penalty"), yields_to="target"),
            typed_target(),
            table.hidden_target(),
        )

    def answering(self, state: State, choices: Reaction) -> Reaction:
        """Returns the reaction that the GM most likely means."""
        who, link = choices.who, choices.link or table.Answer()
        chain, parent = state.find(table.Chain, link.chain), state.find(table.Link, link.parent)
        victim, attacked, blow = parent.victim if parent else link.victim, False, state.find(Blow, link.chain)
        if chain and chain.victims:
            targets = {
                table.outcome(state.of(table.Link, chain.id), one).target: one for one in chain.victims
            }
            victim = victim if parent else targets.get(who, victim or chain.victims[0])
            attacked = targets.get(who) == victim and (not parent or parent.who == chain.actor)
        effect: table.Effect = "cancel" if attacked or parent else "none"
        if effect == "none" and chain and _would_step_in(state, chain, who, victim):
            effect = "redirect"
        swift = bool(blow and blow.swift and chain and who != chain.actor)
        linked = choices.but(link=link.but(victim=victim, effect=effect))
        return with_circumstances(state, linked, attacked, swift)

    def settled(self, state: State, choices: Reaction) -> Reaction:
        """Returns the choices with a link: a reaction to nothing in the log opens a chain of its own."""
        return super().settled(state, choices).but(link=choices.link or table.Answer())

    def numbers(self, state: State, choices: Reaction, index: int, one: Combatant) -> Mapping[str, int]:
        own = {
            REACTIONS: earlier_reactions(state, one),
            PREPARED: table.marks(state, one.id).get(PREPARED, 0),
        }
        return {**super().numbers(state, choices, index, one), **own}

    def target(self, roll: Roll[Reaction]) -> int:
        reaction = roll.choices
        if reaction.target is not None:
            return reaction.target
        return rules.reaction_target(
            roll.basis.house(rules.Settings),
            attacked=reaction.attacked,
            earlier=roll.person().number(REACTIONS),
            swift=reaction.swift,
            prepared=reaction.prepared,
            penalty=reaction.penalty,
        )

    def asks(self, roll: Roll[Reaction]) -> Sequence[table.Ask]:
        return () if roll.choices.waived else super().asks(roll)

    def judge(self, roll: Roll[Reaction]) -> table.Scores:
        return super().judge(roll) or {table.FIRST: table.Score(self.ruled(roll) or _READY)}

    def titled(self, state: State, roll: Roll[Reaction]) -> Message:
        return REACTS(who=roll.person().person)

    def name(self, roll: Roll[Reaction]) -> str:
        return _("{who}, reaction, no check") if roll.choices.waived else _("{who}, reaction, d20")

    def tell(self, state: State, roll: Roll[Reaction], scores: table.Scores) -> table.Result:
        result = super().tell(state, roll, scores)
        counted_unseen = roll.person().hidden and roll.person().number(REACTIONS)
        secret = bool(counted_unseen or (roll.choices.swift and roll.basis.number(_UNSEEN_ATTACK)))
        unearned = roll.choices.waived and not roll.person().number(PREPARED)
        return structs.replace(result, overridden=result.overridden or unearned, secret_target=secret)

    def forecast(self, state: State, roll: Roll[Reaction], focus: int) -> table.Forecast:
        usual, earlier = super().forecast(state, roll, focus), roll.person().number(REACTIONS)
        if roll.choices.waived:
            return table.Forecast(name=usual.name, chance=Fraction(1), needs=_("no roll is needed"))
        count = ngettext(
            "{n} earlier reaction: target {rise}", "{n} earlier reactions: target {rise}", earlier
        )
        count = count.format(n=earlier, rise=table.signed(earlier * roll.basis.number("each_earlier")))
        return replace(usual, sum=f"{usual.sum} · {count}") if earlier else usual

    def begin(self, draft: Draft, roll: Roll[Reaction], visibility: table.Visibility) -> Roll[Reaction]:
        chain = draft.find(table.Chain, roll.choices.link.chain) if roll.choices.link else None
        attack = draft.entry(chain.root) if chain else None
        facts = {
            _UNSEEN: visibility in table.UNTOLD,
            _UNSEEN_ATTACK: attack and attack.visibility in table.UNTOLD,
        }
        return roll.with_numbers({key: 1 for key, holds in facts.items() if holds})

    def apply(self, draft: Draft, entry: Entry, roll: Roll[Reaction], before: Roll[Reaction] | None) -> None:
        if before is None or _is_linked(draft, entry):
            _recount(draft, before, roll)

    def visibility_changed(self, draft: Draft, entry: Entry, roll: Roll[Reaction]) -> None:
        new = roll.with_numbers({_UNSEEN: int(entry.visibility in table.UNTOLD)})
        draft.put(table.holding(entry, new))
        if new.basis.number(_UNSEEN) or _is_linked(draft, entry):
            _recount(draft, roll, new)


REACTION = _Reaction()


@table.action
def prepare(draft: Draft, who: str, prepared: bool = True) -> Message:
    table.set_mark(draft, who, PREPARED, int(prepared))
    return (PREPARES if prepared else UNPREPARED)(who=draft.get(Combatant, who).person)


def prepare_all(draft: Draft, people: Sequence[str], prepared: bool) -> Message:
    first, *others = [prepare(draft, who, prepared) for who in people]
    everyone = tuple(draft.get(Combatant, who).person for who in people)
    return (ALL_PREPARE if prepared else ALL_UNPREPARED)(who=everyone) if others else first
