"""The pages before the calculations, as data for package.typ."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from frpxl.commands.report import overview
from frpxl.commands.report.contents import Contents
from frpxl.commands.report.members import Member
from frpxl.core.units import LARGE_AREA
from frpxl.core.verdicts import LABELS, Level
from frpxl.design.declaration import FABRIC, PLIES_NEEDED, Check
from frpxl.formulas.lines import Line
from frpxl.formulas.references import Reference
from frpxl.tables.sheet import paragraphs

_RERUN = re.compile(r", (with no (FRP|wrap)|in bending|in the other direction|before strengthening|with the FRP)$")


class Basis:
    """The rules that the package's calculations use."""

    def __init__(self) -> None:
        self._rules: dict[Check, dict[Reference, dict[str, None]]] = defaultdict(lambda: defaultdict(dict))

    def add(self, check: Check, lines: Iterable[Line]) -> None:
        rules = self._rules[check]
        for line in lines:
            if line.reference.evidence:
                rules[line.reference][_RERUN.sub("", line.step.description).partition(";")[0]] = None

    def of_checks(self) -> list[dict[str, Any]]:
        """Each check's rules by their source, the least certain last."""
        order = list(overview.EVIDENCE)
        return [
            {
                "title": check.title,
                "scope": check.help,
                "not checked": check.not_checked,
                "rules": [
                    [*reference, " · ".join(rules[reference])]
                    for reference in sorted(rules, key=lambda reference: order.index(reference.evidence))
                ],
            }
            for check, rules in self._rules.items()
        ]


def front_pages(
    contents: Contents, members: Sequence[Member], basis: Basis, numbers: Mapping[Member, int]
) -> dict[str, Any]:
    """`numbers` has the number of each member's calculation."""
    counts = overview.tally(member.verdict.level for member in members)
    return {
        "cover": list(overview.cover(contents).items()),
        "author": contents.project.author,
        "tally": [[label, counts[label], overview.MEANINGS[level]] for level, label in _LEVELS if label in counts],
        "left out": contents.left_out,
        "caveat": overview.CAVEAT,
        "evidence": list(overview.EVIDENCE.items()),
        "checks": basis.of_checks(),
        "reading": paragraphs(contents.understood),
        "summary": [_summary(member, numbers.get(member)) for member in overview.worst_first(members)],
        "fabric": [each._asdict() for each in overview.fabric(members)],
    }


_LEVELS = sorted(LABELS.items(), reverse=True)


def _summary(member: Member, calculation: int | None) -> dict[str, Any]:
    def number(value: float, pattern: str) -> str:
        return format(value, pattern) if math.isfinite(value) else "–"

    verdict = member.verdict
    area = member.result(FABRIC.symbol) / LARGE_AREA.size(member.us)
    against = [note.text for note in verdict.notes if note.level > Level.OK]
    return {
        "name": member.name,
        "check": member.check.name,
        "level": LABELS[verdict.level],
        "plies": number(member.result("plies"), "g"),
        "needed": number(member.result(PLIES_NEEDED.symbol), "g"),
        "utilisation": number(member.result("utilisation"), ".3f"),
        "fabric": f"{area:,.1f} {LARGE_AREA.unit(member.us)}" if math.isfinite(area) else "–",
        "notes": "; ".join(against),
        "calculation": calculation,
    }
