"""Invariants of `frpxl report`: what the PDF holds, and that users' text stays text in both outputs."""

import re
import shutil
from itertools import accumulate

import openpyxl
import pytest
import typst
from pypdf import PdfReader

from frpxl.commands.fill import fill_file
from frpxl.commands.report import Project, command, report_file
from frpxl.commands.workbook.builder.grid import FIRST_ROW
from frpxl.commands.workbook.check_sheets import grid_of
from frpxl.core.errors import FrpxlError
from frpxl.design import CHECKS
from tests.commands.report.engines import Live, by_ironcalc
from tests.commands.report.schedules import as_table, members, saved, specimens
from tests.commands.workbook.workbooks import stored_values
from tests.design.members import ANCHORAGE, COLUMN, results
from tests.support import ROOT

TEMPLATE, EXAMPLES = ROOT / "workbook" / "frpxl-design.xlsx", ROOT / "workbook" / "examples"
AWKWARD = ["#panic()", "$x^2$", "=1+1", "+A1", 'say "hi"', "O'Neil", "*a* _b_ @c <d> [e] \\f // g", "Колонна-7", "柱C1"]


def pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def report(folder, rows, name="out.pdf", **options):
    return report_file(saved(folder / "table.csv", rows), folder / name, overwrite=True, **options)


def test_the_package_has_each_part_in_order_with_the_worst_first(tmp_path):
    rows = [{"mark": "C1"} | COLUMN, {"mark": "Weak"} | COLUMN | {"Pu": 9000}, {"mark": "Twin"} | COLUMN]
    rows = [row | {"length": 2600} for row in (*rows, {"mark": "Typo"} | COLUMN | {"fc": 4500})]
    steps = []
    outcome = report(tmp_path, rows, project=Project("Depot", "B", "A. N."), progress=lambda *step: steps.append(step))
    assert outcome.tally == {"Refused": 1, "Fails": 1, "OK": 2} and ("Setting the summary", 2, 2) in steps
    reader, (cover, basis, summary, *calculations) = PdfReader(outcome.output), pages(outcome.output)
    assert [item.title for item in reader.outline] == [
        "Basis of design",
        "Summary, the worst first",
        "Quantities of fabric",
        "1. C1 and 1 more",
        "2. Weak",
    ]
    assert [reader.get_destination_page_number(item) for item in reader.outline[:4]] == [1, 2, 2, 3]
    assert all(
        text in cover for text in ("Depot", "Revision B", "A. N.", "Checked by", f"on {len(calculations)} pages")
    )
    assert "unverified" in basis and CHECKS["column"].not_checked in basis
    assert summary.index("Typo") < summary.index("Weak") < summary.index("C1") and "fc = 4500 MPa is outside" in summary
    assert f"{2 * 2 * (4 * 450 - (8 - 6.2832) * 30) * 2600 / 1e6:.1f} m² Weak" in summary
    assert "identical: C1; Twin" in calculations[0] and "not met" in " ".join(calculations[2:])
    assert reader.pages[0].mediabox.width == pytest.approx(595.3, abs=0.1)


@pytest.mark.parametrize("check", CHECKS)
def test_every_kind_of_member_is_set_on_letter_in_us_units(tmp_path, check):
    outcome = report(tmp_path, members(check, 8, 3, us=True), us=True)
    assert (
        "Calculation 8 of 8" in pages(outcome.output)[-1]
        and " ksi" in pages(outcome.output)[-2] + pages(outcome.output)[-3]
    )
    assert list(PdfReader(outcome.output).pages[-1].mediabox) == [0, 0, 612, 792]


def test_names_stay_text_and_a_letter_with_no_font_is_named(tmp_path, monkeypatch):
    embedded = typst.Fonts(include_system_fonts=False)
    monkeypatch.setattr(typst, "Fonts", lambda: embedded)
    rows = [{"mark": mark} | ANCHORAGE | {"L": 200 + at} for at, mark in enumerate(AWKWARD)]
    project = Project(" ".join(AWKWARD), "=2#", "$A$1")
    outcome = report(tmp_path, rows, project=project)
    cover, *rest = pages(outcome.output)
    for number, mark in enumerate(AWKWARD, 1):
        printed = mark.replace("柱", "[U+67F1]")
        assert printed in cover and any(page.count(f"{number}. {printed}") == 2 for page in rest)
    assert "No font on this computer has 1 of the letters" in outcome.summary and outcome.warnings[0][:40] in cover

    book = openpyxl.load_workbook(report(tmp_path, rows, "out.xlsx", project=project).output)
    cells = {cell.value: cell.data_type for sheet in book for row in sheet.iter_rows(max_col=2) for cell in row}
    assert {cells[text] for text in (*AWKWARD, *project)} == {"s"}


