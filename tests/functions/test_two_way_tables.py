"""Invariant: a column of one input against a row of another gives each pair's own result."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from frpxl import CellError, call
from tests.specimens import CARBON, JOINT

VALUE = CellError("#VALUE!")


@given(
    st.lists(st.floats(-5, 80) | st.just("text"), min_size=2, max_size=4),
    st.lists(st.floats(20, 400) | st.none(), min_size=2, max_size=4),
    st.sampled_from(["FRP_BOND_CHEN_TENG", "FRP_BOND_CHECK"]),
)
def test_each_cell_equals_its_own_call(strengths, lengths, function):
    _, Ef, t, _, bf, bc = JOINT
    table = call(function, [[fc] for fc in strengths], Ef, t, [lengths], bf, bc)
    for found, fc in zip(table, strengths, strict=True):
        for cell, L in zip(found, lengths, strict=True):
            alone = call(function, fc, Ef, t, L, bf, bc)
            assert cell == alone or np.isclose(cell, alone, rtol=1e-12)


def test_a_row_of_models_against_a_column_of_specimens():
    table = call("FRP_STRAIN_BY", [["teng", "fib"]], [[150], [300]], *CARBON[1:])
    assert table == [[call("FRP_STRAIN_BY", model, D, *CARBON[1:]) for model in ("teng", "fib")] for D in (150, 300)]


def test_a_column_is_repeated_across_a_block_and_two_columns_must_still_match():
    block = [[30, 40], [50, 60]]
    table = call("FRP_STRAIN_TENG", [[150], [300]], block, *CARBON[2:])
    assert table == call("FRP_STRAIN_TENG", [[150, 150], [300, 300]], block, *CARBON[2:])
    assert call("FRP_STRAIN_TENG", [[150], [200], [300]], block, *CARBON[2:]) == VALUE
    assert call("FRP_STRAIN_RANGE", [[150], [300]], [[30, 40]], *CARBON[2:]) == VALUE


def test_a_huge_table_is_refused_before_it_is_made():
    assert "two-way" in call("FRP_STRAIN_TENG", [[150]] * 100_000, [[30] * 10_000], *CARBON[2:]).reason
