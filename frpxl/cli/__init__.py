"""The `frpxl` command. Each command imports its heavy parts only when it runs."""

import io
import sys

import typer

from frpxl.cli import addin, compare, data, doctor, fill, models, report, reproduce, serve, setup, train, workbook
from frpxl.core.errors import FrpxlError
from frpxl.core.garbage_collection import collect_garbage_rarely

app = typer.Typer(
    help="Spreadsheet functions for FRP-confined concrete and FRP-concrete bond.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for _module in (fill, report, compare, train, models, reproduce, workbook, data, doctor, addin, serve, setup):
    app.command(_module.__name__.rpartition(".")[2])(_module.command)


def main() -> None:
    collect_garbage_rarely()
    # A pipe on Windows cannot take every letter of a user's headers.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app()
    except (FrpxlError, OSError) as error:
        sys.exit(f"frpxl: {error}")
