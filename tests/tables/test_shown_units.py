"""Invariant: other columns, units in any place and footnotes leave the answers as they were, or the cause is named."""

import shutil
import subprocess

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from frpxl import FrpxlError
from frpxl.commands.fill import fill_cells
from frpxl.commands.fill.result_columns import fill_table
from frpxl.tables.formats.opening import InputFile
from frpxl.tables.numbers import parse, read_numbers
from frpxl.tables.table import Table
from tests.design.members import ANCHORAGE, COLUMN
from tests.tables.invented import CYLINDER, JOINT, save_xlsx, table

BARE_COLUMN = {name: cell for name, cell in COLUMN.items() if name not in ("dead", "live")}
SOUND = [CYLINDER, JOINT, BARE_COLUMN, ANCHORAGE]
UNRELATED = {
    "Mark": "C1",
    "Level": 3,
    "Grid": "M",
    "Date cast": "1 May 2020",
    "Age (days)": 28,
    "Cost": 1200.5,
    "Remarks": "as built, see the 150 mm core",
    "Checked by": "KN",
    "Drawing": "S-101",
}
# How many of each are one of the default unit. The last of each kind are not known to frpxl.
FORCES = {"kips": 1 / 4.4482216, "tonnes": 1 / 9.80665, "kgf": 1000 / 9.80665, "daN": 100, "tons": 0.1124, "sthene": 2}
LENGTHS = {"cm": 0.1, "inches": 1 / 25.4, "feet": 1 / 304.8, "cubits": 1 / 457}
STRESSES = {"psi": 145.0377, "kgf/cm²": 10.19716, "N/mm2": 1, "atm": 9.869}
CHANGEABLE = {
    **dict.fromkeys(("Pu", "demand"), ("Loads", FORCES)),
    **dict.fromkeys(("D", "L", "b"), ("Lengths", LENGTHS)),
    **dict.fromkeys(("fc", "fco"), ("Strengths", STRESSES)),
}
PLACES = ["header", "unit row", "title", "TITLE", "bracket", "note", "remark", "comment", "format", "cell", "column"]


def answers(path):
    book = InputFile(path)
    filled = fill_table(Table(book.sheet(book.names[0])), (), False)
    row = next(row for row in filled.cells if row[-1])
    return row[:-3], row[-3]


def save(path, base, name="", unit="", place="", raised=False):
    """One row of a sound table, with the column `name` in another unit that is shown in one place."""
    subject, sizes = CHANGEABLE.get(name, ("", {}))
    with xlsxwriter.Workbook(path) as book:
        sheet, saying = book.add_worksheet(), f"{subject} in {unit}"
        titles = {"title": saying, "TITLE": saying.upper(), "bracket": f"Block A: {subject.lower()} ({unit})"}
        sheet.write("A1", titles.get(place, "Job 12"))
        row = 3 + (place == "unit row")
        for at, (header, cell) in enumerate(base.items()):
            sheet.write(2, at, f"{header} ({unit})" if (header, place) == (name, "header") else header)
            sheet.write(row, at, cell)
            if header == name and raised:
                sheet.write_rich_string(row, at, str(cell), book.add_format({"font_script": 1}), "1")
            elif header == name:
                number = cell * sizes[unit]
                look = book.add_format({"num_format": f'0.0" {unit}"'} if place == "format" else {})
                sheet.write(row, at, f"{number:.8f} {unit}" if place == "cell" else number, look)
                if place == "unit row":
                    sheet.write_row(3, 0, [unit if h == name else "GPa" if h == "Ef" else None for h in base])
                if place == "comment":
                    sheet.write_comment(2, at, saying)
        if place == "note":
            sheet.write(row + 2, 0, f"Note: {saying}.")
        if place in ("remark", "column"):
            sheet.write_column(2, len(base), ["Comment", saying] if place == "remark" else [f"{name} unit", unit])
    return path


@st.composite
def changed_tables(draw):
    base = draw(st.sampled_from(SOUND))
    name = draw(st.sampled_from([name for name in base if name in CHANGEABLE and (name, base) != ("Pu", JOINT)]))
    extra = {header: UNRELATED[header] for header in draw(st.sets(st.sampled_from(sorted(UNRELATED))))}
    return base, dict(draw(st.permutations(list((base | extra).items())))), name


@settings(max_examples=200)
@given(changed_tables(), st.sampled_from(PLACES), st.integers(0, 11))
def test_a_unit_that_is_shown_anywhere_is_used_or_named(tmp_path_factory, tables, place, number):
    (base, changed, name), path = tables, tmp_path_factory.getbasetemp() / "shown.xlsx"
    units = list(CHANGEABLE[name][1])
    expected, _ = answers(save(path, base))
    try:
        found, status = answers(save(path, changed, name, units[number % len(units)], place))
    except FrpxlError as stop:
        assert "column" in str(stop)
    else:
        assert status.startswith("Refused: ") or found == approx(expected, rel=1e-5)


