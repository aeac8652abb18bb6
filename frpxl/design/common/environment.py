"""The environmental reduction factor CE: as typed, or from the fibre and the exposure."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from frpxl.codes.aci_440_2r_17.general import ENVIRONMENTAL_FACTORS, GUIDE
from frpxl.core.arrays import Array
from frpxl.core.errors import VALUE
from frpxl.core.quantities import Quantity, Word, spelled
from frpxl.core.records import Record, declared
from frpxl.core.units import NUMBER
from frpxl.core.verdicts import Level
from frpxl.core.words import fibres
from frpxl.design.batch import Batch
from frpxl.design.declaration import Calculation, Check, Input
from frpxl.design.members import Entries, Members
from frpxl.formulas.expressions import Value
from frpxl.formulas.steps import ROUNDING, Step

_EXPOSURES = spelled(
    interior=("indoor", "indoors", "internal", "int"),
    exterior=("outdoor", "outdoors", "external", "ext", "parking garage", "garage", "car park", "bridge"),
    aggressive=(),
)
_FIBRES = fibres.whole_spellings(list(ENVIRONMENTAL_FACTORS["interior"]))

EXPOSURE = Input(
    Word("exposure", '"interior", "exterior" or "aggressive"', _EXPOSURES, default=""),
    group="FRP",
    headers=["exposurecondition environment"],
)
FIBRE = Input(Word("fibre", '"carbon", "glass" or "aramid"', _FIBRES, default=""), group="Product")
CE = Input(
    Quantity("CE", "Environmental reduction factor; FRP_CE gives it", NUMBER, 0.3, 0.85, 1),
    headers=["environmentalfactor environmentalreductionfactor"],
    instead=("fibre", "exposure"),
    derived=GUIDE,
)


@cache
def _greatest_factor(fibre: str, exposure: str) -> float:
    factors = [
        factor
        for place, by_fibre in ENVIRONMENTAL_FACTORS.items()
        for kind, factor in by_fibre.items()
        if exposure in (place, "") and fibre in (kind, "")
    ]
    return max(factors, default=0)


def greatest_factors(fibres: Iterable[str], exposures: Iterable[str]) -> Array:
    """The guide's CE, or the greatest that it can be where one of the two is blank."""
    return np.array(list(map(_greatest_factor, fibres, exposures, strict=True)), dtype=float)


def prepare(CE: Entries, fibre: Entries, exposure: Entries, members: Members) -> None:
    """Take CE from the fibre and the exposure. One that is typed counts, but no higher than they allow."""
    for word in (fibre, exposure):
        is_unknown = ~CE.is_blank & ~word.is_blank & (word.values == "")
        members.note(Level.CAUTION, is_unknown, f"the {word.name} is not understood, so CE is not checked against it")
        word.put(is_unknown, "")
    has_fibre = fibre.values != ""
    has_exposure = exposure.values != ""
    allowed = greatest_factors(fibre.values, exposure.values)
    is_too_high = (has_fibre | has_exposure) & (CE.values > allowed * ROUNDING) & (CE.values <= 1)
    members.note(Level.OK, is_too_high, "CE counts as {:.2f} for this fibre and exposure", allowed)
    CE.put(is_too_high | (CE.is_blank & has_fibre & has_exposure), allowed)
    CE.refuse(CE.is_blank, "CE is missing: give it, or give both fibre and exposure", VALUE)


class EnvironmentInputs[T](Record[T]):
    """What FRP_CE takes."""

    exposure: T = declared(EXPOSURE.changed(default=None))
    fibre: T = declared(FIBRE.changed(default=None))


def _factor_alone(batch: Batch[EnvironmentInputs[Value]]) -> Calculation:
    return Calculation([Step("CE", "", greatest_factors(batch.arrays.fibre, batch.arrays.exposure))])


FACTOR_ALONE = Check(
    name="environment",
    title="Environmental factors",
    source=GUIDE.source,
    help="",
    record=EnvironmentInputs,
    compute=_factor_alone,
)
