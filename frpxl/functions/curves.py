"""Curves as two columns, for a chart or a section analysis."""

import numpy as np

from frpxl.equations import bond, stress_strain
from frpxl.equations.cylinder import Cylinder
from frpxl.errors import NA, CellError
from frpxl.functions.declaration import ESTIMATE, FIBRE, UNITS, Answer, Function, Rows
from frpxl.problems import BC, BF, FC, STRAIN, WIDTH_RULE
from frpxl.units import LENGTH, STRESS

CURVE_POINTS = 41


def _stress_strain(rows: Rows) -> Answer:
    strains, stresses = stress_strain.curve(Cylinder.of(rows.numbers), CURVE_POINTS)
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
        (*STRAIN.arguments, UNITS, FIBRE),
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
