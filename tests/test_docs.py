"""Invariants of the manual: it is generated where it can be, its links work, and its figures are today's."""

import re

import pytest

from frpxl import __version__
from frpxl.estimates.models import store
from frpxl.estimates.problems import PROBLEMS, STRAIN
from frpxl.functions.reference import markdown
from tests.support import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_function_reference_is_up_to_date():
    assert read("docs/functions.md") == markdown()


def test_the_changelog_starts_with_this_version():
    assert re.findall(r"^## (.+)", read("CHANGELOG.md"), re.MULTILINE)[0] == __version__


def test_every_path_that_the_architecture_names_exists():
    paths = re.findall(r"`((?:frpxl|tests)/[\w./-]*)`", read("docs/architecture.md"))
    assert len(paths) > 20
    assert [path for path in paths if not (ROOT / path).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_lists_the_page(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", read(page))
    assert [link for link in links if not (page.parent / link).exists()] == []
    assert page.parent == ROOT or f"(docs/{page.name})" in read("README.md")


@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)
def test_the_accuracy_table_quotes_the_shipped_scorecards(problem):
    scorecard, scale = store.shipped(problem).manifest["scorecard"], 100 if problem is STRAIN else 1
    rows = re.findall(rf"^\| {problem.name} \| `(\w+)`[^|]*\| (.+?) \| (.+?) \|$", read("docs/models.md"), re.MULTILINE)
    assert len(rows) >= 3
    for name, *quoted in rows:
        scores = (scorecard[protocol][name] for protocol in ("series", "random"))
        assert quoted == [f"{scale * s['RMSE']:#.3g} ({s['MAPE']:.1f})" for s in scores]
