"""Invariants of retraining and of the store, on simulated tests."""

import json
import shutil
import subprocess
import sys

import pandas as pd
import pytest
from pytest import approx
from typer.testing import CliRunner

from frpxl import FrpxlError, call
from frpxl.cli import app
from frpxl.commands.train import joining_tests, retrain
from frpxl.estimates import databases
from frpxl.estimates.models import store, store_writer, stored_model
from frpxl.estimates.problems import BOND, STRAIN
from tests.specimens import ARAMID, JOINT, simulated_carbon, simulated_joints

CARBON = (150, 38, 235, 3800, 0.334)
FRPXL = [sys.executable, "-m", "frpxl"]

pytestmark = pytest.mark.usefixtures("few_learners")


@pytest.fixture
def save(tmp_path):
    def write(table, name="tests.csv"):
        table.to_csv(tmp_path / name, index=False)
        return tmp_path / name

    return write


def over_teng(name="FRP_STRAIN_STACK"):
    return call(name, *CARBON) / call("FRP_STRAIN_TENG", *CARBON)


def everything():
    return [call(name, *row) for name in ("FRP_STRAIN_STACK", "FRP_STRAIN_RANGE") for row in (CARBON, ARAMID)]


def test_accepting_moves_the_estimate_and_rolling_back_restores_it_exactly(published, save):
    before = everything()
    outcome = retrain(save(simulated_carbon()))
    assert everything() == before
    (new,) = outcome.models
    assert (new.published_tests, new.own_tests) == (119, 30)
    own = next(c for c in new.comparisons if c.model == "stack" and c.tests.startswith("your"))
    assert own.errors("MAPE")[1] < 6 and own.errors("MAPE")[0] == approx(20, abs=2)

    store_writer.activate(outcome.ids)
    assert over_teng() == approx(1.25, abs=0.05) and 1.08 < over_teng("FRP_STRAIN") < 1.3
    assert call("FRP_STRAIN_CHECK", *CARBON, None, None, None, "stack", "carbon") == "OK"
    assert call("FRP_STRAIN_STACK", 150, 38, 26, 575, 2.6) == call("FRP_STRAIN_TENG", 150, 38, 26, 575, 2.6)
    assert len(store.active(STRAIN).training_table()) == 149
    retrained = call("FRP_STRAIN_STACK", *CARBON)

    store_writer.roll_back()
    assert everything() == before
    assert call("FRP_STRAIN_BY", f"stack@{new.id}", *CARBON) == retrained


def test_the_current_model_is_refitted_without_the_held_out_tests(published, save):
    file = save(simulated_carbon())
    store_writer.activate(retrain(file).ids)
    (again,) = retrain(file).models
    assert again.id == store.active(STRAIN).id
    for comparison in again.comparisons:
        assert comparison.change == approx(0, abs=0.02)


def test_repeats_and_bad_rows_are_reported_by_row(published, save):
    own = simulated_carbon(12)
    own.loc[3, "Ef"] = 235_000
    known = STRAIN.to_cell_units(databases.load(STRAIN)).iloc[[40]][own.columns]
    outcome = retrain(save(pd.concat([own, own.iloc[[0]], known])))
    bad, copied, republished = outcome.left_out
    assert "row 5" in bad and "Ef" in bad
    assert "row 14: repeats" in copied and copied.endswith("row 2")
    assert "row 15: repeats the published test strain-aramid" in republished
    assert outcome.models[0].own_tests == 11


def test_own_tests_alone_serve_without_databases(save):
    result = CliRunner().invoke(app, ["train", str(save(simulated_joints())), "--use"])
    assert "know your tests alone" in result.output and "fewer than 4 series" in result.output
    for name in ("FRP_BOND", "FRP_BOND_CATBOOST"):
        assert call(name, *JOINT) / call("FRP_BOND_CHEN_TENG", *JOINT) == approx(1.3, abs=0.1)
    ((low, estimate, high),) = call("FRP_BOND_RANGE", *JOINT)
    assert low < 0.8 * estimate and high > 1.2 * estimate, "one tidy series must not promise that the next is alike"
    assert "recommended" not in store.active(BOND).manifest["scorecard"]["series"]
    assert f"{store.active(BOND).id}" in CliRunner().invoke(app, ["models"]).output
    CliRunner().invoke(app, ["models", "use", "shipped"])
    assert store.active(BOND).is_shipped


@pytest.mark.parametrize(
    "table", [simulated_carbon(14), simulated_carbon(30).assign(fco=40.0)], ids=["tests", "specimens"]
)
def test_too_few_are_refused_with_a_reason(save, table):
    with pytest.raises(FrpxlError, match="Too few strain tests"):
        retrain(save(table))


