"""Invariants: with no add-in, the workbook's formulas give what `frpxl.call` gives, before and after edits."""

import random
from collections import Counter

import pytest
from pytest import approx

from frpxl import CellError, call
from frpxl.commands.report import report_file
from frpxl.design import CHECKS
from frpxl.design.running import steps_of
from frpxl.estimates.models import catalogue
from frpxl.estimates.problems import PROBLEMS, STRAIN
from tests.commands.report.engines import Live, by_calc, by_ironcalc
from tests.commands.report.schedules import as_table, members, saved, specimens

# Each engine sees each kind of table, and each system of units.
RUNS = [(by_calc, False), (by_ironcalc, True)], [(by_calc, True), (by_ironcalc, False)]
WORDS = {"spiral": ("ties", "spiral"), "scheme": ("full", "U", "sides"), "sustained": ("no", "yes")}
SIZE = 60


def cases(kinds):
    return [(kind, *run) for at, kind in enumerate(kinds) for run in RUNS[at % 2]]


def workbook(folder, rows, us=False):
    report_file(saved(folder / "table.csv", rows), folder / "live.xlsx", us=us, overwrite=True)
    return Live(folder / "live.xlsx")


def edit(live, rows, dice):
    """Changes one to three inputs of each row, in the sheet and in its dict."""
    for at, row in enumerate(rows):
        names = live.editable(at)
        for name in dice.sample(names, min(dice.randint(1, 3), len(names))):
            old = live.cell(at, name).value
            if name in WORDS:
                new = dice.choice(WORDS[name])
            elif name in ("plies", "nb", "nh"):
                new = max(old + dice.choice((-2, -1, 1, 2)), 0)
            else:
                new = (old or dice.choice((0, 30))) * dice.choice(
                    (dice.uniform(0.9, 1.1), dice.uniform(0.5, 1.6), *[dice.uniform(-1, 0.3)] * (name in ("Pu", "Mx")))
                )
            live.cell(at, name).value = row[name] = new


def compared(check, rows, found, us):
    """Holds each number in the sheet against the function's, and counts the rows in each state."""
    names = [name for name, step in steps_of(CHECKS[check]).items() if name in found[0] and step.operands]
    table = as_table(rows)
    called = call(f"FRP_{check.upper()}", table[:1], table[1:], [["level", "status", *names]], "US" if us else "SI")
    for row, cells, (level, status, *wanted) in zip(rows, found, called, strict=True):
        state, why = cells["State"], cells["Why"] or ""
        is_bad = level == "Refused" or "CE counts as" in status
        assert (state == "Error") == is_bad or state == "Stale", (row, why, status)
        if state == "Error":
            assert cells["utilisation"] in ("#N/A", "–")
        elif state == "Stale":
            assert cells["Utilisation"] == "stale"
        elif "the load that governs" not in why:  # or else another load may govern
            assert state != ("Edited" if level == "Fails" else "Not met") or level == "Incomplete", (row, why, status)
            for name, value in zip(names, wanted, strict=True):
                if isinstance(value, CellError) or (cells[name] == "–" and name != "utilisation"):
                    continue
                assert cells[name] == (approx(value, rel=1e-9) if type(value) is float else value), (name, row)
    return Counter(cells["State"] for cells in found)


def same_cells(stored, calculated):
    for first, second in zip(stored, calculated, strict=True):
        for name, value in first.items():
            if str(value).startswith("#") or (name.startswith("part ") and str(second[name]).startswith("#")):
                assert str(second[name]).startswith("#"), name
            else:
                assert (second[name] or 0) == (approx(value, rel=1e-9) if type(value) is float else value or 0), name


@pytest.mark.parametrize(("check", "engine", "us"), cases(CHECKS))
def test_members_give_the_functions_numbers_before_and_after_edits(tmp_path, check, engine, us, seed=0, size=SIZE):
    rows = members(check, size, seed, us)
    live = workbook(tmp_path, rows, us)
    issued = live.calculated(engine, tmp_path)
    same_cells(live.rows(live.path), issued)
    assert compared(check, rows, issued, us) == {"As issued": size}
    for row, cells in zip(rows, issued, strict=True):
        row["plies"] = cells["plies"]
    edit(live, rows, random.Random(seed))
    states = compared(check, rows, live.calculated(engine, tmp_path), us)
    assert states["Edited"] + states["Not met"] > size / 6 and states["Error"] < size / 3
    assert bool(states["Stale"]) == (check in ("column", "flexure"))


def estimates(kind, rows, us):
    """By the name of each column of results."""
    found = {}
    for problem in (problem for problem in PROBLEMS.values() if problem.specimen.title == kind):
        arguments = [[[row.get(q.name)] for row in rows] for q in problem.arguments] + ["US" if us else "SI"]
        arguments += [[[row.get("fibre")] for row in rows]] * problem.specimen.has_fibre
        name = f"FRP_{problem.name.upper()}"
        for part, values in zip(
            ("5 %", "estimate", "95 %"), zip(*call(f"{name}_RANGE", *arguments), strict=True), strict=True
        ):
            found[f"{problem.name} {part}"] = values
        for model in list(catalogue.shipped_recipes(problem))[1:]:
            found[f"{problem.name} {model}"] = [cell for (cell,) in call(f"{name}_BY", model, *arguments)]
    return found


@pytest.mark.parametrize(("kind", "engine", "us"), cases(("cylinders", "joints")))
def test_specimens_give_the_functions_numbers_before_and_after_edits(tmp_path, kind, engine, us, seed=0, size=SIZE):
    rows = specimens(kind, size, seed, us)
    live, learned = workbook(tmp_path, rows, us), {"strain stack", "bond catboost"}
    for is_edited in (False, True):
        if is_edited:
            edit(live, rows, random.Random(seed))
        found = live.calculated(engine, tmp_path)
        if not is_edited:
            same_cells(live.rows(live.path), found)
        for name, values in estimates(kind, rows, us).items():
            for row, cells, value in zip(rows, found, values, strict=True):
                if is_edited and name in learned:
                    assert cells[f"{name} is stale"] and ("is no formula" in cells["Why"] or cells["State"] == "Error")
                elif isinstance(value, CellError):
                    assert str(cells[name]).startswith("#") or cells["State"] == "Refused", (name, row)
                else:
                    assert cells[name] == approx(value, rel=1e-9), (name, row)
    assert sum(cells["State"] == "Edited" for cells in found) > size * 0.8
    assert catalogue.label(STRAIN if kind == "cylinders" else PROBLEMS["bond"], "recommended") in live.sheet["A2"].value
