"""Independent values: the strain paper's printed SI, from its own printed columns."""

import pytest

from frpxl.commands.publication import paper_scores
from frpxl.estimates.evaluation.metrics import synthetic_indicator


@pytest.mark.parametrize(
    ("table", "decimals", "a_last_digit_off"),
    [
        (paper_scores.STRAIN_TABLE_2, 3, {"paper_m5_rules", "paper_knn"}),
        (paper_scores.STRAIN_TABLE_3, 4, set()),
    ],
)
def test_si_follows_from_mape_rmse_and_mae(table, decimals, a_last_digit_off):
    rows = paper_scores.as_numbers(table)
    ours = synthetic_indicator(rows)
    assert ours == pytest.approx({name: row["SI"] for name, row in rows.items()}, abs=10**-decimals)
    assert {name for name, row in rows.items() if round(ours[name], decimals) != row["SI"]} == a_last_digit_off


def test_the_bond_papers_mse_is_the_square_of_its_rmse():
    for row in paper_scores.as_numbers(paper_scores.BOND_TABLE_3).values():
        assert row["MSE"] ** 0.5 == pytest.approx(row["RMSE"], abs=1e-3)
