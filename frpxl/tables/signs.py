"""Forces that may be tension. Analysis programs write compression as negative, and frpxl as positive."""

import re
from collections.abc import Iterable

import numpy as np

from frpxl.errors import NUM, CellError
from frpxl.tables.reading import Reading
from frpxl.tables.spelling import plain

_WORDS = re.compile(
    r"(?P<compression>compress(?:ion|ive))|(?P<tension>tension|tensile)"
    r"|(?P<positive>positive|\+ ?ve\b|\(\+\)|\+(?=\s*(?:[=,;]|is\b|$)))"
    r"|(?P<negative>negative|minus|- ?ve\b|\(-\)|(?<!\w)-(?=\s*(?:[=,;]|is\b|$)))",
    re.IGNORECASE,
)


def refuse_other_signs(reading: Reading, name: str) -> None:
    """Every row of a column that seems to have compression negative, for a positive force is then tension."""
    table, heading, forces = reading.table, reading.headings[name], reading.numbers[name]
    negative, positive = forces[forces < 0], forces[forces > 0]
    # A lone load cannot show the convention, and its own refusal says that it is negative.
    seems_so = len(negative) + len(positive) > 1 and (
        len(negative) >= len(positive) or -negative.min(initial=0) > positive.max()
    )
    if name not in table.negated and (seems_so or _says_compression_is_negative([*reading.remarks, heading.text])):
        error = CellError(
            NUM,
            f"{heading} seems to have compression negative, so a positive {name} may be tension. Compression is "
            f"positive here: change the signs{table.or_option(name, '-' + table.pointer(heading))}",
        )
        reading.faults[name] = dict.fromkeys(np.flatnonzero(abs(forces) > 0).tolist(), error) | reading.faults[name]


def _says_compression_is_negative(texts: Iterable[str]) -> bool:
    """Senses and signs are paired in their order: "compression positive, tension negative"."""
    for text in texts:
        words = [found.lastgroup for found in _WORDS.finditer(plain(text[:1000]))]
        senses = [word for word in words if word in ("compression", "tension")]
        signs = [word for word in words if word not in senses]
        if {*zip(senses, signs, strict=False)} & {("compression", "negative"), ("tension", "positive")}:
            return True
    return False
