"""The tests in a user's table."""

from collections.abc import Collection, Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, TypedDict, Unpack

import numpy as np

from frpxl.core.arrays import Tests
from frpxl.core.errors import VALUE, CellError
from frpxl.core.verdicts import verdicts
from frpxl.core.words import fibres
from frpxl.core.words.missing import is_missing
from frpxl.estimates.problems import CYLINDER, PROBLEMS, Problem
from frpxl.estimates.specimen_inputs import EH
from frpxl.tables.failure_modes import ACCEPTED, Mode, ended_early, mode_of
from frpxl.tables.headings import Heading
from frpxl.tables.kinds import refuse_beams, refuse_forces
from frpxl.tables.layout import NoTable
from frpxl.tables.numbers import DITTO
from frpxl.tables.own_columns import OwnColumns
from frpxl.tables.reading import Reading
from frpxl.tables.search import search
from frpxl.tables.sheet import Sheet, label, shown
from frpxl.tables.specimens import read_specimens
from frpxl.tables.table import Table
from frpxl.tables.vocabulary import CYLINDERS, kind_of_specimen

OWN_TESTS = "my tests"  # how the template's sheets for a user's tests begin


class Rejected(NamedTuple):
    """A row that is no usable test, and why."""

    sheet: str
    row: int  # as the user sees it
    reason: str
    is_fault: bool = True  # or else it is a sound test of something else

    def __str__(self) -> str:
        return f"{self.sheet}, row {self.row}: {self.reason}"


class FoundTests(NamedTuple):
    """One problem's tests from one sheet, and how the sheet was read."""

    problem: Problem
    tests: Tests
    rejected: list[Rejected]
    understood: list[str]
    unit: str = ""  # in which the measured value was read
    headings: Collection[Heading] = ()  # that were read
    own: OwnColumns | None = None  # if they were asked for


class ReadOptions(TypedDict, total=False):
    """The command line's options for reading a file. Without `has_options`, no message offers one."""

    columns: Iterable[str]
    sheet: str | None
    us: bool | None
    encoding: str | None
    has_options: bool


def read_tests(
    path: str | PathLike[str], *, with_own_columns: bool = False, **options: Unpack[ReadOptions]
) -> list[FoundTests]:
    """One entry for each problem of each sheet that holds tests."""
    from frpxl.tables.formats.opening import InputFile

    book, us = InputFile(Path(path), options.get("encoding")), options.get("us")
    names = book.chosen(options.get("sheet"))
    own = [name for name in names if name.lower().startswith(OWN_TESTS) and not book.is_csv]

    def read(table: Table) -> list[FoundTests]:
        try:
            problems = _problems_in(table)
        except NoTable as miss:
            if own and miss.nearness > 0:  # to skip it would lose tests that the user means us to have
                raise table.error(str(miss).removeprefix(table.sheet.say(""))) from miss
            raise
        return [tests_in(problem, table, book.path.name, us, with_own_columns) for problem in problems]

    try:
        sheets, skipped = search(book, own or names, options.get("columns", ()), read, options.get("has_options", True))
    except NoTable as miss:
        if own and not miss.nearness:
            return []
        raise
    found = [one for several in sheets for one in several if len(one.tests) or one.rejected]
    if found:
        found[0].understood.extend(skipped)
    elif not own:
        raise NoTable(f"{book.path.name} holds no tests: no row under its header has a measured value.")
    return found


def tests_from_cells(problem: Problem, rows: Sequence[Sequence[Any]], *, us: bool = False) -> FoundTests:
    """The tests in a range with a header row. Rows are counted from the top of the range."""
    return tests_in(problem, Table(Sheet.of("tests", rows), has_options=False), "tests", us or None)


def _needed(problem: Problem) -> list[str]:
    return [*kind_of_specimen(problem.specimen).required, problem.measured.name]


def _problems_in(table: Table) -> list[Problem]:
    refuse_beams(table)
    refuse_forces(table)
    problems, misses = [], []
    for problem in PROBLEMS.values():
        try:
            table.require(kind_of_specimen(problem.specimen), _needed(problem))
            problems.append(problem)
        except NoTable as miss:
            misses.append(miss)
    if problems:
        return problems
    if all(table.has(CYLINDERS, name) for name in CYLINDERS.required):
        try:
            table.require(CYLINDERS, [*CYLINDERS.required, "fcc"])
        except NoTable as miss:
            raise NoTable(str(miss).replace("for fcc.", "for a measured ecu or fcc."), miss.nearness) from miss
    raise max(misses, key=lambda miss: miss.nearness)


