"""Reproduce: a paper's tables and figures, on the published tests or on those of the open workbook."""

from pathlib import Path

from platformdirs import user_documents_path

from frpxl.core.files import unused_name
from frpxl.estimates.evaluation.protocols import Progress
from frpxl.estimates.problems import Problem
from frpxl.hosts.excel import excel_commands
from frpxl.hosts.excel.excel_commands import Dialogue
from frpxl.hosts.excel.freeze_and_compare import new_file
from frpxl.hosts.excel.jobs import in_background


def reproduce(problem: Problem) -> Dialogue[None]:
    """Write the report into a folder whose name is not yet in use, and open it."""
    book = yield from excel_commands.workbook_if_any()
    name = f"reproduce-{problem.name}"
    with excel_commands.scratch_folder() as scratch:
        copy, folder = None, unused_name(user_documents_path(), name, "")
        if book and (
            yield excel_commands.confirm(f"Use your tests in {book.name}? If not, the published ones are used.")
        ):
            copy = yield from excel_commands.save_copy(book, scratch)
            folder = new_file(book, name, "")
        page, origin = yield from in_background("Reproducing", _reproduce, problem, folder, copy)
    yield excel_commands.launch(page)
    yield excel_commands.say(f"Saved {page}\n\n{origin}")


def _reproduce(problem: Problem, folder: Path, source: Path | None, progress: Progress) -> tuple[Path, str]:
    from frpxl.commands.reproduce.command import reproduce_paper

    report, page = reproduce_paper(problem, folder, source, progress=progress, has_options=False)
    return page, report.notes[0]
