"""Invariants: results stay with their rows, and nothing shows a value from before the fill."""

import openpyxl
import pytest
import xlsxwriter
from openxml_audit import OpenXmlValidator
from pytest import approx

from frpxl import FrpxlError
from frpxl.commands.fill import fill_cells, fill_file
from tests.design.members import COLUMN
from tests.hosts.office import Office
from tests.tables.invented import save_csv, save_xlsx, table

SCHEDULE = table(COLUMN, "dead live", Mark=["A", "B", "C"], Pu=[2500, 9000, 3900])  # in A to M
LOAD = SCHEDULE[0].index("Pu")


@pytest.fixture(scope="module")
def calc(tmp_path_factory):
    with Office(tmp_path_factory.mktemp("office"), tmp_path_factory.mktemp("home")) as office:
        yield office


def schedule(path, kind, side_note=None):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("Columns")
        if kind == "table":
            sheet.add_table("A1:M4", {"columns": [{"header": name} for name in SCHEDULE[0]], "data": SCHEDULE[1:]})
        else:
            for at, row in enumerate(SCHEDULE):
                sheet.write_row(at, 0, row)
            sheet.autofilter("A1:M4")
        if side_note:
            sheet.write(side_note, "Cover to be confirmed")
    return path


def values(path):
    return [list(row) for row in openpyxl.load_workbook(path, data_only=True).worksheets[0].values]


@pytest.mark.parametrize("kind", ["table", "filter"])
def test_sorting_in_calc_takes_the_results_along(calc, tmp_path, kind):
    output = fill_file(schedule(tmp_path / "job.xlsx", kind)).output
    assert [e.description for e in OpenXmlValidator().validate(output).errors if e.severity.name == "ERROR"] == []
    calc.open(output)
    header, *before = calc.read(0)
    calc.sort(LOAD)
    after = calc.read(0)[1:]
    assert after == sorted(before, key=lambda row: -row[LOAD]) and after[0][header.index("status")].startswith("Fails")
    calc.save(tmp_path / "sorted.xlsx")
    assert values(fill_file(tmp_path / "sorted.xlsx").output)[1:] == [
        approx(row) for row in values(tmp_path / "sorted.xlsx")[1:]
    ]


def test_a_table_names_its_new_columns_as_their_cells_do(tmp_path):
    book = openpyxl.load_workbook(schedule(tmp_path / "job.xlsx", "table"))
    book.active["N1"], book.active["O2"] = "Remark", "no header"
    book.save(tmp_path / "job.xlsx")
    sheet = openpyxl.load_workbook(fill_file(tmp_path / "job.xlsx").output).worksheets[0]
    (grown,) = sheet.tables.values()
    assert (grown.ref, grown.autoFilter.ref, grown.column_names) == (
        "A1:U4",
        "A1:U4",
        [cell.value for cell in sheet[1]],
    )


def test_notes_beside_a_table_are_never_taken_into_it(tmp_path):
    assert values(fill_file(schedule(tmp_path / "room.xlsx", "table", "Z2")).output)[0][13] == "plies needed"
    with pytest.raises(FrpxlError, match="column P is in the way"):
        fill_file(schedule(tmp_path / "none.xlsx", "table", "P2"))


def test_the_users_formulas_show_the_new_results_in_calc(calc, tmp_path):
    calc.open(fill_file(save_xlsx(tmp_path, {"Columns": SCHEDULE, "Sum": [["x"]]})).output)
    calc.write("Columns", "U2", [["=N2", "=U2*10", "=B2*2"]])
    calc.write("Sum", "A1", [['=COUNTIF($Columns.U:U;">0")']])
    calc.array_formula("Sum", "B1:B2", "=$Columns.N2:N3")
    calc.write("Columns", f"{chr(ord('A') + LOAD)}2", [[3900]])
    calc.save(tmp_path / "edited.xlsx")
    assert values(tmp_path / "edited.xlsx")[1][20:] == [0, 0, 900]
    output = fill_file(tmp_path / "edited.xlsx").output
    assert values(output)[1][20:] == [None, None, 900]
    calc.open(output)
    assert (calc.read("Columns")[1][20:], calc.read("Sum")[0]) == ([2, 20, 900], [1, 2])


