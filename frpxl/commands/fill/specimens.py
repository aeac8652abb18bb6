"""The results for cylinders and joints."""

from collections.abc import Sequence
from typing import Any

from frpxl.commands.fill.answers import Answers, Part
from frpxl.commands.fill.requests import Request
from frpxl.core.errors import CellError, FrpxlError
from frpxl.core.units import NUMBER
from frpxl.core.verdicts import NOTHING_AGAINST, Verdict
from frpxl.estimates.models import catalogue
from frpxl.estimates.problems import Problem
from frpxl.functions import FUNCTIONS
from frpxl.functions.declaration import Block
from frpxl.functions.estimates import unfit_to_calibrate
from frpxl.functions.table_calls import results, with_findings
from frpxl.tables.measurements import tests_in
from frpxl.tables.reading import Reading
from frpxl.tables.sheet import label
from frpxl.tables.specimens import read_specimens
from frpxl.tables.table import Table


def fill_specimens(table: Table, requests: Sequence[Request], us: bool | None) -> Part:
    """The functions' results, and the verdict of each model behind them."""
    kind = requests[0].kind
    quantities = [quantity for request in requests for quantity in request.function.quantities]
    words = ["model"] if any(request.reads_model for request in requests) else []
    if words and not table.has(kind, "model"):
        name = next(request.name for request in requests if request.reads_model)
        raise FrpxlError(f"{name} needs a model: write {name}:NAME, or give the table a column headed model.")
    table.require(kind, [quantity.name for quantity in quantities if not quantity.optional])
    words += ["fibre"] * any(request.takes("fibre") for request in requests)
    reading = read_specimens(table, kind, quantities, words, us)
    given = {request: _given(request, reading, us) for request in requests}
    dimensions = {
        header: request.function.result if request.function.layout != "status" else NUMBER
        for request in requests
        for header in _headers(request)
    }
    models = [model for request in requests for model in _models(request, reading)]
    return Part(reading, dimensions, lambda rows: _answers(reading.part(rows), given), models)


def _headers(request: Request) -> list[str]:
    return [f"{request.header} {name}" for name in request.function.columns()] or [request.header]


def _model(request: Request) -> str:
    return request.model or request.function.model or catalogue.RECOMMENDED


def _given(request: Request, reading: Reading, us: bool | None) -> dict[str, Any]:
    """The arguments that are not the table's columns."""
    function = request.function
    given: dict[str, Any] = {} if request.reads_model else {"model": _model(request)}
    if function.problem and any(isinstance(argument, Block) for argument in function.arguments):
        given["tests"] = _own_tests(function.problem, reading, us)
    return given


def _models(request: Request, reading: Reading) -> list[str]:
    if not (problem := request.function.problem):
        return []
    names = list(catalogue.shipped_recipes(problem)) if request.function.header else [_model(request)]
    if request.reads_model:
        names = sorted({label(cell).lower() for cell in set(reading.words["model"])})
    return [f"{problem.name} {catalogue.label(problem, name)}" for name in names if _is_known(problem, name)]


def _answers(reading: Reading, arguments: dict[Request, dict[str, Any]]) -> Answers:
    answers, checked = Answers({}, {}), set()
    for request, given in arguments.items():
        function, problem = request.function, request.function.problem
        columns = results(reading, function, given)
        if function.layout == "status":
            columns = [[verdict.status for verdict in columns[0]]]
        answers.cells.update(zip(_headers(request), columns, strict=True))
        if problem is None or "tests" in given:
            found = [Verdict.of_error(cell) if isinstance(cell, CellError) else NOTHING_AGAINST for cell in columns[0]]
            answers.verdicts[request.header] = with_findings(reading, found)
        if problem and (key := (problem, given.get("model"))) not in checked:
            checked.add(key)
            check = f"FRP_{problem.name.upper()}_CHECK"
            subject = check if "tests" in given else request.header
            answers.verdicts[subject] = results(reading, FUNCTIONS[check], given)[0]
    return answers


def _is_known(problem: Problem, name: str) -> bool:
    try:
        catalogue.recipe(problem, name.partition("@")[0])
    except catalogue.UnknownModel:
        return False
    return True


def _own_tests(problem: Problem, reading: Reading, us: bool | None) -> list[list[Any]]:
    """The rows that have a measured value calibrate the rest."""
    table = reading.table
    found = tests_in(problem, table, table.sheet.name, us)
    if reason := unfit_to_calibrate(found):
        raise table.error(f"cannot calibrate: {reason.rstrip('.')}.")
    reading.explain(
        "calibration",
        "; ".join([f"by {len(found.tests):,} tests", *(f"not by row {r.row}, as {r.reason}" for r in found.rejected)]),
        found.headings,
    )
    quantities = problem.test_screen.quantities
    header = [f"{quantity.name} ({quantity.dimension.si or 'fraction'})" for quantity in quantities]
    words = ["fibre"] * problem.specimen.has_fibre
    return [header + words, *problem.to_cell_units(found.tests)[problem.test_screen.names + words].to_numpy().tolist()]
