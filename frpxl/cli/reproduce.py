from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from frpxl.cli.console import Columns, Encoding, Force, Sheet, Tune, Units, is_us, progress_bar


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
    tune: Tune = False,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="One setting, as in depth=8 or paper_knn.k=5. Repeatable."),
    ] = None,
    folds: Annotated[int | None, typer.Option(help="This many random folds, in place of the paper's splits.")] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="Of the random splits.")] = 0,
    column: Columns = None,
    sheet: Sheet = None,
    units: Units = None,
    encoding: Encoding = None,
    force: Force = False,
) -> None:
    """A paper's tables and figures, beside its printed values."""
    from frpxl.commands.reproduce import document
    from frpxl.commands.reproduce.command import reproduce_paper
    from frpxl.commands.reproduce.protocol import Protocol
    from frpxl.estimates.problems import PROBLEMS

    folder = output or Path(f"reproduce-{paper}")
    with progress_bar() as progress:
        report, page = reproduce_paper(
            PROBLEMS[paper],
            folder,
            file,
            protocol=Protocol(folds, seed, tune, settings or ()),
            columns=column or (),
            sheet=sheet,
            us=is_us(units),
            encoding=encoding,
            overwrite=force,
            progress=progress,
        )
    typer.echo(document.text(report))
    typer.echo(f"\nThe same tables, with the figures{' and the learned rules' if report.rules else ''}: {page}")
