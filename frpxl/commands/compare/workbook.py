"""The comparison as a workbook. It holds values, not formulas, so it opens without frpxl."""

from collections.abc import Iterable, Sequence
from itertools import count
from math import ceil
from pathlib import Path
from textwrap import wrap

from xlsxwriter.worksheet import Worksheet

from frpxl.commands.compare import paper_tables
from frpxl.commands.compare.charts import add_charts
from frpxl.commands.compare.chosen_figures import metric_titles
from frpxl.commands.compare.comparison import MARKS, Comparison
from frpxl.commands.publication import labels, model_names
from frpxl.commands.publication.compared_models import WITH_HOOP
from frpxl.commands.publication.paper_table import Column, PaperTable
from frpxl.core.version import __version__
from frpxl.estimates.evaluation.intervals import METRICS
from frpxl.estimates.evaluation.metrics import MEANINGS
from frpxl.estimates.models import catalogue
from frpxl.tables import FoundTests
from frpxl.tables.sheet import paragraphs
from frpxl.xlsx import style
from frpxl.xlsx.charts import Span
from frpxl.xlsx.style import FIRST_FREE_ROW, Book

_COLOUR = style.ESTIMATE_COLOUR
_MEANINGS = MEANINGS | {
    "SI": "MAPE, RMSE and MAE, each scaled 0 to 1 over the models that answered every test, averaged"
}
_DECIMALS = {"n": 0, "within30": 0, "MAPE": 1, "IAE": 1, "COV": 1, "unsafe": 1}
_PROSE = style.CELL | style.LEFT | style.WRAP
_NARROWEST, _ON_A_PAGE = 115, 200  # characters across a sheet
_HEADER_ROW = FIRST_FREE_ROW + 1  # of a sheet's first table


def write(output: Path, source_name: str, found: Sequence[FoundTests], comparisons: Sequence[Comparison]) -> None:
    """Several sheets for each comparison that has a model, then the sources and the notes."""
    with style.new_book(output, "Models against tests") as book:
        for comparison in (comparison for comparison in comparisons if comparison.contenders):
            _comparison(book, comparison)
        _sources(book, comparisons)
        _notes(book, source_name, found, comparisons)


def _comparison(book: Book, comparison: Comparison) -> None:
    def add(what: str, subtitle: str, tables: Iterable[PaperTable]) -> Worksheet | None:
        tables = list(tables)
        return _sheet(book, f"{comparison.problem.name.capitalize()} {what}", subtitle, tables) if tables else None

    add("statistics", comparison.training_note(), _statistics(comparison))
    predictions, first = _predictions(comparison)
    sheet = add("specimens", "Your own columns, and each model's estimate. They are not design values.", [predictions])
    add("ratios", "Above 1, the test exceeds the estimate.", [paper_tables.ratios(comparison)])
    add("repeats", "Above 1, the tests exceed the estimate.", paper_tables.repeats(comparison))
    add("inputs", "Which inputs matter. Those that are constant are left out.", comparison.inputs.tables())
    if sheet and len(set(comparison.specimens.tolist())) > 1:
        add_charts(book, comparison, Span(sheet.name, _HEADER_ROW + 1, _HEADER_ROW + len(comparison.tests), first))


def _statistics(comparison: Comparison) -> Iterable[PaperTable]:
    unit = labels.error_unit(comparison.problem.measured)
    titles = {metric: f"{metric} ({unit})" for metric in ("MAE", "RSE")} | {"MSE": f"MSE ({unit} squared)"}
    titles |= {"IAE": "IAE (%)", "unsafe": "unsafe (%)", "within30": "within 30 %", "R2": "R²"} | metric_titles(
        comparison
    )
    models = Column("Model", list(comparison.predictions))
    for group, scores in comparison.scores.items():

        def column(metric: str, scores: dict[str, dict[str, float]] = scores) -> Column:
            return Column(
                titles.get(metric, metric), [row[metric] for row in scores.values()], _DECIMALS.get(metric, 3)
            )

        main, found = [models, column("n")], comparison.intervals[group].values()
        for metric in METRICS:
            ends = zip(("from", "to"), zip(*(each[metric] for each in found), strict=True), strict=True)
            main += [column(metric), *(Column(f"95 % {end}", cells, _DECIMALS.get(metric, 3)) for end, cells in ends)]
        notes = [paper_tables.interval_note(comparison, group), *paper_tables.model_notes(comparison)]
        yield PaperTable(f"{group} ({comparison.groups[group].sum():,})", main, notes)
        others = [column(metric) for metric in _MEANINGS if metric not in METRICS]
        yield PaperTable(
            f"{group}: the papers' other metrics", [models, *others], model_names.marks_explained(models.cells)
        )


def _predictions(comparison: Comparison) -> tuple[PaperTable, int]:
    """With the position of the measured values, after which each model's follow."""
    own, tests, decimals = comparison.own, comparison.tests, paper_tables.decimals_of(comparison.measured) + 1
    columns = [Column("Specimen", own.names), *(Column.as_typed(header, cells) for header, cells in own.cells.items())]
    columns += [Column("Row in file", tests["row"].tolist()), Column("Trained on", comparison.marks.tolist())]
    label = labels.label(comparison.problem.measured, "Measured")
    results = [Column(label, comparison.measured.tolist(), decimals)]
    results += [Column(caption, values.tolist(), decimals) for caption, values in comparison.predictions.items()]
    notes = model_names.marks_explained(comparison.predictions)
    return PaperTable(f"Estimates of {label._replace(words='')}", columns + results, notes), len(columns)


