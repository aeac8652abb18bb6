"""Design functions that take each input as an argument. Each gives one result of a member check."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import cast

import numpy as np

from frpxl.codes.aci_440_2r_17 import SOURCE
from frpxl.core.quantities import Quantity
from frpxl.core.units import FORCE, FRACTION, NUMBER, Dimension
from frpxl.core.verdicts import Finding, Level
from frpxl.core.words.shapes import CIRCLE
from frpxl.design.anchorage.single_values import DEBONDING, ONE_JOINT
from frpxl.design.calculation_lines import calculation_lines
from frpxl.design.column.check import CHECK as COLUMN
from frpxl.design.common.environment import FACTOR_ALONE
from frpxl.design.common.plies import MAX_PLIES
from frpxl.design.declaration import PLIES_NEEDED, Check
from frpxl.design.members import Members
from frpxl.design.running import Checked, in_batches
from frpxl.estimates.specimen_inputs import PLIES
from frpxl.formulas.text import LINE_HEADER, as_cells
from frpxl.functions.declaration import DESIGN, UNITS, Answer, Argument, Function, Rows
from frpxl.functions.member_checks import member_results

_REPORT_HEADER = ["Symbol", "Formula", "Numbers put in", "Result", "Unit", "Source"]


def _members(rows: Rows) -> Members:
    words = {name: np.full(rows.size, word, dtype=object) for name, word in rows.words.items() if name != UNITS.name}
    return Members({**rows.numbers, **words}, np.full(rows.size, rows.us))


def _value(check: Check, symbol: str, rows: Rows) -> Answer:
    return Answer(member_results(check, _members(rows), [symbol])[0])


def _column_status(rows: Rows) -> Answer:
    verdicts = []
    for part, checked in in_batches(COLUMN, _members(rows)):
        checked.findings.append(_too_few_plies(checked, _members(rows).part(part)))
        verdicts += checked.verdicts
    return Answer(verdicts)


def _too_few_plies(checked: Checked, members: Members) -> Finding:
    """Sheets show FRP_COLUMN_PLIES beside the status, and that function never sees the dead and live loads."""
    needed = checked.steps[PLIES_NEEDED.symbol].value
    Pu = checked.steps["Pu,d"]
    too_few = (Pu.value > members["Pu"]) & (needed > 0)
    if too_few.any():
        del members.values["dead"], members.values["live"]
        too_few = Checked(COLUMN, members).steps[PLIES_NEEDED.symbol].value < needed
    return Finding(Level.CAUTION, too_few, "FRP_COLUMN_PLIES gives too few plies unless its Pu is raised to {}", [Pu])


def _column_report(rows: Rows) -> Answer:
    checked = Checked(COLUMN, _members(rows))
    if checked.refusals:
        raise checked.refusals[0]
    steps = [checked.steps[symbol] for symbol in ("fcc", "eccu", "phiPn,bare", "phiPn")]
    lines = [
        as_cells(line, plain_names=True) for line in calculation_lines(checked, 0, steps) if line.formula is not None
    ]
    places = [LINE_HEADER.index(title) for title in _REPORT_HEADER]
    not_checked = (
        f"This is for axial load alone. {COLUMN.not_checked} For the bare column's load, see FRP_COLUMN_CHECK."
    )
    last = ["Not checked", not_checked, None, None, None, None]
    return Answer([_REPORT_HEADER, *([line[at] for at in places] for line in lines), last])


def _required(check: Check, *names: str) -> tuple[Argument, ...]:
    """These inputs of a check, as arguments that cannot be left out."""
    arguments = map(check.argument, names)
    return tuple(
        each._replace(optional=False) if isinstance(each, Quantity) else each._replace(default=None)
        for each in arguments
    )


def _result_of(
    check: Check, symbol: str, name: str, help: str, arguments: tuple[Argument, ...], result: Dimension = NUMBER
) -> Function:
    return Function(
        name, help, DESIGN, arguments, partial(_value, check, symbol), result=result, check=check, symbol=symbol
    )


def _unused_sizes(words: Mapping[str, str]) -> tuple[str, ...]:
    return ("h", "rc") if words["shape"] == CIRCLE else ()


def _column_function(
    name: str, help: str, symbol: str, given: Quantity, *last: Argument, result: Dimension = NUMBER
) -> Function:
    """`given` is the plies or the load."""
    section_and_wrap = _required(COLUMN, "shape", "b", "h", "rc", "fc", "Ast", "fy", "Ef", "ffu", "tply", "CE")
    arguments = (*section_and_wrap, given, COLUMN.argument("spiral"), UNITS, *last)
    function = _result_of(COLUMN, symbol, name, f"{help} {SOURCE}, chapter 12; axial load only.", arguments, result)
    return replace(function, unused=_unused_sizes)


_COMPRESSION = cast(Quantity, COLUMN.argument("Pu"))._replace(low=1e3, optional=False)

FUNCTIONS = [
    _column_function(
        "FRP_COLUMN_CAPACITY",
        "Design axial capacity phi Pn (kN or kip) of a wrapped column.",
        "phiPn",
        PLIES,
        result=FORCE,
    ),
    _column_function(
        "FRP_COLUMN_PLIES",
        f"The least plies that carry Pu: 0 if the bare column does, #N/A if {MAX_PLIES} do not. "
        "Read FRP_COLUMN_CHECK too.",
        PLIES_NEEDED.symbol,
        _COMPRESSION,
    ),
    replace(
        _column_function(
            "FRP_COLUMN_CHECK",
            "A column's status, with the plies and what governs.",
            "status",
            _COMPRESSION,
            COLUMN.argument("dead"),
            COLUMN.argument("live"),
        ),
        body=_column_status,
        layout="status",
    ),
    replace(
        _column_function("FRP_COLUMN_REPORT", "The calculation of one column's capacity, line by line.", "", PLIES),
        body=_column_report,
        layout="table",
    ),
    _result_of(
        FACTOR_ALONE,
        "CE",
        "FRP_CE",
        f"The environmental reduction factor of {SOURCE}.",
        _required(FACTOR_ALONE, "fibre", "exposure"),
    ),
    _result_of(
        ONE_JOINT,
        "resistance",
        "FRP_BOND_DESIGN",
        "Design bond strength (kN or kip): Chen and Teng's characteristic value over gamma, capped at the rupture "
        "force ffu t bf. Give ffu after CE. #N/A on concrete under 17 MPa.",
        (*_required(ONE_JOINT, "fc", "Ef", "t", "L", "bf", "bc", "ffu", "gamma"), UNITS),
        FORCE,
    ),
    _result_of(
        DEBONDING,
        "efd",
        "FRP_DEBOND_STRAIN",
        f"The limit of {SOURCE} on FRP strain in a strengthened beam, as a fraction. It is no lap strength.",
        (*_required(DEBONDING, "fc", "Ef", "t", "ffu", "CE"), UNITS),
        FRACTION,
    ),
]
