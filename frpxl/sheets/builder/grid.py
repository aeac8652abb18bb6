"""A sheet with a row for each item: inputs on the left, then formulas that read only their own row.

So rows can be sorted, deleted and pasted over. The formulas are plain ones, because Calc refuses to sort
array formulas. Each FRP function stands inside SUM, MIN, MAX or CONCAT: those take arrays, so Excel adds no @.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from xlsxwriter.utility import xl_rowcol_to_cell

from frpxl.quantities import Quantity
from frpxl.sheets.builder import style, switch
from frpxl.sheets.builder.formulas import Formula
from frpxl.sheets.builder.pages import Page, Pages, address
from frpxl.sheets.builder.style import Style
from frpxl.units import NUMBER, Dimension

NOTE_ROW, SUMMARY_ROW, GROUP_ROW, HEADER_ROW, FIRST_ROW = range(3, 8)
LAST_READ_ROW = 1999  # other sheets read this far, so that users can add rows
WORKING = "Working (not printed)"
NOTHING = "–"
# Formulas follow a cell that is cut or shifted, and would then design one row with another's numbers.
MOVED = {
    "NOT({in_place})": '"Refused: cells of this row were moved. Undo that, or copy in the formulas of a sound row"'
}
_A3, _WIDEST_ON_A4 = 8, 190  # characters; more would print too small
STATUS_WORDS = ("OK", "Caution", "Incomplete", "Fails", "Refused", "No answer")
REMARK = style.LEFT | style.WRAP | {"font_size": 9}


class Field(NamedTuple):
    """A column. In `formula`, {key} is that field's cell in the same row, and {header} is the header's."""

    key: str
    title: str
    width: float = 8
    look: Style = style.CENTRE
    formula: str = ""
    dimension: Dimension = NUMBER
    quantity: Quantity | None = None
    choices: Sequence[str] | str = ()  # for an input; for a result, the header is the choice
    help: str = ""


def typed(quantity: Quantity, width: float = 7.5, title: str = "") -> Field:
    return Field(quantity.name, title or quantity.name, width, dimension=quantity.dimension, quantity=quantity)


def result(
    key: str,
    title: str,
    formula: str,
    pattern: str,
    dimension: Dimension = NUMBER,
    width: float = 9,
    main: bool = False,
) -> Field:
    look = style.CENTRE | style.number(pattern) | (style.MAIN if main else {})
    return Field(key, title, width, look, formula, dimension)


def working(key: str, title: str, formula: str) -> Field:
    return Field(key, title, 14, style.LEFT, formula)


def blank_stays_blank(*keys: str) -> str:
    """These cells as arguments. Calc would pass a blank one as 0."""
    return ",".join(f'IF({{{key}}}="","",{{{key}}})' for key in keys)


def is_outside(quantity: Quantity) -> str:
    """True also of a blank and of text."""
    cell, (low, high) = f"{{{quantity.name}}}", switch.limits(quantity)
    return f"NOT(IF(ISNUMBER({cell}),AND({cell}>={low},{cell}<={high}),FALSE))"


def starts(key: str, *words: str) -> str:
    tests = [f'LEFT({{{key}}},{len(word)})="{word}"' for word in words]
    return tests[0] if len(tests) == 1 else f"OR({','.join(tests)})"


def after_colon(key: str) -> str:
    return f'MID({{{key}}},FIND(":",{{{key}}}&":")+2,2000)'


def only_if(key: str, words: Sequence[str], formula: str) -> str:
    """The formula if the status in `key` starts with one of `words`, a dash if not, and nothing in an empty row."""
    return f'IF({{{key}}}="","",IF({starts(key, *words)},IFERROR({formula},"{NOTHING}"),"{NOTHING}"))'


def or_uncalculated(status: str) -> str:
    return f'IFERROR({status},"No answer: a cell of this row holds an error, or the frpxl add-in is not loaded")'


def first_of(cases: Mapping[str, str], otherwise: str) -> str:
    """The formula of the first condition that holds."""
    return "".join(f"IF({condition},{formula}," for condition, formula in cases.items()) + otherwise + ")" * len(cases)


def status_fields(key: str, title: str, width: float) -> tuple[Field, Field]:
    """The full status in `key`, as its first word and the rest."""
    word = f'LEFT({{{key}}},FIND(":",{{{key}}}&":")-1)'
    return Field("status", "Status", 11, style.CENTRE | style.BOLD, word), Field(
        "why", title, width, REMARK, after_colon(key)
    )


@dataclass(frozen=True)
class Grid:
    """The first field names the row. In an example, a pair is a number in SI and in US units."""

    name: str
    title: str
    subtitle: str
    note: str
    colour: str
    groups: Mapping[str, Sequence[Field]]
    examples: Sequence[Sequence[Any]]
    rows: int

    @cached_property
    def fields(self) -> dict[str, Field]:
        return {field.key: field for group in self.groups.values() for field in group}

    def position(self, key: str) -> int:
        return list(self.fields).index(key)

    def column(self, key: str) -> str:
        # From the header down, so that a row inserted above the first one is inside.
        at = self.position(key)
        return f"{address(HEADER_ROW, at, self.name)}:{address(LAST_READ_ROW, at)}"

    @property
    def names(self) -> str:
        return self.column(next(iter(self.fields)))

    @property
    def name_list(self) -> str:
        """For a drop-down list."""
        return f"={address(FIRST_ROW, 0, self.name)}:{address(FIRST_ROW + self.rows, 0)}"

    def lookup(self, name: str, key: str) -> str:
        # COLUMNS, not a fixed number, so that an inserted column cannot shift the answer.
        corner, at = address(HEADER_ROW, 0, self.name), self.position(key)
        return (
            f"VLOOKUP({name},{corner}:{address(LAST_READ_ROW, at)},COLUMNS({corner}:{address(HEADER_ROW, at)}),FALSE)"
        )

    def add_to(self, pages: Pages) -> Page:
        printed = len(self.fields) - len(self.groups.get(WORKING, ()))
        widths = [field.width for field in self.fields.values()]
        page = pages.add(self.name, self.title, self.subtitle, widths[:printed], self.colour)
        for at in range(printed, len(widths)):
            page.sheet.set_column(at, at, widths[at])
        if sum(widths[:printed]) > _WIDEST_ON_A4:
            page.sheet.set_paper(_A3)
            page.sheet.set_zoom(90)
        page.put(NOTE_ROW, 0, self.note, style.NOTE)
        self._write_headers(page)
        self._write_rows(page)
        last_row = FIRST_ROW + self.rows - 1
        for at, field in enumerate(self.fields.values()):
            if rule := _validation(field):
                top, bottom = (HEADER_ROW, HEADER_ROW) if field.formula else (FIRST_ROW, last_row)
                page.sheet.data_validation(top, at, bottom, at, rule)
            if field.key == "status":
                page.colour_by_status(FIRST_ROW, last_row, at, at)
        page.sheet.autofilter(HEADER_ROW, 0, last_row, len(widths) - 1)
        page.sheet.freeze_panes(FIRST_ROW, 1)
        page.sheet.set_selection(FIRST_ROW, 0, FIRST_ROW, 0)
        page.sheet.print_area(0, 0, last_row, printed - 1)
        page.sheet.repeat_rows(0, HEADER_ROW)  # every page must say what kind of number it holds
        return page

    def add_summary(self, page: Page, required: str, more: str = '""') -> None:
        """Count the statuses, and the rows that have the input `required` but were added without formulas."""
        status = self.column("status")
        counts = [f'IF(COUNTIF({status},"{w}")=0,"","{w}: "&COUNTIF({status},"{w}")&"      ")' for w in STATUS_WORDS]
        bare = f'COUNTIFS({self.column(required)},"<>",{status},"")'
        warning = f'IF({bare}=0,"","NOT CALCULATED: "&{bare}&" (copy the formulas into those rows)      ")'
        page.put(SUMMARY_ROW, 0, Formula("&".join([warning, *counts, more])), style.BOLD)
        page.colour_by_status(FIRST_ROW, FIRST_ROW + self.rows - 1, 0, self.position("status"))

    def _write_headers(self, page: Page) -> None:
        page.sheet.set_row(SUMMARY_ROW, 20)
        page.sheet.set_row(HEADER_ROW, 43)  # the filter buttons get a line of their own
        for title, fields in self.groups.items():
            colour = style.GREY if title == WORKING else self.colour
            band = style.header(style.PALE) | {"font_color": colour}
            page.put(GROUP_ROW, self.position(fields[0].key), title, band, across=len(fields))
            for field in fields:
                look = (
                    style.header(colour) | {"valign": "top"} | (style.INPUT if field.formula and field.choices else {})
                )
                page.put(HEADER_ROW, self.position(field.key), header_of(field), look)

    def _write_rows(self, page: Page) -> None:
        faint = {field.key for field in self.groups.get(WORKING, ())}
        for number, row in enumerate(range(FIRST_ROW, FIRST_ROW + self.rows)):
            cells = {key: xl_rowcol_to_cell(row, at) for at, key in enumerate(self.fields)}
            inputs = [cells[key] for key, field in self.fields.items() if not field.formula]
            cells["in_place"] = "AND(" + ",".join(f"ROW({cell})=ROW()" for cell in inputs) + ")"
            example = self.examples[number] if number < len(self.examples) else ()
            for at, field in enumerate(self.fields.values()):
                if field.formula:
                    formula = Formula(field.formula.format(header=address(HEADER_ROW, at), **cells))
                    page.put(row, at, formula, style.CELL | field.look | (style.NOTE if field.key in faint else {}))
                else:
                    value = example[at] if example else None
                    page.put(
                        row, at, switch.either(*value) if isinstance(value, tuple) else value, style.INPUT | field.look
                    )


def header_of(field: Field) -> str:
    return switch.titled(field.title, field.dimension, "\n")


def _validation(field: Field) -> dict[str, Any]:
    if field.quantity:
        return switch.number_validation(field.quantity, *switch.limits(field.quantity))
    if field.choices:
        source = field.choices if isinstance(field.choices, str) else list(field.choices)
        return {"validate": "list", "source": source, "input_message": field.help}
    return {"validate": "any", "input_message": field.help} if field.help else {}
