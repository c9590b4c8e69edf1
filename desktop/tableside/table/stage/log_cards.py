"""The log's entries as cards to make stories of: whole for the GM, and as the players were shown them."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from tableside.table.core.combatants import Combatant
from tableside.table.core.log import Entry, ResultRow
from tableside.table.core.messages import Message, Text, joined, parts_of, say
from tableside.table.core.player_view import Card, Face, Line
from tableside.table.core.state import State
from tableside.table.secrecy.disclosure import NEEDS, NEEDS_AT_MOST, PICTURE, people_in_order, people_of
from tableside.table.stage.exchanges import Told, exchanges
from tableside.table.stage.news import WAKE
from tableside.table.stage.stories import card_by_card
from tableside.table.time.conditions import ENDED, UNCONSCIOUS

_MOST_NEWS = 200
"""How many entries a note waits for, to see whether they repeat it."""


def whole(state: State, entry: Entry) -> Told:
    """Returns an entry as a card that keeps nothing of its result back, but for the GM's remark."""
    result = entry.result
    rolls = map(_with_its_bonus, result.rolls) if entry.topic == "resistance" else result.rolls
    lone = result.rolls[0] if len(result.rolls) == 1 else ResultRow()
    card = Card(
        title=result.title,
        subtitle=result.description,
        lines=tuple(map(_whole_line, rolls)),
        verdict=result.verdict or lone.verdict,
        tone=result.tone if result.verdict or not lone.verdict else lone.tone,
        notes=(*result.figures, *result.notes),
        portrait=entry.card.portrait if entry.card else "",
        picture=str(result.title.args.get("picture", "")) if result.title.id == PICTURE.id else "",
        cast=tuple(_cast(state, entry)) if result.part else (),
        part=result.part,
        beat=result.beat,
        next_up=result.next_up,
        graded=result.graded,
    )
    return Told(entry.id, card, entry.parent, entry.effect)


def _whole_line(roll: ResultRow) -> Line:
    needs = NEEDS_AT_MOST if roll.at_most else NEEDS
    return Line(
        who=roll.who or "",
        dice=roll.dice,
        bonus=roll.bonus,
        total=roll.total,
        target="" if roll.target is None else needs(target=roll.target),
        verdict=roll.verdict,
        tone=roll.tone,
        critical=roll.critical,
    )


def _with_its_bonus(roll: ResultRow) -> ResultRow:
    """Returns a roll of damage with its bonus worked out, since only its dice and total are stored."""
    if roll.total is None:
        return roll
    return roll.but(bonus=roll.total - sum(die.adds for die in roll.dice))


def _cast(state: State, entry: Entry) -> Iterator[Face]:
    result = entry.result
    if result.part == "end":  # Only its remark names a loser who is hidden.
        result = structs.replace(result, notes=(*result.notes, result.remark))
    heroes = [one.name for one in entry.card.cast if one.hero] if entry.card else []
    for person in people_in_order(result.title, result.rolls, result):
        one = state.find(Combatant, id := str(person.args["id"]))
        yield Face(say(person), one.hero if one else entry.names.get(id) in heroes)


def shown(entry: Entry, earlier: bool = False) -> Told | None:
    """Returns the card that the players have of an entry, or had before its latest change in a pause."""
    card, effect = (entry.earlier_card, entry.earlier_effect) if earlier else (entry.card, entry.effect)
    if card is None:
        return None
    # Bare dice have no part, and must not betray the chain that they belong to.
    return Told(entry.id, card, entry.parent, effect) if card.part else Told(entry.id, card)


def as_seen(cards: Iterable[Told | None]) -> dict[str, Card]:
    """Returns, by id, how the players read those cards of one exchange that they were `shown`."""
    return {one.id: one.card for group in exchanges(filter(None, cards)) for one in card_by_card(group)}


def is_kept_back(entry: Entry) -> bool:
    """Returns whether an entry is a result or news that the players do not get in full."""
    return entry.is_secret or (entry.result.part == "news" and entry.visibility != "public")


def told_once(entries: Iterable[Entry | None]) -> Iterator[Entry | None]:
    """Yields entries in their order, but a turn or a move of the clock without the ends that news tells.

    A None among them is passed on at once.
    """
    held: list[Entry] = []
    for entry in entries:
        if entry is None:
            yield None
        elif held and entry.result.part == "news" and len(held) < _MOST_NEWS:
            held = [_without(held[0], entry), *held[1:], entry]
        else:
            yield from held
            remark = entry.result.remark
            held = [entry] if remark and not entry.result.part and any(map(_is_end, parts_of(remark))) else []
            if not held:
                yield entry
    yield from held


def _is_end(text: Text) -> bool:
    return isinstance(text, Message) and text.id == ENDED.id


def _without(note: Entry, news: Entry) -> Entry:
    title = news.result.title
    if title.id not in (ENDED.id, WAKE.id):
        return note
    condition = title.args.get("condition", UNCONSCIOUS())
    told = {say(ENDED(who=one, condition=condition)) for one in people_of(news.result).values()}
    remark = joined(part for part in parts_of(note.result.remark) if say(part) not in told)
    return note.but(result=structs.replace(note.result, remark=remark))
