"""The result of a roll of a game file, in words."""

from collections.abc import Iterator

from msgspec import structs

from tableside.dice import Throw
from tableside.i18n import _
from tableside.systems.from_file import format
from tableside.systems.from_file.document import Document
from tableside.systems.from_file.rolls import secrecy
from tableside.systems.from_file.rolls.consequences import Consequences
from tableside.systems.from_file.rolls.judging import Judging
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Message, Phrase, State, Text

ROLLS = Phrase("file.rolls", "{who}: {roll}")
DOES_TO = Phrase("file.does_to", "{who} {verb} {victims}")
DOES = Phrase("file.does", "{who} {verb}")
AGAINST = Phrase("file.against", "{who} against {victims}: {roll}")
SEVERAL = Phrase("file.several", "{roll}")
BEFALLS = Phrase("file.befalls", "{who}: {what}")


def what_is_rolled(document: Document, judging: Judging, index: int = 0, publicly: bool = False) -> Text:
    """Returns the roll's name with what was picked for it. The GM's words on a foe's sheet stay secret."""
    mechanic, side, game = judging.mechanic, judging.choices.sides[index], document.description
    picked = map(mechanic.choices.trait_label, mechanic.choices.picked(side))
    is_open = not publicly or judging.roll.person(index).hero
    labels = [one for one in picked if is_open or isinstance(one, Message)]
    is_usual = labels and mechanic.spec.id == next(iter(game.rolls))
    name = "" if is_usual else document.word(mechanic.spec.title)
    return table.joined([name, *labels, *mechanic.choices.shown(side)])


def _told_sides(judging: Judging, publicly: bool) -> list[int]:
    """Returns the sides that a result tells of. To the players, a group is those of it who are in sight."""
    return (secrecy.in_sight(judging) if publicly and not judging.opposed else []) or list(judging.sides)


def _title(document: Document, judging: Judging, publicly: bool, alone: int | None = None) -> Message:
    """Returns the title, or that of one side `alone`."""
    roll, verb = judging.roll, judging.mechanic.spec.verb
    sides = _told_sides(judging, publicly)
    if sides[1:] and not judging.opposed:
        return SEVERAL(roll=what_is_rolled(document, judging, sides[0], publicly))
    index = sides[0] if alone is None else alone
    who, what = roll.person(index).person, what_is_rolled(document, judging, index, publicly)
    victim = roll.basis.of(judging.victim(0))
    if alone is not None or not judging.victim(0) or (publicly and victim.hidden):
        return DOES(who=who, verb=document.word(verb)) if verb and not alone else ROLLS(who=who, roll=what)
    if verb:
        return DOES_TO(who=who, verb=document.word(verb), victims=(victim.person,))
    return AGAINST(who=who, victims=(victim.person,), roll=what)


def _shown(thrown: Throw, counts_each: bool) -> Iterator[table.ShownDie]:
    """Yields the dice of a throw. One that ties with a kept die is not struck out, if it may still count."""
    kept = {die.face for die in thrown.dice if die.kept and counts_each}
    return (structs.replace(die, kept=True) if die.face in kept else die for die in table.shown_dice(thrown))


def _row(document: Document, judging: Judging, index: int, score: table.Score) -> table.ResultRow:
    mechanic, played, roll = judging.mechanic, judging.played[index], judging.roll
    pools = [name for name in played.pools if name in mechanic.in_total]
    throws = [judging.throws[judging.key(index, name)] for name in pools]
    readings = mechanic.procedure.readings
    shown = (_shown(one, bool(readings[name])) for name, one in zip(pools, throws, strict=True))
    own = score.outcome
    if judging.compares:
        own = judging.outcome(index) if mechanic.compares_outcomes else None
    row = table.row_of(
        roll, str(index), table.Score(own, score.total, score.target), judging.choices.sides[index].who
    )
    dice = tuple(die for one in shown for die in one) if all(one.dice for one in throws) else ()
    bonus = None if score.total is None else score.bonus
    if bonus is not None and dice and not any(set("*/") & set(one.notation) for one in played.pools.values()):
        # The GM's own dice may have a bonus in their notation.
        bonus = (score.total or 0) - sum(die.adds for one in throws for die in one.dice)
    picked = map(mechanic.choices.trait_label, mechanic.choices.picked(judging.choices.sides[index]))
    return row.but(
        dice=dice,
        bonus=bonus or None,
        bonus_label=table.joined(picked) if bonus and roll.person(index).hero else "",
        at_most=mechanic.is_at_most(played.scope),
        # Behind the screen, a typed sum is shown as the total less the bonus.
        typed=any(one.typed and one.ruled is None for one in throws) and (bool(dice) or bonus is not None),
        veiled=secrecy.dice_tell_of_victim(judging, index),
        title_alone=_title(document, judging, True, index) if judging.opposed else None,
    )


