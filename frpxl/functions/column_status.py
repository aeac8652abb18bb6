"""The text of FRP_COLUMN_CHECK."""

from frpxl.arrays import Array
from frpxl.design.column import LONGEST_ASPECT, Column, Section
from frpxl.design.plies import MAX_PLIES, BareLoad, Governs, Wrap
from frpxl.equations.aci_440_2r_17 import MINIMUM_CONFINEMENT, STRAIN_CAP
from frpxl.units import FORCE, LENGTH, STRESS

PASSES = "OK: "
INCOMPLETE = "Incomplete: "
FAILS = "Fails: "

_BARE_LOAD = "1.1 dead + 0.75 live"
_GOVERNING = {
    Governs.STRENGTH: "strength governs",
    Governs.MINIMUM_CONFINEMENT: f"minimum confinement (fl/fc >= {MINIMUM_CONFINEMENT}) governs",
    Governs.STRAIN_CAP: f"the strain cap ({STRAIN_CAP}) governs",
}


def exclusions(column: Column, section: Section, at: int, us: bool) -> list[str]:
    """Why a wrap on this column gets no credit, however thick."""
    limits = column.limits
    reasons = (
        (section.too_strong, f"the concrete's strength (fc >= {STRESS.show(limits.fc, us)})"),
        (section.too_oblong, f"the shape (h/b > {LONGEST_ASPECT:g})"),
        (section.too_large, f"the shape (a side over {LENGTH.show(limits.h, us)})"),
        (section.too_sharp, f"the shape (corner radius under {LENGTH.show(limits.rc, us)})"),
    )
    return [text for applies, text in reasons if applies[at]]


def verdicts(column: Column, wrap: Wrap, load: BareLoad, Pu: Array, us: bool) -> list[str]:
    def force(newtons: Array, at: int) -> str:
        return FORCE.show(float(newtons[at]), us)

    def no_wrap_works(at: int, governs: Governs) -> str:
        if governs is Governs.STRAIN_CAP:
            return f"the strain cap holds the capacity under {force(wrap.ceiling, at)} with any number of plies"
        if governs is Governs.PLY_LIMIT:
            return f"the limit on plies governs; {MAX_PLIES} plies carry only {force(wrap.phiPn, at)}"
        reasons = " and ".join(exclusions(column, wrap.section, at, us))
        return f"a wrap gets no credit because of {reasons}; the bare column carries {force(wrap.bare, at)}"

    def verdict(at: int, plies: float, governs: Governs) -> str:
        if plies != plies:
            return FAILS + no_wrap_works(at, governs)
        utilisation = f"utilisation {Pu[at] / wrap.phiPn[at]:.2f}"
        if load.fails[at]:
            needed, bare = force(load.least, at), force(wrap.bare, at)
            return f"{FAILS}the bare column must carry {_BARE_LOAD} = {needed}, and carries {bare}"
        if governs is Governs.BARE_COLUMN:
            return f"{PASSES}no wrap needed, {utilisation}"
        found = f"{plies:.0f} {'ply' if plies == 1 else 'plies'}, {utilisation}; {_GOVERNING[governs]}"
        if load.uncertain[at]:
            bare = force(wrap.bare, at)
            return f"{INCOMPLETE}{found}. Give dead and live: the bare column ({bare}) must carry {_BARE_LOAD}"
        return PASSES + found

    rows = zip(wrap.plies.tolist(), map(Governs, wrap.governs.tolist()), strict=True)
    return [verdict(at, plies, governs) for at, (plies, governs) in enumerate(rows)]
