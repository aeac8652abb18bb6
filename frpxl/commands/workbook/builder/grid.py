"""A sheet with a row for each item: inputs on the left, and results on the right.

The results come from two calls of one table function, on a hidden sheet. A row's formulas are all alike, and find
their row by its position. So rows can be sorted, filtered, cut, deleted and pasted over, and each shows its own result.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, takewhile
from typing import Any, NamedTuple

from frpxl.commands.workbook.builder import units_switch
from frpxl.commands.workbook.builder.calculator import Formula
from frpxl.commands.workbook.builder.pages import Page, Pages, address
from frpxl.core.quantities import Quantity
from frpxl.core.units import NUMBER, Dimension
from frpxl.core.verdicts import LABELS, VERDICT_PARTS, Level
from frpxl.xlsx import style
from frpxl.xlsx.style import Style

NOTE_ROW, SUMMARY_ROW, GROUP_ROW, HEADER_ROW, FIRST_ROW = range(3, 8)
MAX_ROWS = 1000  # formulas read this far, so that users can add rows
LAST_READ_ROW = HEADER_ROW + MAX_ROWS
NOTHING = "–"
REMARK = style.LEFT | style.WRAP | style.SMALL
_WIDEST_ON_SCREEN = 190  # characters
_POSITION = f"ROW()-ROW({address(HEADER_ROW, 0)})+1"
_UNANSWERED = {
    "level": LABELS[Level.NO_ANSWER],
    "notes": f"The frpxl add-in is not loaded, a row is past the first {MAX_ROWS:,}, or a column was inserted just "
    "before the inputs or the results: move it among the inputs",
}


class Field(NamedTuple):
    """A column. It is typed in, unless it has a `formula` or a `result`."""

    key: str
    title: str
    width: float = 8  # 0 hides it
    look: Style = style.CENTRE
    formula: str = ""  # {key} is that field's cell in the same row
    result: str = ""  # a result of the table function; {header} is this column's header, which is then a choice
    dimension: Dimension = NUMBER
    quantity: Quantity | None = None
    choices: Sequence[str] | str = ()
    help: str = ""


def typed(quantity: Quantity, width: float = 7.5, title: str = "") -> Field:
    """A column for a number that the user types."""
    return Field(quantity.name, title or quantity.name, width, dimension=quantity.dimension, quantity=quantity)


def result(name: str, title: str, pattern: str, dimension: Dimension, width: float = 9, main: bool = False) -> Field:
    """A column for a number that the table function gives."""
    look = style.CENTRE | style.number(pattern) | (style.MAIN if main else {})
    return Field(name, title, width, look, result=name, dimension=dimension)


def verdict_fields(title: str, width: float) -> tuple[Field, Field]:
    """The columns of a row's level and its notes."""
    level = Field("level", "Status", 11, style.CENTRE | style.BOLD, result="level")
    return level, Field("notes", title, width, REMARK, result="notes")


def first_of(cases: Mapping[str, str], otherwise: str) -> str:
    """The formula of the first condition that holds."""
    return "".join(f"IF({condition},{formula}," for condition, formula in cases.items()) + otherwise + ")" * len(cases)


def as_argument(cells: str) -> str:
    """A range for a table function. In an array a blank would become 0, and Calc passes no range with an error."""
    return f'IFERROR(IF({cells}="","",{cells}),"#VALUE!")'


