"""The published tests of beams, beside what the design rules give for them."""

from collections.abc import Callable
from io import BytesIO
from typing import NamedTuple

import numpy as np
import pandas as pd

from frpxl.codes.aci_318_19 import shear as aci318
from frpxl.codes.aci_440_2r_17 import flexure, general, shear
from frpxl.estimates.databases.sources import FLEXURE_SOURCE, SHEAR_SOURCE, Source
from frpxl.mechanics.beams import Beam

_HEADER_ROWS = 3
# The files are pinned by hash, so columns are taken by position.
_FLEXURE_NUMBERS = {3: "b", 4: "h", 10: "d", 5: "bflange", 6: "hflange", 12: "fc", 14: "fy", 15: "As", 18: "As2"}
_FLEXURE_NUMBERS |= {11: "d2", 21: "Ef", 22: "ffu", 23: "t", 24: "bf", 26: "test"}
_SHEAR_NUMBERS = {4: "b", 6: "d", 8: "top", 3: "fc", 13: "stirrup", 14: "s", 16: "fyt", 21: "Ef", 23: "ffu", 22: "t"}
_SHEAR_NUMBERS |= {24: "wf", 25: "sf", 27: "angle", 29: "test"}
_GROUPS = {"IC": "debonding", "rupture": "FRP rupture", "W": shear.FULL, "U": shear.U, "Side": shear.SIDES}


def _read(source: Source, numbers: dict[int, str], group_column: int) -> pd.DataFrame:
    from scipy.io import loadmat

    content = loadmat(BytesIO(source.read()), squeeze_me=True)
    values, texts = content["TEST_DATABASE_NUM"][_HEADER_ROWS:], content["tmpTXT"][_HEADER_ROWS:]

    def text(column: int) -> pd.Series[str]:
        return pd.Series([cell.strip() if isinstance(cell, str) else None for cell in texts[:, column]])

    # A study is named in its first row alone, and the first of the shear table in its second.
    names = {
        "study": text(1).ffill().bfill(),
        "row": np.arange(len(values)) + 1,
        "group": text(group_column).map(_GROUPS),
    }
    return pd.DataFrame(names | {name: values[:, at] for at, name in numbers.items()})


def flexure_tests() -> pd.DataFrame:
    """In N, mm and MPa. `nominal` has every factor 1, and `design` has phi and psi. Both have CE = 1."""
    tests = _read(FLEXURE_SOURCE, _FLEXURE_NUMBERS, 28)
    tests = tests.assign(Ef=tests.Ef * 1e3, test=tests.test * 1e6)
    beam = Beam(*(tests[name].to_numpy() for name in Beam._fields))
    Ef, ffu, t, bf = (tests[name].to_numpy() for name in ("Ef", "ffu", "t", "bf"))
    frp = flexure.Bonded(t * bf, Ef, general.debonding_strain(beam.fc, Ef, t, ffu / Ef), ebi=np.zeros(len(t)))
    with np.errstate(all="ignore"):
        c, crushes, _ = flexure.failure(beam, frp)
        state = flexure.state(beam, frp, c, crushes)
    known = ~np.isnan(ffu)
    return tests.assign(
        nominal=np.where(known, state.Mns + state.Mnf, np.nan),
        design=np.where(known, state.design_strength(beam.fy), np.nan),
        remark=[None if each else "no answer: the table gives no ffu" for each in known],
    )


def shear_tests() -> pd.DataFrame:
    """As `flexure_tests`. Vc is 0.17 sqrt(fc) b d even with no stirrups, and the spacing is not limited."""
    tests = _read(SHEAR_SOURCE, _SHEAR_NUMBERS, 20)
    tests = tests.assign(test=tests.test * 1e3, Av=np.pi * tests.stirrup.fillna(0) ** 2 / 2, dfv=tests.d - tests.top)
    x = tests.select_dtypes("number").to_records()
    efu, angle, is_full = x.ffu / x.Ef, np.radians(x.angle), (tests.group == shear.FULL).to_numpy()
    kv = shear.bond_factor(x.fc, x.Ef, x.t, efu, x.dfv, (tests.group == shear.SIDES).to_numpy())
    coverage = shear.coverage(x.wf / x.sf, angle)
    Vf = shear.frp_shear(2, x.t, x.Ef, shear.effective_strain(efu, np.where(is_full, 0.75, kv)), x.dfv, coverage)
    Vc, Vs = aci318.concrete_shear(x.fc, x.b, x.d), np.nan_to_num(aci318.stirrup_shear(x.Av, x.fyt, x.d, x.s))
    found = shear.strength(x.fc, x.b, x.d, Vc, Vs, Vf, is_full)
    return tests.assign(nominal=Vc + found.reinforcement, design=found.phiVn, remark=None)


class BeamTests(NamedTuple):
    """A table of beams. `groups` counts its tests by failure mode or scheme, and is known without the table."""

    source: Source
    load: Callable[[], pd.DataFrame]
    groups: dict[str, int]


BEAM_TESTS = {
    "flexure": BeamTests(FLEXURE_SOURCE, flexure_tests, {"debonding": 256, "FRP rupture": 21}),
    "shear": BeamTests(SHEAR_SOURCE, shear_tests, {shear.FULL: 84, shear.U: 163, shear.SIDES: 134}),
}


class Margin(NamedTuple):
    """Of the tests of one group that have an answer."""

    tests: int
    mean: float  # of test over nominal strength
    CoV: float
    below_design: int


def margins(tests: pd.DataFrame) -> dict[str, Margin]:
    """For each failure mode or scheme."""
    found = {}
    for group, rows in tests.dropna(subset="nominal").groupby("group"):
        ratio = rows.test / rows.nominal
        below = int((rows.test < rows.design).sum())
        found[str(group)] = Margin(len(rows), float(ratio.mean()), float(ratio.std() / ratio.mean()), below)
    return found
