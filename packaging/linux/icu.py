"""Qt's wheel brings all of ICU's data, a fifth of the download. Qt asks it for little but sorting."""

import re
import struct
from itertools import pairwise

import recipe

# Qt or Python has its own of all these but the last.
_UNUSED = re.compile(
    rb"""icudt\w+/(
        (curr|lang|region|unit|zone|rbnf)/.* | unames\.icu  # display names
        | [a-z]{2,3}(_[A-Z0-9]\w*)?\.res                     # formats of dates and numbers
        | (brkitr|translit)/.* | .*\.cnv                     # word breaks, transliteration, old encodings
        | coll/(zh|ja|ko)\.res                               # East Asian sort orders
    )""",
    re.VERBOSE,
)
_HEADER = re.compile(rb"(..)\xda\x27.{8}CmnD", re.DOTALL)
_ENTRY = struct.Struct("<II")


def without_unused_data(library: bytes) -> bytes:
    """Items leave the table of contents and become zeros, which pack to nothing. Nothing else moves."""
    header = _HEADER.search(library)
    if header is None:
        raise recipe.BuildError("Qt's ICU data has a layout that this build does not know.")
    table = header.start() + int.from_bytes(header[1], "little")
    (count,) = struct.unpack_from("<I", library, table)
    entries = list(_ENTRY.iter_unpack(library[table + 4 : table + 4 + count * _ENTRY.size]))
    trimmed, kept = bytearray(library), []
    # An item ends where the next begins. The last has no known end, so it stays.
    for (name, start), (_name, end) in pairwise(entries):
        if _UNUSED.fullmatch(library[table + name : library.index(0, table + name)]):
            trimmed[table + start : table + end] = bytes(end - start)
        else:
            kept.append(_ENTRY.pack(name, start))
    kept.append(_ENTRY.pack(*entries[-1]))
    contents = struct.pack("<I", len(kept)) + b"".join(kept)
    trimmed[table : table + len(contents)] = contents
    return bytes(trimmed)
