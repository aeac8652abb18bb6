"""Pins: models that a user retrained and activated must give the same numbers in every later release.

format_1/ is a user's `models` folder, trained on simulated rows alone. Never regenerate it.
"""

import shutil
from pathlib import Path

import numpy as np
import pytest

from frpxl import call
from frpxl.models import store, store_writer
from frpxl.problems import PROBLEMS
from tests.specimens import CARBON, JOINT


@pytest.fixture(autouse=True)
def format_1(home):
    shutil.copytree(Path(__file__).with_name("format_1"), home / "models")


@pytest.mark.parametrize(
    ("name", "arguments", "pinned"),
    [
        ("FRP_STRAIN_STACK", CARBON, 0.018785911),
        ("FRP_STRAIN_RANGE", CARBON, [0.013914168, 0.017910682, 0.023061301]),
        ("FRP_STRENGTH_RANGE", CARBON, [54.808188, 71.710039, 93.860973]),
        ("FRP_BOND_CATBOOST", JOINT, 14.968571),
        ("FRP_BOND_RANGE", JOINT, [11.005595, 14.613798, 19.414121]),
    ],
)
def test_the_numbers_stand(name, arguments, pinned):
    assert np.ravel(call(name, *arguments)) == pytest.approx(pinned, rel=1e-6)


def test_the_training_tables_and_the_history_open():
    assert [len(store.active(problem).training_table()) for problem in PROBLEMS.values()] == [20] * 3
    store_writer.roll_back()
    assert all(store.active(problem).is_shipped for problem in PROBLEMS.values())
