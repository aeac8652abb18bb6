"""The results for a schedule of columns."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from frpxl.design.plies import ROUNDING
from frpxl.equations.aci_440_2r_17 import SOURCE
from frpxl.errors import VALUE, CellError
from frpxl.filling.calls import Result, results
from frpxl.filling.requests import Request
from frpxl.filling.specimens import Part, environmental_factor
from frpxl.filling.status import as_text
from frpxl.functions.calling import REFUSED
from frpxl.functions.column_status import FAILS, INCOMPLETE, PASSES
from frpxl.functions.columns import COLUMN_ARGUMENTS, DEAD, LIVE, LOAD
from frpxl.problems import PLIES
from frpxl.quantities import Quantity
from frpxl.tables.headings import Heading
from frpxl.tables.numbers import is_missing, read_numbers
from frpxl.tables.reading import Reading, is_circle
from frpxl.tables.sheet import shown
from frpxl.tables.spelling import plain, spelled
from frpxl.tables.table import Table
from frpxl.tables.vocabulary import KEYS, RESULT, SCHEDULE
from frpxl.units import FORCE, LENGTH

UTILISATION = "utilisation"

_SECTION = [argument for argument in COLUMN_ARGUMENTS if isinstance(argument, Quantity)]
_DIAMETER = _SECTION[0]._replace(name="D")
_BENDING_KEY = re.compile(
    r"^(m(u|ed|sd|d|f|max|min|top|bot|bottom|major|minor|[xyz0-3])*(k|kn.*|kip.*|kft|kin|nm+|ftk.*)?|m[abct]|bm[xy]?|e[xy0]?|ecc)$"
    r"|moment(?!inertia)|bending|eccentricit"
)
_MOMENT_UNIT = re.compile(r"\b([km]?n|kips?|k|lbf?|tf?)\W{0,3}(mm?|ft|in)\b|\b(ft|in)\W{0,3}(k|kips?|lbf?)\b")


def fill_schedule(table: Table, requests: Sequence[Request], us: bool | None) -> Part:
    names = [request.name for request in requests]
    if names == ["FRP_CE"]:
        table.require(SCHEDULE, ["fibre", "exposure"])
        reading = Reading(table, SCHEDULE, [], ["fibre", "exposure"])
        (factors,) = results(reading, "FRP_CE")
        return Part(reading, [Result("FRP_CE", factors)], {"FRP_CE": as_text(factors)}, [SOURCE])
    capacity_only = set(names) <= {"FRP_CE", "FRP_COLUMN_CAPACITY"} and table.has(SCHEDULE, "plies")
    loaded = table.has(SCHEDULE, "Pu") or not capacity_only
    table.require(SCHEDULE, [*SCHEDULE.required, *["Pu"] * loaded, *["fibre", "exposure"] * ("FRP_CE" in names)])
    quantities = [*_SECTION, _DIAMETER, PLIES, LOAD, DEAD, LIVE]
    reading = Reading(table, SCHEDULE, quantities, ["shape", "spiral", "fibre", "exposure"], us)
    _settle_shapes(reading)
    _refuse_storey_height(reading)
    found = environmental_factor(reading)
    if "FRP_CE" in names and not found:
        found = [Result("FRP_CE", results(reading, "FRP_CE")[0])]
    if not loaded:
        (capacities,) = results(reading, "FRP_COLUMN_CAPACITY")
        unloaded = f"{INCOMPLETE}axial capacity only, as the table gives no Pu to check"
        statuses = [unloaded if text == "OK" else text for text in as_text(capacities)]
        return Part(reading, [*found, Result("FRP_COLUMN_CAPACITY", capacities, FORCE)], {"": statuses}, [SOURCE])

    (least,) = results(reading, "FRP_COLUMN_PLIES")
    (checks,) = results(reading, "FRP_COLUMN_CHECK")
    capacities = _capacities(reading, least)
    utilisations = [
        Pu / capacity if isinstance(capacity, float) and not _is_refusal(plies) else _first_error(capacity, plies)
        for Pu, capacity, plies in zip(
            (reading.numbers["Pu"] / np.where(reading.us, FORCE.size(True), FORCE.size())).tolist(),
            capacities,
            least,
            strict=True,
        )
    ]
    checks = as_text(checks)
    statuses = list(map(_status, checks, reading.numbers["plies"].tolist(), capacities, utilisations))
    # Nothing in a row may say OK if its own wrap fails.
    checks = [s if s.startswith((FAILS, REFUSED)) else check for check, s in zip(checks, statuses, strict=True)]
    for at, moments in _bending(reading).items():
        checks[at], statuses[at] = (_with_bending(texts[at], moments) for texts in (checks, statuses))
    columns = {
        "FRP_COLUMN_PLIES": [Result("FRP_COLUMN_PLIES", [int(n) if isinstance(n, float) else n for n in least])],
        "FRP_COLUMN_CAPACITY": [Result("FRP_COLUMN_CAPACITY", capacities, FORCE), Result(UTILISATION, utilisations)],
        "FRP_COLUMN_CHECK": [Result("FRP_COLUMN_CHECK", checks)],
    }
    return Part(
        reading, [*found, *(result for name in names for result in columns.get(name, ()))], {"": statuses}, [SOURCE]
    )


def _settle_shapes(reading: Reading) -> None:
    """A schedule may give a circle's diameter in a column of its own, and may leave the shapes to be seen from that."""
    numbers, faults = reading.numbers, reading.faults
    if "shape" not in reading.words:
        round_ones = np.isnan(numbers["b"]) & np.isnan(numbers["h"]) & ("D" in reading.headings)
        reading.words["shape"] = np.where(round_ones, "circle", "rectangle").tolist()
        reading.explain("shape", "no column, so a row with only a diameter is a circle, and any other a rectangle")
    for at, shape in enumerate(reading.words["shape"] if "D" in reading.headings else ()):
        b, D = numbers["b"][at], numbers["D"][at]
        if is_circle(shape) and at in faults["D"]:
            faults["b"][at] = faults["D"][at]
        elif is_circle(shape) and D > 0:
            numbers["b"][at] = D
            if b > 0 and abs(b / D - 1) > 1e-3:
                faults["b"][at] = CellError(VALUE, "b and D give this circle two diameters")


