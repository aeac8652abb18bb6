"""Train the shipped models: `python -m frpxl.training.ship models`."""

from pathlib import Path

import typer

from frpxl import databases
from frpxl.models import store_writer
from frpxl.problems import PROBLEMS
from frpxl.training.building import build


def ship(folder: Path) -> None:
    """Write each problem's models, with their scorecards, into FOLDER. Every step is seeded."""
    for problem in PROBLEMS.values():
        files, facts, _ = build(problem, databases.load(problem), shipping=True)
        facts["credit"] = databases.credits(problem)
        typer.echo(f"{problem.name}: {store_writer.write(folder / problem.name, problem, files, facts)}")


if __name__ == "__main__":
    typer.run(ship)
