"""The declaration of the anchorage check."""

from pathlib import Path

from frpxl.design.anchorage import calculation, drawings, inputs
from frpxl.design.common import frp
from frpxl.design.declaration import PLIES_NEEDED, UTILISATION, Check, Output, Sign
from frpxl.estimates.equations.bond import CHEN_TENG
from frpxl.estimates.specimen_inputs import WIDTH_RULE

CHECK = Check(
    name="anchorage",
    title="Bond design",
    source=CHEN_TENG.source,
    help="Anchorage of bonded FRP: Chen and Teng's characteristic strength over gamma, capped at rupture.",
    not_checked="Pull-off strength, fire and service temperature are not checked.",
    record=inputs.AnchorageInputs,
    unchecked=inputs.UNCHECKED,
    signs=(Sign(has=("L", "bf", "demand")),),
    prepare=calculation.prepare,
    rules=(WIDTH_RULE, *frp.PLATE_OR_SHEET_RULES),
    edit_rules=frp.EDIT_RULES,
    compute=calculation.compute,
    outputs=(
        PLIES_NEEDED,
        Output("Le", "Le", "0.0", filled=False),
        Output("resistance", "Resistance", "0.00"),
        UTILISATION,
        Output("efd", "Debonding strain", "0.00%", filled=False),
    ),
    drawings=drawings.drawings,
    key=drawings.key,
    examples=Path(__file__).with_name("examples.csv"),
    sheet_rows=30,
    place=4,
)
