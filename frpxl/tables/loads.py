"""Reading a table of load combinations, or an analysis program's export."""

from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from frpxl.core.arrays import Indices
from frpxl.core.errors import FrpxlError
from frpxl.design import grouping
from frpxl.design.declaration import Check
from frpxl.design.grouping import carried_down
from frpxl.design.members import Members
from frpxl.tables.exports import etabs
from frpxl.tables.layout import NoTable
from frpxl.tables.members import read_members
from frpxl.tables.table import Table
from frpxl.tables.vocabulary import kind_of_check


class Loads(NamedTuple):
    """A row for each load, with compression positive."""

    members: Members
    rows: Indices  # in the sheet
    place: str
    is_export: bool
    without_unit: list[str]  # the headings of forces and moments that state none
    understood: list[str]


@cache
def _table_of(check: Check, is_export: bool) -> Check:
    """What such a table holds, declared as a check so that it is read as one."""
    mark = grouping.MARK._replace(headers=["column", "frame", *grouping.MARK.headers]).changed(default=None)
    loads = [given._replace(instead=()) for given in check.inputs if given.argument.name in check.loads]
    needed = ("Pu", "Mx", "My") if is_export else ("Pu",)
    loads = [given.changed(optional=False) if given.argument.name in needed else given for given in loads]
    if is_export:
        loads = [given._replace(headers=etabs.HEADERS.get(given.name, given.headers), any_sign=True) for given in loads]
    inputs = (mark, grouping.STOREY, *loads, *etabs.MORE_COLUMNS)
    return replace(
        check, name="", title="member forces" if is_export else "load combinations", inputs=inputs, loads=(), signs=()
    )


def read_loads(table: Table, check: Check, us: bool | None) -> Loads:
    """ETABS and SAP2000 are known by their headers P, M2 and M3. Any other table needs Pu."""
    keys = {heading.key for heading in table.headings}
    is_export = etabs.is_export(keys)
    declared = _table_of(check, is_export)
    if missing := table.missing(kind_of_check(declared), kind_of_check(declared).required):
        # To pass over a sheet of loads would leave its columns checked without them.
        raise (
            FrpxlError if missing == ["Pu"] and keys & {"p", "n", "axial", "fz"} else partial(NoTable, nearness=0.1)
        )(
            table.sheet.say(
                f"there is no column for {' or '.join(missing)}. Give the column forces of ETABS or SAP2000 (Column or "
                "Frame, P, M2, M3), or a table with mark, Pu, Mx and My in which compression is positive."
            )
        )
    reading, m = read_members(table, declared, us, of_loads=True)
    understood, kept = reading.understood, np.ones(reading.size, dtype=bool)
    m.faults.pop("mark", None)
    if not is_export and len(unmarked := reading.rows[m["mark"] == ""]):
        # Taken as the mark above it, a sort would move it to another column.
        raise table.error(f"the load in row {unmarked[0] + 1} of the table of loads has no mark: give every load one.")
    m.values["mark"], m.values["storey"] = carried_down(m["mark"]), carried_down(m["storey"])
    bare = [str(h) for name, h in reading.headings.items() if name in ("Pu", "Mx", "My", "Mu") and h.unit is None]
    unit = reading.headings["station"].unit or "" if "station" in reading.headings else ""
    m.values["dead case"] = m.values["span"] = np.full(reading.size, np.nan)
    if is_export:
        if bare:
            raise table.error(f"{bare[0]} states no unit. Export the table with its row of units, or add that row.")
        kept = etabs.take_combinations(table, m, unit, understood)
    etabs.widen_envelopes(m)
    names = zip(m["combination"], m["step"], m["station"], strict=True)
    named = [
        f"{name} {step}".strip() + (f" at {station} {unit}".rstrip() if station else "")
        for name, step, station in names
    ]
    m.values["case"], m.values["combination"] = m["combination"], np.array(named, dtype=object)
    return Loads(
        m.part(np.flatnonzero(kept)), reading.rows[kept], table.sheet.place or "the loads", is_export, bare, understood
    )
