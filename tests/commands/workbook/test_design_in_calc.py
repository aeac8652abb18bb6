"""Invariants in real Calc: the design workbook's cells equal `frpxl.call`, however rows are moved."""

import math
import shutil
import subprocess

import openpyxl
import pytest
from pypdf import PdfReader
from xlsxwriter.utility import xl_rowcol_to_cell as cell

import frpxl
from frpxl import CellError
from frpxl.commands.fill import fill_file
from frpxl.commands.workbook import calculation
from frpxl.commands.workbook.builder import units_switch
from frpxl.commands.workbook.builder.grid import FIRST_ROW, HEADER_ROW, NOTHING, SUMMARY_ROW
from frpxl.commands.workbook.check_sheets import grid_of
from frpxl.core.verdicts import LABELS
from frpxl.design import CHECKS
from tests.commands.workbook.workbooks import (
    BOND_DESIGN,
    CARBON,
    DESIGN,
    ODD_ANCHORAGES,
    ODD_COLUMNS,
    PRODUCTS,
    SCHEDULE,
    TOP,
    Anchorage,
    Column,
    anchorages,
    change_rows,
    records,
    schedule,
)
from tests.tables.invented import save_xlsx

CALCULATION = "Column calculation"


@pytest.fixture
def calc(office, tmp_path):
    office.open(shutil.copy(DESIGN, tmp_path))  # Calc leaves a lock beside the file
    return office


def lines(calc):
    """The calculation sheet, by the label in its first column."""
    return {row[0]: row[1:8] for row in calc.read(CALCULATION) if row[0]}


def choose(calc, mark):
    calc.write(CALCULATION, cell(*calculation.CHOOSER), [[mark]])
    return lines(calc)


