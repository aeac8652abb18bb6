"""Which tests teach which correction."""

import numpy as np

from frpxl.core.arrays import Array, Indices, Mask, Tests, Texts
from frpxl.estimates.equations.cylinder import Cylinder
from frpxl.estimates.models import fibre_shares
from frpxl.estimates.problems import Problem, Specimens

MIN_SPECIMENS = 8  # of one kind of fibre, before its estimates can be OK
_ALIKE = 0.02  # the measured sizes of repeats differ a little
OWN = "own: "  # starts the source and series of a user's test, so that neither passes for a published one
EVERY_KIND = "all"  # of a problem in which the fibre makes no difference


def is_own(tests: Tests) -> Mask:
    """The user's own tests."""
    return tests["source"].str.startswith(OWN).to_numpy(bool)


def shares(specimens: Specimens) -> dict[str, Array]:
    """How far each specimen is of each kind."""
    return (
        fibre_shares.shares(specimens) if isinstance(specimens, Cylinder) else {EVERY_KIND: np.ones(len(specimens.t))}
    )


def kinds(problem: Problem, tests: Tests) -> Texts:
    """The kind of each test."""
    if isinstance(tested := problem.specimens(tests), Cylinder):
        return fibre_shares.likeliest(tested)
    return np.full(len(tests), EVERY_KIND, dtype=object)


def specimen_numbers(problem: Problem, tests: Tests) -> Indices:
    """The same number for the repeats of one specimen: tests of one series whose inputs agree within 2 %."""
    from scipy.spatial import KDTree

    logs = np.log(list(problem.with_defaults(problem.specimens(tests)).values())).T
    series = np.unique(tests["series"].to_numpy(str), return_inverse=True)[1]
    points, point_of_test = np.unique(np.column_stack([series, logs]), axis=0, return_inverse=True)
    tree, first_alike = KDTree(points), np.full(len(points), -1)
    for at in range(len(points)):
        if first_alike[at] < 0:
            alike = np.array(tree.query_ball_point(points[at], _ALIKE, p=np.inf))
            first_alike[alike[first_alike[alike] < 0]] = at
    return np.unique(first_alike, return_inverse=True)[1][point_of_test]


def count_specimens(problem: Problem, tests: Tests) -> int:
    """Repeats count as one, even where they are listed under several series."""
    return len(set(specimen_numbers(problem, tests.assign(series=""))))


def specimens(problem: Problem, tests: Tests) -> Tests:
    """A row for each specimen, with the geometric mean of its repeats."""
    numbers, name = specimen_numbers(problem, tests), problem.measured.name
    # The same repeat stands for its specimen, in whatever order the tests come.
    order = np.lexsort(list(problem.with_defaults(problem.specimens(tests)).values()))
    first = order[np.unique(numbers[order], return_index=True)[1]]
    means = np.exp(np.bincount(numbers, np.log(tests[name].to_numpy())) / np.bincount(numbers))
    return tests.iloc[first].assign(**{name: means})


def by_kind(problem: Problem, tests: Tests) -> dict[str, Tests]:
    """The rows that teach each kind: a user's own, with repeats merged, and the published ones if enough."""
    import pandas as pd

    found, kind_of_test, own = {}, kinds(problem, tests), is_own(tests)
    for kind in sorted(set(kind_of_test)):
        of_kind = kind_of_test == kind
        is_enough = count_specimens(problem, tests[of_kind]) >= MIN_SPECIMENS
        rows = pd.concat([tests[of_kind & ~own & is_enough], specimens(problem, tests[of_kind & own])])
        if len(rows):
            found[kind] = rows
    return found
