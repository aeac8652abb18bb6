"""Writing a sheet of live formulas: a row for each member or specimen, and a column for each step."""

import math
from collections.abc import Callable
from typing import NamedTuple

from xlsxwriter.utility import xl_range

from frpxl.commands.report.live.headers import Headers
from frpxl.commands.report.live.layout import (
    FIRST_ROW,
    HEADER_ROW,
    NOT_APPLICABLE,
    ROW,
    ColumnKey,
    Front,
    Layout,
    Test,
    issued,
    stale,
)
from frpxl.commands.report.live.row_kinds import RowKind
from frpxl.commands.report.live.state_formulas import State, StateFormulas
from frpxl.commands.report.live.step_formulas import StepFormulas
from frpxl.commands.report.live.table import LiveRow, LiveTable
from frpxl.commands.workbook.builder.pages import LEVEL_COLOURS, stored
from frpxl.core.verdicts import LABELS
from frpxl.formulas.steps import ROUNDING, Limit, Solved
from frpxl.formulas.terms import Plain, is_nan
from frpxl.xlsx import style
from frpxl.xlsx.addresses import letters
from frpxl.xlsx.style import Book, Style

SOLVED: Style = style.CELL | style.CENTRE | {"bg_color": "#E6DDF3", "italic": True}
EDITABLE: Style = style.INPUT | style.CENTRE
FIXED: Style = style.CELL | style.CENTRE | {"bg_color": style.PALE, "font_color": style.GREY}
_STEP: Style = style.CELL | style.CENTRE
_NOTES: Style = style.CELL | style.WRAP | {"font_size": 8, "align": "left"}
_STRUCK: Style = {"font_strikeout": True, "font_color": "#9AA3AC"}
_STATES = {State.ERROR: style.BAD, State.NOT_MET: style.BAD, State.STALE: style.BAD, State.EDITED: style.DOUBTFUL}
_WIDTHS: dict[ColumnKey, int] = {
    Front.MARK: 16,
    Front.STATE: 10,
    Front.HEADLINE: 11,
    Front.WHY: 40,
    Front.STATUS: 11,
    Front.NOTES: 50,
    Front.PLACE: 7,
}


class _Cell(NamedTuple):
    value: Plain | None  # before any edit
    look: Style


