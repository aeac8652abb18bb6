"""Pins and invariants: several loads on one column, in its own table, in a table of loads, or in an export.

Every force is invented. The exports have the layouts that public importers of ETABS and SAP2000 tables expect.
"""

import csv
import random

import openpyxl
import pytest
from pytest import approx

from frpxl import CellError, FrpxlError, call, paths
from frpxl.commands.fill import fill_file
from frpxl.design import running
from tests.design.members import FRP, results
from tests.tables.invented import save_xlsx, table

SECTION = {"b": 400, "h": 600, "rc": 30, "fc": 25, "fy": 420, "bars": "10T25", "cover": 40, "length": 2400} | FRP
COLUMN = {"mark": "C1"} | SECTION | {"dead": 2000, "live": 1000}
LOADS = {"combination": ["U1", "U2", "U3"], "Pu": [2800, 4000, 1800], "Mx": [40, 150, 260], "My": [10, 40, 20]}
ETABS = "Story,Column,Unique Name,Output Case,Case Type,Step Type,Station,P,V2,V3,T,M2,M3"
UNITS = ",,,,,,m,kN,kN,kN,kN-m,kN-m,kN-m"


def found(*names, **changes):
    return results("COLUMN", table(COLUMN | LOADS, **changes), *names)


def test_rows_with_one_mark_share_their_plies_and_count_their_fabric_once():
    ((plies, fabric),) = found("plies", "fabric", combination="U2", Pu=4000, Mx=150, My=40)
    assert plies > 0
    assert found("plies", "fabric", "governing") == [[plies, 0, "U2"], [plies, fabric, "U2"], [plies, 0, "U2"]]
    assert found("plies", storey=["1", "2", "2"], dead=[None, 2000, 2000], live=None) == [[0], [plies], [plies]]


def test_what_speaks_against_one_row_speaks_against_its_column():
    for changes, level in (
        ({"Mx": [40, 150, 900]}, "Fails"),
        ({"Vu": [0, 0, 90]}, "Incomplete"),
        ({"My": [1, 2, "?"]}, "Refused"),
    ):
        first, *_ = rows = found("level", "status", "plies", **changes)
        assert {row[0] for row in rows} == {level} and "[in U3]" in first[1]
        assert isinstance(first[2], CellError) == (level != "Incomplete")


def test_rows_that_give_only_loads_belong_to_the_column_above():
    header, first, *others = table(COLUMN | LOADS, spiral="spiral")
    short = [[cell if name in LOADS else None for name, cell in zip(header, row, strict=True)] for row in others]
    assert results("COLUMN", [header, first, *short], "status") == found("status", spiral="spiral")


def test_one_mark_with_two_sections_is_doubted_and_service_loads_alone_are_not_enough():
    assert found("level", fc=[25, 30, 30]) == [["Caution"]] * 3
    assert found("level", combination=["Dead", "Live", "SLS 1"]) == [["Incomplete"]] * 3


def test_the_order_of_the_rows_and_the_size_of_a_batch_change_nothing(monkeypatch):
    draw = random.Random(3)
    loads = {
        "Pu": [draw.uniform(500, 4300) for _ in range(60)],
        "Mx": [draw.uniform(0, 300) for _ in range(60)],
        "My": 20,
    }
    header, *rows = table(COLUMN, mark=[f"C{at % 12}" for at in range(60)], **loads)
    together = results("COLUMN", [header, *rows], "plies", "level", "fabric")
    monkeypatch.setattr(running, "_BATCH", 7)
    assert results("COLUMN", [header, *rows[::-1]], "plies", "level", "fabric") == together[::-1]


def test_a_table_of_loads_gives_what_the_same_rows_give_in_the_schedule():
    (header, row), loads = table(COLUMN), [*table({"mark": "c 1"} | LOADS), ["C9", "U1", 100, 0, 0]]
    wanted = found("utilisation", "status")
    assert call("FRP_COLUMN", [header], [row], [["utilisation", "status"]], None, loads) == [wanted[1]]
    *each, stranger = call("FRP_COLUMN_LOADS", [header], [row], [["utilisation", "status"]], None, loads)
    assert each == [[None, None], *wanted] and stranger[1].startswith("Refused: this mark is not in the schedule")
    lines = {line[-1]: line[4] for line in call("FRP_REPORT", "column", [header], [row], None, loads)}
    assert (lines["combination"], lines["utilisation"]) == ("U2", wanted[1][0])


