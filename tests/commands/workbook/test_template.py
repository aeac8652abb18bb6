"""The template as a file. Invariants, and one pin: the committed copy is what the builder makes."""

import re
import subprocess
import sys
from zipfile import ZipFile

import openpyxl
import pytest
from openpyxl.formula import Tokenizer
from openxml_audit import OpenXmlValidator

from frpxl import FrpxlError, call
from frpxl.commands.fill import fill_file
from frpxl.commands.train import retrain
from frpxl.commands.workbook import build_template, comparison, my_tests, published
from frpxl.commands.workbook.builder import units_switch
from frpxl.commands.workbook.builder.grid import FIRST_ROW
from frpxl.commands.workbook.estimates import JOINTS
from frpxl.estimates import databases
from frpxl.estimates.databases.beams import BEAM_TESTS
from frpxl.estimates.models import store, store_writer
from frpxl.estimates.problems import BOND, PROBLEMS, STRAIN, STRENGTH
from frpxl.functions import FUNCTIONS
from frpxl.tables import read_tests
from tests.commands.workbook.workbooks import COMMITTED, differences, stored_values

# XlsxWriter only warns of what Excel would reject, and leaves it out.
pytestmark = pytest.mark.filterwarnings("error::UserWarning")

REBUILD = "FRPXL_HOME=$(mktemp -d) frpxl workbook --no-databases --force -o workbook/frpxl.xlsx"
DECIMAL = re.compile(r"(-?\d+\.\d+(?:[eE][-+]?\d+)?)")


def parts(path):
    with ZipFile(path) as file:
        return {
            name: file.read(name).decode("latin-1" if name.endswith(".png") else "utf-8") for name in file.namelist()
        }


def pieces(xml):
    """Text and numbers in turn, since a number's last digits may differ between machines."""
    return {at: float(piece) if at % 2 else piece for at, piece in enumerate(DECIMAL.split(xml))}


def assert_same_workbook(path, other):
    mine, theirs = parts(path), parts(other)
    stale = [name for name in mine | theirs if differences(pieces(mine.get(name, "")), pieces(theirs.get(name, "")))]
    assert not stale, f"rebuild it: {REBUILD}"


def charted_published_values(path):
    """Rows 1 and 2 hold only the ends of a line of equality."""
    references = re.findall(r"<c:f>'Data [^<]*(?<!\$2)</c:f>(.*?)</c:\w+Ref>", "".join(parts(path).values()))
    assert references
    return "".join(references).count("<c:v>")


def test_the_committed_template_is_up_to_date(tmp_path):
    assert build_template(tmp_path / "new.xlsx") == [*PROBLEMS, *BEAM_TESTS]
    assert_same_workbook(tmp_path / "new.xlsx", COMMITTED)


def test_without_databases_the_downloaded_tests_leave_no_trace(published, tmp_path):
    build_template(tmp_path / "new.xlsx", databases=False)
    assert_same_workbook(tmp_path / "new.xlsx", COMMITTED)


def test_the_committed_template_is_valid_and_names_nobody():
    assert OpenXmlValidator().validate(COMMITTED).errors == []
    assert charted_published_values(COMMITTED) == 0
    properties = openpyxl.load_workbook(COMMITTED, read_only=True).properties
    assert {properties.creator, properties.lastModifiedBy} == {"frpxl"}
    assert not [name for name, xml in parts(COMMITTED).items() if re.search(r"file:|absPath|TargetMode|/tmp/", xml)]


@pytest.mark.usefixtures("published")
def test_the_full_template_is_valid_and_holds_every_test_with_its_credit(tmp_path):
    full = tmp_path / "full.xlsx"
    assert build_template(full) == []
    assert OpenXmlValidator().validate(full).errors == []
    assert charted_published_values(full) > 10_000
    sheets = stored_values(full)
    for problem in PROBLEMS.values():
        cells = sheets[published.sheet_name(problem)]

        def column(key, problem=problem, cells=cells):
            span = published.span(problem, key)
            return [cells[row, span.column] for row in range(span.first_row, span.last_row + 1)]

        measured = problem.measured.name
        assert column(measured) == pytest.approx(problem.to_cell_units(databases.load(problem))[measured].tolist())
        assert set(databases.credits(problem)) <= set(cells.values())
        plotted = [max(column(key)) for key in (measured, *published.plotted_models(problem))]
        assert max(plotted) <= comparison.AXIS_ENDS[problem]
    assert {"bond-kim", "bond-li"} & set(sheets["Bond detail"].values())
    assert read_tests(full) == []


def test_blocks_need_the_databases():
    with pytest.raises(FrpxlError, match="frpxl data"):
        published.database_blocks(BOND)


def test_every_formula_is_short_has_a_result_and_calls_us_where_excel_adds_no_at_sign():
    xml = "".join(text for name, text in parts(COMMITTED).items() if name.startswith("xl/worksheets/sheet"))
    assert not re.search(r'<c r="\w+"( s="\d+")?( cm="1")?><f[^>]*>[^<]*</f><v></v>', xml)
    assert xml.count('<f t="array"') == xml.count('cm="1"') > 0
    formulas = {
        (sheet.title, getattr(cell.value, "text", cell.value), isinstance(cell.value, str))
        for sheet in openpyxl.load_workbook(COMMITTED, read_only=True)
        for row in sheet.rows
        for cell in row
        if cell.data_type == "f"
    }
    for _, formula, is_plain in formulas:
        assert len(formula) <= 500, formula
        assert all(len(token.value) <= 255 for token in Tokenizer(formula).items), formula
        bare = re.findall(r"(\w*\(|.)FRP_\w+\(", formula.replace("INDEX(FRP_MODELS(", "")) if is_plain else []
        assert set(bare) <= {"CONCAT("}, formula


