"""Lengths of time, as the GM types and reads them."""

import re

from tableside.i18n import _
from tableside.table.messages import Message, Phrase, Plural, Text, joined
from tableside.table.state import Refusal
from tableside.table.timeline import DAY, HOUR, MINUTE

TIME = Phrase("time", "Day {day}, {time}")
ROUNDS = Plural("rounds", "{n} round", "{n} rounds")
DAYS = Plural("days", "{n} day", "{n} days")
HOURS = Phrase("hours", "{n} h")
MINUTES = Phrase("minutes", "{n} min")
SECONDS = Phrase("seconds", "{n} s")

_UNITS = {"seconds": 1, "secs": 1, "minutes": MINUTE, "mins": MINUTE, "hours": HOUR, "hrs": HOUR, "days": DAY}
_PART = re.compile(r"\s*(\d{1,6}(?:[.,]\d{1,3})?)\s*([a-z]+)\s*")


def read_seconds(typed: str) -> int:
    """Reads "10 min", "+1 h 30 min" or "1.5 days"."""
    rest, seconds = typed.strip().removeprefix("+").lower(), 0.0
    while part := _PART.match(rest):
        unit = next((length for name, length in _UNITS.items() if name.startswith(part[2])), None)
        if unit is None:
            break
        seconds += float(part[1].replace(",", ".")) * unit
        rest = rest[part.end() :]
    if rest or seconds < 1:
        raise Refusal(_("Give a length of time, such as 10 min, 8 h or 2 days."))
    return round(seconds)


def length(seconds: int) -> Text:
    """The two largest units."""
    parts = []
    for phrase, unit in ((DAYS, DAY), (HOURS, HOUR), (MINUTES, MINUTE), (SECONDS, 1)):
        count, seconds = divmod(seconds, unit)
        if count:
            parts.append(phrase(n=count))
    return joined(parts[:2], " ")


def time_of_day(seconds: int) -> Message:
    day, rest = divmod(seconds, DAY)
    return TIME(day=day + 1, time=f"{rest // HOUR:02}:{rest % HOUR // MINUTE:02}")