@pytest.fixture
def fill(tmp_path):
    def filled(lines, schedule=None):
        with (tmp_path / "schedule.csv").open("w", newline="") as file:
            csv.writer(file).writerows(schedule or table(COLUMN))
        (tmp_path / "forces.csv").write_text("\n".join(lines))
        filled.outcome = fill_file(tmp_path / "schedule.csv", forces=tmp_path / "forces.csv", overwrite=True)
        with filled.outcome.output.open(encoding="utf-8-sig") as file:
            return list(csv.DictReader(file))

    return filled


def etabs(*rows):
    return ["TABLE:  Element Forces - Columns", ETABS, UNITS, *rows]


def alone(**load):
    return approx(results("COLUMN", table(COLUMN, **load), "utilisation")[0][0])


def test_etabs_and_sap2000_as_they_export(fill):
    wanted = alone(Pu=4000, Mx=150, My=40)
    (row,) = fill(
        etabs("P1,C1,7,Dead,LinStatic,,0,-1900,0,0,0,0,0", "P1,C1,7,U2,Combination,,2.4,-4000,9,3,0.1,-40,150")
    )
    assert float(row["utilisation"]) == wanted and row["status"].startswith("OK") and "U2 at 2.4 m" in row["status"]
    assert "no load factors: Dead" in row["how it was read"]
    kip, kip_ft = 4.4482216152605, 1.3558179483314
    sap = [
        "TABLE:  Element Forces - Frames",
        "Frame,Station,OutputCase,CaseType,P,V2,V3,T,M2,M3,FrameElem,ElemStation",
        "Text,ft,Text,Text,Kip,Kip,Kip,Kip-ft,Kip-ft,Kip-ft,Text,ft",
        f"12,0,Total,Combination,{-4000 / kip},1,1,0,{40 / kip_ft},{150 / kip_ft},12-1,0",
    ]
    (row,) = fill(sap, table(COLUMN, mark=12))
    assert float(row["utilisation"]) == wanted and row["status"].startswith("OK")


def test_an_envelope_pairs_each_axial_load_with_the_greater_moments(fill):
    (row,) = fill(
        etabs("P1,C1,7,ENV,Combination,Max,0,-1800,0,0,0,40,150", "P1,C1,7,ENV,Combination,Min,0,-4000,0,0,0,-5,-9")
    )
    assert float(row["utilisation"]) == alone(Pu=4000, Mx=150, My=40)


def test_a_mark_in_only_one_file_is_reported(fill):
    rows = fill(
        etabs("P1,C1,7,U2,Combination,,0,-4000,0,0,0,4,15", "P2,C1,8,U2,Combination,,0,-900,0,0,0,4,15"),
        table(COLUMN, mark=["C1", "C2", "C3"], Story="P1", Pu=[None, None, 4000]),
    )
    assert [row["status"].partition(":")[0] for row in rows] == ["OK", "Refused", "Incomplete"]
    assert all("has no load combination for this mark and storey" in row["status"] for row in rows[1:])
    assert "only in forces.csv: C1 P2" in rows[0]["how it was read"] and "only in forces.csv" in fill.outcome.summary


@pytest.mark.parametrize(
    ("forces", "words"), [("200,0,0", "the shear is not checked"), ("0,0,30", "torsion is not checked")]
)
def test_an_exports_shear_or_torsion_passes_only_while_it_is_small(fill, forces, words):
    (row,) = fill(etabs("P1,C1,7,U2,Combination,,0,-4000,0,0,0,4,15", f"P1,C1,7,U3,Combination,,0,-900,{forces},4,15"))
    assert row["status"].startswith(f"Incomplete: {words}") and "U3 at 0 m]" in row["status"]


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (etabs("P1,C1,7,Dead,LinStatic,,0,-2000,0,0,0,4,15"), "only load cases"),
        (etabs("P1,C1,7,U2,Combination,,0,4000,0,0,0,4,15"), "mostly positive"),
        ([ETABS, "P1,C1,7,U2,Combination,,0,-400,0,0,0,4,15"], "states no unit"),
        (["mark,P,Mx,My", "C1,4000,15,4"], "no column for Pu"),
        (["mark,Pu (tonf),Mx,My", "C1,400,15,4"], "may mean tonf-m"),
    ],
)
def test_forces_that_could_be_misread_stop_the_fill(fill, lines, words):
    with pytest.raises(FrpxlError, match=words):
        fill(lines)