def test_too_many_are_refused_before_any_training(save):
    with pytest.raises(FrpxlError, match="at most 10,000"):
        retrain(save(simulated_joints(joining_tests.MAX_OWN_TESTS + 1)))


def test_tests_in_us_units_without_units_in_their_headers(save):
    table = BOND.to_base_units(simulated_joints())
    in_us = table / [quantity.dimension.size(True) for quantity in BOND.test_screen.quantities]
    CliRunner().invoke(app, ["train", str(save(in_us)), "--units", "us", "--use"])
    assert store.active(BOND).training_table()[table.columns].to_numpy() == approx(table.to_numpy())


def test_nothing_to_train_on():
    with pytest.raises(FrpxlError, match="no tests to train on"):
        retrain()


def test_leaving_out_earlier_own_tests_is_pointed_out(save):
    store_writer.activate(retrain(save(simulated_carbon(20))).ids)
    assert "20 of your tests behind the current" in retrain(save(simulated_carbon(20, seed=2))).report()


def test_two_retrains_at_once_both_land(save):
    files = [save(simulated_carbon(factor=1.25), "strain.csv"), save(simulated_joints(), "bond.csv")]
    runs = [subprocess.Popen([*FRPXL, "train", file, "--use"], stdout=subprocess.DEVNULL) for file in files]
    assert [run.wait() for run in runs] == [0, 0]
    assert over_teng() > 1.15 and not store.active(BOND).is_shipped


DIE_AT_A_WRITE = """
import os, sys
from pathlib import Path
from frpxl.estimates.models import store_writer, stored_model
source, left = stored_model.Stored(Path(sys.argv[1])), int(sys.argv[2])
files = {name: source.read(name) for name in source.manifest["files"]}
def count(event, arguments):
    global left
    if event in ("open", "os.rename", "os.mkdir") and str(arguments[0]).startswith(os.environ["FRPXL_HOME"]):
        left -= 1
        if left < 0:
            os._exit(9)
sys.addaudithook(count)
store_writer.activate([stored_model.save(source.problem, files, source.manifest).id])
"""


def test_a_kill_at_any_write_leaves_working_models(save, home, tmp_path, monkeypatch):
    """A retrain writes nothing but its stored model and the choice of it, so dying at each of those covers all."""
    (model_id,) = retrain(save(simulated_carbon())).ids
    source = store.find(model_id).folder
    possible = {call("FRP_STRAIN_BY", f"stack@{which}", *CARBON) for which in (model_id, "shipped")}
    for step in range(200):
        monkeypatch.setenv("FRPXL_HOME", str(tmp_path / f"home{step}"))
        code = subprocess.run([sys.executable, "-c", DIE_AT_A_WRITE, source, str(step)]).returncode
        assert call("FRP_STRAIN_STACK", *CARBON) in possible and store.listing()[1] == []
        if code != 9:
            break
    assert code == 0 and step > 10 and over_teng() > 1.15


@pytest.fixture
def activated(save, home, tmp_path, monkeypatch):
    """The folder of an active retrained model that this process has not opened yet."""
    (model_id,) = retrain(save(simulated_carbon())).ids
    store_writer.activate([model_id])
    shutil.copytree(home, tmp_path / "moved")
    monkeypatch.setenv("FRPXL_HOME", str(tmp_path / "moved"))
    return stored_model.user_folder() / model_id


@pytest.mark.parametrize("file", ["stack.npz", "manifest.json", "../active.json"])
def test_a_damaged_file_is_named_never_used_and_mendable(activated, file):
    path = activated / file
    path.write_bytes(path.read_bytes()[:-9])
    error = call("FRP_STRAIN_STACK", *CARBON)
    assert str(error) == "#N/A" and path.name in error.reason and "frpxl models use shipped" in error.reason
    assert isinstance(call("FRP_STRAIN_TENG", *CARBON), float)
    store_writer.activate(["shipped"])
    assert over_teng() == 1


def test_a_model_of_a_newer_format_is_refused(activated):
    manifest = json.loads((activated / "manifest.json").read_text())
    (activated / "manifest.json").write_text(json.dumps(manifest | {"format": stored_model.FORMAT + 1}))
    assert "newer frpxl" in call("FRP_STRAIN", *CARBON).reason


def test_a_snapshot_outlasts_an_activation(activated):
    with store.snapshot():
        before = over_teng()
        store_writer.activate(["shipped"])
        assert over_teng() == before != 1
    assert over_teng() == 1


def test_an_unknown_id_changes_nothing(activated):
    with pytest.raises(FrpxlError, match="no stored model"):
        store_writer.activate(["shipped", "m123456789"])
    assert store.active(STRAIN).folder == activated
