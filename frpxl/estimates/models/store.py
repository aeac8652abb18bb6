"""The stored models, shipped and retrained, and which of them is active."""

import json
import re
from collections.abc import Mapping
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from frpxl import paths
from frpxl.core.errors import FrpxlError
from frpxl.estimates.models.stored_model import SHIPPED, Stored, user_folder
from frpxl.estimates.problems import PROBLEMS, Problem

# The models that earlier releases shipped. Their forms are gone, so a formula that pins one must be changed.
_RETIRED = ("m5f3821bc3", "mcc7941cf0", "mee9af1b7a")

Choices = Mapping[str, str]  # problem -> id; a problem that is absent uses its shipped model

# Within a snapshot: the choices, once a call has needed them.
_held: ContextVar[list[Choices] | None] = ContextVar("held", default=None)


_open = cache(Stored)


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
    """The stored model with this id; with `problem`, "shipped" is an id too. An outdated one gives its successor."""
    if problem and model_id == SHIPPED:
        return shipped(problem)
    found = _find(paths.home(), model_id)
    if problem and found.problem is not problem:
        raise FrpxlError(f"{model_id} is a {found.problem.name} model, not a {problem.name} model.")
    return found


@cache
def _find(home: Path, model_id: str) -> Stored:
    if re.fullmatch("m[0-9a-f]{9}", model_id) and (folder := home / "models" / model_id).is_dir():
        return _up_to_date(_open(folder))
    for stored in map(shipped, PROBLEMS.values()):
        if stored.id == model_id:
            return stored
    if model_id in _RETIRED:
        raise FrpxlError(
            f"{model_id} came with an earlier frpxl, whose estimates had jumps. Take @{model_id} out of the formula, "
            "or pin an id that FRP_MODELS lists."
        )
    raise FrpxlError(f'There is no stored model "{model_id[:40]}" on this computer: `frpxl models` lists them.')


def _up_to_date(stored: Stored) -> Stored:
    if not stored.is_outdated:
        return stored
    from frpxl.estimates.models.migration import successor

    return successor(stored)


def pinned(model_id: str, problem: Problem) -> Stored:
    """As `find`, but never another model than the one named."""
    found = find(model_id, problem)
    if model_id not in (found.id, SHIPPED):
        raise FrpxlError(f"{model_id} was made by an earlier frpxl. Pin {found.id}, which is fitted to the same tests.")
    return found


def listing() -> tuple[list[Stored], list[str]]:
    """The shipped models, then the retrained ones from the oldest; and a line for each that is damaged."""
    retrained, damaged = {}, []
    for folder in sorted(user_folder().glob("m*/")):
        try:
            stored = _up_to_date(Stored(folder))
            stored.verify()
            retrained[stored.id] = stored
        except FrpxlError as error:
            damaged.append(str(error))
    oldest_first = sorted(retrained.values(), key=lambda stored: stored.manifest["created"])
    return [*map(shipped, PROBLEMS.values()), *oldest_first], damaged


def overview() -> tuple[list[list[Any]], list[str]]:
    """The listing as a table with a header row."""
    (models, damaged), chosen = listing(), history()[-1]
    rows: list[list[Any]] = [["id", "problem", "made (UTC)", "tests", "yours", "state"]]
    for stored in models:
        facts, problem = stored.manifest, stored.problem
        made = facts.get("created", SHIPPED)[:16].replace("T", " ")
        states = {
            "active": chosen.get(problem.name, shipped(problem).id) in (stored.id, facts.get("refitted_from")),
            f"refitted from {facts.get('refitted_from')}": "refitted_from" in facts,
            f"without the implausible {', '.join(facts.get('left_out', ()))}": facts.get("left_out"),
        }
        state = ", ".join(text for text, holds in states.items() if holds)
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
    except FileNotFoundError, NotADirectoryError:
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