def _heading(book: Book, sheet: Worksheet, row: int, text: str, width: int) -> None:
    book.write_row(sheet, row, 0, [text, *[None] * (width - 1)], style.heading(_COLOUR))
    sheet.set_row(row, 25)


def _sheet(book: Book, name: str, subtitle: str, tables: Sequence[PaperTable]) -> Worksheet:
    """The tables one under another. A number that is not defined is a blank."""
    widths = [0] * max(len(table.columns) for table in tables)
    for table in tables:
        for at, column in enumerate(table.columns):
            widths[at] = max(
                widths[at], column.width + 3, 8, min(max(map(len, column.texts())) + 1, 48) * column.is_text
            )
    widths += [_NARROWEST - sum(widths)] * (sum(widths) < _NARROWEST)  # or the title would be clipped
    sheet, rows, breaks = book.add_sheet(name, name, subtitle, widths, colour=_COLOUR), count(FIRST_FREE_ROW), []
    pages = ceil(sum(widths) / _ON_A_PAGE) if len(tables) == 1 else 1
    for table in tables:
        _heading(book, sheet, top := next(rows), table.title, len(widths))
        breaks += [top] * (top > FIRST_FREE_ROW and top + len(table.columns[0].cells) > 36)
        row = _write_table(book, sheet, top + 1, table, widths)
        for note in table.notes:
            sheet.merge_range(row, 0, row, len(widths) - 1, "", book.format())
            book.write(sheet, row, 0, note, style.NOTE | style.WRAP | {"valign": "top"})
            sheet.set_row(row, 2 + 12 * ceil(len(note) / sum(widths) / 1.15))
            row += 1
        rows = count(row + 1)
    if len(tables) == 1:
        sheet.autofilter(_HEADER_ROW, 0, _HEADER_ROW + len(tables[0].columns[0].cells), len(tables[0].columns) - 1)
        sheet.repeat_rows(_HEADER_ROW)
    sheet.freeze_panes((_HEADER_ROW + 1) * (len(tables) == 1), 1)
    if pages > 1:  # the title and the notes would be cut at each page's edge
        sheet.repeat_columns(0)
        sheet.print_area(_HEADER_ROW, 0, _HEADER_ROW + len(tables[0].columns[0].cells), len(widths) - 1)
        sheet.set_header(f"&L&B{name}: &B{tables[0].title}. &8{'. '.join(tables[0].notes)}"[:255])
        sheet.set_margins(left=0.5, right=0.5, top=0.9, bottom=0.7)
    sheet.fit_to_pages(pages, 1 if row < 48 and not breaks else 0)
    sheet.set_h_pagebreaks(breaks)
    return sheet


def _write_table(book: Book, sheet: Worksheet, top: int, table: PaperTable, widths: Sequence[int]) -> int:
    """Returns the next free row."""
    lines = 1
    for at, column in enumerate(table.columns):
        book.write(sheet, top, at, str(column.header), style.header(_COLOUR) | {"valign": "top"})
        lines = max(lines, len(wrap(str(column.header), widths[at] + 1)))
        look = style.CELL | (style.LEFT if column.is_text else style.CENTRE)
        if column.decimals is not None:
            look = look | style.number(f"{0:.{column.decimals}f}")
        for row, cell in enumerate(column.cells, top + 1):
            book.write(sheet, row, at, cell, look)
    sheet.set_row(top, 15 + 13 * lines)  # the filter's buttons get a line of their own
    return top + 1 + len(table.columns[0].cells)


def _prose_rows(book: Book, sheet: Worksheet, row: int, rows: Iterable[Sequence[str]], widths: Sequence[int]) -> int:
    """Write wrapped text, and return the next free row."""
    for texts in rows:
        book.write_row(sheet, row, 0, texts, _PROSE)
        lines = max(ceil(len(text) / width) for text, width in zip(texts, widths, strict=True))
        sheet.set_row(row, 4 + 13 * max(1, lines))
        row += 1
    return row


def _sources(book: Book, comparisons: Sequence[Comparison]) -> None:
    widths = (34, 76, 24, 46)
    sheet = book.add_sheet("Sources", "Sources", f"What to cite. Computed with frpxl {__version__}.", widths)
    row = FIRST_FREE_ROW
    for comparison in comparisons:
        problem = comparison.problem
        _heading(book, sheet, row, problem.title[0].upper() + problem.title[1:], len(widths))
        book.write_row(sheet, row + 1, 0, ["Model", "Source", "Evidence", "Answers only with"], style.header())
        names = (name.removesuffix(WITH_HOOP).partition("@")[0] for name in comparison.labels)
        facts = {comparison.title(name): catalogue.recipe(problem, name) for name in names}
        rows = [
            (title, text, *((facts[title].evidence, facts[title].validity) if title in facts else ("", "")))
            for title, text in paper_tables.references(comparison)
        ]
        row = _prose_rows(book, sheet, row + 2, rows, widths) + 1


def _notes(book: Book, source_name: str, found: Sequence[FoundTests], comparisons: Sequence[Comparison]) -> None:
    widths = (24, 130)
    sheet = book.add_sheet("Notes", "Notes", f"The tests are from {source_name}.", widths)
    sections = {
        "The comparison": [(each.problem.name, note) for each in comparisons for note in each.notes()],
        "How the file was read": [(one.problem.name, text) for one in found for text in paragraphs(one.understood)],
        "Trained on": list(MARKS.items()),
        "Statistics": list(_MEANINGS.items()),
        "Rows left out": [(one.problem.name, str(rejected)) for one in found for rejected in one.rejected],
    }
    row = FIRST_FREE_ROW
    for title, rows in sections.items():
        if rows:
            _heading(book, sheet, row, title, len(widths))
            row = _prose_rows(book, sheet, row + 1, rows, widths) + 1