def test_the_garage_has_the_statuses_that_fill_gives(tmp_path):
    options = {"forces": EXAMPLES / "garage-forces.csv"}
    filled = fill_file(EXAMPLES / "garage.csv", tmp_path / "filled.xlsx", **options)
    outcome = report_file(filled.output, tmp_path / "live.xlsx", **options)
    assert outcome.tally == filled.tally and openpyxl.load_workbook(outcome.output).sheetnames[-1] == "Loads"
    with pytest.raises(FrpxlError, match="Give --forces again"):
        report_file(filled.output)


def test_the_template_gives_its_own_statuses_and_leaves_out_untouched_examples(tmp_path):
    outcome, stored = report_file(TEMPLATE, tmp_path / "all.xlsx"), stored_values(TEMPLATE)
    for at, check in enumerate(CHECKS.values(), 1):
        live, grid = Live(outcome.output, at), grid_of(check)
        for row, cells in enumerate(live.rows(outcome.output), FIRST_ROW):
            own = [stored[check.title][row, grid.position(key)] for key in ("mark", "level", "notes")]
            assert [cells[name] for name in ("Mark", "Status as issued", "Notes as issued")] == own

    book = openpyxl.load_workbook(TEMPLATE, data_only=True)
    book["Bond design"]["E8"], book["Start"]["B6"] = 320, "Quay 4"
    book.save(tmp_path / "mine.xlsx")
    outcome = report_file(tmp_path / "mine.xlsx")
    assert sum(outcome.tally.values()) == 3 and "Quay 4" in pages(outcome.output)[0]
    assert "The sheet Column schedule holds only the template's examples." in outcome.warnings


@pytest.mark.parametrize("typed", [None, "30", "3O", True, -30, 4500, "=1/0"])
def test_a_bad_input_gives_errors_and_spoils_no_other_row(tmp_path, typed):
    live = Live(report(tmp_path, [COLUMN, COLUMN], "live.xlsx").output)
    live.cell(0, "dead").value, live.cell(0, "fc").value = 1800, typed
    bad, good = live.calculated(by_ironcalc, tmp_path)
    assert (bad["State"], good["State"]) == ("Error", "As issued") and "word: fc." in bad["Why"]
    assert {bad[name] for name in ("Utilisation", "phiPn", "Ag", "Pbare", "Axial load")} == {"#N/A"}


def test_an_input_that_chose_the_formulas_cannot_be_changed(tmp_path):
    live = Live(report(tmp_path, [COLUMN, COLUMN | {"length": 2000}], "live.xlsx").output)
    live.cell(0, "length").value, live.cell(1, "shape").value = 9000, "circle"
    rows = live.calculated(by_ironcalc, tmp_path)
    assert [row["Why"].strip() for row in rows] == [
        f"Cannot be changed here, so undo it: {n}." for n in ("length", "shape")
    ]


def test_a_lower_load_is_not_hidden_by_the_gravity_load(tmp_path):
    gravity = COLUMN | {"Pu": 840, "dead": 500, "live": 150, "nb": 3, "nh": 3, "edge": 60}
    live = Live(report(tmp_path, [gravity, gravity | {"Mx": 190}], "live.xlsx").output)
    live.cell(0, "Pu").value, live.cell(1, "Pu").value = -3500, 100
    assert [row["Utilisation"] for row in live.calculated(by_ironcalc, tmp_path)] == ["stale"] * 2


def test_a_depth_that_is_found_by_hand_serves_only_where_it_gives_the_functions_strength(tmp_path):
    beam = {"b": 300, "h": 600, "d": 540, "As": 1900, "fy": 420, "fc": 40, "bf": 300, "Mu": 400, "Mdead": 100}
    beam |= {"Mlive": 175, "plies": 2, "Ef": 230, "ffu": 3450, "tply": 0.333, "CE": 0.95}
    edited = [beam | {"fc": fc} for fc in range(18, 40)]
    live = Live(report(tmp_path, [beam] * len(edited), "live.xlsx").output)
    wanted = results("FLEXURE", as_table(edited), "c", "c,bare", "phiMn", "mode", "notes")
    for at, (row, (c, bare, *_)) in enumerate(zip(edited, wanted, strict=True)):
        live.cell(at, "fc").value, live.cell(at, "c").value, live.cell(at, "c,bare").value = row["fc"], c, bare
    found = live.calculated(by_ironcalc, tmp_path)
    for cells, (_, _, phiMn, mode, notes) in zip(found, wanted, strict=True):
        assert cells["Same mode"] == (mode != "crushing" and "two modes" not in notes)
        assert cells["phiMn"] == (pytest.approx(phiMn, rel=1e-9) if cells["Same mode"] else "stale")
        assert cells["Same mode"] or cells["Why"].endswith(". Make the report again.")
    assert {cells["Same mode"] for cells in found} == {True, False}


