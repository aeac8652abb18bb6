"""A table of specimens that gives the strength of cubes in place of that of cylinders."""

import numpy as np

from frpxl.core.errors import NA, VALUE, CellError
from frpxl.core.quantities import Quantity, Screen
from frpxl.core.verdicts import Finding, Level
from frpxl.estimates.equations import cubes
from frpxl.estimates.specimen_inputs import FC, FCO, FCU, SIDE
from frpxl.tables.reading import Reading
from frpxl.tables.table import Table
from frpxl.tables.vocabulary import Kind

QUANTITIES = (FCU, SIDE)
_GUESSED_SIDE = f'the cubes are taken as {cubes.USUAL_SIDE:g} mm: give their size under "cube side"'


def replaced(table: Table, kind: Kind, quantities: list[Quantity]) -> Quantity | None:
    """The cylinder strength among these, if the table has only a cube strength for it."""
    for quantity in quantities:
        if quantity.name in (FC.name, FCO.name) and not table.candidates(kind, quantity.name):
            return quantity if table.candidates(kind, FCU.name) else None
    return None


def convert(reading: Reading, strength: Quantity, *, of_tests: bool) -> None:
    """Give the reading that cylinder strength."""
    fcu = reading.numbers[FCU.name]
    side = reading.numbers[SIDE.name]
    converted = cubes.cylinder_strength(fcu, side)
    faults = dict.fromkeys(np.flatnonzero(np.isnan(converted)).tolist(), CellError(NA, cubes.TOO_STRONG))
    faults |= Screen(QUANTITIES).refusals(np.array([fcu, side]), reading.us)
    faults |= dict.fromkeys(np.flatnonzero(np.isnan(fcu)).tolist(), CellError(VALUE, "the cube strength is missing"))
    faults |= reading.faults[SIDE.name] | reading.faults[FCU.name]
    converted[list(faults)] = np.nan
    reading.numbers[strength.name] = converted
    reading.faults[strength.name] = faults
    reading.headings[strength.name] = reading.headings[FCU.name]
    reading.units[strength.name] = reading.units[FCU.name]
    how = f"from the cube strength by Table 2 of Kim et al. (2022); a cube with no side is {cubes.USUAL_SIDE:g} mm"
    reading.explain(strength.name, how)
    if not of_tests:  # where a finding would leave the test out
        reading.findings.append(Finding(Level.CAUTION, np.isnan(side), _GUESSED_SIDE))
