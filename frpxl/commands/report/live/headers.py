"""The rows above the table of a live sheet: what each column is, where it comes from, and its limits."""

from collections.abc import Iterator

import numpy as np
from xlsxwriter.worksheet import Worksheet

from frpxl.commands.report.live.layout import (
    BAND_ROW,
    DESCRIPTION_ROW,
    HEADER_ROW,
    HIGH_ROW,
    LOW_ROW,
    NAME_ROW,
    SOURCE_ROW,
    ColumnKey,
    Front,
    Layout,
    Test,
    issued,
    stale,
)
from frpxl.core.quantities import Quantity
from frpxl.formulas.notation import Symbol, symbol_of
from frpxl.formulas.references import Reference
from frpxl.formulas.steps import Solved, Step
from frpxl.formulas.terms import Plain
from frpxl.xlsx import style
from frpxl.xlsx.style import Book, Style

_SMALL: Style = style.WRAP | style.CENTRE | {"font_size": 8, "font_color": style.GREY}
_HEIGHTS = {DESCRIPTION_ROW: 58, SOURCE_ROW: 35, NAME_ROW: 12, LOW_ROW: 12, HIGH_ROW: 12, HEADER_ROW: 42}
_ROW_LABELS = {
    DESCRIPTION_ROW: "Description",
    SOURCE_ROW: "Source",
    NAME_ROW: "Name",
    LOW_ROW: "Least",
    HIGH_ROW: "Greatest",
}
_TESTS = {
    Test.BAD: "Inputs that are not numbers within their limits, or not one of their words",
    Test.FIXED: "Inputs that cannot be changed here, and were",
    Test.IMPOSSIBLE: "Why the inputs cannot be true together",
    Test.VALID: "The inputs are valid. If not, every step is an error",
    Test.CHANGED: "An input, a solver's value or the result differs from the issued one",
    Test.UNMET: "The limits that are not met",
}


class Headers:
    """Of one sheet."""

    def __init__(self, book: Book, sheet: Worksheet, layout: Layout) -> None:
        self._book = book
        self._sheet = sheet
        self._layout = layout
        self._us = layout.table.us
        self._look = style.header(layout.table.colour) | {"valign": "top"}

    def write(self) -> None:
        layout = self._layout
        for front in Front:
            self._header(front, front.value, "Row in the schedule" if front is Front.PLACE else "")
        for given in layout.inputs:
            self._step_header(given.step, given.step.description, Reference("input"))
            if isinstance(given.argument, Quantity):
                self._limits(given.step, given.argument)
        for step in layout.steps:
            description = f"A solver's value. {step.description}" if isinstance(step, Solved) else step.description
            self._step_header(step, description, step.reference)
        for test, description in _TESTS.items():
            self._header(test, test.value, description)
        for step in layout.solved:
            self._header(stale(step), f"{step.symbol} is stale", "What it was found for has been changed")
        for step in layout.issued:
            self._header(issued(step), f"{step.symbol} as issued", "")
        for row, label in _ROW_LABELS.items():
            self._put(row, Front.MARK, label, _SMALL | {"align": "left"})
        for key, title in self._bands():
            self._put(BAND_ROW, key, title, style.BOLD | {"font_color": layout.table.colour, "left": 2})
        for row, height in _HEIGHTS.items():
            self._sheet.set_row(row, height)

    def _bands(self) -> Iterator[tuple[ColumnKey, str]]:
        """The first column of each group, and its title."""
        layout = self._layout
        results = set(layout.leading_results)
        working = [step for step in layout.steps if step not in results]
        yield Front.MARK, "Each row's state"
        if layout.inputs:
            yield layout.inputs[0].step, "Inputs"
        if results and layout.steps:
            yield layout.steps[0], "Results"
        if working:
            yield working[0], "Working" if results else "Steps, in their order"
        yield Test.BAD, "Tests of the row's state"
        if layout.issued:
            yield issued(layout.issued[0]), "As issued"

    def _limits(self, step: Step, quantity: Quantity) -> None:
        slack = 1e-12 if self._us else 0  # which lets a limit that is typed in US units pass
        size = quantity.dimension.size(self._us)
        self._put(LOW_ROW, step, (quantity.low - abs(quantity.low) * slack) / size, _SMALL)
        self._put(HIGH_ROW, step, (quantity.high + abs(quantity.high) * slack) / size, _SMALL)

    def _header(self, key: ColumnKey, title: str, description: str) -> None:
        self._put(DESCRIPTION_ROW, key, description or None, _SMALL | {"font_color": style.INK, "valign": "top"})
        self._put(HEADER_ROW, key, title, self._look)

    def _step_header(self, step: Step, description: str, reference: Reference) -> None:
        is_number = np.asarray(step.value).dtype.kind in "fi"
        symbol = symbol_of(step.symbol) if is_number else Symbol(step.symbol)
        unit = step.dimension.unit(self._us)
        unit_line = f"\n({unit})" if unit else ""
        self._header(step, symbol.letters + unit_line, description)
        if symbol.subscript:
            normal = self._book.format(self._look)
            lowered = self._book.format(self._look | {"font_script": 2, "font_size": 12})
            parts = [normal, symbol.letters, lowered, symbol.subscript]
            if unit:
                parts += [normal, unit_line]
            self._sheet.write_rich_string(HEADER_ROW, self._layout.positions[step], *parts, normal)
        self._put(SOURCE_ROW, step, ", ".join(filter(None, reference)), _SMALL)
        self._put(NAME_ROW, step, step.symbol, _SMALL)

    def _put(self, row: int, key: ColumnKey, value: Plain | None, look: Style) -> None:
        self._book.write(self._sheet, row, self._layout.positions[key], value, look)
