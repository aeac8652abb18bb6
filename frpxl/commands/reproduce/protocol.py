"""What a user may change of a paper's method: its folds, their seed, and the learners' settings."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from frpxl.core.arrays import Tests
from frpxl.core.errors import FrpxlError
from frpxl.estimates.evaluation.protocols import SEED
from frpxl.estimates.models import paper
from frpxl.estimates.models.paper import Tuning
from frpxl.estimates.problems import Problem
from frpxl.learners.recipes import LEARNERS
from frpxl.learners.settings import GRIDS, SEARCH_FOLDS, Setting, Settings, paths_of

_TRIAL_TESTS = 60  # on which a setting is tried before the long run


class Protocol(NamedTuple):
    """By default, the paper's own."""

    folds: int | None = None
    seed: int = SEED
    tune: bool = False
    settings: Sequence[str] = ()  # each NAME=VALUE, or LEARNER.NAME=VALUE

    def tuning(self, problem: Problem, tests: Tests) -> Tuning:
        """Stops at a setting that no learner has, or at a value that one rejects."""
        given: dict[str, dict[str, Setting]] = defaultdict(dict)
        for typed in self.settings:
            names, setting, value = _understood(problem, typed)
            for name in names:
                given[name][setting] = value
                _try(problem, name, tests, Tuning(given), typed)
        return Tuning(dict(given), searches=self.tune)

    def notes(self, tuning: Tuning) -> list[str]:
        """How the report departs from the paper's method."""
        notes = []
        if tuning.given:
            changes = (f"{name} {_listed(settings)}" for name, settings in tuning.given.items())
            notes.append(f"You set these: {'; '.join(changes)}.")
        if self.tune:
            notes.append(
                f"Each learner's settings were searched for in {SEARCH_FOLDS} folds of the training tests of each "
                "split, so no test helped to choose the settings that it is scored with."
            )
        if self.seed != SEED:
            notes.append(f"The random splits have the seed {self.seed}.")
        return notes


AS_IN_THE_PAPER = Protocol()


def _listed(settings: Settings) -> str:
    return ", ".join(f"{name}={value}" for name, value in settings.items())


def _understood(problem: Problem, typed: str) -> tuple[list[str], str, Setting]:
    """The learners that it is for, the setting and its value."""
    learners = LEARNERS[problem.name]
    target, _, text = (each.strip() for each in typed.partition("="))
    learner, _, setting = target.rpartition(".")
    if not text or not setting:
        raise FrpxlError(f'--set takes NAME=VALUE or LEARNER.NAME=VALUE, not "{typed}".')
    if learner and learner not in learners:
        raise FrpxlError(f"--set {typed}: the {problem.name} paper's learners are {', '.join(learners)}.")
    chosen = [learner] if learner else list(learners)
    names = [name for name in chosen if paths_of(learners[name](), setting)]
    if not names:
        usual = sorted({each for name in chosen for each in GRIDS.get(name, ())})
        raise FrpxlError(
            f'--set {typed}: {learner or "no learner"} has {"no" if learner else "a"} setting "{setting}". Use the '
            f"library's own name{', such as ' if usual else ''}{', '.join(usual)}."
        )
    try:
        return names, setting, json.loads(text)
    except ValueError:
        return names, setting, text


def _try(problem: Problem, name: str, tests: Tests, tuning: Tuning, typed: str) -> None:
    some = tests.iloc[:: max(1, len(tests) // _TRIAL_TESTS)]
    try:
        paper.fit(problem, name, some, tuning)(problem.specimens(some))
    except Exception as error:  # each library rejects a value with an error of its own
        raise FrpxlError(f"--set {typed}: {name} cannot use that. {' '.join(str(error).split())[:200]}") from error
