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
from frpxl.problems import BOND

model = catalogue.model(BOND, "catboost")

@xw.func
def bond(fc, Ef, t, L, bf, bc):
    inputs = dict(fc=fc, Ef=1000 * Ef, t=t, L=L, bf=bf, bc=bc)
    return float(model.predict({name: np.array([value]) for name, value in inputs.items()})[0]) / 1000
"""


def races() -> Iterator[Race]:
    from tests.hosts.excel import wine

    if wine.MISSING:
        print(f"Skipped the COM race: it {wine.MISSING}", file=sys.stderr)
        return
    with tempfile.TemporaryDirectory() as folder, wine.new_windows(Path(folder)) as windows:
        code, printed = windows.install()
        if code == 0:
            code, printed = windows.run(windows.python, "-m", "benchmarks.excel")
    if code:
        raise RuntimeError(printed)
    stock, ours = json.loads(printed.splitlines()[-1])
    yield Race(
        "one cell through the COM server under Wine", "a stock xlwings UDF around the same model", stock, ours, 1
    )


def _seconds_for_a_cell() -> list[float]:
    """Runs on Windows, in a scratch installation."""
    from win32com.client.dynamic import DumbDispatch

    from frpxl.hosts.excel import addin, client

    Path(sys.prefix, "Lib", "site-packages", "stock_udf.py").write_text(STOCK_UDF)
    dll, ours = ctypes.CDLL(str(client.dll_file(64))), client.connect()
    stock_command = r'''.\pythonw.exe -B -c "import xlwings; xlwings.serve('$(CLSID)')"'''
    with chdir(Path(sys.executable).parent):
        client.activate(dll, stock_command)

    def stock_cell(joint: tuple[float, ...]) -> float:
        return client.call_udf(client.activate(dll, stock_command), "stock_udf", "bond", joint)

    def our_cell(joint: tuple[float, ...]) -> float:
        # A new wrapper, so that the method's name is looked up for each cell, as VBA does and the peer must.
        return client.call_udf(DumbDispatch(ours._oleobj_), addin.UDF_MODULE, FUNCTION, (joint,))[2]

    joints = ((30 + number / 1000, 230.0, 0.3, 200.0, 50.0, 150.0) for number in count())
    first = next(joints)
    if abs(stock_cell(first) / our_cell(first) - 1) > 1e-12:
        raise RuntimeError("the two sides give different answers")
    runs = [lambda cell=cell: [cell(next(joints)) for _ in range(CELLS)] for cell in (stock_cell, our_cell)]
    return [seconds / CELLS for seconds in in_turn(*runs)]


if __name__ == "__main__":
    print(json.dumps(_seconds_for_a_cell()))
