"""Settling a beam's inputs before it is checked in shear, and refusing what cannot be true."""

from frpxl.design.beam import inputs as any_beam
from frpxl.design.beam.shear.inputs import Shear, ShearInputs, web_of
from frpxl.design.common import frp, stirrups
from frpxl.design.common.concrete import doubt_header_of_fc
from frpxl.design.common.plies import doubt_header_of_plies
from frpxl.design.members import Entries, Members
from frpxl.formulas.steps import ROUNDING


def prepare(beam: ShearInputs[Entries], members: Members) -> None:
    """Before the rows are screened."""
    any_beam.refuse_negative((beam.Vu, beam.Vdead, beam.Vlive), "give the size of each shear at the critical section")
    beam.hflange.clear(beam.hflange.values == 0)
    beam.wf.require(~beam.sf.is_blank, beside=beam.sf)
    beam.sf.require(~beam.wf.is_blank, beside=beam.wf)
    stirrups.prepare(beam.stirrups)
    frp.prepare(beam.frp, members)
    doubt_header_of_plies(beam.plies, members)
    doubt_header_of_fc(beam.fc, members)


RULES = (
    *any_beam.RULES,
    *frp.WRAP_RULES,
    Shear.rule(
        lambda beam: beam.wf > beam.sf * ROUNDING,
        "wf exceeds sf, which runs between the strips' centres",
    ),
    Shear.rule(
        lambda beam: ~stirrups.knows_concrete_shear(beam.stirrups, web_of(beam)),
        "give Vc, or stirrups (Av, s, fyt) that reach ACI 318's minimum: 0.17 sqrt(fc) b d holds only with those",
    ),
)
