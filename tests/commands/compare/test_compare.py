"""`frpxl compare`: invariants of the workbook, and the bond paper's printed scores (independent values)."""

import re
from functools import partial

import docx
import numpy as np
import openpyxl
import pandas as pd
import pytest
from pytest import approx
from typer.testing import CliRunner

import frpxl
from frpxl.cli import app
from frpxl.commands.compare import chosen_figures
from frpxl.commands.compare.command import compare_file
from frpxl.commands.compare.comparison import ALL_TESTS, LISTED, NEW, NEW_TESTS, TRAINED, TWIN, Comparison
from frpxl.commands.publication import figures
from frpxl.core.errors import FrpxlError
from frpxl.estimates import databases
from frpxl.estimates.models import catalogue
from frpxl.estimates.problems import BOND, STRENGTH
from tests.commands.publication.simulated import carbon_cylinders
from tests.hosts.office import printed_pages
from tests.support import ROOT

SERIES = ROOT / "tests" / "cases" / "training" / "carbon-series.xlsx"
TENG = "Teng et al. (2009)"


@pytest.fixture
def no_figures(monkeypatch):
    """Drawing is most of the time that a comparison takes."""
    monkeypatch.setattr(chosen_figures, "pictures", lambda _: [])


def table_under(sheet, first_header, nth=0):
    """Down to its notes, by its first column."""
    rows = list(sheet.values)
    top = [at for at, row in enumerate(rows) if row[0] == first_header][nth]
    body = [*rows[top + 1 :], [None] * 2]
    body = body[: next(at for at, row in enumerate(body) if set(row[1:]) == {None})]
    return pd.DataFrame(body, columns=rows[top]).set_index(first_header)


def compared(folder, table, **options):
    table.to_csv(folder / "mine.csv", index=False)
    return compare_file(folder / "mine.csv", folder / "out.xlsx", overwrite=True, **options)


def test_without_databases_it_compares_what_ships_and_says_what_it_left_out(tmp_path):
    table = carbon_cylinders(8).assign(series='=HYPERLINK("x")')
    table.loc[1, "fco (MPa)"] = 5000
    table.loc[2, ["fco (MPa)", "ntfrp (mm)"]] = 90, 0.167
    source = tmp_path / "mine.csv"
    table.to_csv(source, index=False)
    said = CliRunner().invoke(app, ["compare", str(source)], catch_exceptions=False).output
    assert "row 3: fco = 5000 MPa" in said and "Left out: 20 of the paper's learners" in said and "frpxl data" in said

    book = openpyxl.load_workbook(tmp_path / "mine-compared.xlsx")
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}
    specimens = table_under(book["Strain specimens"], "Specimen")
    assert specimens["Row in file"].tolist() == [2, 4, 5, 6, 7, 8, 9]
    assert set(specimens["series"]) == {'=HYPERLINK("x")'} and set(specimens["Trained on"]) == {"unknown"}
    H, D, fco, eco, Ef, ffu, t = table.iloc[0, :7]
    for name, caption in {"teng": TENG, "aci": "ACI 440.2R-17 †"}.items():
        assert specimens[caption].iloc[0] == approx(
            100 * frpxl.call("FRP_STRAIN_BY", name, D, fco, Ef, ffu, t, eco / 100, H)
        )

    partial = "Ozbakkaloglu and Lim (2013) §"
    main, others = (table_under(book["Strain statistics"], "Model", nth) for nth in (0, 1))
    errors = specimens[TENG] - specimens["Measured εcu (%)"]
    assert main.loc[TENG, "RMSE (% strain)"] == approx((errors**2).mean() ** 0.5)
    assert main.loc[partial, "n"] == specimens[partial].count() < main.loc[TENG, "n"] == 7
    assert pd.isna(others.loc[partial, "SI"]) and len(book["Strain charts"]._charts) == 3 + len(main)
    assert "Reference [19] of Nguyen" in table_under(book["Sources"], "Model").loc[TENG, "Source"]
    names = ("ratios", "parity", "metrics", "taylor", "sequence", "importance", "trends", "errors")
    drawn = {path.name for path in (tmp_path / "mine-compared-figures").iterdir()}
    assert drawn - {f"strain-{name}.{end}" for name in names for end in figures.FORMATS} == {
        "tables.docx",
        "tables.tex",
    }
    assert set(names) <= set(chosen_figures.NAMES) and len(drawn) >= 2 * len(names)


