"""Which inputs matter in a set of tests, and against which each model's error drifts. Repeats count as one."""

from collections.abc import Iterator, Mapping
from functools import cached_property, partial

import numpy as np

from frpxl.commands.publication import input_figures, labels, model_names
from frpxl.commands.publication.figures import Picture
from frpxl.commands.publication.labels import Label
from frpxl.commands.publication.paper_table import Column, PaperTable, as_text
from frpxl.core.arrays import Array, Indices, Mask, Tests
from frpxl.estimates.evaluation import influence
from frpxl.estimates.problems import Problem

_VARIES = 1.05  # greatest over least; the measured sizes of like specimens differ by less
_AS_ONE = 0.999  # correlation
_FOR_HISTOGRAMS, _DRAWN_AGAINST_INPUTS = 30, 3  # different specimens; models
_TESTS = "The tests"


class InputImportance:
    """`predictions` are by caption, in the units of `quantities`. An input that is constant is left out."""

    def __init__(self, problem: Problem, tests: Tests, specimens: Indices, predictions: Mapping[str, Array]) -> None:
        self._problem, self._specimens, self._predictions = problem, specimens, predictions
        self._measured = labels.values(problem.measured, tests)
        complete = tests.assign(**problem.with_defaults(problem.specimens(tests)))
        given = {labels.label(q): labels.values(q, complete) for q in problem.arguments if tests[q.name].notna().any()}
        self.varying: dict[Label, Array] = {}
        self._together: dict[Label, list[Label]] = {}  # inputs whose effects these tests cannot tell apart
        for label, values in given.items():
            if values.max() > _VARIES * values.min():
                pairs = ((name, np.corrcoef(np.log([values, other]))[0, 1]) for name, other in self.varying.items())
                first = next((name for name, correlation in pairs if abs(correlation) > _AS_ONE), label)
                self.varying.setdefault(first, values)
                self._together.setdefault(first, []).append(label._replace(unit=""))

    def _of_specimens(self, values: Array) -> Array:
        return np.bincount(self._specimens, values) / np.bincount(self._specimens)

    @cached_property
    def _table(self) -> Array:
        return np.column_stack([self._of_specimens(values) for values in self.varying.values()])

    @cached_property
    def are_confounded(self) -> bool:
        """Whether some inputs together fix another, so that nobody can say which of them has the effect."""
        return len(self.varying) > 2 and influence.are_confounded(self._table)

    @cached_property
    def importance(self) -> dict[str, Array]:
        """For the tests and for each model, where it can be told."""
        results = {_TESTS: self._measured, **self._predictions} if len(self.varying) > 1 else {}
        results = {} if self.are_confounded else results
        found = {name: influence.importance(self._table, self._of_specimens(each)) for name, each in results.items()}
        return {name: shares for name, shares in found.items() if np.isfinite(shares).all()}

    @cached_property
    def trends(self) -> dict[str, tuple[Array, Mask]]:
        """For each model, where it can be told: the correlations, and which are beyond chance."""
        ratios = {name: self._measured / each for name, each in self._predictions.items()} if self.varying else {}
        found = {name: influence.trend(self._table, self._of_specimens(each)) for name, each in ratios.items()}
        return {name: trend for name, trend in found.items() if np.isfinite(trend[0]).any()}

    def tables(self) -> Iterator[PaperTable]:
        labels = [each[0] if len(each) == 1 else " with ".join(map(str, each)) for each in self._together.values()]
        counted = f"Each of the {len(set(self._specimens.tolist())):,} different specimens counts once."
        if self.importance:
            shares = np.array(list(self.importance.values()))
            columns = [Column(label, each.tolist(), 0) for label, each in zip(labels, shares.T, strict=True)]
            method = (
                "The share of the variance of the log of the result that each input explains in a product of powers, "
                f"averaged over the orders of the inputs. Inputs that vary together share theirs. {counted} The shares "
                "depend on how widely each input was varied. A model with too few answers has no row."
            )
            yield PaperTable(
                "Importance of each input (% of the variance)",
                [Column("Result of", list(self.importance)), *columns, Column("All", shares.sum(axis=1).tolist(), 0)],
                [method, *model_names.marks_explained(self.importance)],
            )
        if self.trends:
            cells = [
                [as_text(r, 2) + "*" * bool(is_real) for r, is_real in zip(*each, strict=True)]
                for each in self.trends.values()
            ]
            columns = [Column(label, each, 2) for label, each in zip(labels, zip(*cells, strict=True), strict=True)]
            method = (
                "Spearman's correlation of test/predicted with the input. Above 0, the model falls behind the tests "
                f"as the input grows. {counted} * beyond chance at 5 %, if the specimens are independent."
            )
            notes = [method, *model_names.marks_explained(self.trends)]
            yield PaperTable("Trend of each model's error", [Column("Model", list(self.trends)), *columns], notes)

    def pictures(self, closest: list[str], note: str = "") -> Iterator[Picture]:
        """`closest` are the models' captions, the best first, and `note` says how they were ranked."""
        columns = {label.for_figure: values for label, values in self.varying.items()}
        symbols = [",".join(label.symbol_in_tex for label in each) for each in self._together.values()]
        if columns and len(self._table) >= _FOR_HISTOGRAMS:
            measured = labels.label(self._problem.measured)
            yield Picture(
                "histograms",
                "The tests",
                partial(input_figures.histograms, columns | {measured.for_figure: self._measured}),
            )
            table = dict(zip([*symbols, measured.symbol_in_tex], [*columns.values(), self._measured], strict=True))
            yield Picture("correlation", "Correlation matrix", partial(input_figures.correlation_matrix, table))
        if self.importance:
            yield Picture(
                "importance", "Importance of each input", partial(input_figures.importance, self.importance, symbols)
            )
        if self.trends:
            yield Picture("trends", "Trend of each model's error", partial(input_figures.trends, self.trends, symbols))
            ratios = {name: self._measured / self._predictions[name] for name in closest[:_DRAWN_AGAINST_INPUTS]}
            yield Picture("errors", "The closest models' errors", partial(input_figures.errors, ratios, columns, note))