def test_every_status_of_a_200_column_schedule_makes_sense(calc):
    columns = schedule(200)
    calc.write(SCHEDULE.name, TOP, columns)
    rows = {row["mark"]: row for row in records(calc, SCHEDULE)}
    for at, (changes, level, words) in enumerate(ODD_COLUMNS):
        row = rows[f"X{at}"]
        assert (row["level"], words in row["notes"]) == (level, True), (changes, row["notes"])
        has_numbers = level in ("OK", "Incomplete") or (level == "Fails" and "plies" in changes)
        assert (row["phiPn"] != NOTHING) == has_numbers, changes
    for c in (column for column in columns if column.mark.startswith("C") and rows[column.mark]["level"] == "OK"):
        row, (fibre, *product) = rows[c.mark], PRODUCTS[c.product]
        given = (*c[1:6], c.Ast, c.fy, *product, frpxl.call("FRP_CE", fibre, c.exposure))
        assert row["plies needed"] == frpxl.call(
            "FRP_COLUMN_PLIES", *given, max(c.Pu, 1.2 * c.dead + 1.6 * c.live), c.spiral
        )
        plies = c.plies or row["plies needed"]
        assert row["phiPn"] == pytest.approx(frpxl.call("FRP_COLUMN_CAPACITY", *given, plies, c.spiral))
        girth = math.pi * c.b if c.shape == "circle" else 2 * (c.b + c.h - 4 * c.rc) + 2 * math.pi * c.rc
        assert row["fabric"] == pytest.approx(plies * (girth + 150) * c.length / 1e6)
    assert len({row["plies needed"] for row in rows.values()}) > 5
    levels = [row["level"] for row in rows.values()]
    summary = calc.read(SCHEDULE.name, cell(SUMMARY_ROW, 0))[0][0]
    assert all(f"{level}: {levels.count(level)} " in summary for level in levels)
    beams = [row for name in ("flexure", "shear") for row in records(calc, grid_of(CHECKS[name]))]
    of_carbon = [row for row in (*rows.values(), *beams) if str(row["product"]).lower() == CARBON.lower()]
    carbon = [NOTHING if row["level"] == "Fails" else row["fabric"] for row in of_carbon]
    total, left_out = calc.read("Products")[FIRST_ROW][8:10]
    assert (total, left_out) == (pytest.approx(sum(a for a in carbon if a != NOTHING)), carbon.count(NOTHING))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("grid", "members"), [(SCHEDULE, schedule), (BOND_DESIGN, anchorages)], ids=["column", "anchorage"]
)
def test_the_cell_fill_the_ribbon_and_the_template_agree(calc, excel, tmp_path, grid, members, seed):
    """On random rows and odd ones. The ribbon's VBA runs in an interpreter."""
    calc.write(grid.name, TOP, members(grid.rows // 2, seed))
    shown = records(calc, grid)
    header, *rows = (row[grid.first_input :][: len(grid.input_keys)] for row in calc.read(grid.name)[HEADER_ROW:])
    rows = rows[: len(shown)]

    def verdict(level, *numbers):
        return [
            level.partition(":")[0],
            *(pytest.approx(n) if isinstance(n, int | float) else NOTHING for n in numbers),
        ]

    def of_filled(header, *rows):
        columns = [len(header) - 1 - header[::-1].index(name) for name in ("status", "plies needed", "utilisation")]
        return [verdict(*(row[at] for at in columns)) for row in rows]

    expected = [[row["level"], row["plies needed"], row["utilisation"]] for row in shown]
    assert len({level for level, *_ in expected}) >= 4
    wanted = [["level", "plies needed", "utilisation"]]
    assert [verdict(*frpxl.call(grid.function, [header], [row], wanted)[0]) for row in rows] == expected
    source = save_xlsx(tmp_path, [[str(c) if isinstance(c, CellError) else c for c in row] for row in (header, *rows)])
    assert of_filled(*openpyxl.load_workbook(fill_file(source).output).active.values) == expected
    excel.range_of([header, *rows]).sheet.vba_get("Activate")
    excel.press("fill_sheet")
    assert of_filled(*excel.cells()) == expected


def test_sorting_deleting_and_inserting_leave_each_column_its_own_results(calc):
    calc.write(
        SCHEDULE.name, TOP, [column for column in schedule(len(ODD_COLUMNS) + 40) if column.mark.startswith("C")]
    )
    before = records(calc, SCHEDULE)
    chosen = next(row for row in before[2:] if row["level"] == "OK" and row["plies needed"])
    calculated = choose(calc, chosen["mark"])
    assert calculated["φPn"][3] == pytest.approx(chosen["phiPn"])
    change_rows(calc, "delete", SCHEDULE.name, f"{cell(FIRST_ROW, 0)}:{cell(FIRST_ROW + 1, 0)}")
    everything = f"{cell(FIRST_ROW, 0)}:{cell(FIRST_ROW + SCHEDULE.rows - 3, len(SCHEDULE.fields) - 1)}"
    change_rows(calc, "sort", SCHEDULE.name, everything, SCHEDULE.position("Pu"))
    assert records(calc, SCHEDULE) == sorted(before[2:], key=lambda row: row["Pu"]) != before[2:]
    for sheet in (SCHEDULE.name, "Products"):
        change_rows(calc, "insert-column", sheet, "D1")
    calc.recalculate()
    assert lines(calc) == calculated


def test_the_sheet_of_loads_reaches_the_schedule_and_the_diagram_and_loses_no_row(calc):
    def first():
        return records(calc, SCHEDULE)[0]

    loads, after = SCHEDULE.loads.name, cell(FIRST_ROW + 4, 0)
    assert (first()["level"], first()["governing"]) == ("OK", "1.2 D + L + W")
    calc.write(loads, after, [["Ex1", "storm", 300, 600, 800], ["nobody", "storm", 300, 0, 0]])
    assert (first()["level"], first()["governing"]) == ("Fails", "storm")
    assert [row["level"] for row in records(calc, SCHEDULE.loads)] == ["Fails"] * 5 + ["Refused"]
    assert "1 of its rows are refused" in str(calc.read(SCHEDULE.name)[SUMMARY_ROW])
    assert calc.read("Column diagram", "V6:W6") == [[pytest.approx(1000), pytest.approx(300)]]
    calc.write(loads, "A1500", [["Ex1", "too far down", 9000]])
    assert first()["level"] == "No answer"


def test_a_cell_that_is_cut_belongs_to_the_row_where_it_is_pasted(calc):
    for grid, key in ((SCHEDULE, "fy"), (BOND_DESIGN, "product")):
        change_rows(calc, "move", grid.name, *(cell(FIRST_ROW + down, grid.position(key)) for down in (0, 1)))
        first, second = records(calc, grid)[:2]
        assert (first["level"], "missing" in first["notes"]) == ("Refused", True)
        assert second["level"] != "Refused"


def test_a_column_that_the_user_inserts_is_read_too(calc):
    change_rows(calc, "insert-column", SCHEDULE.name, "D1")
    calc.write(SCHEDULE.name, cell(HEADER_ROW, 3), [["Corrosion"], ["heavy"]])
    assert calc.read(SCHEDULE.name)[FIRST_ROW][SCHEDULE.position("level")] == "Incomplete"
    assert "damage is not checked" in str(lines(calc)["Incomplete"])


@pytest.mark.parametrize("before", ["mark", "phiPn"])
def test_a_column_that_is_inserted_outside_the_inputs_stops_the_sheet(calc, before):
    change_rows(calc, "insert-column", SCHEDULE.name, cell(0, SCHEDULE.position(before)))
    assert calc.read(SCHEDULE.name)[FIRST_ROW][SCHEDULE.position("level")] == "No answer"


def test_what_cannot_be_counted_or_chosen_is_said(calc):
    calc.write(SCHEDULE.name, TOP, [Column("A", length=None), Column("B"), Column("B"), Column("D", fc=4500)])
    calc.write(SCHEDULE.name, cell(FIRST_ROW + SCHEDULE.rows, SCHEDULE.first_input), [Column("past the end")])
    assert records(calc, SCHEDULE)[0]["fabric"] == NOTHING
    assert calc.read(SCHEDULE.name, cell(SUMMARY_ROW, 0))[0][0].startswith("NOT CALCULATED: 1 ")
    for mark, words in (("B", "Several rows"), ("none", "Choose a row"), ("D", "psi")):
        shown = choose(calc, mark)
        assert words in str(shown)
        assert "phiPn" not in shown


@pytest.mark.parametrize(
    ("corner", "typed", "status", "words"),
    [
        ("F8", 1.2, "Refused", "dry fibre"),
        ("D8", 230000, "Refused", "look like MPa"),
        ("C8", "laminate", "Refused", "said to be a laminate"),
        ("A9", CARBON, "Refused", "listed once"),
    ],
)
def test_a_doubtful_product_reaches_the_columns_that_use_it(calc, corner, typed, status, words):
    calc.write("Products", corner, [[typed]])
    first = records(calc, SCHEDULE)[0]
    assert (first["level"], words in first["notes"]) == (status, True), first["notes"]


def test_the_longest_calculation_prints_whole(calc, tmp_path):
    calc.write(
        SCHEDULE.name,
        TOP,
        [Column("long", rc=100, Pu=3900, Mx=180, My=50, length=3100, bars="8T25", cover=40, spiral="spiral")],
    )
    assert {"f′cc,0", "Ag,net", "A,fabric", "g", "δy"} <= choose(calc, "long").keys()
    calc.save(tmp_path / "out.pdf")
    text = subprocess.run(["pdftotext", tmp_path / "out.pdf", "-"], capture_output=True, text=True, check=True).stdout
    pages = [page for page in text.split("\f") if f"frpxl: {CALCULATION}" in page]
    assert len(pages) <= 9
    assert all(words in "".join(pages) for words in ("Prepared by", "slender", "φPn", "A,fabric"))


def test_bond_design_equals_the_function_and_needs_a_gamma(calc):
    calc.write(BOND_DESIGN.name, TOP, [Anchorage("A"), *(Anchorage("X", **changes) for changes, _ in ODD_ANCHORAGES)])
    rows = records(calc, BOND_DESIGN)
    assert [row["level"] for row in rows] == ["OK", *(level for _, level in ODD_ANCHORAGES)]
    expected = frpxl.call("FRP_BOND_DESIGN", 30, 230, 0.666, 300, 100, 250, 0.85 * 3450, 1.5)
    assert rows[0]["resistance"] == pytest.approx(expected)
    assert all(row["resistance"] == NOTHING for row in rows if row["level"] == "Refused")


def test_the_whole_workbook_prints_the_rows_in_use_under_the_projects_name(calc, tmp_path):
    def printed():
        calc.save(tmp_path / "out.pdf")
        return [" ".join(page.extract_text().split()) for page in PdfReader(tmp_path / "out.pdf").pages]

    def of(sheet, pages):
        return [page for page in pages if f"frpxl: {sheet} Page" in page]

    calc.write(units_switch.START, cell(*units_switch.PROJECT_PLACE), [["Quay 4"]])
    pages = printed()
    assert [len(of(name, pages)) for name in (SCHEDULE.name, "Column loads", "Data shear")] == [2, 1, 0]
    assert all("Quay 4" in page and "Ex1" in page for page in of(SCHEDULE.name, pages))
    assert all("Quay 4" in of(name, pages)[0] for name in (CALCULATION, "Products"))

    calc.write(SCHEDULE.name, cell(FIRST_ROW + 200, SCHEDULE.first_input), [Column("Far down")])
    assert "Far down" in of(SCHEDULE.name, printed())[-1]
    change_rows(calc, "delete", SCHEDULE.name, f"A{FIRST_ROW + 201}:A{FIRST_ROW + 201}")
    assert len(of(SCHEDULE.name, printed())) == 2


def test_the_start_sheet_counts_the_members_and_their_fabric_without_those_that_fail(calc):
    calc.write(SCHEDULE.name, TOP, [Column("weak", Pu=5000, plies=1, length=3000)])
    rows = records(calc, SCHEDULE)
    summary = next(row for row in calc.read(units_switch.START) if row[0] == SCHEDULE.name)
    assert rows[0]["level"] == "Fails" and rows[0]["fabric"] > 0
    assert summary[1:7] == [sum(row["level"] == level for row in rows) for level in LABELS.values()]
    kept = [row["fabric"] for row in rows if row["level"] != "Fails" and isinstance(row["fabric"], float)]
    assert summary[8] == pytest.approx(sum(kept))

    calc.write(SCHEDULE.name, cell(FIRST_ROW + SCHEDULE.rows + 5, SCHEDULE.first_input), [Column("below the formulas")])
    assert next(row for row in calc.read(units_switch.START) if row[0] == SCHEDULE.name)[7] == 1


def test_a_load_with_no_mark_is_given_to_no_column(calc):
    calc.write("Column loads", cell(FIRST_ROW + 20, 1), [["forgotten", 2650]])
    rows = records(calc, SCHEDULE)
    assert {row["level"] for row in rows} == {"Refused"} and "has no mark" in rows[0]["notes"]
