"""Report. It reads a copy of the open workbook, and writes its files under a name that is not yet in use."""

from functools import partial
from pathlib import Path

from frpxl.core.errors import FrpxlError
from frpxl.estimates.evaluation.protocols import Progress
from frpxl.hosts.excel import excel_commands, wire
from frpxl.hosts.excel.excel_commands import Dialogue
from frpxl.hosts.excel.freeze_and_compare import new_file
from frpxl.hosts.excel.jobs import in_background

_COVER = "For the cover: the project's name, then a semicolon and the revision."
_LONGEST_NAME_OFFERED = 200


def report() -> Dialogue[None]:
    """Save the PDF and the workbook of live formulas."""
    book = yield from excel_commands.active_workbook()
    question = "Calculation is set to manual, so the inputs that formulas give may be out of date. Go on?"
    if book.calculates_manually and not (yield excel_commands.confirm(question)):
        return
    with excel_commands.scratch_folder() as folder:
        copy = yield from excel_commands.save_copy(book, folder)
        if not (typed := (yield from _ask_for_cover(_project_name(copy)))):
            return
        output = new_file(book, "report", ".pdf")
        lines = yield from in_background("Reporting", _report, copy, output, typed, None)
        if not lines and (
            chosen := (yield excel_commands.choose_file("Choose the column forces that the last fill took"))
        ):
            lines = yield from in_background("Reporting", _report, copy, output, typed, Path(chosen))
    if lines:
        if output.exists():
            yield excel_commands.launch(output)
        yield excel_commands.say("\n".join(lines))


def _ask_for_cover(project: str) -> Dialogue[str]:
    """The name and the revision, or "" after Cancel. Excel's box cuts long text, which must not reach a cover."""
    if len(project) > _LONGEST_NAME_OFFERED:
        revision = yield excel_commands.ask_for_name("For the cover: the revision.", "A")
        return f"{project}; {revision}" if revision else ""
    typed = yield excel_commands.ask_for_name(_COVER, f"{project}; A")
    if typed and len(typed) >= wire.MAX_TEXT_LENGTH - 1:
        raise FrpxlError("That name may have been cut short. Type it on the template's Start sheet, or shorten it.")
    return typed or ""


def _project_name(copy: Path) -> str:
    from frpxl.commands.report.contents import project_of
    from frpxl.tables.formats.opening import InputFile

    return project_of(InputFile(copy)).name or copy.stem


def _report(source: Path, pdf: Path, cover: str, forces: Path | None, progress: Progress) -> list[str]:
    """What to tell the user. Nothing, if the forces of the last fill are needed."""
    from frpxl.commands.report import Project, report_file
    from frpxl.tables.last_fill import NeedsForces

    name, _, revision = cover.rpartition(";") if ";" in cover else (cover, "", "")
    write = partial(
        report_file, source, project=Project(name.strip(), revision.strip()), forces=forces, has_options=False
    )
    try:
        live = write(pdf.with_suffix(".xlsx"), progress=progress)
    except NeedsForces:
        return []
    if not live.has_members:
        return [live.summary]
    return [write(pdf, progress=progress).summary, f"The same in live formulas: {live.output}"]
