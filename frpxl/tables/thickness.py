"""Whether a thickness is that of one ply or of all. The field writes t or tf for both."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Literal

import numpy as np

from frpxl.core.arrays import Array
from frpxl.core.units import LENGTH, NUMBER
from frpxl.tables.headings import Heading
from frpxl.tables.number_column import NumberColumn
from frpxl.tables.numbers import read_numbers
from frpxl.tables.table import Table
from frpxl.tables.vocabulary import Kind

_ROUNDING = 1.06  # tables print 3 × 0.167 as 0.5, and some print one decimal
_MAX_PLIES_IN_A_STUDY = 15

Basis = Literal["total", "tply", "thickness"]  # the last may be either


def find(table: Table, kind: Kind, wanted: str) -> tuple[Basis, Heading]:
    """The best column for `wanted`, which is t or tply."""
    order: tuple[Basis, ...] = ("total", "thickness", "tply")
    if wanted == "tply" or (table.choice("tply") and not table.choice("t")):
        order = ("tply", "thickness")
    elif not table.candidates(kind, "total") and (product := _times_plies(table, kind)):
        return "total", product
    for basis in order:
        if heading := table.column(kind, basis, LENGTH):
            # Beside the thickness of a ply, another thickness is that of all.
            return "total" if (wanted, basis) == ("t", "thickness") and _differs(
                table, kind, heading
            ) else basis, heading
    raise table.error(f"no column holds {wanted} as a length. Add one{table.or_option(wanted, 'COLUMN')}.")


def _times_plies(table: Table, kind: Kind) -> Heading | None:
    """Of two columns such as tf and t, the one that is the other times the plies."""
    pair = next(iter(table.candidates(kind, "thickness")), [])
    if len(pair) != 2 or pair[0].unit != pair[1].unit or pair[0].remark or pair[1].remark:
        return None
    if (counted := table.column(kind, "plies", NUMBER)) is None:
        return None
    plies, *both = (read_numbers(table.cells(heading)).values for heading in (counted, *pair))
    with np.errstate(all="ignore"):
        for heading, total, ply in zip(pair, both, both[::-1], strict=True):
            misfit = np.abs(np.log(total / (plies * ply)))
            if (misfit < np.log(_ROUNDING)).sum() > 0.8 * np.isfinite(misfit).sum():
                return heading
    return None


def _differs(table: Table, kind: Kind, heading: Heading) -> bool:
    ply = table.column(kind, "tply", LENGTH)
    return ply is not None and ply.unit == heading.unit and table.cells(ply) != table.cells(heading)


def is_per_ply(
    table: Table, wanted: str, heading: Heading, counted: NumberColumn | None, numbers: Mapping[str, Array]
) -> bool:
    """For a column such as "tf". `counted` is the column of plies."""
    usual = wanted == "tply"
    if counted is None or not ((numbers["plies"] > 1).any() or counted.faults):
        return usual
    plies = numbers["plies"]
    may_number_rows = (
        counted.heading.key == "n" and not table.choice("plies") and np.array_equal(plies, np.arange(len(plies)) + 1)
    )
    if may_number_rows and len(plies) > _MAX_PLIES_IN_A_STUDY:
        return usual
    per_ply = _evidence(numbers[wanted], plies, numbers.get("Ef", np.zeros_like(plies)))
    if per_ply is None or (per_ply and may_number_rows) or (usual and not per_ply):
        total = f'For all, head it "t total"{table.or_option("t", table.pointer(heading))}.'
        raise table.error(
            f"{heading} stands beside {counted.heading}, and may be the thickness of one ply or of all. For one "
            f"ply, {table.remedy('tply', heading)}. {'A schedule needs that of one ply.' if usual else total}"
        )
    return per_ply


def _evidence(thickness: Array, plies: Array, modulus: Array) -> bool | None:
    """Whether the thickness stays the same as plies are added, or grows with them. One modulus is one product."""
    known = (thickness > 0) & (plies > 0) & np.isfinite(thickness) & np.isfinite(plies)
    products: dict[float, list[tuple[float, float]]] = defaultdict(list)
    for Ef, n, t in set(zip(*(np.nan_to_num(x[known]).tolist() for x in (modulus, plies, thickness)), strict=True)):
        products[Ef].append((n, t))
    verdicts = set()
    for rows in products.values():
        stays, grows = _alike([t for _, t in rows]), _alike([t / n for n, t in rows])
        if stays != grows:
            verdicts.add(stays)
    return verdicts.pop() if len(verdicts) == 1 else None


def _alike(values: list[float]) -> bool:
    return max(values) <= _ROUNDING * min(values)
