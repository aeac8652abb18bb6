"""Invariants of the shared style: a value is read back as what it was, and a failure writes nothing."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from frpxl import CellError
from frpxl.xlsx import charts
from frpxl.xlsx.style import new_book
from tests.commands.workbook.workbooks import differences, stored_values

TEXTS = st.sampled_from(["=1+1", "{=A1}", "007", "#N/A", "https://example.org", "+1", "@a"]) | st.text(
    "=ab1<&'ε", min_size=1
)
ERRORS = st.sampled_from(["#N/A", "#NUM!", "#VALUE!"]).map(CellError)


@settings(max_examples=20)
@given(st.lists(TEXTS | ERRORS | st.booleans() | st.floats(-1e9, 1e9, allow_subnormal=False), min_size=1))
def test_values_come_back_as_they_were(tmp_path_factory, values):
    file = tmp_path_factory.mktemp("book") / "values.xlsx"
    with new_book(file, "Values") as book:
        book.write_row(book.add_sheet("S", "=title", "", [10]), 3, 0, [*values, None, math.nan])
    expected = {(0, 0): "=title", **{(3, at): value for at, value in enumerate(values)}}
    assert differences(stored_values(file)["S"], expected) == {}


def test_a_failure_leaves_the_old_file(tmp_path):
    file = tmp_path / "old.xlsx"
    file.write_text("old")
    with pytest.raises(ZeroDivisionError), new_book(file, "New") as book:
        book.add_sheet("S", "Title", "", [1 / 0])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_the_guides_lie_30_per_cent_from_the_measured_value(tmp_path):
    with new_book(tmp_path / "guides.xlsx", "Guides") as book:
        guides = charts.write_guides(book, book.add_sheet("S", "Title", "", [10]), 4, 2, top=80, band=0.3)
    cells = stored_values(tmp_path / "guides.xlsx")["S"]
    slopes = [cells[y.last_row, y.column] / cells[x.last_row, x.column] for _, x, y in guides.lines]
    assert slopes == pytest.approx([1, 1.3, 0.7])
