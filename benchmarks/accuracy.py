"""The accuracy figures of docs/models.md that no scorecard holds: `python -m benchmarks.accuracy`."""

import numpy as np

from frpxl import call
from frpxl.core.arrays import Array
from frpxl.estimates import databases
from frpxl.estimates.evaluation.metrics import Scores, score
from frpxl.estimates.evaluation.protocols import SEED, pooled, predict_splits, random_splits, series_folds
from frpxl.estimates.models import catalogue
from frpxl.estimates.models.recommended import Recommended
from frpxl.estimates.problems import BOND, PROBLEMS, Problem

TOLD = 5
DRAWS = 20


def _scores(problem: Problem, measured: Array, predicted: Array) -> Scores:
    unit = problem.measured.dimension.size()
    return score(measured / unit, predicted / unit)


def held_out_intervals(problem: Problem) -> dict[str, float]:
    """With whole series held out: the recommended model's errors, its intervals, and what five tests add."""
    tests = databases.load(problem)
    measured, splits = tests[problem.measured.name].to_numpy(), series_folds(tests["series"])
    random, intervals, series_errors = np.random.RandomState(SEED), [], []
    for split in splits:
        model = Recommended.fit(problem, tests.iloc[split.train])
        intervals.append(model.interval(problem.specimens(tests.iloc[split.test])))
        for _, series in tests.iloc[split.test].groupby("series"):
            for _ in range(DRAWS if len(series) > TOLD else 0):
                told, rest = (series.iloc[rows] for rows in np.split(random.permutation(len(series)), [TOLD]))
                truth, inputs = rest[problem.measured.name].to_numpy(), problem.specimens(rest)
                low, after, high = np.where(
                    np.isnan(both := model.calibrated(inputs, told)), model.interval(inputs), both
                ).T
                mapes = [score(truth, estimate)["MAPE"] for estimate in (model.predict(inputs), after)]
                series_errors.append([len(rest), *mapes, 100 * np.mean((low <= truth) & (truth <= high))])
    low, estimate, high = pooled(splits, intervals).T
    sizes, before, after, inside = np.array(series_errors).T
    return {
        **{name: _scores(problem, measured, estimate)[name] for name in ("RMSE", "MAPE")},
        "inside": 100 * np.mean((low <= measured) & (measured <= high)),
        "below": 100 * np.mean(measured < low),
        "MAPE by series, before": before.mean(),
        "MAPE by series, after": after.mean(),
        "MAPE by test, before": np.average(before, weights=sizes),
        "MAPE by test, after": np.average(after, weights=sizes),
        "inside, after": np.average(inside, weights=sizes),
    }


def other_series(names: list[str]) -> dict[str, Scores]:
    """Trained on the bond paper's 855 tests, and scored on the tests of all other series."""
    paper, tests = databases.load_for_paper(BOND), databases.load(BOND)
    other = tests[~tests["series"].isin(paper["series"])]
    return {
        name: _scores(BOND, other["Pu"].to_numpy(), catalogue.recipe(BOND, name).fit(paper)(BOND.specimens(other)))
        for name in names
    }


def median_rmse_over_random_splits(names: list[str]) -> dict[str, float]:
    """Twenty 685/170 splits of the bond paper's tests, the same for every model."""
    tests = databases.load_for_paper(BOND)
    splits, measured = random_splits(len(tests)), tests["Pu"].to_numpy()
    fits = {name: catalogue.recipe(BOND, name).fit for name in names}
    return {
        name: float(np.median([_scores(BOND, measured[s.test], p)["RMSE"] for s, p in zip(splits, folds, strict=True)]))
        for name, folds in predict_splits(BOND, fits, tests, splits).items()
    }


def paper_recipe_on_new_series() -> Scores:
    tests = databases.load(BOND)
    splits, fits = series_folds(tests["series"]), {"paper": catalogue.recipe(BOND, "paper_catboost").fit}
    return _scores(BOND, tests["Pu"].to_numpy(), pooled(splits, predict_splits(BOND, fits, tests, splits)["paper"]))


def share_below_design_value() -> dict[str, float]:
    """Per cent of the tests under FRP_BOND_DESIGN with no factor and no rupture, on concrete that it accepts."""
    tests = BOND.to_cell_units(databases.load(BOND)).query("fc >= 17")
    ffu = np.minimum(8000, 199 * tests["Ef"].to_numpy())
    below = tests["Pu"] < np.ravel(call("FRP_BOND_DESIGN", *BOND.specimens(tests).values(), ffu, 1))
    return {"sheets": 100 * below[tests["t"] < 1].mean(), "plates": 100 * below[tests["t"] >= 1].mean()}


def main() -> None:
    print("below the design value", share_below_design_value())
    for problem in PROBLEMS.values():
        print(problem.name, {name: float(f"{value:.4g}") for name, value in held_out_intervals(problem).items()})
    for name, scores in other_series(["recommended", "catboost", "paper_catboost", "kanakubo", "lu"]).items():
        print(f"855 -> {scores['n']:.0f}: {name} RMSE {scores['RMSE']:.3f}, MAPE {scores['MAPE']:.1f}")
    print("paper_catboost, series held out: RMSE {RMSE:.2f}, MAPE {MAPE:.1f}".format(**paper_recipe_on_new_series()))
    print("median RMSE over twenty splits", median_rmse_over_random_splits(["catboost", "paper_catboost"]))


if __name__ == "__main__":
    main()
