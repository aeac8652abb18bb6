"""Bringing a retrained model of format 1 up to date.

Its forms had cliffs, so its fitted numbers are not kept. It holds all of its tests, and is fitted to them again.
"""

from frpxl.core.errors import FrpxlError
from frpxl.core.files import replacing
from frpxl.estimates.databases import SOURCES
from frpxl.estimates.models import stored_model
from frpxl.estimates.models.headline import headline_names, learner
from frpxl.estimates.models.plausibility import implausible_series
from frpxl.estimates.models.stored_model import Stored

_SUCCESSOR = "successor.txt"  # the id of the refitted model. Nothing else in the old folder changes.


def successor(old: Stored) -> Stored:
    """The refitted model, which is made the first time that it is asked for."""
    try:
        return Stored(old.folder.with_name((old.folder / _SUCCESSOR).read_text("ascii")))
    except OSError, ValueError, FrpxlError:
        new = _refit(old)
    with replacing(old.folder / _SUCCESSOR) as scratch:
        scratch.write_text(new.id, "ascii")
    return new


def _refit(old: Stored) -> Stored:
    problem, tests = old.problem, old.training_table()
    if problem.specimen.has_fibre:
        tests["fibre"] = tests["source"].map({source.name: source.fibre for source in SOURCES}).fillna("")
    wrong = implausible_series(problem, tests)
    sound = tests[~tests["series"].isin(list(wrong))].reset_index(drop=True)
    if len(sound) < 2:
        reason = next(iter(wrong.values()))
        raise FrpxlError(f"The model {old.id} cannot be refitted: {reason} Retrain, or run `frpxl models use shipped`.")
    files = {stored_model.TRAINING_TABLE: stored_model.training_file(problem, tests)}
    for name in headline_names(problem):
        files |= learner(name).fit(problem, sound).files()
    facts = {key: old.manifest[key] for key in ("tests", "series", "own_tests", "created")}
    equations = {equation.name for equation in problem.equations}  # the learned models' scores were the old forms'
    scorecard = {
        protocol: {name: scores for name, scores in models.items() if name in equations}
        for protocol, models in old.manifest["scorecard"].items()
    }
    return stored_model.save(
        problem, files, facts | {"scorecard": scorecard, "refitted_from": old.id, "left_out": list(wrong)}
    )
