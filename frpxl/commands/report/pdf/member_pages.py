"""One calculation's pages, as data for package.typ."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import numpy as np

from frpxl.commands.report.load_table import load_rows, load_steps
from frpxl.commands.report.members import Member
from frpxl.commands.report.pdf.pictures import picture
from frpxl.core.drawings import Drawing
from frpxl.core.verdicts import LABELS
from frpxl.design.calculation_lines import calculation_lines
from frpxl.design.declaration import Check
from frpxl.formulas.expressions import entry
from frpxl.formulas.lines import BASE_UNITS, DIGITS, Line, shown_dimension
from frpxl.formulas.notation import symbol_of
from frpxl.formulas.references import GIVEN
from frpxl.formulas.rounding import rounded
from frpxl.formulas.steps import Limit, Solved
from frpxl.formulas.text import TextPrinter
from frpxl.formulas.typst import TypstPrinter, typeset_line, typeset_symbol

MAX_LOADS = 24  # that are listed for one member
_NAMES = ("mark", "storey", "combination")


def drawings_of(members: Sequence[Member]) -> Iterator[list[Drawing]]:
    """For each member. Those of one check are worked out together."""
    for checked, alike in groupby(members, lambda member: member.checked):
        rows = np.array([member.row for member in alike])
        with np.errstate(all="ignore"):
            draw = checked.check.drawings
            found = list(draw(checked.calculation.details, rows)) if draw else [[] for _ in rows]
        yield from found


def calculation(alike: Sequence[Member], lines: Sequence[Line], drawings: Sequence[Drawing]) -> dict[str, Any]:
    """Of members that differ only in their names."""
    member = alike[0]

    def caption(symbol: str) -> str:
        step = (member.checked.inputs | member.checked.steps)[symbol]
        value = entry(step, member.row) / shown_dimension(step).size(member.us)
        return (
            f"{typeset_symbol(symbol)} = {TypstPrinter().number(rounded(value, DIGITS))}"
            if math.isfinite(value)
            else ""
        )

    notes = [note.text for note in member.verdict.notes]
    if not member.has_design:
        plies = member.given("plies")
        notes.append(f"There is no design. The steps{f' are for {plies:g} plies, and' if plies else ''} only show why.")
    return {
        "names": [each.name for each in alike],
        "title": member.check.title,
        "level": LABELS[member.verdict.level],
        "notes": notes,
        "inputs": [_input(line, member.check) for line in lines if line.is_input and line.step.symbol not in _NAMES],
        "pictures": [picture(drawing, caption, member.us) for drawing in drawings],
        "loads": _loads(member) if len(member.rows) > 1 else None,
        "steps": [_step(line) for line in lines if not line.is_input],
        "not checked": member.check.not_checked,
    }


def lines_of(member: Member) -> list[Line]:
    """Its calculation."""
    with np.errstate(all="ignore"):
        return calculation_lines(member.checked, member.row)


def _value(line: Line) -> str:
    if isinstance(line.printed, str):
        return line.printed
    return f"{TextPrinter().number(line.printed)} {line.unit}".rstrip().replace(" °", "°")


def _input(line: Line, check: Check) -> dict[str, str]:
    is_word, name = isinstance(line.result, str), line.step.symbol
    title = next(given.title for given in check.inputs if given.argument.name == name) or name.capitalize()
    description = title if is_word else line.step.description.partition(";")[0]
    origin = "" if line.reference == GIVEN else line.reference.source
    symbol = "" if is_word else typeset_symbol(line.step.symbol)
    return {"symbol": symbol, "description": description, "value": _value(line), "origin": origin}


def _step(line: Line) -> dict[str, Any]:
    is_solved, is_word = isinstance(line.step, Solved), isinstance(line.result, str)
    remark = BASE_UNITS if line.numbers and line.numbers.in_base_units else "found by search" if is_solved else ""
    return typeset_line(line) | {
        "description": line.step.description,
        "source": ", ".join(filter(None, line.reference)),
        "remark": line.result if is_solved and is_word else remark,
        "result": "" if is_solved and is_word else _value(line),
        "kind": line.printed if isinstance(line.step, Limit) else "solved" if is_solved else "step",
    }


def _loads(member: Member) -> dict[str, Any]:
    steps = load_steps([member])
    rows = [
        [
            cell if isinstance(cell, str) else "" if cell is None else TextPrinter().number(rounded(cell, DIGITS))
            for cell in row
        ]
        for row in load_rows(member, steps)[:MAX_LOADS]
    ]
    header = [
        f'"{step.symbol.capitalize()}"' if symbol_of(step.symbol).is_word else typeset_symbol(step.symbol)
        for step in steps
    ]
    units = [step.dimension.unit(member.us) for step in steps]
    return {"header": header, "units": units, "rows": rows, "more": len(member.rows) - len(rows)}
