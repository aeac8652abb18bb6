"""Train the shipped models: `python -m frpxl.training.ship models`."""

from pathlib import Path

import typer

from frpxl import databases
from frpxl.files import replacing
from frpxl.models import folders, paper
from frpxl.problems import PROBLEMS
from frpxl.training.building import build


def ship(folder: Path) -> None:
    """Write each problem's models, with their scorecards, into FOLDER. Every step is seeded."""
    for problem in PROBLEMS.values():
        files, facts, _ = build(problem, databases.load(problem), shipping=True)
        facts["credit"] = databases.credits(problem)
        typer.echo(f"{problem.name}: {folders.write(folder / problem.name, problem, files, facts)}")
    for name, content in paper.files_to_ship().items():
        with replacing(folder / "paper" / name) as scratch:
            scratch.write_bytes(content)


if __name__ == "__main__":
    typer.run(ship)
