"""The learned models that ship, and that users retrain."""

import importlib
from collections.abc import Callable
from typing import Protocol, Self

from frpxl.core.arrays import Array, Tests
from frpxl.estimates.models.interface import Model
from frpxl.estimates.problems import BOND, PROBLEMS, STRAIN, Problem, Specimens


class Learned(Model, Protocol):
    @classmethod
    def fit(cls, problem: Problem, tests: Tests, *, shipping: bool = False) -> Self:
        """With `shipping`, the model remembers no single test."""

    @classmethod
    def restore(cls, problem: Problem, read: Callable[[str], bytes]) -> Self: ...

    def files(self) -> dict[str, bytes]: ...


# Name -> its class, the problems that have it, and its source. Classes are imported on first use.
_HEADLINE = {
    "recommended": ("recommended.Recommended", tuple(PROBLEMS.values()), "frpxl"),
    "stack": (
        "stack.Stack",
        (STRAIN,),
        "frpxl's own stack: the learners of Nguyen et al. (2026), correcting Teng et al. (2009)",
    ),
    "catboost": (
        "catboost_model.Boosted",
        (BOND,),
        "frpxl's own CatBoost: the learner of Kim et al. (2022), correcting Chen and Teng (2001)",
    ),
}


def learner(name: str) -> type[Learned]:
    module, _, class_name = _HEADLINE[name][0].partition(".")
    return getattr(importlib.import_module(f"frpxl.estimates.models.{module}"), class_name)


def source(name: str) -> str:
    """Where a learned model comes from."""
    return _HEADLINE[name][2]


def headline_names(problem: Problem) -> list[str]:
    return [name for name, (_, problems, _) in _HEADLINE.items() if problem in problems]


def fit_headline(problem: Problem, name: str, tests: Tests, *, shipping: bool = False) -> Callable[[Specimens], Array]:
    return learner(name).fit(problem, tests, shipping=shipping).predict
