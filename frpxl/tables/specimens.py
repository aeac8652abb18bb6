"""Reading cylinders and joints, with all in their table that speaks against an estimate."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from frpxl.core.errors import VALUE, CellError
from frpxl.core.quantities import Quantity
from frpxl.core.units import LENGTH
from frpxl.core.verdicts import Level
from frpxl.core.words import fibres
from frpxl.core.words.missing import is_missing
from frpxl.core.words.shapes import is_round_specimen
from frpxl.design.common import unchecked
from frpxl.design.declaration import Unchecked
from frpxl.tables import cube_strength
from frpxl.tables.numbers import DITTO, read_numbers
from frpxl.tables.reading import Reading
from frpxl.tables.sheet import label, shown
from frpxl.tables.table import Table
from frpxl.tables.unread import unread_findings
from frpxl.tables.vocabulary import CYLINDERS, JOINTS, Kind

_NONE = "no|n|nil|false|plain|unreinforced|solid|virgin|un.*"
_STRIPS = "strips are not modelled, so the numbers are for a continuous wrap"
_NOT_MODELLED = {
    CYLINDERS.title: (
        *(strips._replace(note=_STRIPS) for strips in unchecked.STRIPS),
        Unchecked("spacing", _STRIPS, "^(s|bf|spacing|clearspacing|pitch)$", harmless="no|full.*|continuous.*"),
        Unchecked(
            "steel",
            "steel in the concrete is not modelled",
            "^(ast?|fyh?|(rho|ρ)s.*|bars)$|rebar|stirrup|^hoops$|spiral|steel(area|ratio|tube)|(steel|longitudinal|transverse)reinf",
            harmless=_NONE,
        ),
        Unchecked("hollow", "a hollow section is not modelled", "^di$|hollow|void|inner(dia|d$)", harmless=_NONE),
        Unchecked(
            "angle", "fibres at an angle to the hoop are not modelled", "angle|orient|^θ$", harmless="hoop.*|0°|90°"
        ),
        Unchecked("eccentricity", "an eccentric load is not modelled", "eccentricit", r"^e\W*mm\W*$", harmless=_NONE),
        unchecked.described("kind", "this kind of specimen is not modelled", "eccentric|damaged|preloaded|hollow"),
        Unchecked("damage", "damage is not modelled", "damage|preload|corro", harmless=_NONE),
    ),
    JOINTS.title: (
        Unchecked(
            "anchors",
            "anchors and grooves are not modelled",
            "anchor(?!.*length|ageforce)|groove|^nsm$|fasten|clamp",
            harmless=_NONE,
        ),
        unchecked.SEVERAL_STRIPS,
        unchecked.GROOVES[1]._replace(note="only FRP that is glued on concrete is modelled"),
    ),
}


def read_specimens(
    table: Table, kind: Kind, quantities: Iterable[Quantity], words: list[str], us: bool | None, of_tests: bool = False
) -> Reading:
    """With the rows that are no circles refused, and a finding for what the models leave out."""
    quantities = list(quantities)
    if from_cubes := cube_strength.replaced(table, kind, quantities):
        quantities = [*(each for each in quantities if each is not from_cubes), *cube_strength.QUANTITIES]
    reading = Reading(table, kind, quantities, words, us, of_tests=of_tests)
    if from_cubes:
        cube_strength.convert(reading, from_cubes, of_tests=of_tests)
    else:
        cube_strength.doubt_cylinders_beside_cubes(reading)
    if "fibre" in reading.words:
        _settle_fibres(reading, of_tests)
    if kind is CYLINDERS:
        _refuse_other_shapes(reading)
    left_out = (*_NOT_MODELLED[kind.title], *(() if reading.knows_plies else unchecked.PLIES))
    reading.findings += unread_findings(reading, left_out, Level.CAUTION)
    return reading


def _settle_fibres(reading: Reading, of_tests: bool) -> None:
    cells = reading.words["fibre"]
    if "fibre" not in reading.headings["fibre"].key and not reading.table.choice("fibre"):
        # Under "FRP type" or "Material" may stand a product or a form, such as "sheet".
        names = {cell: cell if fibres.is_known(label(cell)) else None for cell in set(cells)}
        cells = reading.words["fibre"] = [names[cell] for cell in cells]
    # Tables of tests often name a fibre once. The rows under it that have the same FRP are of that fibre.
    blanks = {cell for cell in set(cells) if is_missing(cell) or label(cell) in DITTO}
    if of_tests and blanks and len(blanks) < len(set(cells)):
        is_same = np.all([np.diff(reading.numbers[name], prepend=0) == 0 for name in ("Ef", "ffu")], axis=0)
        for at in range(len(cells)):
            if cells[at] in blanks:
                cells[at] = cells[at - 1] if is_same[at] else None


def _refuse_other_shapes(reading: Reading) -> None:
    table, said_to_be_round = reading.table, np.zeros(reading.size, dtype=bool)

    def refuse(rows: Any, reason: str) -> None:
        error = CellError(VALUE, f"the models are for circles, {reason}")
        reading.row_faults |= dict.fromkeys(np.flatnonzero(rows).tolist(), error)

    if heading := table.column(CYLINDERS, "shape"):
        reading.explain("shape", f"{heading}; only circles are taken", [heading])
        cells = reading.cells(heading)
        circles = {cell for cell in set(cells) if is_round_specimen(label(cell))}
        said_to_be_round = np.array([cell in circles for cell in cells], dtype=bool)
        errors = {
            cell: CellError(VALUE, f'the models are for circles, not "{shown(cell)}"')
            for cell in set(cells) - circles
            if not is_missing(cell)
        }
        reading.row_faults |= {at: errors[cell] for at, cell in enumerate(cells) if cell in errors}
    for name, what in (("b", "a side"), ("rc", "a corner radius")):
        for heading in (heading for group in table.candidates(CYLINDERS, name) for heading in group):
            if heading.unit not in (None, *LENGTH.sizes) or "D" not in reading.numbers:
                continue
            reading.explain(name, f"{heading}; only circles are taken", [heading])
            given = read_numbers(reading.cells(heading))
            size = LENGTH.sizes[heading.unit or reading.units["D"]]
            is_round = (name == "rc") & (abs(2 * size * given.values / reading.numbers["D"] - 1) < 0.03)
            has_entry = given.values >= 0 if name == "rc" else given.values > 0
            has_entry[[at for at in given.faults if name == "rc"]] = True
            rows = has_entry & ~is_round & ~(said_to_be_round & ~(given.values * (name == "rc") > 0))
            refuse(rows, f"and {heading} gives {what}: leave it blank for a circle")
