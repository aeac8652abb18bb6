"""FRP_CYLINDERS and FRP_JOINTS: every estimate for a table of specimens, in one call."""

from collections.abc import Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from frpxl.core.errors import VALUE, CellError
from frpxl.core.verdicts import VERDICT_PARTS, combined
from frpxl.estimates.models.catalogue import RECOMMENDED
from frpxl.estimates.problems import PROBLEMS, Problem, Specimen
from frpxl.functions import estimates
from frpxl.functions.declaration import ESTIMATE, Function, Rows
from frpxl.functions.table_functions import TableAnswer, table_function

if TYPE_CHECKING:
    from frpxl.tables.table import Table

_ESTIMATES = {function.name: function for function in estimates.FUNCTIONS}


def _problems(specimen: Specimen) -> dict[str, Problem]:
    return {name: problem for name, problem in PROBLEMS.items() if problem.specimen is specimen}


def _answer(specimen: Specimen, table: Table, us: bool | None, names: Sequence[str], _: Rows) -> TableAnswer:
    from frpxl.functions.table_calls import results
    from frpxl.tables.specimens import read_specimens
    from frpxl.tables.vocabulary import kind_of_specimen

    kind, problems = kind_of_specimen(specimen), _problems(specimen)
    table.require(kind, kind.required)
    reading = read_specimens(table, kind, specimen.arguments, ["fibre"] * specimen.has_fibre, us)

    @cache
    def called(problem: str, suffix: str, model: str = RECOMMENDED) -> list[list[Any]]:
        return results(reading, _ESTIMATES[f"FRP_{problem.upper()}_{suffix}"], {"model": model})

    def column(name: str) -> list[Any]:
        problem, _, what = name.lower().partition(" ")
        if problem in VERDICT_PARTS:
            rows = zip(*(called(each, "CHECK")[0] for each in problems), strict=True)
            return [combined(dict(zip(problems, row, strict=True))).text(problem) for row in rows]
        if problem not in problems:
            raise CellError(
                VALUE, f'"{name[:40]}" is no result: use level, status, or one that starts with {" or ".join(problems)}'
            )
        if what in VERDICT_PARTS:
            return [verdict.text(what) for verdict in called(problem, "CHECK")[0]]
        if (what or "estimate") in estimates.RANGE_COLUMNS:
            return called(problem, "RANGE")[estimates.RANGE_COLUMNS.index(what or "estimate")]
        return called(problem, "BY", what)[0]

    return TableAnswer(reading.rows.tolist(), list(map(column, names)))


def _function(specimen: Specimen) -> Function:
    first, *_ = names = list(_problems(specimen))
    help = f'Estimates for {specimen.title}. Other results: "{first} 5 %", "{first} MODEL", "{first} status".'
    return table_function(
        f"FRP_{specimen.title.upper()}",
        help,
        ESTIMATE,
        partial(_answer, specimen),
        [*names, "level", "status"],
        specimen=specimen,
    )


FUNCTIONS = [_function(specimen) for specimen in {p.specimen.title: p.specimen for p in PROBLEMS.values()}.values()]
