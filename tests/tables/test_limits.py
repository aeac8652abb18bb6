"""Invariants: a file past a limit, or no table at all, is refused in one line and within a gigabyte."""

import subprocess
import sys
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from frpxl import FrpxlError
from frpxl.tables import limits, read_tests
from tests.tables.invented import CYLINDER, save_text, save_xlsx, table

UNDER_A_CAP = """
import resource, sys
from frpxl import FrpxlError
from frpxl.tables import read_tests
resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
for path in sys.argv[1:]:
    try:
        read_tests(path)
    except FrpxlError as error:
        print(error)
"""
ODS = """<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"><office:body><office:spreadsheet>
<table:table table:name="S"><table:table-row table:number-rows-repeated="{}"><table:table-cell
table:number-columns-repeated="{}" office:value-type="float" office:value="1"/></table:table-row></table:table>
</office:spreadsheet></office:body></office:document-content>"""


def with_rows(folder, name, rows):
    """A small workbook with more XML in its sheet."""
    with ZipFile(save_xlsx(folder, table(CYLINDER))) as old, ZipFile(folder / name, "w", ZIP_DEFLATED) as new:
        for part in old.namelist():
            new.writestr(part, old.read(part).replace(b"</sheetData>", rows.encode() + b"</sheetData>"))
    return folder / name


def ods(folder, name, rows, columns):
    with ZipFile(folder / name, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", ODS.format(rows, columns))
    return folder / name


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
def test_refusals_hold_under_a_memory_cap(tmp_path, monkeypatch):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    with (
        ZipFile(tmp_path / "packed.xlsx", "w", ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("a", "w") as part,
    ):
        part.writelines([b" " * 10**6] * (limits.MAX_UNPACKED_BYTES // 10**6 + 1))
    far = '<row r="1048576">' + "<c><v>1</v></c>" * 2000 + "</row>"
    causes = {
        tmp_path / "large.csv": "limit is 200 MB",
        tmp_path / "packed.xlsx": "unpacked",
        save_text(tmp_path, "1,2,3,4,5\n" * (limits.MAX_ROWS + 1), name="long.csv"): "1,048,576 rows",
        save_text(tmp_path, "1," * 10_000 + "\n" + "1,2\n" * 100_000, name="wide.csv"): "nearly all empty",
        save_text(tmp_path, "1," * (limits.MAX_CELLS + 1), name="line.csv"): "25,000,000 cells",
        with_rows(tmp_path, "bare.xlsx", far): "nearly all empty",
        with_rows(tmp_path, "deep.xlsx", "<row><c t='n' r='A99999999'><v>1</v></c></row>"): "1,048,576 rows",
        ods(tmp_path, "far.ods", 1_000_000, 16_000): "25,000,000 cells",
        ods(tmp_path, "deep.ods", 2_000_000, 1): "1,048,576 rows",
    }
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    run = subprocess.run([sys.executable, "-c", UNDER_A_CAP, *causes], capture_output=True, text=True, check=True)
    for cause, line in zip(causes.values(), run.stdout.splitlines(), strict=True):
        assert cause in line


def test_formatting_far_from_the_table_is_no_fault(tmp_path):
    (found,) = read_tests(with_rows(tmp_path, "a.xlsx", '<row r="1048576"><c r="XFD1048576" s="0"/></row>'))
    assert len(found.tests) == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0 cut short", "damaged"),
        (bytes(range(256)), "no CSV file"),
        (b"Dear colleague,\nthe table follows tomorrow.\n", "no table"),
        (b"D,fco,Ef,ffu,t\n150,40,230,3450,1\n", "measured ecu or fcc"),
    ],
)
def test_what_is_no_table_of_tests(tmp_path, content, cause):
    (tmp_path / "table.xlsx").write_bytes(content)
    with pytest.raises(FrpxlError, match=cause):
        read_tests(tmp_path / "table.xlsx")


def test_a_missing_file_and_a_missing_sheet(tmp_path):
    with pytest.raises(FrpxlError, match="Cannot read"):
        read_tests(tmp_path / "absent.csv")
    with pytest.raises(FrpxlError, match="Its sheets are: Data"):
        read_tests(save_xlsx(tmp_path, table(CYLINDER)), sheet="Tests")
