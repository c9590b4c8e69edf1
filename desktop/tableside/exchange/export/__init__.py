"""The export of the log, a piece at a time, so that a long campaign needs no more memory than a short one."""

from collections.abc import Callable, Iterator
from functools import partial

from tableside.exchange.export import page, text
from tableside.exchange.export.for_gm import gm_parts
from tableside.exchange.export.for_players import players_parts
from tableside.exchange.export.gathering import gathered
from tableside.exchange.export.parts import Heading, Part
from tableside.i18n import N_, _
from tableside.table.core.ledger import LogReader
from tableside.table.core.state import State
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
    separator: str = ",",
) -> Iterator[str]:
    """Yields the text of an export in pieces.

    A piece may be empty, and none takes long. `name` is the campaign's, which the players never get.
    """
    read = partial(players_parts if players else gm_parts, state, log)
    parts = gathered(_last_scene(read) if last_scene else read(), together=format != "csv")
    title = _("The evening's record") if players else name
    warning = "" if players else _(_WARNING)
    if format == "csv":
        return text.table(parts, not players, separator)
    if format == "markdown":
        return text.markdown(parts, title, warning)
    return map(without_controls, page.page(parts, title, _(state.game.title), warning, log.image))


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
