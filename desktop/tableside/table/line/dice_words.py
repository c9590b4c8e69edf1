"""Finds where dice end in a line, since they can hold spaces, commas and signs of their own."""

import re
from collections.abc import Sequence

from tableside.dice import FATE, parse
from tableside.i18n import _
from tableside.table.core.state import Refusal

_START = re.compile(
    r"(?:[/!]r(?:oll)?\s*)?(?:[0-9]+(?:x\s*|\s*#\s*))?"
    r"(?:[-+−–*/()0-9]|(?:max\(|min\(|floor\(|\{)[0-9,\s]*+)*+"
    r"[dw](?:[0-9%]|f(?![a-z])|f(?=k|d[hl]))",
    re.IGNORECASE,
)
_END = re.compile(r'[\s,:#"“”„]|$')
_GOES_ON = re.compile(
    r"[-+*/×÷!<>=≤≥\[]|(?:adv|advantage|dis|disadvantage|cs|[dp][hl]|k[hl])$"
    r"|(?:k[hl]?|[dp][hl]|r[ro]?|cs|t|f|min?|max?|i?e|ir)[0-9<>=≤≥]",
    re.IGNORECASE,
)


def end_of_dice(line: str, start: int) -> int | None:
    """Returns the end of the dice that begin here, at the first space outside brackets, or else None."""
    if not (found := _START.match(line, start)):
        return None
    depth, first_end = 0, None
    for at in range(start, len(line) + 1):
        if at >= found.end() and _END.match(line, at):
            first_end = first_end or at
            if depth <= 0:
                return at
            if line[at : at + 1] == ":":
                break
        depth += (line[at : at + 1] in ("(", "{", "[")) - (line[at : at + 1] in (")", "}", "]"))
    return first_end


def goes_on(dice: str, piece: str, following: str) -> bool:
    """Returns whether the next piece of a line belongs to the dice before it, as in `d20 adv + 5`."""
    if dice[-1] in "-+*/×÷<>=≤≥":
        return True
    if piece.startswith("="):
        return False
    # Real Fate dice are no sum: 4dF + - 0 +.
    if re.search(r"[dw]f", dice, re.IGNORECASE) and not piece.strip("+-0"):
        return piece in ("+0", "-0") or (piece in ("+", "-") and bool(following.strip("+-0")))
    return _GOES_ON.match(piece) is not None


def fate_dice(notation: str, pieces: Sequence[str]) -> Sequence[str]:
    """Returns the first pieces if they are the signs for this notation's Fate dice, or else none."""
    count, signs = sum(term.count for term in parse(notation).dice if term.sides == FATE), ""
    for length, piece in enumerate(pieces, 1):
        signs += piece
        if len(signs) > count or piece.strip("+-0"):
            break
        if len(signs) == count:
            return pieces[:length]
    if pieces[0].strip("0") and not pieces[0].strip("+-0"):
        # Handed on, a stray sign would pass or fail the roll.
        reason = _("Type +, − or 0 for each Fate die. This roll has {count}.").format(count=count)
        raise Refusal(reason if count else _("Write a sign and its number together, as in +2."))
    return ()
