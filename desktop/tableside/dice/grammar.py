"""The whole notation. Importing this loads lark, so it is imported on first need."""

import re

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from tableside.dice.errors import DiceError, TooLarge, excerpt, one_line
from tableside.dice.expression import Dice, Factor, Node, Number, Product, Sum, negated
from tableside.dice.reach import can_be_zero
from tableside.dice.terms import TERM_PATTERN, check_dice_count, read_term, rolled_twice
from tableside.i18n import _

MOST_BRACKET_LEVELS = 20

_PARSER = Lark(
    rf"""
    start: _PREFIX? sum [TWICE] [COMMENT]
    sum: product (SIGN product)*
    product: operand ((TIMES | DIVIDE) operand)*
    operand: [SIGN] (NUMBER | DICE | "(" sum ")") LABEL*

    _PREFIX: /[\/!]r(oll)?/i
    DICE.2: /{TERM_PATTERN}/i
    NUMBER: /[0-9]+/
    SIGN: /[-+−\u2010-\u2014]/
    TIMES: /[*×]/
    DIVIDE: /[\/÷]/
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
        raise _refusal(text, bare, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        position = len(text) if error.token.type == "$END" else error.token.start_pos
        raise _refusal(text, bare, position or 0) from None
    arithmetic, twice, comment = tree.children
    assert isinstance(arithmetic, Tree)
    builder = _Builder(twice if isinstance(twice, Token) else None)
    root = builder.sum(arithmetic)
    if builder.twice:
        raise DiceError(_("“adv” and “dis” need a die, as in d20+3 adv."), builder.twice.start_pos)
    return root, tuple(builder.labels), one_line(str(comment or "")[1:])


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
            node = self.sum(body)
        else:
            node = self._dice(body) if body.type == "DICE" else Number(int(body))
        self.labels += filter(None, (one_line(str(label)[1:-1]) for label in labels))
        return _signed(sign, node) if isinstance(sign, Token) else node

    def _dice(self, token: Token) -> Dice:
        position = token.start_pos or 0
        dice = read_term(str(token), position)
        if self.twice:
            dice = rolled_twice(dice, self.twice[0] in "dD", self.twice.start_pos or 0)
            self.twice = None
        self._dice_count += dice.count
        check_dice_count(self._dice_count, position)
        return dice


def _operands(tree: Tree[Token]) -> tuple[Tree[Token], list[tuple[Token, Tree[Token]]]]:
    """Returns the first operand, then each later one with its operator."""
    first, *later = (child for child in tree.children if isinstance(child, Tree))
    operators = (child for child in tree.children if isinstance(child, Token))
    return first, list(zip(operators, later, strict=True))


def _signed(sign: Token, node: Node) -> Node:
    return node if sign == "+" else negated(node)


def _check_depth(bare: str) -> None:
    depth = 0
    for position, sign in enumerate(bare):
        depth += (sign == "(") - (sign == ")")
        if depth > MOST_BRACKET_LEVELS:
            raise DiceError(_("Use at most 20 levels of brackets."), position)


def _refusal(text: str, bare: str, position: int) -> DiceError:
    before, rest = bare[:position].rstrip(), text[position:]
    return DiceError(_ambiguity(before, rest) or _mistake(before, rest), position)


def _ambiguity(before: str, rest: str) -> str | None:
    """Returns advice for a spelling whose meaning differs between dice rollers, or else None."""
    term = re.search(f"{TERM_PATTERN}$", before, re.IGNORECASE)
    if not term:
        return None
    dice = excerpt(term[0])
    if found := re.match(r"r(?![a-z])([0-9]{0,5})", rest, re.IGNORECASE):
        return _("“r” is ambiguous. Write {dice}ro{face} to reroll once, or {dice}rr{face} always.").format(
            dice=dice, face=found[1] or 1
        )
    if found := re.match(r"x\s*([0-9]{0,9})", rest, re.IGNORECASE):
        return _("“x” is ambiguous. Write {dice}*{factor} to multiply, or {dice}! to explode.").format(
            dice=dice, factor=found[1] or 2
        )
    if found := re.match(r"[<>]=?|[=≤≥]", rest):
        return _(
            "“{sign}” is ambiguous: a count, or a comparison? "
            "Write {dice}, then count its faces or compare its total."
        ).format(sign=found[0], dice=dice)
    return None


def _mistake(before: str, rest: str) -> str:
    if not rest or rest.startswith("#"):
        if before.count("(") > before.count(")"):
            return _("Close the bracket with “)”.")
        return _("This is unfinished. Add dice or a number, such as d6 or 3.")
    if rest.startswith(")") and before.count("(") <= before.count(")"):
        return _("This “)” closes nothing. Remove it, or add a “(”.")
    if rest.startswith("["):
        return _("Put a label after its dice and close it, as in 2d6[fire].")
    if re.search(r"(adv|dis|advantage)$", before, re.IGNORECASE):
        return _("Put “adv” or “dis” once, at the end, as in d20+3 adv.")
    return _("Cannot read “{rest}”. Write dice like 2d6+3, and put # before a comment.").format(
        rest=excerpt(rest)
    )
