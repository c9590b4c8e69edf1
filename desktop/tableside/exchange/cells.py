"""Text that a spreadsheet must not run as a formula."""

import re

# Apostrophes that are there already are looked past, so that taking one off again is exact.
_FORMULA = re.compile(r"'*(?![+-][0-9]+\Z)(?:[\t\r\n]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20])")


def as_text(cell: str) -> str:
    """With an apostrophe before it where it would be run. A signed whole number stays a number."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def as_typed(cell: str) -> str:
    """Undoes `as_text`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