def test_an_equation_never_passes_for_machine_learning_and_each_mark_is_explained(published, tmp_path, no_figures):
    strain, strength = compare_file(SERIES, tmp_path / "out.xlsx").comparisons
    teng = next(each for each in strain.contenders if each.name == "teng")
    assert teng.alike == ("recommended", "stack") and not {"recommended", "stack"} & set(strain.scores[ALL_TESTS])
    assert "No answer from 20 of the paper's learners" in strain.notes()[-1]
    assert {"Shehata et al. (2002) ‡", "CNR-DT 200 R1/2013 †"} <= set(strength.predictions)
    text = " ".join(paragraph.text for paragraph in docx.Document(tmp_path / "out-figures" / "tables.docx").paragraphs)
    assert "† ACI's cap of 0.01 on the strain governs: 21 of 24 tests" in text and "not one of machine learning" in text

    (alone,) = compare_file(SERIES, tmp_path / "stack.xlsx", models=["STACK"]).comparisons
    assert list(alone.predictions) == [TENG] and "not one of machine learning" in alone.notes()[-1]
    for models, reason in {"tang": "Choose among: recommended, stack, aci", "paper_knn": "No answer from k-NN"}.items():
        with pytest.raises(FrpxlError, match=reason):
            compare_file(SERIES, tmp_path / "none.xlsx", models=[models])


def test_a_learned_model_that_is_partly_the_equation_says_so(tmp_path, no_figures):
    table = carbon_cylinders(6).assign(fibre=["aramid"] * 2 + ["carbon"] * 4)
    table.loc[:1, table.columns[:7]] = 300, 150, 40, 0.25, 120, 2400, 0.4
    (comparison,) = compared(tmp_path, table, models=["stack"]).comparisons
    assert list(comparison.predictions) == ["frpxl stack ‖"]
    assert comparison.remarks(comparison.contenders[0]) == ["‖ it is Teng's equation: 4 of 6 tests"]


def test_the_tables_keep_the_users_names_and_columns_in_the_workbook_word_and_latex(tmp_path, no_figures):
    outcome, typed = (
        compare_file(SERIES, tmp_path / "out.xlsx", models=["teng"]),
        pd.read_excel(SERIES, engine="openpyxl")[:24],
    )
    book = openpyxl.load_workbook(outcome.workbook)
    specimens, ratios, repeats = (
        table_under(book[f"Strain {s}"], "Specimen") for s in ("specimens", "ratios", "repeats")
    )
    assert (
        specimens.index.tolist() == typed["Specimen ID"].tolist()
        and specimens["Layers"].tolist() == typed["Layers"].tolist()
    )
    assert ratios[TENG].tolist() == approx((typed["εcu (%)"] / specimens[TENG].to_numpy()).tolist())
    means = typed.groupby(typed["Specimen ID"].str[:-2], sort=False)["εcu (%)"].agg(["mean", "std"])
    assert repeats.index.tolist() == means.index.tolist()
    assert repeats[["Mean εcu (%)", "SD of εcu (%)"]].to_numpy() == approx(means.to_numpy())

    word = [
        [[cell.text for cell in row.cells] for row in table.rows]
        for table in docx.Document(outcome.figures / "tables.docx").tables
    ]
    assert word[0][1] == ["C32-1L-a", "32.5", "0.22", "1", "50.0", "1.362", "1.02"]
    assert word[1][1][:3] == ["C32-1L-a", "1.36", f"{ratios[TENG].iloc[0]:.2f}"]
    assert re.fullmatch(r"1\.01 \[0\.9\d, 1\.0\d\]", word[3][1][2])
    latex = (outcome.figures / "tables.tex").read_text("utf-8")
    assert latex.isascii() and all(
        " & ".join(table[1]).replace("−", "") in re.sub(r"\\ensuremath\{-\}|\{\\textminus\}", "", latex)
        for table in word[:4]
    )


def test_names_stay_text_in_latex(tmp_path, no_figures):
    table = carbon_cylinders(3).assign(Specimen=["[a]_1 #2", "50% & $x^2$", r"\input{b}"])
    latex = (compared(tmp_path, table, models=["teng"]).figures / "tables.tex").read_text("utf-8")
    assert all(text in latex for text in (r"{}[a]\_1 \#2 &", r"50\% \& \$x", r"{\textbackslash}input\{b\}"))
    assert "row 2" not in latex and "0.273 & 0.334 & 2.13492 " in latex


