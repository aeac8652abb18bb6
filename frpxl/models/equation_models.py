"""Published equations as models."""

from typing import NamedTuple

import numpy as np

from frpxl.arrays import Array, Inputs
from frpxl.equations.equation import Equation
from frpxl.models.base import Doubt, Ranges, Recipe
from frpxl.problems import BOND, STRAIN, Problem

# The tests on which the two papers scored the equations.
_CYLINDERS = {"D": (50, 406.4), "fco": (6.2, 55.2), "Ef": (4.9, 640), "ffu": (75, 4510), "t": (0.057, 15)}
_JOINTS = {
    "fc": (8, 75.5),
    "Ef": (22.5, 425.1),
    "t": (0.08, 4),
    "L": (20, 400),
    "bf": (10, 150),
    "bc": (80, 500),
}


class EquationModel(NamedTuple):
    problem: Problem
    equation: Equation

    @property
    def ranges(self) -> Ranges:
        return _JOINTS if self.problem is BOND else _CYLINDERS

    @property
    def no_answer(self) -> str:
        return f"{self.equation.name} needs {self.equation.validity or 'a lighter jacket'}"

    def predict(self, inputs: Inputs) -> Array:
        with np.errstate(all="ignore"):
            result = self.equation.formula(self.problem.specimens(inputs)) * self.problem.equation_unit
        ceiling = 1 if self.problem is STRAIN else np.inf
        return np.where((result > 0) & (result < ceiling), result, np.nan)

    def doubts(self, inputs: Inputs) -> list[Doubt]:
        specimens = self.problem.specimens(inputs)
        doubts = [Doubt(caveat.applies(specimens), caveat.text) for caveat in self.equation.caveats]
        if self.equation.evidence == "unverified":
            every_row = np.ones(len(inputs["t"]), dtype=bool)
            doubts.append(Doubt(every_row, f"{self.equation.name} has not been verified against its source"))
        return doubts


def equation_recipe(problem: Problem, equation: Equation) -> Recipe:
    model = EquationModel(problem, equation)
    return Recipe(
        problem,
        equation.name,
        "equation",
        equation.source,
        equation.evidence,
        load=lambda: model,
        fit=lambda _: model.predict,
        validity=equation.validity,
    )
