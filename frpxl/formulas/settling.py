"""Settling recorded expressions for one row: what is fixed in that row is worked out, and the rest stays a formula."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from frpxl.formulas.expressions import Expression, Value, entry
from frpxl.formulas.steps import ROUNDING, Solved, Step
from frpxl.formulas.terms import Term, is_nan, simplified


class Choice(NamedTuple):
    """One side of an `np.where`."""

    condition: Expression
    is_true: bool


class Settled(NamedTuple):
    """A formula as it stands for one row."""

    term: Term
    choices: tuple[Choice, ...] = ()  # that were made on the way to it


class Settler:
    """Settles expressions for one row.

    On paper, every choice is made as the row's numbers make it. In a row that is `editable`, a choice that rests on
    a step stays open. `fixed` has the inputs that are to be taken as plain values. With `inline`, each other step's
    formula or value takes its place, so `fixed` must then map the inputs that stay to themselves.
    """

    def __init__(self, row: int, *, editable: bool, fixed: Mapping[Step, Term] = {}, inline: bool = False) -> None:
        self._row = row
        self._editable = editable
        self._inline = inline
        self._settled: dict[Expression, Settled] = {step: Settled(term) for step, term in fixed.items()}
        # Of each step that was met, after those that it needs. None for one that has only a value.
        self.formulas: dict[Step, Settled | None] = {}

    def settle(self, node: Value) -> Settled:
        if not isinstance(node, Expression):
            return Settled(entry(node, self._row))
        if node not in self._settled:
            if isinstance(node, Step):
                self._settled[node] = Settled(self._step(node))
            elif node.operation is np.where:
                self._settled[node] = self._choice(node)
            else:
                self._settled[node] = self._operation(node)
        return self._settled[node]

    def _step(self, step: Step) -> Term:
        value = entry(step, self._row)
        may_get_a_value = self._editable and (step.operands or isinstance(step, Solved))
        if is_nan(value) and not may_get_a_value:
            return value
        if not step.operands:
            if self._inline:
                return value
            self.formulas[step] = None
            return step
        formula = self.settle(step.operands[0])
        # A formula of blanks, or a comparison with one, is no part of this row's calculation.
        if self._inline or is_nan(formula.term) or isinstance(formula.term, bool):
            return formula.term
        self.formulas[step] = formula
        return step

    def _choice(self, node: Expression) -> Settled:
        recorded_condition, if_true, if_false = node.operands
        condition, choices = self.settle(recorded_condition)
        if not isinstance(condition, Expression):
            is_true = bool(condition)
        elif self._editable:
            return self._operation(node)
        else:
            is_true = bool(entry(recorded_condition, self._row))
            choices += (Choice(condition, is_true),)
        taken = self.settle(if_true if is_true else if_false)
        return Settled(taken.term, choices + taken.choices)

    def _operation(self, node: Expression) -> Settled:
        assert node.operation
        if not self._editable and node.operation is np.multiply and node.operands[1] is ROUNDING:
            return self.settle(node.operands[0])  # a reader does not need the allowance
        operands = [self.settle(operand) for operand in node.operands]
        term = simplified(node.operation, tuple(each.term for each in operands), node.value)
        return Settled(term, sum((each.choices for each in operands), ()))
