"""Text that a spreadsheet must not run as a formula."""

import re

# Apostrophes that are there already are looked past, so that taking one off again is exact.
_FORMULA = re.compile(r"'*(?![+-][0-9]+\Z)(?:[\t\r\n]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20])")


def as_text(cell: str) -> str:
    """Puts an apostrophe before a cell that would be run. A signed whole number stays a number."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def as_typed(cell: str) -> str:
    """Takes off the apostrophe that `as_text` put before a cell."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
