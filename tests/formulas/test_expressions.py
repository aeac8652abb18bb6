"""Invariants of recorded steps."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from frpxl.core.units import NUMBER
from frpxl.formulas.lines import Working
from frpxl.formulas.references import OURS
from frpxl.formulas.steps import Step, step, steps_behind
from frpxl.formulas.text import as_cells


def lines_of(result, row=0):
    return Working(row, us=False).lines([result])


def test_a_python_branch_cannot_be_recorded():
    with pytest.raises(TypeError, match="one side"):
        bool(Step("a", "", np.ones(1)) > 0)


def test_a_row_shows_only_the_branch_that_it_takes():
    a = Step("a", "", np.array([1.0, 3.0]))
    chosen = np.where(a > 2, step("large", "", a * 2, NUMBER, OURS), step("small", "", a / 2, NUMBER, OURS))
    assert [found.symbol for found in steps_behind([chosen])] == ["a", "large", "small"]
    symbols = [[line.step.symbol for line in lines_of(chosen, row)] for row in (0, 1)]
    assert symbols == [["a", "small"], ["a", "large"]]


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
        numbers = as_cells(lines_of(step("y", "", formula, NUMBER, OURS))[-1])[3] or str(formula.value[0])
        numbers = numbers.replace("×", "*").replace("²", "**2").replace("−", "-").replace("/", "/one/")
        with np.errstate(all="ignore"):
            by_hand = eval(numbers, {"one": np.float64(1)})
        assert by_hand == pytest.approx(formula.value[0])
