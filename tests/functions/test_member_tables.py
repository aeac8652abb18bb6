"""Invariants of the functions that take a table, and of FRP_REPORT."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from frpxl import CellError, call
from tests.design.members import ANCHORAGE, COLUMN, column, results
from tests.specimens import ARAMID
from tests.tables.invented import CYLINDER, table

US = {"b": 25.4, "h": 25.4, "rc": 25.4, "tply": 25.4, "L": 25.4, "bf": 25.4, "bc": 25.4, "length": 25.4, "Ast": 25.4**2}
US |= dict.fromkeys(("fc", "fy", "ffu"), 6.894757293168361) | {"Ef": 6.894757293168361e-3}
US |= dict.fromkeys(("Pu", "dead", "live", "demand"), 4.4482216152605)


def varied(base, **more):
    numbers = {name: st.floats(0.8 * v, 1.05 * v) for name, v in base.items() if name not in ("shape", "CE")}
    return st.fixed_dictionaries({name: st.just(v) for name, v in base.items()} | numbers | more)


PLIES = st.sampled_from([None, 1, 4, 12])
MEMBERS = st.one_of(
    st.tuples(
        st.just("column"),
        varied(
            COLUMN,
            shape=st.sampled_from(["circle", "rectangle"]),
            rc=st.floats(14, 120),
            plies=PLIES,
            length=st.sampled_from([None, 2000]),
            live=st.sampled_from([None, 0, 900]),
        ),
    ),
    st.tuples(st.just("anchorage"), varied(ANCHORAGE, L=st.floats(40, 400), plies=PLIES, gamma=st.just(1.5))),
)


def in_us(member):
    return {name: value / US[name] if name in US and value else value for name, value in member.items()}


@given(MEMBERS)
def test_us_equals_si(member):
    check, row = member
    (si,), (us,) = (
        results(check, table(values), "level", "plies", "utilisation", units=units)
        for values, units in ((row, "SI"), (in_us(row), "US"))
    )
    assert us == [approx(cell) if isinstance(cell, float) else cell for cell in si]


@given(MEMBERS, st.sampled_from(["SI", "US"]))
def test_a_report_has_the_results_of_the_cells(member, units):
    check, row = member
    rows = table(in_us(row) if units == "US" else row)
    header, *lines = call("FRP_REPORT", check, rows[:1], rows[1:], units)
    assert header[3:5] == ["Numbers put in", "Result"] and len({line[0] for line in lines}) == len(lines)
    assert lines[-2][:2] == ["Status", *results(check, rows, "status", units=units)[0]]
    for _, description, _, _, result, _, source, _, name in lines[:-2]:
        assert description and source
        if name in ("phiPn", "resistance", "utilisation"):
            assert results(check, rows, name, units=units)[0][0] in (result, CellError("#N/A"))


def test_a_table_equals_its_rows_and_a_bad_row_spoils_no_other():
    rows = table(COLUMN, fc=[30, "3O", CellError("#DIV/0!"), 4500, 35])
    rows.insert(3, [None] * len(COLUMN))
    together = call("FRP_COLUMN", rows[:1], rows[1:])
    assert together == [call("FRP_COLUMN", rows[:1], [row])[0] for row in rows[1:]]
    assert [str(row[0]) for row in together] == ["2.0", "#VALUE!", "None", "#DIV/0!", "#NUM!", "0.0"]
    assert [row[-2] for row in together] == ["OK", "Refused", None, "Refused", "Refused", "OK"]


def test_units_may_stand_in_a_second_header_row():
    header, row = table(COLUMN, Pu=3.9)
    units = [{"Pu": "MN", "dead": "kN", "live": "kN"}.get(name) for name in header]
    units[header.index("b")] = "mm"
    assert call("FRP_COLUMN", [header, units], [row], "utilisation") == [approx(column("utilisation"))]


def test_a_table_that_cannot_be_read_says_why_in_every_row():
    assert column("level", "status", "plies", without="fy") == [
        "Refused",
        "Refused: the table most resembles the column check, but the header in row 1 has no column for fy. Add it.",
        CellError("#VALUE!"),
    ]


@pytest.mark.parametrize(
    "arguments", [(table(COLUMN)[:1], [[1, 2]]), (table(COLUMN)[:1], table(COLUMN)[1:], "nonsense")]
)
def test_a_wrong_call_is_an_error(arguments):
    assert call("FRP_COLUMN", *arguments) == CellError("#VALUE!")


def test_a_report_shows_what_its_ce_comes_from():
    rows = table(COLUMN, "CE", fibre="CFRP", exposure="Bridge")
    shown = {line[-1]: line[4] for line in call("FRP_REPORT", "column", rows[:1], rows[1:])}
    assert [shown[name] for name in ("fibre", "exposure", "CE")] == ["carbon", "exterior", 0.85]


def test_a_report_is_of_one_member_and_a_refused_one_has_no_steps():
    rows = table(COLUMN, fc=[4500, 30])
    assert call("FRP_REPORT", "column", rows[:1], rows[1:]) == CellError("#VALUE!")
    assert [line[0] for line in call("FRP_REPORT", "column", rows[:1], rows[1:2])] == [
        "Symbol",
        "Status",
        "Not checked",
    ]


def test_a_table_of_cylinders_gives_what_the_single_functions_give():
    rows = table(CYLINDER | dict(zip(CYLINDER, ARAMID, strict=False)))
    (found,) = results("CYLINDERS", rows, "strain", "strength 5 %", "strain teng", "strain status", "strain nobody")
    singles = call("FRP_STRAIN", *ARAMID), call("FRP_STRENGTH_RANGE", *ARAMID)[0][0], call("FRP_STRAIN_TENG", *ARAMID)
    assert found == [*map(approx, singles), call("FRP_STRAIN_CHECK", *ARAMID), CellError("#VALUE!")]
