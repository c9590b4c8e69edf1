"""The one exit for secrets: turns a result into the card that the players get."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, cast

from msgspec import Struct, structs

from tableside.dice import DiceError, parse, written
from tableside.dice.expression import die_name, evaluate
from tableside.dice.words import listed_faces, marked_face
from tableside.i18n import _
from tableside.table.core.combatants import PERSON, Combatant
from tableside.table.core.log import Entry, Result, ResultRow, Visibility
from tableside.table.core.messages import (
    JOINED,
    WORD,
    Argument,
    Message,
    Phrase,
    Text,
    joined,
    number,
    say,
    signed,
)
from tableside.table.core.player_view import Card, Face, Line, Meter, ShownDie
from tableside.table.core.state import State
from tableside.table.core.story_fields import PORTRAIT
from tableside.table.secrecy.former_aliases import FormerAlias
from tableside.table.secrecy.wordings import Wordings, texts_in

SOMEONE = Phrase("someone", "Someone")
BEHIND_THE_SCREEN = Phrase("behind_the_screen", "Behind the screen")
NEEDS = Phrase("needs", "needs {target}")
NEEDS_AT_MOST = Phrase("needs_at_most", "needs {target} or less")
NTH_ROLL = Phrase("free_roll_nth", "Roll {letter}")
"""Names one of several separate rolls. A number would run into its dice."""
PICTURE = Phrase("handout_picture", "Picture")
"""The title of a handout's result, with the image's hash as `picture`."""
TEXT = Phrase("handout_text", "Handout")


_LEFT_OUT = "…"


class _Known(Struct, frozen=True):
    """What the players call people, and what they read for typed text."""

    state: State
    names: Mapping[str, str]
    wordings: Mapping[str, str]

    def label(self, person: Message) -> str:
        """Returns someone's name as it was first shown, or else as it is. It is empty for someone hidden.

        Whoever was hidden at the time still is, and an alias that has been dropped still covers its past.
        """
        id, then = str(person.args["id"]), str(person.args["public"])
        if id in self.names:
            return self.names[id]
        former = self.state.find(FormerAlias, id)
        combatant = self.state.find(Combatant, id)
        if former and not combatant and "aliased" not in person.args:
            combatant = former.wearer
        if combatant and combatant.hidden:
            return ""
        if combatant is None or not then or ("aliased" in person.args and not combatant.alias):
            return then
        return combatant.public_label

    def is_hidden(self, part: Argument | None) -> bool:
        return isinstance(part, Message) and part.id == PERSON.id and not self.label(part)

    def text(self, text: Text) -> Text:
        if isinstance(text, str):
            return self.wordings.get(text, text)
        if text.id == PERSON.id:
            return self.label(text) or SOMEONE()
        if text.id == WORD.id:
            return text
        args = {key: self._argument(value) for key, value in text.args.items()}
        # A list of nothing but hidden people is no list any more.
        return SOMEONE() if text.id == JOINED.id and args["parts"] == SOMEONE() else Message(text.id, args)

    def _argument(self, value: Argument) -> Argument:
        if isinstance(value, tuple):
            return tuple(self._part(part) for part in value if not self.is_hidden(part)) or SOMEONE()
        return value if isinstance(value, int) else self._part(value)

    def _part(self, text: Text) -> Text:
        return text and (self.text(text) or _LEFT_OUT)


def in_public(state: State, text: Text) -> Text:
    """Returns text that stands on the screen, such as a title or a condition, as the players read it."""
    return _Known(state, {}, state.one(Wordings).altered).text(text)


def _with_people(result: Result, swap: Callable[[Message], Message]) -> Result:
    def walk(part: Any) -> Any:
        if isinstance(part, Message) and part.id == PERSON.id:
            return swap(part)
        if isinstance(part, Struct):
            return structs.replace(part, **walk(structs.asdict(part)))
        if isinstance(part, dict):
            return {key: walk(value) for key, value in part.items()}
        return tuple(map(walk, part)) if isinstance(part, tuple) else part

    return cast(Result, walk(result))


def people_of(result: Result) -> dict[str, Message]:
    """Returns, by id, the people whom a result's title and rows name."""
    return {str(one.args["id"]): one for one in people_in_order(result.title, result.rolls, None)}


