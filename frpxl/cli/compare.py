from pathlib import Path
from typing import Annotated

import typer

from frpxl.cli.console import Columns, Encoding, Force, Sheet, Units, is_us, progress_bar


def command(
    file: Annotated[Path, typer.Argument(help="A table of tests, with a measured ecu, fcc or Pu.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The workbook to write; FILE-compared.xlsx if omitted.")
    ] = None,
    models: Annotated[
        list[str] | None,
        typer.Option("--model", "-m", metavar="NAME", help="A model to compare, such as teng. If none, all of them."),
    ] = None,
    column: Columns = None,
    sheet: Sheet = None,
    units: Units = None,
    encoding: Encoding = None,
    force: Force = False,
) -> None:
    """Every model against a table of tests, with the tables and figures for a paper."""
    from frpxl.commands.compare.command import compare_file

    output = output or file.parent / f"{file.stem}-compared.xlsx"
    with progress_bar() as progress:
        compared = compare_file(
            file,
            output,
            models=models or (),
            columns=column or (),
            sheet=sheet,
            us=is_us(units),
            encoding=encoding,
            overwrite=force,
            progress=progress,
        )
    typer.echo("\n".join(compared.report()))
