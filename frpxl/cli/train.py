from pathlib import Path
from typing import Annotated

import typer

from frpxl.cli.console import Columns, Encoding, Insist, Sheet, Tune, Units, is_us, progress_bar


def command(
    file: Annotated[Path | None, typer.Argument(help="Your own tests, to add to the published ones.")] = None,
    use: Annotated[bool, typer.Option("--use", help="Activate the new models.")] = False,
    force: Insist = False,
    only_mine: Annotated[bool, typer.Option("--only-mine", help="Leave out the published tests.")] = False,
    tune: Tune = False,
    column: Columns = None,
    sheet: Sheet = None,
    units: Units = None,
    encoding: Encoding = None,
) -> None:
    """Retrain, and score the new models beside the current ones."""
    from frpxl.commands.train import retrain
    from frpxl.estimates.models import store_writer

    with progress_bar() as progress:
        outcome = retrain(
            file,
            progress,
            only_mine=only_mine,
            tune=tune,
            columns=column or (),
            sheet=sheet,
            us=is_us(units),
            encoding=encoding,
        )
    typer.echo(outcome.report() + "\n")
    worse = [] if force else [model.id for model in outcome.models if model.is_worse]
    sound = [model_id for model_id in outcome.ids if model_id not in worse]
    if use and sound:
        store_writer.activate(sound, insist=True)
        typer.echo(f"Now active: {' '.join(sound)}. To undo: frpxl models back")
    elif sound:
        typer.echo(f"Nothing has changed yet. To accept: frpxl models use {' '.join(sound)}")
    if worse:
        typer.echo(f"Not activated, because they are worse. To insist: frpxl models use --force {' '.join(worse)}")
        raise typer.Exit(use)
