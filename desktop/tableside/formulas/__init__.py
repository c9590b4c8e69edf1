"""The formulas of a game file: reading them, working them out, and their exact odds."""

from tableside.formulas.errors import FormulaError, TooCostly, nearest
from tableside.formulas.evaluation import Scope
from tableside.formulas.formula import FUNCTIONS, RESERVED, Formula, faces_key, rows_key
from tableside.formulas.notation import Amount
from tableside.formulas.pools import Pool, PoolRule
from tableside.formulas.procedure import FALLEN, Budget, Procedure, in_order

__all__ = [
    "FALLEN",
    "FUNCTIONS",
    "RESERVED",
    "Amount",
    "Budget",
    "Formula",
    "FormulaError",
    "Pool",
    "PoolRule",
    "Procedure",
    "Scope",
    "TooCostly",
    "faces_key",
    "in_order",
    "nearest",
    "rows_key",
]
