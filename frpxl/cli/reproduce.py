from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from frpxl.cli.console import Columns, Encoding, Force, Sheet, Units, is_us, progress_bar


class Paper(StrEnum):
    strain = "strain"
    bond = "bond"


def command(
    paper: Annotated[Paper, typer.Argument(help="Which paper.")],
    file: Annotated[
        Path | None, typer.Argument(help="A table of tests to use instead of the downloaded databases.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The folder for the report; reproduce-PAPER if omitted."),
    ] = None,
    column: Columns = None,
    sheet: Sheet = None,
    units: Units = None,
    encoding: Encoding = None,
    force: Force = False,
) -> None:
    """A paper's tables and figures, beside its printed values."""
    from frpxl.commands.reproduce import document
    from frpxl.commands.reproduce.command import reproduce_paper
    from frpxl.estimates.problems import PROBLEMS

    folder = output or Path(f"reproduce-{paper}")
    with progress_bar() as progress:
        report, page = reproduce_paper(
            PROBLEMS[paper],
            folder,
            file,
            columns=column or (),
            sheet=sheet,
            us=is_us(units),
            encoding=encoding,
            overwrite=force,
            progress=progress,
        )
    typer.echo(document.text(report))
    typer.echo(f"\nThe same tables, with the figures{' and the learned rules' if report.rules else ''}: {page}")
