"""A table of specimens that gives the strength of cubes in place of that of cylinders."""

import numpy as np

from frpxl.core.errors import NA, VALUE, CellError
from frpxl.core.quantities import Quantity, Screen
from frpxl.core.verdicts import Finding, Level
from frpxl.core.words.missing import is_missing
from frpxl.estimates.equations import cubes
from frpxl.estimates.specimen_inputs import FC, FCO, FCU, SIDE
from frpxl.tables.reading import Reading
from frpxl.tables.table import Table
from frpxl.tables.vocabulary import Kind

_CUBE = FCU._replace(name="fcube")  # as a header, fcu has other meanings too
QUANTITIES = (_CUBE, SIDE)
_GUESSED_SIDE = f'the cubes are taken as {cubes.USUAL_SIDE:g} mm: give their size under "cube side"'


def replaced(table: Table, kind: Kind, quantities: list[Quantity]) -> Quantity | None:
    """The cylinder strength among these, if the table has only a cube strength for it."""
    for quantity in quantities:
        if quantity.name in (FC.name, FCO.name) and not table.candidates(kind, quantity.name):
            return quantity if table.candidates(kind, _CUBE.name) else None
    return None


def convert(reading: Reading, strength: Quantity, *, of_tests: bool) -> None:
    """Give the reading that cylinder strength."""
    fcu = reading.numbers[_CUBE.name]
    side = np.where(reading.numbers[SIDE.name] == 0, np.nan, reading.numbers[SIDE.name])  # Calc's blank
    converted = cubes.cylinder_strength(fcu, side)
    faults = dict.fromkeys(np.flatnonzero(np.isnan(converted)).tolist(), CellError(NA, cubes.TOO_STRONG))
    faults |= Screen(QUANTITIES).refusals(np.array([fcu, side]), reading.us)
    faults |= dict.fromkeys(np.flatnonzero(np.isnan(fcu)).tolist(), CellError(VALUE, "the cube strength is missing"))
    faults |= reading.faults[SIDE.name] | reading.faults[_CUBE.name]
    converted[list(faults)] = np.nan
    reading.numbers[strength.name] = converted
    reading.faults[strength.name] = faults
    reading.headings[strength.name] = reading.headings[_CUBE.name]
    reading.units[strength.name] = reading.units[_CUBE.name]
    how = f"from the cube strength by Table 2 of Kim et al. (2022); a cube with no side is {cubes.USUAL_SIDE:g} mm"
    reading.explain(strength.name, how)
    if not of_tests:  # where a finding would leave the test out
        reading.findings.append(Finding(Level.CAUTION, np.isnan(side), _GUESSED_SIDE))


def doubt_cylinders_beside_cubes(reading: Reading) -> None:
    """A size of cubes beside the table's only strength says that it may be theirs."""
    table, kind = reading.table, reading.kind
    if table.candidates(kind, _CUBE.name):
        return
    for heading in (heading for group in table.candidates(kind, SIDE.name) for heading in group):
        has_entry = np.array([not is_missing(cell) for cell in reading.cells(heading)], dtype=bool)
        text = 'the strength is taken as that of cylinders, beside a size of cubes: if it is theirs, head it "fcube"'
        reading.findings.append(Finding(Level.CAUTION, has_entry, text))
