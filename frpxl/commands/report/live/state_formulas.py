"""The formulas of one kind of row that say what an edit has done to it: its tests, its state, and why."""

from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum

from frpxl.commands.report.live.layout import HIGH_ROW, LOW_ROW, ROW, ColumnKey, Front, Test, stale
from frpxl.commands.report.live.step_formulas import StepFormulas, any_of
from frpxl.commands.report.live.table import LiveInput
from frpxl.core.quantities import Word
from frpxl.formulas.cells import quoted
from frpxl.formulas.steps import Limit, Solved, Step


class State(StrEnum):
    """Of a row."""

    AS_ISSUED = "As issued"
    EDITED = "Edited"
    NOT_MET = "Not met"
    STALE = "Stale"
    ERROR = "Error"


class StateFormulas:
    """Each formula is text without its =."""

    def __init__(self, steps: StepFormulas) -> None:
        self._steps = steps
        self._layout = steps.layout
        self._kind = steps.kind
        self._cell = steps.layout.cell
        self._live_inputs = [each for each in self._layout.inputs if each.step in self._kind.live]
        self._headline = self._layout.headline if self._layout.headline in self._kind.formulas else None

    def cells(self) -> Iterator[tuple[ColumnKey, str]]:
        bad, fixed, impossible = (self._cell(test) for test in (Test.BAD, Test.FIXED, Test.IMPOSSIBLE))
        yield Test.BAD, self._bad_inputs()
        yield Test.FIXED, self._changed_fixed_inputs()
        yield Test.IMPOSSIBLE, f'IF({bad}&{fixed}="",IFERROR({self._broken_rules()},"they give no result"),"")'
        yield Test.VALID, f'{bad}&{fixed}&{impossible}=""'
        yield Test.CHANGED, self._is_changed()
        yield Test.UNMET, self._unmet_limits()
        yield Front.STATE, f'IF({self._cell(Test.VALID)},{self._state()},"{State.ERROR}")'
        yield Front.WHY, f"IF({self._cell(Test.VALID)},{self._why()},{self._why_invalid()})"
        if self._headline is not None:
            yield Front.HEADLINE, self._cell(self._headline)

    def _bad_inputs(self) -> str:
        return _listed((f"NOT({self._is_valid(each)})", each.step.symbol) for each in self._live_inputs)

    def _is_valid(self, given: LiveInput) -> str:
        cell = self._cell(given.step)
        if isinstance(given.argument, Word):
            is_listed = any_of([f"{cell}={quoted(word)}" for word in given.argument.choices])
            return f"IFERROR({is_listed},FALSE)"
        low = cell.replace(ROW, f"${LOW_ROW + 1}")
        high = cell.replace(ROW, f"${HIGH_ROW + 1}")
        return f"IF(ISNUMBER({cell}),AND({cell}>={low},{cell}<={high},NOT(ISLOGICAL({cell}))),FALSE)"

    def _changed_fixed_inputs(self) -> str:
        may_change = self._kind.live | self._kind.leaders.keys()
        fixed = [each.step for each in self._layout.inputs if each.step not in may_change]
        return _listed((f"IFERROR({self._steps.differs(step)},TRUE)", step.symbol) for step in fixed)

    def _broken_rules(self) -> str:
        return _listed((self._steps.printer.formula(is_broken), reason) for is_broken, reason in self._kind.rules)

    def _is_changed(self) -> str:
        compared = [each.step for each in self._live_inputs]
        compared += [step for step in self._kind.solved if step in self._layout.positions]
        if self._headline is not None:
            compared.append(self._headline)
        return f"IFERROR({any_of([self._steps.differs(step) for step in compared])},TRUE)"

    def _unmet_limits(self) -> str:
        limits = [step for step in self._kind.formulas if isinstance(step, Limit)]
        unmet = [(f"IFERROR({self._cell(step)}=FALSE,TRUE)", step.symbol) for step in limits]
        if self._headline is not None:
            unmet.append((f"IFERROR(N({self._cell(self._headline)})>1+1E-12,TRUE)", self._headline.symbol))
        return _listed(unmet)

    def _state(self) -> str:
        if_changed = f'IF({self._cell(Test.UNMET)}="","{State.EDITED}","{State.NOT_MET}")'
        state = f'IF({self._cell(Test.CHANGED)},{if_changed},"{State.AS_ISSUED}")'
        return self._unless_stale(state, if_stale=quoted(State.STALE))

    def _why(self) -> str:
        all_met = "" if self._headline is None else "The limits in this row are met. "
        sentences = [
            _sentence("Not met: ", self._cell(Test.UNMET), otherwise=all_met),
            quoted("The issued status no longer applies. "),
        ]
        if advice := self._kind.solved_as_advice:
            sentences.append(_sentence("Not found again: ", self._stale(advice, lambda step: step.description.lower())))
        why = f'IF({self._cell(Test.CHANGED)},{"&".join(sentences)},"")'
        return self._unless_stale(why, if_stale=self._why_stale())

    def _why_stale(self) -> str:
        solved = self._kind.solved_for_formulas
        may_be_replaced = ",".join(dict.fromkeys(map(self._steps.may_be_replaced, solved)))
        names = self._stale(solved, lambda step: step.symbol)
        advice = f'IF(AND({may_be_replaced}),"Type another depth until its C/T is 1, or make","Make")'
        return f'"A solver found these for other inputs: "&{names}&". "&{advice}&" the report again."'

    def _why_invalid(self) -> str:
        sentences = [
            _sentence("Not a number within the limits above, or not a listed word: ", self._cell(Test.BAD)),
            _sentence("Cannot be changed here, so undo it: ", self._cell(Test.FIXED)),
            _sentence("Impossible: ", self._cell(Test.IMPOSSIBLE)),
        ]
        return "&".join(sentences)

    def _unless_stale(self, formula: str, if_stale: str) -> str:
        solved = self._kind.solved_for_formulas
        return f"IF({self._steps.any_stale(solved)},{if_stale},{formula})" if solved else formula

    def _stale(self, solved: Iterable[Solved], name: Callable[[Step], str]) -> str:
        """A list of those that are."""
        return _listed((self._cell(stale(step)), name(step)) for step in solved if step in self._layout.positions)


def _listed(cases: Iterable[tuple[str, str]]) -> str:
    """A formula for the texts whose conditions hold, with semicolons between them."""
    texts = "&".join(f'IF({condition},{quoted("; " + text)},"")' for condition, text in cases)
    return f"MID({texts},3,2000)" if texts else '""'


def _sentence(opening: str, items: str, otherwise: str = "") -> str:
    return f'IF({items}="",{quoted(otherwise)},{quoted(opening)}&{items}&". ")'
