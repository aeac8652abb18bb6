"""The loads of a member that has several, each with its own utilisation."""

import math
from collections.abc import Sequence
from typing import Any

from frpxl.commands.report.members import Member
from frpxl.design.declaration import UTILISATION
from frpxl.formulas.expressions import entry
from frpxl.formulas.steps import Step


def load_steps(members: Sequence[Member]) -> list[Step]:
    """The columns that these members of one `Checked` have an entry in."""
    checked, rows = members[0].checked, [row for member in members for row in member.rows]
    names = [name for name in checked.check.loads if name not in checked.check.member_loads]
    return [
        *(checked.inputs[name] for name in names if checked.given[name][rows].any()),
        checked.steps[UTILISATION.symbol],
    ]


def load_rows(member: Member, steps: Sequence[Step]) -> list[list[Any]]:
    """The worst first, in the units of cells, with None for a blank."""

    def cell(step: Step, row: int) -> Any:
        value = entry(step, row)
        if isinstance(value, str):
            return value
        return value / step.dimension.size(member.us) if math.isfinite(value) else None

    return [[cell(step, row) for step in steps] for row in member.rows]
