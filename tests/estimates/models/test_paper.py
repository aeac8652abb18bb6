"""Invariants of the papers' learners as models: no leak, no answer far from the tests, a safe cache."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from frpxl.core.errors import FrpxlError
from frpxl.estimates.evaluation.metrics import score
from frpxl.estimates.evaluation.protocols import pooled, predict_splits, random_folds
from frpxl.estimates.models import paper, paper_cache, paper_models
from frpxl.estimates.problems import BOND, STRAIN
from frpxl.learners.recipes import LEARNERS

RECIPES = {(recipe.problem.name, recipe.name): recipe for recipe in paper_models.RECIPES}
KNN = RECIPES["strain", "paper_knn"]
ARAMID = {"D": 150, "fco": 40, "Ef": 120e3, "ffu": 2900, "t": 0.4, "eco": np.nan, "H": np.nan}
JOINT = {"fc": 35, "Ef": 230e3, "t": 0.167, "L": 150, "bf": 50, "bc": 150}


def rows(*specimens):
    return STRAIN.specimens(pd.DataFrame(specimens))


def simulated(problem, count=100):
    """Specimens around a typical one, whose result follows an equation."""
    random = np.random.default_rng(0)
    typical, equation = (ARAMID, "teng") if problem is STRAIN else (JOINT, "chen_teng")
    tests = pd.DataFrame(typical, index=range(count), dtype=float)
    for name, spread in {"t": 0.6, "fco" if problem is STRAIN else "bf": 0.2}.items():
        tests[name] *= np.exp(random.uniform(-2 * spread, 2 * spread, count))
    formula = next(e.formula for e in problem.equations if e.name == equation)
    result = formula(problem.specimens(tests))
    return tests.assign(**{problem.measured.name: result})


def new_process_loads(recipe):
    paper_models._on_published_tests.cache_clear()
    return recipe.load()


def test_every_learner_is_in_the_catalogue():
    assert set(RECIPES) == {(problem, name) for problem, learners in LEARNERS.items() for name in learners}


def test_listing_them_imports_nothing_heavy():
    heavy = "{'sklearn', 'scipy', 'pandas', 'catboost', 'xgboost', 'joblib'}"
    code = f"import sys, frpxl.estimates.models.paper_models; sys.exit(bool({heavy} & set(sys.modules)))"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("key", RECIPES, ids="-".join)
def test_shuffling_the_target_destroys_the_cross_validated_score(key, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    recipe = RECIPES[key]
    tests, target = simulated(recipe.problem), recipe.problem.measured.name
    splits = random_folds(len(tests), 3)

    def r2(measured):
        table = tests.assign(**{target: measured})
        predictions = predict_splits(recipe.problem, {"it": recipe.fit}, table, splits, jobs=1)
        return score(measured, pooled(splits, predictions["it"]))["R2"]

    assert r2(tests[target].to_numpy()) > 0.6
    assert r2(np.random.default_rng(1).permutation(tests[target])) < 0.05
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["paper_stack", "paper_bagged_knn", "paper_ann"])
def test_a_seeded_recipe_ignores_the_order_of_the_rows(name):
    tests, fit = simulated(STRAIN, 40), RECIPES["strain", name].fit
    assert fit(tests)(rows(ARAMID)) == fit(tests[::-1])(rows(ARAMID))


def test_without_the_databases_it_says_how_to_get_them():
    with pytest.raises(FrpxlError, match="frpxl data"):
        KNN.load()


def test_it_has_no_answer_for_other_fibres_or_sizes_but_is_scored_on_them(published):
    carbon = ARAMID | {"Ef": 225e3, "ffu": 3700, "t": 0.334}
    glass = ARAMID | {"Ef": 25e3, "ffu": 500, "t": 2}
    inputs = rows(ARAMID, carbon, glass, ARAMID | {"D": 600}, ARAMID | {"eco": 0.005})
    recipe = RECIPES["strain", "paper_kstar"]
    model, unguarded = recipe.load(), recipe.fit(paper.training_tests(STRAIN))(inputs)
    assert np.isfinite(unguarded).all()
    assert 0.01 < unguarded[0] < 0.04
    np.testing.assert_array_equal(model.predict(inputs), [unguarded[0], *[np.nan] * 4])
    assert model.doubts(inputs, model.predict(inputs))[-1].rows.tolist() == [True, False, False, False, False]
    assert np.isnan(model.predict(rows(carbon))).all()
    assert np.isfinite(model.predict(STRAIN.specimens(paper.training_tests(STRAIN)))).all()


def test_it_has_no_answer_where_it_would_not_be_positive(published):
    tests = paper.training_tests(BOND)
    assert len(tests) == 855
    inputs = BOND.specimens(tests)
    territory = RECIPES["bond", "paper_ann"].load().territory
    lowered = paper.fit(BOND, "paper_ann", tests.assign(Pu=tests["Pu"] - 10))
    assert (lowered(inputs) <= 0).any()
    answers = paper_models.PaperModel("paper_ann", lambda: lowered, territory).predict(inputs)
    np.testing.assert_array_equal(np.isnan(answers), lowered(inputs) <= 0)


def test_a_sound_cache_is_used(published, monkeypatch):
    first = KNN.load().predict(rows(ARAMID))
    monkeypatch.setattr(paper, "fit", None)
    assert new_process_loads(KNN).predict(rows(ARAMID)) == first


@pytest.mark.parametrize("fault", ["cut off", "one bit", "another model's", "other software", "other tests"])
def test_a_damaged_or_stale_cache_is_rebuilt(fault, published, home, monkeypatch):
    expected = KNN.load().predict(rows(ARAMID))
    path = home / "cache" / "strain-paper_knn.joblib"
    content = bytearray(path.read_bytes())
    if fault == "cut off":
        path.write_bytes(content[:200])
    elif fault == "one bit":
        content[len(content) // 2] ^= 1
        path.write_bytes(content)
    elif fault == "another model's":
        RECIPES["strain", "paper_linear"].load().predict(rows(ARAMID))
        path.with_stem("strain-paper_linear").replace(path)
    elif fault == "other software":
        monkeypatch.setattr(paper_cache, "_software", lambda: "upgraded")
    else:
        tests = paper.training_tests(STRAIN)
        monkeypatch.setattr(paper, "training_tests", lambda _: tests.assign(ecu=2 * tests["ecu"]))
        paper_models._published_tests.cache_clear()
        expected *= 2
    faulty = path.read_bytes()
    assert new_process_loads(KNN).predict(rows(ARAMID)) == pytest.approx(expected)
    assert path.read_bytes() != faulty


def test_a_cache_that_cannot_be_written_is_no_obstacle(published, home):
    (home / "cache").write_text("a file where the folder should be")
    assert KNN.load().predict(rows(ARAMID)) > 0


def test_two_processes_may_fill_the_cache_at_once(published, home, monkeypatch):
    code = "import frpxl; frpxl.strain(D=150, fco=40, Ef=120, ffu=2900, t=0.4, model='paper_knn')"
    processes = [subprocess.Popen([sys.executable, "-c", code]) for _ in range(2)]
    assert [process.wait() for process in processes] == [0, 0]
    assert [path.name for path in (home / "cache").iterdir()] == ["strain-paper_knn.joblib"]
    monkeypatch.setattr(paper, "fit", None)
    assert KNN.load().predict(rows(ARAMID)) > 0
