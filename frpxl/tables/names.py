"""What the user calls each row."""

import re

import numpy as np

from frpxl.core.words.missing import is_blank
from frpxl.design.column import check
from frpxl.design.grouping import carried_down
from frpxl.tables.headings import Heading
from frpxl.tables.numbers import looks_numeric
from frpxl.tables.reading import Reading
from frpxl.tables.sheet import label
from frpxl.tables.vocabulary import kind_of_check

_NAME_KEYS = ("mark", "beam", "sample", "probe", "joint", "anchorage", "slab", "id", "name", "label")
_SPECIMEN = re.compile(
    r"(test|(test )?specimen)s?\W*(no|nr|number|code|designation)?\W*", re.IGNORECASE
)  # keys drop these
_MAX_NAME = 80


def names_of(reading: Reading) -> list[str]:
    """Each row's mark, after its storey if it has one. With no such column, the first one of text serves."""
    table, kind = reading.table, kind_of_check(check.CHECK)

    def headed(name: str) -> list[Heading]:
        return [heading for group in table.candidates(kind, name) for heading in group]

    def is_text(heading: Heading) -> bool:
        return all(isinstance(cell, str) and not looks_numeric(cell) for cell in reading.cells(heading)[:20])

    def names_rows(heading: Heading) -> bool:
        return heading.key.startswith(_NAME_KEYS) or bool(_SPECIMEN.fullmatch(heading.name))

    unused = [heading for heading in reading.unused if heading.index not in table.results]
    marks = [*headed("mark"), *(h for h in unused if names_rows(h) and not h.unit)]
    marks += [heading for heading in unused[:1] if heading.index == 0 and is_text(heading)]
    marks = [reading.headings["mark"]] if "mark" in reading.headings else marks
    for name, found in (("storey", headed("storey")), ("mark", marks)):
        if found:
            reading.explain(name, str(found[0]), found[:1])
    columns = [
        np.array(["" if is_blank(cell) else " ".join(label(cell).split()) for cell in reading.cells(found[0])], object)
        if found
        else np.full(reading.size, "", object)
        for found in (headed("storey"), marks)
    ]
    return [
        f"{_short(mark)} ({_short(storey)})" if mark and storey else _short(mark) or f"row {row + 1}"
        for storey, mark, row in zip(carried_down(columns[0]), columns[1], reading.rows.tolist(), strict=True)
    ]


def _short(name: str) -> str:
    """Long names often differ only at their ends."""
    return name if len(name) <= _MAX_NAME else f"{name[: _MAX_NAME // 2]}…{name[-_MAX_NAME // 2 :]}"
