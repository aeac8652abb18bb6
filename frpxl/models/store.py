"""Stored models: shipped and retrained, and which of them is active.

A stored model is a folder that holds every learned model of one problem: manifest.json, and NumPy and
CatBoost files whose hashes the manifest lists. Opening one runs no code from it.
"""

import json
import re
from collections.abc import Mapping
from contextvars import ContextVar
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any

from frpxl import paths
from frpxl.arrays import Tests
from frpxl.errors import FrpxlError
from frpxl.models.base import Model
from frpxl.models.headline import learner
from frpxl.problems import PROBLEMS, Problem

FORMAT = 1
MANIFEST = "manifest.json"
TRAINING_TABLE = "training.csv"
SHIPPED = "shipped"

Choices = Mapping[str, str]  # problem -> id; a problem that is absent uses its shipped model

# Within a snapshot: the choices, once a call has needed them.
_held: ContextVar[list[Choices] | None] = ContextVar("held", default=None)


def digest(content: bytes) -> str:
    import hashlib

    return hashlib.sha256(content).hexdigest()


def content_id(problem: str, hashes: Mapping[str, str]) -> str:
    # The letter keeps a spreadsheet from reading an id such as 12e45678 as a number.
    return "m" + digest(json.dumps([problem, hashes], sort_keys=True).encode())[:9]


class Stored:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._models: dict[str, Model] = {}
        try:
            self.manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
            newer = self.manifest["format"] > FORMAT
            if not newer:
                self.problem = PROBLEMS[self.manifest["problem"]]
                self.id: str = self.manifest["id"]
                intact = self.id == content_id(self.problem.name, self.manifest["files"])
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise self._damaged(MANIFEST) from error
        if newer:
            raise FrpxlError(f"The model in {folder} was made by a newer frpxl: upgrade to use it.")
        if not intact:
            raise self._damaged(MANIFEST)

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
        import pandas as pd

        table = pd.read_csv(BytesIO(self.read(TRAINING_TABLE)), dtype={"series": str, "source": str})
        return self.problem.to_base_units(table)

    def model(self, name: str) -> Model:
        if name not in self._models:
            self._models[name] = learner(name).restore(self.problem, self.read)
        return self._models[name]

    def _damaged(self, file: str) -> FrpxlError:
        return FrpxlError(f"{self.folder / file} is damaged or missing: retrain, or run `frpxl models use {SHIPPED}`.")


_open = cache(Stored)


def user_folder() -> Path:
    return paths.home() / "models"


def choices_file() -> Path:
    """Changes whenever another model is activated."""
    return _choices_file(paths.home())


@cache
def _choices_file(home: Path) -> Path:
    return home / "models" / "active.json"


@cache
def shipped(problem: Problem) -> Stored:
    return _open(paths.bundled("models") / problem.name)


def find(model_id: str, problem: Problem | None = None) -> Stored:
    """The stored model with this id; with `problem`, "shipped" is an id too."""
    if problem and model_id == SHIPPED:
        return shipped(problem)
    found = _find(paths.home(), model_id)
    if problem and found.problem is not problem:
        raise FrpxlError(f"{model_id} is a {found.problem.name} model, not a {problem.name} model.")
    return found


@cache
def _find(home: Path, model_id: str) -> Stored:
    if re.fullmatch("m[0-9a-f]{9}", model_id) and (folder := home / "models" / model_id).is_dir():
        return _open(folder)
    for stored in map(shipped, PROBLEMS.values()):
        if stored.id == model_id:
            return stored
    raise FrpxlError(f'There is no stored model "{model_id[:40]}" on this computer: `frpxl models` lists them.')


def listing() -> tuple[list[Stored], list[str]]:
    """The shipped models, then the retrained ones from the oldest; and a line for each that is damaged."""
    retrained, damaged = [], []
    for folder in user_folder().glob("m*/"):
        try:
            stored = Stored(folder)
            stored.verify()
            retrained.append(stored)
        except FrpxlError as error:
            damaged.append(str(error))
    retrained.sort(key=lambda stored: stored.manifest["created"])
    return [*map(shipped, PROBLEMS.values()), *retrained], damaged


def overview() -> tuple[list[list[Any]], list[str]]:
    """The listing as a table with a header row."""
    (models, damaged), chosen = listing(), history()[-1]
    rows: list[list[Any]] = [["id", "problem", "made (UTC)", "tests", "yours", "state"]]
    for stored in models:
        facts, problem = stored.manifest, stored.problem
        made = facts.get("created", SHIPPED)[:16].replace("T", " ")
        state = "active" if chosen.get(problem.name, shipped(problem).id) == stored.id else ""
        rows.append([stored.id, problem.name, made, facts["tests"], facts.get("own_tests", 0), state])
    return rows, damaged


def active(problem: Problem) -> Stored:
    held = _held.get()
    if held is None:
        held = []
    if not held:
        held.append(history()[-1])
    return find(held[0].get(problem.name, SHIPPED), problem)


class snapshot:
    """Within this block the active models do not change, so no answer mixes two of them."""

    def __enter__(self) -> None:
        outer = _held.get()
        self._token = _held.set([] if outer is None else outer)

    def __exit__(self, *_: object) -> None:
        _held.reset(self._token)


def history() -> list[Choices]:
    """Each set of choices that can be rolled back to, ending with today's."""
    file = choices_file()
    try:
        status = file.stat()
    except (FileNotFoundError, NotADirectoryError):
        return [{}]
    return _read_history(file, (status.st_mtime_ns, status.st_ino, status.st_size))


@lru_cache(maxsize=4)
def _read_history(file: Path, _version: object) -> list[Choices]:
    try:
        return [
            {},
            *({p: str(i) for p, i in entry.items()} for entry in json.loads(file.read_bytes())["history"]),
        ]
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise FrpxlError(f"{file} is damaged: run `frpxl models use {SHIPPED}`.") from error
