"""Pins: the README's and the walk-throughs' formulas and commands give what those pages say."""

import re
import shlex
import shutil

import openpyxl
import pytest
from typer.testing import CliRunner

from frpxl.cli import app
from frpxl.commands.workbook.builder.calculator import Calculator
from tests.support import ROOT


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def table_from(page, first_header):
    """The rows of the Markdown table that starts with this header."""
    header, _, *rows = re.search(rf"^\| {first_header} \|.*?\n(?=\n)", page, re.MULTILINE | re.DOTALL)[0].splitlines()
    return [line[2:-2].split(" | ") for line in (header, *rows)]


def as_printed(value, printed):
    if isinstance(value, int | float):
        return f"{value:.{len(printed.partition('.')[2])}f}"
    return str(value)


def run_commands(page, folder, monkeypatch):
    """In the pages, ... stands for any text."""
    for examples in ("workbook/examples", "docs/examples"):
        shutil.copytree(ROOT / examples, folder / examples)
    monkeypatch.chdir(folder)
    sessions = "".join(re.findall(r"```console\n(.*?)```", page, re.DOTALL))
    for command, *expected in (part.splitlines() for part in sessions.split("$ frpxl ")[1:]):
        result = CliRunner().invoke(app, shlex.split(command), catch_exceptions=False)
        pattern = ".*".join(re.escape(piece.strip()) for line in expected for piece in line.split("..."))
        assert result.exit_code == 0 and re.search(pattern, result.output, re.DOTALL), result.output


@pytest.mark.parametrize(("name", "count"), [("README.md", 3), ("docs/first-estimate.md", 9)])
def test_the_formulas_give_what_is_printed(name, count):
    page, calculator = read(name), Calculator()
    for row, cells in enumerate(table_from(read("docs/first-estimate.md"), "fc")):
        calculator.sheets["Sheet"] |= {(row, at): float(cell) if row else cell for at, cell in enumerate(cells)}
    formulas = re.findall(r"^\| `=(FRP_.+?)` \| (.+?) \|", page, re.MULTILINE)
    assert len(formulas) == count
    for formula, printed in formulas:
        result = calculator.result("Sheet", formula)
        values, texts = (result[0], printed.split(", ")) if isinstance(result, list) else ([result], [printed])
        assert list(map(as_printed, values, texts, strict=True)) == texts


def test_the_design_walk_through(tmp_path, monkeypatch):
    run_commands(page := read("docs/first-design.md"), tmp_path, monkeypatch)
    header, *rows = openpyxl.load_workbook(tmp_path / "columns.xlsx").active.values
    filled = {row[:2]: dict(zip(header, row, strict=True)) for row in rows}
    names, *shown = table_from(page, "Storey")
    for row in shown:
        for name, printed in zip(names, row, strict=True):
            assert as_printed(filled[row[0], row[1]][name], printed).startswith(printed)


@pytest.mark.usefixtures("published")
@pytest.mark.usefixtures("few_learners")
def test_the_comparison_walk_through(tmp_path, monkeypatch):
    run_commands(page := read("docs/first-comparison.md"), tmp_path, monkeypatch)
    assert read("docs/examples/made-up-tests.csv").splitlines()[0] in page
    assert "Strain statistics" in openpyxl.load_workbook(tmp_path / "compared.xlsx").sheetnames
