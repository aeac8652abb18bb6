"""Judging whether tests support an estimate: by its inputs, by what drives the physics, and by the result itself."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from frpxl.core.arrays import Array
from frpxl.core.units import NUMBER, PER_CENT, STIFFNESS, STRESS
from frpxl.core.verdicts import Amount, Finding, Level, outside_tests
from frpxl.estimates.equations.bond import Joint, effective_length
from frpxl.estimates.equations.confinement import teng_ratios
from frpxl.estimates.equations.cylinder import Cylinder
from frpxl.estimates.problems import BOND, STRAIN, STRENGTH, Problem, Specimens

Ranges = Mapping[str, tuple[float, float]]  # the least and greatest of each driver among some tests

_IF_ABOVE = {"D": " (real columns are far larger than any test cylinder, and no size effect is modelled)"}
# Our own generous bound on the tensile strength of real FRP against its modulus, from PET through S-glass to carbon.
_STRONGEST_FRP = ((2e3, 10e3, 25e3, 90e3, 300e3, 450e3, 1000e3), (200, 900, 1100, 4900, 7000, 4700, 3800))
_USUAL_CYLINDERS = {
    "H/D": (1, 5),
    "ffu/Ef": (0.002, 0.12),
    "eco": (0.001, 0.005),
    "flu/fco": (0.02, np.inf),
}  # ours too


def _jacket(c: Cylinder) -> dict[str, Amount]:
    ratios = {"flu/fco": c.flu / c.fco, "the stiffness ratio": teng_ratios(c)[0], "H/D": c.H / c.D}
    return {name: Amount(ratio, NUMBER) for name, ratio in ratios.items()} | {"ffu/Ef": Amount(c.efu, PER_CENT)}


def _joint(j: Joint, force: Array) -> dict[str, Amount]:
    return {
        "Ef t": Amount(j.K, STIFFNESS),
        "L/Le": Amount(j.L / effective_length(j.fc, j.K), NUMBER),
        "bf/bc": Amount(j.r, NUMBER),
        "the FRP's strain": Amount(force / (j.K * j.bf), PER_CENT),
    }


_DRIVERS: dict[Problem, Callable[[Any, Array], dict[str, Amount]]] = {
    STRAIN: lambda c, ecu: _jacket(c) | {"the strain": Amount(ecu, PER_CENT)},
    STRENGTH: lambda c, fcc: _jacket(c) | {"fcc/fco": Amount(fcc / c.fco, NUMBER)},
    BOND: _joint,
}
# For the equations. The bond paper's 855 tests give the joints' figures, and the strain paper the greatest strain.
# That paper does not give the other ratios, so they are those of our strength tests.
_CONFINED = {"flu/fco": (0, 1.85), "the stiffness ratio": (0, 0.229)}
_EQUATIONS_TESTED: dict[Problem, Ranges] = {
    STRAIN: _CONFINED | {"the strain": (0, 0.104)},
    STRENGTH: _CONFINED | {"fcc/fco": (0, 6.85)},
    BOND: {"Ef t": (9860, 376e3), "L/Le": (0.24, 8.1), "the FRP's strain": (0, 0.0165)},
}


def drivers(problem: Problem, specimens: Specimens, results: Array) -> dict[str, Amount]:
    """The arguments, then what follows from them and from the results. An omitted argument is NaN."""
    arguments = {q.name: Amount(specimens.given.source[q.name], q.dimension) for q in problem.arguments}
    return arguments | _DRIVERS[problem](specimens, results)


def ranges_of(problem: Problem, specimens: Specimens, measured: Array) -> Ranges:
    """Of these tests."""
    found = drivers(problem, problem.specimen.of(problem.with_defaults(specimens)), measured)
    return {name: (float(amount.value.min()), float(amount.value.max())) for name, amount in found.items()}


def ranges_for_equations(problem: Problem) -> Ranges:
    """Of the tests on which the equations were scored."""
    return {**problem.specimen.tested, **_EQUATIONS_TESTED[problem]}


def beyond_tests(found: Mapping[str, Amount], ranges: Ranges, rows: Any = True) -> list[Finding]:
    """A caution for each driver that lies outside its range, in these rows."""
    return [
        finding.within(rows)
        for name, amount in found.items()
        if name in ranges
        for finding in outside_tests(name, amount, ranges[name], _IF_ABOVE.get(name, ""))
    ]


def unlike_any_test(found: Mapping[str, Amount]) -> list[Finding]:
    """Cautions that hold whatever the model: an odd cylinder, or a force that the FRP itself could not carry."""
    if (strain := found.get("the FRP's strain")) is None:
        return [
            Finding(Level.CAUTION, rows, f"{name} = {{:.2g}} is unlike the usual tests", [values])
            for name, (low, high) in _USUAL_CYLINDERS.items()
            if np.count_nonzero(rows := ((values := found[name].value) < low) | (values > high))
        ]
    stress = strain.value * found["Ef"].value
    text = "the FRP would rupture first: no real FRP of this modulus carries {}"
    return [
        Finding(Level.CAUTION, stress > np.interp(found["Ef"].value, *_STRONGEST_FRP), text, [Amount(stress, STRESS)])
    ]
