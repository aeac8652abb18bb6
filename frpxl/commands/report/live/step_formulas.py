"""The formulas of one kind of row for its steps, and for whether a solver's value has gone stale."""

from collections.abc import Iterable, Iterator, Sequence

from frpxl.commands.report.live.layout import NOT_APPLICABLE, ColumnKey, Layout, Test, issued, stale
from frpxl.commands.report.live.row_kinds import RowKind
from frpxl.formulas.cells import CellPrinter, quoted
from frpxl.formulas.expressions import entry
from frpxl.formulas.steps import Solved, Step

_STALE = "stale"


def any_of(conditions: Sequence[str]) -> str:
    """A formula that holds if one of these does."""
    if len(conditions) > 1:
        return f"OR({','.join(conditions)})"
    return conditions[0] if conditions else "FALSE"


class StepFormulas:
    """Each formula is text without its =."""

    def __init__(self, layout: Layout, kind: RowKind) -> None:
        self.layout = layout
        self.kind = kind
        self.printer = CellPrinter(layout.cell, layout.table.us)

    def cells(self) -> Iterator[tuple[ColumnKey, str]]:
        cell = self.layout.cell
        for step, leader in self.kind.leaders.items():
            if step in self.layout.positions:
                yield step, cell(leader)
        for step in self.layout.steps:
            if step not in self.kind.formulas:
                continue
            if isinstance(step, Solved):
                yield stale(step), self._is_stale(step)
            else:
                yield step, f"IF({cell(Test.VALID)},{self._step(step)},NA())"

    def differs(self, step: Step) -> str:
        """From its issued value."""
        now = self.layout.cell(step)
        then = self.layout.cell(issued(step))
        if not step.operands:
            return f"{now}<>{then}"
        # Another program's arithmetic differs in the last digits.
        return f"IF(COUNT({now},{then})=2,ABS({now}-{then})>1E-10*ABS({then}),COUNT({now},{then})=1)"

    def any_stale(self, steps: Iterable[Solved]) -> str:
        return any_of([self.layout.cell(stale(step)) for step in steps if step in self.layout.positions])

    def may_be_replaced(self, step: Solved) -> str:
        """Whether a checker may type another value that meets its check."""
        if isinstance(step.may_be_replaced, Step):
            return f"{self.layout.cell(self.layout.graph.add(step.may_be_replaced))}=TRUE"
        return "TRUE" if step.may_be_replaced else "FALSE"

    def _step(self, step: Step) -> str:
        formula = self.kind.formulas[step]
        if formula is None:  # a constant, which is the same in one system of units
            formula = entry(step, next(iter(self.layout.kind_of_row)))
        text = self.printer.formula(formula, step.dimension.size(self.layout.table.us))
        return self._if_it_applies(step, text, otherwise=quoted(NOT_APPLICABLE), if_stale=quoted(_STALE))

    def _is_stale(self, step: Solved) -> str:
        rested_on = dict.fromkeys(map(self.layout.graph.add, step.rests_on))
        watched = [each for each in rested_on if each in self.kind.live and issued(each) in self.layout.positions]
        formula = any_of([self.differs(each) for each in (*watched, step)])
        if step.may_be_replaced is not False and (check := self._check_of(step)) is not None:
            serves = f"AND({self.layout.cell(check)},{self.may_be_replaced(step)})"
            formula = f"IF({self.differs(step)},NOT({serves}),{formula})"
        return f"IFERROR({self._if_it_applies(step, formula, otherwise='FALSE', if_stale='FALSE')},TRUE)"

    def _if_it_applies(self, step: Step, formula: str, otherwise: str, if_stale: str) -> str:
        for choice in reversed(self.kind.choices[step]):
            if_true, if_false = (formula, otherwise) if choice.is_true else (otherwise, formula)
            formula = f"IF({self.printer.formula(choice.condition)},{if_true},{if_false})"
        solved = self._solved_behind(step)
        return f"IF({self.any_stale(solved)},{if_stale},{formula})" if solved else formula

    def _solved_behind(self, step: Step) -> list[Solved]:
        """None for a solver's check or a step that the check needs, which go on calculating beside a stale value."""
        found = [each for each in self.kind.behind(step) if isinstance(each, Solved)]
        for check in map(self._check_of, found):
            if check is not None and check in self.kind.formulas and (step is check or step in self.kind.behind(check)):
                return []
        return found

    def _check_of(self, step: Solved) -> Step | None:
        return self.layout.graph.add(step.check) if isinstance(step.check, Step) else None
