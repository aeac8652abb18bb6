"""Pins: format_2/ is a user's `models` folder, trained on simulated rows alone. Never regenerate it."""

import shutil
from pathlib import Path

import pytest

from frpxl import call
from frpxl.estimates.models import store, store_writer
from frpxl.estimates.problems import PROBLEMS
from tests.specimens import CARBON, JOINT

IDS = {"strain": "md5440825d", "strength": "mc4e4ad1a6", "bond": "mb3222cf23"}


@pytest.fixture(autouse=True)
def format_2(home):
    shutil.copytree(Path(__file__).with_name("format_2"), home / "models")


@pytest.mark.parametrize(
    ("problem", "model", "arguments", "when_stored"),
    [
        ("strain", "stack", CARBON, 0.01854913921620435),
        ("strain", "recommended", CARBON, 0.017898119337790775),
        ("strength", "recommended", CARBON, 78.61741020755294),
        ("bond", "catboost", JOINT, 14.690188657528264),
        ("bond", "recommended", JOINT, 14.613798031554184),
    ],
)
def test_they_give_the_same_numbers_under_the_same_ids(problem, model, arguments, when_stored):
    for name in (model, f"{model}@{IDS[problem]}"):
        assert call(f"FRP_{problem.upper()}_BY", name, *arguments) == pytest.approx(when_stored, rel=1e-9)


def test_the_training_tables_and_the_history_open():
    assert [len(store.active(problem).training_table()) for problem in PROBLEMS.values()] == [20] * 3
    store_writer.roll_back()
    assert all(store.active(problem).is_shipped for problem in PROBLEMS.values())
