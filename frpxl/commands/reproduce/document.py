"""A report as data, as plain text, and as a web page with its figures beside it."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from textwrap import fill
from typing import NamedTuple

from frpxl.commands.publication import figures
from frpxl.commands.publication.figures import Picture
from frpxl.commands.publication.paper_table import PaperTable
from frpxl.core.files import replacing
from frpxl.estimates.evaluation.protocols import Progress

PAGE = "report.html"
_TEXT_WIDTH = 100

_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; max-width: 66em; margin: 2em auto; padding: 0 1em }
h2 { font-size: 1.15em; margin-top: 2em }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .15em .7em; text-align: right; border-bottom: 1px solid #ddd; white-space: nowrap }
th:first-child, td:first-child { text-align: left }
th { border-bottom: 2px solid #555; white-space: normal; vertical-align: bottom }
.notes { background: #fff6e0; padding: .1em 1em }
img { max-width: 100%; zoom: .45 }
pre { overflow-x: auto; font-size: .85em }
"""


class ReportTable(NamedTuple):
    title: str
    note: str
    rows: Sequence[Sequence[str]]  # the first is the header

    @classmethod
    def of(cls, table: PaperTable) -> ReportTable:
        return cls(table.title, " ".join(table.notes), table.rows())


class Listing(NamedTuple):
    title: str
    text: str


class Report(NamedTuple):
    title: str
    notes: Sequence[str]
    tables: Sequence[ReportTable]
    pictures: Sequence[Picture]
    rules: Sequence[Listing] = ()
    reading: Listing | None = None  # how a user's file was understood


def write(report: Report, folder: Path, progress: Progress | None = None) -> Path:
    """Write the figures, then the page that shows them. Returns the page."""
    for done, picture in enumerate(report.pictures, 1):
        figures.save(picture, folder)
        if progress:
            progress("Drawing the figures", done, len(report.pictures))
    with replacing(folder / PAGE) as scratch:
        scratch.write_text(_html(report), encoding="utf-8")
    return folder / PAGE


def text(report: Report) -> str:
    """The notes and tables. Rows are never folded, so that they can be searched and pasted."""
    blocks = [report.title, *(fill(note, _TEXT_WIDTH) for note in report.notes)]
    if report.reading:
        blocks.append("\n".join(report.reading))
    for title, note, rows in report.tables:
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ("  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in rows)
        blocks += [f"\n{title}\n{fill(note, _TEXT_WIDTH)}", "\n".join(lines)]
    return "\n\n".join(blocks)


def _tag(name: str, *texts: str) -> str:
    return "".join(f"<{name}>{escape(text)}</{name}>" for text in texts)


def _html(report: Report) -> str:
    lines = [
        f'<!doctype html><html lang="en"><meta charset="utf-8">{_tag("title", report.title)}',
        f"<style>{_STYLE}</style>",
        _tag("h1", report.title),
        f'<div class="notes">{_tag("p", *report.notes)}</div>',
    ]
    for title, note, (header, *rows) in report.tables:
        lines += [_tag("h2", title), _tag("p", note), f"<table><tr>{_tag('th', *header)}</tr>"]
        lines += [*(f"<tr>{_tag('td', *row)}</tr>" for row in rows), "</table>"]
    for name, title, _ in report.pictures:
        lines += [_tag("h2", title), f'<a href="{name}.svg"><img src="{name}.png" alt="{escape(title)}"></a>']
    for title, listing in filter(None, [*report.rules, report.reading]):
        lines += [_tag("h2", title), _tag("pre", listing)]
    return "\n".join([*lines, "</html>\n"])
