"""Invariants of the functions that list every model."""

import pytest

from frpxl import CellError, call
from frpxl.estimates.models import catalogue, store
from frpxl.estimates.problems import PROBLEMS
from tests.specimens import CARBON


def test_all_can_leave_out_the_models_that_answer_no_row():
    rows = ([[150], [150]], [[40], [-1]], *CARBON[2:], None, None, "SI", "carbon")
    header, answers, _ = call("FRP_STRAIN_ALL", *rows)
    kept = {name: cell for name, cell in zip(header, answers, strict=True) if not isinstance(cell, CellError)}
    assert header == list(catalogue.recipes(PROBLEMS["strain"])) and "paper_stack" not in kept
    assert call("FRP_STRAIN_ALL", *rows, "answering") == [
        list(kept),
        list(kept.values()),
        [CellError("#NUM!")] * len(kept),
    ]
    assert call("FRP_STRAIN_ALL", -1, *CARBON[1:], None, None, "SI", None, "answering")[1][0] == CellError("#NUM!")


@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)
def test_the_scorecard_has_every_model_under_both_protocols(problem):
    header, *rows = call("FRP_SCORECARD", problem.name)
    rows = {row[0]: dict(zip(header, row, strict=True)) for row in rows}
    stored = store.shipped(problem)
    assert list(rows) == list(catalogue.recipes(problem))
    for name, row in rows.items():
        assert row["id"] == stored.id
        for protocol, scores in stored.manifest["scorecard"].items():
            assert row[f"{protocol} RMSE"] == scores[name]["RMSE"] > 0
            # The law of cosines that a Taylor diagram draws.
            spread, R = row[f"{protocol} spread"], row[f"{protocol} R"]
            assert 1 + spread**2 - 2 * spread * R == pytest.approx(1 - scores[name]["EVS"], rel=1e-3, abs=1e-4)
