"""Says why notation cannot be read, and offers the spellings that may have been meant."""

import re
from typing import NamedTuple

from tableside.dice.errors import excerpt, one_line
from tableside.dice.terms import HEAD_PATTERN, TERM_PATTERN
from tableside.i18n import _

_LONGEST_OFFER = 40
_COMPARED = r"\s*([<>]=?|[=≤≥]|)\s*([0-9]{0,9})"


class _Stop(NamedTuple):
    """The place where reading stopped."""

    before: str
    rest: str
    term: str
    """The dice term that ends there, if any."""

    def match(self, pattern: str) -> re.Match[str] | None:
        return re.match(pattern, self.rest, re.IGNORECASE)

    def offer(self, found: re.Match[str], instead: str) -> str:
        """Returns the roll with other text for what was found, or just that part of a long one."""
        whole = one_line(self.before.rstrip() + instead + self.rest[found.end() :])
        return whole if len(whole) <= _LONGEST_OFFER else (self.term and excerpt(self.term)) + instead


def hint(text: str, bare: str, position: int) -> str:
    """Returns the message for text that stops making sense at `position`. `bare` has no labels."""
    before = bare[:position].rstrip()
    term = re.search(f"{TERM_PATTERN}$", before, re.IGNORECASE)
    stop = _Stop(text[:position], text[position:], term[0] if term else "")
    return (term and _unclear_rule(stop)) or _unclear_joint(stop, before) or _mistake(stop, before)


def _either_range(sign: str, digits: str) -> tuple[str, str]:
    """Returns a range such as <3 with its number, and without it."""
    return f"{sign}={digits}", f"{sign}={max(0, int(digits) + (1 if sign == '>' else -1))}"


def _spaced_sign(stop: _Stop, sign: str, has_number: bool) -> str:
    """Returns the sign for a rule set off by a space, as in `4d6 r2`, where rollers mean a range by that."""
    return sign if has_number and stop.before[-1].isspace() else ""


def _unclear_rule(stop: _Stop) -> str | None:
    """Returns advice for a rule on dice whose meaning differs between dice rollers, or else None."""
    rule = r"(r[ro]|f|)" if stop.term.endswith("!") else r"(r[ro]|f)"
    if found := stop.match(rule + r"\s*([<>])\s*([0-9]{1,9})"):
        with_it, without = (stop.offer(found, found[1] + one) for one in _either_range(found[2], found[3]))
        message = _("“{sign}” is ambiguous. Write {with_it} to include the {face}, or {without} not to.")
        return message.format(sign=found[2], with_it=with_it, face=found[3], without=without)
    if found := stop.match(r"i?r(?![a-z])" + _COMPARED):
        faces, more = (
            (found[1] or _spaced_sign(stop, "<=", found[2] not in ("", "1"))) + (found[2] or "1"),
            "",
        )
        if found[1] in ("<", ">"):
            with_it, faces = _either_range(found[1], found[2] or "1")
            more = " " + _("To include the {face}, write {faces}.").format(face=found[2] or 1, faces=with_it)
        message = _("“r” is ambiguous. Write {once} to reroll once, or {always} always.")
        once, always = (stop.offer(found, name + faces) for name in ("ro", "rr"))
        return message.format(once=once, always=always) + more
    head = re.match(HEAD_PATTERN, stop.term, re.IGNORECASE)
    if (found := stop.match(r"d([0-9])(?![0-9])")) and head and int(found[1]) < min(4, int(head[1] or 1)):
        return _("To drop the lowest, write {drop}.").format(drop=stop.offer(found, f"dl{found[1]}"))
    if found := stop.match(r"(x|e|ie)(?![a-z])" + _COMPARED):
        return _unclear_explosion(stop, found)
    if (found := stop.match(_COMPARED)) and found[1]:
        message = _(
            "“{sign}” is ambiguous: a count, or a comparison? "
            "Write {count} to count the dice, or roll {dice} and compare its total."
        )
        count = stop.offer(found, f"cs{found[1]}{found[2] or 1}")
        message = message.format(sign=found[1], count=count, dice=excerpt(stop.term))
        if found[1] in ("<", ">") and found[2]:
            more = _("To include the {face}, write {faces}.")
            message += " " + more.format(face=found[2], faces=f"cs{found[1]}={found[2]}")
        return message
    return None


