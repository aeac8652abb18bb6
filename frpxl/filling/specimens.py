"""The results for cylinders and joints."""

from collections.abc import Sequence
from typing import Any

from frpxl.errors import CellError, FrpxlError
from frpxl.filling.parts import Part, Result
from frpxl.filling.requests import Request
from frpxl.functions import FUNCTIONS
from frpxl.functions.declaration import Block
from frpxl.functions.estimates import unfit_to_calibrate
from frpxl.functions.table_calls import results
from frpxl.models import catalogue
from frpxl.problems import Problem
from frpxl.tables.reading import Reading
from frpxl.tables.sheet import label
from frpxl.tables.table import Table
from frpxl.tables.test_tables import tests_in
from frpxl.units import NUMBER
from frpxl.verdicts import NOTHING_AGAINST, Verdict


def fill_specimens(table: Table, requests: Sequence[Request], us: bool | None) -> Part:
    """The functions' results, and the verdict of each model behind them."""
    kind = requests[0].kind
    quantities = [quantity for request in requests for quantity in request.function.quantities]
    words = ["model"] if any(request.reads_model for request in requests) else []
    if words and not table.has(kind, "model"):
        name = next(request.name for request in requests if request.reads_model)
        raise FrpxlError(f"{name} needs a model: write {name}:NAME, or give the table a column headed model.")
    table.require(kind, [quantity.name for quantity in quantities if not quantity.optional])
    reading = Reading(table, kind, quantities, words + ["fibre"] * any(r.takes("fibre") for r in requests), us)
    part = Part(reading, [], {}, [])
    checked = set()
    for request in requests:
        function, problem = request.function, request.function.problem
        model = request.model or function.model or catalogue.RECOMMENDED
        given: dict[str, Any] = {} if request.reads_model else {"model": model}
        if problem and any(isinstance(argument, Block) for argument in function.arguments):
            given["tests"] = _own_tests(problem, reading, us)
        columns = results(reading, function, given)
        if function.layout == "status":
            columns = [[verdict.status for verdict in columns[0]]]
        headers = [f"{request.header} {name}" for name in function.columns()] or [request.header]
        dimension = function.result if function.layout != "status" else NUMBER
        part.results.extend(Result(h, cells, dimension) for h, cells in zip(headers, columns, strict=True))
        if problem is None or "tests" in given:
            part.verdicts[request.header] = [
                Verdict.of_error(cell) if isinstance(cell, CellError) else NOTHING_AGAINST for cell in columns[0]
            ]
        if problem and (key := (problem, given.get("model"))) not in checked:
            checked.add(key)
            check = f"FRP_{problem.name.upper()}_CHECK"
            part.verdicts[check if "tests" in given else request.header] = results(reading, FUNCTIONS[check], given)[0]
        if problem:
            names = [model] if not function.header else list(catalogue.shipped_recipes(problem))
            if request.reads_model:
                names = sorted({label(cell).lower() for cell in reading.words["model"]})
            known = (name for name in names if _is_known(problem, name))
            part.models.extend(f"{problem.name} {catalogue.label(problem, name)}" for name in known)
    return part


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
    )
    quantities = problem.test_screen.quantities
    header = [f"{quantity.name} ({quantity.dimension.si or 'fraction'})" for quantity in quantities]
    words = ["fibre"] * problem.specimen.has_fibre
    return [header + words, *problem.to_cell_units(found.tests)[problem.test_screen.names + words].to_numpy().tolist()]