def as_known_now(state: State, entry: Entry) -> Entry:
    """Returns an entry for Reveal, which names those who have come out of hiding or dropped their alias.

    Names that the players have read in it stay.
    """
    known = _Known(state, {id: name for id, name in _names_of(entry).items() if name}, {})

    def renewed(person: Message) -> Message:
        one = state.find(Combatant, str(person.args["id"]))
        stale = one and one.visible and one.id not in known.names and known.label(person) != one.public_label
        return one.person if one and stale else person

    return entry.but(result=_with_people(entry.result, renewed), names=known.names)


def as_known_then(result: Result, before: Result) -> Result:
    """For a correction: whoever was hidden or under an alias in the first telling still is."""
    covered = {
        one.args["id"]: one
        for one in people_of(before).values()
        if not one.args["public"] or "aliased" in one.args
    }
    if not covered:
        return result
    result = _with_people(result, lambda person: covered.get(person.args["id"], person))
    if result.title == before.title:
        return structs.replace(result, public_title=result.public_title or before.public_title)
    return result


def _people_in(parts: Iterable[Argument | None]) -> Iterator[Message]:
    for part in parts:
        if isinstance(part, tuple):
            yield from _people_in(part)
        elif isinstance(part, Message):
            yield from [part] if part.id == PERSON.id else _people_in(part.args.values())


def named_in(state: State, result: Result) -> list[Combatant]:
    people = _people_in([result.public_title or result.title, *(roll.who for roll in result.rolls)])
    ids = (str(one.args["id"]) for one in people if one.args["public"])
    return [combatant for id in ids if (combatant := state.find(Combatant, id))]


def _line(known: _Known, roll: ResultRow, result: Result, visibility: Visibility) -> Line:
    verdict = visibility != "target_hidden"
    numbers = visibility != "verdict_only" and not (roll.veiled or (verdict and result.secret_dice))
    target = numbers and verdict and not result.secret_target
    needs = NEEDS_AT_MOST if roll.at_most else NEEDS
    if not verdict and roll.own_bonus is not None and roll.total is not None:
        roll = roll.but(bonus=roll.own_bonus, total=roll.total - (roll.bonus or 0) + roll.own_bonus)
    return Line(
        who=known.text(roll.who) if roll.who else "",
        dice=roll.dice if numbers else (),
        bonus=roll.bonus if numbers else None,
        bonus_label=known.text(roll.bonus_label) if numbers else "",
        total=roll.total if numbers else None,
        target=needs(target=roll.target) if target and roll.target is not None else "",
        verdict=known.text(roll.verdict) if verdict else "",
        tone=roll.tone if verdict else "neutral",
        critical=roll.critical and verdict,
    )


def _public_meters(known: _Known, result: Result) -> Iterator[Meter]:
    for meter in result.meters:
        if not known.is_hidden(meter.label):
            yield structs.replace(meter, label=known.text(meter.label))


def public_portrait(combatant: Combatant) -> str:
    """Look-alikes have none either: an impostor among them would stand out as the one without."""
    covered = combatant.hidden or combatant.alias or combatant.public_number
    return "" if covered else str(combatant.sheet.get(PORTRAIT.key, ""))


def _portrait(known: _Known, title: Message, rolls: Sequence[ResultRow]) -> str:
    """Of the one person that a result is about, if the card gives their true name."""
    people = [roll.who for roll in rolls if roll.who] or _people_in([title])
    named = [one for one in people if one.id == PERSON.id and not known.is_hidden(one)]
    if len({one.args["id"] for one in named}) != 1 or any("aliased" in one.args for one in named):
        return ""
    combatant = known.state.find(Combatant, str(named[0].args["id"]))
    return public_portrait(combatant) if combatant else ""


