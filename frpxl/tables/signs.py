"""Forces that may be tension. Analysis programs write compression as negative, and frpxl as positive."""

import re
from collections.abc import Iterable

import numpy as np

from frpxl.core.errors import NUM, CellError
from frpxl.core.verdicts import Finding, Level
from frpxl.core.words.text import plain
from frpxl.tables.reading import Reading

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
    most = positive.max(initial=0)
    # With no positive force, none can be mistaken for compression, and the status says that these are tension.
    seems_so = most > 0 and (-negative.min(initial=0) > most or -2 * negative.sum() > positive.sum())
    is_all_tension = len(negative) > 1 and not most
    seems_so |= is_all_tension and heading.key != "pu"
    said = _sign_of_compression([*reading.remarks, heading.text])
    if name not in table.negated and (said == "negative" or (seems_so and not said)):
        error = CellError(
            NUM,
            f"{heading} seems to have compression negative, so a positive {name} may be tension. Compression is "
            f"positive here: change the signs{table.or_option(name, '-' + table.pointer(heading))}. If they are right, "
            'write "compression positive" above the table',
        )
        reading.faults[name] = dict.fromkeys(np.flatnonzero(abs(forces) > 0).tolist(), error) | reading.faults[name]
    elif is_all_tension and not said and name not in table.negated:
        text = f"every {name} is negative: if that is compression, change the signs"
        reading.findings.append(Finding(Level.CAUTION, forces < 0, text))


def _sign_of_compression(texts: Iterable[str]) -> str:
    """Senses and signs are paired in their order: "compression positive, tension negative"."""
    pairs: set[tuple[str | None, str | None]] = set()
    for text in texts:
        words = [found.lastgroup for found in _WORDS.finditer(plain(text[:1000]))]
        senses = [word for word in words if word in ("compression", "tension")]
        signs = [word for word in words if word not in senses]
        pairs.update(zip(senses, signs, strict=False))
    if pairs & {("compression", "negative"), ("tension", "positive")}:
        return "negative"
    return "positive" if pairs else ""
