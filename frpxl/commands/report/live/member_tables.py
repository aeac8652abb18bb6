"""The live tables of a schedule's members."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from frpxl.commands.report.live.table import Following, LiveInput, LiveRow, LiveTable
from frpxl.commands.report.members import Member
from frpxl.design.common.plies import PLIES
from frpxl.design.declaration import UTILISATION, Input
from frpxl.design.running import Checked
from frpxl.formulas.expressions import Value, value_of
from frpxl.xlsx import style

_NAMES = ("mark", "storey", "combination")  # which the row's name and its governing load show


def member_tables(members: Sequence[Member]) -> Iterator[LiveTable]:
    """One for each system of units, and for each batch of a long schedule."""
    together: dict[tuple[Checked, bool], list[Member]] = defaultdict(list)
    for member in members:
        together[member.checked, member.us].append(member)
    for (checked, us), alike in together.items():
        check = checked.check
        yield LiveTable(
            name=check.title,
            subtitle=f"DESIGN VALUES. {check.help} {check.not_checked}",
            colour=style.DESIGN_COLOUR,
            us=us,
            inputs=[_input(checked, each) for each in check.inputs if each.name not in _NAMES],
            results=checked.calculation.printed,
            rules=list(_rules(checked)),
            rows=[LiveRow(each.name, each.place, each.row, each.verdict, each.is_refused) for each in alike],
            headline=checked.steps.get(UTILISATION.symbol),
        )


def _rules(checked: Checked) -> Iterator[tuple[Value, str]]:
    for rule in (*checked.check.rules, *checked.check.edit_rules):
        with np.errstate(all="ignore"):
            is_broken = rule.broken(checked.inputs)
        yield is_broken & ~value_of(is_broken), rule.reason  # what frpxl accepted is no error


def _input(checked: Checked, declared: Input) -> LiveInput:
    step = checked.inputs[declared.name]
    is_given = checked.given[declared.name]
    if declared.name == PLIES.name:  # where they were not, those that were found stand in their place
        is_given = np.ones(checked.size, dtype=bool)
    if not declared.follows:
        return LiveInput(step, declared.argument, is_given)
    leader = checked.inputs[declared.follows]
    is_typed = np.array([checked.is_typed(declared.name, row) for row in range(checked.size)], dtype=bool)
    repeats = is_given & ~is_typed & (step.value == leader.value)
    return LiveInput(step, declared.argument, is_given, Following(leader, repeats))
