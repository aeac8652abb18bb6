"""Invariants of --tune, --set, --folds and --seed. All tests are simulated."""

import numpy as np
import pytest

from frpxl import FrpxlError
from frpxl.commands.reproduce import bond_paper, trial
from frpxl.commands.reproduce.protocol import Protocol
from frpxl.estimates.evaluation.protocols import random_folds
from frpxl.estimates.models import paper
from frpxl.estimates.models.paper import Tuning
from frpxl.estimates.problems import BOND, STRAIN
from frpxl.learners.recipes import LEARNERS
from frpxl.learners.settings import GRIDS, paths_of
from tests.specimens import simulated_carbon, simulated_joints

CYLINDERS = STRAIN.to_base_units(simulated_carbon(60)).assign(eco=np.nan, H=np.nan, series=np.arange(60) % 5)
JOINTS = BOND.to_base_units(simulated_joints(40)).assign(series="one")


def test_every_grid_names_real_settings_and_starts_with_the_untuned_one():
    for learners in LEARNERS.values():
        for name in learners.keys() & GRIDS.keys():
            estimator = learners[name]()
            for setting, values in GRIDS[name].items():
                (path, *_) = paths_of(estimator, setting)
                assert estimator.get_params(deep=True).get(path) in (values[0], None), (name, setting)


def test_a_held_out_test_has_no_say_in_the_settings_that_it_is_scored_with():
    splits = random_folds(60, 3)

    def first_fold(tests):
        return trial.run(STRAIN, ["paper_knn"], tests, splits, Tuning(searches=True), None).testing["paper_knn"][0]

    spoiled = CYLINDERS.copy()
    spoiled.loc[splits[0].test, "ecu"] *= np.random.default_rng(0).uniform(0.2, 5, len(splits[0].test))
    assert (first_fold(spoiled) == first_fold(CYLINDERS)).all()


@pytest.mark.parametrize("by_series", [False, True])
def test_the_search_finds_the_better_setting_whatever_the_order_of_the_rows(by_series, monkeypatch):
    """A leaf of 30 tests cannot follow the thickness."""
    monkeypatch.setitem(GRIDS, "paper_decision_tree", {"min_samples_leaf": (30, 1)})
    tuning = Tuning(searches=True, by_series=by_series)
    for tests in (CYLINDERS, CYLINDERS[::-1]):
        assert paper.fit(STRAIN, "paper_decision_tree", tests, tuning).settings == {"min_samples_leaf": 1}


def test_a_setting_reaches_every_learner_that_has_it_or_the_one_named_and_is_not_searched():
    tuning = Protocol(tune=True, settings=["k=1", "paper_kstar.blend = 0.5"]).tuning(STRAIN, CYLINDERS)
    assert tuning.given["paper_kstar"] == {"blend": 0.5} and tuning.given["paper_stack"] == {"k": 1}
    fitted = paper.fit(STRAIN, "paper_vote2", CYLINDERS, tuning)
    assert fitted.estimator.named_estimators_["NearestNeighbours"].k == 1 and set(fitted.settings) == {"k", "blend"}


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("depth", "NAME=VALUE"),
        ("depht=4", "no learner has a setting"),
        ("paper_xgboost.depth=4", "max_depth"),
        ("catboost.depth=4", "learners are"),
        ("depth=deep", "cannot use that"),
        ("depth=-1", "cannot use that"),
    ],
)
def test_a_setting_that_cannot_be_used_is_refused_before_the_long_run(typed, words):
    with pytest.raises(FrpxlError, match=words):
        Protocol(settings=[typed]).tuning(BOND, JOINTS)


def test_folds_and_seed_change_the_scores_and_the_report_says_so():
    def report(**changes):
        return bond_paper.reproduce(JOINTS, protocol=Protocol(settings=["iterations=20"], **changes))

    first, reseeded = report(folds=2), report(folds=2, seed=7)
    assert first.tables[0].rows != reseeded.tables[0].rows
    assert all(words in " ".join(reseeded.notes) for words in ("2 random folds", "seed 7", "iterations=20"))
    with pytest.raises(FrpxlError, match="from 2 to 20"):
        report(folds=21)
