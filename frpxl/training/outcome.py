"""What a retrain found, for the user to accept or not."""

from collections.abc import Iterator
from typing import NamedTuple

from frpxl.evaluation.metrics import Scores
from frpxl.models.paper import paper_scale
from frpxl.problems import Problem


class ScoreChange(NamedTuple):
    model: str
    tests: str  # which tests, and how they were held out
    current: Scores
    new: Scores


class Retrained(NamedTuple):
    problem: Problem
    id: str
    published_tests: int
    own_tests: int
    comparisons: list[ScoreChange]

    def lines(self) -> Iterator[str]:
        counts = f"{self.published_tests:,} published tests and {self.own_tests:,} of yours"
        yield f"New {self.problem.name} models {self.id}, from {counts}. Current -> new:"
        scale, unit = paper_scale(self.problem.measured), self.problem.measured.dimension.si or "% strain"
        for model, tests, current, new in self.comparisons:
            rmse = f"RMSE {scale * current['RMSE']:.3g} -> {scale * new['RMSE']:.3g} {unit}"
            yield f"  {model}, {tests}: {rmse}, MAPE {current['MAPE']:.1f} -> {new['MAPE']:.1f} %"


class RetrainOutcome(NamedTuple):
    models: list[Retrained]
    understood: list[str]  # how the columns were read
    left_out: list[str]  # a line for each row that was not used
    notes: list[str]

    @property
    def ids(self) -> list[str]:
        return [model.id for model in self.models]

    def report(self) -> str:
        sections = [self.understood, self.left_out, *(list(model.lines()) for model in self.models), self.notes]
        return "\n\n".join("\n".join(section) for section in sections if section)
