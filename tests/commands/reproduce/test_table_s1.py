"""Invariants of docs/table-s1.md, on a simulated table: its commands run, and each fibre learns its own correction."""

import numpy as np
import pytest
from typer.testing import CliRunner

import frpxl
from frpxl.cli import app
from frpxl.core.errors import FrpxlError
from frpxl.tables import read_tests
from tests.commands.publication.simulated import FIBRES, like_table_s1

pytestmark = pytest.mark.usefixtures("few_learners")


def test_each_of_five_kinds_of_fibre_learns_its_own_correction(published, tmp_path):
    table = like_table_s1()
    table.to_excel(tmp_path / "S1.xlsx", index=False)
    (found,) = read_tests(tmp_path / "S1.xlsx")
    assert (len(found.tests), found.tests["series"].nunique(), found.tests["fibre"].nunique()) == (547, 70, 5)
    said = CliRunner().invoke(app, ["train", str(tmp_path / "S1.xlsx"), "--use"], catch_exceptions=False).output
    assert "Corrections learned for: " in said and all(kind in said for kind in ("UHM carbon", "glass"))
    names = {
        "D": "D (mm)",
        "fco": "fco (MPa)",
        "Ef": "Efrp (GPa)",
        "ffu": "ffrp (MPa)",
        "t": "ntfrp (mm)",
        "H": "H (mm)",
    }
    for kind, (*_, factor) in FIBRES.items():
        rows = table[table["FRP type"] == kind]
        inputs = {name: rows[header] for name, header in names.items()} | {"eco": rows["εco (%)"] / 100, "fibre": kind}
        for model in ("recommended", "stack"):
            correction = np.median(frpxl.strain(**inputs, model=model) / frpxl.strain(**inputs, model="teng"))
            assert correction == pytest.approx(factor, rel=0.12), (kind, model)


def test_swapped_height_and_diameter_stop_the_reading(tmp_path):
    like_table_s1().rename(columns={"H (mm)": "D (mm)", "D (mm)": "H (mm)"}).to_csv(tmp_path / "S1.csv", index=False)
    with pytest.raises(FrpxlError, match="swap the two headers"):
        read_tests(tmp_path / "S1.csv")
