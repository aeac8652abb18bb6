"""Published equations as models."""

from typing import NamedTuple

import numpy as np

from frpxl.core.arrays import Array
from frpxl.core.verdicts import Finding, Level
from frpxl.estimates.equations.equation import Equation
from frpxl.estimates.models import tested_ranges
from frpxl.estimates.models.interface import Recipe
from frpxl.estimates.problems import Problem, Specimens
from frpxl.formulas.references import Reference
from frpxl.formulas.steps import step


class EquationModel(NamedTuple):
    """An equation behind the interface of a model."""

    problem: Problem
    equation: Equation

    @property
    def no_answer(self) -> str:
        return f"{self.equation.name} needs {self.equation.validity or 'a lighter jacket'}"

    def predict(self, specimens: Specimens) -> Array:
        with np.errstate(all="ignore"):
            result = self.equation.formula(specimens)
        symbol, source = (
            f"{self.problem.name} {self.equation.name}, raw",
            Reference(self.equation.source, self.equation.evidence),
        )
        result = step(symbol, "The equation, before its limits", result, self.problem.measured.dimension, source)
        return np.where((result > 0) & (result < self.problem.ceiling), result, np.nan)

    def doubts(self, specimens: Specimens, estimates: Array) -> list[Finding]:
        found = tested_ranges.drivers(self.problem, specimens, estimates)
        unverified = f"{self.equation.name} has not been verified against its source"
        return [
            *tested_ranges.unlike_any_test(found),
            *tested_ranges.beyond_tests(found, tested_ranges.ranges_for_equations(self.problem)),
            *(Finding(Level.CAUTION, caveat.applies(specimens), caveat.text) for caveat in self.equation.caveats),
            Finding(Level.CAUTION, self.equation.evidence == "unverified", unverified),
        ]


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
