"""Invariants of the reader on generated tables: the right numbers or a clear error, and never a traceback."""

import datetime

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from frpxl import CellError, FrpxlError
from frpxl.commands.fill import fill_cells
from frpxl.tables import read_tests
from frpxl.tables.vocabulary import KEYS
from tests.tables.invented import CYLINDER, only, save_text, save_xlsx, strains, table

TYPED = ["1,234", "1.234", "0,5", "2%", "6 in", "-", "n/a", "#N/A", "Mean", "(mm)", "US", "1e999", "circle", " "]
cells = st.one_of(
    st.sampled_from([*TYPED, None, True, 0, 10**400, CellError("#REF!"), datetime.date(2024, 1, 2)]),
    st.sampled_from(sorted(KEYS)),
    st.floats(),
    st.text(max_size=6),
)
specimens = st.fixed_dictionaries(
    {
        "D": st.integers(100, 1500),
        "fco": st.integers(200, 900).map(lambda n: n / 10),
        "Ef": st.integers(70, 240),
        "ffu": st.integers(1000, 4000),
        "t": st.integers(100, 1300).map(lambda n: n / 1000),
        "ecu": st.integers(30, 600).map(lambda n: n / 10_000),
    }
)
STYLES = [(",", ".", ""), (",", ".", ","), (";", ",", ""), (";", ",", "."), (";", ",", "\xa0"), ("\t", ".", "'")]


@settings(max_examples=100)
@given(st.lists(specimens, min_size=1, max_size=3), st.permutations(list(CYLINDER)), st.sampled_from(STYLES))
def test_numbers_survive_any_order_and_way_of_writing(tmp_path_factory, rows, names, style):
    separator, decimal, thousands = style
    marks = str.maketrans({".": decimal, ",": thousands})
    lines = [names, *([f'"{f"{row[name]:,}".translate(marks)}"' for name in names] for row in rows)]
    path = save_text(tmp_path_factory.getbasetemp(), "\n".join(map(separator.join, lines)))
    assert only(path).tests[names].to_dict("records") == [approx(row) for row in rows]


@st.composite
def spoiled_tables(draw):
    rows = table(CYLINDER, plies=[1, 1, 1], series="A", units="SI")
    for _ in range(draw(st.integers(1, 6))):
        rows[draw(st.integers(0, 3))][draw(st.integers(0, 8))] = draw(cells)
    return rows


@settings(max_examples=300)
@given(st.one_of(spoiled_tables(), st.lists(st.lists(cells, max_size=7), max_size=4)))
def test_any_cells_give_sound_results_or_one_line(rows):
    try:
        filled = fill_cells(rows, ["FRP_STRAIN_TENG"])
        assert len(filled.cells) == len(rows) - filled.header_row - 1
        found = strains(rows)
    except FrpxlError as error:
        assert len(str(error).splitlines()) == 1
    else:
        screen = found.problem.test_screen
        assert screen.refusals(found.problem.to_base_units(found.tests)[screen.names].to_numpy(np.float64).T) == {}


@settings(max_examples=100)
@given(st.booleans(), st.lists(st.tuples(st.integers(0, 10**4), st.binary(max_size=3)), min_size=1, max_size=4))
def test_damaged_files_give_results_or_one_line(tmp_path_factory, as_workbook, edits):
    folder = tmp_path_factory.getbasetemp()
    text = "D;fco;Ef;ffu;t;ecu\n150;40,5;230;3450;0,334;0,015\n"
    path = save_xlsx(folder, table(CYLINDER)) if as_workbook else save_text(folder, text)
    content = bytearray(path.read_bytes())
    for at, replacement in edits:
        content[at % len(content) : at % len(content) + 1] = replacement
    path.write_bytes(content)
    try:
        assert all(len(found.tests) + len(found.rejected) for found in read_tests(path))
    except FrpxlError as error:
        assert len(str(error).splitlines()) == 1