def test_the_measured_hoop_strain_is_a_second_row_and_a_doubtful_one_is_left_out(tmp_path, no_figures):
    """The first strain is that of OpenSees' FRPConfinedConcrete02."""
    inputs = {"D": 150, "fco": 40, "eco (%)": 0.2, "Ef": 230, "ffu": 4200, "t": 0.334, "ecu (%)": 1.4}
    table = pd.DataFrame(inputs | {"Hoop rupture strain (%)": [0.879, -0.879, 8.79, None]})
    outcome = compared(tmp_path, table, models=["teng", "wei_wu"])
    found = outcome.comparisons[0].predictions
    assert list(found) == [TENG, f"{TENG}, measured εh,rup §", "Wei and Wu (2012)"]
    assert found[f"{TENG}, measured εh,rup §"] == approx([1.38214] * 2 + [np.nan] * 2, rel=1e-4, nan_ok=True)
    assert found[TENG] == approx(100 * frpxl.call("FRP_STRAIN_TENG", 150, 40, 230, 4200, 0.334, 0.002))
    assert any("hoop strain not used" in line and line.endswith("row 4") for line in outcome.report())


def test_the_workbook_prints_no_empty_page_no_error_and_no_clipped_title(tmp_path, no_figures):
    outcome = compare_file(SERIES, tmp_path / "out.xlsx")
    pages = printed_pages(outcome.workbook, tmp_path)
    assert all(len(page) > 250 and "#N/A" not in page and "###" not in page for page in pages)
    bare = partial(re.sub, r"[^!-~]", "")  # letters from another font are extracted out of order
    printed = bare("".join(pages))
    for sheet in openpyxl.load_workbook(outcome.workbook):
        titles = [cell.value for cell in sheet["A"] if isinstance(cell.value, str) and cell.font.bold]
        assert titles and all(bare(title) in printed for title in titles), sheet.title


def test_tests_that_were_trained_on_are_marked_and_scored_apart(published):
    everything, kept = databases.load(STRENGTH, left_out_too=True), databases.load(STRENGTH)
    only_listed = everything[databases.repeats_of(STRENGTH, everything, kept) < 0]
    tests = pd.concat(
        [kept[:2], only_listed[:1], kept[:1].assign(fcc=333.0), kept[:2].assign(D=333.0)], ignore_index=True
    )
    comparison = Comparison.of(STRENGTH, tests)
    assert comparison.marks.tolist() == [TRAINED, TRAINED, LISTED, TWIN, NEW, NEW]
    assert {group: scores["teng"]["n"] for group, scores in comparison.scores.items()} == {NEW_TESTS: 2, ALL_TESTS: 6}


@pytest.mark.parametrize(
    ("file", "problem", "rows"), [("bond-li.xlsx", BOND, 1539), ("strength-aramid.xlsx", STRENGTH, 225)]
)
def test_a_published_table_goes_through_as_it_is(file, problem, rows, published, tmp_path, no_figures):
    compared = compare_file(published / file, tmp_path / "out.xlsx")
    (comparison,), (found,) = compared.comparisons, compared.found
    assert list(comparison.labels) == list(catalogue.recipes(problem))
    assert len(comparison.tests) + len(found.rejected) == rows
    assert len(found.rejected) < 0.01 * rows
    assert comparison.count(NEW) == 0


def test_the_bond_papers_table_gives_its_printed_scores(mirror, tmp_path, no_figures):
    columns = [f"--column={name}={at}" for at, name in enumerate(("bc", "fc", "Ef", "t", "bf", "L", "Pu"), start=2)]
    arguments = ["compare", str(mirror / "bond-kim.csv"), "-o", str(tmp_path / "out.xlsx"), *columns]
    CliRunner().invoke(app, arguments, catch_exceptions=False)
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx")["Bond statistics"]
    main, others = (table_under(sheet, "Model", nth).loc["Chen and Teng (2001)"] for nth in (0, 1))
    found = [main["n"], others["IAE (%)"], main["RMSE (kN)"], main["COV (%)"]]
    assert found == approx([855, 22.1, 5.61, 28.7], abs=0.006)


