"""Published equations as models."""

from typing import NamedTuple

import numpy as np

from frpxl.arrays import Array, Inputs
from frpxl.equations.equation import Equation
from frpxl.models.base import Doubt, Ranges, Recipe
from frpxl.problems import Problem


class EquationModel(NamedTuple):
    """An equation behind the interface of a model."""

    problem: Problem
    equation: Equation

    @property
    def ranges(self) -> Ranges:
        return self.problem.specimen.tested

    @property
    def no_answer(self) -> str:
        return f"{self.equation.name} needs {self.equation.validity or 'a lighter jacket'}"

    def predict(self, inputs: Inputs) -> Array:
        with np.errstate(all="ignore"):
            result = self.equation.formula(self.problem.specimen.of(inputs))
        return np.where((result > 0) & (result < self.problem.ceiling), result, np.nan)

    def doubts(self, inputs: Inputs) -> list[Doubt]:
        specimens = self.problem.specimen.of(inputs)
        doubts = [Doubt(caveat.applies(specimens), caveat.text) for caveat in self.equation.caveats]
        if self.equation.evidence == "unverified":
            every_row = np.ones(len(inputs["t"]), dtype=bool)
            doubts.append(Doubt(every_row, f"{self.equation.name} has not been verified against its source"))
        return doubts


def equation_recipe(problem: Problem, equation: Equation) -> Recipe:
    """The catalogue's entry for an equation."""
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