@dataclass(frozen=True)
class Grid:
    """The first field that is typed names the row. `function` gets the columns from there to the next result.

    Results before that field stay in view with it.
    """

    name: str
    title: str
    subtitle: str
    note: str
    colour: str
    groups: Mapping[str, Sequence[Field]]
    examples: Sequence[Mapping[str, Any]]  # a pair of numbers follows the choice of units
    rows: int
    function: str = ""
    loads: Grid | None = None  # whose rows the function gets too
    schedule: Grid | None = None  # of a grid of loads: the function gets its rows first
    sketch: str = ""

    @cached_property
    def fields(self) -> dict[str, Field]:
        return {field.key: field for group in self.groups.values() for field in group}

    @cached_property
    def input_keys(self) -> list[str]:
        from_name = dropwhile(lambda field: field.result, self.fields.values())
        return [field.key for field in takewhile(lambda field: not field.result, from_name)]

    @property
    def name_key(self) -> str:
        return self.input_keys[0]

    @property
    def first_input(self) -> int:
        return self.position(self.name_key)

    @property
    def _past_inputs(self) -> int:
        return self.first_input + len(self.input_keys)

    @property
    def _last_typed(self) -> int:
        return max(at for at, each in enumerate(self.fields.values()) if not each.result and not each.formula)

    def position(self, key: str) -> int:
        return list(self.fields).index(key)

    def column(self, key: str, sheet: bool = True) -> str:
        # From the header down, so that a row inserted above the first one is inside.
        at = self.position(key)
        return f"{address(HEADER_ROW, at, self.name * sheet)}:{address(LAST_READ_ROW, at)}"

    @property
    def names(self) -> str:
        return self.column(self.name_key)

    @property
    def name_list(self) -> str:
        """For a drop-down list."""
        return f"={address(FIRST_ROW, self.first_input, self.name)}:{address(FIRST_ROW + self.rows, self.first_input)}"

    def inputs(self, last_row: int = LAST_READ_ROW) -> str:
        """The columns that the table function reads, from the header down."""
        return f"{address(HEADER_ROW, self.first_input, self.name)}:{address(last_row, self._past_inputs - 1)}"

    def lookup(self, name: str, key: str) -> str:
        """A formula for a cell of the row with this name."""
        return f"INDEX({self.column(key)},MATCH({name},{self.names},0))"

    def add_to(self, pages: Pages) -> Page:
        widths = [field.width for field in self.fields.values()]
        starts = [self.position(fields[0].key) for fields in self.groups.values()][1:]
        page = pages.add(self.name, self.title, self.subtitle, widths, self.colour, page_starts=starts)
        if sum(widths) > _WIDEST_ON_SCREEN:
            page.sheet.set_zoom(90)
        page.note_with_sketch(NOTE_ROW, self.note, self.sketch, self.first_input + 1)
        self._write_headers(page)
        self._write_rows(page, self._formulas(pages))
        last_row = FIRST_ROW + self.rows - 1
        for at, field in enumerate(self.fields.values()):
            if rule := validation(field):
                top, bottom = (HEADER_ROW, HEADER_ROW) if field.result else (FIRST_ROW, last_row)
                page.sheet.data_validation(top, at, bottom, at, rule)
            if not field.width:
                page.sheet.set_column(at, at, 10, None, {"hidden": True})
            if field.key == "level":
                for coloured in (self.first_input, at):
                    page.colour_by_level(FIRST_ROW, last_row, coloured, at)
        page.sheet.autofilter(HEADER_ROW, 0, last_row, len(widths) - 1)
        page.sheet.freeze_panes(FIRST_ROW, self.first_input + 1)
        page.sheet.set_selection(FIRST_ROW, self.first_input, FIRST_ROW, self.first_input)
        page.sheet.repeat_columns(0, self.first_input)
        page.print_rows_in_use(FIRST_ROW, LAST_READ_ROW, self._last_typed + 1)
        page.sheet.repeat_rows(0, HEADER_ROW)  # every page must say what kind of number it holds
        return page

    def uncalculated(self, sheet: bool = True) -> str:
        """A formula that counts the rows that were added without formulas."""
        required = next(key for key, field in self.fields.items() if field.quantity)
        return f'COUNTIFS({self.column(required, sheet)},"<>",{self.column("level", sheet)},"")'

    def add_summary(self, page: Page) -> None:
        """Count the levels, and the rows that are not calculated."""
        levels = self.column("level", sheet=False)
        counts = [f'IF(COUNTIF({levels},"{w}"),"{w}: "&COUNTIF({levels},"{w}")&"     ","")' for w in LABELS.values()]
        bare = self.uncalculated(sheet=False)
        warning = f'IFERROR(IF({bare},"NOT CALCULATED: "&{bare}&" (copy the formulas into those rows)     ",""),"")'
        parts = [warning, "&".join(counts[:3]), "&".join(counts[3:])]
        for at, part in enumerate(parts, len(self.fields)):
            page.put(SUMMARY_ROW, at, Formula(part))
            page.sheet.set_column(at, at, 10, None, {"hidden": True})
        cells = (address(SUMMARY_ROW, len(self.fields) + at) for at in range(len(parts)))
        page.put(SUMMARY_ROW, 0, Formula("&".join(cells)), style.BOLD)

    def _formulas(self, pages: Pages) -> dict[str, str]:
        """The formula of each field that is not typed."""
        cells = {key: f"INDEX({self.column(key, sheet=False)},{_POSITION})" for key in self.fields}
        formulas = {key: field.formula.format(**cells) for key, field in self.fields.items() if field.formula}
        # Excel cuts text at 255 characters in an array that also holds numbers, so the notes get a call of their own.
        for is_long in (False, True):
            fields = [f for f in self.fields.values() if f.result and f.result.endswith("notes") == is_long]
            if not fields:
                continue
            names = [self._result_name(field) for field in fields]
            columns = pages.add_table_call(self._call, names, MAX_ROWS + 1)
            for field, column in zip(fields, columns, strict=True):
                formulas[field.key] = self._fetched(field, column, corner=columns[0].partition(":")[0])
        return formulas

    @property
    def _call(self) -> str:
        main, loads = (self.schedule, self) if self.schedule else (self, self.loads)
        arguments, is_whole = (
            [main.inputs(HEADER_ROW), as_argument(main.inputs()), "{names}", units_switch.UNITS],
            main._is_whole,
        )
        if loads:
            arguments.append(as_argument(loads.inputs()))
            unread = f"{address(LAST_READ_ROW + 1, 0, loads.name)}:{address(100 * MAX_ROWS, 3)}"
            is_whole = f"AND({is_whole},{loads._is_whole},COUNTA({unread})=0)"
        return f'IF({is_whole},IFERROR({self.function}({",".join(arguments)}),"{NOTHING}"),"{NOTHING}")'

    @property
    def _is_whole(self) -> str:
        """A condition. A column that is inserted before the first input, or after the last, would not be read."""
        first_result = address(HEADER_ROW, self._past_inputs, self.name)
        return f"COLUMN({first_result})=COLUMNS({self.inputs(HEADER_ROW)})+{self.first_input + 1}"

    def _result_name(self, field: Field) -> str:
        before, is_chosen, _ = field.result.partition("{header}")
        return (
            Formula(f'"{before}"&{address(HEADER_ROW, self.position(field.key), self.name)}') if is_chosen else before
        )

    def _fetched(self, field: Field, column: str, corner: str) -> str:
        """The `corner` is blank unless the whole call failed. Excel then leaves the other cells empty, to read as 0."""
        row = f"INDEX({address(HEADER_ROW, self.first_input)}:{address(LAST_READ_ROW, self._last_typed)},{_POSITION},0)"
        # Until text from an array is joined to another, Calc finds it equal to nothing.
        value = f"INDEX({column},{_POSITION})" + '&""' * field.result.endswith(VERDICT_PARTS)
        if field.result.endswith("notes"):
            # Calc calculates a cell whose stored text is empty as it opens, and would then miss the add-in.
            value = f'IF({value}="","{NOTHING}",{value})'
        value = f'IF({corner}&""="",{value},NA())'
        return f'IFERROR(IF(COUNTA({row})=0,"",{value}),"{_UNANSWERED.get(field.key, NOTHING)}")'

    def _write_headers(self, page: Page) -> None:
        page.sheet.set_row(SUMMARY_ROW, 20)
        page.sheet.set_row(HEADER_ROW, 43)  # the filter buttons get a line of their own
        for title, fields in self.groups.items():
            band = style.header(style.PALE) | {"font_color": self.colour}
            page.put(GROUP_ROW, self.position(fields[0].key), title, band, across=len(fields))
            for field in fields:
                is_choice = field.result and field.choices
                look = style.header(self.colour) | {"valign": "top"} | (style.INPUT if is_choice else {})
                page.put(HEADER_ROW, self.position(field.key), header_of(field), look)

    def _write_rows(self, page: Page, formulas: Mapping[str, str]) -> None:
        for number, row in enumerate(range(FIRST_ROW, FIRST_ROW + self.rows)):
            example = self.examples[number] if number < len(self.examples) else {}
            for at, (key, field) in enumerate(self.fields.items()):
                if key in formulas:
                    page.put(row, at, Formula(formulas[key]), style.CELL | field.look)
                else:
                    cell = example.get(key)
                    page.put(
                        row,
                        at,
                        units_switch.either(*cell) if isinstance(cell, tuple) else cell,
                        style.INPUT | field.look,
                    )


def header_of(field: Field) -> str:
    """The field's title, over its unit."""
    return units_switch.titled(field.title, field.dimension, "\n")


def validation(field: Field) -> dict[str, Any]:
    """XlsxWriter's rule for what may be typed in the field, if it has one."""
    if field.quantity:
        return units_switch.number_validation(field.quantity, *units_switch.limits(field.quantity))
    if field.choices:
        source = field.choices if isinstance(field.choices, str) else list(field.choices)
        return {"validate": "list", "source": source, "input_message": field.help}
    return {"validate": "any", "input_message": field.help} if field.help else {}
