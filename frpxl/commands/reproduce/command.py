"""`frpxl reproduce`: from the databases or a user's file to a folder with the report."""

from pathlib import Path
from typing import Unpack

from frpxl.commands.publication import users_tests
from frpxl.commands.publication.output_folders import refuse_used_folder
from frpxl.commands.reproduce import bond_paper, document, strain_paper
from frpxl.commands.reproduce.document import Listing, Report, ReportTable
from frpxl.commands.reproduce.protocol import AS_IN_THE_PAPER, Protocol
from frpxl.core.errors import FrpxlError
from frpxl.estimates.evaluation.protocols import Progress
from frpxl.estimates.problems import BOND, STRAIN, Problem
from frpxl.tables import ReadOptions

_PAPERS = {STRAIN: strain_paper.reproduce, BOND: bond_paper.reproduce}


def reproduce_paper(
    problem: Problem,
    folder: Path,
    source: Path | None = None,
    *,
    protocol: Protocol = AS_IN_THE_PAPER,
    overwrite: bool = False,
    progress: Progress | None = None,
    **options: Unpack[ReadOptions],
) -> tuple[Report, Path]:
    """The report, and the web page in `folder` that shows it."""
    refuse_used_folder(folder, overwrite=overwrite)
    if source is None:
        if options.get("columns") or options.get("sheet"):
            raise FrpxlError("--column and --sheet describe a FILE, and none was given.")
        report = _PAPERS[problem](None, progress, protocol)
    else:
        in_file = users_tests.by_problem(source, options)
        if problem not in in_file:
            held = " and ".join(other.name for other in in_file)
            raise FrpxlError(f"{source.name} holds {held} tests, and no measured {problem.measured.name}.")
        found = in_file[problem]
        report = _PAPERS[problem](found.tests, progress, protocol)
        reading = Listing(f"How {source.name} was read", "\n".join(found.understood))
        report = report._replace(reading=reading)
        if found.rejected:
            rows = [["sheet", "row", "why"], *([sheet, str(row), why] for sheet, row, why, _ in found.rejected)]
            report = report._replace(
                notes=[*report.notes, f"Rows left out: {len(found.rejected):,}. The last table lists them."],
                tables=[*report.tables, ReportTable("Rows left out", "No score counts these rows.", rows)],
            )
    return report, document.write(report, folder, progress)
