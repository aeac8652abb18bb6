"""Values from Table 2 of Kim et al. (2022), in a cell and in a table of specimens."""

import pytest
from pytest import approx

from frpxl import CellError, call
from frpxl.core.units import INCH, KSI
from frpxl.estimates.problems import BOND
from frpxl.tables import tests_from_cells as from_cells

HEADER = ["Ef", "t", "L", "bf", "bc"]
JOINT = [227, 0.171, 205, 52, 148]


@pytest.mark.parametrize(
    ("fcu", "side", "fc"),
    [(52.5, 100, 40), (60, None, 49.8), (25, 150, 20), (90, 150, 80.1), (55, 50, 40), (72, 250, 70), (65, 0, 54.925)],
)
def test_the_cylinder_strength_in_both_systems_of_units(fcu, side, fc):
    assert call("FRP_FC_FROM_CUBE", fcu, side) == approx(fc)
    assert call("FRP_FC_FROM_CUBE", fcu / KSI, side and side / INCH, "US") == approx(fc / KSI)


@pytest.mark.parametrize(("fcu", "side", "code"), [(91, 150, "#N/A"), (5000, 150, "#NUM!"), (40, 15, "#NUM!")])
def test_there_is_no_answer_beyond_the_table(fcu, side, code):
    assert call("FRP_FC_FROM_CUBE", fcu, side) == CellError(code)


def joints(header, *rows):
    return call("FRP_JOINTS", [[*header, *HEADER]], [[*row, *JOINT] for row in rows], [["bond", "status"]])


@pytest.mark.parametrize(
    "header", ["fcu", "fcu (MPa)", "fc (cube)", "Cube strength", "Concrete cube compressive strength (MPa)"]
)
def test_a_table_of_joints_may_give_cubes(header):
    sized, unsized, too_strong, blank, slip = joints(
        [header, "Cube side (mm)"], [52.5, 100], [50, None], [120, 150], [None, 100], [50, 10]
    )
    assert sized == [approx(call("FRP_BOND", 40, *JOINT)), "OK"]
    assert unsized[0] == approx(sized[0]) and unsized[1].startswith("Caution: the cubes are taken as 150 mm")
    assert all(isinstance(row[0], CellError) for row in (too_strong, blank, slip))
    assert "ends at 90 MPa" in too_strong[1] and "cube strength is missing" in blank[1] and "side" in slip[1]


def test_a_cylinder_strength_beside_the_cubes_is_the_one_used():
    assert joints(["fcu", "fc"], [60, 35])[0][0] == call("FRP_BOND", 35, *JOINT)


def test_cylinders_need_the_word_cube_since_fcu_may_be_their_stress_at_failure():
    def strain(header):
        return call("FRP_CYLINDERS", [[header, "D", "Ef", "ffu", "t"]], [[50, 150, 230, 3450, 0.334]], "strain")[0][0]

    assert strain("Cube strength") == approx(call("FRP_STRAIN", 150, 40, 230, 3450, 0.334))
    assert isinstance(strain("fcu"), CellError)


def test_tests_with_cubes_are_kept_and_the_reading_says_how():
    found = from_cells(BOND, [["fcu", *HEADER, "Pu"], [50, *JOINT, 14], [120, *JOINT, 14]])
    assert found.tests["fc"].tolist() == [approx(40)] and len(found.rejected) == 1
    assert any("from the cube strength" in line for line in found.understood)


@pytest.mark.parametrize("header", ["fcm,cube (MPa)", "fck,cube", "28-day cube strength", "Concrete strength (cube)"])
def test_any_other_header_of_cubes_is_converted_or_offered_as_one_and_never_as_cylinders(header):
    ((estimate, status),) = joints([header], [50])
    if isinstance(estimate, CellError):
        assert 'head it "fcube' in status
    else:
        assert estimate == approx(call("FRP_BOND", 40, *JOINT))


def test_a_size_of_cubes_beside_the_only_strength_is_never_ok():
    assert joints(["Concrete strength", "Cube size"], [40, 100])[0][1].startswith("Caution")
    assert joints(["fc", "fcube", "Cube size"], [40, 52.5, 100])[0][1] == "OK"
