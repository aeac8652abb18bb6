"""Files and layouts. Invariants: however a table is laid out or saved, the same tests come out of it."""

import datetime
import shutil
import subprocess

import pytest
from pytest import approx

from frpxl import CellError, FrpxlError
from frpxl.estimates.problems import BOND, STRAIN, STRENGTH
from frpxl.tables import read_tests
from tests.tables.invented import CYLINDER, JOINT, from_cells, only, save_csv, save_text, save_xlsx, strains, table

HEADER = ["D", "fco", "Ef", "ffu", "t", "ecu"]
BODY = [[150, 40.5, 230, 3450, 0.334, 0.015], [100, 31, 80, 1450, 1.016, 0.021]]
SCALED = [[15, 40.5, 230000, 3450, 0.334, 1.5], [10, 31, 80000, 1450, 1.016, 2.1]]
UNITS = ["(cm)", "N/mm²", "[MPa]", "MPa", "mm", "%"]


def assert_body(found):
    assert found.rejected == []
    assert found.tests[HEADER].values.tolist() == [approx(row) for row in BODY]


LAYOUTS = {
    "title": [["Block K"], ["Ef", 230, "ffu", 3450, "t", 1, "D", 2], [], HEADER, *BODY],
    "title that ends like a unit": [["Block M"], HEADER, *BODY],
    "offset": [[], *([None, None, *row] for row in (HEADER, *BODY))],
    "units row": [HEADER, UNITS, *SCALED],
    "groups": [["Concrete", None, "FRP", None, None, "Test"], ["D", "Strength", "E", "Strength", "t", "ecu"], *BODY],
    "groups and units": [["Concrete", None, "FRP", None, None, "Test"], HEADER, UNITS, *SCALED],
    "names on two rows": [["D", "fco", "FRP", None, None, "ecu"], [None, None, "Ef", "ffu", "t", None], *BODY],
    "predictions": [[*["Test"] * 6, "Predicted"], [*HEADER, "ecu"], *([*row, 0.03] for row in BODY)],
    "gaps and notes": [HEADER, BODY[0], [], ["Second batch"], BODY[1], [], ["Note: D", " fco and t are nominal"]],
    "repeated header": [HEADER, BODY[0], HEADER, BODY[1]],
    "mean": [["Mark", *HEADER], ["A", *BODY[0]], ["B", *BODY[1]], ["Mean", 125, 35.75, 155, 2450, 0.675, 0.018]],
    "subtotal": [["Mark", *HEADER], ["A", *BODY[0]], ["A Average", *BODY[0]], ["Max-1", *BODY[1]]],
}


@pytest.mark.parametrize("save", [save_csv, save_xlsx])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(tmp_path, layout, save):
    assert_body(only(save(tmp_path, LAYOUTS[layout])))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "lines",
    [
        ["150,40.5,230,3450,0.334,0.015", '100,31,80,"1,450",1.016,0.021'],
        ["150;40,5;230;3.450;0,334;0,015", "100;31;80;1 450;1,016;0,021"],
        ["150\t40.5\t230\t3450\t0.334\t1.5e-2", "100\t31\t80\t1450\t1.016\t.021"],
    ],
)
def test_dialects(tmp_path, lines, encoding):
    header = lines[0][3].join(["D", "fco (N/mm²)", *HEADER[2:]])
    assert_body(only(save_text(tmp_path, "\r\n".join(["Tests, 2024", header, *lines]), encoding)))


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice to write .xls and .ods")
@pytest.mark.parametrize("suffix", ["xls", "ods", "xlsm"])
def test_other_workbooks(tmp_path, suffix):
    source = save_xlsx(tmp_path, {"Notes": [["Read me"]], "Data": LAYOUTS["groups and units"]})
    profile = f"-env:UserInstallation={(tmp_path.parent / 'tables-profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", suffix, source], cwd=tmp_path, check=True)
    assert_body(only(source.with_suffix(f".{suffix}")))
    source = save_xlsx(tmp_path, [HEADER, *BODY], lambda sheet: sheet.cell(65536, 256, "stray"))
    subprocess.run(["soffice", profile, "--headless", "--convert-to", suffix, source], cwd=tmp_path, check=True)
    assert_body(only(source.with_suffix(f".{suffix}")))


def test_a_number_with_two_meanings_is_decided_by_what_it_can_be_or_is_named():
    assert strains(table(CYLINDER, ffu="3,450", t="1,016")).tests[["ffu", "t"]].values.tolist() == [[3450, 1.016]]
    with pytest.raises(FrpxlError, match=r'"5,250" in D2 may be 5.25 or 5250'):
        from_cells(BOND, table(JOINT, L="5,250"))


def test_an_unlabelled_mean_is_no_test():
    rows = [*BODY, [200, 52, 120, 2400, 0.6, 0.024]]
    found = strains([HEADER, *rows, [sum(column) / 3 for column in zip(*rows, strict=True)]])
    assert found.tests["row"].tolist() == [2, 3, 4]
    assert "  left out as a summary: row 5" in found.understood


