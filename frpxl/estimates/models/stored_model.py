"""A stored model: a folder that holds every learned model of one problem.

It has manifest.json, and NumPy files whose hashes the manifest lists. Opening one runs no code from it.
"""

import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from types import NoneType
from typing import Any

from frpxl import paths
from frpxl.core.arrays import Tests
from frpxl.core.errors import FrpxlError
from frpxl.core.version import __version__
from frpxl.estimates.models.headline import learner
from frpxl.estimates.models.interface import Model
from frpxl.estimates.problems import PROBLEMS, Problem

FORMAT = 2
MANIFEST = "manifest.json"
TRAINING_TABLE = "training.csv"
SHIPPED = "shipped"
_PROTOCOLS, _METRICS = {"random", "series"}, ("n", "RMSE", "MAPE")  # that every scorecard has


def digest(content: bytes) -> str:
    """The SHA-256 of some content."""
    import hashlib

    return hashlib.sha256(content).hexdigest()


def content_id(problem: str, hashes: Mapping[str, str]) -> str:
    """A stored model's id, from the hashes of its files."""
    # The letter keeps a spreadsheet from reading an id such as 12e45678 as a number.
    return "m" + digest(json.dumps([problem, hashes], sort_keys=True).encode())[:9]


class Stored:
    """An opened stored model."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._models: dict[str, Model] = {}
        try:
            self.manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
            newer = self.manifest["format"] > FORMAT
            if not newer:
                self.problem = PROBLEMS[self.manifest["problem"]]
                self.id: str = self.manifest["id"]
                intact = self.id == content_id(self.problem.name, self.manifest["files"]) and self._has_its_facts()
        except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise self._damaged(MANIFEST) from error
        if newer:
            raise FrpxlError(f"The model in {folder} was made by a newer frpxl: upgrade to use it.")
        if not intact:
            raise self._damaged(MANIFEST)

    def _has_its_facts(self) -> bool:
        """The id covers only the files, so the rest is checked for its form."""
        facts = self.manifest
        needed = {"format": int, "tests": int, "series": int, "scorecard": dict, "files": dict}
        needed |= {} if self.is_shipped else {"created": str, "own_tests": int}
        optional = {"verdicts": dict, "sample_answers": dict, "left_out": list, "refitted_from": str}
        scores = (scores for models in facts["scorecard"].values() for scores in models.values())
        return (
            all(type(facts[key]) is kind for key, kind in needed.items())
            and all(type(facts[key]) is kind for key, kind in optional.items() if key in facts)
            and all(type(name) is str for name in facts.get("left_out", ()))
            and facts["scorecard"].keys() >= _PROTOCOLS
            and all(type(each[metric]) in (float, int, NoneType) for each in scores for metric in {*_METRICS, *each})
        )

    @property
    def is_outdated(self) -> bool:
        return self.manifest["format"] < FORMAT

    @property
    def is_shipped(self) -> bool:
        return self.folder.parent == paths.bundled("models")

    def read(self, file: str) -> bytes:
        path = self.folder / file
        content = path.read_bytes() if path.is_file() else b""
        if digest(content) != self.manifest["files"].get(file):
            raise self._damaged(file)
        return content

    def verify(self) -> None:
        for file in self.manifest["files"]:
            self.read(file)

    def training_table(self) -> Tests:
        """Of a retrained model. A shipped one has none."""
        return tests_in(self.problem, self.read(TRAINING_TABLE))

    def model(self, name: str) -> Model:
        if name not in self._models:
            self._models[name] = learner(name).restore(self.problem, self.read)
        return self._models[name]

    def _damaged(self, file: str) -> FrpxlError:
        return FrpxlError(f"{self.folder / file} is damaged or missing: retrain, or run `frpxl models use {SHIPPED}`.")


def write(folder: Path, problem: Problem, files: Mapping[str, bytes], facts: Mapping[str, Any]) -> str:
    """Write a stored model into `folder`, and return its id."""
    from frpxl.core.files import replacing

    hashes = {name: digest(content) for name, content in sorted(files.items())}
    model_id = content_id(problem.name, hashes)
    manifest = {"format": FORMAT, "id": model_id, "problem": problem.name, "frpxl": __version__}
    text = json.dumps({**manifest, **facts, "files": hashes}, indent=1) + "\n"
    for name, content in {**files, MANIFEST: text.encode()}.items():
        with replacing(folder / name) as scratch:
            scratch.write_bytes(content)
    return model_id


def save(problem: Problem, files: Mapping[str, bytes], facts: Mapping[str, Any]) -> Stored:
    """Add a retrained model to the user's store, without activating it."""
    with locked() as parent:
        draft = parent / ".draft"
        shutil.rmtree(draft, ignore_errors=True)  # left by a retrain that was killed
        folder = parent / write(draft, problem, files, facts)
        # The id comes from the content, so a folder of that name is this very model, unless it is damaged.
        if folder.exists() and not _is_intact(folder):
            shutil.rmtree(folder)
        if not folder.exists():
            draft.rename(folder)
        shutil.rmtree(draft, ignore_errors=True)
    return Stored(folder)


def _is_intact(folder: Path) -> bool:
    try:
        Stored(folder).verify()
    except FrpxlError:
        return False
    return True


@contextmanager
def locked() -> Iterator[Path]:
    """Hold the folder of retrained models against other processes."""
    from filelock import FileLock

    folder = user_folder()
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".lock"):
        yield folder


def user_folder() -> Path:
    """Where retrained models are kept."""
    return paths.home() / "models"


def training_file(problem: Problem, tests: Tests) -> bytes:
    """The content of TRAINING_TABLE."""
    return problem.to_cell_units(tests).to_csv(index=False, lineterminator="\n").encode()


def tests_in(problem: Problem, content: bytes) -> Tests:
    """The reverse of `training_file`."""
    import pandas as pd

    table = pd.read_csv(BytesIO(content), dtype=dict.fromkeys(("series", "source", "fibre"), str))
    return problem.to_base_units(table.fillna({"fibre": "", "series": ""}))
