"""The verdicts of the CHECK functions."""

import numpy as np

from frpxl.functions.declaration import Rows
from frpxl.models.base import Model
from frpxl.problems import Problem
from frpxl.verdicts import Amount, Finding, Level, Verdict, outside_tests, verdicts

_IF_ABOVE = {"D": " (real columns are far larger than any test cylinder, and no size effect is modelled)"}


def estimate_verdicts(problem: Problem, model: Model, rows: Rows) -> list[Verdict]:
    """Why each row's estimate should be doubted, or why it has none."""
    findings = [Finding(Level.NO_ANSWER, np.isnan(model.predict(rows.numbers)), model.no_answer)]
    for name, _, dimension, *_ in problem.arguments:
        if name in model.ranges:
            amount = Amount(rows.numbers[name], dimension)
            findings += outside_tests(name, amount, model.ranges[name], _IF_ABOVE.get(name, ""))
    findings += [Finding(Level.CAUTION, doubt.rows, doubt.text) for doubt in model.doubts(rows.numbers)]
    return verdicts(findings, rows.size, rows.us)
