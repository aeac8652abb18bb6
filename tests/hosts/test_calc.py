"""Invariant: real LibreOffice Calc shows what `frpxl.call` gives."""

import json
import os
import signal
import time

import numpy as np
import openpyxl
import pytest
from openpyxl.utils import get_column_letter
from pytest import approx

from frpxl import CellError, call
from frpxl.commands.train import retrain
from frpxl.estimates.models import store_writer
from frpxl.functions import FUNCTIONS
from frpxl.hosts.calc import package
from frpxl.hosts.server.client import connection_file
from tests.hosts.office import Office, profile_settings, require_office
from tests.specimens import CARBON, simulated_carbon, simulated_joints, valid_arguments


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    with Office(tmp_path_factory.mktemp("office"), tmp_path_factory.mktemp("calc home é")) as office:
        yield office


@pytest.fixture
def calc(office, monkeypatch):
    monkeypatch.setenv("FRPXL_HOME", str(office.home))
    office.open()
    return office


def expected(rows):
    return [[approx(cell, rel=1e-12) if isinstance(cell, float) else cell for cell in row] for row in rows]


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
@pytest.mark.parametrize("name", ["FRP_STRAIN_STACK", "FRP_STRAIN_TENG", "FRP_BOND_CATBOOST"])
def test_cells_and_a_range_match_after_saving_and_reopening(calc, tmp_path, name, suffix):
    table = simulated_joints(1000) if "BOND" in name else simulated_carbon(1000).assign(Ef=np.linspace(70, 240, 1000))
    rows = table.iloc[:, :-1].to_numpy().tolist()
    rows[3][0], rows[5][1], rows[7] = "text", 230_000, [None] * len(rows[0])
    letters = "ABCDEF"[: len(rows[0])]
    calc.write(0, "A1", rows)
    calc.write(0, "H1", [[f"={name}({';'.join(f'{letter}{row}' for letter in letters)})"] for row in range(1, 51)])
    calc.array_formula(0, "I1:I1000", f"={name}({';'.join(f'{letter}1:{letter}1000' for letter in letters)})")
    calc.save(tmp_path / f"saved{suffix}")
    calc.open(tmp_path / f"saved{suffix}")
    calc.recalculate()
    wanted = call(name, *([[cell] for cell in column] for column in zip(*rows, strict=True)))
    assert [wanted[3], wanted[5], wanted[7]] == [[CellError("#VALUE!")], [CellError("#NUM!")], [None]]
    assert calc.read(0, "I1:I1000") == expected(wanted)
    assert calc.read(0, "H1:H50") == expected(wanted[:50])
    if suffix == ".xlsx":
        assert openpyxl.load_workbook(tmp_path / "saved.xlsx").active["H1"].value.startswith(f"={name}(")


def test_every_function_matches(calc):
    for function in FUNCTIONS.values():
        arguments, references = list(valid_arguments(function).values()), []
        for at, value in enumerate(arguments):
            block = value if isinstance(value, list) else [[float(value) if value is False else value]]
            top = 1 + 4 * at
            calc.write(0, f"A{top}", block)
            corner = f":{get_column_letter(len(block[0]))}{top + len(block) - 1}" if isinstance(value, list) else ""
            references.append(f"A{top}{corner}")
        result = call(function.name, *arguments)
        rows = result if isinstance(result, list) else [[result]]
        address = f"AE1:{get_column_letter(30 + len(rows[0]))}{len(rows)}"
        calc.array_formula(0, address, f"={function.name}({';'.join(references)})")
        assert calc.read(0, address) == expected(rows), function.name
        calc.array_formula(0, address, "")


def test_errors_blanks_and_omitted_arguments(calc):
    formulas = {
        "=FRP_STRAIN_FIB(150;40;230;3450;3)": CellError("#N/A"),
        "=FRP_STRAIN_TENG(1/0;40;230;3450;0.334)": CellError("#DIV/0!"),
        "=FRP_STRAIN_TENG(150;40;230;3450;Z1)": CellError("#NUM!"),
        "=FRP_STRAIN_TENG(150;40;230;3450;0.334;Z1;;Z2)": call("FRP_STRAIN_TENG", *CARBON),
        '=FRP_COLUMN_PLIES("circle";500;Z1;Z1;30;3000;420;230;3450;0.167;0.95;Z1)': CellError("#NUM!"),
        '=FRP_COLUMN_PLIES("circle";500;Z1;Z1;30;3000;420;230;3450;0.167;0.95;3900;TRUE())': 0.0,
    }
    calc.write(0, "A1", [list(formulas)])
    assert calc.read(0, "A1:F1") == expected([formulas.values()])


def test_the_wizard_has_help_for_every_function_and_argument(calc):
    assert calc.wizard() == {f.name: [f.help, [[a.name, a.help] for a in f.arguments]] for f in FUNCTIONS.values()}


def test_cells_recover_from_a_killed_server(calc):
    calc.write(0, "A1", [[f"=FRP_STRAIN_TENG({D};40;230;3450;0.334)"] for D in range(100, 300)])
    before = calc.read(0)
    os.kill(json.loads(connection_file(calc.home).read_bytes())["pid"], signal.SIGKILL)
    calc.recalculate()
    assert calc.read(0) == before and isinstance(before[-1][0], float)


def test_open_cells_follow_an_activation_and_a_roll_back_by_themselves(calc, tmp_path):
    def shown_once_it_is_not(old):
        for _ in range(300):
            if (value := calc.read(0)[0][0]) != old:
                return value
            time.sleep(0.1)
        return old

    calc.write(0, "A1", [["=FRP_STRAIN_STACK(150;40;230;3450;0.334)"]])
    shipped = shown_once_it_is_not(None)
    simulated_carbon().to_csv(tmp_path / "tests.csv", index=False)
    store_writer.activate(retrain(tmp_path / "tests.csv").ids)
    retrained = shown_once_it_is_not(shipped)
    assert retrained == call("FRP_STRAIN_STACK", *CARBON) > 1.1 * shipped
    store_writer.roll_back()
    assert shown_once_it_is_not(retrained) == shipped


def test_install_twice_diagnose_and_uninstall(tmp_path):
    require_office()
    settings = profile_settings(tmp_path)
    assert not package.diagnose(settings)[-1][0]
    package.install(settings)
    package.install(settings)
    assert all(ok for ok, _ in package.diagnose(settings))
    package.uninstall(settings)
    assert not package.installed(settings)
