"""One row's calculation as lines: each step with its formula, the numbers put in, and its result."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from frpxl.core.units import MODULUS, STRESS, Dimension
from frpxl.formulas.expressions import Expression, Operation, Value, entry
from frpxl.formulas.references import Reference
from frpxl.formulas.rounding import exact_text, rounded
from frpxl.formulas.settling import Choice, Settler
from frpxl.formulas.steps import Limit, Step
from frpxl.formulas.terms import OPPOSITES, Plain, Term, applied, evaluated, is_plain, operation_of, scaled, steps_in
from frpxl.formulas.unit_factors import unit_factor

BASE_UNITS = "in N, mm and MPa"
DIGITS = 4  # significant ones
_INPUT_DIGITS = 6
_MAX_DIGITS = 12
_INEQUALITIES = (np.less, np.less_equal, np.greater, np.greater_equal)

type NumberOf = Callable[[Any], float]  # what is put in for a step or a constant


class Numbers(NamedTuple):
    """A formula as it is worked by hand, with enough digits to give its printed result."""

    term: Term
    factor: float  # to the unit of the result
    number: NumberOf
    in_base_units: bool


class Line(NamedTuple):
    """`result` is in `unit`. An input, a constant and a solver's value have no formula."""

    step: Step
    result: Plain
    unit: str
    reference: Reference
    is_input: bool = False
    formula: Term | None = None
    numbers: Numbers | None = None
    reasons: tuple[Term, ...] = ()  # the comparisons that chose this formula

    @property
    def is_number(self) -> bool:
        return not isinstance(self.result, bool | str)

    @property
    def printed(self) -> float | str:
        """The result, rounded for a page."""
        if isinstance(self.result, str):
            return self.result
        if not isinstance(self.result, bool):
            return rounded(self.result, _INPUT_DIGITS if self.is_input else DIGITS)
        if isinstance(self.step, Limit):
            return "met" if self.result else "not met"
        return "yes" if self.result else "no"


def shown_dimension(step: Step) -> Dimension:
    """A modulus is shown as a stress, so that it goes into formulas as it stands."""
    return STRESS if step.dimension is MODULUS else step.dimension


class _Formula(NamedTuple):
    term: Term | None
    reasons: list[Term]  # comparisons that hold, and steps that are true or false


class Working:
    """Follows one row through the recorded formulas. The `inputs` get no lines of their own accord."""

    def __init__(self, row: int, us: bool, inputs: Iterable[Step] = ()) -> None:
        self._row = row
        self._us = us
        self._inputs = set(inputs)
        self._settler = Settler(row, editable=False)
        self._lines: dict[tuple[str, Plain], Line] = {}  # several formulas may work out the same step
        self.used: set[Step] = set()

    def lines(self, results: Iterable[Value]) -> list[Line]:
        """Each step that this row takes towards the results."""
        for result in results:
            term, choices = self._settler.settle(result)
            conditions = [step for choice in choices for step in _conditions_in(choice.condition)]
            for each in (*conditions, term):
                self._add_steps_in(each)
        return list(self._lines.values())

    def has_value(self, step: Step) -> bool:
        value = entry(step, self._row)
        return value != "" if isinstance(value, str) else math.isfinite(value)

    def line(self, step: Step) -> Line:
        result = entry(step, self._row)
        if not isinstance(result, bool | str):
            result /= self._unit_size(step)
        term, reasons = self._formula(step)
        line = Line(
            step,
            result,
            shown_dimension(step).unit(self._us),
            step.reference,
            is_input=step in self._inputs,
            reasons=tuple(each for each in reasons if operation_of(each)),
        )
        if term is None or isinstance(term, bool | str):
            return line
        if not isinstance(term, Expression):
            return line._replace(formula=term / self._unit_size(step))
        return line._replace(formula=term, numbers=self._numbers(line, term))

    def _add_steps_in(self, term: Term | None) -> None:
        for step in steps_in(term):
            if step in self.used:
                continue
            self.used.add(step)
            formula = self._formula(step)
            for each in (*formula.reasons, formula.term):
                self._add_steps_in(each)
            if step not in self._inputs and self.has_value(step):
                self._lines.setdefault((step.symbol, entry(step, self._row)), self.line(step))

    def _formula(self, step: Step) -> _Formula:
        settled = self._settler.formulas.get(step)
        if settled is None:
            return _Formula(None, [])
        reasons = [reason for choice in settled.choices for reason in self._reasons(choice)]
        truth = entry(step, self._row)
        conditions = _conditions_in(settled.term) if isinstance(truth, bool) else []
        if not conditions:
            return _Formula(settled.term, reasons)
        # Other conditions have lines of their own, so beside them only the comparisons that decide are written.
        comparisons = [part for part in self._deciding(settled.term, truth) if part.operation]
        return _Formula(_joined(comparisons, operation_of(settled.term)), [*reasons, *conditions])

    def _reasons(self, choice: Choice) -> Iterator[Term]:
        yield from _conditions_in(choice.condition)
        for part in self._deciding(choice.condition, choice.is_true):
            if _is_worth_saying(part):
                yield part if choice.is_true else applied(OPPOSITES[part.operation], *part.operands)

    def _deciding(self, condition: Term, truth: bool) -> Iterator[Expression]:
        """The parts of a condition that make it true or false."""
        if not isinstance(condition, Expression):
            return
        if condition.operation not in (np.bitwise_and, np.bitwise_or):
            yield condition
            return
        needs_all = truth == (condition.operation is np.bitwise_and)
        for part in condition.operands:
            if needs_all or bool(entry(part, self._row)) == truth:
                yield from self._deciding(part, truth)

    def _unit_size(self, step: Step) -> float:
        return shown_dimension(step).size(self._us)

    def _numbers(self, line: Line, formula: Expression) -> Numbers | None:
        factor = unit_factor(formula, self._unit_size, self._unit_size(line.step))
        to_result = factor or 1 / self._unit_size(line.step)
        term = scaled(formula, to_result)
        if isinstance(term, Step) or not all(map(self.has_value, steps_in(term))):
            return None
        for digits in range(DIGITS, _MAX_DIGITS + 1):
            number = partial(self._number, digits=digits, in_base_units=factor is None)
            if _gives_the_result(evaluated(term, number), line):
                break
        in_base_units = factor is None and any(self._unit_size(step) != 1 for step in steps_in(term))
        return Numbers(formula, to_result, number, in_base_units)

    def _number(self, leaf: Any, digits: int, in_base_units: bool) -> float:
        if not isinstance(leaf, Step):
            return leaf if exact_text(leaf) else rounded(leaf, max(digits, _INPUT_DIGITS))
        value = entry(leaf, self._row) / (1 if in_base_units else self._unit_size(leaf))
        return rounded(value, max(digits, _INPUT_DIGITS) if leaf in self._inputs else digits)


def _gives_the_result(by_hand: Plain, line: Line) -> bool:
    if isinstance(by_hand, bool | str):
        return by_hand == line.result
    return rounded(by_hand, DIGITS) == line.printed


def _conditions_in(term: Term) -> list[Step]:
    return [step for step in steps_in(term) if np.asarray(step.value).dtype == bool]


def _is_worth_saying(part: Expression) -> bool:
    """That a word or a sign chose a formula is plain to see."""
    return part.operation in _INEQUALITIES and not any(is_plain(side) and side == 0 for side in part.operands)


def _joined(comparisons: Sequence[Expression], operation: Operation | None) -> Expression | None:
    if not comparisons:
        return None
    joined = comparisons[0]
    for comparison in comparisons[1:]:
        joined = Expression(None, operation, (joined, comparison))
    return joined