def people_in_order(title: Message, rolls: Sequence[ResultRow], told: Result | None) -> list[Message]:
    """Returns those whom a title and its rolls name, each once, and then those in the outcome of `told`."""
    outcome = (told.verdict, told.notes, *(meter.label for meter in told.meters)) if told else ()
    people = _people_in([title, *(roll.who for roll in rolls), *outcome])
    return list({one.args["id"]: one for one in people}.values())


def _cast(known: _Known, people: Iterable[Message]) -> Iterator[Face]:
    for person in people:
        if name := known.label(person):
            one = known.state.find(Combatant, str(person.args["id"]))
            portrait = public_portrait(one) if one and "aliased" not in person.args else ""
            yield Face(name, bool(one and one.hero), portrait)


def _handout_card(known: _Known, result: Result) -> Card | None:
    text, picture = known.text(result.description), str(result.title.args.get("picture", ""))
    card = Card(
        title=result.public_title or Message(result.title.id), subtitle=text, handout=True, picture=picture
    )
    return card if text or picture else None


def _typed_sum(result: Result, roll: ResultRow) -> int | None:
    """Returns what a throw's dice alone came to, if their sum was typed in place of their faces."""
    if roll.dice or roll.total is None or not roll.typed:
        return None
    if not isinstance(notation := result.title.args.get("dice"), str):
        return roll.total - (roll.bonus or 0)
    # Free dice have their bonus in their notation. One that multiplies or picks cannot be taken off again.
    if set("*/,") & set(notation):
        return None
    try:
        return roll.total - evaluate(parse(notation).root, lambda term: 0)
    except DiceError:
        return None


def _dice_card(result: Result, rolls: Sequence[ResultRow]) -> Card | None:
    """Returns the card of a roll behind the screen: the faces, and any sums that were typed instead."""
    # What a die counts as would tell the target.
    faces = Line(dice=tuple(ShownDie(die.sides, die.face, die.kept) for roll in rolls for die in roll.dice))
    sums = (Line(total=_typed_sum(result, roll)) for roll in rolls)
    lines = tuple(line for line in (faces, *sums) if line != Line())
    return Card(title=BEHIND_THE_SCREEN(), lines=lines) if lines else None


def card_of(state: State, result: Result, visibility: Visibility) -> Card | None:
    """Returns the card of a result that is not in the log yet."""
    return _card(_Known(state, {}, {}), result, visibility)


def _names_of(entry: Entry) -> Mapping[str, str]:
    """Returns what an entry's card calls people. Release 1 did not note that, but its card may still tell."""
    if entry.names or not entry.card:
        return entry.names
    read, names = {*texts_in(entry.card)}, {}
    for id, person in people_of(entry.result).items():
        then = person.args["public"]
        found = [text for text in read if text == then or text.rstrip("0123456789") == f"{then} "]
        if then and (then in found or len(found) == 1):
            names[id] = str(then) if then in found else found[0]
    return names


def card_for(state: State, entry: Entry) -> Card | None:
    """Returns an entry's card, with the names, the wording and the portraits that it was first shown with."""
    card = _card(_Known(state, _names_of(entry), entry.wordings), entry.result, entry.visibility)
    if card is None or entry.card is None:
        return card
    faces = {one.name: one for one in entry.card.cast}
    card = structs.replace(card, cast=tuple(faces.get(one.name, one) for one in card.cast))
    return structs.replace(card, portrait=entry.card.portrait) if card.title == entry.card.title else card


def shown_as(state: State, entry: Entry, card: Card | None) -> Entry:
    """Returns an entry that the players have as this card, which fixes what the people on it are called."""
    if card is None or entry.visibility == "dice_only":
        return entry.but(card=card)
    known, read, result = _Known(state, _names_of(entry), {}), {"", *texts_in(card)}, entry.result
    parts = (result.title, result.verdict, result.notes, *(row.who for row in result.rolls))
    people = _people_in([*parts, *(meter.label for meter in result.meters)])
    names = {str(one.args["id"]): label for one in people if (label := known.label(one)) in read}
    return entry.but(card=card, names={**known.names, **names})


