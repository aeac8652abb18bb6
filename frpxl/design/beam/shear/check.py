"""The declaration of the shear check."""

from pathlib import Path

from frpxl.codes.aci_440_2r_17 import SOURCE
from frpxl.design.beam.shear import calculation, drawings, inputs, preparation
from frpxl.design.common import frp
from frpxl.design.declaration import FABRIC, PLIES_NEEDED, UTILISATION, Check, Output, Sign

CHECK = Check(
    name="shear",
    title="Beam shear",
    source=SOURCE,
    help=f"Beams with full wraps, U-wraps or side strips for shear, by {SOURCE}, chapter 11.",
    not_checked="Flexure, torsion, deep beams, pull-off strength, fire and service temperature are not checked.",
    record=inputs.ShearInputs,
    unchecked=inputs.UNCHECKED,
    signs=(
        Sign(has=("d", "dfv")),
        Sign(has=("b", "d", "Vu", "scheme")),
        Sign(has=("As", "b", "d", "Vu"), lacks=("Pu", "Mu")),
    ),
    prepare=preparation.prepare,
    rules=preparation.RULES,
    edit_rules=frp.EDIT_RULES,
    compute=calculation.compute,
    outputs=(PLIES_NEEDED, Output("phiVn", "φVn", "#,##0.0"), UTILISATION, FABRIC),
    drawings=drawings.drawings,
    key=drawings.key,
    examples=Path(__file__).with_name("examples.csv"),
    place=3,
)
