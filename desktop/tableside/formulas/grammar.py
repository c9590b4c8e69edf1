"""Turns the text of a formula into a tree."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from tableside.formulas.errors import FormulaError
from tableside.i18n import N_, _

if TYPE_CHECKING:
    from lark import Lark

LONGEST = 500
DEEPEST = 30
LARGEST = 1_000_000_000
DICE = r"([0-9]*)[dw]([0-9]+|%|f)(!(?!=))?(?:k([hl])([0-9]*))?"

_GRAMMAR = rf"""
?start: either
?either: both (OR both)*
?both: denial (AND denial)*
?denial: NOT denial -> prefix | comparison
?comparison: sum (COMPARES sum)?
?sum: product (ADDS product)*
?product: signed (TIMES signed)*
?signed: ADDS signed -> prefix | atom
?atom: NUMBER -> leaf | NAME -> leaf | DICE -> leaf | "(" either ")"
    | (NAME | AND | OR | NOT_OF) "(" argument (("," | ";") argument)* ")" -> call
?argument: either | COMPARES sum -> test
OR: "or"
AND: "and"
NOT: "not"
NOT_OF.2: /not(?=\()/
COMPARES: "<=" | ">=" | "<>" | "!=" | "==" | "=" | "<" | ">" | "≤" | "≥" | "≠"
ADDS: "+" | "-"
TIMES: "*" | "/"
DICE.2: /{DICE}(?![a-z0-9_])/
NUMBER: /[0-9]+/
NAME: /[a-z][a-z0-9_]*/
%ignore /\s+/
"""
_PLAIN = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ−–—×÷", "abcdefghijklmnopqrstuvwxyz---*/")
# Each pattern is held against what was read, then a line break, and then the rest.
_ADVICE = {
    r"\n\.|[0-9]\n,[0-9]": N_("A formula has whole numbers and no dots. For a half, write x / 2."),
    r"\n[&|!]": N_("Write and, or and not as words."),
    r"=\n[<>]": N_("Write >= or <=, with the equals sign last."),
    r"[<>=≤≥≠][^<>=≤≥≠]+\n[<>=≤≥≠]": N_("Compare two things at a time, as in 1 < x and x < 5."),
    r"\n%": N_("There is no percent sign. Write x * 20 / 100 for a share, and mod(x, 2) for a remainder."),
    r"\n\^|\*\n\*": N_("There are no powers. Write x * x."),
    r"\n[\"'“”„‘’]": N_("A formula holds no text. An option counts as its value, which is a number."),
    r"\n[\[\]{}]": N_("Only round brackets go in a formula."),
    r"\n[?:]": N_("Write a condition as if(test, then, otherwise)."),
    r"\n[$@]|\n[^\W\x00-\x7f]": N_("A name is an id of the file, with letters from a to z, digits and _."),
    r"\n[dw][0-9]+\b": N_(
        "Write dice as 2d6. If their number is a formula, make a pool with count and sides."
    ),
    r"[0-9]\n[dw][0-9]": N_("Give these dice a pool of their own, and use its name here."),
    r"[\w)]\s*\n[\w(]": N_("A sign such as + or * is missing before that."),
}


class Node(NamedTuple):
    """A part of a formula. `words` are its operators, or its one number, name or function."""

    kind: str
    words: tuple[str, ...]
    parts: tuple["Node", ...] = ()
    depth: int = 1


def _node(kind: str, children: list[Any]) -> Node:
    words = tuple(str(one) for one in children if not isinstance(one, Node))
    parts = tuple(one for one in children if isinstance(one, Node))
    depth = 1 + max((one.depth for one in parts), default=0)
    if depth > DEEPEST:
        raise FormulaError(_("This formula has too many levels. Give a part of it a name of its own."))
    return Node(children[0].type.lower() if kind == "leaf" else kind, words, parts, depth)


class _Builder:
    """Lark calls the attribute that is named after a rule, as it reduces that rule."""

    def __init__(self) -> None:
        for rule in ("either", "both", "prefix", "comparison", "sum", "product", "leaf", "call", "test"):
            setattr(self, rule, lambda children, rule=rule: _node(rule, children))


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_Builder())


@lru_cache(maxsize=1024)
def parse(text: str) -> Node:
    """Returns the tree of a formula, which may begin with "=" as in a spreadsheet. Raises FormulaError."""
    from lark import UnexpectedInput

    if len(text) > LONGEST:
        raise FormulaError(_("A formula has at most {most} characters.").format(most=LONGEST))
    typed = text.strip().removeprefix("=").strip()
    if not typed:
        raise FormulaError(_("The formula is empty."))
    if typed.count("(") != typed.count(")"):
        raise FormulaError(_("The formula opens and closes a different number of brackets."))
    try:
        tree: Any = _parser().parse(typed.translate(_PLAIN))
    except UnexpectedInput as error:
        if getattr(getattr(error, "token", None), "type", "") == "$END":
            raise FormulaError(_("The formula ends too early.")) from None
        at = error.pos_in_stream or 0
        before, rest = " ".join(typed[:at].lower().split()), typed[at:][:20]
        place = f"{before}\n{' '.join(rest.lower().split())}"
        advice = next((_(words) for pattern, words in _ADVICE.items() if re.search(pattern, place)), "")
        problem = _("The formula cannot be read from “{rest}” on.").format(rest=rest)
        raise FormulaError(f"{problem} {advice}".strip()) from None
    assert isinstance(tree, Node)
    return tree
