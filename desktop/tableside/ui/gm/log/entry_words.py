"""A log entry in the few words that the GM's lists have room for."""

from collections.abc import Iterable

from tableside.dice import FATE
from tableside.dice.words import listed_faces
from tableside.i18n import _
from tableside.table.core.log import Entry, Result, ResultRow
from tableside.table.core.messages import Text, joined, number, parts_of, say, signed
from tableside.table.stage.log_cards import is_kept_back

TONES = {"good": "good", "bad": "bad", "neutral": "text"}
MARKS = {"good": "✓", "bad": "✗", "neutral": ""}
_MOST_FACES = 12
SECRECY = {
    "target_hidden": _("target not shown"),
    "verdict_only": _("only the outcome shown"),
    "dice_only": _("only the dice shown"),
    "gm_only": _("not shown"),
}
_AGAINST, _AGAINST_AT_MOST = _("against {target}"), _("against {target} or less")
_ROLLED, _REAL_DIE, _RULED, _CORRECTED = _("rolled {faces}"), _("real die"), _("your ruling"), _("corrected")
OWN_WORDS = (*SECRECY.values(), _AGAINST, _AGAINST_AT_MOST, _ROLLED, _REAL_DIE, _RULED, _CORRECTED)
"""All that is said here and is not stored with an entry. A search must know it."""


def sum_of(roll: ResultRow) -> str:
    """Returns one throw in words, such as "9 + 3 against 10"."""
    faces = roll.dice[:_MOST_FACES]
    plain = all(die.kept and die.face >= 0 and die.sides != FATE and die.worth is None for die in roll.dice)
    rolled = sum(die.face for die in roll.dice)
    # The row of damage keeps only its dice and its total.
    is_damage = roll.veiled and not roll.who and plain and roll.total is not None
    bonus = (roll.total or 0) - rolled if is_damage else roll.bonus or 0
    summed = plain and roll.total == rolled + bonus
    words = [listed_faces(faces).replace(" ", "+" if summed else " ") + "…" * (len(roll.dice) > _MOST_FACES)]
    if bonus and faces:
        words.append(signed(bonus, " "))
    return " ".join([*words, against(roll.target, roll.at_most)]).strip()


def named_total(roll: ResultRow) -> str:
    """Returns a name with its total, which must not run into a look-alike's number."""
    name = say(roll.who or "")
    total = "" if roll.total is None else number(roll.total)
    return say(joined([name, f"({total})" if total and name[-1:].isdigit() else total], " "))


def against(target: int | None, at_most: bool = False) -> str:
    wording = _AGAINST_AT_MOST if at_most else _AGAINST
    return "" if target is None else wording.format(target=number(target))


def worded_verdict(roll: ResultRow) -> Text:
    """Returns a throw's verdict, unless it is a plain one that its mark tells."""
    return "" if say(roll.verdict) in (_("Success"), _("Failure")) else roll.verdict


def _phrases(texts: Iterable[Text]) -> set[str]:
    """Returns the smallest parts that these texts were joined from."""
    found = set[str]()
    for text in texts:
        parts = parts_of(text)
        found |= _phrases(parts) if parts[1:] else {say(text)}
    return found


def new_in_remark(result: Result, with_verdicts: bool) -> Text:
    """Returns the remark without the parts that repeat the notes, or the rows if those are shown whole."""
    rows = (part for roll in result.rolls for part in (roll.who or "", roll.verdict))
    said = _phrases([*result.notes, *(rows if with_verdicts else ())])
    parts = parts_of(result.remark)
    kept = [part for part in parts if not _phrases([part]) <= said]
    return result.remark if len(kept) == len(parts) else joined(kept)


def sums_of(result: Result) -> str:
    """Returns each total with its target. A target that they all share is given once, at the end."""
    if len(result.rolls) == 1:
        return sum_of(result.rolls[0])
    targets = {roll.target for roll in result.rolls}
    shared = targets.pop() if len(targets) == 1 else None

    def one(roll: ResultRow) -> Text:
        own = against(roll.target, roll.at_most) if shared is None else ""
        words = joined([MARKS[roll.tone], named_total(roll), own], " ")
        return joined([words, worded_verdict(roll)], ": ")

    at_most = all(roll.at_most for roll in result.rolls)
    return say(joined([joined(map(one, result.rolls), ", "), against(shared, at_most)], " "))


def score_of(result: Result) -> tuple[str, str]:
    """Returns the mark and total that stand at the right of a row, and their colour."""
    if len(result.rolls) != 1 or (result.rolls[0].veiled and not result.rolls[0].who):
        return (MARKS[result.tone], TONES[result.tone]) if result.verdict else ("", "text")
    roll = result.rolls[0].but(tone=result.tone) if result.verdict else result.rolls[0]
    return f"{MARKS[roll.tone]} {'' if roll.total is None else number(roll.total)}".strip(), TONES[roll.tone]


def facts_of(entry: Entry, worded: Text = "") -> list[Text]:
    """Returns an entry's outcome and sums. `worded` is its verdict where its exchange words that anew."""
    result = entry.result
    lone = result.rolls[0] if len(result.rolls) == 1 else None
    # A plain pass or fail is already told by the mark beside the total.
    says_more = lone and (lone.at_most or lone.total is None or result.overridden or result.graded)
    own = lone.verdict if lone and says_more else ""
    return [
        worded or result.verdict or (own if result.graded else ""),
        _ROLLED.format(faces=sums) if (sums := sums_of(result)) and entry.topic == "resistance" else sums,
        "" if worded or result.graded else own,
        *result.figures,
        *result.notes,
        new_in_remark(result, with_verdicts=lone is None),
    ]


def marks_of(entry: Entry, waiting: bool) -> list[str]:
    """Returns how secret an entry is, and what the GM had a hand in."""
    result = entry.result
    return [
        _("not shown yet") if waiting else SECRECY[entry.visibility] if is_kept_back(entry) else "",
        _REAL_DIE if any(roll.typed and roll.total is not None for roll in result.rolls) else "",
        _RULED if result.overridden else "",
        _CORRECTED if entry.corrected else "",
    ]
