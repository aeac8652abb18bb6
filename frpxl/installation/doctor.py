"""Each link of the chain, and how to mend it. A check imports what it needs, since any library may be the fault."""

import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator

from frpxl import paths
from frpxl.core.errors import FrpxlError
from frpxl.core.version import __version__
from frpxl.estimates.models import store
from frpxl.estimates.problems import PROBLEMS
from frpxl.installation import WITHOUT_EXCEL, Line

_REBUILD = "Delete the .venv folder and run install.py again."
# Those with compiled parts, which an antivirus or a missing runtime can break.
_LIBRARIES = ("numpy", "scipy.linalg", "pandas", "sklearn", "catboost", "xgboost", "python_calamine", "matplotlib")


def diagnose() -> Iterator[Line]:
    checks: dict[str, Callable[[], Iterable[Line]]] = {
        "the environment": _environment,
        "frpxl's folder": _home,
        "the models": _models,
        "the databases": _databases,
        "the function server": _server,
        "Calc": _calc,
        "Excel": _excel,
    }
    for what, check in checks.items():
        try:
            yield from check()
        except FrpxlError as error:
            yield False, str(error)
        except Exception as error:  # a broken installation can fail in any way, and the other checks must still run
            yield False, f"Cannot check {what}: {error!r}. {_REBUILD}"


def _environment() -> Iterator[Line]:
    yield True, f"frpxl {__version__} on Python {sys.version.split()[0]}: {sys.executable}"
    for library in _LIBRARIES:
        try:
            __import__(library)
        except Exception as error:  # XGBoost has its own kind
            mend = "Run `brew install libomp`." if library == "xgboost" and sys.platform == "darwin" else _REBUILD
            yield False, f"{library} does not load: {' '.join(str(error).split())[:200]}. {mend}"


def _home() -> Iterator[Line]:
    try:
        paths.home().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=paths.home()).close()
    except OSError as error:
        yield False, f"Cannot write in {paths.home()}: {error.strerror}. Set FRPXL_HOME to a folder of your own."
    else:
        yield True, f"frpxl keeps its files in {paths.home()}"


def _models() -> Iterator[Line]:
    from frpxl.estimates.models.headline import headline_names

    for problem in PROBLEMS.values():
        stored = store.active(problem)
        stored.verify()
        for name in headline_names(problem):
            stored.model(name)
        yield True, f"The {problem.name} models load: {stored.id} ({'shipped' if stored.is_shipped else 'retrained'})"
    for damaged in store.listing()[1]:
        yield False, damaged


def _databases() -> Iterator[Line]:
    from frpxl.estimates.databases import SOURCES

    present = [source for source in SOURCES if source.local_path.exists()]
    for source in present:
        source.read()
    advice = "" if len(present) == len(SOURCES) else ". The functions work without them; `frpxl data` gets the rest"
    yield True, f"{len(present)} of the {len(SOURCES)} published tables are downloaded{advice}"


def _server() -> Iterator[Line]:
    from frpxl.hosts.server.client import Client, Refused, Unavailable

    client = Client(paths.home())
    was_running = client.connect()
    try:
        version = client.call("FRP_VERSION")
    except Refused, Unavailable:
        yield False, f"The function server, which Calc uses, does not start: read the log in {paths.home() / 'server'}."
        return
    # One that we started is not left behind, and nor is one that runs old code.
    if not was_running or version != __version__:
        client.stop_server()
    client.close()
    yield True, "The function server, which Calc uses, answers"


def _calc() -> Iterable[Line]:
    from frpxl.hosts.calc import package

    return package.diagnose()


def _excel() -> Iterable[Line]:
    from frpxl.hosts.excel import registration

    return registration.diagnose() if sys.platform == "win32" else [(True, WITHOUT_EXCEL)]
