"""Invariant: no row of the published tables is in the project, as text, cells, a chart or a model's memory."""

import re
import subprocess
import zipfile

import numpy as np
import pytest
import xlsxwriter

from frpxl.estimates import databases
from frpxl.estimates.databases.beams import BEAM_TESTS
from frpxl.estimates.models import anchoring, paper, shipped_paper
from frpxl.estimates.problems import BOND, PROBLEMS, STRAIN
from tests.support import ROOT

WINDOW = 14  # numbers within which a whole row would stand
RUN = 6  # successive measured values that would give a column away


def numbers_in(path):
    if path.suffix == ".npz":
        with np.load(path) as arrays:
            text = repr([array.tolist() for array in arrays.values()]).encode()
    elif zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            text = re.sub(rb"<[^>]*>", b" ", b" ".join(map(archive.read, archive.namelist())))
    else:
        text = path.read_bytes()
    return [float(number) for number in re.findall(rb"\d+(?:\.\d+)?", text)]


def holds_published(path, rows, runs):
    found = [round(number, 5) for number in numbers_in(path)]
    for at, number in enumerate(found):
        if tuple(found[at : at + RUN]) in runs:
            return True
        if any(row <= set(found[max(0, at - WINDOW) : at + WINDOW]) for row in rows.get(number, ())):
            return True
    return False


@pytest.fixture
def fingerprints(published):
    rows, runs = {}, set()
    for problem in PROBLEMS.values():
        tests = databases.load(problem, left_out_too=True).query("source != 'wang-2021'")
        for table in (tests, problem.to_cell_units(tests)):
            add_fingerprints(problem, table, rows, runs)
    for table in BEAM_TESTS.values():
        tests = table.load()
        inputs = tests[["b", "d", "fc", "t"]].round(5).to_numpy().tolist()
        for scale in (1, 1e-3, 1e-6):
            add_measured((tests.test * scale).round(5).tolist(), inputs, rows, runs)
    return rows, runs


def add_fingerprints(problem, tests, rows, runs):
    inputs = tests[[q.name for q in problem.arguments if not q.optional]].round(5).to_numpy().tolist()
    for scale in (1, 100) if problem is STRAIN else (1,):
        add_measured((tests[problem.measured.name] * scale).round(5).tolist(), inputs, rows, runs)


def add_measured(measured, inputs, rows, runs):
    for result, row in zip(measured, inputs, strict=True):
        rows.setdefault(result, []).append(set(row))
    runs |= {run for at in range(len(measured) - RUN) if len(set(run := tuple(measured[at : at + RUN]))) > 3}


def test_no_committed_file_holds_a_published_row(fingerprints):
    listing = subprocess.run(["git", "ls-files", "-z"], cwd=ROOT, capture_output=True, text=True)
    if listing.returncode:
        pytest.skip("needs a git checkout")
    files = [ROOT / name for name in listing.stdout.split("\0") if name]
    assert len(files) > 50
    assert [file for file in files if file.is_file() and holds_published(file, *fingerprints)] == []


def test_the_search_finds_a_planted_row_and_a_planted_column(fingerprints, tmp_path):
    tests = BOND.to_cell_units(databases.load(BOND))
    tests.iloc[[700]].to_csv(tmp_path / "row.csv")
    with xlsxwriter.Workbook(tmp_path / "column.xlsx") as book:
        book.add_worksheet().write_column(0, 0, tests["Pu"][400:420])
    assert all(holds_published(tmp_path / name, *fingerprints) for name in ("row.csv", "column.xlsx"))


def test_the_shipped_papers_catboost_remembers_no_specimen(published):
    specimens = np.unique(paper.features(BOND, BOND.specimens(databases.load_for_paper(BOND))), axis=0)
    assert len(shipped_paper.restore()[1]["points"]) <= len(specimens) // 3


@pytest.mark.parametrize("count", [3, 5, 6, 7, 50])
def test_each_prototype_is_the_mean_of_three_or_more_different_specimens(count):
    specimens = np.eye(count)
    repeated = np.repeat(specimens, 4, axis=0)
    means, _ = anchoring.prototypes(repeated, np.ones(len(repeated)))
    assert ((means > 0).sum(axis=1) >= 3).all()
    assert ((means > 0).sum(axis=0) == 1).all()
