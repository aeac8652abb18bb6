"""A problem's Compare sheet: every model's score, as its paper prints it and under our two protocols."""

from collections.abc import Sequence

from frpxl.commands.publication import model_names
from frpxl.commands.workbook import comparison_charts
from frpxl.commands.workbook.builder.calculator import Formula
from frpxl.commands.workbook.builder.grid import NOTHING
from frpxl.commands.workbook.builder.pages import Page, Pages
from frpxl.commands.workbook.compared_models import ERRORS, METRICS, Group, groups, printed
from frpxl.commands.workbook.estimates import LABELS
from frpxl.commands.workbook.live_scores import PROTOCOL_TITLES, LiveScores, metric_title
from frpxl.estimates.models import catalogue, paper
from frpxl.estimates.models.catalogue import RECOMMENDED
from frpxl.estimates.problems import BOND, STRAIN, STRENGTH, Problem
from frpxl.xlsx import style

HEADER_ROW = 7
NAME_COLUMN = 2
_FIRST_SCORE = 3
_ROWS_ON_FIRST_PAGE = 29
_HOW_TO_READ = (
    "Trust the scores with series held out: there a model meets a new laboratory, as it will in your work. Random "
    "folds put repeats of one specimen on both sides, and so flatter every learner. An equation learns nothing, so it "
    "has one score, though its authors may have used some of these tests. A model with fewer tests declined the others."
)
_OTHER_FIBRES = "Until you retrain with tests of carbon or glass, frpxl's models give Teng's equation for those fibres"
_ABOUT_TESTS = {
    STRAIN: "The published tests that we have are nearly all aramid. They are not the paper's 547, so our scores "
    f"cannot be set against its printed ones. {_OTHER_FIBRES}, and the paper's learners give no answer.",
    STRENGTH: f"Neither paper estimates the strength. The published tests are nearly all aramid. {_OTHER_FIBRES}.",
    BOND: "The paper prints one random split of its 855 tests for a learner, and all 855 for an equation. We add a "
    "second published table, and fit each learner again in every fold. Reproduce, on the FRP tab, uses the 855 alone.",
}


def sheet_name(problem: Problem) -> str:
    """Of a problem's comparison sheet."""
    return f"Compare {problem.name}"


def add_comparison(pages: Pages, problem: Problem, *, filled: bool) -> list[str]:
    """Add the sheet. Its charts of tests print if the Data sheet is `filled`. Gives the cells that pick models."""
    sources = [*(["printed"] if problem in paper.PAPERS else []), "random", "series"]
    count = len(sources) * len(METRICS[problem])
    widths = [3, 37, 23, *[82 / count] * count, 6, 9]
    subtitle = f"After {paper.PAPERS[problem]}" if problem in paper.PAPERS else "frpxl's model and published equations"
    title = f"{LABELS[problem]}: the models compared"
    page = pages.add(sheet_name(problem), title, subtitle, widths, style.TESTS_COLOUR)
    scores = LiveScores(pages, problem)
    page.paragraph(style.FIRST_FREE_ROW, _ABOUT_TESTS[problem], lines=2)
    page.paragraph(style.FIRST_FREE_ROW + 1, _HOW_TO_READ, style.NOTE, lines=2)
    page.paragraph(style.FIRST_FREE_ROW + 2, Formula(scores.origin()), style.BOLD)

    breaks = []
    row = _write_header(page, problem, sources, HEADER_ROW - 1)
    number = 1
    for group in groups(problem):
        if row + len(group.names) > HEADER_ROW + _ROWS_ON_FIRST_PAGE:
            breaks.append(row)
            row = _write_header(page, problem, sources, row)
        _write_group(page, scores, sources, group, row, number)
        row += len(group.names) + 1
        number += len(group.names)
    return comparison_charts.add_charts(page, scores, row, breaks, filled=filled)


def _write_header(page: Page, problem: Problem, sources: Sequence[str], row: int) -> int:
    """Returns the first free row."""
    metrics = METRICS[problem]
    band = style.header(style.PALE) | {"font_color": page.colour}
    for at, source in enumerate(sources):
        title = f"Ours: {PROTOCOL_TITLES[source].lower()}" if source in PROTOCOL_TITLES else "Printed in the paper"
        page.put(row, _FIRST_SCORE + at * len(metrics), title, band, across=len(metrics))
    titles = [metric_title(problem, metric) for metric in metrics] * len(sources)
    header = ["No.", "Model", "Name in a formula", *titles, "Tests", "Evidence"]
    page.book.write_row(page.sheet, row + 1, 0, header, style.header(page.colour) | style.SMALL)
    page.sheet.set_row(row + 1, 27)
    return row + 2


def _write_group(page: Page, scores: LiveScores, sources: Sequence[str], group: Group, top: int, first: int) -> None:
    """Its title, and a row for each model, numbered from `first`."""
    problem = scores.problem
    page.put(top, 0, group.title, style.CELL | style.BOLD | {"font_color": page.colour}, across=page.width)
    in_paper = printed(problem)
    for at, name in enumerate(group.names):
        row = top + 1 + at
        look = style.CELL | (style.MAIN if name == RECOMMENDED else {})
        page.put(row, 0, first + at, look | style.CENTRE)
        page.put(row, 1, model_names.title(problem, name), look)
        page.put(row, NAME_COLUMN, name, look | style.NOTE)
        column = _FIRST_SCORE
        for source in sources:
            for metric in METRICS[problem]:
                value: Formula | float | None = None
                if source == "printed":
                    value = in_paper.get(name, {}).get(metric)
                elif source == "series" or group.is_learned:
                    value = scores.score(name, source, metric, otherwise=f'"{NOTHING}"')
                edge = {"left": 1, "left_color": style.GREY} if metric == METRICS[problem][0] else {}
                page.put(row, column, value, look | style.CENTRE | _digits(problem, metric) | edge)
                column += 1
        tests = scores.score(name, "random", "n", otherwise=f'"{NOTHING}"')
        page.put(row, column, tests, look | style.CENTRE | style.number("#,##0") | {"left": 1})
        evidence = "learned" if group.is_learned else catalogue.recipe(problem, name).evidence
        page.put(row, column + 1, evidence, look | style.CENTRE | style.NOTE)


def _digits(problem: Problem, metric: str) -> style.Style:
    if metric in ERRORS:
        return style.number("0.000" if problem is STRAIN else "0.00")
    return style.number("0.000" if metric in ("R", "R2") else "0.0")
