"""The printer of spreadsheet formulas, in functions that every spreadsheet has."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from frpxl.formulas.expressions import Expression, Operation
from frpxl.formulas.steps import Step
from frpxl.formulas.terms import Plain, Term, applied, operands_of, operation_of, scaled, simplified
from frpxl.formulas.text import Binding, Piece
from frpxl.formulas.unit_factors import unit_factor

_OPERATORS: dict[Operation | None, Piece] = {
    np.less: Piece("<", Binding.COMPARISON),
    np.less_equal: Piece("<=", Binding.COMPARISON),
    np.greater: Piece(">", Binding.COMPARISON),
    np.greater_equal: Piece(">=", Binding.COMPARISON),
    np.equal: Piece("=", Binding.COMPARISON),
    np.not_equal: Piece("<>", Binding.COMPARISON),
    np.add: Piece("+", Binding.SUM),
    np.subtract: Piece("-", Binding.SUM),
    np.multiply: Piece("*", Binding.PRODUCT),
    np.divide: Piece("/", Binding.PRODUCT),
    np.power: Piece("^", Binding.POWER),
}
_FUNCTIONS: dict[Operation | None, str] = {
    np.minimum: "MIN",
    np.fmin: "MIN",
    np.maximum: "MAX",
    np.fmax: "MAX",
    np.absolute: "ABS",
    np.remainder: "MOD",
    np.sqrt: "SQRT",
    np.exp: "EXP",
    np.log: "LN",
    np.sin: "SIN",
    np.cos: "COS",
    np.tan: "TAN",
    np.arcsin: "ASIN",
    np.sinh: "SINH",
    np.cosh: "COSH",
    np.tanh: "TANH",
    np.where: "IF",
    np.bitwise_and: "AND",
    np.bitwise_or: "OR",
    np.invert: "NOT",
}
_LOGIC = (np.bitwise_and, np.bitwise_or, np.invert)
_TAKE_LISTS = ("MIN", "MAX", "AND", "OR")


def quoted(text: str) -> str:
    """As text inside a formula."""
    return '"' + text.replace('"', '""') + '"'


class CellPrinter:
    """`cell` gives a step's address. Each cell is in the unit that its dimension has in cells."""

    def __init__(self, cell: Callable[[Step], str], us: bool) -> None:
        self._cell = cell
        self._us = us

    def formula(self, term: Term, size: float = 1.0) -> str:
        """For its value in the unit of this size."""
        return self._written(self._converted(term, size))

    def _unit_size(self, step: Step) -> float:
        return step.dimension.size(self._us)

    def _converted(self, term: Term, size: float) -> Term:
        """With the factors that take it from the units of its cells to the unit of this size."""
        if isinstance(term, bool | str):
            return term
        if not isinstance(term, Expression):
            return term / size
        if term.operation is np.where:
            condition, *sides = term.operands
            return applied(np.where, self._converted(condition, 1), *(self._converted(side, size) for side in sides))
        if term.operation and term.operation in _LOGIC:
            return applied(term.operation, *(self._converted(operand, 1) for operand in term.operands))
        factor = unit_factor(term, self._unit_size, size)
        return scaled(self._inside(term, to_base_units=factor is None), factor or 1 / size)

    def _inside(self, term: Term, to_base_units: bool) -> Term:
        if isinstance(term, Step) and to_base_units:
            return simplified(np.multiply, (term, self._unit_size(term)))
        operation = operation_of(term)
        if operation is None:
            return term
        if operation is np.where:
            condition, *sides = operands_of(term)
            sides = [self._inside(side, to_base_units) for side in sides]
            return applied(np.where, self._converted(condition, 1), *sides)
        return applied(operation, *(self._inside(operand, to_base_units) for operand in operands_of(term)))

    def _written(self, term: Term, tighter_than: int = Binding.NONE) -> str:
        piece = self._piece(term)
        return f"({piece.text})" if piece.binding <= tighter_than else piece.text

    def _piece(self, term: Term) -> Piece:
        if isinstance(term, Step):
            return Piece(self._cell(term), Binding.WHOLE)
        if not isinstance(term, Expression):
            is_negative = not isinstance(term, str) and term < 0
            return Piece(_plain(term), Binding.COMPARISON if is_negative else Binding.WHOLE)
        if term.operation is np.negative:  # a spreadsheet takes -A1^2 as (-A1)^2
            return Piece(f"-{self._written(term.operands[0], Binding.POWER)}", Binding.COMPARISON)
        if term.operation not in _OPERATORS:
            arguments = ",".join(map(self._written, _arguments(term)))
            return Piece(f"{_FUNCTIONS[term.operation]}({arguments})", Binding.WHOLE)
        sign, binding = _OPERATORS[term.operation]
        runs_left_to_right = binding in (Binding.SUM, Binding.PRODUCT)
        left = self._written(term.operands[0], binding - 1 if runs_left_to_right else binding)
        return Piece(left + sign + self._written(term.operands[1], binding), binding)


def _arguments(term: Expression) -> Iterator[Term]:
    """MIN(MIN(a,b),c) is MIN(a,b,c)."""
    name = _FUNCTIONS[term.operation]
    for operand in term.operands:
        if name in _TAKE_LISTS and _FUNCTIONS.get(operation_of(operand)) == name:
            yield from _arguments(operand)
        else:
            yield operand


def _plain(value: Plain) -> str:
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, bool):
        return str(value).upper()
    if math.isnan(value):
        return "NA()"
    return "PI()" if value == np.pi else f"{value:.15G}"
