"""A few lines on the last evening, made from the players' version of the export and nothing else."""

from collections.abc import Iterator
from textwrap import shorten
from typing import NamedTuple

from tableside.exchange.export.chapters import in_chapters, only
from tableside.exchange.export.for_players import players_parts
from tableside.exchange.export.gathering import gathered
from tableside.exchange.export.parts import Heading, Passage
from tableside.i18n import _
from tableside.table.core.ledger import LogReader
from tableside.table.core.messages import Message, Text, joined, say
from tableside.table.core.player_view import Card
from tableside.table.core.state import Refusal
from tableside.table.core.steps import Steps, finish
from tableside.table.dispatcher import Table
from tableside.table.journal.evenings import PlayersEvening, division
from tableside.table.journal.outline import entries_before
from tableside.table.people.resistances import IS_HIT, TAKES
from tableside.table.stage.falls import fall_on

_MOST_SCENES, _MOST_MOMENTS, _LONGEST_SENTENCE = 3, 6, 110
_SMALL_BEATS = ("critical", "fight", "waking")
_BIG, _STORY, _DEED, _ROLL = 4, 3, 2, 1


class _Moment(NamedTuple):
    weight: int
    place: int
    scene: int
    words: str


def recap(table: Table) -> Steps[str]:
    """Returns the text for "Previously". Raises Refusal if the players have seen nothing to tell of."""
    state, log, sittings = table.state, table.ledger, division(table.state, PlayersEvening)
    latest = sittings[-1]
    evening = latest if latest.played and latest.is_over(table.now()) else sittings[-2:][0]
    start = yield from _start_for(log, evening)
    parts = only(in_chapters(players_parts(state, log, start), sittings), [evening])
    titles, moments = [""], dict[tuple[int, str], _Moment]()
    for place, part in enumerate(gathered(parts, together=False)):
        if part is None:
            yield
        elif isinstance(part, Heading):
            titles.append(part.title)
        elif isinstance(part, Passage):
            scene = len(titles) - 1
            for weight, words in _told_by(part.card):
                moments[scene, say(words)] = _Moment(weight, place, scene, _sentence(words))
    if not (paragraphs := _paragraphs(titles, list(moments.values()))):
        raise Refusal(_("The players have not been shown anything yet that a recap could tell."))
    return "\n\n".join(paragraphs)


def recap_at_once(table: Table) -> str:
    return finish(recap(table))


def _start_for(log: LogReader, evening: PlayersEvening) -> Steps[int]:
    """Returns an id from which reading gives all of an evening, and the title that it began under."""
    start = evening.reaches_back_to
    for entry in entries_before(log, start) if start else ():
        if entry is None:
            yield
        elif titled := [one.public for one in entry.snapshots if one.public and one.public.title is not None]:
            start = int(entry.id)
            if not titled[-1].pause:
                break
    return start


def _told_by(card: Card) -> Iterator[tuple[int, Text]]:
    """Yields what a card is worth telling for, if anything, with how much."""
    titled = joined([card.title, card.subtitle], ": ")
    if card.handout:
        return
    # What befalls numbered look-alikes matters less.
    are_extras = card.cast and all(not one.hero and say(one.name)[-1:].isdigit() for one in card.cast)
    big = _DEED if are_extras else _BIG
    if card.beat == "fall" and card.part != "news" and card.cast:
        yield big, fall_on(card, card.cast[0].name)
    elif card.beat and card.beat not in _SMALL_BEATS:
        # A reward matters less than what became of someone.
        yield (
            min(big, _STORY) if card.beat == "reward" else big,
            joined([titled, card.verdict, *card.notes[-1:]], " – "),
        )
    elif card.part == "end" or not (card.part or card.lines or card.verdict or card.meters):
        yield _STORY, card.subtitle if card.subtitle and not card.cast else titled
    elif (
        isinstance(card.title, Message)
        and card.title.id in (IS_HIT.id, TAKES.id)
        and card.cast
        and not (card.cast[0].hero or are_extras)
    ):
        yield _STORY, _("{who} is wounded").format(who=say(card.cast[0].name))
    elif card.part not in ("news", "harm", "after", "bout") and (card.verdict or card.subtitle):
        stands_out = card.subtitle or card.beat or any(line.critical for line in card.lines)
        # The GM's own words say more than the name of a skill.
        doer = card.cast[0].name if card.subtitle and len(card.cast) == 1 else card.title
        deed = joined([doer, card.subtitle], ": ")
        yield _DEED if stands_out else _ROLL, f"{say(deed)} ({say(card.verdict)})" if card.verdict else deed


def _short(text: str) -> str:
    line = " ".join(text.split())
    cut = shorten(line, _LONGEST_SENTENCE, placeholder="…")
    return f"{line[:_LONGEST_SENTENCE]}…" if cut == "…" != line else cut


def _sentence(words: Text) -> str:
    text = _short(say(words))
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def _paragraphs(titles: list[str], moments: list[_Moment]) -> list[str]:
    """Returns the scenes in which most happened and the last one, each with its weightiest moments."""

    def worth(scene: int) -> tuple[bool, list[int], int]:
        weights = sorted((one.weight for one in moments if one.scene == scene), reverse=True)
        return scene == len(titles) - 1, weights[:_MOST_MOMENTS], scene

    # The first title is the one that the evening began under, and may be all that is left of the last.
    told = {one.scene for one in moments} | {
        at for at, title in enumerate(titles) if title and (at > 1 or not titles[2:])
    }
    scenes = sorted(sorted(told, key=worth)[-_MOST_SCENES:])
    ranked = sorted((one for one in moments if one.scene in scenes), reverse=True)
    best_of_each = {one.scene: one for one in reversed(ranked)}.values()
    chosen = [*best_of_each, *(one for one in ranked if one not in best_of_each and one.weight > _ROLL)]
    in_order = sorted(chosen[:_MOST_MOMENTS], key=lambda one: one.place)
    sentences = {scene: "\n".join(one.words for one in in_order if one.scene == scene) for scene in scenes}
    return [say(joined([_short(titles[scene]).upper(), sentences[scene]], "\n")) for scene in scenes]
