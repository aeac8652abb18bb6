"""Changing the active models: activating and rolling back. Each is atomic."""

import json
from collections.abc import Iterable

from frpxl.core.errors import FrpxlError
from frpxl.core.files import replacing
from frpxl.estimates.models import store
from frpxl.estimates.models.store import Choices
from frpxl.estimates.models.stored_model import FORMAT, SHIPPED, locked

WORSE = "worse"


class WorseModel(FrpxlError):
    """A model that did worse than the one before it, and that the user has not insisted on."""


def activate(ids: Iterable[str], *, insist: bool = False) -> None:
    """Make these models the active ones of their problems, in one step. "shipped" resets every problem."""
    ids = [model_id.strip().lower().rpartition("@")[2] for model_id in ids]
    models = [store.find(model_id) for model_id in ids if model_id != SHIPPED]
    for stored in () if insist else models:
        if WORSE in stored.manifest.get("verdicts", {}).values():
            raise WorseModel(f"{stored.id} did worse on held-out tests than the {stored.problem.name} model before it.")
    with locked():
        try:
            history = store.history()
        except FrpxlError:
            if SHIPPED not in ids:
                raise
            history = [{}]
        choices = {} if SHIPPED in ids else dict(history[-1])
        for stored in models:
            stored.verify()
            choices[stored.problem.name] = SHIPPED if stored.is_shipped else stored.id
        choices = {problem: chosen for problem, chosen in choices.items() if chosen != SHIPPED}
        _write_history(history if choices == history[-1] else [*history, choices])


def roll_back() -> None:
    """Undo the latest activation."""
    with locked():
        history = store.history()
        if len(history) == 1:
            raise FrpxlError("There is nothing to roll back: the shipped models are active.")
        _write_history(history[:-1])


def _write_history(history: list[Choices]) -> None:
    with replacing(store.choices_file()) as scratch:
        scratch.write_text(json.dumps({"format": FORMAT, "history": history[1:]}), encoding="utf-8")
