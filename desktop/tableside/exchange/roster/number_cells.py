"""Numbers as stat blocks write them: with a remark, as dice, or as a dash for none."""

import re

_WHOLE = r"[+\-−–]?[0-9]{1,13}"
_DICE = r"([0-9]{1,3})[dw]([0-9]{1,3})(?: ?([+\-−–]) ?([0-9]{1,4}))?"
_MONTH = "(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])"

DATE = re.compile(rf"\d+[-. ]+{_MONTH}|{_MONTH}[-. ]+\d+|\d+([-./])\d\d?\1\d+", re.IGNORECASE)
FRACTION = re.compile(r"1/[2-8]|0[.,][0-9]{1,3}|[½⅓¼⅛]")
_NUMBER = re.compile(
    rf"(?:[+\-−–]?\d+(?:[.,/]\d+)?(?:e[+-]\d+)?|{_DICE})(?: ?[(\[].*|[%*])?|[½⅓¼⅛]", re.IGNORECASE
)
# "2 d6" and "12 or 15" do not say which number is meant.
_WORDS = r"[,;]? (?!(?:or|to|oder|bis|x|k)\b|[dw][0-9])[^\W\d].*"
_WITH_REMARK = re.compile(rf"({_WHOLE}(?: ?/ ?[0-9]{{1,13}})?)(?: ?[(\[].+| ?[%*†]+|{_WORDS})", re.IGNORECASE)
_HIT_DICE = re.compile(rf"{_DICE}(?: ?\(([0-9]{{1,5}})\))?", re.IGNORECASE)


def is_number(cell: str) -> bool:
    """Returns whether a cell is a number of any kind, and so neither a name nor a header."""
    return bool(_NUMBER.fullmatch(cell.strip()))


def is_dash(cell: str) -> bool:
    return bool(cell.strip()) and not cell.strip().strip("-−–—")


def without_remark(cell: str) -> str:
    """Returns the 15 of "15 (natural armor)", or an empty string if the cell is not of that kind."""
    found = _WITH_REMARK.fullmatch(" ".join(cell.split()))
    return found[1] if found and not DATE.fullmatch(cell.removesuffix(".")) else ""


def average_of_dice(cell: str) -> str:
    """Returns the 7 of "2d6" and of "2d6 (7)", or an empty string if the cell is not of that kind."""
    if not (found := _HIT_DICE.fullmatch(cell)):
        return ""
    count, sides, sign, added, given = found.groups()
    return given or str(int(count) * (int(sides) + 1) // 2 + int(added or 0) * (1 if sign == "+" else -1))
