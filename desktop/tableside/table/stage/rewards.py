"""Giving heroes experience, coins or an item, and taking things away or handing them on.

The players are told what is given, and never a total, so no reward can give an earlier secret one away.
"""

from collections.abc import Sequence

from tableside.i18n import N_, NC_, _, wordings
from tableside.table.core.combatants import Combatant, persons
from tableside.table.core.ledger import LogReader
from tableside.table.core.limits import MOST_ROWS
from tableside.table.core.log import Result
from tableside.table.core.messages import Message, Phrase, Plural, Text, joined
from tableside.table.core.player_view import Tone
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.core.story_fields import BELONGINGS, ITEM
from tableside.table.people.sheets import count, counts
from tableside.table.secrecy.publishing import log

MOST_GIVEN = 999_999

RECEIVE = Plural("reward_receive", "{who} receives {what}", "{what} each for {who}")
LOSE = Plural("reward_lose", "{who} parts with {what}", "{what} each from {who}")
HANDS_OVER = Phrase("reward_hands_over", "{who} hands {what} to {other}")
AMOUNT = Phrase("reward_amount", "{amount} {counter}")
BOTH = Phrase("reward_both", "{first} and {second}")
NOW_HAS = Phrase("reward_now_has", "{who} now has {value}")

_USUAL_COUNTERS = {
    N_("Experience"): NC_("typed", "experience, xp, experience points"),
    N_("Coins"): NC_("typed", "coins, coin"),
}


def counters_to_give(state: State) -> dict[str, list[str]]:
    """Returns the names of the counters that a reward can add to, each with the other words for it.

    Experience and coins come first, under the names that the campaign has for them, if it has any.
    The counters of foes are left out, so that the beginning of a word never publishes one.
    """
    people = [one for one in state.all(Combatant) if one.hero and not one.hidden]
    held = {name.casefold(): name for one in reversed(people) for name in counts(state, one)}
    found: dict[str, list[str]] = {}
    for label, listed in _USUAL_COUNTERS.items():
        words = [word.strip().casefold() for each in wordings(listed) for word in each.split(",")]
        found[next((held[word] for word in words if word in held), _(label))] = words
    in_order = (held[name.casefold()] for one in people for name in counts(state, one))
    return found | {name: [] for name in in_order if name not in found}


def _counter_named(state: State, typed: str) -> str:
    if not (name := " ".join(typed.split())):
        raise Refusal(_("Say what the amount is of, such as coins."))
    known = counters_to_give(state)
    same = (one for one in known if one.casefold() == name.casefold())
    meant = (one for one, words in known.items() if name.casefold() in words)
    return next(same, None) or next(meant, name[0].upper() + name[1:])


def belongings(one: Combatant) -> list[str]:
    """Returns someone's items, the oldest first. One that they have twice is listed twice."""
    return [row[ITEM.key] for row in one.sheet.get(BELONGINGS.key, ())]


def known_items(log: LogReader) -> dict[str, str]:
    """Returns what the players read of each item that was given, which is nothing for a secret one."""
    known = {}
    for entry in reversed(log.entries_with(RECEIVE.id)):
        what = entry.result.title.args.get("what")
        item = what.args.get("second") if isinstance(what, Message) else what
        if isinstance(item, str) and (entry.card or item not in known):
            known[item] = entry.wordings.get(item, item) if entry.card else ""
    return known


def _set_belongings(draft: Draft, one: Combatant, items: Sequence[str]) -> None:
    if len(items) > MOST_ROWS:
        wording = _("{name} has {most} belongings, which is the most. Take one away first.")
        raise Refusal(wording.format(name=one.label, most=MOST_ROWS))
    draft.put(one.but(sheet=one.sheet | {BELONGINGS.key: [{ITEM.key: item} for item in items]}))


def _add_item(draft: Draft, who: str, item: str) -> None:
    one = draft.get(Combatant, who)
    _set_belongings(draft, one, [*belongings(one), item])


