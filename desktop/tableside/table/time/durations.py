"""Lengths of time, as the GM types and reads them."""

import re

from tableside.i18n import N_, _, wordings
from tableside.table.core.messages import Message, Phrase, Plural, Text, joined
from tableside.table.core.state import Refusal
from tableside.table.core.timeline import DAY, HOUR, MINUTE

TIME = Phrase("time", "Day {day}, {time}")
ROUNDS = Plural("rounds", "{n} round", "{n} rounds")
DAYS = Plural("days", "{n} day", "{n} days")
HOURS = Phrase("hours", "{n} h")
MINUTES = Phrase("minutes", "{n} min")
SECONDS = Phrase("seconds", "{n} s")

# What can be typed, in any language: one of these words, or its start. The first that fits counts.
_UNITS = {
    1: N_("seconds secs"),
    MINUTE: N_("minutes mins"),
    HOUR: N_("hours hrs"),
    DAY: N_("days"),
}
_ROUND_WORDS = N_("r rd rds round rounds turn turns")
_UNTIL_WORDS = N_("until")
_PART = re.compile(r"\s*(\d{1,6}(?:[.,]\d{1,3})?)\s*([^\W\d]+)\.?\s*")


def _words(listed: str) -> list[str]:
    return " ".join(wordings(listed)).split()


def read_rounds(typed: str) -> int | None:
    """Reads a number of rounds, such as "3 rounds" or "3"."""
    found = re.fullmatch(rf"(\d{{1,6}})\s*({'|'.join(_words(_ROUND_WORDS))})?\.?", typed.strip().lower())
    return int(found[1]) if found else None


def read_named_round(typed: str) -> int | None:
    """Reads the number of a round, such as "round 4" or "until round 4"."""
    until, round = ("|".join(_words(listed)) for listed in (_UNTIL_WORDS, _ROUND_WORDS))
    found = re.fullmatch(rf"(?:(?:{until})\s+)*(?:{round})\s*(\d{{1,6}})", typed.strip().lower())
    return int(found[1]) if found else None


def _unit(typed: str) -> int | None:
    return next(
        (unit for unit, listed in _UNITS.items() if any(word.startswith(typed) for word in _words(listed))),
        None,
    )


def read_seconds(typed: str) -> int:
    """Reads a length of time as seconds, such as "10 min", "+1 h 30 min" or "1.5 days"."""
    rest, seconds = typed.strip().removeprefix("+").lower(), 0.0
    while part := _PART.match(rest):
        unit = _unit(part[2])
        if unit is None:
            break
        seconds += float(part[1].replace(",", ".")) * unit
        rest = rest[part.end() :]
    if rest or seconds < 1:
        raise Refusal(_("Give a length of time, such as 10 min, 8 h or 2 days."))
    return round(seconds)


def length(seconds: int) -> Text:
    """Words a length of time in its two largest units."""
    parts = []
    for phrase, unit in ((DAYS, DAY), (HOURS, HOUR), (MINUTES, MINUTE), (SECONDS, 1)):
        count, seconds = divmod(seconds, unit)
        if count:
            parts.append(phrase(n=count))
    return joined(parts[:2], " ")


def time_of_day(seconds: int) -> Message:
    day, rest = divmod(seconds, DAY)
    return TIME(day=day + 1, time=f"{rest // HOUR:02}:{rest % HOUR // MINUTE:02}")
