"""The printer of formulas for the PDF, in Typst's notation. Only our own symbols and numbers go into it."""

import numpy as np

from frpxl.formulas.expressions import Expression, Operation
from frpxl.formulas.lines import Line, Numbers
from frpxl.formulas.notation import symbol_of
from frpxl.formulas.steps import Step
from frpxl.formulas.terms import Term, applied, operands_of, operation_of
from frpxl.formulas.text import Binding, Piece, TextPrinter, function_name

_MARKS = {"′": "prime", "*": "ast"}
_LONGEST_FRACTION = 68  # characters. A line cannot break inside one, so a longer one is written with a slash.


class TypstPrinter(TextPrinter):
    """Writes terms as mathematics."""

    def sign(self, sign: str) -> str:
        return f'#h(0.6em) "{sign}" #h(0.6em)' if sign.isalpha() else sign

    def symbol(self, step: Step) -> str:
        return typeset_symbol(step.symbol)

    def bracketed(self, text: str) -> str:
        # A line can break only inside brackets that do not grow with their content.
        return f"({text})" if "frac(" in text else f"\\({text}\\)"

    def product(self, left: str, right: str) -> str:
        starts_with_a_digit = self._number or right[0].isdigit() or right.startswith("frac")
        return f"{left} × {right}" if starts_with_a_digit else f"{left} thin {right}"

    def fraction(self, top: Term, bottom: Term) -> Piece:
        if operation_of(top) is np.divide:
            top, first_divisor = operands_of(top)
            bottom = applied(np.multiply, first_divisor, bottom)
        as_text = TextPrinter(self._number)
        if max(len(as_text.written(top)), len(as_text.written(bottom))) > _LONGEST_FRACTION:
            text = f"{self.written(top, Binding.SUM)} slash {self.written(bottom, Binding.PRODUCT)}"
            return Piece(text, Binding.PRODUCT)
        return Piece(f"display(frac({self.written(top)}, {self.written(bottom)}))", Binding.POWER)

    def power(self, base: str, exponent: Term) -> str:
        return f"{base}^({self.written(exponent).replace('/', ' slash ')})"

    def function(self, operation: Operation, arguments: list[str]) -> str:
        if operation is np.absolute:
            return f"abs({arguments[0]})"
        if operation is np.sqrt:
            return f"sqrt({arguments[0]})"
        return function_name(operation) + " " + self.bracketed("\\, ".join(arguments))


def typeset_symbol(name: str) -> str:
    """A step's symbol."""
    letters, subscript, is_word = symbol_of(name)
    if is_word:
        return f'"{letters}"'
    mark = _MARKS.get(letters[-1])
    base = letters[:-1] if mark else letters
    *before, last = list(base.replace("φ", "ϕ"))  # as the standards print it
    if mark and subscript:
        last = f'attach({last}, tr: {mark}, br: "{subscript}")'
    elif mark:
        last = f"attach({last}, tr: {mark})"
    elif subscript:
        last = f'{last}_"{subscript}"'
    return " ".join([*before, last])


def typeset_line(line: Line) -> dict[str, str]:
    """The formula in symbols, then with its numbers put in, and why it applies. Any may be empty."""
    symbols = TypstPrinter()
    sides = [typeset_symbol(line.step.symbol)] if line.is_number else []
    if isinstance(line.formula, Expression):
        sides.append(symbols.written(line.formula))
    numbers = _with_numbers(line.numbers) if line.numbers else ""
    return {
        "formula": " = ".join(sides),
        "numbers": f"= {numbers}" if numbers and line.is_number else numbers,
        "reasons": f" {symbols.sign('and')} ".join(map(symbols.written, line.reasons)),
    }


def _with_numbers(numbers: Numbers) -> str:
    printer = TypstPrinter(numbers.number)
    if numbers.factor == 1:
        return printer.written(numbers.term)
    formula = printer.written(numbers.term, Binding.SUM)
    if numbers.factor > 1:
        return f"{formula} × {printer.written(numbers.factor, Binding.PRODUCT)}"
    return f"{formula} slash {printer.written(1 / numbers.factor, Binding.PRODUCT)}"
