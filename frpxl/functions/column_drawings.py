"""FRP_COLUMN_DIAGRAM and FRP_COLUMN_SKETCH: points for the charts of one column."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import cast

import numpy as np

from frpxl.core.arrays import Array
from frpxl.core.errors import VALUE, CellError, FrpxlError
from frpxl.core.units import FORCE, MOMENT
from frpxl.design.column import check, drawings
from frpxl.design.running import Checked
from frpxl.functions.declaration import DESIGN, Answer, Function, Rows
from frpxl.functions.member_checks import ONE_MEMBER, one_member


def _column(arguments: Rows) -> tuple[Checked, int]:
    try:
        checked, row = one_member(check.CHECK, arguments)
    except FrpxlError as unreadable:
        raise CellError(VALUE, str(unreadable)) from None
    if checked.refusals:
        raise checked.refusals[row]
    return checked, row


def _table(columns: Mapping[str, Array]) -> Answer:
    cells = ([value if np.isfinite(value) else None for value in values.tolist()] for values in columns.values())
    return Answer([list(columns), *map(list, zip_longest(*cells))])


def _diagram(arguments: Rows) -> Answer:
    checked, row = _column(arguments)
    us = bool(checked.us[row])
    with np.errstate(all="ignore"):
        bare, wrapped = drawings.diagrams(_solved(checked), np.array([row]))
    columns: dict[str, Array] = {}
    for name, curve in (("bare", bare), ("wrapped", wrapped)):
        columns[f"phiMn, {name}"] = curve.x[0] / MOMENT.size(us)
        columns[f"phiPn, {name}"] = curve.y[0] / FORCE.size(us)
    return _table(columns)


def _sketch(arguments: Rows) -> Answer:
    checked, row = _column(arguments)
    us = bool(checked.us[row])
    section = drawings.section_of(_solved(checked), row)
    with np.errstate(all="ignore"):
        outline = drawings.outline(section)
        bars = drawings.bar_centres(section)
    longer_side = 2 * max(outline.x.max(), outline.y.max())
    loads = _solved(checked).found.case.loads.take(np.argsort(-checked.severity, kind="stable"))
    return _table(
        {
            "x, outline": outline.x / longer_side,
            "y, outline": outline.y / longer_side,
            "x, bars": bars.x / longer_side,
            "y, bars": bars.y / longer_side,
            "Mu": np.hypot(loads.Mx, loads.My) / MOMENT.size(us),
            "Pu": loads.P / FORCE.size(us),
        }
    )


def _solved(checked: Checked) -> drawings.SolvedColumns:
    return cast(drawings.SolvedColumns, checked.calculation.details)


FUNCTIONS = [
    Function(
        "FRP_COLUMN_DIAGRAM",
        "One column's design interaction diagram, bare and wrapped, in the plane of its governing load.",
        DESIGN,
        ONE_MEMBER,
        _diagram,
        "table",
    ),
    Function(
        "FRP_COLUMN_SKETCH",
        "Points to chart for one column: its outline and bars, with the longer side as 1, and its loads, worst first.",
        DESIGN,
        ONE_MEMBER,
        _sketch,
        "table",
    ),
]