def _unclear_explosion(stop: _Stop, found: re.Match[str]) -> str:
    letter, sign, digits = found.groups()
    head = re.match(HEAD_PATTERN, stop.term, re.IGNORECASE)
    sides = int(head[2]) if head and head[2].isdigit() else 100
    if letter not in "xX" and not sign:
        sign = _spaced_sign(stop, ">=", bool(digits) and int(digits) < sides)
    faces = _either_range(sign, digits)[1] if sign in ("<", ">") and digits else sign + digits
    explode = stop.offer(found, "!" + (faces if digits and (sign or int(digits) != sides) else ""))
    if letter not in "xX" or sign or not digits:
        return _("To explode dice, write {explode}.").format(explode=explode)
    if not 1 <= int(digits) <= sides:
        return _("To multiply, write {times}.").format(times=stop.offer(found, f"*{digits}"))
    message = _("“x” is ambiguous. Write {times} to multiply, or {explode} to explode.")
    return message.format(times=stop.offer(found, f"*{digits}"), explode=explode)


def _unclear_joint(stop: _Stop, before: str) -> str | None:
    """Returns advice where two parts stand together with nothing, or the wrong thing, between them."""
    if not re.search(r"[0-9%!)}]$", before) and not stop.term:
        return None
    is_count = re.fullmatch(r"\s*(?:[/!]r(?:oll)?)?\s*[0-9]+", before, re.IGNORECASE)
    if found := stop.match(r"x\s*(?=[0-9(]|[dw][0-9%])"):
        times = stop.offer(found, "*")
        if not is_count:
            return _("To multiply, write {times}.").format(times=times)
        message = _("“x” is ambiguous. Write {separate} for separate rolls, or {times} to multiply.")
        return message.format(separate=stop.offer(found, "#"), times=times)
    if is_count and (found := stop.match(f"(?={HEAD_PATTERN})")):
        if not found[1]:
            return _("Leave out the space, as in {dice}.").format(dice=stop.offer(found, ""))
        message = _("Write {separate} for separate rolls, or {added} to add.")
        return message.format(separate=stop.offer(found, "x "), added=stop.offer(found, "+"))
    if stop.before[-1:].isspace() and (found := stop.match(r"(?=[dw]?[0-9])")):
        message = _("Cannot read “{rest}”. To add it, write {added}.")
        return message.format(rest=excerpt(stop.rest), added=stop.offer(found, "+"))
    if stop.match(r"[<>=≤≥]"):
        return _("Leave the comparison out, and compare the total yourself.")
    return None


def _mistake(stop: _Stop, before: str) -> str:
    rest = stop.rest
    if not rest or rest.startswith("#"):
        for opening, closing in ("()", "{}"):
            if before.count(opening) > before.count(closing):
                return _("Close the bracket with “{bracket}”.").format(bracket=closing)
        return _("This is unfinished. Add dice or a number, such as d6 or 3.")
    if rest.startswith(")") and before.count("(") <= before.count(")"):
        return _("This “)” closes nothing. Remove it, or add a “(”.")
    if rest.startswith("["):
        return _("Put a label after its dice and close it, as in 2d6[fire].")
    if before and stop.before[-1].isspace() and stop.match(r"[^\W\d]{3,}(?!\S)"):
        message = _("Cannot read “{rest}”. Write dice like 2d6+3, and put # before a comment.")
    else:
        message = _("Cannot read “{rest}”. Write dice like 2d6+3 or 4d6kh3.")
    return message.format(rest=excerpt(rest))
