"""The loads that `fill` joins to each schedule: from a file of forces, or from another sheet of the same workbook."""

from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

from frpxl.core.errors import FrpxlError
from frpxl.design.declaration import Check
from frpxl.tables import last_fill
from frpxl.tables.formats.opening import InputFile
from frpxl.tables.joining import unused_line
from frpxl.tables.layout import NoTable
from frpxl.tables.loads import Loads, read_loads
from frpxl.tables.schedules import Schedule, read_schedule
from frpxl.tables.sheet import Sheet
from frpxl.tables.table import Table
from frpxl.tables.vocabulary import kind_of_check


class Forces:
    """Remembers which of its loads a schedule has taken. With no `file`, the sheets need hold no loads at all."""

    def __init__(self, sheets: Callable[[], Iterable[Sheet]], file: str = "") -> None:
        self._sheets, self.file = sheets, file
        self._tables: list[Table] | None = None
        self._loads: dict[bool, Loads] = {}
        self._used = np.zeros(0, dtype=np.intp)

    @classmethod
    def of_file(cls, path: Path) -> Forces:
        book = InputFile(path)
        return cls(lambda: map(book.sheet, book.chosen(None)), path.name)

    def join_to(self, table: Table, check: Check, us: bool | None) -> Schedule:
        """The table's members, each with its loads."""
        if self.file and not check.loads:
            raise table.error("forces can be joined only to a schedule of columns.")
        if not self.file and not (check.loads and self._candidates(check) and table.has(kind_of_check(check), "mark")):
            return read_schedule(table, check, us)
        schedule = read_schedule(table, check, us, lambda in_us: self._read(check, in_us))
        self._used = np.union1d(self._used, schedule.load)
        lines = [last_fill.forces_line(self.file)] if self.file else []
        schedule.reading.last_remarks += lines + (schedule.loads.understood if schedule.loads else [])
        return schedule

    def left_over(self) -> list[str]:
        """A line on the members that no schedule has had."""
        return [line for loads in list(self._loads.values())[:1] for line in unused_line(loads, self._used)]

    def _candidates(self, check: Check) -> list[Table]:
        if self._tables is None:
            self._tables, kind = [], kind_of_check(check)
            for sheet in self._sheets():
                try:
                    table = Table(sheet, has_options=False)
                except NoTable:
                    continue
                has = {
                    name for name in ("fc", "b", "mark", "Pu", "combination", "Mx", "My", "Mu") if table.has(kind, name)
                }
                if not has & {"fc", "b"} and (self.file or ({"mark", "Pu"} < has and table.height)):
                    self._tables.append(table)
        return self._tables

    def _read(self, check: Check, us: bool) -> Loads:
        if us not in self._loads:
            found, misses = [], []
            for table in self._candidates(check):
                try:
                    found.append(read_loads(table, check, us or None))
                except NoTable as miss:
                    misses.append(table.sheet.place)
                    reason = str(miss)
            if not found:
                raise FrpxlError(reason if misses else f"{self.file} holds no table of forces.")
            if len(found) > 1:
                places = " and ".join(loads.place for loads in found)
                raise FrpxlError(f"There are loads in {places}. Keep one table, or put them under one header.")
            found[0].understood.extend(f"  not read as forces: {place}" for place in misses)
            self._loads[us] = found[0]
        return self._loads[us]
