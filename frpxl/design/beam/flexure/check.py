"""The declaration of the flexure check."""

from pathlib import Path

from frpxl.codes.aci_440_2r_17 import SOURCE
from frpxl.design.beam.flexure import calculation, drawings, inputs, preparation
from frpxl.design.common import frp
from frpxl.design.declaration import FABRIC, PLIES_NEEDED, UTILISATION, Check, Output, Sign

CHECK = Check(
    name="flexure",
    title="Beam flexure",
    source=SOURCE,
    help=f"Beams and slab strips with FRP on the tension face, by {SOURCE}, chapter 10.",
    not_checked="Shear, deflection, fatigue, pull-off strength, fire and service temperature are not checked.",
    record=inputs.FlexureInputs,
    unchecked=inputs.UNCHECKED,
    signs=(
        Sign(has=("As", "beam")),
        Sign(has=("As", "span"), lacks=("Pu",)),
        Sign(has=("As", "b", "d", "Mu"), lacks=("Pu",)),
        Sign(has=("As", "b", "d", "bf")),
        Sign(has=("b", "d", "span"), lacks=("dfv",)),
        Sign(has=("d", "Mdead")),
    ),
    prepare=preparation.prepare,
    rules=preparation.RULES,
    edit_rules=frp.EDIT_RULES,
    compute=calculation.compute,
    outputs=(
        PLIES_NEEDED,
        Output("phiMn", "φMn", "#,##0.0"),
        UTILISATION,
        Output("mode", "Failure mode", "General", filled=False),
        FABRIC,
    ),
    drawings=drawings.drawings,
    key=drawings.key,
    examples=Path(__file__).with_name("examples.csv"),
    place=2,
)
