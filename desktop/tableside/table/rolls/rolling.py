"""Making a roll of any kind: the plan that the GM sees beforehand, and the action."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from random import Random
from typing import Any

from tableside.dice import DiceError, Throw
from tableside.i18n import _
from tableside.table.core.combatants import Combatant, DueRoll
from tableside.table.core.log import PublicEffect, Visibility
from tableside.table.core.messages import Message, joined, say
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.people.prepared_rolls import prepared_named
from tableside.table.rolls import links
from tableside.table.rolls.asks import Ask, Misread
from tableside.table.rolls.kind import Forecast, RollKind, basis_of, kind_of, next_ask, with_throw
from tableside.table.rolls.logged import inputs_of
from tableside.table.rolls.owed import owed_choices
from tableside.table.rolls.telling import is_marked, result_of, usual_visibility, visibility_of
from tableside.table.rolls.values import FIRST, Choices, Roll
from tableside.table.secrecy.disclosure import card_of, public_line
from tableside.table.secrecy.publishing import log, logged


@dataclass(frozen=True, kw_only=True)
class Plan(Forecast):
    """A roll that is ready to be made, as the windows show it."""

    kind: RollKind[Any]
    roll: Roll[Any]
    asks: tuple[Ask, ...]
    """All the dice that it is expected to call for."""
    fields: tuple[Ask, ...]
    """Those, and any others that can be typed ahead, such as the damage of an attack."""
    visibility: Visibility
    """The usual one."""
    allowed: tuple[Visibility, ...]

    def resolve(self, draft: Draft, throws: Sequence[Throw], visibility: Visibility) -> Message:
        """Makes the roll."""
        return make_roll(draft, self.roll.choices.but(visibility=visibility), throws)


def why_not(state: State, kind: RollKind[Any], choices: Choices) -> str:
    """Says why choices make no sense, whether for a new roll or a corrected one."""
    if len(set(choices.people)) < len(choices.people):
        return _("Nobody can take two parts in one roll.")
    if reason := kind.why_not(state, choices):
        return reason
    if len(choices.sides) < (2 if kind.shape == "rivals" else 1):
        return _("This roll takes two or more.") if kind.shape == "rivals" else _("Say who rolls.")
    return _("Only one person makes this roll.") if kind.shape == "one" and choices.sides[1:] else ""


def with_owner(state: State, kind: RollKind[Any], choices: Choices) -> Choices:
    """Returns the choices without the name of a prepared roll, unless that is on its owner's sheet.

    Where several roll or are hurt, the owner need not be one of them.
    """
    if (prepared := choices.prepared_as) is None:
        return choices
    owner = state.find(Combatant, prepared.owner if kind.shape == "group" else choices.who)
    if not (owner and prepared_named(owner.sheet, prepared.name)):
        return choices.but(prepared_as=None)
    victim = state.find(Combatant, str(prepared.victim.args.get("id"))) if prepared.victim else None
    aimed_at = victim.person if victim and victim is not owner else None
    return choices.but(prepared_as=prepared.but(owner=owner.id, unseen=not owner.visible, victim=aimed_at))


def set_up(state: State, choices: Choices) -> tuple[RollKind[Any], Roll[Any]]:
    """Returns the roll before any die falls, with its kind. Raises Refusal if it cannot be made."""
    kind = kind_of(state, choices.kind)
    if not all(state.find(Combatant, who) for who in choices.people):
        raise Refusal(_("Someone in this roll has left."))
    choices = with_owner(state, kind, kind.settled(state, choices))
    if reason := why_not(state, kind, choices) or kind.why_not_now(state, choices):
        raise Refusal(reason)
    if not (choices.people or kind.gm_rolls):
        raise Refusal(_("Choose whom it is for.") if choices.prepared_as else _("Say who rolls."))
    links.check_place(state, choices)
    return kind, Roll(choices=choices, basis=basis_of(state, kind, choices))


def with_sample_dice(kind: RollKind[Any], roll: Roll[Any]) -> Roll[Any]:
    """Returns the roll with dice that are the same every time, to show what shape it will have."""
    while fresh := [ask for ask in kind.asks(roll) if ask.key not in roll.throws]:
        for ask in fresh:
            roll = with_throw(roll, ask, ask.read("", Random(0)))
    return roll


def throws_for(
    state: State, kind: RollKind[Any], roll: Roll[Any], typed: Mapping[str, str], rng: Random
) -> list[Throw]:
    """Returns the throws for `make_roll`: those that are typed, by their keys, and otherwise the app's."""
    throws: list[Throw] = []

    def take(ask: Ask) -> Throw:
        try:
            throws.append(ask.thrown(state, typed.get(ask.key, ""), rng))
        except DiceError as error:
            raise Misread(ask.key, error) from error
        return throws[-1]

    while ask := next_ask(kind, roll):
        roll = with_throw(roll, ask, take(ask))
    if not is_marked(roll):
        amounts = {ask.key for ask in kind.might_ask(roll) if ask.is_amount}
        for key in (key for key, text in typed.items() if text and key not in {*roll.throws, *amounts}):
            raise Misread(key, DiceError(_("As the other dice have fallen, these are not thrown.")))
    for ask in takewhile(lambda one: typed.get(one.key) or not one.waits, kind.asks_after(roll)):
        take(ask)
    return throws