def _notes(document: Document, judging: Judging, consequences: Consequences) -> Iterator[tuple[bool, Text]]:
    """Yields what else the result says, each with whether the players may read it."""
    roll, mechanic, (first, *others) = judging.roll, judging.mechanic, _told_sides(judging, True)
    is_alone = not others
    if step := mechanic.steps.get(roll.choices.kind):
        by = roll.basis.of(roll.choices.by)
        yield (
            not by.hidden,
            document.word(step.title) if is_alone else BEFALLS(who=by.person, what=document.word(step.title)),
        )
    if is_alone or (judging.opposed and not judging.compares):
        text = mechanic.spec.outcomes[judging.outcome(first).id].text
        yield True, text and document.word(text)
    for act in judging.acts:
        if words := consequences.words(act):
            one = roll.basis.of(act.who)
            is_own = is_alone and act.who == roll.choices.sides[first].who
            # A counter is on the sheet, and the players know only their own.
            is_public = (is_own or not one.hidden) and (one.hero or act.verb != "counter")
            yield is_public, words if is_own else BEFALLS(who=one.person, what=words)
            yield False, consequences.limit_met(act)


def _figures(document: Document, judging: Judging) -> Iterator[tuple[bool, Text]]:
    """Yields the values that the roll shows, and the dice that are not part of its total.

    Each comes with whether it is as public as the total.
    """
    mechanic, is_alone = judging.mechanic, len(judging.sides) == 1
    for index, played in enumerate(judging.played):
        who: Text = "" if is_alone else judging.roll.person(index).person
        for id in mechanic.spec.shows if played.marked is None else ():
            words = [who, document.word(format.title_of(id)), table.number(played.scope[id])]
            yield is_alone and secrecy.is_open(judging), table.joined(words, " ")
        for name, pool in played.pools.items():
            if name not in mechanic.in_total:
                thrown = judging.throws[judging.key(index, name)]
                faces = " ".join(table.number(die.face) for die in thrown.dice) or table.number(thrown.total)
                yield False, table.joined([who, judging.pool_label(name, pool), faces], " ")


def _is_graded(judging: Judging) -> bool:
    """Returns whether the outcome is more than a plain pass or fail: a tie, or one of several successes."""
    first, *others = _told_sides(judging, True)
    if judging.compares or (others and not judging.opposed):
        return False
    outcome, usual = judging.outcome(first), [one for one in judging.mechanic.outcomes if not one.critical]
    # The players' screen has its own words for a plain hit and a plain miss.
    spec = judging.mechanic.spec
    is_own_word = spec.victim and (outcome.id not in ("hit", "miss") or judging.roll.choices.follows)
    return (
        bool(is_own_word)
        or judging.opposed
        or outcome.critical
        or not outcome.rank
        or sum(one.passes for one in usual) > 1
    )


def result_of(
    document: Document, judging: Judging, scores: table.Scores, consequences: Consequences
) -> table.Result:
    roll, mechanic = judging.roll, judging.mechanic
    title, public = (_title(document, judging, publicly) for publicly in (False, True))
    notes = [(is_public, words) for is_public, words in _notes(document, judging, consequences) if words]
    states = {one.what for one in judging.acts if one.verb == "state" and not roll.basis.of(one.who).hidden}
    figures = list(_figures(document, judging))
    result = table.Result(
        title=title,
        public_title=None if public == title else public,
        rolls=tuple(_row(document, judging, index, scores[str(index)]) for index in judging.sides),
        notes=tuple(words for is_public, words in notes if is_public),
        figures=tuple(words for is_public, words in figures if is_public),
        remark=table.joined(words for is_public, words in (*figures, *notes) if not is_public),
        secret_target=secrecy.has_secret_target(judging),
        secret_dice=not judging.opposed and secrecy.dice_tell_of_victim(judging, 0),
        overridden=any(one.marked is not None for one in judging.played),
        part="attack"
        if mechanic.spec.victim and not judging.opposed
        else "after"
        if not mechanic.spec.tab
        else "",
        graded=_is_graded(judging),
        beat="death" if "dead" in states else "fall" if "down" in states else "",
    )
    if judging.compares:
        return table.with_verdict(result, scores)
    if judging.opposed:
        first, rival = result.rolls
        # As a list of one, the name is not taken for a winner's.
        verdict = BEFALLS(who=(roll.person().person,), what=first.verdict)
        return structs.replace(result, rolls=(first.but(verdict=""), rival), verdict=verdict, tone=first.tone)
    return result


def at_work(document: Document, state: State, judging: Judging, focus: int) -> str:
    """Tells the GM of what goes into a roll unasked: conditions, and counters that the card does not show."""
    mechanic, index, facts = judging.mechanic, focus if focus in judging.sides else 0, judging.mechanic.facts
    side, parts = judging.choices.sides[index], list[str]()
    own = {*mechanic.deciding, *mechanic.choices.picked(side)}
    for who, names in ((side.who, own), (judging.victim(index), mechanic.victim_names)):
        if (one := state.find(Combatant, who)) and (held := facts.at_work(state, one, names)):
            parts.append(_("counted: {name} is {state}").format(name=one.label, state=table.say(tuple(held))))
    for id, counter in document.description.counters.items():
        if counter.hide_at_zero and id in mechanic.own_names and mechanic.spec.due_when:
            parts.append(f"{document.name(counter)} {table.number(judging.roll.person(index).number(id))}")
    return " · ".join(parts)
