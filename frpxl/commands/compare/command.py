"""`frpxl compare`: from a user's table of tests to a workbook, and a folder of figures and of tables for a paper."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Unpack

from frpxl.commands.compare import chosen_figures, paper_tables, workbook
from frpxl.commands.compare.comparison import Comparison
from frpxl.commands.publication import figures, users_tests
from frpxl.commands.publication.latex import write_latex
from frpxl.commands.publication.output_folders import refuse_used_folder
from frpxl.commands.publication.word import write_word
from frpxl.core.errors import FrpxlError
from frpxl.core.files import refuse_to_overwrite
from frpxl.estimates.evaluation.protocols import Progress
from frpxl.estimates.models import catalogue
from frpxl.estimates.problems import PROBLEMS, Problem
from frpxl.tables import FoundTests, ReadOptions

MAX_TESTS_IN_PRINT = 300  # more are listed only in the workbook
_MAX_REJECTED_SHOWN = 5


class Compared(NamedTuple):
    """What was written, and from what."""

    workbook: Path
    figures: Path
    found: list[FoundTests]
    comparisons: list[Comparison]

    def report(self) -> list[str]:
        """What was read, what was left out, and where the results are."""
        rejected = list(dict.fromkeys(f"Left out: {row}" for one in self.found for row in one.rejected))
        more = len(rejected) - _MAX_REJECTED_SHOWN
        return [
            *(line for one in self.found for line in one.understood),
            *rejected[:_MAX_REJECTED_SHOWN],
            *([f"The Notes sheet lists {more:,} more that were left out."] if more > 0 else []),
            *(note for comparison in self.comparisons for note in comparison.notes()),
            f"Wrote {self.workbook}. The figures, and the tables for Word and LaTeX, are in {self.figures}.",
        ]


def compare_file(
    source: Path,
    output: Path,
    *,
    models: Sequence[str] = (),
    overwrite: bool = False,
    progress: Progress | None = None,
    **options: Unpack[ReadOptions],
) -> Compared:
    """Score these models, or all, on the tests in `source`. The folder OUTPUT-figures goes beside `output`."""
    if output.suffix.lower() != ".xlsx":
        raise FrpxlError(f"The comparison is a workbook, so {output.name} must end in .xlsx.")
    folder = output.with_name(f"{output.stem}-figures")
    refuse_to_overwrite(output, overwrite=overwrite, source=source)
    refuse_used_folder(folder, overwrite=overwrite)
    found = list(users_tests.by_problem(source, options).values())
    chosen = _chosen(models, [one.problem for one in found if len(one.tests)])
    comparisons = [
        Comparison.of(one.problem, one.tests, one.own, chosen[one.problem], progress)
        for one in found
        if one.problem in chosen
    ]
    if not (shown := [comparison for comparison in comparisons if comparison.contenders]):
        raise FrpxlError(" ".join(["No model answers these tests.", *comparisons[0].notes()[2:]]))
    workbook.write(output, source.name, found, comparisons)
    _write_for_a_paper(shown, found, folder, progress)
    return Compared(output, folder, found, comparisons)


def _chosen(models: Sequence[str], problems: list[Problem]) -> dict[Problem, list[str]]:
    """The names for each problem that has one of them. With no names at all, every problem has none."""
    names = list(dict.fromkeys(name.strip().lower() for typed in models for name in typed.split(",") if name.strip()))
    found = {p: [name for name in names if name.partition("@")[0] in catalogue.recipes(p)] for p in problems}
    if unknown := [name for name in names if not any(name in own for own in found.values())]:
        known = ", ".join(dict.fromkeys(name for problem in problems for name in catalogue.recipes(problem)))
        raise FrpxlError(f'There is no model "{unknown[0][:40]}" for these tests. Choose among: {known}.')
    return {problem: own for problem, own in found.items() if own or not names}


def _write_for_a_paper(
    comparisons: list[Comparison], found: list[FoundTests], folder: Path, progress: Progress | None
) -> None:
    # A figure of an earlier run must not pass for one of this run.
    for problem in PROBLEMS:
        for name in chosen_figures.NAMES:
            for extension in figures.FORMATS:
                (folder / f"{problem}-{name}.{extension}").unlink(missing_ok=True)
    rejected = {one.problem: one.rejected for one in found}
    tables = list(paper_tables.all_tables(comparisons, rejected, MAX_TESTS_IN_PRINT))
    cited = dict.fromkeys(f"{name}: {text}." for each in comparisons for name, text in paper_tables.references(each))
    write_word(tables, list(cited), folder / "tables.docx")
    write_latex(tables, list(cited), folder / "tables.tex")
    pictures = [(each.problem.name, picture) for each in comparisons for picture in chosen_figures.pictures(each)]
    for done, (problem, picture) in enumerate(pictures):
        if progress:
            progress("Drawing the figures", done, len(pictures))
        figures.save(picture, folder, f"{problem}-")
