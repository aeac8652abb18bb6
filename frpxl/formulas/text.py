"""The printer of formulas as text, for cells. The printer for Typst builds on it."""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from frpxl.formulas.expressions import Operation
from frpxl.formulas.lines import BASE_UNITS, Line, NumberOf, Numbers
from frpxl.formulas.notation import symbol_of
from frpxl.formulas.rounding import exact_text, rounded
from frpxl.formulas.steps import Step
from frpxl.formulas.terms import Plain, Term, operands_of, operation_of, scaled

LINE_HEADER = ("Symbol", "Description", "Formula", "Numbers put in", "Result", "Unit", "Source", "Evidence", "Name")


class Binding(IntEnum):
    """How tightly a piece of a formula holds together, the loosest first."""

    NONE = 0
    OR = 1
    AND = 2
    COMPARISON = 3
    SUM = 4
    PRODUCT = 5
    POWER = 6
    FUNCTION = 7
    WHOLE = 8


class Piece(NamedTuple):
    text: str
    binding: int


_OPERATORS: dict[Operation | None, Piece] = {
    np.bitwise_or: Piece("or", Binding.OR),
    np.bitwise_and: Piece("and", Binding.AND),
    np.less: Piece("<", Binding.COMPARISON),
    np.less_equal: Piece("≤", Binding.COMPARISON),
    np.greater: Piece(">", Binding.COMPARISON),
    np.greater_equal: Piece("≥", Binding.COMPARISON),
    np.add: Piece("+", Binding.SUM),
    np.subtract: Piece("−", Binding.SUM),
}
_FUNCTION_NAMES: dict[Operation, str] = {np.minimum: "min", np.maximum: "max", np.fmax: "max", np.log: "ln"}
_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


class TextPrinter:
    """Writes terms with Unicode signs. `number` gives what is put in for a step; without it, steps are symbols."""

    def __init__(self, number: NumberOf | None = None, *, plain_names: bool = False) -> None:
        self._number = number
        self._plain_names = plain_names

    def written(self, term: Term, tighter_than: int = Binding.NONE) -> str:
        """In brackets, unless it binds more tightly than this."""
        operation = operation_of(term)
        piece = self._operation(operation, operands_of(term)) if operation else self._single(term)
        return self.bracketed(piece.text) if piece.binding <= tighter_than else piece.text

    def _single(self, term: Any) -> Piece:
        if isinstance(term, Step):
            if not self._number:
                return Piece(self.symbol(term), Binding.WHOLE)
        elif exact := exact_text(term):
            return Piece(exact, Binding.SUM if "/" in exact else Binding.WHOLE)
        value = self._number(term) if self._number else rounded(term, 6)
        if value < 0:
            return Piece(self.number(value), Binding.SUM)
        return Piece(self.number(value), Binding.PRODUCT if _has_exponent(value) else Binding.WHOLE)

    def _operation(self, operation: Operation, operands: tuple[Term, ...]) -> Piece:
        if operation is np.negative:
            return Piece(f"−{self.written(operands[0], Binding.SUM)}", Binding.SUM)
        if operation is np.multiply:
            left, right = (self.written(operand, Binding.SUM) for operand in operands)
            return Piece(self.product(left, right), Binding.PRODUCT)
        if operation is np.divide:
            return self.fraction(*operands)
        if operation is np.power:
            base, exponent = operands
            text = self.written(base, Binding.FUNCTION if operation_of(base) else Binding.POWER)
            return Piece(self.power(text, exponent), Binding.POWER)
        if operation not in _OPERATORS:
            return Piece(self.function(operation, [self.written(operand) for operand in operands]), Binding.FUNCTION)
        sign, binding = _OPERATORS[operation]
        may_regroup = operation is not np.subtract and operation_of(operands[1]) is operation
        left = self.written(operands[0], binding - 1)
        right = self.written(operands[1], binding - 1 if may_regroup else binding)
        return Piece(f"{left} {self.sign(sign)} {right}", binding)

    def number(self, value: float) -> str:
        """With all the digits that it has."""
        if not _has_exponent(value):
            return np.format_float_positional(value + 0.0, trim="-").replace("-", "−")
        digits, exponent = np.format_float_scientific(value, trim="-").split("e")
        power = self.power("10", int(exponent))
        return power if digits == "1" else f"{digits.replace('-', '−')} × {power}"

    def sign(self, sign: str) -> str:
        return sign

    def symbol(self, step: Step) -> str:
        return step.symbol if self._plain_names else symbol_of(step.symbol).text

    def bracketed(self, text: str) -> str:
        return f"({text})"

    def product(self, left: str, right: str) -> str:
        return f"{left} × {right}"

    def fraction(self, top: Term, bottom: Term) -> Piece:
        return Piece(f"{self.written(top, Binding.SUM)}/{self.written(bottom, Binding.PRODUCT)}", Binding.PRODUCT)

    def power(self, base: str, exponent: Term) -> str:
        if isinstance(exponent, int):
            return base + str(exponent).translate(_RAISED)
        return f"{base}^{self.written(exponent, Binding.POWER)}"

    def function(self, operation: Operation, arguments: list[str]) -> str:
        if operation is np.absolute:
            return f"|{arguments[0]}|"
        name = "√" if operation is np.sqrt else function_name(operation)
        return f"{name}({', '.join(arguments)})"


def function_name(operation: Operation) -> str:
    """As mathematics has it."""
    return _FUNCTION_NAMES.get(operation, operation.__name__)


def _has_exponent(value: float) -> bool:
    return value != 0 and not 1e-4 <= abs(value) < 1e7


def as_cells(line: Line, *, plain_names: bool = False) -> list[Plain | None]:
    """A row under LINE_HEADER."""
    step = line.step
    symbols = TextPrinter(plain_names=plain_names)
    formula = [] if line.formula is None else [symbols.written(line.formula)]
    if line.reasons:
        formula.append(f"as {' and '.join(map(symbols.written, line.reasons))}")
    result = line.result
    if isinstance(result, bool):
        result = ("met" if result else "not met") if plain_names else line.printed
    cells = [
        symbol_of(step.symbol).text if line.is_number and not plain_names else step.symbol,
        step.description,
        ", ".join(formula),
        _with_numbers(line.numbers) if line.numbers else "",
        result,
        line.unit,
        line.reference.source,
        line.reference.evidence,
        step.symbol,
    ]
    return [None if cell == "" else cell for cell in cells]


def _with_numbers(numbers: Numbers) -> str:
    text = TextPrinter(numbers.number).written(scaled(numbers.term, numbers.factor))
    return f"{text}   [{BASE_UNITS}]" if numbers.in_base_units else text
