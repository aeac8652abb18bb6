"""FRP_MODELS, FRP_SCORE and FRP_VERSION."""

import math
from typing import Any

import numpy as np

from frpxl.core.arrays import Array
from frpxl.core.errors import NA, NUM, VALUE, CellError
from frpxl.core.quantities import Word
from frpxl.core.version import __version__
from frpxl.estimates.evaluation.metrics import MEANINGS, score
from frpxl.estimates.models import catalogue, shipped_paper, store
from frpxl.estimates.problems import PROBLEMS
from frpxl.functions import cells
from frpxl.functions.declaration import TOOL, Answer, Block, Function, Rows

_KINDS = {
    "equation": "equation",
    "stored": "learned, shipped or retrained",
    "paper": "learned, needs the databases",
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
                    store.active(problem).id if recipe.kind == "stored" else None,
                ]
                for recipe in catalogue.recipes(problem).values()
            ]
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
    Function("FRP_VERSION", "The version of frpxl.", TOOL, (), lambda _: Answer([__version__])),
]
