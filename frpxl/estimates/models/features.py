"""Specimens in dimensionless terms, scaled so that a distance of 1 is a clearly different specimen."""

import numpy as np

from frpxl.core.arrays import Array
from frpxl.estimates.equations.bond import Joint, effective_length
from frpxl.estimates.equations.cylinder import Cylinder
from frpxl.estimates.problems import Specimens
from frpxl.formulas.vectors import stacked

# Stored models hold these features, so changing them needs a new stored format.
_CYLINDER_STEPS = np.array([0.5, 0.7, 0.3, 0.4, 0.4, 0.7])
_JOINT_STEPS = np.array([0.5, 0.8, 0.6, 0.4, 0.8, 0.6])


def cylinder_features(c: Cylinder) -> Array:
    ratios = [c.fco / 30, c.Kl / (30 * c.fco), c.efu / 0.02, c.Ef / 200_000, c.H / (2 * c.D), c.D / 150]
    return np.log(stacked(ratios)).T / _CYLINDER_STEPS


def joint_features(j: Joint) -> Array:
    Le = effective_length(j.fc, j.K)
    return np.log(stacked([j.fc / 30, j.K / 50_000, j.bf / 50, j.bc / 150, j.L / Le, j.Ef / 200_000])).T / _JOINT_STEPS


def features(specimens: Specimens) -> Array:
    """A row for each specimen."""
    return cylinder_features(specimens) if isinstance(specimens, Cylinder) else joint_features(specimens)
