"""The three things that frpxl estimates, with their arguments and limits."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from frpxl.core.arrays import Array, Tests, Texts
from frpxl.core.quantities import Quantity, Rule, Screen
from frpxl.core.records import Source
from frpxl.estimates.equations.bond import BOND_EQUATIONS, Joint
from frpxl.estimates.equations.confinement import STRAIN_EQUATIONS, STRENGTH_EQUATIONS, teng_strain
from frpxl.estimates.equations.cylinder import Cylinder
from frpxl.estimates.equations.equation import Equation
from frpxl.estimates.specimen_inputs import ECU, FCC, PU, RUPTURE_STRAIN_RULE, WIDTH_RULE, CylinderInputs, JointInputs

type Specimens = Cylinder | Joint  # what every equation and model takes

_CYLINDER_RULES = (
    RUPTURE_STRAIN_RULE,
    CylinderInputs[Array].rule(
        lambda given: given.t > given.D / 4, "t exceeds a quarter of D: check the units of both"
    ),
    CylinderInputs[Array].rule(
        lambda given: teng_strain(Cylinder.of(given)) > 0.5,
        "t is so large for this fco that the concrete would lose half its height: check the units of both",
    ),
)


def _cylinders(numbers: Source[Array], fibre: Texts | str = "") -> Cylinder:
    return Cylinder.of(CylinderInputs(numbers), fibre)


def _joints(numbers: Source[Array], fibre: Texts | str = "") -> Joint:
    return Joint.of(JointInputs(numbers))


class _Maker(Protocol):
    def __call__(self, numbers: Source[Array], fibre: Texts | str = "") -> Specimens:
        """From the numbers in N, mm and MPa, and the kind of fibre for all rows or for each."""


class Specimen(NamedTuple):
    """A kind of test specimen."""

    title: str  # of a table of them
    arguments: tuple[Quantity, ...]
    rules: tuple[Rule, ...]
    of: _Maker
    tested: Mapping[str, tuple[float, float]]  # the ranges on which the two papers scored the equations
    has_fibre: bool = False  # whether the kind of fibre makes a difference


CYLINDER = Specimen(
    "cylinders",
    CylinderInputs.declarations(),
    _CYLINDER_RULES,
    _cylinders,
    {"D": (50, 406.4), "fco": (6.2, 55.2), "Ef": (4900, 640e3), "ffu": (75, 4510), "t": (0.057, 15)},
    has_fibre=True,
)
JOINT = Specimen(
    "joints",
    JointInputs.declarations(),
    (WIDTH_RULE,),
    _joints,
    {"fc": (8, 75.5), "Ef": (22.5e3, 425.1e3), "t": (0.08, 4), "L": (20, 400), "bf": (10, 150), "bc": (80, 500)},
)


@dataclass(frozen=True, eq=False)
class Problem:
    """One measured value of one kind of specimen, with the equations for it."""

    name: str
    title: str
    specimen: Specimen
    measured: Quantity
    equations: tuple[Equation, ...]
    anchor: str  # the equation that the learned models correct
    random_folds: int = 10
    floor: str = ""  # an argument that no sound result lies far below
    ceiling: float = math.inf  # an equation's result above this means nothing

    @property
    def arguments(self) -> tuple[Quantity, ...]:
        return self.specimen.arguments

    @property
    def rules(self) -> tuple[Rule, ...]:
        return self.specimen.rules

    @cached_property
    def anchor_equation(self) -> Equation:
        return next(equation for equation in self.equations if equation.name == self.anchor)

    @property
    def anchor_title(self) -> str:
        return self.anchor_equation.source.partition(" (")[0].removesuffix(" et al.") + "'s equation"

    def with_defaults(self, specimens: Specimens) -> dict[str, Array]:
        """The arguments by name, with each omitted one at the value that the models take for it."""
        return {q.name: getattr(specimens, q.name) for q in self.arguments}

    @cached_property
    def test_screen(self) -> Screen:
        """Screens a test: the arguments, then the measured value."""
        return Screen((*self.arguments, self.measured), self.rules)

    def specimens(self, tests: Tests) -> Specimens:
        numbers = {argument.name: tests[argument.name].to_numpy(np.float64) for argument in self.arguments}
        return self.specimen.of(numbers, tests["fibre"].to_numpy(object) if "fibre" in tests else "")

    def to_base_units(self, table: Tests) -> Tests:
        """From the SI units of the cells (GPa, kN), which files of tests and stored models use too."""
        return table.assign(**{q.name: table[q.name] * size for q, size in self._unit_sizes(table)})

    def to_cell_units(self, tests: Tests) -> Tests:
        """The reverse of `to_base_units`."""
        return tests.assign(**{q.name: tests[q.name] / size for q, size in self._unit_sizes(tests)})

    def _unit_sizes(self, table: Tests) -> list[tuple[Quantity, float]]:
        return [(q, q.dimension.size()) for q in self.test_screen.quantities if q.name in table]

    def __reduce__(self) -> tuple[Callable[[str], Problem], tuple[str]]:
        # Worker processes must get the one instance, because problems are compared by identity.
        return _named, (self.name,)


def _named(name: str) -> Problem:
    return PROBLEMS[name]


STRAIN = Problem(
    "strain", "ultimate axial strain of wrapped concrete", CYLINDER, ECU, STRAIN_EQUATIONS, "teng", ceiling=1
)
STRENGTH = Problem(
    "strength", "peak strength of wrapped concrete", CYLINDER, FCC, STRENGTH_EQUATIONS, "teng", floor="fco"
)
BOND = Problem("bond", "bond strength of FRP on concrete", JOINT, PU, BOND_EQUATIONS, "chen_teng", random_folds=5)
PROBLEMS = {problem.name: problem for problem in (STRAIN, STRENGTH, BOND)}
