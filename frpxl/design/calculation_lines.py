"""One member's calculation, line by line."""

from collections.abc import Iterable

from frpxl.design.running import Checked
from frpxl.formulas.expressions import Value
from frpxl.formulas.lines import Line, Working
from frpxl.formulas.references import GIVEN


def calculation_lines(checked: Checked, row: int, results: Iterable[Value] | None = None) -> list[Line]:
    """The inputs, then each step that this row takes towards these results, or towards all of the check's."""
    working = Working(row, bool(checked.us[row]), checked.inputs.values())
    step_lines = working.lines(checked.calculation.printed if results is None else results)
    input_lines = []
    for each in checked.check.inputs:
        step = checked.inputs[each.name]
        if (step in working.used or checked.given[each.name][row]) and working.has_value(step):
            reference = GIVEN if checked.is_typed(each.name, row) else each.derived
            input_lines.append(working.line(step)._replace(reference=reference))
    return input_lines + step_lines
