"""Invariants: a word means the same to the estimates and to every check."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from frpxl import CellError, call
from frpxl.core.units import FORCE, LENGTH, MOMENT, STRESS
from frpxl.core.words import fibres, shapes
from frpxl.core.words.units import unit_of
from tests.design.members import column, results
from tests.tables.invented import table

ARAMID = (150, 40, 120, 2400, 0.4)
BEAM = {"b": 400, "h": 700, "d": 630, "fy": 420, "fc": 30, "bf": 300, "Mu": 400, "Mdead": 150, "Mlive": 120}
BEAM |= {"Ef": 230, "ffu": 3450, "tply": 0.333, "CE": 0.95}


def strain(fibre):
    return [call(name, *ARAMID, None, None, None, fibre) for name in ("FRP_STRAIN", "FRP_STRAIN_CHECK")]


def test_every_fibre_that_design_takes_is_the_same_fibre_to_the_estimates():
    spellings = fibres.whole_spellings(["carbon", "glass", "aramid"])
    assert {"twaron", "hm carbon", "cfrp"} <= spellings.keys()
    assert {text: fibres.kind_of(text).split()[-1] for text in spellings} == spellings


@pytest.mark.parametrize(("fibre", "CE"), [("Twaron", 0.75), ("HM carbon", 0.85), ("E-glass fabric", 0.65)])
def test_a_trade_name_or_a_grade_gets_the_factor_of_its_fibre(fibre, CE):
    assert call("FRP_CE", fibre, "exterior") == CE


@pytest.mark.parametrize("fibre", ["carbon/glass hybrid", "carbon NSM", "C", "basalt"])
def test_design_does_not_guess_a_fibre(fibre):
    assert isinstance(call("FRP_CE", fibre, "exterior"), CellError)


@pytest.mark.parametrize("missing", ["n.a.", "N/A", "-", "–", "none", " "])
def test_every_way_of_writing_missing_is_a_blank(missing):
    assert strain(missing) == strain(None) != strain("carbon")
    assert column("utilisation", "status", fibre=missing) == column("utilisation", "status")


def test_every_circle_of_design_is_a_round_specimen_and_no_other_shape_is():
    assert all(shapes.is_round_specimen(text) == (shape == "circle") for text, shape in shapes.SHAPE_SPELLINGS.items())
    assert not shapes.is_round_specimen("circular hollow")


@pytest.mark.parametrize("size", [10, 14, 18])
def test_a_bar_that_may_be_metric_is_a_caution_in_a_beam_as_in_a_column(size):
    (of_column,) = column("status", without="Ast", bars=f"4 #{size}")
    ((of_beam,),) = results("FLEXURE", table(BEAM, bars=f"2 #{size}", Mu=250, Mdead=90, Mlive=80), "status")
    assert "taken as US sizes" in of_column and "taken as US sizes" in of_beam
    assert not of_beam.startswith("OK")


@given(st.sampled_from(["N", "kN", "kgf", "tonf"]), st.sampled_from(["mm", "cm", "m"]), st.sampled_from("-.·* "))
def test_a_compound_unit_is_as_large_as_its_parts(force, length, joint):
    assert MOMENT.sizes[unit_of(force + joint + length)] == approx(FORCE.sizes[force] * LENGTH.sizes[length])
    assert STRESS.sizes[unit_of(f"{force}/{length}²")] == approx(FORCE.sizes[force] / LENGTH.sizes[length] ** 2)


@pytest.mark.parametrize("shape", ["Circular (solid)", "circular cross section", "Circle-150", "Round (6x12 in.)", "C"])
def test_a_laboratory_may_say_more_of_a_circle(shape):
    assert shapes.is_round_specimen(shape)
