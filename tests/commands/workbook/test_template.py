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
from frpxl.commands.workbook import build_template, comparison, comparison_charts, my_tests, published
from frpxl.commands.workbook.builder import units_switch
from frpxl.commands.workbook.builder.grid import FIRST_ROW
from frpxl.commands.workbook.estimates import JOINTS
from frpxl.design import CHECKS
from frpxl.estimates import databases
from frpxl.estimates.databases.beams import BEAM_TESTS
from frpxl.estimates.models import catalogue, paper, store, store_writer
from frpxl.estimates.problems import BOND, PROBLEMS, STRAIN, STRENGTH
from frpxl.functions import FUNCTIONS
from frpxl.tables import read_tests
from tests.commands.workbook.workbooks import DESIGN, ESTIMATES, differences, stored_values

# XlsxWriter only warns of what Excel would reject, and leaves it out.
pytestmark = pytest.mark.filterwarnings("error::UserWarning")

BOTH = pytest.mark.parametrize("committed", [ESTIMATES, DESIGN], ids=["estimates", "design"])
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
    assert not stale, "rebuild it, as docs/workbook.md says"


def charted_published_values(path):
    """Rows 1 and 2 hold only the ends of a line of equality. XlsxWriter stores 0 for an #N/A."""
    references = re.findall(r"<c:f>'Data [^<]*(?<!\$2)</c:f>(.*?)</c:\w+Ref>", "".join(parts(path).values()))
    assert references
    return len(re.findall(r"<c:v>(?!0<)", "".join(references)))


@BOTH
def test_a_committed_workbook_is_up_to_date(tmp_path, committed):
    design = committed == DESIGN
    assert build_template(tmp_path / "new.xlsx", design=design) == [*(BEAM_TESTS if design else PROBLEMS)]
    assert_same_workbook(tmp_path / "new.xlsx", committed)


@BOTH
def test_without_databases_the_downloaded_tests_leave_no_trace(published, tmp_path, committed):
    """Only the papers' learners, which then answer for the example on a detail sheet, show that they are there."""
    build_template(tmp_path / "new.xlsx", design=committed == DESIGN, databases=False)
    assert charted_published_values(tmp_path / "new.xlsx") == 0
    new, old = stored_values(tmp_path / "new.xlsx"), stored_values(committed)
    changed = {name: len(differences(new[name], old[name])) for name in new}
    assert {name for name, count in changed.items() if count} <= {"Cylinder detail", "Bond detail", "Working"}
    assert max(changed.values()) <= 2 * sum(map(len, paper.TITLES.values()))


@BOTH
def test_a_committed_workbook_is_valid_and_names_nobody(committed):
    assert OpenXmlValidator().validate(committed).errors == []
    assert charted_published_values(committed) == 0
    properties = openpyxl.load_workbook(committed, read_only=True).properties
    assert {properties.creator, properties.lastModifiedBy} == {"frpxl"}
    assert not [name for name, xml in parts(committed).items() if re.search(r"file:|absPath|TargetMode|/tmp/", xml)]
    assert "_xlfn" not in "".join(parts(committed).values())  # which Excel 2010 would lack


def test_the_estimates_have_few_tabs_and_open_on_the_papers_and_the_design_on_its_results():
    sheets = stored_values(ESTIMATES)
    assert len(sheets) <= 17
    assert all(name in str(sheets["Start"][1, 0]) for name in ("Nguyen et al.", "Kim et al."))
    book = openpyxl.load_workbook(DESIGN)
    for check in CHECKS.values():
        sheet = book[check.title]
        assert [cell.value for cell in sheet[FIRST_ROW][:3]] == ["Plies needed", "Status", "Mark"]
        assert sheet.freeze_panes == f"D{FIRST_ROW + 1}"


@pytest.mark.usefixtures("published")
def test_the_full_workbook_holds_every_test_with_its_credit_and_the_bond_papers_can_be_filtered(tmp_path):
    full = tmp_path / "full.xlsx"
    assert build_template(full) == []
    assert charted_published_values(full) > 10_000
    sheets = stored_values(full)

    def column(problem, key):
        span = published.span(problem, key)
        return [sheets[span.sheet].get((row, span.column)) for row in range(span.first_row, span.last_row + 1)]

    for problem in PROBLEMS.values():
        tests = problem.to_cell_units(databases.load(problem))
        measured = column(problem, problem.measured.name)
        assert measured[: len(tests)] == pytest.approx(tests[problem.measured.name].tolist())
        assert set(databases.credits(problem)) <= set(sheets[published.sheet_name(problem)].values())
        assert max(measured + column(problem, published.PREDICTED[0])) <= comparison_charts.AXIS_ENDS[problem]
    of_paper = [
        Pu for Pu, source in zip(column(BOND, "Pu"), column(BOND, "source"), strict=True) if source == "bond-kim"
    ]
    assert len(of_paper) == 855 and sorted(of_paper) == pytest.approx(
        sorted(databases.load_for_paper(BOND)["Pu"] / 1e3)
    )
    assert {"bond-kim", "bond-li"} & set(sheets["Bond detail"].values())
    assert read_tests(full) == []


