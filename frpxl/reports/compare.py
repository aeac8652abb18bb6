"""`frpxl compare`: from a user's table of tests to a workbook and a folder of figures."""

from pathlib import Path
from typing import NamedTuple, Unpack

from frpxl.errors import FrpxlError
from frpxl.evaluation.protocols import Progress
from frpxl.files import refuse_to_overwrite
from frpxl.reports import comparison_book, figures, users_tests
from frpxl.reports.comparison import Comparison
from frpxl.reports.folders import refuse_used_folder
from frpxl.tables import FoundTests, ReadOptions

_MAX_REJECTED_SHOWN = 5


class Compared(NamedTuple):
    workbook: Path
    figures: Path
    found: list[FoundTests]
    comparisons: list[Comparison]

    def report(self) -> list[str]:
        """What was read, what was left out, and where the results are."""
        rejected = [f"Left out: {row}" for one in self.found for row in one.rejected]
        more = len(rejected) - _MAX_REJECTED_SHOWN
        return [
            *(line for one in self.found for line in one.understood),
            *rejected[:_MAX_REJECTED_SHOWN],
            *([f"The Notes sheet lists {more:,} more that were left out."] if more > 0 else []),
            *(note for comparison in self.comparisons for note in comparison.notes()),
            f"Wrote {self.workbook}, and the figures in {self.figures}.",
        ]


def compare_file(
    source: Path,
    output: Path,
    *,
    overwrite: bool = False,
    progress: Progress | None = None,
    **options: Unpack[ReadOptions],
) -> Compared:
    """Score every model on the tests in `source`. The figures go beside `output`, in OUTPUT-figures."""
    if output.suffix.lower() != ".xlsx":
        raise FrpxlError(f"The comparison is a workbook, so {output.name} must end in .xlsx.")
    folder = output.with_name(f"{output.stem}-figures")
    refuse_to_overwrite(output, overwrite=overwrite, source=source)
    refuse_used_folder(folder, overwrite=overwrite)
    found = list(users_tests.by_problem(source, options).values())
    comparisons = [Comparison.of(one.problem, one.tests, progress) for one in found if len(one.tests)]
    comparison_book.write(output, source.name, found, comparisons)
    pictures = [(each.problem.name, picture) for each in comparisons for picture in each.pictures()]
    for done, (problem, picture) in enumerate(pictures):
        if progress:
            progress("Drawing the figures", done, len(pictures))
        figures.save(picture.draw(), folder, f"{problem}-{picture.name}")
    return Compared(output, folder, found, comparisons)
