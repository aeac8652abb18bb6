"""What both forms of the package say before the calculations: the cover, the basis, and the fabric."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from hashlib import sha256
from typing import NamedTuple

from frpxl.commands.report.contents import Contents
from frpxl.commands.report.members import Member
from frpxl.core.units import LARGE_AREA, LENGTH, MODULUS
from frpxl.core.verdicts import LABELS, Level
from frpxl.core.version import __version__
from frpxl.design.declaration import FABRIC

CAVEAT = "frpxl's authors could not open any standard. Verify each rule against your own copy before you sign."
EVIDENCE = {
    "checked": "reproduces numbers from an independent source",
    "secondary": "agrees with an independent implementation, a textbook or a paper",
    "unverified": "no source was at hand",
    "ours": "frpxl's own choice, on the safe side",
}
MEANINGS = {
    Level.OK: "nothing in the member's data speaks against it",
    Level.CAUTION: "it passes, but an input is doubtful",
    Level.INCOMPLETE: "what was checked passes, and something was not checked",
    Level.NO_ANSWER: "no result was found",
    Level.FAILS: "it does not pass",
    Level.REFUSED: "an input is missing or impossible, so nothing was checked",
}


def cover(contents: Contents) -> dict[str, str]:
    """Each label with its text. A file's checksum ties the package to the very file that it came from."""
    project, files = contents.project, {"Input": contents.source, "Forces": contents.forces}
    found = {"Project": project.name, "Revision": project.revision, "Date": date.today().isoformat()}
    for title, path in files.items():
        if path:
            found[title] = f"{path.name} (SHA-256 {sha256(path.read_bytes()).hexdigest()[:12]}…)"
    return found | {"Calculated by": f"frpxl {__version__}"}


def tally(levels: Iterable[Level]) -> dict[str, int]:
    """How many there are at each level, the worst first."""
    return {LABELS[level]: count for level, count in sorted(Counter(levels).items(), reverse=True)}


def worst_first(members: Iterable[Member]) -> list[Member]:
    """By level, and then by utilisation. One with no design is the worst of its level."""

    def badness(member: Member) -> tuple[Level, float]:
        used = member.verdict.utilisation
        if math.isnan(used):
            return member.verdict.level, 0 if member.has_design else math.inf
        return member.verdict.level, max(used, 0)

    return sorted(members, key=badness, reverse=True)


class Fabric(NamedTuple):
    """Of one product."""

    product: str
    members: int
    area: str
    left_out: list[str]  # the members that fail, or have no design or no length


def fabric(members: Sequence[Member]) -> list[Fabric]:
    """With one lap a ply and no waste. A member that fails is not counted, as its plies are not the ones to order."""

    def area(member: Member) -> float:
        return member.result(FABRIC.symbol) if member.verdict.level < Level.NO_ANSWER else math.nan

    by_product: dict[tuple[str, bool], list[Member]] = defaultdict(list)
    for member in members:
        if FABRIC.symbol in member.checked.steps and area(member) != 0:
            by_product[_product(member), member.us].append(member)
    found = []
    for (product, us), alike in by_product.items():
        areas = [area(member) for member in alike if area(member) > 0]
        total = f"{sum(areas) / LARGE_AREA.size(us):,.1f} {LARGE_AREA.unit(us)}" if areas else "–"
        found.append(Fabric(product, len(areas), total, [member.name for member in alike if not area(member) > 0]))
    return found


def _product(member: Member) -> str:
    if member.is_refused:
        return "Of refused members"
    sizes = (("Ef", MODULUS), ("tply", LENGTH))
    values = ", ".join(f"{name} = {dimension.show(member.given(name), member.us)}" for name, dimension in sizes)
    return f"{name}: {values}" if (name := member.given("product") or member.given("fibre")) else values
