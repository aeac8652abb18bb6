"""Independent values: real Weka, on the same rows."""

import numpy as np
import pytest
from sklearn.model_selection import KFold, cross_val_predict

from frpxl.learners import DecisionTable, KStar, M5Rules, M5Tree, NearestNeighbours
from tests.learners import weka

pytestmark = pytest.mark.skipif(weka.MISSING is not None, reason=str(weka.MISSING))


def simulated_cylinders(rows, random):
    """Inputs on very different scales, some with few different values and one constant."""
    X = np.column_stack(
        [
            random.choice([100, 150, 152, 200, 300], rows),
            random.uniform(10, 60, rows).round(1),
            random.uniform(0.14, 0.4, rows),
            random.choice([20, 80, 120, 230, 640], rows),
            random.uniform(300, 4500, rows).round(),
            random.lognormal(-0.7, 0.8, rows),
            np.full(rows, 2.0),
        ]
    )
    return X, (0.4 + np.sqrt(X[:, 4] * X[:, 5] / X[:, 0] / X[:, 1])) * random.lognormal(0, 0.2, rows)


@pytest.mark.parametrize(
    ("ours", "theirs", "tolerance"),
    [
        (KStar, weka.KSTAR, 1e-3),
        (NearestNeighbours, weka.NEIGHBOURS, 1e-6),
        (DecisionTable, weka.DECISION_TABLE, 1e-6),
    ],
)
def test_predictions_agree(ours, theirs, tolerance):
    random = np.random.default_rng(0)
    X, y = simulated_cylinders(300, random)
    X[250:] = X[:50]
    queries = np.vstack([X[:100], simulated_cylinders(400, random)[0]])
    if ours is KStar:
        queries[-100:] *= random.uniform(0.7, 1.4, (100, X.shape[1]))
    else:
        # Weka's k-NN stretches its scales to take in each query, so its answers depend on earlier queries.
        queries = queries.clip(X.min(axis=0), X.max(axis=0))
    expected = weka.predict(theirs, X, y * 1e4, queries) / 1e4
    np.testing.assert_allclose(ours().fit(X, y).predict(queries), expected, rtol=0, atol=tolerance)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (M5Tree, weka.M5_TREE),
        (M5Rules, weka.M5_RULES),
        (DecisionTable, weka.DECISION_TABLE),
        (NearestNeighbours, weka.NEIGHBOURS),
    ],
)
def test_on_the_bond_tests_we_are_at_most_5_per_cent_worse(ours, theirs, mirror):
    table = np.loadtxt(mirror / "bond-kim.csv", delimiter=",", skiprows=1, encoding="latin-1")
    X, y = table[:, 1:7], table[:, 7]
    folds = list(KFold(10, shuffle=True, random_state=10).split(X))
    reference = np.empty(len(y))
    for training, testing in folds:
        reference[testing] = weka.predict(theirs, X[training], y[training], X[testing])
    our_rmse, their_rmse = (
        np.sqrt(np.mean((predicted - y) ** 2)) for predicted in (cross_val_predict(ours(), X, y, cv=folds), reference)
    )
    print(f"RMSE in kN: ours {our_rmse:.3f}, Weka's {their_rmse:.3f}")
    assert our_rmse <= 1.05 * their_rmse
