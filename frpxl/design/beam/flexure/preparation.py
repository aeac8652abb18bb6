"""Settling a beam's steel, flange and moments before it is checked in flexure, and refusing what cannot be true."""

import re

import numpy as np

from frpxl.design.beam import inputs as any_beam
from frpxl.design.beam.flexure.inputs import Flexure, FlexureInputs
from frpxl.design.common import frp
from frpxl.design.common.bars import prepare_steel_area
from frpxl.design.common.concrete import doubt_header_of_fc
from frpxl.design.common.plies import doubt_header_of_plies
from frpxl.design.members import Entries, Members

_HOGGING_HEADER = re.compile(r"^\W*[-−–]|[-−–⁻]\W*($|[(\[])|\([-−–]")  # as in "Mu-" and "Mu (-)"
_FOR_HOGGING = "give its size, with d, As and the FRP at the tension face, and no flange that is in tension"


def prepare(beam: FlexureInputs[Entries], members: Members) -> None:
    """Before the rows are screened."""
    any_beam.refuse_negative((beam.Mu, beam.Mdead, beam.Mlive, beam.Mi), _FOR_HOGGING)
    beam.Vend.set_numbers(abs(beam.Vend.values))
    is_from_bars = beam.As.is_blank & ~beam.bars.is_blank
    prepare_steel_area(beam.As, beam.bars, '"3 #9", "4T20" or "2Ø25 + 2Ø20"', members)
    _settle_pairs(beam)
    if _HOGGING_HEADER.search(beam.Mu.header):
        beam.Mu.refuse((beam.hflange.values > 0) | is_from_bars, f"Mu is headed as a hogging moment: {_FOR_HOGGING}")
    beam.Mi.put(beam.Mi.is_blank, beam.Mdead.values)
    frp.prepare(beam.frp, members)
    doubt_header_of_plies(beam.plies, members)
    doubt_header_of_fc(beam.fc, members)


def _settle_pairs(beam: FlexureInputs[Entries]) -> None:
    for size in (beam.bflange, beam.hflange, beam.d2):  # tables of mixed beams write 0 for none
        size.clear(size.values == 0)
    beam.bflange.clear(beam.hflange.is_blank & (beam.bflange.values == beam.b.values))
    for needed, other in (
        (beam.bflange, beam.hflange),
        (beam.hflange, beam.bflange),
        (beam.d2, beam.As2),
        (beam.Ewrap, beam.twrap),
        (beam.twrap, beam.Ewrap),
    ):
        needed.require(other.values > 0, beside=other)


RULES = (
    *any_beam.RULES,
    *frp.PLATE_OR_SHEET_RULES,
    Flexure.rule(
        lambda beam: beam.bf > beam.b * 1.001,
        "bf is the FRP's width, and exceeds b: a flange's width is bflange",
    ),
    Flexure.rule(lambda beam: beam.bflange < beam.b, "bflange is less than b"),
    Flexure.rule(
        lambda beam: beam.d2 > beam.d / 2,
        "d2 runs from the compressed face to the compression steel, and is over d/2",
    ),
    Flexure.rule(
        lambda beam: beam.As + np.nan_to_num(beam.As2) > 0.1 * beam.b * beam.h,
        "the steel exceeds 10 % of the web: check its unit",
    ),
    Flexure.rule(
        lambda beam: beam.As < 0.0005 * beam.b * beam.d,
        "As is under 0.05 % of b d: give an area, and check its unit",
    ),
)
