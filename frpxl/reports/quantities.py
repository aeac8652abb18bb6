"""Quantities as the reports show them: in SI, with strains in per cent as in the papers."""

from functools import partial

from frpxl.arrays import Array, Tests
from frpxl.models.paper import paper_scale
from frpxl.problems import Problem
from frpxl.quantities import Quantity
from frpxl.reports import figures
from frpxl.reports.document import Picture
from frpxl.units import FRACTION


def unit(quantity: Quantity) -> str:
    return "%" if quantity.dimension is FRACTION else quantity.dimension.si


def label(quantity: Quantity) -> str:
    return f"{quantity.name} ({unit(quantity)})"


def values(quantity: Quantity, tests: Tests) -> Array:
    return tests[quantity.name].to_numpy() * paper_scale(quantity)


def pictures_of_tests(problem: Problem, tests: Tests) -> list[Picture]:
    """Omitted inputs are shown at the values that the models take for them."""
    tests = tests.assign(**problem.with_defaults(problem.inputs(tests)))
    columns = {label(quantity): values(quantity, tests) for quantity in problem.test_screen.quantities}
    return [
        Picture("histograms", "The tests", partial(figures.histograms, columns)),
        Picture("correlation", "Correlation matrix", partial(figures.correlation_matrix, columns)),
    ]
