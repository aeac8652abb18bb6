import sys
from pathlib import Path
from typing import Annotated

import typer

from frpxl.cli.console import Force


def command(
    output: Annotated[Path, typer.Option("--output", "-o", help="The add-in to write.")] = Path("frpxl.xlam"),
    python: Annotated[
        str | None, typer.Option(help="The full path of the Windows python.exe that has frpxl. This one by default.")
    ] = None,
    force: Force = False,
) -> None:
    """Build the Excel add-in. install.py does this, and registers it."""
    from frpxl.core.errors import FrpxlError
    from frpxl.core.files import refuse_to_overwrite
    from frpxl.hosts.excel import addin

    if output.suffix.lower() != ".xlam":
        raise FrpxlError(f"Excel loads an add-in only if its name ends in .xlam, and {output.name} does not.")
    refuse_to_overwrite(output, overwrite=force)
    addin.write(output, python or sys.executable)
    typer.echo(f"Wrote {output}")
    if python is None and sys.platform != "win32":
        typer.echo("It names this computer's Python, and only Excel on Windows can use it: give --python.")