def _remove_item(draft: Draft, who: str, item: str) -> None:
    items = belongings(one := draft.get(Combatant, who))
    if item not in items:
        raise Refusal(_("{name} does not have “{item}”.").format(name=one.label, item=item))
    items.remove(item)
    _set_belongings(draft, one, items)


def _held(state: State, who: str, counter: str) -> int:
    own = {name.casefold(): value for name, value in counts(state, state.get(Combatant, who)).items()}
    return own.get(counter.casefold(), 0)


def _totals(state: State, people: Sequence[str], counter: str) -> Text:
    now = (NOW_HAS(who=state.get(Combatant, who).person, value=_held(state, who, counter)) for who in people)
    return joined(now, ", ")


def _log(draft: Draft, title: Message, tone: Tone, public: bool, remark: Text = "") -> Message:
    result = Result(title=title, tone=tone, beat="reward", remark=remark)
    log(draft, "story", result, "public" if public else "gm_only")
    return title


def _check_people(people: Sequence[str]) -> None:
    if not people:
        raise Refusal(_("Choose at least one person."))


@action
def give(
    draft: Draft,
    people: Sequence[str],
    amount: int = 0,
    counter: str = "",
    item: str = "",
    secret: bool = False,
) -> Message:
    """Gives each of these people the whole amount of a counter, or an item, or both.

    The players are never told of what a foe gets, or a hero who is hidden.
    """
    _check_people(people)
    item, counter = " ".join(item.split()), _counter_named(draft, counter) if amount else ""
    if not (amount or item):
        raise Refusal(_("Type an amount or an item."))
    if len(item) > ITEM.limit or len(counter) > ITEM.limit:
        raise Refusal(_("Keep this to {limit} characters.").format(limit=ITEM.limit))
    for who in people:
        if amount:
            count(draft, who, counter, amount)
        if item:
            _add_item(draft, who, item)
    counted = AMOUNT(amount=amount, counter=counter)
    what = BOTH(first=counted, second=item) if amount and item else item or counted

    def title(group: Sequence[str]) -> Message:
        return RECEIVE(who=persons(draft, group), n=len(group), what=what)

    told = [who for who in people if (one := draft.get(Combatant, who)).hero and not (one.hidden or secret)]
    for group in filter(None, ([who for who in people if who not in told], told)):
        totals = _totals(draft, group, counter) if amount else ""
        _log(draft, title(group), "good", group is told, totals)
    return title(people)


@action
def take_amount(draft: Draft, people: Sequence[str], amount: int, counter: str) -> Message:
    """Takes the whole amount of a counter from each of these people. The players are not told."""
    _check_people(people)
    counter = _counter_named(draft, counter)
    for who in people:
        if (held := _held(draft, who, counter)) < amount:
            wording = _("{name} has only {held} {counter}.")
            raise Refusal(wording.format(name=draft.get(Combatant, who).label, held=held, counter=counter))
        count(draft, who, counter, -amount)
    title = LOSE(who=persons(draft, people), n=len(people), what=AMOUNT(amount=amount, counter=counter))
    return _log(draft, title, "bad", False, _totals(draft, people, counter))


@action
def take_item(draft: Draft, who: str, item: str) -> Message:
    """Takes an item away. The players are not told, since it may have been given in secret."""
    _remove_item(draft, who, item)
    return _log(draft, LOSE(who=persons(draft, [who]), n=1, what=item), "bad", False)


@action
def hand_over(draft: Draft, who: str, item: str, to: str) -> Message:
    """Moves an item to someone else. The players are not told, since it may have been given in secret."""
    giver, taker = persons(draft, [who, to])
    if who == to:
        raise Refusal(_("{name} has that already.").format(name=draft.get(Combatant, who).label))
    _remove_item(draft, who, item)
    _add_item(draft, to, item)
    return _log(draft, HANDS_OVER(who=giver, what=item, other=taker), "good", False)
