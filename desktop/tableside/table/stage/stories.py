"""Puts the cards of one exchange together as one story.

It reads the cards and nothing else. So the players' stories hold no more than their cards do, and the GM's,
which are made of whole cards, tell the same in the same words.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import structs

from tableside.table.core.messages import Message, Text, joined, say
from tableside.table.core.player_view import Card, Ending, Face, Line, Step, Story, Tone
from tableside.table.people.resistances import IS_HIT
from tableside.table.stage.exchanges import Told
from tableside.table.stage.falls import fall_on
from tableside.table.stage.story_words import (
    AT_WORK,
    ATTACKS,
    AVOIDS,
    CANCELLED,
    FAILS,
    FOILED,
    GOES_WIDE,
    IN_TIME,
    MISSES,
    ON_TARGET,
    REACTS,
    REDIRECTS,
    RIPOSTE,
    ROLLED,
    STOPPED,
    STOPS,
    STRIKES_BACK,
    TOO_SLOW,
    WITH_ROLL,
)

_OPPOSITE: dict[Tone, Tone] = {"good": "bad", "bad": "good", "neutral": "neutral"}
_MOST_BOUTS = 2


def _face_of(name: Text, card: Card) -> Face | None:
    wanted = say(name)
    return next((one for one in card.cast if say(one.name) == wanted), None)


def _first_named(text: Text, card: Card) -> Face | None:
    who = text.args.get("who") if isinstance(text, Message) else None
    who = who[0] if isinstance(who, tuple) and who else who
    return _face_of(who, card) if isinstance(who, str | Message) else None


def _actor(card: Card) -> Face | None:
    """Returns whom a card is about. That is nobody for the roll of a bare obstacle."""
    if card.part == "bout" and card.lines and card.lines[0].who:
        return _face_of(card.lines[0].who, card)
    return next(iter(card.cast), None)


def _for_party(tone: Tone, face: Face | None, card: Card) -> Tone:
    """Turns a tone from someone's own side to the party's. With no face, they oppose whom the card names."""
    if not (card.part and card.cast):
        return tone
    return tone if (face.hero if face else not card.cast[0].hero) else _OPPOSITE[tone]


def _rows(card: Card) -> Iterator[Step]:
    for line in card.lines:
        face = _face_of(line.who, card)
        # A row may be named for a skill, as in a supported check.
        tone = _for_party(line.tone, face or _actor(card), card)
        words = line.bonus_label if say(line.bonus_label) not in say(card.title) else ""
        yield Step(face=face, line=structs.replace(line, tone=tone), words=words)


def _lone_line(card: Card) -> Line:
    return card.lines[0] if len(card.lines) == 1 else Line()


def _verdict(card: Card) -> Ending | None:
    if not card.verdict:
        return None
    if card.part and card.tone == "neutral" and (winner := _first_named(card.verdict, card)):
        is_tie = isinstance(card.verdict, Message) and isinstance(card.verdict.args.get("who"), tuple)
        tone: Tone = "neutral" if is_tie else _for_party("good", winner, card)
        return Ending(words=card.verdict, tone=tone, details=card.notes, meters=card.meters)
    tone = _for_party(card.tone, _actor(card), card)
    signed = tone == card.tone != "neutral"
    return Ending(words=card.verdict, tone=tone, signed=signed, details=card.notes, meters=card.meters)


def _happening(card: Card) -> Ending:
    """Returns the ending of a card whose title tells what happened."""
    face = _actor(card)
    won = card.part == "end" and card.tone == "neutral" and _first_named(card.title, card) and card.notes
    tone = _for_party("good" if won else card.tone, face, card)
    return Ending(
        words=card.title, tone=tone, face=face, details=card.notes, meters=card.meters, was=card.was
    )


def _attacks(card: Card) -> Text:
    """Says whom a card attacks, if it is an attack on anyone whom it names."""
    victims = tuple(one.name for one in card.cast[1:]) if card.part == "attack" else ()
    return ATTACKS(victims=victims) if victims else ""


class _Chain:
    """The reactions of one exchange, and which of them stand."""

    def __init__(self, cards: Sequence[Told]) -> None:
        self._root = cards[0]
        self.links = {
            one.id: one
            for one in cards[1:]
            if one.card.part in ("roll", "attack", "task") and one.effect != "again"
        }
        self._actions = {one.parent: one for one in self.links.values() if one.effect == "decides"}
        self.ripostes = {id: one for id, one in self._actions.items() if one.card.part == "attack"}
        """By the reaction that each follows."""
        self._answers: dict[str, list[Told]] = {one.id: [] for one in cards}
        for one in self.links.values():
            if one.effect != "decides":
                self._answers.setdefault(one.parent, []).append(one)
        self.cancelled: set[str] = set()
        # An answer comes after what it answers, so each is judged before that.
        for one in reversed(cards):
            if self._is_cancelled(one):
                self.cancelled.add(one.id)
        # A riposte lands only if its reaction stands.
        for one in cards:
            if one.id in self.ripostes and (one.id in self.cancelled or one.card.tone == "bad"):
                self.cancelled.add(self.ripostes[one.id].id)

    def _works(self, link: Told) -> bool:
        """Returns whether a link is known to have passed, with its action check if it has one."""
        action = self._actions.get(link.id)
        return link.card.tone == "good" and not (action and action.card.tone == "bad")

    def _is_cancelled(self, node: Told) -> bool:
        standing = [
            one for one in self._answers[node.id] if self._works(one) and one.id not in self.cancelled
        ]
        spared = {_actor(one.card) for one in standing if one.effect == "spare"}
        return any(one.effect == "cancel" for one in standing) or 0 < len(node.card.cast) - 1 <= len(spared)

    def words(self, link: Told, parent: Told) -> tuple[Text, Tone]:
        """Returns how a reaction came out, with the tone from the side of whoever reacts."""
        card, in_attack = link.card, "attack" in (self._root.card.part, parent.card.part)
        if not card.verdict or card.tone == "neutral":
            return card.verdict, card.tone
        if card.tone == "bad":
            return TOO_SLOW() if in_attack and not _lone_line(card).critical else card.verdict, "bad"
        if not self._works(link):
            return FAILS(), "bad"
        if link.id in self.cancelled:
            return FOILED(), "bad"
        if link.effect in ("cancel", "spare"):
            attacked = parent.card.part == "attack" and _actor(card) in parent.card.cast[1:]
            return AVOIDS() if attacked else STOPS(), "good"
        if link.effect in REDIRECTS:
            return REDIRECTS[link.effect](), "good"
        return IN_TIME() if in_attack else card.verdict, "good"

    def steps(self, node: Told | None = None, depth: int = 1) -> Iterator[Step]:
        node = node or self._root
        if riposte := self.ripostes.get(node.id):
            yield self._riposte_step(riposte, depth)
            yield from self.steps(riposte, depth + 1)
        for link in self._answers[node.id]:
            action, face = None if link.id in self.ripostes else self._actions.get(link.id), _actor(link.card)
            # The action check has the last word, so its dice are the ones to see.
            rolled = action.card if action and action.card.lines else link.card
            verdict, tone = self.words(link, node)
            line = structs.replace(
                _lone_line(rolled),
                who=face.name if face else link.card.title,
                verdict=verdict,
                tone=_for_party(tone, face, link.card),
            )
            words = link.card.subtitle or rolled.subtitle or _attacks(link.card) or REACTS()
            yield Step(face=face, line=line, words=words, depth=depth)
            yield from self.steps(link, depth + 1)

    def lands(self, riposte: Told) -> bool:
        return riposte.card.tone == "good" and riposte.id not in self.cancelled

    def _riposte_step(self, riposte: Told, depth: int) -> Step:
        card, face = riposte.card, _actor(riposte.card)
        verdict, tone = card.verdict, card.tone
        if self.lands(riposte):
            verdict = STRIKES_BACK()
        elif tone != "neutral":
            verdict, tone = FOILED() if tone == "good" else GOES_WIDE(), "bad"
        line = structs.replace(
            _lone_line(card),
            who=face.name if face else card.title,
            verdict=verdict,
            tone=_for_party(tone, face, card),
        )
        return Step(face=face, line=line, words=card.subtitle or _attacks(card), depth=depth)


def _harms(cards: Sequence[Told]) -> list[Ending]:
    """Returns what befell each victim, with the roll or the fall that followed."""
    endings: dict[str, Ending] = {}
    for one in cards:
        card, face = one.card, _actor(one.card)
        if card.part == "harm":
            ending = _happening(card)
            endings[one.id] = _fallen(ending, card, card.notes[:-1]) if card.beat else ending
        elif card.part == "after" and (hurt := endings.get(one.parent)):
            line = _lone_line(card)
            rolled = joined(["" if line.total is None else ROLLED(total=line.total), line.target], ", ")
            verdict = (
                WITH_ROLL(verdict=card.verdict, roll=rolled) if rolled and card.verdict else card.verdict
            )
            told = structs.replace(hurt, details=(*hurt.details, verdict or rolled, *card.notes))
            endings[one.parent] = (
                _fallen(hurt, card, (*hurt.details, rolled, *card.notes)) if card.beat else told
            )
        elif card.part == "news":
            for id in [id for id, hurt in endings.items() if hurt.face == face][-1:]:
                endings[id] = _fallen(endings[id], card, endings[id].details)
    return [structs.replace(one, details=tuple(filter(None, one.details))) for one in endings.values()]


def _fallen(hurt: Ending, card: Card, details: Sequence[Text]) -> Ending:
    who = hurt.face.name if hurt.face else ""
    # That they were hit goes without saying.
    said = [] if isinstance(hurt.words, Message) and hurt.words.id == IS_HIT.id else [hurt.words]
    return structs.replace(hurt, words=fall_on(card, who), details=(*said, *details))


def _attack_ending(attack: Card, stopped: bool) -> Ending | None:
    plain = _verdict(attack)
    if plain is None:
        return None
    if stopped and attack.tone == "good":
        return Ending(words=STOPPED(), tone=_for_party("bad", _actor(attack), attack), details=attack.notes)
    if _lone_line(attack).critical or attack.graded:
        return plain
    return structs.replace(plain, words=ON_TARGET() if attack.tone == "good" else MISSES())


def _contest(cards: Sequence[Told], chain: Sequence[Step]) -> Story:
    bouts = [one.card for one in cards if one.card.part == "bout"]
    last, end = bouts[-1], cards[-1].card
    # While a duel's choice is open, the roll has no counts of its own.
    tracks = next((one.meters for one in reversed(bouts) if one.meters), ())
    # Each name is to stand over its own track.
    first = next((one for one in bouts if tracks and _actor(one) == _face_of(tracks[0].label, one)), bouts[0])
    steps = [
        Step(
            face=_actor(one),
            line=structs.replace(line, tone=_for_party(line.tone, _actor(one), one)),
            words=one.subtitle,
        )
        for one in bouts[-_MOST_BOUTS:]
        for line in one.lines
    ]
    story = Story(title=first.title, steps=(*steps, *chain))
    if end.part == "end":
        return structs.replace(story, endings=(_happening(end),))
    words, *details = last.notes or (last.verdict,)
    ending = Ending(words=words, tone=_for_party(last.tone, _actor(last), last), details=tuple(details))
    # A full track decides the contest, unless points are spent.
    next_up = "" if any(one.fill == 1 for one in tracks) else last.next_up
    return structs.replace(story, tracks=tracks, endings=(ending,), next_up=next_up, waits=last.waits)


def _ripostes_under_way(cards: Sequence[Told], chain: _Chain) -> list[Ending]:
    """Returns the ripostes that are on target, where the "No hit" of the first attack would mislead."""
    ripostes = filter(chain.lands, chain.ripostes.values()) if cards[0].id in chain.cancelled else ()
    return [
        Ending(words=RIPOSTE(who=face.name), tone=_for_party("good", face, one.card))
        for one in ripostes
        if (face := _actor(one.card))
    ]


def _with_verdict(harm: Ending, verdict: Ending, roll: Card, has_fallen: bool) -> Ending:
    """Returns the ending of a roll that harm has followed from."""
    is_price = harm.face == _actor(roll) and (roll.graded or roll.tone == "good")
    if is_price and not (has_fallen or roll.lines[1:]):
        details = (*verdict.details, harm.words, *harm.details)
        return structs.replace(verdict, details=details, meters=harm.meters, was=harm.was)
    # With no rating of a hit, the roll's margin or its degree says how well it landed.
    is_plain = roll.tone == "good" and not (_lone_line(roll).critical or roll.graded or is_price)
    return structs.replace(harm, details=(*[verdict.words] * (not is_plain), *verdict.details, *harm.details))


def _opened_by_roll(cards: Sequence[Told], chain: _Chain) -> Story:
    root = cards[0].card
    latest = next(
        (one.card for one in reversed(cards) if one.effect == "again" and one is not cards[0]), root
    )
    steps = (*(_rows(latest) if latest.lines[1:] else ()), *chain.steps())
    if latest.graded:
        steps = tuple(one for one in steps if one.depth or one.line.total is not None)
    ends = [_happening(one.card) for one in cards[1:] if one.card.part == "end"]
    if root.part == "attack":
        ending = _attack_ending(latest, cards[0].id in chain.cancelled)
    elif cards[0].id in chain.cancelled:
        ending = Ending(
            words=CANCELLED(), tone=_for_party("bad", _actor(root), root) if root.cast else "good"
        )
    else:
        ending = _verdict(latest)
    harms = _harms(cards)
    if harms and ending and (root.part == "roll" or latest.graded):
        harms[0] = _with_verdict(harms[0], ending, latest, has_fallen=any(one.card.beat for one in cards))
    endings = tuple(harms or ends or _ripostes_under_way(cards, chain) or filter(None, [ending]))
    return Story(
        title=root.title,
        subtitle=latest.subtitle or root.subtitle,
        roll=latest.lines[0] if len(latest.lines) == 1 else None,
        steps=steps,
        endings=endings,
        notes=() if endings else root.notes,
        next_up=AT_WORK() if root.part == "task" and not (ends or cards[0].id in chain.cancelled) else "",
    )


def story_of(cards: Sequence[Told]) -> Story:
    """Returns the story of one of the `exchanges`."""
    root, chain = cards[0].card, _Chain(cards)
    if root.part == "bout":
        story = _contest(cards, list(chain.steps()))
    elif root.part == "harm":
        story = Story(subtitle=root.subtitle, steps=tuple(chain.steps()), endings=tuple(_harms(cards)))
    elif root.part in ("news", "end") or (not root.part and root.tone != "neutral" and not root.lines):
        story = Story(subtitle=root.subtitle, steps=tuple(chain.steps()), endings=(_happening(root),))
    else:
        story = _opened_by_roll(cards, chain)
    last = cards[-1].card
    tones = {one.tone for one in story.endings} or {one.line.tone for one in story.steps}
    return structs.replace(
        story,
        cast=tuple(dict.fromkeys(face for one in cards for face in one.card.cast)),
        tone=tones.pop() if len(tones) == 1 else "neutral",
        beat=last.beat or ("critical" if any(line.critical for line in last.lines) else ""),
    )


class Retold(NamedTuple):
    """One card of an exchange, with the verdict that it has in the story and tones from the party's side."""

    id: str
    card: Card
    depth: int
    """0 for the first card, 1 for what follows it, and one more for what follows a reaction."""
    stopped: bool
    """A reaction has taken its success away."""


