from pathlib import Path
from typing import Annotated

import typer

from frpxl.cli.console import Force


def command(
    output: Annotated[Path, typer.Option("--output", "-o", help="The .xlsx file to write.")] = Path("frpxl.xlsx"),
    databases: Annotated[bool, typer.Option(help="Include the published tests, which may not be passed on.")] = True,
    us: Annotated[bool, typer.Option("--us", help="Start in US units.")] = False,
    force: Force = False,
) -> None:
    """Write the template workbook."""
    from frpxl.commands.workbook import build_template
    from frpxl.core.errors import FrpxlError
    from frpxl.core.files import refuse_to_overwrite

    if output.suffix.lower() != ".xlsx":
        raise FrpxlError(f"{output} must end in .xlsx.")
    refuse_to_overwrite(output, overwrite=force)
    missing = build_template(output, databases=databases, us=us)
    typer.echo(f"Wrote {output}")
    if databases and missing:
        typer.echo(f"It holds no published tests of {', '.join(missing)}: run `frpxl data` first to have them.")
