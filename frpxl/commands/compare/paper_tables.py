"""A comparison's tables for a paper."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from frpxl.commands.compare.chosen_figures import metric_titles
from frpxl.commands.compare.comparison import Comparison
from frpxl.commands.publication import labels, model_names
from frpxl.commands.publication.compared_models import WITH_HOOP
from frpxl.commands.publication.paper_table import Column, PaperTable, as_text
from frpxl.commands.publication.repeats import METHOD, shared_name
from frpxl.core.arrays import Array
from frpxl.core.version import __version__
from frpxl.estimates import databases
from frpxl.estimates.evaluation.intervals import LEVEL, MIN_GROUPS, WIDEST
from frpxl.estimates.models import store
from frpxl.estimates.problems import Problem

_MAX_LEFT_OUT = 10  # that are listed under a table


def decimals_of(values: Array) -> int:
    """For about three digits."""
    return max(0, 2 - math.floor(math.log10(np.median(values))))


def _subject(comparison: Comparison) -> str:
    return comparison.problem.title.partition(" of ")[0]


def specimens(comparison: Comparison) -> PaperTable:
    """The user's own columns. One that is the same in every row becomes a note."""
    own = comparison.own
    constant = {header: cells[0] for header, cells in own.cells.items() if len(set(cells)) == 1 < len(cells)}
    columns = [Column.as_typed(header, cells) for header, cells in own.cells.items() if header not in constant]
    same = "; ".join(f"{header} = {as_text(cell)}" for header, cell in constant.items())
    return PaperTable("The specimens", [Column("Specimen", own.names), *columns], [f"For all: {same}."] * bool(same))


def _ratio_columns(comparison: Comparison, ratios: Sequence[Array]) -> list[Column]:
    return [Column(each.caption, cells.tolist(), 2) for each, cells in zip(comparison.contenders, ratios, strict=True)]


def ratios(comparison: Comparison) -> PaperTable:
    """Test over predicted for each test."""
    measured = comparison.measured
    test = Column(labels.label(comparison.problem.measured, "Test"), measured.tolist(), decimals_of(measured))
    columns = _ratio_columns(comparison, [measured / each.predicted for each in comparison.contenders])
    notes = model_names.marks_explained(comparison.predictions)
    return PaperTable(
        f"Test over predicted {_subject(comparison)}", [Column("Specimen", comparison.own.names), test, *columns], notes
    )


def repeats(comparison: Comparison) -> Iterator[PaperTable]:
    """The means of repeats, if there are any."""
    groups, measured = comparison.specimens, comparison.measured
    counts = np.bincount(groups)
    if counts.max() == 1:
        return

    def mean(values: Array) -> Array:
        return np.bincount(groups, values) / counts

    members: list[list[str]] = [[] for _ in counts]
    for group, name in zip(groups.tolist(), comparison.own.names, strict=True):
        members[group].append(name)
    names = list(map(shared_name, members))
    uses = Counter(names)
    names = [name if uses[name] == 1 else ", ".join(own[:3]) for name, own in zip(names, members, strict=True)]
    with np.errstate(all="ignore"):
        spread = np.sqrt(mean((measured - mean(measured)[groups]) ** 2) * counts / (counts - 1))
    label, decimals = labels.label(comparison.problem.measured), decimals_of(measured)
    columns = [
        Column("Specimen", names),
        Column("Tests", counts.tolist()),
        Column(label._replace(words="Mean"), mean(measured).tolist(), decimals),
        Column(label._replace(words="SD of"), spread.tolist(), decimals),
        *_ratio_columns(comparison, [mean(measured) / mean(each.predicted) for each in comparison.contenders]),
    ]
    method = f"{METHOD} SD is the sample standard deviation."
    title = f"Means of repeats, and mean test over predicted {_subject(comparison)}"
    yield PaperTable(title, columns, [method, *model_names.marks_explained(comparison.predictions)])