def test_blocks_need_the_databases():
    with pytest.raises(FrpxlError, match="frpxl data"):
        published.database_blocks(BOND)


@BOTH
def test_every_formula_is_short_and_has_a_result_and_only_single_answers_are_called_outside_arrays(committed):
    xml = "".join(text for name, text in parts(committed).items() if name.startswith("xl/worksheets/sheet"))
    assert not re.search(r'<c r="\w+"( s="\d+")?( cm="1")?><f[^>]*>[^<]*</f><v></v>', xml)
    assert xml.count('<f t="array"') == xml.count('cm="1"') > 0
    formulas = {
        (getattr(cell.value, "text", cell.value), isinstance(cell.value, str))
        for sheet in openpyxl.load_workbook(committed, read_only=True)
        for row in sheet.rows
        for cell in row
        if cell.data_type == "f"
    }
    for formula, is_plain in formulas:
        assert len(formula) <= 700, formula
        assert all(len(token.value) <= 255 for token in Tokenizer(formula).items), formula
        called = re.findall(r"(FRP_\w+)\(", formula.replace("INDEX(FRP_MODELS(", "")) if is_plain else []
        assert {FUNCTIONS[name].layout for name in called} <= {"cell", "status"}, formula


def test_each_sheet_of_rows_makes_two_table_calls_and_the_headline_functions_are_called_by_name():
    xml = "".join([*parts(ESTIMATES).values(), *parts(DESIGN).values()])
    calls = re.findall(r"<f[^>]*>[^<]*?\b(FRP_\w+)\(", xml)
    tables = ("COLUMN", "COLUMN_LOADS", "ANCHORAGE", "FLEXURE", "SHEAR", "CYLINDERS", "JOINTS")
    assert {calls.count(f"FRP_{name}") for name in tables} == {2}
    assert not [
        name for name in calls if name.startswith(("FRP_COLUMN_C", "FRP_COLUMN_P", "FRP_BOND_DESIGN", "FRP_CE"))
    ]
    assert min(calls.count(f"FRP_{name}") for name in ("STRAIN_STACK", "STRAIN_TENG", "BOND_CATBOOST")) > JOINTS.rows


def test_the_references_and_the_links_are_complete():
    listed = set()
    for committed in (ESTIMATES, DESIGN):
        sheets = stored_values(committed)
        listed |= set(sheets["Functions"].values())
        links = re.findall(r"location=\"'([^']+)'!", parts(committed)["xl/worksheets/sheet1.xml"])
        assert len(links) > 5 and set(links) <= set(sheets)
    assert set(FUNCTIONS) <= listed


def compared(sheets, problem):
    """Each model's row of the Compare sheet, from its first score to its count of tests."""
    cells = sheets[comparison.sheet_name(problem)]
    rows = {name: row for (row, at), name in cells.items() if at == comparison.NAME_COLUMN and (row, 0) in cells}
    width = 9 if problem is STRENGTH else 13
    return {name: [cells.get((row, at)) for at in range(3, 3 + width)] for name, row in rows.items()}


def test_the_compare_sheets_have_every_model_with_its_printed_score_and_an_equation_once():
    sheets = stored_values(ESTIMATES)
    for problem in PROBLEMS.values():
        rows, scorecard = compared(sheets, problem), store.active(problem).manifest["scorecard"]
        scale = 100 if problem is STRAIN else 1
        for name, recipe in catalogue.recipes(problem).items():
            random, series = (scale * scorecard[protocol][name]["RMSE"] for protocol in ("random", "series"))
            assert rows[name][-5] == pytest.approx(series)
            assert rows[name][-9] == (None if recipe.kind == "equation" else pytest.approx(random))
    # From Tables 2 and 3 of the strain paper, and Table 3 and section 5.2 of the bond paper.
    strain, bond = compared(sheets, STRAIN), compared(sheets, BOND)
    assert (strain["teng"][:4], strain["paper_stack"][:4]) == ([0.857, 39.4, 0.603, 0.811], [0.465, 23.2, 0.312, 0.936])
    assert bond["paper_catboost"][:4] == pytest.approx([2.31, 8.8, 21.8, 0.961])
    assert bond["chen_teng"][:4] == [5.61, 22.1, 28.7, None]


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
    for name in ("recommended", "paper_catboost"):
        assert compared(sheets, BOND)[name][-5:] == ["–", "–", "–", "–", 40]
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
    assert "run `frpxl data`" in run("-o", file, "--force", "--us", "--design").stdout
    assert {sheet.page_setup.paperSize for sheet in openpyxl.load_workbook(file) if sheet.title != "Working"} == {1, 3}
    assert "b\n(in)" in stored_values(file)["Column schedule"].values()


def test_the_projects_name_is_never_read_as_a_note_on_units(tmp_path):
    file, named = tmp_path / "job.xlsx", ("Start", *units_switch.PROJECT_PLACE, "Pier 3, loads in kips")
    build_template(file, design=True, typed=[named])
    assert "Pier 3" in " ".join(map(str, stored_values(file)["Column schedule"].values()))
    assert fill_file(file).tally["OK"] >= 10
