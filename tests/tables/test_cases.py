"""Pins: tables that were once misread with the status OK. All are invented."""

import csv

import pytest
from pytest import approx

from frpxl import FrpxlError
from frpxl.commands.fill import fill_cells, fill_file
from frpxl.tables import read_tests
from tests.design.members import ANCHORAGE, CASES, COLUMN
from tests.tables.invented import CYLINDER, JOINT, save_csv, save_text, table


@pytest.fixture
def fill(tmp_path):
    def rows(name, *columns):
        source = CASES / "tables" / name if isinstance(name, str) else name
        output = fill_file(source, tmp_path / "out.csv", columns=columns, overwrite=True).output
        lines = output.read_text("utf-8-sig").splitlines()
        return list(csv.DictReader(lines[next(at for at, line in enumerate(lines) if ",status," in line) :]))

    return rows


def statuses(rows):
    filled = fill_cells(rows)
    return [row[filled.headers.index("status")] for row in filled.cells]


def test_a_header_wins_over_a_letter(fill):
    first, _ = fill("letter-or-header.csv", "Pu=P")[1:]
    assert first["status"].startswith("Fails") and 'Pu: column O "P kN", in kN' in first["how it was read"]


def test_a_header_in_another_case_leaves_a_letter_in_doubt():
    with pytest.raises(FrpxlError, match="Give its number"):
        fill_cells(table(COLUMN, "Pu", a=3900), columns=["Pu=A"])


def test_a_unit_in_a_number_format(fill):
    first, second = fill("unit-in-format.xlsx")
    assert (first["Pu"], first["plies needed"], second["status"][:5]) == ("600 kips", "4", "Fails")


@pytest.mark.parametrize(("name", "load"), [("tonnes-in-title.csv", 3922.66), ("tonf.csv", 2598.76)])
def test_tonnes(fill, name, load):
    (row,) = fill(name)
    assert float(row["utilisation"]) * float(row["phiPn"]) == approx(load, rel=1e-5)


def test_tension_is_never_taken_for_compression(fill):
    assert all("compression negative" in row["status"] for row in fill("negative-compression.csv", "Pu=P"))
    first, _, tension = fill("negative-compression.csv", "Pu=-P")
    assert first["plies needed"] == "4" and tension["status"].startswith("Fails: no wrap can help, because tension")


@pytest.mark.parametrize(
    ("note", "level"),
    [
        ("Tension is positive", "Refused"),
        ("Sign convention: (+) tension, (-) compression", "Refused"),
        ("Compression positive, tension negative", "OK"),
        ("Positive = compression; negative = tension", "OK"),
        ("+ve compression -ve tension", "OK"),
    ],
)
def test_a_note_on_signs(note, level):
    assert statuses([[note], *table(COLUMN)])[0].startswith(level)


def test_concrete_in_kgf():
    assert statuses(table(COLUMN, "fc", **{"fc (kgf/cm²)": 306}))[0].startswith("OK")


def test_a_column_that_was_named_on_the_command_line_is_not_forgotten(tmp_path):
    once = fill_file(save_csv(tmp_path, table(COLUMN, Mstar=150)), columns=["Mu=Mstar"])
    with pytest.raises(FrpxlError, match='"Mstar" is Mu'):
        fill_file(once.output)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("torsion.csv", 'no column for tply. The column P "Design thickness"'),
        ("beam-tests.csv", "resembles the flexure check"),
        ("force-export.csv", "most resembles the member forces.* lacks b, fc"),
        ("units-only.csv", "most resembles joints, and lacks the names fc"),
    ],
)
def test_a_stop_says_what_the_table_resembles_and_lacks(fill, name, cause):
    with pytest.raises(FrpxlError, match=cause):
        fill(name)
    with pytest.raises(FrpxlError) as without_options:
        fill_cells(list(csv.reader((CASES / "tables" / name).read_text().splitlines())))
    assert " -" not in str(without_options.value)


@pytest.mark.parametrize("name", ["footnote.csv", "footnote.xlsx"])
def test_a_footnote_never_joins_a_number(fill, name):
    assert [row["status"][:25] for row in fill(name)] == ["OK", "Refused: L has a footnote", "OK"]
    (found,) = read_tests(CASES / "tables" / name)
    assert len(found.tests) == 1 and all("footnote" in rejected.reason for rejected in found.rejected)


def test_wraps_sections_and_fibres_are_read(fill):
    one, three = (float(row["FRP_STRENGTH"]) for row in fill("wraps.csv"))
    assert three > 1.3 * one
    square, basalt = (row["status"] for row in fill("section-and-fibre.csv"))
    assert 'circles, not "square"' in square and "basalt" in basalt
    assert [row["status"].startswith("Refused") for row in fill("prisms.csv")] == [False, True, True]


def test_a_row_marked_sd_is_checked_and_joints_with_days_are_joints(fill):
    assert fill("mark-sd.csv")[1]["status"].startswith("Fails")
    assert [row["status"] for row in fill("joints-with-days.csv")] == ["OK", "OK"]


