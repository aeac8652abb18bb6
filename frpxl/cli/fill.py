from pathlib import Path
from typing import Annotated

import typer

from frpxl.cli.console import Columns, Encoding, Force, Forces, Sheet, Units, is_us


def command(
    file: Annotated[Path, typer.Argument(help="Cylinders, joints, columns or beams: .xlsx, .xlsm, .xls, .ods or CSV.")],
    functions: Annotated[
        list[str] | None,
        typer.Option(
            "--function",
            "-f",
            metavar="FUNCTION",
            help="A function to add, such as FRP_BOND_LU or FRP_STRAIN_BY:teng. If none, those that suit the table.",
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The new .xlsx or .csv file; FILE-filled if omitted.")
    ] = None,
    forces: Forces = None,
    columns: Columns = None,
    sheet: Sheet = None,
    units: Units = None,
    encoding: Encoding = None,
    force: Force = False,
) -> None:
    """Write a copy of a table with results and a status for each row."""
    from frpxl.commands.fill import fill_file

    outcome = fill_file(
        file,
        output,
        functions or (),
        columns=columns or (),
        sheet=sheet,
        us=is_us(units),
        encoding=encoding,
        forces=forces,
        overwrite=force,
    )
    typer.echo("\n".join([*outcome.understood, outcome.summary]))