def test_names_and_the_columns_of_a_table_are_followed(tmp_path):
    book = openpyxl.load_workbook(fill_file(schedule(tmp_path / "job.xlsx", "table")).output)
    with xlsxwriter.Workbook(tmp_path / "named.xlsx") as new:
        sheet, (header, *rows) = new.add_worksheet("Columns"), book.worksheets[0].values
        sheet.add_table("A1:S4", {"name": "Job", "columns": [{"header": name} for name in header], "data": rows})
        new.define_name("Plies", "=Columns!$N$2:$N$4")
        formulas = ["=SUM(Plies)", "=MAX(Job[utilisation])", '=INDIRECT("N2")', "=SUM(Job[Pu])", '="N2"&LOG10(B2)']
        for at, formula in enumerate(formulas):
            sheet.write_formula(9, at, formula, None, 7)
    assert values(fill_file(tmp_path / "named.xlsx", functions=["COLUMN"]).output)[9][:5] == [None, None, None, 7, 7]


@pytest.mark.parametrize(
    "kept", [["status"], ["plies needed", "phiPn", "utilisation"], ["status", "status", "model ids"]]
)
def test_whatever_is_left_of_the_results_is_renewed(kept):
    once = fill_cells(SCHEDULE)
    rows = [
        [*(row[once.headers.index(name)] for name in kept), *inputs]
        for row, inputs in zip([once.headers, *once.cells], SCHEDULE, strict=True)
    ]
    twice = fill_cells(rows)
    assert set(twice.headers) == set(once.headers) and twice.positions[: len(kept)] == list(range(len(kept)))


def test_one_result_that_is_left_is_known_by_the_notes_and_the_users_own_are_kept(tmp_path):
    book = openpyxl.load_workbook(once := fill_file(save_xlsx(tmp_path, SCHEDULE)).output)
    book.worksheets[0].delete_cols(15, 5)
    book.worksheets[0].cell(2, LOAD + 1, 3900)
    book.save(once)
    header, row, *_ = values(fill_file(once).output)
    assert (header[13:16], row[13]) == (["plies needed", "phiPn", "utilisation"], 2)
    own = fill_cells(table(COLUMN, **{"utilisation": 1, "phiPn": 2222, "plies needed": 7}))
    assert min(own.positions) == len(COLUMN) + 3


def test_a_filled_sheet_that_no_longer_reads_is_never_skipped(tmp_path):
    book = openpyxl.load_workbook(once := fill_file(save_xlsx(tmp_path, {"A": SCHEDULE, "B": SCHEDULE})).output)
    book["B"]["E1"] = "fck"
    book.save(once)
    with pytest.raises(FrpxlError, match=r'sheet "B".*no column for fc'):
        fill_file(once)


def test_a_workbook_says_how_it_was_read(tmp_path):
    once = fill_file(save_xlsx(tmp_path, SCHEDULE)).output
    for output in (once, fill_file(once).output, fill_file(save_csv(tmp_path, SCHEDULE), tmp_path / "csv.xlsx").output):
        book = openpyxl.load_workbook(output)
        lines = [line for _, line in book["frpxl reading"].values]
        assert len(book.worksheets) == 2 and {'Pu: column L "Pu", taken to be in kN', 'mark: column M "Mark"'} < set(
            lines
        )


@pytest.mark.parametrize("far", ["XFD1048576", "A1048576", "ZZ2"])
def test_a_stray_far_cell_changes_nothing_and_is_kept(tmp_path, far):
    clean = fill_file(save_xlsx(tmp_path, SCHEDULE), tmp_path / "clean.xlsx").output
    outcome = fill_file(save_xlsx(tmp_path, SCHEDULE, lambda sheet: sheet.__setitem__(far, "x")))
    sheet = openpyxl.load_workbook(outcome.output).worksheets[0]
    assert [[cell.value for cell in row] for row in sheet["A1:S4"]] == values(clean) and sheet[far].value == "x"
    assert f"  left out as far from the table: {far}" in outcome.understood


def test_a_stray_field_of_a_csv_file_is_kept(tmp_path):
    rows = [*SCHEDULE[:3], [*SCHEDULE[3], *[None] * 300, "x"], *[[]] * 2000, ["y"]]
    outcome = fill_file(save_csv(tmp_path, rows))
    lines = outcome.output.read_text().splitlines()
    assert outcome.tally.total() == 3 and "Refused" not in outcome.tally
    assert (lines[0].split(",")[13], lines[3][-3:], lines[-1], len(lines)) == ("plies needed", ",,x", "y", len(rows))
