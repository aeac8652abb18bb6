"""Pins worked by hand, and one check against the published tests."""

import numpy as np
import pytest
from pytest import approx

from frpxl import call
from frpxl.estimates import databases
from frpxl.estimates.problems import BOND
from tests.specimens import JOINT


def test_effective_length():
    assert call("FRP_BOND_LENGTH", 36, 240, 0.25) == approx(100)


def test_design_strength_is_the_characteristic_value_over_gamma():
    assert call("FRP_BOND_DESIGN", *JOINT, 3450, 1.25) == approx(11.3787 * 0.315 / 0.427 / 1.25, rel=1e-5)


def test_design_strength_is_capped_at_rupture():
    assert call("FRP_BOND_DESIGN", *JOINT, 600, 1) == approx(600 * 0.167 * 50 / 1000)


def test_gamma_has_no_default():
    assert [str(call("FRP_BOND_DESIGN", *JOINT, 3450, gamma)) for gamma in (None, 0, 0.8)] == [
        "#VALUE!",
        "#NUM!",
        "#NUM!",
    ]


@pytest.mark.parametrize("which", ["t < 1", "t >= 1"], ids=["sheets", "plates"])
def test_at_most_6_per_cent_of_tests_fall_below_the_unfactored_value(published, which):
    tests = BOND.to_cell_units(databases.load(BOND)).query(f"fc >= 17 and {which}")
    ffu = np.minimum(8000, 199 * tests["Ef"].to_numpy())
    values = np.ravel(call("FRP_BOND_DESIGN", *(tests[q.name].to_numpy() for q in BOND.arguments), ffu, 1))
    assert 0.01 < np.mean(tests["Pu"] < values) <= 0.06


@pytest.mark.parametrize(("Ef", "t", "a"), [(200, 0.5, 0.315), (160, 1, 0.315 / 1.6**0.25), (200, 2.8, 0.23)])
def test_the_coefficient_falls_for_stiff_frp(Ef, t, a):
    joint = (35, Ef, t, 300, 50, 150)
    assert call("FRP_BOND_DESIGN", *joint, 2800, 1) == approx(call("FRP_BOND_CHEN_TENG", *joint) * a / 0.427)


def test_debonding_strain_and_its_rupture_limit():
    assert call("FRP_DEBOND_STRAIN", 36, 200, 2, 3000, 0.95) == approx(0.41 * (36 / 400_000) ** 0.5)
    assert call("FRP_DEBOND_STRAIN", 36, 200, 0.1, 3000, 0.85) == approx(0.9 * 0.85 * 0.015)


def test_the_bond_slip_law_encloses_the_energy_behind_lus_strength():
    slip, stress = np.array(call("FRP_BOND_SLIP", 35, 50, 150)).T
    assert 50 * np.sqrt(2 * 230_000 * 0.167 * np.trapezoid(stress, slip)) == approx(11_278.6, rel=1e-5)
