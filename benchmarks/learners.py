"""Our learners against Weka, the strain paper's tool, on the same rows."""

import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.model_selection import KFold

from benchmarks.race import Race, in_turn
from frpxl.core.arrays import Array
from frpxl.estimates import databases
from frpxl.estimates.models import paper
from frpxl.estimates.problems import BOND
from frpxl.learners import KStar
from frpxl.learners.recipes import STRAIN_LEARNERS, Estimator, fitted
from tests.learners import weka

ROUNDS = 3
_QUIET = ("-v", "-o")  # no training score and no printed model
_STACK = [
    "weka.classifiers.meta.Stacking",
    *("-X", "10", "-M", "weka.classifiers.functions.LinearRegression"),
    *(word for base in (weka.KSTAR, weka.NEIGHBOURS, weka.DECISION_TABLE) for word in ("-B", " ".join(base))),
]


def races() -> Iterator[Race]:
    if weka.MISSING:
        print(f"No races against Weka: that {weka.MISSING}.", file=sys.stderr)
        return
    X, y = _simulated(547, seed=0)
    queries, answers = _simulated(10_000, seed=1)
    with tempfile.TemporaryDirectory() as folder:

        def arff(X: Array, y: Array) -> str:
            return weka.write_arff(Path(folder, f"{len(y)}.arff"), X, y)

        training, tiny = arff(X, y), arff(X[:20], y[:20])
        start_up = ("-t", tiny, "-T", tiny)
        yield _race(
            "K*: 10,000 different queries, 547 simulated rows",
            lambda: KStar().fit(X, y).predict(queries),
            weka.KSTAR,
            ("-t", training, "-T", arff(queries, answers)),
            start_up,
            target=20,
        )
        theirs, ours = in_turn(
            partial(weka.run, _STACK, "-t", training, "-x", "10", *_QUIET),
            partial(_ten_fold, STRAIN_LEARNERS["paper_stack"], X, y),
            rounds=ROUNDS,
        )
        yield Race("the paper's stack, 10-fold, 547 simulated rows", "Weka", theirs, ours, 5)

        if not databases.available(BOND):
            print("No races on the bond tests: run `frpxl data`.", file=sys.stderr)
            return
        tests = BOND.to_cell_units(databases.load_for_paper(BOND))
        X, y = paper.features(BOND, BOND.specimens(tests)), tests["Pu"].to_numpy()
        for title, name, learner in (
            ("M5 tree", "paper_m5_tree", weka.M5_TREE),
            ("M5Rules", "paper_m5_rules", weka.M5_RULES),
            ("decision table", "paper_decision_table", weka.DECISION_TABLE),
        ):
            yield _race(
                f"{title}, 10-fold on the {len(y)} bond tests",
                partial(_ten_fold, STRAIN_LEARNERS[name], X, y),
                learner,
                ("-t", arff(X, y), "-x", "10"),
                start_up,
                target=1,
            )


def _race(
    work: str,
    ours: Callable[[], object],
    learner: list[str],
    options: tuple[str, ...],
    start_up: tuple[str, ...],
    target: float,
) -> Race:
    """Weka's start-up is the time that the same learner takes on twenty rows."""
    whole, idle, our_seconds = in_turn(
        partial(weka.run, learner, *options, *_QUIET),
        partial(weka.run, learner, *start_up, *_QUIET),
        ours,
        rounds=ROUNDS,
    )
    return Race(work, "Weka, less its start-up", whole - idle, our_seconds, target)


def _ten_fold(make: Callable[[], Estimator], X: Array, y: Array) -> None:
    for training, testing in KFold(10, shuffle=True, random_state=0).split(X):
        fitted(make(), X[training], y[training]).predict(X[testing])


def _simulated(rows: int, seed: int) -> tuple[Array, Array]:
    """The strain paper's seven inputs over its ranges. No value repeats, which is our K*'s slowest case."""
    random = np.random.default_rng(seed)
    lowest, highest = [100, 50, 6.2, 0.14, 4.9, 75, 0.057], [812.8, 406.4, 55.2, 0.63, 640, 4510, 15]
    X = np.exp(random.uniform(np.log(lowest), np.log(highest), (rows, 7)))
    _, D, fco, eco, _, ffu, t = X.T
    return X, eco * (1.75 + 5 * np.sqrt(ffu * t / (D * fco))) * random.lognormal(0, 0.2, rows)
