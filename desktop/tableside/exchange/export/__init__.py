"""The export of the log, a piece at a time, so that a long campaign needs no more memory than a short one."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import chain

from tableside.exchange.export import page, text
from tableside.exchange.export.chapters import in_chapters, only
from tableside.exchange.export.for_gm import campaign_notes, gm_parts, notes_left_open
from tableside.exchange.export.for_players import players_parts
from tableside.exchange.export.gathering import gathered
from tableside.exchange.export.parts import Chapter, Heading, Part
from tableside.i18n import N_, _
from tableside.table.core.ledger import LogReader
from tableside.table.core.state import Refusal, State
from tableside.table.journal.evenings import (
    Evening,
    PlayersEvening,
    Sitting,
    division,
    evening_numbered,
    latest_played,
    no_such_evening,
)
from tableside.typed_text import without_controls

SUFFIXES = {"html": ".html", "markdown": ".md", "csv": ".csv"}

_WARNING = N_(
    "The GM's version, with secrets: do not hand it to the players. "
    "Secret results are marked. Turns, set-up and notes were never shown."
)


def export(
    state: State,
    log: LogReader,
    format: str,
    *,
    players: bool,
    name: str = "",
    last_scene: bool = False,
    evenings: Collection[Sitting] | None = None,
    separator: str = ",",
) -> Iterator[str]:
    """Yields the text of an export in pieces.

    A piece may be empty, and none takes long. `name` is the campaign's, which the players never get.
    `evenings` are of the version's own division, and leave all others out.
    """
    read = partial(players_parts if players else gm_parts, state, log)
    sittings: Sequence[Sitting] = division(state, PlayersEvening) if players else division(state, Evening)
    is_named = isinstance(sittings[0], Evening) and bool(sittings[0].name)
    by_evening = not last_scene and (evenings is not None or len(sittings) > 1 or is_named)
    parts = in_chapters(read(), sittings) if by_evening else _last_scene(read) if last_scene else read()
    if evenings is not None:
        last = max(evenings, key=lambda one: one.start, default=None)
        parts = chain(
            only(parts, evenings), notes_left_open(state, log, last) if isinstance(last, Evening) else ()
        )
    elif not (players or last_scene):
        parts = chain(parts, campaign_notes(state))
    parts = gathered(parts, together=format != "csv")
    is_long = by_evening and evenings is None
    title = name if not players else _("The campaign's record") if is_long else _("The evening's record")
    warning = "" if players else _(_WARNING)
    if format == "csv":
        return text.table(parts, not players, separator, by_evening)
    if format == "markdown":
        return text.markdown(parts, title, warning)
    return map(without_controls, page.page(parts, title, _(state.game.title), warning, log.image))


def find_evening(state: State, log: LogReader, number: int | None, *, players: bool) -> Sitting:
    """Returns the evening that has this number in a version, or for None the last that was played.

    Raises Refusal if there is no such evening.
    """
    if not players:
        return latest_played(state, Evening) if number is None else evening_numbered(state, number)
    if number is None:
        return latest_played(state, PlayersEvening)
    count = 0
    for part in in_chapters(players_parts(state, log), division(state, PlayersEvening)):
        if isinstance(part, Chapter) and (count := part.number) == number:
            return part.sitting
    raise no_such_evening(number, count) if count else Refusal(_("The players have been shown nothing yet."))


def _last_scene(read: Callable[[], Iterator[Part]]) -> Iterator[Part]:
    """Yields the parts of the last scene alone.

    It goes by the version's own headings, so the players' cannot tell of a scene that they never saw.
    """
    headings = 0
    for part in read():
        headings += isinstance(part, Heading)
        yield None
    for part in read():
        headings -= isinstance(part, Heading)
        yield part if headings <= 0 else None
