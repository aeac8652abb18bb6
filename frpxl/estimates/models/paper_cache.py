"""The papers' fitted learners, kept in the cache so that each is fitted once on a computer."""

import hashlib
import sys
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path

from frpxl import paths
from frpxl.core.arrays import Tests
from frpxl.core.errors import FrpxlError
from frpxl.core.files import replacing
from frpxl.estimates.models import paper
from frpxl.estimates.models.paper import FittedRecipe, Tuning
from frpxl.estimates.problems import Problem

_LIBRARIES = ("catboost", "joblib", "numpy", "scikit-learn", "scipy", "xgboost", "xgboost-cpu")


def learned(folder: Path, problem: Problem, name: str, tests: Tests, tuning: Tuning) -> FittedRecipe:
    """From the cache file if that is sound and current, else fitted afresh.

    The file opens with a digest of its pickle and of all that went into it, so a damaged or stale one is
    never unpickled.
    """
    import joblib

    origin = hashlib.sha256(f"{problem.name} {name} {tuning} {_software()}".encode())
    origin.update(tests[problem.test_screen.names].to_numpy().tobytes())

    def seal(pickled: bytes) -> bytes:
        return hashlib.sha256(origin.digest() + pickled).digest()

    path = folder / f"{problem.name}-{name}.joblib"
    with suppress(OSError):
        content = path.read_bytes()
        digest, pickled = content[: origin.digest_size], content[origin.digest_size :]
        if digest == seal(pickled):
            return joblib.load(BytesIO(pickled))
    fitted = paper.fit(problem, name, tests, tuning)
    file = BytesIO()
    joblib.dump(fitted, file)
    # A cache that cannot be written costs only time.
    with suppress(FrpxlError), replacing(path) as scratch:
        scratch.write_bytes(seal(file.getvalue()) + file.getvalue())
    return fitted


@cache
def _software() -> str:
    """Changes whenever the code that fits a learner does."""
    from importlib.metadata import PackageNotFoundError, version

    parts = [sys.version]
    for library in _LIBRARIES:
        with suppress(PackageNotFoundError):
            parts.append(f"{library} {version(library)}")
    package = Path(paths.__file__).parent
    cylinder = package / "estimates" / "equations" / "cylinder.py"
    for source in (Path(paper.__file__), cylinder, *package.glob("learners/*.py")):
        parts.append(hashlib.sha256(source.read_bytes()).hexdigest())
    return " ".join(sorted(parts))
