from pathlib import Path
from typing import Annotated

import typer

from frpxl.cli.console import Force


def command(
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The file to write; frpxl.xlsx or frpxl-design.xlsx if omitted."),
    ] = None,
    design: Annotated[bool, typer.Option("--design", help="The workbook for the design of members.")] = False,
    databases: Annotated[bool, typer.Option(help="Include the published tests, which may not be passed on.")] = True,
    us: Annotated[bool, typer.Option("--us", help="Start in US units.")] = False,
    force: Force = False,
) -> None:
    """Write the workbook of estimates, or that of design."""
    from frpxl.commands.workbook import build_template, file_name
    from frpxl.core.errors import FrpxlError
    from frpxl.core.files import refuse_to_overwrite

    output = output or Path(file_name(design=design))
    if output.suffix.lower() != ".xlsx":
        raise FrpxlError(f"{output} must end in .xlsx.")
    refuse_to_overwrite(output, overwrite=force)
    missing = build_template(output, design=design, databases=databases, us=us)
    typer.echo(f"Wrote {output}")
    if not design:
        typer.echo("For the design of columns and beams, add --design.")
    if databases and missing:
        typer.echo(f"It holds no published tests of {', '.join(missing)}: run `frpxl data` first to have them.")
