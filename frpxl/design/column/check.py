"""The declaration of the column check."""

from pathlib import Path

from frpxl.codes.aci_440_2r_17 import SOURCE
from frpxl.design.column import calculation, drawings, inputs, preparation, refusals
from frpxl.design.declaration import FABRIC, PLIES_NEEDED, UTILISATION, Check, Output, Sign

CHECK = Check(
    name="column",
    title="Column schedule",
    source=SOURCE,
    help=f"Wrapped columns under axial load, bending and shear, by {SOURCE}, chapters 11 and 12.",
    not_checked="Sway, torsion, fire, seismic detailing and service stresses are not checked.",
    record=inputs.ColumnInputs,
    loads=inputs.LOADS,
    member_loads=("dead", "live"),
    unchecked=inputs.UNCHECKED,
    signs=(
        Sign(has=("Ef", "Ast", "Pu")),
        Sign(has=("Ef", "Ast", "CE"), lacks=("bf", "beam", "span", "Mu", "Vu")),
    ),
    prepare=preparation.prepare,
    rules=refusals.RULES,
    edit_rules=refusals.EDIT_RULES,
    compute=calculation.compute,
    outputs=(
        PLIES_NEEDED,
        Output("phiPn", "φPn", "#,##0"),
        UTILISATION,
        Output("governing", "Governing combination", "General", filled=False),
        FABRIC,
    ),
    drawings=drawings.drawings,
    key=drawings.key,
    examples=Path(__file__).with_name("examples.csv"),
    example_loads=Path(__file__).with_name("example-loads.csv"),
    sheet_rows=250,
    place=1,
)
