"""From a user's file to its calculation package."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from frpxl.commands.report import overview
from frpxl.commands.report.contents import Contents, Found, read_contents
from frpxl.commands.report.members import Member, members_of, told_apart
from frpxl.commands.report.project import Project
from frpxl.core.errors import FrpxlError
from frpxl.core.files import refuse_to_overwrite
from frpxl.core.verdicts import Level
from frpxl.estimates.evaluation.protocols import Progress
from frpxl.estimates.models import store
from frpxl.tables.formats.opening import InputFile

MAX_ROWS = 5000  # members or specimens
_NO_PROJECT = Project()


class ReportOutcome(NamedTuple):
    """`warnings` name what the package lacks."""

    output: Path
    understood: list[str]
    tally: dict[str, int]  # the members or specimens at each level
    warnings: list[str]
    has_members: bool

    @property
    def summary(self) -> str:
        counts = ", ".join(f"{count:,} {level}" for level, count in self.tally.items())
        return "\n".join([f"Wrote {self.output}: {counts}", *self.warnings])


def report_file(
    source: str | PathLike[str],
    output: str | PathLike[str] | None = None,
    project: Project = _NO_PROJECT,
    *,
    forces: str | PathLike[str] | None = None,
    columns: Iterable[str] = (),
    sheet: str | None = None,
    us: bool | None = None,
    encoding: str | None = None,
    overwrite: bool = False,
    has_options: bool = True,
    progress: Progress = lambda *_: None,
) -> ReportOutcome:
    """Write a .pdf to sign, or an .xlsx of live formulas. Without `output`, it is NAME-report.pdf beside the source."""
    book, export = InputFile(Path(source), encoding), None if forces is None else Path(forces)
    path = book.path.with_name(f"{book.path.stem}-report.pdf") if output is None else Path(output)
    if path.suffix.lower() not in (".pdf", ".xlsx"):
        raise FrpxlError(f"Cannot write {path.name}: its name must end in .pdf or .xlsx.")
    for given in (book.path, export):
        refuse_to_overwrite(path, overwrite=overwrite, source=given)
    is_pdf = path.suffix.lower() == ".pdf"
    progress("Reading", 0, 1)
    contents = read_contents(
        book,
        project,
        forces=export,
        columns=columns,
        sheet=sheet,
        us=us,
        has_options=has_options,
        with_specimens=not is_pdf,
    )
    _refuse_too_many(contents)
    schedules = [
        members_of(check, found.schedule) if found.schedule and (check := found.request.kind.check) else []
        for found in contents.tables
    ]
    schedules = told_apart(schedules, [found.reading.table.sheet.name for found in contents.tables])
    members = [member for schedule in schedules for member in schedule]
    if is_pdf:
        from frpxl.commands.report.pdf.writing import write_pdf

        levels, warnings = [member.verdict.level for member in members], write_pdf(contents, members, path, progress)
    else:
        levels, warnings = _write_workbook(contents, schedules, members, path, progress), []
    return ReportOutcome(path, contents.understood, overview.tally(levels), contents.left_out + warnings, bool(members))


def _refuse_too_many(contents: Contents) -> None:
    def size(found: Found) -> int:
        member = found.schedule.members.member if found.schedule else None
        return found.reading.size if member is None else len(set(member.tolist()))

    if (rows := sum(map(size, contents.tables))) > MAX_ROWS:
        raise FrpxlError(f"A package takes {MAX_ROWS:,} members or specimens, and there are {rows:,}. Split the table.")


def _write_workbook(
    contents: Contents, schedules: list[list[Member]], members: list[Member], path: Path, progress: Progress
) -> list[Level]:
    from frpxl.commands.report.live.member_tables import member_tables
    from frpxl.commands.report.live.specimen_tables import specimen_tables
    from frpxl.commands.report.live.writing import write_workbook

    with store.snapshot():  # the same models for every sheet
        tables = [
            table._replace(sheet=found.reading.table.sheet.name * (len(contents.tables) > 1))
            for found, schedule in zip(contents.tables, schedules, strict=True)
            for table in (member_tables(schedule) if found.schedule else specimen_tables(found))
        ]
    write_workbook(contents, tables, members, path, progress)
    return [row.verdict.level for table in tables for row in table.rows]
