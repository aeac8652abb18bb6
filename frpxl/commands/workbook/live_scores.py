"""Formulas that read FRP_SCORECARD, so that a sheet follows a retrain."""

from frpxl.commands.workbook.builder.calculator import Formula
from frpxl.commands.workbook.builder.pages import Pages, fitted
from frpxl.commands.workbook.compared_models import ERRORS
from frpxl.core.units import FRACTION
from frpxl.estimates.models import catalogue
from frpxl.estimates.problems import Problem
from frpxl.functions.tools import SCORECARD_COLUMNS

PROTOCOL_TITLES = {"series": "Series held out", "random": "Random folds"}
_SPARE_ROWS = 20  # for the models of a later frpxl


def metric_title(problem: Problem, metric: str) -> str:
    """With its unit."""
    if metric in ERRORS:
        return f"{metric} ({problem.measured.dimension.si or '%'})"
    return {"R": "R", "R2": "R²"}.get(metric, f"{metric} (%)")


class LiveScores:
    """Makes the one call of a problem, on the hidden sheet."""

    def __init__(self, pages: Pages, problem: Problem) -> None:
        self.problem = problem
        height = len(catalogue.recipes(problem)) + _SPARE_ROWS
        call = fitted(f'FRP_SCORECARD("{problem.name}")', height, len(SCORECARD_COLUMNS))
        self._columns = dict(zip(SCORECARD_COLUMNS, pages.add_table_call(call, SCORECARD_COLUMNS, height), strict=True))

    def _cell(self, model: str, column: str) -> str:
        return f'INDEX({self._columns[column]},MATCH("{model}",{self._columns["model"]},0))'

    def score(self, model: str, protocol: str, metric: str, *, otherwise: str = "NA()") -> Formula:
        """An error of strain is in per cent, as the paper prints it."""
        cell = self._cell(model, f"{protocol} {metric}")
        scale = "*100" if metric in ERRORS and self.problem.measured.dimension is FRACTION else ""
        return Formula(f"IF(ISNUMBER({cell}),{cell}{scale},{otherwise})")

    def origin(self) -> str:
        """A formula for a line that says whose scores these are."""
        models = self._cell(self.problem.anchor, "id")
        said = f'"Our scores are those of the active models, "&{models}&". After a retrain they include your tests."'
        return f'IFERROR({said},"No scores: the frpxl add-in is not loaded, or the active models are damaged.")'