def test_each_sheet_of_rows_makes_two_calls_in_all():
    xml = parts(COMMITTED)
    calls = re.findall(r"<f[^>]*>[^<]*?\b(FRP_\w+)\(", "".join(xml.values()))
    tables = ("COLUMN", "COLUMN_LOADS", "ANCHORAGE", "FLEXURE", "SHEAR", "CYLINDERS", "JOINTS")
    assert {calls.count(f"FRP_{name}") for name in tables} == {2}
    assert not [
        name for name in calls if name.startswith(("FRP_COLUMN_C", "FRP_COLUMN_P", "FRP_BOND_DESIGN", "FRP_CE"))
    ]


def test_the_scores_the_reference_and_the_links_are_complete():
    sheets = stored_values(COMMITTED)
    assert set(FUNCTIONS) <= set(sheets["Functions"].values())
    links = re.findall(r"location=\"'([^']+)'!", parts(COMMITTED)["xl/worksheets/sheet1.xml"])
    assert len(links) > 10
    assert set(links) <= set(sheets)
    for problem in PROBLEMS.values():
        cells, scorecard = sheets[comparison.sheet_name(problem)], store.active(problem).manifest["scorecard"]
        row_of = {name: row for (row, column), name in cells.items() if column == 0}
        for protocol, column in (("series", 3), ("random", 9)):
            for name, scores in scorecard[protocol].items():
                assert (cells[row_of[name], column], cells[row_of[name], column + 1]) == (
                    scores["RMSE"],
                    scores["MAPE"],
                )


@pytest.mark.parametrize(
    ("us", "mm", "MPa", "GPa", "kN"), [(False, 1, 1, 1, 1), (True, 25.4, 6.894757, 6.894757e-3, 4.448222)]
)
def test_made_up_tests_typed_into_my_tests_are_read_in_the_headers_units(tmp_path, us, mm, MPa, GPa, kN):
    file = tmp_path / "mine.xlsx"
    build_template(file, us=us)
    assert read_tests(file) == []
    book = openpyxl.load_workbook(file)
    rows = {
        my_tests.CYLINDER_TESTS.name: [
            150 / mm,
            40 / MPa,
            230 / GPa,
            3450 / MPa,
            0.3 / mm,
            0.21,
            300 / mm,
            1.5,
            70 / MPa,
        ],
        my_tests.BOND_TESTS.name: [35 / MPa, 230 / GPa, 0.2 / mm, 200 / mm, 50 / mm, 150 / mm, 14 / kN],
    }
    for sheet, numbers in rows.items():
        for column, value in enumerate(["one", "mine", *numbers], 1):
            book[sheet].cell(my_tests.HEADER_ROW + 2, column, value)
    book.save(file)
    read = {found.problem: found.tests[found.problem.test_screen.names].iloc[0].tolist() for found in read_tests(file)}
    cylinder = [150, 40, 230e3, 3450, 0.3, 0.0021, 300]
    assert read == {
        STRAIN: pytest.approx([*cylinder, 0.015]),
        STRENGTH: pytest.approx([*cylinder, 70]),
        BOND: pytest.approx([35, 230e3, 0.2, 200, 50, 150, 14e3]),
    }


def test_a_model_retrained_on_one_made_up_series_shows_no_score_for_new_series(tmp_path):
    joints = [[25 + at % 7 * 3, 230, 0.1 + at % 5 / 10, 100 + 5 * at, 50, 150] for at in range(40)]
    lines = [",".join(map(str, [*j, call("FRP_BOND_LU", *j) * (1 + at % 3 / 10)])) for at, j in enumerate(joints)]
    (tmp_path / "tests.csv").write_text("\n".join(["fc,Ef,t,L,bf,bc,Pu", *lines]))
    store_writer.activate(retrain(tmp_path / "tests.csv").ids)
    build_template(tmp_path / "new.xlsx")
    sheets = stored_values(tmp_path / "new.xlsx")
    cells = sheets[comparison.sheet_name(BOND)]
    (row,) = (row for (row, _), value in cells.items() if value == "recommended")
    assert (cells.get((row, 2)), cells[row, 8]) == (None, 40)
    assert call("FRP_BOND", 35, 230, 0.167, 200, 50, 150) == pytest.approx(
        sheets["Bond"][FIRST_ROW, JOINTS.position("bond estimate")]
    )


def test_the_command_replaces_a_file_only_on_request(tmp_path):
    def run(*arguments):
        return subprocess.run([sys.executable, "-m", "frpxl", "workbook", *arguments], capture_output=True, text=True)

    file = tmp_path / "mine.xlsx"
    file.write_text("my work")
    assert "--force" in run("-o", file).stderr
    assert "must end in .xlsx" in run("-o", tmp_path / "mine.ods").stderr
    assert file.read_text() == "my work"
    assert "run `frpxl data`" in run("-o", file, "--force", "--us").stdout
    assert {sheet.page_setup.paperSize for sheet in openpyxl.load_workbook(file) if sheet.title != "Working"} == {1, 3}
    assert "b\n(in)" in stored_values(file)["Column schedule"].values()


def test_the_projects_name_is_never_read_as_a_note_on_units(tmp_path):
    file, named = tmp_path / "job.xlsx", ("Start", *units_switch.PROJECT_PLACE, "Pier 3, loads in kips")
    build_template(file, typed=[named])
    assert "Pier 3" in " ".join(map(str, stored_values(file)["Column schedule"].values()))
    assert fill_file(file).tally["OK"] >= 10
