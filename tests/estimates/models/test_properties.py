"""Invariants of the learned models, shipped and retrained, among their tests and far beyond."""

import itertools
from functools import cache

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import frpxl
from frpxl import call
from frpxl.estimates.models import store
from frpxl.estimates.models.headline import headline_names, learner
from frpxl.estimates.problems import BOND, PROBLEMS, STRAIN, STRENGTH
from tests.specimens import accepted, anywhere_accepted, simulated_carbon, simulated_joints

GROWING = {BOND: ("L", "Ef", "t", "fc"), STRAIN: ("t",), STRENGTH: ("t", "fco")}
LEARNED = [(problem, name) for problem in PROBLEMS.values() for name in headline_names(problem)]
NEAR_TESTS = {"D": (50, 400), "fco": (15, 150), "efu": (0.008, 0.04), "fc": (6, 100), "L": (10, 2500), "bf": (8, 300)}


def simulated(problem, which):
    """Perverse tests fall as they should rise, and noisy ones scatter wildly. No retraining may follow either."""
    tests = simulated_joints(80) if problem is BOND else simulated_carbon(80).assign(eco=np.nan, fibre="carbon")
    random = np.random.default_rng(0)
    if problem is not BOND:
        tests = tests.assign(
            D=random.uniform(100, 250, 80), H=random.uniform(200, 600, 80), ffu=random.uniform(3e3, 4.5e3, 80)
        )
    if which == "noisy":
        equation = getattr(frpxl, problem.name)(tests, model=problem.anchor)
        tests[problem.measured.name] = equation * random.lognormal(0.2, 0.5, 80)
    elif problem is BOND:
        tests["Pu"] = 3e4 / (tests["fc"] * tests["L"] * tests["t"] ** 0.5)
    else:
        tests = tests.assign(ecu=0.005 / tests["t"], fcc=(130 - tests["fco"]) * (1 + 0.1 / tests["t"]))
    return problem.to_base_units(tests).assign(series=(np.arange(80) % 5).astype(str), source="own: simulated")


@cache
def fitted(problem, name, which):
    return (
        store.shipped(problem).model(name)
        if which == "shipped"
        else learner(name).fit(problem, simulated(problem, which))
    )


@pytest.fixture(
    params=itertools.product(LEARNED, ("shipped", "perverse", "noisy")),
    ids=lambda p: f"{p[0][0].name}-{p[0][1]}-{p[1]}",
)
def model(request):
    (problem, name), which = request.param
    return fitted(problem, name, which)


@cache
def specimens(problem):
    """Half from the whole accepted range, and half from in and around the tests."""
    far, random = anywhere_accepted(problem, 30_000), np.random.default_rng(1)

    def draw(low, high):
        return np.exp(random.uniform(np.log(low), np.log(high), 10_000))

    near = pd.DataFrame({name: draw(*ends) for name, ends in NEAR_TESTS.items()})
    near = near.assign(Ef=draw(20e3, 300e3), t=draw(0.05, 4), eco=np.nan, H=near["D"] * draw(0.8, 4))
    near = near.assign(ffu=near["Ef"] * near["efu"], bc=near["bf"] * draw(1, 20))[far.columns]
    return pd.concat([far, near[accepted(problem, near)]], ignore_index=True)


def nudged(model, name, factor, fibre):
    table = specimens(model.problem)
    moved = table.assign(**{name: table[name] * factor})
    both = accepted(model.problem, moved)
    assert both.sum() > 5000
    return (model.predict(model.problem.specimens(rows[both].assign(fibre=fibre))) for rows in (table, moved))


def taught_fibre(model):
    return next(iter(model.corrections))


def test_one_per_cent_more_of_any_input_moves_the_result_by_three_at_most(model):
    for argument in model.problem.arguments:
        before, after = nudged(model, argument.name, 1.01, taught_fibre(model))
        assert np.isfinite(before).all() and (before > 0).all()
        assert np.abs(after / before - 1).max() <= 0.03, argument.name


def test_a_guessed_fibre_leaves_no_jump_either(model):
    for argument in model.problem.arguments:
        before, after = nudged(model, argument.name, 1.0001, "")
        assert np.abs(np.log(after / before)).max() < 0.003


@pytest.mark.parametrize("factor", [1.001, 1.2, 5])
def test_no_estimate_falls_as_it_should_rise(model, factor):
    for name, fibre in itertools.product(GROWING[model.problem], (taught_fibre(model), "", "flax")):
        before, after = nudged(model, name, factor, fibre)
        assert (after >= before * (1 - 1e-6)).all(), (name, fibre)


def test_far_from_the_tests_the_estimate_is_the_equation_and_is_doubted(model):
    problem = model.problem
    inputs = problem.specimens(specimens(problem).assign(fibre=taught_fibre(model)))
    (correction,) = model.corrections.values()
    estimates, outside = model.predict(inputs), correction.form.outside(inputs)
    wide = (inputs.bf if problem is BOND else inputs.D) > 3000
    assert wide.sum() > 100 and np.median(np.abs(estimates / model.equation(inputs) - 1)[wide]) < 1e-9
    doubted = np.any([np.broadcast_to(f.rows, len(estimates)) for f in model.doubts(inputs, estimates)], axis=0)
    assert doubted[outside > 0].all()


@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)
def test_a_range_is_finite_positive_and_ordered(problem):
    for which in ("shipped", "perverse"):
        interval = fitted(problem, "recommended", which).interval(problem.specimens(specimens(problem)))
        assert np.isfinite(interval).all() and (interval > 0).all() and (np.diff(interval) > 0).all()


@pytest.mark.parametrize(("problem", "name"), LEARNED)
def test_a_shipped_model_is_never_wild(problem, name):
    table, estimate = problem.to_cell_units(specimens(problem)).assign(fibre="aramid"), getattr(frpxl, problem.name)
    if problem is STRENGTH:  # where Teng's strength itself falls as fco grows, ours is held above it
        table = table.assign(eco=np.nan).query("ffu / Ef < 55")
        table = table[accepted(problem, problem.to_base_units(table.drop(columns="fibre")))]
    assert (estimate(table, model=name) / estimate(table, model=problem.anchor)).between(0.4999, 2.0001).all()


def test_recommended_bond_depends_on_ef_and_t_only_through_their_product():
    found = frpxl.bond(fc=35, Ef=[240, 60], t=[0.25, 1], L=200, bf=50, bc=150)
    assert found[0] == approx(found[1])


def test_recommended_strength_is_never_below_the_bare_concretes():
    table = STRENGTH.to_cell_units(specimens(STRENGTH))
    for fibre in (None, "aramid"):
        assert (frpxl.strength(table, fibre=fibre) >= table["fco"] * (1 - 1e-12)).all()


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
    queries = STRAIN.specimens(tests.assign(t=tests["t"] * 1.1))
    forward, backward = (learner(name).fit(STRAIN, rows).predict(queries) for rows in (tests, tests[::-1]))
    assert forward == approx(backward, rel=1e-5)