class LiveSheet:
    """One table's sheet."""

    def __init__(self, book: Book, name: str, table: LiveTable) -> None:
        self._book = book
        self._table = table
        self._layout = Layout(table)
        self._at = self._layout.positions
        self._formulas = {kind: self._formulas_of(kind) for kind in self._layout.kinds}
        widths = [_WIDTHS.get(key, 14) for key in self._at]
        self._sheet = book.add_sheet(name, table.name, table.subtitle, widths, colour=table.colour)
        self._last_row = FIRST_ROW + len(table.rows) - 1

    def _formulas_of(self, kind: RowKind) -> dict[ColumnKey, str]:
        steps = StepFormulas(self._layout, kind)
        return dict(steps.cells()) | dict(StateFormulas(steps).cells())

    def write(self, advance: Callable[[], None]) -> None:
        """`advance` is called after each row."""
        Headers(self._book, self._sheet, self._layout).write()
        for number, row in enumerate(self._table.rows, FIRST_ROW):
            self._write_row(number, row)
            advance()
        self._highlight()
        self._set_up_page()

    def _write_row(self, number: int, row: LiveRow) -> None:
        level = LABELS[row.verdict.level]
        colour = next(look for levels, look in LEVEL_COLOURS if row.verdict.level in levels)
        cells: dict[ColumnKey, _Cell] = {
            Front.MARK: _Cell(row.name, style.CELL | style.BOLD | style.LEFT),
            Front.STATUS: _Cell(level, _STEP | style.BOLD | colour),
            Front.NOTES: _Cell(row.verdict.remarks, _NOTES),
            Front.PLACE: _Cell(row.place, _STEP),
        }
        formulas: dict[ColumnKey, str] = {}
        if row.is_refused:
            cells[Front.STATE] = _Cell(level, _STEP | colour)
            cells[Front.WHY] = _Cell("It has no calculation: see its notes.", _NOTES)
        else:
            cells |= self._calculation(row.at)
            formulas = self._formulas[self._layout.kind_of_row[row.at]]

        for key, (value, look) in cells.items():
            if key in formulas:
                formula = formulas[key].replace(ROW, str(number + 1))
                result = "#N/A" if value is not None and is_nan(value) else stored(value)
                self._sheet.write_formula(number, self._at[key], formula, self._book.format(look), result)
            else:
                self._book.write(self._sheet, number, self._at[key], value, look)
        lines = max(1 + len(row.verdict.remarks) // 62, 3)  # a Why takes three
        self._sheet.set_row(number, 3 + 11 * lines)

    def _calculation(self, at: int) -> dict[ColumnKey, _Cell]:
        layout = self._layout
        live = layout.kind_of_row[at].live
        cells: dict[ColumnKey, _Cell] = {}
        for given in layout.inputs:
            cells[given.step] = _Cell(layout.issued_value(given.step, at), EDITABLE if given.step in live else FIXED)
        for step in layout.steps:
            value = layout.issued_value(step, at)
            is_marked = isinstance(step, Solved) and value != NOT_APPLICABLE
            cells[step] = _Cell(value, (SOLVED if is_marked else _STEP) | _number_format(value))
        for step in layout.solved:
            cells[stale(step)] = _Cell(False, _STEP)
        for step in layout.issued:
            cells[issued(step)] = _Cell(cells[step].value, FIXED)

        unmet = [step.symbol for step in layout.steps if isinstance(step, Limit) and cells[step].value is False]
        headline: Plain | None = NOT_APPLICABLE
        if layout.headline is not None and layout.headline in cells:
            headline = cells[layout.headline].value
            if isinstance(headline, float) and not headline <= ROUNDING:
                unmet.append(layout.headline.symbol)
        return cells | {
            Test.BAD: _Cell("", _STEP),
            Test.FIXED: _Cell("", _STEP),
            Test.IMPOSSIBLE: _Cell("", _STEP),
            Test.VALID: _Cell(True, _STEP),
            Test.CHANGED: _Cell(False, _STEP),
            Test.UNMET: _Cell("; ".join(unmet), _STEP),
            Front.STATE: _Cell(State.AS_ISSUED.value, _STEP | style.BOLD),
            Front.WHY: _Cell("", _NOTES),
            Front.HEADLINE: _Cell(headline, _STEP | style.MAIN | style.number("0.000")),
        }

    def _highlight(self) -> None:
        state = self._top(Front.STATE)
        for word, look in _STATES.items():
            self._colour_if(f'{state}="{word}"', look, Front.MARK, Front.WHY)
        is_not_as_issued = ",".join(f'{state}="{word}"' for word in _STATES)
        self._colour_if(f"OR({is_not_as_issued})", _STRUCK | {"bg_color": "#FFFFFF"}, Front.STATUS, Front.NOTES)
        for step in self._layout.steps:
            if isinstance(step, Solved):
                self._colour_if(self._top(stale(step)), _STRUCK, step, step)
            elif isinstance(step, Limit):
                cell = self._top(step)
                self._colour_if(f"AND(ISLOGICAL({cell}),{cell}=TRUE)", style.GOOD, step, step)
                self._colour_if(f"AND(ISLOGICAL({cell}),{cell}=FALSE)", style.BAD, step, step)

    def _top(self, key: ColumnKey) -> str:
        """A column's cell in the first row, for a condition that each row takes for itself."""
        return f"${letters(self._at[key])}{FIRST_ROW + 1}"

    def _colour_if(self, condition: str, look: Style, first: ColumnKey, last: ColumnKey) -> None:
        cells = xl_range(FIRST_ROW, self._at[first], self._last_row, self._at[last])
        rule = {"type": "formula", "criteria": f"={condition}", "format": self._book.workbook.add_format(look)}
        self._sheet.conditional_format(cells, rule)

    def _set_up_page(self) -> None:
        sheet = self._sheet
        if self._layout.headline is None:
            sheet.set_column(self._at[Front.HEADLINE], self._at[Front.HEADLINE], None, None, {"hidden": True})
        sheet.autofilter(HEADER_ROW, 0, self._last_row, len(self._at) - 1)  # so that a sort moves whole rows
        sheet.freeze_panes(FIRST_ROW, self._at[Front.WHY])
        sheet.fit_to_pages(0, 0)
        sheet.set_print_scale(60)
        sheet.repeat_columns(self._at[Front.MARK], self._at[Front.STATE])
        sheet.repeat_rows(0, HEADER_ROW)
        sheet.print_area(0, 0, self._last_row, self._at[Test.BAD] - 1)


def _number_format(value: Plain | None) -> Style:
    """About four digits, so that a column need not be wide."""
    if not isinstance(value, float) or not math.isfinite(value):
        return {}
    size = abs(value)
    if size >= 1e8 or 0 < size < 1e-4:
        return style.number("0.000E+00")
    if size >= 1000:
        return style.number("#,##0")
    decimals = min(3 - math.floor(math.log10(size or 1)), 7)
    return style.number("#,##0." + "0" * decimals)
