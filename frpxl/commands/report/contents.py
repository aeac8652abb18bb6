"""Finding what a file holds for a package: its schedules of members, and its tables of specimens."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from frpxl.commands.fill.forces import Forces
from frpxl.commands.fill.previous_results import earlier_columns
from frpxl.commands.fill.requests import Request, requests_for
from frpxl.commands.report.project import Project
from frpxl.commands.template_sheets import Role, sheets_to_read, sheets_with_loads
from frpxl.commands.workbook.builder import units_switch
from frpxl.commands.workbook.builder.grid import FIRST_ROW, HEADER_ROW, Grid
from frpxl.commands.workbook.builder.pages import WORKING
from frpxl.commands.workbook.check_sheets import grid_of
from frpxl.commands.workbook.estimates import CYLINDERS, JOINTS
from frpxl.core.errors import FrpxlError
from frpxl.design import CHECKS
from frpxl.tables import last_fill
from frpxl.tables.formats.opening import InputFile
from frpxl.tables.layout import NoTable
from frpxl.tables.reading import Reading
from frpxl.tables.schedules import Schedule
from frpxl.tables.search import search
from frpxl.tables.sheet import Sheet, label
from frpxl.tables.specimens import read_specimens
from frpxl.tables.table import Table


class Found(NamedTuple):
    """One table. It has a check and a schedule, or else specimens of the request's kind."""

    reading: Reading
    request: Request
    schedule: Schedule | None = None


@dataclass
class Contents:
    """`understood` says how each table was read, and `left_out` what is in the file and not in the package."""

    source: Path
    forces: Path | None
    project: Project
    tables: list[Found]
    left_out: list[str] = field(default_factory=list)

    @property
    def understood(self) -> list[str]:
        return [line for table in self.tables for line in table.reading.understood]


def read_contents(
    book: InputFile,
    project: Project,
    *,
    forces: Path | None,
    columns: Iterable[str],
    sheet: str | None,
    us: bool | None,
    has_options: bool,
    with_specimens: bool,
) -> Contents:
    """Each sheet is read as `fill` reads it."""
    names = sheets_to_read(book, sheet, Role.ROWS)
    hidden = [name for name in book.names if name not in (*book.visible, *names, WORKING)]
    left_out = [f"The sheet {name} is hidden, and was not read." for name in hidden]
    if book.is_template:
        project = Project(*(given or own for given, own in zip(project, project_of(book), strict=True)))
    if book.is_template and sheet is None:
        if not with_specimens:
            names = [name for name in names if name not in (CYLINDERS.name, JOINTS.name)]
        examples = _sheets_of_examples(book, names)
        names = [name for name in names if name not in examples]
        left_out += [f"The sheet {name} holds only the template's examples." for name in examples]
    beside = sheets_with_loads(book)
    loads = Forces(lambda: map(book.sheet, beside)) if forces is None else Forces.of_file(forces)
    read = partial(_read, us=us, forces=loads, with_specimens=with_specimens)
    tables, skipped = search(book, names, columns, read, has_options)
    if not (tables := [table for table in tables if table.reading.size]):
        raise FrpxlError(f"{book.path.name} has no rows under its header.")
    return Contents(book.path, forces, project, tables, [*loads.left_over(), *left_out, *skipped])


def _read(table: Table, us: bool | None, forces: Forces, with_specimens: bool) -> Found:
    if not forces.file:
        last_fill.refuse_forgotten_forces(table)
    table.results = earlier_columns(table)
    request = requests_for(table, (), has_forces=bool(forces.file))[0]
    if check := request.kind.check:
        schedule = forces.join_to(table, check, us)
        return Found(schedule.reading, request, schedule)
    if not with_specimens:
        message = f"this is a table of {request.kind.title}, which have estimates and no design. Write an .xlsx file."
        raise NoTable(table.sheet.say(message), 0.95)
    words = ["fibre"] * request.takes("fibre")
    return Found(read_specimens(table, request.kind, request.function.quantities, words, us), request)


def project_of(book: InputFile) -> Project:
    """What the template's first sheet says. Any other file says nothing."""
    if not book.is_template:
        return Project()
    start = book.sheet(units_switch.START).rows
    name, author = (
        label(start[row][column]) for row, column in (units_switch.PROJECT_PLACE, units_switch.AUTHOR_PLACE)
    )
    return Project(name, author=author)


def _sheets_of_examples(book: InputFile, names: Sequence[str]) -> list[str]:
    """Those of these sheets that the user has not touched. If that is all of them, the examples are the job."""
    grids = [grid for grid in (CYLINDERS, JOINTS, *map(grid_of, CHECKS.values())) if grid.name in names]
    untouched = [grid.name for grid in grids if _holds_only_examples(grid, book.sheet(grid.name))]
    return untouched if len(untouched) < len(grids) else []


def _holds_only_examples(grid: Grid, sheet: Sheet) -> bool:
    """Whether each row is still as the template had it, in either system of units."""
    rows = [sheet.rows[at] for at in range(FIRST_ROW, len(sheet.rows))]
    # An earlier template has no results before its inputs.
    shift = 0 if label(sheet.rows[HEADER_ROW][0]) != grid.fields[grid.name_key].title else grid.first_input
    places = {key: grid.position(key) - shift for key in grid.input_keys if not grid.fields[key].formula}
    typed = [{key: row[at] for key, at in places.items() if at < len(row) and label(row[at])} for row in rows]
    return any(
        all(row in examples for row in typed if row)
        for examples in (
            [{key: c[us] if isinstance(c, tuple) else c for key, c in each.items() if c} for each in grid.examples]
            for us in (False, True)
        )
    )
