"""A wrapped circular section."""

from typing import NamedTuple

import numpy as np

from frpxl.core.arrays import Array, Indices, Texts
from frpxl.core.units import FRACTION, STRESS
from frpxl.estimates.specimen_inputs import CylinderInputs
from frpxl.formulas.references import DEFINITION, Reference
from frpxl.formulas.steps import step

CODE_ECO = 0.002
_POPOVICS = Reference("as given, or by Popovics")


class Cylinder(NamedTuple):
    """Lengths in mm, stresses and Ef in MPa. Ef, ffu and t are all dry fibre or all cured laminate."""

    D: Array
    fco: Array
    Ef: Array
    ffu: Array
    t: Array
    H: Array
    eco: Array  # as given, or by Popovics
    code_eco: Array  # as given, or the 0.002 of ACI and fib
    efu: Array  # rupture strain of a coupon
    Kl: Array  # lateral stiffness of the jacket
    flu: Array  # confining pressure at efu
    given: CylinderInputs[Array]
    fibre: Texts | str  # its kind, for all rows or for each, and "" where none was stated
    eh: Array | None = None  # the hoop strain at rupture, where it was measured

    @classmethod
    def of(cls, given: CylinderInputs[Array], fibre: Texts | str = "") -> Cylinder:
        efu = step("efu", "Rupture strain of the FRP", given.ffu / given.Ef, FRACTION, DEFINITION)
        Kl = step("Kl", "Lateral stiffness of the jacket", 2 * given.Ef * given.t / given.D, STRESS, DEFINITION)
        lacks_eco = np.isnan(given.eco)
        eco = np.where(lacks_eco, 0.000937 * given.fco**0.25, given.eco)
        return cls(
            D=given.D,
            fco=given.fco,
            Ef=given.Ef,
            ffu=given.ffu,
            t=given.t,
            H=np.where(np.isnan(given.H), 2 * given.D, given.H),
            eco=step("eco,d", "Strain at the peak of the unconfined concrete", eco, FRACTION, _POPOVICS),
            code_eco=np.where(lacks_eco, CODE_ECO, given.eco),
            efu=efu,
            Kl=Kl,
            flu=step("flu", "Confining pressure at rupture", Kl * efu, STRESS, DEFINITION),
            given=given,
            fibre=fibre,
        )

    def take(self, rows: Indices) -> Cylinder:
        return Cylinder.of(self.given.take(rows), self.fibre if isinstance(self.fibre, str) else self.fibre[rows])
