"""Steps: the expressions that have a name, and that a reader sees."""

from collections.abc import Iterable

from frpxl.core.units import NUMBER, Dimension
from frpxl.formulas.expressions import Expression, Value, expressions_behind, value_of
from frpxl.formulas.references import GIVEN, Reference
from frpxl.formulas.vectors import ExpressionArray

ROUNDING = 1 + 1e-12  # allowed in a limit, so that a load copied from the capacity's cell passes in any units


class Step(Expression):
    """A named value. Its one operand is its formula; an input or a constant has none."""

    def __init__(
        self,
        symbol: str,
        description: str,
        value: Value | float,
        dimension: Dimension = NUMBER,
        reference: Reference = GIVEN,
    ) -> None:
        super().__init__(value_of(value), None, (value,) if isinstance(value, Expression) else ())
        self.symbol = symbol
        self.description = description
        self.dimension = dimension
        self.reference = reference


class Limit(Step):
    """A comparison that a member must meet. Any other step that compares only chooses between formulas."""


class Solved(Step):
    """A value that a search found. It holds while the steps that it `rests_on` keep their values."""

    def __init__(
        self,
        symbol: str,
        description: str,
        value: Value,
        dimension: Dimension,
        reference: Reference,
        rests_on: Iterable[Value],
    ) -> None:
        super().__init__(symbol, description, value, dimension, reference)
        self.rests_on = tuple(each for each in rests_on if isinstance(each, Step))
        self.check: Value | None = None  # a condition that it meets
        self.may_be_replaced: Value | bool = False  # where any other value that meets the check serves too


def step(symbol: str, description: str, value: Value, dimension: Dimension, reference: Reference) -> Value:
    """Name a formula's result if it is being recorded."""
    if isinstance(value, Expression):
        return Step(symbol, description, value, dimension, reference)
    if type(value) is ExpressionArray:
        return ExpressionArray.of(step(symbol, description, value[0], dimension, reference))
    return value


def condition(symbol: str, description: str, holds: Value, reference: Reference) -> Value:
    """Name a comparison that chooses between formulas, if it is being recorded."""
    return step(symbol, description, holds, NUMBER, reference)


def limit(symbol: str, description: str, holds: Value, reference: Reference) -> Value:
    """Name a comparison that a member must meet, if it is being recorded."""
    return Limit(symbol, description, holds, NUMBER, reference) if isinstance(holds, Expression) else holds


def constant(fixed: Step, beside: Value) -> Value:
    """A named constant for a formula: the step if what stands `beside` it is being recorded, and else its value."""
    return fixed if isinstance(beside, Expression) else fixed.value


def steps_behind(results: Iterable[Value]) -> list[Step]:
    """Every step that the results rest on, each after its operands."""
    return [each for each in expressions_behind(results) if isinstance(each, Step)]


def set_apart(results: Iterable[Value], suffix: str, words: str, shared: Iterable[Value]) -> None:
    """Rename the steps of a second run of the same formulas, except for those behind the `shared` values."""
    kept = set(steps_behind(shared))
    for found in steps_behind(results):
        if (found.operands or isinstance(found, Solved)) and found not in kept:
            found.symbol = f"{found.symbol},{suffix}"
            found.description = f"{found.description}, {words}"
