"""`frpxl reproduce`: the bond paper's printed equation scores (independent values), and invariants."""

import re

import pytest
from typer.testing import CliRunner

from frpxl.cli import app
from frpxl.commands.publication import model_names, paper_scores
from frpxl.commands.reproduce import bond_paper, strain_paper
from frpxl.commands.reproduce.command import reproduce_paper
from frpxl.commands.reproduce.protocol import Protocol
from frpxl.core.errors import FrpxlError
from frpxl.estimates.models import catalogue
from frpxl.estimates.problems import BOND, STRAIN
from tests.commands.publication.simulated import carbon_cylinders


def test_the_bond_report_sets_our_figures_beside_every_printed_one(published):
    report = bond_paper.reproduce(repeats=2)
    assert "685/170" in report.notes[1]
    names = {model_names.title(BOND, name): name for name in catalogue.recipes(BOND)}
    tables = [
        {(names[row[0]], row[1]): dict(zip(table.rows[0], row, strict=True)) for row in table.rows[1:]}
        for table in report.tables[:3]
    ]
    importance, trends = report.tables[3:]
    assert (
        max(importance.rows[0][1:-1], key=lambda name: int(importance.rows[1][importance.rows[0].index(name)])) == "bf"
    )
    assert "series held out" in trends.note and len(trends.rows) == 12
    for rows, in_paper in zip(
        tables, (paper_scores.BOND_TABLE_3, paper_scores.BOND_TABLE_4, paper_scores.BOND_SECTION_5_2), strict=True
    ):
        for name, metrics in in_paper.items():
            assert {metric: rows[name, metric]["printed"] for metric in metrics} == metrics
        for row in rows.values():
            least, most = map(float, row["our range"].split(" to "))
            assert least <= float(row["our median"]) <= most
            assert row["n"] == "855"
    for (name, _), row in tables[2].items():
        if name != "paper_ann":
            assert float(row["all tests"]) == pytest.approx(float(row["printed"]), abs=0.1)
    rmse, iae = (tables[0]["paper_catboost", metric] for metric in ("RMSE", "IAE"))
    assert float(rmse["all tests"]) < float(rmse["our median"]) < 3.5 < 5.61 < float(rmse["series held out"])
    assert float(iae["our median"]) == pytest.approx(float(iae["printed"]), abs=0.04)
    assert all(picture.draw().axes for picture in report.pictures)


def test_the_strain_report_says_first_that_our_tests_are_not_the_papers(published):
    report = strain_paper.reproduce(protocol=Protocol(folds=2))
    assert report.notes[0].startswith("These 119 tests are not the paper's")
    assert "eco is missing from 113" in report.notes[1]
    mape = {table.title.partition(":")[0]: {row[0]: row[2] for row in table.rows} for table in report.tables}
    training, testing, held_out = (
        float(mape[f"Table 3, {protocol}"]["Stack of K*, k-NN and decision table"].split()[0])
        for protocol in ("training", "testing", "series held out")
    )
    assert training < testing < held_out


def test_a_users_table_is_reproduced_without_the_databases(tmp_path):
    table = carbon_cylinders(25)
    table.loc[3, "fco (MPa)"] = 5000
    source, folder = tmp_path / "S1 & more.csv", tmp_path / "report"
    table.to_csv(source, index=False)
    result = CliRunner().invoke(app, ["reproduce", "strain", str(source), "-o", str(folder)], catch_exceptions=False)
    assert "your 24 tests" in result.output
    page = (folder / "report.html").read_text(encoding="utf-8")
    assert "all seven of the paper" in page
    assert "No series were held out" in page
    assert "<td>Teng et al. (2009)</td><td>1.000 (0.811)</td><td>20.0 (39.4)</td>" in page
    assert "<td>5</td><td>fco = 5000 MPa is outside" in page
    assert "S1 &amp; more.csv" in page
    assert "<h2>M5Rules, fitted on all tests" in page
    linked = re.findall(r'(?:href|src)="(.+?)"', page)
    assert len(linked) == 20
    assert {path.name for path in folder.iterdir()} == {"report.html", *linked}


def test_what_cannot_be_reproduced_is_refused_and_nothing_is_written(tmp_path):
    source, folder = tmp_path / "few.csv", tmp_path / "report"
    carbon_cylinders(5).to_csv(source, index=False)
    for arguments, options, message in (
        ((STRAIN, folder, source), {}, "at least 20 usable tests, not 5"),
        ((BOND, folder, source), {}, "holds strain tests, and no measured Pu"),
        ((BOND, folder), {}, "frpxl data"),
        ((BOND, folder), {"columns": ["L=7"]}, "none was given"),
        ((STRAIN, tmp_path, source), {}, "--force"),
        ((STRAIN, source, source), {"overwrite": True}, "is a file"),
    ):
        with pytest.raises(FrpxlError, match=message):
            reproduce_paper(*arguments, **options)
    assert list(tmp_path.iterdir()) == [source]
