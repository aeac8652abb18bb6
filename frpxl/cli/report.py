from pathlib import Path
from typing import Annotated

import typer

from frpxl.cli.console import Columns, Encoding, Force, Forces, Sheet, Units, is_us, progress_bar


def command(
    file: Annotated[Path, typer.Argument(help="Any table that fill takes, or the template.")],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="A .pdf to sign, or an .xlsx of live formulas; FILE-report.pdf if omitted."
        ),
    ] = None,
    forces: Forces = None,
    project: Annotated[str, typer.Option(help="The project's name, for the cover.")] = "",
    revision: Annotated[str, typer.Option(help="Its revision, such as B.")] = "",
    prepared_by: Annotated[str, typer.Option(help="The designer's name.")] = "",
    columns: Columns = None,
    sheet: Sheet = None,
    units: Units = None,
    encoding: Encoding = None,
    force: Force = False,
) -> None:
    """Write the calculation of every member, for a checker who has no frpxl."""
    from frpxl.commands.report import Project, report_file

    with progress_bar() as progress:
        outcome = report_file(
            file,
            output,
            Project(project, revision, prepared_by),
            forces=forces,
            columns=columns or (),
            sheet=sheet,
            us=is_us(units),
            encoding=encoding,
            overwrite=force,
            progress=progress,
        )
    typer.echo("\n".join([*outcome.understood, outcome.summary]))
