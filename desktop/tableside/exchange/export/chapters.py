"""Divides the parts of either version into evenings, and picks one of them out."""

from bisect import bisect
from collections.abc import Collection, Iterable, Iterator, Sequence

from tableside.exchange.export.parts import Chapter, Heading, Part, Passage
from tableside.table.journal.evenings import Evening, Sitting


def in_chapters(parts: Iterable[Part], sittings: Sequence[Sitting]) -> Iterator[Part]:
    """Yields the parts with a chapter where each evening begins, and under it the scene that it begins in.

    The players' evenings are counted as they come, so one in which they were shown nothing leaves no gap.
    """
    starts, place, count = [one.start for one in sittings], -1, 0
    scene: Heading | None = None
    # A title that nothing follows in its evening was put up for the next.
    is_held = False
    for part in parts:
        if part is None:
            yield None
            continue
        at = part.at if isinstance(part, Heading | Passage) else 0
        reached = max(place, bisect(starts, at) - 1, 0)
        begins, is_heading = reached > place, isinstance(part, Heading)
        if is_held and (is_heading or not begins):
            yield scene
        if begins:
            place, count = reached, count + 1
            yield Chapter(place + 1 if isinstance(sittings[place], Evening) else count, sittings[place])
            if scene and not is_heading:
                yield scene
        if isinstance(part, Heading):
            scene = part
        else:
            yield part
        is_held = is_heading
    if is_held:
        yield scene


def only(chapters: Iterable[Part], wanted: Collection[Sitting]) -> Iterator[Part]:
    """Yields the parts of these evenings alone, and stops reading after them."""
    starts, is_wanted = {one.start for one in wanted}, False
    for part in chapters:
        if isinstance(part, Chapter):
            if part.sitting.start > max(starts, default=0):
                return
            is_wanted = part.sitting.start in starts
        yield part if is_wanted else None
