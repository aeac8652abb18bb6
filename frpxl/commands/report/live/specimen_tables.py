"""The live tables of cylinders and joints: the recommended estimates with their ranges, and the equations."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from frpxl.commands.report.contents import Found
from frpxl.commands.report.live.table import LiveInput, LiveRow, LiveTable
from frpxl.commands.workbook.estimates import SUBTITLE
from frpxl.core.arrays import Array, Mask, Texts
from frpxl.core.quantities import Quantity
from frpxl.core.verdicts import Level, combined
from frpxl.core.words import fibres
from frpxl.estimates.models import catalogue
from frpxl.estimates.models.equation_models import EquationModel
from frpxl.estimates.models.recommended import Recommended
from frpxl.estimates.problems import PROBLEMS, Problem
from frpxl.formulas.expressions import Value
from frpxl.formulas.references import Reference
from frpxl.formulas.steps import Solved, Step
from frpxl.formulas.vectors import ExpressionArray
from frpxl.functions import FUNCTIONS
from frpxl.functions.declaration import FIBRE
from frpxl.functions.estimates import RANGE_COLUMNS
from frpxl.functions.table_calls import results
from frpxl.tables.names import names_of
from frpxl.tables.reading import Reading
from frpxl.tables.sheet import label
from frpxl.xlsx import style


def specimen_tables(found: Found) -> Iterator[LiveTable]:
    """One for each system of units."""
    reading = found.reading
    problems = [problem for problem in PROBLEMS.values() if problem.specimen is found.request.function.specimen]
    specimen = problems[0].specimen
    rows = _rows(reading, problems)

    is_refused = np.array([row.is_refused for row in rows])
    inputs = [_input(quantity, reading.numbers[quantity.name], is_refused) for quantity in specimen.arguments]
    steps = {each.argument.name: each.step for each in inputs}
    cells = reading.words.get(FIBRE.name, [None] * reading.size)
    kinds = np.array([fibres.kind_of(label(cell)) for cell in cells], dtype=object)
    if specimen.has_fibre:
        inputs.append(LiveInput(Step(FIBRE.name, "Guessed from Ef and ffu where blank", kinds), FIBRE, kinds != ""))
    with np.errstate(all="ignore"):
        estimates = [step for problem in problems for step in _estimates(problem, steps, kinds)]
        rules = [(rule.broken(steps), rule.reason) for rule in specimen.rules]

    ids = ", ".join(f"{problem.name} {catalogue.label(problem, catalogue.RECOMMENDED)}" for problem in problems)
    for us in dict.fromkeys(reading.us.tolist()):
        yield LiveTable(
            name=specimen.title.capitalize(),
            subtitle=f"{SUBTITLE} Models: {ids}",
            colour=style.ESTIMATE_COLOUR,
            us=us,
            inputs=inputs,
            results=estimates,
            rules=rules,
            rows=[row for row in rows if reading.us[row.at] == us],
            results_first=True,
        )


def _rows(reading: Reading, problems: Sequence[Problem]) -> list[LiveRow]:
    checks = {problem.name: results(reading, FUNCTIONS[f"FRP_{problem.name.upper()}_CHECK"])[0] for problem in problems}
    rows = []
    for at, name in enumerate(names_of(reading)):
        verdict = combined({problem: verdicts[at] for problem, verdicts in checks.items()})
        rows.append(LiveRow(name, int(reading.rows[at]) + 1, at, verdict, verdict.level is Level.REFUSED))
    return rows


def _input(quantity: Quantity, numbers: Array, is_refused: Mask) -> LiveInput:
    """A refused row gets no cells, and a typical number keeps it from upsetting the models."""
    values = np.where(is_refused, quantity.typical, numbers)
    return LiveInput(Step(quantity.name, quantity.meaning, values, quantity.dimension), quantity, ~np.isnan(values))


def _estimates(problem: Problem, steps: Mapping[str, Step], kinds: Texts) -> Iterator[Step]:
    dimension = problem.measured.dimension
    title = problem.title.partition(" of ")[0].capitalize()
    for name, recipe in catalogue.shipped_recipes(problem).items():
        model = recipe.load()
        symbol = f"{problem.name} {name}"
        pinned = Reference(catalogue.label(problem, name))
        if isinstance(model, Recommended):
            for part, value in zip(RANGE_COLUMNS, _interval(model, steps, kinds), strict=True):
                what = f"{title}: the recommended estimate" if part == "estimate" else f"{title}: {part} fractile"
                yield Step(f"{problem.name} {part}", what, value, dimension, pinned)
        elif isinstance(model, EquationModel):
            what = f"{title} by this equation" + (f". It needs {recipe.validity}" if recipe.validity else "")
            source = Reference(model.equation.source, model.equation.evidence)
            yield Step(symbol, what, model.predict(problem.specimen.of(steps)), dimension, source)
        else:
            values = model.predict(problem.specimen.of({name: step.value for name, step in steps.items()}, kinds))
            yield Solved(symbol, f"{title} by a model that is no formula", values, dimension, pinned, steps.values())


def _interval(model: Recommended, steps: Mapping[str, Step], kinds: Texts) -> list[Value | float]:
    """Recorded once for each kind of fibre that the model tells apart."""
    inputs = {name: ExpressionArray.of(step) for name, step in steps.items()}
    classes = np.where(np.isin(kinds, ["", *model.corrections]), kinds, "another")
    found: list[Value | float] = [np.nan] * len(RANGE_COLUMNS)
    for kind in sorted(set(classes)):
        recorded = model.interval(model.problem.specimen.of(inputs, kind))[0]
        found = [np.where(classes == kind, new, old) for new, old in zip(recorded, found, strict=True)]
    return found
