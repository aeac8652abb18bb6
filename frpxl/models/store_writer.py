"""Changing the store: saving a model, activating one and rolling back. Each is atomic."""

import json
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock

from frpxl.errors import FrpxlError
from frpxl.files import replacing
from frpxl.models import store
from frpxl.models.store import Choices, Stored
from frpxl.problems import Problem
from frpxl.version import __version__


def write(folder: Path, problem: Problem, files: Mapping[str, bytes], facts: Mapping[str, Any]) -> str:
    """Write a stored model into `folder`, and return its id."""
    hashes = {name: store.digest(content) for name, content in sorted(files.items())}
    model_id = store.content_id(problem.name, hashes)
    manifest = {"format": store.FORMAT, "id": model_id, "problem": problem.name, "frpxl": __version__}
    text = json.dumps({**manifest, **facts, "files": hashes}, indent=1) + "\n"
    for name, content in {**files, store.MANIFEST: text.encode()}.items():
        with replacing(folder / name) as scratch:
            scratch.write_bytes(content)
    return model_id


def save(problem: Problem, files: Mapping[str, bytes], facts: Mapping[str, Any]) -> Stored:
    """Add a retrained model to the user's store, without activating it."""
    with _locked() as parent:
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


def activate(ids: Iterable[str]) -> None:
    """Make these models the active ones of their problems, in one step. "shipped" resets every problem."""
    ids = [model_id.strip().lower().rpartition("@")[2] for model_id in ids]
    with _locked():
        try:
            history = store.history()
        except FrpxlError:
            if store.SHIPPED not in ids:
                raise
            history = [{}]
        choices = {} if store.SHIPPED in ids else dict(history[-1])
        for stored in (store.find(model_id) for model_id in ids if model_id != store.SHIPPED):
            stored.verify()
            choices[stored.problem.name] = store.SHIPPED if stored.is_shipped else stored.id
        choices = {problem: chosen for problem, chosen in choices.items() if chosen != store.SHIPPED}
        _write_history(history if choices == history[-1] else [*history, choices])


def roll_back() -> None:
    """Undo the latest activation."""
    with _locked():
        history = store.history()
        if len(history) == 1:
            raise FrpxlError("There is nothing to roll back: the shipped models are active.")
        _write_history(history[:-1])


def _write_history(history: list[Choices]) -> None:
    with replacing(store.choices_file()) as scratch:
        scratch.write_text(json.dumps({"format": store.FORMAT, "history": history[1:]}), encoding="utf-8")


@contextmanager
def _locked() -> Iterator[Path]:
    folder = store.user_folder()
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".lock"):
        yield folder
