"""Verdicts: what is known for or against a row. They are data, and become text only here."""

import math
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from frpxl.core.arrays import Indices, Mask
from frpxl.core.errors import NA, CellError, PassedIn
from frpxl.core.units import Dimension


class Level(IntEnum):
    """From the least serious to the most."""

    OK = 0
    CAUTION = 1
    INCOMPLETE = 2
    NO_ANSWER = 3
    FAILS = 4
    REFUSED = 5


LABELS = dict(zip(Level, ("OK", "Caution", "Incomplete", "No answer", "Fails", "Refused"), strict=True))


class Note(NamedTuple):
    """One remark on a row."""

    level: Level
    text: str


class Verdict(NamedTuple):
    """The notes on one row, most serious first, and the share of its strength that it uses."""

    notes: tuple[Note, ...] = ()
    utilisation: float = math.nan

    @classmethod
    def of_error(cls, error: CellError) -> Verdict:
        """The verdict of a row whose result is this error."""
        is_declined = error.code == NA and not isinstance(error, PassedIn)
        return cls((Note(Level.NO_ANSWER if is_declined else Level.REFUSED, error.reason),))

    @property
    def level(self) -> Level:
        return self.notes[0].level if self.notes else Level.OK

    @property
    def remarks(self) -> str:
        return "; ".join([note.text for note in self.notes])

    @property
    def status(self) -> str:
        """What the user reads: the level, then the notes."""
        return f"{LABELS[self.notes[0].level]}: {self.remarks}" if self.notes else LABELS[Level.OK]

    def text(self, part: str) -> str:
        """One of VERDICT_PARTS."""
        return LABELS[self.level] if part == "level" else self.status if part == "status" else self.remarks


NOTHING_AGAINST = Verdict()
VERDICT_PARTS = ("level", "status", "notes")


class Amount(NamedTuple):
    """Numbers that a note shows with their unit. A `Step` serves as one too."""

    value: Any
    dimension: Dimension


class Finding(NamedTuple):
    """A note for the rows of a mask. Each {} in `text` takes that row's entry of one of `amounts`."""

    level: Level
    rows: Mask | bool
    text: str
    amounts: Sequence[Any] = ()  # arrays, `Amount`s or steps

    def within(self, rows: Mask | bool) -> Finding:
        """For those of its rows that are among these."""
        return self._replace(rows=self.rows & rows)


def verdicts(
    findings: Iterable[Finding], size: int, us: Mask | bool, utilisation: Any = math.nan, only: Indices | None = None
) -> list[Verdict]:
    """A verdict for each row, or for `only` those. Notes of one level keep the order of their findings."""
    wanted = np.arange(size) if only is None else only
    notes: list[tuple[Note, ...]] = [()] * len(wanted)
    for finding in sorted(findings, key=lambda finding: -finding.level):
        if not np.count_nonzero(finding.rows):
            continue
        places = np.flatnonzero(np.broadcast_to(finding.rows, size)[wanted])
        columns = [_entries(amount, wanted[places], size, us) for amount in finding.amounts]
        texts = list(map(finding.text.format, *columns, strict=True)) if columns else [finding.text] * len(places)
        made = {text: (Note(finding.level, text),) for text in set(texts)}
        for at, text in zip(places.tolist(), texts, strict=True):
            if made[text][0] not in notes[at]:
                notes[at] += made[text]
    return [
        Verdict(own, used) if own or used == used else NOTHING_AGAINST
        for own, used in zip(notes, np.full(size, utilisation)[wanted].tolist(), strict=True)
    ]


def _entries(amount: Any, rows: Any, size: int, us: Mask | bool) -> list[Any]:
    values = np.broadcast_to(getattr(amount, "value", amount), size)[rows].tolist()
    dimension = getattr(amount, "dimension", None)
    if dimension is None or not dimension.si:
        return values
    systems = np.broadcast_to(us, size)[rows].tolist()
    if len(set(systems)) == 1:
        return dimension.show_all(values, systems[0])
    return list(map(dimension.show, values, systems, strict=True))


def combined(by_subject: Mapping[str, Verdict], *, naming: bool = True) -> Verdict:
    """One verdict from those of several results. A note stands once, and names its results unless it is about all."""
    subjects: dict[Note, list[str]] = {}
    for subject, verdict in by_subject.items():
        for note in verdict.notes:
            subjects.setdefault(note, []).append(subject)
    notes = (
        note if not naming or len(about) == len(by_subject) else Note(note.level, f"{note.text} [{', '.join(about)}]")
        for note, about in subjects.items()
    )
    used = [verdict.utilisation for verdict in by_subject.values() if not math.isnan(verdict.utilisation)]
    return Verdict(tuple(sorted(notes, key=lambda note: -note.level)), max(used, default=math.nan))


def outside_tests(name: str, amount: Any, tested: tuple[float, float], if_above: str = "") -> list[Finding]:
    """Cautions for the rows where an amount lies outside the range that was tested, with by how much."""
    values, (low, high) = amount.value, tested
    # Half a per cent is rounding, and would print as "0 % above".
    below, above = values < 0.995 * low, values > 1.005 * high
    if not np.count_nonzero(below | above):
        return []
    least, greatest = Amount(low, amount.dimension), Amount(high, amount.dimension)
    far, ratio = values >= 2 * high, values / high
    cases = (
        (below, "{:.0f} % below the least tested, {}", 100 * (1 - values / (low or np.nan)), least),
        (above & ~far, "{:.0f} % above the greatest tested, {}" + if_above, 100 * (ratio - 1), greatest),
        (far, "{:.1f} times the greatest tested, {}" + if_above, ratio, greatest),
    )
    shown = "{}" if amount.dimension.si else "{:.4g}"
    return [
        Finding(Level.CAUTION, rows, f"{name} = {shown} is {text.replace('{}', shown)}", (amount, how_far, end))
        for rows, text, how_far, end in cases
    ]
