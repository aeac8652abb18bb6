"""Invariant: a cell, `fill`, the ribbon and `report` give one table the same answers. All rows are invented."""

from itertools import cycle

import openpyxl
import pytest

from frpxl import CellError, call
from frpxl.commands.fill import fill_file
from frpxl.commands.report import report_file
from tests.commands.report.engines import Live
from tests.commands.report.schedules import as_table, members, saved, specimens

FIBRES = ("n.a.", "Twaron", "HM carbon", "carbon", None, "GFRP", "none")
SIZE = 3 * len(FIBRES)


def with_fibres(rows):
    return [row | {"fibre": fibre} for row, fibre in zip(rows, cycle(FIBRES), strict=False)]


def by_header(table):
    header, *rows = table
    return [dict(zip(header, row, strict=True)) for row in rows]


def comparable(cell):
    """A file holds an error as text or as a dash, and a number to 15 digits."""
    if isinstance(cell, CellError) or str(cell).startswith(("#", "–")):
        return "no number"
    return float(f"{cell:.10g}") if isinstance(cell, int | float) else cell


def answers(rows, *names):
    return [[comparable(row[name]) for name in names] for row in rows]


def on_every_route(excel, folder, function, rows, results):
    """The rows that each route gives, as dicts."""
    table = as_table(rows)
    source = saved(folder / "table.csv", rows)
    in_cells = call(function, table[:1], table[1:], [results])

    filled = fill_file(source, folder / "filled.xlsx").output

    excel.range_of(table).sheet.vba_get("Activate")
    excel.press("fill_sheet")

    live = Live(report_file(source, folder / "live.xlsx").output)
    return (
        by_header([results, *in_cells]),
        by_header(list(openpyxl.load_workbook(filled).active.values)),
        by_header(excel.cells()),
        live.rows(live.path),
    )


@pytest.mark.parametrize("check", ["column", "flexure", "shear", "anchorage"])
def test_members(excel, tmp_path, check):
    rows = with_fibres(members(check, SIZE))
    results = ["plies needed", "utilisation", "status"]
    in_cells, filled, from_ribbon, reported = on_every_route(excel, tmp_path, f"FRP_{check.upper()}", rows, results)
    assert answers(in_cells, *results) == answers(filled, *results) == answers(from_ribbon, *results)
    assert len({row["status"].partition(":")[0] for row in in_cells}) > 1
    assert not any("not understood" in row["status"] for row in in_cells)
    for cells, live in zip(in_cells, reported, strict=True):
        assert cells["status"] == f"{live['Status as issued']}: {live['Notes as issued']}"
        if not isinstance(cells["utilisation"], CellError):
            assert answers([cells], "plies needed", "utilisation") == answers([live], "plies needed", "utilisation")


@pytest.mark.parametrize(("kind", "problems"), [("cylinders", ["strain", "strength"]), ("joints", ["bond"])])
def test_specimens(excel, tmp_path, kind, problems):
    rows = with_fibres(specimens(kind, SIZE)) if kind == "cylinders" else specimens(kind, SIZE)
    function = f"FRP_{kind.upper()}"
    in_cells, filled, from_ribbon, reported = on_every_route(excel, tmp_path, function, rows, [*problems, "level"])
    expected = answers(in_cells, *problems)
    assert expected == answers(reported, *(f"{problem} estimate" for problem in problems))
    assert [row["level"] for row in in_cells] == [row["Status as issued"] for row in reported]
    for found in (filled, from_ribbon):
        assert expected == answers(found, *(f"FRP_{problem.upper()}" for problem in problems))
        assert [row["level"] for row in in_cells] == [row["status"].partition(":")[0] for row in found]
