"""Tables for a paper, as a LaTeX document."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from pylatexenc.latexencode import unicode_to_latex

from frpxl.commands.publication.labels import Label
from frpxl.commands.publication.paper_table import Column, PaperTable
from frpxl.core.files import replacing

_CHARACTERS = 98  # across the page
_OPENING = r"""% The tables need the packages array, booktabs and longtable.
% For letters beyond Latin and Greek, use LuaLaTeX or XeLaTeX, with fontspec and a font that has them.
\documentclass[a4paper]{article}
\usepackage[T1]{fontenc}
\usepackage[margin=20mm]{geometry}
\usepackage{array,booktabs,longtable}
\setlength{\tabcolsep}{3pt}
\setlength{\LTcapwidth}{\textwidth}
\setlength{\parindent}{0pt}
\begin{document}
\footnotesize\raggedright"""


def write_latex(tables: Iterable[PaperTable], references: Sequence[str], output: Path) -> None:
    """It compiles as it stands, and each table can be copied out."""
    lines = [_OPENING]
    for table in tables:
        for at, part in enumerate(table.parts(_CHARACTERS)):
            lines += ["", *[r"\addtocounter{table}{-1}"] * bool(at), *_table(part)]
    lines += ["", r"\section*{References}", *(escaped(reference) + r"\par" for reference in references)]
    with replacing(output) as scratch:
        scratch.write_text("\n".join([*lines, r"\end{document}", ""]), encoding="utf-8")


@cache
def _letter(letter: str) -> str:
    if not letter.isprintable():
        return " "
    is_of_another_script = letter.isalpha() and ord(letter) >= 0x400
    return letter if is_of_another_script else unicode_to_latex(letter, unknown_char_warning=False)


def escaped(text: str) -> str:
    """So that it prints as it reads. After a row's end, LaTeX would take [ or * for an option."""
    return "{}" * text.startswith(("[", "*")) + "".join(map(_letter, text))


def _header(column: Column) -> str:
    if isinstance(label := column.header, Label):
        return f"{label.words} {label.symbol_in_tex}".strip() + escaped(f" ({label.unit})") * bool(label.unit)
    return escaped(label)


def _table(table: PaperTable) -> Iterator[str]:
    def shape(column: Column) -> str:
        alignment = r"\raggedright" if column.is_text else r"\centering"
        return rf">{{{alignment}\arraybackslash}}b{{{0.56 * column.width + 0.4:.1f}em}}"

    header = rf"\toprule {' & '.join(map(_header, table.columns))} \\ \midrule"
    yield rf"\begin{{longtable}}{{{''.join(map(shape, table.columns))}}}"
    yield rf"\caption{{{escaped(table.title)}}} \\"
    yield from (rf"{header} \endfirsthead", rf"{header} \endhead", r"\bottomrule \endfoot")
    yield from (rf"{' & '.join(map(escaped, row))} \\" for row in table.rows()[1:])
    yield r"\end{longtable}"
    yield from (escaped(note) + r"\par" for note in table.notes)