def tests_in(
    problem: Problem, table: Table, source: str, us: bool | None, with_own_columns: bool = False
) -> FoundTests:
    """A table's tests of this problem."""
    import pandas as pd

    table.require(kind_of_specimen(problem.specimen), _needed(problem))
    screen, measured = problem.test_screen, problem.measured.name
    reading = read_specimens(
        table,
        kind_of_specimen(problem.specimen),
        [*screen.quantities, *[EH] * (with_own_columns and problem.specimen is CYLINDER)],
        ["series", "mode", *["fibre"] * problem.specimen.has_fibre],
        us,
        of_tests=True,
    )
    for other in set(reading.kind.measured) - {measured}:  # which the reading for its own problem explains
        reading.explain(
            other, "", [heading for group in table.candidates(reading.kind, other)[:1] for heading in group]
        )
    values = np.array([reading.numbers[quantity.name] for quantity in screen.quantities])
    for row, quantity in zip(values, screen.quantities, strict=True):
        if quantity.optional:
            row[row == 0] = np.nan
    _refuse_rupture_strain(reading)
    _refuse_bond_stress(reading)
    _refuse_swapped_sizes(reading)
    faults = screen.refusals(values, bool(reading.us.any()))
    for name in reversed(screen.names):
        faults |= reading.faults[name]
    failures = _failures(reading)
    faults |= {at: CellError(VALUE, why) for at, why in failures["unknown"].items()} | reading.row_faults
    is_test = ~np.isnan(values[-1])
    is_test[[*reading.faults[measured], *reading.row_faults]] = True
    doubts = enumerate(verdicts(reading.findings, reading.size, False)) if reading.findings else ()
    reasons = {at: verdict.remarks for at, verdict in doubts if verdict.notes}
    reasons |= failures["other"] | {at: fault.reason for at, fault in faults.items()}
    rejected = [
        Rejected(table.sheet.name, int(reading.rows[at]) + 1, reasons[at], at in faults)
        for at in sorted(reasons)
        if is_test[at]
    ]
    tests = pd.DataFrame(dict(zip(screen.names, values, strict=True)))
    if problem.specimen.has_fibre:
        cells = reading.words.get("fibre", [None] * reading.size)
        tests["fibre"] = pd.Series(
            ["" if is_missing(cell) else fibres.kind_of(label(cell)) for cell in cells], dtype=object
        )
    tests["series"] = pd.Series(_series(reading), dtype=str)
    tests["source"], tests["row"] = source, reading.rows + 1
    kept = is_test.copy()
    kept[list(reasons)] = False
    summary = f"  {kept.sum():,} {problem.name} tests, {len(rejected):,} rejected"
    if not is_test.all():
        summary += f", {(~is_test).sum():,} without {measured}"
    own = OwnColumns.of(reading, kept) if with_own_columns else None
    return FoundTests(
        problem,
        tests[kept].reset_index(drop=True),
        rejected,
        [*reading.understood, summary],
        reading.units[measured],
        reading.headings.values(),
        own,
    )


def _failures(reading: Reading) -> dict[Mode, dict[int, str]]:
    """By row, why a test is left out for the way that it failed, or because we cannot tell the way."""
    texts = ["" if is_missing(cell) else label(cell) for cell in reading.words.get("mode", ())]
    for at in range(1, len(texts)):
        texts[at] = texts[at - 1] if texts[at] in DITTO else texts[at]
    if reading.kind is CYLINDERS:
        why = "is not rupture of the jacket"
        early = {at: f'its failure mode, "{shown(text)}", {why}' for at, text in enumerate(texts) if ended_early(text)}
        return {"other": early, "unknown": {}}
    modes = {text: mode_of(text) for text in set(texts)}
    reasons: dict[Mode, str] = {"other": "is not debonding", "unknown": f"is not understood: write {ACCEPTED}"}
    return {
        mode: {at: f'its failure mode, "{shown(text)}", {why}' for at, text in enumerate(texts) if modes[text] == mode}
        for mode, why in reasons.items()
    }


def _refuse_rupture_strain(reading: Reading) -> None:
    """An "ultimate strain" may be the fibre's, which is of the same size as the concrete's."""
    heading = reading.headings.get("ecu")
    if heading and heading.key in ("eps", "ultimatestrain") and not reading.table.choice("ecu"):
        with np.errstate(all="ignore"):
            ratio = reading.numbers["ecu"] * reading.numbers["Ef"] / reading.numbers["ffu"]
        if (abs(ratio - 1) < 0.15).sum() > 0.8 * np.isfinite(ratio).sum():
            raise reading.table.error(
                f"{heading} is close to ffu/Ef, so it may be the FRP's rupture strain. "
                f"If it is the concrete's axial strain, {reading.table.remedy('ecu', heading)}."
            )


def _refuse_swapped_sizes(reading: Reading) -> None:
    """The strain paper's text gives the range of each as the other's, so a table that is made from it may too."""
    if "H" in reading.headings and not reading.table.choice("H"):
        with np.errstate(all="ignore"):
            ratio = reading.numbers["H"] / reading.numbers["D"]
        if (ratio < 0.7).sum() > 0.5 * np.isfinite(ratio).sum():
            raise reading.table.error(
                f"in most rows {reading.headings['H']} is far less than {reading.headings['D']}, and test cylinders "
                "are taller than they are wide. Check their units, and swap the two headers if they are swapped."
            )


def _refuse_bond_stress(reading: Reading) -> None:
    heading = reading.headings.get("Pu")
    if heading and heading.key == "bondstrength" and heading.unit is None and not reading.table.choice("Pu"):
        raise reading.table.error(
            f"{heading} has no unit, and may be a stress or a force. If it is in kN, "
            f"{reading.table.remedy('Pu', heading, 'kN')}."
        )


def _names_specimens(reading: Reading, cells: list[Any]) -> bool:
    """A "Ref" that differs in every row is a specimen's mark. As series, it would flatter the validation."""
    heading = reading.table.column(reading.kind, "series")
    is_vague = heading is not None and heading.key in ("ref", "reference") and not reading.table.choice("series")
    return is_vague and len(set(cells)) == len(cells)


def _series(reading: Reading) -> list[str]:
    """Tables name a series once, on its first row, so a blank carries on the one above."""
    current = reading.table.sheet.name
    cells = reading.words.get("series")
    if cells is None or _names_specimens(reading, cells):
        reading.explain("series", "no column groups the rows, so all are one series")
        return [current] * reading.size
    names = {cell: None if is_missing(cell) else label(cell) for cell in set(cells)}
    return [current := names[cell] or current for cell in cells]
