"""What a check's computation gets: some members, as typed records."""

from dataclasses import dataclass

from frpxl.core.arrays import Mask, Texts
from frpxl.core.records import Record
from frpxl.design.groups import Groups
from frpxl.formulas.expressions import Value


@dataclass(frozen=True)
class Batch[R: Record[Value]]:
    """Each record has an entry for each row. A blank number has its default, or else NaN, as has a refused row."""

    recorded: R  # steps: what is computed from these is recorded, and printed
    arrays: R  # the same numbers, for searches and findings
    given: R  # whether the row has this input, from its cell or from other inputs
    typed: R  # whether it is still as it was typed
    headed: R  # whether the table has a column for it
    us: Mask
    members: Groups
    names: Texts  # by which a note points at a row

    @property
    def size(self) -> int:
        return len(self.us)
