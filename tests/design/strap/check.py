"""A toy check, which test_toy_check.py drops into a copy of the package."""

from pathlib import Path

from frpxl.core.quantities import Quantity
from frpxl.core.records import Record
from frpxl.core.units import FORCE, LENGTH, NUMBER, STRESS
from frpxl.design.batch import Batch
from frpxl.design.declaration import UTILISATION, Calculation, Check, Output, input_field
from frpxl.formulas.expressions import Value
from frpxl.formulas.references import OURS
from frpxl.formulas.steps import step


class StrapInputs[T](Record[T]):
    breadth: T = input_field(Quantity("breadth", "Width of the strap", LENGTH, 1, 50, 500), "Strap", headers=["across"])
    gauge: T = input_field(Quantity("gauge", "Its thickness", LENGTH, 0.1, 2, 20), "Strap")
    fstrap: T = input_field(Quantity("fstrap", "Its strength", STRESS, 10, 400, 4000), "Strap")
    pull: T = input_field(Quantity("pull", "The force in it", FORCE, 100, 1e4, 1e7), "Load")


def compute(batch: Batch[StrapInputs[Value]]) -> Calculation:
    strap = batch.recorded
    strength = step("Tn", "Strength of the strap", 0.5 * strap.breadth * strap.gauge * strap.fstrap, FORCE, OURS)
    return Calculation([step("utilisation", "Pull over strength", strap.pull / strength, NUMBER, OURS)])


CHECK = Check(
    name="strap",
    title="Straps",
    source="a toy",
    help="A strap in tension.",
    record=StrapInputs,
    compute=compute,
    outputs=(Output("Tn", "Strength", "0.0"), UTILISATION),
    examples=Path(__file__).with_name("examples.csv"),
)
