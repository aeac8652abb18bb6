"""Curves as two columns, for a chart or a section analysis."""

from typing import cast

import numpy as np

from frpxl.core.errors import NA, CellError
from frpxl.core.quantities import Word
from frpxl.core.units import LENGTH, STRESS
from frpxl.estimates.equations import bond, stress_strain
from frpxl.estimates.equations.confinement import teng_rupture_stress, teng_strain
from frpxl.estimates.equations.cylinder import Cylinder
from frpxl.estimates.models import catalogue
from frpxl.estimates.models.catalogue import RECOMMENDED
from frpxl.estimates.problems import STRAIN, STRENGTH
from frpxl.estimates.specimen_inputs import BC, BF, FC, WIDTH_RULE
from frpxl.functions.declaration import ESTIMATE, FIBRE, UNITS, Answer, Function, Rows

CURVE_POINTS = 41
_END = Word(
    "ending",
    'Where the curve ends: at the ultimate point of "teng" (the default), or at the "recommended" estimates. If the '
    "jacket adds no strength, the curve falls from its peak to that strain",
    {name: name for name in ("teng", RECOMMENDED)},
    "teng",
)


def _stress_strain(rows: Rows) -> Answer:
    cylinder = cast(Cylinder, rows.specimens(STRAIN))
    fco, ecu, fcu = cylinder.fco.item(), teng_strain(cylinder).item(), teng_rupture_stress(cylinder).item()
    if rows.words["ending"] == RECOMMENDED:
        ecu, fcc = (catalogue.model(problem, RECOMMENDED).predict(cylinder).item() for problem in (STRAIN, STRENGTH))
        # A jacket that adds no strength has its peak at fco, and then the branch falls as Teng's does.
        fcu = fcc if fcc > fco * (1 + 1e-9) else min(fcu, fco)
    strains, stresses = stress_strain.curve(fco, ecu, fcu, CURVE_POINTS)
    if np.isnan(stresses).any():
        raise CellError(NA, "the curve needs a straight branch that starts before rupture and stays above zero")
    return Answer(np.column_stack([strains, stresses / STRESS.size(rows.us)]).tolist())


def _bond_slip(rows: Rows) -> Answer:
    x = rows.numbers
    law = bond.lu_bond_slip(x["fc"], x["bf"] / x["bc"])
    if np.isnan(law.sf).any():
        raise CellError(NA, "the law needs a final slip beyond the slip at peak stress")
    corners = np.array([[0, 0], [law.s0.item(), law.tmax.item()], [law.sf.item(), 0]])
    return Answer((corners / [LENGTH.size(rows.us), STRESS.size(rows.us)]).tolist())


FUNCTIONS = [
    Function(
        "FRP_STRESS_STRAIN",
        f"Lam and Teng's curve for one wrapped cylinder: {CURVE_POINTS} rows of strain and stress (MPa or ksi). "
        "Not design values.",
        ESTIMATE,
        (*STRAIN.arguments, UNITS, FIBRE, _END),
        _stress_strain,
        "table",
        rules=STRAIN.rules,
    ),
    Function(
        "FRP_BOND_SLIP",
        "The bilinear bond-slip law of Lu et al. (2005): its 3 corners as rows of slip (mm or in) and shear stress "
        "(MPa or ksi). Not design values.",
        ESTIMATE,
        (FC, BF, BC, UNITS),
        _bond_slip,
        "table",
        rules=(WIDTH_RULE,),
    ),
]
