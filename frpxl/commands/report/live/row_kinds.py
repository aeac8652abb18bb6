"""Rows whose words, blanks and fixed choices agree have the same formulas."""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from frpxl.commands.report.live.table import LiveTable
from frpxl.core.quantities import Word
from frpxl.formulas.expressions import Expression, Value, entry, expressions_behind
from frpxl.formulas.graph import Graph
from frpxl.formulas.settling import Choice, Settler
from frpxl.formulas.steps import Solved, Step
from frpxl.formulas.terms import Term, is_nan, is_plain, steps_in


class RowKind:
    """The formulas of such rows: what is fixed in them is worked out, and what an edit can change stays a formula."""

    def __init__(self, table: LiveTable, results: Sequence[Value], graph: Graph, row: int) -> None:
        """`row` is any one of them, and the `results` are the graph's."""
        idle = {each.step: entry(each.step, row) for each in table.inputs if each.is_idle(row)}
        settler = Settler(row, editable=True, fixed=idle)
        roots = [settler.settle(result).term for result in results]
        formulas = {step: None if found is None else found.term for step, found in settler.formulas.items()}

        # The choices that every way to a step takes. It applies to a row that makes them all.
        self.choices: dict[Step, tuple[Choice, ...]] = {}
        for root in roots:
            self._reach(root, ())
        for step in reversed(formulas):
            if step in self.choices:
                self._reach(formulas[step], self.choices[step])
        # Of each step that the results can need, after those that it needs. None for one that has only a value.
        self.formulas = {step: formula for step, formula in formulas.items() if step in self.choices}
        self._behind: dict[Step, dict[Step, None]] = {}

        used = {step for formula in self.formulas.values() for step in steps_in(formula)}
        self.solved = [step for step in self.formulas if isinstance(step, Solved)]
        self.solved_for_formulas = [step for step in self.solved if step in used]
        self.solved_as_advice = [step for step in self.solved if step not in used]

        # The inputs that can be edited, and those that are shown at all.
        rested_on = {graph.add(each) for step in self.solved_for_formulas for each in step.rests_on}
        live = (self.formulas.keys() | rested_on) - idle.keys()
        self.leaders = {
            each.step: each.follows.leader for each in table.inputs if each.follows and each.follows.rows[row]
        }
        self.live = live | {leader for step, leader in self.leaders.items() if step in live}
        self.shown = {each.step for each in table.inputs if each.step in self.live or each.is_given[row]}
        self.rules = list(self._rules(table, row))

    def _reach(self, term: Term | None, path: tuple[Choice, ...]) -> None:
        if isinstance(term, Step):
            sides = set(path)
            self.choices[term] = tuple(choice for choice in self.choices.get(term, path) if choice in sides)
        elif isinstance(term, Expression) and term.operation is np.where:
            condition, if_true, if_false = term.operands
            self._reach(condition, path)
            is_made = any(choice.condition is condition for choice in path)
            self._reach(if_true, path if is_made else (*path, Choice(condition, is_true=True)))
            self._reach(if_false, path if is_made else (*path, Choice(condition, is_true=False)))
        elif isinstance(term, Expression):
            for operand in term.operands:
                self._reach(operand, path)

    def _rules(self, table: LiveTable, row: int) -> Iterator[tuple[Term, str]]:
        """Those that an edit can break, in terms of the inputs alone."""
        inputs: dict[Step, Term] = {}
        for each in table.inputs:
            value = entry(each.step, row)
            if each.step not in self.live and (isinstance(each.argument, Word) or is_nan(value)):
                inputs[each.step] = value
            else:
                inputs[each.step] = each.step if each.step in self.shown else math.nan
        settler = Settler(row, editable=True, fixed=inputs, inline=True)
        for is_broken, reason in table.rules:
            term = settler.settle(is_broken).term
            if not is_plain(term):
                yield term, reason

    def behind(self, step: Step) -> Collection[Step]:
        """The steps that decide its value, or whether it applies."""
        if step not in self._behind:
            found: dict[Step, None] = {}
            for term in (self.formulas[step], *(choice.condition for choice in self.choices[step])):
                for each in steps_in(term):
                    found |= dict.fromkeys((*self.behind(each), each))
            self._behind[step] = found
        return self._behind[step]

    def applies(self, step: Step, row: int) -> bool:
        """Whether a row of this kind takes the step, before any edit."""
        if step not in self.formulas:
            return False
        return all(bool(entry(choice.condition, row)) == choice.is_true for choice in self.choices[step])


def kinds_of_rows(table: LiveTable, results: Sequence[Value], graph: Graph) -> dict[int, RowKind]:
    """The kind of each row that is not refused, by its place in the steps."""
    rows = np.array([row.at for row in table.rows if not row.is_refused], dtype=np.intp)
    signatures = zip(*(map(str, each[rows].tolist()) for each in _what_rows_differ_in(table, results)), strict=True)
    known: dict[tuple[str, ...], RowKind] = {}
    found = {}
    for at, signature in zip(rows.tolist(), signatures, strict=True):
        if signature not in known:
            known[signature] = RowKind(table, results, graph, at)
        found[at] = known[signature]
    return found


def _what_rows_differ_in(table: LiveTable, results: Sequence[Value]) -> Iterator[NDArray[Any]]:
    for each in table.inputs:
        yield each.is_given
        if each.follows:
            yield each.follows.rows
        if isinstance(each.argument, Word) and each.argument.spellings:
            yield each.step.value
    for node in expressions_behind([*results, *(is_broken for is_broken, _ in table.rules)]):
        yield from (each for each in node.operands if not isinstance(each, Expression) and np.size(each) > 1)
