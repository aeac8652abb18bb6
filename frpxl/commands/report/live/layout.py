"""Which columns a sheet of live formulas has, and where they stand."""

import math
from enum import StrEnum

from frpxl.commands.report.live.row_kinds import kinds_of_rows
from frpxl.commands.report.live.table import LiveTable
from frpxl.formulas.expressions import Value, entry
from frpxl.formulas.graph import Graph, name_long_parts
from frpxl.formulas.steps import Solved, Step, steps_behind
from frpxl.formulas.terms import Plain, is_nan
from frpxl.xlsx.addresses import letters

ROW = "\0"  # stands for the row's number in a formula
BAND_ROW, DESCRIPTION_ROW, SOURCE_ROW, NAME_ROW, LOW_ROW, HIGH_ROW, HEADER_ROW, FIRST_ROW = range(3, 11)  # from 0
NOT_APPLICABLE = "–"


class Front(StrEnum):
    """The first columns, by their titles."""

    MARK = "Mark"
    STATE = "State"
    HEADLINE = "Utilisation"
    WHY = "Why"
    STATUS = "Status as issued"
    NOTES = "Notes as issued"
    PLACE = "Row"


class Test(StrEnum):
    """The columns from which a row's state follows."""

    BAD = "Bad"
    FIXED = "Fixed"
    IMPOSSIBLE = "Impossible"
    VALID = "Valid"
    CHANGED = "Changed"
    UNMET = "Unmet"


type ColumnKey = Front | Test | Step | tuple[str, Step]


def stale(step: Step) -> ColumnKey:
    """The column that says whether a solver's value is stale."""
    return "stale", step


def issued(step: Step) -> ColumnKey:
    """The column that keeps a step's value as it was issued."""
    return "issued", step


class Layout:
    """From left to right: the front, the inputs, the steps, the tests, what is stale, and the issued values."""

    def __init__(self, table: LiveTable) -> None:
        self.table = table
        self.graph = Graph()
        self._input_steps = {self.graph.add(each.step) for each in table.inputs}
        self.results = self._results()
        self.headline = None if table.headline is None else self.graph.add(table.headline)
        self.kind_of_row = kinds_of_rows(table, self.results, self.graph)
        self.kinds = list(dict.fromkeys(self.kind_of_row.values()))

        self.inputs = [each for each in table.inputs if any(each.step in kind.shown for kind in self.kinds)]
        self.steps = self._steps()
        self.solved = [step for step in self.steps if isinstance(step, Solved)]
        inputs = [each.step for each in self.inputs]
        rested_on = [self.graph.add(each) for step in self.solved for each in step.rests_on]
        compared = {*inputs, *self.solved, *rested_on, self.headline}
        self.issued = [step for step in (*inputs, *self.steps) if step in compared]

        keys = [*Front, *inputs, *self.steps, *Test, *map(stale, self.solved), *map(issued, self.issued)]
        self.positions: dict[ColumnKey, int] = {key: at for at, key in enumerate(keys)}

    def _results(self) -> list[Value]:
        results = [self.graph.add(result) for result in self.table.results]
        for step in steps_behind(results):
            if isinstance(step, Solved) and isinstance(step.may_be_replaced, Step):
                results.append(self.graph.add(step.may_be_replaced))
        if self.table.results_first:
            name_long_parts([result for result in results if isinstance(result, Step)])
        return results

    def _steps(self) -> list[Step]:
        reached = {step for kind in self.kinds for step in kind.formulas} - self._input_steps
        first = self.leading_results
        return [
            step
            for step in dict.fromkeys((*first, *steps_behind(self.results)))
            if step in reached and not self._is_an_empty_note(step)
        ]

    def _is_an_empty_note(self, step: Step) -> bool:
        return isinstance(step, Solved) and all(entry(step, row) == "" for row in self.kind_of_row)

    @property
    def leading_results(self) -> list[Step]:
        """Those that stand before their working."""
        return [each for each in self.results if isinstance(each, Step)] if self.table.results_first else []

    def cell(self, key: ColumnKey) -> str:
        """In the row that a formula is for."""
        return f"{letters(self.positions[key])}{ROW}"

    def issued_value(self, step: Step, row: int) -> Plain | None:
        """What its cell shows before any edit. None for a blank, and NaN for an error."""
        kind = self.kind_of_row[row]
        value = entry(step, row)
        has_none = is_nan(value) or value == ""
        if step in self._input_steps:
            if has_none or step not in kind.shown:
                return None
        elif not kind.applies(step, row) or (has_none and isinstance(step, Solved)):
            return NOT_APPLICABLE
        if isinstance(value, bool | str):
            return value
        return value / step.dimension.size(self.table.us) if math.isfinite(value) else math.nan
