"""Options and output that several commands share."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from frpxl.estimates.evaluation.protocols import Progress


class System(StrEnum):
    SI = "SI"
    US = "US"


Units = Annotated[
    System | None,
    typer.Option(case_sensitive=False, help="The units of columns that state none, and of the results of fill."),
]
Force = Annotated[bool, typer.Option("--force", help="Replace the output if it exists.")]
Forces = Annotated[
    Path | None,
    typer.Option(metavar="EXPORT", help="The column forces of ETABS or SAP2000, to join to the schedule by mark."),
]
Tune = Annotated[bool, typer.Option("--tune", help="Search for the settings of the papers' learners.")]
Insist = Annotated[bool, typer.Option("--force", help="Activate a model even if it is worse than the one before it.")]
Sheet = Annotated[str | None, typer.Option(help="The sheet that holds the table, if several do.")]
Encoding = Annotated[str | None, typer.Option(help="Of a CSV file, such as cp1251 or utf-8; guessed if omitted.")]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        "-c",
        metavar="NAME=COLUMN[:UNIT]",
        help="Say what a column holds, by its header, number or letter: -c fco=Strength:psi, -c L=7. "
        "A minus changes its signs: -c Pu=-P.",
    ),
]


def is_us(units: System | None) -> bool | None:
    return None if units is None else units is System.US


def print_table(rows: Iterable[Sequence[object]]) -> None:
    """Print rows, the first being the header."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    header, *body = ([str(cell) for cell in row] for row in rows)
    table = Table(*header, box=box.SIMPLE_HEAD, pad_edge=False)
    for column in table.columns:
        column.overflow = "fold"
    for row in body:
        table.add_row(*row)
    Console(markup=False, emoji=False, highlight=False).print(table)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    from rich.console import Console
    from rich.progress import Progress as Bar

    console = Console(stderr=True)
    with Bar(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Starting")
        yield lambda what, done, total: bar.update(task, description=what, completed=done, total=total)
