"""A table of members with all of its loads, grouped into members and ready to check."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from frpxl.core.arrays import Indices
from frpxl.core.units import FORCE, MOMENT
from frpxl.design.declaration import Check
from frpxl.design.grouping import MARK, group
from frpxl.design.members import Members
from frpxl.tables.joining import join
from frpxl.tables.loads import Loads
from frpxl.tables.members import read_members
from frpxl.tables.reading import Reading
from frpxl.tables.table import Table

_UNUSUAL_UNITS = {unit for kind in (FORCE, MOMENT) for unit in kind.sizes if unit not in (kind.si, kind.us)}


class Schedule(NamedTuple):
    """`load` says which row of the `loads` each of the `members` came from, or -1."""

    reading: Reading
    members: Members
    loads: Loads | None = None
    load: Indices = np.zeros(0, dtype=np.intp)


@cache
def _beside_an_export(check: Check) -> Check:
    """The marks may then be headed as the export's are."""
    mark = MARK._replace(headers=[*MARK.headers, "frame", "uniquename"])
    return replace(check, inputs=tuple(mark if given is MARK else given for given in check.inputs))


def read_schedule(
    table: Table, check: Check, us: bool | None, loads: Callable[[bool], Loads] | None = None
) -> Schedule:
    """`loads` reads the table of loads, given whether the schedule is in US units."""
    declared = check if loads is None else _beside_an_export(check)
    schedule = Schedule(*read_members(table, declared, us, loads_apart=loads is not None))
    if loads is not None:
        if "mark" not in schedule.reading.headings:
            raise table.error(
                'the schedule has no column of marks, by which to find its loads. Head that column "mark".'
            )
        found = loads(bool(schedule.reading.us.any()))
        unusual = [unit for unit in schedule.reading.units.values() if unit in _UNUSUAL_UNITS]
        if unusual and found.without_unit:
            raise table.error(
                f"the schedule has loads in {unusual[0]}, and in {found.place}, {found.without_unit[0]} states "
                "no unit. State it."
            )
        members, load, lines = join(check, schedule.members, found)
        schedule.reading.last_remarks = lines
        schedule = Schedule(schedule.reading, members, found, load)
    if check.loads:
        group(check, schedule.members)
    return schedule
