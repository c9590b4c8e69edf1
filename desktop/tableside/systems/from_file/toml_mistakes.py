"""Says in plain words why a line of a game file is not TOML."""

import re
from tomllib import TOMLDecodeError

from tableside.i18n import N_, _
from tableside.systems.from_file.errors import GameFileError

_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_TEXT_OR_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*+"|'[^']*+'|#.*""")
_LONGEST_LINE = 500
_CURLY = "[“”„‘’«»]"
_TWICE = ("Cannot declare", "Cannot overwrite", "Duplicate", "Cannot mutate", "Cannot redefine")
# Each pattern is held against the line without its comment, and with § in the place of each text.
_ADVICE = {
    "^```": N_("Delete the lines with ```, which are no part of the file."),
    _CURLY: N_('It has curly quotation marks. Use straight ones ("), and switch Smart Quotes off.'),
    r"[–—−]\d": N_("It has a dash where a plain minus (-) belongs."),
    r"[^\S \t]|[\u200b\ufeff]": N_("It has a space that does not break. Type its spaces again."),
    '"': N_("A quotation mark is missing. Text ends on the line on which it begins."),
    r"\{[^}]*$": N_("What is in { } stays on one line. For more room, give it a heading in [ ] instead."),
    r",\s*\}": N_("Leave out the comma before the }."),
    r"^\s*(//|;|--|/\*)": N_("A comment begins with #."),
    r"^\s*\[[^=\]]*$": N_("A heading ends with ]."),
    r"^\s*[\w.]+\s*:": N_("Write = between a key and its value."),
    r"^[^=]*(\w\s+\w|[^\W\x00-\x7f])[^=]*(=|\]\s*$)": N_(
        "A key or an id has no spaces or accents. Use _, as in hit_points, and put the words in name."
    ),
    r"=\s*(?!true|false)(?i:true|false|yes|no|wahr|falsch|ja|nein)\s*($|[,}])": N_(
        "Write true or false, in small letters."
    ),
    r"=\s*($|[,}])": N_("The value is missing after the =."),
    r"=\s*-?\d+,\d": N_("Numbers are whole here. For a half, write a formula such as x / 2."),
    r"[§\d}\]]\s+[\w.]+\s*=": N_("Each key has a line of its own, or in { } a comma before it."),
    r"=\s*\[?\s*(?!(true|false|[-+]?\d+)\s*($|[,}\]]))[^\s§\[{]": N_(
        'Text and formulas go in quotes, as in total = "2d6 + skill".'
    ),
}


def _advice(line: str, reason: str) -> str:
    if reason.startswith(_TWICE):
        return _("This key or table is in the file twice.")
    if reason.startswith(("Unescaped", "Invalid hex")):
        return _("Write a backslash twice inside quotes.")
    if reason.startswith("Unclosed array") or (reason == "Invalid value" and line.startswith("[")):
        return _("A list in [ ] lacks a comma or its ], here or in the line above.")
    # Where only some of the marks are curly, the straight ones pair up wrongly.
    is_mixed = line.count('"') % 2 and re.search(_CURLY, line)
    bare = line if is_mixed else _TEXT_OR_COMMENT.sub(lambda found: "§" * (found[0][0] != "#"), line)
    advice = next((words for pattern, words in _ADVICE.items() if re.search(pattern, bare)), "")
    return _(advice) or _("It is not valid TOML ({reason}).").format(reason=reason[:80])


def not_toml(text: str, error: TOMLDecodeError) -> GameFileError:
    """Returns the error that names the line at fault, and how to mend it."""
    found = _PLACE.fullmatch(str(error))
    lines = text.rstrip("\n").split("\n")
    number = min(int(found[2]), len(lines)) if found and found[2] else len(lines)
    line = lines[number - 1][:_LONGEST_LINE]
    problem = _advice(line, found[1] if found else str(error))
    return GameFileError(_("Line {number}").format(number=number), f"“{line.strip()[:60]}”: {problem}")
