"""The models of a Compare sheet, grouped as the papers have them, with the scores that the papers print."""

from typing import NamedTuple

from frpxl.commands.publication import paper_scores
from frpxl.estimates.models import paper
from frpxl.estimates.models.headline import headline_names
from frpxl.estimates.problems import BOND, STRAIN, STRENGTH, Problem

# The first two of each are drawn as bars.
METRICS = {
    STRAIN: ("RMSE", "MAPE", "MAE", "R"),
    STRENGTH: ("RMSE", "MAPE", "MAE", "R"),
    BOND: ("RMSE", "IAE", "COV", "R2"),
}
ERRORS = ("RMSE", "MAE")  # which have the unit of the tests


class Group(NamedTuple):
    """Models of one kind."""

    title: str
    names: list[str]
    is_learned: bool = True


def groups(problem: Problem) -> list[Group]:
    """Every model of the catalogue, once."""
    found = [
        Group("frpxl's models", headline_names(problem)),
        Group("Published equations", [equation.name for equation in problem.equations], is_learned=False),
    ]
    learners = list(paper.TITLES.get(problem, ()))
    if problem is STRAIN:
        single = [name for name in learners if name in paper_scores.STRAIN_TABLE_2]
        found.append(Group("The paper's single learners", single))
        found.append(Group("The paper's ensembles", [name for name in learners if name not in single]))
    elif learners:
        found.append(Group("The paper's learners", learners))
    return found


def printed(problem: Problem) -> dict[str, dict[str, float]]:
    """By model and metric. Strains and ratios are in per cent."""
    if problem is STRAIN:
        return paper_scores.as_numbers(paper_scores.STRAIN_TABLE_3 | paper_scores.STRAIN_TABLE_2)
    return paper_scores.of_bond_models() if problem is BOND else {}
