from pathlib import Path
from typing import Annotated

import typer

from frpxl.cli.console import Columns, Sheet, Units, is_us, progress_bar


def command(
    file: Annotated[Path | None, typer.Argument(help="Your own tests, to add to the published ones.")] = None,
    use: Annotated[bool, typer.Option("--use", help="Activate the new models.")] = False,
    column: Columns = None,
    sheet: Sheet = None,
    units: Units = None,
) -> None:
    """Retrain, and score the new models beside the current ones."""
    from frpxl.models import store_writer
    from frpxl.training import retrain

    with progress_bar() as progress:
        outcome = retrain(file, progress, columns=column or (), sheet=sheet, us=is_us(units))
    typer.echo(outcome.report() + "\n")
    if use:
        store_writer.activate(outcome.ids)
        typer.echo("The new models are active. To undo: frpxl models back")
    else:
        typer.echo(f"Nothing has changed yet. To accept: frpxl models use {' '.join(outcome.ids)}")
