"""A toy check, which test_toy_check.py drops into a copy of the package."""

from frpxl.checks.declaration import UTILISATION, Calculation, Check, Input, Output
from frpxl.quantities import Quantity
from frpxl.steps import OURS, step
from frpxl.units import FORCE, LENGTH, NUMBER, STRESS


def compute(x):
    strength = step("Tn", "Strength of the strap", 0.5 * x.breadth * x.gauge * x.fstrap, FORCE, OURS)
    return Calculation([step("utilisation", "Pull over strength", x.pull / strength, NUMBER, OURS)])


CHECK = Check(
    name="strap",
    title="Straps",
    source="a toy",
    help="A strap in tension.",
    inputs=(
        Input(Quantity("breadth", "Width of the strap", LENGTH, 1, 50, 500), "Strap", ["across"]),
        Input(Quantity("gauge", "Its thickness", LENGTH, 0.1, 2, 20), "Strap"),
        Input(Quantity("fstrap", "Its strength", STRESS, 10, 400, 4000), "Strap"),
        Input(Quantity("pull", "The force in it", FORCE, 100, 1e4, 1e7), "Load"),
    ),
    compute=compute,
    outputs=(Output("Tn", "Strength", "0.0"), UTILISATION),
    examples=("mark, breadth, gauge, fstrap, pull", "T1, 50|2, 2|0.08, 400|58, 10|2.2"),
)
