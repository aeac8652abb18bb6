"""One cell through xlwings' DLL and COM server, on Windows Python under Wine. Needs `.ci/wine`.

Each side makes the calls that its VBA makes. The stock wrapper also passes the workbook and the calling cell, and
reads each Range back from Excel, which cannot be done without Excel: leaving that out favours the peer.
"""

import ctypes
import json
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir
from itertools import count
from pathlib import Path

from benchmarks.race import Race, in_turn

CELLS = 300
FUNCTION = "FRP_BOND_CATBOOST"
STOCK_UDF = """
import numpy as np
import xlwings as xw
from frpxl.models import catalogue
from frpxl.estimates.problems import BOND

model = catalogue.model(BOND, "catboost")

@xw.func
def bond(fc, Ef, t, L, bf, bc):
    inputs = dict(fc=fc, Ef=1000 * Ef, t=t, L=L, bf=bf, bc=bc)
    return float(model.predict({name: np.array([value]) for name, value in inputs.items()})[0]) / 1000
"""


def _whole_columns() -> Race:
    """The add-in's own VBA and the server's Python, in pyOpenVBA's interpreter."""
    from pytest import MonkeyPatch

    from frpxl.hosts.excel import addin
    from tests.hosts.excel.interpreter import Excel

    with tempfile.TemporaryDirectory() as folder, MonkeyPatch.context() as monkeypatch:
        addin.write(Path(folder, addin.FILE_NAME))
        excel = Excel(Path(folder, addin.FILE_NAME), monkeypatch)
        excel.app.add_workbook()
        joints = [[30.0 + row / 10, 230.0, 0.3, 200.0, 50.0, 150.0] for row in range(100)]
        sheet = excel.range_of(joints).vba_get("Worksheet")
        ranges = [[sheet.vba_get("Range", [form.format(c)]) for c in "ABCDEF"] for form in ("{0}1:{0}100", "{0}:{0}")]
        times = in_turn(*(lambda cells=cells: excel.run(FUNCTION, *cells) for cells in ranges))
    return Race("six whole columns with 100 rows, in the VBA interpreter", "those 100 rows as ranges", *times, 0.5)


def races() -> Iterator[Race]:
    from tests.hosts.excel import wine

    yield _whole_columns()
    if wine.MISSING:
        print(f"Skipped the COM race: it {wine.MISSING}", file=sys.stderr)
        return
    with tempfile.TemporaryDirectory() as folder, wine.new_windows(Path(folder)) as windows:
        # The peer cannot start under a name outside the code page.
        windows.environment |= {"USER": "peer", "FRPXL_HOME": r"C:\frpxl"}
        code, printed = windows.install()
        if code == 0:
            code, printed = windows.run(windows.python, "-m", "benchmarks.excel")
    if code:
        raise RuntimeError(printed)
    stock, ours = json.loads(printed.splitlines()[-1])
    yield Race(
        "one cell through the COM server under Wine", "a stock xlwings UDF around the same model", stock, ours, 2
    )


def _seconds_for_a_cell() -> list[float]:
    """Runs on Windows, in a scratch installation."""
    from frpxl.hosts.excel import addin, client

    Path(sys.prefix, "Lib", "site-packages", "stock_udf.py").write_text(STOCK_UDF)
    dll = ctypes.CDLL(str(client.dll_file(64)))
    stock_command = r'''.\pythonw.exe -B -c "import xlwings; xlwings.serve('$(CLSID)')"'''
    with chdir(Path(sys.executable).parent):
        ours = client.activate(dll, addin.SERVER_COMMAND)
        client.activate(dll, stock_command)

    def stock_cell(joint: tuple[float, ...]) -> float:
        server = client.activate(dll, stock_command)
        method = server.GetIDsOfNames("CallUDF")
        return server.Invoke(method, 0, 3, True, "stock_udf", "bond", client.as_vba_passes(joint))

    def our_cell(joint: tuple[float, ...]) -> float:
        return client.send(ours, FUNCTION, joint)[2]

    joints = ((30 + number / 1000, 230.0, 0.3, 200.0, 50.0, 150.0) for number in count())
    first = next(joints)
    if abs(stock_cell(first) / our_cell(first) - 1) > 1e-12:
        raise RuntimeError("the two sides give different answers")
    runs = [lambda cell=cell: [cell(next(joints)) for _ in range(CELLS)] for cell in (stock_cell, our_cell)]
    return [seconds / CELLS for seconds in in_turn(*runs)]


if __name__ == "__main__":
    print(json.dumps(_seconds_for_a_cell()))
