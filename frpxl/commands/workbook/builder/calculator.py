"""The stored result of a formula, so that a workbook reads correctly before anything recalculates it.

This knows only the functions that the template uses, for the values that it ships with. A formula is
rewritten as a Python expression, whose operators bind in the same order, and its syntax tree is walked.
Cells are as in `frpxl.call`.
"""

import ast
import math
import operator
import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any, cast

from xlsxwriter.utility import xl_cell_to_rowcol

from frpxl.core.errors import NA, VALUE, CellError
from frpxl.functions import call

Place = tuple[int, int]  # row and column, from 0
Rows = list[list[Any]]


class Formula(str):
    """A formula without its =. Any other text stays text."""


_CELL = r"\$?[A-Z]{1,2}\$?\d+"
_TOKEN = re.compile(
    rf"""(?P<text>(?:"[^"]*")+)|(?:'(?P<sheet>[^']+)'!)?(?P<cells>{_CELL}(?::{_CELL})?)|\{{(?P<array>[^}}]+)\}}"""
    r"|<>|[<>]?=|FALSE"
)
_ROW = re.compile(r"\bROW\([$A-Z]*(\d*)\)")
_ROWS_FROM_TOP = re.compile(r"\bROW\('\w+'!\$A\$1:\$A\$(\d+)\)")
_IN_PYTHON = {"<>": "!=", "=": "==", "FALSE": "False"}
_ARITHMETIC = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
_ORDER = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}


def _as_python(token: re.Match[str]) -> str:
    if token["text"]:
        return repr(token["text"][1:-1].replace('""', '"'))
    if token["cells"]:
        return f"cells({token['sheet']!r}, {token['cells']!r})"
    if token["array"]:
        return f"numbers({token['array']!r})"
    return _IN_PYTHON.get(token[0], token[0])


class Calculator:
    """The cells of a workbook, each worked out when it is first asked for."""

    def __init__(self) -> None:
        self.sheets: dict[str, dict[Place, Any]] = defaultdict(dict)
        self._ranges: dict[tuple[str, str], Rows] = {}

    def value(self, sheet: str, place: Place) -> Any:
        cells = self.sheets[sheet]
        if isinstance(content := cells.get(place), Formula):
            cells[place] = self.result(sheet, _ROW.sub(lambda row: row[1] or str(place[0] + 1), content))
        return cells.get(place)

    def result(self, sheet: str, formula: str) -> Any:
        formula = _ROWS_FROM_TOP.sub(lambda rows: f"{{{';'.join(map(str, range(1, int(rows[1]) + 1)))}}}", formula)
        return self._caught(sheet, ast.parse(_TOKEN.sub(_as_python, formula), mode="eval").body)

    def _caught(self, sheet: str, node: ast.expr) -> Any:
        try:
            return self._walk(sheet, node)
        except CellError as error:
            return error

    def _walk(self, sheet: str, node: ast.expr) -> Any:
        match node:
            case ast.Constant(value):
                return value
            case ast.BinOp(left, ast.BitAnd(), right):
                return _text(self._walk(sheet, left)) + _text(self._walk(sheet, right))
            case ast.BinOp(left, sign, right):
                operation = _ARITHMETIC[type(sign)]
                return _each(
                    lambda a, b: operation(_number(a), _number(b)), self._walk(sheet, left), self._walk(sheet, right)
                )
            case ast.Compare(left, [sign], [right]):
                a, b = self._walk(sheet, left), self._walk(sheet, right)
                if type(sign) in _ORDER:
                    return _ORDER[type(sign)](_number(a), _number(b))
                if isinstance(a, list):
                    return [[_equal(cell, b) for cell in row] for row in a]
                return _equal(a, b) == isinstance(sign, ast.Eq)
            case ast.Call(ast.Name(name), arguments):
                result = self._function(sheet, name, arguments)
                if isinstance(result, CellError):
                    raise result
                return result
        raise NotImplementedError(ast.unparse(node))

    def _function(self, sheet: str, name: str, nodes: list[ast.expr]) -> Any:
        if name == "IF":
            condition = self._walk(sheet, nodes[0])
            if isinstance(condition, list):
                branches = (self._walk(sheet, node) for node in nodes[1:])
                return _each(lambda holds, then, otherwise: then if holds else otherwise, condition, *branches)
            return self._walk(sheet, nodes[1] if condition else nodes[2])
        if name == "COLUMN":
            return xl_cell_to_rowcol(ast.literal_eval(cast(ast.Call, nodes[0]).args[1]))[1] + 1
        if name.startswith("FRP_"):
            return call(name, *(self._caught(sheet, node) for node in nodes))
        if name == "ISNUMBER":
            return _each(_is_number, self._caught(sheet, nodes[0]))
        if name == "IFERROR":
            value, instead = (self._caught(sheet, node) for node in nodes)
            if isinstance(value, list):
                return [[instead if isinstance(cell, CellError) else cell for cell in row] for row in value]
            return instead if isinstance(value, CellError) else value
        arguments = [self._walk(sheet, node) for node in nodes]
        if name == "cells":
            return self._cells(arguments[0] or sheet, arguments[1])
        return _FUNCTIONS[name](*arguments)

    def _cells(self, sheet: str, address: str) -> Any:
        (top, left), *corner = map(xl_cell_to_rowcol, address.split(":"))
        if not corner:
            return self.value(sheet, (top, left))
        if (sheet, address) not in self._ranges:
            self._ranges[sheet, address] = self._range(sheet, top, left, *corner[0])
        return self._ranges[sheet, address]

    def _range(self, sheet: str, top: int, left: int, bottom: int, right: int) -> Rows:
        if bottom > top:  # the blank rows under a sheet's last cell change no result
            bottom = max(top, min(bottom, max(self.sheets[sheet])[0]))
        return [[self.value(sheet, (r, c)) for c in range(left, right + 1)] for r in range(top, bottom + 1)]


