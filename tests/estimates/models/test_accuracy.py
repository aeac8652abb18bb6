"""The learned models against the published tests, and pins of what ships."""

import pytest
from pytest import approx

from frpxl.commands.train.model_files import build
from frpxl.estimates import databases
from frpxl.estimates.models import store
from frpxl.estimates.models.headline import headline_names, learner
from frpxl.estimates.problems import BOND, PROBLEMS, STRAIN, STRENGTH


def held_out(problem):
    return store.shipped(problem).manifest["scorecard"]["series"]


@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)
def test_what_ships_is_what_the_code_trains_and_its_scorecard_is_true(published, problem):
    tests, shipped = databases.load(problem), store.shipped(problem)
    files, facts, _ = build(problem, tests, shipping=True)
    for name in headline_names(problem):
        # Trees split differently after a change in the last digit, as another processor makes.
        tolerance = 0.1 if name == "catboost" else 1e-3
        fresh = learner(name).restore(problem, files.__getitem__).predict(problem.specimens(tests))
        assert fresh == approx(shipped.model(name).predict(problem.specimens(tests)), rel=2 * tolerance)
        for protocol, scores in shipped.manifest["scorecard"].items():
            assert facts["scorecard"][protocol][name]["RMSE"] == approx(scores[name]["RMSE"], rel=tolerance / 3)


def test_recommended_bond_beats_every_equation_on_new_series():
    scores = held_out(BOND)
    for metric in ("RMSE", "MAPE"):
        assert scores["recommended"][metric] < min(scores[equation.name][metric] for equation in BOND.equations)
    assert scores["recommended"]["RMSE"] <= 4.5


@pytest.mark.parametrize("problem", [STRAIN, STRENGTH], ids=["strain", "strength"])
def test_recommended_confinement_is_no_worse_than_any_equation_that_could_serve(problem):
    scores = held_out(problem)
    rivals = [scores[e.name] for e in problem.equations if e.evidence != "unverified"]
    for metric in ("RMSE", "MAPE"):
        assert scores["recommended"][metric] <= min(s[metric] for s in rivals if s["n"] == scores["recommended"]["n"])


def test_the_papers_learners_as_shipped_beat_their_equations_on_new_series():
    for metric in ("RMSE", "MAPE"):
        assert held_out(STRAIN)["stack"][metric] <= held_out(STRAIN)["teng"][metric]
        assert held_out(BOND)["catboost"][metric] < min(held_out(BOND)[e.name][metric] for e in BOND.equations)
    assert held_out(BOND)["catboost"]["RMSE"] <= 4.6 and held_out(BOND)["catboost"]["MAPE"] <= 19.5
