"""The whole notation. Importing this loads lark, so it is imported on first need."""

import re

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from tableside.dice.errors import DiceError, TooLarge, one_line
from tableside.dice.expression import Best, Factor, Node, Number, Product, Sum, dice_in, negated, spell
from tableside.dice.hints import hint
from tableside.dice.reach import can_be_zero
from tableside.dice.terms import TERM_PATTERN, check_dice_count, read_selection, read_term, rolled_twice
from tableside.i18n import _

MOST_BRACKET_LEVELS = 20

_PARSER = Lark(
    rf"""
    start: _PREFIX? sum [COMMENT]
    sum: product (SIGN product)*
    product: operand ((TIMES | DIVIDE) operand)*
    operand: [SIGN] (NUMBER | DICE | "(" sum ")" | group | extreme | floor) (LABEL | TWICE)*
    group: "{{" sum ("," sum)* "}}" [SELECTION] | "(" sum ("," sum)+ ")" [SELECTION]
    floor: FLOOR "(" sum ")"
    extreme: EXTREME "(" sum ("," sum)+ ")"

    _PREFIX: /[\/!]r(oll)?/i
    DICE.2: /{TERM_PATTERN}/i
    SELECTION: /(k[hl]?|[dp][hl]|d(?!is))[0-9]*/i
    EXTREME: /max|min/i
    FLOOR: /floor/i
    NUMBER: /[0-9]+/
    SIGN: /[-+−\u2010-\u2014]/
    TIMES: /[*×]/
    DIVIDE: /\/\/?|÷/
    TWICE: /adv(antage)?|dis(advantage)?/i
    LABEL: /\[[^\[\]]*\]/
    COMMENT: /#.*/s
    %ignore /\s+/
    """,
    parser="lalr",
)


def read(text: str) -> tuple[Node, tuple[str, ...], str]:
    """Parses the text, and returns its arithmetic, its labels and its comment."""
    # Blanked, so that nothing in a label or comment is taken for notation.
    bare = re.sub(r"\[[^\[\]]*\]|#.*", lambda found: " " * len(found[0]), text, flags=re.DOTALL)
    _check_depth(bare)
    try:
        tree = _PARSER.parse(text)
    except UnexpectedCharacters as error:
        position = error.pos_in_stream or 0
        raise DiceError(hint(text, bare, position), position) from None
    except UnexpectedToken as error:
        position = len(text) if error.token.type == "$END" else error.token.start_pos or 0
        raise DiceError(hint(text, bare, position), position) from None
    arithmetic, comment = tree.children
    assert isinstance(arithmetic, Tree)
    builder = _Builder(_twice(arithmetic, bare))
    root = builder.sum(arithmetic)
    if builder.twice:
        raise DiceError(_("“adv” and “dis” need a die, as in d20+3 adv."), builder.twice.start_pos)
    return root, tuple(builder.labels), one_line(str(comment or "")[1:])


def _twice(tree: Tree[Token], bare: str) -> Token | None:
    """Returns the `adv` or `dis` of a roll. It stands at the end, or else before any second dice term."""
    tokens = list(tree.scan_values(lambda one: isinstance(one, Token) and one.type in ("TWICE", "DICE")))
    places = [at for at, token in enumerate(tokens) if token.type == "TWICE"]
    if not places:
        return None
    last: Token = tokens[places[-1]]
    if places[1:] or (places[0] != 1 and bare[last.end_pos :].strip()):
        raise DiceError(_("Put “adv” or “dis” once, at the end, as in d20+3 adv."), last.start_pos)
    return last


class _Builder:
    """Walks the parse tree from left to right."""

    def __init__(self, twice: Token | None) -> None:
        self.twice = twice
        """An `adv` or `dis` that has not yet met its die."""
        self.labels: list[str] = []
        self._dice_count = 0

    def sum(self, tree: Tree[Token]) -> Node:
        first, later = _operands(tree)
        terms = [self._product(first)]
        terms += [_signed(sign, self._product(term)) for sign, term in later]
        return Sum(tuple(terms)) if later else terms[0]

    def _product(self, tree: Tree[Token]) -> Node:
        first, later = _operands(tree)
        node = self._operand(first)
        factors = tuple(self._factor(operator, operand) for operator, operand in later)
        return Product(node, factors) if factors else node

    def _factor(self, operator: Token, tree: Tree[Token]) -> Factor:
        factor = Factor(self._operand(tree), divides=operator.type == "DIVIDE")
        try:
            if factor.divides and can_be_zero(factor.operand):
                raise DiceError(_("This divisor can be zero. Divide by one that cannot."), operator.start_pos)
        except TooLarge:
            raise DiceError(
                _("This divisor might be zero. Divide by one that is always above zero."), operator.start_pos
            ) from None
        return factor

    def _operand(self, tree: Tree[Token]) -> Node:
        sign, body, *labels = tree.children
        if isinstance(body, Tree):
            node = self.sum(body) if body.data == "sum" else self._best(body)
        else:
            node = self._dice(body) if body.type == "DICE" else Number(int(body))
        self.labels += filter(None, (one_line(str(one)[1:-1]) for one in labels if str(one)[0] == "["))
        return _signed(sign, node) if isinstance(sign, Token) else node

    def _best(self, tree: Tree[Token]) -> Node:
        options = tuple(self.sum(child) for child in tree.children if isinstance(child, Tree))
        rule = next((child for child in tree.children if isinstance(child, Token)), None)
        if rule is None:
            return Sum(options) if options[1:] else options[0]
        if rule.type == "FLOOR":
            return _floored(options[0], rule)
        if rule.type == "EXTREME":
            return Best(options, 1, rule[1] not in "aA")
        if not options[1:]:
            message = _("Put commas between the rolls to choose from, as in {d8,d6}kh, or write 4d6kh3.")
            raise DiceError(message, rule.start_pos)
        name = rule.rstrip("0123456789")
        number = int(rule[len(name) :] or 1)
        dropped, lowest = read_selection(name.lower(), number, len(options), rule.start_pos or 0)
        return Best(options, len(options) - dropped, lowest) if dropped else Sum(options)

    def _dice(self, token: Token) -> Node:
        position = token.start_pos or 0
        dice: Node = (term := read_term(str(token), position))
        if self.twice:
            dice = rolled_twice(term, self.twice[0] in "dD", self.twice.start_pos or 0)
            self.twice = None
        self._dice_count += sum(term.count for term in dice_in(dice))
        check_dice_count(self._dice_count, position)
        return dice


def _operands(tree: Tree[Token]) -> tuple[Tree[Token], list[tuple[Token, Tree[Token]]]]:
    """Returns the first operand, then each later one with its operator."""
    first, *later = (child for child in tree.children if isinstance(child, Tree))
    operators = (child for child in tree.children if isinstance(child, Token))
    return first, list(zip(operators, later, strict=True))


def _floored(node: Node, name: Token) -> Node:
    """Returns the inside of `floor(…)`, where rounding each division down comes to the same."""
    last = isinstance(node, Product) and node.factors[-1].divides
    if spell(node).count("/") > last:
        raise DiceError(
            _("Every division rounds down at once, so write this without “floor”."), name.start_pos
        )
    return node


def _signed(sign: Token, node: Node) -> Node:
    return node if sign == "+" else negated(node)


def _check_depth(bare: str) -> None:
    depth = 0
    for position, sign in enumerate(bare):
        depth += (sign in "({") - (sign in ")}")
        if depth > MOST_BRACKET_LEVELS:
            raise DiceError(_("Use at most 20 levels of brackets."), position)
