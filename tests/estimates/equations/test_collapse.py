"""Invariants: no equation runs past its own collapse."""

import numpy as np
import pytest

from frpxl import call
from frpxl.estimates.models import catalogue
from frpxl.estimates.problems import BOND, PROBLEMS, STRENGTH
from tests.specimens import accepted, anywhere_accepted

EVERY_EQUATION = [(problem, equation.name) for problem in PROBLEMS.values() for equation in problem.equations]


@pytest.mark.parametrize(
    "formula",
    [
        ("FRP_STRAIN_FIB", 150, 40, 230, 3450, 2.2),
        ("FRP_STRAIN_FIB", 150, 140, 230, 3450, 0.334),
        ("FRP_STRENGTH_BY", "ozbakkaloglu", 150, 40, 640, 1900, 0.572),
        ("FRP_STRAIN_OZBAKKALOGLU", 600, 40, 230, 3450, 0.167),
        ("FRP_BOND_BY", "fib", 8, 230, 0.167, 200, 50, 150),
        ("FRP_BOND_LU", 200, 230, 0.167, 200, 50, 150),
    ],
)
def test_no_answer_names_the_condition(formula):
    error = call(*formula)
    assert str(error) == "#N/A"
    assert " needs " in error.reason


@pytest.mark.parametrize(("problem", "name"), EVERY_EQUATION, ids=lambda value: getattr(value, "name", value))
def test_more_frp_never_gives_much_less(problem, name):
    table = anywhere_accepted(problem, 20_000)
    if name == "aci":
        table["eco"] = np.nan  # with a tiny eco, a credited wrap gets less than the guide's unconfined 0.003
    more = table.assign(t=table["t"] * 1.05)
    model = catalogue.model(problem, name)
    before, after = (model.predict(problem.specimens(rows[accepted(problem, more)])) for rows in (table, more))
    answered = ~np.isnan(before + after)
    assert answered.sum() > 500
    # Wu and Jiang's fitted length factor ripples slightly on short bonds.
    assert (after[answered] >= before[answered] * (0.99 if (problem, name) == (BOND, "wu_jiang") else 1 - 1e-9)).all()
    if problem is STRENGTH:
        assert (before >= table["fco"][accepted(problem, more)].to_numpy() * (1 - 1e-12))[answered].all()
