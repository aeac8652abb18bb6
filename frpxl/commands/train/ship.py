"""Train the shipped models: `python -m frpxl.commands.train.ship models`."""

from pathlib import Path

import typer

from frpxl.commands.train import paper_learners
from frpxl.commands.train.model_files import build, joined
from frpxl.core.files import replacing
from frpxl.estimates import databases
from frpxl.estimates.models import paper_models, stored_model
from frpxl.estimates.problems import PROBLEMS


def ship(folder: Path) -> None:
    """Write each problem's models, with their scorecards, into FOLDER. Every step is seeded."""
    for problem in PROBLEMS.values():
        tests = databases.load(problem)
        files, facts, _ = build(problem, tests, shipping=True)
        facts["scorecard"] = joined(facts["scorecard"], paper_learners.scores(problem, tests))
        facts["credit"] = databases.credits(problem)
        typer.echo(f"{problem.name}: {stored_model.write(folder / problem.name, problem, files, facts)}")
    for name, content in paper_models.files_to_ship().items():
        with replacing(folder / "paper" / name) as scratch:
            scratch.write_bytes(content)


if __name__ == "__main__":
    typer.run(ship)
