"""Invariants of the FRP_Q families, the tools and the Python interface."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import frpxl
from frpxl import CellError, FrpxlError, call
from frpxl.core.units import INCH, KIP, KSI
from frpxl.estimates import databases
from frpxl.estimates.models import store
from frpxl.estimates.problems import BOND, PROBLEMS, STRAIN
from tests.specimens import ARAMID, CARBON, JOINT, simulated_joints

HEADER = ["fc", "Ef", "t", "L", "bf", "bc", "Pu"]


def test_all_has_a_column_for_each_model_of_the_catalogue():
    header, row = call("FRP_STRAIN_ALL", *CARBON)
    assert header == [line[1] for line in call("FRP_MODELS", "strain")[1:]]
    assert row == [call("FRP_STRAIN_BY", name, *CARBON) for name in header]


def test_a_paper_learner_without_databases_says_what_to_do():
    error = call("FRP_BOND_BY", "paper_xgboost", *JOINT)
    assert str(error) == "#N/A" and "frpxl data" in error.reason
    assert call("FRP_BOND_CHECK", *JOINT, None, "paper_xgboost").startswith("No answer")


def test_a_pinned_model():
    strain_id, bond_id = store.shipped(STRAIN).id, store.shipped(BOND).id
    assert call("FRP_STRAIN_BY", f"stack@{strain_id}", *ARAMID) == call("FRP_STRAIN_STACK", *ARAMID)
    wrong = [f"stack@{bond_id}", "stack@m000000000", "stack@../strain", f"teng@{strain_id}"]
    assert [str(cell) for cell in call("FRP_STRAIN_BY", wrong, *ARAMID)[0]] == ["#N/A"] * 3 + ["#VALUE!"]


def test_check_is_ok_among_the_tests():
    assert call("FRP_BOND_CHECK", *JOINT, None, ["recommended", "catboost", "lu"]) == [["OK"] * 3]
    assert call("FRP_STRAIN_CHECK", *ARAMID, None, None, None, ["recommended", "stack", "teng"], "aramid") == [
        ["OK"] * 3
    ]


def test_check_says_which_input_is_outside_and_by_how_much():
    status = call("FRP_STRAIN_CHECK", 970, 20, *ARAMID[2:])
    assert "D = 970 mm is 5.0 times the greatest tested, 194 mm (real columns are far larger" in status
    assert "fco = 20 MPa is 31 % below the least tested" in status
    assert "bf = 11.81 in is 50 % above" in call("FRP_BOND_CHECK", 5, 33000, 0.01, 8, 300 / INCH, 20, "US")


@pytest.mark.parametrize("problem", ["STRAIN", "STRENGTH"])
def test_check_says_that_the_range_for_carbon_and_glass_comes_from_aramid(problem):
    for jacket in (CARBON, (150, 40, 26, 575, 2.6), (150, 40, 76, 2300, 0.7)):
        assert "comes from aramid tests" in call(f"FRP_{problem}_CHECK", *jacket)


def test_check_says_why_there_is_no_answer():
    assert call("FRP_STRAIN_CHECK", 150, 40, 230, 3450, 3, None, None, None, "fib").startswith(
        "No answer: fib needs flu/fco"
    )


def test_the_range_brackets_the_estimate_and_widens_away_from_the_tests():
    near, far = call("FRP_BOND_RANGE", 35, 230, 0.167, [200, 3000], [50, 600], [150, 900])
    assert near[0] < near[1] == call("FRP_BOND", *JOINT) < near[2]
    assert far[2] / far[0] > 1.3 * near[2] / near[0]


def own_tests(factor, rows=6):
    table = simulated_joints(rows)
    return [HEADER, *table.assign(Pu=factor * frpxl.bond(table)).to_numpy().tolist()]


def test_own_tests_move_the_estimate_toward_them_and_narrow_the_range():
    (before,) = call("FRP_BOND_RANGE", *JOINT)
    (after,) = call("FRP_BOND_CALIBRATED", [*own_tests(1.3), [None] * 7], *JOINT)
    assert 1.15 < after[1] / before[1] < 1.35
    (repeated,) = call("FRP_BOND_CALIBRATED", [HEADER, *([*JOINT, Pu] for Pu in (15.5, 16, 16.5, 15, 17))], *JOINT)
    assert repeated[1] == approx(16, rel=0.02)
    assert repeated[2] / repeated[0] < 0.8 * before[2] / before[0]


def test_own_tests_follow_the_units_argument():
    sizes = np.array([KSI, KSI / 1000, INCH, INCH, INCH, INCH, KIP / 1000])
    _, *rows = own_tests(1.3)
    us = call("FRP_BOND_CALIBRATED", [HEADER, *(rows / sizes).tolist()], *(JOINT / sizes[:6]), "US")
    assert np.multiply(us, KIP / 1000) == approx(np.array(call("FRP_BOND_CALIBRATED", [HEADER, *rows], *JOINT)))


def test_a_bad_own_test_is_refused_and_never_dropped():
    tests = own_tests(1.3)
    tests[3][1] = 230_000
    ((error, *_),) = call("FRP_BOND_CALIBRATED", tests, *JOINT)
    assert isinstance(error, CellError) and "row 4" in error.reason


def test_nearest_finds_a_published_test_itself(published):
    test = BOND.to_cell_units(databases.load(BOND)).iloc[1000]
    header, first, *others = call("FRP_BOND_NEAREST", *test[HEADER[:6]])
    assert dict(zip(header, first, strict=True))["t (mm)"] == test["t"]
    distances = [row[-1] for row in (first, *others)]
    assert distances == sorted(distances) and distances[0] == 0 and len(distances) == 5


def test_nearest_without_databases_says_what_to_do():
    assert "frpxl data" in call("FRP_STRAIN_NEAREST", *CARBON).reason


def test_score_leaves_out_blanks_and_declined_rows_only():
    measured, predicted = [[10], [20], [None], [40], [5]], [[11], [18], [3], [CellError("#N/A")], [5]]
    scores = {name: value for name, value, _ in call("FRP_SCORE", measured, predicted)}
    assert (scores["n"], scores["MAPE"], scores["MAE"]) == approx((3, 20 / 3, 1))
    for bad, code in (("x", "#VALUE!"), (CellError("#NUM!"), "#NUM!"), (0, "#NUM!")):
        assert str(call("FRP_SCORE", [1, 2], [1, bad])) == code
    assert str(call("FRP_SCORE", [[1, 2]], [[1], [2]])) == "#VALUE!"


def test_python_takes_keywords_arrays_and_frames():
    keywords = dict(zip(("D", "fco", "Ef", "ffu", "t"), ARAMID, strict=True))
    assert frpxl.strain(**keywords) == call("FRP_STRAIN", *ARAMID)
    grid = frpxl.strength(**keywords | {"D": [[150], [300]], "t": [0.5, 1, 2]}, model="teng")
    assert grid.shape == (2, 3) and grid[1, 1] == approx(call("FRP_STRENGTH_BY", "teng", *ARAMID))
    frame = pd.DataFrame({"D": [150, 300], "eco": [None, 0.002], "mark": "x"}, index=["a", "b"])
    found = frpxl.strain(frame, fco=50, Ef=120, ffu=2900, t=0.5, model="stack")
    assert found["a"] == approx(call("FRP_STRAIN_STACK", *ARAMID))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"Ef": [230, 230_000]}, "row 1: Ef"),
        ({"L": [200, None]}, "row 1"),
        ({"fc": "35"}, "fc must hold numbers"),
        ({"L": [1, 2, 3], "t": [1, 2]}, "shape"),
        ({"tf": 1}, "not tf"),
        ({"model": "nonsense"}, "no bond model"),
        ({"model": "fib", "fc": 6}, "fc > 8"),
    ],
)
def test_python_raises_on_bad_input(changes, message):
    with pytest.raises(FrpxlError, match=message):
        frpxl.bond(**dict(zip(HEADER, JOINT, strict=False)) | changes)


def test_equations_and_strain_models_import_no_heavy_library():
    script = (
        f"import sys, frpxl; [frpxl.call(name, *{ARAMID}) for name in ('FRP_STRAIN_TENG', 'FRP_STRAIN_STACK', "
        "'FRP_STRAIN_RANGE')]; print(sorted({'pandas', 'scipy', 'sklearn', 'catboost'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


@pytest.mark.parametrize(("name", "specimen"), [("STRAIN", ARAMID), ("STRENGTH", ARAMID), ("BOND", JOINT)])
def test_a_sensitivity_is_what_one_per_cent_more_gives(name, specimen):
    rows = call(f"FRP_{name}_SENSITIVITY", *specimen)
    assert [row[0] for row in rows] == [q.name for q in PROBLEMS[name.lower()].arguments]
    for at, (_, change) in enumerate(rows[: len(specimen)]):
        more = [value * (1.01 if place == at else 1) for place, value in enumerate(specimen)]
        assert change == approx(100 * (call(f"FRP_{name}", *more) / call(f"FRP_{name}", *specimen) - 1), abs=1e-9)


def test_a_sensitivity_at_a_limit_is_taken_from_inside_it():
    changes = dict(call("FRP_BOND_SENSITIVITY", 35, 230, 0.167, 200, 100, 100))
    less = call("FRP_BOND", 35, 230, 0.167, 200, 99, 100) / call("FRP_BOND", 35, 230, 0.167, 200, 100, 100)
    assert changes["bf"] == approx(100 * (1 - less))


@pytest.mark.parametrize("fibre", ["aramid", "carbon"])
def test_the_recommended_curve_ends_at_the_recommended_estimates(fibre):
    specimen = (*ARAMID[:5], None, None, "SI", fibre)
    end = call("FRP_STRESS_STRAIN", *specimen, "recommended")[-1]
    assert end == approx([call("FRP_STRAIN", *specimen), call("FRP_STRENGTH", *specimen)])
    assert call("FRP_STRESS_STRAIN", *specimen)[-1][0] == approx(call("FRP_STRAIN_TENG", *specimen))