def test_the_users_sheets_in_a_template_are_read_told_apart_or_named(tmp_path):
    book = openpyxl.load_workbook(TEMPLATE, data_only=True)
    for name in ("Data hall", "Beam detail", "Old"):
        sheet = book.create_sheet(name)
        for row in as_table([{"mark": "K1"} | COLUMN | {"length": 2600, "plies": len(name) - 8}]):
            sheet.append(row)
    sheet.sheet_state, book["Bond design"]["E8"] = "hidden", 320
    book.save(tmp_path / "mine.xlsx")
    outcome = report_file(tmp_path / "mine.xlsx", tmp_path / "live.xlsx")
    sheets = openpyxl.load_workbook(outcome.output)
    assert [sheets[name]["A11"].value for name in ("Data hall", "Beam detail")] == ["K1, Data hall", "K1, Beam detail"]
    assert "The sheet Old is hidden, and was not read." in outcome.warnings
    assert any(str(text).endswith("no design or length: K1, Data hall.") for _, text in sheets["About"].values)


def test_a_stale_depth_that_is_found_again_gives_the_functions_strength(tmp_path):
    beam = {"b": 300, "h": 600, "d": 540, "As": 1900, "fy": 420, "fc": 40, "bf": 300, "Mu": 400, "Mdead": 100}
    beam |= {"Mlive": 175, "plies": 1, "Ef": 230, "ffu": 3450, "tply": 0.333, "CE": 0.95}
    live = Live(report(tmp_path, [beam], "live.xlsx").output)
    live.cell(0, "bf").value = 200
    (stale,) = live.calculated(by_ironcalc, tmp_path)
    assert (stale["State"], stale["phiMn"], stale["Balance"]) == ("Stale", "stale", False) and stale["C/T"] > 1.01
    ((c, phiMn),) = results("FLEXURE", as_table([beam | {"bf": 200}]), "c", "phiMn")
    live.cell(0, "c").value = c
    (solved,) = live.calculated(by_ironcalc, tmp_path)
    assert (solved["State"], solved["phiMn"]) == ("Edited", pytest.approx(phiMn, rel=1e-9))


@pytest.mark.parametrize("kind", [*CHECKS, "cylinders", "joints"])
def test_formulas_are_plain_and_within_excels_limits(tmp_path, kind):
    rows = members(kind, 40, 4, us=True) if kind in CHECKS else specimens(kind, 20, 4, us=True)
    live = Live(report(tmp_path, rows, "live.xlsx", us=True).output)
    plain = "IF IFERROR AND OR NOT NA N ISNUMBER ISLOGICAL COUNT MID MOD ABS MIN MAX SQRT PI EXP LN SIN COS TAN ASIN"
    for formula in {cell.value for row in live.sheet.iter_rows() for cell in row if cell.data_type == "f"}:
        bare = re.sub('"[^"]*"', "", formula)
        assert set(re.findall(r"([\w.]+)\(", bare)) <= {*plain.split(), "SINH", "COSH", "TANH"}
        assert len(formula) <= 8192 and max(map(len, re.findall('"[^"]*"', formula)), default=0) <= 257
        assert max(accumulate({"(": 1, ")": -1}.get(letter, 0) for letter in bare)) <= 64


def test_what_cannot_be_reported_says_why_and_writes_nothing(tmp_path, monkeypatch):
    table = shutil.copy(EXAMPLES / "joints.csv", tmp_path)
    (tmp_path / "mine.xlsx").write_text("mine")
    monkeypatch.setattr(command, "MAX_ROWS", 2)
    reasons = {"a.pdf": "estimates and no design", "a.docx": "must end in", "mine.xlsx": "exists", "a.xlsx": "takes 2 "}
    for name, reason in reasons.items():
        with pytest.raises(FrpxlError, match=reason):
            report_file(table, tmp_path / name)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["joints.csv", "mine.xlsx"]