def statistics(comparison: Comparison) -> Iterator[PaperTable]:
    """The main scores with their intervals, for each group of tests."""
    decimals = {"mean": 2, "COV": 1, "MAPE": 1, "RMSE": decimals_of(comparison.measured) + 1}
    for group, scores in comparison.scores.items():

        def cell(name: str, metric: str, group: str = group) -> str:
            value, low, high = comparison.scores[group][name][metric], *comparison.intervals[group][name][metric]
            ends = f" [{as_text(low, decimals[metric])}, {as_text(high, decimals[metric])}]"
            return as_text(value, decimals[metric]) + ends * math.isfinite(high)

        columns = [Column("Model", list(comparison.predictions)), Column("n", [int(s["n"]) for s in scores.values()])]
        for metric, title in metric_titles(comparison).items():
            columns.append(Column(title, [cell(name, metric) for name in scores], decimals[metric]))
        columns.append(Column("R²", [each["R2"] for each in scores.values()], 2))
        title = f"Statistics of the {_subject(comparison)}" + f": {group.lower()}" * (len(comparison.scores) > 1)
        yield PaperTable(title, columns, [interval_note(comparison, group), *model_notes(comparison)])


def interval_note(comparison: Comparison, group: str) -> str:
    """How the intervals were found."""
    unit = "series" if comparison.counts_series(group) else "specimen, with its repeats,"
    holds = (
        ""
        if comparison.counts_series(group)
        else " They hold for more specimens like these, not for another laboratory."
    )
    return (
        f"COV is of test/predicted, with the standard deviation over n, not n − 1. The {100 * LEVEL:.0f} % confidence "
        f"intervals are from a jackknife that leaves out one {unit} at a time. They need {MIN_GROUPS} of those, and "
        f"one whose ends are over {WIDEST} times apart is not given.{holds}"
    )


def model_notes(comparison: Comparison) -> list[str]:
    """What must stand under the scores."""
    remarks = ((each.title, comparison.remarks(each)) for each in comparison.contenders)
    notes = [f"{title}: {'; '.join(texts)}." for title, texts in remarks if texts]
    return list(dict.fromkeys([*notes, *comparison.notes()[1:]]))


def references(comparison: Comparison) -> list[tuple[str, str]]:
    """What to cite, each under the name that the tables have."""
    problem, found = comparison.problem, {}
    for name, label in comparison.labels.items():
        pinned = ""
        if "@" in label:
            own = store.find(label.partition("@")[2]).manifest.get("own_tests")
            pinned = f". Model {label}, of frpxl {__version__}" + (
                f", retrained with {own:,} more tests" if own else ""
            )
        found[comparison.title(name)] = model_names.reference(problem, name.removesuffix(WITH_HOOP)) + pinned
    credits = [("Published tests behind the learned models", credit) for credit in databases.credits(problem)]
    is_learned = any("@" in comparison.labels[each.name] or "paper_" in each.name for each in comparison.contenders)
    return [*found.items(), ("The paper that is followed", model_names.paper_reference(problem)), *credits * is_learned]


def all_tables(
    comparisons: Sequence[Comparison], rejected: Mapping[Problem, Sequence[object]], most_tests: int
) -> Iterator[PaperTable]:
    """In the order of a paper. Those with a row for each test are left out for more tests than this."""
    seen: list[PaperTable] = []
    for comparison in comparisons:
        if len(comparison.tests) <= most_tests:
            if (table := specimens(comparison)) not in seen:  # strain and strength are of the same cylinders
                yield table._replace(title=f"{table.title} with a measured {_subject(comparison)}") if seen else table
                seen.append(table)
            yield ratios(comparison)
            yield from repeats(comparison)
        left_out = [f"Left out: {row}." for row in rejected[comparison.problem]]
        left_out = left_out if len(left_out) <= _MAX_LEFT_OUT else [f"{len(left_out):,} tests were left out."]
        yield from (table._replace(notes=[*table.notes, *left_out]) for table in statistics(comparison))
        for table in comparison.inputs.tables():
            yield table._replace(title=f"{table.title}: {_subject(comparison)}")