def test_a_file_that_was_filled_with_forces_is_not_filled_again_without_them(tmp_path):
    forces = tmp_path / "forces.csv"
    forces.write_text("\n".join(etabs("P1,C1,7,U2,Combination,,0,-4000,0,0,0,4,15")))
    filled = fill_file(save_xlsx(tmp_path, table(COLUMN, Pu=900)), forces=forces).output
    with pytest.raises(FrpxlError, match="Give --forces again"):
        fill_file(filled)
    assert fill_file(filled, forces=forces).tally == {"OK": 1}
    with pytest.raises(FrpxlError):
        fill_file(filled, forces, forces=forces, overwrite=True)


def test_the_example_garage_is_finished_and_the_ribbon_agrees(tmp_path, excel):
    garage, forces = (paths.bundled("workbook") / "examples" / f"garage{end}.csv" for end in ("", "-forces"))
    outcome = fill_file(garage, tmp_path / "out.csv", forces=forces)
    assert outcome.tally == {"OK": 37, "Fails": 3}
    header, *rows = csv.reader(outcome.output.read_text("utf-8-sig").splitlines())
    excel.range_of(list(csv.reader(garage.read_text().splitlines()))).sheet.vba_get("Activate")
    assert excel.press("fill_with_forces") == []  # cancelled
    excel.chosen_file = str(forces)
    assert "37 OK, 3 Fails" in excel.press("fill_with_forces")[0]
    at = header.index("status")
    assert [row[at] for row in excel.cells()[1:]] == [row[at] for row in rows]


def test_every_station_of_the_heaviest_combination_counts():
    stations = {"combination": "U1", "Mx": [350, 0], "My": 0}
    (alone,) = found("plies", combination="U1", Pu=2980, Mx=350, My=0, live=900)
    assert found("plies", Pu=[2980, 3000], live=900, **stations) == [alone] * 2 != [[0]] * 2
    for Mx in ([10, 480], [480, 10]):
        assert found("level", combination="U1", Pu=2700, Mx=Mx, My=0, dead=None, live=None) == [["Incomplete"]] * 2


@pytest.mark.parametrize("names", ["Dead Live Partitions", "DL+SDL+LL G+Q D+0.75L+0.45W", "EQX+ EQXP x"])
def test_names_that_show_no_load_factor_are_not_enough(names):
    assert found("level", combination=names.split()) == [["Incomplete"]] * 3


def test_an_export_is_held_against_its_schedule(fill):
    heavy = etabs("P1,C1,7,Dead,LinStatic,,0,-3700,0,0,0,0,0", "P1,C1,7,U1,Combination,,0,-4500,0,0,0,0,0")
    assert fill(heavy)[0]["status"].startswith("Fails: the bare column")
    light = [*heavy[:-1], "P1,C1,7,U1,Combination,,0,-900,0,0,0,0,0"]
    assert "no combination reaches" in fill(light, table(COLUMN, "dead live"))[0]["status"]
    tall = etabs(*(f"P1,C1,7,U1,Combination,,{station},-3900,0,0,0,5,5" for station in (0, 7.5)))
    assert "buckles" in fill(tall, table(COLUMN, "length"))[0]["status"]
    assert fill(tall)[0]["status"].startswith("Incomplete: the export's stations span 7500 mm")
    with pytest.raises(FrpxlError, match="the schedule has loads in tonf"):
        fill(["mark,Pu,Mx", "C1,260,60"], table(COLUMN, "dead live", **{"dead (tonf)": 150}))


def test_a_sheet_of_loads_beside_the_schedule_is_joined(tmp_path):
    book = openpyxl.load_workbook(save_xlsx(tmp_path, table(COLUMN, Pu=2000)))
    sheet = book.create_sheet("Loads")
    for row in table({"Mark": "C1", "Combination": "U2", "Pu": 9000}):
        sheet.append(row)
    book.save(tmp_path / "both.xlsx")
    assert fill_file(tmp_path / "both.xlsx").tally == {"Fails": 1}
    template = fill_file(paths.bundled("workbook") / "frpxl-design.xlsx", tmp_path / "out.csv", sheet="Column schedule")
    assert template.tally == {"OK": 5, "Incomplete": 1, "Fails": 2}


def test_uplift_is_no_other_convention_of_signs():
    assert found("level", Pu=[1500, -300, -200], Mx=0, dead=None) == [["OK"]] * 3


@pytest.mark.parametrize("bars", ["10-25M", "10∅25", "10-25Ø", "10-25mm", "10 HA 25", "10B25", "4T25, 6T25"])
def test_other_ways_to_write_bars(bars):
    assert found("Ast", bars=bars)[0] == [approx(5000 if bars == "10-25M" else 4908.74)]
