"""Every model, by problem and name."""

from functools import cache, partial

from frpxl.core.errors import FrpxlError
from frpxl.estimates.models import headline, store
from frpxl.estimates.models.equation_models import equation_recipe
from frpxl.estimates.models.interface import Model, Recipe
from frpxl.estimates.problems import Problem

RECOMMENDED = "recommended"


class UnknownModel(FrpxlError):
    pass


def _stored_recipe(problem: Problem, name: str) -> Recipe:
    return Recipe(
        problem,
        name,
        "stored",
        headline.source(name),
        "scored on held-out series",
        load=lambda: store.active(problem).model(name),
        fit=partial(headline.fit_headline, problem, name, shipping=True),
    )


@cache
def shipped_recipes(problem: Problem) -> dict[str, Recipe]:
    """The models that need no download."""
    entries = (
        *(_stored_recipe(problem, name) for name in headline.headline_names(problem)),
        *(equation_recipe(problem, e) for e in problem.equations),
    )
    return {recipe.name: recipe for recipe in entries}


@cache
def recipes(problem: Problem) -> dict[str, Recipe]:
    from frpxl.estimates.models.paper_models import RECIPES

    return shipped_recipes(problem) | {recipe.name: recipe for recipe in RECIPES if recipe.problem is problem}


def recipe(problem: Problem, name: str) -> Recipe:
    found = shipped_recipes(problem).get(name) or recipes(problem).get(name)
    if found is None:
        raise UnknownModel(f'there is no {problem.name} model "{name[:40]}"; FRP_MODELS lists them')
    return found


def model(problem: Problem, name: str) -> Model:
    """`name` may pin a stored model, as in stack@ID."""
    name, pinned, model_id = name.partition("@")
    found = recipe(problem, name)
    if not pinned:
        return found.load()
    if found.kind == "equation":
        raise UnknownModel(f"{name} has no versions to pin")
    stored = store.pinned(model_id, problem)
    if found.kind == "stored":
        return stored.model(name)
    from frpxl.estimates.models import paper_models

    return paper_models.model(stored, name, is_pinned=True)


def label(problem: Problem, name: str) -> str:
    """The name that gives today's numbers for good: stack@ID for a learned model."""
    if "@" in name or recipe(problem, name).kind == "equation":
        return name
    return f"{name}@{store.active(problem).id}"
