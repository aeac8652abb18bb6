"""FRP_MODELS, FRP_SCORE, FRP_SCORECARD and FRP_VERSION."""

import math
from typing import Any

import numpy as np

from frpxl.core.arrays import Array
from frpxl.core.errors import NA, NUM, VALUE, CellError
from frpxl.core.quantities import Word
from frpxl.core.version import __version__
from frpxl.estimates.evaluation.metrics import MEANINGS, score
from frpxl.estimates.evaluation.protocols import PROTOCOLS
from frpxl.estimates.models import catalogue, shipped_paper, store
from frpxl.estimates.problems import PROBLEMS
from frpxl.functions import cells
from frpxl.functions.declaration import TOOL, Answer, Block, Function, Rows

_SCORED = ("n", "RMSE", "MAPE", "MAE", "R", "R2", "IAE", "mean", "COV", "spread")
SCORECARD_COLUMNS = ("model", "id", *(f"{protocol} {metric}" for protocol in PROTOCOLS for metric in _SCORED))
_KINDS = {
    "equation": "equation",
    "stored": "learned, shipped or retrained",
    "paper": "learned, needs the databases or a retrain",
}


def _models(rows: Rows) -> Answer:
    table: list[list[Any]] = [["problem", "model", "kind", "source", "evidence", "validity", "id"]]
    for problem in PROBLEMS.values():
        if rows.words["problem"] in ("all", problem.name):
            table += [
                [
                    problem.name,
                    recipe.name,
                    "learned, shipped" if recipe.name == shipped_paper.NAME else _KINDS[recipe.kind],
                    recipe.source,
                    recipe.evidence,
                    recipe.validity or None,
                    store.active(problem).id if recipe.kind != "equation" else None,
                ]
                for recipe in catalogue.recipes(problem).values()
            ]
    return Answer(table)


def _scorecard(rows: Rows) -> Answer:
    stored = store.active(PROBLEMS[rows.words["problem"]])
    scorecard = stored.manifest["scorecard"]
    table: list[list[Any]] = [list(SCORECARD_COLUMNS)]
    for name in catalogue.recipes(stored.problem):
        scores = [scorecard[protocol].get(name, {}).get(metric) for protocol in PROTOCOLS for metric in _SCORED]
        table.append([name, stored.id, *scores])
    return Answer(table)


def _column(name: str, block: list[list[Any]]) -> tuple[Array, dict[int, CellError]]:
    values, faults = cells.numbers(name, [cell for row in block for cell in row])
    return np.atleast_1d(values), faults


def _score(rows: Rows) -> Answer:
    measured, measured_faults = _column("measured", rows.blocks["measured"])
    predicted, predicted_faults = _column("predicted", rows.blocks["predicted"])
    # #N/A is how a model declines a row; n shows how many it answered.
    for fault in (*measured_faults.values(), *(f for f in predicted_faults.values() if f.code != NA)):
        raise fault
    if len({(len(block), len(block[0])) for block in rows.blocks.values()}) > 1:
        raise CellError(VALUE, "measured and predicted differ in shape")
    paired = ~np.isnan(measured + predicted)
    if not paired.any():
        raise CellError(VALUE, "no row has both a measured and a predicted value")
    if (measured[paired] <= 0).any() or (predicted[paired] <= 0).any():
        raise CellError(NUM, "measured and predicted values must be positive")
    with np.errstate(all="ignore"):
        scores = score(measured[paired], predicted[paired])
    undefined = CellError(NA, "too few different values")
    return Answer([[name, undefined if math.isnan(v) else v, MEANINGS[name]] for name, v in scores.items()])


FUNCTIONS = [
    Function(
        "FRP_MODELS",
        "The catalogue: each model's name, source, evidence, conditions and active id.",
        TOOL,
        (
            Word(
                "problem",
                '"strain", "strength" or "bond"; all if omitted',
                {n: n for n in (*PROBLEMS, "all")},
                "all",
            ),
        ),
        _models,
        "table",
    ),
    Function(
        "FRP_SCORE",
        f"Scores predictions against tests: {len(MEANINGS)} rows of metric, value and meaning. Rows with a blank, "
        "or with #N/A for a prediction, are left out of n.",
        TOOL,
        (
            Block("measured", "The test results"),
            Block("predicted", "The predictions, in the same shape and unit"),
        ),
        _score,
        "table",
    ),
    Function(
        "FRP_SCORECARD",
        "The scores of the active models, in SI units: a header row, then a row for each model, with whole series held "
        "out and in random folds. They follow a retrain.",
        TOOL,
        (Word("problem", '"strain", "strength" or "bond"', {name: name for name in PROBLEMS}),),
        _scorecard,
        "table",
    ),
    Function("FRP_VERSION", "The version of frpxl.", TOOL, (), lambda _: Answer([__version__])),
]
