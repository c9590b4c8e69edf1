"""Tells from the log's stored text that a word is nowhere in it, which is far quicker than wording it."""

import re
from collections.abc import Iterable

from tableside.table.core.ledger import LogReader
from tableside.table.core.messages import say, sources_of
from tableside.table.stage.story_words import VERDICTS
from tableside.ui.gm.log.entry_words import OWN_WORDS

_LETTERS = re.compile(r"[^\W\d_]+")
"""No wording puts two texts together without a sign between, so a run of letters has a single source."""
_ESCAPE = "\\u"
"""Another program may have stored any letter this way."""
_PAGE = 1000


class Traces:
    """Looks through the log, page by page, for what each of some words must have left in its stored text."""

    def __init__(self, log: LogReader, words: Iterable[str]) -> None:
        runs = {run for word in words for run in _LETTERS.findall(word)}
        added = _added_words() if runs else ""
        self._missing = [_signs_of(run) for run in runs if run not in added]
        self._pages = log.stored_text(_PAGE)
        self.at_end = False

    def all_found(self) -> bool:
        """Looks through one more page if any is missing, and returns whether all the words may be there."""
        if self._missing:
            page = next(self._pages, [])
            # One by one, since folding is far quicker for a text that is all ASCII.
            self.at_end, text = not page, "".join(map(str.casefold, page))
            self._missing = [signs for signs in self._missing if not any(one in text for one in signs)]
        return not self._missing


def _added_words() -> str:
    """Returns all that the log may say of an entry without having it from the entry."""
    return " ".join([*OWN_WORDS, *(say(one()) for one in VERDICTS)]).casefold()


def _signs_of(run: str) -> set[str]:
    """Returns the texts of which an entry holds one, if its words have this run of letters."""
    # Fate dice are stored as 4dF, whatever letter the language has for a die.
    as_dice = f"d{run[1:]}" if run[1:2] in ("", "f") else run
    return {run, as_dice, _ESCAPE, *(one.casefold() for one in sources_of(run))}
