"""Invariants: a command that is killed leaves nothing behind for long, and a damaged manifest is named."""

import json
import shutil
import subprocess
import sys
import time

import psutil
import pytest

from frpxl import call
from frpxl.core.files import replacing
from frpxl.estimates.models import store, stored_model
from frpxl.estimates.problems import BOND
from tests.specimens import JOINT, simulated_joints

HALF_WRITTEN = """
import os, sys
from pathlib import Path
from frpxl.core.files import replacing
with replacing(Path(sys.argv[1])) as scratch:
    scratch.write_text("half")
    os._exit(9)
"""


def test_the_next_run_removes_a_killed_ones_scratch_file_and_no_other(tmp_path):
    subprocess.run([sys.executable, "-c", HALF_WRITTEN, tmp_path / "a.csv"])
    assert len(list(tmp_path.iterdir())) == 1
    with replacing(tmp_path / "b.csv") as outer:
        outer.write_text("b")
        with replacing(tmp_path / "c.csv") as inner:
            inner.write_text("c")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["b.csv", "c.csv"]


@pytest.mark.skipif(psutil.cpu_count() < 2, reason="needs two cores, or retraining starts no workers")
def test_the_workers_of_a_killed_retrain_end(tmp_path):
    simulated_joints(3000).to_csv(tmp_path / "joints.csv", index=False)
    train = psutil.Popen([sys.executable, "-m", "frpxl", "train", tmp_path / "joints.csv"], stderr=subprocess.DEVNULL)
    while len(workers := train.children(recursive=True)) < 3:
        assert train.poll() is None
        time.sleep(0.05)
    train.kill()
    train.wait()
    alive = psutil.wait_procs(workers, timeout=30)[1]
    assert [worker for worker in alive if worker.status() != psutil.STATUS_ZOMBIE] == []


@pytest.mark.parametrize("value", [None, 3.5, [1], {"a": 1}, "deleted"])
@pytest.mark.parametrize("key", ["format", "id", "problem", "tests", "own_tests", "created", "scorecard", "files"])
def test_a_damaged_manifest_is_named(key, value):
    folder = shutil.copytree(store.shipped(BOND).folder, stored_model.user_folder() / "m000000000")
    manifest = store.shipped(BOND).manifest | {"created": "2026-01-01", "own_tests": 0, key: value}
    (folder / "manifest.json").write_text(json.dumps({k: v for k, v in manifest.items() if v != "deleted"}))
    assert str(folder) in store.overview()[1][0]
    assert str(folder) in call("FRP_BOND_BY", "catboost@m000000000", *JOINT).reason
