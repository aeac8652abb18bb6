"""Values from independent sources (the bond paper, OpenSees), then pins of our own arithmetic."""

import numpy as np
import pytest
from pytest import approx

import frpxl
from frpxl import call
from frpxl.estimates import databases
from frpxl.estimates.equations import confinement, stress_strain
from frpxl.estimates.evaluation.metrics import score
from frpxl.estimates.problems import BOND, CYLINDER
from tests.specimens import CARBON


def cylinder(**given):
    return CYLINDER.of({name: np.array([float(value)]) for name, value in {"eco": 0.002, "H": 300, **given}.items()})


# Kim et al. (2022), section 5.2: IAE %, RMSE kN, COV %, and how closely each is reproduced.
@pytest.mark.parametrize(
    ("model", "printed", "tolerance"),
    [
        ("chen_teng", (22.1, 5.61, 28.7), 0.0051),
        ("kanakubo", (22.42, 5.57, 29.39), 0.0051),
        ("wu_jiang", (23.04, 5.56, 28.6), 0.0051),
        ("lu", (21.44, 5.46, 27.51), 0.02),
        ("zhou", (20.74, 5.05, 29.21), 0.1),
    ],
)
def test_bond_equations_give_the_papers_statistics(published, model, printed, tolerance):
    tests = BOND.to_cell_units(databases.load_for_paper(BOND))
    scores = score(tests["Pu"].to_numpy(), frpxl.bond(tests, model=model).to_numpy())
    assert scores["n"] == 855
    assert (scores["IAE"], scores["RMSE"], scores["COV"]) == approx(printed, abs=tolerance)


# OpenSeesPy 3.7.1, FRPConfinedConcrete02: the stresses are at ecu, 0.001, 0.003 and 0.005.
@pytest.mark.parametrize(
    ("fco", "D", "t", "Ef", "eh", "ecu", "stresses"),
    [
        (40, 150, 0.334, 230, 0.00879, 0.0138214, (65.3585, 24.9870, 45.5042, 49.1736)),
        (30, 300, 2.54, 21.8, 0.015, 0.0159643, (41.5052, 20.6209, 32.1620, 33.6034)),
        (50, 600, 0.167, 230, 0.009, 0.0051928, (46.1581, 27.6027, 47.7804, 46.3007)),
    ],
)
def test_teng_and_its_curve_agree_with_opensees(fco, D, t, Ef, eh, ecu, stresses):
    ffu = 1000 * Ef * eh / 0.586
    assert call("FRP_STRAIN_TENG", D, fco, Ef, ffu, t, 0.002) == approx(ecu, rel=1e-4)
    assert call("FRP_STRENGTH_BY", "teng", D, fco, Ef, ffu, t, 0.002) == approx(max(fco, stresses[0]), rel=1e-4)
    c = cylinder(D=D, fco=fco, Ef=1000 * Ef, ffu=ffu, t=t)
    end = confinement.teng_strain(c).item(), confinement.teng_rupture_stress(c).item()
    fine = stress_strain.curve(fco, *end, points=2001)
    assert np.interp([ecu, 0.001, 0.003, 0.005], *fine) == approx(stresses, rel=1e-4)
    curve = np.array(call("FRP_STRESS_STRAIN", D, fco, Ef, ffu, t, 0.002))
    assert curve[[0, -1]].ravel() == approx([0, 0, ecu, stresses[0]], rel=1e-4)
    assert np.interp([0.001, 0.003, 0.005], *curve.T) == approx(stresses[1:], rel=2e-3)


def test_fib_agrees_with_opensees():
    ecu, stress = confinement.fib_rupture(cylinder(D=150, fco=40, Ef=230e3, ffu=3450, t=0.334))
    assert (ecu[0], stress[0]) == approx((0.034919, 96.555), rel=1e-4)


@pytest.mark.parametrize(
    ("model", "ecu", "fcc"),
    [
        ("aci", 0.010000, 61.036),
        ("paper_aci", 0.013361, None),
        ("cnr", 0.010701, 62.767),
        ("paper_cnr", 0.008301, None),
        ("shehata", 0.015737, 70.728),
        ("lorenzis", 0.010737, None),
        ("youssef", 0.015552, 67.214),
        ("wei_wu", 0.013297, 73.712),
        ("ozbakkaloglu", 0.013205, 72.548),
        ("wu_wei", 0.012155, 75.648),
        ("fallah_pour", 0.013208, 72.264),
    ],
)
def test_confinement_pins(model, ecu, fcc):
    assert call("FRP_STRAIN_BY", model, *CARBON, 0.002) == approx(ecu, abs=6e-7)
    assert fcc is None or call("FRP_STRENGTH_BY", model, *CARBON, 0.002) == approx(fcc, abs=6e-4)


@pytest.mark.parametrize(
    ("model", "sheet", "plate"),
    [
        ("chen_teng", 11.3787, 19.5554),
        ("kanakubo", 10.7669, 19.2605),
        ("lu", 11.2786, 20.0882),
        ("zhou", 13.1896, 21.5411),
        ("wu_jiang", 14.4918, 24.0070),
        ("fib", 13.2956, 23.2964),
    ],
)
def test_bond_pins(model, sheet, plate):
    found = frpxl.bond(fc=35, Ef=[230, 165], t=[0.167, 1.2], L=[200, 100], bf=50, bc=150, model=model)
    assert found == approx([sheet, plate], abs=6e-5)


def test_omitted_eco_is_popovics_except_in_the_codes():
    assert call("FRP_STRAIN_TENG", *CARBON) == approx(call("FRP_STRAIN_TENG", *CARBON, 0.000937 * 40**0.25))
    for model in ("fib", "paper_aci", "aci"):
        assert call("FRP_STRAIN_BY", model, 300, 40, 230, 3450, 0.334) == call(
            "FRP_STRAIN_BY", model, 300, 40, 230, 3450, 0.334, 0.002
        )
