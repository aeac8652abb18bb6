import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support import SHARED

SLOW = Path(__file__).with_name("slow.txt")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every test has an empty FRPXL_HOME, and an empty mirror so that nothing reaches the internet."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("FRPXL_HOME", str(folder))
    monkeypatch.setenv("FRPXL_DATA_MIRROR", str(tmp_path_factory.mktemp("mirror")))
    return folder


@pytest.fixture(scope="session")
def mirror():
    """The folder of published tables."""
    for folder in (Path(os.environ.get("FRPXL_DATA_MIRROR", "")), SHARED / "data" / "published"):
        if (folder / "bond-kim.csv").exists():
            return folder.resolve()
    pytest.skip("needs the published tables: set FRPXL_DATA_MIRROR to a folder that holds them")


@pytest.fixture
def published(mirror, home, monkeypatch):
    """The test's home, with the databases downloaded."""
    from frpxl.estimates.databases import download

    monkeypatch.setenv("FRPXL_DATA_MIRROR", str(mirror))
    assert download() == []
    return mirror


@pytest.fixture(scope="session")
def xlam(tmp_path_factory):
    from frpxl.hosts.excel import addin

    file = tmp_path_factory.mktemp("addin") / addin.FILE_NAME
    addin.write(file)
    return file


@pytest.fixture
def excel(xlam, monkeypatch):
    """A VBA interpreter with the add-in loaded and one empty workbook open."""
    from tests.hosts.excel.interpreter import Excel

    excel = Excel(xlam, monkeypatch)
    excel.app.add_workbook()
    return excel


@pytest.fixture
def no_recalculation(monkeypatch):
    """For each cell that is written, the VBA interpreter would search every formula of a large workbook."""
    monkeypatch.setattr("pyopenvba.apps.excel._calc.Calculator._reading", lambda *_: set())


@pytest.fixture
def few_learners(monkeypatch):
    """A retrain in this process fits only the quickest of each paper's learners."""
    from frpxl.estimates.models import paper, paper_models

    assert paper_models.RECIPES  # made before the rest are taken away
    for problem, name in zip(paper.TITLES, ("paper_knn", "paper_xgboost"), strict=True):
        monkeypatch.setitem(paper.TITLES, problem, {name: paper.TITLES[problem][name]})


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Leave out the tests that tests/slow.txt lists.")


def pytest_collection_modifyitems(config, items):
    """The longest files go first, or one worker ends alone with them."""
    if config.getoption("--quick"):
        slow = [line for line in SLOW.read_text().splitlines() if line and not line.startswith("#")]
        items[:] = [item for item in items if not item.nodeid.startswith(tuple(slow))]
    longest = ("test_windows.py", "test_ribbon.py", "test_retraining.py", "test_paper_learners.py", "test_template.py")
    items.sort(key=lambda item: not item.path.name.endswith((*longest, "_in_calc.py")))


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("FRPXL_FORBID_SKIPS") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nFRPXL_FORBID_SKIPS is set, and some tests were skipped.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