def _each(function: Callable[..., Any], *arguments: Any) -> Any:
    """Cell by cell where an argument is a range. A single cell or column is repeated."""
    tables = [argument for argument in arguments if isinstance(argument, list)]
    if not tables:
        return function(*arguments)
    grids = [argument if isinstance(argument, list) else [[argument]] for argument in arguments]
    rows, columns = range(max(map(len, tables))), range(max(len(table[0]) for table in tables))
    return [[function(*(grid[r % len(grid)][c % len(grid[0])] for grid in grids)) for c in columns] for r in rows]


def _is_number(cell: Any) -> bool:
    return isinstance(cell, int | float)


def _number(cell: Any) -> float:
    if isinstance(cell, CellError):
        raise cell
    if isinstance(cell, str):
        raise CellError(VALUE)
    return cell or 0


def _text(cell: Any) -> str:
    return "" if cell is None else f"{cell:.15g}" if _is_number(cell) else cell


def _equal(a: Any, b: Any) -> bool:
    if a is None or b is None:
        return not a and not b
    return a.lower() == b.lower() if isinstance(a, str) and isinstance(b, str) else a == b


def _flat(*arguments: Any) -> list[Any]:
    return [cell for given in arguments for row in (given if isinstance(given, list) else [[given]]) for cell in row]


def _numbers(*arguments: Any) -> list[float]:
    cells = _flat(*arguments)
    if error := next((cell for cell in cells if isinstance(cell, CellError)), None):
        raise error
    return list(filter(_is_number, cells))


def _matches(cells: Rows, wanted: Any) -> list[bool]:
    if wanted == "<>":
        return [cell is not None for cell in _flat(cells)]
    if isinstance(wanted, str) and wanted.startswith("<>"):
        return [not match for match in _matches(cells, wanted[2:])]
    return [_equal(_text(cell), _text(0 if wanted is None else wanted)) for cell in _flat(cells)]


def _meet_all(pairs: tuple[Any, ...]) -> list[bool]:
    return list(map(all, zip(*map(_matches, pairs[::2], pairs[1::2], strict=True), strict=True)))


def _count_ifs(*pairs: Any) -> int:
    return sum(_meet_all(pairs))


def _sum_ifs(amounts: Rows, *pairs: Any) -> float:
    return sum(_numbers([row for row, chosen in zip(amounts, _meet_all(pairs), strict=True) if chosen]))


def _match(wanted: Any, cells: Rows, _kind: int) -> Any:
    return next((at for at, (cell,) in enumerate(cells, 1) if _equal(cell, wanted)), CellError(NA))


def _index(table: Rows, rows: Any, columns: Any = None) -> Any:
    if not columns:
        row = table[int(_number(rows)) - 1]
        return row[0] if columns is None else [row]

    def cell(row: int, column: int) -> Any:
        return table[row - 1][column - 1] if row <= len(table) and column <= len(table[0]) else CellError("#REF!")

    if not isinstance(rows, list) and not isinstance(columns, list):
        return cell(rows, columns)
    return [[cell(row, column) for column in _flat(columns)] for row in _flat(rows)]


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "numbers": lambda typed: [list(map(int, row.split(","))) for row in typed.split(";")],
    "ABS": lambda number: abs(_number(number)),
    "AND": lambda *conditions: all(conditions),
    "COLUMNS": lambda cells: len(cells[0]),
    "COUNT": lambda *cells: sum(map(_is_number, _flat(*cells))),
    "COUNTA": lambda *cells: sum(cell is not None for cell in _flat(*cells)),
    "COUNTIF": _count_ifs,
    "COUNTIFS": _count_ifs,
    "INDEX": _index,
    "MATCH": _match,
    "NA": lambda: CellError(NA),
    "NOT": operator.not_,
    "OR": lambda *conditions: any(conditions),
    "SQRT": lambda number: math.sqrt(_number(number)),
    "SUMIFS": _sum_ifs,
    "SUMPRODUCT": lambda cells: sum(_numbers(cells)),
}
