"""Invariants of retraining the papers' own learners. All tests of the user's are simulated."""

import json

import numpy as np
import pytest
from pytest import approx

from frpxl import CellError, FrpxlError, call, paths
from frpxl.commands.train import paper_learners, retrain
from frpxl.estimates.models import catalogue, paper, paper_models, store, store_writer, stored_model
from frpxl.estimates.problems import STRAIN
from tests.commands.publication.simulated import FIBRES, like_table_s1
from tests.hosts.excel.interpreter import YES
from tests.specimens import simulated_carbon

CARBON = (150, 38, 235, 3800, 0.334, None, None, "SI", "carbon")


@pytest.fixture
def mine(tmp_path):
    simulated_carbon().assign(fibre="carbon").to_csv(tmp_path / "mine.csv", index=False)
    return tmp_path / "mine.csv"


@pytest.fixture
def two_learners(monkeypatch):
    monkeypatch.setitem(
        paper.TITLES, STRAIN, {name: paper.TITLES[STRAIN][name] for name in ("paper_knn", "paper_stack")}
    )


def by(model, *specimen):
    return call("FRP_STRAIN_BY", model, *(specimen or CARBON))


def test_only_mine_teaches_the_papers_stack_carbon_under_an_id_that_can_be_pinned(published, mine, two_learners):
    assert by("paper_stack") == CellError("#N/A")
    shipped = catalogue.label(STRAIN, "paper_stack")
    outcome = retrain(mine, only_mine=True)
    (model_id,) = outcome.ids
    assert "0 published tests and 30 of yours" in outcome.report() and "paper_stack: MAPE" in outcome.report()
    assert by("paper_stack") == CellError("#N/A")
    assert by(f"paper_stack@{model_id}") == approx(1.25 * by("teng"), rel=0.06)

    store_writer.activate(outcome.ids)
    assert by("paper_stack") == by(catalogue.label(STRAIN, "paper_stack")) == by(f"paper_stack@{model_id}")
    assert by(shipped) == by("paper_stack", *CARBON[:-1], "glass") == CellError("#N/A")
    assert "aramid" not in call("FRP_STRAIN_CHECK", *CARBON[:-1], "paper_stack", "carbon")
    aramid = (150, 45, 120, 2400, 0.4, None, None, "SI", "aramid")
    assert by("stack", *aramid) == by("stack@shipped", *aramid)
    store_writer.roll_back()
    assert by("paper_stack") == CellError("#N/A")


def test_tests_of_carbon_alone_do_not_narrow_the_range_of_other_fibres(mine, two_learners):
    jackets = [(120, 2400, 0.4, "aramid"), (125, 2000, 0.9, "aramid"), (24, 460, 2.6, "glass")]

    def ranges():
        return np.array([call("FRP_STRAIN_RANGE", 150, 45, *j[:3], 0, 0, "SI", j[3])[0] for j in jackets])

    before = ranges()
    store_writer.activate(retrain(mine).ids)
    after = ranges()
    assert after[:, 1] == approx(before[:, 1])
    assert (after[:, 0] <= 1.02 * before[:, 0]).all() and (after[:, 2] >= 0.98 * before[:, 2]).all()


def test_only_mine_needs_enough_tests_of_mine(published, mine):
    with pytest.raises(FrpxlError, match="needs a file"):
        retrain(only_mine=True)
    simulated_carbon(8).to_csv(mine, index=False)
    with pytest.raises(FrpxlError, match="Leave out --only-mine"):
        retrain(mine, only_mine=True)


def test_a_pinned_learner_that_fits_otherwise_here_gives_no_number(mine, two_learners):
    (model_id,) = retrain(mine).ids
    store_writer.activate([model_id])
    store.find(model_id).manifest[paper_models.SAMPLE_ANSWERS]["paper_knn"][0] *= 1.001
    assert "gives other numbers" in by(f"paper_knn@{model_id}").reason
    assert by("paper_knn") > 0 and by(f"paper_stack@{model_id}") > 0


def test_the_settings_that_a_search_finds_are_stored_and_used(mine, two_learners, monkeypatch):
    from frpxl.learners import settings

    monkeypatch.setitem(settings.GRIDS, "paper_knn", {"k": (1, 29)})
    (model_id,) = retrain(mine, tune=True).ids
    stored = store.find(model_id)
    assert json.loads(stored.read(paper_models.SETTINGS_FILE))["paper_knn"] == {"k": 1}
    assert np.isclose(by(f"paper_knn@{model_id}"), stored.training_table()["ecu"]).any()


def test_too_many_tests_leave_the_papers_learners_as_they_were(mine, monkeypatch):
    monkeypatch.setattr(paper_learners, "MAX_OWN_TESTS", 29)
    outcome = retrain(mine)
    assert "stay fitted to the published" in outcome.report()
    stored = store.find(outcome.ids[0])
    assert paper_models.SETTINGS_FILE not in stored.manifest["files"]
    assert (
        "paper_stack" not in stored.manifest["scorecard"]["random"] and stored.manifest["format"] == stored_model.FORMAT
    )


def test_the_retrain_button_on_a_simulated_table_s1_moves_the_stack_and_wakes_the_papers_own(
    excel, published, no_recalculation
):
    table = like_table_s1().head(180).copy()  # all of it takes two minutes
    table["Reference"] = table["Reference"].ffill()
    headers = ["No.", "Reference", "D (mm)", "fco (MPa)", "Efrp (GPa)", "ffrp (MPa)", "ntfrp (mm)", "εco (%)", "H (mm)"]
    rows = table[[*headers, "εcu (%)"]].assign(fcc=None, fibre=table["FRP type"]).to_numpy(object).tolist()
    carbon = table[table["FRP type"] == "CFRP"]
    inputs = [carbon[header].to_numpy(float) for header in headers[2:]]
    inputs[5] = inputs[5] / 100

    def over_teng(model):
        found, teng = (np.ravel(by(name, *inputs, "SI", "carbon")) for name in (model, "teng"))
        return found / teng

    assert over_teng("stack") == approx(1) and by("paper_stack") == CellError("#N/A")
    excel.app.open_workbook(paths.bundled("workbook") / "frpxl.xlsx")
    excel.write("My tests cylinders", "A7", rows)
    excel.press("retrain", YES)

    factor = FIBRES["CFRP"][-1]
    first = [float(column[0]) for column in inputs]
    assert excel.run("FRP_STRAIN_STACK", *first, "SI", "carbon") == approx(by("stack", *first, "SI", "carbon"))
    assert np.median(over_teng("stack")) == approx(factor, rel=0.12)
    # The table scatters by 0.08 between studies and 0.08 within one.
    assert np.sqrt(np.mean(np.log(over_teng("paper_stack") / factor) ** 2)) < 0.15
