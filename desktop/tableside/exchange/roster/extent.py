"""How large a workbook's sheets are, found without making room for them.

A file of a kilobyte can put a value in XFD1048576, or repeat a long text a million times.
"""

import re
from xml.parsers import expat

from tableside.exchange.roster.grid import MOST_CELLS, MOST_TEXT, check_extent, too_large

_MOST_ELEMENTS = 2 * MOST_CELLS
_REFERENCE = re.compile(r"([A-Za-z]{1,3})([0-9]{1,9})")
_ODS_CELLS = ("table:table-cell", "table:covered-table-cell")


class Extent:
    """A running measure of a workbook's sheets.

    It raises RosterError at the first cell past a limit, and ValueError for what no workbook holds.
    """

    def __init__(self) -> None:
        self._elements = self._text = self._earlier_cells = 0
        self._height = self._width = self._row = self._column = 0
        self._rows_repeated = self._columns_repeated = 1
        self._shared_lengths: list[int] = []
        self._words: list[str] = []
        self._length = 0
        self._is_shared = self._has_value = False

    def measure(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._read
        parser.EntityDeclHandler = _refuse_entity
        parser.Parse(xml, True)
        self._next_sheet()

    def _next_sheet(self) -> None:
        self._earlier_cells += self._height * self._width
        self._height = self._width = self._row = self._column = 0
        self._rows_repeated = 1

    def _read(self, text: str) -> None:
        self._length += len(text)
        if self._is_shared:
            self._words.append(text)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        if self._elements > _MOST_ELEMENTS:
            check_extent(0, 0, self._elements)
        local = name.rpartition(":")[2]
        if local in ("v", "is", "f"):
            self._has_value = True
            self._words.clear()
        elif local == "c":
            self._start_cell(1, has_value=False)
            self._is_shared = attributes.get("t") == "s"
            if "r" in attributes:
                self._row, self._column = _position(attributes["r"])
        elif name in _ODS_CELLS:
            has_value = any(key.startswith("office:") or key == "table:formula" for key in attributes)
            self._start_cell(_count(attributes, "table:number-columns-repeated"), has_value)
            self._length = sum(map(len, attributes.values())) if "office:string-value" in attributes else 0
        elif local == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
        elif name == "table:table-row":
            self._rows_repeated = _count(attributes, "table:number-rows-repeated")
            self._row, self._column = self._row + self._rows_repeated, 0
        elif name == "text:s":
            self._length += _count(attributes, "text:c")
        elif local == "si":
            self._length = 0
        elif local == "sst":
            check_extent(0, 0, int(attributes.get("uniqueCount", 0)))

    def _start_cell(self, repeated: int, has_value: bool) -> None:
        self._columns_repeated, self._has_value, self._length = repeated, has_value, 0
        self._column += repeated

    def _end(self, name: str) -> None:
        local = name.rpartition(":")[2]
        if local == "v" and self._is_shared and self._words:
            self._length += self._shared_lengths[int("".join(self._words))]
        elif local == "c" or name in _ODS_CELLS:
            self._is_shared = False
            if self._has_value:
                self._count_cell()
        elif local == "si":
            self._shared_lengths.append(self._length)
        elif name == "table:table":
            self._next_sheet()

    def _count_cell(self) -> None:
        if self._row > self._height or self._column > self._width:
            self._height, self._width = max(self._height, self._row), max(self._width, self._column)
            check_extent(self._height, self._width, self._earlier_cells + self._height * self._width)
        self._text += self._length * self._columns_repeated * self._rows_repeated
        if self._text > MOST_TEXT:
            raise too_large()


def _count(attributes: dict[str, str], key: str) -> int:
    if (count := int(attributes.get(key, 1))) < 0:
        raise ValueError(key)
    return count


def _position(reference: str) -> tuple[int, int]:
    if not (found := _REFERENCE.fullmatch(reference)):
        raise ValueError(reference)
    column = 0
    for letter in found[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]), column


def _refuse_entity(*declaration: object) -> None:
    raise ValueError("entity")
