"""Where a rule comes from, and how well that is known."""

from typing import Literal, NamedTuple

# checked: reproduces numbers from an independent source.
# secondary: agrees with an independent implementation, a textbook or one of our two papers.
# unverified: no source was at hand.
# ours: our own choice, on the safe side.
Evidence = Literal["checked", "secondary", "unverified", "ours", ""]


class Reference(NamedTuple):
    """The source of one step."""

    source: str
    evidence: Evidence = ""


GIVEN = Reference("given")
GEOMETRY = Reference("geometry")
DEFINITION = Reference("definition")
FITTED = Reference("the recommended model")
OURS = Reference("frpxl", "ours")
