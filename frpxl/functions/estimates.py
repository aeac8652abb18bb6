"""FRP_STRAIN, FRP_STRENGTH, FRP_BOND and their families."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from frpxl.core.errors import VALUE, CellError, FrpxlError, PassedIn
from frpxl.core.quantities import Word
from frpxl.core.units import LENGTH, STRESS
from frpxl.core.verdicts import Finding, Level, verdicts
from frpxl.core.words.missing import is_blank
from frpxl.estimates.equations import cubes
from frpxl.estimates.equations.bond import effective_length
from frpxl.estimates.models import catalogue, training_groups
from frpxl.estimates.models.catalogue import RECOMMENDED
from frpxl.estimates.models.interface import Model
from frpxl.estimates.problems import BOND, JOINT, PROBLEMS, STRAIN, Problem
from frpxl.estimates.specimen_inputs import EF, FC, FCU, SIDE, THICKNESS
from frpxl.functions.declaration import ESTIMATE, FIBRE, SHOW, UNITS, Answer, Argument, Block, Function, Rows

if TYPE_CHECKING:
    from frpxl.estimates.models.recommended import Recommended
    from frpxl.tables import FoundTests

MAX_CALIBRATION_TESTS = 1000
NEAREST_TESTS = 5
_ONE_PER_CENT = 0.01
RANGE_COLUMNS = ("5 %", "estimate", "95 %")

_MODEL = Word("model", "A name from FRP_MODELS. Add @ and an id to pin a stored model, as in recommended@ID")
_CHECKED_MODEL = Word("model", "The model to check against; the recommended one if omitted", default=RECOMMENDED)
_TESTS = Block("tests", "Your own tests of one series: a range whose header row names the arguments and the result")
_PAPERS_OWN = {"stack": "paper_stack", "catboost": "paper_catboost"}  # beside our models of the same learners
_SHORTCUTS = {
    STRAIN: "stack aci fib cnr shehata lorenzis youssef teng wei_wu ozbakkaloglu wu_wei fallah_pour",
    BOND: "catboost chen_teng kanakubo lu zhou wu_jiang",
}


def _model(problem: Problem, name: str) -> Model:
    try:
        return catalogue.model(problem, name)
    except catalogue.UnknownModel as error:
        raise CellError(VALUE, str(error)) from error


def _recommended(problem: Problem) -> Recommended:
    return cast("Recommended", _model(problem, RECOMMENDED))


def _estimate(problem: Problem, name: str | None, rows: Rows) -> Answer:
    model = _model(problem, name or rows.words["model"])
    return Answer(model.predict(rows.specimens(problem)), model.no_answer)


def _all(problem: Problem, rows: Rows) -> Answer:
    estimates = np.full((rows.size, len(catalogue.recipes(problem))), np.nan)
    reason = "this model has no answer here; CHECK with its name says why"
    specimens = rows.specimens(problem)
    for column, recipe in enumerate(catalogue.recipes(problem).values()):
        try:
            estimates[:, column] = recipe.load().predict(specimens)
        except FrpxlError:
            continue
    return Answer(estimates, reason)


def _check(problem: Problem, rows: Rows) -> Answer:
    model = _model(problem, rows.words["model"])
    specimens = rows.specimens(problem)
    estimates = model.predict(specimens)
    unanswered = Finding(Level.NO_ANSWER, np.isnan(estimates), model.no_answer)
    return Answer(verdicts([unanswered, *model.doubts(specimens, estimates)], rows.size, rows.us))


def _range(problem: Problem, rows: Rows) -> Answer:
    model = _recommended(problem)
    return Answer(model.interval(rows.specimens(problem)), model.no_answer)


def _calibrated(problem: Problem, rows: Rows) -> Answer:
    from frpxl.tables import tests_from_cells

    block = [row for row in rows.blocks["tests"] if not all(map(is_blank, row))]
    if len(block) > MAX_CALIBRATION_TESTS + 2:  # two rows of header at most
        raise CellError(VALUE, f"tests holds more than {MAX_CALIBRATION_TESTS:,} rows: retrain instead")
    if error := next((cell for row in block for cell in row if isinstance(cell, CellError)), None):
        raise PassedIn(error.code, error.reason)
    try:
        found = tests_from_cells(problem, rows.blocks["tests"][: _last_filled(rows.blocks["tests"])], us=rows.us)
    except FrpxlError as unreadable:
        raise CellError(VALUE, f"tests: {unreadable}") from unreadable
    if reason := unfit_to_calibrate(found):
        raise CellError(VALUE, f"tests: {reason}")
    kinds = " and ".join(sorted(set(training_groups.kinds(problem, found.tests))))
    no_answer = f"none of your tests is of this fibre: they are taken as {kinds}. State the fibre of both"
    return Answer(_recommended(problem).calibrated(rows.specimens(problem), found.tests), no_answer)


def unfit_to_calibrate(found: FoundTests) -> str:
    """Why these tests cannot calibrate an estimate, or ""."""
    from frpxl.estimates.models.plausibility import implausible_series, implausible_tests

    # Leaving a bad test out in silence would give a plausible number from other data than the user believes.
    if faulty := [rejected for rejected in found.rejected if rejected.is_fault]:
        return f"row {faulty[0].row}: {faulty[0].reason}"
    if found.tests.empty:
        first = "".join(f". Row {rejected.row}: {rejected.reason}" for rejected in found.rejected[:1])
        return f"no row is a usable test with a measured {found.problem.measured.name}{first}"
    if (series := found.tests["series"].nunique()) > 1:
        return f"calibration takes the tests of one series, and these are of {series}"
    reasons = [
        *implausible_series(found.problem, found.tests, found.unit).values(),
        *(
            f"row {found.tests['row'][at]}: {why}"
            for at, why in implausible_tests(found.problem, found.tests, found.unit).items()
        ),
    ]
    return reasons[0] if reasons else ""


def _last_filled(block: list[list[Any]]) -> int:
    return max((at + 1 for at, row in enumerate(block) if not all(map(is_blank, row))), default=1)


def _nearest(problem: Problem, rows: Rows) -> Answer:
    from frpxl.estimates.models.nearest import nearest_tests

    tests = nearest_tests(problem, rows.specimens(problem), NEAREST_TESTS)
    columns = {name: tests[name].tolist() for name in ("source", "row", "series")}
    for quantity in problem.test_screen.quantities:
        if quantity.name != "eco":
            unit = quantity.dimension.unit(rows.us)
            header = f"{quantity.name} ({unit})" if unit else quantity.name
            columns[header] = (tests[quantity.name] / quantity.dimension.size(rows.us)).tolist()
    columns["test/estimate"] = (
        tests[problem.measured.name] / _recommended(problem).predict(problem.specimens(tests))
    ).tolist()
    columns["distance"] = tests["distance"].tolist()
    return Answer([list(columns), *map(list, zip(*columns.values(), strict=True))])


def _sensitivity(problem: Problem, rows: Rows) -> Answer:
    names, model = [q.name for q in problem.arguments], _recommended(problem)
    # The first specimen is the one given, and each other has one input changed. An omitted one starts from its default.
    inputs, defaults = dict(rows.numbers), problem.with_defaults(rows.specimens(problem))
    steps = np.full(len(names), _ONE_PER_CENT)
    for is_backward in (False, True):
        for at, name in enumerate(names):
            inputs[name] = np.repeat(rows.numbers[name], len(names) + 1)
            inputs[name][at + 1] = defaults[name].item() * (1 + steps[at])
        if not is_backward:  # as where the FRP is as wide as the concrete
            steps[np.any([rule.broken(inputs)[1:] for rule in problem.rules], axis=0)] *= -1
    estimates = model.predict(rows._replace(numbers=inputs).specimens(problem))
    changes = (estimates[1:] / estimates[0] - 1) / steps
    return Answer([[name, change] for name, change in zip(names, (changes.round(12) + 0.0).tolist(), strict=True)])


def _family(problem: Problem) -> Iterator[Function]:
    units = problem.measured.dimension
    what = f"{problem.title} ({f'{units.si} or {units.us}' if units.si else 'a fraction'})"
    specimen: tuple[Argument, ...] = (*problem.arguments, UNITS)

    def declare(
        suffix: str,
        help: str,
        body: Any,
        arguments: tuple[Argument, ...] = specimen,
        last: tuple[Argument, ...] = (),
        **more: Any,
    ) -> Function:
        name = f"FRP_{problem.name}{suffix}".upper()
        arguments += (FIBRE,) * problem.specimen.has_fibre + last
        return Function(
            name,
            help,
            ESTIMATE,
            arguments,
            body,
            result=units,
            rules=problem.rules,
            problem=problem,
            specimen=problem.specimen,
            **more,
        )

    def estimate(suffix: str, model: str, by: str) -> Function:
        help = f"Estimate of the {what}, by {by}. Not a design value."
        if model in _PAPERS_OWN:
            help += f" The paper's own model is {_PAPERS_OWN[model]}."
        return declare(suffix, help, partial(_estimate, problem, model), model=model)

    interval: dict[str, Any] = {"layout": "columns", "columns": lambda: RANGE_COLUMNS, "model": RECOMMENDED}
    yield estimate("", RECOMMENDED, "the recommended model")
    yield declare(
        "_BY",
        f"Estimate of the {what}, by any model of the catalogue. Not a design value.",
        partial(_estimate, problem, None),
        (_MODEL, *specimen),
    )
    yield declare(
        "_ALL",
        f"Every model's estimate of the {what}: a header row, then a row for each specimen.",
        partial(_all, problem),
        last=(SHOW,),
        layout="columns",
        columns=lambda: list(catalogue.recipes(problem)),
        header=True,
    )
    yield declare(
        "_RANGE",
        f"5 % fractile, estimate and 95 % fractile of the {what}, for a specimen of a new series. Not design values.",
        partial(_range, problem),
        **interval,
    )
    yield declare(
        "_CHECK",
        f"OK, or why the estimate of the {problem.title} is refused or should be doubted.",
        partial(_check, problem),
        (*specimen, _CHECKED_MODEL),
        layout="status",
    )
    yield declare(
        "_NEAREST",
        f"The {NEAREST_TESTS} published {problem.name} tests most like one specimen. Needs the databases.",
        partial(_nearest, problem),
        layout="table",
        model=RECOMMENDED,
    )
    yield declare(
        "_SENSITIVITY",
        f"For one specimen, a row for each input: its name, and the % change of the recommended estimate of the "
        f"{problem.title} for 1 % more of it.",
        partial(_sensitivity, problem),
        layout="table",
        model=RECOMMENDED,
    )
    yield declare(
        "_CALIBRATED",
        f"5 % fractile, estimate and 95 % fractile of the {what}, updated by your own tests. Not design values.",
        partial(_calibrated, problem),
        (_TESTS, *specimen),
        **interval,
    )
    for name in _SHORTCUTS.get(problem, "").split():
        yield estimate(f"_{name}", name, catalogue.recipe(problem, name).source)


FUNCTIONS = [
    *(function for problem in PROBLEMS.values() for function in _family(problem)),
    Function(
        "FRP_BOND_LENGTH",
        "Effective bond length (mm or in) by Chen and Teng (2001): a longer bond carries no more.",
        ESTIMATE,
        (FC, EF, THICKNESS, UNITS),
        lambda rows: Answer(effective_length(rows.numbers["fc"], rows.numbers["Ef"] * rows.numbers["t"])),
        result=LENGTH,
        specimen=JOINT,
    ),
    Function(
        "FRP_FC_FROM_CUBE",
        "Cylinder strength (MPa or ksi) of concrete that was tested as cubes, by Table 2 of Kim et al. (2022).",
        ESTIMATE,
        (FCU, SIDE, UNITS),
        lambda rows: Answer(cubes.cylinder_strength(rows.numbers["fcu"], rows.numbers["side"]), cubes.TOO_STRONG),
        result=STRESS,
    ),
]
