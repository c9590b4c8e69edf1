"""An amount of damage or healing: a formula that comes to dice notation, since its dice are rolled later."""

import re
from collections.abc import Callable, Collection, Mapping

from tableside.dice import parse as parse_dice
from tableside.dice.expression import evaluate
from tableside.formulas.errors import FormulaError
from tableside.formulas.evaluation import Scope
from tableside.formulas.formula import Formula, check_call
from tableside.formulas.grammar import Node, parse
from tableside.i18n import _

_Write = Callable[[Scope, Mapping[str, str]], str]
_PLAIN_SUM = re.compile(r"(?:[-+]?\s*(?:[0-9]*[dw][0-9]+|[0-9]+)\s*(?![0-9dw]))++", re.IGNORECASE)
_COUNT = re.compile(r"([0-9]*)(?=[dw])([dw])", re.IGNORECASE)
_SIMPLE = re.compile(r"[\w%!]+")


def _bracketed(text: str) -> str:
    return text if _SIMPLE.fullmatch(text) else f"({text})"


def _doubled(text: str) -> str:
    """Returns notation that rolls every die twice, and adds its bonus once."""
    if _PLAIN_SUM.fullmatch(text):
        return _COUNT.sub(lambda found: f"{2 * int(found[1] or 1)}{found[2]}", text)
    bonus = evaluate(parse_dice(text).root, lambda term: 0)
    return f"({text})+({text})" + (f"{-bonus:+}" if bonus else "")


_REWRITES: dict[str, Callable[[str], str]] = {
    "double_dice": _doubled,
    "highest_total": lambda text: str(parse_dice(text).high),
    "before_slash": lambda text: text.partition("/")[0].strip() if "/" in text else "0",
    "after_slash": lambda text: text.split("/", 1)[-1].strip(),
}


def _added(text: str, sign: str, more: str) -> str:
    if more.lstrip("-").isdecimal():
        return f"{text}{int(more) * int(f'{sign}1'):+}" if int(more) else text
    return f"{text}+{more}" if sign == "+" and _PLAIN_SUM.fullmatch(more) else text + sign + _bracketed(more)


class Amount:
    """`chosen` are the names that stand for dice which the GM has typed, and which are not rolled yet."""

    def __init__(self, text: str, chosen: Collection[str]) -> None:
        self._chosen = chosen
        self.formulas: list[Formula] = []
        """Its parts without dice."""
        self.dice: list[str] = []
        self.notation = self._built(parse(text))
        """Gives the notation from the numbers of a roll, and from the text of each of `chosen`."""

    def _has_dice(self, node: Node) -> bool:
        is_dice = node.kind == "dice" or (node.kind == "name" and node.words[0] in self._chosen)
        return is_dice or any(map(self._has_dice, node.parts))

    def _number(self, node: Node) -> Callable[[Scope], int]:
        self.formulas.append(formula := Formula(node))
        return formula.value

    def _built(self, node: Node) -> _Write:
        word = node.words[0]
        if node.kind == "call":
            check_call(word, len(node.parts))
        if node.kind == "call" and word in _REWRITES:
            once, rewrite = self._built(node.parts[0]), _REWRITES[word]
            return lambda scope, typed: rewrite(once(scope, typed))
        if node.kind == "call" and word == "if" and not self._has_dice(node.parts[0]):
            test, (then, otherwise) = self._number(node.parts[0]), map(self._built, node.parts[1:])
            return lambda scope, typed: (then if test(scope) else otherwise)(scope, typed)
        if not self._has_dice(node):
            value = self._number(node)
            return lambda scope, typed: str(value(scope))
        if node.kind == "dice":
            self.dice.append(word)
            return lambda scope, typed: word
        if node.kind == "name":
            return lambda scope, typed: typed[word] or "0"
        is_pick = node.kind == "call" and word in ("min", "max")
        if not (is_pick or node.kind in ("sum", "product")):
            raise FormulaError(
                _("The dice of an amount can only go into +, −, *, /, min, max and double_dice.")
            )
        parts = [self._built(one) for one in node.parts]

        def write(scope: Scope, typed: Mapping[str, str]) -> str:
            first, *rest = (one(scope, typed) for one in parts)
            if is_pick:
                return f"{word}({','.join([first, *rest])})"
            first = first if node.kind == "sum" and _PLAIN_SUM.fullmatch(first) else _bracketed(first)
            for sign, more in zip(node.words, rest, strict=True):
                first = _added(first, sign, more) if node.kind == "sum" else first + sign + _bracketed(more)
            return first

        return write
