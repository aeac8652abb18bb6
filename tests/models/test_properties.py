"""Invariants of the learned models over the whole accepted range."""

import itertools

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import frpxl
from frpxl import call
from frpxl.models import store
from frpxl.models.headline import learner
from frpxl.models.recommended import Recommended
from frpxl.problems import BOND, STRAIN, STRENGTH
from tests.specimens import accepted, anywhere_accepted, simulated_carbon, simulated_joints

GROWING = {BOND: ("L", "Ef", "t", "fc"), STRAIN: ("t",), STRENGTH: ("t",)}


def trained_against_the_physics(problem):
    """On simulated tests that fall as they should rise, which no retraining may follow."""
    if problem is BOND:
        tests = simulated_joints(80)
        tests["Pu"] = 3e4 / (tests["fc"] * tests["L"] * tests["t"] ** 0.5)
    else:
        tests = simulated_carbon(80).assign(eco=np.nan, H=np.nan)
        tests = tests.assign(ecu=0.005 / tests["t"], fcc=tests["fco"] * (1 + 0.2 / tests["t"]))
    return Recommended.fit(problem, problem.to_base_units(tests).assign(series=np.arange(80) % 5, source="simulated"))


@pytest.fixture(params=itertools.product(GROWING, ("shipped", "perverse")), ids=lambda p: f"{p[0].name}-{p[1]}")
def model(request):
    problem, which = request.param
    return store.shipped(problem).model("recommended") if which == "shipped" else trained_against_the_physics(problem)


def nudged(model, name, factor):
    table = anywhere_accepted(model.problem, 40_000)
    moved = table.assign(**{name: table[name] * factor})
    both = accepted(model.problem, moved)
    assert both.sum() > 2000
    return (model.interval(model.problem.inputs(rows[both])) for rows in (table, moved))


def test_recommended_is_finite_positive_ordered_and_continuous(model):
    for argument in model.problem.arguments:
        before, after = nudged(model, argument.name, 1.0001)
        assert np.isfinite(before).all() and (before > 0).all() and (np.diff(before) > 0).all()
        assert np.abs(np.log(after / before)).max() < 0.003


@pytest.mark.parametrize("factor", [1.001, 1.5])
def test_recommended_never_falls_as_it_should_rise(model, factor):
    for name in GROWING[model.problem]:
        before, after = nudged(model, name, factor)
        assert (after[:, 1] >= before[:, 1] * (1 - 1e-12)).all(), name


def test_recommended_bond_depends_on_ef_and_t_only_through_their_product():
    found = frpxl.bond(fc=35, Ef=[240, 60], t=[0.25, 1], L=200, bf=50, bc=150)
    assert found[0] == approx(found[1])


def test_recommended_strength_is_never_below_the_bare_concretes():
    table = STRENGTH.to_cell_units(anywhere_accepted(STRENGTH, 20_000))
    assert (frpxl.strength(table) >= table["fco"] * (1 - 1e-12)).all()


@pytest.mark.parametrize(("problem", "name", "anchor"), [(STRAIN, "stack", "teng"), (BOND, "catboost", "chen_teng")])
def test_an_anchored_learner_is_never_wild_and_check_says_when_it_is_the_equation(problem, name, anchor):
    table, estimate = problem.to_cell_units(anywhere_accepted(problem, 20_000)), getattr(frpxl, problem.name)
    ratio = estimate(table, model=name) / estimate(table, model=anchor)
    assert ratio.between(0.3, 3).all()
    bare = table[ratio == 1]
    statuses = call(f"FRP_{problem.name}_CHECK", *problem.inputs(bare).values(), "SI", name)
    assert len(bare) > 1000 and all("Teng's equation" in status for (status,) in statuses)


@pytest.mark.parametrize(
    ("moduli", "strengths"),
    [
        ((200, 260), (3000, 4900)),
        ((18, 30), (250, 700)),
        ((65, 80), (1300, 3500)),
        ((60, 110), (600, 800)),
        ((84, 91), (1800, 4600)),
        ((145, 170), (2200, 3100)),
    ],
    ids=["carbon", "glass laminate", "glass fibre", "carbon laminate", "basalt and S-glass", "pultruded carbon"],
)
def test_carbon_and_glass_stay_on_teng_and_check_says_so(moduli, strengths):
    grid = itertools.product(
        (100, 152, 400), (20, 38, 55), np.linspace(*moduli, 4), np.linspace(*strengths, 4), (0.17, 0.6, 2.5)
    )
    table = pd.DataFrame(grid, columns=["D", "fco", "Ef", "ffu", "t"])
    for estimate, name in ((frpxl.strain, "stack"), (frpxl.strain, "recommended"), (frpxl.strength, "recommended")):
        assert estimate(table, model=name).to_numpy() == approx(estimate(table, model="teng").to_numpy())
    statuses = call("FRP_STRAIN_CHECK", *table.to_numpy().T, None, None, None, "stack")
    assert all("few tests" in status or "no tests" in status for (status,) in statuses)


@pytest.mark.parametrize("name", ["stack", "recommended"])
def test_the_order_of_the_tests_does_not_matter(name):
    tests = simulated_carbon(40).assign(eco=np.nan, H=np.nan, series=np.arange(40) % 4, source="simulated")
    tests = STRAIN.to_base_units(tests)
    queries = STRAIN.inputs(tests.assign(t=tests["t"] * 1.1))
    forward, backward = (learner(name).fit(STRAIN, rows).predict(queries) for rows in (tests, tests[::-1]))
    assert forward == approx(backward, rel=1e-5)