@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
def test_one_test_is_enough(tmp_path):
    carbon_cylinders(1).to_csv(tmp_path / "one.csv", index=False)
    (comparison,) = compare_file(tmp_path / "one.csv", tmp_path / "out.xlsx").comparisons
    assert comparison.scores[ALL_TESTS]["teng"]["mean"] == pytest.approx(1.25)
    assert [picture.name for picture in chosen_figures.pictures(comparison)] == ["ratios"]


def test_nothing_is_overwritten_unless_asked_and_the_input_never(tmp_path, no_figures):
    source, output = tmp_path / "mine.xlsx", tmp_path / "out.xlsx"
    carbon_cylinders(3).to_excel(source, index=False)
    output.write_text("precious")
    with pytest.raises(FrpxlError, match="already exists"):
        compare_file(source, output)
    with pytest.raises(FrpxlError, match="is the input file"):
        compare_file(source, source, overwrite=True)
    (tmp_path / "other-figures").mkdir()
    (tmp_path / "other-figures" / "strain-parity.svg").write_text("precious")
    with pytest.raises(FrpxlError, match="other-figures already exists"):
        compare_file(source, tmp_path / "other.xlsx")
    assert output.read_text() == "precious"
    compare_file(source, output, overwrite=True)
    assert "Notes" in openpyxl.load_workbook(output)


def test_a_file_with_no_usable_test_is_refused_with_a_reason(tmp_path):
    carbon_cylinders(3).assign(**{"fco (MPa)": -1}).to_csv(tmp_path / "bad.csv", index=False)
    with pytest.raises(FrpxlError, match="fco"):
        compare_file(tmp_path / "bad.csv", tmp_path / "out.xlsx")
    assert not (tmp_path / "out.xlsx").exists()


def cylinders_with(**columns):
    return pd.DataFrame({"D": 150, "fco": 38, "Ef": 230, "ffu": 3450, "t": 0.167} | columns)


@pytest.mark.parametrize(
    ("columns", "groups"),
    [
        ({"Specimen": ["C1-1", "C1-2", "C1-3", "C2-1"], "fco": [35.1, 35.7, 36.2, 45]}, [0, 0, 0, 1]),
        ({"Specimen": ["J-1", "J-2", "J-3", "J-4"], "fco": [35, 37, 45, 45]}, [0, 1, 2, 2]),
        ({"Probe": ["1.1", "1.2", "2.1", "2.2"]}, [0, 0, 1, 1]),
        ({"Exposure": ["dry", "frost", "dry", "frost"]}, [0, 1, 0, 1]),
        ({"No": [1, 2, 1, 2], "t": [0.2, 0.2, 0.4, 0.4]}, [0, 0, 1, 1]),
    ],
)
def test_repeats_follow_the_users_names_and_conditions(tmp_path, no_figures, columns, groups):
    (comparison,) = compared(tmp_path, cylinders_with(fcc=[52, 54, 51, 57], **columns), models=["teng"]).comparisons
    assert comparison.specimens.tolist() == groups


def test_a_cylinder_that_failed_early_is_left_out_and_named_in_the_papers_table(tmp_path, no_figures):
    modes = ["rupture outside the overlap", "FRP rupture, no debonding", "overlap debonding (premature)", None]
    outcome = compared(
        tmp_path, cylinders_with(fcc=[52, 54, 41, 57]).assign(**{"Failure mode": modes}), models=["teng"]
    )
    assert outcome.comparisons[0].measured.tolist() == [52, 54, 57]
    assert "is not rupture of the jacket" in (outcome.figures / "tables.tex").read_text("utf-8")


def test_inputs_that_fix_each_other_get_no_importance(tmp_path, no_figures):
    shapes = [(0.17, 75, 50), (0.33, 200, 50), (0.17, 250, 75)]
    rows = [[fc, 230, t, L, bf, 150, fc / 4 + bf * t] for fc in (30, 40, 50) for t, L, bf in shapes]
    table = pd.DataFrame(rows, columns=["fc", "Ef", "t", "L", "bf", "bc", "Pu"])
    outcome = compared(tmp_path, table, models=["chen_teng"])
    assert not outcome.comparisons[0].inputs.importance and "together fix another" in " ".join(outcome.report())
