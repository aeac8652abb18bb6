"""Stopping a user's tests that cannot be what they say, before any model learns from them."""

import math
from typing import Any

from frpxl.core.arrays import Tests
from frpxl.estimates.problems import BOND, STRAIN, STRENGTH, Problem

# Test over the anchoring equation: the limits for the median of a series, and for one test. Every published series
# passes, and every published test but one.
_LIMITS = {STRAIN: (4.0, 8.0), STRENGTH: (2.5, 3.0), BOND: (2.5, 3.5)}
_LEAST_OVER_FLOOR = (0.8, 0.6)  # a jacket does not weaken its concrete


def implausible_series(problem: Problem, tests: Tests, unit: str = "") -> dict[str, str]:
    """Why each implausible series is so, by its name. `unit` is the one in which the results were read."""
    medians = _ratios(problem, tests).groupby(tests["series"].to_numpy(), sort=False).median()
    return {name: f'in the series "{name[:40]}", {why}' for name, why in _faults(problem, medians, 0, unit).items()}


def implausible_tests(problem: Problem, tests: Tests, unit: str = "") -> dict[int, str]:
    """The same for single tests, by their index."""
    return _faults(problem, _ratios(problem, tests), 1, unit)


def _ratios(problem: Problem, tests: Tests) -> Tests:
    inputs, measured = problem.specimens(tests), tests[problem.measured.name]
    equation = problem.anchor_equation.formula(inputs)
    return tests[[]].assign(to_equation=measured / equation, to_floor=measured / tests.get(problem.floor, measured))


def _faults(problem: Problem, ratios: Tests, scale: int, unit: str) -> dict[Any, str]:
    found, name = {}, problem.measured.name
    for key, to_equation, to_floor in ratios.itertuples():
        if to_floor < _LEAST_OVER_FLOOR[scale]:
            found[key] = f"{name} is only {to_floor:.2g} times {problem.floor}. {_advice(problem, to_equation, unit)}"
        elif abs(math.log(to_equation)) > math.log(_LIMITS[problem][scale]):
            found[key] = (
                f"{name} is {to_equation:.2g} times {problem.anchor_title}. {_advice(problem, to_equation, unit)}"
            )
    return found


def _advice(problem: Problem, ratio: float, unit: str) -> str:
    name, dimension = problem.measured.name, problem.measured.dimension
    read_in = dimension.sizes[unit or dimension.si]
    misfits = {
        other: abs(math.log(ratio * size / read_in)) for other, size in dimension.usual.items() if size != read_in
    }
    likely = min(misfits, key=misfits.__getitem__)
    if misfits[likely] < math.log(2):
        return f'Is it in {likely or "fractions"}? If so, head its column "{name} ({likely or "fraction"})".'
    return "Check the units of every column, and that t is the thickness of all plies."
