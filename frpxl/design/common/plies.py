"""The plies of a member: those provided, the least that pass, and what every check says of them."""

import re
from typing import NamedTuple

import numpy as np

from frpxl.core.arrays import Array, Mask, Texts
from frpxl.core.records import Record, declared
from frpxl.core.units import NUMBER
from frpxl.core.verdicts import Finding, Level
from frpxl.design.declaration import PLIES_NEEDED, Input
from frpxl.design.members import Entries, Members
from frpxl.estimates import specimen_inputs
from frpxl.formulas.expressions import Value, is_given, value_of
from frpxl.formulas.references import Reference
from frpxl.formulas.steps import ROUNDING, Solved, Step

MAX_PLIES = 15  # a practical limit of our own: near the strain cap's ceiling the count runs into hundreds
PLY_COUNTS = np.arange(MAX_PLIES + 1.0)[:, None]  # a row of results for each, beside a column for each member
_SEARCH = Reference(f"search up to {MAX_PLIES} plies")
_COUNTED = np.array(
    ["1 ply" if count == 1 else f"{count} plies" for count in range(int(specimen_inputs.PLIES.high) + 1)], dtype=object
)

PLIES = Input(
    specimen_inputs.PLIES._replace(
        meaning="Plies provided; without them, the least that pass are found", optional=True
    ),
    group="FRP",
    derived=_SEARCH,
    title="Plies provided",
)


class _Provided[T](Record[T]):
    plies: T = declared(PLIES)


WHOLE_PLIES_RULE = _Provided[Value].rule(lambda member: member.plies % 1 > 0, "plies must be a whole number")


def doubt_header_of_plies(plies: Entries, members: Members) -> None:
    """A bare n may count other things."""
    if re.match(r"n\W*$", plies.header, re.IGNORECASE):
        members.note(Level.CAUTION, ~plies.is_blank, "n is taken as the plies provided: head it plies if that is right")


def least_plies(passes: Mask) -> Array:
    """The least of PLY_COUNTS that passes for each member, and NaN if none does."""
    return np.where(passes.any(axis=0), passes.argmax(axis=0), np.nan)


class Plies(NamedTuple):
    """Of each row."""

    needed: Solved  # NaN where none pass
    used: Step  # in the calculation: those provided, or else those needed
    are_provided: Mask

    @classmethod
    def of(cls, member: Record[Value], needed: Array, otherwise: Value) -> Plies:
        """`member` is recorded. A row that provides none, and for which none pass, is worked with `otherwise`."""
        provided = _Provided(member.source).plies
        others = [each for each in member.by_name().values() if each is not provided]
        used = np.where(is_given(provided), value_of(provided), np.where(np.isnan(needed), otherwise, needed))
        return cls(
            needed=Solved(PLIES_NEEDED.symbol, "Least plies that pass", needed, NUMBER, _SEARCH, rests_on=others),
            used=Step("plies", "Plies in this calculation", used),
            are_provided=is_given(provided),
        )

    @property
    def are_unknown(self) -> Mask:
        """The rows that provide none, and for which none pass."""
        return ~self.are_provided & np.isnan(self.needed.value)

    def findings(self, utilisation: Array, what: str) -> list[Finding]:
        """`what` is the word for the FRP, as in "no wrap needed"."""
        needed = self.needed.value
        provided = self.are_provided
        as_provided = [utilisation, _counted(self.used.value)]
        with_own = "utilisation {:.2f} with the {} given"
        return [
            Finding(Level.FAILS, provided & (utilisation > ROUNDING), with_own, as_provided),
            Finding(Level.OK, provided & (utilisation <= ROUNDING), with_own, as_provided),
            Finding(Level.OK, provided & ~np.isnan(needed), "{} needed", [_counted(needed)]),
            Finding(Level.OK, ~provided & (needed > 0), "{}, utilisation {:.2f}", [_counted(needed), utilisation]),
            Finding(Level.OK, ~provided & (needed == 0), f"no {what} needed, utilisation {{:.2f}}", [utilisation]),
        ]


def _counted(plies: Array) -> Texts:
    return _COUNTED[np.fmax(plies, 0).astype(int)]