@settings(max_examples=60)
@given(changed_tables(), st.sampled_from("¹²³ᵃ*†①"))
def test_other_columns_and_footnotes_change_no_answer(tmp_path_factory, tables, mark):
    (base, changed, name), path = tables, tmp_path_factory.getbasetemp() / "marked.xlsx"
    expected = answers(save(path, base))
    assert answers(save(path, changed)) == expected
    assert answers(save(path, {h + mark * (h == name): cell for h, cell in changed.items()})) == expected
    for marked in (save(path, changed, name, raised=True), None):
        marked = marked or save(path, changed | {name: f"{changed[name]}{mark}"})
        assert answers(marked)[1].startswith(f"Refused: {name} ")


@pytest.mark.parametrize(
    "title",
    [
        "Design loads (ULS)",
        "Loads in accordance with ASCE 7",
        "Column loads in Block A",
        "Units: kN, mm",
        "All dimensions in mm unless noted otherwise",
        "Minneapolis, MN",
        "Imperial College London",
        "Client: PSI Engineering",
        "Column loads in Phase II",
        "Concrete strength (core)",
        "Column loads (kN/column)",
        "Lift load 1000 kg",
        "Column size 40 x 40 cm",
        "Live load 5 kPa",
        "Loads in kN, dimensions in mm, stresses in MPa",
        "Columns in the 50 ton crane bay",
        "Loads in kN; 1 kip = 4.448 kN",
    ],
)
def test_an_ordinary_title_stops_nothing(title):
    assert fill_cells([[title], *table(COLUMN)]).cells == fill_cells(table(COLUMN)).cells


@pytest.mark.parametrize(
    "title",
    [
        "Units: Tonf, m, C",
        "Loads in 1000 lb",
        "Forces [Mp]",
        "Loads in kips, not kN",
        "Loads x10 kN",
        "Loads in 10kN",
        "Loads: T",
        "单位：吨",
        "US customary",
        "Units: kip-in",
    ],
)
@pytest.mark.parametrize("gap", [[], [[]]])
def test_a_title_that_may_name_another_unit_stops_the_reading(title, gap):
    with pytest.raises(FrpxlError, match="has no unit"):
        fill_cells([["Job 12"], [title], *gap, *table(BARE_COLUMN, Pu=2500)])


def test_a_note_that_contradicts_a_loads_header_stops_the_reading():
    rows = table(BARE_COLUMN, "Pu", **{"Pu (kN)": 2500})
    with pytest.raises(FrpxlError, match=r"is in kN, and .* may mean kip"):
        fill_cells([*rows, ["Level 2 (loads in kips)"], rows[1]])
    assert fill_cells([*rows, ["Loads in kips were converted"]]).tally == {"OK": 1}


@pytest.mark.parametrize(("text", "inches"), [("12'-6\"", 150), ("12' 6\"", 150), ("12 ft 6 in", 150), ("12′6″", 150)])
def test_feet_and_inches(text, inches):
    assert parse(text)[:2] == (inches, "in")


@given(st.lists(st.from_regex(r"-?[0-9]{0,4}[.,]?[0-9]{0,5}", fullmatch=True), min_size=1, max_size=4))
def test_the_quick_way_through_a_column_agrees_with_the_parser(cells):
    assert read_numbers(cells).values == approx(read_numbers([*cells, None]).values[:-1], nan_ok=True)


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice to write .xls and .ods")
@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_formats_footnotes_and_comments_in_other_workbooks(tmp_path, suffix):
    sources = [
        save(tmp_path / "format.xlsx", BARE_COLUMN, "Pu", "kips", "format"),
        save(tmp_path / "raised.xlsx", BARE_COLUMN, "Pu", raised=True),
        save(tmp_path / "comment.xlsx", BARE_COLUMN, "Pu", "kips", "comment"),
        save_xlsx(tmp_path, table(BARE_COLUMN), lambda sheet: setattr(sheet["L2"], "number_format", '0.000," MN"')),
    ]
    profile = f"-env:UserInstallation={(tmp_path.parent / 'tables-profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", suffix, *sources], cwd=tmp_path, check=True)
    formatted, raised, commented, in_thousands = (source.with_suffix(f".{suffix}") for source in sources)
    assert answers(formatted)[0] == approx(answers(save(tmp_path / "clean.xlsx", BARE_COLUMN))[0])
    assert answers(in_thousands)[0] == approx(answers(formatted)[0])
    assert "footnote" in answers(raised)[1]
    with pytest.raises(FrpxlError, match="may mean kip"):
        answers(commented)
