"""What a retrain found, for the user to accept or not."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from frpxl.core.arrays import Array
from frpxl.estimates.evaluation.metrics import score
from frpxl.estimates.models.paper import paper_scale
from frpxl.estimates.models.store_writer import WORSE
from frpxl.estimates.problems import Problem

BETTER, SAME = "better", "no different"
NOTICEABLE = 0.05  # a smaller change in the error is chance


class ScoreChange(NamedTuple):
    """Predictions of the same held-out tests, by the current model and by the new one."""

    model: str
    tests: str  # which tests, and how they were held out
    measured: Array
    current: Array
    new: Array

    def errors(self, metric: str) -> tuple[float, float]:
        return score(self.measured, self.current)[metric], score(self.measured, self.new)[metric]

    @property
    def change(self) -> float:
        """The mean of the relative changes in RMSE and in MAPE. Less is better."""
        return float(np.mean([(new + 1e-12) / (old + 1e-12) - 1 for old, new in map(self.errors, ("RMSE", "MAPE"))]))


def verdicts(changes: list[ScoreChange]) -> dict[str, str]:
    """For each model: worse if it is so on any set of tests, and better if it is so on one and worse on none."""
    found = {}
    for model in dict.fromkeys(each.model for each in changes):
        mine = [each.change for each in changes if each.model == model]
        found[model] = WORSE if max(mine) > NOTICEABLE else BETTER if min(mine) < -NOTICEABLE else SAME
    return found


class Retrained(NamedTuple):
    """The new models of one problem."""

    problem: Problem
    id: str
    published_tests: int
    own_tests: int
    comparisons: list[ScoreChange]
    figure: Path | None
    fibres: Mapping[str, int] = {}  # each kind that has a correction, with its different specimens
    paper_learners: str = ""  # a line on them, if they were fitted

    @property
    def is_worse(self) -> bool:
        return WORSE in verdicts(self.comparisons).values()

    def lines(self) -> Iterator[str]:
        counts = f"{self.published_tests:,} published tests and {self.own_tests:,} of yours"
        yield f"New {self.problem.name} models {self.id}, from {counts}. Current -> new:"
        scale, unit = paper_scale(self.problem.measured), self.problem.measured.dimension.si or "% strain"
        for each in self.comparisons:
            rmse = " -> ".join(f"{scale * error:.3g}" for error in each.errors("RMSE"))
            mape = " -> ".join(f"{error:.1f}" for error in each.errors("MAPE"))
            yield f"  {each.model}, {each.tests}: RMSE {rmse} {unit}, MAPE {mape} %"
        if self.fibres:
            kinds = ", ".join(
                f"{kind.replace('hm ', 'HM ').replace('uH', 'UH')} ({n:,})" for kind, n in self.fibres.items()
            )
            yield f"  Corrections learned for: {kinds}. The numbers count different specimens."
        if self.paper_learners:
            yield f"  {self.paper_learners}"
        if self.figure:
            yield f"  Figure: {self.figure}"

    def verdict_lines(self) -> Iterator[str]:
        for model, verdict in verdicts(self.comparisons).items():
            changes = ", ".join(f"{100 * c.change:+.0f} % on {c.tests}" for c in self.comparisons if c.model == model)
            yield f"The {self.problem.name} model {model} is {verdict}. Its error changes by {changes}."


class RetrainOutcome(NamedTuple):
    """All that a retrain has to say."""

    models: list[Retrained]
    understood: list[str]  # how the columns were read
    left_out: list[str]  # a line for each row that was not used
    notes: list[str]

    @property
    def ids(self) -> list[str]:
        return [model.id for model in self.models]

    @property
    def verdict_lines(self) -> list[str]:
        return [line for model in self.models for line in model.verdict_lines()]

    def report(self) -> str:
        scores = (list(model.lines()) for model in self.models)
        sections = [self.understood, self.left_out, *scores, self.notes, self.verdict_lines]
        return "\n\n".join("\n".join(section) for section in sections if section)