def test_one_set_of_results_is_renewed(fill):
    (row,) = fill("refill.csv")
    assert [cell[:5] for header, cell in row.items() if "status" in header or "CHECK" in header] == ["Fails"] * 2


@pytest.mark.parametrize("header", ["No. of wraps", "Ply count", "Lagen", "n_layers", "Number of sheets", "Plies¹"])
def test_plies_under_other_names(header):
    filled = fill_cells(table(CYLINDER, t=0.167, **{header: [1, 3]}), ["STRAIN_TENG"])
    assert filled.cells[1][0] > 1.5 * filled.cells[0][0]


@pytest.mark.parametrize(
    ("base", "column"),
    [
        (CYLINDER, {"Strip spacing (mm)": 60}),
        (CYLINDER, {"Wrap": "CFRP strips"}),
        (CYLINDER, {"Layup": "3L"}),
        (CYLINDER, {"Ast": 314}),
        (CYLINDER, {"Inner diameter": 50}),
        (CYLINDER, {"b": 150}),
        (CYLINDER, {"Section": "150x150"}),
        (CYLINDER, {"e (mm)": 20}),
        (CYLINDER, {"Hoops": "R6@100"}),
        (CYLINDER, {"Confinement": "partial"}),
        (CYLINDER, {"Condition": "damaged"}),
        (JOINT, {"Technique": "NSM"}),
        (COLUMN, {"FRP provided": 1}),
        (COLUMN, {"Existing wrap": "1L"}),
        (COLUMN, {"Section": "hollow"}),
        (COLUMN, {"Fibre angle (deg)": 45}),
        (COLUMN, {"Full wrap": "no"}),
        (COLUMN, {"Lcr (m)": 6}),
        (COLUMN, {"T/C": "T"}),
        (COLUMN, {"G": 1800}),
        (COLUMN | {"fibre": "carbon"}, {"Material": "GFRP"}),
        (ANCHORAGE, {"No. of strips": 2}),
        (ANCHORAGE, {"Groove depth (mm)": 20}),
        (JOINT, {"Anchor type": "spike"}),
        (COLUMN, {"Wrap": "1 ply"}),
        (COLUMN, {"T": 0.9}),
        (ANCHORAGE, {"Layup": 3}),
    ],
)
def test_a_column_that_bears_on_the_answer_is_named_in_the_status(base, column):
    ((header, cell),) = column.items()
    assert statuses(table(base)) != (status := statuses(table(base, **column)))
    assert not status[0].startswith("OK") and (header in status[0] or str(cell) in status[0])


@pytest.mark.parametrize(
    "rows",
    [
        table(CYLINDER, "D", b=120, h=200, d=170),
        table(JOINT, "bc", b=120, h=200, fy=460, Ast=226, ffu=3000),
        table(CYLINDER, "t", T=20, **{"Nominal ply thick.": 0.3}),
    ],
)
def test_a_letter_is_not_taken_where_the_table_speaks_against_it(rows):
    with pytest.raises(FrpxlError, match="no column for"):
        fill_cells(rows)


def test_an_unknown_unit_is_never_offered_a_known_ones_label():
    with pytest.raises(FrpxlError, match=r'convert the numbers first.*"Pu \(UNIT\)"'):
        fill_cells(table(COLUMN, "Pu", **{"Pu (tons)": 400}))
    with pytest.raises(FrpxlError, match=r'head it "Pu \(kip\)"'):
        fill_cells(table(COLUMN, "Pu", **{"P (kip)": 400}))


def test_a_unit_given_on_the_command_line_is_not_forgotten_by_the_next_fill(tmp_path):
    source = save_csv(tmp_path, table(COLUMN, "dead live", Pu=600))
    for suffix in (".csv", ".xlsx"):
        once = fill_file(source, tmp_path / f"once{suffix}", columns=["Pu=Pu:kip"]).output
        with pytest.raises(FrpxlError, match="is Pu in kip"):
            fill_file(once)
        assert fill_file(once, columns=["Pu=Pu:kip"]).tally.total() == 1


@pytest.mark.parametrize("encoding", ["cp1250", "cp1251", "cp1253", "cp932"])
def test_the_encoding_is_named_and_can_be_given(tmp_path, encoding):
    mark = {"cp1250": "Słup", "cp1251": "Образец", "cp1253": "Δοκίμιο", "cp932": "供試体"}[encoding]
    source = save_text(tmp_path, f"Mark,{','.join(JOINT)}\n{mark},{','.join(map(str, JOINT.values()))}\n", encoding)
    guessed = fill_file(source)
    assert "encoding " in guessed.understood[0] and guessed.tally == {"OK": 1}
    assert mark in guessed.output.read_text(encoding)
    assert f"encoding {encoding}" in fill_file(source, encoding=encoding, overwrite=True).understood[0]
    for wrong in ("utf-8", "klingon"):
        with pytest.raises(FrpxlError, match="--encoding"):
            fill_file(source, encoding=wrong, overwrite=True)
