from enum import StrEnum
from typing import Annotated

import typer

from frpxl.cli.console import Insist, print_table
from frpxl.core.errors import FrpxlError
from frpxl.estimates.models import store


class Action(StrEnum):
    USE = "use"
    BACK = "back"


def command(
    action: Annotated[Action | None, typer.Argument(help="use: activate models. back: undo the last use.")] = None,
    ids: Annotated[list[str] | None, typer.Argument(help='The ids to use, or "shipped".')] = None,
    force: Insist = False,
) -> None:
    """List the stored models, activate some, or roll back."""
    from frpxl.estimates.models import store_writer

    if (action is Action.USE) != bool(ids):
        raise FrpxlError(
            "Use `frpxl models`, `frpxl models use ID...`, `frpxl models use shipped` or `frpxl models back`."
        )
    if ids:
        try:
            store_writer.activate(ids, insist=force)
        except store_writer.WorseModel as error:
            raise FrpxlError(f"{error} To use it all the same, add --force.") from error
    elif action is Action.BACK:
        store_writer.roll_back()
    rows, damaged = store.overview()
    print_table(rows)
    for line in damaged:
        typer.echo(line, err=True)