def plan_of(state: State, choices: Choices, focus: int = 0) -> Plan:
    """Returns the dice, the odds and the secrecy of a roll. Raises Refusal with what to do first."""
    kind, roll = set_up(state, choices)
    usual, sample = usual_visibility(state, kind, roll), with_sample_dice(kind, roll)
    return Plan(
        **vars(kind.forecast(state, roll, focus)),
        kind=kind,
        roll=roll,
        asks=tuple(kind.asks(sample)),
        fields=tuple(kind.might_ask(sample)),
        visibility=usual,
        allowed=(usual,) if kind.has_own_secrecy else kind.allowed(state, roll),
    )


def planned_line(state: State, plan: Plan, visibility: Visibility) -> str:
    """Returns what the players would get of a roll, in one line."""
    card = card_of(state, result_of(state, plan.kind, with_sample_dice(plan.kind, plan.roll)), visibility)
    line = public_line(card, rolled=not plan.asks) if card or not plan.also_public else ""
    return say(joined([line, plan.also_public]))


def _deal_owed(draft: Draft, cause: str, amounts: Sequence[Throw]) -> None:
    """Applies the first of the damage and healing that an entry has left owed, with these throws."""
    owed = (owed_choices(draft.game, due) for due in draft.all(DueRoll) if due.cause == cause)
    harms = (one for one in owed if one and kind_of(draft, one.kind).topic == "resistance")
    for thrown, harm in zip(amounts, harms, strict=False):
        if thrown.dice:
            make_roll(draft, harm, [thrown])
        else:
            make_roll(draft, harm.but(amount=str(thrown.total)), [])


@action
def make_roll(draft: Draft, choices: Choices, throws: Sequence[Throw]) -> Message:
    """Logs a roll and applies what follows from it. `throws` come in the order in which it asks for them.

    Any that are left are for `RollKind.asks_after`.
    """
    kind, whole = set_up(draft, choices)
    rest = list(throws)
    while ask := next_ask(kind, whole):
        if not rest:
            raise Refusal(_("The roll calls for more dice."))
        whole = with_throw(whole, ask, rest.pop(0))
    if rest and len(rest) > len(kind.asks_after(whole)):
        raise Refusal(_("These are more dice than the roll calls for."))
    link, parent = links.place_of(draft, whole.choices)
    effect: PublicEffect = "decides" if link and link.action_of else ""
    if not link:
        parent, effect = kind.goes_on_with(draft, whole)
    titles: list[Message] = []
    for part in kind.parts(whole):
        visibility = visibility_of(draft, kind, part)
        # What was owed has its say in the parent and the visibility, and so goes only now.
        draft.remove(*filter(None, [draft.find(DueRoll, choices.owed)]))
        roll = kind.begin(draft, part, visibility)
        entry = log(
            draft,
            kind.topic,
            result_of(draft, kind, roll),
            visibility,
            subject=kind.subject(roll.choices),
            parent=parent,
            effect=effect,
            procedure=kind.id,
            inputs=inputs_of(roll),
        )
        if link and not titles:
            links.add(draft, link, entry, links.actor(kind, whole.choices), kind.judge(roll)[FIRST].passes)
        kind.apply(draft, logged(draft, entry.id), roll, None)
        _deal_owed(draft, entry.id, rest)
        titles.append(entry.result.title)
        # The parts hang together past any that is secret.
        parent = parent if visibility == "gm_only" else entry.id
    name = joined(titles, ", ")
    return name if isinstance(name, Message) else titles[0]
