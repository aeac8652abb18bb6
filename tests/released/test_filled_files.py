"""Pins: files that earlier releases filled can be filled again. Never regenerate them."""

import csv
from pathlib import Path

import openpyxl
import pytest

from frpxl.commands.fill import fill_cells, fill_file

HERE = Path(__file__).parent


def read(path):
    if path.suffix == ".xlsx":
        return [list(row) for row in openpyxl.load_workbook(path).active.values]
    return list(csv.reader(path.read_text(encoding="utf-8").splitlines()))


def refilled(name, folder):
    header, *rows = read(fill_file(HERE / name, folder / name).output)
    assert len(set(header)) == len(header) and header[: len(read(HERE / name)[0])] == read(HERE / name)[0]
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_a_false_ok_does_not_stay(tmp_path):
    assert "OK: no wrap needed" in read(HERE / "underfactored-filled.csv")[1][-3]
    first = refilled("underfactored-filled.csv", tmp_path)[0]
    assert first["FRP_COLUMN_PLIES"] == first["plies needed"] == "2"
    assert first["FRP_COLUMN_CHECK"] == first["status"] and "no wrap" not in str(first)


def test_a_workbook_keeps_its_columns(tmp_path):
    rows = refilled("columns-filled.xlsx", tmp_path)
    assert [row["FRP_CE"] for row in rows] == [0.95] * 3 + [0.85] * 2 + [0.95]
    assert all(row["FRP_COLUMN_CAPACITY"] == row["phiPn"] and row["FRP_COLUMN_CHECK"] == row["status"] for row in rows)


def test_bond_design_now_sees_its_demand(tmp_path):
    assert [row["status"][:2] for row in refilled("anchorages-filled.csv", tmp_path)] == ["Fa", "OK"]


def test_estimates_are_renewed_in_place(tmp_path):
    assert list(refilled("joints-filled.csv", tmp_path)[0]) == [*read(HERE / "joints-filled.csv")[0], "how it was read"]


@pytest.mark.parametrize("deleted", [[], ["model ids"], ["model ids", "result units"], ["FRP_COLUMN_PLIES"]])
def test_one_set_of_results_whatever_was_deleted_or_moved(deleted):
    columns = {column[0]: column for column in zip(*read(HERE / "underfactored-filled.csv"), strict=True)}
    moved = [columns.pop("status"), *(column for name, column in columns.items() if name not in deleted)]
    rows = [list(row) for row in zip(*moved, strict=True)]
    filled = fill_cells(rows)
    written = dict(zip(filled.headers, filled.positions, strict=True))
    earlier = {name: at for at, name in enumerate(rows[0]) if at == 0 or at > rows[0].index("Live (kN)")}
    assert earlier.items() <= written.items()


def test_results_are_renewed_when_the_first_of_them_was_deleted():
    rows = [row[:15] for row in read(HERE / "underfactored-filled.csv")]
    once = fill_cells(rows)
    again = fill_cells([row + added[1:] for row, added in zip(rows, [once.headers, *once.cells], strict=True)])
    assert dict(zip(again.headers, again.positions, strict=True)).items() >= {("phiPn", 15), ("utilisation", 16)}


def test_the_users_own_status_and_utilisation_are_kept():
    header, *rows = read(HERE / "underfactored-filled.csv")
    own = [["status", "utilisation", *header[:15]], *(["surveyed", "0.5", *row[:15]] for row in rows)]
    filled = fill_cells(own)
    assert min(filled.positions) == len(own[0]) and {"FRP status", "FRP utilisation"} <= set(filled.headers)


def test_a_file_that_the_second_release_filled_is_renewed_in_place(tmp_path):
    header, *rows = read(HERE / "columns-filled-2.xlsx")
    assert refilled("columns-filled-2.xlsx", tmp_path) == [dict(zip(header, row, strict=True)) for row in rows]
