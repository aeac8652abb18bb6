"""Invariants that every function of the registry must keep."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from frpxl import CellError, call
from frpxl.core.quantities import Quantity
from frpxl.functions import FUNCTIONS
from frpxl.functions.cells import MAX_CELLS
from tests.specimens import CARBON, JOINT, valid_arguments

NUMERIC = [f for f in FUNCTIONS.values() if f.quantities and not f.name.endswith("_NEAREST")]
ROW_WISE = [f for f in NUMERIC if f.layout != "table"]
VALUE, NUM, NA, DIV = map(CellError, ("#VALUE!", "#NUM!", "#N/A", "#DIV/0!"))


def each(functions):
    return pytest.mark.parametrize("function", functions, ids=lambda function: function.name)


def run(function, **changes):
    """A row of cells for each specimen, whatever the layout."""
    result = call(function.name, *(valid_arguments(function) | changes).values())
    return result[function.header :] if isinstance(result, list) else [[result]]


def same(a, b):
    return all(
        x == (approx(y, rel=1e-9) if isinstance(y, float) else y) for x, y in zip(np.ravel(a), np.ravel(b), strict=True)
    )


@each(ROW_WISE)
def test_a_range_equals_its_cells_and_a_bad_row_spoils_no_other(function):
    name = function.quantities[0].name
    good = valid_arguments(function)[name]
    cells = [good, "text", good * 1.1, -1, DIV, True, math.inf, good * 0.9]
    together = run(function, **{name: [[cell] for cell in cells]})
    assert same(together, [run(function, **{name: cell})[0] for cell in cells])
    first = [row[0] for row in together]
    if function.layout == "status":
        assert [str(cell).partition(":")[0] for cell in (first[1], *first[3:7])] == ["Refused"] * 2 + ["#DIV/0!"] + [
            "Refused"
        ] * 2
    else:
        assert [first[1], *first[3:7]] == [VALUE, NUM, DIV, VALUE, NUM]
        assert isinstance(first[0], float) or first[0] == NA


@each(ROW_WISE)
def test_an_empty_row_stays_empty_and_a_blank_is_never_zero(function):
    good = valid_arguments(function)
    required = [q.name for q in function.quantities if not q.optional]
    ranges = {name: [[good[name]], [None], [""], [good[name]]] for name in required}
    ranges[required[-1]][3] = [None]
    rows = run(function, **ranges)
    assert set(rows[1]) == set(rows[2]) == {None}
    assert len(required) == 1 or rows[3][0] in (VALUE, f"Refused: {required[-1]} is missing")


@each([f for f in NUMERIC if f.layout != "status" and not f.name.endswith("_REPORT")])
def test_us_equals_si(function):
    good = valid_arguments(function)
    converted = {q.name: good[q.name] * q.dimension.size() / q.dimension.size(True) for q in function.quantities}
    us = run(function, units="us", **converted)
    ksi, inch = 6.894757293168361, 25.4
    sizes = {"FRP_STRESS_STRAIN": (1, ksi), "FRP_BOND_SLIP": (inch, ksi)}.get(function.name)
    sizes = (1, 1) if function.name.endswith("_SENSITIVITY") else sizes
    sizes = sizes or [{"ksi": ksi, "kip": 4.4482216152605, "in": inch, "": 1}[function.result.us]] * len(us[0])
    in_si = [
        [cell * size if isinstance(cell, float) else cell for cell, size in zip(row, sizes, strict=True)] for row in us
    ]
    assert same(in_si, run(function))


@each([f for f in NUMERIC if any(a.optional for a in f.arguments)])
def test_an_optional_zero_means_omitted(function):
    optional = [argument.name for argument in function.arguments if argument.optional]
    assert run(function, **dict.fromkeys(optional, 0.0)) == run(function, **dict.fromkeys(optional))


@each([f for f in FUNCTIONS.values() if f.arguments])
def test_an_error_in_any_argument_comes_back_out(function):
    for argument in function.arguments:
        assert set(run(function, **{argument.name: DIV})[0]) == {DIV}, argument.name


@each(FUNCTIONS.values())
def test_help_fits_excels_limit(function):
    assert all(0 < len(text) <= 255 for text in (function.help, *(a.help for a in function.arguments)))


def test_the_shape_of_the_result_follows_the_ranges():
    a, b = (call("FRP_STRAIN_TENG", D, *CARBON[1:]) for D in (150, 300))
    for diameters, expected in [
        ([[150], [300]], [[a], [b]]),
        ([[150, 300]], [[a, b]]),
        ([[150, 300], [300, 150]], [[a, b], [b, a]]),
        ([[150]], [[a]]),
        (np.array([150, np.nan, 300]), [[a], [None], [b]]),
    ]:
        found = call("frp_strain_teng", diameters, [[40]], *CARBON[2:])
        assert np.shape(found) == np.shape(expected) and same(found, expected)


@pytest.mark.parametrize("fco", [[[40], [40], [40]], [[40, 40]] * 3, [[40], [40, 40]], [], [[]]])
def test_mismatched_shapes_are_refused(fco):
    assert call("FRP_STRAIN_TENG", [[150], [300]], fco, *CARBON[2:]) == VALUE


def test_words_take_ranges_too():
    found = call(
        "FRP_BOND_BY", [["lu"], [" Zhou "], ["nonsense"], ["lu"]], *JOINT, [["SI"], [None], ["SI"], ["cubits"]]
    )
    assert found == [[call("FRP_BOND_LU", *JOINT)], [call("FRP_BOND_ZHOU", *JOINT)], [VALUE], [VALUE]]


def test_a_blank_in_an_optional_range_is_omitted_not_empty():
    assert call("FRP_STRAIN_TENG", *CARBON, [[None], [0.002]])[0] == [call("FRP_STRAIN_TENG", *CARBON)]


def test_a_wrong_call_is_an_error_value():
    assert str(call("FRP_NOTHING")) == "#NAME?"
    assert call("FRP_VERSION", 1) == call("FRP_STRAIN_TENG", 150) == VALUE
    assert call("FRP_STRESS_STRAIN", [[150], [300]], *CARBON[1:]) == VALUE
    assert "1,048,576" in call("FRP_STRAIN_TENG", np.zeros(MAX_CELLS + 1), *CARBON[1:]).reason
    assert "at most" in call("FRP_STRAIN_ALL", np.zeros(MAX_CELLS), *CARBON[1:]).reason


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ((150, 40, 230_000, 3450, 0.334), "Ef = 230,000 GPa is outside 2 GPa to 1000 GPa: was it typed in MPa?"),
        ((150, 40, 33_000, 3450, 0.334), "typed in ksi"),
        ((150, 5000, 230, 3450, 0.334), "fco = 5000 MPa is outside 3 MPa to 200 MPa: was it typed in psi?"),
        ((*CARBON, 0.2), "eco = 0.2 is outside 0.0005 to 0.01: was it typed in %?"),
        ((0.15, 40, 230, 3450, 0.334), "typed in m?"),
        ((150, 40, 230, 3.45, 0.334), "typed in GPa"),
        ((150, 40, 230, 350, 0.334), "ffu/Ef"),
        ((*CARBON, None, None, "US"), "fco = 40 ksi"),
    ],
)
def test_a_slip_of_units_is_refused_and_named(arguments, named):
    assert call("FRP_STRAIN", *arguments) == NUM
    assert named in call("FRP_STRAIN_CHECK", *arguments)


@pytest.mark.parametrize(
    "arguments",
    [
        (150, 25, 4, 90, 5),
        (150, 30, 10, 740, 2.5),
        (150, 6, 230, 3450, 1),
        (100, 150, 230, 3450, 1),
        (3000, 30, 640, 1900, 3),
    ],
    ids=["flax", "PET", "6 MPa", "150 MPa", "3 m pier"],
)
def test_real_materials_pass(arguments):
    for name in ("FRP_STRAIN", "FRP_STRAIN_STACK", "FRP_STRAIN_TENG"):
        assert 0.002 < call(name, *arguments) < 0.2


CELLS = st.one_of(
    st.none(),
    st.booleans(),
    st.floats(),
    st.integers(),
    st.just(10**400),
    st.text(max_size=5),
    st.sampled_from([NA, "US", "teng", "stack@", "stack@m000000000", "circle", "D", {}, b"1", 1j, np.float32(3)]),
)
ANYTHING = st.one_of(
    CELLS, st.lists(CELLS, max_size=3), st.lists(st.lists(CELLS | st.lists(CELLS), max_size=2), max_size=3)
)


@settings(max_examples=1500)
@given(st.sampled_from(list(FUNCTIONS.values())), st.data())
def test_any_input_gives_only_cells(function, data):
    arguments = valid_arguments(function)
    for argument in data.draw(st.lists(st.sampled_from(function.arguments), max_size=4)) if arguments else ():
        in_range = ANYTHING
        if isinstance(argument, Quantity):
            in_range = st.floats(*(limit / argument.dimension.size() for limit in (argument.low, argument.high)))
        arguments[argument.name] = data.draw(in_range | ANYTHING)
    result = call(function.name, *arguments.values())
    rows = result if isinstance(result, list) else [[result]]
    assert len({len(row) for row in rows}) == 1
    for cell in (cell for row in rows for cell in row):
        assert (
            cell is None
            or type(cell) in (str, int)
            or (type(cell) is float and math.isfinite(cell))
            or (type(cell) is CellError and cell.reason)
        )