def _card(known: _Known, result: Result, visibility: Visibility) -> Card | None:
    if visibility == "gm_only" or (result.undecided and visibility in ("public", "verdict_only")):
        return None
    if (result.public_title or result.title).id in (PICTURE.id, TEXT.id):
        return _handout_card(known, result)
    if result.part == "news" and any(not known.text(typed) for typed in texts_in(result.title)):
        return None
    rolls = [roll for roll in result.rolls if not known.is_hidden(roll.who)] or list(result.rolls)
    if visibility == "dice_only":
        return _dice_card(result, rolls)
    title, description = result.public_title or result.title, result.description
    if len(rolls) < len(result.rolls) and result.verdict:
        # A verdict would tell how the hidden one did, so they count as a hidden target.
        if visibility == "verdict_only" or all(roll.veiled for roll in rolls):
            return None
        visibility = "target_hidden"
        if not rolls[1:] and rolls[0].title_alone:
            # The description says what the first of them is doing.
            title, description = rolls[0].title_alone, description * (rolls[0] is result.rolls[0])
    told = visibility != "target_hidden"
    lines = [_line(known, roll, result, visibility) for roll in rolls]
    if all(roll.who and roll.who.id == NTH_ROLL.id for roll in rolls):
        lines = [line for line in lines if line.total is not None]
    figures = result.figures if visibility == "public" else ()
    lone = lines[0] if len(lines) == 1 else Line()
    return Card(
        title=known.text(title),
        subtitle=known.text(description),
        lines=tuple(line for line in lines if line != Line()),
        verdict=(known.text(result.verdict) or lone.verdict) if told else "",
        tone=(result.tone if result.verdict or not lone.verdict else lone.tone) if told else "neutral",
        notes=tuple(filter(None, map(known.text, (*figures, *result.notes)))) if told else (),
        meters=tuple(_public_meters(known, result)) if told else (),
        portrait=_portrait(known, title, rolls),
        cast=tuple(_cast(known, people_in_order(title, rolls, result if told else None))),
        part=result.part if told or result.part != "bout" else "roll",
        beat=result.beat if told else "",
        waits=result.waits and told,
        graded=result.graded and told,
        was=result.was if told else "",
        next_up=known.text(result.next_up) if told else "",
    )


def _line_in_words(line: Line, rolled: bool, with_sum: bool) -> str:
    if rolled and with_sum and line.bonus and line.total is not None and not line.dice:
        faces = [number(line.total - line.bonus)]
    elif rolled:
        faces = [listed_faces(line.dice[:12], marked_face)] if line.dice else []
    else:
        counts = Counter(die.sides for die in line.dice)
        faces = [written(f"{count if count > 1 else ''}{die_name(sides)}") for sides, count in counts.items()]
    words = [" ".join(faces)]
    if line.bonus:
        words.append(signed(line.bonus, " "))
    if rolled and line.total is not None and words != [number(line.total)]:
        words.append(f"= {number(line.total)}" if faces else number(line.total))
    return say(joined([" ".join(words).strip(), line.target], ", "))


def public_line(card: Card | None, rolled: bool = True) -> str:
    """A card in one line. Before the roll, the dice and the verdict are named but not filled in."""
    if card is None:
        return _("nothing")
    parts = [joined([card.title, " ".join(say(card.subtitle).splitlines())], ": ")]
    for line in card.lines:
        several = len(card.lines) > 1
        verdict = line.verdict if several and rolled else ""
        # The cards of release 1 have no part, and are exported as they were.
        numbers = _line_in_words(line, rolled, with_sum=bool(card.part))
        if numbers or verdict or not card.graded:
            parts.append(joined([line.who if several else "", numbers, verdict], " "))
    if rolled:
        parts += [card.verdict, *card.notes, *(joined([one.label, one.value], " ") for one in card.meters)]
    elif card.verdict or any(line.verdict for line in card.lines):
        parts.append(_("then the outcome"))
    return say(joined(parts))