def card_by_card(cards: Sequence[Told]) -> list[Retold]:
    """Returns every card of one of the `exchanges`, with each answer under its reaction."""
    chain, by_id = _Chain(cards), {one.id: one for one in cards}
    landed = {one.parent for one in cards if one.card.part == "harm"}
    places: dict[str, tuple[int, ...]] = {}
    # A riposte's hit, and the roll after that, stand under it.
    riposte_of = {id: id for id, one in chain.links.items() if one.card.part == "attack"}
    has_ended = any(one.card.part == "end" for one in cards)
    told = []
    for at, one in enumerate(cards):
        card, is_link = one.card, one.id in chain.links
        if is_link:
            above = places[one.parent] if one.parent in chain.links else ()
        elif riposte := riposte_of.get(one.parent):
            riposte_of[one.id], above = riposte, places[riposte]
        else:
            above = ()
        places[one.id] = (*above, at)
        stopped = card.tone == "good" and one.id in chain.cancelled and one.id not in landed
        ending = _verdict(card)
        if card.part == "attack" and one.effect in ("", "decides"):
            ending = _attack_ending(card, stopped)
        elif ending and is_link and one.effect != "decides" and card.tone != "neutral":
            words, tone = chain.words(one, by_id[one.parent])
            ending = Ending(words=words, tone=_for_party(tone, _actor(card), card))
        elif ending and stopped:
            ending = Ending(words=CANCELLED(), tone=_for_party("bad", _actor(card), card))
        is_running = card.part == "task" and not (at or one.id in chain.cancelled or has_ended)
        card = structs.replace(
            card,
            lines=tuple(step.line for step in _rows(card)),
            verdict=ending.words if ending else "",
            tone=(ending or _happening(card)).tone,
            notes=(*card.notes, AT_WORK()) if is_running else card.notes,
        )
        told.append(Retold(one.id, card, len(places[one.id]) if at else 0, stopped))
    return sorted(told, key=lambda one: places[one.id])
