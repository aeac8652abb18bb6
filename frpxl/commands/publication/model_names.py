"""What a paper calls each model, the marks beside a name, and the references."""

from collections.abc import Iterable

from frpxl.estimates.models import catalogue, paper
from frpxl.estimates.problems import BOND, STRAIN, Problem

CAPPED, UNVERIFIED, PARTIAL, KNOWN, ANCHORED = "†", "‡", "§", "¶", "‖"
MARKS = {
    CAPPED: "a cap or a limit of the model governs for some tests",
    UNVERIFIED: "not verified against its source",
    PARTIAL: "scored only on the tests that it answers",
    KNOWN: "trained on some of these tests",
    ANCHORED: "for some tests it is only the equation that it corrects",
}
_OURS = {"recommended": "frpxl recommended", "stack": "frpxl stack", "catboost": "frpxl CatBoost"}
_AS_PRINTED = {"paper_aci": "ACI 440.2R-17, as in Nguyen et al.", "paper_cnr": "CNR-DT 200, as in Nguyen et al."}
_CITED = {STRAIN: "Nguyen et al. (2026)", BOND: "Kim et al. (2022)"}
_PAPERS = {
    STRAIN: "Investigation of Ensemble Machine Learning Models for Estimating the Ultimate Strain of FRP-Confined "
    "Concrete Columns. Materials 19, 189. doi:10.3390/ma19010189",
    BOND: "Ensemble Machine Learning-Based Approach for Predicting of FRP–Concrete Interfacial Bonding. "
    "Mathematics 10, 231",
}
# Each equation's number among the references of the paper that scores it.
_NUMBERS = {
    STRAIN: {"aci": 53, "fib": 54, "cnr": 55, "shehata": 56, "lorenzis": 57, "youssef": 58, "teng": 19, "wei_wu": 59}
    | {"ozbakkaloglu": 14, "wu_wei": 60, "fallah_pour": 61},
    BOND: {"kanakubo": 8, "lu": 12, "wu_jiang": 14},  # it gives one number to both Chen and Zhou
}


def title(problem: Problem, name: str) -> str:
    """As a table or a figure has it. `name` may be pinned."""
    name = name.partition("@")[0]
    titles = _OURS | _AS_PRINTED | paper.TITLES.get(problem, {})
    return titles.get(name) or catalogue.recipe(problem, name).source.partition(", ")[0]


def marks_explained(texts: Iterable[str]) -> list[str]:
    """A line for each mark that these names carry."""
    used = set("".join(texts))
    return [f"{mark} {meaning}" for mark, meaning in MARKS.items() if mark in used]


def _paper_of(problem: Problem) -> Problem:
    return BOND if problem is BOND else STRAIN


def reference(problem: Problem, name: str) -> str:
    """A model's source, and where its full reference stands."""
    recipe, cited = catalogue.recipe(problem, name.partition("@")[0]), _paper_of(problem)
    number = _NUMBERS[cited].get(recipe.name.removeprefix("paper_"))
    return recipe.source + f". Reference [{number}] of {_CITED[cited]}" * bool(number)


def paper_reference(problem: Problem) -> str:
    """Of the paper that this problem's comparison follows."""
    return f"{_CITED[_paper_of(problem)]}. {_PAPERS[_paper_of(problem)]}"
