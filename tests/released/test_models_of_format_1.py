"""Pins: models that a user retrained and activated must open, and stay active, in every later release.

format_1/ is a user's `models` folder, trained on simulated rows alone. Never regenerate it.
"""

import json
import shutil

import pandas as pd
import pytest

from frpxl import call
from frpxl.estimates.models import store, store_writer, stored_model
from frpxl.estimates.problems import BOND, PROBLEMS
from tests.specimens import CARBON, JOINT
from tests.support import ROOT

FORMAT_1, OLD_BOND = ROOT / "tests" / "released" / "format_1", "m23a7b0e3c"


@pytest.fixture(autouse=True)
def format_1(home):
    shutil.copytree(FORMAT_1, home / "models")


@pytest.mark.parametrize(
    ("name", "arguments", "in_format_1"),
    [
        ("FRP_STRAIN_STACK", CARBON, 0.018785911),
        ("FRP_STRAIN", CARBON, 0.017910682),
        ("FRP_BOND_CATBOOST", JOINT, 14.968571),
        ("FRP_BOND", JOINT, 14.613798),
    ],
)
def test_they_are_refitted_to_their_own_tests_and_stay_close(name, arguments, in_format_1):
    assert call(name, *arguments) == pytest.approx(in_format_1, rel=0.04)


def test_the_refitted_strength_follows_the_stored_tests():
    """They were simulated at 1.2 times Teng's strength, of which format 1 (71.7 MPa) believed about half."""
    assert call("FRP_STRENGTH", *CARBON) == pytest.approx(1.2 * call("FRP_STRENGTH_BY", "teng", *CARBON), rel=0.04)


def test_the_training_tables_and_the_history_open_and_the_old_files_stay(home):
    assert [len(store.active(problem).training_table()) for problem in PROBLEMS.values()] == [20] * 3
    rows, damaged = store.overview()
    assert sum(row[-1].startswith("active, refitted from") for row in rows) == 3 and len(rows) == 7 and not damaged
    assert all(
        file.read_bytes() == (home / "models" / file.relative_to(FORMAT_1)).read_bytes()
        for file in FORMAT_1.glob("*/*")
    )
    store_writer.roll_back()
    assert all(store.active(problem).is_shipped for problem in PROBLEMS.values())
    store_writer.activate([OLD_BOND])
    assert store.active(BOND).manifest["refitted_from"] == OLD_BOND


def test_a_pinned_id_never_gives_another_number():
    new = store.active(BOND).id
    assert f"Pin {new}" in call("FRP_BOND_BY", f"catboost@{OLD_BOND}", *JOINT).reason
    assert call("FRP_BOND_BY", f"catboost@{new}", *JOINT) == call("FRP_BOND_CATBOOST", *JOINT)
    assert "earlier frpxl" in call("FRP_BOND_BY", "catboost@mee9af1b7a", *JOINT).reason


def test_a_series_in_the_wrong_unit_is_kept_but_teaches_nothing(home):
    folder = home / "models" / OLD_BOND
    sound = pd.read_csv(folder / "training.csv")
    pd.concat([sound, sound.assign(series="own: kips", Pu=sound["Pu"] / 4.448)]).to_csv(
        folder / "training.csv", index=False
    )
    manifest = json.loads((folder / "manifest.json").read_text())
    manifest["files"]["training.csv"] = stored_model.digest((folder / "training.csv").read_bytes())
    manifest["id"] = stored_model.content_id("bond", manifest["files"])
    (folder / "manifest.json").write_text(json.dumps(manifest))
    assert call("FRP_BOND", *JOINT) == pytest.approx(14.6, rel=0.04)
    assert len(store.active(BOND).training_table()) == 40 and "implausible own: kips" in str(store.overview())
