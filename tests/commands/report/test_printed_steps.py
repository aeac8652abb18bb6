"""Invariants of a printed calculation: its numbers give its results, and its limits give its verdict."""

import pytest

from frpxl import call
from frpxl.commands.report import Project
from frpxl.commands.report.contents import read_contents
from frpxl.commands.report.members import members_of
from frpxl.commands.report.pdf.member_pages import calculation, lines_of
from frpxl.core.verdicts import Level
from frpxl.design import CHECKS
from frpxl.formulas.steps import Limit
from frpxl.formulas.terms import steps_in
from frpxl.formulas.text import as_cells
from frpxl.tables.formats.opening import InputFile
from tests.commands.report.by_hand import by_hand
from tests.commands.report.schedules import as_table, members, saved


@pytest.fixture(scope="module", params=[(check, us) for check in CHECKS for us in (False, True)], ids=str)
def checked(request, tmp_path_factory):
    check, us = request.param
    book = InputFile(saved(tmp_path_factory.mktemp("table") / "table.csv", members(check, 100, 2, us)))
    options = {"forces": None, "columns": (), "sheet": None, "has_options": True, "with_specimens": False}
    (found,) = read_contents(book, Project(), us=us, **options).tables
    return [(member, lines_of(member)) for member in members_of(CHECKS[check], found.schedule)]


def test_each_printed_formula_gives_its_printed_result(checked):
    count = 0
    for member, lines in checked:
        worked = [line for line in lines if not line.is_input]
        for line, printed in zip(worked, calculation([member], lines, [])["steps"], strict=True):
            for numbers in (printed["numbers"], as_cells(line)[3]) if line.numbers else ():
                value, count = by_hand(numbers), count + 1
                if isinstance(value, bool):
                    assert printed["result"] in (("no", "not met"), ("yes", "met"))[value], numbers
                else:
                    result = by_hand(printed["result"].removesuffix(line.unit))
                    assert float(f"{value * (1 + 1e-14):.4g}") == pytest.approx(result, rel=1e-12), numbers
    assert count > 1500


def test_each_symbol_in_a_formula_stands_once_above_it(checked):
    for _, lines in checked:
        known = set()
        for line in lines:
            assert {step.symbol for term in (line.formula, *line.reasons) for step in steps_in(term)} <= known
            assert line.step.symbol not in known
            known.add(line.step.symbol)


def test_a_member_fails_just_where_a_printed_limit_is_not_met(checked):
    for member, lines in checked:
        unmet = {line.step.symbol for line in lines if isinstance(line.step, Limit) and not line.result}
        if member.verdict.level <= Level.CAUTION:
            assert not unmet
        elif member.verdict.level is Level.FAILS:
            assert unmet, member.verdict.status
    assert {member.verdict.level for member, _ in checked} >= {Level.OK, Level.FAILS}


@pytest.mark.parametrize(
    ("check", "limit"), [("column", "Pu,d ≤ φPn"), ("flexure", "Mu,d ≤ φMn"), ("shear", "Vu,d ≤ φVn")]
)
def test_a_cell_shows_real_symbols_and_the_main_limit(check, limit):
    table = as_table(members(check, 1, 1))
    assert limit in [line[2] for line in call("FRP_REPORT", check, table[:1], table[1:])]
