"""Invariants of verdicts and of recorded steps."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from frpxl.commands.report.pdf.member_pages import lines_of
from frpxl.core.units import FORCE, NUMBER
from frpxl.core.verdicts import Amount, Finding, Level, combined, verdicts
from frpxl.formulas.references import OURS
from frpxl.formulas.steps import Step, step, steps_behind
from frpxl.formulas.text import as_cells

FINDINGS = st.lists(
    st.builds(Finding, st.sampled_from(Level), st.booleans(), st.sampled_from("abc"), st.just(())), max_size=8
)


@given(FINDINGS, FINDINGS)
def test_a_note_stands_once_and_the_most_serious_first(some, others):
    (one,), (other,) = verdicts(some, 1, False), verdicts(others, 1, False)
    for verdict, findings in ((one, some), (combined({"x": one, "y": other}, naming=False), some + others)):
        levels = [note.level for note in verdict.notes]
        assert sorted(verdict.notes) == sorted({(f.level, f.text) for f in findings if f.rows})
        assert levels == sorted(levels, reverse=True) and verdict.level == max(levels, default=Level.OK)


def test_amounts_are_shown_in_each_rows_units():
    finding = Finding(Level.FAILS, True, "carries {}", [Amount(np.array([4448.2216, 4448.2216]), FORCE)])
    statuses = [verdict.status for verdict in verdicts([finding], 2, np.array([False, True]))]
    assert statuses == ["Fails: carries 4.448 kN", "Fails: carries 1 kip"]


def test_a_python_branch_cannot_be_recorded():
    with pytest.raises(TypeError, match="one side"):
        bool(Step("a", "", np.ones(1)) > 0)


def test_a_row_shows_only_the_branch_that_it_takes():
    a = Step("a", "", np.array([1.0, 3.0]))
    chosen = np.where(a > 2, step("large", "", a * 2, NUMBER, OURS), step("small", "", a / 2, NUMBER, OURS))
    symbols = [[found.symbol for found in steps_behind([chosen], row)] for row in (0, 1, None)]
    assert symbols == [["a", "small"], ["a", "large"], ["a", "large", "small"]]


LEAVES = st.sampled_from([2.0, 3.0, -5.0, 7.0]).map(lambda value: Step("x", "", np.array([value])))
FORMULAS = st.recursive(
    LEAVES,
    lambda parts: (
        st.builds(
            lambda op, a, b: op(a, b), st.sampled_from([np.add, np.subtract, np.multiply, np.divide]), parts, parts
        )
        | parts.map(lambda part: part**2)
    ),
    max_leaves=8,
)


@given(FORMULAS)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_any_formula_is_printed_with_the_brackets_that_it_needs(formula):
    if np.isfinite(formula.value).all():
        numbers = as_cells(lines_of([step("y", "", formula, NUMBER, OURS)], False)[-1])[3] or str(formula.value[0])
        numbers = numbers.replace("×", "*").replace("²", "**2").replace("−", "-").replace("/", "/one/")
        with np.errstate(all="ignore"):
            by_hand = eval(numbers, {"one": np.float64(1)})
        assert by_hand == pytest.approx(formula.value[0])