def _refuse_storey_height(reading: Reading) -> None:
    """Taken for a side, it would multiply the capacity."""
    heading, b, h = reading.headings.get("h"), reading.numbers["b"], reading.numbers["h"]
    if (
        heading
        and heading.text.startswith("H")
        and not reading.table.choice("h")
        and (h > 4 * b).sum() > (h <= 4 * b).sum()
    ):
        raise reading.table.error(
            f"{heading} is several times b, so it may be the column's height. If it is a side of the section, "
            f"{reading.table.remedy('h', heading)}."
        )


def _capacities(reading: Reading, least: list[Any]) -> list[Any]:
    """With the plies that the row gives, or else with the least that work."""
    given = reading.numbers["plies"]
    needed = np.array([n if isinstance(n, float) else np.nan for n in least])
    (capacities,) = results(reading, "FRP_COLUMN_CAPACITY", {"plies": np.where(np.isnan(given), needed, given)})
    for at in np.flatnonzero(np.isnan(given) & np.isnan(needed)).tolist():
        capacities[at] = least[at]
    for at, fault in reading.faults["plies"].items():
        capacities[at] = fault
    if "plies" in reading.headings:
        reading.explain("plies", f"{reading.headings['plies']}; the capacity is with these, and is checked against Pu")
    return capacities


def _is_refusal(cell: Any) -> bool:
    return isinstance(cell, CellError) and as_text([cell])[0].startswith(REFUSED)


def _first_error(*cells: Any) -> CellError:
    return next(cell for cell in cells if isinstance(cell, CellError))


def _status(check: str, given: float, capacity: Any, utilisation: Any) -> str:
    """FRP_COLUMN_CHECK speaks of the least wrap. The status speaks of the one that the row gives, if it gives one."""
    if check.startswith(REFUSED):
        return check
    if _is_refusal(capacity):
        return REFUSED + capacity.reason
    if given != given or not isinstance(utilisation, float):
        return check
    lead, _, least = check.partition(": ")
    wrap = f"utilisation {utilisation:.2f} with the {given:.0f} {'ply' if given == 1 else 'plies'} given"
    if check.startswith(FAILS):
        return f"{FAILS}{wrap}; {least}"
    return f"{FAILS if utilisation > ROUNDING else lead + ': '}{wrap}. Least wrap: {least}"


def _is_bending(heading: Heading) -> bool:
    """By its name, by its unit, or by the cell above it, as in "Moments" over "Top" and "Bottom"."""
    if RESULT.match(heading.text) or (heading.key == "e" and heading.unit not in LENGTH.sizes):
        return False
    keys = (heading.key, "" if heading.key in KEYS else spelled(heading.group).key)
    text = plain(f"{heading.text} {heading.group * (heading.key not in KEYS)}").lower().replace("_", " ")
    return any(map(_BENDING_KEY.search, keys)) or bool(_MOMENT_UNIT.search(text))


def _bending(reading: Reading) -> dict[int, list[str]]:
    """The headers under which each row has anything but a zero or a blank."""
    table = reading.table
    chosen = [heading for group in table.candidates(SCHEDULE, "Mu") for heading in group]
    headings = [h for h in table.headings if h in chosen or (_is_bending(h) and h not in reading.headings.values())]
    bending: dict[int, list[str]] = {}
    for heading in headings:
        cells = reading.cells(heading)
        for at in np.flatnonzero(read_numbers(cells).values != 0).tolist():
            if not is_missing(cells[at]):
                bending.setdefault(at, []).append(shown(heading.text) or "Mu")
    if headings:
        reading.explain("bending", f"{', '.join(map(str, headings))}; not checked, so such a row is never OK", headings)
    return bending


def _with_bending(text: str, moments: list[str]) -> str:
    if not text.startswith((PASSES, INCOMPLETE)):
        return text
    axial = text.partition(": ")[2]
    return f"{INCOMPLETE}bending is not checked (see {', '.join(moments)}). For the axial load alone: {axial}"