def test_a_second_table_in_other_units_is_not_read_as_the_first():
    with pytest.raises(FrpxlError, match="row 5 starts another table"):
        strains([HEADER, *BODY, [], ["D", "fco (ksi)", *HEADER[2:]], BODY[0]])


def test_bad_rows_are_named_as_the_user_sees_them(tmp_path):
    eco = [0.002, "-", "n/a", "=1/500", "#DIV/0!", datetime.date(2024, 1, 2), "soon", True, 0.2]
    found = only(save_xlsx(tmp_path, [["Title"], *table(CYLINDER, eco=eco)]))
    assert found.tests["row"].tolist() == [3, 4, 5]
    assert [(r.sheet, r.row) for r in found.rejected] == [("Data", row) for row in range(6, 12)]
    causes = ["no stored result", "#DIV/0!", "the date", 'the text "soon"', "True", "typed in %"]
    assert all(cause in rejected.reason for cause, rejected in zip(causes, found.rejected, strict=True))


def test_an_error_for_a_measured_value_is_rejected_and_a_blank_is_no_test():
    found = strains(table(CYLINDER, ecu=[0.015, None, CellError("#N/A")]))
    assert (found.tests["row"].tolist(), [r.row for r in found.rejected]) == ([2], [4])


def test_shifted_and_swallowed_rows(tmp_path):
    start = "D,fco,Ef,ffu,t,ecu\n150,40,230,3450,1,0.015\n"
    assert "more fields" in only(save_text(tmp_path, start + "150,40,230,3450,1,0.01,5\n")).rejected[0].reason
    with pytest.raises(FrpxlError, match="row 3 opens a quotation mark"):
        only(save_text(tmp_path, start + '"150,40,230,3450,1,0.01\n150,40,230,3450,1,0.02\n'))


def test_a_square_is_no_cylinder():
    assert [r.row for r in strains(table(CYLINDER, shape=["Circular", "square"])).rejected] == [3]


def test_a_value_merged_down_holds_for_each_row(tmp_path):
    path = save_xlsx(tmp_path, table(CYLINDER, H=[450, None], ecu=[0.01, 0.02]), lambda s: s.merge_cells("G2:G3"))
    assert only(path).tests["H"].tolist() == [450, 450]


def test_series(tmp_path):
    assert only(save_xlsx(tmp_path, table(CYLINDER, t=[0.2, 0.4]))).tests["series"].tolist() == ["Data", "Data"]
    assert strains(table(CYLINDER, Series=["Lam", None, 7.0])).tests["series"].tolist() == ["Lam", "Lam", "7"]
    assert strains(table(CYLINDER, Ref=["C1", "C2"])).tests["series"].nunique() == 1


def test_each_sheet_gives_each_of_its_problems(tmp_path):
    both = table(CYLINDER, ecu=[0.015, None], fcc=[70, 75])
    found = read_tests(save_xlsx(tmp_path, {"A": both, "B": table(JOINT), "C": table(JOINT, "bc")}))
    assert [(f.problem, len(f.tests), f.rejected) for f in found] == [(STRAIN, 1, []), (STRENGTH, 2, []), (BOND, 1, [])]
    assert any('Skipped table.xlsx, sheet "C"' in line for line in found[0].understood)


def test_only_the_users_own_sheets_of_the_template_are_read(tmp_path):
    sheets = {"Published": table(JOINT), "My tests (bond)": table(JOINT)[:1], "My tests (strain)": table(CYLINDER)[:1]}
    assert read_tests(save_xlsx(tmp_path, sheets)) == []
    path = save_xlsx(tmp_path, sheets | {"My tests (strain)": table(CYLINDER)})
    assert (only(path).problem, only(path, sheet="published").problem) == (STRAIN, BOND)
    with pytest.raises(FrpxlError, match="no column for bc"):
        read_tests(save_xlsx(tmp_path, sheets | {"My tests (bond)": table(JOINT, "bc")}))


def test_a_header_alone_gives_no_tests():
    tests = strains([HEADER]).tests
    assert (len(tests), list(tests)) == (0, [*STRAIN.test_screen.names, "fibre", "series", "source", "row"])


def test_the_published_tables_equal_what_the_databases_read_by_position(published):
    from frpxl.estimates import databases

    kim = ["bc=2", "fc=3", "Ef=4", "t=5", "bf=6", "L=7", "Pu=8"]
    for file, columns in (("bond-li.xlsx", []), ("strength-aramid.xlsx", []), ("bond-kim.csv", kim)):
        found = only(published / file, columns=columns)
        expected = databases.load(found.problem, left_out_too=True).query(f"source == '{file.split('.')[0]}'")
        names, expected = found.problem.test_screen.names, found.problem.to_cell_units(expected)
        assert found.tests[names].to_numpy() == approx(expected[names].to_numpy(), nan_ok=True)
    with pytest.raises(FrpxlError, match="header names no column"):
        read_tests(published / "bond-kim.csv")
